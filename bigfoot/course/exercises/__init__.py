"""Coding exercises: a student's function is tried on examples that they have not seen."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from numbers import Real
from random import Random
from typing import Any, Literal, NamedTuple, TypeVar

from bigfoot.course.exercises import student_code
from bigfoot.course.exercises.student_code import Call
from bigfoot.locale import clip, fold, say
from bigfoot.players.time_limit import TooLong, Waits

MOST_QUOTED = 200
MOST_LINES = 6

T = TypeVar("T")


@dataclass(frozen=True)
class Example:
    """One test case for a student's function: the arguments, and the result that it should give."""

    arguments: tuple[object, ...]
    expected: object
    mistakes: Mapping[str, object] = field(default_factory=dict)  # what typical errors would give
    slack: float = 1e-9  # how far a number may be out
    also: tuple[object, ...] = ()  # other results that are as good
    note: str = ""  # what the call alone does not show


class Outcome(NamedTuple):
    """What came of checking a student's function."""

    verdict: Literal["right", "wrong", "not started"]
    message: str
    details: tuple[tuple[str, str], ...] = ()  # (label, code), of the first failed example
    mistake: str = ""


@dataclass(frozen=True)
class Exercise:
    """A function to write. Its words are its lesson's, under `exercise.<name>`."""

    lesson: str
    name: str
    examples: Callable[[Random], Iterable[Example]]
    solution: str

    def say(self, part: str) -> str:
        return say(f"lesson_{self.lesson}.exercise.{self.name}.{part}")

    def check(self, function: Callable[..., object]) -> Outcome:
        if not callable(function):
            return Outcome("wrong", say("exercise.not_a_function", name=self.name))
        if student_code.blank(function):
            return Outcome("not started", say("exercise.not_started"))
        passed = 0
        for example in self.examples(Random(self.name)):
            if failure := self._try(function, example):
                return failure
            passed += 1
        return Outcome("right", say("exercise.right", n=passed))

    def _try(self, function: Callable[..., object], example: Example) -> Outcome | None:
        # Written down first, since the function may change what it is given.
        call = f"{self.name}({', '.join(map(_quoted, example.arguments))})"
        made = student_code.call(function, *example.arguments)
        got, details = made.result, {"call": call, "note": example.note}
        if made.error:
            message, details["gave"] = why_stopped(made.error)
            mistake = _mistake(type(made.error), example)
        elif isinstance(got, Iterator):  # it has no `len`, and is empty after one look
            message, mistake = say("exercise.iterator"), ""
            details["gave"] = type(got).__name__
        elif any(_same(got, good, example.slack) for good in (example.expected, *example.also)):
            return None
        else:
            message = say("exercise.no_return" if got is None else "exercise.differs")
            details["gave"], mistake = _quoted(got), _mistake(got, example)
        if not example.also:
            details["expected"] = _quoted(example.expected)
        if details["gave"] == details.get("expected"):
            message = say("exercise.close") if _number(got) else message
            details |= _differences(got, example.expected)
        if blank := student_code.blank_helper(function):
            message, mistake = say("exercise.needs", name=blank), ""
        elif mistake:
            message = self.say(mistake)
        return Outcome("wrong", message, labelled(details, made), mistake)


def why_stopped(error: BaseException) -> tuple[str, str]:
    """Why a call did not return, and the error if it was the student's own."""
    if isinstance(error, TooLong | KeyboardInterrupt):
        return say("exercise.too_long"), ""
    if isinstance(error, Waits | SystemExit):
        return say("exercise.waits"), ""
    return say("exercise.raised"), clip(f"{type(error).__name__}: {error}", MOST_QUOTED)


def labelled(details: dict[str, str], made: Call) -> tuple[tuple[str, str], ...]:
    lines = made.printed.strip().splitlines()
    printed = clip("\n".join(lines[:MOST_LINES] + ["…"] * (len(lines) > MOST_LINES)), MOST_QUOTED)
    shown = details | {"printed": printed}
    return tuple((say(f"exercise.{key}"), text) for key, text in shown.items() if text)


def _mistake(got: object, example: Example) -> str:
    return next(
        (name for name, value in example.mistakes.items() if _same(got, value, example.slack)), ""
    )


def _same(got: Any, expected: object, slack: float) -> bool:
    """Whether a result means what was expected: hands in any order and form, a move or its text."""
    if isinstance(expected, list):
        return _hands(got) == Counter(expected)
    if isinstance(expected, str):
        return fold(_tried(lambda: str(got), "")) == fold(expected)
    if isinstance(expected, int | float | Fraction):
        number = got if _number(got) else math.nan
        return bool(abs(number - Fraction(expected)) <= slack)
    return got is expected


def _number(value: object) -> bool:
    return isinstance(value, Real)


def _hands(got: Any) -> Counter[str] | None:
    return _tried(lambda: Counter("".join(sorted(hand)) for hand in got), None)


def _tried(read: Callable[[], T], otherwise: T) -> T:
    """A result can be any object, so that even looking at it can fail."""
    try:
        return read()
    except Exception:
        return otherwise


def _differences(got: Any, expected: Any) -> dict[str, str]:
    """What tells two results apart that read the same when they are quoted briefly."""
    if _number(got) and _number(expected):
        return {"gave": repr(float(got)), "expected": repr(float(expected))}
    if isinstance(expected, list) and (hands := _hands(got)) is not None:
        missing, extra = Counter(expected) - hands, hands - Counter(expected)
        found = {"gave": [], "expected": [], "missing": list(missing), "extra": list(extra)}
        return {key: _quoted(some) if some else "" for key, some in found.items()}
    return {"gave": say("exercise.of_type", value=_quoted(got), type=type(got).__name__)}


def _quoted(value: object) -> str:
    if isinstance(value, Random):
        return "rng"
    if isinstance(value, list) and len(value) > 8:
        first = clip(_tried(lambda: repr(value[:4])[1:-1], "…"), MOST_QUOTED)
        return f"[{first}, {say('exercise.in_all', n=len(value))}]"
    if isinstance(value, float):
        return f"{value:.4g}"
    return clip(_tried(lambda: repr(value), type(value).__name__), MOST_QUOTED)
