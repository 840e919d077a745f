"""`bf.lesson`: one student's lesson, from which a notebook gets all of its widgets."""

import time
import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TypeVar
from weakref import WeakKeyDictionary, WeakValueDictionary

from bigfoot import files, locale, names
from bigfoot.course.finding import find_lesson
from bigfoot.course.marks import mark, mark_one
from bigfoot.course.outlines import Outline
from bigfoot.course.panels.figure import FigurePanel
from bigfoot.course.panels.prediction import PredictionPanel
from bigfoot.course.panels.question import DrillPanel
from bigfoot.course.panels.student import Finish, Start
from bigfoot.course.practice.rehearsals import Practice
from bigfoot.course.scored import Question
from bigfoot.course.settings import Settings, read_settings
from bigfoot.course.work import HAND_IN, LIMIT, Answers, Work, read_hand_in
from bigfoot.course.work.progress import Progress, now
from bigfoot.display.panel import HasPanel, Panel
from bigfoot.display.who import Follower, Who, who_is_at
from bigfoot.locale import clip, say, speaking, unknown

T = TypeVar("T")

_open: "WeakValueDictionary[tuple[str, Path, Settings, str], Lesson]" = WeakValueDictionary()


def lesson(name: str, student: str | None = None, folder: files.StrPath = ".") -> "Lesson":
    """Open a lesson, or resume it. With no student, it is whoever last gave their name here."""
    place = Path(folder).expanduser().resolve()
    contents, settings = find_lesson(name, place), read_settings(place)
    who = who_is_at(place, student)
    if student is not None:
        return Lesson(contents, who, settings)
    # When its cell is run again, the widgets further down must still belong to the same lesson.
    edition = getattr(contents, "encoded", contents.name)  # a quiz may have been edited
    key = (edition, place, settings, locale.language(settings.language))
    if (opened := _open.get(key)) is None:
        opened = _open[key] = Lesson(contents, who, settings)
    opened.progress.look_for_hand_ins()
    return opened


class ById(dict[str, T]):
    def __missing__(self, id: str) -> T:
        raise ValueError(unknown("lesson_part", id, self))


class Lesson(HasPanel, Follower):
    def __init__(self, contents: Outline, who: Who, settings: Settings) -> None:
        self.outline, self.name = contents, contents.name
        self.who, self.folder = who, who.folder
        self.settings, self.class_code = settings, settings.class_code
        self.practice = Practice(who, settings.class_code)
        self._files: dict[str, Progress] = {}
        self._panels: WeakKeyDictionary[Panel, str] = WeakKeyDictionary()
        who.tell(self)
        self.questions = ById({id: Question(self, q) for id, q in contents.questions.items()})
        self.exercises = ById({id: make(self) for id, make in contents.exercises.items()})

    @cached_property
    def language(self) -> str:
        """It is settled when the lesson first shows something, and then stays."""
        return locale.language(self.settings.language)

    @property
    def student(self) -> str:
        return self.who.name

    # What a notebook's cells show

    def start(self) -> object:
        """The box for the student's name, and how far they have got."""
        self.who.doubt()
        return Start(self).widget()

    def predict(self, id: str) -> object:
        """A prediction to make. The answer comes only after it."""
        return PredictionPanel(self, ById(self.outline.predictions)[id]()).widget()

    def explore(self, id: str | None = None) -> object:
        """The lesson's own widget; or one of them, where it has several."""
        explorers = self.outline.explorers
        with speaking(self.language):
            return ById(explorers)[id or next(iter(explorers))]().widget()

    def figure(self, id: str) -> object:
        with speaking(self.language):
            return FigurePanel(id, ById(self.outline.figures)[id]()).widget()

    def drill(self, id: str) -> object:
        """A question for practice: no point, and new numbers as often as the student likes."""
        return DrillPanel(self, ById(self.outline.drills)[id]).widget()

    def finish(self) -> object:
        """The points so far, the button that hands them in, and the link to the next lesson."""
        return Finish(self).widget()

    def hand_in(self) -> Path:
        """Write the file for the teacher beside the notebook, and return its path.

        This ends a test's sitting.
        """
        for task in self.exercises.values():
            task.settle(ask=task.anothers)  # a Python call does not wait for "That's me"
        path = self.keep_copy(self.hand_in_text())
        self._warn()
        return path

    # What the widgets use

    @property
    def progress(self) -> Progress:
        return self._progress_of(self.student)

    def _progress_of(self, student: str) -> Progress:
        if student not in self._files:
            self._files[student] = Progress(self.folder, self.outline, student, self.class_code)
        return self._files[student]

    @property
    def work(self) -> Work:
        """What is saved. Work with no name shows in anyone's, until someone takes it."""
        work = self.progress.read()
        if unnamed := self._unnamed():
            self._adopt(work, unnamed)
        return work

    @property
    def sitting(self) -> bool:
        """Whether this is a test that the student has not yet ended."""
        return self.outline.test and not self.work.ended

    @property
    def on_screen(self) -> bool:
        return bool(self._panels)

    def save(self, change: Callable[[Work], object], topic: str) -> None:
        """Change the saved work, and then redraw the widgets that show this topic."""
        with names.one_thread:
            before = self.work
            self.progress.look_for_hand_ins()
            everything = self.work != before or not topic
            self._take_unnamed()
            self.progress.change(change)
            for panel, shown in list(self._panels.items()):
                if everything or shown in ("", topic):
                    panel.refresh()
        self._warn()

    def watch(self, panel: Panel, topic: str = "") -> None:
        """Redraw this panel when the topic changes. "" is every topic."""
        self._panels[panel] = topic

    def _warn(self) -> None:
        if not self.on_screen:
            with speaking(self.language):
                for notice in self.progress.notices:
                    warnings.warn(notice, stacklevel=3)

    # The student's name

    def sign_in(self, student: str) -> None:
        """Go on as this student, now and after a restart."""
        self.who.give(student)

    def student_changed(self, before: str) -> None:
        self.progress.look_for_hand_ins()
        if self.who.confirmed:
            self._take_unnamed()

    def _unnamed(self) -> Work | None:
        if self.student and (self.who.follows or "" in self._files):
            unnamed = self._progress_of("").read()
            return unnamed if unnamed.begun else None
        return None

    def _take_unnamed(self) -> None:
        if unnamed := self._unnamed():
            self.progress.change(lambda work: self._adopt(work, unnamed))
            if self.progress.saved:
                self._progress_of("").change(lambda work: work.take(Work(self.name)))

    def _adopt(self, work: Work, unnamed: Work) -> None:
        """What was done before the name was given stays, with the numbers that it had."""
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
        """The contents of the hand-in. This ends a test's sitting."""
        self.progress.look_for_hand_ins()
        work = self._patiently_read()
        if self.outline.test and work.begun and not work.ended:
            ended = now()
            self.save(lambda sitting: sitting.end(ended), "")
            work = self.work
        work.stamp(now())
        for id, question in self.outline.questions.items():
            work.questions.setdefault(id, Answers(question.version))
        points = sum(each.points for each in mark(work, self.outline).values())
        return work.text(HAND_IN, points=points)

    def _patiently_read(self) -> Work:
        for pause in (0, 0.1, 0.4):  # a virus scanner or a syncing program soon lets go
            time.sleep(pause)
            work = self.work
            if self.progress.readable:
                return work
        if not work.begun:
            with speaking(self.language):
                raise ValueError(say("course.no_blank_hand_in"))
        return work

    def keep_copy(self, text: str) -> Path:
        """Write a hand-in beside the notebook, never over one that holds other work."""
        work, path = read_hand_in(text.encode()), self.progress.hand_in_path
        try:
            path = next(each for each in files.numbered(path) if _replaceable(each, work))
            files.write(path, text)
        except OSError as error:
            with speaking(self.language):
                words = say("course.unwritable", name=path.name, reason=error.strerror)
            raise ValueError(words) from None
        return path

    def bring_in(self, data: bytes) -> None:
        """Go on from a hand-in that was made on another computer, as the student who made it."""
        brought = read_hand_in(data)
        if brought.lesson != self.name:
            raise ValueError(say("bring.other_lesson", lesson=clip(brought.lesson)))
        if locale.fold(brought.class_code) != locale.fold(self.class_code):
            key = "bring.other_class" if brought.class_code else "bring.no_class"
            raise ValueError(say(key, code=clip(brought.class_code)))
        if not brought.student:
            raise ValueError(say("bring.no_name"))
        self.sign_in(brought.student)
        progress = self.progress
        self.save(lambda work: progress.add(work, brought), "")

    def panel(self) -> Panel:
        return Start(self)

    def __repr__(self) -> str:
        return f"<Lesson {self.name}>"


def _replaceable(path: Path, work: Work) -> bool:
    with suppress(OSError, ValueError):
        return work.includes(read_hand_in(files.read_bytes(path, LIMIT)))
    return not path.exists()
