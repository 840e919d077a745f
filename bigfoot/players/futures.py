"""Imagining the whole game from one view, and playing it out on the engine.

Inside a playout each player again sees only a view, so nobody acts on what was imagined.
"""

from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import NamedTuple

from bigfoot.engine.dealer import Dealer
from bigfoot.engine.events import Guess, Move, Role, Split
from bigfoot.engine.play import advance, go
from bigfoot.engine.state import TAKES, Cards, State, splits
from bigfoot.engine.view import View, view_of
from bigfoot.players.plain import plain
from bigfoot.players.steady import steady

Policy = Callable[[View, Random], Move]

RIVALS: tuple[Policy, ...] = (steady, plain)
SHARED = [name for name in View._fields if name in State.__slots__]


class Future(NamedTuple):
    """One random sample of the hidden cards and the luck to come, on which moves are compared."""

    role: Role
    state: State
    deck: Cards  # in order
    rival: Policy
    seed: int
    blind: bool  # whether his nests were imagined too


def imagine(view: View, rng: Random, rival: Policy, blind: bool = True) -> Future:
    """A future from a view on its own turn, or between rounds. If `blind`, he forgets his nests."""
    blind = blind or view.role == "biologist"
    deck, seed = tuple(rng.sample(view.deck, len(view.deck))), rng.getrandbits(32)
    state = State(**{name: getattr(view, name) for name in SHARED})
    state.full_deck, state.dealt, state.moves = deck, (), view.legal_moves
    state.detours, state.shortcuts = view.played.count("detour"), view.played.count("shortcut")
    _give_him(state, view.belief.sample(rng) if blind else view.my_nests + view.found)
    if view.step == "split":
        state.piles_before = state.piles  # only the taker looks at these
    elif view.sizes:
        _lay_face_down(state, view.sizes[0], Dealer(str(seed), deck), rival, rng)
    return Future(view.role, state, deck, rival, seed, blind)


def _give_him(state: State, hand: str) -> None:
    found, shown = state.belief.nests_found, hand + state.flipped
    state.hidden = "".join(nest for nest in hand if nest not in found)
    state.spares = "".join(nest for nest in state.rules.letters if nest not in shown)


def _lay_face_down(state: State, left: int, dealer: Dealer, rival: Policy, rng: Random) -> None:
    """Draw the cards that the taker has not seen, and split them into paths of the sizes seen."""
    go(state, "detour")
    while state.turn is None:
        advance(state, dealer.event(state))
    split, cards = rival(view_of(state, state.splitter), rng), len(state.drawn)
    assert isinstance(split, Split)
    # Either way round: to count on a rival's habit of left and right would be a habit too.
    fitting = [s for s in (split, split.mirrored(cards)) if len(s.left) == left]
    advance(state, rng.choice(fitting or [s for s in splits(cards) if len(s.left) == left]))


def play_out(future: Future, move: Move | None) -> float:
    """The imaginer's chance of winning in this future, after a move if it is their turn."""
    state = replace(future.state)  # a copy, since other moves are tried on the same future
    if isinstance(move, Split):  # try both takes, so that the rival's coin adds no noise
        left = 0.5 if future.rival is plain else 1 - len(move.left) / len(state.drawn)
        advance(state, move)
        hers = left * _finish(future, replace(state), TAKES[0])
        hers += (1 - left) * _finish(future, state, TAKES[1])
    else:
        hers = _finish(future, state, move)
    return hers if future.role == "biologist" else 1 - hers


def _finish(future: Future, state: State, move: Move | None) -> float:
    """Her chance of winning when `steady` plays on for the imaginer, against the rival."""
    role, alive = future.role, 1.0
    dealer, rng = Dealer(str(future.seed), future.deck), Random(future.seed)
    while True:
        if isinstance(move, Guess) and future.blind and view_of(state, role).miss_loses:
            # A miss would lose, so count the chance of a hit and follow only that branch.
            alive *= float(state.belief.probability(move.nest))
            if not alive:
                return 0.0
            if move.nest not in state.hidden:
                again = Random(future.seed + len(state.belief.clues))
                _give_him(state, state.belief.found(move.nest).sample(again))
        if move:
            advance(state, move)
        while state.turn is None:
            if state.ending:
                return alive * (state.ending == "all_found")
            if state.step == "round" and _is_won(state):
                return alive
            advance(state, dealer.event(state))
        move = (steady if state.turn == role else future.rival)(view_of(state, state.turn), rng)


def _is_won(state: State) -> bool:
    """Between rounds: whether she knows his hand, and can name it with the cards in hand."""
    rounds = state.rules.rounds - state.round
    guesses = rounds + min(rounds, len(state.her_cards))
    return len(state.hidden) <= guesses and len(state.belief) == 1
