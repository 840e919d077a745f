"""A game in progress: how things stand, and all that has happened."""

from pathlib import Path

from bigfoot import files
from bigfoot.engine import record
from bigfoot.engine.dealer import Dealer, deal_code
from bigfoot.engine.events import Event, Move, Role
from bigfoot.engine.play import advance
from bigfoot.engine.referee import legal_move
from bigfoot.engine.rules import Rules, RulesLike, rules_named
from bigfoot.engine.shown import Shown
from bigfoot.engine.state import Ending, State, opening
from bigfoot.engine.view import Moment, View, role_named, sees, view_of


class Game(Shown):
    """A game, always at its next decision or its end.

    `rules` is a preset's name or the path of house rules. `deal` is a number or any text without
    a #: the same code gives the same nests and the same deck.
    """

    def __init__(self, rules: RulesLike = "classic", deal: int | str | None = None) -> None:
        self._start(opening(rules_named(rules)), [], deal_code(deal))

    @classmethod
    def from_record(cls, text: str | bytes) -> "Game":
        """The game that a record tells of. If it stops early, play goes on from there."""
        game = cls.__new__(cls)
        game._start(*record.read(text))
        return game

    @classmethod
    def load(cls, path: files.StrPath) -> "Game":
        """The game in a record file."""
        with Path(path).expanduser().open("rb") as file:
            return cls.from_record(file.read(record.LIMIT + 1))

    def _start(self, state: State, log: record.Log, deal: str) -> None:
        self._state, self._log, self._deal = state, log, deal
        self._dealer = Dealer(deal)
        self._deal_on()

    def _deal_on(self) -> None:
        while self._state.turn is None and self._state.step != "over":
            self._add(self._dealer.event(self._state))

    def _add(self, event: Event) -> None:
        self._log.append((self._state.turn, event))
        advance(self._state, event)

    def play(self, move: Move | str) -> None:
        """Make a move, given as itself or its text, and go on to the next decision."""
        self._add(legal_move(self._state, move))
        self._deal_on()

    @property
    def rules(self) -> Rules:
        return self._state.rules

    @property
    def deal(self) -> str:
        """The deal code. It gives away every secret, so no view holds it."""
        return self._deal

    @property
    def turn(self) -> Role | None:
        return self._state.turn

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        return self._state.moves

    @property
    def winner(self) -> Role | None:
        return self._state.winner

    @property
    def ending(self) -> Ending | None:
        return self._state.ending

    def view(self, role: str) -> View:
        """What this role may know now."""
        return view_of(self._state, role_named(role))

    def history(self, role: str = "biologist") -> list[Moment]:
        """Every event so far as this role saw it, with the views before and after."""
        who, state, moments = role_named(role), opening(self.rules), []
        view = view_of(state, who)
        for _, event in self._log:
            before, seen = view, event if sees(state, who) else None
            advance(state, event)
            view = view_of(state, who)
            moments.append(Moment(before, seen, view))
        return moments

    def record(self) -> str:
        """The whole game as text, secrets and all."""
        return record.write(self.rules, self._log, self._deal)

    def __repr__(self) -> str:
        now = f"{self.winner} won" if self.winner else f"{self.turn} to move"
        return f"<Game of {self.rules.name}: round {self._state.round}, {now}>"
