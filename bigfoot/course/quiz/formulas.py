"""A question's values, and the formulas, conditions and texts that use them."""

import operator
import re
import unicodedata
from collections.abc import Collection, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise, product
from math import prod
from typing import Any

from bigfoot.course.answers import rounded
from bigfoot.course.answers.arithmetic import Unclear, evaluate
from bigfoot.course.quiz.sections import listed, within
from bigfoot.locale import clip, percent, say, unknown

MOST_NAMES = 8
MOST_VALUES = 50  # for one name
MOST_CASES = 10_000  # ways to choose one question's values

Case = Mapping[str, str]  # a name -> its value, as the teacher wrote it

_SIGNS = str.maketrans("×·−–", "**--")
_COMPARISONS = {
    **{"<=": operator.le, "≤": operator.le, ">=": operator.ge, "≥": operator.ge},
    **{"!=": operator.ne, "≠": operator.ne, "==": operator.eq, "=": operator.eq},
    **{"<": operator.lt, ">": operator.gt},
}
_BRACES = re.compile(r"\{\{|\}\}|\{([^{}]*?)(:%|:\.\df)?\}")


def values_of(table: Mapping[str, Any]) -> dict[str, list[str]]:
    """In an order of our own, so that tidying the file changes nobody's numbers."""
    if len(table) > MOST_NAMES:
        raise ValueError(say("quiz.too_many", most=MOST_NAMES))
    values = {}
    for name in sorted(table):
        with within(clip(name)):
            if not re.fullmatch(r"[^\W\d]\w{0,29}", name) or name == "answer":
                raise ValueError(say("quiz.bad_value_name"))
            values[name] = sorted(set(listed(table[name], MOST_VALUES)))
            if not values[name]:
                raise ValueError(say("quiz.no_values"))
    if (n := count(values)) > MOST_CASES:
        raise ValueError(say("quiz.too_many_cases", n=n, most=MOST_CASES))
    return values


def count(values: Mapping[str, list[str]]) -> int:
    return prod(map(len, values.values()))


def cases_of(values: Mapping[str, list[str]]) -> list[Case]:
    return [dict(zip(values, case, strict=True)) for case in product(*values.values())]


def told(case: Case) -> str:
    return say("list.comma").join(f"{name} = {clip(value)}" for name, value in case.items())


def value_of(formula: str, case: Case) -> Fraction:
    numbers = {name: n for name, text in case.items() if (n := _number(text)) is not None}
    try:
        return evaluate(_plain(formula), numbers)
    except Unclear as unclear:
        raise ValueError(_why(unclear, formula, case)) from None


def holds(condition: str, case: Case) -> bool:
    """Such as "red < blue", or "0 < red - blue <= 2". Two values that are words may be compared."""
    parts = re.split(f"({'|'.join(_COMPARISONS)})", _plain(condition))
    if len(parts) < 3:
        raise ValueError(say("quiz.write_as", key="when", example=say("quiz.example.when")))
    texts = [part.strip() for part in parts[::2]]
    words = all(text in case and _number(case[text]) is None for text in texts)
    sides = [case[text] if words else value_of(text, case) for text in texts]
    return all(
        _COMPARISONS[sign](*pair) for sign, pair in zip(parts[1::2], pairwise(sides), strict=True)
    )


def filled(text: str, case: Case) -> str:
    """Text with {red} and {red + blue} worked out. Other braces, as in {1, 2, 3}, stay."""

    def fill(found: re.Match[str]) -> str:
        inside, form = (found[1] or "").strip(), found[2]
        if found[1] is None:
            return found[0][0]
        if inside in case and not form:
            return case[inside]
        if not _is_formula(inside, case):
            return found[0]
        value = value_of(inside, case)
        if form == ":%":
            return percent(value)
        if form:
            return f"{float(rounded(value, int(form[2]))):{form[1:]}}"
        decimal = any("." in each for each in (inside, *case.values())) and value == rounded(
            value, 6
        )
        return f"{float(value):.15g}" if decimal and abs(value) < 10**9 else str(value)

    return _BRACES.sub(fill, text)


def formulas_in(text: str) -> str:
    return " ".join(found[0] for found in _BRACES.finditer(text))


def _is_formula(inside: str, names: Collection[str]) -> bool:
    a_list = "," in re.sub(r"\(.*\)", "", inside)
    a_slip = inside.isidentifier() and inside.islower()
    return not a_list and (a_slip or any(word in names for word in re.findall(r"\w+", inside)))


@lru_cache(maxsize=1024)
def _plain(formula: str) -> str:
    formula = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹]+", r"^\g<0>", formula)
    plain = unicodedata.normalize("NFKC", formula).translate(_SIGNS).replace("⁄", "/")
    return re.sub(r"[{}]", "", plain.replace("**", "^")).lstrip("= ")


@lru_cache(maxsize=1024)
def _number(text: str) -> Fraction | None:
    with suppress(Unclear):
        return evaluate(_plain(text))
    return None


def _why(unclear: Unclear, formula: str, case: Case) -> str:
    word = clip(unclear.word)
    if unclear.why == "name" and word in case:
        return say("quiz.is_a_word", name=word)
    if unclear.why == "name":
        return unknown("value", word, case) if case else say("quiz.no_such_value", name=word)
    return say(f"quiz.formula.{unclear.why}", formula=clip(formula))
