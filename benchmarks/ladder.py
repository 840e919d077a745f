"""What each way of forecasting scores on each rung: the median of many games, and its stars.

Targets: leaving the bars earns no star, being right to a tenth earns three, and from rung 4 on
nudging earns at most one. Run: python benchmarks/ladder.py [GAMES]
"""

import sys
from random import Random
from statistics import median

import bigfoot as bf
from bigfoot.table.ladder import score, updates


def one_reading(nest, old, exact, before, after):
    """The nest's exact chance after only the new clue that moves it most."""
    new = [clue for clue in after.clues if clue not in before.clues]
    chances = [before.with_clues([clue]).probability(nest) for clue in new]
    return max(chances, key=lambda chance: abs(chance - old), default=old)


def nudge(nest, old, exact, *_):
    return min(max(old + ((exact > old) - (exact < old)) / 5, 0), 1)


FORECASTERS = {
    "leaves the bars": lambda nest, old, *_: old,
    "at random": lambda nest, old, exact, before, after: Random(f"{nest}{after}").random(),
    "rounds the old bars": lambda nest, old, *_: round(old),
    "nudges by a fifth": nudge,
    "marks what is proved": lambda nest, old, exact, *_: exact if exact in (0, 1) else old,
    "one reading a nest": one_reading,
    "right to a tenth": lambda nest, old, exact, *_: round(exact, 1),
}


def played(rung, deal):
    """A game of this rung by `steady`. `expert` is given few playouts, to keep this quick."""
    game, rng = bf.Game(rung.rules, deal), Random(deal)
    while game.turn:
        view = game.view(game.turn)
        name = rung.opponent if game.turn == "bigfoot" else "steady"
        effort = {"playouts": 4} if name == "expert" else {}
        game.play(rung.move_for(view) or bf.player(name)(view, rng, **effort))
    return game


def medians(rung, games, names=tuple(FORECASTERS)):
    """By forecaster: the median points, and the median stars."""
    scores = {name: [] for name in names}
    for deal in range(games):
        game = played(rung, deal)
        rounds = updates(game.history(), rung)
        for name in names:
            said = {n: forecast(FORECASTERS[name], *update) for n, update in rounds.items()}
            scores[name].append(score(game, said, rung))
    return {
        name: (median(s.points or 0 for s in all), median(s.stars for s in all))
        for name, all in scores.items()
    }


def forecast(forecaster, before, after):
    old, exact = before.probabilities(), after.probabilities()
    return {n: forecaster(n, old[n], exact[n], before, after) for n in before.not_found}


def main(games=100):
    print("| Rung | Stars at |", " | ".join(FORECASTERS), "|")
    print("|---" * (2 + len(FORECASTERS)) + "|")
    met = True
    for rung in bf.rungs():
        found = medians(rung, games)
        cells = [f"{points:.0f} {'★' * int(stars)}".strip() for points, stars in found.values()]
        needed = ", ".join(map(str, rung.stars))
        print(f"| {rung.number} `{rung.name}` | {needed} |", " | ".join(cells), "|")
        met &= found["leaves the bars"][1] == 0 and found["right to a tenth"][1] == 3
        met &= rung.number < 4 or found["nudges by a fifth"][1] <= 1
    print("\nAll targets met." if met else "\nA target is missed.")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
