"""Lesson 1's widget: deal again and again, and watch a frequency settle."""

import random
from collections.abc import Callable
from itertools import accumulate

from markupsafe import Markup

from bigfoot.course.classic import CLASSIC
from bigfoot.course.content.setup import HANDS, words
from bigfoot.course.diagrams import nests, strip, styles_of
from bigfoot.course.knobs import menu
from bigfoot.course.wording import inline
from bigfoot.display.cards import card_back
from bigfoot.display.html import button, tag
from bigfoot.display.panel import Panel
from bigfoot.engine.cards import Camera

EVENTS: dict[str, Callable[[str], bool]] = {
    "a": lambda hand: "A" in hand,
    "a_and_b": lambda hand: "A" in hand and "B" in hand,
    "a_or_b": lambda hand: "A" in hand or "B" in hand,
    "no_forest": lambda hand: CLASSIC.count(Camera("forest"), hand) == 0,
    "one_hand": lambda hand: hand == "ABCDE",
}
MOST = 20_000
LEFT, TOP, WIDTH, HEIGHT = 42, 8, 560, 150  # the plot inside its picture


class Dealing(Panel):
    styles = (*styles_of("setup"), "course/experiments.css")

    def __init__(self) -> None:
        self._rng, self._event = random.Random(), "a"
        self._deals: list[str] = []
        super().__init__()

    def on_deal(self, times: str) -> None:
        self._deals += self._rng.choices(HANDS, k=min(int(times), MOST - len(self._deals)))

    def on_event(self, event: str) -> None:
        self._event = event

    def on_again(self, _: str) -> None:
        self._deals = []

    def draw(self) -> Markup:
        deals, full = self._deals, len(self._deals) >= MOST
        events = {event: words(f"event.{event}") for event in EVENTS}
        buttons = [
            button(
                words("explore.deal", n=n), "deal", n, ".primary", data_repeat=True, disabled=full
            )
            for n in (1, 10, 100, 1000)
        ]
        fitting = set(filter(EVENTS[self._event], HANDS))
        hits = list(accumulate(int(hand in fitting) for hand in deals))
        chance, tally = len(fitting) / len(HANDS), words("explore.none")
        last = strip(card_back("nest") for _ in range(CLASSIC.hidden))
        if deals:
            tally = words("explore.tally", part=hits[-1], n=len(deals), share=hits[-1] / len(deals))
            last = nests(only=deals[-1])
        exact = words("explore.exact", part=len(fitting), whole=len(HANDS), share=chance)
        return tag(
            "div.bf-lesson.bf-box",
            menu(words("explore.event"), "event", events, self._event),
            tag(
                "div.bf-line.bf-help",
                buttons,
                button(words("explore.again"), "again", disabled=not deals),
            ),
            tag("div", last, role="group", aria_label=words("explore.last")),
            tag("p", inline(tally), role="status"),
            _plot(hits, chance),
            tag("p.bf-note", exact) if deals else None,
            tag("p.bf-notice", words("explore.full", n=MOST)) if full else None,
        )


def _plot(hits: list[int], chance: float) -> Markup:
    """The share so far after each deal. Its last value and the probability are given as text."""
    deals = len(hits)
    span = max(deals, 10)

    def x(deal: float) -> str:
        return f"{LEFT + WIDTH * deal / span:.1f}"

    def y(share: float) -> str:
        return f"{TOP + HEIGHT * (1 - share):.1f}"

    def level(look: str, share: float) -> Markup:
        return tag(f"line.{look}", x1=x(0), x2=x(span), y1=y(share), y2=y(share))

    parts = []
    for share in (0, 0.25, 0.5, 0.75, 1):
        label = tag("text", f"{share:.0%}", x=LEFT - 6, y=y(share), dy=4, text_anchor="end")
        parts += [level("grid", share), label]
    for deal, text in ((0, "0"), (span / 2, words("explore.axis")), (span, f"{span:,}")):
        parts.append(tag("text", text, x=x(deal), y=y(0), dy=17, text_anchor="middle"))
    if hits:
        shown = [*range(1, deals, 1 + deals // 400), deals]
        points = " ".join(f"{x(n)},{y(hits[n - 1] / n)}" for n in shown)
        end = tag("circle", cx=x(deals), cy=y(hits[-1] / deals), r=4)
        parts += [level("exact", chance), tag("polyline", points=points), end]
    return tag("svg.bf-run", parts, viewBox="0 0 630 182", aria_hidden="true")


EXPLORERS = {"dealing": Dealing}
