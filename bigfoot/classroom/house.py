"""House rules: the example to start from, and a report on what kind of game they make."""

from collections.abc import Iterable
from pathlib import Path

from bigfoot import files
from bigfoot.display.cards import rules_title
from bigfoot.engine.cards import Sensor
from bigfoot.engine.clues import space_of
from bigfoot.engine.rules import Rules, RulesLike, rules_named
from bigfoot.locale import language, listing, say
from bigfoot.players.simulation import simulate

GAMES = 500
EXAMPLES = Path(__file__).parents[1] / "engine" / "rules"


def write_example(path: files.StrPath) -> Path:
    """Save the commented example, in the language now spoken if there is one. Returns its path."""
    translated = EXAMPLES / f"example.{language()}.toml"
    source = translated if translated.is_file() else EXAMPLES / "example.toml"
    return files.write_new(Path(path).expanduser(), source.read_bytes())


def look_alikes(rules: Rules, sensors: Iterable[Sensor]) -> list[list[str]]:
    """The groups of hands on which all these sensors count the same, the largest first."""
    space = space_of(rules)
    # Each count is one digit of a long number, so that one sum reads every sensor on a hand.
    base, digits = 2 * len(rules.nests) + 1, dict.fromkeys(rules.letters, 0)
    for sensor in sensors:
        digits = {nest: digits[nest] * base + n for nest, n in space.counts(sensor).items()}
    groups: dict[int, list[str]] = {}
    for hand in space.hands:
        groups.setdefault(sum(map(digits.__getitem__, hand)), []).append(hand)
    return sorted((group for group in groups.values() if len(group) > 1), key=len, reverse=True)


def appraisal(given: RulesLike, games: int = GAMES) -> list[str]:
    """In words: whether the sensors can tell all hands apart, and how often she wins."""
    rules = rules_named(given)
    hands = len(space_of(rules).hands)
    sizes = {"nests": len(rules.nests), "hidden": rules.hidden, "rounds": rules.rounds}
    deck = {"sensors": len(rules.sensors), "actions": len(rules.actions), "draw": rules.draw}
    lines = [say("verdict.size", name=rules_title(rules), hands=hands, **sizes)]
    lines += [say("verdict.deck", **deck), *_telling_apart(rules, hands)]
    if rules.fog:
        lines.append(say("verdict.fog"))
    if rules.hidden > rules.guesses_in(rules.rounds):
        lines.append(say("verdict.hopeless", hidden=rules.hidden))
    return lines + [_wins(player, rules, games) for player in ("plain", "steady")]


def _telling_apart(rules: Rules, hands: int) -> list[str]:
    if not (groups := look_alikes(rules, rules.sensors)):
        return [say("verdict.apart", hands=hands)]
    one, other = groups[0][:2]
    alike, most = sum(map(len, groups)), len(groups[0])
    others = listing(sorted(set(other) - set(one)), "or")
    return [
        say("verdict.alike", alike=alike, hands=hands, most=most, one=one, other=other),
        say("verdict.mend", nest=min(set(one) - set(other)), others=others),
    ]


def _wins(player: str, rules: Rules, games: int) -> str:
    result = simulate(player, player, games, rules)
    if result.interrupted:  # a part of the games is no verdict
        raise KeyboardInterrupt
    low, high = result.interval
    rates = {"rate": result.win_rate, "low": low, "high": high}
    return say(f"verdict.wins.{player}", wins=result.wins, n=games, **rates)
