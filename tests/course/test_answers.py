"""Answers as students type them."""

import json
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bigfoot.course.questions import Problem, Template, Variant

CASES = json.loads(
    (Path(__file__).parents[1] / "cases/typed_answers.json").read_text(encoding="utf-8")
)
FORMS = [(c["kind"], c["answer"], typed, c["verdict"]) for c in CASES for typed in c["typed"]]
KIN = {
    ("probability", "3/4", "right"): [
        *("3\u00a0/\u20094", "3∕4", "3⁄4", "3÷4", "45 OUT OF 60", "45 of 60", "3 In 4", "\t0.75\n"),
        *("75 percent", "75 per cent", "百分之75", "0．75", "=3/4", "0.75.", "\u200b3/4", "+.75"),
        *("750/1,000", "750 out of 1 000", "0.3/0.4", "7.5/10", "45 of 60 hands", "٧٥٪", "³⁄₄"),
    ],
    ("probability", "3/4", "unclear"): [
        *("3 to 1", "3：1", "7 5%", "1/2/3", "150%", "1-1/4", "1/2+1/4", "75e-2", "nan", "inf"),
        *("3/4 or 1/2", "0.7.5", "%", "/", "3/", "__import__('os')", "0.75" + "0" * 200, "3 4"),
        *("3 quarters", "75k", "−3/4"),
    ],
    ("probability", "1/3", "right"): ["33 1/3 %", "33⅓%", "≈0.33", "about 33%"],
    ("probability", "1/3", "wrong"): ["0.330", "33.0%", "33/100"],
    ("probability", "5/6", "right"): [str(5 / 6)],
    ("probability", "1/252", "right"): ["0.004", "0.4%", "0.003"],
    ("probability", "1/252", "wrong"): ["0", "0.00", "0%"],
    ("count", "252", "right"): ["252 HANDS", "252种", "252.", "252,0", "252.00"],
    ("count", "252", "unclear"): ["2 52", "252%", "252 thousand", "252万", "25²", "10!", "252.000"],
    ("count", "30240", "right"): [
        "30,240",
        "30\u202f240",
        "30'240",
        "30.240",
        "30，240",
        "30,240.0",
    ],
    ("number", "137/2", "right"): ["68.5", "68,5", "137/2", "68½", "68 1/2", "68.50 hands"],
    ("number", "137/2", "wrong"): ["68", "69", "-68.5", "68.4"],
    ("number", "137/2", "unclear"): ["68.5%", "68,500", "sixty"],
    ("number", "-5/3", "right"): ["-5/3", "−1.67", "– 1,66", "-1 2/3"],
    ("number", "-5/3", "wrong"): ["5/3", "-1.7", "-2"],
    ("number", "100/3", "right"): ["33.3", "33.33"],
}
FORMS += [(kind, a, typed, verdict) for (kind, a, verdict), forms in KIN.items() for typed in forms]


def asking(kind, answer):
    return Variant(Template("test", "test", kind, None), Problem(Fraction(answer)))


@pytest.mark.parametrize(("kind", "answer", "typed", "verdict"), FORMS)
def test_a_typed_form_gets_its_verdict(kind, answer, typed, verdict):
    feedback = asking(kind, answer).check(typed)
    assert feedback.verdict == verdict
    assert feedback.message


def test_a_missing_percent_sign_gets_the_same_words_whether_or_not_it_would_be_right():
    question = asking("probability", "3/4")
    assert question.check("75").message == question.check("40").message
    assert "%" in question.check("75").message


def test_one_digit_gets_the_same_words_whether_or_not_it_is_close():
    question = asking("probability", "1/3")
    assert question.check("0.3").message == question.check("0.9").message
    assert "2 digits" in question.check("0.3").message
    assert "digits" not in question.check("0.34").message


@given(
    st.sampled_from(["probability", "count", "number"]),
    st.text(max_size=30) | st.text("0123456789 .,'/%-½分之百of", max_size=12),
)
def test_any_text_at_all_gets_a_verdict(kind, typed):
    assert asking(kind, 1).check(typed).verdict in ("right", "wrong", "unclear")
