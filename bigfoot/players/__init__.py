"""Computer players. A player is any function (view, rng) -> move."""

from collections.abc import Callable
from random import Random

from bigfoot.engine.events import Move
from bigfoot.engine.view import View
from bigfoot.locale import english, fold, unknown
from bigfoot.players.dodges import nervous
from bigfoot.players.expert import expert
from bigfoot.players.plain import at_random, plain
from bigfoot.players.steady import steady

Player = Callable[[View, Random], Move | str]

PLAYERS: dict[str, Player] = {
    "random": at_random,
    "plain": plain,
    "steady": steady,
    "expert": expert,
    "nervous": nervous,
}


def player(name: str) -> Player:
    """The computer player of this name. Each can play either role."""
    if found := PLAYERS.get(english("player", str(name)) or fold(str(name))):
        return found
    raise ValueError(unknown("player", name, PLAYERS))
