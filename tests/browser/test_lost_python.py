"""A screen that has lost Python says so, and a page that stalls goes on working."""

import json

from lab import KERNEL
from playwright.sync_api import expect

LESSON = "import bigfoot as bf; lesson = bf.lesson('deduction', student='Ann')"
QUESTION = "lesson.questions['cross_out']"
# anywidget gives up on a widget whose code takes over two seconds to load.
STALL = """() => {
    const make = URL.createObjectURL;
    const wait = "await new Promise((resolve) => setTimeout(resolve, 4000));";
    URL.createObjectURL = (blob) => make(new Blob([wait, blob], { type: blob.type }));
}"""
FILES = """
from bigfoot.display.html import file_box, tag
from bigfoot.display.panel import Panel

class Files(Panel):
    got = ()
    def on_take(self, _):
        self.got = [f"{name}={data.decode()}" for name, data in self._uploads]
    def draw(self):
        return tag("div", file_box("Files", "take", most=20, multiple=True), " ".join(self.got))

Files().widget()"""


def answer(lab, typed):
    lab.page.locator(".bf-question [name=answer]").fill(typed)
    lab.click(lab.page.get_by_role("button", name="Check", exact=True))


def test_after_a_restart_every_panel_says_so_at_once_and_covers_nothing(lab):
    page = lab.new(LESSON, QUESTION, "bf.companion()")
    expect(page.locator(".bf")).to_have_count(2)
    expect(page.locator(".bf-lost:visible")).to_have_count(0)
    answer(lab, "1")
    lab.restart()
    expect(page.locator(".bf-lost:visible")).to_have_count(2)
    notice, box = (page.locator(name).first.bounding_box() for name in (".bf-lost", ".bf-question"))
    assert notice["y"] + notice["height"] <= box["y"]
    assert page.locator(".bf-question").evaluate("box => box.inert")
    lab.run_all()
    expect(page.locator(".bf-reply")).to_contain_text("Not right: 1")
    expect(page.locator(".bf-lost:visible")).to_have_count(0)


def test_a_panel_that_started_while_the_page_stalled_shows_its_replies(lab):
    page = lab.new(
        f"{LESSON}; question = {QUESTION}", "globals().get('show') and question", own_tab=True
    )
    page.evaluate(STALL)
    page.evaluate(f"() => {KERNEL}.requestExecute({{ code: 'show = True' }}).done.then(() => 0)")
    with page.expect_event("pageerror", lambda error: "Failed to initialize" in error.message):
        lab.run_all()
    answer(lab, "1")
    expect(page.locator(".bf-reply")).to_contain_text("Not right: 1")
    (saved,) = lab.here.glob(".bigfoot/progress/deduction-*.json")
    assert json.loads(saved.read_text())["questions"]["cross_out"]["attempts"] == ["1"]


def test_chosen_files_reach_python_unless_they_are_over_the_limit(lab):
    page = lab.new(FILES)
    files = [{"name": n, "mimeType": "text/plain", "buffer": n.encode()} for n in ("a", "李")]
    page.locator(".bf-drop input").set_input_files(files)
    expect(page.locator(".bf")).to_contain_text("a=a 李=李")
    page.locator(".bf-drop input").set_input_files([files[0] | {"buffer": b"x" * 21}])
    expect(page.locator(".bf")).to_contain_text("none was read")
