"""Cards, views, beliefs and results as HTML, SVG and matplotlib figures."""

from bigfoot.display import cards, charts, results, review, views  # noqa: F401  (they register)
from bigfoot.display.html import framed, picture, stylesheet, tag


def standalone(thing: object) -> str:
    """A thing's picture with the styles that it needs, for the output of a cell."""
    return str(tag("style", stylesheet("display/styles/coach.css")) + framed(picture(thing)))
