"""Joins JupyterLite's kernel to the site's store. web/kernel.js calls this as the kernel starts."""

import asyncio
import json
import os
import sys
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from bigfoot.locale import say
from bigfoot.site.host import Promise, settle_in
from bigfoot.site.link import Link

# Runs some work between reading the store and writing it, and tells whether that was stored.
Turn = Callable[[Callable[[], object]], Awaitable[bool]]


class OnlyInstalled:
    """These have no wheel for a browser on PyPI, so `%pip install` is no advice."""

    def find_spec(self, name: str, *_: object) -> None:
        if name in ("numpy", "matplotlib"):
            raise ModuleNotFoundError(say("error.needs_kit", library=name), name=name)


def prepare(link: str, turn: Turn) -> None:
    settle_in(Link(**json.loads(link)))
    from pyodide_kernel import kernel_instance as kernel  # which starts it

    promise, home = Promise(), Path.cwd()
    run = kernel.run
    held: list[Callable[[], None]] = []
    clicking = False

    async def stored(work: Callable[[], object] = lambda: None) -> None:
        promise.keep(await turn(work))

    async def run_cell(code: str) -> object:
        if Path.cwd() == Path("/drive"):  # where JupyterLite goes if a server isolates its pages
            os.chdir(home)
        await stored()
        try:
            return await run(code)
        finally:
            await stored()

    from bigfoot.display import jupyter  # after the kernel, which stands in for what it lacks

    class StoredLine(jupyter.Line):
        """As on a page, what a click did is shown only once it is stored."""

        def _handle_custom_msg(self, *message: Any) -> None:
            def work() -> None:
                nonlocal clicking
                clicking = True
                try:
                    super(StoredLine, self)._handle_custom_msg(*message)
                finally:
                    clicking = False

            def show(_: object) -> None:
                while held:
                    held.pop(0)()

            asyncio.ensure_future(stored(work)).add_done_callback(show)

        def _to_browser(self, message: dict[str, str]) -> None:
            send = super()._to_browser
            if clicking or held:
                held.append(lambda: send(message))
            else:
                send(message)

    kernel.run = run_cell
    jupyter.Line = StoredLine  # type: ignore[misc]
    sys.meta_path.append(OnlyInstalled())
