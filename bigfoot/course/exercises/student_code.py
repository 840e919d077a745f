"""A student's function: calling it so that it cannot hang the lesson, and telling what it is."""

import dis
import hashlib
import inspect
import linecache
from collections.abc import Callable
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from bigfoot.players.time_limit import TimeLimit

SECONDS = 4  # for one call: many times what a model solution needs
PATIENCE = 4


class Call(NamedTuple):
    """What one call of a student's function returned, raised and printed."""

    result: object
    error: BaseException | None
    printed: str


def call(function: Callable[..., object], *arguments: object, seconds: float = 0) -> Call:
    """Whatever the function does, this returns."""
    limit = TimeLimit(seconds or SECONDS, PATIENCE)
    try:
        result = limit.supervise(lambda: limit.run(function, *arguments), [function])
    except BaseException as error:  # also sys.exit, and the notebook's stop button
        return Call(None, error, limit.printed.getvalue())
    return Call(result, None, limit.printed.getvalue())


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


def source(function: Any) -> str:
    """The whole cell that defines a function, or in a file its own lines; "" if there are none."""
    try:
        file = inspect.unwrap(function).__code__.co_filename
        text = (
            inspect.getsource(function)
            if Path(file).is_file()
            else "".join(linecache.getlines(file))
        )
    except (AttributeError, OSError, TypeError, ValueError):
        return ""
    return text.strip("\n").encode(errors="replace").decode()
