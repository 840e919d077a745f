"""The kit's questions as the Quiz tab offers them, and the preview of any question."""

from markupsafe import Markup

from bigfoot.classroom import labels
from bigfoot.course.outlines import outlines
from bigfoot.course.panels.forms import blank
from bigfoot.course.questions import Template, Variant
from bigfoot.course.questions.wording import inline, prose
from bigfoot.course.routes import ROUTES
from bigfoot.display.html import button, folded, join, tag
from bigfoot.locale import say
from bigfoot.toml import Toml


def kit_questions(topic: str, tables: list[Toml]) -> Markup:
    """A menu of topics, and this one's questions. `tables` are those already in the quiz."""
    groups = _topics()
    topics = {key: each for group in groups.values() for key, each in group.items()}
    chosen = topic if topic in topics else next(iter(topics))
    options = [
        tag(
            "optgroup",
            (tag("option", t, value=key, selected=key == chosen) for key, (t, _) in group.items()),
            label=label,
        )
        for label, group in groups.items()
    ]
    menu = tag("select", options, name="quiz_topic", data_do="look")
    used = {table.get("use") for table in tables}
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
        shown = folded(question.title, preview(question.variant("1")))
        rows.append(tag("li", shown, add, data_key=name))
    return join(
        tag("label", tag("b", say("desk.quiz.topic")), " ", menu), tag("ul.bf-quiz-list", rows)
    )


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


def preview(variant: Variant) -> Markup:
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
