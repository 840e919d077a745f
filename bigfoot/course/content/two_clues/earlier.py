"""Earlier versions of this lesson's questions, by which work that was done on them is marked."""

from functools import partial

from bigfoot.course.content import two_clues as now
from bigfoot.course.questions import Pick, Problem
from bigfoot.course.questions.classic import CLASSIC, RECORDERS, SIMPLE, groups
from bigfoot.course.questions.diagrams import scene
from bigfoot.course.questions.valleys import classic_valley

read_then_found_v1 = partial(now.dated, found_first=False, draw=classic_valley)
found_then_read_v1 = partial(now.dated, found_first=True, draw=classic_valley)


def shared_nest_v1(pick: Pick) -> Problem | None:
    first, second = pick(SIMPLE), pick(RECORDERS)
    clues = [(first, groups(first)[0]), (second, groups(second)[0])]
    return now.hands_sharing(pick, CLASSIC.letters, CLASSIC.hidden, clues, scene)
