import json
import re
import zipfile
from html import unescape
from pathlib import Path

import pytest

import bigfoot as bf
from bigfoot.classroom.jobs import lessons_named
from bigfoot.cli import main


def shown(panel):
    return " ".join(unescape(re.sub("<[^>]*>", " ", panel.html)).split())


# The handout


@pytest.mark.parametrize(
    "typed", ["1-3", "3 2 1", "1，2，3", "1 – 3", "setup, 02_path_building 3 3"]
)
def test_lessons_are_chosen_by_name_number_or_range(typed):
    assert [o.name for o in lessons_named([typed])] == ["setup", "path_building", "deduction"]


def test_a_handout_has_the_chosen_lessons_with_no_outputs_and_no_keys():
    assert main(["handout", "9b", "--lessons", "deduction", "--class-code", '9 "B"']) == 0
    names = ["00_play.ipynb", "03_deduction.ipynb", "README.txt", "bigfoot.toml"]
    assert sorted(path.name for path in Path("9b").iterdir()) == names
    with zipfile.ZipFile("9b.zip") as archive:
        assert sorted(archive.namelist()) == [f"9b/{name}" for name in names]
        cells = json.loads(archive.read("9b/03_deduction.ipynb"))["cells"]
    assert not any(cell.get("outputs") for cell in cells)
    assert bf.lesson("deduction", folder="9b").class_code == '9 "B"'


def test_a_second_handout_leaves_the_teachers_files_as_they_are(capsys):
    command = ["handout", "9b", "--lessons", "3"]
    main(command)
    Path("9b/03_deduction.ipynb").write_text("my changes")
    assert main(command) == 0
    assert "left as you had them: 03_deduction.ipynb" in capsys.readouterr().out
    assert main([*command, "--class-code", "other"]) == 2
    assert Path("9b/03_deduction.ipynb").read_text() == "my changes"
    assert [path.name for path in Path().glob("*.zip")] == ["9b.zip"]


# The desk


def test_the_desk_goes_from_handout_to_grades():
    desk = bf.desk()
    desk.act("handout", has_lessons="")
    assert "Tick at least one lesson" in shown(desk)
    desk.act("handout", has_lessons="", class_code="9B", **{"03_deduction.ipynb": "on"})
    assert "Download handout.zip" in shown(desk)
    lesson = bf.lesson("deduction", student="007", folder="handout")
    lesson.questions["spam"].check(lesson.questions["spam"].variant.answer)
    Path("class.csv").write_text("Who,Code\nAl,007\n")
    desk.act("grade", hand_ins=lesson.hand_in().as_posix(), roster="class.csv")
    assert "not clear which columns" in shown(desk)
    desk.act("grade", name_column="Who", id_column="2")
    assert Path("grades/grades.csv").read_text("utf-8-sig") == "ID,Name,deduction\n007,Al,1\n"
    desk.act("sheets")
    assert "Al (007)" in Path("key.html").read_text(encoding="utf-8")


def test_the_desk_saves_example_rules_and_then_uses_them():
    desk = bf.desk()
    desk.act("example")
    desk.act("rules")
    assert "tell all 56 hands apart" in shown(desk)
    desk.act("cards")
    assert "Otter Bank" in Path("cards.html").read_text(encoding="utf-8")


# The companion


def test_the_companion_minds_the_order_of_clues_and_can_undo():
    companion = bf.companion()
    companion.act("read", sensor="camera:forest", reading=" １")
    companion.act("found", "A")
    assert "Bear Ridge 0 of 15 0%" in shown(companion)  # 6 choose 4 hands are left
    assert (
        re.search('Bear Ridge.*?title="(.*?)"', companion.html.split("bf-bars")[1])[1] == "was 25%"
    )
    companion.act("clear")
    companion.act("found", "A")
    companion.act("read", sensor="camera:forest", reading="1")
    assert "20 of 60 33%" in shown(companion)  # 3 times 6 choose 3
    for _ in range(3):
        companion.act("undo")
    assert "15 of 252 hands" in shown(companion)


def test_a_miscount_is_traced_to_the_clues_that_clash_and_can_be_mended():
    companion = bf.companion()
    for sensor, reading in [("camera:forest", "4"), ("camera:river", "2"), ("recorder:CDI", "1")]:
        companion.act("read", sensor=sensor, reading=reading)
    marked = re.findall(r'<li class="clash"><label>(.*?) <', companion.html)
    assert marked == ["forest camera", "CDI recorder"]  # C and D are forests
    companion.act("mend", "2 2")
    assert "clash" not in companion.html and "3 of 252 hands" in shown(companion)  # with E, F or G


@pytest.mark.parametrize("typed", ["", "5", "-1", "two", "<b>"])
def test_a_reading_that_no_camera_shows_is_refused(typed):
    companion = bf.companion()
    companion.act("read", sensor="camera:forest", reading=typed)
    assert f'from 0 to 4, not "{typed}"' in shown(companion) and "252 of 252" in shown(companion)


# The projector


def test_the_projector_shows_no_chance_until_the_room_has_voted():
    projector = bf.projector("first-hunt", deal=1)
    projector.act("move", "split 1 2 3")
    while 'data-do="computer"' in projector.html:
        projector.act("computer")
    assert "Take a vote" in shown(projector) and "%" not in shown(projector)
    projector.act("reveal", A="many")
    assert "whole number" in shown(projector) and "%" not in shown(projector)
    projector.act("reveal", A="12", B="", C="5")
    belief = projector._now.game.view("biologist").belief
    holding = sum("A" in hand for hand in belief.hands())
    assert re.search(rf"A {holding} of {len(belief)} \S+% 12 votes", shown(projector))
    assert "The room chose A" in shown(projector) and "of 17 votes" in shown(projector)
