"""The verdict on a coding exercise, with its hints and its model solution."""

import re
from typing import TYPE_CHECKING

from markupsafe import Markup, escape

from bigfoot.course.questions import HINTS
from bigfoot.display.html import button, tag
from bigfoot.display.panel import Panel
from bigfoot.locale import say

if TYPE_CHECKING:
    from bigfoot.course.exercises import Report

LOOKS = {  # of the box and the notice, and the words beside the title
    "right": (".earned", ".good", "passed"),
    "wrong": ("", ".bad", "failed"),
    "not started": ("", "", "new"),
}


class ExercisePanel(Panel):
    styles = ("course/course.css", "course/exercise.css")

    def __init__(self, report: "Report") -> None:
        self._report, self._task = report, report.task
        super().__init__()

    def on_hint(self, _: str) -> None:
        self.move_on()
        self._task.hints = min(self._task.hints + 1, HINTS)

    def on_solution(self, _: str) -> None:
        self._task.solution_shown = True

    def draw(self) -> Markup:
        report, task, name = self._report, self._task, self._task.exercise.name
        box, notice, status = LOOKS[report.verdict]
        details = [
            (tag("dt", label), tag("dd", tag("code", text))) for label, text in report.details
        ]
        hints = [
            tag(
                "div.bf-hint",
                tag("b", say("course.hint", n=n)),
                tag("p", _with_code(task.exercise.say(f"hint{n}"))),
            )
            for n in range(1, task.hints + 1)
        ]
        model = tag("b", say("exercise.model")), tag("pre", task.exercise.solution)
        solution = tag("div.bf-solution", model, tabindex=-1, data_focus=True)
        return tag(
            f"div.bf-lesson.bf-box.bf-exercise{box}",
            tag(
                "div.bf-heading",
                tag("b", task.lesson.outline.exercise_title(name)),
                tag("span.bf-standing", say(f"course.exercise.{status}")),
            ),
            tag(f"p.bf-notice{notice}", _with_code(report.message)),
            tag("dl", details) if details else None,
            tag("div", hints, solution if task.solution_shown else None, aria_live="polite"),
            None if task.solution_shown else tag("div.bf-line.bf-help", self._next_help()),
        )

    def _next_help(self) -> Markup:
        hints = self._task.hints
        if hints == HINTS or self._report.verdict == "right":
            return button(say("exercise.show_model"), "solution", data_focus=True)
        return button(say("course.another_hint" if hints else "course.first_hint"), "hint")

    def __repr__(self) -> str:
        return repr(self._report)


def _with_code(text: str) -> Markup:
    """Text as HTML, with `these words` as code."""
    return Markup(re.sub(r"`(.+?)`", r"<code>\1</code>", str(escape(text))))
