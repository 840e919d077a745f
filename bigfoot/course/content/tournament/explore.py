"""Many tournaments of one player whose true win rate is known, each with its interval."""

from fractions import Fraction
from math import ceil, floor

from markupsafe import Markup

from bigfoot.course.content.tournament import words
from bigfoot.course.panels.knobs import Explorer, choice, ledger, percent_slider
from bigfoot.display.html import button, tag
from bigfoot.display.tabular import marker, meter
from bigfoot.locale import percent, say
from bigfoot.players.simulation.intervals import wilson

SIZES = (20, 100, 1000, 10_000)
SHOWN = 20


class Tournaments(Explorer):
    """Simulates tournaments, to show how often a confidence interval holds the true rate."""

    def __init__(self) -> None:
        self._truth, self._games = 70, SIZES[0]
        self._wins: list[int] = []
        super().__init__()

    def on_truth(self, value: str) -> None:
        self._truth, self._wins = int(value), []

    def on_games(self, value: str) -> None:
        self._games, self._wins = int(value), []
        self.on_run(str(SHOWN))

    def on_run(self, times: str) -> None:
        chance, draw = self._truth / 100, self._rng.random
        for _ in range(int(times)):
            self._wins.append(sum(draw() < chance for _game in range(self._games)))

    def _catches(self, wins: int) -> bool:
        low, high = wilson(wins, self._games)
        return low <= self._truth / 100 <= high

    def draw(self) -> Markup:
        sizes = {str(size): f"{size:,}" for size in SIZES}
        return tag(
            "div.bf-box.bf-experiment",
            tag(
                "div.bf-knobs",
                percent_slider(words("tournaments.truth"), "truth", self._truth),
                choice(words("tournaments.games"), "games", sizes, self._games),
            ),
            tag(
                "p.bf-line",
                button(words("tournaments.run", n=1), "run", 1, ".primary", data_repeat=True),
                button(words("tournaments.run", n=SHOWN), "run", SHOWN, data_repeat=True),
            ),
            tag("p", tag("b", self._summary()), role="status"),
            self._table() if self._wins else None,
        )

    def _summary(self) -> str:
        if not self._wins:
            return words("tournaments.none")
        low, high = (percent(Fraction(pick(self._wins), self._games)) for pick in (min, max))
        caught = sum(map(self._catches, self._wins))
        return words("tournaments.summary", n=len(self._wins), low=low, high=high, caught=caught)

    def _table(self) -> Markup:
        heads = [words(f"tournaments.{name}") for name in ("won", "axis", "interval", "caught")]
        rows = [self._row(wins) for wins in reversed(self._wins[-SHOWN:])]
        return tag("div.bf-tight", ledger(heads, rows))

    def _row(self, wins: int) -> list[object]:
        low, high = wilson(wins, self._games)
        truth, seen = marker("line", self._truth / 100), marker("dot", wins / self._games)
        # Rounded inwards, so that a near miss never reads as if it reached the true rate.
        ends = {"low": ceil(1000 * low) / 1000, "high": floor(1000 * high) / 1000}
        missed = tag("b.bf-missed", words("tournaments.no"))
        return [
            say("count.of", part=wins, whole=self._games),
            meter(high, truth, seen, start=low),
            words("tournaments.range", **ends),
            words("tournaments.yes") if self._catches(wins) else missed,
        ]


EXPLORERS = {"tournaments": Tournaments}
