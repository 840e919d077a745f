"""Playing numbered games between two players, and tallying them. Workers run this module."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import zip_longest
from random import Random
from typing import NamedTuple

from bigfoot.engine.dealer import LONGEST_CODE
from bigfoot.engine.events import ROLES
from bigfoot.engine.game import Game
from bigfoot.engine.rules import Rules
from bigfoot.engine.state import Ending
from bigfoot.engine.view import View
from bigfoot.locale import clip, fold, say
from bigfoot.players import PLAYERS, Player

# Bits are summed as whole millionths, so that a total is the same in whatever batches it is added.
MILLION = 10**6


class PlayerError(ValueError):
    """A player raised, or returned an illegal move. `view` and `record` give the position."""

    def __init__(self, message: str, view: View | None = None, record: str = "") -> None:
        super().__init__(message)
        self.view, self.record = view, record


class Played(NamedTuple):
    game: Game
    bits: list[float]  # at the start, and after each round; a finished game keeps its last


@dataclass(frozen=True)
class Match:
    """Two players, and a numbered series of deals. Any game of it can be played on its own."""

    biologist: Player
    bigfoot: Player
    rules: Rules
    deal: str

    def play(self, number: int) -> Played:
        game = Game(self.rules, f"{self.deal[: LONGEST_CODE - 20]}-{number}")
        # One generator each, so that a change of player leaves the rival's coins as they were.
        seats = {
            role: (player, Random(f"{fold(game.deal)} {role}"))
            for role, player in zip(ROLES, (self.biologist, self.bigfoot), strict=True)
        }
        bits: list[float] = []
        while role := game.turn:
            view, (player, rng) = game.view(role), seats[role]
            if view.round > len(bits):
                bits.append(view.belief.bits)
            try:
                game.play(player(view, rng))
            except Exception as error:
                raise _blame(player, number, game, view, error) from error
        last = game.view("biologist").belief.bits
        return Played(game, bits + [last] * (self.rules.rounds + 1 - len(bits)))


def _blame(player: Player, number: int, game: Game, view: View, error: Exception) -> PlayerError:
    record = game.record()
    message = say(
        "simulate.player_failed",
        player=name_of(player),
        role=say(f"role.{view.role}"),
        number=number,
        round=view.round,
        step=view.step,
        error=f"{type(error).__name__}: {error}",
        lines=record[record.rindex("\nround ") :].strip(),
    )
    return PlayerError(message, view, record)


def name_of(player: Player) -> str:
    for name, known in PLAYERS.items():
        if player is known:
            return name
    function = getattr(player, "func", player)  # inside a functools.partial
    return clip(getattr(function, "__name__", type(function).__name__))


@dataclass
class Tally:
    """What is kept of a match's games. Its size does not grow with their number."""

    endings: Counter[Ending] = field(default_factory=Counter)
    examples: dict[Ending, int] = field(default_factory=dict)  # the first game to end each way
    microbits: list[int] = field(default_factory=list)

    def __add__(self, later: "Tally") -> "Tally":
        return Tally(
            self.endings + later.endings,
            later.examples | self.examples,
            [a + b for a, b in zip_longest(self.microbits, later.microbits, fillvalue=0)],
        )


class Batch(NamedTuple):
    """Some games of one match, or of two on the same deals."""

    tallies: tuple[Tally, ...]
    outcomes: Counter[tuple[bool, ...]]  # for each deal, whether she won it in each match

    def then(self, later: "Batch") -> "Batch":
        tallies = tuple(a + b for a, b in zip(self.tallies, later.tallies, strict=True))
        return Batch(tallies, self.outcomes + later.outcomes)


def play_batch(matches: tuple[Match, ...], numbers: range) -> Batch:
    tallies = tuple(Tally(microbits=[0] * (match.rules.rounds + 1)) for match in matches)
    outcomes: Counter[tuple[bool, ...]] = Counter()
    for number in numbers:
        won = []
        for match, tally in zip(matches, tallies, strict=True):
            game, bits = match.play(number)
            assert game.ending is not None
            won.append(game.ending == "all_found")
            tally.endings[game.ending] += 1
            tally.examples.setdefault(game.ending, number)
            for index, left in enumerate(bits):
                tally.microbits[index] += round(left * MILLION)
        outcomes[tuple(won)] += 1
    return Batch(tallies, outcomes)
