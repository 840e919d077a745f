"""Earlier versions of this lesson's questions, by which work that was done on them is marked."""

from functools import partial

from bigfoot.course.content import tournament as now
from bigfoot.course.questions import Pick, Problem


def survey_v1(pick: Pick, rates: list[int]) -> tuple[int, int]:
    percent, side = pick(rates), pick([20, 30, 40, 50])
    return percent, 20 if now.ROOTS[percent] * 10 % side else side


margin_of_error_v1 = partial(now.margin_of_error, draw=survey_v1)
poll_v1 = partial(now.poll, draw=survey_v1)


def more_games_v1(pick: Pick) -> Problem:
    return now.narrower(*pick([(25, 20), (100, 10), (400, 5), (2500, 2)]), pick([2, 4, 5, 10]))


def settled_v1(pick: Pick) -> Problem:
    close = [(20, 10), (20, 15), (50, 8), (100, 6)]
    return now.judged_lead(pick, [*close, (400, 7), (900, 5), (2500, 3), (1600, 4)])
