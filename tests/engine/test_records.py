import re
from pathlib import Path
from random import Random

import pytest

import bigfoot as bf

RECORDS = sorted((Path(__file__).parents[1] / "cases/records").glob("*.txt"))
FROZEN = Path(__file__).parents[1] / "frozen"
CLEAN = (FROZEN / "record-1.txt").read_text()


def bare(text):
    lines = (line.partition("#")[0].strip() for line in text.splitlines())
    return [line for line in lines if line and not line.startswith("deal")]


def lines_and_moments(path):
    lines = [line for line in path.read_text().splitlines() if line.strip()][2:]
    game = bf.Game.load(path)
    both = zip(game.history("biologist"), game.history("bigfoot"), strict=True)
    return zip(lines, both, strict=True)


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)
def test_each_worked_game_replays_with_the_counts_in_its_comments(path):
    assert bare(bf.Game.load(path).record()) == bare(path.read_text())
    for line, (hers, his) in lines_and_moments(path):
        view = hers.before if hers.before.splitter == "biologist" else his.before
        counts = {
            r"(\d+) legal": len(hers.before.legal_moves + his.before.legal_moves),
            r"(\d+) hands": len(view.belief),
            r"deck (\d+)": len(view.deck),
            r"discards (\d+)": len(view.discards),
        }
        stated = {pattern: re.search(pattern, line.partition("#")[2]) for pattern in counts}
        assert any(stated.values()) == ("#" in line)
        for pattern, number in stated.items():
            assert not number or int(number[1]) == counts[pattern], line


@pytest.mark.parametrize("path", [p for p in RECORDS if "plain" in p.stem], ids=lambda p: p.stem)
def test_plain_makes_every_move_of_its_games(path):
    for line, moments in lines_and_moments(path):
        for view, event, _ in moments:
            if view.legal_moves and view.step != "take":
                assert bf.player("plain")(view, Random(0)) == event, line


@pytest.mark.parametrize("name", ["record-1.txt", "record-1-house.txt"])
def test_a_frozen_record_opens_whole(name):
    text = (FROZEN / name).read_text(encoding="utf-8")
    assert bf.Game.from_record(text).record() == text


@pytest.mark.parametrize("name", ["record-1.txt", "record-1-house.txt"])
def test_a_deal_code_deals_the_same_game_in_every_release(name):
    text = (FROZEN / name).read_text(encoding="utf-8")
    game = bf.Game.from_record(text.partition("hide ")[0])
    for move in re.findall(r"^(?:biologist|bigfoot): (.*)", text, re.MULTILINE):
        game.play(move)
    assert game.record() == text


@pytest.mark.slow
@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.upper(),
        CLEAN.title(),
        CLEAN.replace(" ", " \t ").replace("\n", "  \n  "),
        CLEAN.replace(":", " : ").replace("+", " + ").replace("/", " / "),
        CLEAN.replace(" ", "\u00a0").replace(":", "："),
        CLEAN.replace("\n", " # a note\n\n").rstrip(),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-8-sig"),
        (CLEAN + "# gespielt von Zoë und Jörg").encode("cp1252"),
    ],
    ids=range(12),
)
def test_a_record_loads_however_it_was_saved(saved):
    assert bare(bf.Game.from_record(saved).record()) == bare(CLEAN)


START = "bigfoot record 1\nrules classic\nhide A B C D E\nround 1\n"
DRAW = "draw camera:forest camera:river camera:swamp recorder:AFH recorder:BEG funding/rest\n"
TAKEN = START + DRAW + "biologist: split 1\nbigfoot: take left\nbigfoot: pass\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        (None, "Game.load"),
        ("my diary", 'line 1, "my diary": expected "bigfoot record 1"'),
        ("bigfoot record 2\nrules classic", "newer"),
        ("bigfoot record 1", "rules classic"),
        ("bigfoot record 1\nrules dahs", 'did you mean "dash"'),
        ("bigfoot record 1\nrules rules.toml", 'no preset "rules.toml"'),
        ("bigfoot record 1\nrules house\nhouse rounds = 0", "rounds: use a whole number"),
        (START.replace("D E", "D D"), "line 3, .* 5 different nests"),
        (START.replace("round 1", "round 2"), 'line 4, .* expected "round 1"'),
        (START + "draw camera:forest", "6 cards move here, not 1"),
        (START + DRAW.replace("river", "forest"), "camera:forest is not in the deck"),
        (START + DRAW.replace("AFH", "ABC"), "no recorder:ABC"),
        (START + DRAW + "bigfoot: split 1", "not bigfoot's turn"),
        (START + DRAW + "split 1", 'expected "biologist: …"'),
        (TAKEN + "read camera:forest 3", "line 9, .* would read 4"),
        (TAKEN + "read camera:river 2", 'expected "read camera:forest'),
        (TAKEN + "read camera:forest 4\nbiologist: guess J\nflip A", "A is not among"),
        (CLEAN + "biologist: pass", "the game is over"),
        (CLEAN + "#" * 1_000_000, "over 1 MB"),
        (CLEAN + "#" + "林" * 400_000, "over 1 MB"),
    ],
    ids=range(21),
)
def test_a_damaged_record_is_refused_with_its_line_and_the_reason(text, message):
    with pytest.raises(bf.BadRecord, match=message):
        bf.Game.from_record(text)


@pytest.mark.slow
def test_no_damage_to_a_record_gives_any_other_error():
    rng, refused = Random(1), 0
    for _ in range(400):
        words = re.split(r"(\W)", CLEAN)
        words[rng.randrange(len(words))] = rng.choice([*words, "", "\0", "²", "-1", "9" * 5000])
        try:
            bf.Game.from_record("".join(words))
        except bf.BadRecord:
            refused += 1
    assert refused > 250
