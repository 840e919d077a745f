"""A game and its seats, apart from any screen. Moments are numbered as in `game.history()`."""

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from random import Random

from bigfoot.engine.belief import Belief
from bigfoot.engine.cards import Action
from bigfoot.engine.events import OTHER, ROLES, Guess, Move, Role
from bigfoot.engine.game import Game
from bigfoot.engine.view import Moment
from bigfoot.locale import fold, say
from bigfoot.logic.facts import MARKS
from bigfoot.players import PLAYERS, Player
from bigfoot.players.coach.reasoning import Stroke
from bigfoot.table import ladder
from bigfoot.table.shelf import Stored

HUMAN = "human"
MODES = ("predict", "always", "after")


def usual_mode(seats: dict[Role, str]) -> str:
    return "predict" if seats["biologist"] == HUMAN else "always"


@dataclass
class SharedGame:
    """What all the screens on one game have in common. Its `listeners` hear of each move."""

    game: Game
    seats: dict[Role, str]  # HUMAN, or a computer player's name
    mode: str
    rung: ladder.Rung | None = None
    daily: bool = False  # the hunt of the day, whose stars are not the rung's
    practice: bool = False  # on a rung, with a deal that she chose and so may know
    match: list[Game] | None = None  # in a match, the games before this one
    forecasts: dict[int, dict[str, Fraction]] = field(default_factory=dict)  # by round
    peeks: list[int] = field(default_factory=list)  # the moments before which she looked
    pencil: list[Stroke] = field(default_factory=list)  # the marks in a version 2 file

    def __post_init__(self) -> None:
        self.humans = [role for role in ROLES if self.seats[role] == HUMAN]
        self.listeners: list[Callable[[], object]] = []
        self.playing_out: list[Role] = []  # people who have left the rest to the computer
        self._histories = cache(self.game.history)
        self.exact, self.update = cache(self._exact), cache(self._update)
        self._make_forced_moves()

    @classmethod
    def on_rung(cls, rung: ladder.Rung, deal: str = "", daily: bool = False) -> "SharedGame":
        seats: dict[Role, str] = {"biologist": HUMAN, "bigfoot": rung.opponent}
        mode = "after" if rung.bars_hidden else "predict"
        while True:
            shared = cls(Game(rung.rules, deal), seats, mode, rung, daily, bool(deal) and not daily)
            if deal or not shared._opens_dully():
                return shared

    def _opens_dully(self) -> bool:
        """Whether the first readings settle every nest, or move no bar.

        This goes only by what she sees, so dealing again leaves her exact chances true.
        """
        if not (first := self.update(len(self.history()))):
            return False
        return len(first.after) == 1 or first.after.probabilities() == first.before.probabilities()

    def second_game(self) -> "SharedGame":
        """The rest of a match: the roles swapped, on another deal."""
        seats = {role: self.seats[OTHER[role]] for role in ROLES}
        mode = self.mode if seats == self.seats else usual_mode(seats)
        return SharedGame(Game(self.game.rules), seats, mode, match=[self.game])

    def history(self, role: Role = "biologist") -> list[Moment]:
        return self._histories(role)

    # The exact chances, after so many moments

    def _exact(self, moments: int) -> Belief:
        return ladder.exact_belief(self.history()[:moments], self.rung)

    def _update(self, moments: int) -> ladder.Update | None:
        """Those without and with that round's readings, once it has come to her guess."""
        history = self.history()[:moments]
        return ladder.updates(history, self.rung).get(history[-1].after.round)

    def looked(self, round: int) -> bool:
        """Whether she saw that round's exact chances before she guessed or passed."""
        return any(self.history()[moment - 1].after.round == round for moment in self.peeks)

    def score(self) -> ladder.HuntScore:
        return ladder.score(self.game, self.forecasts, self.rung)

    # Moves

    def play(self, move: Move | str, forecast: dict[str, Fraction] | None = None) -> None:
        """Her guess or pass locks in the round's `forecast`."""
        round = self.history()[-1].after.round
        self.game.play(move)
        if forecast:
            self.forecasts[round] = forecast
        self._make_forced_moves()
        for listener in self.listeners:
            listener()

    def _make_forced_moves(self) -> None:
        while move := self._forced_move():
            self.game.play(move)
        self._histories.cache_clear()

    def _forced_move(self) -> Move | None:
        """The move that a rung makes for the players, or a split that can make no difference."""
        if not (role := self.game.turn):
            return None
        view = self.game.view(role)
        if self.rung and (move := self.rung.move_for(view)):
            return move
        if view.step != "split" or role not in self.humans:
            return None
        known = self.mode != "after" and len(view.belief) == 1
        idle = known and not any(isinstance(card, Action) for card in view.drawn)
        return view.legal_moves[0] if idle or len(view.drawn) == 2 else None

    def by_computer(self, role: Role) -> bool:
        return role not in self.humans or role in self.playing_out

    def computers_move(self, role: Role, own: Player | None = None) -> Move | str:
        name = "steady" if role in self.humans else self.seats[role]
        player = PLAYERS.get(name) or own or PLAYERS["steady"]
        # Seeded by the moment, so that a resumed game goes on as if it had never stopped.
        return player(self.game.view(role), Random(f"{fold(self.game.deal)}#{len(self.history())}"))

    # As JSON. See docs/record.md.

    def stored(self) -> Stored:
        return {
            "seats": self.seats,
            "mode": self.mode,
            "rung": self.rung.name if self.rung else "",
            "daily": self.daily,
            "practice": self.practice,
            "match": self.match and [game.record().splitlines() for game in self.match],
            "forecasts": {
                str(round): {nest: str(chance) for nest, chance in forecast.items()}
                for round, forecast in self.forecasts.items()
            },
            "peeks": self.peeks,
            "pencil": self.pencil,
            "record": self.game.record().splitlines(),
        }

    @classmethod
    def from_stored(cls, contents: Stored) -> "SharedGame":
        game, match = _game(contents["record"]), contents.get("match")
        history, nest = game.history(), game.rules.nest
        forecasts = {
            int(round): {nest(n).letter: ladder.chance_from(p) for n, p in dict(bars).items()}
            for round, bars in dict(contents.get("forecasts", {})).items()
        }
        for moment, said in contents.get("predictions", ()):  # versions 1 and 2
            before, guess, _ = history[moment]
            if not isinstance(guess, Guess):
                raise ValueError(say("saves.torn"))
            forecasts[before.round] = {guess.nest: ladder.chance_from(f"{said}%")}
        peeks = [int(moment) for moment in contents["peeks"]]
        rung = ladder.rung_named(contents["rung"]) if contents.get("rung") else None
        in_game = {*forecasts} <= {*range(1, game.rules.rounds + 1)}
        in_game &= all(0 < moment <= len(history) for moment in peeks)
        if not in_game or (rung and rung.rules != game.rules):
            raise ValueError(say("saves.torn"))
        return cls(
            game,
            seats={role: str(contents["seats"][role]) for role in ROLES},
            mode=MODES[MODES.index(contents["mode"])],
            rung=rung,
            daily=bool(contents.get("daily")),
            practice=bool(contents.get("practice")),
            match=None if match is None else [_game(lines) for lines in match],
            forecasts=forecasts,
            peeks=peeks,
            pencil=[
                Stroke(int(moment), nest(str(letter)).letter, MARKS[MARKS.index(mark)])
                for moment, letter, mark in contents.get("pencil", ())
            ],
        )


def _game(lines: list[str]) -> Game:
    return Game.from_record("\n".join(lines))
