"""Lines and bars on two axes, as SVG that fits any width and follows the theme."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from typing import Literal, NamedTuple

from markupsafe import Markup

from bigfoot.display.html import tag

Coordinate = float | Fraction
BAR = 0.8  # a bar's width, in units of the x axis
EARLY, LATE = 50, 200  # a frequency is drawn at each early trial, and at so many later ones


class Axis(NamedTuple):
    """It runs from its first tick to its last, or `margin` further at each end."""

    label: str
    ticks: Sequence[Coordinate]
    format: str = ",g"
    margin: float = 0

    @property
    def ends(self) -> tuple[float, float]:
        return float(self.ticks[0]) - self.margin, float(self.ticks[-1]) + self.margin

    def place(self, value: Coordinate) -> float:
        """How far along a value lies, in percent."""
        low, high = self.ends
        return round(100 * (float(value) - low) / (high - low), 2)

    def text(self, value: Coordinate) -> str:
        return format(float(value), self.format)


def percent_axis(label: str) -> Axis:
    return Axis(label, (0, 0.25, 0.5, 0.75, 1), ".0%")


class Series(NamedTuple):
    """Lines and "bars" are green; "dashed" lines and "lit" bars are orange."""

    look: Literal["line", "thin", "dashed", "bars", "lit"]
    points: Sequence[tuple[Coordinate, Coordinate]]
    name: str = ""  # for the key
    numbered: bool = False  # whether each bar has its height written above it

    @property
    def bars(self) -> bool:
        return self.look in ("bars", "lit")


def share_so_far(trials: Iterable[bool], look: Literal["line", "thin"] = "thin") -> Series:
    """The share of hits after each trial: a relative frequency, settling."""
    points = [(n, hits / n) for n, hits in enumerate(accumulate(map(int, trials)), 1)]
    early, late = points[:EARLY], points[EARLY:]
    return Series(look, early + late[: -1 : 1 + len(late) // LATE] + late[-1:])


@dataclass(frozen=True)
class Graph:
    title: str
    x: Axis
    y: Axis
    series: Sequence[Series]
    alt: str = ""  # what it shows, with its numbers, for a screen reader

    def drawn(self) -> Markup:
        x, y = self.x, self.y
        # Places are percentages and the SVG has no viewBox, so text keeps its size on a phone.
        parts = []
        for tick in y.ticks:
            level = self._down(tick)
            parts.append(tag("line", x1=0, x2="100%", y1=level, y2=level))
            parts.append(tag("text.y", y.text(tick), x=-6, y=level, dy=4))
        for tick in x.ticks:
            parts.append(tag("text", x.text(tick), x=f"{x.place(tick)}%", y="100%", dy=17))
        parts += [self._bars(each) if each.bars else self._line(each) for each in self.series]
        key = [tag("span", tag(f"i.{each.look}"), each.name) for each in self.series if each.name]
        described = self.alt or self.title or y.label
        return tag(
            "div.bf-graph",
            tag("b", self.title) if self.title else None,
            tag("div.bf-graph-key", tag("span", y.label), key),
            tag("div.bf-graph-area", tag("svg", parts, role="img", aria_label=described)),
            tag("div.bf-graph-x", x.label),
        )

    def _down(self, value: Coordinate) -> str:
        return f"{100 - self.y.place(value):.2f}%"

    def _line(self, line: Series) -> Markup:
        points = " ".join(f"{self.x.place(a)},{100 - self.y.place(b):.2f}" for a, b in line.points)
        drawn = tag(f"polyline.{line.look}", points=points)
        return tag("svg", drawn, viewBox="0 0 100 100", preserveAspectRatio="none")

    def _bars(self, bars: Series) -> Markup:
        parts = []
        for at, value in bars.points:
            left, middle, top = self.x.place(at - BAR / 2), self.x.place(at), self._down(value)
            size = {"width": f"{2 * (middle - left):.2f}%", "height": f"{self.y.place(value)}%"}
            parts.append(tag(f"rect.{bars.look}", x=f"{left}%", y=top, **size))
            if bars.numbered:
                parts.append(tag("text.top", self.y.text(value), x=f"{middle}%", y=top, dy=-4))
        return tag("g", parts)
