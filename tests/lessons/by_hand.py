"""The game's counting, written out plainly and apart from the package, to check answers with."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations

TERRAINS = ["forest", "river", "mountain", "swamp", "prairie"]
NESTS = dict(zip("ABCDEFGHIJ", combinations(TERRAINS, 2), strict=True))
HANDS = ["".join(hand) for hand in combinations(NESTS, 5)]


def reads(sensor, hand):
    """What a sensor, or its written form, reads for a hand."""
    kind, what = str(sensor).split(":")
    if kind == "recorder":
        return len(set(what) & set(hand))
    return sum(terrain in NESTS[nest] for nest in hand for terrain in what.split("+"))


def fitting(sensor, reading, hands=HANDS):
    return [hand for hand in hands if reads(sensor, hand) == reading]


def chance(test, outcomes):
    outcomes = list(outcomes)
    return Fraction(sum(bool(test(outcome)) for outcome in outcomes), len(outcomes))


def left_on_average(sensors, hands=HANDS):
    """For each hand that he might hold, how many look the same; and the mean of that."""
    seen = [tuple(reads(sensor, hand) for sensor in sensors) for hand in hands]
    alike = Counter(seen)
    return Fraction(sum(alike[readings] for readings in seen), len(hands))


@cache
def _hands(nests, hidden):
    return [sum(1 << nest for nest in hand) for hand in combinations(range(nests), hidden)]


def count_hands(nests, hidden, *clues):
    """How many hands of a game of any size fit. A clue is some letters, and how many are his."""
    hands = _hands(nests, hidden)
    for letters, count in clues:
        watched = sum(1 << ord(letter) - ord("A") for letter in letters)
        hands = [hand for hand in hands if (hand & watched).bit_count() == count]
    return len(hands)


def chance_of(nest, nests, hidden, *clues):
    return Fraction(
        count_hands(nests, hidden, *clues, (nest, 1)), count_hands(nests, hidden, *clues)
    )
