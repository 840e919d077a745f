"""95% intervals: for a win rate, and for a change measured on the same deals or students."""

import math
from collections.abc import Sequence
from statistics import fmean, stdev

LEVEL = 0.95
Z = 1.959964  # 95% of a normal curve lies within this many standard errors of its middle

Interval = tuple[float, float]


def wilson(wins: float, games: float) -> Interval:
    """Wilson's interval for a share."""
    middle = (wins + Z**2 / 2) / (games + Z**2)
    half = Z * math.sqrt(wins * (games - wins) / games + Z**2 / 4) / (games + Z**2)
    return (middle - half if wins else 0.0), (middle + half if wins < games else 1.0)


def paired(gained: int, lost: int, pairs: int) -> Interval:
    """Bonett and Price's, for a change in a share. It holds for few pairs, and where none moved."""
    up, down = (gained + 1) / (pairs + 2), (lost + 1) / (pairs + 2)
    half = Z * math.sqrt((up + down - (up - down) ** 2) / (pairs + 2))
    return max(up - down - half, -1.0), min(up - down + half, 1.0)


def change_in_mean(changes: Sequence[int]) -> Interval | None:
    """The paired t interval. With no spread among the changes, there is nothing to go by."""
    if len(set(changes)) < 2:
        return None
    margin = _t(len(changes) - 1) * stdev(changes) / math.sqrt(len(changes))
    return fmean(changes) - margin, fmean(changes) + margin


def _t(freedom: int) -> float:
    """As t = √freedom · tan(angle), the angle's density goes as a power of its cosine."""
    steps, area, angle = 2000, 0.0, 0.0
    whole = (
        math.sqrt(math.pi) / 2 * math.exp(math.lgamma(freedom / 2) - math.lgamma(freedom / 2 + 0.5))
    )
    step = whole / steps
    while area + (strip := step * math.cos(angle + step / 2) ** (freedom - 1)) < LEVEL * whole:
        area, angle = area + strip, angle + step
    return math.sqrt(freedom) * math.tan(angle + step * (LEVEL * whole - area) / strip)
