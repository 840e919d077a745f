"""Cards as HTML. They are sized in em, so the font size around them sets their scale."""

from collections.abc import Iterable

from markupsafe import Markup

from bigfoot.display.art import icon, symbol, tint
from bigfoot.display.html import flags, join, picture, remembered, tag
from bigfoot.engine.cards import Action, Card, Nest, Recorder, Sensor
from bigfoot.engine.events import Role
from bigfoot.engine.rules import PRESETS, Rules, rules_named
from bigfoot.locale import english, listing, say, word


def row(cards: Iterable[object]) -> Markup:
    """Cards side by side, wrapping as needed."""
    return tag("div.bf-cards", cards)


def _named(*parts: object) -> dict[str, str]:
    """The attributes by which a screen reader tells of a card in one breath."""
    said = [str(part) for part in parts if part not in (None, "")]
    return {"role": "img", "aria_label": say("list.semicolon").join(said)}


def nest_name(nest: Nest) -> Markup:
    """A name from house rules may be too long for its place, and is then cut short."""
    if english("nest", nest.title):
        return tag("span", nest.title)
    return tag("span.clipped", nest.title, title=nest.title)


@remembered
def nest_card(nest: Nest, mark: str = "") -> Markup:
    """A nest. `mark` is "found", "empty" (shown not to be his) or "his" (his, and hidden)."""
    scene = [tag("span", symbol(t), style=f"background:{tint(t)}") for t in nest.terrains]
    terrains = listing(word("terrain", terrain) for terrain in nest.terrains)
    title = say("card.nest", letter=nest.letter, name=nest.title, terrains=terrains)
    return tag(
        f"span.bf-card.bf-nest.{mark}",
        tag("span.bf-name", tag("b", nest.letter), " ", nest_name(nest)),
        tag("span.bf-scene", scene),
        tag("span.bf-mark", icon("footprint") if mark != "empty" else "✕ ", say(f"mark.{mark}"))
        if mark
        else None,
        **_named(title, mark and say(f"mark.{mark}")),
        title=title,
    )


def counted(sensor: Sensor) -> Markup:
    """What a sensor counts: its terrain symbols, or its letters."""
    if isinstance(sensor, Recorder):
        return tag("b.bf-letters", sensor.letters)
    return join(map(symbol, sensor.terrains))


def explained(sensor: Sensor) -> str:
    if isinstance(sensor, Recorder):
        return say("counts.recorder", letters=listing(sensor.letters))
    terrains = listing(word("terrain", terrain) for terrain in sensor.terrains)
    return say(f"counts.{sensor.kind}", terrains=terrains)


def token(reading: int) -> Markup:
    """The clue token that marks a reading."""
    return tag("b.bf-token", reading)


@remembered
def sensor_card(sensor: Sensor, reading: int | None = None, mark: str = "") -> Markup:
    """A sensor, with its reading if it has one. `mark` is "dodged" or "discarded"."""
    if isinstance(sensor, Recorder):
        caption = say("card.these_nests")
    else:
        caption = " + ".join(word("terrain", terrain) for terrain in sensor.terrains)
    return tag(
        f"span.bf-card.bf-sensor.{sensor.kind}.{mark}",
        tag("span.bf-kind", icon(sensor.kind), say(f"kind.{sensor.kind}")),
        tag("span.bf-counted", counted(sensor)),
        tag("span.bf-caption", caption) if reading is None and not mark else None,
        None if reading is None else token(reading),
        tag("span.bf-mark", say(f"mark.{mark}")) if mark else None,
        **_named(sensor.title, reading, mark and say(f"mark.{mark}")),
        title=explained(sensor),
    )


@remembered
def action_card(card: Action, holder: Role | None = None) -> Markup:
    """An action card. With a holder, the half that does not apply is struck out."""
    halves = [
        tag(
            f"span.bf-half.{role}{flags(unused=holder not in (None, role))}",
            icon(half),
            tag("b", say(f"half.{half}")),
            tag("span.bf-effect", say(f"effect.{half}")),
            title=say(f"card.{role}_half", effect=say(f"effect.{half}")),
        )
        for role, half in (("biologist", card.hers), ("bigfoot", card.his))
    ]
    return tag("span.bf-card.bf-action", halves)


def half_told(half: str) -> Markup:
    """What half an action card is called, and what it does."""
    words = tag("span", tag("b", say(f"half.{half}")), " ", say(f"effect.{half}"))
    return join(icon(half), words)


def path_card(card: Card) -> Markup:
    return action_card(card) if isinstance(card, Action) else sensor_card(card)


@remembered
def card_back(kind: str = "path") -> Markup:
    """The back of a "path" or a "nest" card."""
    return tag(f"span.bf-card.bf-back.{kind}", icon("footprint"), **_named(say("card.face_down")))


@remembered
def role_card(role: Role, flipped: bool = False) -> Markup:
    """A player's two-sided card. Flipped, she is Ashamed and he is Tired."""
    sides = ("confident", "ashamed") if role == "biologist" else ("awake", "tired")
    status = sides[flipped]
    return tag(
        f"span.bf-role.{status}",
        icon(status),
        tag("span", tag("small", say(f"role.{role}")), " ", tag("b", say(f"status.{status}"))),
    )


@remembered
def clue_chip(sensor: Sensor, reading: int, found: str = "") -> Markup:
    """A reading in small. `found` are nests that it did not count, being found by then."""
    without = found and say("card.without", found=found)
    return tag(
        "span.bf-chip.clue",
        icon(sensor.kind),
        counted(sensor),
        token(reading),
        tag("small", without) if found else None,
        **_named(sensor.title, reading, without),
        title=explained(sensor),
    )


@remembered
def round_track(rounds: int, now: int = 0) -> Markup:
    stops = [
        tag(f"span{flags(past=number < now, now=number == now)}", number)
        for number in range(1, rounds + 1)
    ]
    label = say("card.round", round=now, rounds=rounds)
    return tag("div.bf-round-track", stops, role="img", aria_label=label, title=label)


def rules_title(rules: Rules) -> str:
    if rules.name not in PRESETS:
        return rules.name
    title = say(f"preset.{rules.name}")
    return title if rules == rules_named(rules.name) else say("card.house", name=title)


@picture.register
def _rules(rules: Rules) -> Markup:
    summary = say(
        "card.rules",
        name=rules_title(rules),
        hidden=rules.hidden,
        nests=len(rules.nests),
        rounds=rules.rounds,
    )
    cards = map(path_card, dict.fromkeys(rules.cards))
    return join(tag("p", summary), row(map(nest_card, rules.nests)), row(cards))


picture.register(Nest, nest_card)
picture.register(Sensor, sensor_card)
picture.register(Action, action_card)
