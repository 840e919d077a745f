"""The kinds of reason that a step can have."""

from dataclasses import dataclass

from bigfoot.engine.clues import Clue
from bigfoot.logic.facts import Marks
from bigfoot.logic.sums import Sum


@dataclass(frozen=True)
class Supposition:
    """A proof by contradiction: from the `supposed` marks, sums lead to an impossible one."""

    supposed: Marks
    links: tuple[Sum, ...]


@dataclass(frozen=True)
class EveryCase:
    """A proof by listing every case. `evidence` holds the clues used that are not readings."""

    evidence: tuple[Clue, ...] = ()


@dataclass(frozen=True)
class Revealed:
    """No proof is needed: the nest was found, or was turned over and is empty."""


Reason = Sum | Supposition | EveryCase | Revealed
