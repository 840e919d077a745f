import linecache
import shutil
import sys
from itertools import combinations
from pathlib import Path
from random import Random

import pytest
from markupsafe import escape

import bigfoot as bf
from bigfoot import names
from bigfoot.course.content.tournament import exercises as exercises_tournament
from bigfoot.course.content.write_the_solver import exercises as exercises_solver
from bigfoot.course.exercises import student_code
from bigfoot.course.outlines import outlines
from bigfoot.course.work import read_hand_in

EXERCISES = {e.name: e for e in (*exercises_tournament.EXERCISES, *exercises_solver.EXERCISES)}


def written(name, source=""):
    """A function from a notebook that holds every model solution, and then this source."""
    known = {"plain": bf.player("plain")}
    exec("import itertools, math\n" + "".join(e.solution for e in EXERCISES.values()), known)
    exec(source, known)
    return known[name]


def check(name, source=""):
    return EXERCISES[name].check(written(name, source))


def changed(name, old, new):
    assert old in EXERCISES[name].solution
    return check(name, EXERCISES[name].solution.replace(old, new))


@pytest.mark.parametrize("name", EXERCISES)
def test_the_model_solution_passes(name):
    assert check(name).verdict == "right"


@pytest.mark.parametrize("body", ["return None", "pass", "...", '"To do."'])
def test_an_untouched_exercise_is_not_started(body):
    assert check("margin", f"def margin(wins, games):\n    {body}").verdict == "not started"


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("margin", "2 *", "1.96 *"),
        ("patient", "plain(view, rng)", "str(plain(view, rng))"),
        ("patient", '"pass"', "view.legal_moves[-1]"),
        ("hit_rate", "sum(results) / len(results)", "Fraction(sum(results), len(results))"),
        (
            "all_hands",
            '["".join(hand) for hand in combinations(nests, size)]',
            "list(combinations(nests, size))",
        ),
        (
            "all_hands",
            '["".join(hand) for hand in combinations(nests, size)]',
            "{frozenset(h) for h in combinations(nests, size)}",
        ),
        ("possible", "return hands", "return hands[::-1]"),
        (
            "probability",
            "Fraction(sum(nest in hand for hand in left), len(left))",
            "sum(nest in h for h in left) / len(left)",
        ),
        (
            "estimate",
            'rng.sample("ABCDEFGHIJ", 5)',
            'sorted("ABCDEFGHIJ", key=lambda _: rng.random())[:5]',
        ),
    ],
)
@pytest.mark.slow
def test_another_way_of_being_right_passes(name, old, new):
    assert changed(name, old, new).verdict == "right"


@pytest.mark.parametrize(
    ("name", "old", "new", "mistake"),
    [
        ("margin", " ** 0.5", "", "no_root"),
        ("margin", "2 *", "", "once"),
        ("margin", "2 *", "4 *", "whole_width"),
        ("margin", "2 *", "200 *", "points"),
        ("margin", " / games) ** 0.5", ") ** 0.5 / games", "games_outside"),
        ("patient", 'view.step == "guess" and ', "", "other_step"),
        ("patient", "view.ashamed and ", "", "confident"),
        ("patient", " and chance < 1", "", "certain"),
        ("patient", "view.rounds_left > 0 and ", "", "last_round"),
        ("patient", "chance < 1", "chance < 0.6", "risky"),
        ("hit_rate", " / len(results)", "", "count"),
        ("hit_rate", "len(results)", "len(guesses)", "all_guesses"),
        ("hit_rate", " if sure == said", "", "no_filter"),
        ("hit_rate", "==", ">=", "at_least"),
        ("all_hands", "in combinations", "in itertools.permutations", "order"),
        ("all_hands", "in combinations", "in itertools.combinations_with_replacement", "repeats"),
        ("all_hands", "combinations(nests, size)", "combinations('ABCDEFGHIJ', 5)", "fixed"),
        ("all_hands", "return", "return math.comb(len(nests), size) #", "count"),
        ("reading", "in sensor", "in set(sensor)", "once"),
        ("reading", "sum", "any", "yes_or_no"),
        ("possible", "in clues", "in clues[:1]", "first"),
        ("possible", "in clues", "in clues[-1:]", "last"),
        (
            "possible",
            "    for s",
            "    return [h for h in hands if any(reading(s, h) == v for s, v in clues)]\n    for s",
            "any",
        ),
        (
            "possible",
            "    for s",
            "    return [h for h in hands for s, v in clues if reading(s, h) == v]\n    for s",
            "each",
        ),
        ("possible", "value", "reading", "type_error"),
        ("possible", "return hands", "return len(hands)", "count"),
        ("probability", "len(left)", "len(hands)", "all_hands"),
        ("probability", "possible(hands, clues)", "hands", "no_clues"),
        ("probability", "len(left)", "sum(nest in hand for hand in hands)", "backwards"),
        ("probability", "len(left)", "1", "count"),
        ("estimate", "len(kept)", "tries", "all_tries"),
        ("estimate", "possible(dealt, clues)", "dealt", "no_clues"),
        ("estimate", 'sample("ABCDEFGHIJ", 5)', 'choices("ABCDEFGHIJ", k=5)', "repeats"),
        ("estimate", "possible(dealt,", "possible(all_hands('ABCDEFGHIJ', 5),", "exact"),
        ("estimate", "if not kept", "if False", "starved"),
        ("estimate", "return None", "return 0", "zero"),
    ],
)
def test_a_typical_wrong_solution_is_told_its_mistake(name, old, new, mistake):
    outcome = changed(name, old, new)
    assert (outcome.verdict, outcome.mistake) == ("wrong", mistake)


def test_a_failure_shows_the_call_what_came_back_and_what_should_have():
    outcome = check("all_hands", "def all_hands(nests, size): return [nests[:size]]")
    assert [text for _, text in outcome.details] == [
        "all_hands('ABCD', 2)",
        "['AB']",
        "['AB', 'AC', 'AD', 'BC', 'BD', 'CD']",
    ]


def test_a_constant_is_wrong_rather_than_not_started():
    assert check("margin", "def margin(wins, games): return 0.1").verdict == "wrong"


def test_printing_in_place_of_returning_is_pointed_out(capsys):
    outcome = check("margin", "def margin(wins, games): print('about', 9)")
    assert "Printing is not returning" in outcome.message
    assert outcome.details[-1][1] == "about 9"
    assert capsys.readouterr().out == ""


def test_an_error_is_shown_and_not_raised():
    outcome = check("margin", "def margin(wins, games): return sqrt(wins)")
    assert "NameError: name 'sqrt' is not defined" in dict(outcome.details).values()


def test_a_function_that_rests_on_a_blank_one_is_sent_back_to_it():
    outcome = check("probability", "def reading(sensor, hand): return None")
    assert outcome.verdict == "wrong"
    assert "`reading`, which is still blank" in outcome.message


def test_a_function_that_empties_its_list_does_not_change_the_call_shown():
    outcome = check("hit_rate", "def hit_rate(guesses, said): return guesses.clear()")
    assert "(70, True)" in outcome.details[0][1]


@pytest.mark.parametrize("name", EXERCISES)
@pytest.mark.parametrize("result", ["'x' * 10**5", "[1, 2]", "float('nan')", "1j", "{}", "object"])
def test_any_strange_result_is_wrong_and_quoted_briefly(name, result):
    outcome = check(name, f"def {name}(*given): return {result} if given else 0")
    assert outcome.verdict == "wrong"
    assert max(len(text) for _, text in outcome.details) < 500


def test_the_solver_takes_under_twenty_lines():
    solver = "".join(e.solution for e in exercises_solver.EXERCISES[:4])
    assert len([line for line in solver.splitlines() if line]) < 20


def test_the_latest_check_is_saved_but_a_blank_one_changes_nothing():
    def saved():
        return bf.lesson("tournament", student="S001").work.exercises

    task = bf.lesson("tournament", student="S001").exercises["margin"]
    assert repr(task.check(lambda wins, games: None)) == "<Exercise margin: not started>"
    assert saved() == {}
    task.check(lambda wins, games: wins / games)
    assert saved() == {"margin": "failed"}
    task.check(written("margin"))
    task.check(lambda wins, games: None)
    assert saved() == {"margin": "passed"}


def test_a_result_in_place_of_the_function_is_explained():
    assert "no brackets" in EXERCISES["margin"].check(0.08).message


@pytest.mark.parametrize(
    ("lesson", "name"),
    [(lesson.name, name) for lesson in outlines() for name in lesson.exercises],
)
def test_the_model_solution_is_sent_only_after_two_hints_and_a_request(lesson, name):
    task = bf.lesson(lesson).exercises[name]
    panel = task.check(lambda *given: "<img src=x>").panel()
    assert "&lt;img src=x&gt;" in panel.html and "<img" not in panel.html
    for action in ("hint", "hint", "solution"):
        assert f'data-do="{action}"' in panel.html
        assert "def " not in panel.html
        panel.act(action)
    assert f"def {name}(" in panel.html
    assert "Hint 2" in panel.html


ENDLESS = [
    "while True: pass",
    "while True:\n        try:\n            wins += 1\n        except:\n            pass",
    "def spin():\n        while True: pass\n"
    "    while wins:\n        try:\n            spin()\n        except:\n            continue",
    "while wins:\n        try:\n            for n in range(9): wins += 1\n        except: pass",
    "f = lambda n: n and f(n - 1) + f(n - 1)\n    return f(99)",
    "return next(wins for _ in itertools.count() if not wins)",
    "import time; time.sleep(1000)",
    "import threading; threading.Event().wait(20)",
]


@pytest.mark.parametrize("body", ENDLESS)
def test_an_endless_call_is_stopped_and_shown_with_the_start_of_its_prints(body, monkeypatch):
    monkeypatch.setattr(student_code, "SECONDS", 0.05)
    before = sys.gettrace()
    outcome = check("margin", f"def margin(wins, games):\n    print('here\\n' * 999)\n    {body}")
    details = dict(outcome.details)
    assert "never ends" in outcome.message and details["The call"].startswith("margin(")
    assert details["Yours printed"] == "here\n" * 6 + "…"
    assert sys.gettrace() == before


@pytest.mark.slow
def test_a_sampler_that_waits_for_enough_hands_is_told_why_it_never_ends():
    source = """def estimate(nest, clues, tries, rng):
    kept = []
    while len(kept) < tries:
        kept += possible([rng.sample("ABCDEFGHIJ", 5)], clues)
    return sum(nest in hand for hand in kept) / len(kept)"""
    assert check("estimate", source).mistake == "endless"


def test_no_rare_clue_can_use_up_that_samplers_time_before_it_is_told():
    hands, fitting = list(combinations("ABCDEFGHIJ", 5)), []
    for example in EXERCISES["estimate"].examples(Random("estimate")):
        fitting.append(len(written("possible")(hands, example.arguments[1])))
    assert min(fitting[: fitting.index(0)]) == 105  # C(3, 2) * C(7, 3), of 252


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("input()", "asked for typing"),
        ("exit()", "tried to quit"),
        ("raise SystemExit", "tried to quit"),
        ("raise KeyboardInterrupt", "was stopped"),
    ],
)
def test_code_that_waits_or_quits_is_only_wrong(line, said):
    function = written("margin", f"def margin(wins, games): {line}")
    outcome = EXERCISES["margin"].check(function)
    assert outcome.verdict == "wrong" and said in outcome.message
    assert not {"input", "exit"} & function.__globals__.keys()


@pytest.mark.parametrize("made", ["itertools.combinations(nests, size)", "itertools.count()"])
def test_an_iterator_is_not_taken_for_a_list(made):
    outcome = check("all_hands", f"def all_hands(nests, size): return {made}")
    assert outcome.verdict == "wrong" and "`list(…)`" in outcome.message


def test_a_cell_that_runs_the_students_code_shows_its_error_and_does_not_raise_it():
    task = bf.lesson("write_the_solver").exercises["estimate"]
    assert task.run(lambda: 2 + 2) == 4
    assert "ZeroDivisionError" in task.run(lambda: 1 / 0).html


def test_results_that_differ_are_never_quoted_alike():
    rounded = changed(
        "hit_rate", "sum(results) / len(results)", "round(sum(results) / len(results), 4)"
    )
    assert [text for _, text in rounded.details[1:]] == ["0.3333", "0.3333333333333333"]
    spoiled = changed("all_hands", '"".join(hand)', '"".join(hand).replace("FGHIJ", "AAAAA")')
    assert [text for _, text in spoiled.details[1:]] == ["['FGHIJ']", "['AAAAA']"]


def test_the_model_sampler_hands_text_to_the_students_sieve():
    strict = "def reading(sensor, hand): return sum(hand.find(letter) >= 0 for letter in sensor)"
    assert check("estimate", strict).verdict == "right"


def run_all():
    lesson = bf.lesson("tournament")
    start = lesson.start()
    return lesson, start, lesson.exercises["margin"].check(written("margin")).panel()


def test_code_that_the_last_student_left_in_the_notebook_is_not_credited_to_the_next():
    lesson, start, panel = run_all()
    start.act("name", name="Ada")
    panel.act("hint")
    start.act("name", name="Bo")
    assert "another name" in panel.html
    lesson, start, panel = run_all()
    start.act("name", name="Bo")
    assert "Another student ran" in panel.html and "Hint 1" not in panel.html
    assert lesson.work.exercises == {}
    panel.act("mine")
    for student in ("Ada", "Bo"):
        assert bf.lesson("tournament", student).work.exercises == {"margin": "passed"}


def test_on_screen_a_result_waits_for_the_name_and_in_python_it_does_not():
    names.remember(Path(), "Ada")
    lesson, start, _ = run_all()
    assert lesson.work.exercises == {}
    start.act("name", name="Ada")
    assert lesson.work.exercises == {"margin": "passed"}
    solver = bf.lesson("write_the_solver")
    solver.who.doubt()
    solver.exercises["reading"].check(written("reading"))
    assert solver.work.exercises == {"reading": "passed"}


def run_cell(lesson, text):
    """As a notebook does, which keeps a cell's text under the name of a file that is not there."""
    name, known = f"/no/such/cell-{hash(text)}.py", {}
    linecache.cache[name] = (len(text), None, text.splitlines(keepends=True), name)
    exec(compile(text, name, "exec"), known)
    return lesson.exercises["reading"].check(known["reading"]).panel()


ADAS = "# Ada's\ndef reading(sensor, hand):\n    return sum(n in hand for n in sensor)"
BOS = "def reading(sensor, hand):\n    return 7  # <Bo>"


def test_each_student_gets_their_own_code_back_after_another_has_overwritten_the_cell():
    lesson = bf.lesson("write_the_solver")
    start = lesson.start()
    for student, cell in (("Ada", ADAS), ("Bo", BOS)):
        start.act("name", name=student)
        assert "Your saved code" not in run_cell(lesson, cell).html
    start.act("name", name="Ada")
    html = run_cell(lesson, BOS).html
    assert "Your saved code, which passed" in html and escape(ADAS) in html
    start.act("name", name="Bo")
    html = run_cell(lesson, "def reading(sensor, hand):\n    return None").html
    assert escape(BOS) in html and "Ada" not in html


def test_the_hand_in_holds_the_latest_code_the_latest_that_passed_and_what_the_check_said():
    lesson = bf.lesson("write_the_solver", "Ada")
    for cell in (BOS, ADAS, BOS, long := BOS + "\n#" + "x" * 50_000):
        run_cell(lesson, cell)
        lesson.hand_in()  # which lies in the folder, and must not bring older code back
    passed, latest = read_hand_in(lesson.hand_in().read_bytes()).code["reading"]
    assert (passed.text, passed.passed, passed.said[:8]) == (ADAS, True, "It works")
    assert (latest.text, latest.passed) == (long[:20_000] + "…", False)
    assert "Yours gave: 7" in latest.said


def test_the_first_format_of_who_wrote_what_still_opens(monkeypatch):
    (home := names.home(Path())).mkdir(parents=True)
    shutil.copy(Path(__file__).parents[1] / "frozen/authors-1.json", home / "authors.json")
    monkeypatch.setattr(student_code, "fingerprint", lambda function: "0123456789abcdef")
    for student, asked in (("Bo", True), ("Ada", False)):
        names.remember(Path(), student)
        _, start, panel = run_all()
        start.act("name", name=student)
        assert ("Another student ran" in panel.html) == asked
