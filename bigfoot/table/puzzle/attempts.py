"""A student's attempts at puzzles, one file each, and what they add up to. See docs/puzzles.md."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, timedelta
from pathlib import Path

from bigfoot import names
from bigfoot.locale import fold
from bigfoot.logic.facts import MARKS, Marks
from bigfoot.logic.puzzles import LEVELS, Puzzle, level_named
from bigfoot.table.puzzle.codes import map_of
from bigfoot.table.shelf import Slot, Stored, latest_first

VERSION = 1
TO_CLEAR = 3  # clean solves
STARS = 3


@dataclass
class Attempt:
    map: str
    level: int
    code: str
    proving: bool
    moves: list[tuple[str, str]] = field(default_factory=list)  # a nest, and one of MARKS
    hints: int = 0
    slips: int = 0
    solved: date | None = None
    slot: Slot = field(default_factory=Slot)

    @property
    def puzzle(self) -> tuple[str, int, str]:
        return self.map, self.level, fold(self.code)

    @property
    def marks(self) -> Marks:
        return Marks.pencilled(self.moves)

    def contents(self) -> Stored:
        return {
            "version": VERSION,
            "map": self.map,
            "level": self.level,
            "code": self.code,
            "proving": self.proving,
            "moves": [f"{nest} {mark}".strip() for nest, mark in self.moves],
            "hints": self.hints,
            "slips": self.slips,
            "solved": self.solved and self.solved.isoformat(),
        }


def _attempt(stored: Stored, slot: Slot) -> Attempt:
    moves = [str(move).partition(" ") for move in stored["moves"]]
    return Attempt(
        str(stored["map"]),
        level_named(stored["level"]),
        str(stored["code"]),
        bool(stored["proving"]),
        [(nest, MARKS[MARKS.index(mark)]) for nest, _, mark in moves],
        int(stored["hints"]),
        int(stored["slips"]),
        date.fromisoformat(stored["solved"]) if stored["solved"] else None,
        slot,
    )


class Attempts:
    """One student's, latest first."""

    def __init__(self, folder: Path, student: str) -> None:
        self._shelf = _shelf(folder, student)
        self.notices: list[str] = []
        self.all = list(latest_first([self._shelf], VERSION, _attempt, self.notices))

    def at(self, puzzle: Puzzle, proving: bool) -> Attempt:
        """The attempt that is under way or done, or else a fresh one."""
        fresh = Attempt(map_of(puzzle.rules), puzzle.level, puzzle.code, proving)
        return next((a for a in self._like(fresh) if a.proving == proving), fresh)

    def save(self, attempt: Attempt) -> None:
        self.all = [attempt, *(other for other in self.all if other is not attempt)]
        attempt.slot.write(self._shelf, attempt.contents())

    def stars(self, attempt: Attempt) -> int:
        """All three for a clean solve. Help counts in whichever mode it was had."""
        helps = sum(other.hints + other.slips for other in self._like(attempt))
        return STARS if not helps else STARS - 1 if helps <= 3 else 1

    def clean(self, level: int) -> int:
        """How many puzzles of this level were solved with no hint and no slip."""
        helped = {attempt.puzzle for attempt in self.all if attempt.hints or attempt.slips}
        return len({a.puzzle for a in self.all if a.solved and a.level == level} - helped)

    def cleared(self) -> list[int]:
        return [level for level in LEVELS if self.clean(level) >= TO_CLEAR]

    def solved(self) -> int:
        return len({attempt.puzzle for attempt in self.all if attempt.solved})

    def streak(self, today: date) -> int:
        """The days in a row, up to today or yesterday, whose puzzle was solved on the day."""
        days = {a.solved for a in self.all if a.solved and a.code == a.solved.isoformat()}
        last, streak = today if today in days else today - timedelta(1), 0
        while last - timedelta(streak) in days:
            streak += 1
        return streak

    def _like(self, attempt: Attempt) -> list[Attempt]:
        return [other for other in self.all if other.puzzle == attempt.puzzle]


def adopt(folder: Path, student: str) -> None:
    """Give a newly named student the puzzles that were done here before any name was given."""
    if not (theirs := _shelf(folder, student)).exists():
        with suppress(OSError):
            _shelf(folder, "").rename(theirs)


def _shelf(folder: Path, student: str) -> Path:
    return names.path_for(folder, "puzzles/*", student)
