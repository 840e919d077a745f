"""The parts of the puzzle's screen."""

from collections.abc import Collection
from datetime import date

from markupsafe import Markup

from bigfoot.display.argument import argument
from bigfoot.display.art import icon
from bigfoot.display.cards import nest_card
from bigfoot.display.html import button, flags, folded, tag, unseen
from bigfoot.engine.rules import Rules
from bigfoot.locale import listing, paragraph, say
from bigfoot.logic.facts import Fact, Marks
from bigfoot.logic.puzzles import LEVELS, Puzzle
from bigfoot.table.puzzle.attempts import STARS, TO_CLEAR, Attempts
from bigfoot.table.puzzle.codes import shared, today
from bigfoot.table.puzzle.solving import PuzzleInPlay

HOW = ("row", "twice", "start", "pairs", "prove", "clean")


def nest_grid(rules: Rules, marks: Marks, chosen: Collection[Fact], live: bool = False) -> Markup:
    """The nests, with those lit that a chosen reading counts. `live` adds the buttons."""
    lit = {nest for fact in chosen if fact.reading for nest in fact.counted}
    places = []
    for nest in rules.nests:
        letter, mark = nest.letter, marks.on(nest.letter)
        pencil = tag("div", _pencil(letter, "his", mark), _pencil(letter, "empty", mark))
        look = flags(lit=letter in lit)
        card = nest_card(nest, mark)
        places.append(tag(f"div.bf-place{look}", card, pencil if live else None))
    return tag("div.bf-places", places)


def _pencil(letter: str, mark: str, now: str) -> Markup:
    return button(
        icon("footprint") if mark == "his" else "✕",
        mark,
        letter,
        f".{mark}",
        aria_label=say(f"argue.{mark}", nests=letter, n=1),
        aria_pressed=mark == now,
    )


def levels(attempts: Attempts, now: int) -> Markup:
    """A button for each level, with a pip for each clean solve that it takes to clear it."""
    buttons = []
    for level in LEVELS:
        clean = min(attempts.clean(level), TO_CLEAR)
        pips = tag("small", "●" * clean + "○" * (TO_CLEAR - clean), aria_hidden="true")
        label = say("puzzle.level", level=level), pips, unseen(_progress(attempts, level))
        buttons.append(button(label, "level", level, aria_pressed=level == now))
    return tag("div.bf-switch.bf-levels", buttons, role="group", aria_label=say("puzzle.levels"))


def _progress(attempts: Attempts, level: int) -> str:
    if (left := TO_CLEAR - attempts.clean(level)) > 0:
        return say("puzzle.to_clear", n=left, level=level)
    return say("puzzle.cleared", level=level)


def victory(in_play: PuzzleInPlay, attempts: Attempts) -> Markup:
    puzzle, attempt = in_play.puzzle, in_play.attempt
    stars, level, hinted = attempts.stars(attempt), puzzle.level, attempt.proved_by("hint")
    row = [tag(f"span{flags(won=n < stars)}", "★" if n < stars else "☆") for n in range(STARS)]
    news = [say("puzzle.hinted", nests=listing(hinted))] if hinted else []
    if attempt.proved_by("long"):
        news.append(say("puzzle.long_proofs", n=level))
    else:
        news.append(say("puzzle.clean" if stars == STARS else "puzzle.helped"))
    news.append(_progress(attempts, level))
    if attempt.code == today():
        news.append(say("puzzle.streak", n=attempts.streak(date.today())))
    onward = level in attempts.cleared() and level < LEVELS[-1]
    buttons = [
        button(
            say("puzzle.try_level", level=level + 1),
            "level",
            level + 1,
            ".primary",
            data_focus=True,
        )
        if onward
        else None,
        button(say("puzzle.another"), "new", look="" if onward else ".primary", data_focus=True),
    ]
    return tag(
        "div.bf-victory",
        icon("awake"),
        tag(
            "div",
            tag(
                "h3", say("puzzle.won_proving" if attempt.proving and not hinted else "puzzle.won")
            ),
            tag("div.bf-stars", row, role="img", aria_label=say("puzzle.stars", n=stars)),
        ),
        tag("p", paragraph(news)),
        tag("div.bf-line", buttons),
    )


def solution(in_play: PuzzleInPlay) -> Markup:
    return folded(say("puzzle.solution"), argument(in_play.puzzle.steps))


def how_to_play() -> Markup:
    points = (tag("li", say(f"puzzle.how.{point}")) for point in HOW)
    return folded(say("puzzle.how.title"), tag("ul", points))


def code_box(puzzle: Puzzle, **action: str) -> Markup:
    """The code to share. Another can be typed over it."""
    box = tag("input", name="code", value=shared(puzzle), size=13, autocomplete="off")
    label = tag("label", say("puzzle.code"), " ", box)
    return tag("form.bf-line", label, tag("button.bf-button", say("puzzle.open")), **action)
