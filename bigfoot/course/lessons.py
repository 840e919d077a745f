"""`bf.lesson`: one student's lesson, from which a notebook gets all of its widgets."""

import warnings
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakKeyDictionary, WeakValueDictionary

from markupsafe import Markup

from bigfoot import files, locale
from bigfoot.course.marks import Mark, mark, mark_one, variant_for
from bigfoot.course.outlines import Outline, outline
from bigfoot.course.panels.figure import FigurePanel
from bigfoot.course.panels.prediction import PredictionPanel
from bigfoot.course.panels.question import QuestionPanel
from bigfoot.course.panels.student import Finish, Start
from bigfoot.course.progress import Change, Progress, now, remember, remembered
from bigfoot.course.questions import HINTS, Feedback, Solution, Template, Variant
from bigfoot.course.settings import read_settings
from bigfoot.course.work import HAND_IN, LONGEST_NAME, MOST_ATTEMPTS, Answers, Work
from bigfoot.display.panel import HasPanel, Panel
from bigfoot.locale import fold, say, unknown

T = TypeVar("T")

_open: "WeakValueDictionary[tuple[str, Path, str], Lesson]" = WeakValueDictionary()


def lesson(name: str, student: str | None = None, folder: files.StrPath = ".") -> "Lesson":
    """Open a lesson, or resume it. With no student, it is whoever last gave their name here."""
    contents, place = outline(name), Path(folder).expanduser().resolve()
    settings = read_settings(place)
    if settings.language:
        locale.suggest_language(settings.language)
    if student is not None:
        return Lesson(contents, place, settings.class_code, student)
    # When its cell is run again, the widgets further down must still belong to the same lesson.
    key = (contents.name, place, settings.class_code)
    if (opened := _open.get(key)) is None:
        opened = _open[key] = Lesson(contents, place, settings.class_code, "")
    if not opened.student and (known := remembered(place)):
        opened._become(known)
    return opened


class ById(dict[str, T]):
    def __missing__(self, id: str) -> T:
        raise ValueError(unknown("lesson_part", id, self))


class Lesson(HasPanel):
    def __init__(self, contents: Outline, folder: Path, class_code: str, student: str) -> None:
        self.outline, self.name = contents, contents.name
        self.folder, self.class_code = folder, class_code
        self.student = _tidy(student)
        self._files: dict[str, Progress] = {}
        self._panels: WeakKeyDictionary[Any, str] = WeakKeyDictionary()
        self.questions = ById({id: Question(self, q) for id, q in contents.questions.items()})
        self.exercises = ById({id: make(self) for id, make in contents.exercises.items()})

    # What a notebook's cells show

    def start(self) -> object:
        """The box for the student's name, and how far they have got."""
        return Start(self).widget()

    def predict(self, id: str) -> object:
        """A prediction to make. The answer comes only after it."""
        return PredictionPanel(self, _part(self.outline.predictions, id)()).widget()

    def explore(self, id: str | None = None) -> object:
        """The lesson's own widget; or one of them, where it has several."""
        explorers = self.outline.explorers
        return _part(explorers, id or next(iter(explorers)))().widget()

    def figure(self, id: str) -> object:
        drawn = _part(self.outline.figures, id)()
        if isinstance(drawn, Markup):
            return FigurePanel(id, drawn, self.name).widget()
        return drawn

    def finish(self) -> object:
        """The points so far, and the button that hands them in."""
        return Finish(self).widget()

    def hand_in(self) -> Path:
        """Write the file for the teacher beside the notebook, and return its path."""
        name, text = self.hand_in_file()
        path, earlier = self.folder / name, self.progress.handed_in()
        try:
            if not (earlier and self.work.includes(earlier)):
                path = files.unused(path)
            files.write(path, text)
        except OSError as error:
            raise ValueError(say("course.unwritable", name=name, reason=error.strerror)) from None
        return path

    # What the widgets use

    @property
    def progress(self) -> Progress:
        if self.student not in self._files:
            who = (self.name, self.student, self.class_code)
            self._files[self.student] = Progress(self.folder, *who)
        return self._files[self.student]

    @property
    def work(self) -> Work:
        """What is saved, without any answers to a version of a question that is gone."""
        return self._current(self.progress.read())

    def _current(self, work: Work) -> Work:
        for id, question in self.outline.questions.items():
            if id in work.questions and work.questions[id].version != question.version:
                del work.questions[id]
        return work

    def save(self, change: Change, topic: str) -> None:
        """Change the saved work, and then redraw the widgets that show this topic."""
        self.progress.change(lambda work: change(self._current(work)))
        for panel, shown in list(self._panels.items()):
            if shown in ("", topic):
                panel.refresh()
        if not self._panels:
            for notice in self.progress.notices:
                warnings.warn(notice, stacklevel=4)

    def watch(self, panel: object, topic: str = "") -> None:
        """Redraw this panel when the student, or the topic, changes. "" is every topic."""
        self._panels[panel] = topic

    def record_exercise(self, id: str, passed: bool) -> None:
        status = "passed" if passed else "failed"
        self.save(lambda work: work.exercises.update({id: status}), f"exercise.{id}")

    def sign_in(self, student: str) -> None:
        """Go on as this student, now and after a restart."""
        if not fold(student):
            raise ValueError(say("course.name_missing"))
        self._become(student)
        remember(self.folder, self.student)

    def _become(self, student: str) -> None:
        unnamed, so_far = None if self.student else self.progress, self.work
        self.student = _tidy(student)
        if unnamed and (so_far.questions or so_far.predictions or so_far.exercises):
            self.progress.change(lambda work: _adopt(work, so_far))
            if self.progress.saved:
                unnamed.change(_clear)
        for panel in list(self._panels):
            panel.move_on()
            panel.refresh()

    def hand_in_file(self) -> tuple[str, str]:
        """The hand-in's name and contents."""
        work = self.work
        work.saved = now()
        for id, question in self.outline.questions.items():
            work.questions.setdefault(id, Answers(question.version))
        points = sum(each.points for each in mark(work).values())
        return self.progress.hand_in_path.name, work.text(HAND_IN, points=points)

    def panel(self) -> Panel:
        return Start(self)

    def __repr__(self) -> str:
        return f"<Lesson {self.name}>"


class Question(HasPanel):
    """A question with this student's numbers. Everything asked of it is saved."""

    def __init__(self, lesson: Lesson, template: Template) -> None:
        self.lesson, self.template = lesson, template
        self.id, self.kind = template.id, template.kind

    @property
    def variant(self) -> Variant:
        return variant_for(self.lesson.work, self.template)

    @property
    def text(self) -> str:
        return self.variant.text

    @property
    def choices(self) -> dict[str, str]:
        """For a multiple choice: what `check` takes -> its words."""
        return self.variant.choices

    @property
    def answers(self) -> Answers:
        return self.lesson.work.questions.get(self.id, Answers(self.template.version))

    @property
    def mark(self) -> Mark:
        return mark_one(self.lesson.work, self.template)

    def check(self, answer: object) -> Feedback:
        """Judge an answer. It costs no attempt if it is unclear, or the same as the last."""
        variant, typed = self.variant, str(answer)
        feedback = variant.check(typed)
        if self.kind == "choice":
            typed = feedback.mistake or str(variant.answer)

        def add(answers: Answers) -> None:
            if fold(typed) not in map(fold, answers.attempts[-1:]):
                answers.attempts[MOST_ATTEMPTS - 1 :] = [typed.strip()]

        if feedback.verdict != "unclear" and not self.mark.solved:
            self._save(add)
        return feedback

    def hint(self) -> str:
        """The next hint."""
        self._save(lambda answers: setattr(answers, "hints", min(answers.hints + 1, HINTS)))
        return self.variant.hints[self.answers.hints - 1]

    def solution(self) -> Solution:
        """The worked solution. Opening it before a right answer gives up the point."""

        def opened(answers: Answers) -> None:
            if answers.solution_after is None:
                answers.solution_after = len(answers.attempts)

        self._save(opened)
        return self.variant.solution

    def _save(self, change: Callable[[Answers], object]) -> None:
        version = self.template.version
        self.lesson.save(
            lambda work: change(work.questions.setdefault(self.id, Answers(version))),
            f"question.{self.id}",
        )

    def panel(self) -> Panel:
        return QuestionPanel(self)

    def __repr__(self) -> str:
        return f"<Question {self.id}>"


def _part(parts: Mapping[str, T], id: str) -> T:
    return ById(parts)[id]


def _tidy(student: object) -> str:
    name = " ".join(str(student).encode(errors="replace").decode().split())
    if len(name) > LONGEST_NAME:
        raise ValueError(say("course.name_too_long", most=LONGEST_NAME))
    return name if fold(name) else ""


def _adopt(work: Work, unnamed: Work) -> None:
    """What was done before the name was given stays, with the numbers that it had."""
    for id, old in unnamed.questions.items():
        moved = Answers(old.version, list(old.attempts), old.hints, old.solution_after, True)
        work.questions.setdefault(id, moved)
    work.predictions = unnamed.predictions | work.predictions
    work.exercises = unnamed.exercises | work.exercises


def _clear(work: Work) -> None:
    work.questions, work.predictions, work.exercises = {}, {}, {}
