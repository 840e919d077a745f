"""Mostly on "2-must": EHJ reads 3, forest+river reads 3, and river reads 3. He is in EFGHJ."""

import json
import shutil
from datetime import date, timedelta
from pathlib import Path

import pytest
from ipywidgets import VBox
from lessons.reading import says, words

import bigfoot as bf
from bigfoot import names
from bigfoot.display import who
from bigfoot.table.puzzle import codes
from bigfoot.table.puzzle.attempts import Attempt, Attempts
from bigfoot.table.puzzle.walkthrough import Walkthrough

FROZEN = Path(__file__).parents[1] / "frozen"
RECORDER, DETECTOR, CAMERA, TOTAL = range(4)


@pytest.fixture
def screen():
    return bf.puzzle(2, "must").panel


def mark(screen, his="", empty=""):
    for action, nests in (("empty", empty), ("his", his)):
        for nest in nests:
            screen.act(action, nest)
    return text(screen)


def text(screen):
    return words(screen.html).replace("&#39;", "'")


def marked(screen):
    return screen._solving.marks.his, screen._solving.marks.empty


def restarted(**options):
    who._at.clear()
    return bf.puzzle(**options).panel


def test_a_puzzle_is_a_widget_with_its_clues_hand_and_steps():
    puzzle = bf.puzzle(level=2, code="must")
    assert VBox([puzzle]).children == (puzzle,)
    assert (bf.Recorder("EHJ"), 3) in puzzle.clues
    assert (puzzle.hand, puzzle.steps[0].his) == ("EFGHJ", "EHJ")


def test_marks_can_be_changed_rubbed_out_and_undone(screen):
    mark(screen, his="EH", empty="A")
    mark(screen, his="EA")
    assert marked(screen) == ("AH", "")
    screen.act("undo")
    screen.act("undo")
    assert marked(screen) == ("EH", "A")
    screen.act("clear")
    assert marked(screen) == ("", "")


def test_a_chosen_fact_lights_the_nests_that_it_counts(screen):
    screen.act("fact", CAMERA)
    assert screen.html.count("bf-place lit") == len("AEFG")


def test_check_names_the_fact_that_a_mark_breaks_at_once_or_further_on(screen):
    mark(screen, empty="E")
    screen.act("check")
    says(text(screen), "E is empty. Then the EHJ recorder would count at most 2, but it read 3")
    screen.act("mend")
    mark(screen, his="EB")
    screen.act("check")
    says(text(screen), "You marked that B is his", "Suppose that B is his", "So B is empty")
    screen.act("mend")
    screen.act("check")
    says(text(screen), "Your mark is right")


def test_five_wrong_nests_are_a_slip_and_the_right_five_then_earn_two_stars(screen):
    says(mark(screen, his="EHJFI"), "motion detector would read 2, but it read 3")
    says(mark(screen, his="IG"), "Found him!", "★ ★ ☆")


def test_rubbing_out_a_sixth_mark_that_leaves_the_right_five_solves_it(screen):
    assert "Found him!" not in mark(screen, his="AEFGHJ")
    says(mark(screen, his="A"), "Found him!")


def test_a_hint_gives_the_facts_then_the_argument_then_the_move(screen):
    screen.act("hint")
    says(text(screen), "Look at the EHJ recorder's 3")
    screen.act("hint")
    says(text(screen), "That takes every one of them. So what follows?")
    assert marked(screen) == ("", "")
    screen.act("hint")
    assert marked(screen) == ("EHJ", "")


@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_hints_alone_solve_a_puzzle_and_do_not_clear_its_level(level):
    screen = bf.puzzle(level, "hints").panel
    for _ in range(3 * 10):
        screen.act("hint")
    says(text(screen), "Found him!", f"3 more clean solves to clear level {level}")


def test_prove_it_takes_a_forced_mark_and_answers_any_other_with_a_case(screen):
    screen.act("mode", "prove")
    says(mark(screen, his="E"), "First pick the facts")
    screen.act("fact", CAMERA)
    says(mark(screen, his="E"), "does not prove that E is his", "in which E is empty")
    assert marked(screen) == ("", "")
    screen.act("fact", RECORDER)
    says(mark(screen, his="E"), "Proved: E is his. Fewer facts would have done.")
    screen.act("fact", DETECTOR)  # a third lets the first go
    says(mark(screen, empty="B"), "do not prove that B is empty")
    screen.act("fact", CAMERA)
    says(mark(screen, empty="B"), "Proved: B is empty.")


def test_three_clean_solves_clear_a_level_and_the_same_puzzle_counts_once():
    for code in ("a", "A ", "b"):
        screen = bf.puzzle(1, code).panel
        assert "Try level 2" not in mark(screen, his=screen.hand)
    screen = bf.puzzle(1, "c").panel
    says(mark(screen, his=screen.hand), "★ ★ ★", "You have cleared level 1", "Try level 2")


@pytest.mark.parametrize("typed", ["2-must", " 2 - MUST ", "２－ｍｕｓｔ", "2–must"])
def test_a_shared_code_opens_the_same_puzzle_however_it_is_typed(typed):
    screen = bf.puzzle(1, rules="wilderness").panel
    screen.act("code", code=typed)
    assert screen.hand == bf.puzzle(code=typed).hand == bf.puzzle(2, typed).hand == "EFGHJ"


def test_the_code_that_is_shown_carries_the_level_and_the_rules():
    puzzle = bf.puzzle(3, rules="wilderness")
    assert bf.puzzle(code=codes.shared(puzzle.puzzle)).clues == puzzle.clues


def test_the_puzzle_of_the_day_is_the_dates_and_days_in_a_row_are_counted(screen):
    today = date.today()
    attempts = Attempts(Path(), "")
    for back, late in ((1, 0), (2, 0), (3, 1), (4, 0)):
        day = today - timedelta(back)
        attempts.save(Attempt("classic", 1, str(day), False, solved=day + timedelta(late)))
    screen = restarted(level=2)
    screen.act("daily")
    assert screen.clues == bf.puzzle(2, str(today)).clues
    says(mark(screen, his=screen.hand), "3 days in a row")


def test_a_restart_brings_the_marks_back_and_another_student_gets_their_own(screen):
    mark(screen, his="E")
    screen.act("name", name="Ada")
    mark(screen, empty="A")
    again = restarted()
    assert (again.code, marked(again)) == ("must", ("E", "A"))
    says(mark(again, his="H"), "are you Ada?")
    again.act("name", name="Ben")
    assert marked(again) == ("", "")
    again.act("name", name="ada")
    assert (again.code, marked(again)) == ("must", ("E", "A"))


def test_an_attempt_saved_in_version_1_opens_whole():
    shelf = Path(".bigfoot/puzzles", names.file_name(""))
    shelf.mkdir(parents=True)
    shutil.copy(FROZEN / "puzzle-attempt-1.json", shelf)
    screen = bf.puzzle().panel
    assert (screen.level, screen.code, marked(screen)) == (2, "must", ("EHJ", "A"))
    stored = json.loads((FROZEN / "puzzle-attempt-1.json").read_text())
    assert screen._solving.attempt.contents() == stored


@pytest.mark.parametrize("damage", ["{", "[]", '{"version": 1, "moves": ["A maybe"]}'])
def test_a_damaged_attempt_is_set_aside_and_the_screen_opens(screen, damage):
    mark(screen, his="E")
    (saved,) = Path(".bigfoot/puzzles").glob("*/*.json")
    saved.write_text(damage)
    says(text(restarted()), "set aside")
    assert saved.with_suffix(".json.damaged").read_text() == damage


def test_a_folder_that_cannot_be_written_says_so_and_the_puzzle_goes_on():
    Path(".bigfoot").write_text("a file in the way")
    screen = bf.puzzle(2, "must").panel
    says(mark(screen, his="EFGHJ"), "cannot be saved", "Found him!")


def test_the_projector_shows_each_step_in_stages_and_gives_nothing_away_early():
    walk, seen = Walkthrough(bf.puzzle(2, "must").puzzle), []
    for _ in range(4 * 4 + 1):
        seen.append(words(walk.draw()))
        walk.act("next", {})
    assert ["So E, H and J are his" in text for text in seen[:4]] == [False, False, False, True]
    says(seen[-1], "He is in E, F, G, H and J")
    walk.act("code", {"code": "W3-x"})
    assert walk.puzzle.clues == bf.puzzle(3, "x", "wilderness").clues
