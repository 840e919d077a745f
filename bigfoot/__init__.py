"""Bigfoot Lab: probability and deduction, by way of a card game.

The names in `__all__`, as docs/python.md describes them, are the public interface and keep
working in every later release. The modules inside the package are private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from bigfoot.engine.belief import Belief, Contradiction
from bigfoot.engine.cards import Camera, Motion, Recorder
from bigfoot.engine.game import Game
from bigfoot.engine.record import BadRecord
from bigfoot.engine.referee import IllegalMove
from bigfoot.locale import set_language
from bigfoot.players import player

if TYPE_CHECKING:
    from bigfoot.classroom.companion import companion
    from bigfoot.classroom.desk import desk
    from bigfoot.course.lessons import lesson
    from bigfoot.course.panels.practice import practice
    from bigfoot.display.plots import plot_probabilities, plot_rounds
    from bigfoot.players.coach.reviews import review
    from bigfoot.players.simulation import compare, simulate, tournament
    from bigfoot.table import play
    from bigfoot.table.ladder import rungs, skill
    from bigfoot.table.predictions import predictions
    from bigfoot.table.projector import projector
    from bigfoot.table.puzzle import puzzle

__all__ = [
    "BadRecord",
    "Belief",
    "Camera",
    "Contradiction",
    "Game",
    "IllegalMove",
    "Motion",
    "Recorder",
    "companion",
    "compare",
    "desk",
    "lesson",
    "play",
    "player",
    "plot_probabilities",
    "plot_rounds",
    "practice",
    "predictions",
    "projector",
    "puzzle",
    "review",
    "rungs",
    "set_language",
    "simulate",
    "skill",
    "tournament",
]

# Loaded on first use, so that `import bigfoot` brings in no widget or plotting library.
_LAZY = {
    "companion": "bigfoot.classroom.companion",
    "compare": "bigfoot.players.simulation",
    "desk": "bigfoot.classroom.desk",
    "lesson": "bigfoot.course.lessons",
    "play": "bigfoot.table",
    "plot_probabilities": "bigfoot.display.plots",
    "plot_rounds": "bigfoot.display.plots",
    "practice": "bigfoot.course.panels.practice",
    "puzzle": "bigfoot.table.puzzle",
    "predictions": "bigfoot.table.predictions",
    "projector": "bigfoot.table.projector",
    "review": "bigfoot.players.coach.reviews",
    "rungs": "bigfoot.table.ladder",
    "simulate": "bigfoot.players.simulation",
    "skill": "bigfoot.table.ladder",
    "tournament": "bigfoot.players.simulation",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module 'bigfoot' has no attribute {name!r}")
        return getattr(import_module(_LAZY[name]), name)


def __dir__() -> list[str]:
    return __all__
