"""A puzzle and an explanation, each as a share of the expert's mean move in the same run.

python benchmarks/puzzles.py [--puzzles 50] [--games 2]
"""

import argparse
import tempfile
import time
from contextlib import suppress
from random import Random
from statistics import mean

import bigfoot as bf
from bigfoot.engine.rules import from_toml
from bigfoot.logic.puzzles import LEVELS

UNFIT = {
    "too few sensors": 'sensors = ["camera:forest", "camera:river"]',
    "too easy for level 4": "hidden = 1",
}


def timed(work, *arguments, **options):
    start = time.process_time()
    result = work(*arguments, **options)
    return time.process_time() - start, result


def expert_games(rules, games):
    """The time of each move, and every belief that the Biologist held."""
    expert, rng, times, beliefs = bf.player("expert"), Random(0), [], {}
    for deal in range(games):
        game = bf.Game(rules, deal)
        while game.legal_moves:
            seconds, move = timed(expert, game.view(game.turn), rng)
            times.append(seconds)
            game.play(move)
            belief = game.view("biologist").belief
            beliefs[belief.clues] = belief
    return times, list(beliefs.values())


def report(name, times, move):
    shares = f"mean {mean(times) / move:.2f}, longest {max(times) / move:.2f}"
    print(f"  {name:28} {1000 * mean(times):6.1f} ms; in expert moves: {shares}", flush=True)


def refusal(rules, folder):
    with suppress(ValueError):
        bf.puzzle(4, "no", from_toml(rules), folder=folder)
        raise SystemExit("these rules were meant to make no puzzle")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--puzzles", type=int, default=50)
    parser.add_argument("--games", type=int, default=2)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bf.puzzle(folder=folder)  # so that no import is timed
        for rules in ("classic", "wilderness"):
            moves, beliefs = expert_games(rules, options.games)
            move = mean(moves)
            print(f"{rules}: the expert's mean move took {1000 * move:.0f} ms")
            for level in LEVELS:
                codes = range(options.puzzles)
                times = [timed(bf.puzzle, level, code, rules, folder=folder)[0] for code in codes]
                report(f"level {level}, with its screen", times, move)
            asked = [timed(b.explain, nest) for b in beliefs for nest in b.rules.letters]
            argued = [seconds for seconds, steps in asked if steps and steps[0].facts]
            report(f"{len(argued)} explanations", argued, move)
        for name, rules in UNFIT.items():
            report(f"refusing: {name}", [timed(refusal, rules, folder)[0]], move)


if __name__ == "__main__":
    main()
