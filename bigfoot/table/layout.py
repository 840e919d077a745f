"""Where the parts of the table go, and which of them a phone must have in view at each step."""

from typing import NamedTuple

from markupsafe import Markup

from bigfoot.display import forecast, views
from bigfoot.display.argument import argument
from bigfoot.display.html import button, flags, join, part, tag
from bigfoot.engine.clues import Reading
from bigfoot.locale import say
from bigfoot.logic.facts import fact_of
from bigfoot.players.coach.hints import GUESSING
from bigfoot.table import ladder, prompts
from bigfoot.table.hinting import Hinting
from bigfoot.table.seat import Seat
from bigfoot.table.sidebar import Sidebar

MOST_LISTED = 20  # hands, in the explanation of a miss
CHART_ACTIONS = ("tab", "why", "mode", "dodges")
FOOTER_ACTIONS = ("language", "new")


class Parts(NamedTuple):
    """The parts of the layout that come from the screen, and not from its `Seat`."""

    prompt: Markup
    sidebar: Sidebar
    hint: Hinting | None


def game(seat: Seat, parts: Parts, chosen: str, lit: Reading | None, action: str) -> Markup:
    """The whole table. `action` is the latest, which says where the person is looking."""
    view, live, rung = seat.view, seat.live, seat.shared.rung
    forecasting, hint = seat.forecasting, parts.hint
    revealed = seat.revealed if parts.sidebar.revealing and not hint else None
    guessable = views.guessable(view) if live else ""
    felt = {
        "paths": None if revealed else _paths(seat),
        "effects": views.effects(view),
        "clues": join(
            views.readings(view, True, lit, len(prompts.new_readings(seat)) * forecasting),
            prompts.meaning(seat, lit),
        ),
        "hands": None,
        "words": None,
        "log": prompts.log(seat),
    }
    if forecasting:
        counted = fact_of(lit, view.rules).counted if lit else ""
        side = _forecast(seat, counted, guessable, chosen)
        if rung and rung.hands_open and seat.charted:
            felt["hands"] = forecast.hands_to_cross(seat.charted, seat.draft, seat.shown, counted)
            felt["log"] = None
        if hint:
            felt |= {"words": hint.draw(lit), "paths": None, "log": None}
            felt["clues"] = views.readings(view, True, lit)
    elif revealed:
        miss = ladder.largest_miss(*revealed)
        nest, marks = miss.nest if miss else "", views.nest_marks(view._replace(my_nests=""))
        bars = forecast.bars_revealed(
            revealed.said,
            revealed.after,
            marks=marks,
            missed=nest,
            guessable=guessable,
            chosen=chosen,
        )
        side = parts.sidebar.draw(seat, bars)
        felt |= {"words": miss_explained(seat, revealed, miss)}
    else:
        side = hint.draw(lit) if hint else parts.sidebar.draw(seat)

    order, needed = _on_a_phone(seat, forecasting, bool(revealed), hint, action)

    def placed(name: str, content: Markup | None) -> Markup:
        place = order.index(name) + 1 if name in order else None
        wanted = name == "players" or bool(place)
        show = bool(needed) and ("first" if name in needed else wanted)
        return tag(
            f"div.bf-area.{name}", content, style=place and f"--order:{place}", data_show=show
        )

    pencil = None if forecasting else seat.pencil
    return tag(
        f"div.bf-game{flags(with_bars=forecasting or revealed)}",
        placed("players", part(views.players(view))),
        placed("nests", views.nests(view, live, chosen, pencil, lit, focus=not forecasting)),
        placed("prompt", parts.prompt),
        tag(
            "div.bf-middle",
            tag("div.bf-felt", (placed(name, content) for name, content in felt.items())),
            placed("side", side),
        ),
        data_whole=True,
    )


def _paths(seat: Seat) -> Markup:
    if (rung := seat.shared.rung) and not rung.chooses_paths:
        return views.sensors_read(seat.view)
    return part(views.paths(seat.view, seat.live, seat.left))


def _on_a_phone(
    seat: Seat, forecasting: bool, revealed: bool, hint: Hinting | None, action: str
) -> tuple[list[str], list[str]]:
    """The parts that go at the top, in order, and those of them that must be in view."""
    guessing = seat.view.step in GUESSING or seat.turn is None
    if forecasting:
        order, needed = "words clues hands prompt side", "words side" if hint else "prompt side"
    elif revealed:
        order, needed = "prompt side words", "prompt side"
    elif hint:
        order = needed = "prompt nests side" if guessing else "prompt paths side"
    elif guessing:
        order, needed = "prompt nests clues side", "prompt nests"
    else:
        order, needed = "prompt paths effects nests clues", "prompt paths"
    if action == "nest":
        needed = "prompt side" if forecasting else needed
    elif action == "light" and not hint:
        needed = "clues side" if forecasting else "clues" if revealed else "nests clues"
    elif action in CHART_ACTIONS + FOOTER_ACTIONS:
        needed = "side" if action in CHART_ACTIONS else ""
    return order.split(), needed.split()


def _forecast(seat: Seat, counted: str, guessable: str, chosen: str) -> Markup:
    bars = forecast.bars_to_move(
        seat.game.rules,
        seat.start,
        seat.draft,
        seat.shown,
        fixed=seat.fixed,
        counted=counted,
        guessable=guessable,
        chosen=chosen,
    )
    skip = None
    if seat.holding_back and not seat.shared.rung:
        skip = button(say("table.show_me"), "peek", look=".quiet")
    title = tag("div.bf-modes", tag("b", say("forecast.title")), skip)
    return tag("div.bf-sidebar.forecasting", title, bars)


def miss_explained(seat: Seat, revealed: ladder.Forecast, miss: ladder.Miss | None) -> Markup:
    """How the round went, and why her furthest bar should have been where it now is."""
    rung, (_, before, after), why = seat.shared.rung, revealed, None
    if rung and rung.hands_open:
        why = forecast.hands_crossed(before, after, miss.nest if miss else "")
    elif miss and miss.steps:
        why = argument(miss.steps)
    elif miss and after.even and len(after) <= MOST_LISTED:
        why = forecast.hands_crossed(after, after, miss.nest)
    if miss:
        words = join(tag("b", say("forecast.miss")), " ", miss.text)
    else:
        still = before.probabilities() == after.probabilities()
        words = tag("b", say("forecast.no_change" if still else "forecast.no_miss"))
    look = flags(good=not miss)
    label = say("forecast.title")
    return tag(
        f"div.bf-miss{look}", tag("p", words), why, tabindex=0, role="status", aria_label=label
    )
