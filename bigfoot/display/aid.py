"""The rules in short: one click away on the table, and printed as the player aids."""

from markupsafe import Markup

from bigfoot.display.art import icon, symbol
from bigfoot.display.html import tag
from bigfoot.engine.events import Role
from bigfoot.engine.rules import Rules
from bigfoot.locale import percent, say, word

PHASES = ("build", "choose", "resolve", "guess", "buy")


def aid(rules: Rules, *roles: Role, paths: bool = True) -> Markup:
    """The phases, the sensors, these roles' halves, and which nests have which terrains."""
    goal = say("aid.goal", hidden=rules.hidden, nests=len(rules.nests), rounds=rules.rounds)
    phases = [
        tag("li", tag("b", say(f"aid.{phase}_name")), " ", say(f"aid.{phase}", draw=rules.draw))
        for phase in (("sense", "guess") if not paths else PHASES if rules.actions else PHASES[:-1])
    ]
    kinds = dict.fromkeys(sensor.kind for sensor in rules.sensors)
    sensors = [_entry(icon(kind), say(f"kind.{kind}"), say(f"aid.{kind}")) for kind in kinds]
    terrains = [
        _entry(
            symbol(terrain),
            word("terrain", terrain),
            " ".join(nest.letter for nest in rules.nests if terrain in nest.terrains),
        )
        for terrain in rules.terrains
    ]
    return tag(
        "div.bf-aid",
        tag("section", tag("h3", say("aid.round")), tag("p", goal), tag("ol", phases)),
        tag(
            "section",
            tag("h3", say("aid.sensors")),
            tag("p", say("aid.counting")),
            sensors,
            tag("p", say("aid.fog", chance=percent(rules.fog))) if rules.fog else None,
            tag("div.bf-terrains", terrains),
        ),
        (_halves(rules, role) for role in roles if rules.actions),
    )


def _halves(rules: Rules, role: Role) -> Markup:
    halves = dict.fromkeys(c.hers if role == "biologist" else c.his for c in rules.actions)
    early = ("ambush", "detour", "disguise", "shortcut")
    entries = [
        _entry(icon(h), say(f"half.{h}") + ("*" if h in early else ""), say(f"effect.{h}"))
        for h in halves
    ]
    note = tag("p.bf-note", say(f"aid.{role}_when"))
    return tag("section", tag("h3", say(f"aid.{role}_cards")), entries, note)


def _entry(drawing: Markup, name: str, text: str) -> Markup:
    return tag("p.bf-entry", drawing, tag("span", tag("b", name), " ", text))
