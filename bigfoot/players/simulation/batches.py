"""Playing numbered games a batch at a time, here or on an executor's workers."""

import copyreg
import sys
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager
from functools import partial
from pickle import PicklingError
from typing import TypeVar

from bigfoot.locale import clip, language, say, speaking

BATCH_SECONDS = 0.1  # long enough to be worth sending to a worker, short enough to interrupt
IN_FLIGHT = 64  # batches handed to an executor at one time

T = TypeVar("T")


def batches(
    play: Callable[[range], T], numbers: range, executor: Executor | None, ahead: int = IN_FLIGHT
) -> Generator[T, None, None]:
    """What `play` gives for each batch, in order. Each is sized by how fast the one before went.

    An executor is handed `ahead` batches at first, and one more for each that comes back.
    """
    if executor is not None and not isinstance(executor, Executor):
        raise ValueError(say("simulate.not_an_executor", value=clip(repr(executor))))
    waiting: deque[Future[tuple[T, float]]] = deque()
    size = 1
    try:
        while numbers or waiting:
            if executor is None:
                batch, speed = _timed(play, numbers[:size], language())
                numbers = numbers[size:]
            else:
                with _sending():
                    while numbers and len(waiting) < min(ahead, IN_FLIGHT):
                        waiting.append(executor.submit(_timed, play, numbers[:size], language()))
                        numbers = numbers[size:]
                    batch, speed = waiting.popleft().result()
            size, ahead = max(1, min(int(speed * BATCH_SECONDS), 2 * size)), ahead + 1
            yield batch
    finally:
        for future in waiting:
            future.cancel()


def _timed(play: Callable[[range], T], numbers: range, code: str) -> tuple[T, float]:
    """A batch, and how many of its numbers were played in a second."""
    start = time.perf_counter()
    with speaking(code):
        return play(numbers), len(numbers) / max(time.perf_counter() - start, 1e-4)


@contextmanager
def _sending() -> Iterator[None]:
    # A player that calls `exit()` in a notebook would drag the whole kernel along to the worker.
    if autocall := sys.modules.get("IPython.core.autocall"):
        copyreg.pickle(autocall.ZMQExitAutocall, lambda _: (partial, (sys.exit,)))
    try:
        yield
    except (BrokenExecutor, PicklingError, AttributeError, TypeError) as error:
        # A player's own errors arrive as PlayerError, so these come from sending it.
        raise ValueError(say("simulate.cannot_send", error=error)) from error


@contextmanager
def progress(games: int) -> Iterator[Callable[[int], None]]:
    """Gives a function that shows how many games are done, wherever a bar can be seen."""
    if "IPython" in sys.modules or (sys.stderr and sys.stderr.isatty()):
        from bigfoot.players.simulation.bar import GamesBar  # the web pages lack tqdm

        with GamesBar(games) as bar:
            yield bar.show
    else:
        yield lambda _: None
