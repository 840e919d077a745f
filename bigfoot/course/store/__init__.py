"""A student's work in one lesson: read once and written once for each change. It has no screen."""

import time
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from typing import Protocol
from weakref import WeakKeyDictionary

from bigfoot import files, names
from bigfoot.course.marks import mark, mark_one
from bigfoot.course.outlines import Outline
from bigfoot.course.store.progress import ProgressFile, now
from bigfoot.course.work import HAND_IN, LIMIT, Answers, Work, read_hand_in
from bigfoot.locale import clip, fold, say


class WorkListener(Protocol):
    """Anything that a store tells of its changes, such as a panel that shows the work."""

    def work_changed(self, topic: str) -> None:
        """`topic` is the part that changed, such as "question.spam"; "" if any part may have."""


class WorkStore:
    """Saves one lesson's work for whoever is doing it, and tells its listeners of each change."""

    def __init__(
        self, folder: Path, outline: Outline, class_code: str, student: Callable[[], str]
    ) -> None:
        self.folder, self.outline, self.class_code = folder, outline, class_code
        self.student = student  # gives the name of whoever that is now
        self.listeners: WeakKeyDictionary[WorkListener, None] = WeakKeyDictionary()  # in order
        self.takes_unnamed = False
        self._files: dict[str, ProgressFile] = {}

    def listen(self, listener: WorkListener) -> None:
        self.listeners[listener] = None

    @property
    def file(self) -> ProgressFile:
        return self._file_of(self.student())

    def _file_of(self, student: str) -> ProgressFile:
        if student not in self._files:
            self._files[student] = ProgressFile(self.folder, self.outline, student, self.class_code)
        return self._files[student]

    @property
    def work(self) -> Work:
        """What is saved. Work with no name shows in anyone's, until someone takes it."""
        work = self.file.read()
        if unnamed := self._unnamed():
            self._adopt(work := deepcopy(work), unnamed)
        return work

    @property
    def in_a_test(self) -> bool:
        """Whether this is a test that the student has not yet ended."""
        return self.outline.test and not self.work.ended

    def save(self, change: Callable[[Work], object], topic: str = "") -> None:
        def apply(work: Work) -> None:
            nonlocal topic
            topic = topic if work == shown else ""  # another notebook has added to it
            change(work)

        with names.one_thread:
            self.take_unnamed()
            shown = self.file.read()
            self.file.change(apply)
            for listener in list(self.listeners):
                listener.work_changed(topic)

    # Work that was done before any name was given

    def _unnamed(self) -> Work | None:
        if self.student() and (self.takes_unnamed or "" in self._files):
            unnamed = self._file_of("").read()
            return unnamed if unnamed.begun else None
        return None

    def take_unnamed(self) -> None:
        if unnamed := self._unnamed():
            self.file.change(lambda work: self._adopt(work, unnamed))
            if self.file.saved:
                self._file_of("").change(lambda work: work.take(Work(self.outline.name)))

    def _adopt(self, work: Work, unnamed: Work) -> None:
        """It keeps the numbers that it had."""
        if self.outline.test and work.begun:
            return
        for id, question in self.outline.questions.items():
            gains = mark_one(unnamed, question).points > mark_one(work, question).points
            if gains or not work.records(id):
                for old in unnamed.records(id):
                    work.put(id, replace(old, attempts=list(old.attempts), unnamed=True))
        work.predictions = unnamed.predictions | work.predictions
        work.exercises = unnamed.exercises | work.exercises
        if unnamed.ended:
            work.ended, work.saved = True, unnamed.saved

    # Hand-ins

    def hand_in_text(self) -> str:
        """The contents of the hand-in. This ends a test."""
        for pause in (0, 0.1, 0.4):  # a virus scanner or a syncing program soon lets go
            time.sleep(pause)
            self.file.reload()
            if self.file.readable:
                break
        if not (self.file.readable or self.work.begun):
            raise ValueError(say("course.no_blank_hand_in"))
        if self.in_a_test and self.work.begun:
            ended = now()
            self.save(lambda work: work.end(ended))
        work = deepcopy(self.work)
        work.stamp(now())
        for id, question in self.outline.questions.items():
            work.questions.setdefault(id, Answers(question.version))
        work.earned = [id for id, each in mark(work, self.outline).items() if each.points]
        return work.text(HAND_IN, points=len(work.earned))

    def keep_copy(self, text: str) -> Path:
        """Write a hand-in beside the notebook, never over one that holds other work."""
        work, path = read_hand_in(text.encode()), self.file.hand_in_path
        try:
            path = next(each for each in files.numbered(path) if _replaceable(each, work))
            files.write(path, text)
        except OSError as error:
            words = say("course.unwritable", name=path.name, reason=error.strerror)
            raise ValueError(words) from None
        return path

    def accepted(self, data: bytes) -> Work:
        """The work in a hand-in from another computer, if it belongs to this lesson and class."""
        brought = read_hand_in(data)
        if brought.lesson != self.outline.name:
            raise ValueError(say("bring.other_lesson", lesson=clip(brought.lesson)))
        if fold(brought.class_code) != fold(self.class_code):
            key = "bring.other_class" if brought.class_code else "bring.no_class"
            raise ValueError(say(key, code=clip(brought.class_code)))
        if not brought.student:
            raise ValueError(say("bring.no_name"))
        return brought

    def add(self, other: Work) -> None:
        """Merge in work that this student did elsewhere."""
        file = self.file
        self.save(lambda work: file.add(work, other))


def _replaceable(path: Path, work: Work) -> bool:
    with suppress(OSError, ValueError):
        return work.includes(read_hand_in(files.read_bytes(path, LIMIT)))
    return not path.exists()
