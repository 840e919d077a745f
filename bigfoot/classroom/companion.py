"""The companion for a game with real cards: enter each clue, and see the probabilities."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from markupsafe import Markup

from bigfoot import files
from bigfoot.classroom.entries import Entries, Entry, moved, spliced, suspects, trace
from bigfoot.display import charts
from bigfoot.display.cards import nest_card, rules_title
from bigfoot.display.html import button, flags, join, notices, select, tag
from bigfoot.display.panel import Panel
from bigfoot.engine.belief import Belief
from bigfoot.engine.cards import Sensor
from bigfoot.engine.rules import PRESETS, Rules, RulesLike, from_toml, rules_named, to_toml
from bigfoot.locale import clip, fold, listing, say, whole_number
from bigfoot.players.coach.reasoning import provable
from bigfoot.table.shelf import Slot, Stored, latest_first

VERSION = 1


class Companion(Panel):
    """A panel for a game with real cards: it takes each clue, and shows the probabilities."""

    styles = ("classroom/companion.css", "display/styles/argument.css")

    def __init__(self, rules: Rules | None, folder: Path) -> None:
        self._shelf = folder / files.HIDDEN_FOLDER / "companion"
        self._notices: list[str] = []
        games = latest_first([self._shelf], VERSION, _from_file, self._notices)
        new = rules or rules_named("classic"), (), Slot()
        self._rules, entries, self._slot = next((g for g in games if rules in (None, g[0])), new)
        self._own_rules = None if self._rules in map(rules_named, PRESETS) else self._rules
        self._versions: list[Entries] = [entries[:n] for n in range(len(entries) + 1)]  # for Undo
        self._why = ""
        if entries:
            self._notices.append(say("companion.resumed"))
        super().__init__()

    @property
    def _entries(self) -> Entries:
        return self._versions[-1]

    def _become(self, entries: Entries) -> None:
        self._versions.append(entries)
        self._changed()

    def _changed(self) -> None:
        self.move_on()
        self._notices.clear()
        preset = self._rules is not self._own_rules
        contents = {
            "version": VERSION,
            "rules": self._rules.name if preset else to_toml(self._rules),
            "clues": [[str(entry.subject), entry.value] for entry in self._entries],
        }
        try:
            self._slot.write(self._shelf, contents)
        except OSError as error:
            self._notices.append(say("saves.failed", why=error.strerror or error))

    def on_read(self, _: str) -> None:
        sensor = self._rules.sensor(self._fields["sensor"])
        typed, most = fold(self._fields["reading"]), sensor.count(self._rules.nests)
        if (reading := whole_number(typed, 0, most)) is None:
            raise ValueError(
                say("companion.range", sensor=sensor.title, most=most, text=clip(typed))
            )
        self._become((*self._entries, Entry(sensor, reading)))

    def on_found(self, letter: str) -> None:
        self._become((*self._entries, Entry(self._rules.nest(letter).letter, 1)))

    def on_empty(self, letter: str) -> None:
        self._become((*self._entries, Entry(self._rules.nest(letter).letter, 0)))

    def on_mend(self, choice: str) -> None:
        place, value = map(int, choice.split())
        self._become(spliced(self._entries, place, replace(self._entries[place], value=value)))

    def on_subject(self, choice: str) -> None:
        place, _, name = choice.partition(" ")
        entry = replace(self._entries[int(place)], subject=_subject(self._rules, name))
        self._become(spliced(self._entries, int(place), entry))

    def on_move(self, choice: str) -> None:
        """The clue is named by its subject, so that the keyboard's focus follows it."""
        by, _, name = choice.partition(" ")
        place = [str(entry.subject) for entry in self._entries].index(name)
        self._become(moved(self._entries, place, max(place + int(by), 0)))

    def on_remove(self, place: str) -> None:
        self._become(spliced(self._entries, int(place)))

    def on_undo(self, _: str) -> None:
        self._versions = self._versions[:-1] or [()]
        self._changed()

    def on_clear(self, _: str) -> None:
        self._become(())

    def on_rules(self, name: str) -> None:
        self._rules, self._versions = rules_named(name or self._own_rules or self._rules), [()]
        self._changed()

    def on_why(self, letter: str) -> None:
        self._why = letter

    def draw(self) -> Markup:
        beliefs, slips = trace(self._rules, self._entries), suspects(self._rules, self._entries)
        belief, before = beliefs[-1], beliefs[-2] if beliefs[1:] else None
        clues = [self._clue(place, slips.get(place)) for place in range(len(self._entries))]
        listed = tag("ol.bf-entries", clues) if clues else tag("p", say("companion.start"))
        chances = join(
            tag("p.bf-note", say("companion.before", number=len(beliefs))) if slips else None,
            charts.bars(belief, before),
            tag("p.bf-note", charts.ghost_key(say("companion.ghost"))) if before else None,
        )
        why = None
        if provable(belief) and not slips:
            why = tag("div", tag("h4", say("tab.why")), charts.why(belief, self._why))
        return tag(
            "div.bf-box.bf-companion",
            self._top(),
            tag("div", notices(self._notices), role="status"),
            self._nests(),
            self._reading_form(),
            tag(
                "div.bf-abreast",
                tag("div", _status(beliefs, slips), listed),
                tag("div", chances),
                why,
            ),
        )

    def _top(self) -> Markup:
        games = {name: say(f"preset.{name}") for name in PRESETS}
        if self._own_rules:
            games[""] = rules_title(self._own_rules)
        chosen = "" if self._rules is self._own_rules else self._rules.name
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

    def _unused(self, subjects: dict[str, str], but: object = None) -> dict[str, str]:
        used = {str(entry.subject) for entry in self._entries if entry.subject != but}
        return {name: title for name, title in subjects.items() if name not in used}

    def _reading_form(self) -> Markup:
        sensors = self._unused({str(sensor): sensor.title for sensor in self._rules.sensors})
        menu = select(sensors, "", name="sensor", data_focus=True)
        # The key empties the box once its reading has been taken.
        read = sum(isinstance(entry.subject, Sensor) for entry in self._entries)
        box = tag("input", name="reading", size=3, inputmode="numeric", autocomplete="off")
        return tag(
            "form.bf-line",
            tag("label", say("companion.sensor"), " ", menu),
            tag("label", say("companion.reading"), " ", box, data_key=read),
            tag("button.bf-button.primary", say("companion.add"), disabled=not sensors),
            data_do="read",
        )

    def _clue(self, place: int, slip: str | None) -> Markup:
        entry, rules, number = self._entries[place], self._rules, place + 1
        subject, left_out = entry.subject, []
        if isinstance(subject, str):
            subjects = {letter: say("companion.nest", nest=letter) for letter in rules.letters}
            values = [say("mark.empty"), say("mark.found")]
        else:
            subjects = {str(sensor): sensor.title for sensor in rules.sensors}
            values = [*map(str, range(max(subject.count(rules.nests), entry.value) + 1))]
            found = [str(earlier.subject) for earlier in self._entries[:place] if earlier.is_find]
            left_out = sorted(letter for letter in found if rules.count(subject, letter))

        def menu(action: str, options: dict[str, str], chosen: object) -> Markup:
            placed = {f"{place} {value}": text for value, text in options.items()}
            label = say(f"companion.{action}", number=number)
            return select(
                placed, f"{place} {chosen}", data_do=action, data_value=place, aria_label=label
            )

        def tool(sign: str, key: str, action: str, value: object, disabled: bool = False) -> Markup:
            label = say(f"companion.{key}", number=number)
            return button(sign, action, value, aria_label=label, disabled=disabled)

        controls = tag(
            "div",
            menu("subject", self._unused(subjects, but=subject), subject),
            menu("mend", {str(value): text for value, text in enumerate(values)}, entry.value),
            tool("↑", "up", "move", f"-1 {subject}", disabled=place == 0),
            tool("↓", "down", "move", f"1 {subject}", disabled=number == len(self._entries)),
            tool("✕", "remove", "remove", place),
        )
        return tag(
            f"li{flags(clash=slip)}",
            controls,
            tag("small", say("card.without", found=listing(left_out))) if left_out else None,
            tag("b", say(f"companion.slip.{slip}", nest=subject)) if slip else None,
        )


def _status(beliefs: list[Belief], slips: dict[int, str]) -> Markup:
    belief = beliefs[-1]
    if slips:
        return tag("p.bf-notice.bad", say("companion.clash", n=len(slips)), role="status")
    if len(belief.nests_found) == belief.rules.hidden:
        return tag("p.bf-notice.good", tag("b", say("ending.all_found")), role="status")
    left = say("chart.left", n=len(belief), total=len(beliefs[0]))
    return tag("p", tag("b", left), role="status")


def _subject(rules: Rules, name: str) -> Sensor | str:
    return rules.sensor(name) if ":" in name else rules.nest(name).letter


def _from_file(contents: Stored, slot: Slot) -> tuple[Rules, Entries, Slot]:
    named = contents["rules"]
    rules = rules_named(named) if named in PRESETS else from_toml("\n".join(named))
    entries = []
    for name, value in contents["clues"]:
        subject = _subject(rules, str(name))
        entries.append(Entry(subject, range(2 if isinstance(subject, str) else 1000).index(value)))
    return rules, tuple(entries), slot


def companion(rules: RulesLike | None = None) -> Any:
    """Follow a game played with real cards. `rules` is a preset or a file of house rules.

    It opens on the last game entered in this folder, or on the last with these rules.
    """
    return Companion(None if rules is None else rules_named(rules), Path.cwd()).widget()
