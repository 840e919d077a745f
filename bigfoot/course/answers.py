"""Reading a number as a student types it. The text is matched against patterns, never evaluated."""

import math
import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

LONGEST = 200

_SIGNS = str.maketrans("⁄∕÷⧸。٫·−–—‐‒٪’", "////...-----%'")
_PART = r"[\d.,']*\d(?: \d{3})*"
_RATIO = re.compile(rf"(?:(\d+) )??({_PART}) ?(?:/|out ?of|of|in|over) ?({_PART})")
_CHINESE_RATIO = re.compile(rf"({_PART}|百) ?分之 ?({_PART})")
_PERCENT = re.compile(r"(.*?) ?(?:%|per ?cent)")
_GROUPED = re.compile(r"[1-9]\d{0,2}([ ,.'])\d{3}(?:\1\d{3})*")
_DECIMAL = re.compile(r"(\d+|[1-9]\d{0,2}(?:[ ,']\d{3})+(?=\.)|)[.,](\d+)|(\d+)")
_UNIT = re.compile(r"(.*\d) ?([^\W\d_]+)")
# Words that change the number before them, and so cannot be skipped as "hands" can.
_NOT_A_UNIT = re.compile(
    r"[a-z]|.*(hundred|thousand|illion|dozen|cent|squared|cubed|factorial|hal[fv]|third|quarter"
    r"|ths?$|[十百千万亿成半分倍]).*|bn|pi|or|and|in|of|over|to|plus|minus"
)


class Unclear(ValueError):
    """The text is no number, or could be two. `why` is a key under `unclear` in the catalogue."""

    def __init__(self, why: str) -> None:
        super().__init__(why)
        self.why = why


class Typed(NamedTuple):
    value: Fraction
    places: int | None = None  # of a decimal, which may have been rounded; 75% has two


def read(kind: str, text: str) -> Typed:
    """The number in an answer, of at most LONGEST characters, to a question of this kind."""
    plain = _tidy(text)
    negative = plain.startswith("-")
    plain = plain[1:].strip() if plain.startswith(("-", "+")) else plain
    if re.fullmatch(rf"{_PART} ?(:|to|比) ?{_PART}", plain):
        raise Unclear("odds" if kind == "probability" else kind)
    if percent := _PERCENT.fullmatch(plain):
        if kind != "probability":
            raise Unclear("no_percent")
        value, places = _number(percent[1], kind)
        typed = Typed(value / 100, None if places is None else places + 2)
    else:
        if (unit := _UNIT.fullmatch(plain)) and not _NOT_A_UNIT.fullmatch(unit[2]):
            plain = unit[1]
        typed = _count(plain) if kind == "count" else _number(plain, kind)
    if negative:
        typed = typed._replace(value=-typed.value)
    if not possible(kind, typed.value):
        bare = kind == "probability" and not percent and typed.places is not None
        raise Unclear("percent" if bare and 1 < typed.value <= 100 else f"{kind}_range")
    return typed


def possible(kind: str, value: Fraction) -> bool:
    """Whether a value could be the answer to any question of this kind."""
    if kind == "count":
        return value >= 0 and value.denominator == 1
    return kind == "number" or 0 <= value <= 1


def matches(typed: Typed, value: Fraction, kind: str, places: int) -> bool:
    """Whether it is the value: exactly, or rounded or cut off to at least so many places."""
    if typed.value == value:
        return True
    if kind == "count" or typed.places is None or typed.places < places:
        return False
    if typed.places > 12 and typed.value not in (0, 1):  # a computer's last digit can be off
        return abs(typed.value - value) < Fraction(1, 10**12)
    return typed.value in shortened(value, kind, typed.places)


def shortened(value: Fraction, kind: str, places: int) -> set[Fraction]:
    """The value cut off and rounded. Nothing rounds to 0, and no probability rounds to 1."""
    scale, sign = 10**places, -1 if value < 0 else 1
    size = abs(value) * scale
    forms = {Fraction(sign * math.floor(n), scale) for n in (size, size + Fraction(1, 2))}
    return forms - ({0, 1} if kind == "probability" else {0})


def _tidy(text: str) -> str:
    letters = []
    for letter in text:
        form = unicodedata.decomposition(letter)
        if form.startswith(("<super>", "<sub>")) and "⁄" not in text:
            raise Unclear("sum")  # 2² would otherwise turn into 22
        if unicodedata.category(letter) != "Cf":
            letters.append(f" {letter}" if form.startswith("<fraction>") else letter)
    plain = unicodedata.normalize("NFKC", "".join(letters)).casefold().translate(_SIGNS)
    plain = " ".join(plain.split())
    if not plain:
        raise Unclear("empty")
    plain = re.sub(r"^(=|≈|~|about|约) ?", "", plain).removesuffix(".").strip()
    if re.search(r"[\d)] ?[-+*×x^] ?[\d(]|\d!|=", plain):
        raise Unclear("sum")
    return plain


def _count(text: str) -> Typed:
    if _GROUPED.fullmatch(text):
        if re.fullmatch(r"\d+\.000", text):
            raise Unclear("separator")
        return Typed(Fraction(re.sub(r"\D", "", text)))
    return _decimal(text, "count")


def _number(text: str, kind: str) -> Typed:
    if ratio := _RATIO.fullmatch(text):
        whole, top, bottom = ratio.groups("0")
    elif ratio := _CHINESE_RATIO.fullmatch(text):
        whole, top, bottom = "0", ratio[2], ratio[1]
        if bottom == "百":
            value, places = _decimal(top, kind)
            return Typed(value / 100, (places or 0) + 2)
    else:
        if kind == "number" and (grouped := _GROUPED.fullmatch(text)) and grouped[1] != ".":
            if re.fullmatch(r"\d+,\d{3}", text):
                raise Unclear("separator")
            return Typed(_count(text).value, 0)
        return _decimal(text, kind)
    above, below = (_term(part, kind) for part in (top, bottom))
    if not below:
        raise Unclear("zero")
    return Typed(int(whole) + above / below)


def _term(text: str, kind: str) -> Fraction:
    """The top or the bottom of a fraction, where 1,000 is a thousand."""
    return (_count(text) if _GROUPED.fullmatch(text) else _decimal(text, kind)).value


def _decimal(text: str, kind: str) -> Typed:
    if not (match := _DECIMAL.fullmatch(text)):
        raise Unclear("two" if re.search(r"\d.*(\bor\b|或|;).*\d", text) else kind)
    whole, digits = re.sub(r"\D", "", match[1] or match[3] or ""), match[2] or ""
    return Typed(Fraction(int(whole + digits), 10 ** len(digits)), len(digits))
