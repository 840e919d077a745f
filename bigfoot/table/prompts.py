"""The table's words: whose turn it is and what to do, the curtain, and the log."""

from collections import Counter

from markupsafe import Markup

from bigfoot.display import views
from bigfoot.display.art import icon
from bigfoot.display.html import button, flags, join, part, select, tag
from bigfoot.display.story import told
from bigfoot.engine.clues import Reading
from bigfoot.engine.events import PASS, Dodge, Flip, Guess, Play, Split
from bigfoot.engine.view import Moment, View
from bigfoot.locale import language, listing, paragraph, percent, say
from bigfoot.logic.facts import fact_of
from bigfoot.table.ending import his_nests, points_of
from bigfoot.table.seat import Seat

TAUGHT_UNTIL = {"found": 3, "dodge": 5}  # the last rung on which each rule is explained
PASSES = {
    "she_prepares": "draw",
    "he_prepares": "draw",
    "she_reacts": "read",
    "he_reacts": "read",
    "guess": "end",
    "second_guess": "end",
}


def prompt(text: object, *controls: object, look: str = "") -> Markup:
    sentence = tag("p", text, role="status")
    controls = (tag("div.bf-line", controls),)
    return tag(f"form.bf-prompt{look}", sentence, controls, data_do="guess")


def to_move(seat: Seat, chosen: str) -> Markup:
    """For the person whose turn it is."""
    view, left = seat.view, seat.left
    if chosen:
        return _confirm_guess(seat, chosen)
    step: str = view.step
    split, legal = Split(tuple(sorted(left))), 0 < len(left) < len(view.drawn)
    if step == "he_reacts" and not any(move.kind == "dodge" for move in view.legal_moves):
        step = "he_cannot_dodge"
    elif view.can_win and view.pass_loses:
        step = f"{step}_forced"
    elif step == "guess" and view.ashamed:
        step = "guess_ashamed"
    elif step in ("split", "take"):
        step = f"{step}_as_{view.role}" if legal or step == "take" else "empty_path"
    who, task = tag("b", say("table.turn", role=say(f"role.{view.role}"))), say(f"prompt.{step}")
    if view.step == "guess" and not new_readings(seat):
        task = paragraph([say("table.nothing_read"), task])
    if seat.forecasting:
        rung = seat.shared.rung
        who = tag("b", say("forecast.cross_out" if rung and rung.hands_open else "forecast.move"))
        task = say(f"forecast.then_{step}")
    text = join(_round_score(seat), paragraph(results(seat)), " ", who, " ", task)
    controls = [
        button(
            join(icon(move.half), " ", say("table.play", half=say(f"half.{move.half}"))),
            "move",
            move,
        )
        for move in view.legal_moves
        if isinstance(move, Play)
    ]
    if view.step == "split":
        controls.append(button(say("table.offer"), "move", split, ".primary", disabled=not legal))
    elif view.step != "take":
        leads_to = PASSES[view.step]
        main = leads_to != "end"
        label, look = say(f"pass.{leads_to}"), ".primary" if main else ""
        controls.append(button(label, "move", PASS, look, data_focus=main))
    return prompt(text, _play_out(seat, ""), controls)


def _play_out(seat: Seat, look: str) -> Markup | None:
    if not seat.settled:
        return None
    return button(say("table.play_out"), "play_out", look=look, data_focus=bool(look))


def _round_score(seat: Seat) -> Markup | None:
    points = points_of(revealed) if (revealed := seat.revealed) else None
    if points is None:
        return None
    return join(tag("b.bf-round-score", say("forecast.round_score", points=points)), " ")


def _confirm_guess(seat: Seat, letter: str) -> Markup:
    view = seat.view
    guesses = [move for move in view.legal_moves if isinstance(move, Guess) and move.nest == letter]
    payments = {guess.paying: say(f"half.{guess.paying}") for guess in guesses if guess.paying}
    risk = "fatal" if view.ashamed else "late" if view.miss_loses else "shame"
    if not view.can_win:
        risk = "lost"
    words, pay = [say(f"risk.{risk}", letter=letter)], None
    if seat.charted and seat.charted.probability(letter) == 1:
        risk, words = "shame", [say("risk.none", letter=letter)]
    if seat.forecasting and seat.shared.rung and not (seat.draft.touched or seat.shared.forecasts):
        words.insert(0, say("forecast.unmoved"))
    if len(payments) > 1:
        pay = tag("label", say("table.pay"), " ", select(payments, "", name="paying"))
    elif payments:
        ((half, name),) = payments.items()
        pay = tag("input", type="hidden", name="paying", value=half)
        words.append(say("table.pay_with", half=name))
    return prompt(
        paragraph(words),
        pay,
        tag(
            f"button.bf-button.{'primary' if risk == 'shame' else 'danger'}",
            say("table.guess", letter=letter),
            data_focus=True,
        ),
        button(say("table.cancel"), "nest", ""),
        look=flags(risky=risk != "shame"),
    )


def waiting(seat: Seat, pause: int, paused: bool) -> Markup:
    """Between rounds, or on a computer's turn. The table goes on by itself after `pause` ms."""
    view, between = seat.view, seat.between_rounds
    if between:
        both = [say("table.both_look")] if seat.humans[1:] else []
        over = say("table.settled" if seat.settled else "table.round_over", round=view.round)
        text: object = join(_round_score(seat), paragraph([*results(seat), over, *both]))
    else:
        text = say(f"thinking.{view.step}", who=say(f"the.{seat.turn}"))
    action, wait = ("next", 3 * pause) if between else ("computer", pause)
    hurried = bool(seat.shared.playing_out) and seat.shared.playing_out == seat.humans
    if hurried and not paused:
        going = tag("span.bf-thinking", data_do=action, data_after=pause // 6)
        mine = between or (seat.turn and seat.shared.by_computer(seat.turn))
        return prompt(say("table.playing_out"), going if mine else None)
    if seat.turn and not seat.shared.by_computer(seat.turn):  # at another screen
        return prompt(text)
    if paused or (seat.humans and between):
        label = say("table.next_round" if between else "table.step")
        skip = _play_out(seat, ".primary")
        go_on = join(
            button(label, action, look="" if skip else ".primary", data_focus=not skip), skip
        )
    else:
        go_on = tag("span.bf-thinking", data_do=action, data_after=wait)
    stop = button(say("table.go_on" if paused else "table.pause"), "pause")
    return prompt(text, go_on, stop if paused or not seat.humans else None)


def curtain(seat: Seat) -> Markup:
    """It hides the table while two people change places, and shows what both may know."""
    role, view = seat.game.turn, seat.view
    news = [tag("p", paragraph(sentences)) for each in seat.news if (sentences := told(each))]
    shared = tag(
        "div.bf-shared",
        tag("b", say("curtain.shared")),
        _scrolled(news),
        views.readings(view) if view.readings else None,
    )
    return tag(
        "div.bf-curtain",
        shared,
        icon("confident" if role == "biologist" else "awake"),
        # The focus stops short of the button, so that one Enter too many does not press it.
        tag("p", say(f"curtain.{role}"), role="status", tabindex=-1, data_focus=True),
        button(say(f"curtain.{role}_ready"), "lift", look=".big", data_show="first"),
        data_whole=True,
        data_show=True,
    )


def _this_round(seat: Seat) -> list[Moment]:
    history = seat.history
    return history[seat.end_of(history[-1].after.round - 1) :]


def new_readings(seat: Seat) -> list[Reading]:
    n = sum(moment.before.step == "read" for moment in _this_round(seat))
    return views.readings_of(seat.view)[-n:] if n else []


def meaning(seat: Seat, lit: Reading | None) -> Markup:
    """What he did this round, a rule that has begun to matter, and what the chosen clue says."""
    his = [m for m in _this_round(seat) if m.before.turn == "bigfoot"]
    news = paragraph(line for m in his if isinstance(m.event, Dodge | Play) for line in told(m))
    narrow = tag("span.bf-narrow", news, " ") if news else None  # a wide screen shows the log
    clue = [_clue_told(seat.view, lit)] if lit else []
    return tag("p.bf-meaning", narrow, paragraph([*_rules_to_teach(seat), *clue]))


def _clue_told(view: View, clue: Reading) -> str:
    counted = Counter(fact_of(clue, view.rules).counted)
    nests = [say("clue.double", nest=n) if times > 1 else n for n, times in counted.items()]
    kind = "fog" if view.rules.fog else "twice" if counted.total() > len(counted) else "once"
    key = f"clue.{kind if nests else 'none'}"
    return say(key, sensor=clue.sensor.title, n=clue.value, nests=listing(nests))


def _rules_to_teach(seat: Seat) -> list[str]:
    view, rung = seat.view, seat.shared.rung
    if not (rung and seat.forecasting):
        return []
    short = [clue for clue in views.readings_of(view) if clue.found]
    matters = {"dodge": view.dodged, "found": short and short[0] in new_readings(seat)}
    rules = [r for r, last in TAUGHT_UNTIL.items() if matters[r] and rung.number <= last]
    stood = rung.reads_dodges and not (view.dodged or view.tired)
    return [say(f"clue.rule_{rule}") for rule in rules] + [say("log.no_dodge")] * stood


def results(seat: Seat) -> list[str]:
    """How this round's guesses went, and whether she can still win."""
    sentences, view = [], seat.view
    for _, event, after in _this_round(seat):
        if isinstance(event, Guess):
            key = "table.right" if event.nest in after.found else "table.wrong"
            sentences.append(
                say(
                    key if not view.winner or event.nest in after.found else "table.empty",
                    letter=event.nest,
                )
            )
        elif isinstance(event, Flip) and sentences:
            sentences.append(say("table.flipped", letter=event.nest))
    if not (view.can_win or view.winner):
        sentences.append(say("table.cannot_win", n=view.to_find, guesses=view.guesses_left))
    return sentences


def last_reveal(seat: Seat) -> Markup:
    """The game is over, but she has yet to see how her last forecast went."""
    words = paragraph([*results(seat), say(f"ending.{seat.view.ending}")])
    go_on = button(say("result.see"), "result", "on", ".primary", data_focus=True)
    return prompt(join(_round_score(seat), words), go_on, look=".over")


def afterwards(seat: Seat, scored: bool, ways_on: list[Markup]) -> Markup:
    """The result, and the controls for stepping through the finished game."""
    view, here = seat.view, len(seat.history)
    if seat.looking_back is None:
        hand = his_nests(view)
        text = join(tag("b", say(f"ending.{view.ending}")), " ", hand)
    else:
        text = join(say("table.stepping", step=here, steps=seat.shown))
    slider = {"min": 1, "max": seat.shown, "value": here, "aria_label": say("table.scrub")}
    reviewed = seat.humans or ["biologist"]
    return prompt(
        text,
        button("◀", "step", -1, aria_label=say("table.earlier"), data_repeat=True),
        tag("input", type="range", data_do="look", **slider),
        button("▶", "step", 1, aria_label=say("table.later"), data_repeat=True),
        (
            button(say(f"table.review_{role}" if reviewed[1:] else "table.review"), "sheet", role)
            for role in reviewed
        ),
        button(say("table.record"), "record"),
        button(say("result.see"), "result", "on", ".primary", data_focus=True)
        if scored
        else ways_on,
        look=".over",
    )


def log(seat: Seat) -> Markup:
    history, lines, rung = seat.history, [], seat.shared.rung
    fresh = seat.fresh if seat.looking_back is None else len(history) - 1
    old, quoting = len(history) - len(_this_round(seat)), seat.charted is not None
    for number, moment in enumerate(history):
        peeked = number + 1 in seat.shared.peeks
        key = language(), moment.after.role, number, number >= fresh, peeked, quoting
        if key not in seat.log:
            unmet = rung and rung.move_for(moment.before)  # she has not met the paths yet
            sentences = [] if unmet else told(moment)
            sentences += _predicted(seat, number, moment) if quoting else []
            sentences += [say("log.peek")] if peeked else []
            look = flags(round=moment.before.step == "round", new=number >= fresh)
            seat.log[key] = tag(f"p{look}", paragraph(sentences)) if sentences else Markup()
        lines.append(seat.log[key])
    # The browser need not read the earlier rounds again.
    return _scrolled([part(tag("div", lines[:old])), tag("div", lines[old:])])


def _scrolled(lines: list[Markup]) -> Markup:
    return tag("div.bf-log", tag("div", lines), role="log", tabindex=0, aria_label=say("table.log"))


def _predicted(seat: Seat, number: int, moment: Moment) -> list[str]:
    view, guess, _ = moment
    if not isinstance(guess, Guess) or view.step != "guess":
        return []
    if (said := seat.shared.forecasts.get(view.round, {}).get(guess.nest)) is None:
        return []
    exact = seat.shared.exact(number).probability(guess.nest)
    key = "log.predicted_whole" if exact in (0, 1) else "log.predicted"
    return [say(key, said=percent(said), exact=exact, chance=percent(exact))]
