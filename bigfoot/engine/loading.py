"""A game from whatever a user has: the game itself, its record, or the record's file."""

from bigfoot import files
from bigfoot.engine.game import Game

GameLike = Game | bytes | files.StrPath


def game_of(source: GameLike) -> Game:
    if isinstance(source, Game):
        return source
    if isinstance(source, bytes) or (isinstance(source, str) and len(source.splitlines()) != 1):
        return Game.from_record(source)
    return Game.load(source)
