"""One game at the table: who sits where, how much has been shown, and what the charts may say."""

from random import Random

from bigfoot.engine.belief import Belief
from bigfoot.engine.clues import Reading
from bigfoot.engine.events import ROLES, Move, Role
from bigfoot.engine.view import Moment, View
from bigfoot.locale import fold
from bigfoot.logic.facts import MARKS, Marks
from bigfoot.players import PLAYERS, Player
from bigfoot.players.coach.reasoning import Stroke, pencilled
from bigfoot.table.saves import HUMAN, Saved


class Sitting:
    """The engine runs on to the next decision, but the table stops at the end of each round."""

    def __init__(self, saved: Saved, own_player: Player | None = None) -> None:
        self.saved, self.game = saved, saved.game
        self.humans = [role for role in ROLES if saved.seats[role] == HUMAN]
        self._own_player = own_player
        self._histories: dict[Role, list[Moment]] = {}
        self.at_screen: Role | None = None  # of two people, the one who lifted the curtain
        self.shown = len(self._history("biologist"))  # how many moments
        self.fresh = self.shown  # those from here on are news
        self.looking_back: int | None = None

    def _history(self, role: Role) -> list[Moment]:
        if role not in self._histories:
            self._histories[role] = self.game.history(role)
        return self._histories[role]

    # Where things stand

    @property
    def over(self) -> bool:
        return self.game.winner is not None

    @property
    def between_rounds(self) -> bool:
        return self.shown < len(self._history("biologist"))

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
        history = self._history("biologist")
        own = [n for n, moment in enumerate(history) if moment.before.turn == self.game.turn]
        return history[max(own, default=0) :]

    @property
    def left(self) -> set[int]:
        """The positions on the left while a split is being made."""
        positions = range(1, self.view.draw_size + 1)
        chosen = positions[: len(positions) // 2] if self.saved.left is None else self.saved.left
        return {*chosen} & {*positions}

    # The pencil. Only she has one, since he knows his nests.

    @property
    def pencil(self) -> Marks | None:
        """Her marks, or None unless she is at the screen with the game before her, unwatched."""
        hers = self.humans == ["biologist"] or (self.live and self.turn == "biologist")
        if not hers or self.over or self.looking_back is not None:
            return None
        return pencilled(self.saved.pencil, self.shown, self.view.belief)

    def mark(self, nest: str) -> None:
        """Give a nest the next mark: his, empty, or none."""
        if (marks := self.pencil) is not None:
            mark = MARKS[(MARKS.index(marks.on(nest)) + 1) % len(MARKS)]
            kept = [s for s in self.saved.pencil if (s.moment, s.nest) != (self.shown, nest)]
            self.saved.pencil = [*kept, Stroke(self.shown, nest, mark)]

    # Going on

    def play(self, move: Move | str, sure: int | None = None) -> None:
        human, held_back = self.live, self.holding_back
        self.game.play(move)
        if sure is not None and held_back:
            self.saved.predictions[self.shown] = sure
        self._histories.clear()
        self.saved.left = None
        if human or not self.humans:
            self.fresh = self.shown
        self._show_to_end_of_round()

    def computer_plays(self) -> None:
        role = self.turn
        if role and role not in self.humans:
            player = PLAYERS.get(self.saved.seats[role]) or self._own_player or PLAYERS["steady"]
            # Seeded by the moment, so that a resumed game goes on as if it had never stopped.
            self.play(player(self.game.view(role), Random(f"{fold(self.game.deal)}#{self.shown}")))

    def next_round(self) -> None:
        if self.between_rounds:
            self.at_screen = None  # both have been looking
            self.fresh = self.shown
            self._show_to_end_of_round()

    def _show_to_end_of_round(self) -> None:
        history = self._history("biologist")
        later = range(self.shown + 1, len(history))
        self.shown = next((n for n in later if history[n].before.step == "round"), len(history))

    def look_at(self, moments: int) -> None:
        self.looking_back = max(moments, 1) if moments < self.shown else None

    def look_at_round(self, number: int) -> None:
        moments = self._history("biologist")[: self.shown]
        self.look_at(sum(moment.after.round <= number for moment in moments))

    # The three modes

    def _before_new_readings(self) -> Belief | None:
        """The belief without this round's readings, if she has yet to commit or look."""
        history = self._history("biologist")[: self.shown]
        now = history[-1].after
        read = [n for n, m in enumerate(history) if m.before.step == "read"]
        first = next((n for n in read if history[n].after.round == now.round), None)
        if first is None or now.step != "guess" or any(n > first for n in self.saved.peeks):
            return None
        earlier = history[first].before.belief
        since = now.belief.clues[len(earlier.clues) :]
        belief = earlier.with_clues(clue for clue in since if not isinstance(clue, Reading))
        return belief if len(belief) > 1 else None

    @property
    def holding_back(self) -> bool:
        return self.saved.mode == "predict" and self._before_new_readings() is not None

    @property
    def charted(self) -> Belief | None:
        """The belief that the charts show, or None while they are hidden."""
        if self.saved.mode == "after" and not self.over:
            return None
        if self.looking_back is None and self.holding_back:
            return self._before_new_readings()
        return self.history[-1].after.belief

    def peek(self) -> None:
        if self._before_new_readings() is not None:
            self.saved.peeks.append(self.shown)

    def set_mode(self, mode: str) -> None:
        if "always" in (mode, self.saved.mode) and mode != self.saved.mode:
            self.peek()  # she sees the new readings' effect, or has seen it
        self.saved.mode = mode
