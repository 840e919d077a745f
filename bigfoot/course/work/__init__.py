"""What one student did in one lesson. Saved progress and the hand-in are both this, as JSON."""

import json
import re
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from itertools import chain
from typing import Any, TypeVar

from bigfoot import files
from bigfoot.locale import say

VERSION = 1
PROGRESS, HAND_IN = "bigfoot progress", "bigfoot hand-in"
LIMIT = files.MEGABYTE
MOST_ATTEMPTS = 50
MOST_SHELVED = 10

T = TypeVar("T")


class BadHandIn(ValueError):
    """A file that cannot be read. `reason` is "torn", "newer", "notebook", "too_big" or "other"."""

    def __init__(self, reason: str) -> None:
        super().__init__(say(f"hand_in.{reason}", limit=LIMIT // files.MEGABYTE))
        self.reason = reason


@dataclass
class Answers:
    """One student's record of one question: their attempts, hints and look at the solution."""

    version: int = 1  # the question's
    attempts: list[str] = field(default_factory=list)  # as typed; unclear ones are not kept
    hints: int = 0
    solution_after: int | None = None  # how many attempts came before the solution was opened
    unnamed: bool = False  # begun before the name was given, so with the numbers for no name

    @property
    def begun(self) -> bool:
        """A hand-in also holds a blank record for each question that was never touched."""
        return bool(self.attempts or self.hints or self.solution_after is not None)

    def continues(self, earlier: "Answers") -> bool:
        """Whether this is the same record as it was at that moment or later."""
        tried, opened = len(earlier.attempts), self.solution_after
        opened_since = earlier.solution_after is None and (opened or 0) >= tried
        return not earlier.begun or (
            (self.version, self.unnamed) == (earlier.version, earlier.unnamed)
            and self.attempts[:tried] == earlier.attempts
            and self.hints >= earlier.hints
            and (opened == earlier.solution_after or opened_since)
        )


@dataclass
class Work:
    """All that one student did in one lesson: answers, predictions and coding exercises."""

    lesson: str
    student: str = ""
    class_code: str = ""
    saved: str = ""  # UTC, as 2030-01-31T09:30:00Z, which sorts by time; for a test, its end
    questions: dict[str, Answers] = field(default_factory=dict)
    predictions: dict[str, str] = field(default_factory=dict)
    exercises: dict[str, str] = field(default_factory=dict)  # "passed" or "failed"
    # Work on other versions of a question, as when a quiz's numbers were changed.
    shelved: dict[str, list[Answers]] = field(default_factory=dict)
    ended: bool = False  # the student has ended this test

    @property
    def begun(self) -> bool:
        records = [*self.questions.values(), *chain(*self.shelved.values())]
        return bool(any(each.begun for each in records) or self.predictions or self.exercises)

    def records(self, id: str) -> list[Answers]:
        """All that was done on a question, whatever its version."""
        both = [self.questions.get(id), *self.shelved.get(id, ())]
        return [answers for answers in both if answers and answers.begun]

    def record(self, id: str, like: Answers) -> Answers:
        """The record to add to: the one with the same numbers as `like`, or a new one."""
        for answers in self.records(id):
            if (answers.version, answers.unnamed) == (like.version, like.unnamed):
                return answers
        return self.put(id, Answers(like.version, unnamed=like.unnamed))

    def put(self, id: str, answers: Answers) -> Answers:
        """Make this a question's record. One that is in its place is shelved."""
        if (old := self.questions.get(id)) and old.begun:
            self.shelved[id] = [*self.shelved.get(id, ()), old][-MOST_SHELVED:]
        self.questions[id] = answers
        return answers

    def take(self, other: "Work") -> None:
        """Hold what some other work holds, under this one's name."""
        self.questions, self.shelved = other.questions, other.shelved
        self.predictions, self.exercises = other.predictions, other.exercises
        self.saved, self.ended = other.saved, other.ended

    def stamp(self, time: str) -> None:
        # A test keeps the time of its end, however often it is downloaded.
        if not self.ended:
            self.saved = time

    def end(self, time: str) -> None:
        self.stamp(time)
        self.ended = True

    def includes(self, earlier: "Work") -> bool:
        """Whether all that some other work did on its questions is in this too."""
        return all(
            any(mine.continues(answers) for mine in self.records(id))
            for id in {*earlier.questions, *earlier.shelved}
            for answers in earlier.records(id)
        )

    def text(self, format: str, **more: object) -> str:
        whole = {"format": format, "version": VERSION, **more, **asdict(self)}
        return json.dumps(whole, ensure_ascii=False, indent=1) + "\n"


def read_hand_in(data: bytes, format: str = HAND_IN) -> Work:
    """The work in a file's bytes. Raises BadHandIn. Any points that it states are not read."""
    whole = read_json(data, format, VERSION)
    lesson, student, code, saved = (
        typed(whole.get(key), str) for key in ("lesson", "student", "class_code", "saved")
    )
    return Work(
        lesson,
        student,
        code,
        saved,
        by_name(whole.get("questions"), _answers),
        by_name(whole.get("predictions"), lambda said: typed(said, str)),
        by_name(whole.get("exercises"), lambda status: typed(status, str)),
        by_name(whole.get("shelved", {}), _shelf),
        typed(whole.get("ended", False), bool),
    )


def read_json(data: bytes, format: str, newest: int) -> dict[str, Any]:
    """One of our files, of this format and no newer than this version. Raises BadHandIn."""
    if len(data) > LIMIT:
        raise BadHandIn("notebook" if b'"cell_type"' in data[:2000] else "too_big")
    try:
        # Only a hand-in travels, and may have been saved again by an editor.
        whole = json.loads(files.decode(data) if format == HAND_IN else data)
    except (ValueError, RecursionError):
        plain = re.sub(rb"[^!-~]", b"", data[:200])
        start = b'{"format":"bigfoot'
        ours = start.startswith(plain[: len(start)]) and (plain or not data.strip())
        raise BadHandIn("torn" if ours or format.encode() in data else "other") from None
    if not isinstance(whole, dict) or whole.get("format") != format:
        raise BadHandIn("notebook" if isinstance(whole, dict) and "cells" in whole else "other")
    if typed(whole.get("version"), int) > newest:
        raise BadHandIn("newer")
    return whole


def by_name(table: object, read: Callable[[Any], T]) -> dict[str, T]:
    return {typed(name, str): read(value) for name, value in typed(table, dict).items()}


def _shelf(entries: object) -> list[Answers]:
    return [_answers(entry) for entry in typed(entries, list)[:MOST_SHELVED]]


def _answers(stored: object) -> Answers:
    entry = typed(stored, dict)
    attempts, opened = typed(entry.get("attempts"), list), entry.get("solution_after")
    return Answers(
        typed(entry.get("version"), int),
        [typed(attempt, str) for attempt in attempts[:MOST_ATTEMPTS]],
        typed(entry.get("hints"), int),
        None if opened is None else typed(opened, int),
        typed(entry.get("unnamed"), bool),
    )


def typed(value: Any, kind: type[T]) -> T:
    if type(value) is not kind or (isinstance(value, int) and value < 0):
        raise BadHandIn("torn")
    # JSON can spell half of a character, which could never be written out again.
    if isinstance(value, str) and value.encode(errors="replace").decode() != value:
        raise BadHandIn("torn")
    return value
