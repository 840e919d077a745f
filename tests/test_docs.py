import doctest
import re
from pathlib import Path

import pytest

import bigfoot as bf

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")])


def read(path):
    return path.read_text(encoding="utf-8")


def name(path):
    return str(path.relative_to(ROOT))


@pytest.mark.parametrize("page", [page for page in PAGES if ">>>" in read(page)], ids=name)
@pytest.mark.slow
def test_the_examples_run(page):
    text = re.sub(r"^```$", "", read(page), flags=re.MULTILINE)
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, None, 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert tried and not failed


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_the_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", read(page))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_readme_lists_every_page():
    assert [
        p.name for p in ROOT.glob("docs/*.md") if f"docs/{p.name}" not in read(ROOT / "README.md")
    ] == []


def test_the_sample_record_loads():
    record = re.search(r"```record\n(.*?)```", read(ROOT / "docs/record.md"), re.DOTALL)[1]
    assert bf.Game.from_record(record).view("biologist").missed == "D"


def test_every_public_name_is_documented():
    manual = "".join(map(read, PAGES))
    assert [public for public in bf.__all__ if not re.search(rf"bf\.{public}\b", manual)] == []
