"""The coding exercises of lesson 9. The engine works out what each should return."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, permutations
from math import sqrt
from random import Random

from bigfoot.course.exercises import Example, Exercise
from bigfoot.engine.belief import Belief
from bigfoot.engine.cards import Sensor
from bigfoot.engine.rules import Rules
from bigfoot.players.time_limit import TooLong

Clues = list[tuple[str, int]]
TRIES = 4000


def letters_of(sensor: Sensor, rules: Rules) -> str:
    """A sensor as the lesson writes it: each nest's letter, as often as the nest counts."""
    return "".join(nest.letter * sensor.count([nest]) for nest in rules.nests)


def _hunt(rng: Random, rules: str, length: int) -> tuple[Belief, Clues]:
    """A belief after some true readings, and the same clues as the lesson writes them."""
    belief, clues = Belief(rules), []
    hand = belief.sample(rng)
    for sensor in rng.sample(belief.rules.sensors, length):
        reading = belief.rules.count(sensor, hand)
        belief = belief.given(sensor, reading)
        clues.append((letters_of(sensor, belief.rules), reading))
    return belief, clues


def _all_hands_cases(_: Random) -> Iterator[Example]:
    classic = Belief()
    for nests, size in (("ABCD", 2), ("VWXYZ", 3), ("ABC", 3), ("ABCDEFG", 1)):
        right, ordered, repeats = (
            ["".join(sorted(hand)) for hand in ways(nests, size)]
            for ways in (combinations, permutations, combinations_with_replacement)
        )
        mistakes = {"order": ordered, "repeats": repeats, "fixed": classic.hands()}
        yield Example((nests, size), right, {**mistakes, "count": len(right)})
    for start in (classic, Belief("wilderness")):
        yield Example((start.rules.letters, start.rules.hidden), start.hands())


def _reading_cases(rng: Random) -> Iterator[Example]:
    start = Belief()
    for sensor in start.rules.sensors * 2:
        letters, hand = letters_of(sensor, start.rules), start.sample(rng)
        count = start.rules.count(sensor, hand)
        mistakes = {"once": len(set(letters) & set(hand)), "yes_or_no": count > 0}
        yield Example((letters, hand), count, mistakes)


def _possible_cases(rng: Random) -> Iterator[Example]:
    # The first is short enough to check by eye.
    few, kept = Belief().hands()[::40], Belief().given("recorder:AFH", 2).hands()
    expected = [hand for hand in few if hand in kept]
    mistakes: dict[str, object] = {"count": len(expected), "type_error": TypeError}
    yield Example((few, [("AFH", 2)]), expected, mistakes)
    for rules, length in [("classic", n) for n in (1, 2, 2, 3, 0, 4)] + [("wilderness", 3)]:
        start, (belief, clues) = Belief(rules), _hunt(rng, rules, length)
        alone = [start.with_clues([clue]).hands() for clue in belief.clues] or [[]]
        mistakes = {
            "first": alone[0],
            "last": alone[-1],
            "any": sorted({hand for hands in alone for hand in hands}),
            "each": [hand for hands in alone for hand in hands],
        }
        yield Example((start.hands(), clues), belief.hands(), mistakes if clues else {})


def _probability_cases(rng: Random) -> Iterator[Example]:
    for rules, length in [("classic", n) for n in (1, 2, 2, 3, 0, 5)] + [("wilderness", 3)]:
        start, (belief, clues) = Belief(rules), _hunt(rng, rules, length)
        nest = belief.likeliest()
        mistakes = {
            "all_hands": Fraction(belief.count(nest), len(start)),
            "no_clues": start.probability(nest),
            "backwards": Fraction(belief.count(nest), start.count(nest)),
            "count": belief.count(nest),
        }
        yield Example((nest, start.hands(), clues), belief.probability(nest), mistakes)


def _estimate_cases(rng: Random) -> Iterator[Example]:
    yield _sampled(*_hunt(rng, "classic", 0))
    yield _sampled(Belief().given("recorder:AFH", 2), [("AFH", 2)])
    yield Example(("A", [], 1, Random(0)), 0, {"exact": 1 / 2}, also=(1,))
    # Before any rare clue: there a sampler that waits for enough hands may run out of time,
    # and would not be told why.
    clash = [("AFH", 3), ("ABCD", 0)]
    starved = {"starved": ZeroDivisionError, "zero": 0, "endless": TooLong}
    yield Example(("A", clash, 100, Random(0)), None, starved)
    yield from (_sampled(*_hunt(rng, "classic", length)) for length in (1, 1, 2))


def _sampled(belief: Belief, clues: Clues) -> Example:
    start, nest = Belief(), belief.likeliest()
    mistakes = {"all_tries": belief.count(nest) / len(start), "no_clues": 1 / 2}
    if not clues:
        mistakes = {"repeats": 1 - (9 / 10) ** 5}
    # Five standard errors, so that luck alone fails fewer than one sampler in a million.
    slack = 2.5 / sqrt(TRIES * len(belief) / len(start))
    return Example(
        (nest, clues, TRIES, Random(0)), float(belief.probability(nest)), mistakes, slack
    )


ALL_HANDS = """\
from itertools import combinations


def all_hands(nests, size):
    return ["".join(hand) for hand in combinations(nests, size)]
"""

READING = """\
def reading(sensor, hand):
    return sum(letter in hand for letter in sensor)
"""

POSSIBLE = """\
def possible(hands, clues):
    for sensor, value in clues:
        hands = [hand for hand in hands if reading(sensor, hand) == value]
    return hands
"""

PROBABILITY = """\
from fractions import Fraction


def probability(nest, hands, clues):
    left = possible(hands, clues)
    return Fraction(sum(nest in hand for hand in left), len(left))
"""

ESTIMATE = """\
def estimate(nest, clues, tries, rng):
    dealt = ["".join(sorted(rng.sample("ABCDEFGHIJ", 5))) for _ in range(tries)]
    kept = possible(dealt, clues)
    if not kept:
        return None
    return sum(nest in hand for hand in kept) / len(kept)
"""

EXERCISES = (
    Exercise("write_the_solver", "all_hands", _all_hands_cases, ALL_HANDS),
    Exercise("write_the_solver", "reading", _reading_cases, READING),
    Exercise("write_the_solver", "possible", _possible_cases, POSSIBLE),
    Exercise("write_the_solver", "probability", _probability_cases, PROBABILITY),
    Exercise("write_the_solver", "estimate", _estimate_cases, ESTIMATE),
)
