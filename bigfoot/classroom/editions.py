"""A quiz's edition: the number that shows whether a key belongs to a printed worksheet."""

import json
import zlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from bigfoot import files
from bigfoot.course.outlines import Outline
from bigfoot.course.quiz import SUFFIX, Quiz, read_quiz
from bigfoot.course.quiz.mends import FIRST_BORROWED
from bigfoot.locale import listing, say


def edition_of(quiz: Quiz, wanted: int | None = None) -> int:
    """Six digits, from all that the quiz says. Paper with four has those of its versions alone."""
    versions = [(id, question.version) for id, question in quiz.questions.items()]
    plain = [(id, n % 100 if n > FIRST_BORROWED else n) for id, n in versions]
    if wanted == 1000 + zlib.crc32(str(plain).encode()) % 9000:
        return wanted
    whole = json.dumps([quiz.name, quiz.table, versions], sort_keys=True)
    return 100_000 + zlib.crc32(whole.encode()) % 900_000


def keep_edition(quiz: Quiz, folder: Path) -> None:
    with suppress(OSError):  # a folder that cannot be written to must not stop the printing
        files.write(_copy(quiz, edition_of(quiz), folder), quiz.handout_files()[quiz.name + SUFFIX])


def in_edition(lessons: Sequence[Outline], edition: int | None, folder: Path) -> list[Outline]:
    """The same lessons, but a quiz that was printed in this edition is as it was then."""
    if not edition:
        return list(lessons)
    chosen = [_as_printed(q, edition, folder) if isinstance(q, Quiz) else q for q in lessons]
    quizzes = [each for each in chosen if isinstance(each, Quiz)]
    found = any(edition_of(quiz, edition) == edition for quiz in quizzes)
    if quizzes and not found and (edition >= 1000 or len(quizzes) == len(lessons)):
        now = listing(edition_of(quiz) for quiz in quizzes)
        raise ValueError(say("command.no_edition", edition=edition, now=now))
    return chosen


def _as_printed(quiz: Quiz, edition: int, folder: Path) -> Quiz:
    copy = _copy(quiz, edition, folder)
    return read_quiz(copy) if edition != edition_of(quiz) and copy.is_file() else quiz


def _copy(quiz: Quiz, edition: int, folder: Path) -> Path:
    return folder / files.HIDDEN_FOLDER / "printed" / f"{quiz.name}-{edition}{SUFFIX}"
