"""Labelled controls, and a table of bars, for the explorers."""

from collections.abc import Iterable
from fractions import Fraction

from markupsafe import Markup

from bigfoot.cards import Sensor
from bigfoot.course.pictures import table
from bigfoot.display.html import select, switch, tag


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


def meter(share: Fraction | float, start: Fraction | float = 0, *marks: object) -> Markup:
    """A bar from `start` to `share`, on an axis from 0 to 1."""
    bar = tag("i", style=f"left:{float(start):.1%};width:{float(share - start):.1%}")
    return tag("div.bf-gauge", bar, marks, aria_hidden="true")


def ledger(heads: Iterable[object], rows: Iterable[Iterable[object]]) -> Markup:
    """A full-width table without rules, whose cells may hold meters."""
    return table(heads, rows, look="bf-ledger")
