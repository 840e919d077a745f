"""A question put to a student, for a point or for practice. Everything asked of it is saved."""

from collections.abc import Callable
from typing import NamedTuple

from bigfoot.course.marks import Mark
from bigfoot.course.questions import Feedback, Solution, Variant
from bigfoot.course.questions.wording import on_one_line
from bigfoot.course.work import MOST_ATTEMPTS, Answers
from bigfoot.locale import say, speaking


class Sheet(NamedTuple):
    """A question's numbers, what the student has done with them, and how that is marked."""

    variant: Variant
    answers: Answers
    mark: Mark

    @property
    def left(self) -> int:
        return self.mark.left(self.variant.template.tries)


class Asked:
    @property
    def language(self) -> str:
        raise NotImplementedError

    def sheet(self) -> Sheet:
        raise NotImplementedError

    def save(self, sheet: Sheet, change: Callable[[Answers], object]) -> None:
        """Change the record that this sheet shows."""
        raise NotImplementedError

    def check(self, answer: object) -> Feedback:
        """Judge an answer. It costs no try if it is unclear, or a value that was tried already."""
        sheet = self.sheet()
        variant = sheet.variant
        with speaking(self.language):
            typed = variant.typed(answer).strip()
            feedback = variant.check(typed)
        if variant.kind == "choice":
            typed = feedback.mistake or str(variant.answer)

        def add(answers: Answers) -> None:
            if not was_tried(variant, answers, typed):
                answers.attempts[MOST_ATTEMPTS - 1 :] = [typed]

        if feedback.verdict != "unclear" and not sheet.mark.solved:
            self.save(sheet, add)
        return feedback._replace(message=on_one_line(feedback.message))

    def hint(self) -> str:
        """The next hint."""
        sheet = self.sheet()
        with speaking(self.language):
            if not (hints := sheet.variant.hints):
                return say("course.no_hints")
        taken = min(sheet.answers.hints + 1, len(hints))
        self.save(sheet, lambda answers: setattr(answers, "hints", max(answers.hints, taken)))
        return on_one_line(hints[taken - 1])

    def solution(self) -> Solution:
        """The worked solution. Opening it before a right answer gives up the point."""

        def opened(answers: Answers) -> None:
            if answers.solution_after is None:
                answers.solution_after = len(answers.attempts)

        self.save(sheet := self.sheet(), opened)
        with speaking(self.language):
            return Solution(sheet.variant.answer, on_one_line(sheet.variant.solution.text))


def was_tried(variant: Variant, answers: Answers, typed: str) -> bool:
    return any(variant.same(typed, earlier) for earlier in answers.attempts)
