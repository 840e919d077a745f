"""A decision as a tree that can be played out, and a race between rules for guessing."""

from fractions import Fraction

from markupsafe import Markup

from bigfoot.course.content.guess_or_wait import drawn, exact_percent, words
from bigfoot.course.content.guess_or_wait.risks import RACE_GAMES, Branch, endgame, race
from bigfoot.course.panels.knobs import Explorer, choice, ledger, percent_slider, tally
from bigfoot.display.html import button, flags, tag
from bigfoot.locale import say

RACE_ROWS = 8


class DecisionTree(Explorer):
    def __init__(self) -> None:
        self._right, self._card, self._solved = 50, 50, 80  # percent
        self._status = "ashamed"
        self._played: dict[str, list[bool]] = {}
        super().__init__()

    def handle(self, action: str, value: str) -> None:
        self._played = {}  # those games were of the tree as it stood
        super().handle(action, value)

    @property
    def _percents(self) -> dict[str, int]:
        return {"right": self._right, "card": self._card, "solved": self._solved}

    def on_play(self, times: str) -> None:
        self._played = {
            tree.name: [tree.play(self._rng) for _ in range(int(times))] for tree in self._trees()
        }

    def _trees(self) -> tuple[Branch, ...]:
        right, card, solved = (Fraction(n, 100) for n in self._percents.values())
        return endgame(right, card, solved, self._status == "ashamed")

    def draw(self) -> Markup:
        guess, wait = self._trees()
        best = guess if guess.value > wait.value else wait
        better = "tie" if guess.value == wait.value else best.name
        statuses = {name: say(f"status.{name}") for name in ("ashamed", "confident")}
        sliders = [percent_slider(words(f"tree.ask_{k}"), k, n) for k, n in self._percents.items()]
        return tag(
            "div.bf-box.bf-experiment",
            tag(
                "div.bf-knobs", sliders, choice(words("tree.she"), "status", statuses, self._status)
            ),
            map(self._choice, (guess, wait)),
            tag(
                "div.bf-line",
                button(words("tree.play", n=1), "play", 1, ".primary", data_repeat=True),
                button(words("tree.play", n=100), "play", 100, ".primary", data_repeat=True),
                tag("b", words(f"tree.better_{better}"), role="status"),
            ),
        )

    def _choice(self, tree: Branch) -> Markup:
        played = self._played.get(tree.name, [])
        marks = [tag(f"i{flags(won=win)}", "✓" if win else "✕") for win in played]
        won = words("tree.won", wins=sum(played), n=len(played)) if played else ""
        return tag(
            "div.bf-decision",
            tag("b", words(f"tree.{tree.name}", chance=exact_percent(tree.value))),
            drawn(tree),
            tag("div", tag("div.bf-waffle", marks, aria_hidden="true"), tag("p", won)),
        )


class RuleRace(Explorer):
    """Plays games with the student's rule for when to guess, and lists each rule's wins."""

    def __init__(self) -> None:
        self._confident = self._ashamed = 50
        self._wins: dict[tuple[int, int], int] = {}
        super().__init__()

    def on_race(self, _: str) -> None:
        rule = (self._confident, self._ashamed)
        self._wins.pop(rule, None)  # so that the latest rule is always the last
        self._wins[rule] = race(*rule)

    def draw(self) -> Markup:
        heads = [say("status.confident"), say("status.ashamed"), "", words("race.won"), "", ""]
        return tag(
            "div.bf-box.bf-experiment",
            tag("p", tag("b", words("race.rule"))),
            tag(
                "div.bf-knobs",
                percent_slider(words("race.confident"), "confident", self._confident),
                percent_slider(words("race.ashamed"), "ashamed", self._ashamed),
            ),
            tag("p", button(words("race.play", n=RACE_GAMES), "race", look=".primary")),
            tag("div", ledger(heads, self._rows()) if self._wins else None, aria_live="polite"),
            tag("p.bf-note", words("race.note", n=RACE_GAMES)),
        )

    def _rows(self) -> list[list[object]]:
        """The best rules so far, and the latest wherever it came."""
        *_, latest = self._wins
        ranked = sorted(self._wins.items(), key=lambda entry: -entry[1])
        return [
            [
                *(f"{needed}%" for needed in rule),
                *tally(wins, RACE_GAMES),
                words("race.latest") if rule == latest else "",
            ]
            for place, (rule, wins) in enumerate(ranked)
            if place < RACE_ROWS or rule == latest
        ]


EXPLORERS = {"tree": DecisionTree, "race": RuleRace}
