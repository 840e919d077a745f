"""The worked examples in the teacher's plans for lessons 1 to 3, counted out in full."""

from fractions import Fraction
from itertools import combinations, product
from pathlib import Path
from statistics import mean

import pytest
from lessons.by_hand import HANDS, chance, fitting, reads

PLANS = Path(__file__).parents[2] / "docs/lessons"


def holds(nests, hands):
    return chance(lambda hand: set(nests) <= set(hand), hands)


def own_pile(*piles):
    return mean(Fraction(size) for size in piles for _ in range(size))


FOREST = {reading: fitting("camera:forest", reading) for reading in range(5)}
EXAMPLES = {
    "01_setup": {
        "on ABEGJ": reads("motion:forest+river", "ABEGJ"),
        "A or B": chance(lambda hand: {"A", "B"} & set(hand), combinations("ABCDE", 2)),
        "3 of 8 nests": len(list(combinations(range(8), 3))),
        "3 of 7 nests": holds("AB", combinations("ABCDEFG", 3)),
        "360 deals": 360 * holds("AB", HANDS),
        "4 red, 3 blue": chance(lambda pair: pair == ("r", "r"), combinations("rrrrbbb", 2)),
        "2 of 6 nests": holds("AB", combinations("ABCDEF", 2)),
    },
    "02_path_building": {
        "24 of 60": Fraction(24, 60),
        "piles of 2, 6, 4": own_pile(2, 6, 4),
        "5 cards": sum(len(set(sides)) == 2 for sides in product("LR", repeat=5)),
        "30 and 35": mean([30, 35]),
        "10, 30, 60": own_pile(10, 30, 60),
    },
    "03_deduction": {
        "a camera reads 3": holds("A", FOREST[3]),
        "a recorder reads 1": holds("B", fitting("recorder:AFH", 1)),
        "given A": f"{sum('A' in h for h in FOREST[3])}/{sum('A' in h for h in HANDS)}",
        "30 and 10": Fraction(30, 30 + 10),
        "a camera reads 2": holds("E", [hand for hand in FOREST[2] if "J" not in hand]),
    },
}


@pytest.mark.parametrize("lesson", EXAMPLES)
def test_the_examples_in_a_plans_key_are_right(lesson):
    plan = (PLANS / f"{lesson}.md").read_text(encoding="utf-8")
    for case, answer in EXAMPLES[lesson].items():
        assert f"{case}: {answer} |" in plan
