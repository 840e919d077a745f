"""A decision as a tree of chances, and rules for guessing that play whole games."""

from fractions import Fraction
from functools import cache
from random import Random
from typing import NamedTuple

from bigfoot.engine.events import PASS, Guess, Move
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
