import json
import re
import zipfile
from html import unescape
from pathlib import Path

import bigfoot as bf
from bigfoot.cli import main


def shown(panel):
    return " ".join(unescape(re.sub("<[^>]*>", " ", panel.html)).split())


# The handout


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
    assert Path("grades/grades.csv").read_text("utf-8-sig") == "ID,Name,deduction\n007,Al,1\n"
    desk.act("sheets")  # with no hand-ins to go by
    assert "not clear which columns" in shown(desk)
    desk.act("sheets", name_column="Who", id_column="2")
    assert "Al (007)" in Path("key.html").read_text(encoding="utf-8")


def test_the_desk_saves_example_rules_and_then_uses_them():
    desk = bf.desk()
    desk.act("example")
    desk.act("rules")
    assert "tell all 56 hands apart" in shown(desk)
    desk.act("cards")
    assert "Otter Bank" in Path("cards.html").read_text(encoding="utf-8")
