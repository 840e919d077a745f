"""Games saved in a hidden folder beside the notebook, by student. See docs/record.md."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from bigfoot import files, names
from bigfoot.locale import match_language
from bigfoot.table.seat import Seat
from bigfoot.table.shared import SharedGame
from bigfoot.table.shelf import Slot, Stored, latest_first

VERSION = 2


@dataclass
class Saved:
    """A seat at a game, and the file that it is kept in."""

    seat: Seat
    language: str = ""  # if one was chosen on the table
    student: str = ""  # with none, the game is open to all
    slot: Slot = field(default_factory=Slot)

    def write(self, folder: Path) -> None:
        contents = {"version": VERSION, "student": self.student, "language": self.language}
        contents["left"] = None if self.seat.split is None else sorted(self.seat.split)
        self.slot.write(_shelf(folder, self.student), contents | self.seat.shared.stored())


def saved_games(
    folder: Path, student: str, notices: list[str], unfinished: bool = False
) -> Iterator[Saved]:
    """This student's games and those with no owner, latest first."""

    def build(contents: Stored, slot: Slot) -> Saved | None:
        # Replaying a term's finished games would keep the first screen waiting.
        skipped = unfinished and str(contents["record"][-1]).startswith("winner")
        owner = str(contents.get("student", ""))
        anothers = owner and not names.same(owner, student)
        return None if skipped or anothers else _from_file(contents, slot)

    shelves = [_shelf(folder, owner) for owner in {student, ""}]
    shelves.append(_shelf(folder, "") / names.released_file_name(student))
    return filter(None, latest_first(shelves, VERSION, build, notices))


def _shelf(folder: Path, student: str) -> Path:
    games = folder / files.HIDDEN_FOLDER / "games"
    return games / names.file_name(student) if student else games


def _from_file(contents: Stored, slot: Slot) -> Saved:
    seat, left = Seat(SharedGame.from_stored(contents)), contents.get("left")
    seat.split = None if left is None else {int(position) for position in left}
    language = match_language(str(contents.get("language", ""))) or ""
    return Saved(seat, language, names.tidy(contents.get("student", "")), slot)
