import json
import math
import pickle
from fractions import Fraction
from itertools import combinations
from pathlib import Path
from random import Random

import numpy as np
import pytest

import bigfoot as bf

CASES = json.loads((Path(__file__).parents[1] / "cases/beliefs.json").read_text())


def believing(rules, facts):
    belief = bf.Belief(rules)
    for fact in facts:
        kind, what, *reading = fact.split()
        if kind == "read":
            belief = belief.given(what, int(reading[0]))
        else:
            belief = belief.found(what) if kind == "found" else belief.ruled_out(what)
    return belief


@pytest.mark.parametrize("case", CASES, ids=lambda c: " / ".join([c["rules"], *c["facts"]]))
def test_each_worked_case_comes_out_exactly(case):
    if not case["hands"]:
        with pytest.raises(bf.Contradiction):
            believing(case["rules"], case["facts"])
        return
    belief = believing(case["rules"], case["facts"])
    assert len(belief) == len(belief.hands()) == case["hands"]
    assert belief.probabilities() == {n: Fraction(p) for n, p in case["probabilities"].items()}
    assert sum(belief.weights().values()) == 1
    assert pickle.loads(pickle.dumps(belief)) == belief


def test_a_belief_never_changes():
    belief = bf.Belief()
    belief.given(bf.Camera("forest"), 3).found("A")
    assert len(belief) == 252


def test_names_are_read_however_they_are_typed():
    belief = bf.Belief(" First Hunt ").given(bf.Motion("River", " forest"), np.int64(6))
    assert belief.probability("alder  BEND") == belief.probability("a") == 1
    assert bf.Recorder("h, a, f") == bf.Recorder("AFH")


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda b: b.probability("Alder Bnd"), 'no nest "Alder Bnd"; did you mean "Alder Bend"?'),
        (lambda b: b.found("K"), "choose from A, B, C, D, E, F, G, H, I or J"),
        (lambda b: b.given(bf.Camera("forrest"), 1), 'did you mean "forest"'),
        (lambda b: b.given(bf.Camera("glacier"), 1), "forest, river, mountain, swamp or prairie"),
        (lambda b: b.given(bf.Recorder("AFZ"), 1), 'no nest "Z"'),
        (lambda b: b.given("radar", 1), "camera:forest"),
        (lambda b: b.given(bf.Camera("forest"), 1.5), "whole number"),
        (lambda b: b.given(bf.Camera("forest"), "2"), "whole number"),
        (lambda b: bf.Motion("river", "river"), "two different terrains"),
        (lambda b: bf.Belief("clasic"), 'did you mean "classic"'),
        (lambda b: b.weighed(lambda hand: -1), "0 or more"),
        (lambda b: b.weighed(lambda hand: float("nan")), "0 or more"),
        (lambda b: b.proof("A"), "its probability is 1/2"),
    ],
)
def test_a_mistake_says_what_would_work(mistake, message):
    with pytest.raises(ValueError) as error:
        mistake(bf.Belief())
    assert message in str(error.value)


def test_a_contradiction_names_only_the_clues_that_clash():
    belief = believing("classic", ["out J", "read camera:forest 4", "read camera:river 2"])
    with pytest.raises(bf.Contradiction) as error:
        belief.given(bf.Recorder("AFH"), 0)
    assert str(error.value) == (
        "No hand fits these clues together: the forest camera read 4; the AFH recorder read 0."
    )


def test_a_proof_leaves_out_the_clues_that_it_does_not_need():
    belief = believing(
        "classic", ["read camera:river 2", "read camera:forest 1", "out E", "found A"]
    )
    assert [str(clue) for clue in belief.proof("B")] == ["the forest camera read 1", "A was found"]


def test_a_dodge_can_be_weighed_as_evidence():
    belief = bf.Belief().weighed(lambda hand: sum(nest in hand for nest in "AFH") >= 2)
    assert belief.probability("A") == Fraction(13, 18)


def test_a_likelihood_typed_as_a_decimal_stays_exact():
    belief = bf.Belief().weighed(lambda hand: 0.9 if "A" in hand else 0.3)
    assert belief.probability("A") == Fraction(3, 4)


def test_a_camera_sorts_the_hands_into_piles():
    assert bf.Belief().piles("camera:forest") == {0: 6, 1: 60, 2: 120, 3: 60, 4: 6}
    # 3 of 9 nests are forest and 4 are his: C(3, k) × C(6, 4 - k).
    assert bf.Belief().found("A").piles("camera:forest") == {0: 15, 1: 60, 2: 45, 3: 6}


def test_fog_spreads_the_chances_of_a_reading():
    # It reads 3 for 21 hands with chance 9/10, and for 105 with chance 1/10.
    assert bf.Belief("fog").chances("recorder:AFH")[3] == Fraction(21 * 9 + 105, 2520)


def test_bits_count_the_questions_left():
    assert believing("classic", ["read recorder:AFH 1", "read recorder:AIJ 2"]).bits == (
        pytest.approx(np.log2(40))
    )


def test_the_cameras_and_recorders_tell_all_hands_apart():
    rules = bf.Belief().rules
    sensors = [sensor for sensor in rules.sensors if sensor.kind != "motion"]
    patterns = {tuple(s.count(hand) for s in sensors) for hand in combinations(rules.nests, 5)}
    assert len(patterns) == 252


def test_imagined_hands_come_up_as_often_as_fog_makes_them_likely():
    belief, rng = bf.Belief("fog").given("recorder:AFH", 3), Random(0)
    share = sum("A" in belief.sample(rng) for _ in range(4000)) / 4000
    assert share == pytest.approx(37 / 42, abs=0.02)


def test_sampling_reaches_every_possible_hand_and_no_other():
    belief, rng = bf.Belief().given("camera:forest", 4), Random(0)
    assert {belief.sample(rng) for _ in range(200)} == {f"ABCD{last}" for last in "EFGHIJ"}


def test_a_camera_is_worth_what_its_piles_say():
    piles, camera = [6, 60, 120, 60, 6], [bf.Camera("forest")]
    assert bf.Belief().hands_left(camera) == pytest.approx(sum(n * n for n in piles) / 252)
    bits = sum(n / 252 * math.log2(252 / n) for n in piles)
    assert bf.Belief().information(camera) == pytest.approx(bits)
    assert bf.Belief().information(camera * 2) == pytest.approx(bits)
