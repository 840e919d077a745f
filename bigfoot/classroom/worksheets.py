"""A lesson's questions on paper, with numbers of their own for each student, and the keys."""

from collections.abc import Sequence
from dataclasses import replace
from string import ascii_lowercase
from typing import NamedTuple

from markupsafe import Markup

from bigfoot.classroom.pages import listed, page
from bigfoot.classroom.roster.reader import Student
from bigfoot.course.diagrams import styles_of
from bigfoot.course.outlines import Outline
from bigfoot.course.questions import Number, Variant
from bigfoot.course.wording import inline, prose
from bigfoot.display.html import join, tag
from bigfoot.engine.belief import Belief
from bigfoot.locale import say

MOST_SHEETS = 1_000


class Sheet(NamedTuple):
    """One lesson for one student. The worksheet and its key are both drawn from this."""

    lesson: Outline
    student: Student | int  # or the number of a version that is for nobody in particular
    class_code: str

    def variants(self) -> list[Variant]:
        who = self.student
        typed = str(who) if isinstance(who, int) else who.id or who.name or who.email
        return [q.variant(typed, self.class_code) for q in self.lesson.questions.values()]

    @property
    def label(self) -> str:
        who = self.student
        return say("paper.version", number=who) if isinstance(who, int) else str(who)

    def heading(self, kind: str) -> Markup:
        lesson = self.lesson
        code = say("paper.class", code=self.class_code) if self.class_code else None
        title = say(f"paper.{kind}", number=lesson.number, title=lesson.title)
        return join(tag("h2", title), tag("p.bf-line.bf-whose", tag("b", self.label), code))


def sheets_page(
    kind: str, lessons: Sequence[Outline], students: Sequence[Student | int], class_code: str
) -> str:
    """`kind` is "worksheet" or "key"."""
    if len(lessons) * len(students) > MOST_SHEETS:
        raise ValueError(say("paper.too_many", most=MOST_SHEETS))
    sheets = [Sheet(lesson, student, class_code) for lesson in lessons for student in students]
    worked = len(students) == 1  # for a whole class, worked solutions would be a ream of paper
    body = [_key(sheet, worked) if kind == "key" else _worksheet(sheet) for sheet in sheets]
    title = say(f"paper.{kind}_title")
    advice = tag("div.bf-how-to-print", tag("h1", title), tag("p", say(f"paper.{kind}_advice")))
    styles = [style for lesson in lessons for style in styles_of(lesson.name)]
    return page(title, advice, body, styles=styles)


def _worksheet(sheet: Sheet) -> Markup:
    questions = [
        tag(
            "div.bf-task",
            tag("h3", say("report.numbered", number=number, title=variant.template.title)),
            prose(variant.text),
            variant.picture,
            tag("ol", (tag("li", inline(text)) for text in variant.choices.values()), type="a")
            if variant.choices
            else None,
            tag("p.bf-blank.answer", say("paper.answer")),
        )
        for number, variant in enumerate(sheet.variants(), 1)
    ]
    name = tag("p.bf-blank", say("paper.name")) if isinstance(sheet.student, int) else None
    classic = Belief()
    sizes = {"hidden": classic.rules.hidden, "nests": len(classic.rules.nests)}
    how = tag("p.bf-note", say("paper.how", hands=len(classic), **sizes))
    whose = tag("p.bf-note", sheet.label)  # so that a second page finds its owner
    return tag("section.bf-page.bf-lesson", sheet.heading("worksheet"), name, how, questions, whose)


def _key(sheet: Sheet, worked: bool) -> Markup:
    rows = []
    for number, variant in enumerate(sheet.variants(), 1):
        label = variant.template.mistake_label
        mistakes = [
            tag("div", say("paper.mistake", value=_written(variant, value), label=label(name)))
            for name, value in variant.mistakes.items()
        ]
        title = say("report.numbered", number=number, title=variant.template.title)
        answer = _written(variant, variant.answer)
        if variant.choices:
            answer = say("paper.choice", letter=answer, text=variant.answer_text)
        solution = None
        if worked:
            reveal = variant.problem.reveal
            solution = tag("div.bf-worked", prose(variant.solution.text), reveal and reveal())
        rows.append((title, tag("b", inline(answer)), join(solution, mistakes)))
    columns = ("question", "answer", "worked" if worked else "mistakes")
    heads = [say(f"paper.column.{name}") for name in columns]
    return tag("section.bf-answers.bf-lesson", sheet.heading("key"), listed(heads, rows))


def _written(variant: Variant, value: Number | str) -> str:
    """A value as a student would write it. For a choice, that is its letter."""
    if variant.choices:
        return ascii_lowercase[list(variant.choices).index(str(value))]
    return replace(variant, problem=replace(variant.problem, answer=value)).answer_text
