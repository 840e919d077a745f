"""One tab of the desk."""

from markupsafe import Markup

from bigfoot.classroom.desk.form import Form
from bigfoot.classroom.jobs import Done


class Tab:
    """Its words are `desk.tab.NAME`, `desk.about.NAME` and, for its main button, `desk.go.NAME`.

    A method `on_<action>(value)` takes that action, as in a panel, and may return a `Done` to show.
    """

    name = ""
    styles: tuple[str, ...] = ()

    def __init__(self, form: Form) -> None:
        self.form = form

    def draw(self) -> Markup:
        """The rows of the desk's form."""
        raise NotImplementedError

    def buttons(self) -> Markup | None:
        """What stands beside the main button."""
        return None

    def run(self) -> Done:
        """What the main button does."""
        raise NotImplementedError
