"""Rules to and from TOML: the presets, and house rules with an error for every slip."""

import math
import re
import tomllib
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cache
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from bigfoot import files
from bigfoot.engine.cards import (
    ACTIONS,
    Action,
    Nest,
    Recorder,
    Sensor,
    action_named,
    sensor_named,
    terrains_in_order,
)
from bigfoot.engine.rules.model import Rules
from bigfoot.locale import clip, english, fold, say, unknown, whole_number
from bigfoot.toml import Toml, parse_toml, toml_lines

PRESETS = ("classic", "first-hunt", "dash", "fog", "wilderness")
VERSION = 1
KEYS = ("version", "name", "based_on", "rounds", "hidden", "draw", "fog")
KEYS_OF_CARDS = ("nests", "sensors", "actions")
MOST_HANDS = 200_000
MOST_TERRAINS = 10
MOST_SENSORS = 100

RulesLike = Rules | Mapping[str, Any] | files.StrPath


class BadRules(ValueError):
    """A slip in house rules. It names the key and the fix."""

    def __init__(self, key: str, problem: str) -> None:
        super().__init__(key, problem)

    def __str__(self) -> str:
        return say("house.key", key=self.args[0], problem=self.args[1])


def rules_named(rules: RulesLike) -> Rules:
    """Rules from a preset's name, the path of a TOML file, or a dict of what one would hold."""
    if isinstance(rules, Rules):
        return rules
    if isinstance(rules, Mapping):
        return _from_table(_as_toml(rules), "house")
    if isinstance(rules, str) and (name := preset_named(rules)):
        return preset(name)
    path = Path(str(rules)).expanduser()
    with suppress(OSError):  # such as a name too long for a path
        if path.is_file():
            return _from_file(path)
    if path.suffix:
        raise ValueError(say("house.no_file", path=clip(path, 200)))
    raise ValueError(unknown("preset", rules, PRESETS))


def preset_named(text: str) -> str | None:
    if text in PRESETS:
        return text
    bare = english("preset", text) or re.sub("[-_]", "", fold(text))
    return next((name for name in PRESETS if bare in (name, name.replace("-", ""))), None)


@cache
def preset(name: str) -> Rules:
    return _build(_preset_table("classic") | _preset_table(name) | {"name": name})


def _preset_table(name: str) -> Toml:
    path = Path(__file__).parent / "presets" / f"{name}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8"))


def _from_file(path: Path) -> Rules:
    data = files.read_bytes(path, files.MEGABYTE)
    try:
        return from_toml(files.decode(data), path.stem.replace("#", " ")[:40].strip() or "house")
    except ValueError as error:
        raise ValueError(say("house.in_file", name=path.name, problem=error)) from None


def from_toml(text: str, name: str = "house") -> Rules:
    return _from_table(parse_toml(text), name)


def _as_toml(value: Any) -> Any:
    """Python's values as a file would have them: tuples as lists, and cards as their text."""
    if isinstance(value, Mapping):
        return {str(key): _as_toml(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple | set):
        items = [str(item) if isinstance(item, Sensor) else item for item in value]
        return sorted(items, key=str) if isinstance(value, set) else items
    return value


def _from_table(typed: Toml, name: str) -> Rules:
    """House rules. Whatever they leave out is as in the preset that they are based on."""
    if not typed:
        raise ValueError(say("house.empty"))
    # First of all, because a newer version may have keys that this one does not know.
    version = next((value for key, value in typed.items() if _key(key) == "version"), VERSION)
    if _number(version, "version", 1, 10**6) > VERSION:
        raise BadRules("version", say("error.newer"))
    table = _keys(typed, KEYS + KEYS_OF_CARDS)
    base = preset_named(str(table.get("based_on", "classic")))
    if base is None:
        raise BadRules("based_on", unknown("preset", table["based_on"], PRESETS))
    inherited = _preset_table("classic") | _preset_table(base)
    if isinstance(table.get("actions"), dict):
        table["actions"] = _copies(inherited["actions"]) | _copies(table["actions"])
    return _build(inherited | {"name": name} | table)


def to_toml(rules: Rules) -> list[str]:
    """Lines of TOML that give these rules whole, on any machine."""
    values = {
        "version": VERSION,
        "name": rules.name,
        "rounds": rules.rounds,
        "hidden": rules.hidden,
        "draw": rules.draw,
        "fog": str(rules.fog),
        "sensors": [str(sensor) for sensor in rules.sensors],
    }
    for nest in rules.nests:
        values[f"nests.{nest.letter}.name"] = nest.name
        values[f"nests.{nest.letter}.terrains"] = nest.terrains
    values |= {f'actions."{card}"': rules.actions.count(card) for card in ACTIONS}
    return toml_lines(values)


def _keys(table: Mapping[str, Any], known: tuple[str, ...], within: str = "") -> Toml:
    tidy = {}
    for typed, value in table.items():
        key = _key(typed)
        if key not in known:
            raise BadRules(within + clip(typed), unknown("key", typed, known))
        if key in tidy:
            raise BadRules(within + key, say("house.twice", name=key))
        tidy[key] = value
    return tidy


def _key(typed: str) -> str:
    return fold(typed).replace("-", "_")


def _build(table: Toml) -> Rules:
    nests = _nests(table["nests"])
    hidden = _number(table["hidden"], "hidden", 1, len(nests) - 1)
    if (hands := math.comb(len(nests), hidden)) > MOST_HANDS:
        raise BadRules("hidden", say("house.hands", hands=hands, most=MOST_HANDS))
    typed = _list(table["sensors"], "sensors", MOST_SENSORS, '["camera:forest", "recorder:AFH"]')
    try:
        sensors = tuple(sensor_named(text) for text in typed)
    except ValueError as error:
        raise BadRules("sensors", str(error)) from None
    _no_repeats([str(sensor) for sensor in sensors], "sensors")
    copies = _copies(table["actions"])
    rules = Rules(
        name=_name(table["name"], "name"),
        nests=nests,
        sensors=sensors,
        actions=tuple(card for card in ACTIONS for _ in range(copies.get(str(card), 0))),
        hidden=hidden,
        rounds=_number(table["rounds"], "rounds", 1, 20),
        draw=_number(table["draw"], "draw", 2, 8),
        fog=_fog(table["fog"]),
    )
    if len(rules.terrains) > MOST_TERRAINS:
        raise BadRules("nests", say("house.terrains", most=MOST_TERRAINS))
    for sensor in sensors:
        try:
            rules.sensor(sensor)
        except ValueError as error:
            raise BadRules("sensors", say("house.sensor", sensor=sensor, problem=error)) from None
        if isinstance(sensor, Recorder) and len(sensor.letters) > 5:
            raise BadRules("sensors", say("house.recorder", sensor=sensor))
    return rules


def _nests(value: object) -> tuple[Nest, ...]:
    example = 'A = { name = "Alder Bend", terrains = ["forest", "river"] }'
    if not isinstance(value, dict) or len(value) < 2:
        raise BadRules("nests", say("house.nests", example=example))
    nests = []
    for typed, fields in value.items():
        letter, key = fold(typed).upper(), f"nests.{clip(typed)}"
        _not_misplaced(typed, "nests")
        if len(letter) != 1 or letter not in ascii_uppercase or not isinstance(fields, dict):
            raise BadRules(key, say("house.nests", example=example))
        fields = _keys(fields, ("name", "terrains"), f"{key}.")
        name = _name(fields.get("name", letter), f"{key}.name")
        terrains = terrains_in_order(
            _list(fields.get("terrains"), f"{key}.terrains", 3, '["forest", "river"]')
        )
        _no_repeats(list(terrains), f"{key}.terrains")
        if strange := [t for t in terrains if not re.fullmatch(r"[\w-]{1,20}", t)]:
            raise BadRules(f"{key}.terrains", say("house.terrain", name=clip(strange[0])))
        nests.append(Nest(letter, english("nest", name) or name, terrains))
    _no_repeats([nest.letter for nest in nests], "nests")
    _no_repeats([fold(nest.name) for nest in nests], "nests")
    return tuple(sorted(nests, key=lambda nest: nest.letter))


def _copies(value: object) -> dict[str, int]:
    """Copies of each action card, from one number for all or a table of them."""
    if not isinstance(value, dict):
        return dict.fromkeys(map(str, ACTIONS), _number(value, "actions", 0, 4))
    cards = [str(_action(typed)) for typed in value]
    _no_repeats(cards, "actions")
    return {
        card: _number(copies, f'actions."{card}"', 0, 4)
        for card, copies in zip(cards, value.values(), strict=True)
    }


def _action(typed: str) -> Action:
    _not_misplaced(typed, "actions")
    try:
        return action_named(typed)
    except ValueError as error:
        raise BadRules("actions", str(error)) from None


def _not_misplaced(typed: str, section: str) -> None:
    """In TOML a key typed at the end of the file falls into the last section."""
    if _key(typed) in KEYS + KEYS_OF_CARDS:
        raise BadRules(typed, say("house.misplaced", section=section))


def _number(value: object, key: str, least: int, most: int) -> int:
    if (whole := whole_number(value, least, most)) is None:
        raise BadRules(key, say("house.number", value=clip(value), least=least, most=most))
    return whole


def _fog(value: object) -> Fraction:
    text = fold(str(value)).replace(",", ".")
    if re.fullmatch(r"[\d./]{1,12}%?", text):
        with suppress(ValueError, ZeroDivisionError):
            chance = Fraction(text.rstrip("%")) / (100 if text.endswith("%") else 1)
            if chance <= Fraction(1, 3) and chance.denominator <= 100:
                return chance
    raise BadRules("fog", say("house.fog", value=clip(value)))


def _name(value: object, key: str) -> str:
    name = " ".join(str(value).split())
    # A # would start a comment in a record.
    if isinstance(value, str | int) and re.fullmatch("[^#]{1,40}", name) and name.isprintable():
        return name
    raise BadRules(key, say("house.name"))


def _list(value: object, key: str, most: int, example: str) -> list[str]:
    if isinstance(value, str) and "," not in value:  # a list of one, without its brackets
        return [value]
    if isinstance(value, list) and 0 < len(value) <= most and {*map(type, value)} == {str}:
        return value
    raise BadRules(key, say("house.list", most=most, example=example))


def _no_repeats(names: list[str], key: str) -> None:
    if repeated := [name for name, times in Counter(names).items() if times > 1]:
        raise BadRules(key, say("house.twice", name=repeated[0]))
