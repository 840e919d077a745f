"""How sure a student said they were, against the exact chances, over all their saved games."""

from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from markupsafe import Markup

from bigfoot import files, names
from bigfoot.display.html import join, notices, picture, tag
from bigfoot.display.tabular import ghost, meter, tabulate
from bigfoot.engine.events import Guess
from bigfoot.engine.shown import Shown
from bigfoot.locale import percent, say
from bigfoot.table.saves import saved_games


class RatedGuess(NamedTuple):
    said: Fraction
    exact: Fraction
    right: bool


@dataclass(frozen=True, repr=False)
class Predictions(Shown):
    guesses: tuple[RatedGuess, ...]
    notices: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return "<Predictions>"


def predictions(folder: files.StrPath = ".") -> Predictions:
    """Every guess at which the student said how sure they were, in the games saved in a folder.

    The student is whoever last gave their name there. Games with no owner count for everyone.
    """
    where, guesses = Path(folder).expanduser(), {}
    told: list[str] = []
    for saved in saved_games(where, names.last(where), told):
        shared, history = saved.seat.shared, saved.seat.shared.history()
        for number, said in shared.predictions.items():
            before, guess, after = history[number]
            assert isinstance(guess, Guess)
            exact = before.belief.probability(guess.nest)
            # Two tables on one game leave two files with the same beginning.
            so_far = shared.game.deal, before.rules, *(m.event for m in history[: number + 1])
            guesses[so_far] = RatedGuess(Fraction(said, 100), exact, guess.nest in after.found)
    return Predictions(tuple(guesses.values()), tuple(told))


@picture.register
def _picture(predictions: Predictions) -> Markup:
    guesses = predictions.guesses
    top = join(notices(predictions.notices), tag("h3", say("predictions.title")))
    if not guesses:
        return join(top, tag("p", say("predictions.none")))
    summary = say(
        "predictions.summary",
        n=len(guesses),
        said=percent(mean(guess.said for guess in guesses)),
        exact=percent(mean(guess.exact for guess in guesses)),
        gap=round(100 * mean(abs(guess.said - guess.exact) for guess in guesses)),
    )
    rows = []
    for said in sorted({guess.said for guess in guesses}):
        alike = [guess for guess in guesses if guess.said == said]
        exact, right = mean(guess.exact for guess in alike), sum(guess.right for guess in alike)
        bar = meter(exact, ghost(said, percent(said)))
        count = say("count.of", part=right, whole=len(alike))
        rows.append((percent(said), bar, tag("b", percent(exact)), count))
    head = [say(f"predictions.{name}") for name in ("said", "key", "exact", "right")]
    chart = tabulate(head, rows, look="bf-bars.bf-meters")
    return tag("div.bf-belief", top, tag("p", summary), chart)
