"""Lesson 3's widgets: cross out hands with a clue, and step through one whole game."""

from fractions import Fraction

from markupsafe import Markup

from bigfoot.belief import Belief
from bigfoot.course.pictures import CLASSIC, styles_of
from bigfoot.course.wording import inline
from bigfoot.display.cards import explained, sensor_card
from bigfoot.display.charts import bars, ghost_key
from bigfoot.display.html import flags, percent, select, switch, tag
from bigfoot.locale import say
from bigfoot.widgets.panel import Panel

START = Belief()


class CrossOut(Panel):
    styles = styles_of("deduction")

    def __init__(self) -> None:
        self._sensor = CLASSIC.sensor("camera:river")
        self._reading, self._nest = "", "A"
        super().__init__()

    def on_sensor(self, name: str) -> None:
        self._sensor, self._reading = CLASSIC.sensor(name), ""
        self.move_on()

    def on_reading(self, reading: str) -> None:
        self._reading = reading

    def on_nest(self, letter: str) -> None:
        self._nest = CLASSIC.nest(letter).letter

    def draw(self) -> Markup:
        sensor, nest = self._sensor, self._nest
        reading = int(self._reading) if self._reading else None
        belief = START if reading is None else START.given(sensor, reading)
        sensors = {str(each): each.title for each in CLASSIC.sensors}
        readings = {"": _say("unread")} | {str(n): str(n) for n in START.piles(sensor)}
        letters = {letter: letter for letter in CLASSIC.letters}
        controls = tag(
            "div.bf-controls",
            tag("label", _say("sensor"), " ", select(sensors, sensor, data_do="sensor")),
            tag(
                "div", _say("reads"), " ", switch(_say("reads"), readings, self._reading, "reading")
            ),
            tag("div", _say("nest"), " ", switch(_say("nest"), letters, nest, "nest")),
        )
        left, part = set(belief.hands()), belief.count(nest)
        cells = [
            tag(f"li{flags(out=hand not in left, lit=hand in left and nest in hand)}", hand)
            for hand in START.hands()
        ]
        summary = _say(
            "all" if reading is None else "left",
            gone=len(START) - len(left),
            left=len(left),
            part=part,
            nest=nest,
            chance=percent(Fraction(part, len(left))),
        )
        return tag(
            "div.bf-lesson.bf-box",
            tag("div.bf-beside", sensor_card(sensor, reading), controls),
            tag("p.bf-note", explained(sensor)),
            tag("p", inline(summary), role="status"),
            tag("ul.bf-hand-list.all", cells, aria_hidden="true"),
            bars(belief, START),
            ghost_key(say("lesson_deduction.before")),
        )


def _say(key: str, **values: object) -> str:
    return say(f"lesson_deduction.explore.{key}", **values)


EXPLORERS = {"cross_out": CrossOut}
