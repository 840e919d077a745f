"""Saving code, and the result of its check, under the student who wrote it."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bigfoot import names
from bigfoot.course.exercises import Exercise, Outcome, student_code
from bigfoot.course.store import WorkStore
from bigfoot.course.store.progress import now
from bigfoot.course.work import SavedCode, Work, code_to_keep
from bigfoot.course.work.json_file import JsonFile
from bigfoot.display.who import Who


@dataclass
class CodeAuthors:
    """Who first ran each piece of code here, since a shared notebook keeps the last student's."""

    authors: dict[str, str] = field(default_factory=dict)  # by the code's fingerprint


class WaitingResult(NamedTuple):
    """The result of a check, not yet saved because it may be another student's."""

    student: str  # whose name was on screen when it was run
    code: SavedCode
    fingerprint: str  # of the code


class ExerciseResults:
    """Saves one coding exercise's code and results, and remembers which of its hints are open."""

    def __init__(self, exercise: Exercise, store: WorkStore, who: Who) -> None:
        self.exercise, self.store, self.who = exercise, store, who
        self.hints = 0  # kept here, so that they stay open when the cell is run again
        self.solution_shown = False
        self.waiting: WaitingResult | None = None
        path = names.home(who.folder) / "authors.json"
        self._authors = JsonFile(path, CodeAuthors, "bigfoot authors", version=1)
        who.tell(self)

    def add(self, function: object, outcome: Outcome, ask: bool) -> str:
        """Save a check, as soon as it is known whose code it was. Returns the code's text."""
        self.who.back_from_a_break()
        self.who.look()
        lines = [outcome.message, *(f"{label}: {text}" for label, text in outcome.details)]
        said = "\n".join(lines).encode(errors="replace").decode()
        run = SavedCode(student_code.source(function), outcome.verdict == "right", said, now())
        (code,) = code_to_keep([run])
        if outcome.verdict != "not started":
            self.waiting = WaitingResult(self.who.name, code, student_code.fingerprint(function))
            self.settle(ask)
        return code.text

    @property
    def saved(self) -> list[SavedCode]:
        return self.store.work.code.get(self.exercise.name, [])

    @property
    def named(self) -> bool:
        """Whether it is known who is at the screen."""
        return self.who.confirmed and bool(self.who.name or not self.who.follows)

    @property
    def by_another(self) -> bool:
        """Whether the code that waits was first run here by another student."""
        if not (self.waiting and self.who.follows):
            return False
        me = names.file_name(self.who.name), names.released_file_name(self.who.name)
        return self._authors.read().authors.get(self.waiting.fingerprint, me[0]) not in me

    def settle(self, ask: bool) -> None:
        """Save the result that waits; unless we may `ask`, and it may not be this student's."""
        result, id = self.waiting, self.exercise.name
        if not result or (ask and (not self.named or self.by_another)):
            return
        if self.who.name:  # code with no name waits on, for its author's
            self.waiting = None
            self._sign(result)

        def save(work: Work) -> None:
            work.exercises[id] = "passed" if result.code.passed else "failed"
            runs = work.code.get(id, [])
            if not runs or replace(runs[-1], time=result.code.time) != result.code:
                work.code[id] = code_to_keep([*runs, result.code])

        self.store.save(save, "exercises")

    def _sign(self, result: WaitingResult) -> None:
        author = names.file_name(result.student or self.who.name)
        if self.who.follows and result.fingerprint:
            self._authors.change(lambda file: file.authors.setdefault(result.fingerprint, author))

    def student_changed(self, before: str) -> None:
        if before and not names.same(before, self.who.name):
            self.hints, self.solution_shown = 0, False
            if self.waiting and self.waiting.student:
                self._sign(self.waiting)
                self.waiting = None
        self.settle(ask=True)
