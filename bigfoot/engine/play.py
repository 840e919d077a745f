"""The rules of a round: one function, `advance`, carries out an event."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

from bigfoot.engine import events as ev
from bigfoot.engine.cards import CARD_WITH, Action, Sensor, without
from bigfoot.engine.state import DECISIONS, Cards, Ending, GameStep, State, legal_moves, whose_turn

ROUND: tuple[GameStep, ...] = (
    "she_prepares", "he_prepares", "detour", "draw", "shortcut", "split", "take", "ambush",
    "reveal", "she_reacts", "he_reacts", "read", "guess", "second_guess", "round",
)  # fmt: skip
NEXT = dict(pairwise(ROUND))


def advance(state: State, event: ev.Event) -> None:
    """Change the state by an event that could happen; `referee` says whether it could."""
    EFFECTS[event.kind](state, event)


def cards_due(state: State, step: GameStep) -> int:
    """How many cards the dealer moves at this step."""
    match step:
        case "detour" if state.detours:
            return min(2, len(state.discards))
        case "draw":
            return min(state.rules.draw, state.deck_size + len(state.discards))
        case "shortcut" if state.shortcuts and len(state.drawn) > 2:
            return 1
        case "ambush" if "ambush" in state.played:
            return min(1, state.deck_size + len(state.discards))
    return 0


def go(state: State, step: GameStep) -> None:
    """Go on to the first step, from this one, at which anything happens."""
    while True:
        if step == "split" and len(state.drawn) < 2:
            state.lost += state.drawn
            _end_the_draw(state, unwanted=state.drawn)
            step = "guess"
        if step in DECISIONS:
            moves = legal_moves(state, step)
            if len(moves) > 1:  # a player who could only pass is not asked
                state.step, state.turn, state.moves = step, whose_turn(state, step), moves
                return
        elif step == "reveal":
            _reveal(state)
        elif step == "round" and state.round == state.rules.rounds:
            _end(state, "out_of_time")
            return
        elif step == "round" or (state.unread if step == "read" else cards_due(state, step)):
            _wait_for_dealer(state, step)
            return
        step = NEXT[step]


def _wait_for_dealer(state: State, step: GameStep) -> None:
    state.step, state.turn, state.moves = step, None, ()


def _end(state: State, ending: Ending) -> None:
    state.ending = ending
    _wait_for_dealer(state, "winner")


def _hide(state: State, event: ev.Hide) -> None:
    state.hidden = event.nests
    state.spares = "".join(nest for nest in state.rules.letters if nest not in event.nests)
    go(state, "round")


def _round(state: State, event: ev.Round) -> None:
    state.round, state.splitter = event.number, "biologist"
    state.split = state.taken = None
    state.lost = state.her_path = state.his_path = state.dodged = ()
    go(state, "she_prepares")


def _pass(state: State, _: ev.Pass) -> None:
    go(state, "round" if state.step == "guess" else NEXT[state.step])


def _play(state: State, move: ev.Play) -> None:
    _give_up(state, move.half)
    if move.half in ("ambush", "disguise", "detour", "shortcut"):
        # Kept out of the discard pile until the reveal, so that a Detour cannot draw itself.
        state.played += (move.half,)
    else:
        state.discards += (CARD_WITH[move.half],)
    match move.half:
        case "funding" | "prank":
            state.ashamed = move.half == "prank"
        case "tranquilizer" | "rest":
            state.tired = move.half == "tranquilizer"
        case "disguise":
            state.splitter = "bigfoot"
        case "detour":
            state.detours += 1
        case "shortcut":
            state.shortcuts += 1
        case "insight":
            _flip_and_go(state, state.step)
            return
    go(state, state.step)


def _give_up(state: State, half: str) -> None:
    card = CARD_WITH[half]
    if half == card.hers:
        state.her_cards = without(state.her_cards, [card])
    else:
        state.his_cards = without(state.his_cards, [card])


def _detour(state: State, event: ev.Detour) -> None:
    state.piles_before = state.piles_before or state.piles
    state.discards = without(state.discards, event.cards)
    state.drawn += event.cards
    state.detours -= 1
    go(state, "detour")


def _draw(state: State, event: ev.Draw) -> None:
    state.piles_before = state.piles_before or state.piles
    _deal(state, event.cards)
    state.drawn += event.cards
    go(state, "shortcut")


def _deal(state: State, cards: Cards) -> None:
    """Take cards off the deck. When it runs out, the discards are shuffled into a new one."""
    if len(cards) > state.deck_size:
        cards = cards[state.deck_size :]
        state.full_deck, state.discards, state.dealt = state.discards, (), ()
        state.shuffles += 1
    state.dealt += cards


def _shortcut(state: State, event: ev.Shortcut) -> None:
    state.drawn = without(state.drawn, event.cards)
    state.lost += event.cards
    state.discards += event.cards
    state.shortcuts -= 1
    go(state, "shortcut")


def _split(state: State, move: ev.Split) -> None:
    state.split = move
    go(state, "take")


def _take(state: State, move: ev.Take) -> None:
    state.taken = move.side
    go(state, "ambush")


def _ambush(state: State, event: ev.Ambush) -> None:
    _deal(state, event.cards)
    _reveal(state, event.cards)
    go(state, "she_reacts")


def _reveal(state: State, ambush: Cards = ()) -> None:
    assert state.split is not None
    left, right = state.split.paths(state.drawn)
    his_is_left = (state.taken == "left") == (state.splitter == "biologist")
    state.her_path = right if his_is_left else left
    state.his_path = (left if his_is_left else right) + ambush
    state.her_cards += _actions(state.her_path)
    state.his_cards += _actions(state.his_path)
    state.unread = _sensors(state.his_path)
    _end_the_draw(state, unwanted=_sensors(state.her_path))


def _actions(path: Cards) -> tuple[Action, ...]:
    return tuple(card for card in path if isinstance(card, Action))


def _sensors(path: Cards) -> tuple[Sensor, ...]:
    return tuple(card for card in path if not isinstance(card, Action))


def _end_the_draw(state: State, unwanted: Cards) -> None:
    """Discard these cards, and the ones that were played for the draw."""
    state.discards += (*unwanted, *[CARD_WITH[half] for half in state.played])
    state.drawn = state.played = ()
    state.detours = state.shortcuts = 0
    state.piles_before = None


def _dodge(state: State, move: ev.Dodge) -> None:
    state.unread = without(state.unread, [move.sensor])
    state.dodged += (move.sensor,)
    state.discards += (move.sensor,)
    state.tired = True
    go(state, "he_reacts")


def _read(state: State, event: ev.Read) -> None:
    state.belief = state.belief.given(event.sensor, event.value)
    state.readings += (event,)
    state.unread = state.unread[1:]
    go(state, "read")


def _guess(state: State, move: ev.Guess) -> None:
    if move.paying:
        _give_up(state, move.paying)
        state.discards += (CARD_WITH[move.paying],)
    if move.nest in state.hidden:
        _hit(state, move.nest)
    else:
        _miss(state, move.nest)


def _hit(state: State, nest: str) -> None:
    state.belief = state.belief.found(nest)
    state.hidden = state.hidden.replace(nest, "")
    if state.hidden:
        go(state, NEXT[state.step])
    else:
        _end(state, "all_found")


def _miss(state: State, nest: str) -> None:
    state.belief = state.belief.ruled_out(nest)
    state.missed += nest
    if state.ashamed:
        _end(state, "disgraced")
    else:
        state.ashamed = True
        _flip_and_go(state, NEXT[state.step])


def _flip_and_go(state: State, step: GameStep) -> None:
    """Have a spare nest flipped, if one is left, and go on from this step."""
    if state.spares:
        state.after_flip = step
        _wait_for_dealer(state, "flip")
    else:
        go(state, step)


def _flip(state: State, event: ev.Flip) -> None:
    state.belief = state.belief.ruled_out(event.nest)
    state.spares = state.spares.replace(event.nest, "")
    state.flipped += event.nest
    go(state, state.after_flip)


def _winner(state: State, _: ev.Winner) -> None:
    _wait_for_dealer(state, "over")


EFFECTS: dict[str, Callable[[State, Any], None]] = {
    "hide": _hide, "round": _round, "play": _play, "pass": _pass, "detour": _detour,
    "draw": _draw, "shortcut": _shortcut, "split": _split, "take": _take, "ambush": _ambush,
    "dodge": _dodge, "read": _read, "guess": _guess, "flip": _flip, "winner": _winner,
}  # fmt: skip
