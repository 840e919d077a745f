"""Earlier versions of this lesson's questions, by which work that was done on them is marked."""

from functools import partial

from bigfoot.course.content import path_building as now
from bigfoot.course.questions import Pick, Problem
from bigfoot.course.questions.classic import CLASSIC, RECORDERS, later
from bigfoot.engine.cards import Motion

count_the_splits_v1 = partial(now.count_the_splits, draws=(4, 5, 7, 8, 9))
judge_a_split_v1 = partial(now.judge_a_split, clues=0)
buses_v1 = partial(now.buses, step=5)


def wasted_card_v1(pick: Pick) -> Problem:
    a, b, c = pick.several(CLASSIC.terrains, 3)
    first, second, wasted = pick.several(now.linked_cards(a, b))
    options = {"wasted": wasted, "overlapping": Motion(a, c), "recorder": pick(RECORDERS)}
    return now.third_card(pick, (a, b, c), (first, second, wasted), options)


def better_sensor_v1(pick: Pick) -> Problem | None:
    belief = later(pick, 2)
    if not (pairs := now.unequal_pairs(belief)):
        return None
    options = dict(zip(("even", "lopsided"), pick(pairs), strict=True))
    return now.best_of(belief, {name: options[name] for name in pick.several(options)})
