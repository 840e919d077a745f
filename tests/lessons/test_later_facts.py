"""The numbers in the prose, the plans and the explorers of lessons 4 to 9."""

import re
from fractions import Fraction as F
from math import comb, sqrt
from pathlib import Path

import nbformat
import pytest
from lessons import answers_fog as fog
from lessons import answers_guess_or_wait as risk
from lessons import answers_the_dodge as dodge
from lessons import answers_tournament as tournament
from lessons import answers_two_clues as clues
from lessons.by_hand import HANDS, chance, fitting, reads

import bigfoot as bf
from bigfoot.course.notebooks import FOLDER
from bigfoot.course.outlines import outline
from bigfoot.course.scenarios import race
from bigfoot.players.simulation.results import wilson

PLANS = Path(__file__).parents[2] / "docs/lessons"
SENSORS = [("camera:forest", 5), ("recorder:AFH", 4)]  # and how many readings each has


def prose(name):
    cells = nbformat.read(FOLDER / outline(name).notebook, as_version=4).cells
    return "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def plan(name):
    return (PLANS / outline(name).notebook).with_suffix(".md").read_text(encoding="utf-8")


def says(text, *phrases):
    assert [phrase for phrase in phrases if phrase not in " ".join(text.split())] == []


def words(html):
    return " ".join(re.sub(r"<[^>]+>", " ", html).split())


def python_part(name, **names):
    *steps, last = re.search(r"```python\n(.*?)```", prose(name), re.S)[1].splitlines()
    names["bf"] = bf
    exec("\n".join(steps), names)
    return eval(last, names)


def explorer(lesson, id=None, **settings):
    panel = bf.lesson(lesson).explore(id)
    if hasattr(panel, "_rng"):
        panel._rng.seed(1)
    for action, value in settings.items():
        panel.act(action, value)
    return panel


def solutions(name):
    names = {"plain": bf.player("plain")}
    for task in bf.lesson(name).exercises.values():
        exec(task.exercise.solution, names)
    return names


def test_the_numbers_in_lesson_4():
    hands = clues.both("camera:forest", 1, "recorder:AFH", 2)
    with_a = sum("A" in hand for hand in hands)
    says(
        prose("two_clues"),
        f"1 × 2 × {comb(4, 3)} = **{with_a}**",
        f"3 × 1 × {comb(4, 2)} = **{len(hands) - with_a}**",
        f"{len(hands)} hands fit, and A's chance is {with_a}/{len(hands)}",
    )
    figure = words(bf.lesson("two_clues").figure("no_recipe").html)
    assert re.findall(r"\d+%", figure) == ["50%", "71%", "50%", "50%", "71%", "100%"]
    assert not clues.both("recorder:AFH", 3, "camera:swamp", 1)
    with_i = sum("I" in hand for hand in clues.both("camera:mountain", 3, "recorder:AIJ", 2))
    late, early = (clues.dated("camera:forest", 2, "A", "B", skipped) for skipped in ("", "A"))
    says(
        plan("two_clues"),
        f"3 × 2 × 4 = {with_i}",
        f"20 without: {F(6, 26)}",
        f"of 30: {clues.clubs(30, 15, 11, 3)}",
        f"watched: {late} | | Exit",
        f"(4 − r)/(10 − w) | a camera reads 2, watched: {early}",
    )
    assert python_part("two_clues")[0] == clues.holding(
        "A", [h for h in clues.both("camera:river", 2, "recorder:BEG", 1) if "E" in h]
    )


def test_the_rings_show_a_proof_a_useless_clue_and_a_contradiction():
    assert "Every hand in the overlap holds B" in explorer("two_clues", second_reads=0).html
    useless = words(explorer("two_clues", second="camera:mountain", second_reads=2).html)
    assert re.findall(r"\d+%", useless) == ["50%"] * 3
    assert "Contradiction" in explorer("two_clues", first_reads=4, second_reads=3).html


@pytest.mark.parametrize(("when", "counted"), [("after", "0 of 15"), ("before", "20 of 60")])
def test_the_rings_know_when_a_nest_was_found(when, counted):
    rings = explorer("two_clues", first="camera:forest", first_reads=1, found="A", when=when)
    assert f"clue 1 alone {counted}" in words(rings.html)


def test_the_numbers_in_lesson_5():
    says(prose("guess_or_wait"), f"**{60 * 3 // 4} wins**", f"**{40 * 3 // 4} wins**")
    says(prose("guess_or_wait"), f"4/5 × 1 = {(10 + 1 + 1 + 1 + 1) / 5}")
    says(bf.lesson("guess_or_wait").figure("crossing").html, "Waiting wins 30%", "chance of 40%")
    says(
        plan("guess_or_wait"),
        f"50% and 70%: {100 * risk.one_path(F(5, 10), F(7, 10))}%",
        f"e 60%: {float(risk.two_paths(F(3, 10), F(3, 10), F(6, 10))):.1%}",
        f"40% and 60%: {F(40, 60)}",
        f"20% and 60%: {(2 + 2 * 6) / 10}",
        f"or else 200: {(2000 + 4 * 200) // 5}",
    )
    assert python_part("guess_or_wait").games == 500


def test_the_plans_table_of_rules_agrees_with_the_games():
    rows = re.findall(r"\| (\d{3}) \| (\d\d)% \|", plan("guess_or_wait"))
    for rule, (wins, rate) in zip([(0, 0), (60, 60), (100, 100), (0, 100)], rows, strict=True):
        assert int(wins) == race(*rule) == round(500 * risk.win_rate(*rule, 500))
        low, high = wilson(int(wins), 500)
        assert low < int(rate) / 100 < high


def test_a_tree_played_out_wins_as_often_as_it_says():
    tree = explorer("guess_or_wait", "tree", right=60, card=40, solved=75, play=4000)
    says(tree.html, "Guess now: she wins 45%", "Wait: she wins 30%", "Guessing is the better")
    wins = [int(n) / 4000 for n in re.findall(r"Won (\d+) of 4000", tree.html)]
    assert wins == pytest.approx([0.45, 0.30], abs=0.025)
    tree.act("status", "confident")
    says(tree.html, "Guess now: she wins 57%", "40% × 40% × 75% = 12%")


def test_the_race_ranks_the_rules_and_marks_the_latest():
    racing = explorer("guess_or_wait", "race", confident=0, ashamed=100, race="")
    racing.act("ashamed", 0)
    racing.act("race")
    assert re.search(r"0% 100% 447 of 500 89% 0% 0% 368 of 500 74% ◀", words(racing.html))


def test_the_numbers_in_lesson_6():
    piles = [", ".join(str(len(fitting(s, r))) for r in range(n)) for s, n in SENSORS]
    says(
        plan("the_dodge"),
        *piles,
        f"from 3: {dodge.hands_left('camera:forest', 3)}",
        f"the same, a watched nest: {dodge.after_a_dodge('camera:forest', 3, 'A')}",
        f"one time in 6: {dodge.bluff('camera:forest', 3, 6)}",
        f"3 opened: {dodge.more_doors(6, 3)}",
        f"from 3, a watched nest: {dodge.no_dodge('camera:forest', 3, 'A')}",
    )
    assert python_part("the_dodge").probability("B") == F(4, 5)


def test_a_habit_can_tell_nothing_something_or_never_be_seen():
    habit = explorer("the_dodge", "habit")
    assert "tells her nothing" in habit.html
    for reading in (0, 1):
        habit.act("habit", f"{reading} never")
    says(words(habit.html), "dodges 50% of the time", "91 of 126")
    for reading in (2, 3):
        habit.act("habit", f"{reading} never")
    assert "he never dodges" in habit.html


@pytest.mark.parametrize(("host", "switching"), [("knows", 2 / 3), ("guesses", 1 / 2)])
def test_switching_doors_pays_only_if_the_host_knows(host, switching):
    doors = explorer("the_dodge", "doors", host=host)
    for _ in range(20):
        doors.act("many")
    wins, games = re.search(r"Switch (\d+) of (\d+)", words(doors.html).replace(",", "")).groups()
    assert int(wins) / int(games) == pytest.approx(switching, abs=0.025)
    assert (int(games) == 6000) == (host == "knows")


def test_the_numbers_in_lesson_7():
    total, three = fog.total_weight("recorder:AFH", 3, F(1, 10)), fog.really("recorder:AFH", 3)
    says(
        prose("fog"),
        f"| 3 | 21 | 0.9 | {21 * 9 / 10} | 18.9 ÷ {float(total)} = **{three}**",
        f"| 2 | 105 | 0.1 | {105 / 10} | 10.5 ÷ {float(total)} = **{1 - three}**",
    )
    assert (
        fog.really("camera:river", 1, F(5, 20)) < F(1, 2) < fog.really("camera:river", 1, F(4, 20))
    )
    zero, two = (float(fog.really("recorder:AFH", reading)) for reading in (0, 2))
    says(
        plan("fog"),
        f"slips 25%: {fog.total_weight('recorder:AFH', 1, F(1, 4))} |",
        f"slips 5%: {fog.really('recorder:AFH', 2, F(1, 20))}",
        f"right {zero:.0%} of the time, and its 2, {two:.0%}",
        f"slips 25%: {fog.nest_in_fog('camera:forest', 4, 'A', F(1, 4))}",
        f"positive: {fog.medical_test(F(4, 100), F(9, 10), F(5, 100))}",
        f"60% and 30%: {fog.footprint(F(1, 10), F(6, 10), F(3, 10))}",
    )
    assert not [hand for hand in fitting("recorder:CDI", 3) if reads("camera:forest", hand) == 1]
    assert len(python_part("fog")) > 0


def test_the_bayes_table_shows_one_more_column_at_each_step():
    table = explorer("fog", reading=4)
    for step, shown in [("likelihood", "× 0.9"), ("weight", "= 5.4"), ("posterior", "11.4 = 47%")]:
        assert shown not in words(table.html)
        table.act("step", step)
        assert shown in words(table.html)
    table.act("fog", 0)
    assert "6 ÷ 6 = 100%" in words(table.html)


def test_the_numbers_in_lesson_8():
    model = solutions("tournament")
    assert model["margin"](80, 100) == pytest.approx(0.08)
    assert round(100 * model["margin"](740, 1000)) == 3
    assert model["hit_rate"]([(70, True), (90, True), (70, False)], 70) == 0.5
    caught = [k for k in range(1, 400) if abs(k / 400 - 0.7) <= model["margin"](k, 400)]
    assert sum(comb(400, k) * 0.7**k * 0.3 ** (400 - k) for k in caught) == pytest.approx(
        0.95, abs=0.01
    )
    figure = words(bf.lesson("tournament").figure("margins").html)
    says(figure, *(f"{n:,} games ± {100 / sqrt(n):g} points" for n in (100, 400, 1600, 6400)))
    says(
        plan("tournament"),
        f"({tournament.twelve()} matches in 100)",
        f"320 of 400: {model['margin'](320, 400):.2g}",
        f"to 2: {tournament.more_games(100, 10, 2):,.0f}",
        f"576 of 1,600: {float(tournament.poll(576, 1600, F(36, 100)))}",
        f"17 and 8: {17 / 25:.0%}",
    )
    assert wilson(13, 20)[0] < 0.5 < wilson(1325, 2500)[0]
    python_part("tournament", champion=model["patient"])


def test_lesson_8s_challenge_can_be_met():
    cells = nbformat.read(FOLDER / "08_tournament.ipynb", as_version=4).cells
    cautious = next(cell.source for cell in cells if "def cautious" in cell.source)
    names = solutions("tournament") | {"bf": bf}
    exec(cautious.rpartition("\n")[0], names)
    assert bf.compare(names["patient"], names["cautious"], games=300).interval[0] > 0


def test_about_95_in_100_tournaments_catch_the_true_rate():
    held = explorer("tournament", games=100, run=980)
    assert 925 <= int(re.search(r"(\d+) of the 1000 intervals", held.html)[1]) <= 975


def test_an_interval_that_just_misses_does_not_read_as_a_catch():
    held = explorer("tournament", games=10_000)
    held.panel._wins = [6907]  # its interval ends at 69.97%
    held.refresh()
    assert "to 69.9% ✕ no" in words(held.html)


def test_the_numbers_in_lesson_9():
    model = solutions("write_the_solver")
    examples = re.findall(r"`(\w+\([^`]*\))` should give `([^`]+)`", prose("write_the_solver"))
    assert len(examples) == 4
    for call, result in examples:
        assert eval(call, model) == eval(result)
    assert model["probability"]("B", ["AB", "AC", "BC"], [("A", 1)]) == F(1, 2)
    assert model["probability"]("F", HANDS, [("AFH", 2), ("CFG", 2)]) == F(8, 9)
    says(
        prose("write_the_solver"), f"has {len(str(comb(100, 50)))} digits", f"{comb(15, 7):,} hands"
    )
    says(
        plan("write_the_solver"),
        f"4 of 10: {comb(10, 4)}",
        f'"ABCDI"`: {reads("motion:forest+mountain", "ABCDI")}',
        f"169 of 253: {169 / 253:.0%}",
        f"13 fit: {25_740 * 13 // comb(15, 7)}",
        f"1 in 4: {100 * 4**4:,}",
    )
    assert python_part("write_the_solver") == F(37, 42)


def test_the_sieves_keep_the_share_of_hands_that_fit():
    sieves = explorer("write_the_solver", clues=2, deal=20_000)
    text = words(sieves.html).replace(",", "")
    hits, kept = map(int, re.search(r"estimate (\d+) of (\d+)", text).groups())
    hands = clues.both("camera:forest", 2, "recorder:BEG", 2)
    assert kept / 20_000 == pytest.approx(len(hands) / len(HANDS), abs=0.01)
    assert hits / kept == pytest.approx(chance(lambda hand: "B" in hand, hands), abs=0.03)
    sieves.act("rules", "wilderness")
    assert "no idea" in sieves.html


@pytest.mark.parametrize("name", ["tournament", "write_the_solver"])
def test_a_plan_quotes_each_model_solution_rightly(name):
    for id, task in bf.lesson(name).exercises.items():
        assert re.search(rf"\| `{id}` \|[^`]*`([^`]+)`", plan(name))[1] in task.exercise.solution
