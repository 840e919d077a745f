"""The whole truth about a game at one moment, and the moves that are legal in it."""

from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import Literal, get_args

from bigfoot.engine.belief import Belief
from bigfoot.engine.cards import Action, Card, Sensor, without
from bigfoot.engine.events import (
    OTHER,
    PASS,
    Dodge,
    Guess,
    Move,
    Play,
    Read,
    Role,
    Side,
    Split,
    Take,
)
from bigfoot.engine.rules import Rules

PlayersStep = Literal[
    "she_prepares", "he_prepares", "split", "take", "she_reacts", "he_reacts", "guess",
    "second_guess",
]  # fmt: skip
DealersStep = Literal[
    "hide", "round", "detour", "draw", "shortcut", "ambush", "read", "flip", "winner"
]
GameStep = PlayersStep | DealersStep | Literal["reveal", "over"]
Ending = Literal["all_found", "disgraced", "out_of_time"]
Cards = tuple[Card, ...]
CardPiles = tuple[Cards, Cards, Cards]  # the full deck, those dealt from it, and the discards

DECISIONS = frozenset(get_args(PlayersStep))
HER_STEPS = ("she_prepares", "she_reacts", "guess", "second_guess")
HIS_STEPS = ("he_prepares", "he_reacts")
TAKES = (Take("left"), Take("right"))


@dataclass(slots=True)
class State:
    """Everything about a game at one moment, including what the players cannot see.

    Piles are in no meaningful order: the dealer alone knows which card is on top.
    """

    rules: Rules
    belief: Belief
    full_deck: Cards  # as it was when last shuffled
    step: GameStep = "hide"  # what the game is waiting for
    turn: Role | None = None
    moves: tuple[Move, ...] = ()
    after_flip: GameStep = "over"
    round: int = 0
    ending: Ending | None = None

    hidden: str = ""  # his nests not yet found
    spares: str = ""  # still face down
    flipped: str = ""
    missed: str = ""  # her wrong guesses
    ashamed: bool = False
    tired: bool = False
    her_cards: tuple[Action, ...] = ()
    his_cards: tuple[Action, ...] = ()
    readings: tuple[Read, ...] = ()
    discards: Cards = ()
    shuffles: int = 0
    dealt: Cards = ()  # off the deck since it was last shuffled

    # This round only
    played: tuple[str, ...] = ()  # halves that wait for the reveal
    detours: int = 0  # still to be carried out
    shortcuts: int = 0
    splitter: Role = "biologist"
    piles_before: CardPiles | None = None  # while the draw is secret
    drawn: Cards = ()
    lost: Cards = ()  # discarded from the draw
    split: Split | None = None
    taken: Side | None = None
    her_path: Cards = ()  # as revealed; the cards themselves have gone on to other places
    his_path: Cards = ()
    unread: tuple[Sensor, ...] = ()
    dodged: tuple[Sensor, ...] = ()

    @property
    def deck(self) -> Cards:
        return without(self.full_deck, self.dealt)

    @property
    def deck_size(self) -> int:
        return len(self.full_deck) - len(self.dealt)

    @property
    def piles(self) -> CardPiles:
        return self.full_deck, self.dealt, self.discards

    @property
    def winner(self) -> Role | None:
        if self.ending is None:
            return None
        return "biologist" if self.ending == "all_found" else "bigfoot"


def opening(rules: Rules) -> State:
    """The state before Bigfoot hides."""
    return State(rules, Belief(rules), rules.cards)


def whose_turn(state: State, step: GameStep) -> Role | None:
    if step in HER_STEPS:
        return "biologist"
    if step in HIS_STEPS:
        return "bigfoot"
    if step == "split":
        return state.splitter
    return OTHER[state.splitter] if step == "take" else None


def legal_moves(state: State, step: GameStep) -> tuple[Move, ...]:
    """Every move that the player at this step could make, each once."""
    if step == "split":
        return splits(len(state.drawn))
    if step == "take":
        return TAKES
    moves: list[Move] = []
    if step in HIS_STEPS:
        halves = sorted({card.his for card in state.his_cards})
    else:
        halves = sorted({card.hers for card in state.her_cards})
    for half in halves:
        if playable(state, step, half):
            moves.append(Play(half))
    if step == "he_reacts" and not state.tired:
        moves += [Dodge(sensor) for sensor in state.unread]
    elif step == "guess":
        moves += [Guess(nest) for nest in state.belief.not_found]
    elif step == "second_guess":
        moves += [Guess(nest, half) for half in halves for nest in state.belief.not_found]
    return (*moves, PASS)


def playable(state: State, step: GameStep, half: str) -> bool:
    """Whether a half can be played at one of its holder's steps."""
    match half:
        case "funding":
            return state.ashamed
        case "tranquilizer":
            return not state.tired
        case "insight":
            return bool(state.spares)
        case "ambush":
            return step == "she_prepares" and "ambush" not in state.played
        case "detour":
            return step == "she_prepares" and bool(state.discards)
        case "rest":
            return state.tired
        case "prank":
            return not state.ashamed
        case "disguise":
            return step == "he_prepares" and "disguise" not in state.played
        case "shortcut":
            return step == "he_prepares"
    return False  # a Decoy


@cache
def splits(cards: int) -> tuple[Split, ...]:
    positions = range(1, cards + 1)
    return tuple(Split(left) for size in range(1, cards) for left in combinations(positions, size))
