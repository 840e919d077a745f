"""Every row of a roster and every file that is handed in is used, or listed with its reason."""

import errno
import os
from pathlib import Path

import pytest
from graded_class import Page, graded, planted, table, trouble, zipped

from bigfoot import files
from bigfoot.classroom.roster.matching import StudentIndex
from bigfoot.classroom.roster.reader import RosterFile
from bigfoot.classroom.roster.students import Student
from bigfoot.cli import main

SPAM = {"spam": "right"}


def read(text, *typed, saved_as="utf-8", **hints):
    Path("roster").write_bytes(text.encode(saved_as))
    return RosterFile("roster", **hints).read(typed)


@pytest.mark.parametrize(
    ("hand_ins", "roster", "points", "to_check"),
    [
        ("two_computers", None, ["7"], 0),
        ("four_students", "middle_names.csv", ["7"] * 4, 4),
        ("four_students", "some_names_blank.csv", ["7"] * 4, 0),
        ("by_id", "chinese_gradebook.xlsx", ["1", "1"], 0),
        ("by_id", "blackboard_chinese.csv", ["1", "1"], 0),
        ("blackboard", "blackboard.xls", ["1"] * 3, 0),
        ("blackboard", "moodle_colons.csv", ["1", "1"], 1),
        ("one_name", "one_name.csv", ["1", "1"], 0),
        ("gbk_names", None, ["1", "1"], 0),
    ],
)
def test_a_gradebooks_files_are_all_graded(cases, capsys, hand_ins, roster, points, to_check):
    options = ["--roster", str(cases / "grading" / roster)] if roster else []
    assert main(["grade", str(cases / "grading" / f"{hand_ins}.zip"), *options]) == 0
    assert [row[-1] for row in table("grades/grades.csv")[1:]] == points
    assert f"Files to check: {to_check}." in capsys.readouterr().out


@pytest.mark.parametrize(
    ("file", "students"),
    [
        ("no_heading.txt", "Adams, Ann|Brown, Bob|Diaz, Cara|Kumar, Sid|Wu, Dan|Young, Eve"),
        ("a_student_named_sid.csv", "Ann|Sid|Dan"),
        ("two_sections.csv", "Ann Lee (1001)|Bob Stone (1002)|Cara Diaz (1003)"),
        ("float_ids.csv", "Ann Lee (1001)|Bob Stone (1002)|Cara Diaz"),
        ("cp1251.csv", "Иван Петров (1001)|Анна Смирнова (1002)"),
        ("far_column.xlsx", "Ann Lee (1001)|Bob Stone (1002)"),
        ("far_row.xlsx", "Ann Lee (1001)|Bob Stone (1002)|Late Student (1003)"),
    ],
)
def test_an_odd_roster_gives_exactly_its_students(cases, file, students):
    assert "|".join(map(str, RosterFile(cases / "grading" / file).read().students)) == students


def test_a_web_page_called_xls_is_refused(cases):
    with pytest.raises(ValueError, match=r"really_html\.xls: it is a web page"):
        RosterFile(cases / "grading" / "really_html.xls").read()


@pytest.mark.parametrize(
    "text",
    [
        "Sid\nAnn\nDan",
        "ann\nsid\ndan",
        "Kumar, Sid\nWu, Dan\nNg, Eve",
        "Ann\nDan\nChild",
        "Wu, Dan\nLast, Jo\nNg, Eve",
    ],
)
def test_a_student_whose_name_is_a_heading_stays_a_student(text):
    assert [student.name for student in read(text).students] == text.split("\n")


def test_the_teacher_can_keep_a_row_that_looks_like_headings_and_leave_out_another():
    roster = read("Child, Lee\nWu, Dan\nNg, Eve", rows={1: True, 3: False})
    assert [student.name for student in roster.students] == ["Child, Lee", "Wu, Dan"]
    assert [(row.number, row.reason) for row in roster.left_out] == [(3, "you")]


def test_each_row_that_is_no_student_is_listed_by_its_number():
    text = "Class 9b\n\nName,ID,Mark\nAl,101,\n,,7\nAl,101,\nTest Student,999,\nAverage,,6\nBo,102,"
    roster = read(text + "\nBlue group,,\nStudent ID,Mark,Student\n103,,Cy")
    assert [str(student) for student in roster.students] == ["Al (101)", "Bo (102)", "Cy (103)"]
    reasons = {1: "above", 5: "nameless", 6: "repeated", 7: "test", 8: "remark"}
    assert {row.number: row.reason for row in roster.left_out} == reasons | {10: "remark"}


def test_the_report_lists_every_row_left_out_however_many():
    _, report = graded({"a": planted("Al", SPAM)}, "Name,Mark\nAl,1\n" + ",7\n" * 30)
    assert [row[0] for row in report.rows if row[1:2] == ["7"]] == [str(n) for n in range(3, 33)]


@pytest.mark.parametrize(
    ("text", "typed", "students"),
    [
        ("Kim,Kod\nAl Li,1001\nBo Wu,1002", ["1002"], ["Al Li (1001)", "Bo Wu (1002)"]),
        ("No,Ad,Soyad\n1,Al,Li\n2,Bo,Wu", ["Bo Wu"], ["Al Li", "Bo Wu"]),
        ("Al Li,Red\nBo Wu,Red\nCy Ng,Red", ["cy ng"], ["Al Li", "Bo Wu", "Cy Ng"]),
        ("Al,Li,1001\nBo,Child,1002", ["1001"], ["Al Li (1001)", "Bo Child (1002)"]),
        ("Nome,1001\nBo Wu,1002", [], ["Nome (1001)", "Bo Wu (1002)"]),
        ("Name,Seat\nAl Li,7\nBo Wu,8", ["7", "8"], ["Al Li (7)", "Bo Wu (8)"]),
        ("Name,Mark\nAl Li,7\nBo Wu,8", ["Al Li", "Bo Wu", "7"], ["Al Li", "Bo Wu"]),
        ("Al Li\nBo Wu\nHenry 8th", ["Henry 8th"], ["Al Li", "Bo Wu", "Henry 8th"]),
    ],
)
def test_the_hand_ins_show_which_column_holds_what_students_typed(text, typed, students):
    assert [str(student) for student in read(text, *typed).students] == students


def test_a_column_of_partners_gives_nobody_a_strangers_work():
    roster = read("Name,Partner\nAl Li,Bo Wu\nBo Wu,Al Li\nCy Ng,Di Po", "Al Li", "Di Po")
    assert [roster.register.find(typed) for typed in ("Al Li", "Di Po")] == [[0], []]


def test_a_second_name_that_only_one_student_typed_finds_them_and_renames_nobody():
    text = "Name,Known as\nWang Xiaoming,Simon Wang\nLi Hua,Helen Li\nZhou Zimo,Zack Zhou"
    roster = read(text, "Li Hua", "Zhou Zimo", "Simon Wang")
    assert roster.register.find("Simon Wang") == [0]
    assert roster.students[0].name == "Wang Xiaoming"


@pytest.mark.parametrize(
    ("typed", "places"),
    [
        ("Mira Tollan", [0]),
        ("Mira Jane Tollan", [0]),
        ("Mira K. Tollan", []),
        ("Mira J.", []),
        ("Odo Brask", [1]),
        ("Odo Henrik", []),
        ("Ines Varro", [2, 3]),
        ("Pell Quist III", [4]),
        ("Pell Quist 7", []),
    ],
)
def test_a_name_may_lack_or_add_a_middle_name_a_surname_or_a_suffix(typed, places):
    names = [
        "Tollan, Mira J.",
        "Odo Henrik Brask",
        "Ines Varro Lume",
        "Ines Varro-Sol",
        "Pell Quist",
    ]
    students = [Student(name, family="Brask" * ("Brask" in name)) for name in names]
    assert StudentIndex(students).find(typed) == places


def test_the_report_says_whose_name_fitted_only_in_part():
    _, report = graded({"a": planted("Mira Tollan", SPAM)}, "Name\nMira Jane Tollan")
    assert "was taken to be Mira Jane Tollan" in trouble(report, "a")


def test_an_assumed_encoding_is_named_with_a_name_and_another_can_be_chosen():
    text = "Name\nJan Nowak\nŁucja Wąs"
    guessed = read(text, saved_as="cp1250")
    note = guessed.notes[-1]
    assert "was assumed" in note and guessed.students[1].name in note
    chosen = read(text, saved_as="cp1250", encoding="Windows-1250")
    assert chosen.students[1].name == "Łucja Wąs" and "assumed" not in str(chosen.notes)
    assert "assumed" not in str(read(text, saved_as="utf-16").notes)
    for name, cause in [
        ("klingon", "no encoding"),
        ("hex", "no encoding"),
        ("utf-8", "not in the"),
    ]:
        with pytest.raises(ValueError, match=cause):
            read(text, saved_as="cp1250", encoding=name)


def test_a_zip_too_deep_an_empty_one_and_a_lone_receipt_are_listed():
    work, receipt = planted("00101", SPAM), "Lesson_al_attempt_2031-03-04-10-11-12.txt"
    deep = zipped({"c.zip": zipped({"a": work, "d.zip": zipped({"b": work})})})
    given = {"b.zip": deep, "none.zip": zipped({}), receipt: "Name: Al", "me/.bigfoot/a.json": "{}"}
    rows, report = graded(given | {".hidden.json": planted("00102", SPAM)})
    assert [row[2] for row in rows[1:3]] == ["1", "1"]
    assert "inside 3 other zips" in trouble(report, "b.zip/c.zip/d.zip")
    assert "empty" in trouble(report, "none.zip")
    assert "Not read" in trouble(report, receipt)
    assert "not searched" in trouble(report, "me/.bigfoot")


def test_a_folder_that_cannot_be_opened_is_listed(monkeypatch):
    for folder in ("in/open", "in/shut"):
        files.write(Path(folder, "a.json"), planted(folder, SPAM))
    scan = os.scandir

    def refusing(path):  # permissions do not stop the administrator, who may be running this
        if Path(path).name == "shut":
            raise PermissionError(errno.EACCES, "Permission denied", path)
        return scan(path)

    monkeypatch.setattr(os, "scandir", refusing)
    Path("in/class.csv").write_text("Name\nin/open\n")
    assert main(["grade", "in", "--roster", "in/class.csv"]) == 0
    report = Page("grades/report.html")
    assert "cannot be opened" in trouble(report, "shut") and "Files to check: 1." in report.text
