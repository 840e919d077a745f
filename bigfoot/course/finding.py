"""What a folder offers: a lesson or a quiz by its name, and the one that comes after it."""

from contextlib import suppress
from pathlib import Path

from bigfoot.course.outlines import Outline, outline
from bigfoot.course.routes import lessons_named
from bigfoot.course.settings import lessons_given

PRACTICE = "practice.ipynb"


def find_lesson(name: str, folder: Path) -> Outline:
    """One of the kit's lessons, or else a teacher's quiz in this folder."""
    try:
        return outline(name)
    except ValueError:
        from bigfoot.course.quiz import find_quiz  # a lesson need not load the quizzes' reader

        if quiz := find_quiz(str(name), folder):
            return quiz
        raise


def lesson_after(lesson: Outline, folder: Path) -> Outline | None:
    """The next of the lessons that the class was given, or else the next in the course."""
    given = list(lessons_given(folder))
    if lesson.name not in given:  # written by hand, as "gcse" or "1-3"; or not at all
        with suppress(ValueError):
            given = [each.name for each in lessons_named(given)]
    if lesson.name not in given:
        return None
    for name in given[given.index(lesson.name) + 1 :]:
        with suppress(ValueError):
            if offered((later := find_lesson(name, folder)).notebook, lesson, folder):
                return later
    return None


def offered(notebook: str, lesson: Outline, folder: Path) -> bool:
    """An older handout does not say what it holds, but its folder shows it."""
    return (folder / notebook).exists() or not (folder / lesson.notebook).exists()
