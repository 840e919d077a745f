"""Puzzles: readings that exactly one hand fits. Each is needed, and no step is a guess.

A level, a code and the rules give the same puzzle in every release. So whatever decides which deal
is taken, here or in `Solver.easiest`, must not change.
"""

from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from operator import and_

from bigfoot.engine.cards import Sensor
from bigfoot.engine.clues import Reading, Space, space_of
from bigfoot.engine.dealer import Dealer
from bigfoot.engine.rules import Rules
from bigfoot.locale import clip, say, whole_number
from bigfoot.logic.facts import Fact, Marks, facts_of
from bigfoot.logic.solver import Solver
from bigfoot.logic.steps import Step
from bigfoot.logic.sums import less

LEVELS = (1, 2, 3, 4)
MOST_DEALS = 500
# Work is counted and never timed, so that every machine gives up at the same deal.
MOST_WORK = 1_000_000_000  # in hands looked at
OVERHEAD = 15_000  # what a look costs however few the hands are


@dataclass(frozen=True)
class Puzzle:
    """A puzzle with its answer and solution. Its level is the most facts that any step needs."""

    rules: Rules
    level: int
    code: str
    hand: str
    facts: tuple[Fact, ...]  # the readings, and then the total
    steps: tuple[Step, ...]

    @property
    def answer(self) -> Marks:
        return Marks(self.hand, less(self.rules.letters, self.hand))

    @property
    def clues(self) -> tuple[tuple[Sensor, int], ...]:
        return tuple((f.reading.sensor, f.reading.value) for f in self.facts if f.reading)


@lru_cache(maxsize=1024)
def make_puzzle(level: int, code: str, rules: Rules) -> Puzzle:
    """Deal until the readings make a puzzle of this level whose every step is plain."""
    if rules.fog:
        raise ValueError(say("puzzle.error.fog"))
    dealer, space, work = Dealer(f"puzzle {level} {code}"), space_of(rules), 0
    for deal in range(MOST_DEALS):
        hand = dealer.pick(space.hands, f"hand {deal}")
        readings = _just_enough(space, hand, dealer.shuffled(rules.sensors, f"sensors {deal}"))
        facts = facts_of(readings, rules)
        solver = Solver(rules, facts)
        unfit = not readings or solver.gets_through(level - 1)
        steps = () if unfit else _solved(solver, rules, level)
        if steps and max(len(step.facts) for step in steps) == level:
            return Puzzle(rules, level, code, hand, facts, steps)
        work += (solver.groups_tried + len(rules.sensors) // 4) * (len(space.hands) + OVERHEAD)
        if work > MOST_WORK:
            break
    raise ValueError(say("puzzle.error.none", level=level))


def level_named(level: object) -> int:
    """A level from a number, or from text as people type it."""
    if number := whole_number(level, LEVELS[0], LEVELS[-1]):
        return number
    raise ValueError(say("puzzle.error.level", value=clip(level), most=LEVELS[-1]))


def _just_enough(space: Space, hand: str, sensors: list[Sensor]) -> list[Reading]:
    """Drop the sensors in turn while only this hand fits. [] if all of them are not enough."""
    values = [space.count(sensor, hand) for sensor in sensors]
    fits = [space.piles(sensor)[value] for sensor, value in zip(sensors, values, strict=True)]
    everything, *later = reversed(list(accumulate(reversed(fits), and_, initial=space.all)))
    if everything.bit_count() > 1:
        return []
    kept, left = [], space.all
    for sensor, value, fit, rest in zip(sensors, values, fits, later, strict=True):
        if left & rest != everything:
            kept.append(Reading(sensor, value))
            left &= fit
    return kept


def _solved(solver: Solver, rules: Rules, level: int) -> tuple[Step, ...]:
    known, steps = Marks(), []
    while len(known) < len(rules.nests):
        if not (step := solver.easiest(known, level)):
            return ()
        steps.append(step)
        known |= step.settled
    return tuple(steps)
