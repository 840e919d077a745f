"""Earlier versions of this lesson's questions, by which work that was done on them is marked."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from bigfoot.course.content import guess_or_wait as now
from bigfoot.course.questions import Pick, Problem

one_path_v1 = partial(now.one_path, surest=5)
break_even_v1 = partial(now.break_even, waits=range(20, 51, 10))


def hindsight_v1(pick: Pick) -> Problem | None:
    right, solved, wait = (now.tenths(pick, *ends) for ends in ((3, 8), (6, 9), (2, 6)))
    if not Fraction(1, 10) <= abs(right * solved - wait) <= Fraction(3, 10):
        return None
    return replace(
        now.looking_back(pick, right, solved, wait), choices=("guess", "wait", "unknown")
    )
