"""The base of every widget: Python draws HTML, and panel.js passes the clicks back."""

import base64
from collections.abc import Callable
from pathlib import Path
from typing import Any

import traitlets
from anywidget import AnyWidget
from IPython.core.getipython import get_ipython
from markupsafe import Markup

from bigfoot.display.html import SEAM, framed, stylesheet, tag
from bigfoot.locale import language, say, speaking

_made_by_cell: dict[str, tuple[str, list["Panel"]]] = {}


class Panel(AnyWidget):
    """A subclass defines `draw`, and `on_<action>(value)` for each action in its HTML.

    In the HTML, `data-do="action"` goes on a button (its value is `data-value`), a form, a menu or
    an input. The values of the named inputs in the same form arrive in `self._fields`. Also:

    - `data-repeat`: the second click of a double click counts. Otherwise it is dropped.
    - `data-after="500"`: the action happens by itself after so many milliseconds.
    - `data-focus`: takes the keyboard when the control that had it is gone.
    - `data-whole`: when a click makes it appear, the whole panel is scrolled into view.
    - `data-key`: an element whose key changes is made anew, not updated.

    An element wrapped in `html.part` is sent and parsed again only when it changes.
    """

    _esm = (Path(__file__).parent / "panel.js").read_text(encoding="utf-8")
    html = traitlets.Unicode().tag(sync=True, echo_update=False)
    styles: tuple[str, ...] = ()  # files in display/styles
    _position = _drawings = 0
    _acting = False
    _in_browser: int | None = None  # the drawing on which the latest click was made

    def __init__(self) -> None:
        """A subclass calls this last, when it is ready to be drawn."""
        self._language = getattr(self, "_language", language())
        self._fields: dict[str, str] = {}
        self._problem = ""
        self._css = str(stylesheet(*self.styles))
        super().__init__(html=self._drawing())
        self.on_msg(self._receive)
        _close_earlier_run(self)

    def draw(self) -> Markup:
        raise NotImplementedError

    def move_on(self) -> None:
        """Make every click that was aimed at what is now on screen stale."""
        self._position += 1

    def act(self, action: str, value: object = "", /, **fields: str) -> None:
        """Do what a click does."""
        self._fields, self._problem = fields, ""
        self._acting = True
        try:
            self._guarded(lambda: getattr(self, f"on_{action}")(str(value)))
        finally:
            self._acting = False
        self.refresh()

    def refresh(self) -> None:
        if self._acting:
            return  # it is drawn once, when the action is done
        if not self._guarded(lambda: self._show(self._drawing())):
            self.html = str(framed(self._notice()))

    def _show(self, html: str) -> None:
        """A reply to a click names by number the pieces that the browser has already."""
        after, self._in_browser = self._in_browser, None
        if after == self._drawings - 1:
            had = {piece: number for number, piece in enumerate(self.html.split(SEAM))}
            self.send({"after": after, "pieces": [had.get(p, p) for p in html.split(SEAM)]})
            self.set_state({"html": html})  # as if the browser had set it, so that it is not sent
        else:
            self.html = html

    def download(self, name: str, content: str | bytes) -> None:
        """Hand the browser a file to save."""
        data = content.encode() if isinstance(content, str) else content
        self.send({"download": name, "base64": base64.b64encode(data).decode()})

    def _receive(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        self._in_browser = message.get("drawing")
        # A double click sends two messages, and a busy kernel queues them.
        if message.get("position") == self._position:
            self.act(message["action"], message["value"], **message["fields"])
        else:
            self.refresh()

    def _guarded(self, work: Callable[[], object]) -> bool:
        """An exception in a message handler is shown nowhere, so show it in the panel."""
        with speaking(self._language):
            try:
                work()
            except ValueError as error:
                self._problem = str(error)
            except Exception as error:
                self._problem = say("panel.failed", error=f"{type(error).__name__}: {error}")
            else:
                return True
        return False

    def _notice(self) -> Markup:
        return tag("p.bf-notice.bad", self._problem, role="alert", hidden=not self._problem)

    def _drawing(self) -> str:
        self._drawings += 1  # so that every click gets a reply, even if nothing else changed
        with speaking(self._language):
            silent = tag("p.bf-notice.bf-silent", say("panel.silent"), role="alert")
            parts = (silent, self._notice(), self.draw())
            return str(framed(parts, data_position=self._position, data_drawing=self._drawings))

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"


def _close_earlier_run(panel: Panel) -> None:
    """A widget is never freed until it is closed, so close those of a cell that is run again."""
    kernel = getattr(get_ipython(), "kernel", None)
    request = kernel.get_parent() if kernel else {}
    if cell := request.get("metadata", {}).get("cellId"):
        run = request["header"]["msg_id"]
        earlier_run, panels = _made_by_cell.get(cell, (run, []))
        while earlier_run != run and panels:
            old = panels.pop()
            old.close()
            old.layout.close()
            old.on_msg(old._receive, remove=True)
        _made_by_cell[cell] = (run, [*panels, panel])
