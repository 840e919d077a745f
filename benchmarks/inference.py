"""Six clues and then all ten probabilities, beside empiricaldist and ProbLog.

python benchmarks/inference.py
"""

import statistics
import time
from itertools import combinations
from random import Random

from empiricaldist import Pmf
from problog import get_evaluatable
from problog.logic import Constant, Term
from problog.program import PrologString

import bigfoot as bf

RULES = bf.Belief().rules
HANDS = ["".join(hand) for hand in combinations(RULES.letters, RULES.hidden)]
LAPS, PROBLEMS = 25, 40


def problem(rng):
    hand = rng.choice(HANDS)
    return [(sensor, RULES.count(sensor, hand)) for sensor in rng.sample(RULES.sensors, 6)]


def ours():
    def solve(clues):
        belief = bf.Belief()
        for sensor, reading in clues:
            belief = belief.given(sensor, reading)
        return list(belief.probabilities().values())

    return solve


def with_empiricaldist():
    """A Pmf over the hands. Every sensor's counts are worked out beforehand, as arrays."""
    import numpy as np

    prior = Pmf.from_seq(HANDS)
    counts = {s: np.array([RULES.count(s, hand) for hand in prior.qs]) for s in RULES.sensors}
    holds = np.array([[letter in hand for hand in prior.qs] for letter in RULES.letters])

    def solve(clues):
        posterior = prior
        for sensor, reading in clues:
            posterior = posterior * (counts[sensor] == reading)
        posterior.normalize()
        return holds @ posterior.ps

    return solve


def with_problog():
    """One model of every reading of every sensor, compiled once to a decision diagram."""
    lines = [f"0.5::his({letter.lower()})." for letter in RULES.letters]
    lines += [f"query(his({letter.lower()}))." for letter in RULES.letters]
    weights = [[sensor.count([nest]) for nest in RULES.nests] for sensor in RULES.sensors]
    for number, row in enumerate([*weights, [1] * len(RULES.nests)]):  # the last counts every nest
        lines.append(f"sum({number},0,0).")
        for k, (letter, adds) in enumerate(zip(RULES.letters.lower(), row, strict=True)):
            head, rest = f"sum({number},{k + 1},T)", f"sum({number},{k},S)"
            lines.append(f"{head} :- {rest}, his({letter}), T is S+{adds}.")
            lines.append(f"{head} :- {rest}, \\+his({letter}), T is S.")
        lines.append(f"reads({number},T) :- sum({number},{len(row)},T).")
        lines += [f"evidence(reads({number},{value}),none)." for value in range(sum(row) + 1)]
    model = get_evaluatable("sdd").create_from(PrologString("\n".join(lines)))
    nests = [Term("his", Term(letter.lower())) for letter in RULES.letters]

    def solve(clues):
        seen = [(RULES.sensors.index(s), n) for s, n in clues] + [(len(weights), RULES.hidden)]
        answers = model.evaluate(evidence={Term("reads", *map(Constant, s)): True for s in seen})
        return [answers[nest] for nest in nests]

    return solve


def main():
    solvers = {"bigfoot": ours(), "empiricaldist": with_empiricaldist(), "ProbLog": with_problog()}
    rng, laps = Random(0), {name: [] for name in solvers}
    for _ in range(LAPS):
        problems, answers = [problem(rng) for _ in range(PROBLEMS)], []  # new ones every lap
        for name, solve in solvers.items():
            start = time.process_time()
            solved = [solve(clues) for clues in problems]
            laps[name].append((time.process_time() - start) / PROBLEMS)
            answers.append([float(p) for chances in solved for p in chances])
        assert all(max(same) - min(same) < 1e-9 for same in zip(*answers, strict=True))
    for name, times in laps.items():  # lap by lap, so that a busy spell slows all alike
        ratio = statistics.median(a / b for a, b in zip(times, laps["bigfoot"], strict=True))
        print(f"{name:14} {statistics.median(times) * 1e6:9,.0f} µs a problem {ratio:7.1f}×")


if __name__ == "__main__":
    main()
