"""Earlier versions of this lesson's questions, by which work that was done on them is marked."""

from functools import partial

from bigfoot.course.content import write_the_solver as now
from bigfoot.course.content.write_the_solver.exercises import letters_of
from bigfoot.course.questions import Pick
from bigfoot.course.questions.classic import CLASSIC, START
from bigfoot.engine.cards import Motion


def double_hand_v1(pick: Pick, sensor: Motion) -> str:
    letters = letters_of(sensor, CLASSIC)
    double, fitting = max(letters, key=letters.count), START.given(sensor, pick([3, 4, 5, 6]))
    return pick(hand for hand in fitting.hands() if double in hand)


by_hand_v1 = partial(now.by_hand, draw=double_hand_v1)
