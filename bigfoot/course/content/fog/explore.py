"""A Bayes table, built one column at a time beside its picture as areas."""

from dataclasses import replace
from fractions import Fraction

from markupsafe import Markup

from bigfoot.course.content.fog import BayesRow, bayes_table, words
from bigfoot.course.panels.knobs import Explorer, ledger, percent_slider, sensor_menu, slider
from bigfoot.course.questions.classic import SIMPLE, START
from bigfoot.course.questions.wording import decimal, inline
from bigfoot.display.html import flags, switch, tag
from bigfoot.engine.belief import Belief
from bigfoot.engine.rules import rules_named
from bigfoot.locale import percent

STEPS = ("prior", "likelihood", "weight", "posterior")
THICKEST = 30  # percent, each way


class BayesTable(Explorer):
    _rules = rules_named("fog")
    _sensor = _rules.sensor("camera:river")
    _reading, _fog, _step = 2, int(100 * _rules.fog), 0

    def on_sensor(self, name: str) -> None:
        self._sensor = self._rules.sensor(name)
        self._reading = min(self._reading, self._sensor.count(self._rules.nests))

    def on_step(self, name: str) -> None:
        self._step = STEPS.index(name)

    def draw(self) -> Markup:
        start = Belief(replace(self._rules, fog=Fraction(self._fog, 100)))
        rows, step = bayes_table(start, self._sensor, self._reading), STEPS[self._step]
        steps = {name: words(f"bayes.step_{name}") for name in STEPS}
        total = decimal(sum(row.weight for row in rows))
        return tag(
            "div.bf-box.bf-experiment",
            tag(
                "div.bf-line",
                sensor_menu(words("bayes.sensor"), "sensor", SIMPLE, self._sensor),
                slider(words("bayes.reads"), "reading", self._reading, range(len(rows))),
                percent_slider(words("bayes.fog"), "fog", self._fog, THICKEST),
            ),
            tag("p", switch(words("bayes.steps"), steps, step, "step")),
            tag(
                "p", words(f"bayes.tell_{step}", reading=self._reading, total=total), role="status"
            ),
            tag("div.bf-areas", map(self._area, rows), aria_hidden="true"),
            tag("p.bf-note", words("bayes.key")),
            self._table(rows, total),
        )

    def _area(self, row: BayesRow) -> Markup:
        """As wide as the prior and as high as the likelihood; in the end, only that is left."""
        done = STEPS[self._step] == "posterior"
        width = row.posterior * len(START) if done else row.hands
        height = 1 if done or not self._step else row.likelihood
        return tag(
            f"div{flags(read=row.truth == self._reading, gone=not width, cut=self._step > 1)}",
            tag("i", style=f"height:{float(height):.0%}"),
            tag("b", row.truth),
            style=f"flex-grow:{float(width):.2f}",
        )

    def _table(self, rows: list[BayesRow], total: str) -> Markup:
        lines: list[list[object]] = [
            [
                row.truth,
                [inline(f"{row.hands}/{len(START)} = "), tag("b", percent(row.prior))],
                decimal(row.likelihood),
                f"{row.hands} × {decimal(row.likelihood)} = {decimal(row.weight)}",
                [
                    inline(words("bayes.share", weight=row.weight, total=total)),
                    " = ",
                    tag("b", percent(row.posterior)),
                ],
            ]
            for row in rows
        ]
        lines.append([words("bayes.total"), "100%", "", total, "100%"])
        shown, hidden = self._step + 2, [""] * (len(STEPS) - self._step - 1)
        heads = [words("bayes.truth"), *(words(f"bayes.{name}") for name in STEPS)]
        return tag("div.bf-even", ledger(heads, [line[:shown] + hidden for line in lines]))


EXPLORERS = {"bayes_table": BayesTable}
