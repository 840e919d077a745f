"""Two clues as two overlapping rings, with every hand a dot that moves to where it belongs."""

from collections.abc import Iterable

from markupsafe import Markup

from bigfoot.course.content.two_clues import words
from bigfoot.course.panels.knobs import Explorer, choice, ledger, menu, sensor_menu, slider, tally
from bigfoot.course.questions.classic import CLASSIC, START
from bigfoot.display.html import flags, tag
from bigfoot.engine.belief import Contradiction
from bigfoot.engine.cards import Sensor
from bigfoot.locale import say

GAP = 13  # between dots, on a drawing 720 wide
RINGS = Markup(
    '<rect class="first" x="3" y="3" width="474" height="128" rx="30"/>'
    '<rect class="second" x="243" y="9" width="474" height="128" rx="30"/>'
)


class Overlap(Explorer):
    """A Venn diagram of the hands that fit two clues."""

    def __init__(self) -> None:
        self._sensors = [CLASSIC.sensor(s) for s in ("camera:river", "recorder:CDI")]
        self._readings = [2, 1]
        self._nest, self._found, self._when = "B", "", "after"
        super().__init__()

    def on_first(self, sensor: str) -> None:
        self._choose(0, sensor)

    def on_second(self, sensor: str) -> None:
        self._choose(1, sensor)

    def on_first_reads(self, reading: str) -> None:
        self._readings[0] = int(reading)

    def on_second_reads(self, reading: str) -> None:
        self._readings[1] = int(reading)

    def _choose(self, index: int, name: str) -> None:
        self._sensors[index] = sensor = CLASSIC.sensor(name)
        self._readings[index] = min(self._readings[index], self._most(sensor))

    def _most(self, sensor: Sensor) -> int:
        return sensor.count(CLASSIC.nests)

    def _fitting(self, index: int) -> set[str]:
        belief = START
        try:
            if self._found and self._when == "before":
                belief = belief.found(self._found)
            belief = belief.given(self._sensors[index], self._readings[index])
            return set((belief.found(self._found) if self._found else belief).hands())
        except Contradiction:
            return set()

    def draw(self) -> Markup:
        first, second = self._fitting(0), self._fitting(1)
        both, nest = first & second, self._nest
        regions = {"only_first": first - both, "both": both, "only_second": second - both}
        labels = [tag("span", words(f"overlap.{name}", n=len(regions[name]))) for name in regions]
        rows = [self._row(*row) for row in (("first", first), ("second", second), ("both", both))]
        heads = [
            words("overlap.using"),
            "",
            words("overlap.holding", nest=nest),
            say("chart.chance"),
        ]
        out = set(START.hands()) - first - second
        return tag(
            "div.bf-box.bf-experiment",
            tag("div.bf-knobs", self._clue(0, "first"), self._clue(1, "second")),
            tag("div.bf-thirds", labels),
            self._drawing_of(regions.values(), out),
            tag("p.bf-note", words("overlap.key", nest=nest, n=len(out))),
            self._nest_controls(),
            ledger(heads, rows),
            self._verdict(both),
        )

    def _clue(self, index: int, name: str) -> Markup:
        sensor = self._sensors[index]
        span = range(self._most(sensor) + 1)
        return tag(
            f"div.bf-line.bf-ring.{name}",
            sensor_menu(words(f"overlap.{name}"), name, CLASSIC.sensors, sensor),
            slider(words("overlap.reads"), f"{name}_reads", self._readings[index], span),
            role="group",
            aria_label=words(f"overlap.{name}"),
        )

    def _nest_controls(self) -> Markup:
        letters = {letter: letter for letter in CLASSIC.letters}
        times = {when: words(f"overlap.{when}") for when in ("before", "after")}
        return tag(
            "div.bf-line",
            menu(words("overlap.watch"), "nest", letters, self._nest),
            menu(
                words("overlap.found"), "found", {"": words("overlap.none"), **letters}, self._found
            ),
            choice(words("overlap.when"), "when", times, self._when) if self._found else None,
        )

    def _drawing_of(self, regions: Iterable[set[str]], out: set[str]) -> Markup:
        trays = [(hands, 29 + 240 * i, 24, 15) for i, hands in enumerate(regions)]
        dots = {}
        for hands, left, top, across in [*trays, (out, 15, 153, 54)]:
            for place, hand in enumerate(sorted(hands, key=lambda h: (self._nest not in h, h))):
                x, y = left + GAP * (place % across), top + GAP * (place // across)
                look = flags(holds=self._nest in hand, out=hands is out)
                style = f"transform:translate({x}px,{y}px)"
                dots[hand] = tag(f"circle{look}", tag("title", hand), r=5, style=style)
        # Always in one order, so that each dot stays the same element and glides.
        in_order = [dots[hand] for hand in sorted(dots)]
        return tag("svg.bf-venn", RINGS, in_order, viewBox="0 0 720 214", aria_hidden="true")

    def _row(self, name: str, hands: set[str]) -> list[object]:
        holding = sum(self._nest in hand for hand in hands)
        return [words(f"overlap.use_{name}"), *tally(holding, len(hands))]

    def _verdict(self, both: set[str]) -> Markup:
        holding = sum(self._nest in hand for hand in both)
        if not both:
            key, look = "contradiction", ".bad"
        elif holding in (0, len(both)):
            key, look = "certain" if holding else "impossible", ".good"
        else:
            key, look = "open", ""
        return tag(f"p.bf-notice{look}", words(f"overlap.{key}", nest=self._nest), role="status")


EXPLORERS = {"overlap": Overlap}
