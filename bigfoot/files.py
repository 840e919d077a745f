"""Reading files as people save them, and writing files so that nothing is ever lost."""

import codecs
import os
import re
import secrets
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from bigfoot.locale import say

MEGABYTE = 1_000_000
# Saved games show the nests, so they and the students' progress stay out of the file browser.
HIDDEN_FOLDER = ".bigfoot"

StrPath = str | os.PathLike[str]


def read_bytes(path: StrPath, limit: int) -> bytes:
    """A file's contents. One that is over the limit is refused without being read whole."""
    with Path(path).open("rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise ValueError(say("error.too_big", name=Path(path).name, limit=f"{limit / MEGABYTE:g}"))
    return data


def decode(data: bytes) -> str:
    """Text from the bytes that an editor saved, whichever encoding it chose."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    if b"\0" not in data:
        try:
            return data.decode("utf-8-sig")
        except UnicodeDecodeError:
            # A few words are too little for a detector. Latin text read as GBK has lone
            # characters stuck to its letters, and Chinese text does not.
            chinese = data.decode("gb18030", errors="replace")
            stuck = len(re.findall(r"[A-Za-z][^\0-\x7f]|[^\0-\x7f][A-Za-z]", chinese))
            if "\ufffd" not in chinese and 4 * stuck < len(re.findall(r"[^\0-\x7f]", chinese)):
                return chinese
    from charset_normalizer import from_bytes  # slow to load, and seldom needed

    guess = from_bytes(data, cp_isolation=["cp1252", "gb18030", "utf_16_le", "utf_16_be"]).best()
    if guess is None:
        raise ValueError(say("error.not_text"))
    return str(guess)


def write(path: Path, content: str | bytes) -> None:
    """Replace a file in one step: after a crash it holds the old contents or the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(_encoded(content))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_new(path: Path, content: str | bytes) -> Path:
    """Write beside any different file of that name, never over it. Returns the path used."""
    data = _encoded(content)
    for candidate in _numbered(path):
        if not candidate.exists():
            write(candidate, data)
            break
        if candidate.is_file() and candidate.read_bytes() == data:
            break
    return candidate


def unused(path: Path) -> Path:
    """This path if it is free, or else the first free one of name-2, name-3 …"""
    return next(candidate for candidate in _numbered(path) if not candidate.exists())


def _numbered(path: Path) -> Iterator[Path]:
    return (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))


def set_aside(path: Path) -> Path:
    """Move a damaged file out of the way, and return where it is now."""
    return path.replace(unused(path.with_name(f"{path.name}.damaged")))


def _encoded(content: str | bytes) -> bytes:
    return content.encode() if isinstance(content, str) else content
