"""Racing a few moves against each other, every one on the same imagined futures."""

import math
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from bigfoot.engine.events import Move, Split
from bigfoot.engine.view import View
from bigfoot.players.futures import RIVALS, imagine, play_out

LAP = 12  # futures between two looks at the standings

Scores = dict[Move, list[float]]  # the mover's chance of winning in each future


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
    spread = sum([(value - mean) ** 2 for value in values])
    # As if one more future had gone the other way: a few that agree do not make a certainty.
    return Estimate(mean, math.sqrt(spread + 0.5) / n)


def lead(scores: Scores, move: Move, over: Move) -> Estimate:
    """How much better one move did than another, on the futures that both were tried on."""
    return estimate([a - b for a, b in zip(scores[move], scores[over], strict=False)])


def try_moves(view: View, scores: Scores, futures: int, rng: Random, blind: bool = True) -> None:
    """Add each move's results on some new futures, which take the rivals in turn."""
    for number in range(futures):
        future = imagine(view, rng, RIVALS[number % len(RIVALS)], blind)
        for move, results in scores.items():
            results.append(play_out(future, move))


def race(
    view: View, moves: Sequence[Move], playouts: int, rng: Random, blind: bool = True
) -> Scores:
    """Try the moves lap after lap, dropping those that fall clearly behind. Returns the rest."""
    scores: Scores = {move: [] for move in moves}
    each = 2 if isinstance(moves[0], Split) else 1
    while playouts > 0 and len(scores) > 1:
        futures = min(LAP, math.ceil(playouts / each / len(scores)))
        try_moves(view, scores, futures, rng, blind)
        playouts -= futures * each * len(scores)
        leader = best(scores)
        if len(scores[leader]) >= 2 * LAP:
            for move in [move for move in scores if move != leader]:
                ahead = lead(scores, leader, move)
                # Clearly behind, or so alike that there is next to nothing to gain.
                if ahead.mean > 2 * ahead.error - 0.02:
                    del scores[move]
    return scores


def best(scores: Scores) -> Move:
    """The first move, unless another has shown itself better by half a standard error."""
    first = next(iter(scores))

    def merit(move: Move) -> float:
        if move == first or not scores[move]:
            return 0.0
        ahead = lead(scores, move, first)
        return ahead.mean - ahead.error / 2

    return max(scores, key=merit)
