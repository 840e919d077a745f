from fractions import Fraction
from math import isqrt

from bigfoot.players.simulation.results import wilson


def twelve():
    ways = [1]
    for _ in range(20):
        ways = [a + b for a, b in zip([0, *ways], [*ways, 0], strict=True)]
    return round(100 * sum(ways[12:]) / sum(ways))


def margin_of_error(part, size, rate, **_):
    square = 4 * part * (size - part) * size
    assert isqrt(square) ** 2 == square
    assert rate * size == part
    return Fraction(isqrt(square), size * size)


def more_games(games, points, target, **_):
    assert games * points**2 == 100**2  # the margin of a rate of 50%
    return 100**2 / target**2


def poll(part, size, rate, **_):
    return Fraction(part, size) - margin_of_error(part, size, rate)


def calibration(said, right, made):
    assert 100 * right < said * made  # the worked solution says so
    return 1 - Fraction(made - right, made)


def settled(games, wins, rate, **_):
    assert rate * games == wins
    low, high = wilson(wins, games)
    return "better" if low > 0.5 else "worse" if high < 0.5 else "open"
