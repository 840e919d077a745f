"""The teacher's desk: hand out, grade, print and try house rules, with no terminal."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from markupsafe import Markup

from bigfoot import files
from bigfoot.classroom import jobs
from bigfoot.classroom.roster.reader import Roster, read_roster
from bigfoot.course.outlines import Outline, outlines
from bigfoot.course.settings import NAME as SETTINGS
from bigfoot.display.html import button, join, switch, tag
from bigfoot.display.panel import Panel
from bigfoot.engine.rules import PRESETS, RulesLike
from bigfoot.engine.rules.reader import preset_named
from bigfoot.locale import say

TABS = ("handout", "grade", "sheets", "cards", "rules")
# The kinds of file that each box suggests. A folder's suffix is "/".
SUGGESTED = {
    "hand_ins": (".zip", "/"),
    "roster": (".csv", ".xlsx", ".tsv", ".txt"),
    "rules": (".toml",),
}
DEFAULTS = {"folder": "handout", "out": "grades", "variants": "1", "rules": "classic"}


class Desk(Panel):
    styles = ("classroom/classroom.css",)

    def __init__(self, folder: Path) -> None:
        self._folder, self._tab = folder, TABS[0]
        self._typed: dict[str, str] = {}  # shared by the tabs, so the roster is named once
        self._done = jobs.Done([], [])
        super().__init__()

    def act(self, action: str, value: object = "", /, **fields: str) -> None:
        if "has_lessons" in fields:  # a box that is not ticked sends nothing
            self._typed |= {lesson.notebook: "" for lesson in outlines()}
        self._typed |= fields
        if action not in ("download", "look"):
            self._done = jobs.Done([], [])
        super().act(action, value, **fields)

    # What was typed

    def _text(self, name: str) -> str:
        # Windows puts quotes around a path that is copied.
        return self._typed.get(name, "").strip().strip('"') or DEFAULTS.get(name, "")

    def _path(self, name: str) -> Path:
        if not self._text(name):
            raise ValueError(say("desk.missing", box=say(f"desk.box.{name}")))
        return self._folder / Path(self._text(name)).expanduser()

    def _lessons(self) -> list[Outline]:
        if chosen := [lesson for lesson in outlines() if self._typed.get(lesson.notebook)]:
            return chosen
        raise ValueError(say("desk.no_lessons"))

    def _roster(self) -> Roster | None:
        columns = self._text("name_column"), self._text("id_column")
        return read_roster(self._path("roster"), *columns) if self._text("roster") else None

    def _rules(self) -> RulesLike:
        return preset_named(self._text("rules")) or self._path("rules")

    # Clicks

    def on_tab(self, tab: str) -> None:
        self._tab = tab

    def on_look(self, _: str) -> None:
        """Drawing anew lists the folder anew."""

    def on_handout(self, _: str) -> None:
        code = self._typed.get("class_code", "")
        self._done = jobs.hand_out(self._path("folder"), self._lessons(), code)

    def on_grade(self, _: str) -> None:
        self._done = jobs.grade_all(self._path("hand_ins"), self._roster(), self._path("out"))

    def on_sheets(self, _: str) -> None:
        who, code = self._roster() or self._text("variants"), self._typed.get("class_code", "")
        sheets, keys = (
            jobs.print_sheets(kind, self._lessons(), who, code, self._folder)
            for kind in ("worksheet", "key")
        )
        self._done = jobs.Done(sheets.sentences, sheets.paths + keys.paths)

    def on_cards(self, _: str) -> None:
        self._done = jobs.print_cards(self._rules(), self._folder)

    def on_rules(self, _: str) -> None:
        self._done = jobs.report_on(self._rules())

    def on_example(self, _: str) -> None:
        self._done = jobs.save_example(self._folder / "house-rules.toml")
        self._typed["rules"] = self._done.paths[0].name

    def on_download(self, place: str) -> None:
        path = self._done.paths[int(place)]
        self.download(path.name, path.read_bytes())

    # Drawing

    def draw(self) -> Markup:
        tab = self._tab
        parts = {
            "handout": ("lessons", "class_code folder"),
            "grade": ("hand_ins roster out", "name_column id_column"),
            "sheets": ("lessons", "class_code roster variants", "name_column id_column"),
            "cards": ("rules",),
            "rules": ("rules",),
        }[tab]
        rows = [
            self._ticks() if part == "lessons" else tag("div.bf-line", map(self._box, part.split()))
            for part in parts
        ]
        buttons = join(
            tag("button.bf-button.primary", say(f"desk.go.{tab}")),
            button(say("desk.example"), "example") if tab == "rules" else None,
            button(say("desk.look"), "look", look=".quiet") if tab != "handout" else None,
        )
        tabs = switch(say("desk.title"), {t: say(f"desk.tab.{t}") for t in TABS}, tab, "tab")
        # The tabs lie inside the form, so that changing tab keeps what has been typed.
        form = tag(
            "form",
            tabs,
            tag("p", say(f"desk.about.{tab}")),
            tag("div.bf-rows", rows, data_key=tab),
            tag("div.bf-line", buttons),
            data_do=tab,
        )
        return tag("div.bf-box.bf-desk", form, tag("div", self._result(), role="status"))

    def _ticks(self) -> Markup:
        ticks = [
            tag(
                "label",
                tag(
                    "input",
                    type="checkbox",
                    name=o.notebook,
                    checked=bool(self._typed.get(o.notebook)),
                ),
                " ",
                say("report.numbered", number=o.number, title=o.title),
            )
            for o in outlines()
        ]
        marker = tag("input", type="hidden", name="has_lessons")
        return tag("fieldset", tag("legend", say("desk.lessons")), ticks, marker)

    def _box(self, name: str) -> Markup:
        listed = f"bf-{id(self)}-{name}" if name in SUGGESTED else None
        box = tag(
            "input",
            name=name,
            value=self._typed.get(name, ""),
            placeholder=DEFAULTS.get(name),
            list=listed,
            autocomplete="off",
        )
        options = [tag("option", value=text) for text in self._suggestions(name)] if listed else []
        return tag(
            "div",
            tag("label", tag("b", say(f"desk.box.{name}")), box),
            tag("p.bf-note", say(f"desk.hint.{name}")),
            tag("datalist", options, id=listed) if listed else None,
        )

    def _suggestions(self, name: str) -> Iterable[str]:
        paths = [path for path in sorted(self._folder.glob("[!.]*")) if path.name != SETTINGS]
        found = [
            p.name for p in paths if ("/" if p.is_dir() else p.suffix.lower()) in SUGGESTED[name]
        ]
        return [*found[:100], *(PRESETS if name == "rules" else ())]

    def _result(self) -> Markup | None:
        sentences, paths = self._done
        if not sentences:
            return None
        downloads = [
            button(say("desk.download", name=path.name), "download", place)
            for place, path in enumerate(paths)
        ]
        where = tag("p.bf-note", say("desk.saved", folder=paths[0].parent)) if paths else None
        lines = (tag("p", sentence) for sentence in sentences)
        return tag("div.bf-notice.good.bf-done", lines, tag("div.bf-line", downloads), where)


def desk(folder: files.StrPath = ".") -> Any:
    """Hand out, grade, print and try house rules. Files are read from, and saved in, `folder`."""
    return Desk(Path(folder).expanduser().resolve()).widget()
