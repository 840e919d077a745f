"""A progress bar for long runs. It appears after a second, and leaves nothing behind."""

import sys
import time
from typing import Any

from bigfoot.locale import say

PATIENCE = 1.0  # seconds
WIDTH = 20  # characters, in a terminal


class Progress:
    def __init__(self, total: int) -> None:
        self.total = total
        self._due = time.monotonic() + PATIENCE
        self._output: Any = None
        self._written = 0

    def show(self, done: int) -> None:
        if time.monotonic() < self._due:
            return
        self._due = time.monotonic() + PATIENCE / 5
        text = say("simulate.progress", done=done, total=self.total)
        if _in_notebook():
            from IPython.display import DisplayHandle
            from markupsafe import Markup

            if self._output is None:
                # An output that starts and ends empty: a saved notebook keeps no trace of the bar.
                self._output = DisplayHandle()  # type: ignore[no-untyped-call]
                self._output.display({}, raw=True)
            bar = Markup('<label><progress value="{}" max="{}"></progress> {}</label>')
            self._output.update({"text/html": str(bar.format(done, self.total, text))}, raw=True)
        elif sys.stderr and sys.stderr.isatty():
            line = f"[{'#' * (WIDTH * done // self.total):<{WIDTH}}] {text}"
            self._written = len(line.encode())
            print(f"\r{line}", end="", file=sys.stderr, flush=True)

    def close(self) -> None:
        if self._output is not None:
            self._output.update({}, raw=True)
        if self._written:
            print(f"\r{' ' * self._written}\r", end="", file=sys.stderr, flush=True)


def _in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")
