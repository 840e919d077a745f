"""`expert`: tries the promising moves on many imagined futures, and plays the one that wins most."""

import math
from random import Random

from bigfoot.engine.events import Move, Split
from bigfoot.engine.view import View
from bigfoot.players.candidates import candidates
from bigfoot.players.search import Scores, best, lead, race, try_moves

PLAYOUTS = 500
BLIND = True
TEMP = 0.05


def expert(view: View, rng: Random, playouts: int = PLAYOUTS) -> Move:
    moves = candidates(view, rng)
    blind = BLIND or view.step == "he_reacts"
    if view.step == "take":
        scores: Scores = {move: [] for move in moves}
        try_moves(view, scores, playouts // 2, rng, blind)
        ahead = lead(scores, *moves).mean
        return moves[rng.random() > 1 / (1 + math.exp(-ahead / TEMP))]
    move = best(race(view, moves, playouts, rng, blind)) if len(moves) > 1 else moves[0]
    if isinstance(move, Split) and rng.random() < 0.5:  # the side must give nothing away
        return Split(tuple(n for n in range(1, view.draw_size + 1) if n not in move.left))
    return move
