"""Students who share a folder: their names, who gave theirs last, and taking turns at a file."""

import hashlib
import json
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from threading import RLock

from bigfoot import files
from bigfoot.locale import fold, say

VERSION = 1
LONGEST = 200
PATIENCE = 3  # seconds to wait for a file's lock

# Some versions of JupyterLab run clicks on a second thread, beside the cell that is running.
one_thread = RLock()


def tidy(student: object) -> str:
    """A name as it is kept and shown; "" if it has nothing visible in it."""
    name = " ".join(str(student).encode(errors="replace").decode().split())
    if len(name) > LONGEST:
        raise ValueError(say("who.too_long", most=LONGEST))
    return name if fold(name) else ""


def same(one: str, other: str) -> bool:
    return fold(one) == fold(other)


def file_name(student: str, class_code: str = "") -> str:
    """A name that any file system takes, and that no two students share."""
    digest = hashlib.sha256(json.dumps([fold(student), fold(class_code)]).encode()).hexdigest()
    readable = re.sub(r"\W", "", fold(student))[:30]
    return f"{readable or 'unnamed'}-{digest[:8]}"


def home(folder: Path) -> Path:
    """Where the students' progress is kept."""
    return folder / files.HIDDEN_FOLDER / "progress"


def last(folder: Path) -> str:
    """The name last given in any notebook in this folder; "" if there is none."""
    try:
        stored = json.loads(files.read_bytes(home(folder) / "names.json", files.MEGABYTE))
        name = stored["names"][""]
        return tidy(name) if isinstance(name, str) else ""
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return ""  # the student types it again, and their work is found by it


def remember(folder: Path, student: str) -> None:
    text = json.dumps({"version": VERSION, "names": {"": student}}, indent=1)
    with suppress(OSError):
        files.write(home(folder) / "names.json", text)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other threads and notebooks from a file while it is read, changed and written.

    Where the disk has no locks the block runs all the same: it is better to save without one.
    """
    with one_thread, ExitStack() as held:
        if sys.platform != "emscripten":  # where importing filelock warns, into the page
            from filelock import FileLock

            with suppress(OSError, NotImplementedError):  # its Timeout is an OSError
                path.parent.mkdir(parents=True, exist_ok=True)
                held.enter_context(FileLock(path.with_suffix(".lock"), timeout=PATIENCE))
        yield
