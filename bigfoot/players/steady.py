"""`steady`: rules of thumb, with no search. Its choices never depend on his nests."""

from fractions import Fraction
from random import Random

from bigfoot.engine.cards import Action
from bigfoot.engine.events import PASS, Dodge, Guess, Move, Play, Split
from bigfoot.engine.view import View, check_turn

SURE = Fraction(9, 10)
CHEAPEST_FIRST = ("detour", "ambush", "tranquilizer", "insight", "funding")


def steady(view: View, rng: Random) -> Move:
    """Splits by what the sensors tell, saves cards for when they count, and waits if Ashamed."""
    check_turn(view)
    if view.step == "split":  # she shares out the best sensors; he heaps them on one path
        order = sorted(range(1, view.draw_size + 1), key=lambda n: _rank(view, n))
        half, hers = len(order) // 2, view.role == "biologist"
        paths = (order[::2], order[1::2]) if hers else (order[:half], order[half:])
        return Split(tuple(sorted(paths[rng.random() < 0.5])))
    if view.sizes:  # lean to the shorter path: both want fewer sensors than the other gets
        return view.legal_moves[rng.random() * sum(view.sizes) < view.sizes[0]]
    return _her_move(view) if view.role == "biologist" else _his_move(view)


def _her_move(view: View) -> Move:
    held = [card.hers for card in view.her_cards]
    behind = view.to_find - view.rounds_left  # guesses needed beyond the later rounds' free ones
    if view.step in ("she_prepares", "she_reacts"):
        half = "tranquilizer" if view.unread else "ambush"
        useful = len(view.belief) > 1 and len(held) >= min(behind, 2)
        return Play(half) if useful and Play(half) in view.legal_moves else PASS
    second, nest = view.step == "second_guess", view.belief.likeliest()
    if second and behind <= 0 and len(view.belief) > 1:
        return PASS
    if view.belief.probability(nest) < SURE:
        if Play("insight") in view.legal_moves and len(held) >= min(behind + second, 2):
            return Play("insight")
        if view.ashamed and "funding" in held and len(held) > second:
            return Play("funding")
        if not view.pass_loses and (view.ashamed or second):
            return PASS
    return Guess(nest, min(held, key=CHEAPEST_FIRST.index) if second else None)


def _his_move(view: View) -> Move:
    if view.unread and not view.tired:  # dodge the sensor that would tell her most
        return Dodge(min(view.unread, key=lambda sensor: view.belief.rough_hands_left([sensor])))
    wanted = ("prank", "rest") if view.unread else ("prank", "shortcut", "disguise")
    return next((Play(half) for half in wanted if Play(half) in view.legal_moves), PASS)


def _rank(view: View, position: int) -> float:
    card = view.drawn[position - 1]
    return float("inf") if isinstance(card, Action) else view.belief.rough_hands_left([card])
