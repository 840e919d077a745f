"""A table, and the meter that every bar in one is drawn with."""

from collections.abc import Iterable
from fractions import Fraction

from markupsafe import Markup

from bigfoot.display.html import tag

Share = Fraction | float  # of an axis that runs from 0 to 1


def tabulate(
    head: Iterable[object],
    rows: Iterable[Iterable[object]],
    caption: str = "",
    look: str = "bf-grid-table",
) -> Markup:
    """A table whose first row, unless it is empty, and first column are headings."""
    top = [_heading(text, "col") for text in head]
    body = [
        tag("tr", _heading(first, "row"), (tag("td", cell) for cell in rest))
        for first, *rest in rows
    ]
    return tag(
        f"table.{look}",
        tag("caption", caption) if caption else None,
        tag("thead", tag("tr", top)) if top else None,
        tag("tbody", body),
    )


def _heading(text: object, scope: str) -> Markup:
    return tag("td") if text in ("", None) else tag("th", text, scope=scope)


def meter(share: Share, *marks: Markup | None, start: Share = 0) -> Markup:
    """A bar that reaches `share`. Its number belongs beside it, as text."""
    offset = f"margin-left:{float(start):.1%};" if start else ""
    bar = tag("i", style=f"{offset}width:{float(share - start):.1%}")
    return tag("div.bf-meter", bar, marks)


def ghost(share: Share, title: str) -> Markup:
    """For a meter: the outline of another bar."""
    return tag("u", style=f"width:{float(share):.1%}", role="img", title=title)


def marker(look: str, share: Share) -> Markup:
    """For a meter: a "dot", a "line" or a "dashed" line."""
    return tag(f"b.{look}", style=f"margin-left:{float(share):.1%}")
