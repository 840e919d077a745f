"""Every page of the site, as a student sees it."""

import re

import pytest
from playing import play_on
from playwright.sync_api import expect
from test_for_everyone import AXE, OVERFLOWING, SERIOUS
from website import Visitor

from bigfoot.course.notebooks import originals

PAGES = ["index.html", "take-quiz.html", *(f"{path.stem}.html" for path in originals())]
NUMBERS = [str(number) for number in range(1, 15)]
PHONE = {"size": (390, 844), "dark": True, "has_touch": True, "is_mobile": True}
SCREENS = {"en": {}, "zh": PHONE}
ABOUT_NOTEBOOKS = re.compile(
    "Run All|Shift\\+Enter|this notebook|run the cell|运行所有单元格|这个笔记本"
)


@pytest.fixture(scope="module", params=SCREENS)
def reader(request, site_browser, site):
    """One visitor for all the pages: English on a laptop, or Chinese on a phone in the dark."""
    visitor = Visitor(site_browser, site, **SCREENS[request.param])
    yield request.param, visitor
    visitor.context.close()


def serious_findings(page):
    if not AXE.exists():
        pytest.skip("needs axe-core: npm install --no-save --prefix tests/browser axe-core@4")
    page.evaluate(AXE.read_text(encoding="utf-8"))
    return page.evaluate(SERIOUS.replace("'.bf'", "document"))


@pytest.mark.parametrize("name", PAGES)
def test_a_page_comes_alive_fits_the_screen_and_is_accessible(reader, site_folder, name):
    code, visitor = reader
    visitor.errors.clear()
    visitor.requests.clear()
    page = visitor.open(f"{name}?lang={code}&class=9B")
    assert visitor.errors == []
    assert page.locator(".waiting, .bf-notice.bad:visible, .trouble:visible").count() == 0
    assert bool(re.search("[一-鿿]", visitor.text("h1"))) == (code == "zh")
    assert page.locator(f".bf:not([lang={code}])").count() == 0
    words = visitor.text("main")
    assert not re.findall(r"\\d?frac|import bigfoot", words) + ABOUT_NOTEBOOKS.findall(words)
    # A module that stdlib.txt lacks still works, but costs every student a second download.
    assert name == "teacher.html" or not [
        url for url in visitor.requests if "/more-" in url or "/chardet-" in url
    ]
    for link in page.eval_on_selector_all("a[href]:not([hreflang])", "all => all.map(a => a.href)"):
        path, _, query = link.removeprefix(visitor.root).partition("?")
        assert (site_folder / path).exists(), link
        assert {"class=9B", f"lang={code}"} <= set(query.partition("#")[0].split("&")), link
    assert page.evaluate(OVERFLOWING) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    assert serious_findings(page) == []


def test_prose_and_formulas_are_there_without_any_script(site_browser, site):
    visitor = Visitor(site_browser, site, java_script_enabled=False)
    visitor.page.goto(f"{site}03_deduction.html")
    assert "252 possible hands" in visitor.text("main")
    assert "need JavaScript" in visitor.text("noscript")
    assert "<mfrac>" in visitor.page.content()
    visitor.context.close()


def test_a_game_against_the_expert_is_played_to_its_end_on_a_phone(site_browser, site):
    visitor = Visitor(site_browser, site, **PHONE)
    page = visitor.open("00_play.html")
    with visitor.reply(menu := page.locator("select[name=opponent]")):
        menu.select_option("expert")
    page.fill("input[name=deal]", "7")
    visitor.click(".bf form .primary")
    play_on(visitor, clicks=6)
    played = visitor.text(".bf-nests")

    visitor.reload()
    visitor.click("button[data-do=resume]")
    assert visitor.text(".bf-nests") == played
    play_on(visitor)
    expect(page.locator(".bf-prompt.over")).to_be_visible()
    assert serious_findings(page) == visitor.errors == []
    visitor.context.close()


def test_the_front_page_can_be_played_before_python_arrives(visitor):
    page = visitor.page
    page.route("**/worker.js", lambda route: route.fulfill(content_type="text/javascript", body=""))
    page.goto(visitor.root)
    assert page.locator(".bf-contents .bf-number").all_inner_texts()[:14] == NUMBERS
    # E shows a mountain, as it must, but also a river.
    page.locator(".teaser label", has_text="Echo Falls").click()
    expect(page.locator(".verdict:visible")).to_contain_text("river camera would read 1")
    page.locator(".teaser label", has_text="Hidden Springs").click()
    expect(page.locator(".verdict:visible")).to_contain_text("Found him")


def test_a_links_lessons_are_offered_in_its_order_and_its_text_stays_text(visitor):
    page = visitor.open("?lessons=gcse&class=<img src=x>")
    assert page.locator(".bf-contents .bf-number").all_inner_texts()[:3] == ["1", "12", "3"]
    assert visitor.text("#class b") == "<img src=x>"
    page.locator(".bf-contents li a").first.click()
    visitor.wait()
    onward = page.locator("[data-code*=finish] a.next").get_attribute("href")
    assert re.search(r"/12_\w+\.html\?class=%3Cimg\+src%3Dx%3E&lessons=gcse$", onward)

    visitor.open("?lessons=dedution&lang=xx")
    assert "deduction" in visitor.text(".bf-contents .bf-notice")
    assert page.locator(".bf-contents .bf-number").all_inner_texts()[:14] == NUMBERS
