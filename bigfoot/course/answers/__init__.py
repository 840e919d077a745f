"""Reading a number as a student types it, and saying whether it is the one that was wanted."""

import math
import re
from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from bigfoot.course.answers.arithmetic import Approximate, Unclear, bits, evaluate, parse
from bigfoot.course.answers.spelling import GROUPED, dotted, plain_digits, recurring, tidy
from bigfoot.course.answers.words import steps, without_words

LONGEST = 200
MOST_STEPS = 400  # of arithmetic in one answer; 1000!/(500!500!) takes about 150
MOST_WAYS = 4  # of reading one answer, besides the first
NEAR = 50  # a near miss is within one part in so many

# Most answers are one plain number, and a class's are graded by the thousand.
_SIMPLE = re.compile(r"(0|[1-9][0-9]{0,8})(?:/([1-9][0-9]{0,8}))?|0\.([0-9]{1,12})")
_ALONE = re.compile(r"[-+]? ?\d*(?:\.(\d+))?(?:e([-+]?\d+))? ?(%?)")


class Typed(NamedTuple):
    """A number that a student's typed answer could mean, and how precisely it was given."""

    value: Fraction
    places: int | None = None  # of a decimal, which may have been rounded; 75% has two
    rounded: bool = False  # the student has shown that it is not meant exactly


def read(kind: str, text: str, new: bool = False) -> tuple[Typed, ...]:
    """The value of an answer, in each form and reading that it has. Raises Unclear.

    A `new` one can be typed again, so it may have no second reading and no unknown word. A stored
    one has the benefit of those doubts.
    """
    if len(text) > LONGEST:
        raise Unclear("long")
    if isinstance(forms := _remembered(kind, text, new), str):
        raise Unclear(forms)
    return forms


@lru_cache(maxsize=1024)  # marking compares each try with the earlier ones
def _remembered(kind: str, text: str, new: bool) -> tuple[Typed, ...] | str:
    try:
        return tuple(_read(kind, text, new))
    except Unclear as unclear:
        return kind if unclear.why == "name" else unclear.why


def _read(kind: str, text: str, new: bool) -> list[Typed]:
    if not text.strip():
        raise Unclear("empty")
    if simple := _SIMPLE.fullmatch(text):
        whole, bottom, decimals = simple.groups("")
        value = Fraction(int(whole or decimals), int(bottom or 10 ** len(decimals)))
        if possible(kind, value):
            return [Typed(value, None if bottom else len(decimals))]
    if re.search("[\0\ue000-\uf8ff]", text):  # `tidy` has its own use for these
        raise Unclear(kind)
    parts, loss = steps(text := tidy(text), kind, new)
    ways: list[list[tuple[str, bool]]] = []
    for part in parts:
        ways.append(_ways(part, kind, new))
        if sum(map(len, ways)) > len(ways) + MOST_WAYS:
            raise Unclear("sum")
    most = MOST_STEPS / sum(map(len, ways))
    stated = [_forms(each, kind, most) for each in ways]
    for these, those in combinations(stated, 2):
        these[:] = [this for this in these if any(_agree(this, that, kind) for that in those)]
        those[:] = [that for that in those if any(_agree(this, that, kind) for this in these)]
        if not those:
            raise Unclear("two")
    forms = [form for each in stated for form in each]
    if len(stated) > 1:  # in 1/3 = 0.3, the decimal only stands for the fraction
        best = max(forms, key=lambda form: math.inf if form.places is None else form.places)
        forms = [best, *(form._replace(rounded=form.value != best.value) for form in forms)]
    if not (fit := [form for form in forms if possible(kind, form.value)]) or (
        len(stated) > 1 and fit[0] != forms[0]
    ):
        bare = kind == "probability" and "%" not in text and forms[0].places is not None
        raise Unclear("percent" if bare and 1 < forms[0].value <= 100 else f"{kind}_range")
    # "The loss is 5" answers a question about the loss, and one about the gain.
    lost = [form._replace(value=-form.value) for form in fit if loss and form.value > 0]
    readings = {form.value for form in fit if not form.rounded}
    if new and (lost or (len(readings) > 1 and not recurring(text)[0])):
        raise Unclear("loss" if lost else "dot")
    return list(dict.fromkeys(fit + lost))


def as_mixed(text: str) -> Fraction | None:
    """4,3/5 is read as 4.3/5, but whoever typed it may have meant 4 3/5."""
    found = re.fullmatch(r"\W?([1-9]\d*),(\d{1,2}) ?/ ?([1-9]\d*)", text.strip())
    return int(found[1]) + Fraction(int(found[2]), int(found[3])) if found else None


def possible(kind: str, value: Fraction | int) -> bool:
    """Whether a value could be the answer to any question of this kind."""
    top, bottom = value.as_integer_ratio()
    return kind == "number" or (top >= 0 and (bottom == 1 if kind == "count" else top <= bottom))


def matches(typed: Typed, value: Fraction | int, kind: str, places: int) -> bool:
    """Whether it is the value: exactly, or rounded or cut off to at least so many places."""
    inexact = type(typed.value) is Approximate or type(value) is Approximate
    if typed.value.as_integer_ratio() == value.as_integer_ratio() or (
        inexact and alike(typed.value, value)
    ):
        return not typed.rounded
    if kind == "count" or typed.places is None or typed.places < places:
        return False
    if typed.places > 12 and value not in (0, 1) and alike(typed.value, value):
        return True  # a computer's last digit can be off
    digits, rest = divmod(typed.value.numerator * 10**typed.places, typed.value.denominator)
    return not rest and digits in shortened(value, kind, typed.places)


def gap(one: Fraction | int, other: Fraction | int = 0) -> Fraction | int:
    """How far apart they are."""
    return one - other if one > other else other - one


def alike(one: Fraction | int, other: Fraction | int) -> bool:
    """Whether they differ by no more than floats that were worked out in two ways."""
    return gap(one, other) * 10**11 <= gap(other)


def close(typed: Typed, value: Fraction | int, kind: str, places: int) -> bool:
    """Whether it is a decimal that rounds as the value does, and is within 2% of it."""
    if kind == "count" or typed.places is None or typed.places < places or typed.rounded:
        return False
    if _digits(typed.value, places)[1] != _digits(value, places)[1]:
        return False
    certain = kind == "probability" and {typed.value, value} & {0, 1}  # nearly is not certain
    return not certain and gap(typed.value, value) * NEAR <= gap(value)


def shortened(value: Fraction | int, kind: str, places: int) -> set[int]:
    """Cut off and rounded, in units of that place. Nothing rounds to 0, nor a probability to 1."""
    certain = (0, 10**places) if kind == "probability" else (0,)
    return set(_digits(value, places)).difference(certain)


def places_of(value: Fraction | int, most: int) -> int | None:
    """How many decimal places it has, unless that is more than so many."""
    bottom = value.denominator
    return None if 10**most % bottom else next(n for n in range(most + 1) if not 10**n % bottom)


def decimal(value: Fraction | int, places: int = 4, exact: int = 12) -> str:
    """0.025 if it ends within `exact` places. If not, 2.1908…: cut off, and seen to be."""
    ends = None if isinstance(value, Approximate) else places_of(value, exact)
    while ends is None and places < 99 and abs(_digits(value, places)[0]) < 100:
        places += 1
    places = places if ends is None else ends
    whole, rest = divmod(abs(_digits(value, places)[0]), 10**places)
    digits = f"{whole}.{rest:0{places}}" if places else str(whole)
    return "-" * (value < 0) + digits + "…" * (ends is None)


def _digits(value: Fraction | int, places: int) -> tuple[int, int]:
    """The value in units of that decimal place: cut off, and rounded."""
    top, bottom = value.as_integer_ratio()
    whole, rest = divmod(abs(top) * 10**places, bottom)
    sign = -1 if top < 0 else 1
    return sign * whole, sign * (whole + (2 * rest >= bottom))


def _agree(one: Typed, other: Typed, kind: str) -> bool:
    fewest = int(kind == "probability")  # 1/2 = 1 is no rounding
    return one.value == other.value or any(
        a.places is not None
        and a.places >= fewest
        and (matches(a, b.value, "number", 0) or close(a, b.value, "number", min(a.places, 2)))
        for a, b in ((one, other), (other, one))
    )


def _ways(part: str, kind: str, new: bool) -> list[tuple[str, bool]]:
    """Each sum that it may mean, and whether that is only a rounding of what was meant."""
    ways = []
    for text in dotted(part):
        exact, written, recurs = recurring(text)
        bare = without_words(written, kind, new)
        sums = exact if bare == written else [without_words(each, kind, new) for each in exact]
        ways += [(plain_digits(each), False) for each in sums]
        ways += [(each, recurs) for each in _groupings(bare, kind)]
    return list(dict.fromkeys(ways))


def _groupings(text: str, kind: str) -> list[str]:
    """In some countries 1.140 is over a thousand, and 1,140 is just over 1."""
    bare = text.lstrip("-+ ")
    if GROUPED.fullmatch(bare):
        if kind == "probability":
            return [plain_digits(text.replace(",", "."))]
        if re.fullmatch(r"\d+\.000" if kind == "count" else r"\d+,\d{3}", bare):
            raise Unclear("separator")
        return [plain_digits(text, kind == "count")]
    if re.fullmatch(r"\d+,\d{3} ?(%|e.*)", bare):
        return [text.replace(",", ".")]
    marked = re.search(r"[1-9]\d{0,2}\.\d{3}(?!\d)", text) and not _ALONE.fullmatch(text)
    decimals = re.search(r"(?<!\d)0?\.\d", text)  # in 0.375/1.125 the first dot explains the second
    return [plain_digits(text), *([plain_digits(text, True)] if marked and not decimals else [])]


def _forms(ways: list[tuple[str, bool]], kind: str, most: float) -> list[Typed]:
    forms, errors = [], []
    for text, rounded in ways:
        try:
            forms.append(Typed(*_sum(text, kind, most), rounded))
        except Unclear as unclear:
            errors.append(unclear)
    if not forms:
        raise errors[0]
    return forms


def _sum(text: str, kind: str, most: float) -> tuple[Fraction, int | None]:
    if text.endswith("%") and kind != "probability":
        raise Unclear("no_percent")
    if re.search(r"\.\d+\(\d+\)", text):  # 0.1(6) is a product, or in some countries 1/6
        raise Unclear("brackets")
    if re.match(r"- ?-", text):  # a long dash, or two minus signs
        raise Unclear("sum")
    value = evaluate(parse(re.sub(r"^([\d.]+ ?/ ?[\d.]+) ?%$", r"(\1)%", text)), {}, most)
    value = Fraction(value) if isinstance(value, int) else value
    if (size := bits(value)) > 330 and abs(value) > 10**100:  # 252! is likelier to be delight
        raise Unclear("huge")
    if alone := _ALONE.fullmatch(text):
        return value, max(len(alone[1] or "") - int(alone[2] or 0) + 2 * len(alone[3]), 0)
    if size > 1000:  # no key is as long, and it would be slow to compare
        near = float(value)  # and nearly 0 or 1 is not 0 or 1
        value = Fraction(math.nextafter(near, 0.5) if near in (0, 1) else near)
    # A sum of rounded numbers is itself rounded, and a root that is no fraction is too.
    decimals = max(map(len, re.findall(r"\.(\d+)", text)), default=0)
    if decimals or "%" in text or "round" in text or isinstance(value, Approximate) or size > 83:
        places = places_of(value, 11)
        return value, max(12 if places is None else places, decimals)
    return value, None
