"""One hunt for a whole class: everyone forecasts each round, and their mean picks the guess."""

from dataclasses import dataclass, field
from fractions import Fraction
from statistics import mean
from typing import Any, NamedTuple

from bigfoot.display.forecast import Draft
from bigfoot.display.views import guessable
from bigfoot.engine.events import PASS, Guess
from bigfoot.table import ladder
from bigfoot.table.ending import points_of
from bigfoot.table.seat import Seat
from bigfoot.table.shared import SharedGame

ForecastBars = dict[str, Fraction]


def class_rungs() -> list[ladder.Rung]:
    """Those that one guess a round can win, and in which the exact chances may be shown."""
    return [r for r in ladder.rungs() if r.rules.hidden < r.rules.rounds and not r.bars_hidden]


class ClassScores(NamedTuple):
    """Forecast scores out of 100 so far. A missed round counts as one with no bar moved."""

    students: dict[int, int]  # the best first
    of_the_mean: int


@dataclass
class ClassHunt:
    """The class is the Biologist. The computer makes all of her moves but the round's guess."""

    shared: SharedGame
    forecasts: dict[int, dict[int, Draft]] = field(default_factory=dict)  # by round and student
    sent: list[int] = field(default_factory=list)  # the students who have finished this round's

    def __post_init__(self) -> None:
        self._go_to_the_guess()

    def _go_to_the_guess(self) -> None:
        shared = self.shared
        while (role := shared.game.turn) and (step := shared.game.view(role).step) != "guess":
            shared.play(PASS if step == "second_guess" else shared.computers_move(role))
        self.seat = Seat(shared)
        self._scores: ClassScores | None = None

    @property
    def open(self) -> bool:
        """Whether forecasts are being made, so that the exact chances are still secret."""
        return self.seat.holding_back

    @property
    def this_round(self) -> dict[int, Draft]:
        return self.forecasts.get(self.seat.round, {})

    def forecast(self, student: int, draft: Draft) -> None:
        if self.open:
            free = {nest: p for nest, p in draft.chances.items() if nest not in self.seat.fixed}
            crossed = tuple(hand for hand in draft.crossed if hand in self._hands)
            kept = Draft(free, "".join(nest for nest in free if nest in draft.touched), crossed)
            self.forecasts.setdefault(self.seat.round, {})[student] = kept

    @property
    def _hands(self) -> list[str]:
        rung, belief = self.shared.rung, self.seat.charted
        return belief.hands() if belief and rung and rung.hands_open else []

    def reveal(self) -> None:
        self.seat.peek()
        self._scores = None

    def end_round(self, nest: str) -> None:
        """With a guess, or with "" to pass."""
        self.shared.play(Guess(nest, None) if nest else PASS)
        self.sent = []
        self._go_to_the_guess()

    # After the reveal

    def update(self, round: int) -> ladder.Update | None:
        return self.shared.update(self.seat.end_of(round))

    def bars(self, round: int) -> dict[int, ForecastBars]:
        """Each forecast of a round, with the bars that were not moved."""
        start = update.before.probabilities() if (update := self.update(round)) else {}
        return {student: start | d.chances for student, d in self.forecasts.get(round, {}).items()}

    def mean(self, round: int) -> ForecastBars:
        """Empty if nobody made a forecast."""
        bars = list(self.bars(round).values())
        return {nest: mean(each[nest] for each in bars) for nest in (bars[0] if bars else ())}

    @property
    def likeliest(self) -> str:
        """By the class's mean; or, with no forecast in this round, by the exact chances."""
        chances = self.mean(self.seat.round) or self.shared.exact(self.seat.shown).probabilities()
        return max(guessable(self.seat.view), key=chances.__getitem__)

    @property
    def scores(self) -> ClassScores:
        if self._scores is None:
            updates = {n: self.update(n) for n in self.forecasts if self.shared.looked(n)}
            rounds = [(n, self.bars(n), update) for n, update in updates.items() if update]
            points = {
                student: points_of(*(ladder.Forecast(b.get(student, {}), *u) for _, b, u in rounds))
                for student in sorted({student for _, bars, _ in rounds for student in bars})
            }
            scored = {student: n for student, n in points.items() if n is not None}
            together = points_of(*(ladder.Forecast(self.mean(n), *u) for n, _, u in rounds))
            best_first = dict(sorted(scored.items(), key=lambda pair: -pair[1]))
            self._scores = ClassScores(best_first, together or 0)
        return self._scores

    def stored(self) -> dict[str, Any]:
        forecasts = {
            round: {student: str(draft) for student, draft in drafts.items()}
            for round, drafts in self.forecasts.items()
        }
        return {"game": self.shared.stored(), "forecasts": forecasts, "sent": self.sent}

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> "ClassHunt":
        shared = SharedGame.from_stored(stored["game"])
        forecasts = {
            int(round): {
                int(id): Draft.read(bars, shared.game.rules) for id, bars in drafts.items()
            }
            for round, drafts in stored["forecasts"].items()
        }
        return cls(shared, forecasts, stored["sent"])
