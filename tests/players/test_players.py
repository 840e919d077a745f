"""The computer players, the futures that they imagine, and dodges as evidence."""

from collections import Counter
from fractions import Fraction
from functools import partial
from itertools import combinations
from random import Random

import pytest
from reading import text

import bigfoot as bf
from bigfoot.engine.rules import PRESETS, from_toml
from bigfoot.engine.view import view_of
from bigfoot.locale import say
from bigfoot.players import PLAYERS
from bigfoot.players.dodges import reading_dodges
from bigfoot.players.futures import RIVALS, imagine, play_out

HANDS = ["".join(hand) for hand in combinations("ABCDEFGHIJ", 5)]
quick_expert = partial(bf.player("expert"), playouts=12)


def facing(hand, *sensors):
    """Round 1, with Bigfoot to decide whether to dodge one of these one or two sensors."""
    cards = [
        *sensors,
        "camera:river",
        "camera:swamp",
        "camera:prairie",
        "camera:mountain",
        "recorder:EHJ",
    ]
    left = " ".join(str(n + 1) for n in range(len(sensors)))
    return bf.Game.from_record(
        f"bigfoot record 1\nrules classic\ndeal 1\nhide {' '.join(hand)}\nround 1\n"
        f"draw {' '.join(cards[:6])}\nbiologist: split {left}\nbigfoot: take left\n"
    )


def decisions(rules, deal, player=bf.player("random")):  # noqa: B008
    game, rng = bf.Game(rules, deal), Random(deal)
    while game.turn:
        yield game.view(game.turn)
        game.play(player(game.view(game.turn), rng))


@pytest.mark.parametrize("rules", PRESETS)
@pytest.mark.parametrize("name", PLAYERS)
@pytest.mark.slow
def test_every_player_has_a_legal_move_in_positions_reached_at_random(name, rules):
    player = quick_expert if name == "expert" else bf.player(name)
    for deal in range(2 if name == "expert" else 25):
        for view in decisions(rules, deal):
            assert player(view, Random(0)) in view.legal_moves


@pytest.mark.slow
@pytest.mark.parametrize(
    "house",
    [
        'draw = 2\nsensors = ["camera:forest"]\nactions = 0',
        'draw = 3\nsensors = ["camera:forest", "recorder:AFH"]\nactions = 1',
        "draw = 8\nrounds = 2",
        "hidden = 1\nrounds = 1",
        "hidden = 9",
    ],
)
def test_the_expert_copes_with_odd_house_rules(house):
    for deal in range(3):
        for view in decisions(from_toml(house), deal, bf.player("steady")):
            assert quick_expert(view, Random(0)) in view.legal_moves


def test_every_player_has_a_label_and_a_line_about_it():
    assert list(PLAYERS) == ["random", "plain", "steady", "expert", "nervous"]
    for name in PLAYERS:
        assert bf.player(say(f"player.{name}")) is PLAYERS[name]
        table = bf.play()
        table.act("free", "on")
        table.act("choose", opponent=name)
        assert [other for other in PLAYERS if say(f"player_about.{other}") in text(table)] == [name]


def test_a_misspelt_player_is_refused_with_the_nearest_name():
    with pytest.raises(ValueError, match='did you mean "expert"'):
        bf.player("expret")


@pytest.mark.slow
@pytest.mark.parametrize("role", ["biologist", "bigfoot"])
def test_steady_beats_random_in_each_role(role):
    both = bf.compare("steady", "random", role=role, games=400, rules="dash")
    assert both.interval[0] > 0


def test_steady_dodges_the_sensor_that_would_leave_fewest_hands():
    # On average a recorder leaves 91 hands, and a motion detector 68.5.
    view = facing("ABCDE", "recorder:AFH", "motion:forest+river").view("bigfoot")
    assert str(bf.player("steady")(view, Random(0))) == "dodge motion:forest+river"


@pytest.mark.parametrize("rules", ["dash", "fog", "wilderness"])
def test_an_imagined_game_looks_exactly_like_the_view_that_it_came_from(rules):
    for deal in range(12):
        for view in decisions(rules, deal):
            for rival in RIVALS:
                state = imagine(view, Random(deal), rival, blind=False).state
                seen = view_of(state, view.role)
                assert Counter(seen.deck) == Counter(view.deck)
                assert seen._replace(full_deck=view.full_deck, dealt=view.dealt) == view
                assert "".join(sorted(state.hidden + view.found)) in view.belief.hands()


def test_playing_a_future_out_leaves_it_as_it_was_for_the_next_move():
    for view in decisions("dash", 3):
        future, twin = (imagine(view, Random(0), RIVALS[0]) for _ in range(2))
        play_out(future, view.legal_moves[0])
        assert future == twin


@pytest.mark.slow
def test_playouts_estimate_the_rate_at_which_real_games_are_won():
    start, rng = bf.Game("dash", 0).history()[0].after, Random(0)
    plain = bf.player("plain")
    imagined = sum(play_out(imagine(start, rng, plain), None) for _ in range(1500)) / 1500
    assert imagined == pytest.approx(
        bf.simulate("steady", "plain", 1500, "dash").win_rate, abs=0.04
    )


def test_the_expert_repeats_itself_from_a_seed():
    view = bf.Game("dash", 3).view("biologist")
    assert len({quick_expert(view, Random(5)) for _ in range(3)}) == 1


@pytest.mark.slow
def test_nothing_that_the_expert_does_as_bigfoot_depends_on_his_nests():
    steps = set()
    for deal in range(8):
        for view in decisions("dash", deal):
            if view.role == "bigfoot":
                steps.add(view.step)
                other = "".join(n for n in view.belief.hands()[-1] if n not in view.found)
                elsewhere = view._replace(my_nests=other)
                assert quick_expert(view, Random(1)) == quick_expert(elsewhere, Random(1))
    assert steps == {"he_prepares", "split", "take", "he_reacts"}


@pytest.mark.parametrize(("hand", "move"), [("ABCDF", "dodge recorder:AFH"), ("ABCDE", "pass")])
def test_nervous_dodges_a_recorder_just_when_it_would_read_two_or_more(hand, move):
    view = facing(hand, "recorder:AFH").view("bigfoot")
    assert str(bf.player("nervous")(view, Random(0))) == move


def test_a_nervous_dodge_of_afh_makes_a_thirteen_eighteenths():
    game = facing("ABCDF", "recorder:AFH")
    game.play("dodge recorder:AFH")
    assert game.view("biologist").belief.probability("A") == Fraction(1, 2)
    assert reading_dodges(game.history(), "nervous").probability("A") == Fraction(13, 18)


def test_choosing_not_to_dodge_is_evidence_before_the_sensor_is_read():
    game = facing("ABCDE", "recorder:AFH")
    game.play("pass")
    history = game.history()
    before_reading = history[: [m.before.step for m in history].index("read")]
    assert reading_dodges(before_reading, "nervous").probability("A") == Fraction(5, 18)


def test_dodging_the_second_sensor_says_that_the_first_was_low():
    game = facing("ABCDE", "recorder:AFH", "camera:forest")
    game.play("dodge camera:forest")
    history = game.history()
    before_reading = history[: [m.before.step for m in history].index("read")]
    fits = [h for h in HANDS if len(set(h) & set("AFH")) < 2 and len(set(h) & set("ABCD")) > 2]
    assert reading_dodges(before_reading, "nervous").hands() == fits


@pytest.mark.parametrize("rules", ["classic", "fog"])
def test_reading_dodges_never_rules_out_the_true_hand(rules):
    """Asked at each of his choices, since by the end the readings leave dodges nothing to add."""
    result, narrowed = bf.simulate("steady", "nervous", 10, rules), 0
    for number in range(1, 11):
        game = bf.Game.from_record(result.record(number))
        his, history = game.history("bigfoot")[0].after.my_nests, game.history()
        for place, (before, _, after) in enumerate(history, 1):
            if before.step == "he_reacts":
                hands = reading_dodges(history[:place], "nervous").hands()
                assert his in hands
                narrowed += len(hands) < len(after.belief)
    assert narrowed >= 10


def test_dodges_cannot_be_read_for_a_player_with_no_known_rule():
    with pytest.raises(ValueError, match=r'no player "expert"; choose from nervous$'):
        reading_dodges(bf.Game().history(), "expert")


@pytest.mark.parametrize("name", PLAYERS)
def test_a_player_asked_out_of_turn_says_so(name):
    game = bf.Game("dash", 1)
    with pytest.raises(ValueError, match='not the turn of "bigfoot"'):
        bf.player(name)(game.view("bigfoot"), Random(0))
    while game.turn:
        game.play(game.legal_moves[-1])
    with pytest.raises(ValueError, match="the game is over"):
        bf.player(name)(game.view("biologist"), Random(0))


@pytest.mark.slow
@pytest.mark.parametrize(("left", "right"), [("1 2 3", "4 5 6"), ("1 2", "3 4 5 6")])
def test_the_expert_takes_a_path_as_often_from_the_left_as_from_the_right(left, right):
    def taken(split, side):
        game = bf.Game("dash", 1)
        game.play(f"split {split}")
        moves = [bf.player("expert")(game.view("bigfoot"), Random(seed), 3) for seed in range(150)]
        return sum(move.side == side for move in moves) / 150

    assert taken(left, "left") == pytest.approx(taken(right, "right"), abs=0.17)  # 3 errors


def test_an_imagined_rival_puts_the_first_sensor_on_either_side():
    game, rng, plain = bf.Game("first-hunt", 1), Random(0), bf.player("plain")
    game.play("split 1 2 3")
    splits = Counter(str(imagine(game.view("bigfoot"), rng, plain).state.split) for _ in range(400))
    assert splits == pytest.approx({"split 1 3 5": 200, "split 2 4 6": 200}, abs=30)
