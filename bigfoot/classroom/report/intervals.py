"""95% intervals for a change, when the same students are measured before and after."""

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean, stdev

LEVEL = 0.95

Interval = tuple[float, float]


def change_in_share(gained: int, lost: int, students: int) -> Interval:
    """Bonett and Price's interval, which holds up in a class of any size and where nobody moved."""
    up, down = (gained + 1) / (students + 2), (lost + 1) / (students + 2)
    error = math.sqrt((up + down - (up - down) ** 2) / (students + 2))
    margin = NormalDist().inv_cdf((1 + LEVEL) / 2) * error
    return max(up - down - margin, -1), min(up - down + margin, 1)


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
