"""Small pictures that many lessons use, in questions, predictions and explorers."""

import base64
from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction
from pathlib import Path
from typing import Any

from markupsafe import Markup

from bigfoot import display
from bigfoot.cards import Sensor
from bigfoot.course.classic import CLASSIC
from bigfoot.display.cards import nest_card, sensor_card
from bigfoot.display.html import flags, join, percent, tag, unseen
from bigfoot.locale import say


def styles_of(lesson: str) -> tuple[str, ...]:
    """The course's stylesheet, and the lesson's own if it has one."""
    own = Path(display.__file__).parent / "styles" / f"lesson_{lesson}.css"
    return ("course", own.stem) if own.exists() else ("course",)


def nests(marks: Mapping[str, str] | None = None, only: Collection[str] | None = None) -> Markup:
    """The ten nests in a row, or `only` these. `marks` is letter -> "found", "empty" or "his"."""
    shown = [nest for nest in CLASSIC.nests if only is None or nest.letter in only]
    return tag(
        "div.bf-cards.bf-strip", (nest_card(n, (marks or {}).get(n.letter, "")) for n in shown)
    )


def scene(*readings: tuple[Sensor, int | None], marks: Mapping[str, str] | None = None) -> Markup:
    """Sensors with their readings, beside the ten nests."""
    sensors = tag("div.bf-cards.bf-strip", (sensor_card(*reading) for reading in readings))
    return tag("div.bf-beside", sensors, nests(marks))


def hand_list(hands: Iterable[str], out: Collection[str] = (), lit: Collection[str] = ()) -> Markup:
    """Hands by their letters. Those `out` are struck through, and those `lit` stand out."""
    items = [
        tag(
            f"li{flags(out=hand in out, lit=hand in lit and hand not in out)}",
            hand,
            unseen(say("course.crossed_out")) if hand in out else None,
        )
        for hand in hands
    ]
    return tag("ul.bf-hand-list", items)


def table(
    head: Iterable[object],
    rows: Iterable[Iterable[object]],
    caption: str = "",
    look: str = "bf-grid-table",
) -> Markup:
    """A table whose first row and first column are headings."""
    top = [tag("th", text, scope="col") if text != "" else tag("td") for text in head]
    body = [
        tag("tr", tag("th", first, scope="row"), (tag("td", cell) for cell in rest))
        for first, *rest in rows
    ]
    title = tag("caption", caption) if caption else None
    return tag(f"table.{look}", title, tag("thead", tag("tr", top)), tag("tbody", body))


def meters(rows: Iterable[tuple[object, Fraction | float, object]]) -> Markup:
    """Bars on a fixed axis. A row is its label, its share of the axis, and its number as text."""
    lines = [
        tag(
            "tr",
            tag("th", label, scope="row"),
            tag("td.bf-bar", tag("div", tag("i", style=f"width:{float(share):.1%}"))),
            tag("td", text),
        )
        for label, share, text in rows
    ]
    return tag("table.bf-bars.bf-meters", tag("tbody", lines))


def image(chart: Any, words: str) -> Markup:
    """A figure from `figures.figure` inside HTML. `words` say what it shows, with its numbers."""
    png = base64.b64encode(chart._repr_png_()).decode()
    return tag("img.bf-image", src=f"data:image/png;base64,{png}", alt=words)


def share(part: int, whole: int) -> Markup:
    """A count and then its percentage: 45 of 60 **75%**."""
    count = say("count.of", part=part, whole=whole)
    return join(count, " ", tag("b", percent(Fraction(part, whole))))
