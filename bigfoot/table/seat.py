"""One screen's place at a game: how much it has shown, and what its charts may say."""

from bisect import bisect

from bigfoot.engine.belief import Belief
from bigfoot.engine.clues import Reading
from bigfoot.engine.events import Move, Role
from bigfoot.engine.view import Moment, View
from bigfoot.logic.facts import MARKS, Marks
from bigfoot.players.coach.reasoning import Stroke, pencilled
from bigfoot.table.shared import SharedGame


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

    # Where things stand

    @property
    def shown(self) -> int:
        """How many moments."""
        return bisect(self._history(), self.round, key=lambda moment: moment.after.round)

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
        waiting = None if self.between_rounds else self.game.turn
        return len(self.humans) == 2 and waiting not in (None, self.at_screen)

    @property
    def live(self) -> bool:
        """Whether the person at the screen is to move."""
        return self.turn in self.humans and not self.curtain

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

    # The pencil. Only she has one, since he knows his nests.

    @property
    def pencil(self) -> Marks | None:
        """Her marks, or None unless she is at the screen with the game before her, unwatched."""
        hers = self.humans == ["biologist"] or (self.live and self.turn == "biologist")
        if not hers or self.over or self.looking_back is not None:
            return None
        return pencilled(self.shared.pencil, self.shown, self.view.belief)

    def mark(self, nest: str) -> None:
        """Give a nest the next mark: his, empty, or none."""
        if (marks := self.pencil) is not None:
            mark = MARKS[(MARKS.index(marks.on(nest)) + 1) % len(MARKS)]
            kept = [s for s in self.shared.pencil if (s.moment, s.nest) != (self.shown, nest)]
            self.shared.pencil = [*kept, Stroke(self.shown, nest, mark)]

    # Going on

    def play(self, move: Move | str, sure: int | None = None) -> None:
        moment, held_back = self.shown, self.holding_back
        if self.live or not self.humans:
            self.fresh = moment
        self.shared.play(move)
        self.split = None
        if sure is not None and held_back:
            self.shared.predictions[moment] = sure

    def next_round(self) -> None:
        if self.between_rounds:
            self.at_screen = None  # both have been looking
            self.fresh, self.round = self.shown, self.round + 1

    def look_at(self, moments: int) -> None:
        self.looking_back = max(moments, 1) if moments < self.shown else None

    def look_at_round(self, number: int) -> None:
        self.look_at(bisect(self._history(), number, key=lambda moment: moment.after.round))

    # The three modes

    def _before_new_readings(self) -> Belief | None:
        """The belief without this round's readings, if she has yet to commit or look."""
        history = self._history()[: self.shown]
        now = history[-1].after
        read = [n for n, m in enumerate(history) if m.before.step == "read"]
        first = next((n for n in read if history[n].after.round == now.round), None)
        if first is None or now.step != "guess" or any(n > first for n in self.shared.peeks):
            return None
        earlier = history[first].before.belief
        since = now.belief.clues[len(earlier.clues) :]
        belief = earlier.with_clues(clue for clue in since if not isinstance(clue, Reading))
        return belief if len(belief) > 1 else None

    @property
    def holding_back(self) -> bool:
        return self.shared.mode == "predict" and self._before_new_readings() is not None

    @property
    def charted(self) -> Belief | None:
        """The belief that the charts show, or None while they are hidden."""
        if self.shared.mode == "after" and not self.over:
            return None
        if self.looking_back is None and self.holding_back:
            return self._before_new_readings()
        return self.history[-1].after.belief

    def peek(self) -> None:
        if self._before_new_readings() is not None:
            self.shared.peeks.append(self.shown)

    def set_mode(self, mode: str) -> None:
        if "always" in (mode, self.shared.mode) and mode != self.shared.mode:
            self.peek()  # she sees the new readings' effect, or has seen it
        self.shared.mode = mode
