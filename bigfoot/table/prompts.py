"""The table's words: whose turn it is and what to do, the curtain, and the log."""

from markupsafe import Markup

from bigfoot.display import views
from bigfoot.display.art import icon
from bigfoot.display.html import button, flags, join, select, tag
from bigfoot.display.story import told
from bigfoot.engine.events import PASS, Guess, Play, Split
from bigfoot.engine.view import Moment, View
from bigfoot.locale import listing, paragraph, percent, say
from bigfoot.table.seat import Seat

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
        return _confirm_guess(view, chosen, ask=seat.holding_back)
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
    who = tag("b", say("table.turn", role=say(f"role.{view.role}")))
    text = join(paragraph(results(seat)), " ", who, " ", say(f"prompt.{step}"))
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
    return prompt(text, controls)


def _confirm_guess(view: View, letter: str, ask: bool) -> Markup:
    guesses = [move for move in view.legal_moves if isinstance(move, Guess) and move.nest == letter]
    payments = {guess.paying: say(f"half.{guess.paying}") for guess in guesses if guess.paying}
    risk = "fatal" if view.ashamed else "late" if view.miss_loses else "shame"
    if not view.can_win:
        risk = "lost"
    sure = {"": say("table.no_prediction")} | {str(n): f"{n}%" for n in range(0, 101, 10)}
    return prompt(
        say(f"risk.{risk}", letter=letter),
        tag("label", say("table.how_sure"), " ", select(sure, "", name="sure")) if ask else None,
        tag("label", say("table.pay"), " ", select(payments, "", name="paying"))
        if payments
        else None,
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
        text = paragraph([*results(seat), say("table.round_over", round=view.round), *both])
    else:
        text = say(f"thinking.{view.step}", who=say(f"the.{seat.turn}"))
    action, wait = ("next", 3 * pause) if between else ("computer", pause)
    if seat.turn in seat.shared.humans:  # at another screen
        return prompt(text)
    if paused or (seat.humans and between):
        label = say("table.next_round" if between else "table.step")
        go_on = button(label, action, look=".primary", data_focus=True)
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
        button(say(f"curtain.{role}_ready"), "lift", look=".big"),
        data_whole=True,
    )


def results(seat: Seat) -> list[str]:
    """How this round's guesses went, beside what she predicted, and whether she can still win."""
    sentences, view = [], seat.view
    for number, moment in enumerate(seat.history):
        if moment.after.round == view.round and isinstance(guess := moment.event, Guess):
            key = "table.right" if guess.nest in moment.after.found else "table.wrong"
            sentences += [say(key, letter=guess.nest), *_predicted(seat, number, moment)]
    if not view.can_win:
        sentences.append(say("table.cannot_win", n=view.to_find, guesses=view.guesses_left))
    return sentences


def afterwards(seat: Seat) -> Markup:
    """The result, and the controls for stepping through the finished game."""
    view, here = seat.view, len(seat.history)
    if seat.looking_back is None:
        hand = say("table.hand", nests=listing(sorted(view.found + view.my_nests)))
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
        button(say("table.again"), "new", look=".primary", data_focus=True),
        look=".over",
    )


def log(seat: Seat) -> Markup:
    history, lines = seat.history, []
    fresh = seat.fresh if seat.looking_back is None else len(history) - 1
    for number, moment in enumerate(history):
        sentences = told(moment) + _predicted(seat, number, moment)
        if number + 1 in seat.shared.peeks:
            sentences.append(say("log.peek"))
        if sentences:
            look = flags(round=moment.before.step == "round", new=number >= fresh)
            lines.append(tag(f"p{look}", paragraph(sentences)))
    return _scrolled(lines)


def _scrolled(lines: list[Markup]) -> Markup:
    return tag("div.bf-log", tag("div", lines), role="log", tabindex=0, aria_label=say("table.log"))


def _predicted(seat: Seat, number: int, moment: Moment) -> list[str]:
    said = seat.shared.predictions.get(number)
    if said is None or not isinstance(moment.event, Guess):
        return []
    exact = moment.before.belief.probability(moment.event.nest)
    key = "log.predicted_whole" if exact in (0, 1) else "log.predicted"
    return [say(key, said=f"{said}%", exact=exact, chance=percent(exact))]
