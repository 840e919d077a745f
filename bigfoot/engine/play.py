"""The rules of a round: one pure function, `after`, gives the state that follows an event."""

from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import Any, TypeVar

from bigfoot.engine import events as ev
from bigfoot.engine.cards import CARD_WITH, Action, Card
from bigfoot.engine.state import DECISIONS, Cards, State, Step, legal_moves, whose_turn

C = TypeVar("C", bound=Card)

ROUND: tuple[Step, ...] = (
    "she_prepares", "he_prepares", "detour", "draw", "shortcut", "split", "take", "ambush",
    "reveal", "she_reacts", "he_reacts", "read", "guess", "second_guess", "round",
)  # fmt: skip
NEXT = dict(pairwise(ROUND))
NEW_ROUND = {
    "splitter": "biologist", "lost": (), "split": None, "taken": None, "her_path": (),
    "his_path": (), "dodged": (),
}  # fmt: skip


def after(state: State, event: ev.Event) -> State:
    """The state after an event that could happen; `referee` says whether it could."""
    return EFFECTS[event.kind](state, event)


def cards_due(state: State, step: Step) -> int:
    """How many cards a step of the table's moves now."""
    match step:
        case "detour" if state.detours:
            return min(2, len(state.discards))
        case "draw":
            return min(state.rules.draw, len(state.deck) + len(state.discards))
        case "shortcut" if state.shortcuts and len(state.drawn) > 2:
            return 1
        case "ambush" if "ambush" in state.played:
            return min(1, len(state.deck) + len(state.discards))
    return 0


def go(state: State, step: Step, **changes: object) -> State:
    """Make these changes, then on to the first step, from this one, at which anything happens."""
    state = state.changed(changes)
    while True:
        if step == "split" and len(state.drawn) < 2:
            state, step = _clear(state, state.drawn, lost=state.lost + state.drawn), "guess"
        if step in DECISIONS:
            moves = legal_moves(state, step)
            if len(moves) > 1:  # a player who could only pass is not asked
                turn = whose_turn(state, step)
                break
        elif step == "reveal":
            state = _reveal(state)
        elif step == "round" and state.round == state.rules.rounds:
            return _wait(state, "winner", ending="out_of_time")
        elif step == "round" or (state.unread if step == "read" else cards_due(state, step)):
            turn, moves = None, ()
            break
        step = NEXT[step]
    vars(state).update(step=step, turn=turn, moves=moves)  # our own copy, which nobody has seen yet
    return state


def without(pile: tuple[C, ...], cards: Iterable[Card]) -> tuple[C, ...]:
    """A pile with one copy of each of these cards taken out."""
    rest: list[Any] = list(pile)
    for card in cards:
        rest.remove(card)
    return tuple(rest)


def _wait(state: State, step: Step, **changes: object) -> State:
    return state.changed({"step": step, "turn": None, "moves": (), **changes})


def _hide(state: State, event: ev.Hide) -> State:
    spares = "".join([letter for letter in state.rules.letters if letter not in event.nests])
    return _wait(state, "round", hidden=event.nests, spares=spares)


def _round(state: State, event: ev.Round) -> State:
    return go(state, "she_prepares", round=event.number, **NEW_ROUND)


def _pass(state: State, _: ev.Pass) -> State:
    return go(state, "round" if state.step == "guess" else NEXT[state.step])


def _play(state: State, move: ev.Play) -> State:
    half = move.half
    if half in ("ambush", "disguise", "detour", "shortcut"):
        # Kept out of the discard pile until the reveal, so that a Detour cannot draw itself.
        return go(
            _give_up(state, half),
            state.step,
            played=(*state.played, half),
            detours=state.detours + (half == "detour"),
            shortcuts=state.shortcuts + (half == "shortcut"),
            splitter="bigfoot" if half == "disguise" else state.splitter,
        )
    state = _discard(state, half)
    if half == "insight":
        return _wait(state, "flip", after_flip=state.step)
    if half in ("funding", "prank"):
        return go(state, state.step, ashamed=half == "prank")
    return go(state, state.step, tired=half == "tranquilizer")


def _give_up(state: State, half: str) -> State:
    card = CARD_WITH[half]
    if half == card.hers:
        return state.but(her_cards=without(state.her_cards, [card]))
    return state.but(his_cards=without(state.his_cards, [card]))


def _discard(state: State, half: str) -> State:
    return _give_up(state, half).but(discards=(*state.discards, CARD_WITH[half]))


def _detour(state: State, event: ev.Detour) -> State:
    return go(
        state,
        "detour",
        piles_before=state.piles_before or (state.deck, state.discards),
        discards=without(state.discards, event.cards),
        drawn=state.drawn + event.cards,
        detours=state.detours - 1,
    )


def _draw(state: State, event: ev.Draw) -> State:
    piles = state.piles_before or (state.deck, state.discards)
    drawn = state.drawn + event.cards
    return go(_deal(state, event.cards), "shortcut", piles_before=piles, drawn=drawn)


def _deal(state: State, cards: Cards) -> State:
    """Take cards off the deck. When it runs out, the discards are shuffled into a new one."""
    if len(cards) > len(state.deck):
        cards = cards[len(state.deck) :]
        state = state.but(deck=state.discards, discards=(), dealt=(), shuffles=state.shuffles + 1)
    deck, ids = list(state.deck), list(map(id, state.deck))
    for card in cards:  # as `without` does, but a long pile is searched much faster by identity
        try:
            at = ids.index(id(card))
        except ValueError:  # an equal card, read from a record
            at = deck.index(card)
        del deck[at], ids[at]
    return state.but(deck=tuple(deck), dealt=state.dealt + cards)


def _shortcut(state: State, event: ev.Shortcut) -> State:
    return go(
        state,
        "shortcut",
        drawn=without(state.drawn, event.cards),
        lost=state.lost + event.cards,
        discards=state.discards + event.cards,
        shortcuts=state.shortcuts - 1,
    )


def _split(state: State, move: ev.Split) -> State:
    return go(state, "take", split=move)


def _take(state: State, move: ev.Take) -> State:
    return go(state, "ambush", taken=move.side)


def _ambush(state: State, event: ev.Ambush) -> State:
    return go(_reveal(_deal(state, event.cards), event.cards), "she_reacts")


def _reveal(state: State, ambush: Cards = ()) -> State:
    assert state.split is not None
    left, right = state.split.paths(state.drawn)
    his_is_left = (state.taken == "left") == (state.splitter == "biologist")
    hers, his = (right, left + ambush) if his_is_left else (left, right + ambush)
    her_sensors, her_actions = _sensors_and_actions(hers)
    his_sensors, his_actions = _sensors_and_actions(his)
    return _clear(
        state,
        her_sensors,
        her_path=hers,
        his_path=his,
        unread=his_sensors,
        her_cards=state.her_cards + her_actions,
        his_cards=state.his_cards + his_actions,
    )


def _sensors_and_actions(path: Cards) -> tuple[Cards, Cards]:
    sensors: Cards = ()
    actions: Cards = ()
    for card in path:
        if isinstance(card, Action):
            actions += (card,)
        else:
            sensors += (card,)
    return sensors, actions


def _clear(state: State, unwanted: Cards, **changes: object) -> State:
    """The draw is over: discard these cards, and the ones that were played for it."""
    discards = (*state.discards, *unwanted, *[CARD_WITH[half] for half in state.played])
    return state.but(
        discards=discards, drawn=(), played=(), detours=0, shortcuts=0, piles_before=None, **changes
    )


def _dodge(state: State, move: ev.Dodge) -> State:
    return go(
        state,
        "he_reacts",
        unread=without(state.unread, [move.sensor]),
        dodged=(*state.dodged, move.sensor),
        discards=(*state.discards, move.sensor),
        tired=True,
    )


def _read(state: State, event: ev.Read) -> State:
    belief, readings = state.belief.given(event.sensor, event.value), (*state.readings, event)
    return go(state, "read", belief=belief, readings=readings, unread=state.unread[1:])


def _guess(state: State, move: ev.Guess) -> State:
    nest, next_step = move.nest, NEXT[state.step]
    if move.paying:
        state = _discard(state, move.paying)
    if nest in state.hidden:
        belief, hidden = state.belief.found(nest), state.hidden.replace(nest, "")
        if hidden:
            return go(state, next_step, belief=belief, hidden=hidden)
        return _wait(state, "winner", belief=belief, hidden=hidden, ending="all_found")
    state = state.but(belief=state.belief.ruled_out(nest), missed=state.missed + nest)
    if state.ashamed:
        return _wait(state, "winner", ending="disgraced")
    state = state.but(ashamed=True)
    return _wait(state, "flip", after_flip=next_step) if state.spares else go(state, next_step)


def _flip(state: State, event: ev.Flip) -> State:
    return go(
        state,
        state.after_flip,
        belief=state.belief.ruled_out(event.nest),
        spares=state.spares.replace(event.nest, ""),
        flipped=state.flipped + event.nest,
    )


def _winner(state: State, _: ev.Winner) -> State:
    return _wait(state, "over")


EFFECTS: dict[str, Callable[[State, Any], State]] = {
    "hide": _hide, "round": _round, "play": _play, "pass": _pass, "detour": _detour,
    "draw": _draw, "shortcut": _shortcut, "split": _split, "take": _take, "ambush": _ambush,
    "dodge": _dodge, "read": _read, "guess": _guess, "flip": _flip, "winner": _winner,
}  # fmt: skip
