"""How strong the computer players are. Every figure is seeded, so a run repeats exactly.

python benchmarks/strength.py plain steady expert
python benchmarks/strength.py expert --against steady --role bigfoot --games 200 --workers 4
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext

import bigfoot as bf
from bigfoot.engine.events import ROLES, Split

PUBLISHED = {
    "classic": 0.744,
    "first-hunt": 0.998,
    "dash": 0.565,
    "fog": 0.657,
    "wilderness": 0.391,
}


def mirrored(view, rng):
    """`plain` with its left and right paths swapped: a rival that the expert does not imagine."""
    move = bf.player("plain")(view, rng)
    if view.step == "split":
        return Split(tuple(n for n in range(1, view.draw_size + 1) if n not in move.left))
    return move


def published_rates(games, executor):
    for rules, rate in PUBLISHED.items():
        result = bf.simulate("plain", "plain", games, rules, executor=executor)
        print(f"{result}\n  published: {rate:.1%}", flush=True)


def ahead(stronger, weaker, options, games, executor):
    rival = mirrored if options.against == "mirrored" else options.against
    for role in [options.role] if options.role else ROLES:
        both = bf.compare(stronger, weaker, rival, role, games, "dash", executor=executor)
        print(both.first, both.second, both, "", sep="\n", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("players", nargs="+", choices=["plain", "steady", "expert"])
    parser.add_argument("--against", default="plain", choices=["plain", "steady", "mirrored"])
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


if __name__ == "__main__":
    main()
