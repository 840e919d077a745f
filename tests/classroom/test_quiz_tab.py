"""Making a quiz on the desk."""

import tomllib
from fractions import Fraction
from pathlib import Path

import bigfoot as bf
from bigfoot.course.quiz import read_quiz

FROZEN = Path(__file__).parents[1] / "frozen/quiz-1.toml"
DICE = {"q_text": 'Roll "{n}" dice. All sixes?', "q_values": "n = 2，3", "q_answer": "(1/6)^n"}


def quiz_desk():
    desk = bf.desk().panel
    desk.act("tab", "quiz")
    return desk


def test_the_kits_questions_and_a_teachers_own_are_saved_as_one_file():
    desk = quiz_desk()
    desk.act("quiz_look", quiz_topic="gcse P9")
    assert 'data-value="deduction.spam"' in desk.html
    desk.act("quiz_use", "deduction.spam")
    desk.act("quiz_source", "own")
    desk.act("quiz_look", "live", **DICE | {"q_answer": "n"})
    assert "it comes to 2, and a probability lies between 0 and 1" in desk.html
    desk.act("quiz_look", "live", **DICE)
    assert "1/36" in desk.html or "1/216" in desk.html
    desk.act("quiz", quiz_title="Week 1")
    assert "not in the quiz yet" in desk.html
    desk.act("quiz_add")
    desk.act("quiz_up", 1)
    desk.act("quiz")
    questions = read_quiz("week_1.toml").questions
    assert list(questions) == ["q1", "spam"]
    answers = {questions["q1"].variant(f"S{n}").answer for n in range(20)}
    assert answers == {Fraction(1, 36), Fraction(1, 216)}


def test_an_unsaved_quiz_outlives_a_restart():
    quiz_desk().act("quiz_add", **DICE, quiz_title="Dice")
    quiz_desk().act("quiz")
    assert list(read_quiz("dice.toml").questions) == ["q1"]


def test_editing_a_saved_quiz_keeps_its_name_its_versions_and_the_earlier_file():
    Path("marbles.toml").write_bytes(FROZEN.read_bytes())
    desk = quiz_desk()
    desk.act("quiz_use", "fog.medical_test")
    desk.act("quiz", quiz_name="marbles")
    assert "already a different marbles.toml" in desk.html
    desk.act("quiz_open", quizzes="marbles.toml")
    for place in range(5):
        desk.act("quiz_edit", place)
        desk.act("quiz_add", q_title="Mended")
    desk.act("quiz")
    assert Path("marbles-earlier.toml").read_bytes() == FROZEN.read_bytes()
    before, after = (read_quiz(path).questions for path in (FROZEN, "marbles.toml"))
    assert [(q.id, q.version) for q in after.values()] == [
        (q.id, q.version) for q in before.values()
    ]
    old, new = (
        tomllib.loads(p.read_text("utf-8"))["question"][0] for p in (FROZEN, Path("marbles.toml"))
    )
    assert new == old | {"title": "Mended", "when": [old["when"]]}
