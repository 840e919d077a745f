"""The four charts of the probabilities, as HTML with every number as text."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from markupsafe import Markup, escape

from bigfoot.display.argument import argument
from bigfoot.display.cards import nest_name
from bigfoot.display.html import flags, join, picture, remembered, switch, tag, unseen
from bigfoot.display.tabular import ghost, meter, tabulate
from bigfoot.engine.belief import Belief, Distribution
from bigfoot.engine.clues import fitting, space_of
from bigfoot.engine.view import Moment
from bigfoot.locale import percent, say
from bigfoot.logic import Step, explain
from bigfoot.players.coach.reasoning import easiest, provable

MOST_DRAWN = 252
MOST_VALUES = 40


def exactly(belief: Belief, letter: str) -> str:
    """A probability as a count, "45 of 60"; or as a fraction, where hands differ in weight."""
    if belief.even:
        return say("count.of", part=belief.count(letter), whole=len(belief))
    return str(belief.probability(letter))


@remembered
def bars(belief: Belief, before: Belief | None = None, second: Belief | None = None) -> Markup:
    """Each nest on a 0–100% axis, over a ghost of `before`. `second` adds another estimate."""
    chances = belief.probabilities()
    earlier = before.probabilities() if before else {}
    others = second.probabilities() if second else {}
    rows = []
    for nest in belief.rules.nests:
        letter, chance = nest.letter, chances[nest.letter]
        found = letter in belief.nests_found
        was = None
        if earlier:
            was = ghost(earlier[letter], say("chart.was", chance=percent(earlier[letter])))
        exact = say("mark.found") if found else exactly(belief, letter)
        look = "found" if found else "certain" if chance == 1 else "" if chance else "impossible"
        cells = (
            tag("th", tag("b", letter), " ", nest_name(nest), scope="row"),
            tag("td", meter(chance, was)),
            tag("td.bf-exact", exact, title=exact),
            tag("td", tag("b", percent(chance))),
            tag("td.bf-second", percent(others[letter])) if others else None,
        )
        rows.append(tag("tr", cells, class_=look))
    head = tag(
        "tr",
        tag("th", say("chart.nest"), scope="col"),
        tag("th.bf-axis", tag("div", (tag("span", f"{n}%") for n in (0, 50, 100))), scope="col"),
        tag("th", say("chart.hands" if belief.even else "chart.exactly"), scope="col"),
        tag("th", say("chart.chance"), scope="col"),
        tag("th.bf-second", say("chart.second"), scope="col") if others else None,
    )
    name = f"table.bf-bars{flags(many=len(rows) > 10, weighed=not belief.even, two=others)}"
    return tag(name, tag("thead", head), tag("tbody", rows))


def ghost_key(text: str) -> Markup:
    """The legend for the bars' ghost."""
    return tag("span.bf-key", tag("u"), text)


def beliefs_by_round(history: Sequence[Moment]) -> list[Belief]:
    """The belief at the start, and then at the end of each round so far."""
    last = {moment.after.round: moment.after.belief for moment in history}
    return list(last.values())


def heat_map(
    beliefs: Sequence[Belief], heading: Callable[[int, str], object] = lambda _, text: text
) -> Markup:
    """Nests by rounds. `beliefs[0]` is the start; `heading(round, text)` may make a button."""
    columns = [belief.probabilities() for belief in beliefs]
    names = [say("chart.start"), *map(str, range(1, len(beliefs)))]
    head = [tag("th", heading(number, text), scope="col") for number, text in enumerate(names)]
    rows = [
        tag(
            "tr",
            tag("th", nest.letter, scope="row", title=nest.title),
            (_heat(column[nest.letter]) for column in columns),
        )
        for nest in beliefs[0].rules.nests
    ]
    sizes = [tag("td", f"{len(belief):,}") for belief in beliefs]
    return tag(
        f"table.bf-heat{flags(many=len(rows) > 10)}",
        tag("thead", tag("tr", tag("th", say("chart.round"), scope="col"), head)),
        tag("tbody", rows, tag("tr", tag("th", say("chart.hands"), scope="row"), sizes)),
    )


def _heat(chance: Fraction) -> Markup:
    # The scale skips the middle greens, on which neither black nor white text reads well.
    light = 97 - 62 * float(chance) if chance <= 0.6 else 45 - 25 * float(chance)
    ink = "#fff" if chance > 0.6 else "#111"
    return tag("td", percent(chance), style=f"background:hsl(158 50% {light:.0f}%);color:{ink}")


def hands_grid(belief: Belief) -> Markup:
    """The hands, dark where a clue struck them out; a count while there are too many to draw."""
    space = space_of(belief.rules)
    total = tag("b", say("chart.left", n=len(belief), total=len(space.hands)))
    left, steps = space.all, []
    struck: dict[str, Markup] = {}
    drawn = left if len(space.hands) <= MOST_DRAWN else 0
    for clue in belief.clues:
        lost = left & ~fitting(clue, space)
        left ^= lost
        if lost:
            steps.append(tag("li", say("chart.struck", clue=clue, n=lost.bit_count())))
        if drawn:
            struck |= dict.fromkeys(space.spell(lost), escape(say("chart.because", clue=clue)))
        elif left.bit_count() <= MOST_DRAWN:
            drawn = left
    if not drawn:
        return join(tag("p", total, " ", say("chart.too_many", most=MOST_DRAWN)), tag("ul", steps))
    weights = belief.weights()
    most = max(weights.values())
    tips = {w: escape(say("chart.possible", chance=w)) for w in set(weights.values())}
    shades = {w: "" if w == most else f"--weight:{float(w / most):.2f}" for w in tips}
    cells = [
        f'<i class="out" title="{hand}: {struck[hand]}"><b>{hand}</b></i>'
        if hand in struck
        else f'<i title="{hand}: {tips[weights[hand]]}" style="{shades[weights[hand]]}">'
        f"<b>{hand}</b></i>"
        for hand in space.spell(drawn)
    ]
    few = tag("span.bf-few", " ".join(weights)) if len(weights) <= 8 else None
    return tag(
        "div.bf-hands",
        tag("p", total, " ", few),
        tag("div.bf-grid", Markup("".join(cells)), aria_hidden="true"),
        tag("p.bf-readout", say("chart.point"), aria_hidden="true"),
        tag("ul", steps),
    )


def why(belief: Belief, chosen: str) -> Markup:
    """A button for each provable nest, which calls `on_why`, and the chosen one's argument."""
    proved = provable(belief)
    if not proved:
        return tag("p", say("table.nothing_to_prove"))
    letter = chosen if chosen in [*proved.letters] else easiest(belief, proved.his or proved.empty)
    choices = {n: f"{n} {'✓' if n in proved.his else '✕'}" for n in proved.letters}
    return join(switch(say("chart.nest"), choices, letter, "why"), proof(belief, letter))


def proof(belief: Belief, letter: str, steps: Sequence[Step] = ()) -> Markup:
    """That a nest is certain or impossible, and the argument; by default, the whole of it."""
    key = "why.certain" if belief.probability(letter) else "why.impossible"
    claim = say(key, letter=letter, name=belief.rules.nest(letter).title)
    return join(tag("p", tag("b", claim)), argument(steps or explain(belief, letter)))


@picture.register
def _belief(belief: Belief) -> Markup:
    clues = [tag("li", str(clue)) for clue in belief.clues]
    total = len(space_of(belief.rules).hands)
    return tag(
        "div.bf-belief",
        tag("b", say("chart.left", n=len(belief), total=total)),
        tag("ul", clues) if clues else unseen(say("chart.no_clues")),
        bars(belief),
    )


@picture.register
def _distribution(chances: Distribution) -> Markup:
    shown = list(chances.items())[:MOST_VALUES]
    rows = [(str(value), meter(p), str(p), percent(p)) for value, p in shown]
    scale = tag("span.share", say("simulate.column.share"))
    head = [say("distribution.value"), scale, say("chart.exactly"), say("chart.chance")]
    more = len(chances) - len(shown)
    return tag(
        "div.bf-result",
        tabulate(head, rows, look="bf-report"),
        tag("p.bf-note", say("distribution.more", n=more)) if more else None,
    )
