"""A panel as an ipywidget. No other module of a screen knows about Jupyter."""

from pathlib import Path
from typing import TYPE_CHECKING, Any
from zlib import crc32

import traitlets
from anywidget import AnyWidget
from IPython.core.getipython import get_ipython
from ipywidgets import Widget

if TYPE_CHECKING:
    from bigfoot.display.panel import Panel

_made_by_cell: dict[str, tuple[str, list["PanelWidget"]]] = {}


class Line(Widget):  # type: ignore[misc]
    """The widget that carries a panel's HTML to the browser, and its clicks back.

    If a page stalls for two seconds while a widget starts, anywidget drops all that Python sends
    it from then on. A bare ipywidget has no such limit.
    """

    html = traitlets.Unicode().tag(sync=True)

    def __init__(self, panel: "Panel") -> None:
        super().__init__(html=panel.html)
        host = panel.host
        panel.send = lambda message: host.show(lambda: self._to_browser(message))
        self.on_msg(lambda _line, message, _buffers: host.click(lambda: panel.receive(message)))

    def _to_browser(self, message: dict[str, str]) -> None:
        if "html" in message:
            self.html = message["html"]
        else:
            self.send(message)


class PanelWidget(AnyWidget):
    _esm = (Path(__file__).parent / "panel.js").read_text(encoding="utf-8")
    line_id = traitlets.Unicode().tag(sync=True)

    def __init__(self, panel: "Panel") -> None:
        self.panel, self.line, self._css = panel, Line(panel), panel.css
        # anywidget keeps one stylesheet for each id, which is the class's name unless it is given.
        styles = f"bigfoot-{crc32(self._css.encode())}"
        super().__init__(line_id=self.line.model_id, _anywidget_id=styles)
        _close_earlier_run(self)

    def close(self) -> None:
        super().close()
        self.line.close()

    def __getattr__(self, name: str) -> Any:
        """The widget stands for its panel."""
        if name == "panel":
            raise AttributeError(name)
        return getattr(self.panel, name)

    def __repr__(self) -> str:
        return repr(self.panel)


def _close_earlier_run(widget: PanelWidget) -> None:
    """A widget is never freed until it is closed, so close those of a cell that is run again."""
    kernel = getattr(get_ipython(), "kernel", None)
    request = kernel.get_parent() if kernel else {}
    if cell := request.get("metadata", {}).get("cellId"):
        run = request["header"]["msg_id"]
        earlier_run, widgets = _made_by_cell.get(cell, (run, []))
        while earlier_run != run and widgets:
            old = widgets.pop()
            old.close()
            old.layout.close()
        _made_by_cell[cell] = (run, [*widgets, widget])
