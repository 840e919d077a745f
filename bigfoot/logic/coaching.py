"""What to tell someone who is solving a puzzle: a hint, the trace of a slip, a counterexample."""

from collections.abc import Sequence
from itertools import combinations

from bigfoot.locale import listing, say
from bigfoot.logic.cases import find_case, forced
from bigfoot.logic.facts import Fact, Marks
from bigfoot.logic.puzzles import LEVELS, Puzzle
from bigfoot.logic.reasons import Supposition
from bigfoot.logic.solver import Solver, chain, step_from
from bigfoot.logic.steps import Step
from bigfoot.logic.sums import Sum
from bigfoot.logic.wording import named, stated, tidy


def next_step(puzzle: Puzzle, marks: Marks) -> Step | None:
    """The easiest step from marks that are right. It is never harder than the puzzle's level."""
    return Solver(puzzle.rules, puzzle.facts).plain(marks, puzzle.level)


def where_to_look(step: Step) -> str:
    """A first hint for a step that is a sum: its facts, and what to do with them."""
    assert isinstance(step.reason, Sum)
    first, second = step.reason.sides
    if len(step.facts) == 1 or (len(step.facts) == 2 and step.reason.shared):
        facts = listing(map(named, step.facts))
        return tidy(say("puzzle.look_at", facts=facts, n=len(step.facts)))
    added, taken = (listing(map(named, side.facts)) for side in (first, second))
    if not taken:
        return tidy(say("puzzle.add_up", added=added))
    return tidy(say("puzzle.take_away", added=added, taken=taken, n=len(first.facts)))


def broken(facts: Sequence[Fact], marks: Marks) -> Fact | None:
    """A fact that these marks give too much, or leave too little."""
    return next((fact for fact in facts if not fact.allows(marks)), None)


def breach(fact: Fact, marks: Marks) -> str:
    """How the marks break a fact, in words."""
    given = fact.count(marks.his)
    if given > fact.high:
        blamed, count = Marks(his=marks.only(fact.counted).his), say("argue.at_least", n=given)
    else:
        most = len(fact.counted) - fact.count(marks.empty)
        blamed, count = Marks(empty=marks.only(fact.counted).empty), say("argue.at_most", n=most)
    if not fact.reading:
        return tidy(say("puzzle.breaks_total", marks=stated(blamed), count=count, n=fact.low))
    sensor = fact.reading.sensor.title
    return tidy(say("puzzle.breaks", marks=stated(blamed), sensor=sensor, count=count, n=fact.low))


def misfit(facts: Sequence[Fact], hand: str) -> str:
    """Why a whole hand is not the answer, in words; "" if it fits."""
    for fact in facts:
        if not fact.fits(hand):
            values = {"nests": listing(hand), "count": fact.count(hand), "value": fact.low}
            if not fact.reading:
                return say("puzzle.misfit_total", **values)
            return say("puzzle.misfit", sensor=fact.reading.sensor.title, **values)
    return ""


def trace(puzzle: Puzzle, marks: Marks) -> Step:
    """Follow one of the wrong marks, with the right ones, to the fact that it breaks."""
    slips = marks.against(puzzle.answer)
    right = marks.without(slips.letters)
    for most in range(1, puzzle.level + 1):
        tries = [
            Supposition(slip, links)
            for slip in map(slips.only, slips.letters)
            if (links := chain(puzzle.facts, right | slip, most))
        ]
        if tries:
            break
    shortest = min(tries, key=lambda reason: len(reason.links))
    facts = tuple(dict.fromkeys(fact for link in shortest.links for fact in link.facts))
    return Step(facts, right, shortest.supposed.opposite(), shortest)


def counterexample(puzzle: Puzzle, facts: Sequence[Fact], known: Marks, claim: Marks) -> str | None:
    """His nests in a case that fits these facts and not the claim; None if they force it."""
    marks, total = known | claim.opposite(), puzzle.facts[-1]
    # A whole hand convinces best, and one far from the answer gives least away.
    near = puzzle.answer.empty
    hand = find_case([*facts, total], marks, near)
    return find_case(facts, marks, near) if hand is None else hand


def proof(facts: Sequence[Fact], known: Marks, claim: Marks) -> Step | None:
    """A step that settles the claim from the fewest of these facts, if a short one does."""
    for size in LEVELS:
        groups = [group for group in combinations(facts, size) if forced(group, known, claim)]
        if groups:
            step = step_from([(group, claim) for group in groups], known, claim.letters)
            return step if step and step.settled.only(claim.letters) else None
    return None
