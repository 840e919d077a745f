from fractions import Fraction

import pytest

from bigfoot import locale
from bigfoot.locale import percent, speaking


def test_sentences_are_spaced_in_english_and_not_in_chinese():
    assert locale.paragraph(["One {n}.", "Two.", "Three."]) == "One {n}. Two. Three."
    assert locale.paragraph([]) == ""
    with speaking("zh"):
        assert locale.paragraph(["一。", "二。"]) == "一。二。"


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        ("0", "0%"),
        ("1/252", "<1%"),
        ("1/8", "13%"),
        ("2/3", "67%"),
        ("251/252", ">99%"),
        ("1", "100%"),
    ],
)
def test_only_certainty_is_shown_as_certain(chance, shown):
    assert percent(Fraction(chance)) == shown


@pytest.mark.parametrize(
    ("value", "places", "shown"),
    [
        (12, 0, "+12"),
        (-3.6, 0, "−4"),
        (0.5, 1, "+0.5"),
        (-0.04, 1, "0.0"),
        (0.4, 0, "0"),
        (0, 0, "0"),
    ],
)
def test_a_change_has_a_plus_or_a_true_minus_unless_it_rounds_to_nothing(value, places, shown):
    assert locale.signed(value, places) == shown


@pytest.mark.parametrize("typed", [12, 12.0, "12", " 12 ", "012", "12.00", "１２"])
def test_a_whole_number_is_read_as_people_and_spreadsheets_write_it(typed):
    assert locale.whole_number(typed, 0, 20) == 12


@pytest.mark.parametrize(
    "typed", ["", "two", "1.5", "-1", "1e1", "9" * 5000, True, None], ids=range(8)
)
def test_anything_else_is_no_whole_number(typed):
    assert locale.whole_number(typed, 0, 20) is None


def test_a_whole_number_may_lie_on_either_bound_and_not_beyond():
    assert [locale.whole_number(n, 1, 3) for n in range(5)] == [None, 1, 2, 3, None]
    assert locale.whole_number("0", 0, 3) == 0
