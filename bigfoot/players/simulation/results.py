"""What a simulation found, and how sure it is."""

from dataclasses import dataclass, field
from typing import get_args

from bigfoot.engine.events import Role
from bigfoot.engine.rules import Rules
from bigfoot.engine.shown import Shown
from bigfoot.engine.state import Ending
from bigfoot.locale import clip, say
from bigfoot.players.simulation.intervals import paired, wilson
from bigfoot.players.simulation.matches import MILLION, Match, Tally, name_of


@dataclass(frozen=True, repr=False)
class Result(Shown):
    """The games of one `simulate`. They are numbered from 1."""

    biologist: str
    bigfoot: str
    rules: Rules
    games: int
    asked: int  # more than `games` if the run was interrupted
    endings: dict[Ending, int]
    examples: dict[Ending, int]  # the number of the first game that ended each way
    bits: tuple[float, ...]  # left to learn, on average: at the start, then after each round
    _match: Match = field(compare=False)

    @classmethod
    def of(cls, match: Match, tally: Tally, asked: int) -> "Result":
        games = tally.endings.total()
        endings = {ending: tally.endings[ending] for ending in get_args(Ending)}
        examples = {ending: tally.examples[ending] for ending in endings if endings[ending]}
        bits = tuple(total / MILLION / games for total in tally.microbits)
        names = name_of(match.biologist), name_of(match.bigfoot)
        return cls(*names, match.rules, games, asked, endings, examples, bits, match)

    @property
    def wins(self) -> int:
        """How many games the Biologist won."""
        return self.endings["all_found"]

    @property
    def win_rate(self) -> float:
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson interval for her win rate."""
        return wilson(self.wins, self.games)

    @property
    def interrupted(self) -> bool:
        return self.games < self.asked

    def record(self, number: int) -> str:
        """The record of one game. No game is stored, so it is played again."""
        if number not in range(1, self.games + 1):
            raise ValueError(say("simulate.no_game", number=clip(repr(number)), games=self.games))
        first, again = (self._match.play(int(number)).game.record() for _ in range(2))
        if first != again:
            raise ValueError(say("simulate.not_repeatable"))
        return first

    def __repr__(self) -> str:
        low, high = self.interval
        text = say(
            "simulate.result",
            biologist=self.biologist,
            bigfoot=self.bigfoot,
            rules=self.rules.name,
            wins=self.wins,
            n=self.games,
            rate=self.win_rate,
            low=low,
            high=high,
        )
        return _with_interruption(text, self)


@dataclass(frozen=True, repr=False)
class Comparison(Shown):
    """Two players in one role, against the same rival on the same deals."""

    role: Role
    first: Result
    second: Result
    only_first: int  # deals that the first player won and the second lost
    only_second: int

    @property
    def games(self) -> int:
        return self.first.games

    @property
    def names(self) -> tuple[str, str]:
        return getattr(self.first, self.role), getattr(self.second, self.role)

    @property
    def rival(self) -> str:
        return self.first.bigfoot if self.role == "biologist" else self.first.biologist

    @property
    def wins(self) -> tuple[int, int]:
        """How many games each of the two players won, in their own role."""
        first, second = self.first.wins, self.second.wins
        return (
            (first, second)
            if self.role == "biologist"
            else (self.games - first, self.games - second)
        )

    @property
    def difference(self) -> float:
        """The first player's win rate, less the second's."""
        return (self.only_first - self.only_second) / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval for the difference."""
        return paired(self.only_first, self.only_second, self.games)

    @property
    def verdict(self) -> str:
        """In words, whether the games show which player is stronger."""
        (low, high), (first, second) = self.interval, self.names
        if low <= 0 <= high:
            return say("compare.too_close")
        return say(
            "compare.first_ahead" if low > 0 else "compare.second_ahead", first=first, second=second
        )

    def __repr__(self) -> str:
        (low, high), (first, second) = self.interval, self.names
        text = say(
            "compare.result",
            first=first,
            second=second,
            role=say(f"role.{self.role}"),
            rival=self.rival,
            rules=self.first.rules.name,
            n=self.games,
            first_rate=self.wins[0] / self.games,
            second_rate=self.wins[1] / self.games,
            difference=100 * self.difference,
            low=100 * low,
            high=100 * high,
        )
        return _with_interruption(f"{text}\n{self.verdict}", self.first)


def _with_interruption(text: str, result: Result) -> str:
    if result.interrupted:
        text += "\n" + say("simulate.interrupted", done=result.games, total=result.asked)
    return text
