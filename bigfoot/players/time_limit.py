"""Running code that a student wrote, so that it cannot hang a lesson or a tournament."""

import builtins
import dis
import inspect
import io
import math
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, nullcontext, redirect_stdout
from contextvars import ContextVar, copy_context
from threading import Lock, Thread
from time import monotonic, sleep
from traceback import walk_stack
from types import FrameType
from typing import Any, TypeVar

from bigfoot.host import HOST

MOST_PRINTED = 400  # characters that are kept
GLANCE = 0.1  # seconds between looks at the thread that runs the code
# Python 3.11 reports no lines for `while True: pass`, which is a jump on the spot.
_SILENT_LOOP = bytes([dis.opmap["JUMP_BACKWARD"], 1]) if sys.version_info < (3, 12) else b""
# A Dask worker's other threads are not the student's doing. A browser has only the one.
_cpu_time = getattr(time, "thread_time", time.process_time)

T = TypeVar("T")


class TooLong(BaseException):
    """Not an Exception, so that a student's `except Exception` does not swallow it."""

    def __del__(self) -> None:
        # A bare `except` does, and Python stops tracing once a trace function has raised.
        for if_swallowed in self.args:
            if_swallowed()


class Waits(BaseException):
    """The code called `input`."""


class TimeLimit:
    """Stops a function after `seconds` of computing or sleeping, or `patience` times that in all.

    The second limit is longer because a busy computer is not the student's fault. Do the work
    inside `supervise`, and there call each of the student's functions with `run`.
    """

    def __init__(self, seconds: float, patience: float) -> None:
        self.seconds, self.patience = seconds * HOST.get().slowness, patience
        self.printed = _Start()
        self._expired = False
        self._started, self._worked, self._slept = math.inf, 0.0, 0.0

    def supervise(self, work: Callable[[], T], functions: Iterable[object]) -> T:
        """Do the work in a thread, which can be left behind if it blocks where `run` cannot see."""
        outcome: Future[T] = Future()

        def attempt() -> None:
            _IN_FORCE.set(self)
            try:
                outcome.set_result(work())
            except BaseException as error:
                outcome.set_exception(error)

        turn = nullcontext() if _IN_FORCE.get() else _ONE_AT_A_TIME
        with turn, redirect_stdout(self.printed), _stand_ins(functions):
            try:
                _start(attempt)
                while not outcome.done() and not wait([outcome], GLANCE).done:
                    if monotonic() > self._started + self.patience * self.seconds + GLANCE:
                        raise TooLong
            finally:
                self._expired = True  # so that the notebook's stop button ends the thread too
        return outcome.result()

    def run(self, function: Callable[..., T], *arguments: object) -> T:
        """Call a function. It is stopped by tracing, as a browser has no threads or signals."""
        places: dict[FrameType, int] = {}
        running, top = True, sys._getframe()

        def trace(frame: FrameType, event: str, _: object) -> Any:
            if event == "call":
                module = str(frame.f_globals.get("__name__"))
                if module in sys.stdlib_module_names or module == __name__:
                    return None  # it would only slow `rng.sample` down
                if self._overdue():
                    raise TooLong(trace_again)
                if module.startswith("bigfoot."):
                    return None  # the kit's own loops end
                if _SILENT_LOOP and _SILENT_LOOP in frame.f_code.co_code:
                    frame.f_trace_opcodes = True
            elif self._overdue() and event == ("opcode" if frame.f_trace_opcodes else "line"):
                # Stop at the top of a loop, which lies outside any `try` in its body.
                if frame.f_lasti <= places.get(frame, -1):
                    raise TooLong(trace_again)
                places[frame] = frame.f_lasti
            return trace

        def trace_again() -> None:
            if running:
                for frame, _ in walk_stack(sys._getframe()):
                    if frame is top:
                        break
                    if frame.f_globals is not globals():
                        frame.f_trace = trace
                sys.settrace(trace)

        self._started, self._worked, self._slept = monotonic(), _cpu_time(), 0.0
        tracer = sys.gettrace()
        sys.settrace(trace)
        try:
            result = function(*arguments)
        finally:
            running = False
            sys.settrace(tracer)
            self._started = math.inf
        if self._expired:  # it caught the stop, and returned after all
            raise TooLong
        return result

    def _overdue(self) -> bool:
        allowed, passed = self.seconds - self._slept, monotonic() - self._started
        if passed > allowed and not self._expired:
            worked = _cpu_time() - self._worked
            self._expired = worked > allowed or passed > self.patience * self.seconds
        return self._expired


_IN_FORCE: ContextVar[TimeLimit | None] = ContextVar("time limit", default=None)
_ONE_AT_A_TIME = Lock()  # the stand-ins are the whole process's, and a Dask worker has threads


def _start(attempt: Callable[[], None]) -> None:
    context = copy_context()  # with the language and the host
    try:
        Thread(target=context.run, args=[attempt], daemon=True).start()
    except RuntimeError:  # a browser's Python
        context.run(attempt)


class _Start(io.StringIO):
    """Keeps only the start of what is printed."""

    def write(self, text: str) -> int:
        super().write(text[: max(MOST_PRINTED + 1 - self.tell(), 0)])
        return len(text)


@contextmanager
def _stand_ins(functions: Iterable[object]) -> Iterator[None]:
    """In a notebook, `input` and `sleep` would hold up Run All, and `exit` would end the kernel."""
    swaps: list[tuple[dict[str, Any], str, object]] = [(vars(builtins), "input", _input)]
    modules = [vars(module) for module in (builtins, time, sys.modules["__main__"])]
    for names in modules + [getattr(function, "__globals__", {}) for function in functions]:
        for name, old in list(names.items()):
            if old is sleep:
                swaps.append((names, name, _sleep))
            elif name in ("exit", "quit") and callable(old) and not inspect.isfunction(old):
                swaps.append((names, name, sys.exit))
    before = [(names, name, names[name]) for names, name, _ in swaps]
    try:
        for names, name, new in swaps:
            names[name] = new
        yield
    finally:
        for names, name, old in before:
            names[name] = old


def _input(*_: object) -> None:
    raise Waits


def _sleep(seconds: float) -> None:
    if limit := _IN_FORCE.get():
        limit._slept += max(seconds, 0)
        if limit._overdue() or limit._slept > limit.seconds:
            limit._expired = True
            raise TooLong
    sleep(seconds)
