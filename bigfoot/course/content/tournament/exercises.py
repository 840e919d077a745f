"""The coding exercises of lesson 8."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from math import sqrt
from random import Random

from bigfoot.course.exercises import Example, Exercise
from bigfoot.engine.events import PASS, Guess
from bigfoot.engine.game import Game
from bigfoot.engine.view import View
from bigfoot.locale import percent, say
from bigfoot.players.plain import plain

GAMES_SEARCHED = 100


def _margin_cases(rng: Random) -> Iterator[Example]:
    for games in (100, 25, 400, 50, 1000, 64, 2500, 10_000):
        wins = round(games * rng.uniform(0.55, 0.9))
        spread = wins / games * (1 - wins / games)
        margin = 2 * sqrt(spread / games)
        mistakes = {
            "no_root": 2 * spread / games,
            "once": margin / 2,
            "whole_width": 2 * margin,
            "games_outside": 2 * sqrt(spread) / games,
            "points": 100 * margin,
        }
        # The slack lets in 1.96, for those who know it.
        yield Example((wins, games), margin, mistakes, slack=margin / 40)


def _her_views(rng: Random) -> Iterator[View]:
    for number in range(GAMES_SEARCHED):
        # In fog she is often still unsure in the last round, which is rare otherwise.
        game = Game("fog" if number % 2 else "classic", f"exercise {number}")
        while role := game.turn:
            view = game.view(role)
            if role == "biologist" and view.step != "take":  # a coin has no one right answer
                yield view
            game.play(plain(view, rng))


def _patient_cases(rng: Random) -> Iterator[Example]:
    seen: Counter[object] = Counter()
    for view in _her_views(rng):
        move, chance = plain(view, rng), view.belief.probability(view.belief.likeliest())
        if view.step == "guess" and not isinstance(move, Guess):
            continue  # she holds Funding: the task does not say whether to play it or to pass
        excuses = {
            "other_step": view.step != "guess",
            "confident": not view.ashamed,
            "certain": chance == 1,
            "last_round": not view.rounds_left,
        }
        kind = (view.step, *excuses.values(), chance >= Fraction(3, 4))
        seen[kind] += 1
        if seen[kind] > 2:
            continue
        note = say(
            "lesson_tournament.exercise.patient.view",
            step=view.step,
            ashamed=view.ashamed,
            left=view.rounds_left,
            chance=percent(chance),
        )
        if any(excuses.values()):
            mistakes = {name: str(PASS) for name, applies in excuses.items() if applies}
            yield Example((view, Random(0)), str(move), mistakes, note=note)
        else:
            yield Example((view, Random(0)), str(PASS), {"risky": str(move)}, note=note)


def _hit_rate_cases(rng: Random) -> Iterator[Example]:
    for said, hits, misses in ((70, 3, 1), (90, 1, 2), (50, 2, 3), (70, 0, 2), (60, 14, 9)):
        others = [(said + 10, True), (said + 10, True), (said - 10, False)]
        guesses = [(said, True)] * hits + [(said, False)] * misses + others
        rng.shuffle(guesses)
        mistakes = {
            "count": hits,
            "all_guesses": Fraction(hits, len(guesses)),
            "no_filter": Fraction(hits + 2, len(guesses)),
            "at_least": Fraction(hits + 2, len(guesses) - 1),
        }
        yield Example((guesses, said), hits / (hits + misses), mistakes)


MARGIN = """\
def margin(wins, games):
    rate = wins / games
    return 2 * (rate * (1 - rate) / games) ** 0.5
"""

PATIENT = """\
def patient(view, rng):
    chance = view.belief.probability(view.belief.likeliest())
    if view.step == "guess" and view.ashamed and view.rounds_left > 0 and chance < 1:
        return "pass"
    return plain(view, rng)
"""

HIT_RATE = """\
def hit_rate(guesses, said):
    results = [right for sure, right in guesses if sure == said]
    return sum(results) / len(results)
"""

EXERCISES = (
    Exercise("tournament", "margin", _margin_cases, MARGIN),
    Exercise("tournament", "patient", _patient_cases, PATIENT),
    Exercise("tournament", "hit_rate", _hit_rate_cases, HIT_RATE),
)
