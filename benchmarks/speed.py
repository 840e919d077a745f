"""Decisions a second in `simulate`, beside OpenSpiel; and how long the expert and a review take.

python benchmarks/speed.py [decisions] [thinking]
"""

import statistics
import sys
import time
from random import Random

import bigfoot as bf
from bigfoot.engine.rules import PRESETS

LAPS, GAMES = 15, 300


def timed(work, *arguments):
    start = time.process_time()
    result = work(*arguments)
    return result, time.process_time() - start


def dominoes():
    import pyspiel
    from open_spiel.python.games import block_dominoes  # noqa: F401  (registers the game)

    game = pyspiel.load_game("python_block_dominoes")

    def play():
        rng, decisions = Random(0), 0
        for _ in range(GAMES):
            state = game.new_initial_state()
            while not state.is_terminal():
                if state.is_chance_node():  # every tile is as likely as the next
                    state.apply_action(rng.choice(state.chance_outcomes())[0])
                else:
                    state.apply_action(rng.choice(state.legal_actions()))
                    decisions += 1
        return decisions

    return play


def bigfoot(rules):
    views = []

    def counting(view, rng):
        views.append(view.step)
        return bf.player("plain")(view, rng)

    bf.simulate(counting, counting, GAMES, rules)  # the same games, so the timed run need not count

    def play():
        bf.simulate("plain", "plain", GAMES, rules)
        return len(views)

    return play


def decisions():
    runs = {
        "OpenSpiel": dominoes(),
        "classic": bigfoot("classic"),
        "wilderness": bigfoot("wilderness"),
    }
    rates = {name: [] for name in runs}
    for _ in range(LAPS):  # in turn, so that a busy spell slows all three alike
        for name, play in runs.items():
            count, seconds = timed(play)
            rates[name].append(count / seconds)
    for name, laps in rates.items():
        print(f"{name:11} {statistics.median(laps):7,.0f} decisions a second")
    for top, bottom in [("classic", "OpenSpiel"), ("wilderness", "classic")]:
        ratios = [a / b for a, b in zip(rates[top], rates[bottom], strict=True)]
        print(f"{top} / {bottom}: {statistics.median(ratios):.2f}")


def thinking():
    for rules in PRESETS:
        moves, reviews = [], []
        for deal in range(3):
            game, rng = bf.Game(rules, deal), Random(deal)
            while game.turn:
                move, seconds = timed(bf.player("expert"), game.view(game.turn), rng)
                moves.append(seconds)
                game.play(move)
            reviews.append(timed(bf.review, game)[1])
        print(
            f"{rules:11} expert: mean {statistics.mean(moves):.2f} s, longest {max(moves):.2f} s"
            f" over {len(moves)} moves; longest review {max(reviews):.1f} s",
            flush=True,
        )


if __name__ == "__main__":
    for part in (decisions, thinking):
        if part.__name__ in sys.argv or not sys.argv[1:]:
            part()
