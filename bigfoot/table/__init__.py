"""The table: the whole game in one widget."""

from pathlib import Path
from typing import Any

from bigfoot import files
from bigfoot.display.who import who_is_at
from bigfoot.engine.dealer import deal_code
from bigfoot.engine.loading import GameLike, game_of
from bigfoot.engine.rules import RulesLike, rules_named
from bigfoot.players import PLAYERS, Player
from bigfoot.table.choices import HUMANS, OWN, Choices, one_of
from bigfoot.table.screen import Table
from bigfoot.table.shared import MODES


def play(
    role: str | None = None,
    rules: RulesLike | None = None,
    mode: str | None = None,
    deal: int | str | None = None,
    opponent: str | Player | None = None,
    *,
    record: GameLike | None = None,
    folder: files.StrPath = ".",
) -> Any:
    """Open the table. With no arguments, everything is chosen on the table itself.

    role:     "biologist", "bigfoot", "both" (two people at one screen) or "watch"
    rules:    "classic", "first-hunt", "dash", "fog", "wilderness", or a file of house rules
    mode:     when the chances are shown: "predict", "always" or "after"
    deal:     a number or any text; the same code gives the same nests and deck
    opponent: "steady", "expert", "nervous", "plain", "random", or a player of your own
    record:   a game, its record or the record's file, to step through or go on with
    folder:   where games are saved
    """
    own = opponent if callable(opponent) else None
    choices = Choices(
        one_of("role", role or "biologist", tuple(HUMANS)),
        rules_named(rules or "classic"),
        mode and one_of("mode", mode, MODES),
        "" if deal is None else deal_code(deal),
        OWN if own else one_of("player", opponent or "steady", tuple(PLAYERS)),
    )
    start = any(given is not None for given in (role, rules, mode, deal, opponent))
    text = "" if record is None else game_of(record).record()
    who = who_is_at(Path(folder).expanduser())
    return Table(choices, who, start, own, text).widget()
