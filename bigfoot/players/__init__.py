"""Computer players. A player is any function (view, rng) -> move."""

from collections.abc import Callable
from random import Random

from bigfoot.engine.events import Move
from bigfoot.engine.view import View
from bigfoot.locale import fold, unknown
from bigfoot.players.plain import at_random, plain

Player = Callable[[View, Random], Move | str]

PLAYERS: dict[str, Player] = {"random": at_random, "plain": plain}


def player(name: str) -> Player:
    """The computer player of this name. Each can play either role."""
    if found := PLAYERS.get(fold(str(name))):
        return found
    raise ValueError(unknown("player", name, PLAYERS))
