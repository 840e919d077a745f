"""Lesson 14's widgets: a sensor's distribution, and drawing with and without replacement."""

from collections import Counter
from fractions import Fraction

from markupsafe import Markup

from bigfoot.course.content.distributions import (
    Chances,
    binomial,
    expected,
    hypergeometric,
    out_of,
    tabled,
    variance,
    words,
)
from bigfoot.course.panels.knobs import Explorer, choice, sensor_menu, slider
from bigfoot.course.questions.classic import CLASSIC, START
from bigfoot.course.questions.graphs import Axis, Graph, Series, percent_axis
from bigfoot.course.questions.wording import inline
from bigfoot.display.cards import explained
from bigfoot.display.html import button, tag
from bigfoot.locale import listing, percent

BATCHES = (1, 10, 1000)
VALLEYS = (10, 20, 100, 1000)


def histogram(title: str, chances: Chances, most: int, lit: bool = False) -> Markup:
    """Bars for the values from 0 to `most`, on an axis that never changes."""
    x = Axis(words("graph.x"), range(most + 1), margin=0.5)
    y = percent_axis(words("graph.share"))
    bars = Series(
        "lit" if lit else "bars", [(n, p) for n, p in chances.items() if p], numbered=True
    )
    described = listing(f"{value}: {percent(Fraction(p))}" for value, p in bars.points)
    return Graph(title, x, y, [bars], f"{title} {described}").drawn()


class Readings(Explorer):
    """Compares a sensor's exact distribution with its readings over random deals."""

    def __init__(self) -> None:
        self._sensor = CLASSIC.sensor("camera:forest")
        self._seen: Counter[int] = Counter()
        super().__init__()

    def on_sensor(self, name: str) -> None:
        self._sensor, self._seen = CLASSIC.sensor(name), Counter()

    def on_deal(self, n: str) -> None:
        hands = self._rng.choices(START.hands(), k=int(n))
        self._seen.update(CLASSIC.count(self._sensor, hand) for hand in hands)

    def draw(self) -> Markup:
        chances, deals = START.chances(self._sensor), self._seen.total()
        seen = {value: Fraction(n, deals) for value, n in sorted(self._seen.items())}
        most = max(max(START.piles(sensor)) for sensor in CLASSIC.sensors)
        exact = words("readings.exact", mean=expected(chances), variance=variance(chances))
        so_far = words(
            "readings.so_far" if deals else "readings.none",
            n=deals,
            mean=expected(seen),
            variance=variance(seen),
        )
        return tag(
            "div.bf-lesson.bf-box.bf-experiment",
            tag(
                "div.bf-line",
                sensor_menu(words("readings.sensor"), "sensor", CLASSIC.sensors, self._sensor),
                tag(
                    "div.bf-line",
                    (
                        button(words("readings.deal", n=n), "deal", n, data_repeat=True)
                        for n in BATCHES
                    ),
                ),
            ),
            tag("p.bf-note", explained(self._sensor)),
            tabled(out_of(START.piles(self._sensor))),
            tag(
                "div.bf-columns",
                tag(
                    "div", histogram(words("readings.all"), chances, most), tag("p", inline(exact))
                ),
                tag(
                    "div",
                    histogram(words("readings.yours"), seen, most, lit=True),
                    tag("p", inline(so_far), role="status"),
                ),
            ),
        )


class Replace(Explorer):
    """Compares drawing with replacement (binomial) and without it (hypergeometric)."""

    _nests, _tenths, _drawn = VALLEYS[0], 5, 2

    def draw(self) -> Markup:
        nests, drawn, p = self._nests, self._drawn, Fraction(self._tenths, 10)
        hidden = int(p * nests)
        models = {"without": hypergeometric(nests, hidden, drawn), "with": binomial(drawn, p)}
        sides = [
            tag(
                "div",
                histogram(words(f"replace.{key}"), chances, 10, lit=key == "with"),
                tag(
                    "p",
                    inline(words("replace.summary", mean=expected(chances), var=variance(chances))),
                    role="status",
                ),
            )
            for key, chances in models.items()
        ]
        sizes = {str(n): f"{n:,}" for n in VALLEYS}
        return tag(
            "div.bf-lesson.bf-box.bf-experiment",
            tag("div.bf-line", choice(words("replace.nests"), "nests", sizes, nests)),
            tag(
                "div.bf-knobs",
                slider(words("replace.hidden"), "tenths", self._tenths, range(1, 10), hidden),
                slider(words("replace.drawn"), "drawn", drawn, range(1, 11)),
            ),
            tag("div.bf-columns", sides),
        )


EXPLORERS = {"readings": Readings, "replace": Replace}
