"""Every explorer, figure, prediction and question, with hints and solution, on a phone."""

import re
from contextlib import suppress
from pathlib import Path

import pytest
from looks import AXE, NARROW, OVERFLOWING, SERIOUS, WIDE_FONT, serious_findings  # noqa: F401

import bigfoot as bf
from bigfoot.course.outlines import outlines
from bigfoot.course.panels.forms import answer_form
from bigfoot.display.html import framed, tag
from bigfoot.locale import speaking

SITE_CSS = (Path(bf.__file__).parent / "site/web/site.css").read_text(encoding="utf-8")
TARGETS = {"target-size": {"enabled": True}}
FAULTS = f"""async () => [
    ...({OVERFLOWING})(),
    ...await ({SERIOUS})({{ rules: {{ 'target-size': {{ enabled: true }} }} }}),
]"""


@pytest.fixture(scope="module")
def phone(site_browser):
    with site_browser.new_page(viewport=NARROW, has_touch=True, reduced_motion="reduce") as page:
        yield page


def used(explorer):
    """An explorer after the last button or option of each action has been chosen."""
    menus = re.findall(
        r'<select data-do="(\w+)">.*?value="([^"]*)"[^<]*</option></select>', explorer.html
    )
    for action, value in menus:
        explorer.act(action, value)
    for action, value in dict(
        re.findall(r'data-do="(\w+)" data-value="([^"]*)"', explorer.html)
    ).items():
        explorer.act(action, value)
    return explorer


def panels_of(lesson):
    outline = lesson.outline
    yield from map(lesson.figure, outline.figures)
    for id in outline.explorers:
        yield from (lesson.explore(id), used(lesson.explore(id)))
    for id in outline.predictions:
        if id != "best_rule":  # its reveal plays 2,000 games
            panel = lesson.predict(id)
            panel.act("answer", answer="0")
            yield panel
    yield from map(lesson.drill, outline.drills)
    for question in lesson.questions.values():
        with suppress(ValueError):  # a test has neither
            for _ in range(4):
                question.hint()
            question.solution()
        yield question.panel()


def page_of(lesson):
    """As the site lays it out. Each question comes again, with its answer typed in."""
    panels = list(panels_of(lesson))
    variants = [question.variant for question in lesson.questions.values()]
    forms = [answer_form(each, "Check", str(each.answer)) for each in variants]
    shown = [panel.html for panel in panels]
    shown += [framed(tag("div.bf-lesson.bf-box.bf-question", form)) for form in forms]
    styles = "".join(dict.fromkeys(panel.css for panel in panels))
    cells = "".join(f"<div class=cell>{html}</div>" for html in shown)
    body = f"<body class=lesson><div id=page><main>{cells}</main></div>"
    return f"<!doctype html><style>{SITE_CSS}{styles}{WIDE_FONT}</style>{body}"


@pytest.mark.parametrize("outline", outlines(), ids=lambda outline: outline.name)
def test_a_lesson_fits_a_phone_and_axe_finds_nothing_serious(phone, outline):
    for code in ("zh", "en"):
        with speaking(code):
            phone.set_content(page_of(bf.lesson(outline.name, student=f"S001 {code}")))
        phone.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
        assert phone.evaluate(OVERFLOWING) == []
    for light in ("true", "false"):
        phone.evaluate("(to) => { document.documentElement.dataset.jpThemeLight = to }", light)
        assert serious_findings(phone, rules=TARGETS) == []
