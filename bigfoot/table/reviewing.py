"""A review at the table. The exact part is shown at once, and the rest a little at a time."""

import time

from markupsafe import Markup

from bigfoot.display.forecast import Draft
from bigfoot.display.html import button, join, tag
from bigfoot.display.review import estimate_picture, reasoning_picture
from bigfoot.engine.events import Role
from bigfoot.locale import say
from bigfoot.players.coach.reasoning import Stroke, reasoning
from bigfoot.players.coach.reviews import Decision, Review, judge, review_of
from bigfoot.table.shared import SharedGame

SPELL = 0.5  # seconds of work between two drawings


class Reviewing:
    """One role's review of a finished game."""

    def __init__(self, shared: SharedGame, role: Role, coached: bool) -> None:
        self._game, self._role, self._coached = shared.game, role, coached
        history = shared.history(role)
        self._rounds = reasoning(history, _strokes(shared) if role == "biologist" else ())
        self.unfolded = False  # the coach's estimate, which is worked out only then
        self._moments = [moment for moment in history if moment.before.turn == role]
        self._decisions: list[Decision] = []
        self._review: Review | None = None

    def go_on(self) -> None:
        until = time.monotonic() + SPELL
        while not self._review and time.monotonic() < until:
            if (done := len(self._decisions)) < len(self._moments):
                self._decisions.append(judge(self._moments[done], done))
            else:
                self._review = review_of(self._game, self._role, self._decisions)

    def draw(self) -> Markup:
        fold = button(say("table.coach"), "coach", self._role, ".fold", aria_expanded=self.unfolded)
        estimate = estimate_picture(self._review) if self._review and self.unfolded else None
        coach = join(fold, tag("div", estimate)) if self._coached else None
        return tag("div.bf-review", coach, reasoning_picture(self._rounds, self._role))

    def progress(self) -> Markup | None:
        if self._review or not self.unfolded:
            return None
        wait = tag("span.bf-thinking", data_do="review", data_value=self._role, data_after=0)
        done, total = len(self._decisions), len(self._moments)
        return join(wait, tag("span", say("table.reviewing", done=done, total=total)))


def _strokes(shared: SharedGame) -> list[Stroke]:
    """Her bars at 0 or 100%, as marks that stand for the round in which she set them."""
    strokes = [*shared.pencil]
    for number, (view, _, _) in enumerate(shared.history()):
        if view.step == "guess" and view.round in shared.forecasts:
            update = shared.update(number)
            start = update.before.probabilities() if update else {}
            marks = Draft(start | shared.forecasts[view.round]).marks
            strokes += [Stroke(number, nest, marks.on(nest)) for nest in marks.letters]
        elif view.step == "round" and not shared.pencil:
            strokes += [Stroke(number, nest, "") for nest in view.rules.letters]
    return sorted(strokes, key=lambda stroke: stroke.moment)
