"""A question that checks itself."""

from typing import TYPE_CHECKING

from markupsafe import Markup

from bigfoot.course.marks import Mark
from bigfoot.course.panels.base import LessonPanel, standing
from bigfoot.course.panels.forms import answer_form, typed_in
from bigfoot.course.questions import HINTS, Variant
from bigfoot.course.wording import inline, prose
from bigfoot.display.html import button, join, tag
from bigfoot.locale import say

if TYPE_CHECKING:
    from bigfoot.course.lessons import Question


class QuestionPanel(LessonPanel):
    def __init__(self, question: "Question") -> None:
        self._question = question
        self._unclear = ""
        super().__init__(question.lesson, f"question.{question.id}")

    def on_answer(self, _: str) -> None:
        typed = typed_in(self._question.variant, self._fields)
        feedback = self._question.check(typed)
        self._unclear = feedback.message if feedback.verdict == "unclear" else ""

    def on_hint(self, _: str) -> None:
        self.move_on()
        self._question.hint()

    def on_solution(self, _: str) -> None:
        self._unclear = ""
        self._question.solution()

    def draw(self) -> Markup:
        question = self._question
        variant, answers, mark = question.variant, question.answers, question.mark
        last = answers.attempts[-1] if answers.attempts else ""
        solution = self._solution(variant) if mark.solved or mark.gave_up else None
        # When the hint button goes, the keyboard moves to the last hint, never to "give up".
        hints = [
            tag(
                "div.bf-hint",
                tag("b", say("course.hint", n=n)),
                prose(hint),
                tabindex=-1,
                data_focus=n == HINTS and not solution,
            )
            for n, hint in enumerate(variant.hints[: answers.hints], 1)
        ]
        return tag(
            f"div.bf-lesson.bf-box.bf-question.{standing(mark, question.template.tries)}",
            self._heading(mark),
            prose(variant.text),
            variant.picture,
            tag("div", None if mark.solved else answer_form(variant, say("course.check"), last)),
            tag("div", self._reply(variant, last), hints, solution, aria_live="polite"),
            None if solution else self._help(mark),
            self.notices(),
            data_key=self._lesson.student,
        )

    def _heading(self, mark: Mark) -> Markup:
        template, ids = self._question.template, list(self._lesson.questions)
        key = "exit" if template.id == ids[-1] else "question"
        title = say(f"course.{key}", number=ids.index(template.id) + 1, title=template.title)
        left = template.tries - len(mark.verdicts)
        status = say(f"course.standing.{standing(mark, template.tries)}", n=left)
        who = self._lesson.student
        return tag(
            "div.bf-heading",
            tag("b", title),
            tag("span.bf-note", who) if who else None,
            tag("span.bf-standing", status),
        )

    def _reply(self, variant: Variant, last: str) -> Markup:
        if self._unclear and not self._question.mark.solved:
            return tag("p.bf-notice.bf-reply", self._unclear, " ", say("course.no_attempt"))
        if not last:
            return tag("p", hidden=True)
        verdict, message, _ = variant.check(last)
        shown = variant.choices.get(last, last).replace("**", "")
        if verdict == "right":
            right = tag("b", say("course.is_right", answer=shown))
            return tag("p.bf-notice.bf-reply.good", right, tabindex=-1, data_focus=True)
        wrong = tag("b", say("course.is_wrong", answer=shown))
        return tag("p.bf-notice.bf-reply.bad", wrong, " ", inline(message))

    def _help(self, mark: Mark) -> Markup:
        at_stake = standing(mark, self._question.template.tries) != "practice"
        hint = solution = None
        if mark.hints < HINTS:
            label = say("course.another_hint" if mark.hints else "course.first_hint")
            hint = button(label, "hint")
        if mark.hints >= HINTS or not at_stake:
            label = say("course.give_up" if at_stake else "course.show_solution")
            solution = button(label, "solution")
        return tag("div.bf-line.bf-help", hint, solution)

    def _solution(self, variant: Variant) -> Markup:
        reveal = variant.problem.reveal
        parts = join(prose(variant.solution.text), reveal() if reveal else None)
        return tag(
            "div.bf-solution", tag("b", say("course.solution")), parts, tabindex=-1, data_focus=True
        )

    def __repr__(self) -> str:
        return repr(self._question)
