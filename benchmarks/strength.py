"""How strong the computer players are. Every figure is seeded, so a run repeats exactly.

python benchmarks/strength.py plain steady expert tells
python benchmarks/strength.py expert --against steady --role bigfoot --games 200 --workers 4
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from functools import partial

import bigfoot as bf
from bigfoot.engine.cards import Action
from bigfoot.engine.events import ROLES, Split

PUBLISHED = {
    "classic": 0.744,
    "first-hunt": 0.998,
    "dash": 0.565,
    "fog": 0.657,
    "wilderness": 0.391,
}


def trapper(side, view, rng):
    """`steady`, but she expects him to take one side, and lays the sensors there."""
    if view.step != "split":
        return bf.player("steady")(view, rng)
    cards = len(view.drawn)
    order = sorted(range(1, cards + 1), key=lambda n: isinstance(view.drawn[n - 1], Action))
    trap = Split(tuple(sorted(order[: cards // 2])))
    return trap if side == "left" else trap.mirrored(cards)


def tells(games, executor):
    """A Bigfoot who favours a side loses more often to one of these two than to the other."""
    left, right = partial(trapper, "left"), partial(trapper, "right")
    both = bf.compare(left, right, "expert", "biologist", games, "dash", executor=executor)
    print("With the sensors on the left, then on the right:", both, sep="\n", flush=True)


def published_rates(games, executor):
    for rules, rate in PUBLISHED.items():
        result = bf.simulate("plain", "plain", games, rules, executor=executor)
        print(f"{result}\n  published: {rate:.1%}", flush=True)


def ahead(stronger, weaker, options, games, executor):
    for role in [options.role] if options.role else ROLES:
        both = bf.compare(stronger, weaker, options.against, role, games, "dash", executor=executor)
        print(both.first, both.second, both, "", sep="\n", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("players", nargs="+", choices=["plain", "steady", "expert", "tells"])
    parser.add_argument("--against", default="plain", choices=["plain", "steady"])
    parser.add_argument("--role", choices=ROLES)
    parser.add_argument("--games", type=int)
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    with ProcessPoolExecutor(options.workers) if options.workers else nullcontext() as executor:
        if "plain" in options.players:
            published_rates(options.games or 10_000, executor)
        if "steady" in options.players:
            ahead("steady", "plain", options, options.games or 10_000, executor)
        if "expert" in options.players:
            ahead("expert", "steady", options, options.games or 500, executor)
        if "tells" in options.players:
            tells(options.games or 200, executor)


if __name__ == "__main__":
    main()
