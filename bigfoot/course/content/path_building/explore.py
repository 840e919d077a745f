"""Lesson 2's widgets: a sensor's piles, and a bench on which to try splits."""

from collections import Counter
from fractions import Fraction
from itertools import combinations

from markupsafe import Markup

from bigfoot.course.content.path_building import hands_left, stacks, words, worst_dodge
from bigfoot.course.panels.knobs import Explorer, menu
from bigfoot.course.questions.classic import CLASSIC, START
from bigfoot.course.questions.diagrams import share
from bigfoot.course.questions.wording import inline
from bigfoot.display.cards import explained, sensor_card
from bigfoot.display.html import button, flags, join, tag, unseen
from bigfoot.display.tabular import tabulate
from bigfoot.engine.cards import Sensor

FIRST_DRAW = (
    *("camera:forest", "camera:river", "motion:forest+river"),
    *("motion:river+swamp", "recorder:AFH", "recorder:CDI"),
)


class Piles(Explorer):
    """Sorts the hands into piles, one for each reading that a sensor could give."""

    def __init__(self) -> None:
        self._sensor: Sensor | None = None
        self._readings: Counter[int] = Counter()
        self._hand = ""
        super().__init__()

    def on_sensor(self, name: str) -> None:
        self._sensor = CLASSIC.sensor(name) if name else None
        self._readings, self._hand = Counter(), ""

    def on_deal(self, times: str) -> None:
        if self._sensor:
            hands = self._rng.choices(START.hands(), k=int(times))
            self._readings.update(CLASSIC.count(self._sensor, hand) for hand in hands)
            self._hand = hands[-1]

    def draw(self) -> Markup:
        sensor = self._sensor
        options = {"": words("piles.choose")} | {str(each): each.title for each in CLASSIC.sensors}
        sensors = menu(words("piles.sensor"), "sensor", options, sensor or "")
        heap = tag("span.bf-pile", Markup("<i></i>" * len(START)), style="--wide:42")
        waiting = join(tag("p", words("piles.waiting", n=len(START))), heap)
        body = self._sorted(sensor) if sensor else waiting
        return tag("div.bf-lesson.bf-box", sensors, body)

    def _sorted(self, sensor: Sensor) -> Markup:
        piles, seen = START.piles(sensor), self._readings
        reading, told = CLASSIC.count(sensor, self._hand) if self._hand else None, []
        if reading is not None:
            average = sum(piles[r] * times for r, times in seen.items()) / seen.total()
            told = [
                words("piles.dealt", hand=self._hand, reading=reading, left=piles[reading]),
                words("piles.average", n=seen.total(), average=average),
            ]
        rows = [
            (words("piles.chance"), *(share(size, len(START)) for size in piles.values())),
            (words("piles.times"), *(seen[each] for each in piles)),
        ]
        return join(
            tag("p.bf-note", explained(sensor)),
            stacks(piles, reading),
            tag(
                "div.bf-line.bf-help",
                button(words("piles.deal"), "deal", 1, ".primary", data_repeat=True),
                button(words("piles.deal_many"), "deal", 100, data_repeat=True),
            ),
            tabulate((words("piles.reading"), *piles), rows),
            tag("div", (tag("p", inline(text)) for text in told), role="status"),
        )


class Splits(Explorer):
    """Lets the student split drawn sensors into two paths, and scores the split."""

    def __init__(self) -> None:
        self._drawn = [CLASSIC.sensor(name) for name in FIRST_DRAW]
        self._left, self._dodging = set(self._drawn), False
        super().__init__()

    def on_move(self, name: str) -> None:
        self._left ^= {CLASSIC.sensor(name)} & set(self._drawn)

    def on_dodge(self, checked: str) -> None:
        self._dodging = bool(checked)

    def on_best(self, _: str) -> None:
        self._left = min(self._splits(), key=self._score)

    def on_redraw(self, _: str) -> None:
        self._drawn = self._rng.sample(CLASSIC.sensors, CLASSIC.draw)
        self._left = set(self._drawn)
        self.move_on()

    def _splits(self) -> list[set[Sensor]]:
        sizes = range(1, len(self._drawn))
        return [set(left) for size in sizes for left in combinations(self._drawn, size)]

    def _paths(self, left: set[Sensor]) -> tuple[list[Sensor], list[Sensor]]:
        return [c for c in self._drawn if c in left], [c for c in self._drawn if c not in left]

    def _dodged(self, path: list[Sensor]) -> Sensor | None:
        return worst_dodge(path) if path and self._dodging else None

    def _leaves(self, path: list[Sensor]) -> Fraction:
        dodged = self._dodged(path)
        return hands_left(card for card in path if card != dodged)

    def _score(self, left: set[Sensor]) -> Fraction:
        return sum(map(self._leaves, self._paths(left)), Fraction()) / 2

    def draw(self) -> Markup:
        left, right = self._paths(self._left)
        legal = bool(left and right)
        tick = tag("input", type="checkbox", value="on", checked=self._dodging, data_do="dodge")
        verdict = self._verdict() if legal else tag("p", tag("b", words("split.empty")))
        return tag(
            "div.bf-lesson.bf-box",
            tag(
                "div.bf-two-paths",
                self._path("left", left, legal),
                self._path("right", right, legal),
            ),
            tag("div.bf-verdict", verdict, role="status"),
            tag(
                "div.bf-line.bf-help",
                tag("label", tick, " ", words("split.dodge")),
                button(words("split.show_best"), "best"),
                button(words("split.redraw"), "redraw"),
            ),
        )

    def _path(self, side: str, path: list[Sensor], legal: bool) -> Markup:
        dodged = self._dodged(path) if legal else None
        cards = [
            tag(
                "button.bf-movable",
                sensor_card(card, mark="dodged" if card == dodged else ""),
                unseen(words("split.move")),
                type="button",
                data_do="move",
                data_value=card,
            )
            for card in path
        ]
        leaves = words("split.leaves", size=float(self._leaves(path))) if legal else ""
        name = words(f"split.{side}")
        parts = tag("b", name), tag("div.bf-cards", cards), tag("p", inline(leaves))
        return tag("div", parts, role="group", aria_label=name)

    def _verdict(self) -> Markup:
        mine, scores = self._score(self._left), sorted(map(self._score, self._splits()))
        left, right = (float(self._leaves(path)) for path in self._paths(self._left))
        better, top = sum(score < mine for score in scores), 10 * (scores[-1] // 10 + 1)
        rank = words("split.rank" if better else "split.best", n=better, splits=len(scores))
        dots = [
            tag(f"i{flags(mine=score == mine)}", style=f"left:{float(score / top):.1%}")
            for score in dict.fromkeys(scores)
        ]
        axis = tag("div.bf-scale", (tag("span", n) for n in (0, top // 2, top)))
        return join(
            tag("p", inline(words("split.score", left=left, right=right, size=float(mine)))),
            tag(f"p{flags(best=not better)}", tag("b", rank)),
            tag("div", tag("div.bf-dots", dots), axis, aria_hidden="true"),
            tag("p.bf-note", words("split.axis"), aria_hidden="true"),
        )


EXPLORERS = {"piles": Piles, "splits": Splits}
