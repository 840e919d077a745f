"""Games saved in a hidden folder beside the notebook, one file each. See docs/record.md."""

import json
import secrets
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from bigfoot import files
from bigfoot.engine.events import ROLES, Guess, Role
from bigfoot.engine.game import Game
from bigfoot.locale import say

VERSION = 1
HUMAN = "human"
MODES = ("predict", "always", "after")


@dataclass
class Saved:
    """A game, and how it is being played. Moments are numbered as in `game.history()`."""

    game: Game
    seats: dict[Role, str]  # HUMAN, or a computer player's name
    mode: str
    predictions: dict[int, int] = field(default_factory=dict)  # a guess's moment -> percent
    peeks: list[int] = field(default_factory=list)  # the moments before which she looked
    path: Path | None = None
    on_disk: bytes = b""

    def write(self, folder: Path) -> None:
        # If another table has gone on with the same file, this one branches off.
        if not (self.path and self.path.is_file() and self.path.read_bytes() == self.on_disk):
            name = f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(4)}.json"
            self.path = _games_in(folder) / name
        contents = {
            "version": VERSION,
            "seats": self.seats,
            "mode": self.mode,
            "predictions": sorted(self.predictions.items()),
            "peeks": self.peeks,
            "record": self.game.record().splitlines(),
        }
        data = json.dumps(contents, indent=1).encode()
        files.write(self.path, data)
        self.on_disk = data


class Newer(ValueError):
    """Not damaged, but beyond this release."""


def saved_games(folder: Path, notices: list[str]) -> Iterator[Saved]:
    """A folder's games, latest first. A damaged file is set aside, and a notice says so."""
    try:
        paths = sorted(_games_in(folder).glob("*.json"), key=lambda p: -p.stat().st_mtime_ns)
    except OSError:
        return
    for path in paths:
        try:
            yield _read(path)
        except (Newer, OSError) as error:
            notices.append(say("saves.unread", name=path.name, why=error))
        except ValueError as error:
            try:
                notices.append(say("saves.damaged", path=files.set_aside(path), why=error))
            except OSError:
                notices.append(say("saves.unread", name=path.name, why=error))


def _games_in(folder: Path) -> Path:
    return folder / files.HIDDEN_FOLDER / "games"


def _read(path: Path) -> Saved:
    data = files.read_bytes(path, 2 * files.MEGABYTE)
    try:
        contents: dict[str, Any] = json.loads(data)
        if contents["version"] > VERSION:
            raise Newer(say("error.newer"))
        saved = Saved(
            Game.from_record("\n".join(contents["record"])),
            {role: str(contents["seats"][role]) for role in ROLES},
            MODES[MODES.index(contents["mode"])],
            {int(moment): int(said) for moment, said in contents["predictions"]},
            [int(moment) for moment in contents["peeks"]],
            path,
            data,
        )
        history = saved.game.history()
        guesses = all(isinstance(history[moment].event, Guess) for moment in saved.predictions)
    except (json.JSONDecodeError, LookupError, TypeError, OverflowError, RecursionError):
        guesses = False
    if not guesses:
        raise ValueError(say("saves.torn"))
    return saved
