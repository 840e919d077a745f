"""A code to share holds all that makes a puzzle: "2-Friday", or "W2-Friday" in the wilderness."""

import hashlib
import re
import secrets
import unicodedata
from datetime import date

from bigfoot.engine.dealer import deal_code
from bigfoot.engine.rules import Rules, rules_named
from bigfoot.locale import fold, say
from bigfoot.logic.puzzles import Puzzle, make_puzzle

PREFIXES = {"classic": "", "wilderness": "W"}


def map_of(rules: Rules) -> str:
    """One name for all the rules that make the same puzzles."""
    for name in PREFIXES:
        if _shape(rules_named(name)) == _shape(rules):
            return name
    return hashlib.sha256(_shape(rules).encode()).hexdigest()[:12]


def _shape(rules: Rules) -> str:
    nests = [(nest.letter, nest.terrains) for nest in rules.nests]
    return str((nests, sorted(map(str, rules.sensors)), rules.hidden))


def shared(puzzle: Puzzle) -> str:
    return f"{PREFIXES.get(map_of(puzzle.rules), '')}{puzzle.level}-{puzzle.code}"


def today() -> str:
    """The code of the puzzle of the day."""
    return date.today().isoformat()


def puzzle_from(code: object, level: int | None, rules: Rules | None) -> Puzzle:
    """A level or rules that are None come from the code. Without a code, the puzzle is new."""
    text, named_level, named_rules = _parts(code, level)
    return _made(text, level or named_level or 1, rules or named_rules or rules_named("classic"))


def puzzle_typed(code: str, showing: Puzzle) -> Puzzle:
    """What the code leaves unsaid stays as it is, and so do house rules, which it cannot name."""
    text, level, rules = _parts(code, None)
    if not fold(text):
        raise ValueError(say("puzzle.no_code"))
    house = map_of(showing.rules) not in PREFIXES
    return _made(text, level or showing.level, showing.rules if house or not rules else rules)


def _parts(code: object, level: int | None) -> tuple[str, int | None, Rules | None]:
    """A code without its prefix, and what that names. A prefix for another level is just text."""
    text, rules = unicodedata.normalize("NFKC", "" if code is None else str(code)), None
    text = re.sub("[‐‑‒–—−]", "-", text).strip()  # as a phone or a word processor may change it
    while (parts := re.fullmatch(r"([wW]?) ?([1-4]) ?- ?(.+)", text)) and (
        level in (None, int(parts[2]))
    ):
        level, text = int(parts[2]), parts[3]
        rules = rules or rules_named("wilderness" if parts[1] else "classic")
    return text, level, rules


def _made(code: str, level: int, rules: Rules) -> Puzzle:
    code = deal_code(code) if fold(code) else str(10_000 + secrets.randbelow(90_000))
    return make_puzzle(level, code, rules)
