"""What one student did in one lesson. Saved progress and the hand-in are both this, as JSON."""

import json
from dataclasses import asdict, dataclass, field
from typing import Any, TypeVar

from bigfoot import files
from bigfoot.locale import say

VERSION = 1
PROGRESS, HAND_IN = "bigfoot progress", "bigfoot hand-in"
LIMIT = files.MEGABYTE
MOST_ATTEMPTS = 50
LONGEST_NAME = 200

T = TypeVar("T")


class BadHandIn(ValueError):
    """`reason` is "torn", "newer", "notebook", "too_big" or "other"; the message says it."""

    def __init__(self, reason: str) -> None:
        super().__init__(say(f"hand_in.{reason}", limit=LIMIT // files.MEGABYTE))
        self.reason = reason


@dataclass
class Answers:
    """The work on one question."""

    version: int = 1  # the question's
    attempts: list[str] = field(default_factory=list)  # as typed; unclear ones are not kept
    hints: int = 0
    solution_after: int | None = None  # how many attempts came before the solution was opened
    unnamed: bool = False  # begun before the name was given, so with the numbers for no name


@dataclass
class Work:
    lesson: str
    student: str = ""
    class_code: str = ""
    saved: str = ""  # UTC, as 2030-01-31T09:30:00Z, which sorts by time
    questions: dict[str, Answers] = field(default_factory=dict)
    predictions: dict[str, str] = field(default_factory=dict)
    exercises: dict[str, str] = field(default_factory=dict)  # "passed" or "failed"

    def includes(self, earlier: "Work") -> bool:
        """Whether every attempt in some other work is in this too."""
        return all(
            set(answers.attempts) <= set(self.questions.get(id, Answers()).attempts)
            for id, answers in earlier.questions.items()
        )

    def text(self, format: str, **more: object) -> str:
        whole = {"format": format, "version": VERSION, **more, **asdict(self)}
        return json.dumps(whole, ensure_ascii=False, indent=1) + "\n"


def read_hand_in(data: bytes, format: str = HAND_IN) -> Work:
    """The work in a file's bytes. Raises BadHandIn. Any points that it states are not read."""
    if len(data) > LIMIT:
        raise BadHandIn("notebook" if b'"cell_type"' in data[:2000] else "too_big")
    try:
        text = files.decode(data)
    except ValueError:
        raise BadHandIn("other") from None
    try:
        whole = json.loads(text)
    except (ValueError, RecursionError):
        ours = format in text or '{"format":"bigfoot'.startswith("".join(text.split())[:18])
        raise BadHandIn("torn" if ours else "other") from None
    if not isinstance(whole, dict) or whole.get("format") != format:
        raise BadHandIn("notebook" if isinstance(whole, dict) and "cells" in whole else "other")
    if _typed(whole.get("version"), int) > VERSION:
        raise BadHandIn("newer")
    lesson, student, code, saved = (
        _typed(whole.get(key), str) for key in ("lesson", "student", "class_code", "saved")
    )
    questions, predictions, exercises = (
        _typed(whole.get(key), dict) for key in ("questions", "predictions", "exercises")
    )
    return Work(
        lesson,
        student,
        code,
        saved,
        {_typed(id, str): _answers(_typed(entry, dict)) for id, entry in questions.items()},
        {_typed(id, str): _typed(typed, str) for id, typed in predictions.items()},
        {_typed(id, str): _typed(status, str) for id, status in exercises.items()},
    )


def _answers(entry: dict[str, Any]) -> Answers:
    attempts, opened = _typed(entry.get("attempts"), list), entry.get("solution_after")
    return Answers(
        _typed(entry.get("version"), int),
        [_typed(attempt, str) for attempt in attempts[:MOST_ATTEMPTS]],
        _typed(entry.get("hints"), int),
        None if opened is None else _typed(opened, int),
        _typed(entry.get("unnamed"), bool),
    )


def _typed(value: Any, kind: type[T]) -> T:
    if type(value) is not kind or (isinstance(value, int) and value < 0):
        raise BadHandIn("torn")
    # JSON can spell half of a character, which could never be written out again.
    if isinstance(value, str) and value.encode(errors="replace").decode() != value:
        raise BadHandIn("torn")
    return value
