"""The tests before and after the unit, with each answer worked out by listing the outcomes."""

from fractions import Fraction
from itertools import combinations, permutations, product
from math import comb

import pytest

from bigfoot.course.outlines import outline, outlines
from bigfoot.locale import speaking

BEFORE, AFTER = outline("pretest"), outline("posttest")


def share(cases, holds):
    cases = list(cases)
    return Fraction(sum(map(holds, cases)), len(cases))


def outcomes(a, b, total, **_):
    return Fraction(min(a, total - 1) - max(1, total - b) + 1, a * b)


def how_often(some, rest, trials, **_):
    return trials * Fraction(some, some + rest)


def either(size, a, b, both):
    return Fraction(len({*range(a), *range(a - both, a - both + b)}), size)


def both(p, q):
    return share(product(range(10), repeat=2), lambda xy: xy[0] < 10 * p and xy[1] < 10 * q)


def at_least_one(size, n, **_):
    return share(product(range(size), repeat=n), lambda goes: 0 in goes)


def streak(size, some, n):
    lost = Fraction(size - some, size) ** n
    return (lost - lost * Fraction(size - some, size)) / lost


def not_put_back(some, rest, **_):
    return share(permutations(range(some + rest), 2), lambda two: max(two) < some)


def given(a, b, c, d, **_):
    return Fraction(a, a + b + c + d) / Fraction(a + b, a + b + c + d)


def two_routes(p, q, rest, **_):
    return share(
        product(range(10), repeat=2), lambda xy: xy[1] < 10 * (q if xy[0] < 10 * rest else p)
    )


def base_rate(rare, hit, false, **_):
    odds = Fraction(rare, 100 - rare) * Fraction(hit, false)
    return odds / (1 + odds)


def choosing(size, n, **_):
    return len(list(combinations(range(size), n)))


def expectation(size, high, low, **_):
    return Fraction(high + low * (size - 1), size)


def sample_size(first, second, result, right, **_):
    def chance(n):
        tenths = range(7 * n, 10 * n + 1) if result.key.endswith("far") else range(4 * n, 6 * n + 1)
        return sum(comb(n, k) for k in range(n + 1) if 10 * k in tenths) / 2**n

    likelier = "first" if chance(first) > chance(second) else "second"
    return "right" if right.key.endswith(likelier) else "backwards"


def must(size, a, b, **_):
    return min(len({*range(a)} & {*range(n, n + b)}) for n in range(size - b + 1))


@pytest.mark.parametrize("code", ["en", "zh"])
def test_both_tests_ask_the_same_ideas_with_other_stories_and_numbers(code):
    assert list(BEFORE.questions) == list(AFTER.questions) and len(AFTER.questions) >= 12
    with speaking(code):
        for id, student in product(BEFORE.questions, "ABCDEFGH"):
            one, other = (test.questions[id].variant(student) for test in (BEFORE, AFTER))
            assert one.problem.values != other.problem.values
            assert one.text[:8] != other.text[:8] or id == "given"
            assert set(one.problem.mistakes) == set(other.problem.mistakes)
            assert one.template.tries == other.template.tries == 1


def test_they_are_not_among_the_lessons_unless_asked_for():
    assert not {"pretest", "posttest"} & {lesson.name for lesson in outlines()}
