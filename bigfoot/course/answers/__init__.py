"""Reading a number as a student types it, and saying whether it is the one that was wanted."""

import math
import re
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from bigfoot.course.answers.arithmetic import Unclear, evaluate
from bigfoot.course.answers.spelling import NUMBER, plain, without_words

LONGEST = 200
NEAR = Fraction(2, 100)

# Most answers are a whole number or a fraction, and a class's are graded by the thousand.
_SIMPLE = re.compile(r"(0|[1-9][0-9]{0,8})(?:/([1-9][0-9]{0,8}))?")
_GROUPED = re.compile(r"[1-9]\d{0,2}([ ,.'])\d{3}(?:\1\d{3})*")
_DECIMAL = re.compile(r"(\d+|[1-9]\d{0,2}(?:[ ,']\d{3})+(?=\.)|)[.,](\d+)|(\d+)")
_GOES_ON = r"\.\.\.+|recurring|repeating|repeated|循环|r(?:ec|ep)?\b|period\w*|[\u0304\u0305\u0307]"
_RECURRING = re.compile(rf"(-?\d*)[.,]([\d\u0304\u0305\u0307]+?) ?(%?) ?({_GOES_ON}) ?(%?)(?!\d)")
# A second form in brackets, as in 1/3 (33%). With no space or change of form, it is a product.
_RESTATED = re.compile(r"([^()]*[\d%\w])(?: \(|\((?=.*%)|(?<=%)\()((?:[^()]|c\(\d+,\d+\))*)\)")


class Typed(NamedTuple):
    value: Fraction
    places: int | None = None  # of a decimal, which may have been rounded; 75% has two
    rounded: bool = False  # the student has shown that it is not meant exactly


def read(kind: str, text: str) -> list[Typed]:
    """The one value in an answer, in each form in which it is given. Raises Unclear."""
    if len(text) > LONGEST:
        raise Unclear("long")
    if not text.strip():
        raise Unclear("empty")
    if simple := _SIMPLE.fullmatch(text):
        value = Fraction(int(simple[1]), int(simple[2] or 1))
        if possible(kind, value):
            return [Typed(value, None if simple[2] else 0)]
    text = plain(text)
    if re.fullmatch(rf"{NUMBER} ?(:|to|比) ?{NUMBER}", text):
        raise Unclear("odds" if kind == "probability" else kind)
    parts = re.split(r"=|(?<=[\d%)]) ?(?:\bor\b|或者?|;)(?=.*\d)", text)
    parts = [form for part in parts for form in _restatements(part.strip())]
    while len(parts) > 1 and re.fullmatch(r"[^\d+*/-]*", parts[0]):  # a label, such as "p ="
        del parts[0]
    stated = [_forms(part, kind) for part in parts]
    for these, those in combinations(stated, 2):
        if not any(_agree(this, that) for this in these for that in those):
            raise Unclear("two")
    forms = [form for each in stated for form in each]
    if len(stated) > 1:  # in 1/3 = 0.3, the decimal only stands for the fraction
        best = max(forms, key=lambda form: math.inf if form.places is None else form.places)
        forms = [best, *(form._replace(rounded=form.value != best.value) for form in forms)]
    if not possible(kind, forms[0].value):
        bare = kind == "probability" and "%" not in text and forms[0].places is not None
        raise Unclear("percent" if bare and 1 < forms[0].value <= 100 else f"{kind}_range")
    return forms


def as_mixed(text: str) -> Fraction | None:
    """4,3/5 is read as 4.3/5, but whoever typed it may have meant 4 3/5."""
    found = re.fullmatch(r"([1-9]\d*),(\d{1,2}) ?/ ?([1-9]\d*)", plain(text).lstrip("-"))
    return int(found[1]) + Fraction(int(found[2]), int(found[3])) if found else None


def possible(kind: str, value: Fraction) -> bool:
    """Whether a value could be the answer to any question of this kind."""
    if kind == "count":
        return value >= 0 and value.denominator == 1
    return kind == "number" or 0 <= value <= 1


def matches(typed: Typed, value: Fraction, kind: str, places: int) -> bool:
    """Whether it is the value: exactly, or rounded or cut off to at least so many places."""
    if typed.value == value:
        return not typed.rounded
    if kind == "count" or typed.places is None or typed.places < places:
        return False
    if typed.places > 12 and typed.value not in (0, 1):  # a computer's last digit can be off
        return abs(typed.value - value) < Fraction(1, 10**12)
    return typed.value * 10**typed.places in shortened(value, kind, typed.places)


def close(typed: Typed, value: Fraction, kind: str, places: int) -> bool:
    """Whether it is a decimal that rounds as the value does, and is within 2% of it."""
    if kind == "count" or typed.places is None or typed.places < places or typed.rounded:
        return False
    if kind == "probability" and {typed.value, value} & {0, 1}:  # nearly certain is not certain
        return False
    alike = rounded(typed.value, places) == rounded(value, places)
    return alike and abs(typed.value - value) <= NEAR * abs(value)


def rounded(value: Fraction, places: int) -> Fraction:
    """Halves go up, as at school."""
    return Fraction(_digits(value, places)[1], 10**places)


def shortened(value: Fraction | int, kind: str, places: int) -> set[int]:
    """Cut off and rounded, in units of that place. Nothing rounds to 0, nor a probability to 1."""
    certain = (0, 10**places) if kind == "probability" else (0,)
    return set(_digits(value, places)).difference(certain)


def _digits(value: Fraction | int, places: int) -> tuple[int, int]:
    """The value in units of that decimal place: cut off, and rounded."""
    top, bottom = value.as_integer_ratio()
    whole, rest = divmod(abs(top) * 10**places, bottom)
    sign = -1 if top < 0 else 1
    return sign * whole, sign * (whole + (2 * rest >= bottom))


def _restatements(text: str) -> list[str]:
    again = _RESTATED.fullmatch(text)
    return (
        list(again.groups())
        if again and all(re.search(r"\d", form) for form in again.groups())
        else [text]
    )


def _agree(one: Typed, other: Typed) -> bool:
    return one.value == other.value or any(
        a.places is not None
        and (matches(a, b.value, "number", 0) or close(a, b.value, "number", min(a.places, 2)))
        for a, b in ((one, other), (other, one))
    )


def _forms(text: str, kind: str) -> list[Typed]:
    """What one sum may mean. A recurring decimal may mean several things, and so may 1.140/110."""
    text = re.sub(r"(?<=\d[.,])\((\d+)\)", r"\1 recurring", text)
    if not (recurring := _RECURRING.search(text)):
        terms = [term.strip() for term in without_words(text, kind).split("/")]
        whole_terms = [t.replace(".", "") if _GROUPED.fullmatch(t) else t for t in terms]
        ways = [terms, whole_terms] if terms[1:] and terms != whole_terms else [terms]
        return [_sum("/".join(way), kind) for way in ways]
    whole, marked, before, how, after = recurring.groups()
    digits, percent = re.sub(r"\D", "", marked), before or after
    head, tail = text[: recurring.start()], text[recurring.end() :]
    forms = []
    for n in range(1, len(digits) + 1):  # the last n digits recur
        rest = f"{digits[-n:]}/{(10**n - 1) * 10 ** len(digits)}"
        exact = f"{'-' * ('-' in whole)}({whole.lstrip('-')}.{digits}+{rest}){percent}"
        forms.append(Typed(_sum(without_words(head + exact + tail, kind), kind).value))
    written = _sum(without_words(f"{head}{whole}.{digits}{percent}{tail}", kind), kind)
    return [*forms, written._replace(rounded=not how.startswith("."))]


def _sum(text: str, kind: str) -> Typed:
    if text.endswith("%") and kind != "probability":
        raise Unclear("no_percent")
    if alone := re.fullmatch(rf"([-+]?) ?({NUMBER})(?:e([-+]?\d{{1,3}}))? ?(%?)", text):
        sign, shift = int(alone[1] + "1"), int(alone[3] or 0) - 2 * bool(alone[4])
        value, places, _ = _number(alone[2], "probability" if shift else kind, kind)
        return Typed(sign * value * Fraction(10) ** shift, max((places or 0) - shift, 0))
    if re.search(r"\.\d+\(\d+\)", text):  # 0.1(6) is a product, or in some countries 1/6
        raise Unclear("brackets")
    decimals = [0]

    def exact(found: re.Match[str]) -> str:
        if found[0][0].isalpha():  # in C(10,5) the comma is not a decimal point
            return found[0]
        value, places, _ = _term(found[0], kind)
        decimals.append(places or 0)
        whole, digits = divmod(int(value * 10 ** decimals[-1]), 10 ** decimals[-1])
        return f"{whole}.{digits:0{decimals[-1]}}"

    text = re.sub(r"(?<![\d.,/])(\d+) (?!\d{3}\b)(\d+ ?/ ?\d+)", r"(\1+\2)", text)  # 33 1/3
    text = re.sub(rf"[a-z]+ ?\([^()]*,[^()]*\)|{NUMBER}", exact, text)
    text = re.sub(r"^([\d.]+ ?/ ?[\d.]+) ?%$", r"(\1)%", text)
    try:
        value = evaluate(text)
    except Unclear as unclear:
        raise (Unclear(kind) if unclear.why == "name" else unclear) from None
    if abs(value) > 10**100:  # 252! is likelier to be delight than a factorial
        raise Unclear("huge")
    # A sum of rounded numbers is itself rounded, and a root that is no fraction is too.
    inexact = max(decimals) or "%" in text or value.denominator > 10**25
    places = next((n for n in range(12) if (value * 10**n).denominator == 1), 12)
    return Typed(value, max(places, *decimals) if inexact else None)


def _term(text: str, kind: str) -> Typed:
    """A number inside a sum, where 1,000 is a thousand."""
    decimal = kind == "number" and re.fullmatch(r"\d+\.(?!000)\d{3}", text)
    if _GROUPED.fullmatch(text) and not decimal and not re.fullmatch(r"\d+\.000", text):
        return Typed(Fraction(re.sub(r"\D", "", text)), 0)
    return _number(text, "count" if not decimal else "probability", kind)


def _number(text: str, rule: str, kind: str) -> Typed:
    """Digits, in which a count or a plain number may have marks between the thousands."""
    grouped = _GROUPED.fullmatch(text)
    if grouped and (rule == "count" or (rule == "number" and grouped[1] != ".")):
        if re.fullmatch(r"\d+\.000" if rule == "count" else r"\d+,\d{3}", text):
            raise Unclear("separator")
        return Typed(Fraction(re.sub(r"\D", "", text)), 0)
    if not (match := _DECIMAL.fullmatch(text)):
        raise Unclear(kind)
    whole, digits = re.sub(r"\D", "", match[1] or match[3] or ""), match[2] or ""
    return Typed(Fraction(int(whole + digits), 10 ** len(digits)), len(digits))
