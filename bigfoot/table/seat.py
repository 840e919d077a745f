"""One screen's place at a game: how much it has shown, and what its charts may say."""

from bisect import bisect
from fractions import Fraction

from markupsafe import Markup

from bigfoot.display.forecast import Draft
from bigfoot.engine.belief import Belief
from bigfoot.engine.events import Move, Play, Role
from bigfoot.engine.view import Moment, View
from bigfoot.logic.explanations import revealed
from bigfoot.logic.facts import Marks
from bigfoot.players.coach.reasoning import pencilled
from bigfoot.table.ladder import Forecast, Update
from bigfoot.table.shared import SharedGame
from bigfoot.table.shelf import Stored


class Seat:
    """What one screen shows of a game, to the people playing `role`, or to all who play it.

    The engine runs on to the next decision, but a seat stops at the end of each round.
    """

    def __init__(self, shared: SharedGame, role: Role | None = None) -> None:
        self.shared, self.game, self._history = shared, shared.game, shared.history
        self.humans = [role] if role else shared.humans
        self.at_screen: Role | None = None  # of two people, the one who lifted the curtain
        self.round = shared.history()[-1].after.round
        self.fresh = self.shown  # the moments from here on are news
        self.looking_back: int | None = None
        self.split: set[int] | None = None  # the left path of a split that is being made
        self.draft = Draft()
        self.log: dict[object, Markup] = {}  # its lines, each worded once

    def stored(self) -> Stored:
        left = None if self.split is None else sorted(self.split)
        return {"round": self.round, "left": left, "draft": str(self.draft)}

    def restore(self, contents: Stored) -> None:
        if "draft" not in contents:  # the pencil marks of a version 2 file become bars
            marks = pencilled(self.shared.pencil, self.shown, self.view.belief)
            bars = " ".join(f"{nest}={int(nest in marks.his)}" for nest in marks.letters)
            contents = {"draft": bars, "round": self.round, "left": None, **contents}
        self.round = min(max(int(contents["round"]), 1), self.round)
        self.split = None if contents["left"] is None else {*map(int, contents["left"])}
        self.draft = Draft.read(str(contents["draft"]), self.game.rules)
        self.fresh = self.shown

    # Where things stand

    @property
    def shown(self) -> int:
        """How many moments."""
        return self.end_of(self.round)

    def end_of(self, round: int) -> int:
        history = self._history()
        if round >= history[-1].after.round:
            return len(history)
        return bisect(history, round, key=lambda moment: moment.after.round)

    @property
    def over(self) -> bool:
        return self.game.winner is not None and not self.between_rounds

    @property
    def between_rounds(self) -> bool:
        return self.shown < len(self._history())

    @property
    def turn(self) -> Role | None:
        """Whose decision the table is showing."""
        return None if self.between_rounds or self.looking_back is not None else self.game.turn

    @property
    def curtain(self) -> bool:
        if len(self.humans) < 2 or self.between_rounds or self.shared.playing_out:
            return False
        return self.game.turn not in (None, self.at_screen)

    @property
    def live(self) -> bool:
        """Whether the person at the screen is to move."""
        turn = self.turn
        return turn in self.humans and turn not in self.shared.playing_out and not self.curtain

    @property
    def history(self) -> list[Moment]:
        """What is on screen and all that led to it, as the person there may know it."""
        role: Role = "biologist"
        if len(self.humans) == 1:
            role = self.humans[0]
        elif self.at_screen and not (self.curtain or self.between_rounds):
            role = self.at_screen
        return self._history(role)[: self.looking_back or self.shown]

    @property
    def view(self) -> View:
        view = self.history[-1].after
        if not self.over:
            return view
        moment = len(self.history) - 1  # nothing is secret any more
        nests = self._history("bigfoot")[moment].after.my_nests
        return self._history(view.splitter)[moment].after._replace(my_nests=nests)

    @property
    def news(self) -> list[Moment]:
        """For a curtain: what both may know of all that followed the next player's last move."""
        history = self._history()
        own = [n for n, moment in enumerate(history) if moment.before.turn == self.game.turn]
        return history[max(own, default=0) :]

    @property
    def left(self) -> set[int]:
        """The positions on the left while a split is being made."""
        positions = range(1, self.view.draw_size + 1)
        chosen = positions[: len(positions) // 2] if self.split is None else self.split
        return {*chosen} & {*positions}

    # Going on

    def play(self, move: Move | str) -> None:
        forecast, draft = None, self.draft
        if self.view.step == "guess" and self.live and not str(move).startswith(Play.kind):
            hidden = self.shared.mode == "after"  # then each round starts from her own last bars
            if self.forecasting:
                free = {n: p for n, p in draft.chances.items() if n not in self.fixed}
                forecast = self.start | free if hidden and (free or self.shared.rung) else free
            draft = Draft((forecast or draft.chances) if hidden else {})
        if self.live or not self.humans:
            self.fresh = self.shown
        before, self.draft, self.split = self.draft, draft, None
        try:
            self.shared.play(move, forecast)
        except ValueError:
            self.draft = before
            raise

    @property
    def settled(self) -> bool:
        """Whether she knows every nest, so that the rest of the game is only clicking."""
        if "biologist" not in self.humans or self.shared.playing_out or self.game.winner:
            return False
        exact = self.shared.exact(self.shown)
        if len(exact) > 1 or (self._unlocked and self.shared.mode == "after") or self.holding_back:
            return False
        return self.shared.mode != "after" or self._own_bars == exact.probabilities()

    def play_out(self) -> None:
        if self.settled:
            self.shared.playing_out, self.at_screen = self.humans, None

    def next_round(self) -> None:
        if self.between_rounds:
            self.at_screen = None  # both have been looking
            self.fresh, self.round = self.shown, self.round + 1

    def look_at(self, moments: int) -> None:
        self.looking_back = max(moments, 1) if moments < self.shown else None

    def look_at_round(self, number: int) -> None:
        self.look_at(self.end_of(number))

    # The forecast

    @property
    def _unlocked(self) -> Update | None:
        """This round's change in the chances, if she has yet to guess, pass or look."""
        shown = self.shown
        if self._history()[shown - 1].after.step != "guess" or self.shared.looked(self.round):
            return None
        return self.shared.update(shown)

    @property
    def holding_back(self) -> bool:
        update = self.shared.mode == "predict" and self._unlocked
        return bool(update and len(update.before) > 1)

    @property
    def forecasting(self) -> bool:
        hidden = self.shared.mode == "after" and self._unlocked is not None
        return (hidden or self.holding_back) and self.live

    @property
    def _own_bars(self) -> dict[str, Fraction]:
        """Where her bars stand while the exact chances are hidden."""
        forecasts, known = self.shared.forecasts, revealed(self.view.belief.clues)
        last = forecasts[max(forecasts)] if forecasts else {}
        turned = {nest: Fraction(nest in known.his) for nest in known.letters}
        return Belief(self.game.rules).probabilities() | last | turned

    @property
    def start(self) -> dict[str, Fraction]:
        """Where the bars stand before she moves them."""
        return self.charted.probabilities() if self.charted else self._own_bars

    @property
    def fixed(self) -> dict[str, str]:
        """The nests that were settled before this round's readings, each with its mark."""
        view, belief = self.view, self.charted
        chances = belief.probabilities() if belief else {}
        marks = {nest: "his" if p else "empty" for nest, p in chances.items() if p in (0, 1)}
        turned = dict.fromkeys(view.flipped + view.missed, "empty")
        return marks | turned | dict.fromkeys(view.found, "found")

    @property
    def pencil(self) -> Marks | None:
        """Her bars at 0 or 100%; None unless she is at the screen with the game before her."""
        hers = self.humans == ["biologist"] or (self.live and self.turn == "biologist")
        if not hers or self.over or self.looking_back is not None:
            return None
        return self.draft.marks.without(revealed(self.view.belief.clues).letters)

    @property
    def revealed(self) -> Forecast | None:
        """This round's forecast, from when it is locked until the next round."""
        shared = self.shared
        made = self.round in shared.forecasts or (shared.rung and not shared.looked(self.round))
        if not made or shared.mode != "predict" or "biologist" not in self.humans:
            return None
        if self.looking_back is not None or self._unlocked:
            return None
        update = shared.update(self.shown)
        if not update or len(update.before) == 1:
            return None
        return Forecast(
            update.before.probabilities() | shared.forecasts.get(self.round, {}), *update
        )

    # The charts

    @property
    def charted(self) -> Belief | None:
        """The belief that the charts show, or None while they are hidden."""
        if self.shared.mode == "after" and not self.over:
            return None
        if self.looking_back is None and self.holding_back and (update := self._unlocked):
            return update.before
        return self.shared.exact(self.looking_back or self.shown)

    @property
    def earlier(self) -> list[Belief]:
        """The beliefs at the start, and at the end of each round before the one on screen."""
        return [self.shared.exact(self.end_of(round)) for round in range(self.view.round)]

    @property
    def sets_mode(self) -> bool:
        """A rung has its own mode, and a Biologist at another screen chooses hers."""
        hers = "biologist" in self.humans or "biologist" not in self.shared.humans
        return hers and not self.shared.rung

    def peek(self) -> None:
        update = self._unlocked
        if update and len(update.before) > 1 and (self.sets_mode or "biologist" in self.humans):
            self.shared.peeks.append(self.shown)

    def set_mode(self, mode: str) -> None:
        if self.sets_mode and mode != self.shared.mode:
            if "always" in (mode, self.shared.mode):
                self.peek()  # she sees the new readings' effect, or has seen it
            self.shared.mode = mode
