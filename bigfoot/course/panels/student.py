"""The first and the last widget of a lesson: the student's name, progress and hand-in."""

from typing import TYPE_CHECKING

from markupsafe import Markup

from bigfoot.course.marks import mark
from bigfoot.course.panels.base import LessonPanel, standing
from bigfoot.course.wording import inline, prose
from bigfoot.display.html import button, join, tag
from bigfoot.locale import say

if TYPE_CHECKING:
    from bigfoot.course.lessons import Lesson

SIGNS = {"earned": "✓", "solved": "✓", "practice": "✕", "begun": "…", "new": ""}


class StudentPanel(LessonPanel):
    def __init__(self, lesson: "Lesson") -> None:
        self._changing = False
        super().__init__(lesson)

    def on_name(self, _: str) -> None:
        self._lesson.sign_in(self._fields.get("name", ""))
        self._changing = False

    def on_change(self, _: str) -> None:
        self._changing = not self._changing

    def name_line(self) -> Markup:
        student, code = self._lesson.student, self._lesson.class_code
        if student and not self._changing:
            words = say("course.working_in" if code else "course.working", name=student, code=code)
            other = button(say("course.not_you"), "change", look=".quiet", data_focus=True)
            return tag("div.bf-line", tag("b.bf-who", words), other)
        box = tag("input", name="name", size=24, autocomplete="off", data_focus=True)
        return tag(
            "form.bf-line",
            tag("label", say("course.name"), " ", box),
            tag("button.bf-button.primary", say("course.use_name"), type="submit"),
            button(say("course.cancel"), "change", look=".quiet") if student else None,
            tag("span.bf-note", say("course.work_stays", name=student)) if student else None,
            data_do="name",
        )

    def standings(self) -> list[tuple[str, str, str]]:
        """For each question: its title, where it stands, and that in words."""
        rows = []
        for id, each in mark(self._lesson.work).items():
            question = self._lesson.outline.questions[id]
            key, left = standing(each, question.tries), question.tries - len(each.verdicts)
            rows.append((question.title, key, say(f"course.standing.{key}", n=left)))
        return rows

    def total(self) -> str:
        marks = mark(self._lesson.work).values()
        solved, points = sum(m.solved for m in marks), sum(m.points for m in marks)
        return say("course.total", solved=solved, questions=len(marks), n=points)


class Start(StudentPanel):
    def draw(self) -> Markup:
        steps = [
            tag(f"span.{key}", SIGNS[key] or number, title=title)
            for number, (title, key, _) in enumerate(self.standings(), 1)
        ]
        return tag(
            "div.bf-lesson.bf-box.bf-student",
            self.name_line(),
            tag("p.bf-note", say("course.saved" if self._lesson.student else "course.why_name")),
            tag("div.bf-line", tag("div.bf-steps", steps, aria_hidden="true"), self.total()),
            tag("p.bf-note", say("course.scoring")),
            self.notices(always=True),
        )


class Finish(StudentPanel):
    _handed: tuple[object, str] = (None, "")  # the work that was handed in, and what came of it

    def on_hand_in(self, _: str) -> None:
        name, text = self._lesson.hand_in_file()
        self.download(name, text)
        try:
            self._lesson.hand_in()
            outcome = "course.handed_in"
        except ValueError:
            outcome = "course.downloaded"
        self._handed = (self._lesson.work, say(outcome, name=name))

    def draw(self) -> Markup:
        lesson, work = self._lesson, self._lesson.work
        begun = bool(work.questions or work.predictions)
        rows = [
            tag(f"li.{key}", tag("span", title), " ", tag("span.bf-standing", words))
            for title, key, words in self.standings()
        ]
        exercises = [
            tag(
                f"li.{'earned' if work.exercises.get(id) == 'passed' else 'new'}",
                tag("span", lesson.outline.exercise_title(id)),
                " ",
                tag("span.bf-standing", say(f"course.exercise.{_status(work.exercises.get(id))}")),
            )
            for id in lesson.exercises
        ]
        return tag(
            "div.bf-lesson.bf-box.bf-student",
            tag("div.bf-heading", tag("b", self.total())),
            tag("ol.bf-marks", rows),
            tag("ul.bf-marks", exercises) if exercises else None,
            self.name_line(),
            self._hand_in() if lesson.student else prose(say("course.name_first")),
            self.notices(always=True),
            # Run All leaves the notebook scrolled down to here.
            tag("p.bf-notice", say("course.scroll_up"), hidden=begun),
        )

    def _hand_in(self) -> Markup:
        handed, outcome = self._handed
        note = None
        if handed == self._lesson.work:
            note = tag("p.bf-notice.good", inline(outcome))
        elif handed and getattr(handed, "student", "") == self._lesson.student:
            note = tag("p.bf-notice", say("course.hand_in_again"))
        send = button(say("course.hand_in"), "hand_in", look=".primary")
        return join(tag("div.bf-line.bf-help", send), tag("div", note, role="status"))


def _status(saved: str | None) -> str:
    return saved if saved in ("passed", "failed") else "new"
