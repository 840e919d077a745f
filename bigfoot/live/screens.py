"""The screens that the server offers, in the order of their tabs. Titles are `live.tab.NAME`."""

from collections.abc import Callable

from bigfoot.live.panel import LivePanel, Viewer
from bigfoot.live.teacher.invite import InvitePanel

MakePanel = Callable[[Viewer], LivePanel]

FOR_TEACHERS: dict[str, MakePanel] = {
    "invite": InvitePanel,
}
# A student reaches one only with a name, on a device that has been let in.
FOR_STUDENTS: dict[str, MakePanel] = {}
