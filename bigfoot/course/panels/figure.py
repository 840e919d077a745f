"""A lesson's figure. As a widget, it keeps its art in a notebook that is untrusted."""

from markupsafe import Markup

from bigfoot.course.panels.styles import STYLES
from bigfoot.course.questions.graphs import Graph
from bigfoot.display.html import tag
from bigfoot.display.panel import Panel


class FigurePanel(Panel):
    """Shows one of a lesson's pictures or graphs. It takes no clicks."""

    styles = STYLES

    def __init__(self, id: str, figure: Markup | Graph) -> None:
        self._id, self._html = id, figure.drawn() if isinstance(figure, Graph) else figure
        super().__init__()

    def draw(self) -> Markup:
        return tag("div.bf-lesson", self._html)

    def __repr__(self) -> str:
        return f"<Figure {self._id}>"
