"""Events, distributions, information and house rules as a dict, against plain listing."""

import math
import random
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from lessons.by_hand import HANDS, chance, reads

import bigfoot as bf

START = bf.Belief()
TOP = {"camera": 4, "motion": 8, "recorder": 3}


def shows(sensor, hand, fog):
    """Each reading's chance."""
    count, top = reads(sensor, hand), TOP[sensor.split(":")[0]]
    chances = defaultdict(Fraction)
    for slip, p in ((-1, fog), (0, 1 - 2 * fog), (1, fog)):
        chances[min(max(count + slip, 0), top)] += p
    return {reading: p for reading, p in chances.items() if p}


@pytest.mark.parametrize(("rules", "fog"), [("classic", Fraction(0)), ("fog", Fraction(1, 10))])
@pytest.mark.parametrize(
    "sensors",
    [
        [],
        ["camera:forest"],
        ["recorder:AFH", "recorder:AFH"],
        ["motion:forest+river", "camera:river", "recorder:BEG"],
    ],
)
def test_information_and_hands_left_are_what_listing_every_outcome_gives(rules, fog, sensors):
    belief = bf.Belief(rules).given("camera:swamp", 3).found("A")
    prior = {h: p for h in HANDS if "A" in h and (p := shows("camera:swamp", h, fog).get(3))}
    prior = {hand: p / sum(prior.values()) for hand, p in prior.items()}
    joint = defaultdict(dict)
    for hand, p in prior.items():
        for seen in product(*(shows(s, hand.replace("A", ""), fog).items() for s in sensors)):
            joint[tuple(r for r, _ in seen)][hand] = p * math.prod(q for _, q in seen)
    totals = {seen: sum(hands.values()) for seen, hands in joint.items()}
    bits = sum(
        p * math.log2(p / prior[hand] / totals[seen])
        for seen, hands in joint.items()
        for hand, p in hands.items()
    )
    assert belief.information(sensors) == pytest.approx(bits)
    assert belief.hands_left(sensors) == sum(totals[seen] * len(joint[seen]) for seen in joint)


def test_fog_costs_a_camera_much_of_its_information_however_it_is_named():
    fog = bf.Belief("fog")
    path = iter(["funding/rest", "Camera: Forest", fog.rules.actions[0]])
    for camera in ("camera:forest", bf.Camera("forest"), {bf.Camera("forest")}, path):
        assert round(fog.information(camera), 2) == 1.02
    assert START.information(START.rules.sensors) == pytest.approx(math.log2(252))


def test_an_event_narrows_a_belief_and_is_named_in_a_contradiction():
    def wet(hand):
        return np.bool_(reads("camera:river", hand) >= 3)

    assert START.given(wet).probability("A") == chance(lambda h: "A" in h, filter(wet, HANDS))
    assert START.given(lambda h: reads("camera:river", h), 0) == START.given("camera:river", 0)
    with pytest.raises(bf.Contradiction, match="the event wet; the river camera read 1"):
        START.given(wet).given("camera:river", 1)


def test_a_distribution_and_its_mean_are_exact_and_follow_the_weights():
    firsts = START.distribution(lambda hand: hand[0])
    assert firsts == {k: Fraction(n, 252) for k, n in Counter(h[0] for h in HANDS).items()}
    assert "5/18" in firsts._repr_html_()
    foggy = bf.Belief("fog").given("recorder:AFH", 3)
    assert foggy.expectation(lambda hand: np.bool_("A" in hand)) == Fraction(37, 42)
    assert foggy.expectation(lambda hand: np.int64("A" in hand)) == Fraction(37, 42)
    assert START.expectation("recorder:AFH") == Fraction(3, 2)


@pytest.mark.parametrize(
    "rng", [random.Random(1), np.random.default_rng(1), np.random.RandomState(1), random, None]
)
def test_any_generator_draws_hands(rng):
    belief = START.given("camera:forest", 4)
    assert {belief.sample(rng) for _ in range(300)} == {f"ABCD{last}" for last in "EFGHIJ"}


def test_a_seed_draws_as_the_generator_with_that_seed_does():
    assert START.sample(5) == START.sample(np.int64(5)) == START.sample(random.Random(5))


def test_a_split_gives_its_paths_from_a_view_or_its_cards():
    view = bf.Game(deal=7).view("biologist")
    split = next(move for move in view.legal_moves if str(move) == "split 1 2")
    assert split.paths(view) == split.paths(view.drawn) == (view.drawn[:2], view.drawn[2:])


def test_house_rules_as_a_dict_are_those_of_a_file_and_travel_in_the_record():
    Path("house.toml").write_text('hidden = 3\nfog = "1/5"\nsensors = ["camera:river"]')
    rules = {"Hidden": np.int64(3), "fog": Fraction(1, 5), "sensors": (bf.Camera("river"),)}
    assert bf.Belief(rules) == bf.Belief("house.toml")
    record = bf.simulate(games=1, rules=rules).record(1)
    assert bf.Game.from_record(record).rules == bf.Game(rules).rules
    assert bf.compare("plain", "steady", games=1, rules=rules).first.rules.hidden == 3
    for screen in (bf.play, bf.projector, bf.companion):
        assert screen(rules={"hidden": 3, "name": "Trio"}).html
    assert len(bf.puzzle(rules={"based_on": "wilderness", "rounds": 3}).hand) == 7


@pytest.mark.parametrize(("key", "value"), [("hiden", 3), ("hidden", 10), ("sensors", ["x"])])
def test_a_slip_in_a_dict_is_explained_as_in_a_file(key, value):
    Path("house.toml").write_text(f"{key} = {value}")
    with pytest.raises(ValueError) as in_file:
        bf.Belief("house.toml")
    with pytest.raises(ValueError) as in_dict:
        bf.Belief({key: value})
    assert str(in_file.value) == f"house.toml: {in_dict.value}"


def test_the_plots_take_the_readers_own_numbers():
    (axes,) = bf.plot_probabilities({3: Fraction(1, 4), "$x": np.float32(0.75)}).axes
    assert [bar.get_width() for bar in axes.patches] == [0.25, 0.75]
    assert [label.get_text() for label in axes.get_yticklabels()] == ["3", "$x"]
    (axes,) = bf.plot_rounds([START, dict.fromkeys("JIHGFEDCBA", 0) | {"A": 1}]).axes
    assert axes.images[0].get_array().tolist() == [[0.5, 1]] + [[0.5, 0]] * 9


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda: START.given("camera:forest"), "a sensor and its reading"),
        (lambda: START.distribution(set), "a number, a word or a tuple"),
        (lambda: START.expectation(str), "only numbers have a mean"),
        (lambda: START.sample([]), "a NumPy generator"),
        (lambda: START.information(3), "is not a sensor"),
        (lambda: bf.Belief("fog").information(START.rules.sensors), "at most 7"),
        (lambda: bf.Camera("forest").count("ABEFH"), "rules.count"),
        (lambda: bf.plot_probabilities([0.5, 0.5]), "a dict of probabilities"),
        (lambda: bf.plot_probabilities({"A": 25}), "for A it was 25"),
        (lambda: bf.plot_rounds(START), "give a list"),
        (lambda: bf.plot_rounds([START, bf.Belief("wilderness")]), "the same nests"),
    ],
)
def test_a_first_attempt_that_cannot_work_says_what_would(call, said):
    with pytest.raises(ValueError, match=said):
        call()
