from fractions import Fraction
from functools import cache
from itertools import product

from lessons.by_hand import chance

import bigfoot as bf

TENTHS = [Fraction(n, 10) for n in range(10)]  # a ten-sided die: a chance p comes off below p


@cache
def win_rate(confident, ashamed, games):
    def player(view, rng):
        move = bf.player("plain")(view, rng)
        if view.step == "guess" and str(move).startswith("guess") and view.round < 6:
            best = max(
                p for nest, p in view.belief.probabilities().items() if nest not in view.found
            )
            if 100 * best < (ashamed if view.ashamed else confident):
                return "pass"
        return move

    return bf.simulate(player, games=games).win_rate


def upsets(red, blue, lost, clear):
    evenings = list(product(TENTHS, TENTHS))
    assert (lost, clear) == (40, sum(r < red and b >= blue for r, b in evenings))
    return sum(r >= red and b < blue for r, b in evenings)


def best_rule(games):
    rules = {"always": (0, 0), "likely": (60, 60), "certain": (100, 100), "by_status": (0, 100)}
    worst, *_, best = sorted(rules, key=lambda name: win_rate(*rules[name], games))
    assert worst == "certain"
    return best


def one_path(right, solved, **_):
    return chance(lambda dice: dice[0] < right and dice[1] < solved, product(TENTHS, repeat=2))


def two_paths(right, card, solved, **_):
    return (1 - (1 - right) * (1 - card)) * solved


def break_even(solved, wait, **_):
    guess = Fraction(int(10 * wait), int(10 * solved))
    assert guess * solved == wait
    return guess


def expected_nests(p0, p1, p2, **_):
    assert p0 + p1 + p2 == 1
    return (1 - p0) + p2  # at least one, and then a second


def quiz_show(chance, top, floor, safe, so, **_):
    value = floor + chance * (top - floor)
    assert so.key.endswith("play") == (value > safe)
    return value


def hindsight(right, solved, wait, **_):
    return "guess" if one_path(right, solved) > wait else "wait"
