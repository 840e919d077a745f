from fractions import Fraction
from itertools import combinations, product

from lessons.by_hand import HANDS, fitting, reads

SIX_CLUES = {
    "camera:forest": 2,
    "recorder:BEG": 2,
    "camera:swamp": 2,
    "recorder:AFH": 1,
    "camera:river": 2,
    "recorder:CDI": 2,
}


def survivors(tries, first, left):
    hands = HANDS
    for clue in SIX_CLUES.items():
        hands = fitting(*clue, hands)
    assert (first, left) == (round(tries * 120 / 252), len(hands))
    return round(tries * len(hands) / 252)


def deck_size(letters, size, **_):
    return len(list(combinations(letters, size)))


def by_hand(sensor, letters, hand, **_):
    assert len(letters) == 8
    assert sum(map(letters.count, hand)) == reads(sensor, hand)
    return reads(sensor, hand)


def dice(least, rolls, kept, hits, exact, **_):
    high = [(a, b) for a, b in product(range(1, 7), repeat=2) if a + b >= least]
    assert exact == 1 - Fraction(sum(max(roll) < 6 for roll in high), len(high))
    assert hits < kept < rolls
    return Fraction(hits, rolls) / Fraction(kept, rolls)


def kept_hands(total, left, tries, **_):
    assert total == 6435
    return tries * Fraction(left, total)


def tries_needed(odds, clues, wanted, **_):
    for _clue in range(clues):
        wanted /= Fraction(1, odds)
    return wanted
