"""Earlier versions of this lesson's questions, by which work that was done on them is marked."""

from functools import partial

from bigfoot.course.content import the_dodge as now
from bigfoot.course.questions import Pick, Problem
from bigfoot.course.questions.classic import CLASSIC, SIMPLE
from bigfoot.course.questions.wording import Word

hands_left_v1 = partial(now.hands_left, clues=0)
after_a_dodge_v1 = partial(now.nest_after, dodged=True, clues=0)
no_dodge_v1 = partial(now.nest_after, dodged=False, clues=0)
bluff_v1 = partial(now.bluff, clues=0)
more_doors_v1 = partial(now.more_doors, sizes=range(5, 9))


def safe_habit_v1(pick: Pick) -> Problem:
    sensor, blind = pick(SIMPLE), pick(["coin", "always", "even"])
    return Problem(
        "blind",
        {"sensor": sensor, "most": sensor.count(CLASSIC.nests)}
        | {"blind": Word(f"lesson_the_dodge.blind.{blind}")},
        choices=(*pick.several(["blind", "high", "low"]), "none"),
    )
