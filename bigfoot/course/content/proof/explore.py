"""Lesson 10's widget: break a claim with a counterexample, or say that it cannot be broken."""

from markupsafe import Markup

from bigfoot.course.content.proof import after, facts, words
from bigfoot.course.panels.knobs import Explorer
from bigfoot.course.questions.classic import CLASSIC
from bigfoot.course.questions.wording import inline
from bigfoot.display.argument import argument
from bigfoot.display.grids import fact_rows
from bigfoot.display.html import button, join, switch, tag
from bigfoot.logic.coaching import misfit
from bigfoot.logic.explanations import explain
from bigfoot.logic.facts import Marks, alphabetical
from bigfoot.logic.wording import stated

CLAIMS = (
    (Marks(his="E"), [("camera:river", 3)]),
    (Marks(empty="A"), [("recorder:AFH", 2), ("camera:swamp", 4)]),
    (Marks(empty="J"), [("camera:mountain", 3), ("recorder:EHJ", 2)]),
    (Marks(his="A"), [("motion:forest+river", 6)]),
    (Marks(his="H"), [("motion:mountain+swamp", 5), ("camera:forest", 2)]),
)


class BreakIt(Explorer):
    """Asks for a counterexample to a claim, or for the verdict that there is none."""

    def __init__(self) -> None:
        self._verdicts: dict[int, str] = {}  # "broken" or "proved"
        self._show(0)
        super().__init__()

    def _show(self, number: int) -> None:
        self._number, self._hand, self._doubts = number, "", 0
        self._claim, readings = CLAIMS[number]
        self._belief, self._nest = after(*readings), self._claim.letters

    def _agrees(self, hand: str) -> bool:
        return (self._nest in hand) == bool(self._claim.his)

    def on_claim(self, number: str) -> None:
        self._show(int(number))
        self.move_on()

    def on_nest(self, letter: str) -> None:
        self._hand = alphabetical({*self._hand} ^ {CLASSIC.nest(letter).letter})
        self._doubts = min(self._doubts, 1)
        if self._hand in self._belief.hands() and not self._agrees(self._hand):
            self._verdicts[self._number] = "broken"

    def on_sure(self, _: str) -> None:
        against = [hand for hand in self._belief.hands() if not self._agrees(hand)]
        self._doubts += 1
        if not against:
            self._verdicts[self._number] = "proved"
        elif self._doubts > 1:
            self._hand, self._verdicts[self._number] = against[0], "broken"

    def draw(self) -> Markup:
        signs = {"broken": " ✗", "proved": " ✓", "": ""}
        tabs = {str(n): f"{n + 1}{signs[self._verdicts.get(n, '')]}" for n in range(len(CLAIMS))}
        label, whole = words("break.claims"), len(self._hand) >= CLASSIC.hidden
        others = alphabetical({*CLASSIC.letters} - {*self._hand}) if whole else ""
        nests = [
            button(n, "nest", n, aria_pressed=n in self._hand, data_repeat=True)
            for n in CLASSIC.letters
        ]
        return tag(
            "div.bf-lesson.bf-box",
            tag("div.bf-line", label, switch(label, tabs, str(self._number), "claim")),
            tag("p", inline(words("break.claim", claim=stated(self._claim)))),
            tag(
                "div.bf-proof-rows",
                fact_rows(CLASSIC, facts(self._belief), Marks(self._hand, others)),
                tag("div.bf-proof-hand", nests, role="group", aria_label=words("break.hand")),
            ),
            tag("div", self._news(), role="status"),
            self._onward(),
        )

    def _news(self) -> Markup:
        hand, verdict = self._hand, self._verdicts.get(self._number)
        if verdict == "proved":
            proof = argument(explain(self._belief, self._nest))
            return join(tag("p.bf-notice.good", inline(words("break.proved"))), proof)
        if hand in self._belief.hands() and not self._agrees(hand):
            return tag("p.bf-notice.good", inline(words("break.broken", hand=hand)))
        if self._doubts and len(hand) != CLASSIC.hidden:
            return tag("p.bf-notice", words("break.there_is_one"))
        if len(hand) < CLASSIC.hidden:
            return tag("p", words("break.build"))
        text = misfit(facts(self._belief), hand) or words("break.agrees", hand=hand)
        return tag("p.bf-notice", text, " ", words("break.there_is_one") if self._doubts else None)

    def _onward(self) -> Markup:
        left = [n for n in range(len(CLAIMS)) if n not in self._verdicts]
        if self._number in left:
            return button(words("break.show_me" if self._doubts else "break.sure"), "sure")
        if left:
            return button(words("break.next"), "claim", left[0], ".primary", data_focus=True)
        return tag("p", tag("b", words("break.done")))


EXPLORERS = {"break_it": BreakIt}
