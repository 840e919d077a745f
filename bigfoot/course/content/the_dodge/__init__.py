"""Lesson 6: a choice is evidence."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache

from markupsafe import Markup

from bigfoot.course.classic import CLASSIC, HALF, SIMPLE, START, groups
from bigfoot.course.diagrams import meters, scene
from bigfoot.course.outlines import Outline
from bigfoot.course.questions import Pick, Problem
from bigfoot.course.wording import Word, words_of_lesson
from bigfoot.display.html import join, tag
from bigfoot.display.tabular import tabulate
from bigfoot.engine.belief import Belief
from bigfoot.engine.cards import Recorder, Sensor
from bigfoot.locale import say

LESSON = Outline("the_dodge", number=6)
words = words_of_lesson(LESSON.name)
AFH = Recorder("AFH")


def after_choice(sensor: Sensor, habit: Mapping[int, Fraction], dodged: bool = True) -> Belief:
    """Her belief once he has dodged, or not. `habit` is his chance of dodging each reading."""
    start = Belief()

    def likelihood(hand: str) -> Fraction:
        chance = habit.get(start.rules.count(sensor, hand), Fraction(0))
        return chance if dodged else 1 - chance

    return start.weighed(likelihood)


@cache
def dodging_from(sensor: Sensor, least: int, dodged: bool = True) -> Belief:
    """After his choice, if he dodges just when the sensor would read `least` or more."""
    habit = {reading: Fraction(reading >= least) for reading in START.piles(sensor)}
    return after_choice(sensor, habit, dodged)


def piles_table(sensor: Sensor, nest: str = "") -> Markup:
    piles = START.piles(sensor)
    rows: list[list[object]] = [[say("chart.hands"), *piles.values()]]
    if nest:
        holding = [START.given(sensor, reading).count(nest) for reading in piles]
        rows.append([words("with", nest=nest), *holding])
    return tabulate([words("would_read"), *piles], rows)


def added(counts: list[int]) -> str:
    return " + ".join(map(str, counts))


@LESSON.figure
def piles() -> Markup:
    rows = [
        (words("reading", reading=r), Fraction(n, len(START)), say("count.hands", n=n))
        for r, n in START.piles(AFH).items()
    ]
    return join(tag("p", tag("b", words("piles"))), meters(rows))


@LESSON.prediction("probability")
def dodged() -> Problem:
    after = dodging_from(AFH, 2)
    return Problem(
        after.probability("A"),
        {"left": len(after), "part": after.count("A"), "other": after.probability("B")},
        picture=lambda: scene((AFH, None)),
        reveal=lambda: piles_table(AFH, "A"),
    )


@LESSON.prediction("probability")
def doors() -> Problem:
    games = 300
    # You pick door 1. How often the host opens door 3, by where the prize is:
    opens = {1: HALF, 2: Fraction(1), 3: Fraction(0)}
    seen = {door: int(games * chance / len(opens)) for door, chance in opens.items()}
    return Problem(
        Fraction(seen[2], sum(seen.values())),
        {"games": games, "seen": sum(seen.values()), "wins": seen[2]},
        reveal=lambda: tabulate(
            [words(f"host.{name}") for name in ("prize", "games", "does", "seen")],
            [[door, games // len(opens), words(f"host.door{door}"), seen[door]] for door in opens],
        ),
    )


@LESSON.question("count")
def hands_left(pick: Pick) -> Problem:
    sensor = pick(SIMPLE)
    sizes = list(START.piles(sensor).values())
    least = pick(range(1, len(sizes) - 1))
    left = len(dodging_from(sensor, least))
    return Problem(
        left,
        {"sensor": sensor, "least": least, "sum": added(sizes[least:])},
        mistakes={
            "all": len(START),
            "one_pile": sizes[least],
            "above": left - sizes[least],
            "opposite": len(START) - left,
        },
        picture=lambda: piles_table(sensor),
    )


def nest_after(pick: Pick, dodged: bool) -> Problem:
    sensor = pick(SIMPLE)
    sizes, nest = START.piles(sensor), pick(pick(groups(sensor)))
    least = pick(range(1, len(sizes) - 1)) + (not dodged)  # so that two or more piles are left
    after = dodging_from(sensor, least, dodged)
    kept = [reading for reading in sizes if (reading >= least) == dodged]
    holding = [START.given(sensor, reading).count(nest) for reading in kept]
    return Problem(
        after.probability(nest),
        {"sensor": sensor, "least": least, "nest": nest, "kept": kept, "left": len(after)}
        | {"sum": added([sizes[reading] for reading in kept]), "holding": added(holding)}
        | {"part": after.count(nest)},
        mistakes={
            "prior": HALF,
            "one_pile": START.given(sensor, least if dodged else least - 1).probability(nest),
            "old_total": Fraction(after.count(nest), len(START)),
            "opposite": dodging_from(sensor, least, not dodged).probability(nest),
            "reversed": Fraction(after.count(nest), START.count(nest)),
        },
        picture=lambda: piles_table(sensor, nest),
    )


@LESSON.question("probability")
def after_a_dodge(pick: Pick) -> Problem:
    return nest_after(pick, dodged=True)


@LESSON.question("choice")
def safe_habit(pick: Pick) -> Problem:
    sensor, blind = pick(SIMPLE), pick(["coin", "always", "even"])
    return Problem(
        "blind",
        {"sensor": sensor, "most": sensor.count(CLASSIC.nests)}
        | {"blind": Word(f"lesson_the_dodge.blind.{blind}")},
        choices=(*pick.several(["blind", "high", "low"]), "none"),
    )


@LESSON.question("probability")
def bluff(pick: Pick) -> Problem | None:
    sensor, least, sides = pick(SIMPLE), pick([2, 3]), pick([2, 3, 6])
    high = len(dodging_from(sensor, least))
    low = len(START) - high
    if low % sides:  # keep to whole games
        return None
    dodges = high + low // sides
    return Problem(
        Fraction(high, dodges),
        {"sensor": sensor, "least": least, "sides": sides, "high": high, "low": low}
        | {"bluffs": low // sides, "dodges": dodges},
        mistakes={
            "no_bluff": 1,
            "prior": Fraction(high, len(START)),
            "any_dodge": Fraction(dodges, len(START)),
            "rate": 1 - Fraction(1, sides),
        },
    )


@LESSON.question("probability", outside=True)
def more_doors(pick: Pick) -> Problem:
    doors = pick(range(5, 9))
    opened = pick(range(2, doors - 2))
    closed, elsewhere = doors - 1 - opened, Fraction(doors - 1, doors)
    return Problem(
        elsewhere / closed,
        {"doors": doors, "opened": opened, "closed": closed, "elsewhere": elsewhere},
        mistakes={
            "even": Fraction(1, closed + 1),
            "prior": Fraction(1, doors),
            "all_others": elsewhere,
            "not_mine": Fraction(1, closed),
        },
    )


@LESSON.question("probability")
def no_dodge(pick: Pick) -> Problem:
    return nest_after(pick, dodged=False)
