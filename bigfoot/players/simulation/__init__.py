"""Many games at once: `simulate`, `compare` and `tournament`, here or on an executor's workers."""

from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from numbers import Integral, Real

from bigfoot.engine.dealer import deal_code
from bigfoot.engine.rules import RulesLike, rules_named
from bigfoot.engine.view import role_named
from bigfoot.locale import clip, say
from bigfoot.players import Player, player
from bigfoot.players.simulation.batches import batches, progress
from bigfoot.players.simulation.matches import Batch, Match, name_of, play_batch
from bigfoot.players.simulation.results import Comparison, Result
from bigfoot.players.simulation.tournaments import Schedule, Tournament, hold

MOST_GAMES = 10**9


def simulate(
    biologist: str | Player = "plain",
    bigfoot: str | Player = "plain",
    games: int = 1000,
    rules: RulesLike = "classic",
    deal: int | str | None = 0,
    executor: Executor | None = None,
    *,
    seconds: float | None = None,
) -> Result:
    """Play many games between two players, each a name or a function (view, rng) -> move.

    The same `deal` gives the same result, with or without an executor. Interrupt a long run to
    get the games played so far. With `seconds`, a move that takes longer is an error.
    """
    terms = rules_named(rules), deal_code(deal), None if seconds is None else _seconds(seconds)
    match = Match(_player(biologist), _player(bigfoot), *terms)
    games = _games(games)
    return Result.of(match, _run((match,), games, executor).tallies[0], games)


def compare(
    first: str | Player,
    second: str | Player,
    against: str | Player = "plain",
    role: str = "biologist",
    games: int = 1000,
    rules: RulesLike = "classic",
    deal: int | str | None = 0,
    executor: Executor | None = None,
    *,
    seconds: float | None = None,
) -> Comparison:
    """Let two players take one role against the same rival, on the same deals."""
    seat, rival, games = role_named(role), _player(against), _games(games)
    terms = rules_named(rules), deal_code(deal), None if seconds is None else _seconds(seconds)
    hers = seat == "biologist"
    matches = tuple(
        Match(one, rival, *terms) if hers else Match(rival, one, *terms)
        for one in (_player(first), _player(second))
    )
    tallies, outcomes = _run(matches, games, executor)
    one, other = (Result.of(*pair, games) for pair in zip(matches, tallies, strict=True))
    return Comparison(seat, one, other, outcomes[hers, not hers], outcomes[not hers, hers])


def tournament(
    players: Mapping[str, str | Player] | Iterable[str | Player],
    games: int = 100,
    rules: RulesLike = "classic",
    deal: int | str | None = 0,
    executor: Executor | None = None,
    *,
    seconds: float = 1,
) -> Tournament:
    """Let every pair of players meet on the same `games` deals, once in each role.

    A player forfeits a game if it raises, returns an illegal move, or takes over `seconds` for a
    move. One that keeps taking too long is retired.
    """
    named = []
    if isinstance(players, Mapping):
        named = [(str(name), _player(given)) for name, given in players.items()]
    elif isinstance(players, Iterable) and not isinstance(players, str):
        named = [(name_of(one), one) for one in map(_player, players)]
    if not 2 <= len(dict(named)) == len(named):
        raise ValueError(say("tournament.players"))
    schedule = Schedule(dict(named), rules_named(rules), deal_code(deal), _seconds(seconds))
    return hold(schedule, _games(games), executor)


def _player(given: str | Player) -> Player:
    if isinstance(given, str):
        return player(given)
    if callable(given):
        return given
    raise ValueError(say("simulate.not_a_player", value=clip(repr(given))))


def _games(games: object) -> int:
    if isinstance(games, Integral | float) and games % 1 == 0 and 1 <= int(games) <= MOST_GAMES:
        return int(games)
    raise ValueError(say("simulate.games", value=clip(repr(games)), most=MOST_GAMES))


def _seconds(seconds: object) -> float:
    if isinstance(seconds, Real) and float(seconds) > 0:
        return float(seconds)
    raise ValueError(say("tournament.seconds", value=clip(repr(seconds))))


def _run(matches: tuple[Match, ...], games: int, executor: Executor | None) -> Batch:
    """Games 1 to `games`, or as many of them, from the first on, as were done when interrupted."""
    play = partial(play_batch, matches)
    done = play(range(0))
    with progress(games) as show, closing(batches(play, range(1, games + 1), executor)) as played:
        try:
            for batch in played:
                done = done.then(batch)
                show(done.outcomes.total())
        except KeyboardInterrupt:
            if not done.outcomes:
                raise
    return done
