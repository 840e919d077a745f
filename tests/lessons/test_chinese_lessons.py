"""The Chinese lessons have the English ones' numbers, which other tests check, and no English."""

import html
import re
import unicodedata
from pathlib import Path

import nbformat
import pytest

import bigfoot as bf
from bigfoot.course.notebooks import FOLDER
from bigfoot.course.outlines import outlines
from bigfoot.course.questions.wording import on_one_line
from bigfoot.locale import catalogue, speaking

DOCS = Path(__file__).parents[2] / "docs"
STUDENTS = ["", "王小明", *(f"S{number:03}" for number in range(4))]
PYTHON_NAMES = {"all_hands", "reading", "len", "Venn"}

each_lesson = pytest.mark.parametrize("lesson", outlines(), ids=lambda lesson: lesson.name)


def prose_cells(path):
    cells = nbformat.read(path, as_version=4).cells
    return [cell.source for cell in cells if cell.cell_type == "markdown"]


def plan(lesson, folder):
    return (folder / "lessons" / lesson.notebook).with_suffix(".md").read_text(encoding="utf-8")


def numbers(text):
    """Every number written in digits. A fraction is two, since it may be set in several ways."""
    return set(re.findall(r"\d+(?:,\d{3})*(?:\.\d+)?%?", text.replace("{,}", ",")))


def leftovers(text):
    """Braces, stars and English words. Nests' letters are capitals, so they are not words."""
    words = re.findall(r"[A-Za-z_]*[a-z]{2}[a-z_]*", text)
    return re.findall(r"[{}*]", text) + [word for word in words if word not in PYTHON_NAMES]


def raw_stars(markdown):
    """Stressed words that Markdown leaves in their stars: punctuation inside, a letter outside."""

    def stuck(inside, outside):
        return unicodedata.category(inside)[0] in "PS" and outside.isalnum()

    text = re.sub(r"```.*?```|`[^`]*`|\$[^$]*\$", "`", markdown, flags=re.S)
    pairs = re.finditer(r"(?<=(.))(\*\*?)([^*]+)\2(?=(.))", f" {text} ", re.S)
    return [m[0] for m in pairs if stuck(m[3][0], m[1]) or stuck(m[3][-1], m[4])]


def everything_shown(variant):
    problem = variant.problem
    if variant.template.section == "predict":
        texts = [variant.say("reveal")]
    else:
        texts = [variant.template.title, *variant.hints, variant.solution.text]
        texts += [variant.say(f"mistake.{name}.reply") for name in variant.mistakes]
        texts += [variant.template.mistake_label(name) for name in variant.mistakes]
    texts += [variant.text, variant.answer_text, *variant.choices.values()]
    texts = [re.sub(r"\*\*(.+?)\*\*", r"\1", text) for text in texts]
    pictures = [str(draw()) for draw in (problem.picture, problem.reveal) if draw]
    return texts + [html.unescape(re.sub(r"<[^>]*>", " ", picture)) for picture in pictures]


def test_the_checks_see_what_they_are_for():
    assert numbers("1,000 次中的 2/9，约 22.2%，即 6、60") == {
        "1,000",
        "2",
        "9",
        "22.2%",
        "6",
        "60",
    }
    assert numbers(r"$\dfrac{8}{6{,}435}$") == numbers("8 ÷ 6,435") == {"8", "6,435"}
    assert leftovers("AFH 的 camera 读数是 {n}") == ["{", "}", "camera"]
    assert raw_stars("**划掉。**再数，**划掉**。再数") == ["**划掉。**"]


@each_lesson
def test_a_cell_states_the_numbers_of_its_english_twin(lesson):
    english = prose_cells(FOLDER / lesson.notebook)
    chinese = prose_cells(FOLDER / "zh" / lesson.notebook)
    for original, twin in zip(english, chinese, strict=True):
        # That button reads 各玩 1 局.
        assert numbers(twin) == numbers(original.replace("Play each once", "1")), twin


@each_lesson
def test_a_plan_states_the_numbers_of_its_english_twin_row_by_row(lesson):
    english, chinese = plan(lesson, DOCS), plan(lesson, DOCS / "zh")
    assert numbers(chinese) == numbers(english)
    rows = [re.findall(r"^\|.*", text, re.M) for text in (english, chinese)]
    for original, twin in zip(*rows, strict=True):
        assert numbers(twin) == numbers(original), twin


def test_a_message_states_the_numbers_of_its_english_twin():
    english = catalogue("en")
    for key, twin in catalogue("zh").items():
        if key.startswith(("lesson_", "exercise.")):
            assert numbers(twin) == numbers(english[key]), key


@each_lesson
def test_the_notebook_and_the_plan_use_the_catalogues_titles(lesson):
    text = plan(lesson, DOCS / "zh")
    with speaking("zh"):
        assert lesson.title in prose_cells(FOLDER / "zh" / lesson.notebook)[0]
        assert lesson.title in text
        assert [q.title for q in lesson.questions.values() if q.title not in text] == []


@each_lesson
def test_no_stars_show_in_a_notebook_or_a_plan(lesson):
    texts = [*prose_cells(FOLDER / "zh" / lesson.notebook), plan(lesson, DOCS / "zh")]
    assert [stars for text in texts for stars in raw_stars(text)] == []


@each_lesson
@pytest.mark.slow
def test_every_question_and_prediction_is_wholly_in_chinese(lesson):
    variants = [q.variant(name, "9B") for q in lesson.questions.values() for name in STUDENTS]
    with speaking("zh"):
        variants += [make() for make in lesson.predictions.values()]
        texts = {text for variant in variants for text in everything_shown(variant)}
    assert {text: found for text in texts if (found := leftovers(text))} == {}


@each_lesson
def test_a_lesson_uses_the_textbooks_terms_and_fraction_bars(lesson):
    own = [
        text for key, text in catalogue("zh").items() if key.startswith(f"lesson_{lesson.name}.")
    ]
    texts = [*own, *prose_cells(FOLDER / "zh" / lesson.notebook), plan(lesson, DOCS / "zh")]
    assert [text for text in texts if re.search("是他的，?概率|÷", text)] == []
    # 组合数 is the textbook's word for C(n, k), which the lessons from 11 on teach.
    assert lesson.number > 10 or [text for text in texts if "组合数" in text] == []


def test_notation_reads_as_it_would_be_typed_where_there_is_no_widget():
    text = "[[3 + 4 / 21]]，[[45 / 60]]，[[C(10, 5)]]，P([[~Y]])"
    assert on_one_line(text) == "(3 + 4)/21，45/60，C(10, 5)，P(Y\u0304)"


@each_lesson
@pytest.mark.slow
def test_no_words_that_python_returns_have_our_brackets_in_them(lesson):
    bf.set_language("zh")
    for question in bf.lesson(lesson.name, student="S001").questions.values():
        said = [question.text, *question.choices.values(), question.hint(), question.hint()]
        said += [question.check(wrong).message for wrong in question.variant.mistakes.values()]
        assert not re.search(r"\[\[|]]", " ".join([*said, question.solution().text]))
