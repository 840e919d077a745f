"""The companion for a game with real cards: enter each clue, and see the probabilities."""

from dataclasses import dataclass, replace
from typing import Any

from markupsafe import Markup

from bigfoot.display import charts
from bigfoot.display.cards import nest_card, rules_title
from bigfoot.display.html import button, flags, join, select, tag
from bigfoot.display.panel import Panel
from bigfoot.engine.belief import Belief, Contradiction
from bigfoot.engine.cards import Sensor
from bigfoot.engine.rules import PRESETS, RulesLike, rules_named
from bigfoot.locale import clip, fold, say


@dataclass(frozen=True)
class Entry:
    """A clue as it was entered: a sensor and its reading, or a nest and whether it was his."""

    subject: Sensor | str
    value: int

    def added_to(self, belief: Belief) -> Belief:
        if not isinstance(self.subject, str):
            return belief.given(self.subject, self.value)
        return belief.found(self.subject) if self.value else belief.ruled_out(self.subject)


def trace(start: Belief, entries: tuple[Entry, ...]) -> tuple[list[Belief], list[int]]:
    """The belief after each entry that fits, and the places of any entries that clash."""
    beliefs = [start]
    for place, entry in enumerate(entries):
        try:
            beliefs.append(entry.added_to(beliefs[-1]))
        except Contradiction as clash:
            earlier = [n for n, clue in enumerate(beliefs[-1].clues) if clue in clash.clues]
            return beliefs, [*earlier, place]
    return beliefs, []


class Companion(Panel):
    styles = ("classroom/companion.css",)

    def __init__(self, rules: RulesLike) -> None:
        self._rules = self._given = rules_named(rules)
        self._versions: list[tuple[Entry, ...]] = [()]  # for Undo
        super().__init__()

    @property
    def _entries(self) -> tuple[Entry, ...]:
        return self._versions[-1]

    def _become(self, *entries: Entry) -> None:
        self._versions.append(entries)
        self.move_on()

    def on_read(self, _: str) -> None:
        sensor = self._rules.sensor(self._fields["sensor"])
        typed, most = fold(self._fields["reading"]), sensor.count(self._rules.nests)
        if not (typed.isdecimal() and len(typed) < 4 and int(typed) <= most):
            raise ValueError(
                say("companion.range", sensor=sensor.title, most=most, text=clip(typed))
            )
        self._become(*self._entries, Entry(sensor, int(typed)))

    def on_found(self, letter: str) -> None:
        self._become(*self._entries, Entry(self._rules.nest(letter).letter, True))

    def on_empty(self, letter: str) -> None:
        self._become(*self._entries, Entry(self._rules.nest(letter).letter, False))

    def on_mend(self, choice: str) -> None:
        place, value = map(int, choice.split())
        entries = list(self._entries)
        entries[place] = replace(entries[place], value=value)
        self._become(*entries)

    def on_remove(self, place: str) -> None:
        self._become(*(entry for n, entry in enumerate(self._entries) if n != int(place)))

    def on_undo(self, _: str) -> None:
        self._versions = self._versions[:-1] or [()]
        self.move_on()

    def on_clear(self, _: str) -> None:
        self._become()

    def on_rules(self, name: str) -> None:
        self._rules, self._versions = rules_named(name or self._given), [()]
        self.move_on()

    def draw(self) -> Markup:
        beliefs, clash = trace(Belief(self._rules), self._entries)
        belief, total = beliefs[-1], len(beliefs[0])
        clues = [self._clue(n, entry, n in clash) for n, entry in enumerate(self._entries)]
        if clash:
            status = tag("p.bf-notice.bad", say("companion.clash", n=len(clash)), role="status")
        else:
            status = tag(
                "p", tag("b", say("chart.left", n=len(belief), total=total)), role="status"
            )
        picture = join(
            tag("p.bf-note", say("companion.before", number=clash[-1] + 1)) if clash else None,
            charts.bars(belief, beliefs[-2] if beliefs[1:] else None),
            tag("p.bf-note", charts.ghost_key(say("companion.ghost"))) if beliefs[1:] else None,
        )
        listed = tag("ol.bf-entries", clues) if clues else tag("p", say("companion.start"))
        return tag(
            "div.bf-box.bf-companion",
            self._top(),
            self._nests(),
            self._reading_form(),
            tag("div.bf-abreast", tag("div", status, listed), tag("div", picture)),
        )

    def _top(self) -> Markup:
        games = {name: say(f"preset.{name}") for name in PRESETS}
        if self._given not in map(rules_named, PRESETS):
            games[""] = rules_title(self._given)
        chosen = "" if "" in games and self._rules is self._given else self._rules.name
        menu = select(games, chosen, data_do="rules", disabled=bool(self._entries))
        return tag(
            "div.bf-line",
            tag("h3", say("companion.title")),
            tag("label", say("setup.rules"), " ", menu),
            button(say("companion.undo"), "undo", disabled=len(self._versions) < 2),
            button(say("table.new"), "clear", disabled=not self._entries),
        )

    def _nests(self) -> Markup:
        marks = {e.subject: "found" if e.value else "empty" for e in self._entries}
        nests = [
            tag(
                "div",
                nest_card(nest, marks.get(nest.letter, "")),
                (
                    button(
                        say(f"mark.{mark}"),
                        mark,
                        nest.letter,
                        aria_label=say(f"companion.{mark}", nest=nest.letter),
                        disabled=nest.letter in marks,
                    )
                    for mark in ("found", "empty")
                ),
            )
            for nest in self._rules.nests
        ]
        return tag("div.bf-nest-buttons", nests)

    def _reading_form(self) -> Markup:
        read = {entry.subject for entry in self._entries}
        sensors = {str(s): s.title for s in self._rules.sensors if s not in read}
        menu = select(sensors, "", name="sensor", data_focus=True)
        # The key empties the box once its reading has been taken.
        box = tag("input", name="reading", size=3, inputmode="numeric", autocomplete="off")
        return tag(
            "form.bf-line",
            tag("label", say("companion.sensor"), " ", menu),
            tag("label", say("companion.reading"), " ", box, data_key=self._position),
            tag("button.bf-button.primary", say("companion.add"), disabled=not sensors),
            data_do="read",
        )

    def _clue(self, place: int, entry: Entry, clashes: bool) -> Markup:
        subject, number = entry.subject, place + 1
        if isinstance(subject, str):
            name, values = (
                say("companion.nest", nest=subject),
                [say("mark.empty"), say("mark.found")],
            )
        else:
            name, values = subject.title, [*map(str, range(subject.count(self._rules.nests) + 1))]
        choices = {f"{place} {value}": text for value, text in enumerate(values)}
        menu = select(choices, f"{place} {entry.value:d}", data_do="mend", data_value=place)
        return tag(
            f"li{flags(clash=clashes)}",
            tag("label", name, " ", menu),
            button(
                "✕", "remove", place, ".quiet", aria_label=say("companion.remove", number=number)
            ),
            tag("b", say("companion.check")) if clashes else None,
        )


def companion(rules: RulesLike = "classic") -> Any:
    """Follow a game played with real cards. `rules` is a preset or a file of house rules."""
    return Companion(rules).widget()
