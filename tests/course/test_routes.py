"""Choosing lessons, and the routes through them."""

import pytest

from bigfoot.course.outlines import outlines
from bigfoot.course.routes import ROUTES, lessons_named


def named(typed):
    return [lesson.name for lesson in lessons_named(typed)]


@pytest.mark.parametrize(
    "typed", ["1-3", "3 2 1", "1，2，3", "3 – 1", ["setup,", "02_path_building.ipynb", "3 3"]]
)
def test_lessons_chosen_one_by_one_come_in_the_order_of_the_course(typed):
    assert named(typed) == ["setup", "path_building", "deduction"]


def test_choosing_nothing_gives_the_whole_course():
    assert lessons_named([]) == lessons_named(" , ") == outlines()


@pytest.mark.parametrize(
    ("typed", "route"),
    [
        ("gcse", "gcse"),
        ("ＧＣＳＥ", "gcse"),
        (["Common", "Core"], "common-core"),
        ("common_core", "common-core"),
        ("Common-Core", "common-core"),
        ("人教A版", "renjiao"),
    ],
)
def test_a_route_is_chosen_however_it_is_spelled(typed, route):
    assert lessons_named(typed) == ROUTES[route].lessons


def test_other_lessons_follow_a_route_and_none_comes_twice():
    assert named("7 gcse 1-2") == [*named("gcse"), "path_building", "fog"]


def test_a_misspelled_route_is_recognised():
    with pytest.raises(ValueError, match='did you mean "gcse"'):
        lessons_named("gsce")
