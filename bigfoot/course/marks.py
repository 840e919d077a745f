"""Points, worked out afresh from what was typed. The student and the teacher see the same."""

from dataclasses import dataclass, replace
from functools import lru_cache

from bigfoot.course import outlines
from bigfoot.course.questions import Template, Variant
from bigfoot.course.questions.keys import Verdict
from bigfoot.course.work import Answers, Work


@dataclass(frozen=True)
class Mark:
    """How one question went for one student: the point, and what led up to it."""

    points: int = 0
    verdicts: tuple[Verdict, ...] = ()  # of each try, up to the first that is right
    mistakes: tuple[str | None, ...] = ()  # likewise: its named mistake, if it has one
    hints: int = 0
    gave_up: bool = False  # the solution was opened before any right answer
    changed: bool = False  # the question has changed, so that what was answered cannot be marked

    @property
    def first(self) -> Verdict | None:
        """How the first attempt went."""
        return self.verdicts[0] if self.verdicts else None

    @property
    def solved(self) -> bool:
        return "right" in self.verdicts

    @property
    def unaided(self) -> bool:
        """Right at the first try, with no hint."""
        return self.first == "right" and not (self.hints or self.gave_up)

    def left(self, tries: int) -> int:
        """Of so many tries, how many more could earn the point."""
        return 0 if self.gave_up or self.solved else max(tries - len(self.verdicts), 0)


@dataclass(frozen=True)
class QuestionState:
    """A question's numbers, what the student has done with them, and how that is marked."""

    variant: Variant
    answers: Answers
    mark: Mark
    in_a_test: bool = False  # until its end there is no help, and the mark is left blank

    @property
    def left(self) -> int:
        return self.mark.left(self.variant.template.tries)

    @property
    def over(self) -> bool:
        """Whether the solution is on show."""
        return self.mark.solved or self.mark.gave_up


def mark(work: Work, outline: outlines.Outline | None = None) -> dict[str, Mark]:
    """A mark for each question that the lesson now has. An unknown lesson is a ValueError."""
    questions = (outline or outlines.outline(work.lesson)).questions
    return {id: mark_one(work, question) for id, question in questions.items()}


def mark_one(work: Work, question: Template) -> Mark:
    answers = answers_to(work, question)
    result = _mark(work, question, answers)
    # Only the end of a test stores an answer that cannot be read. Any other could be read once.
    if result.verdicts or (work.ended and answers.attempts):
        return result
    return replace(result, changed=any(each.attempts for each in work.records(question.id)))


def tries_left(work: Work, question: Template) -> int:
    return mark_one(work, question).left(version_in(work, question).tries)


def rank(mark: Mark, tries: int) -> tuple[int, ...]:
    """Greater for the better record: its point, and then how much of the question it has spent."""
    return mark.points, mark.solved, -mark.left(tries), len(mark.verdicts), mark.changed, mark.hints


def answers_to(work: Work, question: Template) -> Answers:
    """The record that counts. If none is begun, a blank one on the question's latest version."""
    known = [each for each in work.records(question.id) if question.at(each.version)]
    if len(known) > 1:
        return max(known, key=lambda a: rank(_mark(work, question, a), _version(question, a).tries))
    return known[0] if known else Answers(question.version)


def version_in(work: Work, question: Template) -> Template:
    """The version of a question that this work was done on."""
    return _version(question, answers_to(work, question))


def variant_for(work: Work, question: Template) -> Variant:
    """That version, with the numbers that it was done with."""
    return variant_of(work, question, answers_to(work, question))


def mark_answers(variant: Variant, answers: Answers) -> Mark:
    """A value that was tried already, or that cannot be read, is no try."""
    tries, opened = variant.template.tries, answers.solution_after
    tried: list[str] = []
    verdicts: list[Verdict] = []
    mistakes: list[str | None] = []
    gave_up, meaning = opened is not None, variant.key.meaning
    for before, typed in enumerate(answers.attempts):
        verdict, mistake = variant.judge(typed)
        # Only the tries that decide the point are compared, which keeps marking linear.
        again = verdict == "wrong" and any(meaning(typed) == meaning(old) for old in tried[:tries])
        if verdict != "unclear" and not again:
            tried.append(typed)
            verdicts.append(verdict)
            mistakes.append(mistake)
        if verdict == "right":
            gave_up = opened is not None and opened <= before
            break
    points = int("right" in verdicts[:tries] and not gave_up)
    return Mark(points, tuple(verdicts), tuple(mistakes), answers.hints, gave_up)


def _mark(work: Work, question: Template, answers: Answers) -> Mark:
    if answers.attempts:
        done = tuple(answers.attempts), answers.hints, answers.solution_after
        return _marked(_numbers(work, question, answers), *done)
    return Mark(hints=answers.hints, gave_up=answers.solution_after is not None)


def _version(question: Template, answers: Answers) -> Template:
    return question.at(answers.version) or question


def variant_of(work: Work, question: Template, answers: Answers) -> Variant:
    """The numbers of one record."""
    return _drawn(*_numbers(work, question, answers))


def _numbers(work: Work, question: Template, answers: Answers) -> tuple[Template, str, str]:
    return _version(question, answers), "" if answers.unnamed else work.student, work.class_code


# Each click marks the whole lesson again, though only one question has changed.


@lru_cache(maxsize=256)
def _drawn(template: Template, student: str, class_code: str) -> Variant:
    return template.variant(student, class_code)


@lru_cache(maxsize=16_384)  # a live class's server marks a whole school so
def _marked(
    numbers: tuple[Template, str, str], attempts: tuple[str, ...], hints: int, opened: int | None
) -> Mark:
    return mark_answers(_drawn(*numbers), Answers(0, list(attempts), hints, opened))
