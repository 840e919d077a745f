from fractions import Fraction

from lessons.by_hand import HANDS, NESTS, chance, reads

TENTH = Fraction(1, 10)


def games(sensor, reading, slip=TENTH):
    """Each hand is played twenty times. These are the games in which the sensor shows this."""
    slips = int(20 * slip)
    errors, top = [-1] * slips + [1] * slips + [0] * (20 - 2 * slips), reads(sensor, NESTS)
    counts = {hand: reads(sensor, hand) for hand in HANDS}
    return [h for h in HANDS for e in errors if min(max(counts[h] + e, 0), top) == reading]


def four(fours, threes, true, false, seen, **_):
    assert (fours, threes, true, false, seen) == (6, 60, 54, 60, 114)
    return really("camera:forest", 4)


def which_nest(three, two, other):
    assert (three, two) == (really("recorder:AFH", 3), Fraction(5, 14))
    assert other == nest_in_fog("recorder:AFH", 3, "B") == Fraction(33, 98)
    return nest_in_fog("recorder:AFH", 3, "A")


def total_weight(sensor, reading, slip, **_):
    return Fraction(len(games(sensor, reading, slip)), 20)


def really(sensor, reading, slip=TENTH, **_):
    return chance(lambda hand: reads(sensor, hand) == reading, games(sensor, reading, slip))


def trust(sensor, end, middle, p, q):
    assert really(sensor, end) == p < q == really(sensor, middle)
    return "middle"


def nest_in_fog(sensor, top, nest, slip=TENTH, **_):
    return chance(lambda hand: nest in hand, games(sensor, top, slip))


def medical_test(prior, hit, false, **_):
    odds = prior / (1 - prior) * (hit / false)
    return odds / (1 + odds)


footprint = medical_test
