"""The table and its kin on a bare page: phones, tablets, and what the browser must keep."""

import pytest
from hosting import Hosted
from playing import play_on
from playwright.sync_api import expect
from test_for_everyone import AXE, SERIOUS

import bigfoot as bf

SIDEWAYS = """() => [...document.querySelectorAll('html, .bf-sheet, .bf-chart')]
    .filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.className)"""
TOO_SMALL = """() => [...document.querySelectorAll('button:enabled, select')]
    .filter((each) => each.offsetParent && Math.min(each.offsetWidth, each.offsetHeight) < 24)
    .map((each) => each.outerHTML.slice(0, 100))"""
DEVICES = {"phone": ((390, 844), True), "tablet": ((820, 1180), False)}
each_device = pytest.mark.parametrize(("size", "dark"), DEVICES.values(), ids=DEVICES)


def faults(host):
    page = host.page
    if AXE.exists() and not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    serious = page.evaluate(SERIOUS) if AXE.exists() else []
    return serious + page.evaluate(SIDEWAYS) + page.evaluate(TOO_SMALL)


@each_device
def test_a_game_is_played_by_touch_from_pencil_to_review(server, size, dark, monkeypatch):
    monkeypatch.setattr("bigfoot.players.coach.reviews.budget", lambda view: 8)
    monkeypatch.setattr("bigfoot.table.screen.Table._pause", 0)
    table = bf.play(rules="first-hunt", deal="t2-one", mode="always")
    with Hosted(server.browser, table, size, dark, touch=True) as host:
        page = host.page
        host.click("Offer these paths")
        page.wait_for_selector("[data-do=nest]")
        for control in ("Pencil F as his", "Hint", "Show the argument"):
            host.click(control)
        expect(page.locator(".bf-spot.lit")).to_have_count(3)
        assert faults(host) == []
        host.click("End the round")
        play_on(host)
        host.click("Review")
        page.wait_for_selector(".bf-report")
        expect(page.locator(".bf-reasoning > li").first).to_contain_text("PencilledF his")
        assert faults(host) == []


@each_device
def test_the_companion_and_the_projector_work_by_touch(server, size, dark):
    with Hosted(server.browser, bf.companion(), size, dark, touch=True) as host:
        host.click("A was found")
        host.page.get_by_label("Reading").fill("1")
        host.click("Add this clue")
        host.click("Move clue 2 earlier")
        expect(host.page.get_by_text("B, Bear Ridge, cannot be his")).to_be_visible()
        assert faults(host) == []
    with Hosted(server.browser, bf.projector("first-hunt", 1), size, dark, touch=True) as host:
        host.click("Offer these paths")
        host.page.get_by_label("Votes for A").fill("12")
        for control in ("Rules", "Back to the table", "Puzzle", "Hunt"):
            host.click(control)
        host.click("Reveal the chances")
        expect(host.page.get_by_text("of 12 votes")).to_be_visible()
        assert faults(host) == []


def test_a_typed_deal_code_outlasts_the_rules_and_a_change_of_language(server):
    with Hosted(server.browser, bf.play()) as host:
        host.page.get_by_label("Deal code").fill("Period 2")
        host.click("Rules")
        host.page.get_by_label("Language").select_option("zh")
        host.click("回到牌桌")
        expect(host.page.get_by_label("发牌码")).to_have_value("Period 2")


def test_one_enter_too_many_does_not_lift_his_curtain(server):
    with Hosted(server.browser, bf.play("both", "first-hunt", deal=1)) as host:
        page = host.page
        host.click("I am the Biologist")
        page.get_by_text("Offer these paths").press("Enter")
        expect(page.get_by_text("Biologist, look away")).to_be_focused()
        page.keyboard.press("Enter")
        host.click("Rules")  # by now that key has been handled
        host.click("Back to the table")
        expect(page.get_by_text("I am Bigfoot")).to_be_visible()
