from fractions import Fraction

from lessons.by_hand import HANDS, chance, fitting, reads


def given(sensor, reading, nest, hands=HANDS):
    return chance(lambda hand: nest in hand, fitting(sensor, reading, hands))


def unwatched(a, e, left, **_):
    assert (a, e, left) == (45, 20, 60)
    assert given("camera:forest", 3, "E") == Fraction(1, 3)
    return "falls"


def turned_round(**_):
    return Fraction(4, 9) * Fraction(3, 8)


def cross_out(sensor, reading, nest, hands, **_):
    return given(sensor, reading, nest, hands)


def watched_nest(reading, size, sensor, nest, **_):
    assert given(sensor, reading, nest) == Fraction(reading, size)
    return Fraction(reading, size)


def other_nest(rest, others, sensor, reading, nest, **_):
    assert given(sensor, reading, nest) == Fraction(rest, others)
    return Fraction(rest, others)


def best_guess(sensor, reading, inside, outside, **_):
    lead = given(sensor, reading, inside) - given(sensor, reading, outside)
    return "same" if lead == 0 else "inside" if lead > 0 else "outside"


def which_way(sensor, reading, nest, **_):
    return chance(lambda hand: reads(sensor, hand) == reading, (h for h in HANDS if nest in h))


def spam(total, junk, caught, honest, **_):
    assert caught <= junk
    by_spam = Fraction(junk, total) * Fraction(caught, junk)
    by_others = Fraction(total - junk, total) * Fraction(honest, total - junk)
    return by_spam / (by_spam + by_others)


def after_a_miss(sensor, reading, nest, empty, **_):
    return given(sensor, reading, nest, [hand for hand in HANDS if empty not in hand])
