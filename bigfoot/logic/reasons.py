"""The kinds of reason that a step can have."""

from dataclasses import dataclass

from bigfoot.engine.clues import Clue
from bigfoot.logic.facts import Marks
from bigfoot.logic.sums import Sum


@dataclass(frozen=True)
class Supposition:
    """Suppose these marks. Each link settles more nests, until the last is impossible."""

    supposed: Marks
    links: tuple[Sum, ...]


@dataclass(frozen=True)
class EveryCase:
    """The last resort: every case that fits has been tried. `evidence` is what no fact can say."""

    evidence: tuple[Clue, ...] = ()


@dataclass(frozen=True)
class Revealed:
    """The nest was found, or shown to be empty."""


Reason = Sum | Supposition | EveryCase | Revealed
