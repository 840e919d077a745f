"""The puzzle "2-must", whose answer is EFGHJ, as a student meets it."""

from playwright.sync_api import expect

expect.set_options(timeout=60_000)


def control(page, name):
    return page.get_by_role("button", name=name).first


def test_a_proof_by_keyboard_keeps_the_focus_and_outlasts_a_restart(lab):
    page = lab.new("import bigfoot as bf\nbf.puzzle(2, 'must')")
    for name in ("Prove it", "The EHJ recorder read 3", "E is his"):
        with lab.reply(control(page, name)):
            control(page, name).press("Enter")
        expect(control(page, name)).to_be_focused()
    expect(page.locator(".bf-puzzle-reply")).to_contain_text("Proved: E is his")
    lab.restart()
    lab.run_all()
    expect(control(page, "E is his")).to_have_attribute("aria-pressed", "true")


def test_a_shared_code_is_solved_on_a_phone_across_a_reload(visitor):
    visitor.page.set_viewport_size({"width": 390, "height": 844})
    page = visitor.open("puzzles.html")
    visitor.enter("input[name=code]", "2-Must")
    for nest in "EHJ":
        visitor.click(control(page, f"{nest} is his"))
    visitor.reload()
    for nest in "FG":
        visitor.click(control(page, f"{nest} is his"))
    expect(page.get_by_role("img", name="3 stars")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
