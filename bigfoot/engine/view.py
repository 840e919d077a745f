"""What one role may know. Everything is secret unless this module shows it."""

from typing import NamedTuple

from bigfoot.engine.belief import Belief
from bigfoot.engine.cards import Action, Sensor, without
from bigfoot.engine.events import ROLES, Event, Move, Read, Role, Side, Split
from bigfoot.engine.rules import Rules
from bigfoot.engine.shown import Shown
from bigfoot.engine.state import Cards, Ending, GameStep, State
from bigfoot.locale import english, fold, say, unknown


class View(NamedTuple):
    """A game as one role sees it. Nests are letters, and piles are in no meaningful order."""

    role: Role
    rules: Rules
    round: int
    step: GameStep
    turn: Role | None
    legal_moves: tuple[Move, ...]  # empty unless it is this role's turn
    belief: Belief
    my_nests: str  # his nests not yet found; empty for her
    flipped: str
    missed: str  # her wrong guesses
    ashamed: bool
    tired: bool
    her_cards: tuple[Action, ...]
    his_cards: tuple[Action, ...]
    readings: tuple[Read, ...]
    full_deck: Cards  # as last shuffled; for the taker until the reveal, as before the draw
    dealt: Cards  # likewise
    discards: Cards  # likewise
    played: tuple[str, ...]  # halves that wait for the reveal
    splitter: Role
    draw_size: int
    drawn: Cards  # the splitter's secret
    lost: Cards  # discarded from the draw; the splitter's secret until the reveal
    split: Split | None  # likewise
    sizes: tuple[int, int] | None  # of the left and the right path, while they lie face down
    taken: Side | None
    her_path: Cards
    his_path: Cards
    unread: tuple[Sensor, ...]
    dodged: tuple[Sensor, ...]  # this round
    winner: Role | None
    ending: Ending | None
    after_flip: GameStep  # where the round goes on, while a spare is being flipped

    @property
    def deck(self) -> Cards:
        return without(self.full_deck, self.dealt)

    @property
    def found(self) -> str:
        return self.belief.nests_found

    @property
    def to_find(self) -> int:
        """How many of his nests are still hidden."""
        return self.rules.hidden - len(self.belief.nests_found)

    @property
    def rounds_left(self) -> int:
        """How many rounds there are after this one."""
        return self.rules.rounds - self.round

    @property
    def guesses_left(self) -> int:
        """The most guesses that she can still make, if the cards fall her way."""
        if self.ending:
            return 0
        return self._guesses_this_round() + self.rules.guesses_in(self.rounds_left)

    def _guesses_this_round(self) -> int:
        second = 1 if self.her_cards else 0
        match self.after_flip if self.step == "flip" else self.step:
            case "hide" | "round":
                return 0
            case "second_guess":
                return second
            case "she_reacts" | "he_reacts" | "read" | "guess":
                return 1 + second
        return self.rules.guesses_in(1)  # her path may yet bring a card to pay with

    @property
    def can_win(self) -> bool:
        """Whether she has a guess left for each nest still hidden."""
        return self.to_find <= self.guesses_left

    @property
    def miss_loses(self) -> bool:
        """Whether a wrong guess now would disgrace her, or leave her too few guesses."""
        return self.ashamed or self.to_find >= self.guesses_left

    @property
    def pass_loses(self) -> bool:
        """Whether she is to guess, and ending the round instead would leave her too few guesses."""
        guessing = self.step in ("guess", "second_guess")
        return guessing and self.to_find > self.rules.guesses_in(self.rounds_left)

    def __repr__(self) -> str:
        return f"<View of {self.role}: round {self.round}, {self.step}, {len(self.belief)} hands>"

    def _repr_html_(self) -> str:
        return Shown._repr_html_(self)  # type: ignore[arg-type]  # a NamedTuple cannot inherit it


class Moment(NamedTuple):
    """One event in a game, as a role saw it. `event` is None where it was a secret."""

    before: View
    event: Event | None
    after: View


def view_of(state: State, role: Role) -> View:
    piles, drawn, lost = state.piles, state.drawn, state.lost
    split, sizes = state.split, None
    if split and drawn:
        sizes = (len(split.left), len(drawn) - len(split.left))
    if state.piles_before and role != state.splitter:
        piles, drawn, lost, split = state.piles_before, (), (), None
    full_deck, dealt, discards = piles
    return View(
        role=role,
        rules=state.rules,
        round=state.round,
        step=state.step,
        turn=state.turn,
        legal_moves=state.moves if role == state.turn else (),
        belief=state.belief,
        my_nests=state.hidden if role == "bigfoot" else "",
        flipped=state.flipped,
        missed=state.missed,
        ashamed=state.ashamed,
        tired=state.tired,
        her_cards=state.her_cards,
        his_cards=state.his_cards,
        readings=state.readings,
        full_deck=full_deck,
        dealt=dealt,
        discards=discards,
        played=state.played,
        splitter=state.splitter,
        draw_size=len(state.drawn),
        drawn=drawn,
        lost=lost,
        split=split,
        sizes=sizes,
        taken=state.taken,
        her_path=state.her_path,
        his_path=state.his_path,
        unread=state.unread,
        dodged=state.dodged,
        winner=state.winner,
        ending=state.ending,
        after_flip=state.after_flip,
    )


def check_turn(view: View) -> None:
    """Refuse a view that has no move to choose."""
    if view.ending:
        raise ValueError(say("illegal.over"))
    if not view.legal_moves:
        raise ValueError(say("error.out_of_turn", role=view.role))


def sees(state: State, role: Role) -> bool:
    """Whether a role sees the event that this state is waiting for."""
    if state.step == "hide":
        return role == "bigfoot"
    return role == state.splitter or state.step not in ("detour", "draw", "shortcut", "split")


def role_named(name: str) -> Role:
    if name in ROLES:
        return name
    for role in ROLES:
        if role in (fold(str(name)), english("role", str(name))):
            return role
    raise ValueError(unknown("role", name, ROLES))
