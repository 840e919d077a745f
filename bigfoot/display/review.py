"""A review as a picture: the chance of winning as a curve, and a line for each decision."""

from itertools import groupby, pairwise

from markupsafe import Markup

from bigfoot.display.html import picture, tag
from bigfoot.locale import say
from bigfoot.players.coach.reviews import Decision, Review, describe

WIDTH, HEIGHT = 840, 160
LEFT, RIGHT, TOP, BOTTOM = 44, 12, 14, 26  # the margins around the curve
SIGNS = {"sound": "✓", "close": "≈", "harmless": "?", "unlucky": "↓", "lucky": "↑", "mistake": "✗"}


@picture.register
def review_picture(review: Review) -> Markup:
    """Static HTML and SVG. It needs the stylesheet "coach"."""
    margin = say("review.margin", margin=max(1, 100 * review.margin)) if review.margin else None
    sums = [
        (say("review.start"), f"{review.start:.0%}"),
        (say("review.decisions"), _points(review.skill)),
        (say("review.luck"), _points(review.luck)),
        (say("review.end" if review.winner else "review.now"), f"{review.end:.0%}"),
    ]
    return tag(
        "div.bf-review",
        tag(
            "div.bf-review-top",
            tag(
                "p", tag("b", review.headline), tag("br"), tag("span.bf-note", say("review.curve"))
            ),
            tag("dl.bf-sums", (tag("div", tag("dt", name), tag("dd", n)) for name, n in sums)),
        ),
        _curve(review),
        tag("p", _lesson(review)),
        _decisions(review),
        tag("p.bf-note", say("review.method")),
        tag("p.bf-note", margin) if margin else None,
    )


def _lesson(review: Review) -> str:
    """The one decision most worth a second look."""
    numbered = list(enumerate(review.decisions, 1))
    faults = [(n, d) for n, d in numbered if d.verdict in ("mistake", "lucky")]
    if not faults:
        return say("review.no_mistake")
    number, worst = max(faults, key=lambda pair: pair[1].cost.mean)
    move = describe(worst.view, worst.move)
    return say("review.worst", number=number, move=move, why=worst.why)


def _points(change: float) -> str:
    points = round(100 * change)
    return f"{points:+d}".replace("-", "−") if points else "0"


def _curve(review: Review) -> Markup:
    curve = review.curve
    step = (WIDTH - LEFT - RIGHT) / (len(curve) - 1)

    def x(index: float) -> float:
        return round(LEFT + index * step, 1)

    def y(chance: float) -> float:
        return round(TOP + (1 - chance) * (HEIGHT - TOP - BOTTOM), 1)

    parts = []
    for chance in (0, 0.5, 1):
        parts.append(tag("path.grid", d=f"M{LEFT} {y(chance)}H{WIDTH - RIGHT}"))
        parts.append(tag("text.axis", f"{chance:.0%}", x=LEFT - 6, y=y(chance) + 4))
    index = 0.5
    for number, group in groupby(review.decisions, key=lambda decision: decision.view.round):
        width = 2 * len(list(group))
        label = say("review.round_n", round=number) if width * step > 56 else number
        parts.append(tag("path.grid", d=f"M{x(index)} {TOP}V{HEIGHT - 4}"))
        parts.append(tag("text", label, x=x(index + width / 2), y=HEIGHT - 4))
        index += width
    for at, (before, after) in enumerate(pairwise(curve)):
        line = f"M{x(at)} {y(before)}L{x(at + 1)} {y(after)}"
        parts.append(tag("path.choice" if at % 2 else "path.chance", d=line))
    for number, decision in enumerate(review.decisions, 1):
        place = f"translate({x(2 * number)} {y(decision.after)})"
        dot = tag("circle", r=9), tag("text", number, y=4)
        parts.append(tag(f"g.{decision.verdict}", dot, transform=place))
    box = f"0 0 {WIDTH} {HEIGHT}"
    return tag("svg.bf-curve", parts, viewBox=box, role="img", aria_label=say("review.curve_alt"))


def _decisions(review: Review) -> Markup:
    columns = ("number", "round", "move", "judged", "chance", "decision", "luck_after")
    head = tag(
        "tr", (tag(f"th.{name}", say(f"review.column.{name}"), scope="col") for name in columns)
    )
    upcoming = review.curve[1::2]  # the chance before each decision, and at the end
    opening = tag(
        "tr",
        tag("td"),
        tag("td"),
        tag("td.move", say("review.opening"), colspan=2),
        tag("td", f"{review.start:.0%}"),
        tag("td"),
        tag("td", _points(upcoming[0] - review.start)),
    )
    rows = [_row(n, decision, upcoming[n]) for n, decision in enumerate(review.decisions, 1)]
    return tag("table.bf-report", tag("thead", head), tag("tbody", opening, rows))


def _row(number: int, decision: Decision, then: float) -> Markup:
    verdict = decision.verdict
    # Most moves are plainly sound, and saying why each time would bury the ones that are not.
    why = decision.why if verdict != "sound" or decision.move.kind in ("guess", "take") else None
    sign = tag("span", SIGNS[verdict], aria_hidden="true")
    return tag(
        f"tr.{verdict}",
        tag("th", number, scope="row"),
        tag("td", decision.view.round),
        tag("td.move", describe(decision.view, decision.move)),
        tag("td.judged", tag("b", sign, " ", say(f"review.verdict.{verdict}")), " ", why),
        tag("td", f"{decision.before:.0%}"),
        tag("td", _points(decision.after - decision.before)),
        tag("td", _points(then - decision.after)),
    )
