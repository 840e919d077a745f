"""Every file in a folder or a zip, however nested. Zips are read in memory, never unpacked."""

import io
import os
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

from bigfoot import files
from bigfoot.locale import clip, say

MOST_FILES = 50_000
MOST_UNPACKED = 1_000 * files.MEGABYTE
DEEPEST = 3  # zips within zips
CLUTTER = ("__MACOSX", "Thumbs.db", "desktop.ini")
UTF8_NAME = 0x800  # a flag in a zip

Found = tuple[str, bytes | str]  # a file's name, and its contents or why they cannot be had


class Collector:
    """Reads no more than `most` bytes of a file, and keeps count against the limits."""

    def __init__(self, most: int) -> None:
        self._most, self._files, self._unpacked = most, 0, 0

    def everything_in(self, source: files.StrPath) -> Iterator[Found]:
        root = Path(source).expanduser()
        if root.is_file():
            yield from self._on_disk(root, "" if _is_zip(root.name) else root.name, root.name)
        elif root.is_dir():
            for folder, inside, names in os.walk(root):
                inside[:] = sorted(name for name in inside if not _is_clutter(name))
                for path in (Path(folder, n) for n in sorted(names) if not _is_clutter(n)):
                    self._count(1, 0)
                    name = path.relative_to(root).as_posix()
                    yield from self._on_disk(path, name, name)
        else:
            raise ValueError(say("collect.nothing", path=clip(source, 200)))

    def _count(self, more_files: int, more_bytes: int) -> None:
        self._files += more_files
        self._unpacked += more_bytes
        if self._files > MOST_FILES or self._unpacked > MOST_UNPACKED:
            size = MOST_UNPACKED // files.MEGABYTE
            raise ValueError(say("collect.too_much", files=MOST_FILES, size=size))

    def _on_disk(self, path: Path, prefix: str, name: str) -> Iterator[Found]:
        try:
            if _is_zip(name) and path.is_file():
                yield from self._in_zip(path, prefix, name, depth=1)
            elif path.is_file() and path.stat().st_size <= self._most:
                yield name, path.read_bytes()
            else:
                yield name, self._too_big(name) if path.is_file() else say("collect.unread")
        except OSError:
            yield name, say("collect.unread")

    def _in_zip(
        self, file: Path | io.BytesIO, prefix: str, name: str, depth: int
    ) -> Iterator[Found]:
        try:
            archive = zipfile.ZipFile(file)
        except (zipfile.BadZipFile, ValueError, NotImplementedError):
            yield name, say("collect.bad_zip")
            return
        with archive:
            members = [m for m in archive.filelist if not (m.is_dir() or _is_clutter(m.filename))]
            self._count(len(members), sum(member.file_size for member in members))
            for member in sorted(members, key=_name):
                inner = f"{prefix}/{_name(member)}" if prefix else _name(member)
                nested = _is_zip(inner) and depth < DEEPEST
                data = self._read(archive, member, MOST_UNPACKED if nested else self._most)
                if nested and isinstance(data, bytes):
                    yield from self._in_zip(io.BytesIO(data), inner, inner, depth + 1)
                else:
                    yield inner, data

    def _read(self, archive: zipfile.ZipFile, member: zipfile.ZipInfo, most: int) -> bytes | str:
        if member.file_size > most:
            return self._too_big(member.filename)
        try:
            with archive.open(member) as file:
                return file.read(member.file_size)
        except Exception:  # each way of compressing has errors of its own
            return say("collect.bad_zip")

    def _too_big(self, name: str) -> str:
        key = "collect.big_notebook" if name.lower().endswith(".ipynb") else "collect.too_big"
        return say(key, limit=f"{self._most / files.MEGABYTE:g}")


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _is_clutter(name: str) -> bool:
    """Whether a file is hidden, or is one that a computer adds by itself."""
    parts = PurePosixPath(name.replace("\\", "/")).parts
    return any(part in CLUTTER or (part.startswith(".") and part != "..") for part in parts)


def _name(member: zipfile.ZipInfo) -> str:
    """Macs and Chinese Windows write names without saying in which encoding."""
    if not member.flag_bits & UTF8_NAME:
        for encoding in ("utf-8", "gbk"):
            with suppress(UnicodeError):
                return member.filename.encode("cp437").decode(encoding)
    return member.filename
