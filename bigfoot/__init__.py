"""Bigfoot Lab: probability and deduction, by way of a card game.

The names in `__all__`, as docs/python.md describes them, are the public interface and keep
working in every later release. The modules inside the package are private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from bigfoot.belief import Belief, Contradiction
from bigfoot.cards import Camera, Motion, Recorder
from bigfoot.engine.game import Game
from bigfoot.engine.record import BadRecord
from bigfoot.engine.referee import IllegalMove
from bigfoot.locale import set_language
from bigfoot.players import player

if TYPE_CHECKING:
    from bigfoot.course.lessons import lesson
    from bigfoot.display.figures import plot_probabilities, plot_rounds
    from bigfoot.players.reviews import review
    from bigfoot.players.simulation import compare, simulate
    from bigfoot.widgets.companion import companion
    from bigfoot.widgets.desk import desk
    from bigfoot.widgets.projector import projector
    from bigfoot.widgets.table import play
    from bigfoot.widgets.table.predictions import predictions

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
    "predictions",
    "projector",
    "review",
    "set_language",
    "simulate",
]

# Loaded on first use, so that `import bigfoot` brings in no widget or plotting library.
_LAZY = {
    "companion": "bigfoot.widgets.companion",
    "compare": "bigfoot.players.simulation",
    "desk": "bigfoot.widgets.desk",
    "lesson": "bigfoot.course.lessons",
    "play": "bigfoot.widgets.table",
    "plot_probabilities": "bigfoot.display.figures",
    "plot_rounds": "bigfoot.display.figures",
    "predictions": "bigfoot.widgets.table.predictions",
    "projector": "bigfoot.widgets.projector",
    "review": "bigfoot.players.reviews",
    "simulate": "bigfoot.players.simulation",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module 'bigfoot' has no attribute {name!r}")
        return getattr(import_module(_LAZY[name]), name)


def __dir__() -> list[str]:
    return __all__
