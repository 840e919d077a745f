"""A student's function: calling it so that it cannot hang the lesson, and telling what it is."""

import dis
import hashlib
import inspect
import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from itertools import islice
from time import monotonic, process_time
from traceback import walk_stack
from types import CodeType, FrameType, FunctionType
from typing import Any, NamedTuple

from bigfoot.host import HOST

SECONDS = 4  # for one call: many times what a model solution needs
MOST_PRINTED = 400  # characters that are kept
MOST_ITEMS = 100_000  # taken from a generator, which may have no end
# Python 3.11 reports no lines for `while True: pass`, which is a jump on the spot.
_SILENT_LOOP = bytes([dis.opmap["JUMP_BACKWARD"], 1]) if sys.version_info < (3, 12) else b""


class TooLong(BaseException):
    """Not an Exception, so that a student's `except Exception` does not swallow it."""

    def __del__(self) -> None:
        # A bare `except` does, and Python stops tracing once a trace function has raised.
        for if_swallowed in self.args:
            if_swallowed()


class Waits(BaseException):
    """The code called `input`, or asked Python to quit."""


class Call(NamedTuple):
    result: object
    error: BaseException | None
    printed: str


def call(function: Callable[..., object], *arguments: object, seconds: float = 0) -> Call:
    """Whatever the function does, this returns."""
    printed = _Start()
    try:
        with redirect_stdout(printed), _unattended(function):
            result = _in_time(function, arguments, seconds or SECONDS * HOST.get().slowness)
    except BaseException as error:  # also sys.exit, and the notebook's stop button
        return Call(None, error, printed.getvalue())
    return Call(result, None, printed.getvalue())


class _Start(io.StringIO):
    """Keeps only the start of what is printed."""

    def write(self, text: str) -> int:
        super().write(text[: max(MOST_PRINTED + 1 - self.tell(), 0)])
        return len(text)


@contextmanager
def _unattended(function: object) -> Iterator[None]:
    """In a notebook, `input` would hold up Run All, and `exit` would end the kernel."""

    def refuse(*_: object) -> None:
        raise Waits

    names = getattr(function, "__globals__", {})
    before = {name: names.get(name) for name in ("input", "exit", "quit")}
    names.update({name: refuse for name, old in before.items() if not inspect.isfunction(old)})
    try:
        yield
    finally:
        for name, old in before.items():
            if old is None:
                names.pop(name, None)
            else:
                names[name] = old


def _in_time(
    function: Callable[..., object], arguments: tuple[object, ...], seconds: float
) -> object:
    """By tracing, since a browser's Python has neither threads nor signals."""
    deadline, worked = monotonic() + seconds, process_time()
    places: dict[FrameType, int] = {}
    running = True

    def trace(frame: FrameType, event: str, _: object) -> Any:
        if event == "call":
            if frame.f_globals.get("__name__") in sys.stdlib_module_names:
                return None  # it would only slow `rng.sample` down
            if _SILENT_LOOP and _SILENT_LOOP in frame.f_code.co_code:
                frame.f_trace_opcodes = True
        if monotonic() > deadline and frame.f_globals is not globals() and overdue():
            # Stop at the top of a loop, which lies outside any `try` in its body.
            step = event == ("opcode" if frame.f_trace_opcodes else "line")
            if event == "call" or (step and frame.f_lasti <= places.get(frame, -1)):
                raise TooLong(trace_again)
            if step:
                places[frame] = frame.f_lasti
        return trace

    def overdue() -> bool:
        # A busy computer is not the student's fault; but a loop that sleeps must end too.
        return process_time() > worked + seconds or monotonic() > deadline + 3 * seconds

    def trace_again() -> None:
        if running:
            for frame, _ in walk_stack(sys._getframe()):
                if frame.f_code is _in_time.__code__:
                    break
                frame.f_trace = trace
            sys.settrace(trace)

    tracer = sys.gettrace()
    sys.settrace(trace)
    try:
        result = function(*arguments)
        return list(islice(result, MOST_ITEMS)) if isinstance(result, Iterator) else result
    finally:
        running = False
        sys.settrace(tracer)


def blank(function: object) -> bool:
    """Whether a function does nothing but return None, as the notebook hands it out."""
    # Each Python compiles that in its own way, so compare with what this one makes of it.
    return isinstance(function, FunctionType) and _steps(function) == _steps(lambda: None)


def _steps(function: Callable[..., object]) -> list[tuple[str, object]]:
    steps = dis.get_instructions(function)
    return [(step.opname, step.argval) for step in steps if step.opname != "NOP"]


def blank_helper(function: Callable[..., object]) -> str:
    """The name of a function that this one calls, however indirectly, and that is still blank."""
    names = getattr(function, "__globals__", {})
    codes = [function.__code__] if inspect.isfunction(function) else []
    for code in codes:  # the list grows as we go
        inner = [const for const in code.co_consts if isinstance(const, CodeType)]
        for name in code.co_names:
            if blank(helper := names.get(name)):
                return name
            if inspect.isfunction(helper) and helper.__globals__ is names:
                inner.append(helper.__code__)
        codes += [found for found in inner if found not in codes]
    return ""


def fingerprint(function: object) -> str:
    """The same for the same code, whichever cell or kernel ran it; "" if it is no function."""

    def parts(code: CodeType) -> list[object]:
        plain = (int, float, str, CodeType)  # a set's text differs from run to run
        constants = [c for c in code.co_consts if isinstance(c, plain)]
        inner = [parts(c) if isinstance(c, CodeType) else c for c in constants]
        return [code.co_name, code.co_code, code.co_names, code.co_varnames, inner]

    if not inspect.isfunction(function):
        return ""
    return hashlib.sha256(repr(parts(function.__code__)).encode()).hexdigest()[:16]
