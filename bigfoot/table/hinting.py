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
    """A hint shown in stages: where to look, the argument (for a guess only), and the move."""

    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self._view = seat.view._replace(belief=seat.shared.exact(seat.shown))
        self._guessing = self._view.step in hints.GUESSING
        self._stages = ("look", "argument", "move") if self._guessing else ("look", "move")
        self._reached = 1
        self._pointed: tuple[Marks, hints.Pointer] | None = None
        self.move: Move | None = None

    @property
    def pointer(self) -> hints.Pointer | None:
        """It follows her bars, so that it stops speaking of a mistake once that is mended."""
        marks = self._seat.pencil or Marks()
        if self._seat.forecasting:
            marks |= Marks.pencilled((n, m) for n, m in self._seat.fixed.items() if m != "found")
        stale = not self._pointed or (self._reached == 1 and self._pointed[0] != marks)
        if self._guessing and stale:
            self._pointed = marks, hints.pointer(self._view, marks)
        return self._pointed[1] if self._pointed else None

    @property
    def stage(self) -> str:
        return self._stages[self._reached - 1]

    def go_on(self) -> None:
        _ = self.pointer  # the argument starts from her bars as they stand at this click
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
        if self._seat.forecasting:  # the clues are beside it
            return join(tag("p", self.pointer.text), tag("p.bf-note", say("hinting.costs")))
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
        lead = self.pointer.lead_to(view, self.move) if self.pointer else ""
        return tag("p.bf-notice.good", lead, " ", tag("b", move), " ", why)
