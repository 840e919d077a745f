"""An argument as words beside a picture: a row of dots for each fact, a column for each nest."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from bigfoot.display.art import icon
from bigfoot.display.cards import clue_chip, token
from bigfoot.display.html import flags, join, picture, tag
from bigfoot.locale import paragraph, say
from bigfoot.logic.facts import Fact, Marks
from bigfoot.logic.reasons import Supposition
from bigfoot.logic.steps import Step
from bigfoot.logic.sums import Sum, less
from bigfoot.logic.wording import quoted


def argument(steps: Sequence[Step]) -> Markup:
    """Steps in order, numbered if there are several."""
    if len(steps) == 1:
        return step_shown(steps[0])
    return tag("ol.bf-argument", (tag("li", step_shown(step)) for step in steps))


def step_shown(step: Step, conclusion: bool = True) -> Markup:
    """A step's words and picture. Without its conclusion, the last move is left to the reader."""
    *reasons, last = step.sentences
    ending = tag("b", last) if conclusion else say("argue.so_what")
    words = Markup(say("list.sentences", first="{}", second="{}")).format(
        paragraph(reasons), ending
    )
    return tag("div.bf-step", tag("p", words), step_picture(step, conclusion))


def fact_chip(fact: Fact) -> Markup:
    """A reading, or the total, in small."""
    if reading := fact.reading:
        return clue_chip(reading.sensor, reading.value, reading.found)
    name = say("argue.picture.total")
    return tag("span.bf-chip.total", name, token(fact.low), role="img", aria_label=quoted(fact))


def step_picture(step: Step, conclusion: bool = True) -> Markup:
    """The nests that each fact counts, with those that cancel struck out."""
    if not step.facts:
        return Markup()
    nests = sorted({nest for fact in step.facts for nest in fact.counted})
    match step.reason:
        case Sum() as found:
            rows = list(_added_up(found, nests, step.known))
        case Supposition() as supposition:
            rows = list(_supposed(supposition, nests, step.known))
        case _:
            rows = [_row(fact_chip(f), nests, f.counted, step.known) for f in step.facts]
    if conclusion:
        rows.append(_marks_row(say("argue.picture.so"), nests, step.settled, "so"))
    known = step.known
    heads = [
        tag(f"th{flags(his=nest in known.his, empty=nest in known.empty)}", nest, scope="col")
        for nest in nests
    ]
    left = tag("th.left", say("argue.picture.left"), scope="col")
    head = tag("thead", tag("tr", tag("td"), heads, left))
    # The words say all that the picture does, and are easier to hear than a table of dots.
    return tag("div.bf-tally", tag("table", head, tag("tbody", rows)), aria_hidden="true")


def _added_up(found: Sum, nests: list[str], known: Marks) -> Iterator[Markup]:
    first, second = found.sides
    several = len(first.facts + second.facts) > 1
    for side, sign in ((first, "+"), (second, "−")):
        to_strike = found.shared
        for fact in side.facts:
            struck = less(fact.counted, less(fact.counted, to_strike))
            to_strike = less(to_strike, struck)
            bound, value = ("≥", fact.low) if side is found.added else ("≤", fact.high)
            left = f"{bound if fact.low < fact.high else ''}{value - fact.count(known.his)}"
            label = join(tag("b.sign", sign) if several else None, fact_chip(fact))
            yield _row(label, nests, fact.counted, known, struck, left)
    if several:
        more, fewer = less(first.open, second.open), less(second.open, first.open)
        cells = [tag("td", _signed(more.count(nest) - fewer.count(nest))) for nest in nests]
        bound = "" if found.exact else "≥" if first is found.added else "≤"
        left = tag("td.left", f"{bound}{first.left - second.left}".replace("-", "−"))
        yield tag("tr.rest", tag("th", "="), cells, left)


def _signed(n: int) -> str:
    return f"{n:+}".replace("-", "−") if n else ""


def _supposed(reason: Supposition, nests: list[str], known: Marks) -> Iterator[Markup]:
    yield _marks_row(say("argue.picture.suppose"), nests, reason.supposed, "supposed")
    known |= reason.supposed
    for link in reason.links:
        last = link is reason.links[-1]
        if not last:
            known |= link.settled
        for fact in link.facts:
            yield _row(fact_chip(fact), nests, fact.counted, known, left="✗" if last else "")


def _row(
    label: Markup, nests: list[str], counted: str, known: Marks, struck: str = "", left: str = ""
) -> Markup:
    cells = []
    for nest in nests:
        times, cancelled = counted.count(nest), struck.count(nest)
        if nest in known.his:
            dots = [icon("footprint")] * times
        elif nest in known.empty:
            dots = [tag("span.gone", "✕")] * bool(times)
        else:
            dots = [tag("i.struck")] * cancelled + [tag("i")] * (times - cancelled)
        cells.append(tag("td", dots))
    return tag("tr", tag("th", label), cells, tag("td.left", left))


def _marks_row(label: str, nests: list[str], marks: Marks, look: str) -> Markup:
    signs = dict.fromkeys(marks.his, tag("td.his", icon("footprint")))
    signs |= dict.fromkeys(marks.empty, tag("td.empty", "✕"))
    cells = [signs.get(nest, tag("td")) for nest in nests]
    return tag(f"tr.{look}", tag("th", label), cells, tag("td"))


picture.register(Step, step_shown)
