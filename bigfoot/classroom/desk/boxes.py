"""The desk's form as HTML."""

from markupsafe import Markup

from bigfoot import files
from bigfoot.classroom import labels
from bigfoot.classroom.desk.form import DEFAULTS, SEVERAL, SUGGESTED, Form
from bigfoot.course.outlines import names
from bigfoot.course.routes import ROUTES, lessons_named
from bigfoot.course.settings import NAME as SETTINGS
from bigfoot.display.html import MOST_SENT, button, file_box, folded, join, select, tag
from bigfoot.engine.rules import PRESETS
from bigfoot.locale import clip, listing, say

MOST_ON_SITE = 200 * files.MEGABYTE  # given at once, where no server stands between
MOST_NAMED = 5  # of the files in a box


class FormBoxes:
    """Draws the boxes that several tabs use, filled with what the teacher has chosen."""

    def __init__(self, form: Form) -> None:
        self._form = form

    def lessons(self) -> Markup:
        routes = [
            button(route.title, "route", name, aria_pressed=self._form.is_on(name))
            for name, route in ROUTES.items()
        ]
        covers = [
            tag("span.bf-note", r.covers) for name, r in ROUTES.items() if self._form.is_on(name)
        ]
        ticks = [
            _tick_box(x.notebook, labels.numbered(x.number, x.title), x.name in self._form.ticked)
            for x in lessons_named(names())
        ]
        chosen = self._form.ticked_quizzes[self._form.tab]
        own = [
            _tick_box(f"{name}.toml", f"{quiz.title} ({name}.toml)", name in chosen)
            for name, quiz in self._form.saved.all().items()
        ]
        return tag(
            "fieldset",
            tag("legend", say("desk.lessons")),
            tag("div.bf-line.bf-routes", tag("span", say("desk.routes")), routes, covers),
            tag("div.bf-desk-lessons", ticks),
            tag("input", type="hidden", name="has_lessons"),
            own and [tag("b", say("desk.saved_quizzes")), tag("div.bf-desk-lessons", own)],
        )

    def row(self, *names: str, **menus: dict[str, str]) -> Markup:
        """A row of labelled boxes. Those that name a place are left out where there is none."""
        shown = [name for name in names if self._form.has_folder or name not in ("folder", "out")]
        boxes = [self._files(n) if n in SUGGESTED else self._box(n, menus.get(n)) for n in shown]
        return tag("div.bf-desk-row", boxes)

    def more(self, *names: str) -> Markup:
        """The boxes that few need, folded away."""
        return folded(say("desk.more"), self.row(*names))

    def _box(self, name: str, menu: dict[str, str] | None) -> Markup:
        box = select(menu, self._form.text(name), name=name) if menu else self._input(name)
        label = tag("label", tag("b", say(f"desk.box.{name}")), box)
        return tag("div", label, tag("p.bf-note", say(f"desk.hint.{name}")))

    def _input(self, name: str, **more: object) -> Markup:
        more = {"placeholder": DEFAULTS.get(name), "autocomplete": "off"} | more
        return tag("input", name=name, value=self._form.typed.get(self._form.key(name), ""), **more)

    def _files(self, name: str) -> Markup:
        title, several = say(f"desk.box.{name}"), name in SEVERAL
        chooser = file_box(
            say("desk.drop_several" if several else "desk.drop"),
            "give",
            MOST_SENT if self._form.has_folder else MOST_ON_SITE,
            data_value=name,
            multiple=several,
            aria_label=say("desk.choose", box=title),
        )
        chosen = self._given(name) if self._form.files_in(name) else self._named(name, title)
        hint = tag("p.bf-note", say(f"desk.hint.{name}"))
        return tag("div", tag("b", title), chooser, tag("div", chosen), hint)

    def _given(self, name: str) -> Markup:
        given = [clip(path.name) for path in self._form.files_in(name)]
        words = listing(given) if len(given) <= MOST_NAMED else say("desk.files", n=len(given))
        forget = button(say("desk.forget"), "forget", name, look=".quiet")
        return tag("p.bf-given", "✓ ", words, " ", forget, role="status")

    def _named(self, name: str, title: str) -> Markup | None:
        """A box for a file's name, which suggests those beside the notebook."""
        if not (self._form.has_folder or name == "rules"):
            return None
        loose = self._form.loose() if name == "hand_ins" else []
        prompt = say("desk.loose", n=len(loose)) if loose else say("desk.or_name")
        listed = f"bf-{id(self)}-{name}"
        box = self._input(
            name, list=listed, aria_label=title, placeholder=DEFAULTS.get(name, prompt)
        )
        options = (tag("option", value=text) for text in self._suggestions(name))
        return join(box, tag("datalist", options, id=listed))

    def _suggestions(self, name: str) -> list[str]:
        paths = sorted(self._form.folder.glob("[!.]*")) if self._form.has_folder else []
        kinds = {
            p.name: "/" if p.is_dir() else p.suffix.lower() for p in paths if p.name != SETTINGS
        }
        found = [file for file, kind in kinds.items() if kind in SUGGESTED[name]]
        return [*found[:100], *(PRESETS if name == "rules" else ())]


def _tick_box(name: str, label: str, on: bool) -> Markup:
    return tag("label", tag("input", type="checkbox", name=name, checked=on, data_do="look"), label)
