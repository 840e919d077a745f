"""Lesson 3's widgets: cross out hands with a clue, and step through one whole game."""

from fractions import Fraction

from markupsafe import Markup

from bigfoot.course.content.deduction import example_game, words
from bigfoot.course.panels.knobs import Explorer, choice, sensor_menu
from bigfoot.course.questions.classic import CLASSIC, START
from bigfoot.course.questions.diagrams import hand_list, nests
from bigfoot.course.questions.wording import inline
from bigfoot.display.cards import clue_chip, explained, sensor_card
from bigfoot.display.charts import bars, ghost_key, heat_map
from bigfoot.display.html import button, flags, join, tag
from bigfoot.display.views import nest_marks
from bigfoot.engine.clues import Found, Reading, RuledOut
from bigfoot.engine.events import Guess
from bigfoot.locale import percent


class CrossOut(Explorer):
    """Crosses out the hands that do not fit a chosen sensor's reading."""

    _sensor = CLASSIC.sensor("camera:river")
    _reading, _nest = "", "A"

    def on_sensor(self, name: str) -> None:
        self._sensor, self._reading = CLASSIC.sensor(name), ""
        self.move_on()

    def draw(self) -> Markup:
        sensor, nest = self._sensor, self._nest
        reading = int(self._reading) if self._reading else None
        belief = START if reading is None else START.given(sensor, reading)
        readings = {"": words("explore.unread")} | {str(n): str(n) for n in START.piles(sensor)}
        letters = {letter: letter for letter in CLASSIC.letters}
        controls = tag(
            "div.bf-controls",
            sensor_menu(words("explore.sensor"), "sensor", CLASSIC.sensors, sensor),
            choice(words("explore.reads"), "reading", readings, self._reading),
            choice(words("explore.nest"), "nest", letters, nest),
        )
        left, part = set(belief.hands()), belief.count(nest)
        cells = [
            tag(f"li{flags(out=hand not in left, lit=hand in left and nest in hand)}", hand)
            for hand in START.hands()
        ]
        summary = words(
            "explore.all" if reading is None else "explore.left",
            gone=len(START) - len(left),
            left=len(left),
            part=part,
            nest=nest,
            chance=percent(Fraction(part, len(left))),
        )
        return tag(
            "div.bf-lesson.bf-box",
            tag("div.bf-beside", sensor_card(sensor, reading), controls),
            tag("p.bf-note", explained(sensor)),
            tag("p", inline(summary), role="status"),
            tag("ul.bf-hand-list.all", cells, aria_hidden="true"),
            bars(belief, START),
            ghost_key(words("before")),
        )


class WholeGame(Explorer):
    """Steps through an example game, one clue at a time."""

    def __init__(self) -> None:
        self._moments, self._seen = example_game(), 0
        super().__init__()

    def on_step(self, by: str) -> None:
        self._seen = max(0, min(self._seen + int(by), len(self._moments)))

    def draw(self) -> Markup:
        seen = self._moments[: self._seen]
        before, view = (seen[-1].before, seen[-1].after) if seen else (self._moments[0].before,) * 2
        belief, over = view.belief, len(seen) == len(self._moments)
        place = words("game.place", round=view.round, number=len(seen), clues=len(self._moments))
        readings = [clue for clue in belief.clues if isinstance(clue, Reading)]
        by_round = {moment.after.round: moment.after.belief for moment in seen}
        left = hand_list(belief.hands()) if len(belief) <= 12 else None
        return tag(
            "div.bf-lesson.bf-box",
            tag(
                "div.bf-line",
                button(words("game.next"), "step", 1, ".primary", data_repeat=True, disabled=over),
                button(words("game.back"), "step", -1, data_repeat=True, disabled=not seen),
                tag("span.bf-note", place) if seen else None,
            ),
            tag("p.bf-latest", (join(inline(text), " ") for text in self._news()), role="status"),
            nests(nest_marks(view)),
            tag("div.bf-line.bf-clues", (clue_chip(r.sensor, r.value, r.found) for r in readings)),
            tag(
                "div.bf-columns",
                tag("div", bars(belief, before.belief), ghost_key(words("before"))),
                tag(
                    "div",
                    heat_map([START, *by_round.values()]),
                    tag("span.bf-note", words("game.by_round")),
                ),
            ),
            tag("p", tag("b", words("game.left", n=len(belief)))),
            left,
        )

    def _news(self) -> list[str]:
        if not self._seen:
            return [words("game.start", left=len(START))]
        before, event, after = self._moments[self._seen - 1]
        clue, was = after.belief.clues[-1], len(before.belief)
        if isinstance(clue, Found | RuledOut):
            miss = "missed" if isinstance(event, Guess) else "flipped"
            news = words(f"game.{'found' if isinstance(clue, Found) else miss}", nest=clue.nest)
        else:
            news = words("game.read", clue=clue)
        gone = was - len(after.belief)
        effect = "won" if not after.to_find else "crossed" if gone else "nothing"
        return [news, words(f"game.{effect}", gone=gone, before=was)]


EXPLORERS = {"cross_out": CrossOut, "whole_game": WholeGame}
