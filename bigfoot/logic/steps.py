"""One step of an argument."""

from dataclasses import dataclass

from bigfoot.engine.cards import Sensor
from bigfoot.engine.shown import Shown
from bigfoot.locale import paragraph
from bigfoot.logic.facts import Fact, Marks
from bigfoot.logic.reasons import Reason
from bigfoot.logic.wording import told


@dataclass(frozen=True, repr=False)
class Step(Shown):
    """One step of a proof: the facts used, the nests `known` before, and those that it settles."""

    facts: tuple[Fact, ...]
    known: Marks
    settled: Marks
    reason: Reason

    @property
    def clues(self) -> tuple[tuple[Sensor, int], ...]:
        """The readings that it uses, as pairs of a sensor and what it read."""
        return tuple((f.reading.sensor, f.reading.value) for f in self.facts if f.reading)

    @property
    def total(self) -> bool:
        """Whether it uses the number of nests that he has in all."""
        return any(fact.reading is None for fact in self.facts)

    @property
    def his(self) -> str:
        return self.settled.his

    @property
    def empty(self) -> str:
        return self.settled.empty

    @property
    def sentences(self) -> list[str]:
        """The argument in the language now spoken. The last sentence is its conclusion."""
        return told(self.reason, self.facts, self.known, self.settled)

    @property
    def text(self) -> str:
        return paragraph(self.sentences)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Step: {self.text}>"
