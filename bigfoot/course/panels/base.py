"""What the panels that show a lesson's saved work share."""

from markupsafe import Markup

from bigfoot.course.marks import Mark
from bigfoot.course.outbox import outbox_of
from bigfoot.course.panels.styles import STYLES
from bigfoot.course.store import WorkStore
from bigfoot.display.html import button, notices, tag
from bigfoot.display.who import StudentPanel, Who
from bigfoot.locale import say


class LessonPanel(StudentPanel):
    """A panel that shows a student's saved work, and is drawn again when that changes."""

    styles = STYLES
    records: tuple[str, ...] = ("claim",)
    ends_a_wait = ("name", "claim")

    def __init__(self, store: WorkStore, who: Who, topic: str = "") -> None:
        """`topic` is the part of the work that it shows; "" if it shows all of it."""
        self._store, self._topic, self._outbox = store, topic, outbox_of(store)
        super().__init__(who)
        store.listen(self)

    def work_changed(self, topic: str) -> None:
        if not topic or self._topic in ("", topic):
            self.refresh()

    @property
    def must_ask(self) -> bool:
        """Whether work with no name is stored here, and the student has yet to say whose."""
        return self.who.follows and self.who.confirmed and self._store.must_ask

    def waiting_for(self) -> Markup | None:
        return super().waiting_for() or self.whose_work(show=True)

    def whose_work(self, show: bool = False) -> Markup | None:
        if not self.must_ask:
            return None
        return tag(
            "div.bf-notice.bf-whose",
            tag("b", say("unnamed.ask", name=self.who.name)),
            self.claim_line(button(say("unnamed.no"), "claim", "no")),
            tabindex=-1,
            data_focus=True,
            data_show=show,
        )

    def claim_line(self, *buttons: Markup) -> Markup:
        """What the work with no name consists of, and the button that takes it."""
        work, outline = self._store.unnamed, self._store.outline
        assert work
        parts = [each.title for id, each in outline.questions.items() if work.records(id)]
        parts += [outline.exercise_title(id) for id in outline.exercises if id in work.exercises]
        what = say("list.semicolon").join(parts) or say("unnamed.predictions")
        mine = button(say("unnamed.yes"), "claim", "yes")
        return tag(
            "div", tag("p", say("unnamed.holds", what=what)), tag("div.bf-line", mine, buttons)
        )

    def on_claim(self, reply: str) -> None:
        if reply == "yes":
            self._store.claim()
        else:
            self._store.disown()

    def notices(self, always: bool = False) -> Markup:
        """Trouble with the saved work. Every panel says so only while it lasts."""
        file = self._store.file
        told = file.notices if always or not (file.saved and file.readable) else []
        return tag("div", notices(told), self._live_class(always), role="status")

    def _live_class(self, always: bool) -> Markup | None:
        """Whether the work has reached the teacher."""
        if not (outbox := self._outbox):
            return None
        if not always:
            return tag("p.bf-note", say("outbox.not_yet")) if outbox.trouble else None
        games = None
        if self.host.has_folder and self.who.name and self.who.confirmed:
            link = {"href": outbox.games_link, "target": "_blank", "rel": "noreferrer"}
            games = tag("a", say("outbox.games"), **link, style="text-decoration: underline")
        look = "" if outbox.needs_attention else ".good"
        return tag(f"p.bf-notice{look}", outbox.status, " ", games)


def is_on_screen(store: WorkStore) -> bool:
    return any(isinstance(listener, LessonPanel) for listener in store.listeners)


def status(store: WorkStore, id: str, mark: Mark, left: int) -> tuple[str, str]:
    """Where a question stands: a CSS class, and the words. A test tells no marks until its end."""
    if store.outline.test:
        work = store.work
        look = ("earned" if mark.points else "spent") if work.ended else "answered"
        look = look if work.records(id) else "new"
        return look, say(f"test.standing.{look}")
    if mark.solved:
        look = "earned" if mark.points else "solved"
    else:
        look = ("begun" if mark.verdicts else "new") if left else "spent"
    return look, say(f"course.standing.{look}", n=left)
