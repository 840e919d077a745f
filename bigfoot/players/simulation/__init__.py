"""Many games at once: `simulate` and `compare`, here or on an executor's workers."""

import sys
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import closing, contextmanager
from numbers import Integral
from pickle import PicklingError

from bigfoot.engine.dealer import deal_code
from bigfoot.engine.rules import RulesLike, rules_named
from bigfoot.engine.view import role_named
from bigfoot.locale import clip, language, say, speaking
from bigfoot.players import Player, player
from bigfoot.players.simulation.matches import Batch, Match, play_batch
from bigfoot.players.simulation.results import Comparison, Result

MOST_GAMES = 10**9
BATCH_SECONDS = 0.1  # long enough to be worth sending to a worker, short enough to interrupt
IN_FLIGHT = 64  # batches handed to an executor at one time


def simulate(
    biologist: str | Player = "plain",
    bigfoot: str | Player = "plain",
    games: int = 1000,
    rules: RulesLike = "classic",
    deal: int | str | None = 0,
    executor: Executor | None = None,
) -> Result:
    """Play many games between two players, each a name or a function (view, rng) -> move.

    The same `deal` gives the same result, with or without an executor. Interrupt a long run to
    get the games played so far.
    """
    match = Match(_player(biologist), _player(bigfoot), rules_named(rules), deal_code(deal))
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
) -> Comparison:
    """Let two players take one role against the same rival, on the same deals."""
    seat, rival, games = role_named(role), _player(against), _games(games)
    terms, hers = (rules_named(rules), deal_code(deal)), seat == "biologist"
    matches = tuple(
        Match(one, rival, *terms) if hers else Match(rival, one, *terms)
        for one in (_player(first), _player(second))
    )
    tallies, outcomes = _run(matches, games, executor)
    one, other = (Result.of(*pair, games) for pair in zip(matches, tallies, strict=True))
    return Comparison(seat, one, other, outcomes[hers, not hers], outcomes[not hers, hers])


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


def _run(matches: tuple[Match, ...], games: int, executor: Executor | None) -> Batch:
    """Games 1 to `games`, or as many of them, from the first on, as were done when interrupted."""
    if executor is not None and not isinstance(executor, Executor):
        raise ValueError(say("simulate.not_an_executor", value=clip(repr(executor))))
    done = play_batch(matches, range(0))
    with _progress(games) as show, closing(_batches(matches, games, executor)) as batches:
        try:
            for batch in batches:
                done = done.then(batch)
                show(done.outcomes.total())
        except KeyboardInterrupt:
            if not done.outcomes:
                raise
    return done


@contextmanager
def _progress(games: int) -> Iterator[Callable[[int], None]]:
    """Gives a function that shows how many games are done, wherever a bar can be seen."""
    if "IPython" in sys.modules or (sys.stderr and sys.stderr.isatty()):
        from bigfoot.players.simulation.bar import GamesBar  # the web pages lack tqdm

        with GamesBar(games) as bar:
            yield bar.show
    else:
        yield lambda _: None


def _batches(
    matches: tuple[Match, ...], games: int, executor: Executor | None
) -> Generator[Batch, None, None]:
    """The batches in order. Each is sized by how fast the one before it went."""
    waiting: deque[Future[tuple[Batch, float]]] = deque()
    numbers, size = range(1, games + 1), 1
    try:
        while numbers or waiting:
            if executor is None:
                batch, seconds = _timed(matches, numbers[:size], language())
                numbers = numbers[size:]
            else:
                while numbers and len(waiting) < IN_FLIGHT:
                    waiting.append(executor.submit(_timed, matches, numbers[:size], language()))
                    numbers = numbers[size:]
                batch, seconds = _collect(waiting.popleft())
            fit = int(batch.outcomes.total() * BATCH_SECONDS / max(seconds, 1e-4))
            size = max(1, min(fit, 2 * size))
            yield batch
    finally:
        for future in waiting:
            future.cancel()


def _timed(matches: tuple[Match, ...], numbers: range, code: str) -> tuple[Batch, float]:
    start = time.perf_counter()
    with speaking(code):
        return play_batch(matches, numbers), time.perf_counter() - start


def _collect(future: Future[tuple[Batch, float]]) -> tuple[Batch, float]:
    try:
        return future.result()
    except (BrokenExecutor, PicklingError, AttributeError, TypeError) as error:
        # A player's own errors arrive as PlayerError, so these come from sending it.
        raise ValueError(say("simulate.cannot_send", error=error)) from error
