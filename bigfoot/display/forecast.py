"""Bars that a person moves to forecast the chances, and those bars beside the exact ones.

A panel draws `bars_to_move`, defines `on_draft`, and calls `Draft.sent` on the fields of any
click. panel.js moves the bars, so that dragging never waits for Python.
"""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from markupsafe import Markup

from bigfoot.display.art import symbol
from bigfoot.display.charts import exactly
from bigfoot.display.html import flags, join, remembered, tag, unseen
from bigfoot.engine.belief import Belief
from bigfoot.engine.cards import Nest
from bigfoot.engine.rules import Rules
from bigfoot.locale import clip, listing, percent, say
from bigfoot.logic.facts import Marks

STYLES = ("display/styles/forecast.css",)
WORD = re.compile(r"(\w)([=~])(\d{1,9}(?:\.\d{1,9}|/[1-9]\d{0,8})?)|-(\w{1,26})")
FINEST = 10_000  # the browser sends decimals, and 0.333333 stands for 1/3


@dataclass(frozen=True)
class Draft:
    """A forecast that is not locked yet.

    As text it is "A=3/4 E~1/3 -ABC": she moved A, E got a share of the rest, and she crossed out
    the hand ABC.
    """

    chances: dict[str, Fraction] = field(default_factory=dict)
    touched: str = ""
    crossed: tuple[str, ...] = ()

    @classmethod
    def read(cls, text: str, rules: Rules) -> "Draft":
        chances, touched, crossed = {}, "", []
        for word in text.split():
            if not (found := WORD.fullmatch(word)) or Fraction(found[3] or 0) > 1:
                raise ValueError(say("forecast.unread", text=clip(word)))
            if found[4]:
                crossed.append(found[4])
            else:
                letter = rules.nest(found[1]).letter
                chances[letter] = Fraction(found[3]).limit_denominator(FINEST)
                touched += letter if found[2] == "=" else ""
        return cls(chances, touched, tuple(crossed))

    @classmethod
    def sent(cls, fields: Mapping[str, str], rules: Rules) -> "Draft | None":
        """What came with a click, if bars were on the screen."""
        if "forecast" not in fields:
            return None
        hands = [name for name in fields if name.startswith("-")]
        return cls.read(" ".join([fields["forecast"], *hands]), rules)

    def __str__(self) -> str:
        bars = [f"{n}{'=' if n in self.touched else '~'}{p}" for n, p in self.chances.items()]
        return " ".join([*bars, *(f"-{hand}" for hand in self.crossed)])

    @property
    def marks(self) -> Marks:
        """A bar at 100% marks its nest as his, and one at 0 as empty."""
        sure = {1: "his", 0: "empty"}
        return Marks.pencilled((n, sure[int(p)]) for n, p in self.chances.items() if p in (0, 1))


def bars_to_move(
    rules: Rules,
    start: Mapping[str, Fraction],
    draft: Draft,
    key: object,
    *,
    fixed: Mapping[str, str],
    counted: str = "",
    guessable: Collection[str] = (),
    chosen: str = "",
) -> Markup:
    """A bar for each nest. The browser keeps what she has moved until `key` changes.

    `fixed` are the nests whose bars cannot move, each with its mark: "found", "empty" or "his".
    Those that a clue has `counted` are lit. On a phone, a `guessable` nest calls `on_nest`.
    """
    found = [letter for letter, mark in fixed.items() if mark == "found"]
    rows, so_far = [], Fraction(-len(found))
    for nest in rules.nests:
        letter, adds = nest.letter, counted.count(nest.letter)
        head = _head(nest, letter in guessable, letter == chosen, adds)
        mark = fixed.get(letter, "")
        at = start[letter] if mark else draft.chances.get(letter, start[letter])
        so_far += at
        label = say("forecast.bar", letter=letter, was=percent(start[letter]))
        rows.append(
            tag(
                f"div.bf-bar{flags(lit=adds, fixed=mark)}.{mark}",
                head,
                _track(),
                tag("span.bf-said", say(f"mark.{mark}")) if mark else _box(label, at),
                style=f"--at:{float(at):.4f};--old:{float(start[letter]):.4f}",
                data_nest=letter if letter not in found else None,
                data_start=float(start[letter]),
            )
        )
    hidden = rules.hidden - len(found)
    total = Markup.escape(say("forecast.total", total="{}", n=hidden, due=100 * hidden))
    text = str(Draft(draft.chances, draft.touched))
    return tag(
        f"div.bf-forecast.moving{flags(many=len(rows) > 10)}",
        tag("input", type="hidden", name="forecast", value=text, data_own=True, data_key=key),
        _together([letter for letter in dict.fromkeys(counted) if letter not in fixed]),
        rows,
        tag(
            "div.bf-total",
            tag("span", total.format(tag("b", f"{float(so_far):.0%}")), role="status"),
            tag("span.bf-unread", say("forecast.how_to_type"), role="alert"),
            tag("button.bf-button", say("forecast.share"), type="button", data_share=True),
        ),
        role="group",
        aria_label=say("forecast.keys"),
        tabindex=-1,
        data_focus=not chosen,
        data_live=True,
        data_do="draft",
        data_value="live",
        data_hidden=hidden,
    )


@remembered
def _head(nest: Nest, guessable: bool, chosen: bool, adds: int) -> Markup:
    """On a phone the bars take the place of the nest cards, so a guess starts here."""
    face = join(tag("b", nest.letter), map(symbol, nest.terrains))
    pick = tag(
        "button.bf-head",
        face,
        type="button",
        data_do="nest",
        data_value="" if chosen else nest.letter,
        aria_pressed=chosen,
        aria_label=say("table.guess", letter=nest.letter),
    )
    badge = tag("b.bf-adds", f"+{adds}", aria_hidden="true") if adds > 1 else None
    return tag("div", pick if guessable else None, tag("span.bf-head", face), badge)


def _track(*more: object) -> Markup:
    return tag("div.bf-track", tag("u"), tag("i"), *more, aria_hidden="true")


def _box(label: str, at: Fraction | None = None) -> Markup:
    return tag(
        "input.bf-said",
        value=at is not None and percent(at),
        role="spinbutton",
        aria_label=label,
        aria_valuemin=0,
        aria_valuemax=100,
        autocomplete="off",
        enterkeyhint="done",
    )


def _together(letters: list[str]) -> Markup:
    """One more bar, which moves the bars of a clue's nests. Its place is kept while it is away."""
    if len(letters) < 2:
        return tag("div.bf-bar.together", tag("span.bf-note", say("forecast.choose_clue")))
    box = _box(say("forecast.together", nests=listing(letters)))
    name = tag("span.bf-head", say("forecast.lit"))
    return tag("div.bf-bar.together.lit", name, _track(), box, data_together="".join(letters))


def hands_to_cross(belief: Belief, draft: Draft, key: object, counted: str = "") -> Markup:
    """The hands that were possible, each a box to tick. The stylesheet counts the rest."""
    boxes = [
        tag(
            "label",
            tag(
                "input.bf-unseen",
                type="checkbox",
                name=f"-{hand}",
                checked=hand in draft.crossed,
                aria_label=say("forecast.cross", hand=" ".join(hand)),
                data_own=True,
                data_key=f"{key} {hand}",
            ),
            _spelt(hand, counted),
        )
        for hand in belief.hands()
    ]
    left = tag("span.bf-hands-left", say("forecast.hands_left"), " ")
    return tag("div.bf-crossing", boxes, left, data_live=True, data_do="draft", data_value="live")


def hands_crossed(before: Belief, after: Belief, nest: str = "") -> Markup:
    """The hands that were possible, with those that are now ruled out struck through."""
    left = after.hands()
    hands = [tag("span" if hand in left else "s", _spelt(hand, nest)) for hand in before.hands()]
    return tag("div.bf-crossing", hands, style=f"--letters:{before.rules.hidden}")


def _spelt(hand: str, lit: str) -> Markup:
    return tag("span", (tag("mark", letter) if letter in lit else letter for letter in hand))


def bars_revealed(
    said: Mapping[str, Fraction],
    exact: Belief,
    *,
    marks: Mapping[str, str],
    missed: str = "",
    guessable: Collection[str] = (),
    chosen: str = "",
) -> Markup:
    """Each bar slides from what she `said` to the exact chance. `marks` are as on the cards."""
    rows = []
    for nest in exact.rules.nests:
        letter, chance = nest.letter, exact.probability(nest.letter)
        mark = marks.get(letter, "")
        count = exact.even and exactly(exact, letter)
        numbers = (
            tag("span.mine", unseen(say("forecast.you")), " ", percent(said[letter])),
            tag("b", unseen(say("forecast.exact")), " ", percent(chance)),
            tag(f"small.{mark}", say(f"mark.{mark}") if mark else count),
        )
        rows.append(
            tag(
                f"div.bf-bar{flags(missed=letter == missed, fixed=letter in exact.nests_found)}",
                _head(nest, letter in guessable, letter == chosen, 0),
                _track(tag("b")),
                numbers,
                style=f"--at:{float(chance):.4f};--said:{float(said[letter]):.4f}",
            )
        )
    return tag(f"div.bf-forecast.revealed{flags(many=len(rows) > 10)}", legend(), rows)


def legend() -> Markup:
    keys = tag("span.mine", say("forecast.you")), tag("span.exact", say("forecast.exact"))
    return tag("div.bf-forecast-key", keys, aria_hidden="true")


def round_in_small(title: object, said: Mapping[str, Fraction], exact: Belief) -> Markup:
    """One round's forecast as dots over the exact bars."""
    chances = exact.probabilities()
    columns = [
        tag(
            f"span{flags(found=letter in exact.nests_found)}",
            tag("span", tag("i"), tag("b")),
            letter,
            style=f"--at:{float(chance):.4f};--said:{float(said[letter]):.4f}",
        )
        for letter, chance in chances.items()
    ]
    told = say("list.semicolon").join(
        say("forecast.pair", letter=letter, said=percent(said[letter]), exact=percent(chance))
        for letter, chance in chances.items()
    )
    picture = tag("div", columns, role="img", aria_label=told)
    return tag("div.bf-small-round", tag("p", title), picture)
