"""Questions with several boxes, and puzzles as questions."""

from fractions import Fraction

import pytest

import bigfoot as bf
from bigfoot import locale
from bigfoot.course.panels.forms import answer_form, blank, typed_in
from bigfoot.course.questions import Template, Variant, boxes_problem, puzzle_problem
from bigfoot.course.questions.boxes import Box
from bigfoot.course.questions.layouts import Twig, tree


@pytest.fixture
def marbles(monkeypatch):
    """Three red marbles and two blue. Two are taken."""
    boxes = {
        "first": Box(Fraction(3, 5)),
        "second": Box(Fraction(1, 2), mistakes={"put_back": Fraction(3, 5)}),
        "both": Box(Fraction(3, 10), follows=lambda box: box["first"] * box["second"]),
    }
    words = {f"box.{name}": name for name in boxes} | {"mistake.put_back.reply": "One has gone."}
    for key, text in words.items():
        monkeypatch.setitem(locale.catalogue("en"), f"lesson_t.question.t.{key}", text)

    def layout(box):
        return tree([Twig("red", box("first"), [Twig("red", box("second"), end=box("both"))])])

    return Variant(Template("t", "t", "boxes", None), boxes_problem(boxes, layout, {}))


def test_every_box_takes_any_form_of_its_value(marbles):
    assert marbles.answer == "3/5; 1/2; 3/10"
    for answer in (
        "0.6; 2/4; 30%",
        ["3/5", 0.5, "3/5 × 1/2"],
        {"both": 0.3, "first": 0.6, "second": 0.5},
    ):
        assert marbles.check(answer).verdict == "right"
    assert marbles.same("0.6; 0.6; 0.36", "3/5; 60%; 9/25")


def test_a_slip_that_is_carried_forward_is_told_from_a_new_one(marbles):
    assert marbles.mistakes == {"put_back": "3/5; 3/5; 9/25"}
    assert marbles.check("3/5; 3/5; 9/25") == (
        "wrong",
        "Look again at box b. One has gone. "
        "Your method for box c is right: it only carries an earlier slip forward.",
        "put_back",
    )
    assert marbles.check("3/5; 1/4; 17/20") == ("wrong", "Look again at boxes b and c.", None)
    assert marbles.check("3/5; 1/2; 1/10").message == "Look again at box c."


def test_an_empty_or_unreadable_box_is_named_and_costs_no_try(marbles):
    assert marbles.check("3/5") == ("unclear", "Fill in boxes b and c too.", None)
    verdict, message, _ = marbles.check(["3/5", "50", "0.3"])
    assert verdict == "unclear" and message.startswith("Box b: A probability is at most 1")
    assert marbles.check(["3/5; 1/2", "3/10", ""]).verdict == "unclear"


def test_the_form_keeps_and_marks_what_was_typed_and_paper_shows_no_answer(marbles):
    typed = typed_in(marbles, {"a": "3/5", "b": "3/5", "c": "0.36"})
    form = answer_form(marbles, "Check", typed)
    assert [form.count(f"bf-gap {state}") for state in ("right", "wrong", "carried")] == [1, 1, 1]
    assert 'value="0.36"' in form
    assert blank(marbles).count("<u>") == 3 and "3/10" not in blank(marbles)
    assert "3/10" in marbles.problem.reveal()


def test_a_wrong_hand_is_traced_to_a_clue_that_it_breaks():
    clues = [(bf.Camera("forest"), 4), (bf.Recorder("EHJ"), 0), (bf.Recorder("AFH"), 2)]
    problem = puzzle_problem("ABCDF", clues, bf.Belief().rules, {})
    puzzle = Variant(Template("t", "t", "puzzle", None), problem)
    for answer in ("ABCDF", "f, d, c, b and a", set("ABCDF"), "Ａ、B、C、D 和 F"):
        assert puzzle.check(answer).verdict == "right"
    assert typed_in(puzzle, dict.fromkeys("FABCD", "on")) == "ABCDF"
    assert [puzzle.check(t).verdict for t in ("ABCD", "ABCDZ", "AABCD", "")] == ["unclear"] * 4
    assert "would read 1, but it read 2" in puzzle.check("ABCDG").message
