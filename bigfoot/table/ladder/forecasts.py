"""A forecast beside the exact chances before and after a round's readings, and its skill score."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from numbers import Real
from typing import NamedTuple

from bigfoot.engine.belief import Belief
from bigfoot.engine.clues import Reading
from bigfoot.engine.view import Moment, View
from bigfoot.locale import clip, fold, say
from bigfoot.players.dodges import reading_dodges
from bigfoot.table.ladder.hunts import Rung


class Update(NamedTuple):
    """The beliefs without and with one round's evidence. Both know the same finds and flips."""

    before: Belief
    after: Belief


class NestBar(NamedTuple):
    """One nest in one round: the chance that she gave it, and the exact ones before and after."""

    nest: str
    said: Fraction
    old: Fraction
    exact: Fraction

    @property
    def error(self) -> Fraction:
        return (self.said - self.exact) ** 2


class Forecast(NamedTuple):
    """Her chance for every nest in one round, with the exact beliefs before and after it."""

    said: dict[str, Fraction]
    before: Belief
    after: Belief

    @classmethod
    def checked(cls, said: object, before: object, after: object) -> "Forecast":
        """From a dict by letter, in which a nest that is left out stays at its old chance."""
        if not (isinstance(before, Belief) and isinstance(after, Belief)):
            raise ValueError(say("ladder.error.round"))
        if before.rules != after.rules:
            raise ValueError(say("ladder.error.rules"))
        if not isinstance(said, Mapping) or len(said) > len(before.rules.nests):
            raise ValueError(say("ladder.error.forecast"))
        moved = {before.rules.nest(clip(n)).letter: chance_from(p) for n, p in said.items()}
        if len(moved) < len(said):
            raise ValueError(say("ladder.error.forecast"))
        return cls(before.probabilities() | moved, before, after)

    @property
    def bars(self) -> list[NestBar]:
        old, exact = self.before.probabilities(), self.after.probabilities()
        return [NestBar(nest, said, old[nest], exact[nest]) for nest, said in self.said.items()]


def chance_from(value: object) -> Fraction:
    """A number from 0 to 1, or text such as "3/4", "0.75" or "75%". The float 0.1 is 1/10."""
    with suppress(ValueError, ZeroDivisionError):
        chance = None
        if isinstance(value, Real) and 0 <= value <= 1:  # type: ignore[operator]
            chance = Fraction(str(value))
        elif isinstance(value, str):
            text = fold(clip(value)).replace(",", ".")
            if re.fullmatch(r"[\d./]{1,50}%?", text):
                chance = Fraction(text.rstrip("%")) / (100 if text.endswith("%") else 1)
        if chance is not None and chance <= 1:
            return chance
    raise ValueError(say("ladder.error.chance", value=clip(value)))


def skill(rounds: Iterable[tuple[Mapping[str, object], Belief, Belief]]) -> Fraction | None:
    """How much of the way from the old chances to the exact ones some forecasts went, from 0 to 1.

    Each round is a dict of chances by letter, the belief before its readings, and the one after.
    A nest that is left out stays at its old chance. It is None if no chance had to move.
    """
    if not isinstance(rounds, Iterable):
        raise ValueError(say("ladder.error.round"))
    bars = []
    for each in rounds:
        if not isinstance(each, Sequence) or len(each) != 3:
            raise ValueError(say("ladder.error.round"))
        bars += Forecast.checked(*each).bars
    if not (distance := sum((bar.old - bar.exact) ** 2 for bar in bars)):
        return None
    return max(1 - Fraction(sum(bar.error for bar in bars), distance), Fraction(0))


def exact_belief(history: Sequence[Moment], rung: Rung | None = None) -> Belief:
    """What the exact bars show at the end of a history."""
    if rung and rung.reads_dodges:
        return reading_dodges(history, rung.opponent)
    return history[-1].after.belief


def updates(history: Sequence[Moment], rung: Rung | None = None) -> dict[int, Update]:
    """By round, for each that brought evidence: as things stood at her first guess or pass.

    A round in which she is about to guess is included, as things stand now.
    """

    def is_evidence(view: View) -> bool:
        may_dodge = view.step == "he_reacts" and bool(view.unread) and not view.tired
        return view.step == "read" or bool(rung and rung.reads_dodges and may_dodge)

    starts: dict[int, int] = {}
    ends: dict[int, int] = {}
    for number, (before, _, after) in enumerate(history):
        if is_evidence(before):
            starts.setdefault(before.round, number)
        if after.step == "guess" and after.round in starts:
            ends[after.round] = number + 1
    found = {}
    for round, end in ends.items():
        start = starts[round]
        clues = history[end - 1].after.belief.clues[len(history[start].before.belief.clues) :]
        # A spare that Insight flips after the readings is given to her, so it is no movement.
        flips = [clue for clue in clues if not isinstance(clue, Reading)]
        earlier = exact_belief(history[:start], rung).with_clues(flips)
        found[round] = Update(earlier, exact_belief(history[:end], rung))
    return found
