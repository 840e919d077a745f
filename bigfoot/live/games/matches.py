"""A match between two students on their own devices: two games, with the roles swapped."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from bigfoot.engine.events import ROLES, Role
from bigfoot.engine.game import Game
from bigfoot.table.seat import Seat
from bigfoot.table.shared import HUMAN, SharedGame

COMPUTER = 0  # in place of a student's number
OPPONENT = "steady"  # it moves in about a millisecond, so it holds up nobody else
CODES = range(1000, 10_000)


@dataclass
class PairMatch:
    """Two students' match of two games. The first player is the Biologist in the first game.

    While it has only one player, it waits for another.
    """

    code: str
    players: list[int]
    games: list[SharedGame]
    seats: dict[int, Seat] = field(default_factory=dict)  # by student, at the game that they see

    @classmethod
    def new(cls, players: list[int], rules: str, taken: Collection[str]) -> "PairMatch":
        code = secrets.choice([str(n) for n in CODES if str(n) not in taken])
        game = SharedGame(Game(rules), dict.fromkeys(ROLES, HUMAN), "predict", match=[])
        return cls(code, players, [game]).with_players(players)

    @property
    def waiting(self) -> bool:
        return len(self.players) == 1

    @property
    def over(self) -> bool:
        return len(self.games) == 2 and self.games[1].game.winner is not None

    def role_of(self, student: int, game: int) -> Role:
        return ROLES[(self.players.index(student) + game) % 2]

    def opponent_of(self, student: int) -> int:
        return self.players[1 - self.players.index(student)]

    def seat_of(self, student: int) -> Seat:
        if student not in self.seats:
            self.seats[student] = Seat(self.games[0], self.role_of(student, 0))
        return self.seats[student]

    def go_to_second_game(self, student: int) -> None:
        """Each goes on when they are ready, so the other may still look at the first."""
        if len(self.games) == 1:
            self.games.append(self.games[0].second_game())
        self.seats[student] = Seat(self.games[1], self.role_of(student, 1))

    def with_players(self, players: list[int]) -> "PairMatch":
        """The same match, after someone has joined it or left their seat to the computer."""
        return self.from_stored(self.code, self.stored() | {"players": players})

    def without(self, student: int) -> "PairMatch":
        return self.with_players([COMPUTER if each == student else each for each in self.players])

    def stored(self) -> dict[str, Any]:
        seats = {
            student: {"game": int(seat.shared is not self.games[0]), **seat.stored()}
            for student, seat in self.seats.items()
        }
        return {"players": self.players, "games": [g.stored() for g in self.games], "seats": seats}

    @classmethod
    def from_stored(cls, code: str, stored: dict[str, Any]) -> "PairMatch":
        match = cls(code, stored["players"], [])
        for number, game in enumerate(stored["games"]):
            seats = dict.fromkeys(ROLES, HUMAN)
            if COMPUTER in match.players:
                seats[match.role_of(COMPUTER, number)] = OPPONENT
            match.games.append(SharedGame.from_stored(game | {"seats": seats}))
        for student, seat in ((int(id), seat) for id, seat in stored["seats"].items()):
            if student in match.players:
                game, role = match.games[seat["game"]], match.role_of(student, seat["game"])
                match.seats[student] = Seat(game, role)
                match.seats[student].restore(seat)
        return match
