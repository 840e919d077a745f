"""Terrains, nests, sensors and action cards. `str(card)` is the card as a record writes it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar

from bigfoot.engine.shown import Shown
from bigfoot.locale import clip, english, fold, listing, say, unknown, word

TERRAINS = ("forest", "river", "mountain", "swamp", "prairie", "glacier")


def terrain_named(name: str) -> str:
    """A terrain from its name in any language. House rules may bring terrains of their own."""
    return english("terrain", str(name)) or fold(str(name))


def terrains_in_order(terrains: Iterable[str]) -> tuple[str, ...]:
    """Terrains in the order in which they are always written."""
    named = [terrain_named(name) for name in terrains]
    return tuple(sorted(named, key=lambda t: ((*TERRAINS, t).index(t), t)))


@dataclass(frozen=True)
class Nest(Shown):
    letter: str
    name: str
    terrains: tuple[str, ...]

    @property
    def title(self) -> str:
        return word("nest", self.name)

    def __str__(self) -> str:
        return self.letter


def _cards(nests: Iterable[Nest]) -> Iterable[Nest]:
    if isinstance(nests, str):  # which terrains a letter has depends on the rules
        raise ValueError(say("error.count_letters"))
    return nests


@dataclass(frozen=True)
class Camera(Shown):
    """Counts one terrain's symbols: `Camera("forest")`."""

    kind: ClassVar[str] = "camera"
    terrain: str

    def __post_init__(self) -> None:
        object.__setattr__(self, "terrain", terrain_named(self.terrain))

    def count(self, nests: Iterable[Nest]) -> int:
        """How many of these nests show the camera's terrain."""
        return sum(self.terrain in nest.terrains for nest in _cards(nests))

    @property
    def terrains(self) -> tuple[str, ...]:
        return (self.terrain,)

    @property
    def title(self) -> str:
        return say("sensor.camera", terrain=word("terrain", self.terrain))

    def __str__(self) -> str:
        return f"camera:{self.terrain}"


@dataclass(frozen=True)
class Motion(Shown):
    """Counts the symbols of two terrains: `Motion("forest", "river")`."""

    kind: ClassVar[str] = "motion"
    first: str
    second: str

    def __post_init__(self) -> None:
        first, second = terrains_in_order(self.terrains)
        if first == second:
            raise ValueError(say("error.motion_twice", terrain=word("terrain", first)))
        object.__setattr__(self, "first", first)
        object.__setattr__(self, "second", second)

    def count(self, nests: Iterable[Nest]) -> int:
        """How many symbols of the two terrains these nests show. A nest with both counts 2."""
        return sum((self.first in n.terrains) + (self.second in n.terrains) for n in _cards(nests))

    @property
    def terrains(self) -> tuple[str, ...]:
        return (self.first, self.second)

    @property
    def title(self) -> str:
        first, second = (word("terrain", terrain) for terrain in self.terrains)
        return say("sensor.motion", first=first, second=second)

    def __str__(self) -> str:
        return f"motion:{self.first}+{self.second}"


@dataclass(frozen=True)
class Recorder(Shown):
    """Counts the nests that it names by letter: `Recorder("AFH")`."""

    kind: ClassVar[str] = "recorder"
    letters: str

    def __post_init__(self) -> None:
        letters = "".join(sorted(c for c in fold("".join(self.letters)).upper() if c not in ",+"))
        if not (letters.isascii() and letters.isalpha()) or len(set(letters)) < len(letters):
            raise ValueError(say("error.recorder_letters", letters=clip(self.letters)))
        object.__setattr__(self, "letters", letters)

    def count(self, nests: Iterable[Nest]) -> int:
        """How many of these nests the recorder names."""
        return sum(nest.letter in self.letters for nest in _cards(nests))

    @property
    def title(self) -> str:
        return say("sensor.recorder", letters=self.letters)

    def __str__(self) -> str:
        return f"recorder:{self.letters}"


@dataclass(frozen=True)
class Action(Shown):
    """An action card. Only the holder's half applies."""

    kind: ClassVar[str] = "action"
    hers: str
    his: str

    @property
    def title(self) -> str:
        return f"{say(f'half.{self.hers}')} / {say(f'half.{self.his}')}"

    def __str__(self) -> str:
        return f"{self.hers}/{self.his}"


Sensor = Camera | Motion | Recorder
Card = Sensor | Action
C = TypeVar("C", bound=Card)

ACTIONS = (
    Action("funding", "rest"),
    Action("tranquilizer", "prank"),
    Action("insight", "decoy"),
    Action("ambush", "disguise"),
    Action("detour", "shortcut"),
)
CARD_WITH = {half: card for card in ACTIONS for half in (card.hers, card.his)}


def without(pile: tuple[C, ...], cards: Iterable[Card]) -> tuple[C, ...]:
    """A pile with one copy of each of these cards taken out."""
    rest: list[Any] = list(pile)
    for card in cards:
        rest.remove(card)
    return tuple(rest)


def sensor_named(text: str) -> Sensor:
    """A sensor from its written form, such as "motion:forest+river"."""
    kind, _, rest = fold(text).partition(":")
    match english("kind", kind) or kind, rest.split("+"):
        case "camera", [terrain] if terrain:
            return Camera(terrain)
        case "motion", [first, second]:
            return Motion(first, second)
        case "recorder", _:
            return Recorder(rest)
    forms = listing(["camera:forest", "motion:forest+river", "recorder:AFH"], "or")
    raise ValueError(say("error.sensor_form", text=clip(text), forms=forms))


def action_named(text: str) -> Action:
    """An action card from its written form, such as "funding/rest"."""
    halves = [english("half", half) or half for half in fold(text).split("/")]
    for card in ACTIONS:
        if halves == [card.hers, card.his]:
            return card
    raise ValueError(unknown("card", text, map(str, ACTIONS)))
