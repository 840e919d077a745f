"""Coding exercises: a student's function is tried on examples that they have not seen."""

import json
import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from numbers import Real
from random import Random
from typing import Any, Literal, NamedTuple, TypeVar

from bigfoot import names
from bigfoot.course.exercises import student_code
from bigfoot.course.exercises.student_code import Call, TooLong, Waits
from bigfoot.course.lessons import Lesson
from bigfoot.course.panels.exercise import ExercisePanel, StoppedPanel
from bigfoot.course.work import VERSION, by_name, read_json, typed
from bigfoot.course.work.kept import Kept
from bigfoot.display.panel import HasPanel, Panel
from bigfoot.display.who import Follower
from bigfoot.locale import clip, fold, say, speaking

MOST_QUOTED = 200
MOST_LINES = 6
RUN_SECONDS = 15  # a student may ask their sampler for a great many tries

T = TypeVar("T")


@dataclass(frozen=True)
class Example:
    """One call. `mistakes` is what each typical wrong function would give, by its name."""

    arguments: tuple[object, ...]
    expected: object
    mistakes: Mapping[str, object] = field(default_factory=dict)
    slack: float = 1e-9  # how far a number may be out
    also: tuple[object, ...] = ()  # other results that are as good
    note: str = ""  # what the call alone does not show


class Outcome(NamedTuple):
    """`details` are (label, code) pairs about the first example that failed."""

    verdict: Literal["right", "wrong", "not started"]
    message: str
    details: tuple[tuple[str, str], ...] = ()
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
            message, details["gave"] = _stopped(made.error)
            mistake = _mistake(type(made.error), example)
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
        return Outcome("wrong", message, _labelled(details, made), mistake)


class Authors(Kept[dict[str, str]]):
    """Who first ran each piece of code here, since a shared notebook keeps the last student's."""

    FORMAT = "bigfoot authors"

    def parse(self, data: bytes | None) -> dict[str, str]:
        authors = {} if data is None else read_json(data, self.FORMAT).get("authors")
        return by_name(authors, lambda author: typed(author, str))

    def text(self, contents: dict[str, str]) -> str:
        return json.dumps({"format": self.FORMAT, "version": VERSION, "authors": contents}) + "\n"


class Run(NamedTuple):
    student: str  # whose name was up when it was run
    status: str
    code: str  # its fingerprint


class Task(Follower):
    """An exercise in one student's lesson: `lesson.exercises["margin"].check(margin)`."""

    def __init__(self, exercise: Exercise, lesson: Lesson) -> None:
        self.exercise, self.lesson = exercise, lesson
        self.hints = 0  # kept here, so that they stay open when the cell is run again
        self.solution_shown = False
        self.waiting: Run | None = None  # not yet known to be this student's
        self._authors = Authors(names.home(lesson.folder) / "authors.json")
        lesson.who.tell(self)

    def check(self, function: Callable[..., object]) -> "Checked":
        with speaking(self.lesson.language):
            outcome = self.exercise.check(function)
        if outcome.verdict != "not started":
            self.lesson.who.look()
            status = "passed" if outcome.verdict == "right" else "failed"
            self.waiting = Run(self.lesson.student, status, student_code.fingerprint(function))
            self.settle(ask=self.lesson.on_screen)
        return Checked(self, outcome)

    def run(self, code: Callable[[], object]) -> object:
        """Call the student's code from a cell, so that an error or a loop does not stop Run All."""
        if student_code.blank_helper(code):
            return None
        made = student_code.call(code, seconds=RUN_SECONDS)
        if not made.error:
            print(clip(made.printed, student_code.MOST_PRINTED), end="")
            return made.result
        with speaking(self.lesson.language):
            message, gave = _stopped(made.error)
            return StoppedPanel(message, _labelled({"gave": gave}, made)).widget()

    @property
    def anothers(self) -> bool:
        """Whether the code that waits was first run here by another student."""
        if not (self.waiting and self.lesson.who.follows):
            return False
        me = names.file_name(self.lesson.student), names.released_file_name(self.lesson.student)
        return self._authors.read().get(self.waiting.code, me[0]) not in me

    def settle(self, ask: bool) -> None:
        """Record the result that waits; unless we may `ask`, and it may not be this student's."""
        who, result, name = self.lesson.who, self.waiting, self.exercise.name
        if not result or (ask and (not who.confirmed or self.anothers)):
            return
        if who.name:  # code with no name waits on, for its author's
            self.waiting = None
            self._sign(result)
        self.lesson.save(lambda work: work.exercises.update({name: result.status}), "exercises")

    def _sign(self, result: Run) -> None:
        author = names.file_name(result.student or self.lesson.student)
        if self.lesson.who.follows and result.code:
            self._authors.change(lambda authors: authors.setdefault(result.code, author))

    def student_changed(self, before: str) -> None:
        if before and not names.same(before, self.lesson.student):
            self.hints, self.solution_shown = 0, False
            if self.waiting and self.waiting.student:
                self._sign(self.waiting)
                self.waiting = None
        self.settle(ask=True)

    def __repr__(self) -> str:
        return f"<Exercise {self.exercise.name}>"


class Checked(HasPanel):
    """What came of a check. It shows itself with the hints and the model solution."""

    def __init__(self, task: Task, outcome: Outcome) -> None:
        self.task = task
        self.verdict, self.message, self.details, _ = outcome

    def panel(self) -> Panel:
        return ExercisePanel(self)

    def __repr__(self) -> str:
        return f"<Exercise {self.task.exercise.name}: {self.verdict}>"


def _stopped(error: BaseException) -> tuple[str, str]:
    """Why a call did not return, and the error if it was the student's own."""
    if isinstance(error, TooLong | KeyboardInterrupt):
        return say("exercise.too_long"), ""
    if isinstance(error, Waits | SystemExit):
        return say("exercise.waits"), ""
    return say("exercise.raised"), clip(f"{type(error).__name__}: {error}", MOST_QUOTED)


def _labelled(details: dict[str, str], made: Call) -> tuple[tuple[str, str], ...]:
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
