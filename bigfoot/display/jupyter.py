"""A panel as an ipywidget. No other module of a screen knows about Jupyter."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import traitlets
from anywidget import AnyWidget
from IPython.core.getipython import get_ipython

if TYPE_CHECKING:
    from bigfoot.display.panel import Panel

_made_by_cell: dict[str, tuple[str, list["PanelWidget"]]] = {}


class PanelWidget(AnyWidget):
    _esm = (Path(__file__).parent / "panel.js").read_text(encoding="utf-8")
    html = traitlets.Unicode().tag(sync=True, echo_update=False)

    def __init__(self, panel: "Panel") -> None:
        self.panel, self._css = panel, panel.css
        super().__init__(html=panel.html)
        panel.send = self._to_browser
        self.on_msg(self._from_browser)
        _close_earlier_run(self)

    def _to_browser(self, message: dict[str, str]) -> None:
        if "html" in message:
            self.html = message["html"]
        else:
            self.send(message)

    def _from_browser(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        self.panel.receive(message)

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
            old.on_msg(old._from_browser, remove=True)
        _made_by_cell[cell] = (run, [*widgets, widget])
