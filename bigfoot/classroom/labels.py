"""What a teacher's pages call a lesson. A test or a quiz has a title and no number."""

from bigfoot.course.outlines import Outline
from bigfoot.locale import say


def short(lesson: Outline) -> str:
    """As in "Lesson 3"."""
    return say("report.lesson", number=lesson.number) if lesson.number else lesson.title


def full(lesson: Outline) -> str:
    """As in "Lesson 3. Deduction"."""
    if not lesson.number:
        return lesson.title
    return say("paper.lesson", number=lesson.number, title=lesson.title)


def numbered(number: int | None, title: str) -> str:
    """As in "3. Deduction"."""
    return say("report.numbered", number=number, title=title) if number else title
