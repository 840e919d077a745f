"""The tab on which a teacher puts a quiz together, from the kit's questions and their own."""

from contextlib import suppress
from itertools import count
from pathlib import Path

from markupsafe import Markup

from bigfoot import files
from bigfoot.classroom import labels
from bigfoot.classroom.desk.form import Form
from bigfoot.classroom.desk.own_question import OwnQuestion
from bigfoot.classroom.desk.tabs import Tab
from bigfoot.classroom.jobs import Done
from bigfoot.course.outlines import outlines
from bigfoot.course.panels.forms import blank
from bigfoot.course.panels.styles import STYLES
from bigfoot.course.questions import Template, Variant
from bigfoot.course.questions.wording import inline, prose
from bigfoot.course.quiz import Quiz, quiz_from, quiz_of, read_quiz, toml_of
from bigfoot.course.quiz.reader import KEYS
from bigfoot.course.quiz.sections import Section
from bigfoot.course.routes import ROUTES
from bigfoot.display.html import button, folded, join, switch, tag
from bigfoot.display.panel import Upload
from bigfoot.locale import say
from bigfoot.toml import Toml


class QuizTab(Tab):
    name = "quiz"
    styles = ("classroom/desk/quiz.css", *STYLES)

    def __init__(self, form: Form) -> None:
        super().__init__(form)
        self._own, self._source = OwnQuestion(form.typed), "kit"
        self._tables: list[Toml] = []
        self._questions: list[Template] = []
        self._editing: int | None = None
        self._student = 1  # whose numbers the preview shows
        self._opened = ""  # the name of the quiz that was opened or last saved here
        self._draft = form.folder / files.HIDDEN_FOLDER / "unsaved_quiz.toml"
        with suppress(OSError, ValueError):
            self._open(read_quiz(self._draft))

    def _open(self, quiz: Quiz) -> None:
        tables = Section(quiz.table, ("version", "title", "question")).tables("question")
        self._tables = [Section(table, KEYS).tidied for table in tables]
        self._questions = list(quiz.questions.values())
        self.form.typed["quiz_title"] = quiz.title if "title" in quiz.table else ""

    def _change(self, tables: list[Toml]) -> None:
        """Nothing changes unless the result is a quiz. It is kept at once, against a restart."""
        quiz = quiz_of("draft", {"question": tables}) if tables else None
        self._tables, self._editing = tables, None
        self._questions = list(quiz.questions.values()) if quiz else []
        with suppress(OSError):
            files.write(self._draft, toml_of(self.form.text("quiz_title"), tables))

    def on_quiz_look(self, _: str) -> None:
        """Drawing anew shows another topic, or the preview of what has been typed."""

    def on_quiz_source(self, source: str) -> None:
        self._source = source

    def on_quiz_other(self, _: str) -> None:
        self._student += 1

    def on_quiz_use(self, name: str) -> None:
        lesson, _, id = name.partition(".")
        taken = any(question.id == id for question in self._questions)
        self._change([*self._tables, {"use": name} | ({"id": f"{lesson}_{id}"} if taken else {})])

    def on_quiz_add(self, _: str) -> None:
        tables, place = list(self._tables), self._editing
        if place is None:
            tables.append(self._typed_table())
        else:
            tables[place] = self._typed_table()
        self._change(tables)
        self._own.open({})

    def on_quiz_edit(self, place: str) -> None:
        if not self._own.is_blank and self._editing is None:
            raise ValueError(say("desk.quiz.not_added"))
        self._editing, self._source = int(place), "own"
        self._own.open(self._tables[self._editing])

    def on_quiz_clear(self, _: str) -> None:
        self._editing = None
        self._own.open({})

    def on_quiz_remove(self, place: str) -> None:
        self._change([table for n, table in enumerate(self._tables) if n != int(place)])

    def on_quiz_up(self, place: str) -> None:
        tables = list(self._tables)
        tables.insert(int(place) - 1, tables.pop(int(place)))
        self._change(tables)

    def on_quiz_open(self, _: str) -> None:
        if not (paths := self.form.paths("quizzes")):
            raise ValueError(say("desk.quiz.which"))
        self._open(quiz := read_quiz(paths[-1]))
        self._opened = self.form.typed["quiz_name"] = quiz.name
        self.on_quiz_clear("")

    def _typed_table(self) -> Toml:
        ids = {question.id for question in self._questions}
        return self._own.table(next(f"q{n}" for n in count(1) if f"q{n}" not in ids))

    def run(self) -> Done:
        if not self._own.is_blank:
            raise ValueError(say("desk.quiz.not_added"))
        if not self._tables:
            raise ValueError(say("desk.quiz.none"))
        title = self.form.text("quiz_title")
        text = toml_of(title, self._tables)
        name = (self.form.text("quiz_name") or title or "quiz").removesuffix(".toml")
        quiz = quiz_from(f"{name}.toml", text.encode())
        path = self.form.out() / f"{quiz.name}.toml"
        kept = self._make_way(path, text, quiz.name)
        files.write(path, text)
        self._opened = quiz.name
        self.form.give("quizzes", [Upload(path.name, text.encode())])
        return Done([say("desk.quiz.saved", name=path.name), *kept], [path])

    def _make_way(self, path: Path, text: str, name: str) -> list[str]:
        """A quiz is known by its file's name, so an edit takes that name and the old file moves."""
        if not path.exists() or (old := path.read_bytes()) == text.encode():
            return []
        if name != self._opened:
            raise ValueError(say("desk.quiz.exists", name=path.name))
        earlier = files.write_new(path.with_stem(f"{path.stem}-earlier"), old)
        return [say("desk.quiz.earlier", name=earlier.name)]

    def draw(self) -> Markup:
        sources = {source: say(f"desk.quiz.source.{source}") for source in ("kit", "own")}
        names = [
            tag(
                "label",
                tag("b", say(f"desk.quiz.{name}")),
                tag("input", name=name, value=self.form.typed.get(name, ""), autocomplete="off"),
            )
            for name in ("quiz_title", "quiz_name")
        ]
        saved = self.form.boxes("quizzes"), button(say("desk.quiz.open"), "quiz_open")
        return join(
            tag("div", switch(say("desk.quiz.add_from"), sources, self._source, "quiz_source")),
            tag(
                "div",
                self._kit() if self._source == "kit" else self._editor(),
                data_key=self._source,
            ),
            tag(
                "fieldset",
                tag("legend", say("desk.quiz.so_far", n=len(self._tables))),
                self._list(),
            ),
            tag("div.bf-quiz-names", names),
            folded(say("desk.quiz.go_on"), saved),
        )

    def _kit(self) -> Markup:
        groups = _topics()
        topics = {key: each for group in groups.values() for key, each in group.items()}
        chosen = self.form.typed.get("quiz_topic") or next(iter(topics))
        options = [
            tag(
                "optgroup",
                (
                    tag("option", t, value=key, selected=key == chosen)
                    for key, (t, _) in group.items()
                ),
                label=label,
            )
            for label, group in groups.items()
        ]
        menu = tag("select", options, name="quiz_topic", data_do="quiz_look")
        used = {table.get("use") for table in self._tables}
        rows = []
        for question in topics[chosen][1]:
            name = f"{question.lesson}.{question.id}"
            label = say("desk.quiz.added" if name in used else "desk.quiz.use")
            add = button(
                label,
                "quiz_use",
                name,
                disabled=name in used,
                aria_label=f"{label}: {question.title}",
            )
            shown = folded(question.title, _preview(question.variant("1")))
            rows.append(tag("li", shown, add, data_key=name))
        return join(
            tag("label", tag("b", say("desk.quiz.topic")), " ", menu), tag("ul.bf-quiz-list", rows)
        )

    def _editor(self) -> Markup:
        preview, works = tag("p.bf-note", say("desk.quiz.no_preview")), False
        if not self._own.is_blank:
            try:
                (question,) = quiz_of("draft", {"question": self._typed_table()}).questions.values()
                preview, works = _preview(question.variant(str(self._student))), True
            except ValueError as error:
                preview = tag("p.bf-notice", error.__context__ or error)  # not "question 1: …"
        done = say("desk.quiz.add" if self._editing is None else "desk.quiz.keep")
        buttons = tag(
            "div.bf-line",
            button(done, "quiz_add", look=".primary"),
            button(say("desk.quiz.other"), "quiz_other", disabled=not works, data_repeat=True),
            button(say("desk.quiz.clear"), "quiz_clear", look=".quiet"),
        )
        shown = tag("div", tag("b", say("desk.quiz.preview")), tag("div", preview), buttons)
        return tag("div.bf-columns", self._own.draw(), shown)

    def _list(self) -> Markup:
        rows = []
        for place, (question, table) in enumerate(zip(self._questions, self._tables, strict=True)):
            actions = ["edit"] * ("use" not in table) + ["up"] * (place > 0) + ["remove"]
            buttons = [
                button(
                    label := say(f"desk.quiz.{action}"),
                    f"quiz_{action}",
                    place,
                    ".quiet",
                    aria_label=f"{label}: {question.title}",
                )
                for action in actions
            ]
            title = tag("span", labels.numbered(place + 1, question.title))
            rows.append(tag("li", title, tag("span", buttons)))
        return tag("ul.bf-quiz-list", rows) if rows else tag("p.bf-note", say("desk.quiz.none"))


def _topics() -> dict[str, dict[str, tuple[str, list[Template]]]]:
    """The lessons, and each syllabus's items: a group's name -> key -> title and questions."""
    by_lesson = {
        each.name: (labels.numbered(each.number, each.title), list(each.questions.values()))
        for each in outlines()
    }
    return {say("desk.lessons"): by_lesson} | {
        route.title: {
            f"{name} {item.code}": (f"{item.code} {item.title}", list(item.questions))
            for item in route.items
        }
        for name, route in ROUTES.items()
    }


def _preview(variant: Variant) -> Markup:
    label = variant.template.mistake_label
    mistakes = [
        tag("li", inline(say("paper.mistake", value=variant.written(value), label=label(name))))
        for name, value in variant.mistakes.items()
        if not variant.choices
    ]
    return tag(
        "div.bf-lesson.bf-quiz-preview",
        prose(variant.text),
        variant.picture,
        tag("ol", (tag("li", inline(text)) for text in variant.choices.values()), type="a"),
        blank(variant),
        tag("p.bf-notice.good", inline(say("desk.quiz.answer", answer=variant.answer_text))),
        tag("ul.bf-note", mistakes),
    )
