"""Rejection sampling as a row of sieves: deal hands, and see how few get through the clues."""

from collections import Counter

from markupsafe import Markup

from bigfoot.course.content.write_the_solver import trail, words
from bigfoot.course.panels.knobs import Explorer, choice, ledger, slider, tally
from bigfoot.display.cards import clue_chip
from bigfoot.display.html import button, tag
from bigfoot.display.tabular import meter
from bigfoot.engine.belief import Belief
from bigfoot.locale import say

NEST = "B"


class Sieves(Explorer):
    """Shows rejection sampling: how many random hands pass each clue in turn."""

    def __init__(self) -> None:
        self._clues = 1  # how many of the trail are used
        self.on_rules("classic")
        super().__init__()

    def on_rules(self, name: str) -> None:
        self._start, self._trail = Belief(name), trail(name)
        self._dealt: Counter[str] = Counter()  # how often each hand came up
        self._last = ""

    def on_deal(self, times: str) -> None:
        hands = self._rng.choices(self._start.hands(), k=int(times))
        self._dealt.update(hands)
        self._last = hands[-1]

    def on_clear(self, _: str) -> None:
        self.on_rules(self._start.rules.name)

    def draw(self) -> Markup:
        decks = {name: say(f"preset.{name}") for name in ("classic", "wilderness")}
        beliefs = [self._start]
        for clue in self._trail[: self._clues]:
            beliefs.append(beliefs[-1].given(*clue))
        deals = [
            button(words("sieves.deal", n=n), "deal", n, ".primary", data_repeat=True)
            for n in (1, 100, 1000)
        ]
        return tag(
            "div.bf-box.bf-experiment",
            tag(
                "div.bf-knobs",
                slider(words("sieves.clues"), "clues", self._clues, range(len(self._trail) + 1)),
                choice(words("sieves.deck"), "rules", decks, self._start.rules.name),
            ),
            tag("p.bf-line", deals, button(words("sieves.clear"), "clear")),
            tag("p", self._fate(beliefs), role="status"),
            self._sieves(beliefs),
            self._estimate(beliefs[-1]),
        )

    def _kept(self, belief: Belief, holding: str = "") -> int:
        return sum(self._dealt[hand] for hand in belief.hands() if holding in hand)

    def _fate(self, beliefs: list[Belief]) -> str:
        if not self._last:
            return words("sieves.none")
        for belief in beliefs:
            if self._last not in belief.hands():
                return words("sieves.rejected", hand=self._last, clue=belief.clues[-1])
        return words("sieves.kept", hand=self._last)

    def _sieves(self, beliefs: list[Belief]) -> Markup:
        names = [words("sieves.dealt"), *(clue_chip(*clue) for clue in self._trail)]
        counts = [self._kept(belief) for belief in beliefs]
        rows = [
            [name, meter(count / (counts[0] or 1)), f"{count:,}"]
            for name, count in zip(names, counts, strict=False)
        ]
        return ledger([words("sieves.sieve"), "", words("sieves.through")], rows)

    def _estimate(self, belief: Belief) -> Markup:
        counts = {
            "sampler": (self._kept(belief, NEST), self._kept(belief)),
            "solver": (belief.count(NEST), len(belief)),
        }
        rows = [
            [words(f"sieves.{name}"), *tally(part, whole, words("sieves.starved"))]
            for name, (part, whole) in counts.items()
        ]
        return ledger([words("sieves.chance", nest=NEST), "", say("chart.hands"), ""], rows)


EXPLORERS = {"sieves": Sieves}
