import tomllib

import pytest

from bigfoot.toml import parse_toml, toml_lines


@pytest.mark.parametrize(
    "value",
    [
        -3,
        0.25,
        True,
        "",
        'Say "hi" \\ # 三班 🦶\n\tand go on',
        [],
        [1, ["a", "b"]],
        {},
        {"n": [2, 3], "funding/rest": 1, "红": 2, "a.b": {"c": False}},
        [{"answer": "1/2"}, {"answer": 3}],
    ],
)
def test_a_value_is_written_on_one_line_and_reads_back_the_same(value):
    (line,) = toml_lines({"key": value})
    assert "\n" not in line
    assert repr(tomllib.loads(line)) == repr({"key": value})  # so that True is not 1


def test_lines_are_fit_for_a_teacher_to_edit_and_a_dotted_key_makes_a_table():
    lines = toml_lines({"name": "湖畔", "nests.A": {"terrains": ("forest", "river")}})
    assert lines == ['name = "湖畔"', 'nests.A = { terrains = ["forest", "river"] }']
    assert tomllib.loads(lines[1]) == {"nests": {"A": {"terrains": ["forest", "river"]}}}


def test_line_breaks_from_a_word_processor_read_back():
    values = {"text": "one\u2028two\u2029three\x85four\x7f"}
    assert parse_toml("\n".join(toml_lines(values))) == values


def test_mending_a_files_quotes_changes_no_power_or_fraction():
    assert parse_toml("a\u00a0＝ “2³ + 1½ + (x₁)⁻¹”") == {"a": "2³ + 1½ + (x₁)⁻¹"}


@pytest.mark.parametrize("number", ["9" * 5000, "0x" + "F" * 5000], ids=["decimal", "hex"])
def test_a_number_too_long_for_python_is_refused_with_its_line(number):
    with pytest.raises(ValueError, match="line 2 has a number that is far too long"):
        parse_toml(f"a = 1\nb = {number}\nc = 3")
