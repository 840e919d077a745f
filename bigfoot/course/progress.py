"""Saved progress: one file for each student and lesson, changed under a lock."""

import hashlib
import json
import os
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock

from bigfoot import files
from bigfoot.course.work import LIMIT, PROGRESS, VERSION, BadHandIn, Work, read_hand_in
from bigfoot.locale import fold, say

Change = Callable[[Work], object]


def file_name(student: str, class_code: str) -> str:
    """A name that any file system takes, and that no two students share."""
    digest = hashlib.sha256(json.dumps([fold(student), fold(class_code)]).encode()).hexdigest()
    readable = re.sub(r"\W", "", fold(student))[:30]
    return f"{readable or 'unnamed'}-{digest[:8]}"


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


class Progress:
    """The file is the truth, since another notebook may have added to it."""

    def __init__(self, folder: Path, lesson: str, student: str, class_code: str) -> None:
        self.path = _home(folder) / f"{lesson}-{file_name(student, class_code)}.json"
        self.hand_in_path = folder / f"hand-in-{self.path.name}"
        self._who = (lesson, student, class_code)
        self._unsaved: list[Change] = []
        self._set_aside = ""

    @property
    def saved(self) -> bool:
        return not self._unsaved

    @property
    def notices(self) -> list[str]:
        damaged = [say("course.set_aside", name=self._set_aside)] if self._set_aside else []
        return damaged + ([] if self.saved else [say("course.unsaved")])

    def read(self) -> Work:
        try:
            try:
                work = self._stored()
            except BadHandIn:
                with _lock(self.path):
                    work = self._stored_or_afresh()
        except OSError:
            work = Work(*self._who)
        return self._with_unsaved(work)

    def change(self, change: Change) -> None:
        """Save a change. If that fails it is kept in memory, and saved with the next one."""
        self._unsaved.append(change)
        with suppress(OSError), _lock(self.path):
            work = self._with_unsaved(self._stored_or_afresh())
            work.saved = now()
            files.write(self.path, work.text(PROGRESS))
            self._unsaved.clear()

    def handed_in(self) -> Work | None:
        """The work in the hand-in beside the notebook, if there is one that can be read."""
        try:
            return read_hand_in(files.read_bytes(self.hand_in_path, LIMIT))
        except (OSError, ValueError):
            return None

    def _with_unsaved(self, work: Work) -> Work:
        for change in self._unsaved:
            change(work)
        return work

    def _stored(self) -> Work:
        if self.path.exists():
            with self.path.open("rb") as file:
                work = read_hand_in(file.read(LIMIT + 1), PROGRESS)
        else:  # a folder carried on a memory stick often leaves its hidden files behind
            work = (not self._set_aside and self.handed_in()) or Work(*self._who)
        work.lesson, work.student, work.class_code = self._who
        return work

    def _stored_or_afresh(self) -> Work:
        try:
            return self._stored()
        except BadHandIn:
            self._set_aside = str(Path(*files.set_aside(self.path).parts[-3:]))
            return Work(*self._who)


def remembered(folder: Path) -> str:
    """The name last given in this notebook, or else in any notebook in this folder."""
    names = _names(folder)
    return names.get(_notebook(), names.get("", ""))


def remember(folder: Path, student: str) -> None:
    path = _home(folder) / "names.json"
    with suppress(OSError), _lock(path):
        names = _names(folder) | {"": student, _notebook(): student}
        files.write(path, json.dumps({"version": VERSION, "names": names}, indent=1))


def _names(folder: Path) -> dict[str, str]:
    try:
        names = json.loads(files.read_bytes(_home(folder) / "names.json", LIMIT))["names"]
        return {notebook: name for notebook, name in names.items() if isinstance(name, str)}
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return {}  # the student types it again, and their work is found by it


def _notebook() -> str:
    return Path(os.environ.get("JPY_SESSION_NAME", "")).name


def _home(folder: Path) -> Path:
    return folder / files.HIDDEN_FOLDER / "progress"


def _lock(path: Path) -> FileLock:
    path.parent.mkdir(parents=True, exist_ok=True)
    return FileLock(path.with_suffix(".lock"), timeout=10)  # its Timeout is an OSError
