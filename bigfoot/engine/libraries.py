"""numpy and matplotlib come with the installed kit, but not with the one in a browser."""

from collections.abc import Iterator
from contextlib import contextmanager

from bigfoot.locale import say


@contextmanager
def needing(library: str) -> Iterator[None]:
    """Import a library inside this block, and its absence is explained in plain words."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            say("error.needs_kit", library=library), name=error.name
        ) from None
