from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

import bigfoot as bf
from bigfoot.engine.rules import rules_named

FROZEN = Path(__file__).parents[1] / "frozen" / "house-rules-1.toml"
TEXT = FROZEN.read_text(encoding="utf-8")


def saved(content):
    Path("mine.toml").write_bytes(content.encode() if isinstance(content, str) else content)
    return "mine.toml"


def test_version_1_house_rules_still_mean_what_they_say():
    rules = rules_named(FROZEN)
    assert (rules.name, rules.letters, rules.hidden) == ("Lakeside", "ABCDEFGH", 3)
    assert (rules.rounds, rules.draw, len(rules.sensors), len(rules.actions)) == (3, 4, 11, 6)
    # C, E and F are the beaches, so a reading of 3 gives the whole hand away.
    assert bf.Belief(FROZEN).given(bf.Camera("beach"), 3).hands() == ["CEF"]


def test_a_game_under_house_rules_opens_without_their_file():
    game, rng = bf.Game(saved(TEXT), deal=1), Random(0)
    while game.turn:
        game.play(rng.choice(game.legal_moves))
    Path("mine.toml").unlink()
    again = bf.Game.from_record(game.record())
    assert (again.rules, again.winner) == (rules_named(FROZEN), game.winner)


def test_what_is_left_out_comes_from_the_preset():
    rules = rules_named(saved('based_on = "fog"\nrounds = 5\n[actions]\n"insight/decoy" = 0'))
    assert (rules.name, rules.rounds, rules.fog) == ("mine", 5, Fraction(1, 10))
    assert (len(rules.nests), len(rules.actions)) == (10, 12)


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.replace("\n", "\r\n"),
        TEXT.replace('"Lakeside"', "“Lakeside”"),
        TEXT.replace("rounds = 3", 'Rounds = "3"'),
        TEXT.replace("rounds = 3", "rounds = ３"),
        TEXT.replace("based_on", "based-on"),
        TEXT.replace("camera:beach", "Camera: Beach"),
        TEXT.replace("forest+river", "river + forest"),
        TEXT.replace('["forest"]', '"forest"'),
        TEXT.replace('"funding/rest"', '"Funding / Rest"'),
    ],
    ids=range(11),
)
def test_house_rules_as_people_type_them_are_the_same_rules(content):
    assert rules_named(saved(content)) == rules_named(FROZEN)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("round = 5", 'round: no key "round"; did you mean "rounds"'),
        ("rounds = 0", "rounds: use a whole number from 1 to 20, not 0"),
        pytest.param("a." * 20_000 + "a = 1", "line 1 has more than 50 dots", id="dotted key"),
        pytest.param("#\n[" + '"a" ． ' * 900 + "a]", "line 2 has more than 50", id="dotted table"),
        pytest.param("a.b = 1\n" * 20_000, "limit of 100,000 characters", id="long"),
        ("rounds = true", "rounds: use a whole number"),
        ("hidden = 10", "hidden: use a whole number from 1 to 9"),
        ("fog = 0.5", "fog: use a chance from 0 to 1/3"),
        ("version = 2\nweather = 1", "version: .*newer"),
        ('based_on = "clasic"', 'based_on: .*did you mean "classic"'),
        ("name = Lakeside", "line 1 cannot be read.*quotes"),
        ('sensors = ["camera:forrest"]', 'sensors: .*did you mean "forest"'),
        ('sensors = ["recorder:AZ"]', "sensors: recorder:AZ does not fit"),
        ('sensors = ["camera:river", "camera:River"]', "sensors: camera:river is given twice"),
        ("[actions]\nrounds = 4", "rounds: .*move it to the top"),
        ('[actions]\n"funding/rest" = 9', "funding/rest.*from 0 to 4"),
        ('[nests]\nA = { name = "x" }\nB = { name = "y" }', "nests.A.terrains: use a list"),
    ],
)
def test_a_slip_in_house_rules_names_the_file_the_key_and_the_fix(text, message):
    with pytest.raises(ValueError, match=f"mine.toml: .*{message}"):
        bf.Game(saved(text))


def test_too_many_hands_are_refused_before_any_is_listed():
    nests = "".join(f'{n} = {{ terrains = ["forest"] }}\n' for n in "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
    with pytest.raises(ValueError, match="10,400,600 possible hands, and the limit is 200,000"):
        bf.Belief(saved(f"hidden = 13\n[nests]\n{nests}"))


def test_rules_count_with_a_sensors_text_and_refuse_a_misspelt_one():
    rules = rules_named("classic")
    assert rules.count("camera:forest", "ABEFH") == 2
    assert rules.count("Motion: forest + river", "abefh") == 5
    with pytest.raises(ValueError, match='did you mean "forest"'):
        rules.count(bf.Camera("forrest"), "ABEFH")
    with pytest.raises(ValueError, match='no nest "Z"'):
        rules.count(bf.Camera("forest"), "ABZ")
