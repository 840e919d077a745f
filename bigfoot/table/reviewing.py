"""A review at the table. The exact part is shown at once, and the rest a little at a time."""

import time
from dataclasses import replace

from markupsafe import Markup

from bigfoot.display.html import join, tag
from bigfoot.display.review import reasoning_picture, review_picture
from bigfoot.engine.events import Role
from bigfoot.locale import say
from bigfoot.players.coach.reasoning import reasoning
from bigfoot.players.coach.reviews import Decision, Review, judge, review_of
from bigfoot.table.shared import SharedGame

SPELL = 0.5  # seconds of work between two drawings


class Reviewing:
    def __init__(self, shared: SharedGame, role: Role) -> None:
        self._game, self._role = shared.game, role
        history = shared.history(role)
        self._rounds = reasoning(history, shared.pencil if role == "biologist" else ())
        self._moments = [moment for moment in history if moment.before.turn == role]
        self._decisions: list[Decision] = []
        self._review: Review | None = None

    def go_on(self) -> None:
        until = time.monotonic() + SPELL
        while not self._review and time.monotonic() < until:
            if (done := len(self._decisions)) < len(self._moments):
                self._decisions.append(judge(self._moments[done], done))
            else:
                whole = review_of(self._game, self._role, self._decisions)
                self._review = replace(whole, rounds=self._rounds)

    def draw(self) -> Markup:
        if self._review:
            return review_picture(self._review)
        return tag("div.bf-review", reasoning_picture(self._rounds, self._role))

    def progress(self) -> Markup | None:
        if self._review:
            return None
        wait = tag("span.bf-thinking", data_do="review", data_value=self._role, data_after=0)
        done, total = len(self._decisions), len(self._moments)
        return join(wait, tag("span", say("table.reviewing", done=done, total=total)))
