"""One hunt for the whole class: the table in large type, with a vote before each reveal."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from markupsafe import Markup

from bigfoot.display import views
from bigfoot.display.html import join, switch, tag
from bigfoot.display.who import who_is_at
from bigfoot.engine.dealer import deal_code
from bigfoot.engine.rules import RulesLike, rules_named
from bigfoot.locale import (
    clip,
    fold,
    listing,
    percent,
    say,
    whole_number,
)
from bigfoot.table import stage
from bigfoot.table.choices import Choices
from bigfoot.table.puzzle import codes, walkthrough
from bigfoot.table.saves import Saved
from bigfoot.table.screen import Table


class Projector(Table):
    """The table for a whole class. It shows the paths or the nests, so that each can be large.

    The room's votes and the puzzle on show are saved with the game.
    """

    styles = (*Table.styles, *walkthrough.STYLES, *stage.STYLES)
    _pause = 1500
    _walkthrough: walkthrough.Walkthrough | None = None

    def _sit_down(self, saved: Saved) -> None:
        super()._sit_down(saved)
        if stored := saved.extra.get("puzzle"):
            with suppress(ValueError, LookupError, TypeError):  # the hunt opens without it
                self._walkthrough = walkthrough.Walkthrough.from_stored(
                    stored, saved.seat.game.rules
                )
                self._sheet = "puzzle" if stored["on_show"] else ""

    @property
    def _votes(self) -> dict[str, int]:
        return dict(self._saved.extra.get("votes", {}).get(str(self._now.view.round), {}))

    def on_reveal(self, _: str) -> None:
        votes = {}
        for letter, text in self._fields.items():
            if (count := whole_number(fold(text) or 0, 0, 9999)) is None:
                raise ValueError(say("projector.not_a_count", nest=letter, text=clip(fold(text))))
            votes[letter] = count
        cast = {letter: count for letter, count in votes.items() if count}
        self._saved.extra["votes"] = {str(self._now.view.round): cast}
        self.on_peek("")
        self.move_on()

    def on_show(self, showing: str) -> None:
        if showing == "puzzle" and self._walkthrough is None:
            rules = self._now.game.rules if self._seat else self._choices.rules
            try:
                puzzle = codes.puzzle_from(None, 2, rules)
            except ValueError:  # as in fog, where nothing can be proved
                puzzle = codes.puzzle_from(None, 2, None)
            self._walkthrough = walkthrough.Walkthrough(puzzle)
        self._sheet = "puzzle" if showing == "puzzle" else ""
        if self._seat and "puzzle" in self._saved.extra:
            self._save_puzzle()

    def on_puzzle(self, value: str) -> None:
        if self._walkthrough:
            self._walkthrough.act(value, self._fields)
            self._save_puzzle()

    def _save_puzzle(self) -> None:
        if self._seat and self._walkthrough:
            on_show = {"on_show": self._sheet == "puzzle"}
            self._saved.extra["puzzle"] = self._walkthrough.stored() | on_show
            self._save()

    def _draw_sheet(self) -> Markup:
        if self._sheet == "puzzle" and self._walkthrough:
            return self._walkthrough.draw()
        return super()._draw_sheet()

    def _draw_game(self) -> Markup:
        now = self._now
        view = now.view
        guessing = view.step in ("guess", "second_guess") or now.between_rounds or now.over
        if now.holding_back and now.live:
            middle = self._ballot()
        elif guessing:
            nests = views.nests(view, now.live, self._chosen, now.pencil, self._light)
            middle = join(self._draw_prompt(), tag("div.bf-scenery", nests, self._chances()))
        else:
            paths = views.paths(view, now.live, now.left)
            middle = join(self._draw_prompt(), paths, views.effects(view))
        readings = views.readings(view, True, self._light) if guessing else views.readings(view)
        return stage.stage(now, middle, readings, self._comparison())

    def _ballot(self) -> Markup:
        view = self._now.view
        boxes = [
            tag(
                "div",
                tag(
                    "input",
                    name=letter,
                    inputmode="numeric",
                    autocomplete="off",
                    aria_label=say("projector.votes_for", nest=letter),
                    data_focus=True,
                )
                if letter not in view.found + view.flipped + view.missed
                else None,
            )
            for letter in view.rules.letters
        ]
        nests = views.nests(view, pencil=self._now.pencil, lit=self._light)
        reveal = tag("button.bf-button.primary", say("projector.reveal"))
        return tag(
            "form",
            tag("div.bf-prompt", tag("p", say("projector.ask"), role="status"), reveal),
            tag("div.bf-scenery", nests, tag("div.bf-under", boxes)),
            data_do="reveal",
        )

    def _chances(self) -> Markup | None:
        belief = self._now.charted
        votes = {letter: say("projector.votes", n=n) for letter, n in self._votes.items()}
        return None if belief is None else stage.columns(belief, lambda n: (None, votes.get(n)))

    def _comparison(self) -> str:
        """The room's choice beside the likeliest nest, until the guess is made."""
        belief, votes = self._now.charted, self._votes
        if not (belief and votes and self._now.view.step == "guess"):
            return ""
        chances = {n: p for n, p in belief.probabilities().items() if n not in belief.nests_found}
        best = max(chances.values())
        favourites = [
            say("projector.nest", nest=letter, chance=percent(chances[letter]))
            for letter in votes
            if votes[letter] == max(votes.values())
        ]
        return say(
            "projector.result",
            favourites=listing(favourites),
            best=percent(best),
            likeliest=listing((letter for letter in chances if chances[letter] == best), "or"),
            right=sum(n for letter, n in votes.items() if chances[letter] == best),
            votes=sum(votes.values()),
        )

    def _draw_footer(self) -> Markup:
        showing = "puzzle" if self._sheet == "puzzle" else "hunt"
        shows = {name: say(f"projector.{name}") for name in ("hunt", "puzzle")}
        footer = tag("div.bf-footer") if showing == "puzzle" else super()._draw_footer()
        return stage.wings(footer, switch(say("projector.show"), shows, showing, "show"))


def projector(rules: RulesLike = "classic", deal: int | str | None = None) -> Any:
    """Hunt Bigfoot with the whole class: vote on the nests, then reveal the exact chances."""
    code = "" if deal is None else deal_code(deal)
    choices = Choices("biologist", rules_named(rules), "predict", code, "steady")
    return Projector(choices, who_is_at(Path.cwd(), student=""), start=True).widget()
