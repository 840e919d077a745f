"""Events as sets of the 252 hands, and the hands as dots that two events sort into four groups."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product
from math import dist
from typing import Literal, NamedTuple

from markupsafe import Markup

from bigfoot.course.panels.knobs import Explorer, menu
from bigfoot.course.questions.classic import CLASSIC, START
from bigfoot.course.questions.layouts import two_way
from bigfoot.course.questions.wording import inline, worded
from bigfoot.display.html import flags, tag
from bigfoot.engine.cards import Sensor
from bigfoot.locale import say

Region = tuple[bool, bool]  # whether a hand is in X, and whether it is in Y
Point = tuple[int, int]
BOTH, ONLY_X, ONLY_Y, NEITHER = REGIONS = (
    (True, True),
    (True, False),
    (False, True),
    (False, False),
)


@dataclass(frozen=True)
class HandSet:
    """An event, as a set of Bigfoot's possible hands. `str` gives it in words."""

    kind: Literal["his", "empty", "reads", "at_least", "at_most"]
    about: str | Sensor  # a nest's letter, or the sensor
    reading: int = 0

    @property
    def hands(self) -> frozenset[str]:
        return _hands(self)

    def __str__(self) -> str:
        return worded(f"sorting.event.{self.kind}", {"about": self.about, "reading": self.reading})


@cache
def _hands(event: HandSet) -> frozenset[str]:
    about, n = event.about, event.reading
    if isinstance(about, str):
        return frozenset(h for h in START.hands() if (about in h) == (event.kind == "his"))
    low, high = (0 if event.kind == "at_most" else n), (99 if event.kind == "at_least" else n)
    readings = [reading for reading in START.piles(about) if low <= reading <= high]
    return frozenset(hand for reading in readings for hand in START.given(about, reading).hands())


class Sorted(NamedTuple):
    """How many hands are in event X, in event Y, in both, and in all."""

    x: int
    y: int
    both: int
    total: int = len(START)

    @classmethod
    def by(cls, x: HandSet, y: HandSet) -> "Sorted":
        return cls(len(x.hands), len(y.hands), len(x.hands & y.hands))

    @property
    def either(self) -> int:
        return self.x + self.y - self.both

    @property
    def regions(self) -> dict[Region, int]:
        sizes = (self.both, self.x - self.both, self.y - self.both, self.total - self.either)
        return dict(zip(REGIONS, sizes, strict=True))

    def table(self) -> Markup:
        both, only_x, only_y, neither = self.regions.values()
        rows, columns = ([name, inline(say("sorting.not", name=name))] for name in ("X", "Y"))
        cells = [
            (both, only_x, self.x),
            (only_y, neither, self.total - self.x),
            (self.y, self.total - self.y, self.total),
        ]
        return two_way(rows, columns, cells)


# Dots, in a drawing 320 wide and 250 high

RADIUS, X_CENTRE, Y_CENTRE = 88, (112, 102), (208, 102)
CELL = (140, 110)


def _corner(region: Region) -> Point:
    return (36 if region[1] else 36 + CELL[0]), (24 if region[0] else 24 + CELL[1])


def _venn_places(region: Region) -> list[Point]:
    if region == NEITHER:
        return [(x, y) for x in range(48, 312, 6) for y in range(206, 242, 6)]
    middle = {ONLY_X: (72, 108), BOTH: (160, 108), ONLY_Y: (248, 108)}[region]

    def inside(point: Point) -> bool:
        gaps = [RADIUS - dist(point, centre) for centre in (X_CENTRE, Y_CENTRE)]
        return all(gap > 4 if on else gap < -4 for gap, on in zip(gaps, region, strict=True))

    lattice = product(range(4, 320, 6), range(66, 190, 6))
    return sorted(filter(inside, lattice), key=lambda point: dist(point, middle))


@cache
def places(view: str, region: Region) -> list[Point]:
    """Where a region's dots go, in the order in which they are filled."""
    if view == "venn":
        return _venn_places(region)
    left, top = _corner(region)
    return [
        (left + 13 + 6 * column, top + 30 + 6 * row) for row in range(13) for column in range(20)
    ]


def _backdrop(view: str, sizes: dict[Region, int]) -> Iterator[Markup]:
    if view == "venn":
        yield tag("rect", x=1, y=1, width=318, height=248)
        for name, (x, y), side in (("X", X_CENTRE, 36), ("Y", Y_CENTRE, 284)):
            yield tag(f"circle.{name.lower()}", cx=x, cy=y, r=RADIUS)
            yield tag(f"text.{name.lower()}", name, x=side, y=32)
        spots = [(160, 57), (92, 52), (228, 52), (24, 227)]
    else:
        for region in REGIONS:
            x, y = _corner(region)
            yield tag("rect", x=x, y=y, width=CELL[0], height=CELL[1])
        yield tag("text.x", "X", x=18, y=84)
        yield tag("text.y", "Y", x=106, y=17)
        yield tag("text.x.not", say("sorting.complement", name="X"), x=18, y=194)
        yield tag("text.y.not", say("sorting.complement", name="Y"), x=246, y=17)
        spots = [(x + 70, y + 19) for x, y in map(_corner, REGIONS)]
    for (x, y), size in zip(spots, sizes.values(), strict=True):
        yield tag("text", size, x=x, y=y)


def dots(view: str, x: HandSet, y: HandSet, lit: Collection[Region]) -> Markup:
    """A dot for each hand, in a "grid", a "venn" diagram or a "table". They glide between views."""
    free = {region: iter(places(view, region)) for region in REGIONS if view != "grid"}
    drawn, size = [], 2.2 if free else 4.5
    for number, hand in enumerate(START.hands()):
        region = (hand in x.hands, hand in y.hands)
        left, top = next(free[region]) if free else (20 + number % 21 * 14, 48 + number // 21 * 14)
        place = f"transform:translate({left}px,{top}px)"
        drawn.append(
            tag(f"circle{flags(lit=region in lit)}", tag("title", hand), r=size, style=place)
        )
    backdrop = _backdrop(view, Sorted.by(x, y).regions) if free else None
    parts = tag("g.bf-backdrop", backdrop), tag("g.bf-hand-dots", drawn)
    # Hidden from a screen reader, since the table beside it has the same counts.
    return tag(f"svg.bf-sorted.{view}", parts, viewBox="0 0 320 250", aria_hidden="true")


_FOREST, _RIVER, _AFH = map(CLASSIC.sensor, ("camera:forest", "camera:river", "recorder:AFH"))
# None has more than half of the hands, which is all that a region of the drawing has room for.
OFFERED = {
    **{letter: HandSet("his", letter) for letter in "ABEF"},
    "not A": HandSet("empty", "A"),
    **{f"forest {n}": HandSet("reads", _FOREST, n) for n in range(5)},
    "forest 3+": HandSet("at_least", _FOREST, 3),
    **{f"river {n}": HandSet("reads", _RIVER, n) for n in range(5)},
    **{f"AFH {n}": HandSet("reads", _AFH, n) for n in range(4)},
    "AFH 2+": HandSet("at_least", _AFH, 2),
}


class TwoEvents(Explorer):
    """An explorer in which the student chooses the events X and Y."""

    _x: str  # a name in OFFERED
    _y: str

    @property
    def events(self) -> tuple[HandSet, HandSet]:
        return OFFERED[self._x], OFFERED[self._y]

    def menus(self) -> Markup:
        options = {name: str(event) for name, event in OFFERED.items()}
        return tag(
            "div.bf-line",
            menu(say("sorting.choose", name="X"), "x", options, self._x),
            menu(say("sorting.choose", name="Y"), "y", options, self._y),
        )
