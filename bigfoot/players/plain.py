"""The two yardsticks. `plain` is fixed, so that win rates can be compared: never improve it."""

from random import Random

from bigfoot.engine.cards import Action
from bigfoot.engine.events import Guess, Move, Play, Split
from bigfoot.engine.view import View, check_turn


def at_random(view: View, rng: Random) -> Move:
    """Any legal move, each as likely as the next."""
    check_turn(view)
    return rng.choice(view.legal_moves)


def plain(view: View, rng: Random) -> Move:
    """Deals the cards out in turn, takes by a coin, and always guesses the likeliest nest."""
    check_turn(view)
    moves = view.legal_moves
    if view.step == "split":
        drawn = view.drawn
        listed = sorted(range(1, len(drawn) + 1), key=lambda n: isinstance(drawn[n - 1], Action))
        return Split(tuple(sorted(listed[::2])))
    if view.step == "take":
        return rng.choice(moves)
    if view.role == "bigfoot":
        return moves[0]  # listed in his order: cards by the alphabet, then dodges, then the pass
    if view.ashamed and any(card.hers == "funding" for card in view.her_cards):
        return Play("funding")
    if view.step == "guess":
        return Guess(view.belief.likeliest())
    if view.step == "second_guess":
        nest = view.belief.likeliest()
        if view.to_find > view.rounds_left or view.belief.count(nest) == len(view.belief):
            return Guess(nest, min(card.hers for card in view.her_cards))
    return moves[-1]  # the pass
