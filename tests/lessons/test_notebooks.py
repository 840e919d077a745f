"""What nbval cannot see: that the stored notebooks were run, are whole, and say true things."""

import math
import re
from fractions import Fraction
from pathlib import Path

import nbformat
import pytest
from lessons.by_hand import HANDS, reads

import bigfoot as bf
from bigfoot.course.notebooks import FOLDER, fresh_copy
from bigfoot.course.outlines import outline, outlines

NOTEBOOKS = sorted(p for p in FOLDER.glob("**/*.ipynb") if ".ipynb_checkpoints" not in p.parts)

each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda p: str(p.relative_to(FOLDER)))
each_lesson = pytest.mark.parametrize("lesson", outlines(), ids=lambda lesson: lesson.name)


def cells(path, kind):
    return [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == kind]


def source(path, kind):
    return "\n".join(cell.source for cell in cells(path, kind))


def python_part(name):
    """The value of the last line of a lesson's folded Python, and its variables."""
    prose = source(FOLDER / outline(name).notebook, "markdown")
    *steps, last = re.search(r"```python\n(.*?)```", prose, re.S)[1].splitlines()
    names = {"bf": bf}
    exec("\n".join(steps), names)
    return eval(last, names), names


@each_notebook
def test_every_cell_was_run_in_order_and_no_widget_is_stored(path):
    code = cells(path, "code")
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert not [out for cell in code for out in cell.outputs if out.output_type == "error"]
    assert "vnd.jupyter.widget" not in path.read_text(encoding="utf-8")


@each_notebook
def test_a_students_copy_has_no_outputs(path):
    copy = nbformat.reads(fresh_copy(path), as_version=4)
    nbformat.validate(copy)
    assert not any(cell.get("outputs") for cell in copy.cells)


@each_notebook
def test_every_link_to_a_notebook_leads_to_one(path):
    links = re.findall(r"\]\(([^)]+\.ipynb)\)", source(path, "markdown"))
    assert [link for link in links if not (path.parent / Path(link)).is_file()] == []


@each_lesson
def test_a_notebook_shows_all_of_its_lesson_with_the_questions_in_order(lesson):
    code = source(FOLDER / lesson.notebook, "code")
    assert re.findall(r'lesson\.questions\["(\w+)"\]', code) == list(lesson.questions)
    assert set(re.findall(r'lesson\.predict\("(\w+)"\)', code)) == set(lesson.predictions) != set()
    assert set(re.findall(r'lesson\.figure\("(\w+)"\)', code)) == set(lesson.figures)
    assert all(f"lesson.{part}(" in code for part in ("start", "explore", "finish"))


def test_the_numbers_in_lesson_1():
    prose = source(FOLDER / "01_setup.ipynb", "markdown")
    assert f"{len(HANDS)} hands" in prose
    assert f"in {sum('A' in hand for hand in HANDS)} of the 252" in prose
    reveal = outline("setup").predictions["small_game"]().problem.reveal()
    reveal = str(reveal).replace("\u00a0", " ")
    assert f"{math.perm(10, 5):,} ÷ {math.factorial(5)} = <b>{len(HANDS)}" in reveal
    assert python_part("setup")[0] == Fraction(2, 9)


def test_the_numbers_in_lesson_2():
    def bits(sensor):
        readings = [reads(sensor, hand) for hand in HANDS]
        return sum(math.log2(252 / readings.count(reading)) for reading in readings) / 252

    prose = source(FOLDER / "02_path_building.ipynb", "markdown")
    camera, motion, recorder = map(bits, ["camera:river", "motion:river+swamp", "recorder:AFH"])
    assert (
        f"{camera:.1f} bits, a motion detector {motion:.1f} and a recorder {recorder:.1f}" in prose
    )
    assert f"{len(bf.Game('first-hunt').legal_moves)} splits" in prose
    assert python_part("path_building")[0] == pytest.approx(86)
    toy = bf.lesson("path_building").figure("two_piles").html
    assert "<b>5</b>" in toy
    assert "<b>8.2</b>" in toy


def test_the_numbers_in_lesson_3():
    fitting = [hand for hand in HANDS if reads("camera:river", hand) == 1 and "B" not in hand]
    assert python_part("deduction")[1]["belief"].hands() == fitting
    lesson = bf.lesson("deduction")
    assert "3/6" in lesson.figure("three_steps").html
    sizes = [bar.get_height() for bar in lesson.figure("narrowing").axes[0].patches]
    assert sizes[:3] == [252, 60, 45]
    assert sizes == sorted(sizes, reverse=True)
    assert sizes[-1] == 1


def test_the_dealers_frequency_settles_on_the_probability():
    dealing = bf.lesson("setup").explore()
    dealing._rng.seed(1)
    dealing.act("event", "a_and_b")
    for _ in range(25):
        dealing.act("deal", 1000)
    hits = re.search(r"<b>([\d,]+) of 20,000</b>", dealing.html)[1]
    assert int(hits.replace(",", "")) / 20_000 == pytest.approx(2 / 9, abs=0.01)


def test_a_dodge_leaves_a_path_of_one_card_worth_nothing():
    bench = bf.lesson("path_building").explore("splits")
    bench.act("move", "camera:forest")
    assert "<b>86.0</b> hands left" in bench.html
    bench.act("dodge", "on")
    assert "<b>252.0</b> hands left" in bench.html
    bench.act("best")
    assert "None of the 62 splits is better" in bench.html
