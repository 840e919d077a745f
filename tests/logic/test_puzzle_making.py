import json
from itertools import combinations
from pathlib import Path
from string import ascii_uppercase

import pytest
from logic.brute_force import cases, fewest_facts, forced, triple

import bigfoot as bf
from bigfoot.engine.rules import from_toml, rules_named
from bigfoot.logic import coaching
from bigfoot.logic.facts import Marks
from bigfoot.logic.puzzles import LEVELS, make_puzzle
from bigfoot.logic.sums import Sum

FROZEN = Path(__file__).parents[1] / "frozen"
CLASSIC = rules_named("classic")


def readings_of(facts):
    return [triple(fact.reading) for fact in facts]


@pytest.mark.slow
@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("name", "puzzles"), [("classic", 10), ("wilderness", 1)])
def test_one_hand_fits_with_no_reading_to_spare_and_every_step_is_forced(name, puzzles, level):
    rules = rules_named(name)
    for code in range(puzzles):
        puzzle = make_puzzle(level, str(code), rules)
        *readings, total = everything = readings_of(puzzle.facts)
        assert cases(rules, everything) == [puzzle.hand]
        for others in combinations(readings, len(readings) - 1):
            assert len(cases(rules, [*others, total])) > 1
        his = empty = ""
        for step in puzzle.steps:
            sure, never = forced(rules, readings_of(step.facts), his, empty)
            assert {*step.his} <= sure
            assert {*step.empty} <= never
            assert isinstance(step.reason, Sum)
            assert len(step.text) < 600
            if name == "classic":
                assert len(step.clues) + step.total == fewest_facts(rules, everything, his, empty)
            his, empty = his + step.his, empty + step.empty
        assert sorted(his + empty) == list(rules.letters)
        assert max(len(step.clues) + step.total for step in puzzle.steps) == level


@pytest.mark.slow
def test_a_level_a_code_and_the_rules_give_the_puzzle_that_they_always_gave():
    for frozen in json.loads((FROZEN / "puzzles-1.json").read_text(encoding="utf-8")):
        rules = FROZEN / frozen["rules"] if "." in frozen["rules"] else frozen["rules"]
        puzzle = bf.puzzle(frozen["level"], frozen["code"], rules)
        clues = " ".join(f"{sensor}={reading}" for sensor, reading in puzzle.clues)
        assert (puzzle.hand, clues) == (frozen["hand"], frozen["clues"])


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({"rules": "fog"}, "these rules have fog"),
        ({"level": 5}, "from 1 to 4, not 5"),
        ({"level": 0}, "from 1 to 4, not 0"),
        ({"level": 1.5}, "from 1 to 4"),
        ({"level": "hard"}, "from 1 to 4, not hard"),
        ({"level": 1, "rules": from_toml('sensors = ["camera:forest"]')}, "no puzzle of level 1"),
    ],
)
def test_what_cannot_make_a_puzzle_is_refused_with_the_cause(options, problem):
    with pytest.raises(ValueError, match=problem):
        bf.puzzle(**options)


def test_the_most_nests_that_house_rules_allow_still_make_a_puzzle():
    names = [
        f'"recorder:{(ascii_uppercase * 2)[n : n + size]}"' for n in range(26) for size in (3, 5)
    ]
    nests = "".join(f'{letter} = {{ terrains = ["forest"] }}\n' for letter in ascii_uppercase)
    rules = from_toml(f"hidden = 2\nsensors = [{', '.join(names)}]\n[nests]\n{nests}")
    puzzle, belief = bf.puzzle(1, "big", rules), bf.Belief(rules)
    for clue in puzzle.clues:
        belief = belief.given(*clue)
    assert belief.hands() == [puzzle.hand]


@pytest.mark.slow
@pytest.mark.parametrize("level", LEVELS)
def test_any_wrong_mark_is_traced_to_facts_that_it_really_breaks(level):
    for code in range(3):
        puzzle = make_puzzle(level, str(code), CLASSIC)
        for nest in CLASSIC.letters:
            slip = puzzle.answer.only(nest).opposite()
            step = coaching.trace(puzzle, slip)
            assert step.settled == slip.opposite()
            assert cases(CLASSIC, readings_of(step.facts), slip.his, slip.empty) == []


@pytest.mark.slow
def test_a_counterexample_is_given_just_when_the_facts_do_not_force_the_mark():
    puzzle, known = make_puzzle(2, "must", CLASSIC), Marks(his="E")
    claims = [claim for nest in "ABFI" for claim in (Marks(his=nest), Marks(empty=nest))]
    for facts in [*combinations(puzzle.facts, 1), *combinations(puzzle.facts, 2)]:
        for claim in claims:
            against = cases(CLASSIC, readings_of(facts), known.his + claim.empty, claim.his)
            assert coaching.counterexample(puzzle, facts, known, claim) in (against or [None])
