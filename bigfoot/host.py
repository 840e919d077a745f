"""What the kit needs to know of the program that runs it: Jupyter, a web page or JupyterLite."""

from collections.abc import Callable
from contextvars import ContextVar


class Host:
    """The program that runs the kit and shows its panels. This one is Jupyter, on a computer."""

    has_widgets = True  # a public call returns an ipywidget, and not the bare panel
    has_folder = True  # files lie in a folder that the user, and other programs, can open
    storing = True  # what is written to a file will still be there tomorrow
    slowness = 1.0  # how many times as long as usual Python takes

    def asked(self, key: str) -> str:
        """A setting in the link by which the user came."""
        return ""

    def click(self, work: Callable[[], object]) -> None:
        """Carry out a click."""
        work()

    def show(self, send: Callable[[], object]) -> None:
        """Send a drawing or a download to the browser."""
        send()


# A notebook's `bf.play()` has no argument for its host, so any other host sets this before it runs
# a cell. A panel keeps the host under which it was made, so one process can serve several.
HOST: ContextVar[Host] = ContextVar("host", default=Host())  # noqa: B039
