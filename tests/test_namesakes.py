"""Li Nan and Lin An are two people. The frozen folder is Li Nan's, from the first release."""

import shutil
from pathlib import Path

import pytest

import bigfoot as bf
from bigfoot import names
from bigfoot.classroom.roster.matching import StudentIndex
from bigfoot.classroom.roster.students import Student
from bigfoot.course.marks import mark
from bigfoot.table.puzzle.attempts import Attempts
from bigfoot.table.saves import saved_games

FROZEN = Path(__file__).parent / "frozen" / "spaced-name-1"
PEOPLE = [
    ["Li Nan", " li  NAN ", "Ｌｉ　Ｎａｎ", "Li\u00a0\u200bNan"],
    ["Lin An"],
    ["LiNan", "Linan"],
    ["李楠", "李 楠", "李　楠"],
    ["김민준", "김 민준"],
    ["Okafor, Ines", "Okafor,Ines"],
    ["S001", "s 001"],
    ["1 23"],
    ["12 3"],
    ["रामा नंद"],
    ["रामानंद"],
]


def test_spellings_of_one_name_share_a_file_and_no_others_do():
    stems = [{names.file_name(typed) for typed in spellings} for spellings in PEOPLE]
    assert [len(each) for each in stems] == [1] * len(PEOPLE)
    assert len(set.union(*stems)) == len(PEOPLE)


def released(*left_out):
    shutil.copytree(FROZEN, ".bigfoot", ignore=shutil.ignore_patterns(*left_out))
    Path("bigfoot.toml").write_text('class_code = "9B"')


def found(student):
    """Points, practice files, saved games and puzzles."""
    names.remember(Path(), student)
    work = bf.lesson("deduction", student=student).work
    return (
        sum(each.points for each in mark(work).values()),
        int(names.path_for(Path(), "progress/practice.*.json", student, "9B").exists()),
        len(list(saved_games(Path(), student, []))),
        len(Attempts(Path(), student).all),
    )


@pytest.mark.parametrize(
    ("left_out", "hers"),
    [
        ((), (2, 1, 1, 1)),
        (("names.json", "games"), (2, 1, 0, 1)),
        (("names.json", "deduction-*"), (0, 1, 1, 1)),
        (("games", "deduction-*"), (0, 1, 0, 1)),
    ],
)
def test_released_work_is_found_by_its_owner_and_by_nobody_else(left_out, hers):
    released(*left_out)
    for _ in range(2):
        for other in ("Lin An", "Linan"):
            assert found(other) == (0, 0, 0, 0)
            bf.lesson("deduction", student=other).questions["other_nest"].check("1/9973")
        assert found("li nan") == hers


def test_released_work_that_names_nobody_goes_to_one_student_only():
    released("names.json", "games", "deduction-*")
    assert [found("Li Nan"), found("Lin An")] == [(0, 1, 0, 1), (0, 0, 0, 0)]


def test_released_work_that_cannot_be_moved_is_read_where_it_is(monkeypatch):
    def refuse(*_):
        raise PermissionError

    released()
    monkeypatch.setattr(Path, "rename", refuse)
    assert [found("Lin An"), found("Li Nan")] == [(0, 0, 0, 0), (2, 1, 1, 1)]


def test_a_released_hand_in_in_the_folder_is_taken_up_by_its_owner_only():
    shutil.copy(next(FROZEN.glob("hand-in-*")), ".")
    Path("bigfoot.toml").write_text('class_code = "9 b"')
    assert [found("Lin An")[0], found("Li Nan")[0]] == [0, 2]


@pytest.mark.parametrize(
    ("listed", "typed", "in_full", "at_all"),
    [
        (["Li Nan", "Lin An"], "lin  an", [1], [1]),
        (["Li Nan", "Lin An"], "Nan, Li", [0], [0]),
        (["Li Nan", "Lin An"], "LiNan", [], [0, 1]),
        (["Li Nan"], "LiNan", [], [0]),
        (["Li Nan"], "Lin An", [], []),
        (["Lí, Nán"], "Lin An", [], []),
        (["Wang Xiaoming"], "Xiao Ming Wang", [], [0]),
        (["Mary-Ann O'Neil"], "Mary Ann O Neil", [0], [0]),
    ],
)
def test_a_roster_never_matches_a_name_whose_space_has_moved(listed, typed, in_full, at_all):
    register = StudentIndex([*map(Student, listed)])
    assert (register.in_full(typed), register.find(typed)) == (in_full, at_all)


def test_a_login_without_the_space_does_not_match_the_other_student():
    assert not StudentIndex([Student("Li Nan", "linan", "linan@example.org")]).find("Lin An")
