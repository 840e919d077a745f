"""A game and its seats, apart from any screen. Moments are numbered as in `game.history()`."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from random import Random

from bigfoot.engine.events import ROLES, Guess, Move, Role
from bigfoot.engine.game import Game
from bigfoot.locale import fold, say
from bigfoot.logic.facts import MARKS
from bigfoot.players import PLAYERS, Player
from bigfoot.players.coach.reasoning import Stroke
from bigfoot.table.shelf import Stored

HUMAN = "human"
MODES = ("predict", "always", "after")


@dataclass
class SharedGame:
    """What all the screens on one game have in common. Its `listeners` hear of each move."""

    game: Game
    seats: dict[Role, str]  # HUMAN, or a computer player's name
    mode: str
    predictions: dict[int, int] = field(default_factory=dict)  # a guess's moment -> percent
    peeks: list[int] = field(default_factory=list)  # the moments before which she looked
    pencil: list[Stroke] = field(default_factory=list)
    listeners: list[Callable[[], object]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.humans = [role for role in ROLES if self.seats[role] == HUMAN]
        self.history = cache(self.game.history)

    def play(self, move: Move | str) -> None:
        self.game.play(move)
        self.history.cache_clear()
        for listener in self.listeners:
            listener()

    def computers_move(self, role: Role, own: Player | None = None) -> Move | str:
        player = PLAYERS.get(self.seats[role]) or own or PLAYERS["steady"]
        # Seeded by the moment, so that a resumed game goes on as if it had never stopped.
        return player(self.game.view(role), Random(f"{fold(self.game.deal)}#{len(self.history())}"))

    def stored(self) -> Stored:
        notes = {name: getattr(self, name) for name in ("seats", "mode", "peeks", "pencil")}
        record = self.game.record().splitlines()
        return notes | {"predictions": sorted(self.predictions.items()), "record": record}

    @classmethod
    def from_stored(cls, contents: Stored) -> "SharedGame":
        game = Game.from_record("\n".join(contents["record"]))
        shared = cls(
            game,
            seats={role: str(contents["seats"][role]) for role in ROLES},
            mode=MODES[MODES.index(contents["mode"])],
            predictions={int(moment): int(said) for moment, said in contents["predictions"]},
            peeks=[int(moment) for moment in contents["peeks"]],
            pencil=[
                Stroke(int(moment), game.rules.nest(str(nest)).letter, MARKS[MARKS.index(mark)])
                for moment, nest, mark in contents.get("pencil", ())
            ],
        )
        if not all(isinstance(shared.history()[n].event, Guess) for n in shared.predictions):
            raise ValueError(say("saves.torn"))
        return shared
