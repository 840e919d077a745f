"""What the teacher has typed and chosen on the desk's tabs."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from markupsafe import Markup

from bigfoot import files
from bigfoot.classroom import jobs, labels
from bigfoot.classroom.desk.roster import RosterReview
from bigfoot.classroom.desk.saved import SavedQuizzes, text_of
from bigfoot.classroom.puzzle_sheets import USUAL_COUNT
from bigfoot.classroom.roster.reader import RosterFile
from bigfoot.course.outlines import Outline, names, outline
from bigfoot.course.quiz import Quiz, read_quiz
from bigfoot.course.routes import ROUTES, lessons_named
from bigfoot.course.settings import NAME as SETTINGS
from bigfoot.display.html import MOST_SENT, button, file_box, folded, join, select, tag
from bigfoot.display.panel import Upload
from bigfoot.engine.rules import PRESETS, RulesLike
from bigfoot.engine.rules.reader import preset_named
from bigfoot.host import HOST
from bigfoot.locale import clip, listing, say

# The boxes that take files, and the kinds that each suggests. A folder's suffix is "/".
SUGGESTED = {
    "hand_ins": (".zip", "/"),
    "roster": (".csv", ".xlsx", ".xls", ".tsv", ".txt"),
    "rules": (".toml",),
    "quizzes": (".toml",),
}
# Several tabs have these boxes, and each its own. Only the class's code and roster are shared.
PER_TAB = ("rules", "quizzes")
SEVERAL = ("hand_ins", "quizzes")  # the boxes that take more than one file
LOOSE = "*.json*"
DEFAULTS = {
    "folder": "handout",
    "out": "grades",
    "variants": "1",
    "count": str(USUAL_COUNT),
    "rules": "classic",
}
MOST_ON_SITE = 200 * files.MEGABYTE  # given at once, where no server stands between
MOST_NAMED = 5  # of the files in a box


class Form:
    """The boxes of the desk's tabs: it draws them, and keeps what is typed or dropped in them."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.typed: dict[str, str] = {}
        self.given: dict[str, list[Path]] = defaultdict(list)
        # On the web site there is no folder to look in: files are given, and downloaded.
        self.has_folder = HOST.get().has_folder
        self.practice_page = ""  # its address, which the web site fills in
        own = folder if self.has_folder else folder / files.HIDDEN_FOLDER / "quizzes"
        self.saved = SavedQuizzes(own)
        self.unsaved_quiz = ""  # the name of one whose changes on the Quiz tab are not in its file
        self.tab = self.action = self.problem = ""  # the tab on screen; the last action; its error
        self.uploads: tuple[Upload, ...] = ()  # the files that came with that action
        self._lessons: dict[str, list[str]] = defaultdict(list)  # ticked on each tab
        self._quizzes: dict[str, list[str]] = defaultdict(list)
        self.review = RosterReview()
        self._scratch = TemporaryDirectory(prefix="bigfoot-")

    def _key(self, name: str) -> str:
        return f"{self.tab}.{name}" if name in PER_TAB else name

    @property
    def _ticked(self) -> list[str]:
        """In the order of a route, if one was chosen."""
        return self._lessons[self.tab]

    def take(self, fields: dict[str, str]) -> None:
        if "has_lessons" in fields:  # a box that is not ticked sends nothing
            ticked = [name for name in names() if fields.get(outline(name).notebook)]
            if set(ticked) != set(self._ticked):
                self._tick(ticked)
            self._quizzes[self.tab] = [n for n in self.saved.all() if fields.get(f"{n}.toml")]
        self.typed |= {self._key(name): text for name, text in fields.items()}

    def choose_quiz(self, name: str) -> None:
        """Tick this saved quiz and no other on every tab, in place of any older file of it."""
        self._quizzes = defaultdict(lambda: [name])
        for key in [key for key in self.given if key.endswith(".quizzes")]:
            self.given[key] = [path for path in self.given[key] if name not in _quiz_at(path)]

    def follow(self, route: str) -> None:
        """Tick a route's lessons and no others, or if they are ticked, none. The tests stay."""
        tests = [name for name in self._ticked if outline(name).test]
        self._tick(tests if self._is_on(route) else [route, *tests])

    def _tick(self, chosen: list[str]) -> None:
        self._ticked[:] = [lesson.name for lesson in lessons_named(chosen)] if chosen else []

    def give(self, name: str, uploads: Iterable[Upload]) -> None:
        """Keep files that came from the browser. Hand-ins add up, and others replace their like."""
        home = Path(self._scratch.name, name) if name == "hand_ins" else self._new_folder()
        paths = [files.write_new(home / _file_name(each.name), each.data) for each in uploads]
        earlier = self._files_in(name) if name in SEVERAL else []
        self.given[self._key(name)] = list({path.name: path for path in earlier + paths}.values())

    def forget(self, name: str) -> None:
        for path in self.given.pop(self._key(name), ()):
            path.unlink(missing_ok=True)

    def _files_in(self, name: str) -> list[Path]:
        return self.given[self._key(name)]

    def _new_folder(self) -> Path:
        return Path(mkdtemp(dir=self._scratch.name))

    # What was chosen

    def text(self, name: str) -> str:
        # Windows puts quotes around a path that is copied.
        return self.typed.get(self._key(name), "").strip().strip('"') or DEFAULTS.get(name, "")

    @property
    def class_code(self) -> str:
        return self.typed.get("class_code", "")

    def out(self, name: str = "") -> Path:
        """Where a job saves: in the folder that this box names, or beside the notebook."""
        home = self.folder if self.has_folder else self._new_folder()
        return home / Path(self.text(name)).expanduser()

    def paths(self, name: str) -> list[Path]:
        """The files that were given to a box, or else those that it names."""
        if self._files_in(name) or not self.text(name):
            return self._files_in(name)
        path = self.folder / Path(self.text(name)).expanduser()
        several = name in SEVERAL and "*" in path.name
        return (sorted(path.parent.glob(path.name)) if several else []) or [path]

    def hand_ins(self) -> list[Path]:
        if paths := self.paths("hand_ins") or self._loose():
            return paths
        raise ValueError(say("desk.no_hand_ins"))

    def _loose(self) -> list[Path]:
        return sorted(self.folder.glob(LOOSE)) if self.has_folder else []

    def lessons(self) -> list[Outline]:
        """Those that are ticked, and the quizzes."""
        if chosen := [*map(outline, self._ticked), *self.quizzes()]:
            return chosen
        raise ValueError(say("desk.no_lessons"))

    def quizzes(self) -> list[Quiz]:
        """Those that are ticked or given."""
        ticked = [name for name in self._quizzes[self.tab] if name in self.saved.all()]
        chosen = {name: read_quiz(self.saved.path(name)) for name in ticked}
        chosen |= {quiz.name: quiz for quiz in jobs.read_quizzes(self.paths("quizzes"))}
        for name in chosen:
            self._check_saved(name)
        return list(chosen.values())

    def known_quizzes(self) -> list[Quiz]:
        """All that hand-ins may be for: of this tab, or else saved, or else of another tab."""
        known: dict[str, Quiz] = {}
        for key, paths in self.given.items():
            for path in paths if key.endswith(".quizzes") else ():
                known |= _quiz_at(path)
        own = {quiz.name: quiz for quiz in jobs.read_quizzes(self.paths("quizzes"), given=True)}
        return list((known | self.saved.all() | own).values())

    def source_of(self, quiz: Quiz) -> str:
        """Which file a quiz is graded by, if the desk has one."""
        self._check_saved(quiz.name)
        if not (saved := self.saved.all().get(quiz.name)):
            return ""
        which = "desk.by_saved" if text_of(saved) == text_of(quiz) else "desk.by_given"
        return say(which, title=quiz.title, name=self.saved.path(quiz.name).name)

    def _check_saved(self, name: str) -> None:
        if name == self.unsaved_quiz:
            raise ValueError(say("desk.unsaved_quiz", name=self.saved.path(name).name))

    def state(self, boxes: Iterable[str]) -> list[object]:
        """All that a job would read from these boxes, to tell when its result is out of date."""
        state: list[object] = []
        for name in boxes:
            state.append(self.text(name))
            with suppress(OSError, ValueError, RuntimeError):
                paths = self.paths(name) if name in SUGGESTED else []
                state += [(path, path.is_file() and path.stat().st_mtime_ns) for path in paths]
            if name == "roster":
                state.append(self.review.file)
            if name == "quizzes":
                saved, ticked = self.saved.all(), self._quizzes[self.tab]
                used = saved if self.tab == "grade" else [each for each in ticked if each in saved]
                state += [(saved[each].table, each == self.unsaved_quiz) for each in used]
        return [*state, *self._ticked]

    def roster(self) -> RosterFile | None:
        return self.review.corrected(paths[0]) if (paths := self.paths("roster")) else None

    def rules(self) -> RulesLike:
        preset = None if self._files_in("rules") else preset_named(self.text("rules"))
        return preset or self.paths("rules")[0]

    # Drawing

    def lesson_boxes(self) -> Markup:
        routes = [
            button(route.title, "route", name, aria_pressed=self._is_on(name))
            for name, route in ROUTES.items()
        ]
        covers = [tag("span.bf-note", r.covers) for name, r in ROUTES.items() if self._is_on(name)]
        ticks = [
            _tick_box(x.notebook, labels.numbered(x.number, x.title), x.name in self._ticked)
            for x in lessons_named(names())
        ]
        own = [
            _tick_box(
                f"{name}.toml", f"{quiz.title} ({name}.toml)", name in self._quizzes[self.tab]
            )
            for name, quiz in self.saved.all().items()
        ]
        return tag(
            "fieldset",
            tag("legend", say("desk.lessons")),
            tag("div.bf-line.bf-routes", tag("span", say("desk.routes")), routes, covers),
            tag("div.bf-desk-lessons", ticks),
            tag("input", type="hidden", name="has_lessons"),
            own and [tag("b", say("desk.saved_quizzes")), tag("div.bf-desk-lessons", own)],
        )

    def problem_of(self, *actions: str) -> Markup | None:
        """The error of one of these actions, to stand beside its button. It is handed out once."""
        if not self.problem or (actions and self.action not in actions):
            return None
        problem, self.problem = self.problem, ""
        return tag("p.bf-notice.bad", problem, role="alert", data_show="first")

    def _is_on(self, route: str) -> bool:
        numbered = [name for name in self._ticked if outline(name).number]
        return numbered == [lesson.name for lesson in ROUTES[route].lessons]

    def boxes(self, *names: str, **menus: dict[str, str]) -> Markup:
        """A row of labelled boxes. Those that name a place are left out where there is none."""
        shown = [name for name in names if self.has_folder or name not in ("folder", "out")]
        boxes = [self._files(n) if n in SUGGESTED else self._box(n, menus.get(n)) for n in shown]
        return tag("div.bf-desk-row", boxes)

    def more(self, *names: str) -> Markup:
        """The boxes that few need, folded away."""
        return folded(say("desk.more"), self.boxes(*names))

    def _box(self, name: str, menu: dict[str, str] | None) -> Markup:
        box = select(menu, self.text(name), name=name) if menu else self._input(name)
        label = tag("label", tag("b", say(f"desk.box.{name}")), box)
        return tag("div", label, tag("p.bf-note", say(f"desk.hint.{name}")))

    def _input(self, name: str, **more: object) -> Markup:
        more = {"placeholder": DEFAULTS.get(name), "autocomplete": "off"} | more
        return tag("input", name=name, value=self.typed.get(self._key(name), ""), **more)

    def _files(self, name: str) -> Markup:
        title, several = say(f"desk.box.{name}"), name in SEVERAL
        chooser = file_box(
            say("desk.drop_several" if several else "desk.drop"),
            "give",
            MOST_SENT if self.has_folder else MOST_ON_SITE,
            data_value=name,
            multiple=several,
            aria_label=say("desk.choose", box=title),
        )
        return tag(
            "div",
            tag("b", title),
            chooser,
            tag("div", self._given(name) if self._files_in(name) else self._named(name, title)),
            tag("p.bf-note", say(f"desk.hint.{name}")),
        )

    def _given(self, name: str) -> Markup:
        given = [clip(path.name) for path in self._files_in(name)]
        words = listing(given) if len(given) <= MOST_NAMED else say("desk.files", n=len(given))
        forget = button(say("desk.forget"), "forget", name, look=".quiet")
        return tag("p.bf-given", "✓ ", words, " ", forget, role="status")

    def _named(self, name: str, title: str) -> Markup | None:
        """A box for a file's name, which suggests those beside the notebook."""
        if not (self.has_folder or name == "rules"):
            return None
        loose = self._loose() if name == "hand_ins" else []
        prompt = say("desk.loose", n=len(loose)) if loose else say("desk.or_name")
        listed = f"bf-{id(self)}-{name}"
        box = self._input(
            name, list=listed, aria_label=title, placeholder=DEFAULTS.get(name, prompt)
        )
        options = (tag("option", value=text) for text in self._suggestions(name))
        return join(box, tag("datalist", options, id=listed))

    def _suggestions(self, name: str) -> list[str]:
        paths = sorted(self.folder.glob("[!.]*")) if self.has_folder else []
        kinds = {
            p.name: "/" if p.is_dir() else p.suffix.lower() for p in paths if p.name != SETTINGS
        }
        found = [file for file, kind in kinds.items() if kind in SUGGESTED[name]]
        return [*found[:100], *(PRESETS if name == "rules" else ())]


def _tick_box(name: str, label: str, on: bool) -> Markup:
    return tag("label", tag("input", type="checkbox", name=name, checked=on, data_do="look"), label)


def _quiz_at(path: Path) -> dict[str, Quiz]:
    with suppress(OSError, ValueError):
        return {(quiz := read_quiz(path, given=True)).name: quiz}
    return {}


def _file_name(name: str) -> str:
    """A name from the browser, with nothing in it that could lead elsewhere."""
    last = name.replace("\\", "/").rpartition("/")[2]
    plain = "".join("_" if c in '<>:"|?*' or not c.isprintable() else c for c in last)
    return plain[-80:] if plain.strip(". ") else "_"
