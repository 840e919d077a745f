"""Games saved in a hidden folder beside the notebook, by student. See docs/record.md."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from bigfoot import files, names
from bigfoot.engine.events import ROLES, Guess, Role
from bigfoot.engine.game import Game
from bigfoot.locale import match_language, say
from bigfoot.logic.facts import MARKS
from bigfoot.players.coach.reasoning import Stroke
from bigfoot.table.shelf import Slot, Stored, latest_first

VERSION = 2
HUMAN = "human"
MODES = ("predict", "always", "after")
ADDED_IN_2: Stored = {"student": "", "language": "", "pencil": [], "left": None}


@dataclass
class Saved:
    """A game, and how it is being played. Moments are numbered as in `game.history()`."""

    game: Game
    seats: dict[Role, str]  # HUMAN, or a computer player's name
    mode: str
    predictions: dict[int, int] = field(default_factory=dict)  # a guess's moment -> percent
    peeks: list[int] = field(default_factory=list)  # the moments before which she looked
    pencil: list[Stroke] = field(default_factory=list)
    left: set[int] | None = None  # the left path of a split that is being made
    language: str = ""  # if one was chosen on the table
    student: str = ""  # with none, the game is open to all
    slot: Slot = field(default_factory=Slot)

    def write(self, folder: Path) -> None:
        contents = {
            "version": VERSION,
            "student": self.student,
            "language": self.language,
            "seats": self.seats,
            "mode": self.mode,
            "predictions": sorted(self.predictions.items()),
            "peeks": self.peeks,
            "pencil": self.pencil,
            "left": None if self.left is None else sorted(self.left),
            "record": self.game.record().splitlines(),
        }
        self.slot.write(_shelf(folder, self.student), contents)


def saved_games(
    folder: Path, student: str, notices: list[str], unfinished: bool = False
) -> Iterator[Saved]:
    """This student's games and those with no owner, latest first."""

    def build(contents: Stored, slot: Slot) -> Saved | None:
        # Replaying a term's finished games would keep the first screen waiting.
        skipped = unfinished and str(contents["record"][-1]).startswith("winner")
        return None if skipped else _from_file(contents, slot)

    shelves = [_shelf(folder, owner) for owner in {student, ""}]
    return filter(None, latest_first(shelves, VERSION, build, notices))


def _shelf(folder: Path, student: str) -> Path:
    games = folder / files.HIDDEN_FOLDER / "games"
    return games / names.file_name(student) if student else games


def _from_file(stored: Stored, slot: Slot) -> Saved:
    contents = ADDED_IN_2 | stored
    game = Game.from_record("\n".join(contents["record"]))
    history, left = game.history(), contents["left"]
    saved = Saved(
        game,
        seats={role: str(contents["seats"][role]) for role in ROLES},
        mode=MODES[MODES.index(contents["mode"])],
        predictions={int(moment): int(said) for moment, said in contents["predictions"]},
        peeks=[int(moment) for moment in contents["peeks"]],
        pencil=[
            Stroke(int(moment), game.rules.nest(str(nest)).letter, MARKS[MARKS.index(mark)])
            for moment, nest, mark in contents["pencil"]
        ],
        left=None if left is None else {int(position) for position in left},
        language=match_language(str(contents["language"])) or "",
        student=names.tidy(contents["student"]),
        slot=slot,
    )
    if not all(isinstance(history[moment].event, Guess) for moment in saved.predictions):
        raise ValueError(say("saves.torn"))
    return saved
