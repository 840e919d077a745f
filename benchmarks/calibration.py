"""Of the nests given a probability of about p, is a share p really his?

python benchmarks/calibration.py [GAMES]
"""

import math
import sys
from collections import defaultdict
from random import Random

import bigfoot as bf

BINS = 10


def one_game(rules, deal):
    """For each tenth of the scale: its nests, their summed p, and how many of them were his."""
    game, rng, plain = bf.Game(rules, deal), Random(deal), bf.player("plain")
    his = game.view("bigfoot").my_nests
    bins = defaultdict(lambda: [0, 0.0, 0])
    while game.turn:
        view = game.view(game.turn)
        if view.step == "guess":
            for nest, chance in view.belief.probabilities().items():
                if chance in (0, 1):
                    assert (nest in his) == chance, f"{rules} deal {deal}: wrongly sure of {nest}"
                    continue
                sums = bins[int(chance * BINS)]
                sums[:] = sums[0] + 1, sums[1] + float(chance), sums[2] + (nest in his)
        game.play(plain(view, rng))
    return bins


def report(rules, games):
    totals = defaultdict(lambda: [0, 0.0, 0, 0.0])
    for deal in range(games):
        for tenth, (nests, given, his) in one_game(rules, deal).items():
            # One game's nests are not independent, so the error is summed game by game.
            more = nests, given, his, (his - given) ** 2
            totals[tenth] = [a + b for a, b in zip(totals[tenth], more, strict=True)]
    print(f"{rules}, {games:,} games\n    nests   given     his  standard errors apart")
    for _, (nests, given, his, squares) in sorted(totals.items()):
        apart = (his - given) / math.sqrt(squares)
        print(f"{nests:9,} {given / nests:7.1%} {his / nests:7.1%} {apart:+6.1f}", flush=True)


if __name__ == "__main__":
    for rules in ("classic", "fog"):
        report(rules, int(sys.argv[1]) if sys.argv[1:] else 10_000)
