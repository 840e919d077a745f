"""A Bayes table, built one column at a time beside its picture as areas."""

from dataclasses import replace
from fractions import Fraction

from markupsafe import Markup

from bigfoot.belief import Belief
from bigfoot.cards import Motion
from bigfoot.course.pictures import styles_of
from bigfoot.course.scenarios import Row, bayes_table
from bigfoot.display.html import flags, percent, switch, tag
from bigfoot.locale import say
from bigfoot.rules import rules_named
from bigfoot.widgets.explore.knobs import ledger, percent_slider, sensor_menu, slider
from bigfoot.widgets.panel import Panel

STEPS = ("prior", "likelihood", "weight", "posterior")
THICKEST = 30  # percent, each way


class BayesTable(Panel):
    styles = (*styles_of("fog"), "experiments")

    def __init__(self) -> None:
        self._rules = rules_named("fog")
        self._sensor = self._rules.sensor("camera:river")
        self._reading, self._fog, self._step = 2, int(100 * self._rules.fog), 0
        super().__init__()

    def on_sensor(self, name: str) -> None:
        self._sensor = self._rules.sensor(name)
        self._reading = min(self._reading, self._sensor.count(self._rules.nests))

    def on_reading(self, value: str) -> None:
        self._reading = int(value)

    def on_fog(self, value: str) -> None:
        self._fog = int(value)

    def on_step(self, name: str) -> None:
        self._step = STEPS.index(name)

    def draw(self) -> Markup:
        start = Belief(replace(self._rules, fog=Fraction(self._fog, 100)))
        rows, step = bayes_table(start, self._sensor, self._reading), STEPS[self._step]
        sensors = [s for s in self._rules.sensors if not isinstance(s, Motion)]
        steps = {name: _say(f"bayes.step_{name}") for name in STEPS}
        total = _number(sum(row.weight for row in rows))
        return tag(
            "div.bf-box.bf-experiment",
            tag(
                "div.bf-line",
                sensor_menu(_say("bayes.sensor"), "sensor", sensors, self._sensor),
                slider(_say("bayes.reads"), "reading", self._reading, range(len(rows))),
                percent_slider(_say("bayes.fog"), "fog", self._fog, THICKEST),
            ),
            tag("p", switch(_say("bayes.steps"), steps, step, "step")),
            tag("p", _say(f"bayes.tell_{step}", reading=self._reading, total=total), role="status"),
            tag("div.bf-areas", map(self._area, rows), aria_hidden="true"),
            tag("p.bf-note", _say("bayes.key")),
            self._table(rows, total),
        )

    def _area(self, row: Row) -> Markup:
        """As wide as the prior and as high as the likelihood; in the end, only that is left."""
        done = STEPS[self._step] == "posterior"
        width = row.posterior * 252 if done else row.hands
        height = 1 if done or not self._step else row.likelihood
        return tag(
            f"div{flags(read=row.truth == self._reading, gone=not width, cut=self._step > 1)}",
            tag("i", style=f"height:{float(height):.0%}"),
            tag("b", row.truth),
            style=f"flex-grow:{float(width):.2f}",
        )

    def _table(self, rows: list[Row], total: str) -> Markup:
        lines: list[list[object]] = [
            [
                row.truth,
                row.hands,
                f"× {_number(row.likelihood)}",
                f"= {_number(row.weight)}",
                [f"{_number(row.weight)} ÷ {total} = ", tag("b", percent(row.posterior))],
            ]
            for row in rows
        ]
        lines.append([_say("bayes.total"), sum(row.hands for row in rows), "", total, "100%"])
        shown, hidden = self._step + 2, [""] * (len(STEPS) - self._step - 1)
        heads = [_say("bayes.truth"), *(_say(f"bayes.{name}") for name in STEPS)]
        return tag("div.bf-even", ledger(heads, [line[:shown] + hidden for line in lines]))


def _number(value: Fraction | int) -> str:
    return f"{float(value):g}"


def _say(key: str, **values: object) -> str:
    return say(f"lesson_fog.{key}", **values)


EXPLORERS = {"bayes_table": BayesTable}
