"""Cards, views and beliefs as HTML, SVG and matplotlib figures."""

from bigfoot.display import board, cards, charts  # noqa: F401  (they register their pictures)
from bigfoot.display.html import framed, picture, stylesheet, tag


def standalone(thing: object, *styles: str) -> str:
    """A thing's picture with the styles that it needs, for the output of a cell."""
    return str(tag("style", stylesheet(*styles)) + framed(picture(thing)))
