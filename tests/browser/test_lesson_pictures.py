"""Every explorer, figure, prediction and worked question, on a phone, in both themes."""

import os
import re
from pathlib import Path

import pytest
from lab import chromium

import bigfoot as bf
from bigfoot.course.outlines import outlines

AXE = Path(__file__).parent / "node_modules/axe-core/axe.min.js"
FAULTS = """async () => {
    const panels = [...document.querySelectorAll('.bf')];
    const wide = panels.filter((panel) => panel.scrollWidth > panel.clientWidth + 2);
    const { violations } = await axe.run('.bf', { rules: { 'target-size': { enabled: true } } });
    return [
        ...wide.map((panel) => `too wide: ${panel.innerText.slice(0, 60)}`),
        ...violations.filter((v) => ['serious', 'critical'].includes(v.impact))
            .flatMap((v) => v.nodes.map((n) => `${v.id}: ${n.html.slice(0, 120)}`)),
    ];
}"""


@pytest.fixture(scope="module")
def phone():
    if not AXE.exists():
        why = "needs axe-core: npm install --no-save --prefix tests/browser axe-core@4"
        (pytest.fail if os.environ.get("BIGFOOT_NEEDS_BROWSER") else pytest.skip)(why)
    with chromium() as browser:
        size = {"width": 390, "height": 844}
        yield browser.new_page(viewport=size, has_touch=True, reduced_motion="reduce")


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


def panels_of(outline):
    lesson = bf.lesson(outline.name, student="S001")
    yield from map(lesson.figure, outline.figures)
    for id in outline.explorers:
        yield used(lesson.explore(id))
    for id in outline.predictions:
        if id != "best_rule":  # its reveal plays 2,000 games
            panel = lesson.predict(id)
            panel.act("answer", answer="0")
            yield panel
    yield from map(lesson.drill, outline.drills)
    for question in lesson.questions.values():
        question.solution()
        yield question.panel()


def page_of(outline):
    panels = list(panels_of(outline))
    styles = "".join(dict.fromkeys(panel.css for panel in panels))
    body = "".join(f"<div style='margin:8px 0'>{panel.html}</div>" for panel in panels)
    dark = "[data-jp-theme-light=false] { background: #111 }"
    return f"<!doctype html><style>{dark}{styles}</style><body style='margin:12px'>{body}"


@pytest.mark.parametrize("outline", outlines(), ids=lambda outline: outline.name)
def test_a_lesson_fits_a_phone_and_axe_finds_nothing_serious(phone, outline):
    phone.set_content(page_of(outline))
    phone.evaluate(AXE.read_text(encoding="utf-8"))
    for light in ("true", "false"):
        phone.evaluate("(light) => { document.body.dataset.jpThemeLight = light }", light)
        assert sorted(set(phone.evaluate(FAULTS))) == []
