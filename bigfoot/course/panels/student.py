"""The first and the last widget of a lesson: the student's name, progress and hand-in."""

from typing import TYPE_CHECKING, NamedTuple

from markupsafe import Markup

from bigfoot.course.finding import PRACTICE, lesson_after, offered
from bigfoot.course.marks import mark, version_in
from bigfoot.course.panels.base import LessonPanel, standing, standing_in_a_test
from bigfoot.course.panels.forms import heading
from bigfoot.course.questions.wording import inline, prose
from bigfoot.course.work import LIMIT, BadHandIn, Work
from bigfoot.display.html import button, file_box, folded, join, tag
from bigfoot.locale import clip, say

if TYPE_CHECKING:
    from bigfoot.course.lessons import Lesson

SIGNS = {"earned": "✓", "solved": "✓", "spent": "✕", "begun": "…", "answered": "•", "new": ""}


class Standing(NamedTuple):
    title: str
    look: str
    words: str


def progress_so_far(lesson: "Lesson", work: Work) -> tuple[list[Standing], str]:
    """Where each question stands, and the total."""
    questions, marks = lesson.outline.questions, mark(work, lesson.outline)
    points, count = sum(each.points for each in marks.values()), len(marks)
    if lesson.outline.test:
        looks = [standing_in_a_test(marks[id], bool(work.records(id)), work.ended) for id in marks]
        words = [say(f"test.standing.{look}") for look in looks]
        total = say("test.total", n=looks.count("answered"), questions=count)
        total = say("test.result", n=points, questions=count) if work.ended else total
    else:
        left = {id: marks[id].left(version_in(work, q).tries) for id, q in questions.items()}
        looks = [standing(marks[id], left[id]) for id in marks]
        words = [say(f"course.standing.{standing(marks[id], n)}", n=n) for id, n in left.items()]
        solved = sum(each.solved for each in marks.values())
        total = say("course.total", solved=solved, questions=count, n=points)
    titles = [question.title for question in questions.values()]
    return list(map(Standing, titles, looks, words)), total


class Start(LessonPanel):
    _brought = ""

    def begin_again(self) -> None:
        self._brought = ""

    def on_bring(self, _: str) -> None:
        self._brought = ""
        for name, data in self._uploads:
            try:
                self._lesson.bring_in(data)
            except ValueError as error:
                newer = isinstance(error, BadHandIn) and error.reason == "newer"
                why = say("bring.unusable") if isinstance(error, BadHandIn) and not newer else error
                raise ValueError(say("bring.refused", name=clip(name), why=why)) from None
        self._brought = say("bring.done", name=self._lesson.student)

    def draw(self) -> Markup:
        lesson = self._lesson
        rows, total = progress_so_far(lesson, lesson.work)
        steps = [
            tag(f"span.{look}", SIGNS[look] or number, title=title)
            for number, (title, look, _) in enumerate(rows, 1)
        ]
        bring = file_box(say("bring.choose"), "bring", 4 * LIMIT, multiple=True)
        brought = tag("p.bf-notice.good", self._brought) if self._brought else None
        saved = "course.saved" if self.host.storing else "site.trouble.unsaved"
        return tag(
            "div.bf-lesson.bf-box.bf-student",
            self.name_line(lesson.class_code),
            tag("p.bf-note", say(saved if lesson.student else "course.why_name")),
            tag("div.bf-line", tag("div.bf-steps", steps, aria_hidden="true"), total),
            tag("p.bf-note", say("test.rules" if lesson.outline.test else "course.scoring")),
            folded(say("bring.title"), bring, look=".bf-bring"),
            tag("div", brought, role="status"),
            self.notices(always=True),
        )


class Finish(LessonPanel):
    records = ("hand_in",)
    _handed: Work | None = None
    _outcome = ""  # what came of handing it in
    _ending = False  # "End the test" was pressed, and waits to be confirmed

    def __init__(self, lesson: "Lesson") -> None:
        self._next = lesson_after(lesson.outline, lesson.folder)
        super().__init__(lesson)

    def begin_again(self) -> None:
        self._handed, self._ending = None, False

    def on_ending(self, _: str) -> None:
        self._ending = not self._ending
        self.move_on()

    def on_hand_in(self, _: str) -> None:
        lesson = self._lesson
        name, text = lesson.progress.hand_in_path.name, lesson.hand_in_text()
        self.download(name, text)
        try:
            lesson.keep_copy(text)
            self._outcome = say("course.handed_in", name=name)
        except ValueError:
            self._outcome = say("course.downloaded", name=name)
        self._handed, self._ending = lesson.work, False

    def draw(self) -> Markup:
        lesson, work = self._lesson, self._lesson.work
        rows, total = progress_so_far(lesson, work)
        exercises = [
            Standing(lesson.outline.exercise_title(id), *_exercise(work.exercises.get(id)))
            for id in lesson.exercises
        ]
        sitting = lesson.outline.test and not work.ended
        if not lesson.student:
            send = prose(say("course.name_first"))
        else:
            send = self._end_test(rows) if sitting else self._hand_in(work)
        return tag(
            "div.bf-lesson.bf-box.bf-student",
            heading(total),
            tag("ol.bf-marks", map(_row, rows)),
            tag("ul.bf-marks", map(_row, exercises)) if exercises else None,
            self.name_line(lesson.class_code),
            tag("div", send),
            self.notices(always=True),
            # Run All leaves the notebook scrolled down to here.
            tag("p.bf-notice.bf-in-jupyter", say("course.scroll_up"), hidden=work.begun),
            None if sitting else self._links(),
        )

    def _end_test(self, rows: list[Standing]) -> Markup:
        blank = sum(row.look == "new" for row in rows)
        if not self._ending:
            end = button(say("test.end"), "ending", look=".primary", disabled=blank == len(rows))
            return tag("div.bf-line.bf-help", end)
        words = say("test.sure_with_blanks", n=blank) if blank else say("test.sure")
        return join(
            tag("p.bf-notice", words, tabindex=-1, data_focus=True),
            tag(
                "div.bf-line.bf-help",
                button(say("test.end_now"), "hand_in", look=".primary"),
                button(say("test.go_on"), "ending", look=".quiet"),
            ),
        )

    def _hand_in(self, work: Work) -> Markup:
        note = None
        if handed := self._handed:
            same = handed.includes(work) and work.predictions == handed.predictions
            if same and work.exercises == handed.exercises:
                note = tag("p.bf-notice.good", inline(self._outcome))
            else:
                note = tag("p.bf-notice", say("course.hand_in_again"))
        send = button(say("course.hand_in"), "hand_in", look=".primary")
        return join(tag("div.bf-line.bf-help", send), tag("div", note, role="status"))

    def _links(self) -> Markup:
        lesson, links = self._lesson, []
        if not lesson.outline.test and offered(PRACTICE, lesson.outline, lesson.folder):
            links.append(tag("a", say("course.go_practise"), href=PRACTICE))
        if self._next:
            words = say("course.next", title=self._next.title)
            links.append(tag("a.next", words, href=self._next.notebook))
        return tag("p.bf-onward", links, hidden=not links)


def _row(row: Standing) -> Markup:
    return tag(f"li.{row.look}", tag("span", row.title), " ", tag("span.bf-standing", row.words))


def _exercise(saved: str | None) -> tuple[str, str]:
    status = saved if saved in ("passed", "failed") else "new"
    return "earned" if status == "passed" else "new", say(f"course.exercise.{status}")
