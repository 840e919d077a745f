"""What the lessons' explorers share: their base, labelled controls, and a table of bars."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property
from random import Random

from markupsafe import Markup

from bigfoot.course.panels.styles import STYLES
from bigfoot.display.html import select, switch, tag
from bigfoot.display.panel import Panel
from bigfoot.display.tabular import meter, tabulate
from bigfoot.engine.cards import Sensor
from bigfoot.locale import percent, say


class Explorer(Panel):
    """The base of a lesson's interactive demonstrations. They save nothing.

    A control that only sets a number or a word needs no `on_<action>`. Its value goes to the
    attribute `_<action>`, and has the type of the value that was there.
    """

    styles = STYLES

    def handle(self, action: str, value: str) -> None:
        if hasattr(self, f"on_{action}"):
            super().handle(action, value)
        else:
            kind = type(getattr(self, f"_{action}"))
            setattr(self, f"_{action}", kind(value))

    @cached_property
    def _rng(self) -> Random:
        return Random()


def slider(label: str, action: str, value: int, span: range, shown: object = None) -> Markup:
    """A slider over `span`. `shown` is its value as text, where that is more than the number."""
    text = str(value if shown is None else shown)
    limits = {"min": span[0], "max": span[-1], "step": span.step}
    control = tag("input", type="range", **limits, value=value, data_do=action, aria_valuetext=text)
    return tag("label.bf-knob", tag("span", label), control, tag("b", text, aria_hidden="true"))


def percent_slider(label: str, action: str, value: int, most: int = 100) -> Markup:
    return slider(label, action, value, range(0, most + 1, 5), f"{value}%")


def menu(label: str, action: str, options: dict[str, str], chosen: object) -> Markup:
    return tag("label.bf-knob", tag("span", label), select(options, chosen, data_do=action))


def sensor_menu(label: str, action: str, sensors: Iterable[Sensor], chosen: Sensor) -> Markup:
    return menu(label, action, {str(sensor): sensor.title for sensor in sensors}, chosen)


def choice(label: str, action: str, options: dict[str, str], chosen: object) -> Markup:
    return tag("div.bf-knob", tag("span", label), switch(label, options, str(chosen), action))


def tally(part: int, whole: int, empty: str = "–") -> list[object]:
    """Three cells of a ledger: a meter, the count and its percentage."""
    share = Fraction(part, whole or 1)
    count = say("count.of", part=part, whole=whole)
    return [meter(share), count, tag("b", percent(share) if whole else empty)]


def ledger(heads: Iterable[object], rows: Iterable[Iterable[object]]) -> Markup:
    """A full-width table without rules, whose cells may hold meters."""
    return tabulate(heads, rows, look="bf-ledger")
