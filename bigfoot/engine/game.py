"""A game in progress: the one object in the engine that changes."""

from pathlib import Path

from bigfoot import files
from bigfoot.engine import record
from bigfoot.engine.dealer import Dealer, deal_code
from bigfoot.engine.events import Event, Move, Role
from bigfoot.engine.play import after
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
        self._start([opening(rules_named(rules))], [], deal_code(deal))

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

    def _start(self, states: list[State], events: list[Event], deal: str) -> None:
        self._states, self._events, self._deal = states, events, deal
        self._dealer = Dealer(deal)
        self._deal_on(states[-1])

    def _deal_on(self, state: State) -> None:
        while state.turn is None and state.step != "over":
            state = self._add(self._dealer.event(state))

    def _add(self, event: Event) -> State:
        state = after(self._states[-1], event)
        self._events.append(event)
        self._states.append(state)
        return state

    def play(self, move: Move | str) -> None:
        """Make a move, given as itself or its text, and go on to the next decision."""
        self._deal_on(self._add(legal_move(self._states[-1], move)))

    @property
    def rules(self) -> Rules:
        return self._states[0].rules

    @property
    def deal(self) -> str:
        """The deal code. It gives away every secret, so no view holds it."""
        return self._deal

    @property
    def turn(self) -> Role | None:
        return self._states[-1].turn

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        return self._states[-1].moves

    @property
    def winner(self) -> Role | None:
        return self._states[-1].winner

    @property
    def ending(self) -> Ending | None:
        return self._states[-1].ending

    def view(self, role: str) -> View:
        """What this role may know now."""
        return view_of(self._states[-1], role_named(role))

    def history(self, role: str = "biologist") -> list[Moment]:
        """Every event so far as this role saw it, with the views before and after."""
        who = role_named(role)
        views = [view_of(state, who) for state in self._states]
        return [
            Moment(views[i], event if sees(self._states[i], who) else None, views[i + 1])
            for i, event in enumerate(self._events)
        ]

    def record(self) -> str:
        """The whole game as text, secrets and all."""
        return record.write(self._states, self._events, self._deal)

    def __repr__(self) -> str:
        state = self._states[-1]
        now = f"{state.winner} won" if state.winner else f"{state.turn} to move"
        return f"<Game of {self.rules.name}: round {state.round}, {now}>"
