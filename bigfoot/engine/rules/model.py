"""One set of rules, and looking up its cards by the names that people type."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from bigfoot.engine.cards import (
    Action,
    Card,
    Nest,
    Recorder,
    Sensor,
    action_named,
    sensor_named,
    terrains_in_order,
)
from bigfoot.engine.shown import Shown
from bigfoot.locale import english, fold, unknown, word


@dataclass(frozen=True, repr=False)
class Rules(Shown):
    """A preset, or a teacher's house rules."""

    name: str
    nests: tuple[Nest, ...]
    sensors: tuple[Sensor, ...]
    actions: tuple[Action, ...]  # every copy
    hidden: int
    rounds: int
    draw: int
    fog: Fraction  # the chance of a reading one too low, and also of one too high

    @cached_property
    def letters(self) -> str:
        return "".join(nest.letter for nest in self.nests)

    @cached_property
    def terrains(self) -> tuple[str, ...]:
        return terrains_in_order({terrain for nest in self.nests for terrain in nest.terrains})

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        return self.sensors + self.actions

    @cached_property
    def _by_letter(self) -> dict[str, Nest]:
        return {nest.letter: nest for nest in self.nests}

    def nest(self, name: str | Nest) -> Nest:
        """A nest from its letter, or its name in any language."""
        if nest := self._by_letter.get(str(name)):
            return nest
        typed = {fold(str(name)), fold(english("nest", str(name)) or str(name))}
        for nest in self.nests:
            if typed & {fold(nest.letter), fold(nest.name)}:
                return nest
        names = self.letters if len(fold(str(name))) < 3 else [n.title for n in self.nests]
        raise ValueError(unknown("nest", name, names))

    def sensor(self, sensor: Sensor | str) -> Sensor:
        """Any sensor that makes sense among these nests, whether or not the deck has it."""
        if not isinstance(sensor, Sensor):
            sensor = sensor_named(str(sensor))
        if isinstance(sensor, Recorder):
            for letter in sensor.letters:
                self.nest(letter)
        elif strange := [t for t in sensor.terrains if t not in self.terrains]:
            choices = [word("terrain", terrain) for terrain in self.terrains]
            raise ValueError(unknown("terrain", word("terrain", strange[0]), choices))
        return sensor

    def card(self, text: str) -> Card:
        """A path card from its written form."""
        return action_named(text) if "/" in fold(text) else self.sensor(text)

    def count(self, sensor: Sensor | str, letters: Iterable[str]) -> int:
        """What a sensor counts over the nests with these letters."""
        return self.sensor(sensor).count(map(self.nest, letters))

    def readings(self, sensor: Sensor, count: int) -> list[int]:
        """What a sensor may show for a true count: a list of equally likely readings."""
        if not self.fog:
            return [count]
        slips, cases = self.fog.as_integer_ratio()
        low, high = max(count - 1, 0), min(count + 1, sensor.count(self.nests))
        return [low] * slips + [high] * slips + [count] * (cases - 2 * slips)

    def guesses_in(self, rounds: int) -> int:
        """The most guesses that whole rounds allow: one each, and one more for an action card."""
        return rounds * (2 if self.actions else 1)

    def __hash__(self) -> int:
        return hash(self.name)  # rules key many caches, and hashing every card is slow

    def __repr__(self) -> str:
        return f"<Rules {self.name}>"
