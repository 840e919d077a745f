"""Games of other sizes, so that a question about one sensor has many answers and not three."""

from fractions import Fraction
from math import comb
from string import ascii_uppercase
from typing import NamedTuple

from markupsafe import Markup

from bigfoot.course.questions import Pick
from bigfoot.course.questions.classic import CLASSIC, SIMPLE, groups
from bigfoot.course.questions.diagrams import hand_list, scene
from bigfoot.engine.cards import Recorder, Sensor


class Valley(NamedTuple):
    """A small game for a question: Bigfoot hides in `hidden` nests, and there is one sensor."""

    hidden: int
    sensor: Sensor
    watched: list[str]
    others: list[str]

    @property
    def letters(self) -> list[str]:
        return sorted(self.watched + self.others)

    @property
    def prior(self) -> Fraction:
        """Each nest's chance before any clue."""
        return Fraction(self.hidden, len(self.letters))

    def leaves_others_open(self, reading: int) -> bool:
        return 0 < self.hidden - reading < len(self.others)

    def values(self, reading: int) -> dict[str, object]:
        """What a question's sentences may say about this reading."""
        size, others, rest = len(self.watched), len(self.others), self.hidden - reading
        return {
            "nests": size + others,
            "hidden": self.hidden,
            "prior": self.prior,
            "total": comb(size + others, self.hidden),
            "sensor": self.sensor,
            "reading": reading,
            "watched": self.watched,
            "size": size,
            "others": others,
            "rest": rest,
            "left": self.hands(reading),
        }

    def hands(self, reading: int) -> int:
        """How many hands give this reading."""
        return comb(len(self.watched), reading) * comb(len(self.others), self.hidden - reading)

    def picture(self, reading: int, marks: dict[str, str] | None = None) -> Markup:
        if self == classic(self.sensor):
            return scene((self.sensor, reading), marks=marks)
        empty = [letter for letter, mark in (marks or {}).items() if mark == "empty"]
        return hand_list(self.letters, out=empty, lit=self.watched)


def classic(sensor: Sensor) -> Valley:
    return Valley(CLASSIC.hidden, sensor, *groups(sensor))


def classic_valley(pick: Pick) -> Valley:
    return classic(pick(SIMPLE))


def valley(pick: Pick) -> Valley:
    """A game that is bigger than the classic one."""
    letters = ascii_uppercase[: pick(range(12, 17))]
    watched = sorted(pick.several(letters, pick(range(5, 9))))
    others = [letter for letter in letters if letter not in watched]
    return Valley(pick(range(5, 9)), Recorder("".join(watched)), watched, others)
