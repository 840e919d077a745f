"""A lesson's figure. As a widget, it keeps its art in a notebook that is untrusted."""

from functools import cached_property
from typing import Any

from markupsafe import Markup

from bigfoot.course.panels.styles import STYLES
from bigfoot.course.questions.graphs import Graph
from bigfoot.display.html import tag
from bigfoot.display.panel import Panel


class FigurePanel(Panel):
    styles = STYLES

    def __init__(self, id: str, figure: Markup | Graph) -> None:
        self._id, self._figure = id, figure
        super().__init__()

    def draw(self) -> Markup:
        figure = self._figure
        return tag("div.bf-lesson", figure.drawn() if isinstance(figure, Graph) else figure)

    def __getattr__(self, name: str) -> Any:
        """A graph also stands for a matplotlib figure, which is drawn only if it is asked for."""
        if name.startswith("_") or not self._plot:
            raise AttributeError(name)
        return getattr(self._plot, name)

    @cached_property
    def _plot(self) -> object:
        return self._figure.plotted() if isinstance(self._figure, Graph) else None

    def __repr__(self) -> str:
        return f"<Figure {self._id}>"
