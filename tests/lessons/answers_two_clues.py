from fractions import Fraction

from lessons.by_hand import HANDS, chance, fitting, reads


def both(first, r, second, s):
    return fitting(second, s, fitting(first, r))


def holding(nest, hands):
    return chance(lambda hand: nest in hand, hands)


def dated(sensor, reading, found, nest, skipped):
    hands = [h for h in HANDS if found in h and reads(sensor, h.replace(skipped, "")) == reading]
    return holding(nest, hands)


def both_recorders(left, part, without):
    assert (left, part, without) == (45, 40, 5)
    assert holding("F", fitting("recorder:AFH", 2)) == Fraction(2, 3)
    return holding("F", both("recorder:AFH", 2, "recorder:CFG", 2))


def two_games(one, two):
    assert one == dated("camera:forest", 1, "A", "B", skipped="") == 0
    assert two == dated("camera:forest", 1, "A", "B", skipped="A") == Fraction(1, 3)
    return "second"


def overlap(first, r, second, s, nest, p, q, **_):
    assert (p, q) == (holding(nest, fitting(first, r)), holding(nest, fitting(second, s)))
    return holding(nest, both(first, r, second, s))


def shared_nest(first, r, second, s, nest, a, b, c, **_):
    assert a * b * c == sum(nest in hand for hand in both(first, r, second, s))
    return a * b * c


def proof(first, r, second, s, nest, needed, rest, **_):
    seen = {nest in hand for hand in both(first, r, second, s)}
    verdict = {(): "contradiction", (True,): "certain", (False,): "impossible"}.get(tuple(seen))
    # The worked solution argues from `needed` alone, so that must be the real reason.
    assert (verdict == "contradiction") == (not 0 <= needed <= len(rest))
    assert (verdict == "certain") == (needed == len(rest))
    assert (verdict == "impossible") == (needed == 0)
    return verdict or "open"


def clubs(total, sport, music, both, **_):
    football, choir = set(range(sport)), set(range(sport - both, sport - both + music))
    assert max(choir) < total
    return Fraction(len(football | choir), total)


def read_then_found(sensor, reading, found, nest, hiding, places, **_):
    assert dated(sensor, reading, found, nest, skipped="") == Fraction(hiding, places)
    return Fraction(hiding, places)


def found_then_read(sensor, reading, found, nest, hiding, places, **_):
    assert dated(sensor, reading, found, nest, skipped=found) == Fraction(hiding, places)
    return Fraction(hiding, places)
