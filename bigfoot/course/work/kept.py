"""A file that is changed a little at a time, and whose troubles never stop a student."""

from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

from bigfoot import files, names
from bigfoot.course.work import LIMIT, BadHandIn
from bigfoot.locale import say

T = TypeVar("T")


class Kept(Generic[T]):
    """The file is the truth, since another notebook may have added to it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.readable = True
        self._last: bytes | None = None  # what the file held when it could last be read
        self._unsaved: list[Callable[[T], object]] = []
        self._set_aside = ""
        self._newer = False

    def parse(self, data: bytes | None) -> T:
        """What these bytes hold; with no file, a blank. Raises BadHandIn."""
        raise NotImplementedError

    def text(self, contents: T) -> str:
        raise NotImplementedError

    @property
    def saved(self) -> bool:
        return not self._unsaved

    @property
    def notices(self) -> list[str]:
        if self._newer and not self.readable:
            return [say("kept.newer")]
        troubles = [
            say("kept.set_aside", name=self._set_aside) if self._set_aside else "",
            "" if self.readable else say("kept.unreadable"),
            "" if self.saved else say("kept.unsaved"),
        ]
        return [trouble for trouble in troubles if trouble]

    def read(self) -> T:
        with names.one_thread:
            try:
                contents, self.readable = self._stored(), True
            except OSError:
                contents, self.readable = self.parse(self._last), False
            for change in self._unsaved:
                change(contents)
            return contents

    def change(self, change: Callable[[T], object]) -> None:
        """Save a change. If that fails it is kept in memory, and saved with the next one."""
        with names.locked(self.path):
            self._unsaved.append(change)
            data = self.text(self.read()).encode()
            if not self.readable:
                return
            try:
                files.write(self.path, data)
            except OSError:
                return
            self._last, self._unsaved = data, []

    def _stored(self) -> T:
        try:
            with self.path.open("rb") as file:
                data: bytes | None = file.read(LIMIT + 1)
        except (FileNotFoundError, NotADirectoryError):
            data = None
        try:
            contents = self.parse(data)
        except BadHandIn as trouble:
            self._newer = trouble.reason == "newer"
            if self._newer:  # not damaged, so it stays for the release that wrote it
                raise OSError(str(trouble)) from None
            self._set_aside = str(Path(*files.set_aside(self.path).parts[-3:]))
            if self._last:
                files.write(self.path, self._last)
            return self.parse(self._last)
        self._last = data
        return contents
