from fractions import Fraction
from itertools import combinations

from lessons.by_hand import HANDS, chance, reads


def dodging(sensor, least):
    return [hand for hand in HANDS if reads(sensor, hand) >= least]


def dodged(left, part, other):
    hands = dodging("recorder:AFH", 2)
    assert (left, part, other) == (126, 91, chance(lambda hand: "B" in hand, hands))
    return chance(lambda hand: "A" in hand, hands)


def doors(games, seen, wins):
    assert (games, seen, wins) == (300, 150, 100)
    return more_doors(doors=3, opened=1)


def hands_left(sensor, least, **_):
    return len(dodging(sensor, least))


def after_a_dodge(sensor, least, nest, **_):
    return chance(lambda hand: nest in hand, dodging(sensor, least))


def safe_habit(sensor, most, **_):
    for reading in (0, most):  # each of the other habits rules some hands out
        assert 0 < sum(reads(sensor, hand) == reading for hand in HANDS) < len(HANDS)
    return "blind"


def bluff(sensor, least, sides, **_):
    high = [reads(sensor, hand) >= least for hand in HANDS]
    return chance(bool, [honest for honest in high for die in range(sides) if honest or die == 0])


def more_doors(doors, opened, **_):
    """You pick door 0, see the host open the last ones, and switch to door 1."""
    seen, weights = tuple(range(doors - opened, doors)), []
    for prize in range(doors):
        ways = list(combinations([door for door in range(1, doors) if door != prize], opened))
        weights.append(Fraction(ways.count(seen), len(ways)))
    return weights[1] / sum(weights)


def no_dodge(sensor, least, nest, **_):
    return chance(lambda hand: nest in hand, set(HANDS) - set(dodging(sensor, least)))
