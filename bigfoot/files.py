"""Reading files as people save them, and writing files so that nothing is ever lost."""

import errno
import os
import re
import secrets
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

from bigfoot.locale import say

MEGABYTE = 1_000_000
# Saved games show the nests, so they and the students' progress stay out of the file browser.
HIDDEN_FOLDER = ".bigfoot"
ENCODINGS = ["utf-8", "utf-16", "utf-16-le", "utf-16-be"]
ENCODINGS += ["gb18030", "cp950", "cp949", "cp932", "cp1251", "cp1252"]

StrPath = str | os.PathLike[str]


def read_bytes(path: StrPath, limit: int) -> bytes:
    """A file's contents. One that is over the limit is refused without being read whole."""
    with Path(path).open("rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise ValueError(say("error.too_big", name=Path(path).name, limit=f"{limit / MEGABYTE:g}"))
    return data


def encoding_of(data: bytes) -> str:
    """Which of the usual encodings an editor or a spreadsheet saved this text in."""
    # The kit's own files are UTF-8, and a student's page must not download chardet to read them.
    if b"\0" not in data and data.decode(errors="ignore").encode() == data:
        return "utf-8-sig"
    import chardet

    # Cells in plain ASCII tell nothing, and a few Chinese names would be lost among them.
    telling = re.sub(rb'(?<=[,;"\t])[ -~\t]+(?=[,;"\t\r\n]|\Z)', b"", data)
    found = chardet.detect(telling, include_encodings=ENCODINGS, compat_names=False)["encoding"]
    if not found:
        raise ValueError(say("error.not_text"))
    return found


def decode(data: bytes) -> str:
    try:
        return data.decode(encoding_of(data))
    except UnicodeError:
        raise ValueError(say("error.not_text")) from None


def write(path: Path, content: str | bytes) -> None:
    """Replace a file in one step: after a crash it holds the old contents or the new."""
    draft = path.with_name(f".{secrets.token_hex(6)}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            file.write(_encoded(content))
            file.flush()
            os.fsync(file.fileno())
        _replace(draft, path)
    except FileExistsError as error:  # a file stands where a folder is needed
        raise OSError(errno.ENOTDIR, os.strerror(errno.ENOTDIR), str(path)) from error
    except OSError as error:  # it names the draft, or nothing at all if the disk is full
        raise OSError(error.errno, error.strerror or str(error), str(path)) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def write_new(path: Path, content: str | bytes) -> Path:
    """Write beside any different file of that name, never over it. Returns the path used."""
    return write_together({path: content})[0]


def write_together(contents: Mapping[Path, str | bytes]) -> list[Path]:
    """Like `write_new`, for files that belong together: they all get the same number."""
    data = [_encoded(content) for content in contents.values()]
    for paths in zip(*map(numbered, contents), strict=True):
        if all(not path.exists() or _holds(path, d) for path, d in zip(paths, data, strict=True)):
            break
    for path, content in zip(paths, data, strict=True):
        if not path.exists():
            write(path, content)
    return list(paths)


def _holds(path: Path, data: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data


def unused(path: Path) -> Path:
    """This path if it is free, or else the first free one beside it."""
    return next(candidate for candidate in numbered(path) if not candidate.exists())


def numbered(path: Path) -> Iterator[Path]:
    """This path, and then name-2, name-3 …"""
    return (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))


def set_aside(path: Path) -> Path:
    """Move a damaged file out of the way, and return where it is now."""
    return _replace(path, unused(path.with_name(f"{path.name}.damaged")))


def _replace(source: Path, target: Path) -> Path:
    """Rename, trying for a second: on Windows a virus scanner or OneDrive may hold the file."""
    for pause in (0.01, 0.03, 0.1, 0.3, 0.6):
        with suppress(PermissionError):
            return source.replace(target)
        time.sleep(pause)
    return source.replace(target)


def _encoded(content: str | bytes) -> bytes:
    return content.encode() if isinstance(content, str) else content
