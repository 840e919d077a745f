"""`nervous`, a Bigfoot whose dodges depend on his nests, and how to read them as evidence."""

from collections.abc import Sequence
from random import Random

from bigfoot.engine.belief import Belief
from bigfoot.engine.events import PASS, Dodge, Move, Play
from bigfoot.engine.view import Moment, View, check_turn
from bigfoot.locale import fold, say, unknown
from bigfoot.players.steady import steady


def nervous(view: View, rng: Random) -> Move:
    """Plays as `steady` does, but dodges by `nervous_dodge`."""
    check_turn(view)
    if view.step != "he_reacts":
        return steady(view, rng)
    # His cards come first, whatever his nests, so that only the dodge is evidence.
    first = view.legal_moves[0]
    return first if isinstance(first, Play) else nervous_dodge(view, view.my_nests)


def nervous_dodge(view: View, hidden: str) -> Move:
    """Dodge the first sensor that would count over half of the most that it can ever show."""
    rules = view.rules
    for sensor in view.unread:
        if 2 * rules.count(sensor, hidden) > sensor.count(rules.nests):
            return Dodge(sensor)
    return PASS


DODGE_RULES = {"nervous": nervous_dodge}
KNOWN_RULES = tuple(DODGE_RULES)


def reading_dodges(history: Sequence[Moment], name: str) -> Belief:
    """Her belief at the end of a history, if Bigfoot dodges by the rule of the player `name`.

    Choosing not to dodge is evidence too. Raises `Contradiction` if he broke the rule.
    """
    if not (rule := DODGE_RULES.get(fold(str(name)))):
        raise ValueError(unknown("player", name, KNOWN_RULES))
    choices = [
        (view, move)
        for view, move, _ in history
        if view.step == "he_reacts" and view.unread and not view.tired
        if not isinstance(move, Play)
    ]

    def fits(hand: str) -> bool:
        return all(
            rule(view, "".join(nest for nest in hand if nest not in view.found)) == move
            for view, move in choices
        )

    belief = history[-1].after.belief
    return belief.weighed(fits, say("dodges.clue")) if choices else belief
