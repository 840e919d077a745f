"""The table: the whole game in one widget."""

from pathlib import Path
from typing import Any

from bigfoot import files
from bigfoot.display.who import who_is_at
from bigfoot.engine.dealer import deal_code
from bigfoot.engine.loading import GameLike, game_of
from bigfoot.engine.rules import RulesLike, rules_named
from bigfoot.host import HOST
from bigfoot.locale import say
from bigfoot.players import PLAYERS, Player
from bigfoot.table.choices import HUMANS, OWN, Choices, one_of
from bigfoot.table.ladder import Rung, rung_named
from bigfoot.table.screen import Table
from bigfoot.table.shared import MODES


def play(
    role: str | None = None,
    rules: RulesLike | None = None,
    mode: str | None = None,
    deal: int | str | None = None,
    opponent: str | Player | None = None,
    *,
    rung: str | int | Rung | None = None,
    record: GameLike | None = None,
    folder: files.StrPath = ".",
) -> Any:
    """Open the table. With no arguments, it opens on the next rung of the ladder.

    role:     "biologist", "bigfoot", "both" (two people at one screen) or "watch"
    rules:    "classic", "first-hunt", "dash", "fog", "wilderness", or a file of house rules
    mode:     when the chances are shown: "predict", "always" or "after"
    deal:     a number or any text; the same code gives the same nests and deck
    opponent: "steady", "expert", "nervous", "plain", "random", or a player of your own
    rung:     a hunt of the ladder, by its name or number; it has its own rules and opponent
    record:   a game, its record or the record's file, to step through or go on with
    folder:   where games are saved
    """
    if rung is not None and any(each is not None for each in (role, rules, mode, opponent, record)):
        raise ValueError(say("climb.alone"))
    own = opponent if callable(opponent) else None
    choices = Choices(
        one_of("role", role or "biologist", tuple(HUMANS)),
        rules_named(rules or "classic"),
        mode and one_of("mode", mode, MODES),
        "" if deal is None else deal_code(deal),
        OWN if own else one_of("player", opponent or "steady", tuple(PLAYERS)),
    )
    start = rung is None and any(given is not None for given in (role, rules, mode, deal, opponent))
    if not (start or record):
        rung = HOST.get().asked("rung") or None if rung is None else rung  # a teacher's link
    text = "" if record is None else game_of(record).record()
    who = who_is_at(Path(folder).expanduser())
    return Table(
        choices, who, start, own, text, None if rung is None else rung_named(rung)
    ).widget()
