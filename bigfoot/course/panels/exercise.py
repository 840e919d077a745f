"""A coding exercise in a notebook: the check, and the panel that shows its verdict."""

import re
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager

from markupsafe import Markup, escape

from bigfoot import names
from bigfoot.course.exercises import Exercise, Outcome, student_code, why_stopped
from bigfoot.course.exercises.results import ExerciseResults
from bigfoot.course.panels.base import LessonPanel, is_on_screen
from bigfoot.course.panels.forms import heading
from bigfoot.course.panels.styles import STYLES
from bigfoot.course.questions import HINTS
from bigfoot.course.store import WorkStore
from bigfoot.display.html import button, tag
from bigfoot.display.panel import HasPanel, Panel
from bigfoot.display.who import Who
from bigfoot.locale import clip, language, say, speaking

RUN_SECONDS = 15  # a student may ask their sampler for a great many tries
LOOKS = {  # of the box and the notice, and the words beside the title
    "right": (".earned", ".good", "passed"),
    "wrong": ("", ".bad", "failed"),
    "not started": ("", "", "new"),
}


class NotebookExercise:
    """`lesson.exercises["margin"]`: a cell hands it the student's function to check or to run."""

    def __init__(
        self,
        exercise: Exercise,
        store: WorkStore,
        who: Who,
        calling: Callable[[], AbstractContextManager[None]],
    ) -> None:
        self.exercise, self.results = exercise, ExerciseResults(exercise.name, store, who)
        self._calling = calling  # `Lesson.calling`, which speaks the lesson's language

    def check(self, function: Callable[..., object]) -> "CheckResult":
        with self._calling():
            outcome = self.exercise.check(function)
            self.results.add(function, outcome, ask=is_on_screen(self.results.store))
            return CheckResult(self, outcome)

    def run(self, code: Callable[[], object]) -> object:
        """Call the student's code from a cell, so that an error or a loop does not stop Run All."""
        if student_code.blank_helper(code):
            return None
        made = student_code.call(code, seconds=RUN_SECONDS)
        if not made.error:
            print(clip(made.printed, student_code.MOST_PRINTED), end="")
            return made.result
        with self._calling():
            return StoppedPanel(why_stopped(made)).widget()

    def __repr__(self) -> str:
        return f"<Exercise {self.exercise.name}>"


class CheckResult(HasPanel):
    """What `check` returns: the verdict on a student's function, which shows itself as a panel."""

    def __init__(self, checker: NotebookExercise, outcome: Outcome) -> None:
        self.exercise, self.results, self._language = checker.exercise, checker.results, language()
        self.verdict, self.message, self.details, _ = outcome

    def panel(self) -> Panel:
        with speaking(self._language):
            return ExercisePanel(self)

    def __repr__(self) -> str:
        return f"<Exercise {self.exercise.name}: {self.verdict}>"


class ExercisePanel(LessonPanel):
    """Shows whether a student's function passed, with the hints and the model solution."""

    styles = (*STYLES, "course/panels/exercise.css")
    records = ("mine",)

    def __init__(self, checked: CheckResult) -> None:
        self._checked, self._results = checked, checked.results
        self._ran_for = self._results.who.name
        super().__init__(self._results.store, self._results.who, "exercises")

    def begin_again(self) -> None:
        self._ran_for = self._ran_for or self.who.name

    def on_mine(self, _: str) -> None:
        self._results.settle(ask=False)

    def on_hint(self, _: str) -> None:
        self.move_on()
        self._results.hints = min(self._results.hints + 1, HINTS)

    def on_solution(self, _: str) -> None:
        self._results.solution_shown = True

    def draw(self) -> Markup:
        checked, results, exercise = self._checked, self._results, self._checked.exercise
        box, notice, status = LOOKS[checked.verdict]
        title = exercise.say("title")
        if self._ran_for and not names.same(self._ran_for, self.who.name):
            again = tag("p", say("exercise.run_again"))
            return tag("div.bf-lesson.bf-box.bf-exercise", heading(title), again)
        hints = [
            tag(
                "div.bf-hint",
                tag("b", say("course.hint", n=n)),
                tag("p", _with_code(exercise.say(f"hint{n}"))),
            )
            for n in range(1, results.hints + 1)
        ]
        model = tag("b", say("exercise.model")), tag("pre", exercise.solution)
        solution = tag("div.bf-solution", model, tabindex=-1, data_focus=True)
        return tag(
            f"div.bf-lesson.bf-box.bf-exercise{box}",
            heading(title, say(f"course.exercise.{status}")),
            tag(f"p.bf-notice{notice}", _with_code(checked.message)),
            _details(checked.details),
            self._whose(),
            tag("div", hints, solution if results.solution_shown else None, aria_live="polite"),
            None if results.solution_shown else tag("div.bf-line.bf-help", self._next_help()),
        )

    def _whose(self) -> Markup:
        """Why the result has not been recorded, and how to have it recorded."""
        if not self._results.waiting or self._checked.verdict == "not started":
            return tag("div")
        if not self.who.confirmed:
            return tag("div", self.name_line())
        mine = button(say("exercise.mine"), "mine")
        anothers = tag("p.bf-notice", say("exercise.anothers"), " ", mine)
        return tag("div", anothers if self._results.by_another else None)

    def _next_help(self) -> Markup:
        hints = self._results.hints
        if hints == HINTS or self._checked.verdict == "right":
            return button(say("exercise.show_model"), "solution", data_focus=True)
        return button(say("course.another_hint" if hints else "course.first_hint"), "hint")

    def __repr__(self) -> str:
        return repr(self._checked)


class StoppedPanel(Panel):
    """Why a cell that calls the student's code has no result."""

    styles = ExercisePanel.styles

    def __init__(self, outcome: Outcome) -> None:
        self._message, self._details = outcome.message, outcome.details
        super().__init__()

    def draw(self) -> Markup:
        message = tag("p.bf-notice.bad", _with_code(self._message))
        return tag("div.bf-lesson.bf-box.bf-exercise", message, _details(self._details))


def _details(details: Iterable[tuple[str, str]]) -> Markup | None:
    rows = [(tag("dt", label), tag("dd", tag("code", text))) for label, text in details]
    return tag("dl", rows) if rows else None


def _with_code(text: str) -> Markup:
    """Text as HTML, with `these words` as code."""
    return Markup(re.sub(r"`(.+?)`", r"<code>\1</code>", str(escape(text))))
