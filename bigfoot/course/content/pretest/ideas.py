"""One question for each idea of the unit. The two tests share them, so that they are equally hard.

Each test has stories of its own, and takes every other value from a range, so that no student meets
the same numbers twice.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from itertools import product
from math import comb, perm

from markupsafe import Markup

from bigfoot.course.outlines import Outline
from bigfoot.course.questions import Kind, Pick, Problem, Template
from bigfoot.course.questions.layouts import two_way
from bigfoot.course.questions.wording import Word
from bigfoot.locale import say

Twins = Callable[[str, Pick], Problem | None]  # makes either test's question on one idea


def own(test: str, values: Sequence[int]) -> Sequence[int]:
    return values[test == "posttest" :: 2]


def outcomes(test: str, pick: Pick) -> Problem:
    a = pick(own(test, range(3, 7)))
    b = pick(own(test, range(5, 11)))
    total = pick(range(4, a + b - 1))
    ways = sum(x + y == total for x, y in product(range(1, a + 1), range(1, b + 1)))
    return Problem(
        Fraction(ways, a * b),
        {"a": a, "b": b, "total": total, "ways": ways, "pairs": a * b},
        {"totals_alike": Fraction(1, a + b - 1), "added": Fraction(ways, a + b)},
    )


def how_often(test: str, pick: Pick) -> Problem:
    some, rest, times = pick([2, 3, 4]), pick([5, 6, 7, 8]), pick(own(test, range(10, 41, 5)))
    size = some + rest
    return Problem(
        some * times,
        {"some": some, "rest": rest, "size": size, "trials": size * times},
        {"one_part": times, "other": rest * times, "half": Fraction(size * times, 2)},
    )


def either(test: str, pick: Pick) -> Problem:
    size = pick(own(test, [28, 30, 32, 36, 40, 45]))
    a, b, both = pick(range(10, 15)), pick(range(8, 13)), pick(range(3, 7))
    return Problem(
        Fraction(a + b - both, size),
        {"size": size, "a": a, "b": b, "both": both},
        {"overlap": Fraction(a + b, size), "just_one": Fraction(a + b - 2 * both, size)},
    )


def both(test: str, pick: Pick) -> Problem:
    p, q = Fraction(pick(own(test, range(2, 8))), 10), Fraction(pick([1, 2, 3, 4, 6]), 10)
    return Problem(p * q, {"p": p, "q": q}, {"added": p + q, "averaged": (p + q) / 2})


def at_least_one(test: str, pick: Pick) -> Problem:
    size, n = pick(own(test, range(4, 12))), pick([2, 3])
    p = Fraction(1, size)
    none = (1 - p) ** n
    return Problem(
        1 - none,
        {"size": size, "n": n, "miss": 1 - p, "none": none},
        {"added": n * p, "none": none, "all": p**n},
    )


def streak(test: str, pick: Pick) -> Problem:
    size, some, n = pick(own(test, range(7, 13))), pick([2, 3, 4, 5]), pick([3, 4])
    p = Fraction(some, size)
    return Problem(
        p,
        {"size": size, "some": some, "n": n},
        {
            "due": 1 - (1 - p) ** (n + 1),
            "used_up": Fraction(some, size - n),
            "whole_run": (1 - p) ** n * p,
        },
    )


def not_put_back(test: str, pick: Pick) -> Problem:
    some, rest = pick(own(test, range(3, 9))), pick(range(2, 7))
    size = some + rest
    first = Fraction(some, size)
    return Problem(
        first * Fraction(some - 1, size - 1),
        {"some": some, "rest": rest, "size": size, "fewer": some - 1, "left": size - 1},
        {"put_back": first**2, "one_draw": first},
    )


def given(test: str, pick: Pick) -> Problem:
    a, b, c, d = pick(own(test, range(6, 19))), *pick.several(range(4, 31), 3)

    def table() -> Markup:
        words = [
            say(f"lesson_{test}.table.{name}")
            for name in ("row", "other_row", "column", "other_column")
        ]
        return two_way(words[:2], words[2:], [[a, b], [c, d]])

    return Problem(
        Fraction(a, a + b),
        {"a": a, "b": b, "c": c, "d": d, "row": a + b},
        {"reversed": Fraction(a, a + c), "everyone": Fraction(a, a + b + c + d)},
        picture=table,
    )


def two_routes(test: str, pick: Pick) -> Problem:
    share = Fraction(pick(own(test, [2, 3, 7, 8])), 10)
    p, q = Fraction(pick([4, 5, 6]), 10), Fraction(pick([1, 2, 3]), 10)
    return Problem(
        share * p + (1 - share) * q,
        {"share": share, "rest": 1 - share, "p": p, "q": q},
        {"averaged": (p + q) / 2, "added": p + q, "one_route": share * p},
    )


def base_rate(test: str, pick: Pick) -> Problem:
    rare, hit, false = pick(own(test, range(2, 10))), pick([80, 90]), pick([10, 20])
    true_alarms, false_alarms = rare * hit, (100 - rare) * false  # in 10,000
    return Problem(
        Fraction(true_alarms, true_alarms + false_alarms),
        {"rare": rare, "hit": hit, "false": false}
        | {"true_alarms": true_alarms, "false_alarms": false_alarms},
        {"ignored": Fraction(hit, 100), "joint": Fraction(true_alarms, 10_000)},
    )


def choosing(test: str, pick: Pick) -> Problem:
    size, n = pick(own(test, range(6, 14))), pick([2, 3])
    return Problem(
        comb(size, n),
        {"size": size, "n": n, "orders": perm(size, n), "each": perm(n, n)},
        {"in_order": perm(size, n), "multiplied": size * n, "repeats": size**n},
    )


def expectation(test: str, pick: Pick) -> Problem:
    size, high, low = pick([4, 5, 10]), pick(own(test, range(20, 71, 10))), pick([2, 4, 6])
    p = Fraction(1, size)
    return Problem(
        p * high + (1 - p) * low,
        {"size": size, "high": high, "low": low, "p": p, "rest": 1 - p},
        {"averaged": Fraction(high + low, 2), "prize_only": p * high, "likeliest": low},
    )


def sample_size(test: str, pick: Pick) -> Problem:
    small, large = pick(own(test, [10, 20, 30, 40])), pick(own(test, [100, 200, 300, 400]))
    far, first_is_small = pick([True, False]), pick([True, False])
    names = [Word(f"lesson_{test}.sample.{name}") for name in ("first", "second")]
    right, other = names if far == first_is_small else names[::-1]
    first, second = (small, large) if first_is_small else (large, small)
    result = Word(f"lesson_{test}.sample.{'far' if far else 'near'}")
    return Problem(
        "right",
        {"first": first, "second": second, "result": result, "right": right, "other": other},
        choices=tuple(pick.several(["right", "backwards", "no_matter"])),
    )


def must(test: str, pick: Pick) -> Problem:
    size = pick(own(test, range(24, 33)))
    a, b = pick.several(range(18, 23), 2)
    return Problem(
        a + b - size,
        {"size": size, "a": a, "b": b, "without": size - a},
        {"might": min(a, b), "difference": abs(a - b), "none": 0},
    )


IDEAS: dict[Twins, Kind] = {
    outcomes: "probability",
    how_often: "count",
    either: "probability",
    both: "probability",
    at_least_one: "probability",
    streak: "probability",
    not_put_back: "probability",
    given: "probability",
    two_routes: "probability",
    base_rate: "probability",
    choosing: "count",
    expectation: "number",
    sample_size: "choice",
    must: "count",
}


def asking_each_idea(test: str) -> Outline:
    """All words but the story are the pretest's."""
    questions = {
        idea.__name__: Template(
            test,
            idea.__name__,
            kind,
            partial(idea, test),
            outside=True,
            allowed=(1,),
            hints=0,
            borrowed=(f"lesson_pretest.question.{idea.__name__}",),
        )
        for idea, kind in IDEAS.items()
    }
    return Outline(test, 0, questions, test=True)
