"""Everything that can happen: a player's move, or a chance event. `str` gives its record line."""

from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from bigfoot.engine.cards import Card, Sensor

Role = Literal["biologist", "bigfoot"]
Side = Literal["left", "right"]
ROLES: tuple[Role, Role] = ("biologist", "bigfoot")
OTHER: dict[Role, Role] = {"biologist": "bigfoot", "bigfoot": "biologist"}


class Event:
    """One thing that happens in a game, and one line of its record."""

    kind: ClassVar[str]  # the first word of its line

    def words(self) -> tuple[object, ...]:
        """The rest of its line."""
        return tuple(vars(self).values())

    def __str__(self) -> str:
        return " ".join(map(str, (self.kind, *self.words())))

    def __repr__(self) -> str:
        return f"<{self}>"


class Move(Event):
    """A player's choice."""


@dataclass(frozen=True, repr=False)
class Play(Move):
    """Plays one half of an action card."""

    kind = "play"
    half: str


@dataclass(frozen=True, repr=False)
class Split(Move):
    """Divides the drawn cards into a left path and a right path."""

    kind = "split"
    left: tuple[int, ...]  # positions in the draw, counted from 1

    def words(self) -> tuple[object, ...]:
        return self.left

    def mirrored(self, cards: int) -> "Split":
        """The same two paths of a draw of this size, each on the other side."""
        return Split(tuple(n for n in range(1, cards + 1) if n not in self.left))

    def paths(self, drawn: tuple[Any, ...]) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
        """The left and the right path that this split makes of these cards, or of a view's."""
        drawn = getattr(drawn, "drawn", drawn)
        left = [drawn[position - 1] for position in self.left]
        right = [card for position, card in enumerate(drawn, 1) if position not in self.left]
        return tuple(left), tuple(right)


@dataclass(frozen=True, repr=False)
class Take(Move):
    """Chooses one of the two paths."""

    kind = "take"
    side: Side


@dataclass(frozen=True, repr=False)
class Dodge(Move):
    """Bigfoot discards a sensor on his path before it is read."""

    kind = "dodge"
    sensor: Sensor


@dataclass(frozen=True, repr=False)
class Guess(Move):
    kind = "guess"
    nest: str
    paying: str | None = None  # for a second guess: her half of the card that she gives up

    def words(self) -> tuple[object, ...]:
        return (self.nest, "paying", self.paying) if self.paying else (self.nest,)


@dataclass(frozen=True, repr=False)
class Pass(Move):
    kind = "pass"


PASS = Pass()


# Chance events. Each has the same name as the step that waits for it.


@dataclass(frozen=True, repr=False)
class Hide(Event):
    """Bigfoot is dealt the nests that he hides in."""

    kind = "hide"
    nests: str

    def words(self) -> tuple[object, ...]:
        return tuple(self.nests)


@dataclass(frozen=True, repr=False)
class Round(Event):
    """A new round begins."""

    kind = "round"
    number: int


@dataclass(frozen=True, repr=False)
class CardsEvent(Event):
    """A chance event that moves cards from one pile to another."""

    cards: tuple[Card, ...]

    def words(self) -> tuple[object, ...]:
        return self.cards


class Detour(CardsEvent):
    """Random discards join the round's draw."""

    kind = "detour"


class Draw(CardsEvent):
    """The round's cards come off the deck."""

    kind = "draw"


class Shortcut(CardsEvent):
    """A random card of the round's draw is discarded."""

    kind = "shortcut"


class Ambush(CardsEvent):
    """The deck's top card is added to Bigfoot's path."""

    kind = "ambush"


@dataclass(frozen=True, repr=False)
class Read(Event):
    """A sensor gives its reading."""

    kind = "read"
    sensor: Sensor
    value: int


@dataclass(frozen=True, repr=False)
class Flip(Event):
    """A spare nest is turned over, which shows that it is empty."""

    kind = "flip"
    nest: str


@dataclass(frozen=True, repr=False)
class Winner(Event):
    kind = "winner"
    role: Role
