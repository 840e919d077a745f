"""A whole HTML page that needs no other file, to read in a browser or to print."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup

from bigfoot.display.html import framed, stylesheet, tag
from bigfoot.display.tabular import tabulate
from bigfoot.locale import language


def page(title: str, *body: object, styles: Sequence[str] = ()) -> str:
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", title),
        tag("style", stylesheet(*styles, "classroom/paper.css")),
    )
    whole = tag("html", head, tag("body", tag("main", framed(*body))), lang=language())
    return f"<!doctype html>\n{whole}\n"


def listed(headings: Iterable[object], rows: Iterable[Iterable[object]]) -> Markup:
    return tabulate(headings, rows, look="bf-list")


def scrolling(table: Markup, look: str) -> Markup:
    """A table that may be wider than a phone, and that the keyboard can scroll."""
    return tag(f"div.bf-wide.{look}", table, tabindex=0)
