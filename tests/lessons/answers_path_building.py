from fractions import Fraction
from itertools import product

from lessons.by_hand import HANDS, chance, left_on_average, reads


def top_reading(**_):
    return chance(lambda hand: set("ABCD") <= set(hand), HANDS)


def best_sensor(camera, motion, recorder, **_):
    assert (camera, motion, recorder) == (86, 68.5, 91)
    return "motion"


def more_cards(three, two, **_):
    assert three == left_on_average(["camera:forest", "camera:river"])
    assert two == left_on_average(["motion:forest+river", "motion:forest+swamp"])
    assert two < three
    return "two"


def which_reading(sensor, reading, hands, **_):
    return chance(lambda hand: reads(sensor, hand) == reading, hands)


def hands_to_expect(sensor, hands, **_):
    return left_on_average([sensor], hands)


def count_the_splits(cards, **_):
    return sum(len(set(sides)) == 2 for sides in product("LR", repeat=cards))


def wasted_card(first, second, **values):
    def kinds(*sensors):
        return len({tuple(reads(sensor, hand) for sensor in sensors) for hand in HANDS})

    options = ("wasted", "overlapping", "recorder")
    (idle,) = [
        name for name in options if kinds(first, second, values[name]) == kinds(first, second)
    ]
    return idle


def judge_a_split(drawn, **_):
    def after_his_dodge(a, b, c):
        return max(int(left_on_average(pair) + Fraction(1, 2)) for pair in ((a, b), (a, c), (b, c)))

    return Fraction(after_his_dodge(*drawn[:3]) + after_his_dodge(*drawn[3:]), 2)


def buses(sizes, **_):
    replies = [size for size in sizes for _ in range(size)]
    return Fraction(sum(replies), len(replies))


def better_sensor(hands, **values):
    return min(("lopsided", "even"), key=lambda name: left_on_average([values[name]], hands))
