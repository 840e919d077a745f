"""The first and the last widget of a lesson: the student's name, progress and hand-in."""

from collections.abc import Iterator
from typing import NamedTuple

from markupsafe import Markup

from bigfoot.course.asking import ScoredQuestion
from bigfoot.course.finding import PRACTICE, lesson_after, offered
from bigfoot.course.marks import mark, version_in
from bigfoot.course.panels.base import LessonPanel, status
from bigfoot.course.panels.forms import heading
from bigfoot.course.questions.wording import inline, on_one_line, prose
from bigfoot.course.store import WorkStore
from bigfoot.course.store.hunts import rungs_of
from bigfoot.course.work import LIMIT, BadHandIn, SavedHunt, Work
from bigfoot.display.html import button, file_box, folded, join, tag
from bigfoot.display.who import Who
from bigfoot.locale import clip, listing, say

SIGNS = {"earned": "✓", "solved": "✓", "spent": "✕", "begun": "…", "answered": "•", "new": ""}
UNSCORED = ("predictions", "exercises", "code", "hunts")


class StatusRow(NamedTuple):
    """Where one question or exercise stands, as a line in the list of them."""

    title: str
    look: str  # a CSS class
    words: str


def progress_so_far(store: WorkStore) -> tuple[list[StatusRow], str]:
    """Where each question stands, and the total."""
    work, unsaved, rows = store.work, store.unsaved_answers, []
    marks = mark(work, store.outline)
    for id, question in store.outline.questions.items():
        left = marks[id].left(version_in(work, question).tries)
        look, words = status(store, id, marks[id], left)
        rows.append(StatusRow(question.title, look, say("test.typed") if id in unsaved else words))
    points, solved = sum(m.points for m in marks.values()), sum(m.solved for m in marks.values())
    if store.in_a_test:
        answered = sum(row.look != "new" for row in rows) + len(unsaved)
        return rows, say("test.total", n=answered, questions=len(rows))
    key = "test.result" if store.outline.test else "course.total"
    return rows, say(key, solved=solved, questions=len(rows), n=points)


class StartPanel(LessonPanel):
    """The top of a lesson: the student's name, their progress, and loading a hand-in."""

    _brought = ""

    def begin_again(self) -> None:
        self._brought = ""

    def on_bring(self, _: str) -> None:
        self._brought = ""
        for name, data in self._uploads:
            try:
                brought = self._store.accepted(data)
            except ValueError as error:
                newer = isinstance(error, BadHandIn) and error.reason == "newer"
                why = say("bring.unusable") if isinstance(error, BadHandIn) and not newer else error
                raise ValueError(say("bring.refused", name=clip(name), why=why)) from None
            self.who.give(brought.student)
            self._store.add(brought)
        self._brought = say("bring.done", name=self.who.name)

    def draw(self) -> Markup:
        store = self._store
        rows, total = progress_so_far(store)
        steps = [
            tag(f"span.{look}", SIGNS[look] or number, title=title)
            for number, (title, look, _) in enumerate(rows, 1)
        ]
        bring = file_box(say("bring.choose"), "bring", 4 * LIMIT, multiple=True)
        brought = tag("p.bf-notice.good", self._brought) if self._brought else None
        saved = "outbox.saved" if self._outbox else "course.saved"
        saved = saved if self.host.storing else "site.trouble.unsaved"
        return tag(
            "div.bf-lesson.bf-box.bf-student",
            self.name_line(store.class_code),
            tag("div", self.whose_work()),
            tag("p.bf-note", say(saved if self.who.name else "course.why_name")),
            tag("div.bf-line", tag("div.bf-steps", steps, aria_hidden="true"), total),
            tag("p.bf-note", say("test.rules" if store.outline.test else "course.scoring")),
            folded(say("bring.title"), bring, look=".bf-bring"),
            tag("div", self._declined()),
            tag("div", brought, role="status"),
            self.notices(always=True),
        )

    def _declined(self) -> Markup | None:
        """A student who said "No" by mistake can still take their work."""
        if self.who.follows and self._store.unnamed and not self._store.must_ask:
            return folded(say("unnamed.title"), self.claim_line(), look=".bf-bring")
        return None


class FinishPanel(LessonPanel):
    """The end of a lesson: each question's points, the hand-in, and the link to the next."""

    records = ("hand_in", "claim")
    _handed: Work | None = None
    _outcome = ""  # what came of handing it in
    _ending = False  # "End the test" was pressed, and waits to be confirmed

    def __init__(self, store: WorkStore, who: Who) -> None:
        self._links = _links(store)
        self._hunts = {rung.name: rung.title for rung in rungs_of(store.outline)}
        super().__init__(store, who)

    def begin_again(self) -> None:
        self._handed, self._ending = None, False

    def on_ending(self, _: str) -> None:
        self._ending = not self._ending
        self.move_on()

    def on_hand_in(self, _: str) -> None:
        store = self._store
        only_ending = store.in_a_test and self._outbox  # the teacher needs no file
        name, text = store.file.hand_in_path.name, store.hand_in_text()
        if only_ending:
            self._ending = False
            return
        self.download(name, text)
        try:
            store.keep_copy(text)
            self._outcome = say("course.handed_in", name=name)
        except ValueError:
            self._outcome = say("course.downloaded", name=name)
        self._handed, self._ending = store.work, False

    def draw(self) -> Markup:
        store, work = self._store, self._store.work
        rows, total = progress_so_far(store)
        exercises = [
            StatusRow(store.outline.exercise_title(id), *_exercise(work.exercises.get(id)))
            for id in store.outline.exercises
        ]
        exercises += [_hunt(title, work.hunts.get(name)) for name, title in self._hunts.items()]
        begun = work.begun or bool(store.drafts)
        if not self.who.name:
            send = prose(say("course.name_first"))
        else:
            send = self._end_test(rows) if store.in_a_test else self._hand_in(work)
        return tag(
            "div.bf-lesson.bf-box.bf-student",
            heading(total),
            tag("ol.bf-marks", map(_row, rows)),
            tag("ul.bf-marks", map(_row, exercises)) if exercises else None,
            self.name_line(store.class_code),
            tag("div", self.whose_work()),
            tag("div", send),
            self.notices(always=True),
            # Run All leaves the notebook scrolled down to here.
            tag("p.bf-notice.bf-in-jupyter", say("course.scroll_up"), hidden=begun),
            None if store.in_a_test else self._links,
        )

    def _end_test(self, rows: list[StatusRow]) -> Markup:
        unsaved = self._store.unsaved_answers
        blank = sum(row.look == "new" for row in rows) - len(unsaved)
        if not self._ending:
            end = button(say("test.end"), "ending", look=".primary", disabled=blank == len(rows))
            return tag("div.bf-line.bf-help", end)
        words = say("test.sure_with_blanks", n=blank) if blank else say("test.sure")
        return join(
            tag(
                "div", self._about(unsaved), tag("p.bf-notice", words), tabindex=-1, data_focus=True
            ),
            tag(
                "div.bf-line.bf-help",
                button(say("test.end_now"), "hand_in", look=".primary"),
                button(say("test.go_on"), "ending", look=".quiet"),
            ),
        )

    def _about(self, unsaved: dict[str, str]) -> Iterator[Markup]:
        """What ending the test does with the answers that are typed and not saved."""
        readable = []
        for number, (id, question) in enumerate(self._store.outline.questions.items(), 1):
            if typed := unsaved.get(id):
                variant = ScoredQuestion(self._store, question).state().variant
                if (reply := variant.check(typed)).verdict == "unclear":
                    title = say("course.question", number=number, title=question.title)
                    why = say("test.unreadable", typed=clip(typed), why=on_one_line(reply.message))
                    yield tag("p.bf-notice.bad", tag("b", title), tag("br"), why)
                else:
                    readable.append(str(number))
        if readable:
            yield tag(
                "p.bf-notice", say("test.unsaved", numbers=listing(readable), n=len(readable))
            )

    def _hand_in(self, work: Work) -> Markup:
        note = None
        if handed := self._handed:
            if handed.includes(work) and all(
                getattr(work, part) == getattr(handed, part) for part in UNSCORED
            ):
                note = tag("p.bf-notice.good", inline(self._outcome))
            else:
                note = tag("p.bf-notice", say("course.hand_in_again"))
        live = self._outbox
        words, look = ("outbox.hand_in", ".quiet") if live else ("course.hand_in", ".primary")
        send = button(say(words), "hand_in", look=look)
        return join(tag("div.bf-line.bf-help", send), tag("div", note, role="status"))


def _links(store: WorkStore) -> Markup:
    links = []
    if not store.outline.test and offered(PRACTICE, store.outline, store.folder):
        links.append(tag("a", say("course.go_practise"), href=PRACTICE))
    if after := lesson_after(store.outline, store.folder):
        links.append(tag("a.next", say("course.next", title=after.title), href=after.notebook))
    return tag("p.bf-onward", links, hidden=not links)


def _row(row: StatusRow) -> Markup:
    return tag(f"li.{row.look}", tag("span", row.title), " ", tag("span.bf-standing", row.words))


def _hunt(title: str, best: SavedHunt | None) -> StatusRow:
    title = say("course.hunt.title", title=title)
    if not best:
        return StatusRow(title, "new", say("course.hunt.new"))
    words = say("course.hunt.best", score=best.points, stars="★" * min(best.stars, 3))
    return StatusRow(title, "earned" if best.stars else "begun", words)


def _exercise(saved: str | None) -> tuple[str, str]:
    status = saved if saved in ("passed", "failed") else "new"
    return "earned" if status == "passed" else "new", say(f"course.exercise.{status}")
