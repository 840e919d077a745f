"""The dealer picks each chance event. The state holds no random generator."""

import hashlib
import secrets
import struct
from collections.abc import Iterable, Sequence
from typing import TypeVar

from bigfoot.engine import events as ev
from bigfoot.engine.cards import Card, without
from bigfoot.engine.play import cards_due
from bigfoot.engine.state import Cards, State
from bigfoot.locale import fold, say

T = TypeVar("T")
LONGEST_CODE = 200


def deal_code(deal: int | str | None) -> str:
    """A deal code as a record writes it. Without one, a new one is invented."""
    code = "" if deal is None else " ".join(str(deal).split())
    if "#" in code or len(code) > LONGEST_CODE:
        raise ValueError(say("error.deal", most=LONGEST_CODE))
    return code if fold(code) else str(10**8 + secrets.randbelow(9 * 10**8))


class Dealer:
    """Deals one game from its code. All order comes from a hash, the same on every Python."""

    def __init__(self, code: str, deck: Cards | None = None) -> None:
        """`deck` stacks the first deck, for a search that deals one future many times."""
        self._seed = fold(code)
        self._decks: dict[int, Cards] = {} if deck is None else {0: deck}

    def shuffled(self, things: Iterable[T], occasion: str) -> list[T]:
        """Things in this deal's order for the occasion, whatever order they come in."""
        pile = sorted(things, key=str)
        keys = self._numbers(occasion, len(pile))
        return [pile[i] for i in sorted(range(len(pile)), key=keys.__getitem__)]

    def pick(self, things: Sequence[T], occasion: str) -> T:
        return things[self._numbers(occasion, 1)[0] % len(things)]

    def _numbers(self, occasion: str, count: int) -> tuple[int, ...]:
        stream = hashlib.shake_256(f"{self._seed}#{occasion}".encode(errors="replace"))
        return struct.unpack(f">{count}Q", stream.digest(8 * count))

    def event(self, state: State) -> ev.Event:
        """What happens at a step that is no player's turn."""
        rules, step = state.rules, state.step
        match step:
            case "read":
                sensor = state.unread[0]
                value = rules.count(sensor, state.hidden)
                if rules.fog:
                    value = self.pick(rules.readings(sensor, value), f"fog {state.round} {sensor}")
                return ev.Read(sensor, value)
            case "round":
                return ev.Round(state.round + 1)
            case "draw":
                return ev.Draw(self._top(state, cards_due(state, step)))
            case "ambush":
                return ev.Ambush(self._top(state, 1))
            case "detour":
                pile = self.shuffled(state.discards, f"detour {state.round} {state.detours}")
                return ev.Detour(tuple(pile[: cards_due(state, step)]))
            case "shortcut":
                card = self.pick(state.drawn, f"shortcut {state.round} {state.shortcuts}")
                return ev.Shortcut((card,))
            case "hide":
                nests = self.shuffled(rules.letters, "nests")[: rules.hidden]
                return ev.Hide("".join(sorted(nests)))
            case "flip":
                order = self.shuffled(rules.letters, "nests")
                # From the far end, which is unbiased even if a record chose other nests for him.
                return ev.Flip(next(nest for nest in reversed(order) if nest in state.spares))
        assert state.winner is not None
        return ev.Winner(state.winner)

    def _top(self, state: State, count: int) -> Cards:
        deck, gone = self._deck(state.shuffles, state.full_deck), len(state.dealt)
        # A record may have dealt other cards than the ones on top.
        deck = deck[gone:] if deck[:gone] == state.dealt else without(deck, state.dealt)
        if count > len(deck):
            deck += self._deck(state.shuffles + 1, state.discards)
        return deck[:count]

    def _deck(self, shuffles: int, cards: Iterable[Card]) -> Cards:
        """A deck's whole order, which is fixed when it is shuffled."""
        if shuffles not in self._decks:
            self._decks[shuffles] = tuple(self.shuffled(cards, f"deck {shuffles}"))
        return self._decks[shuffles]
