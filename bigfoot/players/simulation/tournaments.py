"""Every pair of players in both roles, on the same deals: the games, and the standings."""

from collections import Counter
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations, pairwise, permutations
from statistics import pvariance
from typing import NamedTuple

from bigfoot.engine.events import OTHER, Role
from bigfoot.engine.rules import Rules
from bigfoot.engine.shown import Shown
from bigfoot.locale import listing, paragraph, say
from bigfoot.players import Player
from bigfoot.players.simulation.batches import batches, progress
from bigfoot.players.simulation.intervals import Interval, change_in_mean, wilson
from bigfoot.players.simulation.matches import Cause, Match, PlayerError

MOST_HANGS = 3  # and then a player is retired


class Forfeit(NamedTuple):
    """A game that a player lost by giving no legal move. The record stops at that decision."""

    player: str
    rival: str
    role: Role
    deal: int
    cause: Cause
    error: str
    record: str


class GameResult(NamedTuple):
    winner: str | None  # None between two retired players
    forfeit: Forfeit | None = None


@dataclass(frozen=True)
class Schedule:
    """A tournament's games, numbered from 0: every pairing on the first deal, then the second..."""

    players: dict[str, Player]
    rules: Rules
    deal: str
    seconds: float
    hung: tuple[str, ...] = ()  # a name for each game so far in which that player hung

    @cached_property
    def pairings(self) -> list[tuple[str, ...]]:
        return list(permutations(self.players, 2))

    @property
    def retired(self) -> list[str]:
        return [name for name in self.players if self.hung.count(name) >= MOST_HANGS]

    def play(self, numbers: range) -> list[GameResult]:
        """These games, up to the first in which a player hangs: that may change all later ones."""
        results, retired = [], self.retired
        for number in numbers:
            deal, place = divmod(number, len(self.pairings))
            her, him = pair = self.pairings[place]
            if her in retired or him in retired:
                results.append(GameResult(next((n for n in pair if n not in retired), None)))
                continue
            results.append(result := self._game({"biologist": her, "bigfoot": him}, deal + 1))
            if result.forfeit and result.forfeit.cause == "hung":
                break
        return results

    def _game(self, names: dict[Role, str], deal: int) -> GameResult:
        her, him = (self.players[name] for name in names.values())
        try:
            game = Match(her, him, self.rules, self.deal, self.seconds).play(deal).game
        except PlayerError as fault:
            assert fault.view is not None
            role = fault.view.role
            loser, rival = names[role], names[OTHER[role]]
            forfeit = Forfeit(loser, rival, role, deal, fault.cause, fault.error, fault.record)
            return GameResult(rival, forfeit)
        assert game.winner is not None
        return GameResult(names[game.winner])


def hold(schedule: Schedule, deals: int, executor: Executor | None) -> "Tournament":
    """Play a schedule. If it is interrupted, only the deals that every pair has played count."""
    results: list[GameResult] = []
    each = len(schedule.pairings)
    with progress(deals * each) as show:
        try:
            while numbers := range(len(results), deals * each):
                # Few games are sent ahead at first, since a player may hang in every one of them.
                with closing(batches(schedule.play, numbers, executor, ahead=1)) as played:
                    for batch in played:
                        results += batch
                        show(len(results))
                        if (last := batch[-1].forfeit) and last.cause == "hung":
                            schedule = replace(schedule, hung=(*schedule.hung, last.player))
                            break
        except KeyboardInterrupt:
            if len(results) < each:
                raise
    whole = range(0, len(results) - each + 1, each)
    winners = [Counter(result.winner for result in results[n : n + each]) for n in whole]
    scores = {name: [wins[name] for wins in winners] for name in schedule.players}
    forfeits = [result.forfeit for result in results if result.forfeit]
    return Tournament(schedule.rules, len(whole), deals, forfeits, schedule.retired, scores)


@dataclass(frozen=True, repr=False)
class Tournament(Shown):
    """The standings after a `tournament`, and how sure they are.

    The games on one deal share its luck, so each interval treats a deal as one observation.
    """

    rules: Rules
    games: int  # for each pair, each way round: the number of deals
    asked: int  # more than `games` if the run was interrupted
    forfeits: list[Forfeit]
    retired: list[str]
    _scores: dict[str, list[int]] = field(repr=False)  # each player's wins on each deal

    @property
    def interrupted(self) -> bool:
        return self.games < self.asked

    @property
    def played(self) -> int:
        """How many games each player had."""
        return 2 * (len(self._scores) - 1) * self.games

    @property
    def ranking(self) -> list[str]:
        """The names, best first. Retired players come last."""
        return sorted(self._scores, key=lambda n: (n in self.retired, -sum(self._scores[n])))

    @property
    def wins(self) -> dict[str, int]:
        return {name: sum(self._scores[name]) for name in self.ranking}

    @property
    def win_rates(self) -> dict[str, float]:
        return {name: wins / self.played for name, wins in self.wins.items()}

    @property
    def intervals(self) -> dict[str, Interval]:
        """Wilson's 95% intervals, for as many separate games as would vary this much."""
        intervals = {}
        for name, rate in self.win_rates.items():
            variance = pvariance(self._scores[name]) * self.games / self.played**2  # of the rate
            size = min(rate * (1 - rate) / variance, self.played) if variance else self.games
            intervals[name] = wilson(rate * size, size)
        return intervals

    @cached_property
    def too_close(self) -> list[tuple[str, str]]:
        """The pairs that these games cannot tell apart, the higher in the ranking first."""
        return [pair for pair in combinations(self.ranking, 2) if not self._ahead(*pair)]

    def _ahead(self, higher: str, lower: str) -> bool:
        if lower in self.retired:
            return higher not in self.retired
        gaps = [a - b for a, b in zip(self._scores[higher], self._scores[lower], strict=True)]
        # An imagined deal each way keeps a few deals that happen to agree from settling it.
        interval = change_in_mean([*gaps, 1, -1])
        return interval is not None and interval[0] > 0

    @property
    def places(self) -> dict[str, tuple[int, int]]:
        """The best and the worst place that each player could deserve."""
        above = Counter(lower for _, lower in self.too_close)
        below = Counter(higher for higher, _ in self.too_close)
        return {name: (n - above[name], n + below[name]) for n, name in enumerate(self.ranking, 1)}

    @property
    def verdict(self) -> str:
        """In words, which places these games cannot tell apart."""
        close = [pair for pair in self.too_close if pair[0] not in self.retired]
        if not close:
            return say("tournament.settled")
        neighbours = [pair for pair in pairwise(self.ranking) if pair in close]
        listed = say("list.semicolon").join(map(listing, neighbours or close))
        return say("tournament.too_close", pairs=listed)

    def troubles(self) -> dict[str, str]:
        """For each player that forfeited: how often, and the first time."""
        said = {}
        for name, n in Counter(forfeit.player for forfeit in self.forfeits).items():
            index, first = next(pair for pair in enumerate(self.forfeits) if pair[1].player == name)
            sentences = [say("tournament.forfeited", name=name, n=n)]
            sentences += [say("tournament.retired")] * (name in self.retired)
            sentences += [say("tournament.first", index=index, error=first.error)]
            said[name] = paragraph(sentences)
        return said

    def __repr__(self) -> str:
        lines, intervals = [], self.intervals
        for place, (name, rate) in enumerate(self.win_rates.items(), 1):
            low, high = intervals[name]
            lines.append(
                say("tournament.line", place=place, name=name, rate=rate, low=low, high=high)
            )
        lines += [self.verdict, *self.troubles().values()]
        if self.interrupted:
            lines.append(say("tournament.interrupted", done=self.games, total=self.asked))
        return "\n".join(lines)
