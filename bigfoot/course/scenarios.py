"""The small models that the later lessons share between their widgets, figures and questions."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from random import Random
from typing import NamedTuple

from bigfoot.engine.belief import Belief
from bigfoot.engine.cards import Camera, Recorder, Sensor
from bigfoot.engine.events import PASS, Guess, Move
from bigfoot.engine.rules import rules_named
from bigfoot.engine.view import View
from bigfoot.players import Player
from bigfoot.players.plain import plain
from bigfoot.players.simulation import simulate

RACE_GAMES = 500


class Branch(NamedTuple):
    """A step in a tree of chances. One with no further branches ends the game."""

    name: str
    chance: Fraction
    then: tuple["Branch", ...] = ()
    wins: bool = False

    @property
    def value(self) -> Fraction:
        """Her chance of winning from here."""
        return sum((next.chance * next.value for next in self.then), Fraction(self.wins))

    def play(self, rng: Random) -> bool:
        """Follow the branches by chance, and say whether she won."""
        if not self.then:
            return self.wins
        return rng.choices(self.then, [float(next.chance) for next in self.then])[0].play(rng)


def endgame(right: Fraction, card: Fraction, solved: Fraction, ashamed: bool) -> tuple[Branch, ...]:
    """To guess, and to wait, with two nests to find and one round to come.

    Unless she finds one now, she needs an action card, to buy a second guess in the last round.
    """
    last_round = (Branch("solved", solved, wins=True), Branch("unsolved", 1 - solved))
    waiting = (Branch("card", card, last_round), Branch("no_card", 1 - card))
    guessing = (
        Branch("right", right, last_round),
        Branch("wrong", 1 - right, () if ashamed else waiting),
    )
    return Branch("guess", Fraction(1), guessing), Branch("wait", Fraction(1), waiting)


def holding_back(confident: Fraction, ashamed: Fraction) -> Player:
    """`plain`, but before the last round she passes when her first guess is less sure than this."""

    def player(view: View, rng: Random) -> Move:
        move = plain(view, rng)
        if isinstance(move, Guess) and view.step == "guess" and view.rounds_left:
            needed = ashamed if view.ashamed else confident
            return move if view.belief.probability(move.nest) >= needed else PASS
        return move

    return player


@cache
def race(confident: int, ashamed: int) -> int:
    """How many games she wins against `plain`, holding back below these percentages."""
    player = holding_back(Fraction(confident, 100), Fraction(ashamed, 100))
    return simulate(player, games=RACE_GAMES).wins


def after_choice(sensor: Sensor, habit: Mapping[int, Fraction], dodged: bool = True) -> Belief:
    """Her belief once he has dodged, or not. `habit` is his chance of dodging each reading."""
    start = Belief()

    def likelihood(hand: str) -> Fraction:
        chance = habit.get(start.rules.count(sensor, hand), Fraction(0))
        return chance if dodged else 1 - chance

    return start.weighed(likelihood)


class Row(NamedTuple):
    """One line of a Bayes table: a true count, and the hands that give it."""

    truth: int
    hands: int
    likelihood: Fraction
    posterior: Fraction

    @property
    def weight(self) -> Fraction:
        return self.hands * self.likelihood


def bayes_table(belief: Belief, sensor: Sensor, reading: int) -> list[Row]:
    """What a reading says about the true count, starting from equally likely hands."""
    rows = []
    for truth, hands in belief.piles(sensor).items():
        readings = belief.rules.readings(sensor, truth)
        likelihood = Fraction(readings.count(reading), len(readings))
        rows.append(Row(truth, hands, likelihood, Fraction(0)))
    total = sum(row.weight for row in rows)
    return [row._replace(posterior=row.weight / total) for row in rows]


TRAILS = {  # a hand, and the recorders that take turns with three cameras
    "classic": ("BCFGI", "BEG", "AFH", "CDI"),
    "wilderness": ("BCFGILO", "BDG", "HKN", "FIO"),
}


def trail(rules: str) -> list[tuple[Sensor, int]]:
    """Six readings of one hand, for watching a sampler starve."""
    hand, *recorders = TRAILS[rules]
    pairs = zip(map(Camera, ("forest", "swamp", "river")), map(Recorder, recorders), strict=True)
    return [(sensor, rules_named(rules).count(sensor, hand)) for pair in pairs for sensor in pair]
