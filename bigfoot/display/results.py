"""A simulation's result, a comparison of two players and a tournament, as pictures."""

from collections.abc import Iterable

from markupsafe import Markup

from bigfoot.display.cards import rules_title
from bigfoot.display.html import join, notices, picture, tag
from bigfoot.display.tabular import marker, meter, tabulate
from bigfoot.locale import say
from bigfoot.players.simulation.intervals import Interval, wilson
from bigfoot.players.simulation.results import Comparison, Result
from bigfoot.players.simulation.tournaments import Tournament


@picture.register
def _result(result: Result) -> Markup:
    title = say(
        "simulate.title",
        biologist=result.biologist,
        bigfoot=result.bigfoot,
        rules=rules_title(result.rules),
    )
    endings = [
        (
            say(f"simulate.ending.{how}"),
            f"{n:,}",
            meter(n / result.games),
            result.examples.get(how, "–"),
        )
        for how, n in result.endings.items()
    ]
    bits = [
        (
            say("simulate.after_round", round=number) if number else say("simulate.start"),
            meter(left / result.bits[0] if left else 0),
            f"{left:.2f}",
        )
        for number, left in enumerate(result.bits)
    ]
    return tag(
        "div.bf-result",
        tag("p", tag("b", title)),
        _interruption(result),
        _rates([(say("role.biologist"), result.wins)], result.games),
        tag(
            "div.bf-pair",
            tag(
                "div",
                _columns(["ending", "games", "share", "first"], endings),
                tag("p.bf-note", say("simulate.how_to_record")),
            ),
            tag(
                "div",
                _columns(["when", "share", "bits"], bits),
                tag("p.bf-note", say("simulate.what_bits_are")),
            ),
        ),
    )


@picture.register
def _comparison(both: Comparison) -> Markup:
    (first, second), (low, high) = both.names, both.interval
    role, rules = say(f"role.{both.role}"), rules_title(both.first.rules)
    reach = next(most for most in (0.05, 0.1, 0.25, 0.5, 1) if most >= max(-low, high))
    places = [(value / reach + 1) / 2 for value in (low, both.difference, high)]
    difference = (
        say("compare.difference"),
        say("compare.points", points=100 * both.difference),
        join(_interval(*places), _axis(f"−{100 * reach:.0f}", "0", f"+{100 * reach:.0f}")),
        say("compare.range", low=100 * low, high=100 * high),
    )
    alone = {"only_first": both.only_first, "only_second": both.only_second}
    names = {"first": first, "second": second}
    return tag(
        "div.bf-result",
        tag("p", tag("b", say("compare.title", **names, role=role, rival=both.rival, rules=rules))),
        _interruption(both.first),
        _rates(zip(both.names, both.wins, strict=True), both.games, difference),
        tag("p", both.verdict),
        tag("p.bf-note", say("compare.deals", **names, **alone)),
    )


@picture.register
def _tournament(result: Tournament) -> Markup:
    intervals, places, rows = result.intervals, result.places, []
    for place, (name, wins) in enumerate(result.wins.items(), 1):
        rate = _rate(f"{place}. {name}", wins, result.played, intervals[name])
        rows.append((*rate, "–".join(map(str, dict.fromkeys(places[name])))))
    heads = [*_heads(["player", "won", "share", "interval"]), say("tournament.could_be")]
    rules = rules_title(result.rules)
    stopped = say("tournament.interrupted", done=result.games, total=result.asked)
    return tag(
        "div.bf-result",
        tag("p", tag("b", say("tournament.title", players=len(rows), rules=rules, n=result.games))),
        notices([stopped] * result.interrupted),
        tag("div.bf-standings", tabulate(heads, rows, look="bf-report")),
        tag("p", result.verdict),
        notices(result.troubles().values()),
        tag("p.bf-note", say("tournament.replay")) if result.forfeits else None,
    )


def _rates(players: Iterable[tuple[str, int]], games: int, *more: Iterable[object]) -> Markup:
    rows = [_rate(name, wins, games, wilson(wins, games)) for name, wins in players]
    return _columns(["player", "won", "share", "interval"], [*rows, *more])


def _rate(name: str, wins: int, games: int, interval: Interval) -> tuple[str, ...]:
    low, high = interval
    drawn = join(_interval(low, wins / games, high), _axis("0%", "50%", "100%"))
    won = say("simulate.won", wins=wins, games=games, rate=wins / games)
    return name, won, drawn, say("simulate.range", low=low, high=high)


def _heads(columns: list[str]) -> list[Markup]:
    return [tag(f"span.{name}", say(f"simulate.column.{name}")) for name in columns]


def _columns(columns: list[str], rows: Iterable[Iterable[object]]) -> Markup:
    return tabulate(_heads(columns), rows, look="bf-report")


def _interval(low: float, value: float, high: float) -> Markup:
    return meter(high, marker("dashed", 0.5), marker("line", value), start=low)


def _axis(*labels: str) -> Markup:
    return tag("div.bf-ticks", (tag("span", label) for label in labels), aria_hidden="true")


def _interruption(result: Result) -> Markup | None:
    if not result.interrupted:
        return None
    return tag("p.bf-notice", say("simulate.interrupted", done=result.games, total=result.asked))
