"""Where an answer is given, for each kind of question."""

from typing import TYPE_CHECKING

from markupsafe import Markup

from bigfoot.course.questions import Variant
from bigfoot.course.wording import inline
from bigfoot.display.html import tag
from bigfoot.locale import say

if TYPE_CHECKING:
    pass


def answer_form(variant: Variant, label: str, last: str = "") -> Markup:
    """The box or the choices, and the button that sends them as the action "answer"."""
    send = tag("button.bf-button.primary", label, type="submit")
    if variant.kind == "choice":
        # Sent by place, since a choice's id may say whether it is the right one.
        options = [
            tag(
                "label",
                tag("input", type="radio", name="answer", value=place, checked=choice == last),
                tag("span", inline(words)),
            )
            for place, (choice, words) in enumerate(variant.choices.items())
        ]
        group = tag("div.bf-choices", options, role="radiogroup", aria_label=say("course.choose"))
        return tag("form", group, send, data_do="answer")
    box = tag("input", name="answer", value=last, size=12, autocomplete="off", spellcheck="false")
    form = tag("span.bf-note", say(f"course.form.{variant.kind}", n=variant.places))
    return tag(
        "form.bf-line",
        tag("label", say("course.your_answer"), " ", box),
        send,
        form,
        data_do="answer",
    )


def typed_in(variant: Variant, fields: dict[str, str]) -> str:
    """What `answer_form` sent: the typed text, or the id of the choice."""
    typed = fields.get("answer", "")
    if variant.kind == "choice":
        return {str(i): choice for i, choice in enumerate(variant.problem.choices)}.get(typed, "")
    return typed
