"""The teacher's page: what to reteach, how each question went, and which files need a look."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction

from markupsafe import Markup

from bigfoot.classroom.grading import Gradebook, HandIn
from bigfoot.classroom.pages import listed, page
from bigfoot.classroom.roster.reader import Student
from bigfoot.course.diagrams import styles_of
from bigfoot.course.marks import Mark
from bigfoot.course.outlines import Outline
from bigfoot.course.questions import Template
from bigfoot.course.wording import prose
from bigfoot.display.html import join, tag
from bigfoot.display.tabular import meter
from bigfoot.locale import paragraph, percent, say

SECURE = Fraction(3, 4)  # a question needs no reteaching once this share are right first time
MOST_TO_RETEACH = 3  # in each lesson


@dataclass
class Showing:
    """How a class did on one question."""

    lesson: Outline
    question: Template
    marks: list[tuple[Student, Mark]]

    def firsts(self, verdict: str | None) -> int:
        return sum(mark.first == verdict for _, mark in self.marks if not mark.changed)

    @property
    def tried(self) -> int:
        """Opening the solution without an attempt is a try that failed."""
        return sum(bool(mark.first or mark.gave_up) for _, mark in self.marks)

    @property
    def share(self) -> Fraction:
        return Fraction(self.firsts("right"), self.tried) if self.tried else Fraction(1)

    @property
    def mistakes(self) -> list[tuple[str, list[Student]]]:
        """The named mistakes in first attempts, with who made them, the commonest first."""
        made = defaultdict(list)
        for student, mark in self.marks:
            if mark.mistakes and mark.mistakes[0]:
                made[self.question.mistake_label(mark.mistakes[0])].append(student)
        return sorted(made.items(), key=lambda pair: -len(pair[1]))

    @property
    def number(self) -> int:
        return list(self.lesson.questions).index(self.question.id) + 1

    def __str__(self) -> str:
        return say(
            "report.weak",
            lesson=self.lesson.number,
            number=self.number,
            title=self.question.title,
            right=self.firsts("right"),
            tried=self.tried,
            share=percent(self.share),
        )


def showings(book: Gradebook, lesson: Outline) -> list[Showing]:
    given = book.of_lesson(lesson)
    return [
        Showing(lesson, question, [(student, hand_in.marks[id]) for student, hand_in in given])
        for id, question in lesson.questions.items()
    ]


def to_reteach(book: Gradebook) -> list[Showing]:
    """Each lesson's weakest questions, the weakest of all first."""
    weak = []
    for lesson in book.lessons:
        weak += sorted(showings(book, lesson), key=lambda s: s.share)[:MOST_TO_RETEACH]
    return sorted((showing for showing in weak if showing.share < SECURE), key=lambda s: s.share)


def report_page(book: Gradebook) -> str:
    weak = [_reteach(showing) for showing in to_reteach(book)]
    calm = say("report.secure", share=percent(SECURE)) if book.counted else say("report.nothing")
    troubles = [(t.file, say(f"trouble.kind.{t.kind}"), t.why) for t in book.troubles]
    heads = [say(f"report.{name}") for name in ("file", "kind", "why")]
    # The files of grades keep the lessons' names in commands, which are the same in any language.
    numbered = {each.name: say("report.lesson", number=each.number) for each in book.lessons}
    columns = [numbered.get(str(heading), heading) for heading in book.rows[0]]
    return page(
        say("report.title"),
        tag("h1", say("report.reteach")),
        tag("p.bf-note", summary(book), " ", tag("a", say("report.see_files"), href="#files")),
        tag("ol.bf-reteach", weak) if weak else tag("p", calm),
        (_lesson(book, lesson) for lesson in book.lessons if book.of_lesson(lesson)),
        tag("h2", say("report.points")),
        tag("p.bf-note", say("report.scoring")),
        tag("div.bf-wide", listed(columns, book.rows[1:]), tabindex=0),
        tag("p.bf-note", paragraph(book.notes)),
        tag("h2", say("report.files"), id="files"),
        tag("div.bf-files", listed(heads, troubles)) if troubles else tag("p", say("report.clean")),
        styles=[style for lesson in book.lessons for style in styles_of(lesson.name)],
    )


def summary(book: Gradebook) -> str:
    students = len({place for place, _ in book.counted})
    counts = {"graded": len(book.counted), "students": students, "roster": len(book.students)}
    return say("report.summary", files=len({t.file for t in book.troubles}), **counts)


def _reteach(showing: Showing) -> Markup:
    example = showing.question.variant()
    return tag(
        "li",
        tag("b", str(showing)),
        _mistakes(showing, most=2),
        tag(
            "details.bf-lesson",
            tag("summary", say("report.example")),
            prose(example.text),
            example.picture,
            tag("ul", (tag("li", choice) for choice in example.choices.values())),
            prose(example.solution.text),
            example.problem.reveal() if example.problem.reveal else None,
        ),
    )


def _mistakes(showing: Showing, most: int | None = None) -> list[Markup]:
    return [
        tag(
            "details",
            tag("summary", say("report.mistake", label=label, n=len(students))),
            tag("p.bf-note", say("list.semicolon").join(s.name or str(s) for s in students)),
        )
        for label, students in showing.mistakes[:most]
    ]


def _lesson(book: Gradebook, lesson: Outline) -> Markup:
    given = [hand_in for _, hand_in in book.of_lesson(lesson)]
    columns = ("question", "right", "wrong", "untried", "hint", "earned", "mistakes")
    rows = [
        (
            say("report.numbered", number=showing.number, title=showing.question.title),
            join(showing.firsts("right"), meter(showing.firsts("right") / len(given))),
            showing.firsts("wrong"),
            showing.firsts(None),
            sum(mark.hints > 0 for _, mark in showing.marks),
            sum(mark.points for _, mark in showing.marks),
            _mistakes(showing),
        )
        for showing in showings(book, lesson)
    ]
    average = sum(hand_in.points for hand_in in given) / len(given)
    return tag(
        "section.bf-questions",
        tag("h2", say("paper.lesson", number=lesson.number, title=lesson.title)),
        tag("p", say("report.average", n=len(given), average=average, most=len(lesson.questions))),
        listed((say(f"report.column.{name}") for name in columns), rows),
        _exercises(lesson, given),
    )


def _exercises(lesson: Outline, given: list[HandIn]) -> Markup | None:
    rows = []
    for id in lesson.exercises:
        states = [hand_in.work.exercises.get(id) for hand_in in given]
        passed, failed = states.count("passed"), states.count("failed")
        rows.append((lesson.exercise_title(id), passed, failed, len(given) - passed - failed))
    heads = (say(f"report.column.{name}") for name in ("exercise", "passed", "failed", "untried"))
    return listed(heads, rows) if rows else None
