"""A view as the table that it shows. With `live`, whatever can be clicked is a button."""

from collections import Counter
from collections.abc import Collection, Iterable

from markupsafe import Markup

from bigfoot.display import cards
from bigfoot.display.art import icon
from bigfoot.display.charts import bars
from bigfoot.display.html import flags, join, picture, tag
from bigfoot.engine.cards import Action, Card
from bigfoot.engine.clues import Reading
from bigfoot.engine.events import OTHER, Dodge, Guess, Role
from bigfoot.engine.game import Game
from bigfoot.engine.view import View
from bigfoot.locale import say

SIDES = ("left", "right")


def players(view: View) -> Markup:
    """The two role cards with the action cards that each holds, and the round track."""
    hers = _held([card.hers for card in view.her_cards])
    his = _held([card.his for card in view.his_cards])
    return tag(
        "div.bf-players",
        tag("div.bf-seat", cards.role_card("biologist", view.ashamed), hers),
        tag(
            "div.bf-score",
            cards.round_track(view.rules.rounds, view.round),
            say("view.found", found=len(view.found), hidden=view.rules.hidden),
        ),
        tag("div.bf-seat.bigfoot", cards.role_card("bigfoot", view.tired), his),
    )


def _held(halves: Iterable[str]) -> Markup:
    chips = [
        tag(
            "span.bf-chip",
            icon(half),
            say(f"half.{half}"),
            tag("b", f"×{copies}") if copies > 1 else None,
            title=say(f"effect.{half}"),
        )
        for half, copies in sorted(Counter(halves).items())
    ]
    return tag("div.bf-held", chips)


def nest_marks(view: View) -> dict[str, str]:
    marks = {"empty": view.flipped + view.missed, "his": view.my_nests, "found": view.found}
    return {letter: mark for mark, letters in marks.items() for letter in letters}


def nests(view: View, live: bool = False, chosen: str = "") -> Markup:
    """Every nest, marked with what this view knows of it for sure."""
    guessable = [m.nest for m in view.legal_moves if isinstance(m, Guess)] if live else []
    marks, row = nest_marks(view), []
    for nest in view.rules.nests:
        card, picked = cards.nest_card(nest, marks.get(nest.letter, "")), nest.letter == chosen
        if nest.letter in guessable:
            card = _pick(
                card,
                "nest",
                "" if picked else nest.letter,
                aria_pressed=str(picked).lower(),
                data_focus=not chosen and nest.letter == guessable[0],
            )
        else:  # the same element either way, so that the browser need not draw the card anew
            card = tag("button.bf-pick", card, type="button", disabled=True)
        row.append(card)
    return tag(f"div.bf-nests{flags(many=len(row) > 11)}", row)


def _pick(card: Markup, action: str, value: object, **more: object) -> Markup:
    return tag("button.bf-pick", card, type="button", data_do=action, data_value=value, **more)


def paths(view: View, live: bool = False, left: Collection[int] = ()) -> Markup:
    """The middle of the table. While the cards are being split, `left` are on the left."""
    if view.her_path:
        zones = _revealed(view, live)
    elif view.sizes:
        zones = _face_down(view, live)
    elif view.drawn and live:
        zones = _being_split(view, left)
    elif view.draw_size:
        drawn = [*map(cards.path_card, view.drawn)] or [cards.card_back()] * view.draw_size
        zones = [_zone(say("view.draw"), drawn, wide=True)]
    elif view.lost:
        zones = [_zone(say("view.too_few"), map(cards.path_card, view.lost), wide=True)]
    else:
        deck = say("view.deck", n=len(view.deck))
        zones = [_zone(deck, [cards.card_back(), _held(view.played)], wide=True)]
    most = max(view.draw_size, len(view.her_path), len(view.his_path))
    return tag(f"div.bf-paths{flags(many=most > 6, most=most > 8, revealed=view.her_path)}", zones)


def _zone(label: object, contents: Iterable[object], wide: bool = False, look: str = "") -> Markup:
    name = f"div.bf-zone{flags(wide=wide)}{look}"
    return tag(name, tag("div.bf-label", label), tag("div.bf-slots", contents))


def _being_split(view: View, left: Collection[int]) -> list[Markup]:
    # Each card has a slot of its own in both paths, so that nothing shifts under the pointer.
    zones = []
    for side in SIDES:
        slots = [
            _pick(
                cards.path_card(card),
                "shift",
                position,
                aria_label=say(f"view.shift_from_{side}", card=card.title),
                data_focus=position == 1,
            )
            if (position in left) == (side == "left")
            else tag("span.bf-slot")
            for position, card in enumerate(view.drawn, 1)
        ]
        size = len(left) if side == "left" else len(slots) - len(left)
        zones.append(_zone(say(f"view.{side}", n=size), slots))
    return zones


def _face_down(view: View, live: bool) -> list[Markup]:
    assert view.sizes is not None
    laid = view.split.paths(view.drawn) if view.split else ((), ())
    zones = []
    for side, size, path in zip(SIDES, view.sizes, laid, strict=True):
        faces = [*map(cards.path_card, path)] or [cards.card_back()] * size
        if live and view.legal_moves:
            label = tag("span.bf-label", say(f"view.take_{side}", n=size))
            zones.append(
                tag(
                    "button.bf-zone.bf-pick",
                    label,
                    tag("span.bf-slots", faces, aria_hidden="true"),
                    type="button",
                    data_do="move",
                    data_value=f"take {side}",
                    data_focus=side == "left",
                )
            )
        else:
            zones.append(_zone(say(f"view.{side}", n=size), faces))
    return zones


def _revealed(view: View, live: bool) -> list[Markup]:
    readings = {read.sensor: read.value for read in view.readings}

    def face(card: Card, owner: Role) -> Markup:
        if isinstance(card, Action):
            return cards.action_card(card, owner)
        if owner == "biologist":
            return cards.sensor_card(card, mark="discarded")
        if card in view.dodged:
            return cards.sensor_card(card, mark="dodged")
        drawn = cards.sensor_card(card, readings.get(card))
        if live and Dodge(card) in view.legal_moves:
            label = say("view.dodge", sensor=card.title)
            return _pick(drawn, "move", Dodge(card), aria_label=label)
        return drawn

    taker = OTHER[view.splitter]
    owners = (taker, view.splitter) if view.taken == "left" else (view.splitter, taker)
    return [
        _zone(
            say(f"view.{owner}_path"),
            [face(c, owner) for c in (view.his_path if owner == "bigfoot" else view.her_path)],
            look=f".{owner}",
        )
        for owner in owners
    ]


def readings(view: View) -> Markup:
    """Every sensor read so far, with its clue token."""
    clues = [clue for clue in view.belief.clues if isinstance(clue, Reading)]
    chips = [
        cards.clue_chip(clue.sensor, clue.value, "".join(sorted(clue.found))) for clue in clues
    ]
    return tag("div.bf-readings", tag("b", say("view.clues")), chips or say("chart.no_clues"))


def piles(view: View) -> str:
    spares = len(view.rules.nests) - view.rules.hidden - len(view.flipped)
    return say("view.piles", deck=len(view.deck), discards=len(view.discards), spares=spares)


@picture.register
def _view(view: View) -> Markup:
    middle = tag("div.bf-middle", tag("div", paths(view), readings(view)), bars(view.belief))
    return tag("div.bf-table", join(players(view), nests(view), middle))


@picture.register
def _game(game: Game) -> Markup:
    return _view(game.view("bigfoot" if game.winner else "biologist"))
