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
