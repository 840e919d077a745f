"""Lesson 2: a sensor sorts the hands into piles, and a split is judged by what it leaves."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache
from itertools import combinations

from markupsafe import Markup

from bigfoot.course.classic import CLASSIC, RECORDERS, START
from bigfoot.course.diagrams import meters, strip
from bigfoot.course.outlines import Outline
from bigfoot.course.questions import Pick, Problem
from bigfoot.course.wording import Word, inline, words_of_lesson
from bigfoot.display.cards import sensor_card, token
from bigfoot.display.html import flags, join, tag, unseen
from bigfoot.display.tabular import tabulate
from bigfoot.engine.belief import Belief
from bigfoot.engine.cards import Camera, Motion, Recorder, Sensor
from bigfoot.locale import say

LESSON = Outline("path_building", number=2)
words = words_of_lesson(LESSON.name)


def expected(piles: Iterable[int]) -> Fraction:
    """How big his pile is on average. A pile of n hands is his with chance n / all."""
    sizes = list(piles)
    return sum((Fraction(n, sum(sizes)) * n for n in sizes), Fraction())


def hands_left(sensors: Iterable[Sensor]) -> Fraction:
    """How many hands these sensors leave on average, at the start of a game."""
    return _hands_left(frozenset(sensors))


@cache
def _hands_left(sensors: frozenset[Sensor]) -> Fraction:
    # The average is a whole number over len(START), so the exact fraction can be had back.
    return Fraction(START.hands_left(sensors)).limit_denominator(len(START))


def whole_hands(sensors: Iterable[Sensor]) -> int:
    return int(hands_left(sensors) + Fraction(1, 2))


def worst_dodge(path: Iterable[Sensor]) -> Sensor:
    """The sensor whose loss leaves her the most hands on average."""
    sensors = list(path)
    return max(sensors, key=lambda dodged: hands_left(s for s in sensors if s != dodged))


def stacks(piles: Mapping[int, int], lit: int | None = None) -> Markup:
    """Each reading's pile, with a square for each hand."""
    wide = 10 if sum(piles.values()) > 100 else 5
    columns = [
        tag(
            f"li{flags(lit=reading == lit)}",
            tag("span.bf-pile", Markup("<i></i>" * size), style=f"--wide:{wide}"),
            tag("span", words("reads"), " ", token(reading)),
            unseen(": "),
            tag("b", say("count.hands", n=size)),
        )
        for reading, size in piles.items()
    ]
    return tag(f"ul.bf-stacks{flags(few=wide < 10)}", columns)


def path(sensors: Iterable[Sensor], name: str) -> Markup:
    cards = strip(map(sensor_card, sensors))
    return tag("div.bf-path-cards", tag("b", words(name)), cards)


def left_by(paths: Mapping[str, Iterable[Sensor]]) -> Markup:
    """Bars of the hands that each named group of sensors leaves."""
    sizes = {name: hands_left(sensors) for name, sensors in paths.items()}
    return meters(
        (name, size / len(START), words("hands", size=float(size))) for name, size in sizes.items()
    )


def working(piles: Iterable[int]) -> str:
    sizes = list(piles)
    return " + ".join(f"{n}/{sum(sizes)} × {n}" for n in sizes)


def later(pick: Pick, clues: int) -> Belief:
    """What she might know after a few readings."""
    hand, belief = pick(START.hands()), START
    for sensor in pick.several(CLASSIC.sensors, clues):
        belief = belief.given(sensor, CLASSIC.count(sensor, hand))
    return belief


def left_over(belief: Belief) -> dict[str, object]:
    return {"hands": belief.hands(), "total": len(belief)}


@LESSON.figure
def two_piles() -> Markup:
    even, uneven = {0: 5, 1: 5}, {0: 9, 1: 1}
    columns = [
        tag(
            "div",
            tag("b", words(f"toy.{name}")),
            stacks(piles),
            tag("p", inline(_toy(piles))),
        )
        for name, piles in (("even", even), ("uneven", uneven))
    ]
    return tag("div.bf-box.bf-columns", columns)


def _toy(piles: dict[int, int]) -> str:
    size = float(expected(piles.values()))
    return words("toy.sum", working=working(piles.values()), size=size)


@LESSON.prediction("probability")
def top_reading() -> Problem:
    camera = Camera("forest")
    piles = START.piles(camera)
    return Problem(
        START.chances(camera)[4],
        {"top": piles[4], "middle": piles[2]},
        picture=lambda: strip(sensor_card(camera)),
        reveal=lambda: stacks(piles, lit=4),
    )


@LESSON.prediction("choice")
def best_sensor() -> Problem:
    sensors: list[Sensor] = [Camera("forest"), Motion("forest", "river"), Recorder("AFH")]
    return Problem(
        min(sensors, key=lambda sensor: hands_left([sensor])).kind,
        {sensor.kind: hands_left([sensor]) for sensor in sensors},
        choices=tuple(sensor.kind for sensor in sensors),
        picture=lambda: strip(map(sensor_card, sensors)),
        reveal=lambda: left_by({sensor.title: [sensor] for sensor in sensors}),
    )


@LESSON.prediction("choice")
def more_cards() -> Problem:
    paths: dict[str, list[Sensor]] = {
        "three": [Camera("forest"), Camera("river"), Motion("forest", "river")],
        "two": [Motion("forest", "river"), Motion("forest", "swamp")],
    }
    return Problem(
        min(paths, key=lambda name: hands_left(paths[name])),
        {name: hands_left(sensors) for name, sensors in paths.items()},
        choices=("three", "two", "same"),
        picture=lambda: tag("div.bf-beside", (path(cards, name) for name, cards in paths.items())),
    )


@LESSON.question("probability")
def which_reading(pick: Pick) -> Problem | None:
    belief, sensor = later(pick, 1), pick(CLASSIC.sensors)
    piles = belief.piles(sensor)
    reading = pick(piles)
    if len(piles) < 3 or len(belief) < 50 or piles[reading] < 6:
        return None
    return Problem(
        belief.chances(sensor)[reading],
        left_over(belief) | {"sensor": sensor, "reading": reading, "pile": piles[reading]},
        mistakes={
            "uniform": Fraction(1, len(piles)),
            "old_total": Fraction(piles[reading], len(START)),
            "against_rest": Fraction(piles[reading], len(belief) - piles[reading]),
            "one_hand": Fraction(1, piles[reading]),
        },
        picture=lambda: stacks(piles),
    )


@LESSON.question("number")
def hands_to_expect(pick: Pick) -> Problem | None:
    belief, sensor = later(pick, 2), pick(CLASSIC.sensors)
    piles = belief.piles(sensor)
    if len(piles) != 3 or not 10 <= len(belief) <= 24:
        return None
    sizes = list(piles.values())
    return Problem(
        expected(sizes),
        left_over(belief) | {"sensor": sensor, "working": working(sizes), "first": sizes[0]},
        mistakes={
            "uniform": Fraction(len(belief), len(piles)),
            "biggest": max(sizes),
            "undivided": sum(n * n for n in sizes),
            "crossed_out": len(belief) - expected(sizes),
        },
        picture=lambda: stacks(piles),
        places=1,
    )


@LESSON.question("count")
def count_the_splits(pick: Pick) -> Problem:
    cards = pick([4, 5, 7, 8, 9])
    splits = sum(1 for size in range(1, cards) for _ in combinations(range(cards), size))
    return Problem(
        splits,
        {"cards": cards, "product": " × ".join("2" * cards), "ways": 2**cards},
        mistakes={
            "empty_paths": 2**cards,
            "one_empty": 2**cards - 1,
            "mirrored": splits // 2,
            "sizes": cards - 1,
            "doubled": 2 * cards,
        },
    )


@LESSON.question("choice")
def wasted_card(pick: Pick) -> Problem:
    a, b, c = pick.several(CLASSIC.terrains, 3)
    trio: list[Sensor] = [Camera(a), Camera(b), Motion(a, b)]
    first, second, wasted = pick.several(trio)
    options = {"wasted": wasted, "overlapping": Motion(a, c), "recorder": pick(RECORDERS)}
    now = hands_left([first, second])
    idle = [name for name, card in options.items() if hands_left([first, second, card]) == now]
    terrains = {name: Word(f"terrain.{t}") for name, t in zip("abc", (a, b, c), strict=True)}
    return Problem(
        idle[0] if idle else "none",
        {"first": first, "second": second, "sum": trio[2], **options, **terrains},
        choices=(*pick.several(options), "none"),
        picture=lambda: path([first, second], "his_path"),
    )


@LESSON.question("number")
def judge_a_split(pick: Pick) -> Problem | None:
    drawn = pick.several(CLASSIC.sensors, 6)
    sides = {"left": drawn[:3], "right": drawn[3:]}
    whole = {side: whole_hands(cards) for side, cards in sides.items()}
    without = {
        side: {card: whole_hands(set(cards) - {card}) for card in cards}
        for side, cards in sides.items()
    }
    worst = {side: max(sizes.values()) for side, sizes in without.items()}
    if worst["left"] == worst["right"]:
        return None

    def tables() -> Markup:
        head = [words(key) for key in ("dodges", "expected")]
        nothing = words("nothing")
        parts = [
            tabulate(
                head,
                [(nothing, whole[side]), *((card.title, n) for card, n in without[side].items())],
                words(f"takes_{side}"),
            )
            for side in sides
        ]
        return tag("div.bf-beside", parts)

    return Problem(
        Fraction(sum(worst.values()), 2),
        {"drawn": drawn, **worst},
        mistakes={
            "no_dodge": Fraction(sum(whole.values()), 2),
            "kind_dodge": Fraction(sum(min(sizes.values()) for sizes in without.values()), 2),
            "added": sum(worst.values()),
            "worst_path": max(worst.values()),
        },
        picture=tables,
    )


@LESSON.question("number", outside=True)
def buses(pick: Pick) -> Problem:
    small, middle = pick([5, 10, 15]), pick([20, 25, 30])
    sizes = [small, middle, 100 - small - middle]
    return Problem(
        expected(sizes),
        {"sizes": sizes, "total": sum(sizes), "working": working(sizes), "first": small},
        mistakes={
            "uniform": Fraction(sum(sizes), len(sizes)),
            "biggest": max(sizes),
            "middle": middle,
        },
    )


@LESSON.question("choice")
def better_sensor(pick: Pick) -> Problem | None:
    belief = later(pick, 2)
    if not 10 <= len(belief) <= 20:
        return None
    piles = {sensor: belief.piles(sensor) for sensor in CLASSIC.sensors}
    sizes = {sensor: expected(pile.values()) for sensor, pile in piles.items()}
    # More piles are usually better, so ask about pairs where counting the piles does not settle it.
    pairs = [
        (good, bad)
        for good in piles
        for bad in piles
        if 2 <= len(piles[good]) <= len(piles[bad]) <= 3 and sizes[good] + 1 <= sizes[bad]
    ]
    if not pairs:
        return None
    options = dict(zip(("even", "lopsided"), pick(pairs), strict=True))
    order = pick.several(options)
    values = left_over(belief) | options
    for name, sensor in options.items():
        values |= {f"{name}_sum": working(piles[sensor].values()), f"{name}_left": sizes[sensor]}

    def both() -> Markup:
        shown = (join(tag("b", options[n].title), stacks(piles[options[n]])) for n in order)
        return tag("div.bf-columns", (tag("div", each) for each in shown))

    return Problem("even", values, choices=(*order, "same"), picture=both)
