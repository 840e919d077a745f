"""Small pictures that many lessons use, in questions, predictions and explorers."""

from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction

from markupsafe import Markup

from bigfoot.course.questions.classic import CLASSIC
from bigfoot.display.cards import nest_card, sensor_card
from bigfoot.display.html import flags, join, tag, unseen
from bigfoot.display.tabular import Share, meter, tabulate
from bigfoot.engine.cards import Sensor
from bigfoot.locale import percent, say


def strip(*cards: object) -> Markup:
    """Small cards in a row."""
    return tag("div.bf-cards.bf-strip", cards)


def nests(marks: Mapping[str, str] | None = None, only: Collection[str] | None = None) -> Markup:
    """The ten nests in a row, or `only` these. `marks` is letter -> "found", "empty" or "his"."""
    shown = [nest for nest in CLASSIC.nests if only is None or nest.letter in only]
    return strip(nest_card(nest, (marks or {}).get(nest.letter, "")) for nest in shown)


def scene(*readings: tuple[Sensor, int | None], marks: Mapping[str, str] | None = None) -> Markup:
    """Sensors with their readings, beside the ten nests."""
    sensors = strip(sensor_card(*reading) for reading in readings)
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


def meters(rows: Iterable[tuple[object, Share, object]]) -> Markup:
    """Bars on a fixed axis. A row is its label, its share of the axis, and its number as text."""
    lines = [(label, meter(share), text) for label, share, text in rows]
    return tabulate([], lines, look="bf-bars.bf-meters")


def count_bars(rows: Iterable[tuple[object, int, int]]) -> Markup:
    """`meters` for counts. A row is its label, a part and the whole."""
    return meters((label, Fraction(part, whole), share(part, whole)) for label, part, whole in rows)


def share(part: int, whole: int) -> Markup:
    """A count and then its percentage: 45 of 60 **75%**."""
    count = say("count.of", part=part, whole=whole)
    return join(count, " ", tag("b", percent(Fraction(part, whole))))
