"""The coding lessons in JupyterLite, on plain HTTP, where it has no service worker."""

import json

import pytest
from playwright.sync_api import expect
from website import NOTEBOOK, run_all, wait_for_kernel

from bigfoot.course.outlines import outline

NAME = ".bf-student input[name=name]"
SLOW = {"timeout": 240_000}


def type_in(page, cell, code):
    page.evaluate(
        f"([n, code]) => {NOTEBOOK}.model.cells.get(n).sharedModel.setSource(code)", [cell, code]
    )
    page.wait_for_function(f"!{NOTEBOOK}.model.dirty")  # it saves by itself


@pytest.mark.parametrize(("number", "code"), [("8", "en"), ("9", "zh")])
def test_a_coding_lesson_runs_past_a_slip_to_its_hand_in_for_the_links_class(visitor, number, code):
    lesson = outline(number)
    page = visitor.open(f"{lesson.notebook.replace('.ipynb', '.html')}?class=9B&lang={code}")
    page.locator("a.go").click()
    wait_for_kernel(page)
    cells = page.evaluate(f"{NOTEBOOK}.model.toJSON().cells.map((c) => c.source)")
    first = next(n for n, source in enumerate(cells) if ".check(" in source)
    type_in(page, first, cells[first].replace("return None", "return ]"))
    run_all(page)
    outputs = page.evaluate(f"{NOTEBOOK}.model.toJSON().cells.flatMap((c) => c.outputs ?? [])")
    (slip,) = (o for o in outputs if o["output_type"] == "error" or o.get("name") == "stderr")
    assert "SyntaxError" in slip["text"]
    assert page.locator(f".bf:not([lang={code}])").count() == 0
    names = page.locator(".jp-DirListing-itemText")
    assert [name[:2] for name in names.all_inner_texts()] == ["08", "09", "my"]
    assert names.evaluate_all("all => all.every((e) => e.scrollWidth <= e.clientWidth)")
    visitor.enter(NAME, "Ada")
    visitor.enter(".bf-question form input[name=answer]:not([type])", "1")
    hand_in = json.loads(visitor.download("[data-do=hand_in]").read_bytes())
    assert (hand_in["lesson"], hand_in["class_code"]) == (lesson.name, "9B")
    assert ["1"] in [each["attempts"] for each in hand_in["questions"].values()]

    # The site's own pages have the same store.
    visitor.open("index.html?class=9B")
    assert "Ada" in visitor.text(".bf-contents")


def test_code_and_answers_outlive_a_reload_and_a_missing_library_is_explained(visitor):
    page = visitor.page
    page.goto(f"{visitor.root}lab/?path=my-notebook.ipynb&class=9B")
    wait_for_kernel(page)
    code = """import bigfoot as bf
question = bf.lesson("deduction", "Ada").questions["spam"]
print(question.store.class_code, question.answers.attempts)
question.check("1/97")
for call in (lambda: bf.plot_probabilities(bf.Belief()), lambda: __import__("numpy")):
    try:
        call()
    except ImportError as error:
        print(error)"""
    type_in(page, 0, code)
    run_all(page)
    first, plot, numpy = visitor.text(".jp-OutputArea-output").splitlines()
    assert first == "9B []"
    assert "matplotlib" in plot
    assert "numpy" in numpy
    assert "Install Bigfoot Lab" in numpy

    page.reload()
    run_all(page)
    expect(page.locator(".jp-OutputArea-output")).to_contain_text("9B ['1/97']")
    page.goto(f"{visitor.root}lab/?path=my-notebook.ipynb&class=9C")
    expect(page.locator(".jp-Notebook .cm-content")).to_have_text("import bigfoot as bf", **SLOW)


def test_a_stored_notebook_does_not_hide_a_newer_one(visitor):
    page = visitor.page
    page.goto(f"{visitor.root}lab/?class=9B")
    page.wait_for_function("window.jupyterapp?.restored")
    older = "08_tournament-0000.ipynb"
    empty = {"cells": [], "metadata": {}, "nbformat": 4, "nbformat_minor": 5}
    model = {"type": "notebook", "format": "json", "content": empty}
    page.evaluate("(what) => jupyterapp.serviceManager.contents.save(...what)", [older, model])

    page.goto(f"{visitor.root}lab/?class=9B")
    assert older in visitor.text("dialog")
    page.get_by_role("button", name="Go on").click()
    expect(page.locator(".jp-Notebook h1")).to_contain_text("Lesson 8", **SLOW)
    expect(page.locator(".jp-DirListing")).to_contain_text("08_tournament-0000", **SLOW)


def test_a_student_is_told_before_they_start_that_nothing_can_be_saved(visitor):
    visitor.context.add_init_script("indexedDB.open = () => { throw new DOMException('no') }")
    visitor.page.goto(f"{visitor.root}lab/?path=08_tournament.ipynb&lang=zh")
    assert "无法保存" in visitor.text("dialog")
    assert visitor.page.evaluate("window.jupyterapp") is None
