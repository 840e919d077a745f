"""A hint in stages: where to look, then the argument, then the move."""

from random import Random

from markupsafe import Markup

from bigfoot.display import charts, views
from bigfoot.display.html import button, join, tag
from bigfoot.engine.clues import Reading
from bigfoot.engine.events import Move
from bigfoot.locale import say
from bigfoot.logic.facts import Marks
from bigfoot.players.coach import hints
from bigfoot.players.coach.reviews import describe
from bigfoot.table.seat import Seat


class Hinting:
    """Only a guess rests on an argument, so any other move's hint has two stages."""

    def __init__(self, seat: Seat) -> None:
        self._seat, self._view = seat, seat.view
        guessing = self._view.step in hints.GUESSING
        self.pointer = hints.pointer(self._view, seat.pencil or Marks()) if guessing else None
        self._stages = ("look", "argument", "move") if guessing else ("look", "move")
        self._reached = 1
        self.move: Move | None = None

    @property
    def stage(self) -> str:
        return self._stages[self._reached - 1]

    def go_on(self) -> None:
        self._reached = min(self._reached + 1, len(self._stages))

    def search(self) -> None:
        """It may take seconds, so it has a message of its own, after the stage has been drawn."""
        proved = self.pointer.nest if self.pointer else ""
        self.move = hints.hint(self._view, Random(self._seat.shown), proved).move

    def draw(self, lit: Reading | None) -> Markup:
        title = say("hinting.title", stage=self._reached, stages=len(self._stages))
        later = self._stages[self._reached :]
        # The latest stage comes first, so that it is in sight without scrolling.
        shown = [
            self._move() if self.stage == "move" else None,
            self._argument() if "argument" not in later else None,
            self._look(lit) if self.stage == "look" else None,
        ]
        more = button(say(f"hinting.show_{later[0]}"), "hint", "on", ".primary") if later else None
        return tag(
            "div.bf-sidebar.bf-hinting",
            tag("div.bf-line", tag("b", title), more, button(say("hinting.close"), "close_hint")),
            tag("div.bf-chart", shown, tabindex=0, role="status", data_key=self._reached),
        )

    def _look(self, lit: Reading | None) -> Markup:
        if not self.pointer:
            step, role = self._view.step, self._view.role
            about = f"{step}_as_{role}" if step in ("split", "take") else step
            return tag("p", say(f"hinting.think.{about}"))
        place = views.readings_of(self._view).index
        chips = [
            views.clue_button(clue, place(clue), clue == lit) for clue in self.pointer.readings
        ]
        return join(tag("p", self.pointer.text), tag("div.bf-readings", chips))

    def _argument(self) -> Markup | None:
        if not self.pointer:
            return None
        if self.pointer.steps:
            return charts.proof(self._view.belief, self.pointer.nest, self.pointer.steps)
        nest = self.pointer.nest
        if self._seat.charted is None:
            return tag("p", say("hinting.likeliest", nest=nest))
        return tag("p", say("hinting.counted", nest=nest, chance=hints.chance_of(self._view, nest)))

    def _move(self) -> Markup:
        view = self._view
        if self.move is None:
            wait = tag("span.bf-thinking", data_do="advise", data_after=0)
            return tag("p", say("hinting.thinking"), " ", wait)
        move = say("table.hint_move", move=describe(view, self.move))
        move = say("table.hint_split") if view.step == "split" else move
        why = hints.why(view, self.move) if self._seat.charted else ""  # it may quote chances
        return tag("p.bf-notice.good", tag("b", move), " ", why)
