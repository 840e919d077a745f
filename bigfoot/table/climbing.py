"""The first screen's ladder: the ten rungs with her stars, and the hunt that she has chosen."""

from datetime import date

from markupsafe import Markup

from bigfoot.display.art import icon
from bigfoot.display.html import button, flags, tag
from bigfoot.locale import say
from bigfoot.table import ladder
from bigfoot.table.ending import stars
from bigfoot.table.saves import RungGame, best_of


class Climb:
    """How far a student has got, and the rung on show: `wanted`, or else the next one."""

    def __init__(self, games: list[RungGame], wanted: ladder.Rung | None, student: str) -> None:
        self._games, self._best, self._student = games, best_of(games), student
        earned = {name: game.stars for name, game in self._best.items()}
        self.rung = wanted or ladder.next_rung(earned)
        self.open = {*ladder.open_rungs(earned), self.rung}

    def draw(self) -> Markup:
        rung, best = self.rung, self._best.get(self.rung.name)
        one, two, three = rung.stars
        key = "climb.best_unnamed" if best and self._student and not best.student else "climb.best"
        record = say(key, points=best.points) if best else None
        card = tag(
            "div.bf-rung-card",
            tag("h4", icon("awake"), say("climb.rung", n=rung.number, title=rung.title)),
            tag("p", rung.text),
            tag(
                "p.bf-note", say("climb.goal", one=one, two=two, three=three), " ", tag("b", record)
            ),
            button(say("setup.start"), "climb", look=".primary.big", data_focus=True),
            data_show="first",
        )
        steps = tag(
            "div.bf-rungs",
            map(self._step, ladder.rungs()),
            role="group",
            aria_label=say("climb.title"),
        )
        others = tag("div.bf-line", self._daily(), button(say("climb.free"), "free", "on"))
        return tag("div.bf-climb", steps, card, others, data_show=True)

    def _step(self, rung: ladder.Rung) -> Markup:
        best = self._best.get(rung.name)
        return tag(
            f"button.bf-rung{flags(won=best and best.stars)}",
            tag("b", rung.number),
            tag("small", rung.title),
            stars(best.stars if best else 0),
            type="button",
            data_do="rung",
            data_value=rung.name,
            aria_pressed=rung == self.rung,
            disabled=rung not in self.open,
        )

    def _daily(self) -> Markup:
        """Only the first try counts, since a second knows where he is."""
        rung, deal = ladder.hunt_of_the_day(date.today())
        tries = [game for game in self._games if game.daily == deal]
        if tries:
            return button(say("climb.daily_done", points=tries[-1].points), "daily")
        return button(say("climb.daily", title=rung.title), "daily")
