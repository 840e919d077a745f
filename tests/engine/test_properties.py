"""What must hold in every game, checked on games played at random."""

import pickle
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bigfoot as bf
from bigfoot.engine.cards import CARD_WITH
from bigfoot.engine.clues import Found, RuledOut
from bigfoot.engine.events import Split
from bigfoot.engine.rules import PRESETS, from_toml
from bigfoot.engine.view import view_of

TINY = from_toml(
    'rounds = 9\nactions = 1\nsensors = ["camera:forest", "recorder:AFH", "camera:river"]'
)
TERRAINS = ["forest", "river", "mountain", "swamp", "prairie"]
NESTS = dict(zip("ABCDEFGHIJ", combinations(TERRAINS, 2), strict=True))

pytestmark = pytest.mark.slow


@st.composite
def games(draw, rules=(*PRESETS, TINY)):
    game = bf.Game(draw(st.sampled_from(rules)), draw(st.integers(0, 10**6)))
    rng = Random(game.deal)
    while game.turn:
        moves = game.legal_moves
        kind = rng.choice(sorted({move.kind for move in moves}))  # so that cards get played
        game.play(rng.choice([move for move in moves if move.kind == kind]))
    return game


@given(games())
def test_cards_are_conserved(game):
    for s in game._states:
        piles = (s.deck, s.discards, s.her_cards, s.his_cards, s.drawn, s.unread)
        cards = [card for pile in piles for card in pile]
        cards += [CARD_WITH[half] for half in s.played] + [read.sensor for read in s.readings]
        assert Counter(cards) == Counter(game.rules.cards)
        nests = s.hidden + s.belief.nests_found + s.spares + s.flipped
        assert s.step == "hide" or "".join(sorted(nests)) == game.rules.letters


@given(games())
def test_the_true_hand_is_never_ruled_out(game):
    hide, *_, last = game.history("bigfoot")
    assert hide.event.nests in last.after.belief.hands()


def counted(sensor, nests):
    kind, what = sensor.split(":")
    if kind == "recorder":
        return len(set(what) & set(nests))
    return sum(terrain in NESTS[nest] for nest in nests for terrain in what.split("+"))


def brute_force(record):
    """Each hand's weight, from the record's text alone."""
    weights, found = dict.fromkeys(map("".join, combinations(NESTS, 5)), 1), set()
    for words in map(str.split, record.splitlines()):
        for hand in weights:
            match words:
                case ["hide", *nests]:
                    truth = nests
                case ["read", sensor, value]:
                    count, most = counted(sensor, set(hand) - found), counted(sensor, NESTS)
                    slips = [-1, *[0] * 8, 1] if "rules fog" in record else [0]
                    weights[hand] *= sum(min(max(count + s, 0), most) == int(value) for s in slips)
                case ["flip", nest] | ["biologist:", "guess", nest, *_]:
                    weights[hand] *= (nest in hand) == (nest in truth)
                    found |= {nest} & set(truth)
    total = sum(weights.values())
    return {hand: Fraction(weight, total) for hand, weight in weights.items() if weight}


@given(games(rules=("classic", "fog", "first-hunt")))
def test_the_belief_equals_brute_force(game):
    weights, belief = brute_force(game.record()), game.view("biologist").belief
    assert belief.weights() == weights
    for nest in NESTS:
        assert belief.probability(nest) == sum(p for hand, p in weights.items() if nest in hand)


def agrees(hand, clue):
    if isinstance(clue, Found | RuledOut):
        return (clue.nest in hand) == isinstance(clue, Found)
    rest = set(hand) - set(clue.found)
    return set(clue.found) <= set(hand) and counted(str(clue.sensor), rest) == clue.value


@settings(max_examples=25)
@given(games(rules=("classic", "dash")))
def test_a_proof_proves_and_has_no_clue_to_spare(game):
    def settles(clues, nest):
        hands = [h for h in combinations(NESTS, 5) if all(agrees(h, clue) for clue in clues)]
        return len({nest in hand for hand in hands}) == 1

    belief = game.view("biologist").belief
    for nest, chance in belief.probabilities().items():
        if chance in (0, 1):
            proof = belief.proof(nest)
            assert settles(proof, nest)
            assert not any(settles(fewer, nest) for fewer in combinations(proof, len(proof) - 1))


def same(one, other):
    return one == other and pickle.loads(pickle.dumps(one)) == other and hash(one) == hash(other)


@settings(max_examples=25)
@given(games())
def test_her_view_does_not_depend_on_his_nests(game):
    for state in game._states:
        pool = (state.hidden + state.spares)[::-1]
        other = replace(state, hidden=pool[: len(state.hidden)], spares=pool[len(state.hidden) :])
        assert same(view_of(state, "biologist"), view_of(other, "biologist"))


@given(games(), st.integers())
def test_the_takers_view_does_not_depend_on_the_draw_or_the_split(game, seed):
    """Another deal code from step 3 on draws other cards; the split is any of the same sizes."""
    rng, lines = Random(seed), game.record().splitlines()
    first = next(n for n, line in enumerate(lines) if line.startswith("hide"))
    header = [*lines[: first - 2], f"deal {seed}"]
    lines = [line for line in lines[first:] if line]
    for number, state in enumerate(game._states):
        if state.step == "take":
            start = max(n for n in range(number) if not game._states[n].piles_before)
            other = bf.Game.from_record("\n".join(header + lines[:start]))
            size = len(state.split.left)
            other.play(Split(tuple(sorted(rng.sample(range(1, len(state.drawn) + 1), size)))))
            assert same(other.view(state.turn), view_of(state, state.turn))
            assert other.history(state.turn) == game.history(state.turn)[:number]


@given(games())
def test_a_history_that_is_read_after_each_move_is_the_views_as_they_were(game):
    again = bf.Game(game.rules, game.deal)
    views = [moment.before for moment in game.history() if moment.before.turn == "biologist"]
    for line in game.record().splitlines():
        if line.startswith(("biologist:", "bigfoot:")):
            assert again.history()[-1].after == again.view("biologist")
            assert again.turn == "bigfoot" or again.view("biologist") == views.pop(0)
            again.play(line)
    assert again.history() == game.history()


@given(games())
def test_a_record_loads_to_the_same_game(game):
    again = bf.Game.from_record(game.record())
    assert again.record() == game.record()
    assert again._states == game._states
    assert again._state == game._state == game._states[-1]


@given(games(), st.floats(0, 1))
def test_a_game_resumed_from_any_line_goes_on_as_if_it_had_never_stopped(game, share):
    lines = game.record().splitlines()
    first = next(n for n, line in enumerate(lines) if line.startswith("hide"))
    cut = first + int(share * (len(lines) - first))
    resumed = bf.Game.from_record("\n".join(lines[:cut]))
    for line in lines[cut:]:
        if line.startswith(("biologist:", "bigfoot:")):
            resumed.play(line)
    assert resumed.record() == game.record()


@given(games())
def test_each_legal_move_is_listed_once_and_nobody_is_asked_only_to_pass(game):
    for state in game._states:
        assert len(set(map(str, state.moves))) == len(state.moves) != 1
