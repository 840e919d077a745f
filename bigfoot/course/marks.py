"""Points, worked out afresh from what was typed. The student and the teacher see the same."""

from typing import NamedTuple

from bigfoot.course.outlines import outline
from bigfoot.course.questions import Template, Variant, Verdict
from bigfoot.course.work import Answers, Work


class Mark(NamedTuple):
    points: int = 0
    verdicts: tuple[Verdict, ...] = ()  # of each attempt, up to the first that is right
    mistakes: tuple[str | None, ...] = ()  # likewise: its named mistake, if it has one
    hints: int = 0
    gave_up: bool = False  # the solution was opened before any right answer
    changed: bool = False  # it answers another version of the question, and was not marked

    @property
    def first(self) -> Verdict | None:
        """How the first attempt went."""
        return self.verdicts[0] if self.verdicts else None

    @property
    def solved(self) -> bool:
        return "right" in self.verdicts


def mark(work: Work) -> dict[str, Mark]:
    """A mark for each question that the lesson now has. An unknown lesson is a ValueError."""
    return {id: mark_one(work, question) for id, question in outline(work.lesson).questions.items()}


def mark_one(work: Work, question: Template) -> Mark:
    answers = work.questions.get(question.id, Answers(question.version))
    opened = answers.solution_after
    if not answers.attempts:
        return Mark(hints=answers.hints, gave_up=opened is not None)
    if answers.version != question.version:
        return Mark(changed=True)
    variant = variant_for(work, question)
    verdicts: list[Verdict] = []
    mistakes: list[str | None] = []
    gave_up = opened is not None
    for before, typed in enumerate(answers.attempts):
        verdict, mistake = variant.judge(typed)
        if verdict != "unclear":
            verdicts.append(verdict)
            mistakes.append(mistake)
        if verdict == "right":
            gave_up = opened is not None and opened <= before
            break
    earned = "right" in verdicts[: question.tries] and not gave_up
    return Mark(int(earned), tuple(verdicts), tuple(mistakes), answers.hints, gave_up)


def variant_for(work: Work, question: Template) -> Variant:
    """The numbers that this work was done with."""
    answers = work.questions.get(question.id)
    return question.variant("" if answers and answers.unnamed else work.student, work.class_code)
