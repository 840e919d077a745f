import json
import re
import zipfile
from html import unescape
from pathlib import Path

import pytest
from graded_class import planted, table

import bigfoot as bf
from bigfoot.cli import main
from bigfoot.course.routes import ROUTES
from bigfoot.course.settings import lessons_given
from bigfoot.display.panel import Upload


def shown(panel):
    return " ".join(unescape(re.sub("<[^>]*>", " ", panel.html)).split())


# The handout


def test_a_handout_has_the_chosen_lessons_with_no_outputs_and_no_keys():
    assert main(["handout", "9b", "--lessons", "deduction", "--class-code", '9 "B"']) == 0
    names = sorted(path.name for path in Path("9b").iterdir())
    assert [name for name in names if name[0].isdigit()] == ["00_play.ipynb", "03_deduction.ipynb"]
    assert not {"teacher.ipynb", "pretest.ipynb", "posttest.ipynb"} & set(names)
    with zipfile.ZipFile("9b.zip") as archive:
        assert sorted(archive.namelist()) == [f"9b/{name}" for name in names]
        cells = json.loads(archive.read("9b/03_deduction.ipynb"))["cells"]
    assert not any(cell.get("outputs") for cell in cells)
    assert bf.lesson("deduction", folder="9b").settings.class_code == '9 "B"'


def test_a_second_handout_leaves_the_teachers_files_as_they_are(capsys):
    command = ["handout", "9b", "--lessons", "3"]
    main(command)
    Path("9b/03_deduction.ipynb").write_text("my changes")
    assert main(command) == 0
    assert "left as you had them: 03_deduction.ipynb" in capsys.readouterr().out
    assert main([*command, "--class-code", "other"]) == 2
    assert Path("9b/03_deduction.ipynb").read_text() == "my changes"
    assert [path.name for path in Path().glob("*.zip")] == ["9b.zip"]


def test_a_second_handout_in_one_folder_says_what_the_folder_has_that_the_zip_lacks(capsys):
    for number in "31":
        assert main(["handout", "9b", "--lessons", number]) == 0
    assert "also has 03_deduction.ipynb" in capsys.readouterr().out
    assert lessons_given("9b") == ("deduction", "setup")
    zipfile.ZipFile("9b-2.zip").extractall("home")
    assert lessons_given("home/9b") == ("setup",)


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
    desk.act("sheets", has_lessons="", **{"03_deduction.ipynb": "on"})
    assert "Al (007)" in Path("key.html").read_text(encoding="utf-8")


@pytest.mark.slow
def test_the_desk_saves_example_rules_and_then_uses_them():
    desk = bf.desk()
    desk.act("example")
    mine = Path("house-rules.toml")
    mine.write_text(mine.read_text(encoding="utf-8").replace("Otter Bank", "My Bank"), "utf-8")
    desk.act("example")  # a second one does not take the place of the edited one
    desk.act("rules")
    assert "tell all 56 hands apart" in shown(desk)
    desk.act("cards", rules="house-rules.toml")
    assert "My Bank" in Path("cards.html").read_text(encoding="utf-8")


def test_each_handout_from_the_desk_has_a_folder_of_its_own_and_a_route_keeps_its_order():
    desk = bf.desk()
    desk.act("handout", has_lessons="", **{"07_fog.ipynb": "on"})
    desk.act("route", "renjiao")
    route = ROUTES["renjiao"].lessons
    desk.act("handout", has_lessons="", **{lesson.notebook: "on" for lesson in route})
    assert "Download handout-2.zip" in shown(desk)
    assert lessons_given("handout") == ("fog",)
    assert lessons_given("handout-2") == tuple(lesson.name for lesson in route)


def test_loose_hand_ins_beside_the_notebook_are_graded_together():
    for name in ("Al", "Bo"):
        Path(f"{name}.json").write_text(planted(name, {"spam": "right"}))
    desk = bf.desk()
    desk.act("grade")
    assert table("grades/grades.csv")[1:] == [["", "Al", "1"], ["", "Bo", "1"]]


@pytest.mark.parametrize("has_folder", [True, False])
def test_files_given_in_the_browser_add_up_and_stay_out_of_the_teachers_folder(has_folder):
    desk, sent = bf.desk().panel, []
    desk.send, desk._form.has_folder = sent.append, has_folder
    for name in ("Al", "Bo", "Bo"):
        desk.upload("give", [Upload("../work.json", planted(name, {}).encode())], "hand_ins")
    for text in (b"Name\nZed", b"Name\nAl\nBo\nCy"):
        desk.upload("give", [Upload("class.csv", text)], "roster")
    desk.act("grade")
    assert "graded: 2, from 2 of 3 students. Files to check: 0" in shown(desk)
    assert "What to reteach" in desk.html and ("Saved in" in desk.html) == has_folder
    desk.act("download", 1)
    assert [message["download"] for message in sent if "download" in message] == ["grades.csv"]
    assert [path.name for path in Path().iterdir()] == ["grades"] * has_folder
    desk.act("forget", "hand_ins")
    desk.act("grade")
    assert "Choose the hand-ins first" in shown(desk)


def test_on_the_web_site_each_group_gets_a_link_to_practise_its_mistake():
    for name in ("Al", "Bo"):
        Path(f"{name}.json").write_text(planted(name, {"other_nest": "prior"}, code="9 B"))
    desk = bf.desk()
    desk._form.practice_page = "https://example.org/practice.html"
    desk.act("grade")
    link = "https://example.org/practice.html?class=9+B&lang=en&focus=deduction.other_nest.prior"
    assert link in unescape(Path("grades/report.html").read_text(encoding="utf-8"))
