"""What every panel of a lesson shares."""

from typing import TYPE_CHECKING

from markupsafe import Markup

from bigfoot.course.marks import Mark
from bigfoot.course.panels.styles import STYLES
from bigfoot.display.html import notices, tag
from bigfoot.display.who import StudentPanel

if TYPE_CHECKING:
    from bigfoot.course.lessons import Lesson


class LessonPanel(StudentPanel):
    """A panel that shows a student's saved work, and follows it."""

    styles = STYLES

    def __init__(self, lesson: "Lesson", topic: str = "") -> None:
        self._lesson, self._language = lesson, lesson.language
        super().__init__(lesson.who)
        lesson.watch(self, topic)

    def notices(self, always: bool = False) -> Markup:
        """Trouble with the saved work. Every panel says so only while it lasts."""
        progress = self._lesson.progress
        told = progress.notices if always or not (progress.saved and progress.readable) else []
        return tag("div", notices(told), role="status")


def standing_in_a_test(mark: Mark, answered: bool, ended: bool) -> str:
    """A key under `test.standing`. Until the end it shows only what has been answered."""
    if not answered:
        return "new"
    return ("earned" if mark.points else "spent") if ended else "answered"


def standing(mark: Mark, left: int) -> str:
    """Where a question stands: a key under `course.standing`."""
    if mark.solved:
        return "earned" if mark.points else "solved"
    if not left:
        return "spent"
    return "begun" if mark.verdicts else "new"
