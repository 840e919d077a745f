"""What facts force, by trying every way to fill in the nests, apart from the package."""

from functools import cache
from itertools import combinations, product


def count(sensor, nests, rules):
    kind, what = str(sensor).split(":")
    if kind == "recorder":
        return len(set(what) & set(nests))
    terrains = {nest.letter: nest.terrains for nest in rules.nests}
    return sum(terrain in terrains[nest] for nest in nests for terrain in what.split("+"))


@cache
def every_case(rules):
    return frozenset(map("".join, product(*(("", nest) for nest in rules.letters))))


@cache
def fitting(rules, reading):
    """The cases that fit (sensor, value, found), or for None, the total."""
    if reading is None:
        return frozenset(case for case in every_case(rules) if len(case) == rules.hidden)
    sensor, value, found = reading
    adds = {nest: count(sensor, nest, rules) * (nest not in found) for nest in rules.letters}
    slip = 1 if rules.fog else 0
    return frozenset(
        case for case in every_case(rules) if abs(sum(map(adds.get, case)) - value) <= slip
    )


def triple(reading):
    return reading and (reading.sensor, reading.value, reading.found)


def cases(rules, readings, his="", empty=""):
    sets = sorted((fitting(rules, reading) for reading in readings), key=len) or [every_case(rules)]
    fits = sets[0].intersection(*sets[1:])
    return [case for case in fits if {*his} <= {*case} and {*empty}.isdisjoint(case)]


def forced(rules, readings, his="", empty=""):
    """The nests that are his in every case, and those that are in none."""
    left = [set(case) for case in cases(rules, readings, his, empty)]
    return set.intersection(*left), set(rules.letters).difference(*left)


def fewest_facts(rules, readings, his, empty):
    """How few of these facts settle some nest that is not yet settled."""
    for size in range(1, len(readings) + 1):
        for some in combinations(readings, size):
            if sum(map(len, forced(rules, some, his, empty))) > len(his + empty):
                return size
    return None
