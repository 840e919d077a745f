import math

import pytest

from bigfoot.players.simulation.intervals import change_in_mean, paired, wilson


@pytest.mark.parametrize(
    ("wins", "games", "interval"),
    [(12, 20, (0.3866, 0.7812)), (0, 10, (0, 0.2775)), (10, 10, (0.7225, 1))],
)
def test_the_interval_is_wilsons(wins, games, interval):
    assert wilson(wins, games) == pytest.approx(interval, abs=1e-4)


@pytest.mark.parametrize(
    ("n", "t"), [(2, 12.706), (3, 4.303), (10, 2.262), (30, 2.045), (1001, 1.962)]
)
def test_the_interval_for_a_mean_agrees_with_the_printed_table_of_t(n, t):
    low, high = change_in_mean([n] + [0] * (n - 1))  # a mean of 1, with a standard error of 1
    assert (low, high) == pytest.approx((1 - t, 1 + t), abs=0.001)


@pytest.mark.parametrize("n", [8, 30])
@pytest.mark.parametrize(("up", "down"), [(0.1, 0.1), (0.4, 0.1), (0.7, 0.02), (0.02, 0.3)])
def test_the_interval_for_a_share_holds_the_true_change_about_19_times_in_20(n, up, down):
    held = 0
    for gained in range(n + 1):
        for lost in range(n + 1 - gained):
            low, high = paired(gained, lost, n)
            ways = math.comb(n, gained) * math.comb(n - gained, lost)
            chance = ways * up**gained * down**lost * (1 - up - down) ** (n - gained - lost)
            held += chance * (low <= up - down <= high)
    assert held > 0.92 and (n < 30 or held < 0.99)
