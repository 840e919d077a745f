import subprocess
import sys
from fractions import Fraction
from itertools import combinations

import pytest

import bigfoot as bf


def test_an_event_is_any_function_of_a_hand():
    belief = bf.Belief().given("camera:forest", 3)
    # Two of the four forest triples hold both, each with C(6, 2) ways to finish the hand.
    assert belief.count(lambda hand: "A" in hand and "B" in hand) == 30
    assert belief.probability(lambda hand: "A" in hand and "B" in hand) == Fraction(1, 2)
    assert belief.probability(lambda hand: set(hand) & set("AB")) == 1
    assert belief.probability(lambda hand: False) == 0


def test_in_fog_an_event_counts_each_hand_by_its_weight():
    belief = bf.Belief("fog").given("camera:forest", 3)
    # 120, 60 and 6 hands have two, three and four forests, and read 3 with chance 1, 8 and 1 in 10.
    three = belief.probability(lambda hand: len(set(hand) & set("ABCD")) == 3)
    assert three == Fraction(8 * 60, 120 + 8 * 60 + 6)


def test_the_array_has_a_row_for_each_hand_left_and_a_column_for_each_nest():
    array = bf.Belief().found("B").ruled_out("J").array()
    hands = [hand for hand in combinations(range(9), 5) if 1 in hand]
    assert array.tolist() == [[int(nest in hand) for nest in range(10)] for hand in hands]
    assert (array[:, 0] + array[:, 1]).max() == 2


@pytest.mark.slow
@pytest.mark.parametrize("call", ["Belief().array()", "plot_rounds(bf.Game())"])
def test_a_call_that_lacks_its_library_asks_for_the_installed_kit(call):
    hide = "import sys; sys.modules.update(numpy=None, matplotlib=None)"
    code = f"{hide}; import bigfoot as bf; bf.{call}"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "Install Bigfoot Lab on a computer" in done.stderr.splitlines()[-1]
