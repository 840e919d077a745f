"""A lesson's questions on screen: for a point, in a test, and for practice."""

from typing import TYPE_CHECKING

from markupsafe import Markup

from bigfoot.course.asking import Asked, Sheet
from bigfoot.course.panels.asking import AskingPanel, solution
from bigfoot.course.panels.base import LessonPanel, standing, standing_in_a_test
from bigfoot.course.panels.forms import answer_form, heading
from bigfoot.course.practice.rehearsals import Rehearsal, idea_of, looks_alike
from bigfoot.course.questions import Template
from bigfoot.display.html import button, flags, join, notices, tag
from bigfoot.locale import say

if TYPE_CHECKING:
    from bigfoot.course.lessons import Lesson
    from bigfoot.course.scored import Question


class RehearsalPanel(AskingPanel, LessonPanel):
    """A panel in which "Try another" gives a question fresh numbers."""

    records = (*AskingPanel.records, "another")
    _template: Template
    _rehearsal: Rehearsal | None = None

    def _show(self, rehearsal: Rehearsal) -> None:
        self._rehearsal = rehearsal
        self._lesson.practice.file.change(rehearsal.deal)
        self.turn_page()

    def _draw_rehearsal(self, rehearsal: Rehearsal, *buttons: Markup) -> Markup:
        sheet, file = rehearsal.sheet(), self._lesson.practice.file
        over = sheet.mark.solved or sheet.mark.gave_up
        look = ".primary" if over else ""
        # With a new value each time, the keyboard goes on to the new question.
        another = button(say("practice.another"), "another", self.page, look)
        return tag(
            f"div.bf-lesson.bf-box.bf-rehearsal{flags(solved=sheet.mark.solved)}",
            heading(say("practice.title", title=self._template.title), say("practice.no_points")),
            self.body(sheet, another, *buttons),
            notices(file.notices),
            data_key=self.page,
        )


class DrillPanel(RehearsalPanel):
    _rehearsal: Rehearsal

    def __init__(self, lesson: "Lesson", template: Template) -> None:
        self._lesson, self._template = lesson, template
        self.begin_again()
        super().__init__(lesson, f"drill.{template.id}")

    @property
    def asked(self) -> Asked:
        return self._rehearsal

    def begin_again(self) -> None:
        super().begin_again()
        practice, where = self._lesson.practice, (idea_of(self._template), self._template)
        self._rehearsal = practice.resumed(*where) or practice.fresh(*where)

    def on_another(self, _: str) -> None:
        practice, last = self._lesson.practice, self._rehearsal
        practice.file.change(last.deal)
        self._show(practice.fresh(last.idea, self._template, [last.variant]))

    def draw(self) -> Markup:
        return self._draw_rehearsal(self._rehearsal)

    def __repr__(self) -> str:
        return f"<Drill {self._template.id}>"


class QuestionPanel(RehearsalPanel):
    def __init__(self, question: "Question") -> None:
        self._question, self._template = question, question.template
        self._varies: bool | None = None
        super().__init__(question.lesson, f"question.{question.id}")

    @property
    def asked(self) -> Asked:
        return self._rehearsal or self._question

    def begin_again(self) -> None:
        super().begin_again()
        self._rehearsal = None

    def on_another(self, _: str) -> None:
        if self._ended() or not (self._lesson.sitting or self._question.sheet().left):
            self._show(self._fresh())

    def on_back(self, _: str) -> None:
        self._rehearsal = None
        self.turn_page()

    def _ended(self) -> bool:
        return self._lesson.outline.test and not self._lesson.sitting

    def _fresh(self) -> Rehearsal:
        seen = [self._question.variant, *([self._rehearsal.variant] if self._rehearsal else [])]
        return self._lesson.practice.fresh(idea_of(self._template), self._template, seen)

    def draw(self) -> Markup:
        if self._rehearsal:
            back = button(say("practice.back"), "back", look=".quiet")
            return self._draw_rehearsal(self._rehearsal, back)
        sheet = self._question.sheet()
        if self._lesson.outline.test:
            ended = self._ended()
            look = standing_in_a_test(sheet.mark, bool(sheet.answers.attempts), ended)
            status = say(f"test.standing.{look}")
            body = self._after_the_test(sheet) if ended else self._sitting(sheet)
        else:
            look, left = standing(sheet.mark, sheet.left), sheet.left
            status = say(f"course.standing.{look}", n=left)
            body = self.body(sheet, None if left else self._another(sheet), at_stake=left > 0)
        changed = tag("p.bf-notice", say("course.changed")) if sheet.mark.changed else None
        return tag(
            f"div.bf-lesson.bf-box.bf-question.{look}",
            self._heading(sheet, status),
            tag("div", changed),
            body,
            self.notices(),
            data_key=self.page,
        )

    def _heading(self, sheet: Sheet, status: str) -> Markup:
        ids, template = list(self._lesson.questions), sheet.variant.template
        # A test or a quiz has no number, and no exit question.
        key = "exit" if template.id == ids[-1] and self._lesson.outline.number else "question"
        title = say(f"course.{key}", number=ids.index(template.id) + 1, title=template.title)
        who = tag("span.bf-note", self._lesson.student) if self._lesson.student else None
        return heading(title, status, who)

    def _another(self, sheet: Sheet) -> Markup | None:
        if self._varies is None:  # a teacher's question may have only one set of numbers
            self._varies = not looks_alike(self._fresh().variant, sheet.variant)
        return button(say("practice.another"), "another") if self._varies else None

    def _sitting(self, sheet: Sheet) -> Markup:
        variant, form = sheet.variant, None
        if sheet.answers.attempts:
            words = say("test.your_answer", answer=variant.shown(sheet.answers.attempts[0]))
            said = tag("p.bf-kept", words, tabindex=-1, data_focus=True)
        else:
            form, said = answer_form(variant, say("test.save")), self.reply(variant, "")
        parts = (tag("div", form), self.name_check(), tag("div", said, aria_live="polite"))
        return join(self.statement(variant), parts)

    def _after_the_test(self, sheet: Sheet) -> Markup:
        variant, attempts = sheet.variant, sheet.answers.attempts
        self._unclear = self._repeated = ""
        said = self.reply(variant, attempts[0] if attempts else "")
        buttons = tag("div.bf-line.bf-help", self._another(sheet))
        return join(self.statement(variant), said, solution(variant), self.name_check(), buttons)

    def __repr__(self) -> str:
        return repr(self._question)
