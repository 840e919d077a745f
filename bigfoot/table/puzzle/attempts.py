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

VERSION = 2
TO_CLEAR = 3  # clean solves
STARS = 3


@dataclass
class Attempt:
    """What is saved of one student's work on one puzzle, in Solve it or in Prove it."""

    map: str
    level: int
    code: str
    proving: bool
    moves: list[tuple[str, str]] = field(default_factory=list)  # a nest, and one of MARKS
    hints: int = 0
    slips: int = 0
    solved: date | None = None
    slot: Slot = field(default_factory=Slot)
    proofs: dict[str, str] = field(default_factory=dict)  # by nest: "hint" or "long"

    @property
    def puzzle(self) -> tuple[str, int, str]:
        return self.map, self.level, fold(self.code)

    @property
    def marks(self) -> Marks:
        return Marks.pencilled(self.moves)

    @property
    def blank(self) -> bool:
        return not (self.moves or self.hints or self.slips or self.solved)

    def proved(self, nest: str, how: str) -> None:
        """Note how a mark was proved: "hint", "long", or "" for a short proof of one's own."""
        self.proofs.pop(nest, None)
        if how and self.proving:
            self.proofs[nest] = how

    def proved_by(self, how: str) -> list[str]:
        """The marks that stand on a "hint", or on a "long" proof."""
        return [nest for nest in self.marks.letters if self.proofs.get(nest) == how]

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
            "proofs": self.proofs,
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
        dict(stored["proofs"]) if stored["version"] > 1 else {},
    )


class Attempts:
    """All of one student's saved attempts, latest first, and the stars and levels they earn."""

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

    def note_opened(self, attempt: Attempt) -> None:
        """Make it the latest, so that a reload opens it. Only one blank attempt is ever stored."""
        if (path := attempt.slot.path) and path.is_file():
            path.touch()  # not written, since another screen may have gone on with it
            self.all.sort(key=lambda other: other is not attempt)
            return
        if spare := next((a for a in self.all if a.blank and a is not attempt), None):
            self.all = [other for other in self.all if other is not spare]
            attempt.slot, spare.slot = spare.slot, Slot()
        self.save(attempt)

    def stars(self, attempt: Attempt) -> int:
        """All three for a clean solve. Help counts in whichever mode it was had."""
        helps = sum(other.hints + other.slips for other in self._like(attempt))
        if helps > 3:
            return 1
        return STARS - 1 if helps or attempt.proved_by("long") else STARS

    def clean(self, level: int) -> int:
        """How many puzzles of this level were solved with all three stars."""
        helped = {attempt.puzzle for attempt in self.all if attempt.hints or attempt.slips}
        solves = [a for a in self.all if a.solved and a.level == level]
        return len({a.puzzle for a in solves if not a.proved_by("long")} - helped)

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
