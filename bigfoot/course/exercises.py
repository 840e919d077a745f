"""Coding exercises: a student's function is tried on cases that they have not seen."""

import dis
import inspect
import io
import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from fractions import Fraction
from numbers import Real
from random import Random
from types import CodeType, FunctionType
from typing import Any, Literal, NamedTuple

from bigfoot.course.lessons import Lesson
from bigfoot.course.panels.exercise import ExercisePanel
from bigfoot.display.panel import HasPanel, Panel
from bigfoot.locale import clip, fold, say

MOST_QUOTED = 200


@dataclass(frozen=True)
class Case:
    """One call. `mistakes` is what each typical wrong function would give, by its name."""

    arguments: tuple[object, ...]
    expected: object
    mistakes: Mapping[str, object] = field(default_factory=dict)
    slack: float = 1e-9  # how far a number may be out
    also: tuple[object, ...] = ()  # other results that are as good
    note: str = ""  # what the call alone does not show


class Outcome(NamedTuple):
    """`details` are (label, code) pairs about the first case that failed."""

    verdict: Literal["right", "wrong", "not started"]
    message: str
    details: tuple[tuple[str, str], ...] = ()
    mistake: str = ""


@dataclass(frozen=True)
class Exercise:
    """A function to write. Its words are its lesson's, under `exercise.<name>`."""

    lesson: str
    name: str
    cases: Callable[[Random], Iterable[Case]]
    solution: str

    def say(self, part: str) -> str:
        return say(f"lesson_{self.lesson}.exercise.{self.name}.{part}")

    def check(self, function: Callable[..., object]) -> Outcome:
        if not callable(function):
            return Outcome("wrong", say("exercise.not_a_function", name=self.name))
        if _blank(function):
            return Outcome("not started", say("exercise.not_started"))
        passed = 0
        for case in self.cases(Random(self.name)):
            if failure := self._try(function, case):
                return failure
            passed += 1
        return Outcome("right", say("exercise.right", n=passed))

    def _try(self, function: Callable[..., object], case: Case) -> Outcome | None:
        # Written down first, since the function may change what it is given.
        call = f"{self.name}({', '.join(map(_quoted, case.arguments))})"
        printed, mistake = io.StringIO(), ""
        try:
            with redirect_stdout(printed):
                got = function(*case.arguments)
                got = list(got) if isinstance(got, Iterator) else got
        except Exception as error:
            gave = clip(f"{type(error).__name__}: {error}", MOST_QUOTED)
            mistake = _mistake(type(error), case)
            message = say("exercise.raised")
        else:
            if any(_same(got, good, case.slack) for good in (case.expected, *case.also)):
                return None
            gave, mistake = _quoted(got), _mistake(got, case)
            message = say("exercise.no_return" if got is None else "exercise.differs")
        if blank := _blank_helper(function):
            message, mistake = say("exercise.needs", name=blank), ""
        elif mistake:
            message = self.say(mistake)
        details = {
            "call": call,
            "note": case.note,
            "gave": gave,
            "expected": _quoted(case.expected) if not case.also else "",
            "printed": clip(printed.getvalue().strip(), MOST_QUOTED),
        }
        labelled = tuple((say(f"exercise.{key}"), text) for key, text in details.items() if text)
        return Outcome("wrong", message, labelled, mistake)


class Task:
    """An exercise in one student's lesson: `lesson.exercises["margin"].check(margin)`."""

    def __init__(self, exercise: Exercise, lesson: Lesson) -> None:
        self.exercise, self.lesson = exercise, lesson
        self.hints = 0  # kept here, so that they stay open when the cell is run again
        self.solution_shown = False

    def check(self, function: Callable[..., object]) -> "Report":
        outcome = self.exercise.check(function)
        if outcome.verdict != "not started":
            status = {self.exercise.name: "passed" if outcome.verdict == "right" else "failed"}
            self.lesson.save(lambda work: work.exercises.update(status), "exercises")
        return Report(self, outcome)

    def __repr__(self) -> str:
        return f"<Exercise {self.exercise.name}>"


class Report(HasPanel):
    """What came of a check. It shows itself with the hints and the model solution."""

    def __init__(self, task: Task, outcome: Outcome) -> None:
        self.task = task
        self.verdict, self.message, self.details, _ = outcome

    def panel(self) -> Panel:
        return ExercisePanel(self)

    def __repr__(self) -> str:
        return f"<Exercise {self.task.exercise.name}: {self.verdict}>"


def _mistake(got: object, case: Case) -> str:
    return next(
        (name for name, value in case.mistakes.items() if _same(got, value, case.slack)), ""
    )


def _same(got: Any, expected: object, slack: float) -> bool:
    """Whether a result means what was expected: hands in any order and form, a move or its text."""
    if isinstance(expected, list):
        try:
            return sorted("".join(sorted(hand)) for hand in got) == sorted(expected)
        except TypeError:
            return False
    if isinstance(expected, str):
        return fold(str(got)) == fold(expected)
    if isinstance(expected, int | float | Fraction):
        number: Any = got if isinstance(got, Real) else math.nan
        return bool(abs(number - Fraction(expected)) <= slack)
    return got is expected


def _quoted(value: object) -> str:
    if isinstance(value, Random):
        return "rng"
    if isinstance(value, list) and len(value) > 8:
        first = clip(", ".join(map(repr, value[:4])), MOST_QUOTED)
        return f"[{first}, {say('exercise.in_all', n=len(value))}]"
    return clip(f"{value:.4g}" if isinstance(value, float) else repr(value), MOST_QUOTED)


def _blank(function: object) -> bool:
    """Whether a function does nothing but return None, as the notebook hands it out."""
    # Each Python compiles that in its own way, so compare with what this one makes of it.
    return isinstance(function, FunctionType) and _steps(function) == _steps(lambda: None)


def _steps(function: Callable[..., object]) -> list[tuple[str, object]]:
    steps = dis.get_instructions(function)
    return [(step.opname, step.argval) for step in steps if step.opname != "NOP"]


def _blank_helper(function: Callable[..., object]) -> str:
    """The name of a function that this one calls, however indirectly, and that is still blank."""
    names = getattr(function, "__globals__", {})
    codes = [function.__code__] if inspect.isfunction(function) else []
    for code in codes:  # the list grows as we go
        inner = [const for const in code.co_consts if isinstance(const, CodeType)]
        for name in code.co_names:
            if _blank(helper := names.get(name)):
                return name
            if inspect.isfunction(helper) and helper.__globals__ is names:
                inner.append(helper.__code__)
        codes += [found for found in inner if found not in codes]
    return ""
