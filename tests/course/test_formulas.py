"""Formulas, keys, texts and choices as teachers type them."""

import json
import re
from pathlib import Path

import pytest

from bigfoot.classroom.worksheets import answer_key
from bigfoot.course.questions.wording import prose
from bigfoot.course.quiz import decoded, quiz_of
from bigfoot.locale import speaking

CASES = json.loads(
    (Path(__file__).parents[1] / "cases/quiz_questions.json").read_text(encoding="utf-8")
)


def quiz(given=False, **question):
    return quiz_of("mine", {"question": [{"id": "q", "text": "What?"} | question]}, given)


@pytest.mark.parametrize("case", CASES, ids=lambda case: ascii(case["question"]["answer"]))
def test_a_teachers_question_means_what_it_says_or_is_refused(case):
    if "refused" in case:
        with pytest.raises(ValueError, match=re.escape(case["refused"])):
            quiz(**case["question"])
        with speaking("zh"), pytest.raises(ValueError, match="第 1 题"):
            quiz(**case["question"])
        return
    variant = quiz(**case["question"]).questions["q"].variant("Ann")
    for verdict in ("right", "wrong"):
        for typed in case.get(verdict, ()):
            assert variant.check(typed).verdict == verdict, typed
    assert case.get("shows", "") in prose(variant.text) + prose(variant.solution.text)
    if variant.kind != "choice" and len(variant.right_answers) == 1:
        assert variant.check(variant.answer_text).verdict == "right"


@pytest.mark.parametrize(
    ("key", "right", "wrong"),
    [
        ({"answer": "0.36"}, "9/25 0.36 0.357", "5/14 4/11 13/36"),
        ({"answer": "0.36", "places": 2}, "9/25 5/14", "3/8"),
        ({"answer": "round(5/14, 2)"}, "5/14", "3/8"),
        ({"answer": "0.4"}, "2/5", "3/7 5/12"),
        ({"answer": "0.02"}, "1/50", "1/52 1/49"),
        ({"answer": "1.2"}, "6/5", "7/6 11/9"),
        ({"answer": "0.44"}, "4/9", "7/16"),
        ({"answer": "0.42"}, "5/12 91/216", "3/7"),
        ({"answer": ["0.167", "0.833"]}, "1/6 5/6", "1/7"),
    ],
)
def test_a_short_key_stands_only_for_a_much_simpler_fraction(key, right, wrong):
    variant = quiz(kind="number", **key).questions["q"].variant()
    assert {variant.check(typed).verdict for typed in right.split()} == {"right"}
    assert {variant.check(typed).verdict for typed in wrong.split()} == {"wrong"}


@pytest.mark.parametrize("choices", [["$5", "£5"], ["about 5", "exactly 5"]])
def test_choices_differ_in_what_stands_beside_their_number(choices):
    variant = quiz(choices=choices, answer=choices[0]).questions["q"].variant()
    assert [variant.check(choice).verdict for choice in choices] == ["right", "wrong"]


def test_a_range_is_no_value_for_a_formula():
    with pytest.raises(ValueError, match="n is not a number"):
        quiz(kind="number", values={"n": "3-5"}, answer="2n")


def test_conditions_are_bounded_in_a_quiz_that_was_given_too():
    values = {name: list(range(950, 1000)) for name in "ab"}
    with pytest.raises(ValueError, match="take too long"):
        quiz(True, kind="count", answer=1, values=values, when="+".join(["0*a!*b"] * 12) + "<1")


def test_a_quiz_that_was_given_with_a_slip_still_opens_and_costs_no_point():
    given = quiz(True, choices=["3/6", "1/2", "1/3"], answer="3/6")
    variant = decoded(given.encoded).questions["q"].variant("Ann")
    assert [variant.check(c).verdict for c in variant.choices] == ["right", "right", "wrong"]
    assert quiz(True, kind="count", answer="3·4").questions["q"].variant().answer == 12


def test_a_mistake_within_the_tolerance_is_passed_over_and_one_outside_it_is_named():
    mistakes = [{"answer": "10.5", "label": "near"}, {"answer": "20", "label": "double"}]
    question = quiz(kind="number", answer=10, tolerance=1, mistake=mistakes).questions["q"]
    assert question.variant().judge("10.5") == ("right", None)
    assert question.variant().judge("19.5") == ("wrong", "double")


def test_a_printed_key_gives_each_right_choice_and_the_tolerance():
    asked = quiz(choices=["GG", "Gg", "gg"], answer=["GG", "Gg"]), quiz(kind="count", answer="9±2")
    key = answer_key(enumerate(each.questions["q"].variant() for each in asked), solved=False)
    assert "a. GG or b. Gg" in key and "9 ± 2" in key


def test_no_student_gets_a_case_that_fails_in_a_question_too_big_to_try_whole():
    values = {name: list(range(1, 21)) for name in "abc"}
    formula = "1/((a - 7)^2 + (b - 7)^2 + (c - 7)^2)"
    question = quiz(kind="number", answer=formula, values=values).questions["q"]
    draws = iter([dict.fromkeys("abc", "7"), dict.fromkeys("abc", "8")])
    assert question.make(lambda cases: next(draws)) is None
    assert question.make(lambda cases: next(draws)).answer * 3 == 1
