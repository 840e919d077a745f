"""A puzzle's facts as a grid: a row for each, with the letter of every nest that it counts."""

from collections.abc import Collection, Sequence

from markupsafe import Markup

from bigfoot.display.argument import fact_chip
from bigfoot.display.art import icon, symbol
from bigfoot.display.html import flags, tag, unseen
from bigfoot.engine.rules import Rules
from bigfoot.locale import say
from bigfoot.logic.facts import Fact, Marks
from bigfoot.logic.wording import counted_by, quoted, stated, tidy

STYLES = ("display/styles/argument.css", "display/styles/grids.css")


def fact_rows(
    rules: Rules,
    facts: Sequence[Fact],
    marks: Marks,
    chosen: Collection[Fact] = (),
    action: str = "",
) -> Markup:
    """The facts, with what each still needs. With an `action`, each is a button: its number."""
    rows = []
    for number, fact in enumerate(facts):
        look, status = _status(fact, marks)
        parts = (
            tag("span.bf-fact-name", fact_chip(fact), aria_hidden="true"),
            tag(
                "span.bf-cells", (_cell(fact, n, marks) for n in rules.letters), aria_hidden="true"
            ),
            unseen(_spoken(fact)),
            tag("span.bf-needs", status),
        )
        name = f".bf-fact.{look}{flags(chosen=fact in chosen)}"
        if not action:
            rows.append(tag(f"div{name}", parts))
            continue
        does = {"data_do": action, "data_value": number, "data_repeat": True}
        does["aria_pressed"] = fact in chosen
        rows.append(tag(f"button{name}", parts, type="button", **does))
    return tag("div.bf-facts", rows, role="group", aria_label=say("puzzle.facts"))


def _spoken(fact: Fact) -> str:
    key = "argue.from" if fact.reading else "argue.stop"
    return tidy(say(key, opening=quoted(fact), nests=counted_by(fact.counted)))


def _status(fact: Fact, marks: Marks) -> tuple[str, str]:
    left = fact.low - fact.count(marks.his)
    if not fact.allows(marks):
        return "broken", say("puzzle.too_many" if left < 0 else "puzzle.too_few")
    if not {*fact.counted} - {*marks.letters}:
        return "done", say("puzzle.met")
    return "open", say("puzzle.needs", n=left)


def _cell(fact: Fact, nest: str, marks: Marks) -> Markup:
    if not (times := fact.counted.count(nest)):
        return tag("span")
    look = flags(counted=True, his=nest in marks.his, empty=nest in marks.empty)
    return tag(f"span{look}", nest, tag("small", f"×{times}") if times > 1 else None)


def scratch_grid(rules: Rules, facts: Sequence[Fact], ticked: str = "") -> Markup:
    """The facts, with boxes to tick or to pencil in. A form around it sends the letters of his.

    It is built by columns, so that a stylesheet alone can shade the column of a ticked nest.
    """
    names = tag(
        "div.names",
        tag("span"),
        (tag("span", fact_chip(fact)) for fact in facts),
        (tag("span", say(f"mark.{mark}")) for mark in ("his", "empty")),
        aria_hidden="true",
    )
    columns = [
        tag(
            "div",
            tag("span.head", tag("b", nest.letter), tag("span", map(symbol, nest.terrains))),
            (tag("span", _cell(f, nest.letter, Marks()), aria_hidden="true") for f in facts),
            _tick(
                nest.letter,
                "his",
                icon("footprint"),
                name=nest.letter,
                checked=nest.letter in ticked,
            ),
            _tick(nest.letter, "empty", "✕"),
        )
        for nest in rules.nests
    ]
    return tag("div.bf-scratch", map(unseen, map(_spoken, facts)), names, columns)


def _tick(nest: str, mark: str, sign: object, **more: object) -> Markup:
    label = say(f"argue.{mark}", nests=nest, n=1)
    box = tag("input.bf-unseen", type="checkbox", aria_label=label, **more)
    return tag(f"label.{mark}", box, tag("span", sign, aria_hidden="true"))


def case_shown(rules: Rules, his: str, facts: Sequence[Fact], star: str = "") -> Markup:
    """A case, and what each fact counts in it. `star` is the nest to look at."""
    marks = Marks(his, "".join(nest for nest in rules.letters if nest not in his))
    nests = [
        tag(
            f"span{flags(his=nest in his, star=nest == star)}",
            tag("b", nest),
            icon("footprint") if nest in his else "✕",
        )
        for nest in rules.letters
    ]
    strip = tag("div.bf-case", nests, role="img", aria_label=stated(marks))
    return tag("div.bf-case-shown", strip, fact_rows(rules, facts, marks))
