"""Reads a line as an event, and says why an event could not happen."""

import re
import unicodedata
from collections import Counter
from itertools import groupby

from bigfoot.engine import events as ev
from bigfoot.engine.cards import CARD_WITH, Card
from bigfoot.engine.play import cards_due
from bigfoot.engine.rules import Rules
from bigfoot.engine.state import Cards, State
from bigfoot.engine.view import role_named
from bigfoot.locale import clip, english, listing, say, unknown


class IllegalMove(ValueError):
    """A move that cannot be made now. The game is as it was."""


def words_of(line: str) -> list[str]:
    """A line's words, whatever its letter case and spacing."""
    line = unicodedata.normalize("NFKC", line).lower().replace(",", " ")
    line = "".join(c for c in line if unicodedata.category(c) != "Cf")
    return re.sub(r" ?([:+/]) ?", r"\1", " ".join(line.split())).split()


def legal_move(state: State, move: object) -> ev.Move:
    """A move, or its text, if it is legal now."""
    if isinstance(move, ev.Move) and move in state.moves:
        return move
    try:
        if state.turn is None:
            raise ValueError(say("illegal.over"))
        read = _read_move(state, " ".join(words_of(str(move))))
        if read in state.moves:
            return read
        raise ValueError(_why_not(state, read))
    except ValueError as error:
        message = say("illegal.move", move=clip(move), why=error)
        raise IllegalMove(say("list.sentences", first=message, second=_options(state))) from None


def _read_move(state: State, line: str) -> ev.Move:
    who, colon, rest = line.partition(":")
    if colon and " " not in who:
        if role_named(who) != state.turn:
            raise ValueError(say("illegal.turn", role=who))
        line = rest
    match line.split():
        case ["pass"]:
            return ev.PASS
        case ["play", *half] if half:
            return ev.Play(_half(half))
        case ["split", *positions] if all(re.fullmatch("[0-9]{1,3}", p) for p in positions):
            return ev.Split(tuple(sorted(map(int, positions))))
        case ["take", "left"]:
            return ev.Take("left")
        case ["take", "right"]:
            return ev.Take("right")
        case ["dodge", *sensor] if sensor:
            return ev.Dodge(state.rules.sensor("".join(sensor)))
        case ["guess", *words] if words:
            nest, paying, card = " ".join(words).partition(" paying ")
            return ev.Guess(state.rules.nest(nest).letter, _half([card]) if paying else None)
    raise ValueError(say("illegal.unreadable"))


def _half(words: list[str]) -> str:
    typed = " ".join(words)
    if (half := english("half", typed) or typed) not in CARD_WITH:
        raise ValueError(unknown("card", typed, CARD_WITH))
    return half


def _why_not(state: State, move: ev.Move) -> str:
    if state.turn == "biologist":
        held = [card.hers for card in state.her_cards]
    else:
        held = [card.his for card in state.his_cards]
    match move:
        case ev.Play(half) | ev.Guess(_, str(half)) if half not in held:
            return say("illegal.not_held", half=say(f"half.{half}"))
        case ev.Play(half):
            return say(f"playable.{half}")
        case ev.Split() if state.step == "split":
            return say("illegal.split", cards=len(state.drawn))
        case ev.Dodge() if state.step == "he_reacts":
            return say("illegal.tired" if state.tired else "illegal.not_on_path")
        case ev.Guess(nest) if nest in state.belief.nests_found:
            return say("illegal.found", nest=nest)
        case ev.Guess() if state.step in ("guess", "second_guess"):
            return say(f"illegal.{state.step}")
    return say("illegal.step")


def _options(state: State) -> str:
    if state.turn is None:
        return say("illegal.start_anew")
    options = []
    for _, group in groupby(state.moves, key=lambda move: move.kind):
        moves = [f'"{move}"' for move in group]
        options += moves if len(moves) <= 6 else [f"{moves[0]} … {moves[-1]}"]
    return say("illegal.options", role=say(f"the.{state.turn}"), moves=listing(options, "or"))


def chance_event(state: State, words: list[str]) -> ev.Event:
    """The event on one of the dealer's lines, if it could happen now."""
    rules, step, (kind, *rest) = state.rules, state.step, words
    if kind != step:
        raise ValueError(say("record.expected", expected=step))
    match step, rest:
        case "hide", _:
            nests = sorted({rules.nest(letter).letter for letter in rest})
            if not len(nests) == len(rest) == rules.hidden:
                raise ValueError(say("record.hide", hidden=rules.hidden))
            return ev.Hide("".join(nests))
        case "round", _:
            return _only(ev.Round(state.round + 1), words)
        case "winner", _ if state.winner:
            return _only(ev.Winner(state.winner), words)
        case "flip", _:
            nest = rules.nest(" ".join(rest)).letter
            if nest not in state.spares:
                raise ValueError(say("record.flip", nest=nest))
            return ev.Flip(nest)
        case "read", _:
            return _reading(state, rest)
    cards = tuple(_card(rules, word) for word in rest)
    if len(cards) != (due := cards_due(state, step)):
        raise ValueError(say("record.cards", n=due, given=len(cards)))
    if step == "detour":
        _all_in(cards, state.discards, "discards")
        return ev.Detour(cards)
    if step == "shortcut":
        _all_in(cards, state.drawn, "draw")
        return ev.Shortcut(cards)
    _all_in(cards[: len(state.deck)], state.deck, "deck")
    _all_in(cards[len(state.deck) :], state.discards, "deck")
    return ev.Draw(cards) if step == "draw" else ev.Ambush(cards)


def _only(event: ev.Event, words: list[str]) -> ev.Event:
    if words != str(event).split():
        raise ValueError(say("record.expected", expected=event))
    return event


def _reading(state: State, words: list[str]) -> ev.Read:
    rules, sensor = state.rules, state.unread[0]
    if len(words) != 2 or rules.sensor(words[0]) != sensor:
        raise ValueError(say("record.expected", expected=f"read {sensor} …"))
    values = sorted(set(rules.readings(sensor, rules.count(sensor, state.hidden))))
    if words[1] not in map(str, values):
        raise ValueError(say("record.reading", sensor=sensor, values=listing(values, "or")))
    return ev.Read(sensor, int(words[1]))


def _card(rules: Rules, word: str) -> Card:
    if (card := rules.card(word)) not in rules.cards:
        raise ValueError(say("record.no_such_card", card=card))
    return card


def _all_in(cards: Cards, pile: Cards, name: str) -> None:
    if missing := Counter(cards) - Counter(pile):
        raise ValueError(say(f"record.not_in_{name}", card=next(iter(missing))))
