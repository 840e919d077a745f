import subprocess
import sys
from collections import Counter
from random import Random

import pytest

import bigfoot as bf


def played(rules, deal, seed):
    game, rng = bf.Game(rules, deal), Random(seed)
    while game.turn:
        game.play(bf.player("plain")(game.view(game.turn), rng))
    return game


def words_after(kind, game):
    lines = [line.split() for line in game.record().splitlines()]
    return [word for line in lines if line[:1] == [kind] for word in line[1:]]


def test_a_deal_code_ignores_letter_case_and_spacing():
    games = [bf.Game(deal=code) for code in ("Period 2", " PERIOD   2", "period2")]
    assert len({(game.view("bigfoot"), game.view("biologist")) for game in games}) == 1
    assert bf.Game(deal=7).record() == bf.Game(deal="7").record()
    assert bf.Game(deal=0).deal == "0"


def test_a_game_without_a_deal_code_invents_one():
    assert bf.Game().deal != bf.Game().deal


def test_a_deal_code_cannot_hold_a_comment_sign():
    with pytest.raises(ValueError, match="without a #"):
        bf.Game(deal="class #2")


def test_one_deal_gives_the_same_nests_spares_and_deck_whatever_the_players_choose():
    compared = Counter()
    for deal in range(20):
        one, other = played("classic", deal, 1), played("classic", deal, 2)
        assert words_after("hide", one) == words_after("hide", other)
        for kind in ("flip", "draw"):
            pairs = list(zip(words_after(kind, one), words_after(kind, other), strict=False))
            assert all(a == b for a, b in pairs[:36])
            compared[kind] += len(pairs)
    assert compared["flip"] >= 10 and compared["draw"] >= 20 * 12


@pytest.mark.slow
def test_deals_are_fair():
    games = [bf.Game(deal=deal) for deal in range(3000)]
    nests = Counter(nest for game in games for nest in game.view("bigfoot").my_nests)
    assert all(abs(times - 1500) < 4 * 27.4 for times in nests.values())  # 4 standard errors
    actions = sum(game.view("biologist").drawn[0].kind == "action" for game in games)
    assert abs(actions - 3000 * 15 / 36) < 4 * 27


@pytest.mark.parametrize(
    ("move", "message"),
    [
        (
            "guess A",
            'for it. The Biologist can now play "split 1" … "split 2 3 4 5 6"',
        ),
        ("split 1 2 3 4 5 6", "leave a card for each path"),
        ("split 1 1", "each once"),
        ("split 7", "from 1 to 6"),
        ("split", "from 1 to 6"),
        ("play funding", "holds no Funding"),
        ("play fundng", 'did you mean "funding"'),
        ("guess Alder Bnd", 'did you mean "Alder Bend"'),
        ("dance", "does not read as a move"),
        (None, "does not read as a move"),
    ],
)
def test_an_illegal_move_says_why_and_leaves_the_game_as_it_was(move, message):
    game = bf.Game(deal=7)
    before = game.record()
    with pytest.raises(bf.IllegalMove) as error:
        game.play(move)
    assert message in str(error.value)
    assert game.record() == before


def test_a_finished_game_takes_no_move():
    game = played("dash", 1, 1)
    assert (game.turn, game.legal_moves) == (None, ())
    with pytest.raises(bf.IllegalMove, match="over"):
        game.play("pass")


def test_a_move_is_read_however_it_is_typed():
    game = bf.Game(deal=7)
    game.play("  Split 5, 2,1 ")
    assert game.record().endswith("biologist: split 1 2 5\n")
    assert game.view("biologist").legal_moves == ()


def tiny(actions, *lines):
    """A game whose deck is two cameras and these action cards."""
    header = [
        "bigfoot record 1",
        "rules house",
        'house sensors = ["camera:forest", "camera:river"]',
    ]
    for card in [
        "funding/rest",
        "tranquilizer/prank",
        "insight/decoy",
        "ambush/disguise",
        "detour/shortcut",
    ]:
        header.append(f'house actions."{card}" = {actions.count(card)}')
    draw = " ".join(["draw camera:forest camera:river", *actions])
    return bf.Game.from_record("\n".join([*header, "hide A B C D E", "round 1", draw, *lines]))


def test_a_shortcut_leaves_at_least_two_cards():
    game = tiny(["detour/shortcut"], "biologist: split 3", "bigfoot: take left", "biologist: pass")
    game.play("play shortcut")
    assert len(game.view("biologist").drawn) == 2
    assert words_after("shortcut", game) == []


def test_an_ambush_with_no_card_left_adds_nothing():
    game = tiny(
        ["ambush/disguise", "insight/decoy"], "biologist: split 1 2 3", "bigfoot: take right"
    )
    for move in ["pass", "play ambush", "split 1", "take left"]:
        game.play(move)
    assert len(game.view("bigfoot").his_path) == 1
    assert words_after("ambush", game) == []


def test_a_short_draw_is_discarded_with_the_cards_played_for_it():
    game = tiny(["ambush/disguise"], "biologist: split 3", "bigfoot: take right")
    for move in ["dodge camera:river", "pass", "play ambush"]:
        game.play(move)
    view = game.view("bigfoot")
    assert (view.round, view.step, view.played) == (2, "guess", ())
    assert list(map(str, view.lost)) == ["camera:river"]
    assert sorted(map(str, view.discards)) == ["ambush/disguise", "camera:river"]


def test_importing_the_kit_loads_no_widget_or_plotting_library():
    code = "import sys, bigfoot; print({'ipywidgets', 'matplotlib', 'IPython'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_every_public_name_exists():
    assert all(callable(getattr(bf, name)) for name in bf.__all__)
