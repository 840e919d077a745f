from random import Random

import pytest

import bigfoot as bf
from bigfoot.engine.events import Guess


def never_guessing(rules, deal):
    """Her view at each first guess of a game in which she always passes."""
    game = bf.Game(rules, deal)
    while game.turn:
        view = game.view(game.turn)
        if view.step == "guess":
            yield view
        game.play(view.legal_moves[-1])


def test_on_a_first_hunt_round_three_is_the_last_in_which_she_can_start_guessing():
    views = list(never_guessing("first-hunt", 1))
    assert [view.guesses_left for view in views] == [7, 6, 5, 4, 3, 2, 1]
    assert [view.round for view in views if view.can_win] == [1, 2, 3]
    assert [view.round for view in views if view.can_win and view.miss_loses] == [3]
    assert [view.round for view in views if view.can_win and view.pass_loses] == [3]


def test_a_second_guess_counts_this_round_only_if_she_holds_a_card_to_pay_with():
    views = [next(never_guessing("dash", deal)) for deal in range(20)]
    assert {(bool(view.her_cards), view.guesses_left) for view in views} == {(True, 8), (False, 7)}
    assert bf.Game("dash").view("biologist").guesses_left == 8


@pytest.mark.parametrize("rules", ["classic", "dash", "first-hunt"])
def test_no_game_belies_the_guesses_left_or_the_warnings(rules):
    for deal in range(20):
        game, rng = bf.Game(rules, deal), Random(deal)
        while game.turn:
            game.play(
                bf.player(rng.choice(["plain", "plain", "random"]))(game.view(game.turn), rng)
            )
        history = game.history()
        for place, (before, event, after) in enumerate(history):
            made = sum(isinstance(moment.event, Guess) for moment in history[place:])
            assert made <= before.guesses_left
            assert after.guesses_left <= before.guesses_left - isinstance(event, Guess)
            assert before.can_win or game.winner == "bigfoot"
            if isinstance(event, Guess) and event.nest not in after.found:
                assert before.miss_loses == (not after.can_win)
            elif str(event) == "pass" and before.can_win:
                assert before.pass_loses == (not after.can_win)
