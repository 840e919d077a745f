"""What Jupyter does for a notebook, done for a page: run its cells, and carry its panels' messages.

This runs in the visitor's browser, where web/worker.js calls it.
"""

import ast
import asyncio
import io
import json
import time
import traceback
from collections.abc import Awaitable, Callable
from contextlib import redirect_stdout, suppress
from functools import partial
from pathlib import Path

from markupsafe import Markup

from bigfoot import files, locale
from bigfoot.course import settings
from bigfoot.display.html import framed, stylesheet, tag
from bigfoot.display.panel import HasPanel, Panel
from bigfoot.display.who import BREAK, who_is_at
from bigfoot.host import HOST, PATIENCE, Host
from bigfoot.locale import say
from bigfoot.site.link import Link

# Runs some work between reading the store and writing it, and tells whether that was stored.
Turn = Callable[[Callable[[], object]], Awaitable[bool]]


class BrowserHost(Host):
    """Python inside a visitor's browser, whose files web/store.js keeps."""

    has_folder = False
    slowness = 2.5

    def __init__(self, link: Link) -> None:
        self.link, self.device = link, link.device
        locale.set_language(link.language)
        _write_settings(link)

    def asked(self, key: str) -> str:
        return self.link.given(key)

    def between_clicks(self, work: Callable[[], object]) -> None:
        self.click(work)

    def later(self, seconds: float, work: Callable[[], object]) -> None:
        asyncio.get_event_loop().call_later(seconds, self.between_clicks, work)

    def post(self, address: str, body: str, then: Callable[[str], object]) -> None:
        from network import post  # web/python.js

        reply = asyncio.ensure_future(post(address, body, PATIENCE))
        reply.add_done_callback(lambda _: self.between_clicks(lambda: then(reply.result())))


def _write_settings(link: Link) -> None:
    """Give this folder what a handout's would have."""
    # Kept as typed if possible: working out "1-3" imports every lesson, and can wait for the end.
    typed = link.given("lessons")
    lessons = tuple(link.built) or ((typed,) if typed else ())
    if typed and link.built:
        with suppress(ValueError):  # the front page says what is wrong with it
            lessons = tuple(lesson.name for lesson in link.lessons())
    chosen = settings.Settings(link.class_code, link.language, link.live)
    files.write(Path(settings.NAME), chosen.text(lessons))


class PageHost(BrowserHost):
    """Runs a page's cells, and carries the messages of their panels."""

    has_widgets = False
    turn: Turn  # web/worker.js sets it

    def __init__(self, page: str) -> None:
        given = json.loads(page)
        self._cells: list[str] = given["cells"]
        self._student = given["student"]  # who the last page had, and when they last clicked
        super().__init__(Link(**given["link"]))
        self._names: dict[str, object] = {"__name__": "__main__", "link": self.link}
        self._panels: list[Panel] = []
        self._messages: list[dict[str, object]] = []
        self._who = who_is_at(Path.cwd())
        self._outbox: object = None

    def between_clicks(self, work: Callable[[], object]) -> None:
        self.turn(work)

    def run(self, cell: int) -> None:
        """Run a cell, and show what it prints and the value of its last line, or each of a list."""
        HOST.set(self)
        printed = io.StringIO()
        try:
            with redirect_stdout(printed):
                value = _value(self._cells[cell], self._names)
            shown = value if isinstance(value, list) else [value]
            outputs = [self._output(thing) for thing in shown if thing is not None]
        except Exception as error:
            traceback.print_exc()
            why = say("panel.failed", error=f"{type(error).__name__}: {error}")
            outputs = [{"html": framed(tag("p.bf-notice.bad", why, role="alert"))}]
        if text := printed.getvalue():
            outputs.insert(0, {"html": tag("pre", text)})
        self._messages.append({"cell": cell, "outputs": outputs})
        self._carry_on()
        if self.link.live and not self._outbox:
            self._join_the_class()

    def _join_the_class(self) -> None:
        """Any page sends what is still unsent, and shows what has come from other devices."""
        from bigfoot.course.outbox import outbox_for  # a game's page need not load the course

        if outbox := outbox_for(self._who, settings.read_settings(Path.cwd())):
            self._outbox, outbox.listeners[self] = outbox, None

    def work_changed(self, topic: str) -> None:
        if not topic:
            self.redraw()

    def come_back(self, student: str) -> None:
        """This page was left, and the browser has brought it back as it was."""
        self._student = json.loads(student)
        self._who.doubt()
        self._carry_on()

    def _carry_on(self) -> None:
        """A student who comes straight from another page is not asked for their name again."""
        who, away = self._who, time.time() - self._student["last_active"]
        if not who.confirmed and who.name == self._student["name"] and away < BREAK:
            who.give(who.name)

    def receive(self, panel: int, message: str) -> None:
        self._panels[panel].receive(json.loads(message))

    def redraw(self) -> None:
        self._who.look()
        for panel in self._panels:
            panel.refresh()

    def set_storing(self, storing: bool) -> None:
        self.storing = storing
        self.redraw()

    def take_news(self) -> str:
        messages, self._messages = self._messages, []
        who = self._who
        student = {"name": who.name if who.confirmed else "", "last_active": who.last_active}
        return json.dumps({"messages": messages, "student": student})

    def _output(self, thing: object) -> dict[str, object]:
        if isinstance(thing, Markup):
            return {"html": thing}
        if isinstance(thing, HasPanel):
            thing = thing.panel()
        if not isinstance(thing, Panel):
            draw = getattr(thing, "_repr_html_", lambda: tag("pre", repr(thing)))
            return {"html": draw()}
        number = len(self._panels)
        self._panels.append(thing)
        thing.send = partial(self._send, number)
        # The page already has the styles that all panels share.
        return {"panel": number, "html": thing.html, "css": thing.css.removeprefix(stylesheet())}

    def _send(self, panel: int, message: dict[str, str]) -> None:
        self._messages.append({"panel": panel, **message})


def _value(source: str, names: dict[str, object]) -> object:
    """Run a cell. Its source is one of the kit's notebooks: nothing from a link is ever run."""
    cell = ast.parse(source)
    last = cell.body[-1] if cell.body else None
    if not isinstance(last, ast.Expr):
        exec(source, names)
        return None
    exec(compile(ast.Module(cell.body[:-1], []), "<cell>", "exec"), names)
    return eval(compile(ast.Expression(last.value), "<cell>", "eval"), names)
