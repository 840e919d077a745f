"""A review as a picture: what could be proved, the chance of winning, and each decision."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from markupsafe import Markup

from bigfoot.display.charts import proof
from bigfoot.display.html import flags, folded, picture, tag
from bigfoot.engine.events import Role
from bigfoot.locale import paragraph, percent, say, signed
from bigfoot.logic.facts import Marks
from bigfoot.players.coach.reasoning import Reasoning
from bigfoot.players.coach.reviews import FAULTS, Decision, Review, describe

WIDTHS, HEIGHT = {"wide": 840, "narrow": 400}, 160
LEFT, RIGHT, TOP, BOTTOM = 44, 12, 14, 26  # the margins around the curve
SIGNS = {"sound": "✓", "close": "≈", "harmless": "?", "unlucky": "↓", "lucky": "↑", "mistake": "✗"}


@picture.register
def review_picture(review: Review) -> Markup:
    """Static HTML and SVG. It needs the stylesheets "coach" and "argument"."""
    estimate = folded(say("table.coach"), estimate_picture(review))
    return tag("div.bf-review", reasoning_picture(review.rounds, review.role), estimate)


def estimate_picture(review: Review) -> Markup:
    """The chance of winning through the game, and what each decision did to it."""
    margin = say("review.margin", margin=max(1, 100 * review.margin)) if review.margin else None
    sums = [
        (say("review.start"), f"{review.start:.0%}"),
        (say("review.decisions"), signed(100 * review.skill)),
        (say("review.luck"), signed(100 * review.luck)),
        (say("review.end" if review.winner else "review.now"), f"{review.end:.0%}"),
    ]
    return tag(
        "div",
        tag("h3", say("review.title")),
        tag(
            "div.bf-review-top",
            tag(
                "p", tag("b", review.headline), tag("br"), tag("span.bf-note", say("review.curve"))
            ),
            tag("dl.bf-sums", (tag("div", tag("dt", name), tag("dd", n)) for name, n in sums)),
        ),
        (_curve(review, look) for look in WIDTHS),
        tag("p", _second_look(review)),
        _decisions(review),
        tag("p.bf-note", paragraph([say("review.method"), say("review.assumes")])),
        tag("p.bf-note", margin) if margin else None,
    )


def reasoning_picture(rounds: Sequence[Reasoning], role: Role) -> Markup:
    """For each round: what could be proved, what she marked and guessed, and what she missed."""
    pencil, opened, items = any(each.marked for each in rounds), False, []
    for number, each in enumerate(rounds):
        second = number and rounds[number - 1].round == each.round
        title = say("reasoning.again" if second else "review.round_n", round=each.round)
        facts = {
            say("reasoning.proved"): _marks(each.proved),
            say("reasoning.marked"): _marks(each.marked) if pencil else "",
            say("reasoning.guessed"): _guess(each),
        }
        listed = [tag("div", tag("dt", k), tag("dd", v)) for k, v in facts.items() if v]
        missed = None
        if role == "biologist" and (nest := each.missed):
            summary = say("reasoning.missed", nest=nest)
            missed = folded(summary, proof(each.belief, nest), open=not opened)
            opened = True
        name = f"li{flags(risky=each.needless_risk)}"
        items.append(tag(name, tag("b", title), tag("dl", listed), tag("p", each.text), missed))
    return tag(
        "section",
        tag("h3", say(f"reasoning.title_{role}")),
        tag("ol.bf-reasoning", items) if items else tag("p", say("reasoning.no_rounds")),
    )


def _marks(marks: Marks) -> str:
    kinds = {"his": marks.his, "empty": marks.empty}
    said = [say(f"reasoning.{kind}", nests=" ".join(each)) for kind, each in kinds.items() if each]
    return say("list.semicolon").join(said) or say("reasoning.nothing")


def _guess(each: Reasoning) -> str:
    if not each.guess:
        return say("reasoning.nothing")
    chance = percent(each.belief.probability(each.guess))
    result = say("mark.found" if each.hit else "mark.empty")
    return say("reasoning.guess", nest=each.guess, chance=chance, result=result)


def _second_look(review: Review) -> str:
    """The one decision most worth it. It is called the costliest only if its row says so too."""
    decisions = dict(enumerate(review.decisions, 1))
    change = {number: round(d.after - d.before, 2) for number, d in decisions.items()}
    faults = [number for number, d in decisions.items() if d.verdict in FAULTS]
    doubts = [number for number, d in decisions.items() if d.is_poor]
    if not (faults or doubts):
        return say("review.no_mistake")
    number = min(faults or doubts, key=change.__getitem__)
    move = describe(decisions[number].view, decisions[number].move)
    if faults and 0 > change[number] == min(change.values()):
        return say("review.worst", number=number, move=move, points=signed(100 * change[number]))
    return say("review.look_again", number=number, move=move)


def _curve(review: Review, look: str) -> Markup:
    """The stylesheet shows the one that suits the screen, since shrinking would shrink the text."""
    curve, whole = review.curve, WIDTHS[look]
    step = (whole - LEFT - RIGHT) / (len(curve) - 1)

    def x(index: float) -> float:
        return round(LEFT + index * step, 1)

    def y(chance: float) -> float:
        return round(TOP + (1 - chance) * (HEIGHT - TOP - BOTTOM), 1)

    parts = []
    for chance in (0, 0.5, 1):
        parts.append(tag("path.grid", d=f"M{LEFT} {y(chance)}H{whole - RIGHT}"))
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
    box = f"0 0 {whole} {HEIGHT}"
    name = f"svg.bf-curve.{look}"
    return tag(name, parts, viewBox=box, role="img", aria_label=say("review.curve_alt"))


def _decisions(review: Review) -> Markup:
    columns = ("number", "round", "move", "judged", "chance", "decision", "luck_after")
    head = tag(
        "tr", (tag(f"th.{name}", say(f"review.column.{name}"), scope="col") for name in columns)
    )
    upcoming = review.curve[1::2]  # the chance before each decision, and at the end
    opening = tag(
        "tr",
        tag("td"),
        tag("td.round"),
        tag("td.move", say("review.opening")),
        tag("td.judged"),
        tag("td", f"{review.start:.0%}"),
        tag("td"),
        tag("td", signed(100 * (upcoming[0] - review.start))),
    )
    rows = [_row(n, decision, upcoming[n]) for n, decision in enumerate(review.decisions, 1)]
    return tag("table.bf-report", tag("thead", head), tag("tbody", opening, rows))


def _row(number: int, decision: Decision, then: float) -> Markup:
    verdict = decision.verdict
    # Most moves are plainly sound, and saying why each time would bury the ones that are not.
    why = decision.why if verdict != "sound" or decision.move.kind in ("guess", "take") else None
    sign = tag("span", "–" if decision.too_late else SIGNS[verdict], aria_hidden="true")
    return tag(
        f"tr.{verdict}",
        tag("th", number, scope="row"),
        tag("td.round", decision.view.round),
        tag("td.move", describe(decision.view, decision.move)),
        tag("td.judged", tag("b", sign, " ", decision.label), " ", why),
        tag("td", f"{decision.before:.0%}"),
        tag("td", signed(100 * (decision.after - decision.before))),
        tag("td", signed(100 * (then - decision.after))),
    )
