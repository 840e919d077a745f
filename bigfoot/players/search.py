"""Racing a few moves against each other, every one on the same imagined futures."""

import math
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from bigfoot.engine.events import Move, Split
from bigfoot.engine.view import View
from bigfoot.players.futures import RIVALS, imagine, play_out

LAP = 12  # futures between two looks at the standings

Trials = dict[Move, list[float]]  # the mover's chance of winning in each future


class Estimate(NamedTuple):
    mean: float
    error: float  # one standard error


def budget(view: View) -> int:
    """How many playouts take about a quarter of a second: fewer, where each is longer or slower."""
    rules = view.rules
    cost = max(view.rounds_left + 1, 3) * (2 if rules.fog else 1)
    return round(2200 / cost / (1 + math.comb(len(rules.nests), rules.hidden) / 20_000))


def estimate(values: Sequence[float]) -> Estimate:
    n = len(values)
    mean = sum(values) / n
    spread = sum((value - mean) ** 2 for value in values)
    # As if one more future had gone the other way: a few that agree do not make a certainty.
    return Estimate(mean, math.sqrt(spread + 0.5) / n)


def advantage(trials: Trials, move: Move, over: Move) -> Estimate:
    """How much better one move did than another, on the futures that both were tried on."""
    return estimate([a - b for a, b in zip(trials[move], trials[over], strict=False)])


def try_moves(view: View, trials: Trials, futures: int, rng: Random, blind: bool = True) -> None:
    """Add each move's results on some new futures, which take the rivals in turn."""
    for number in range(futures):
        future = imagine(view, rng, RIVALS[number % len(RIVALS)], blind)
        for move, results in trials.items():
            results.append(play_out(future, move))


def race(
    view: View, moves: Sequence[Move], playouts: int, rng: Random, blind: bool = True
) -> Trials:
    """Try the moves lap after lap, dropping those that fall clearly behind. Returns the rest."""
    trials: Trials = {move: [] for move in moves}
    each = 2 if isinstance(moves[0], Split) else 1
    while playouts > 0 and len(trials) > 1:
        futures = min(LAP, math.ceil(playouts / each / len(trials)))
        try_moves(view, trials, futures, rng, blind)
        playouts -= futures * each * len(trials)
        leader = best(trials)
        if len(trials[leader]) >= 2 * LAP:
            for move in [move for move in trials if move != leader]:
                ahead = advantage(trials, leader, move)
                # Clearly behind, or so alike that there is next to nothing to gain.
                if ahead.mean > 2 * ahead.error - 0.02:
                    del trials[move]
    return trials


def best(trials: Trials) -> Move:
    """The first move, unless another has shown itself better by half a standard error."""
    first = next(iter(trials))

    def merit(move: Move) -> float:
        if move == first or not trials[move]:
            return 0.0
        ahead = advantage(trials, move, first)
        return ahead.mean - ahead.error / 2

    return max(trials, key=merit)
