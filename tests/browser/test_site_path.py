"""From a teacher's link to the grade, in two browsers, on plain HTTP."""

import csv
import json
from pathlib import Path

import pytest
from firefox import FIREFOX, firefox

import bigfoot as bf

NAME = ".bf-student input[name=name]"


@pytest.fixture(params=["chromium", "firefox"])
def person(request, site, tmp_path):
    if request.param == "chromium":
        yield request.getfixturevalue("visitor")
        return
    if FIREFOX is None:
        pytest.skip("needs `firefox-esr` or `firefox` on PATH")
    with firefox(site, tmp_path) as tab:
        yield tab
        assert tab.errors == []


def test_a_lesson_goes_from_link_to_reload_to_hand_in_to_grade(person):
    person.open("teacher.html")
    person.click("input[name='03_deduction.ipynb']")
    person.text("input[name='03_deduction.ipynb'][checked]")
    person.enter("input[name=class_code]", "9B & co")
    link = person.text(".bf-address")
    assert link == f"{person.root}03_deduction.html?class=9B+%26+co&lessons=3&lang=en"

    # The installed kit says what this student's question and its answer are.
    Path("bigfoot.toml").write_text('class_code = "9B & co"')
    question = bf.lesson("deduction", "Ada Byron").questions["watched_nest"]
    answer, asked = str(question.variant.answer), "[data-code*=watched_nest]"
    person.open(link.removeprefix(person.root))
    person.enter(NAME, "Ada Byron")
    person.text("[data-do=not_me]")
    assert "Ada Byron, in class 9B & co" in person.text(".bf-student")
    person.enter(f"{asked} form input", answer)
    assert answer in person.text(f"{asked} .bf-reply.good")

    person.reload()
    assert answer in person.text(f"{asked} .bf-reply.good")
    hand_in = person.download("[data-do=hand_in]")
    question.check(answer)
    installed = question.lesson.hand_in()
    assert hand_in.name == installed.name
    theirs, ours = (json.loads(path.read_bytes()) | {"saved": ""} for path in (hand_in, installed))
    assert theirs == ours
    assert theirs["questions"]["watched_nest"]["attempts"] == [answer]

    roster = Path("roster.csv").resolve()
    roster.write_text("Name,ID\nAda Byron,101\nMary Somerville,102\n")
    person.open("teacher.html")
    person.click("[data-do=tab][data-value=grade]")
    person.give("input[type=file][data-value=hand_ins]", hand_in)
    person.text("[data-do=forget][data-value=hand_ins]")
    person.give("input[type=file][data-value=roster]", roster)
    person.text("[data-do=forget][data-value=roster]")
    person.click(".bf-desk form .primary")
    person.text("iframe[srcdoc*='Ada Byron']")
    grades = person.download("[data-do=download][data-value='1']")
    ada, mary = csv.DictReader(grades.read_text(encoding="utf-8-sig").splitlines())
    assert (ada["Name"], ada["ID"], ada["Lesson 3 (out of 7)"]) == ("Ada Byron", "101", "1")
    assert (mary["Name"], mary["Lesson 3 (out of 7)"]) == ("Mary Somerville", "")
