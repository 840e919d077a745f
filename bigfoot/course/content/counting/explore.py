"""Lesson 11's widgets: gather deals into hands, and build the hands that fit a reading."""

from itertools import combinations, islice, permutations
from math import comb, factorial, perm

from markupsafe import Markup

from bigfoot.course.content.counting import choice_values, words
from bigfoot.course.panels.knobs import Explorer, choice, sensor_menu, slider
from bigfoot.course.questions.classic import CLASSIC, SIMPLE, START, groups
from bigfoot.course.questions.diagrams import hand_list
from bigfoot.course.questions.wording import inline
from bigfoot.display.html import join, tag

NESTS, DEALT = range(3, 11), range(1, 6)
SHOWN = 120  # deals: few enough to take in, and every order of one real hand


class Deals(Explorer):
    """Lists every ordered deal of a few nests, and groups those that make the same hand."""

    _nests, _dealt, _order = 4, 2, "matters"

    def on_nests(self, n: str) -> None:
        self._nests = int(n)
        self._dealt = min(self._dealt, self._nests)

    def on_dealt(self, k: str) -> None:
        self._dealt = int(k)
        self._nests = max(self._dealt, self._nests)

    def draw(self) -> Markup:
        n, k = self._nests, self._dealt
        orders = {key: words(f"deals.{key}") for key in ("matters", "gathered")}
        summary = words(f"deals.count_{self._order}", **choice_values(n, k))
        return tag(
            "div.bf-lesson.bf-box",
            tag(
                "div.bf-knobs",
                slider(words("deals.nests"), "nests", n, NESTS),
                slider(words("deals.dealt"), "dealt", k, DEALT),
            ),
            tag("div.bf-order", choice(words("deals.show"), "order", orders, self._order)),
            tag("p", inline(summary), role="status"),
            self._listed() if self._order == "matters" else self._gathered(),
        )

    def _listed(self) -> Markup:
        deals = islice(permutations(CLASSIC.letters[: self._nests], self._dealt), SHOWN)
        more = perm(self._nests, self._dealt) - SHOWN
        return join(tag("div.bf-small", hand_list(map("".join, deals))), _more("deals", more))

    def _gathered(self) -> Markup:
        room = SHOWN // factorial(self._dealt)
        hands = islice(combinations(CLASSIC.letters[: self._nests], self._dealt), room)
        bundles = [
            tag("div.bf-bundle", hand_list(map("".join, permutations(hand)), lit=["".join(hand)]))
            for hand in hands
        ]
        more = comb(self._nests, self._dealt) - room
        return join(tag("div.bf-bundles.bf-small", bundles), _more("hands", more))


def _more(what: str, n: int) -> Markup | None:
    return tag("p.bf-note", words(f"deals.more_{what}", n=n)) if n > 0 else None


class Build(Explorer):
    """Builds the hands that fit a reading, from watched nests and unwatched ones."""

    _sensor, _reading = CLASSIC.sensor("recorder:AFH"), 2

    def on_sensor(self, name: str) -> None:
        self._sensor, self._reading = CLASSIC.sensor(name), 1
        self.move_on()

    def draw(self) -> Markup:
        sensor, reading = self._sensor, self._reading
        (watched, others), rest = groups(sensor), CLASSIC.hidden - reading
        inside = ["".join(part) for part in combinations(watched, reading)]
        outside = ["".join(part) for part in combinations(others, rest)]
        values = {"watched": watched, "size": len(watched), "others": len(others), "rest": rest}
        values |= {"reading": reading, "inside": len(inside), "outside": len(outside)}
        values |= {"fit": len(inside) * len(outside), "total": len(START)}
        rows = [
            tag(
                "ul.bf-hand-list.bf-bundle",
                (tag("li", tag("b", first), second) for second in outside),
            )
            for first in inside
        ]
        readings = {str(n): str(n) for n in START.piles(sensor)}
        steps = [
            tag("p", inline(words(f"build.{step}", **values))) for step in ("in", "out", "all")
        ]
        return tag(
            "div.bf-lesson.bf-box.bf-experiment",
            tag(
                "div.bf-line",
                sensor_menu(words("build.sensor"), "sensor", SIMPLE, sensor),
                choice(words("build.reads"), "reading", readings, reading),
            ),
            tag("div", steps, role="status"),
            tag("div.bf-bundles.bf-small", rows, aria_hidden="true"),
            tag("p.bf-note", words("build.key")),
        )


EXPLORERS = {"deals": Deals, "build": Build}
