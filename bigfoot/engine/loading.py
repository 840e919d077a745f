"""A game from whatever a user has: the game itself, its record, or the record's file."""

from os import PathLike

from bigfoot import files
from bigfoot.engine.game import Game

GameLike = Game | bytes | files.StrPath


def game_of(source: GameLike) -> Game:
    if isinstance(source, Game):
        return source
    if isinstance(source, PathLike) or (isinstance(source, str) and len(source.splitlines()) == 1):
        return Game.load(source)
    return Game.from_record(source)
