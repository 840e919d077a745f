"""The few moves worth searching, the most promising first."""

from functools import cache
from random import Random

from bigfoot.cards import Action, Card, Sensor
from bigfoot.engine.events import PASS, Dodge, Guess, Move, Play, Split
from bigfoot.engine.state import splits
from bigfoot.engine.view import View
from bigfoot.players.steady import CHEAPEST_FIRST, steady

SPLITS = 4
# Roughly how many bits she loses when an action card goes to him and not to her.
CARD_BITS = {"funding": 1.5, "tranquilizer": 1.5, "insight": 0.8, "ambush": 1.0, "detour": 0.8}
BEND = 0.5


def candidates(view: View, rng: Random) -> list[Move]:
    moves = view.legal_moves
    if view.role == "biologist" and len(view.belief) == 1 and view.step.endswith("guess"):
        return [steady(view, rng)]
    if view.step == "split":
        return list(ranked_splits(view)[:SPLITS])
    if view.step == "take":
        return list(moves)
    first = steady(view, rng)
    if isinstance(first, Dodge):
        first = Dodge(best_dodge(view))
    if view.step in ("guess", "second_guess"):
        moves = (*_guesses(view), *[m for m in moves if m in (Play("insight"), Play("funding"))])
        moves += (PASS,)
    return list(dict.fromkeys([first, *moves]))


def best_dodge(view: View) -> Sensor:
    def left(dodged: Sensor) -> float:
        return view.belief.information([s for s in view.unread if s != dodged])

    return min(view.unread, key=left)


def _guesses(view: View) -> list[Guess]:
    """A certain nest, if there is one, and the two likeliest of the doubtful."""
    chances = {n: p for n, p in view.belief.probabilities().items() if p and n not in view.found}
    nests = sorted(chances, key=chances.__getitem__, reverse=True)
    certain = [nest for nest in nests if chances[nest] == 1]
    nests = certain[:1] + nests[len(certain) :][: 1 if certain else 2]
    if view.step == "guess":
        return [Guess(nest) for nest in nests]
    cheapest, *others = sorted({card.hers for card in view.her_cards}, key=CHEAPEST_FIRST.index)
    return [Guess(nest, cheapest) for nest in nests] + [
        Guess(nests[0], half) for half in others[:2]
    ]


def ranked_splits(view: View) -> list[Split]:
    """Each way to part the cards, once. She wants both paths to tell much; he wants the reverse."""
    awake = not view.tired
    if any(c.hers == "tranquilizer" for c in view.her_cards):
        awake = False
    if any(c.his == "rest" for c in view.his_cards):
        awake = True

    @cache
    def bits(sensors: tuple[Sensor, ...]) -> float:
        return view.belief.information(sensors)

    def doubt(his: tuple[Card, ...]) -> float:
        sensors = tuple([card for card in his if not isinstance(card, Action)])
        gain = bits(sensors)
        if awake and sensors:
            gain = min(bits(sensors[:i] + sensors[i + 1 :]) for i in range(len(sensors)))
        gain -= sum([CARD_BITS[card.hers] for card in his if isinstance(card, Action)])
        return 2 ** (-BEND * gain)

    doubts = {}
    for split in splits(view.draw_size):
        if 1 in split.left:
            left, right = split.paths(view.drawn)
            takes_left = 0.25 + len(right) / view.draw_size / 2
            his_left = takes_left if view.role == "biologist" else 1 - takes_left
            doubts.setdefault(
                round(his_left * doubt(left) + (1 - his_left) * doubt(right), 6), split
            )
    return [doubts[d] for d in sorted(doubts, reverse=view.role == "bigfoot")]
