"""A lesson's figure that is HTML. As a widget, it keeps its art in a notebook that is untrusted."""

from markupsafe import Markup

from bigfoot.course.styles import STYLES
from bigfoot.display.html import tag
from bigfoot.display.panel import Panel


class FigurePanel(Panel):
    styles = STYLES

    def __init__(self, id: str, picture: Markup) -> None:
        self._id, self._picture = id, picture
        super().__init__()

    def draw(self) -> Markup:
        return tag("div.bf-lesson", self._picture)

    def __repr__(self) -> str:
        return f"<Picture {self._id}>"
