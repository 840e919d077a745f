"""A teacher's quiz goes wherever a lesson goes. The sample has every kind of question."""

import re
import shutil
import zipfile
from html import unescape
from pathlib import Path

import pytest
from graded_class import graded, table, trouble

import bigfoot as bf
from bigfoot.cli import main
from bigfoot.course.settings import lessons_given
from bigfoot.display.panel import Upload

QUIZ = ("--quiz", "marbles.toml")


@pytest.fixture(autouse=True)
def marbles(cases):
    shutil.copy(cases.parent / "frozen" / "quiz-1.toml", "marbles.toml")


def mend(old, new):
    path = Path("marbles.toml")
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


def sat(student, **answers):
    """A hand-in from the handout. An answer is right unless it is given."""
    assert main(["handout", "9b", *QUIZ]) == 0
    lesson = bf.lesson("marbles", student=student, folder="9b")
    for id, typed in answers.items():
        lesson.questions[id].check(typed or lesson.questions[id].variant.answer)
    return lesson.hand_in().read_text(encoding="utf-8")


def test_a_handout_has_the_quizs_notebook_and_no_readable_key():
    assert main(["handout", "9b", "--lessons", "3", *QUIZ]) == 0
    assert lessons_given("9b") == ("deduction", "marbles")
    with zipfile.ZipFile("9b.zip") as archive:
        assert "9b/marbles.ipynb" in archive.namelist()
        assert not any(b"C(red, 2)" in archive.read(name) for name in archive.namelist())


def test_a_quiz_has_a_column_of_its_own_and_a_mended_answer_regrades_it():
    files = {
        "a": sat("00101", two_red=None, sixes="10", streak="Tails", forest=None, puzzle=None),
        "b": sat("00102", sixes="12", streak="Tails", puzzle="ABCDE"),
    }
    rows, report = graded(files, "ID\n00101\n00102", *QUIZ)
    assert rows == [["ID", "Name", "marbles"], ["00101", "", "4"], ["00102", "", "0"]]
    assert "Thinks that tails is due: 2 students" in report.text
    mend("answer = 10", "answer = 12")
    graded(files, "ID\n00101\n00102", *QUIZ)
    assert [row[2] for row in table("out/grades-2.csv")[1:]] == ["3", "1"]


def test_work_with_other_values_is_listed_and_not_marked():
    files = {"a": sat("00101", two_red=None), "b": sat("00102", two_red=None, sixes=None)}
    mend("[3, 4, 5]", "[7, 8]")
    rows, report = graded(files, "ID\n00101\n00102", *QUIZ)
    assert [row[2] for row in rows[1:]] == ["", "1"]
    assert "not in the grades" in trouble(report, "a") and "not marked" in trouble(report, "b")
    assert table("out/answers.csv")[1][3:7] == ["two_red", "", "", "not marked"]


@pytest.mark.parametrize("released", [False, True])
@pytest.mark.parametrize(
    ("old", "new", "title"),
    [
        ("answer = 10", "answer = 12", "Sixes"),
        ('r = "Neither"', 'r = "Heads"', "Streak"),
        ("Neither", "They are as likely", "Streak"),
        ('"fog.medical_test"', '"deduction.spam"\nid = "medical_test"', ""),
        ('kind = "count"', "choices = [9, 10]", None),
        ('kind = "probability"', 'kind = "number"', None),
        ('id = "sixes"', 'id = "dice"', "sixes"),
        ("Neither", "Niether", None),
    ],
)
def test_a_mend_keeps_each_point_or_names_the_student(old, new, title, released, cases):
    ids = ("two_red", "sixes", "streak", "forest", "puzzle", "medical_test")
    frozen = cases.parent / "frozen" / "quiz-hand-in-1.json"
    text = frozen.read_text(encoding="utf-8") if released else sat("Al", **dict.fromkeys(ids))
    mend(old, new)
    rows, report = graded({"a": text}, None, *QUIZ)
    assert rows[1][2] == ("6" if title is None else "5")
    said = trouble(report, "a")
    assert not said if title is None else rows[1][1] in said and (released or title in said)


def test_work_on_another_quiz_of_the_same_name_is_a_blank_and_not_a_zero():
    files = {"a": sat("00101", sixes=None)}
    Path("marbles.toml").write_text('[[question]]\nuse = "deduction.spam"')
    rows, report = graded(files, "ID\n00101", *QUIZ)
    assert rows[1][2] == "" and "not in the grades" in trouble(report, "a")


def test_a_quiz_that_was_not_given_is_listed_even_if_a_student_sends_its_file():
    files = {"a": sat("00101", sixes=None), "marbles.quiz": Path("9b/marbles.quiz").read_text()}
    rows, report = graded(files)
    assert rows[0] == ["ID", "Name"] and "give its file" in trouble(report, "a")


def printed(what, *more):
    assert main(["print", what, *QUIZ, *more]) == 0
    html = Path(f"{what}.html").read_text(encoding="utf-8").partition("</head>")[2]
    Path(f"{what}.html").unlink()
    return re.search(r"Edition (\d+)", html)[1], unescape(re.sub("<[^>]*>", " ", html))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("[3, 4, 5]", "[7, 8]"),
        ('"Tails", "Neither"', '"Neither", "Tails"'),
        ("answer = 10", "answer = 12"),
        ("Put the marble", "Put it"),
    ],
)
def test_a_quizs_edition_changes_with_its_key_and_an_earlier_one_can_be_printed(old, new):
    (edition, sheet), (same, key) = printed("worksheet"), printed("key")
    assert "Marbles" in sheet and "Lesson" not in sheet and "Put the marble back" in key
    mend(old, new)
    assert edition == same != printed("key")[0]
    assert printed("key", "--edition", edition) == (edition, key)


@pytest.mark.parametrize("edition", ["1", "1234", "123456"])
def test_an_edition_of_a_quiz_that_is_not_known_is_refused(edition, capsys):
    assert main(["print", "key", *QUIZ, "--edition", edition]) != 0
    assert f"no copy of edition {edition}" in capsys.readouterr().err


def test_a_four_digit_edition_on_paper_still_finds_its_key():
    assert printed("key", "--edition", "8215")[0] == "8215"


def test_the_desk_takes_a_quiz_once_for_all_its_jobs():
    desk = bf.desk().panel
    desk.upload("give", [Upload("marbles.toml", Path("marbles.toml").read_bytes())], "quizzes")
    desk.act("handout")
    lesson = bf.lesson("marbles", student="Al", folder="handout")
    lesson.questions["sixes"].check("10")
    desk.act("grade", hand_ins=str(lesson.hand_in()))
    assert table("grades/grades.csv") == [["ID", "Name", "marbles"], ["", "Al", "1"]]


def test_a_borrowed_question_keeps_its_lessons_styles_on_paper():
    Path("piles.toml").write_text('[[question]]\nuse = "path_building.which_reading"')
    assert main(["print", "worksheet", "--quiz", "piles.toml"]) == 0
    styles, sheet = Path("worksheet.html").read_text(encoding="utf-8").split("</style>")
    assert 'class="bf-stacks' in sheet and ".bf-stacks" in styles
