"""What an argument starts from: facts, and the nests that are settled so far."""

from collections.abc import Iterable
from dataclasses import dataclass

from bigfoot.engine.cards import Sensor
from bigfoot.engine.clues import Clue, Reading, space_of
from bigfoot.engine.rules import Rules

MARKS = ("", "his", "empty")  # in the order in which a pencil gives them; "" rubs a mark out


@dataclass(frozen=True)
class Marks:
    """Which nests are marked as Bigfoot's and which as empty, as letters in alphabetical order."""

    his: str = ""
    empty: str = ""

    @classmethod
    def pencilled(cls, strokes: Iterable[tuple[str, str]]) -> "Marks":
        """From pairs of a nest and "his", "empty" or "". The last for each nest stands."""
        last = sorted(dict(strokes).items())
        return cls(*("".join(n for n, mark in last if mark == kind) for kind in ("his", "empty")))

    @property
    def letters(self) -> str:
        return alphabetical(self.his + self.empty)

    def only(self, letters: Iterable[str]) -> "Marks":
        wanted = set(letters)
        return Marks(*("".join(n for n in some if n in wanted) for some in (self.his, self.empty)))

    def without(self, letters: Iterable[str]) -> "Marks":
        return self.only({*self.letters} - {*letters})

    def on(self, nest: str) -> str:
        return "his" if nest in self.his else "empty" if nest in self.empty else ""

    def against(self, truth: "Marks") -> "Marks":
        """Those that the truth contradicts."""
        return Marks(self.only(truth.empty).his, self.only(truth.his).empty)

    def opposite(self) -> "Marks":
        return Marks(self.empty, self.his)

    def __or__(self, other: "Marks") -> "Marks":
        return Marks(
            alphabetical({*self.his, *other.his}), alphabetical({*self.empty, *other.empty})
        )

    def __len__(self) -> int:
        return len(self.his) + len(self.empty)


@dataclass(frozen=True)
class Fact:
    """One equation that an argument may use: a sensor's reading, or his total number of nests.

    His nests among those `counted` add up to between `low` and `high`.
    """

    counted: str  # a nest that counts twice is written twice: "AABCDEFG"
    low: int
    high: int  # above `low` only in fog
    reading: Reading | None = None

    def count(self, nests: str) -> int:
        return sum(letter in nests for letter in self.counted)

    def fits(self, his: str) -> bool:
        return self.low <= self.count(his) <= self.high

    def allows(self, marks: Marks) -> bool:
        """Whether these marks leave it neither too many nests nor too few."""
        most = len(self.counted) - self.count(marks.empty)
        return self.count(marks.his) <= self.high and most >= self.low


def alphabetical(letters: Iterable[str]) -> str:
    return "".join(sorted(letters))


def total_of(rules: Rules) -> Fact:
    return Fact(rules.letters, rules.hidden, rules.hidden)


def fact_of(reading: Reading, rules: Rules) -> Fact:
    counts = space_of(rules).counts(reading.sensor)
    counted = "".join(nest * times for nest, times in counts.items() if nest not in reading.found)
    slip = 1 if rules.fog else 0
    low, high = max(reading.value - slip, 0), min(reading.value + slip, len(counted))
    return Fact(counted, low, high, reading)


def facts_from(clues: Iterable[tuple[Sensor, int]], rules: Rules) -> tuple[Fact, ...]:
    """The facts of a puzzle, from pairs of a sensor and its reading."""
    return facts_of([Reading(*clue) for clue in clues], rules)


def facts_of(clues: Iterable[Clue], rules: Rules) -> tuple[Fact, ...]:
    """The readings among these clues, and then the total."""
    readings = dict.fromkeys(clue for clue in clues if isinstance(clue, Reading))
    return (*(fact_of(reading, rules) for reading in readings), total_of(rules))
