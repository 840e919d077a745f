"""Several files of one student add up, and neither lose a point nor hand back a try."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bigfoot.course.marks import mark, tries_left
from bigfoot.course.outlines import Outline
from bigfoot.course.questions import Problem, Template
from bigfoot.course.store.merging import merge
from bigfoot.course.work import HAND_IN, Answers, Work, read_hand_in


def dice(test=False):
    """Its one question's answer is 1/6 in version 1, and 1/8 in version 2."""
    outline = Outline("dice", 0, test=test)

    def six(pick):
        sides = {1: 6, 2: 8}[pick.version]
        return Problem(Fraction(1, sides), mistakes={"even": Fraction(1, 2), "sure": Fraction(1)})

    outline.questions["six"] = Template(
        "dice", "six", "probability", six, version=2, allowed=(3, 2), earlier=(1,)
    )
    return outline


DICE = dice()


def work(*attempts, version=1, opened=None, **more):
    return Work(
        "dice", "Ada", questions={"six": Answers(version, list(attempts), 0, opened)}, **more
    )


def left(*works):
    return tries_left(merge(works, DICE).work, DICE.questions["six"])


def counted(*works, outline=DICE):
    return mark(merge(works, outline).work, outline)["six"]


def test_a_value_that_was_tried_already_is_no_try_in_an_old_hand_in_either():
    result = counted(work("1/2", "0.5", "1/3", "50%", "1/6"))
    assert (result.points, result.verdicts) == (1, ("wrong", "wrong", "right"))


def test_work_is_marked_by_the_version_that_it_was_done_on():
    assert [counted(work("1/6", version=n)).points for n in (1, 2)] == [1, 0]
    assert [left(work("1/2", version=n)) for n in (1, 2)] == [2, 1]


def test_a_blank_record_does_not_hold_a_student_to_its_version():
    assert left(work(version=1)) == 2


def test_work_on_a_version_that_we_lack_is_kept_and_not_marked():
    merged = merge([work("1/6", version=77)], DICE).work
    assert (counted(merged).changed, counted(merged).points) == (True, 0)
    again = merge([merged, work("1/8", version=2), work("1/6", version=77)], DICE).work
    assert (counted(again).changed, counted(again).points) == (False, 1)
    stored = read_hand_in(again.text(HAND_IN).encode())
    assert stored.shelved == {"six": [Answers(77, ["1/6"])]}


@pytest.mark.parametrize(
    ("one", "other", "source", "disputed"),
    [
        (work("1/2"), work("1/2", "1/6"), 1, False),
        (work("1/6"), work(), 0, False),
        (work("1/2", "1/3", "1/4"), work("1/6"), 1, True),
        (work("1/2", "1/3"), work(opened=0), 1, True),
        (work("1/6"), work("1/6", opened=0), 0, True),
    ],
)
def test_the_best_record_counts_whole_and_a_disagreement_is_told(one, other, source, disputed):
    merged = merge([one, other], DICE)
    assert (merged.sources, bool(merged.disputed)) == ({"six": source}, disputed)
    assert merged.work.questions == (one, other)[source].questions


@pytest.mark.parametrize(
    ("other", "traced"),
    [
        (work(opened=0), True),
        (work("1/2", "1/3", "1/4"), True),
        (work("1/2", "1/3"), False),
        (work("1/6", opened=1), False),
    ],
)
def test_a_point_that_was_lost_in_another_file_leaves_a_lasting_trace(other, traced):
    merged = merge([other, work("1/6")], DICE).work
    again = merge([work(), read_hand_in(merged.text(HAND_IN).encode())], DICE).work
    assert (counted(again).points, again.lost_elsewhere) == (1, ["six"] * traced)


records = st.builds(
    lambda attempts, version, opened: work(*attempts, version=version, opened=opened),
    st.lists(st.sampled_from(["1/2", "0.5", "1/3", "1/4", "1/6", "1/8"]), min_size=1, max_size=4),
    st.sampled_from([1, 2]),
    st.sampled_from([None, None, 0, 1]),
)


@given(st.lists(records, min_size=1, max_size=4))
def test_merging_never_loses_a_point_nor_hands_back_a_try(works):
    alone = [mark(each, DICE)["six"] for each in works]
    assert counted(*works).points == max(each.points for each in alone)
    assert left(*works) == min(tries_left(each, DICE.questions["six"]) for each in works)


def test_the_first_prediction_stays_and_so_does_a_passed_exercise():
    early = work(saved="2030", predictions={"p": "no"}, exercises={"e": "passed"})
    late = work(saved="2031", predictions={"p": "yes"}, exercises={"e": "failed"})
    merged = merge([late, early], DICE).work
    assert (merged.predictions, merged.exercises) == ({"p": "no"}, {"e": "passed"})


def test_of_a_test_the_earliest_sitting_that_answers_anything_counts():
    blank = work(saved="2029", ended=True)
    first, second = work("1/2", saved="2030", ended=True), work("1/6", saved="2031", ended=True)
    assert counted(second, blank, first, outline=dice(test=True)).verdicts == ("wrong",)
