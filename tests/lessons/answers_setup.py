from itertools import permutations

from lessons.by_hand import HANDS, NESTS, chance, reads


def deals(places, hidden):
    return permutations(list(NESTS)[:places], hidden)


def small_game(**_):
    return len({frozenset(deal) for deal in deals(5, 2)})


def two_nests(both, **_):
    assert both == 56
    assert chance(lambda hand: {"A", "B"} <= set(hand), HANDS) < 1 / 4
    return "less"


def read_the_sensor(sensor, hand, first, second, **_):
    assert first + second == reads(sensor, hand)
    return reads(sensor, hand)


def at_least_one(places, hidden, first, second, **_):
    return 1 - chance(lambda deal: first not in deal and second not in deal, deals(places, hidden))


def count_the_hands(places, hidden, **_):
    return len({frozenset(deal) for deal in permutations(range(places), hidden)})


def both_his(places, hidden, first, second, **_):
    return chance(lambda deal: first in deal and second in deal, deals(places, hidden))


def how_often(deals, **_):
    return deals * 5 * 4 / (10 * 9)


def socks(red, blue, **_):
    return chance(lambda pair: pair == ("r", "r"), permutations("r" * red + "b" * blue, 2))


def lucky_guess(places, hidden, guess, **_):
    return chance(lambda deal: sorted(deal) == guess, deals(places, hidden))
