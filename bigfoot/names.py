"""Students who share a folder: their names, their files, and who gave their name last."""

import hashlib
import json
import os
import re
import unicodedata
from contextlib import suppress
from functools import reduce
from operator import getitem
from pathlib import Path
from threading import RLock

from bigfoot import files
from bigfoot.locale import fold, say

VERSION = 1
LONGEST = 200

# Some versions of JupyterLab run clicks on a second thread, beside the cell that is running.
one_thread = RLock()


def tidy(student: object) -> str:
    """A name as it is kept and shown; "" if it has nothing visible in it."""
    name = " ".join(str(student).encode(errors="replace").decode().split())
    if len(name) > LONGEST:
        raise ValueError(say("who.too_long", most=LONGEST))
    return name if fold(name) else ""


def key(student: str) -> str:
    """A name as it is compared. Li Nan, Lin An and LiNan are three people."""
    name = ""
    for word in filter(None, map(fold, student.split())):
        parted = name and _kind(name[-1]) == _kind(word[0]) != ""
        name += f" {word}" if parted else word
    return name


def _kind(character: str) -> str:
    """A space counts only between two letters or two digits: elsewhere the words part anyway.

    Chinese, Japanese and Korean names are written with no space, and lists pad the short ones.
    """
    if unicodedata.east_asian_width(character) == "W":
        return ""
    return {"L": "letter", "M": "letter", "N": "digit"}.get(unicodedata.category(character)[0], "")


def same(one: str, other: str) -> bool:
    return key(one) == key(other)


def file_name(student: str, class_code: str = "") -> str:
    """A name that any file system takes, and that no two students share."""
    return _file_name(fold(student), fold(class_code), *filter(None, [key(student)]))


def released_file_name(student: str, class_code: str = "") -> str:
    """As the first release named files. It ignored spaces, so two students could share one."""
    return _file_name(fold(student), fold(class_code))


def _file_name(*parts: str) -> str:
    digest = hashlib.sha256(json.dumps(parts).encode()).hexdigest()
    readable = re.sub(r"\W", "", parts[0])[:30]
    return f"{readable or 'unnamed'}-{digest[:8]}"


def path_for(folder: Path, pattern: str, student: str, class_code: str = "") -> Path:
    """A student's file or folder, such as "puzzles/*", in the hidden folder.

    One with the first release's name is used only by the student whom it names. If it names
    nobody, it moves to the first who asks, unless the files around it show that it is another's.
    """
    hidden, released = folder / files.HIDDEN_FOLDER, released_file_name(student, class_code)
    new, old = (
        hidden / pattern.replace("*", n) for n in (file_name(student, class_code), released)
    )
    if os.path.exists(new) or not os.path.exists(old):  # noqa: PTH110, which would raise
        return new
    if owner := _name_in(old, "student"):
        return old if same(owner, student) else new
    if (owners := _released_names(folder, student)) and key(student) not in owners:
        return new
    try:
        return old.rename(new)
    except OSError:
        return old


def _released_names(folder: Path, student: str) -> set[str]:
    """The names in the first release's files here that differ from this one only in spaces."""
    stem, found = released_file_name(student), [_first(folder)]
    for path in home(folder).glob(f"*-{stem[:-8]}*.json"):
        if path.stem.endswith(released_file_name(student, _name_in(path, "class_code"))):
            found.append(_name_in(path, "student"))
    games = (folder / files.HIDDEN_FOLDER / "games" / stem).glob("*.json")
    found += [_name_in(path, "student") for path in games]
    return {key(name) for name in found if fold(name) == fold(student)}


def home(folder: Path) -> Path:
    """Where the students' progress is kept."""
    return folder / files.HIDDEN_FOLDER / "progress"


def last(folder: Path) -> str:
    """The name last given in any notebook in this folder; "" if there is none."""
    return _name_in(home(folder) / "names.json", "names", "")


def _first(folder: Path) -> str:
    """The name that the first release was last given here, if it was given any."""
    return _name_in(home(folder) / "names.json", "first", default=last(folder))


def remember(folder: Path, student: str) -> None:
    stored = {"version": VERSION, "names": {"": student}, "first": _first(folder)}
    with suppress(OSError):
        files.write(home(folder) / "names.json", json.dumps(stored, indent=1))


def _name_in(path: Path, *keys: str, default: str = "") -> str:
    """The text under these keys in a JSON file, which may be missing or damaged."""
    try:
        name = reduce(getitem, keys, json.loads(files.read_bytes(path, 2 * files.MEGABYTE)))
        return tidy(name) if isinstance(name, str) else ""
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return default
