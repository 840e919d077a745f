"""What happened, in plain words."""

from bigfoot.engine import events as ev
from bigfoot.engine.view import Moment
from bigfoot.locale import listing, say


def told(moment: Moment) -> list[str]:
    """The sentences for one event, as the role whose moment it is saw it."""
    before, after = moment.before, moment.after
    sentences = _event(moment)
    if after.her_path and not before.her_path:
        sentences.append(say("log.reveal", cards=listing(card.title for card in after.his_path)))
    elif after.step == "guess" and before.step in ("detour", "draw", "he_prepares", "round"):
        sentences.append(say("log.too_few"))
    return sentences


def _event(moment: Moment) -> list[str]:
    before, event, after = moment
    who = say(f"the.{before.turn}") if before.turn else ""
    match event:
        case ev.Round(number):
            return [say("chart.round_n", round=number)]
        case ev.Play(half):
            return [
                say("log.play", who=who, half=say(f"half.{half}"), effect=say(f"effect.{half}"))
            ]
        case ev.Take(side):
            return [say(f"log.take_{side}", who=who)]
        case ev.Ambush((card,)):
            return [say("log.ambush", card=card.title)]
        case ev.Dodge(sensor):
            return [say("log.dodge", sensor=sensor.title)]
        case ev.Read(sensor, value):
            return [say("log.read", sensor=sensor.title, value=value)]
        case ev.Guess(letter, paying):
            result = "right" if letter in after.found else "wrong" if after.winner else "ashamed"
            guess = say(f"log.guess_{result}", letter=letter, name=before.rules.nest(letter).title)
            return [say("log.pay", half=say(f"half.{paying}")), guess] if paying else [guess]
        case ev.Flip(letter):
            return [say("log.flip", letter=letter, name=before.rules.nest(letter).title)]
        case ev.Pass() if before.step == "guess":
            return [say("log.no_guess")]
        case ev.Pass() if before.step == "he_reacts" and before.unread and not before.tired:
            return [say("log.no_dodge")]
        case ev.Winner():
            return [say(f"ending.{after.ending}")]
    # The rest may be secrets, so they are told by their step alone, the same for both roles.
    if before.step == "split" and after.sizes:
        return [say("log.split", who=who, left=after.sizes[0], right=after.sizes[1])]
    if before.step in ("hide", "detour", "shortcut"):
        return [say(f"log.{before.step}", n=before.rules.hidden)]
    return []
