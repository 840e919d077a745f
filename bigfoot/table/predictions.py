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
    """A guess, with the chance that the student gave it and the exact chance."""

    said: Fraction
    exact: Fraction
    right: bool


@dataclass(frozen=True, repr=False)
class Predictions(Shown):
    """How sure a student was of each guess in their saved games, beside the exact chances."""

    guesses: tuple[RatedGuess, ...]
    notices: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return "<Predictions>"


def predictions(folder: files.StrPath = ".") -> Predictions:
    """The student's bar for each nest that they guessed, in the games saved in a folder.

    The student is whoever last gave their name there. Games with no owner count for everyone.
    """
    where, guesses = Path(folder).expanduser(), {}
    told: list[str] = []
    for saved in saved_games(where, names.last(where), told):
        shared, history = saved.seat.shared, saved.seat.shared.history()
        if shared.mode == "after" and not shared.game.winner:
            continue  # its chances are still hidden
        for number, (before, guess, after) in enumerate(history):
            said = shared.forecasts.get(before.round)
            if said and before.step == "guess" and isinstance(guess, Guess):
                if not (update := shared.update(number)):
                    continue
                bar = said.get(guess.nest, update.before.probability(guess.nest))
                exact = update.after.probability(guess.nest)
                # Two tables on one game leave two files with the same beginning.
                so_far = shared.game.deal, before.rules, *(m.event for m in history[: number + 1])
                guesses[so_far] = RatedGuess(bar, exact, guess.nest in after.found)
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
    for tenth in sorted({round(guess.said, 1) for guess in guesses}):
        alike = [guess for guess in guesses if round(guess.said, 1) == tenth]
        said = mean(guess.said for guess in alike)
        exact, right = mean(guess.exact for guess in alike), sum(guess.right for guess in alike)
        bar = meter(exact, ghost(said, percent(said)))
        count = say("count.of", part=right, whole=len(alike))
        rows.append((percent(said), bar, tag("b", percent(exact)), count))
    head = [say(f"predictions.{name}") for name in ("said", "key", "exact", "right")]
    chart = tabulate(head, rows, look="bf-bars.bf-meters")
    return tag("div.bf-belief", top, tag("p", summary), chart)
