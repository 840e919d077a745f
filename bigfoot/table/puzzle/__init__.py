"""Logic puzzles: readings that exactly one hand fits."""

from pathlib import Path
from typing import Any

from bigfoot import files
from bigfoot.display.who import who_is_at
from bigfoot.engine.rules import RulesLike, rules_named
from bigfoot.logic.puzzles import level_named
from bigfoot.table.puzzle.screen import PuzzleScreen


def puzzle(
    level: int | None = None,
    code: int | str | None = None,
    rules: RulesLike | None = None,
    *,
    folder: files.StrPath = ".",
) -> Any:
    """Open a puzzle. It has `.clues`, `.hand` and `.steps`, and shows as a screen to solve it on.

    level:  1 to 4, the most facts that a step needs at once
    code:   a number or any text; the same level, code and rules always give the same puzzle.
            Without one, the student goes on with their unfinished puzzle, or gets a new one
    rules:  "classic", "wilderness", or any other rules without fog
    folder: where progress is saved
    """
    return PuzzleScreen(
        who_is_at(Path(folder).expanduser()),
        None if level is None else level_named(level),
        code,
        None if rules is None else rules_named(rules),
    ).widget()
