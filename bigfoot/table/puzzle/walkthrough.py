"""A puzzle for a whole class, a step at a time: the room thinks before each thing is shown."""

from collections.abc import Mapping

from markupsafe import Markup

from bigfoot.display import grids
from bigfoot.display.argument import step_shown
from bigfoot.display.html import button, switch, tag
from bigfoot.engine.rules import Rules, rules_named
from bigfoot.locale import listing, say
from bigfoot.logic.coaching import where_to_look
from bigfoot.logic.puzzles import LEVELS, Puzzle, level_named, make_puzzle
from bigfoot.table.puzzle import codes
from bigfoot.table.puzzle.drawing import code_box, nest_grid
from bigfoot.table.shelf import Stored

STYLES = (*grids.STYLES, "table/puzzle/puzzle.css")
STAGES = ("ask", "facts", "argument", "move")


class Walkthrough:
    """Shows a puzzle's solution on the projector, one stage for each click.

    It is part of a panel, whose `on_puzzle(value)` calls `act(value, fields)`.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self._shown = puzzle, 0

    def stored(self) -> Stored:
        puzzle = self.puzzle
        which = {"map": codes.map_of(puzzle.rules), "level": puzzle.level, "code": puzzle.code}
        return which | {"shown": self._shown}

    @classmethod
    def from_stored(cls, stored: Stored, house: Rules) -> "Walkthrough":
        """`house` are the rules to use if the stored puzzle is not from a preset."""
        rules = rules_named(stored["map"]) if stored["map"] in codes.PREFIXES else house
        walk = cls(make_puzzle(level_named(stored["level"]), str(stored["code"]), rules))
        walk._shown = max(0, min(int(stored["shown"]), walk._last))
        return walk

    @property
    def _last(self) -> int:
        return len(STAGES) * len(self.puzzle.steps)

    def act(self, value: str, fields: Mapping[str, str]) -> None:
        """`value` is "next", "back", "code", or the level of a new puzzle."""
        if value in ("next", "back"):
            self._shown = max(0, min(self._shown + (1 if value == "next" else -1), self._last))
            return
        puzzle = self.puzzle
        if value == "code":
            self.puzzle = codes.puzzle_typed(fields.get("code", ""), puzzle)
        else:
            self.puzzle = codes.puzzle_from(None, int(value), puzzle.rules)
        self._shown = 0

    def draw(self) -> Markup:
        puzzle, over = self.puzzle, self._shown == self._last
        number, stage = divmod(min(self._shown, self._last - 1), len(STAGES))
        step, shown = puzzle.steps[number], STAGES[stage]
        marks = step.known | step.settled if shown == "move" else step.known
        chosen = () if over or shown == "ask" else step.facts
        if over:
            words = tag("p", tag("b", say("puzzle.show.over", nests=listing(puzzle.hand))))
        elif shown == "ask":
            words = tag("p", say("puzzle.show.ask", n=len(puzzle.hand)))
        elif shown == "facts":
            words = tag("p", where_to_look(step))
        else:
            words = step_shown(step, conclusion=shown == "move")
        label = say("puzzle.show.done") if over else say(f"puzzle.show.after_{shown}")
        return tag(
            "div.bf-walkthrough",
            tag(
                "div.bf-line",
                button(label, "puzzle", "next", ".primary", disabled=over, data_focus=True),
                button(say("puzzle.show.back"), "puzzle", "back", disabled=not self._shown),
                tag("span", say("puzzle.show.step", number=number + 1, steps=len(puzzle.steps))),
                self._chooser(),
            ),
            tag(
                "div.bf-puzzle-sides",
                grids.fact_rows(puzzle.rules, puzzle.facts, marks, chosen),
                nest_grid(puzzle.rules, marks, chosen),
            ),
            tag("div.bf-walkthrough-words", words, role="status"),
        )

    def _chooser(self) -> Markup:
        levels = {str(level): say("puzzle.level", level=level) for level in LEVELS}
        box = code_box(self.puzzle, data_do="puzzle", data_value="code")
        return tag(
            "div.bf-line.chooser",
            switch(say("puzzle.levels"), levels, str(self.puzzle.level), "puzzle"),
            box,
        )
