"""Saved progress: one file for each student and lesson, and any hand-ins brought back to it."""

from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path

from bigfoot import files, names
from bigfoot.course.outlines import Outline
from bigfoot.course.store.merging import merge
from bigfoot.course.work import LIMIT, PROGRESS, VERSION, Work, read_hand_in
from bigfoot.course.work.json_file import JsonFile
from bigfoot.locale import fold


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def progress_path(folder: Path, lesson: str, student: str, class_code: str) -> Path:
    return names.path_for(folder, f"progress/{lesson}-*.json", student, class_code)


class ProgressFile(JsonFile[Work]):
    """One student's work in one lesson, with what their hand-ins in the folder add to it."""

    def __init__(self, folder: Path, outline: Outline, student: str, class_code: str) -> None:
        path = progress_path(folder, outline.name, student, class_code)
        super().__init__(path, Work, PROGRESS, VERSION)
        self.hand_in_path = folder / f"hand-in-{self.path.name}"
        self._outline, self._student, self._class_code = outline, student, class_code

    def parse(self, data: bytes | None) -> Work:
        who = (self._outline.name, self._student, self._class_code)
        work = Work(*who) if data is None else read_hand_in(data, PROGRESS)
        work.lesson, work.student, work.class_code = who
        # Work with no name moves to the student who claims it, and must not come back.
        if self._student or data is None:
            found = hand_ins(self.hand_in_path.parent, self._student, self._class_code)
            if found := [each for each in found if each.lesson == work.lesson]:
                self.add(work, *found)
        return work

    def add(self, work: Work, *others: Work) -> None:
        """Merge other work of this student's into this."""
        work.take(merge([work, *others], self._outline).work)

    def text(self, contents: Work) -> str:
        contents.stamp(now())
        return contents.text(PROGRESS)


def hand_ins(folder: Path, student: str, class_code: str) -> list[Work]:
    """This student's hand-ins in a folder, whatever a browser or a mail program has named them."""
    found = []
    with suppress(OSError):
        for path in sorted(folder.iterdir()):
            name = path.name.lower()
            if ".json" in name or "hand-in" in name or path.suffix.lower() in ("", ".txt"):
                with suppress(OSError):
                    stat = path.stat()
                    if path.is_file() and stat.st_size <= LIMIT:
                        found.append(_work_in(path, stat.st_size, stat.st_mtime_ns))
    return [
        work
        for work in found
        if work and names.same(work.student, student) and fold(work.class_code) == fold(class_code)
    ]


@lru_cache(maxsize=2048)
def _work_in(path: Path, _size: int, _changed: int) -> Work | None:
    try:
        return read_hand_in(files.read_bytes(path, LIMIT))
    except ValueError:
        return None
