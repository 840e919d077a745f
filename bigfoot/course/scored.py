"""A lesson's question, with this student's numbers: `lesson.questions["spam"]`."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from bigfoot.course.asking import Asked, Sheet
from bigfoot.course.marks import Mark, answers_to, mark_one, variant_for
from bigfoot.course.panels.question import QuestionPanel
from bigfoot.course.questions import Feedback, Solution, Template, Variant
from bigfoot.course.questions.wording import on_one_line
from bigfoot.course.work import Answers, Work
from bigfoot.display.panel import HasPanel, Panel
from bigfoot.locale import say, speaking

if TYPE_CHECKING:
    from bigfoot.course.lessons import Lesson


class Question(Asked, HasPanel):
    def __init__(self, lesson: "Lesson", template: Template) -> None:
        self.lesson, self.template = lesson, template
        self.id, self.kind = template.id, template.kind

    @property
    def language(self) -> str:
        return self.lesson.language

    @property
    def variant(self) -> Variant:
        return variant_for(self.lesson.work, self.template)

    @property
    def text(self) -> str:
        with speaking(self.language):
            return on_one_line(self.variant.text)

    @property
    def choices(self) -> dict[str, str]:
        """For a multiple choice: what `check` takes -> its words."""
        with speaking(self.language):
            return {id: on_one_line(text) for id, text in self.variant.choices.items()}

    @property
    def answers(self) -> Answers:
        return answers_to(self.lesson.work, self.template)

    @property
    def mark(self) -> Mark:
        return self.sheet().mark

    def sheet(self) -> Sheet:
        work, template = self.lesson.work, self.template
        answers = answers_to(work, template)
        hidden = self.lesson.outline.test and not work.ended
        mark = Mark() if hidden else mark_one(work, template)
        return Sheet(variant_for(work, template), answers, mark)

    def save(self, sheet: Sheet, change: Callable[[Answers], object]) -> None:
        def apply(work: Work) -> None:
            if not work.ended:
                change(work.record(self.id, sheet.answers))

        self.lesson.save(apply, f"question.{self.id}")

    def check(self, answer: object) -> Feedback:
        """During a test, the first answer that can be read is kept, and the verdict is "saved"."""
        if not self.lesson.sitting:
            return super().check(answer)
        with speaking(self.language):
            if self.answers.attempts:
                return Feedback("saved", say("test.one_try"))
            feedback, kept = super().check(answer), Feedback("saved", say("test.kept"))
            return feedback if feedback.verdict == "unclear" else kept

    def hint(self) -> str:
        self._not_during_a_test()
        return super().hint()

    def solution(self) -> Solution:
        self._not_during_a_test()
        return super().solution()

    def _not_during_a_test(self) -> None:
        if self.lesson.sitting:
            with speaking(self.language):
                raise ValueError(say("test.no_help"))

    def panel(self) -> Panel:
        return QuestionPanel(self)

    def __repr__(self) -> str:
        return f"<Question {self.id}>"
