"""The companion for real cards."""

import json
import re
import shutil
from pathlib import Path
from random import Random

import pytest
from reading import text

import bigfoot as bf
from bigfoot.classroom.entries import Entry, moved, spliced, suspects
from bigfoot.engine.rules import rules_named

FROZEN = Path(__file__).parents[1] / "frozen/companion-1.json"


def marked(companion):
    return re.findall(r'<li class="clash">.*? selected>(.*?)<', companion.html)


def entered(*clues, rules=None):
    companion = bf.companion(rules)
    for first, second in map(str.split, clues):
        if second.isdigit():
            companion.act("read", sensor=first, reading=second)
        else:
            companion.act(second, first)
    return companion


def saves():
    return sorted(Path(".bigfoot/companion").glob("*.json"))


def test_the_companion_minds_the_order_of_clues_and_can_undo():
    companion = bf.companion()
    companion.act("read", sensor="camera:forest", reading=" １")
    companion.act("found", "A")
    assert "Bear Ridge 0 of 15 0%" in text(companion)  # 6 choose 4 hands are left
    assert (
        re.search('Bear Ridge.*?title="(.*?)"', companion.html.split("bf-bars")[1])[1] == "was 25%"
    )
    companion.act("clear")
    companion.act("found", "A")
    companion.act("read", sensor="camera:forest", reading="1")
    assert "20 of 60 33%" in text(companion)  # 3 times 6 choose 3
    for _ in range(3):
        companion.act("undo")
    assert "15 of 252 hands" in text(companion)


def test_a_miscount_is_traced_to_the_clues_that_clash_and_can_be_mended():
    companion = bf.companion()
    for sensor, reading in [("camera:forest", "4"), ("camera:river", "2"), ("recorder:CDI", "1")]:
        companion.act("read", sensor=sensor, reading=reading)
    assert marked(companion) == ["forest camera", "CDI recorder"]  # C and D are forests
    companion.act("mend", "2 2")
    assert "clash" not in companion.html and "3 of 252 hands" in text(companion)  # with E, F or G


@pytest.mark.parametrize("typed", ["", "5", "-1", "two", "<b>"])
def test_a_reading_that_no_camera_shows_is_refused(typed):
    companion = bf.companion()
    companion.act("read", sensor="camera:forest", reading=typed)
    assert f'from 0 to 4, not "{typed}"' in text(companion) and "252 of 252" in text(companion)


def test_a_find_entered_as_empty_is_among_the_suspects():
    """The hand is BCDGI. The last reading leaves C out, because C had been found."""
    companion = entered(
        "motion:mountain+prairie 5", "motion:river+prairie 4", "C empty", "motion:forest+swamp 2"
    )
    assert "nest C" in marked(companion) and "Was C found, not empty?" in text(companion)
    companion.act("mend", "2 1")
    assert marked(companion) == [] and "not counting C" in text(companion)


@pytest.mark.slow
def test_whichever_one_slip_is_made_it_is_a_suspect():
    rules, rng, clashes = rules_named("classic"), Random(0), 0
    for _ in range(150):
        hand, entries = rng.sample(rules.letters, 5), ()
        hidden = list(hand)
        for subject in rng.sample([*rules.sensors[:12], *rules.letters], 9):
            if isinstance(subject, str):
                entries += (Entry(subject, int(subject in hand)),)
                hidden = [letter for letter in hidden if letter != subject]
            else:
                entries += (Entry(subject, rules.count(subject, "".join(hidden))),)
        assert suspects(rules, entries) == {}
        place = rng.randrange(9)
        entry = entries[place]
        if entry.is_find and rng.random() < 0.5:
            entries = moved(entries, place, place := rng.randrange(9))
        else:
            entries = spliced(entries, place, Entry(entry.subject, abs(entry.value - 1)))
        if slips := suspects(rules, entries):
            clashes += 1
            assert place in slips
    assert clashes > 50


def test_a_clues_sensor_can_be_changed_and_a_clue_moved_before_a_find():
    companion = entered("A found", "camera:river 1")
    companion.act("subject", "1 camera:forest")
    assert "Bear Ridge 20 of 60" in text(companion)
    companion.act("move", "-1 camera:forest")
    assert "Bear Ridge 0 of 15" in text(companion)  # A is the one forest
    companion.act("subject", "1 B")
    assert "Alder Bend 0 of 15" in text(companion)


def test_the_companion_says_when_the_game_is_won():
    companion = entered(*(f"{nest} found" for nest in "ABCD"))
    assert "wins" not in text(companion)
    companion.act("found", "E")
    assert "The Biologist wins" in text(companion)


def test_the_last_game_comes_back_with_its_rules_and_can_still_be_undone():
    Path("pond.toml").write_text("hidden = 2")
    entered("A found", "camera:forest 1", rules="pond.toml")
    assert "252 of 252" in text(bf.companion("classic"))
    again = bf.companion()
    assert "3 of 45 hands" in text(again)  # A, with B, C or D
    again.act("undo")
    assert "9 of 45 hands" in text(bf.companion("pond.toml"))


def test_two_companions_on_one_game_lose_neither_list():
    entered("A found")
    one, other = bf.companion(), bf.companion()
    one.act("found", "B")
    other.act("empty", "C")
    lasts = sorted(json.loads(path.read_text())["clues"][-1] for path in saves())
    assert lasts == [["B", 1], ["C", 0]]


def test_a_frozen_game_opens_whole():
    Path(".bigfoot/companion").mkdir(parents=True)
    shutil.copy(FROZEN, ".bigfoot/companion")
    companion = bf.companion()
    assert "30 of 252 hands" in text(companion)  # A, two of B C D, and two of five others
    companion.act("mend", "0 3")
    assert json.loads(saves()[0].read_text()) == json.loads(FROZEN.read_text())


@pytest.mark.parametrize("swap", [("{", ""), ('"A"', '"Z"'), ("3", '"3"'), ('"dash"', "7")])
def test_a_damaged_game_is_set_aside(swap):
    Path(".bigfoot/companion").mkdir(parents=True)
    Path(".bigfoot/companion/game.json").write_text(FROZEN.read_text().replace(*swap))
    assert "set aside" in text(bf.companion()) and saves() == []


def test_the_companion_says_when_it_cannot_save():
    Path(".bigfoot").write_text("a file is in the way")
    assert "cannot be saved" in text(entered("A found"))
