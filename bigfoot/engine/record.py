"""A game as text that a person can read. docs/record.md describes the format."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from bigfoot import files
from bigfoot.engine.dealer import deal_code
from bigfoot.engine.events import Event
from bigfoot.engine.play import advance
from bigfoot.engine.referee import chance_event, legal_move, words_of
from bigfoot.engine.rules import PRESETS, Rules, from_toml, rules_named, to_toml
from bigfoot.engine.rules.reader import preset_named
from bigfoot.engine.state import State, opening
from bigfoot.locale import clip, fold, say, unknown

VERSION = 1
LIMIT = files.MEGABYTE

NumberedLine = tuple[int, str]


class BadRecord(ValueError):
    """A record that is damaged, or tells of something that could not have happened."""


def write(states: Sequence[State], events: Sequence[Event], deal: str) -> str:
    rules = states[0].rules
    lines = [f"bigfoot record {VERSION}"]
    if rules.name in PRESETS and rules == rules_named(rules.name):
        lines.append(f"rules {rules.name}")
    else:
        lines += ["rules house", *(f"house {line}" for line in to_toml(rules))]
    lines.append(f"deal {deal}")
    for state, event in zip(states, events, strict=False):
        if event.kind in ("hide", "round", "winner"):
            lines.append("")
        lines.append(f"{state.turn}: {event}" if state.turn else str(event))
    return "\n".join(lines) + "\n"


def read(record: str | bytes) -> tuple[State, list[Event], str]:
    """Where a recorded game stands, the events that led there, and its deal code."""
    lines = _lines(record)
    _version(lines)
    state, events = opening(_rules(lines)), []
    deal = deal_code(None)
    if _starts_with(lines, "deal"):
        with _blame(lines[0]):
            deal = deal_code(_rest(lines.popleft()))
    for line in lines:
        with _blame(line):
            events.append(_event(state, line[1]))
        advance(state, events[-1])
    return state, events, deal


def rules_of(record: str | bytes) -> Rules:
    """A record's rules, without the work of replaying it."""
    lines = _lines(record)
    _version(lines)
    return _rules(lines)


def _lines(record: str | bytes) -> deque[NumberedLine]:
    if not isinstance(record, str | bytes):
        raise BadRecord(say("record.not_text", kind=type(record).__name__))
    if len(record) > LIMIT or (
        isinstance(record, str) and len(record.encode(errors="replace")) > LIMIT
    ):
        raise BadRecord(say("record.too_big"))
    try:
        text = files.decode(record) if isinstance(record, bytes) else record
    except ValueError as error:
        raise BadRecord(str(error)) from None
    bare = [line.partition("#")[0].strip() for line in re.split(r"\r\n?|\n", text)]
    return deque((number, line) for number, line in enumerate(bare, 1) if line and fold(line))


def _version(lines: deque[NumberedLine]) -> None:
    if not lines:
        raise BadRecord(say("record.empty"))
    with _blame(lines[0]):
        header = re.fullmatch(r"bigfootrecord([1-9]\d{0,5})", fold(lines.popleft()[1]))
        if not header:
            raise ValueError(say("record.expected", expected=f"bigfoot record {VERSION}"))
        if int(header[1]) > VERSION:
            raise ValueError(say("error.newer"))


def _rules(lines: deque[NumberedLine]) -> Rules:
    if not lines:
        raise BadRecord(say("record.no_rules"))
    with _blame(lines[0]):
        if not _starts_with(lines, "rules"):
            raise ValueError(say("record.expected", expected="rules classic"))
        name = _rest(lines.popleft())
        if fold(name) == "house":
            toml = []
            while _starts_with(lines, "house"):
                toml.append(_rest(lines.popleft()))
            return from_toml("\n".join(toml))
        # Only a preset: a record must never make us open a file.
        if preset := preset_named(name):
            return rules_named(preset)
        raise ValueError(unknown("preset", name, PRESETS))


def _event(state: State, line: str) -> Event:
    if state.step == "over":
        raise ValueError(say("illegal.over"))
    words = words_of(line) or [line]
    if state.turn is None:
        return chance_event(state, words)
    if ":" not in words[0]:
        raise ValueError(say("record.expected", expected=f"{state.turn}: …"))
    return legal_move(state, line)


def _starts_with(lines: deque[NumberedLine], word: str) -> bool:
    return bool(lines) and fold(lines[0][1].split()[0]) == word


def _rest(line: NumberedLine) -> str:
    return " ".join(line[1].split()[1:])


@contextmanager
def _blame(line: NumberedLine) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        message = say("record.line", number=line[0], line=clip(line[1]), problem=error)
        raise BadRecord(message) from None
