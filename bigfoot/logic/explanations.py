"""From a belief to the steps that settle one of its nests."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from bigfoot.engine.belief import Belief
from bigfoot.engine.cards import Nest
from bigfoot.engine.clues import Clue, Evidence, Found, RuledOut
from bigfoot.engine.rules import Rules
from bigfoot.logic.facts import Marks, alphabetical, facts_of
from bigfoot.logic.reasons import EveryCase, Revealed
from bigfoot.logic.solver import Solver, step_from
from bigfoot.logic.steps import Step
from bigfoot.logic.sums import Sum


def explain(belief: Belief, nest: str | Nest, marked: str = "") -> tuple[Step, ...]:
    """The steps that settle a nest, and no others; () if it is not settled.

    `marked` are letters that need no argument, if they are settled: a player has them already.
    """
    letter, truth = belief.rules.nest(nest).letter, certain(belief)
    if not (answer := truth.only(letter)):
        return ()
    known = revealed(belief.clues)
    if known.only(letter):
        return (Step((), Marks(), answer, Revealed()),)
    known |= truth.only(marked).without(letter)
    if steps := _argued(belief.rules, belief.clues, known, letter):
        return steps
    clues = belief.proof(letter)
    evidence = tuple(clue for clue in clues if isinstance(clue, Evidence))
    return (Step(facts_of(clues, belief.rules), known, answer, EveryCase(evidence)),)


def certain(belief: Belief) -> Marks:
    """The nests that every hand still possible has, and those that none has."""
    counts, hands = {nest: belief.count(nest) for nest in belief.rules.letters}, len(belief)
    his, empty = (alphabetical(nest for nest in counts if counts[nest] == n) for n in (hands, 0))
    return Marks(his, empty)


def revealed(clues: Sequence[Clue]) -> Marks:
    his = {clue.nest for clue in clues if isinstance(clue, Found)}
    return Marks(
        alphabetical(his), alphabetical({c.nest for c in clues if isinstance(c, RuledOut)})
    )


@lru_cache(maxsize=128)  # a screen asks again at each redraw
def _argued(rules: Rules, clues: tuple[Clue, ...], start: Marks, goal: str) -> tuple[Step, ...]:
    solver, known, steps = Solver(rules, facts_of(clues, rules)), start, list[Step]()
    while goal not in known.letters:
        if not (step := solver.step(known, goal)):
            return ()
        steps.append(step)
        known |= step.settled
    for spare in reversed(range(len(steps) - 1)):
        steps = _retold(steps[:spare] + steps[spare + 1 :], start, goal) or steps
    return tuple(steps)


def _retold(steps: Sequence[Step], known: Marks, goal: str) -> list[Step]:
    """The same arguments from what is known without the steps left out; [] if they then fail."""
    retold = []
    for step in steps:
        again: Step | None = replace(step, known=known)
        counted = "".join(fact.counted for fact in step.facts)
        if known.only(counted) != step.known.only(counted):
            again = step_from([(step.facts, step.settled)], known, goal)
        if again and (isinstance(again.reason, Sum) or not isinstance(step.reason, Sum)):
            retold.append(again)
            known |= again.settled
        if goal in known.letters:
            return retold
    return []
