"""A progress bar for long runs. It appears after a second, and leaves nothing behind."""

import sys
from io import StringIO
from typing import Any

from tqdm import tqdm

from bigfoot.locale import say

PATIENCE = 1.0  # seconds


class GamesBar(tqdm):  # type: ignore[type-arg]
    monitor_interval = 0  # or tqdm starts a thread, and a browser's Python has none

    def __init__(self, games: int) -> None:
        ipython = sys.modules.get("IPython")
        in_notebook = ipython is not None and hasattr(ipython.get_ipython(), "kernel")
        super().__init__(
            total=games,
            file=_CellLine() if in_notebook else None,
            disable=None,  # unless there is a screen to write on
            delay=PATIENCE,
            leave=False,
            bar_format="|{bar:20}| {desc}",
        )

    def show(self, done: int) -> None:
        self.set_description_str(say("simulate.progress", done=done, total=self.total), False)
        self.update(done - self.n)


class _CellLine(StringIO):
    """An output that starts and ends empty. tqdm's own widget would stay in a saved notebook."""

    encoding = "utf-8"
    _output: Any = None

    def isatty(self) -> bool:
        return True

    def write(self, text: str) -> int:
        from IPython.display import display

        if self._output is None:
            self._output = display({}, raw=True, display_id=True)  # type: ignore[no-untyped-call]
        self._output.update({"text/plain": text.strip()} if text.strip() else {}, raw=True)
        return len(text)
