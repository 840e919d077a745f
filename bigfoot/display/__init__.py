"""Cards, views, beliefs and results as HTML, SVG and matplotlib figures."""

# These register their pictures.
from bigfoot.display import argument, cards, charts, results, review, views  # noqa: F401
from bigfoot.display.html import framed, picture, stylesheet, tag


def standalone(thing: object) -> str:
    """A thing's picture with the styles that it needs, for the output of a cell."""
    styles = stylesheet("display/styles/coach.css", "display/styles/argument.css")
    return str(tag("style", styles) + framed(picture(thing)))
