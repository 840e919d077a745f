"""The table widget: what each click does, and how the parts are laid out."""

import time
from contextlib import suppress
from itertools import islice

from markupsafe import Markup

from bigfoot import files
from bigfoot.display import views
from bigfoot.display.aid import aid
from bigfoot.display.cards import rules_title
from bigfoot.display.html import button, notices, part, picture, select, tag
from bigfoot.display.who import StudentPanel, Who
from bigfoot.engine.clues import Reading
from bigfoot.engine.events import ROLES, Guess, Move, Split
from bigfoot.locale import language, language_named, language_names, say
from bigfoot.players import Player
from bigfoot.table import prompts
from bigfoot.table.choices import Choices, offer, one_of, title
from bigfoot.table.hinting import Hinting
from bigfoot.table.predictions import predictions
from bigfoot.table.reviewing import Reviewing
from bigfoot.table.saves import Saved, saved_games
from bigfoot.table.seat import Seat
from bigfoot.table.shared import MODES
from bigfoot.table.sidebar import Sidebar

RECENT = 20  # how many unfinished games the first screen looks through


class Table(StudentPanel):
    """With `start`, it skips the first screen unless there is a game like this to go on with."""

    styles: tuple[str, ...] = (
        "table/table.css",
        "display/styles/coach.css",
        "display/styles/argument.css",
    )
    records = (
        *("start", "resume", "move", "guess", "shift", "pencil"),
        *("hint", "mode", "peek", "language", "sheet", "new"),
    )
    _pause = 900  # ms before a computer's move, so that each step can be followed

    def __init__(
        self, choices: Choices, who: Who, start: bool, own: Player | None = None, record: str = ""
    ) -> None:
        self.who, self._choices, self._start = who, choices, start
        self._own_player, self._record = own, record
        self._seat: Seat | None = None
        self._chosen_language = ""
        self._open()
        super().__init__(who)

    def _open(self) -> None:
        self._sidebar = Sidebar()
        self._notices: list[str] = []
        self._unsaved = self._sheet = ""  # a sheet is the rules or a review, laid over the table
        self._paused = self._leaving = False
        self._seat, choices = None, self._choices
        self._offered = [] if self._record else self._games_to_offer(alike=self._start)
        if self._record:
            self._sit_down(Saved(Seat(choices.new_game(self._record))))
        elif self._start and not self._offered:
            self._sit_down(Saved(Seat(choices.new_game())))

    def begin_again(self) -> None:
        saved = self._seat and self._saved
        if not (saved and saved.slot.path and not saved.student):  # that one is open to all
            self._open()

    def _games_to_offer(self, alike: bool = False) -> list[Saved]:
        folder, student = self.who.folder, self.who.name
        recent = islice(saved_games(folder, student, self._notices, unfinished=True), RECENT)
        if alike:
            return [saved for saved in recent if self._choices.fit(saved.seat.shared)]
        latest = islice(saved_games(folder, student, self._notices), 1)
        return [*(saved for saved in latest if saved.seat.over), *recent]

    @property
    def _now(self) -> Seat:
        assert self._seat is not None
        return self._seat

    def _sit_down(self, saved: Saved) -> None:
        self._saved, self._seat, self._sheet = saved, saved.seat, ""
        saved.seat.shared.listeners.append(self._moved)
        self._reviews: dict[str, Reviewing] = {}
        self._lit: Reading | None = None
        self._new_position()

    def _new_position(self) -> None:
        self._chosen = ""
        self._hint: Hinting | None = None
        self.move_on()

    def _moved(self) -> None:
        self._notices.clear()
        self._new_position()
        self.refresh()

    def _save(self) -> None:
        saved = self._saved
        saved.language = self._chosen_language
        if saved.slot.path is None:
            saved.student = self.who.name
        try:
            saved.write(self.who.folder)
            self._unsaved = ""
        except OSError as error:
            self._unsaved = error.strerror or str(error)

    # Before a game

    def on_choose(self, _: str) -> None:
        self._choices.update(self._fields)

    def on_start(self, _: str) -> None:
        self._choices.update(self._fields)
        self._sit_down(Saved(Seat(self._choices.new_game())))

    def on_resume(self, number: str) -> None:
        if self._offered:
            saved = self._offered[int(self._fields.get("game") or number or 0)]
            self._chosen_language = self._chosen_language or saved.language
            self._language = self._chosen_language or self._language
            self._sit_down(saved)
            self._now.set_mode(self._choices.mode or saved.seat.shared.mode)

    def on_new(self, _: str) -> None:
        if self._now.over or self._saved.slot.path is None:
            self.on_leave("")
        else:
            self._leaving = not self._leaving

    def on_leave(self, _: str) -> None:
        if self._now.over:
            self._choices.deal = ""  # its nests have just been shown
        self._offered = self._games_to_offer()
        self._seat, self._sheet, self._leaving = None, "", False
        self.move_on()

    def on_language(self, code: str) -> None:
        self._language = self._chosen_language = language_named(code)
        if self._seat and self._saved.slot.path:
            self._save()

    # Playing

    def on_shift(self, position: str) -> None:
        self._now.split = self._now.left ^ {int(position)}
        self._hint = None  # it spoke of the split as it lay
        self._save()

    def on_nest(self, letter: str) -> None:
        self._chosen = letter

    def on_guess(self, _: str) -> None:
        if self._chosen:
            sure, guess = self._fields.get("sure"), Guess(self._chosen, self._fields.get("paying"))
            self.on_move(guess, int(sure) if sure else None)

    def on_move(self, move: Move | str, sure: int | None = None) -> None:
        if self._now.live:
            self._now.play(move, sure)
            self._lit, self._leaving = None, False
            self._save()

    def on_computer(self, _: str) -> None:
        paused, self._paused = self._paused, True  # and stays so if a user's own player fails
        if (role := self._now.turn) and role not in self._now.shared.humans:
            self._now.play(self._now.shared.computers_move(role, self._own_player))
            self._save()
        self._paused = paused

    def on_next(self, _: str) -> None:
        self._now.next_round()
        self._new_position()

    def on_lift(self, _: str) -> None:
        self._now.at_screen = self._now.game.turn
        self._new_position()

    def on_pause(self, _: str) -> None:
        self._paused = not self._paused

    # Thinking

    def on_pencil(self, letter: str) -> None:
        self._now.mark(self._now.game.rules.nest(letter).letter)
        self._save()

    def on_light(self, number: str) -> None:
        clue = views.readings_of(self._now.view)[int(number)]
        self._lit = None if clue == self._lit else clue

    def on_hint(self, _: str) -> None:
        if self._now.live and self._hint:
            self.on_peek("")  # past where to look, a hint gives the answer
            self._hint.go_on()
        elif self._now.live:
            self._hint = Hinting(self._now)
            if self._hint.pointer:
                self._lit = next(iter(self._hint.pointer.readings), None)

    def on_advise(self, _: str) -> None:
        if self._hint:
            self._hint.search()
            if isinstance(self._hint.move, Split):
                self._now.split = set(self._hint.move.left)
                self._save()

    def on_close_hint(self, _: str) -> None:
        self._hint = None

    # Looking

    def on_mode(self, mode: str) -> None:
        self._now.set_mode(one_of("mode", mode, MODES))
        self._save()

    def on_peek(self, _: str) -> None:
        self._now.peek()
        self._save()

    def on_tab(self, tab: str) -> None:
        self._sidebar.tab = tab

    def on_why(self, letter: str) -> None:
        self._sidebar.why = letter

    def on_dodges(self, checked: str) -> None:
        self._sidebar.dodges = bool(checked)

    def on_round(self, number: str) -> None:
        self._now.look_at_round(int(number))

    def on_look(self, moments: str) -> None:
        self._now.look_at(int(moments))

    def on_step(self, by: str) -> None:
        self._now.look_at(len(self._now.history) + int(by))

    def on_sheet(self, sheet: str) -> None:
        self._sheet = sheet
        if sheet in ROLES and self._now.over and sheet not in self._reviews:
            self._reviews[sheet] = Reviewing(self._now.shared, sheet)

    def on_review(self, role: str) -> None:
        self._reviews[role].go_on()

    def on_record(self, _: str) -> None:
        if self._now.over:
            name, record = f"bigfoot-{time.strftime('%Y%m%d-%H%M')}.txt", self._now.game.record()
            if self.host.has_folder:
                with suppress(OSError):
                    path = files.write_new(self.who.folder / name, record)
                    self._notices = [say("table.recorded", name=path.name)]
                    return
            self.download(name, record)

    # Drawing

    def draw(self) -> Markup:
        if not self.who.confirmed:
            return tag("div.bf-table", tag("div.bf-start", title(), self.name_line()))
        unsaved = self._unsaved and say("saves.failed", why=self._unsaved)
        return tag(
            "div.bf-table",
            tag("div", notices([*dict.fromkeys(self._notices), unsaved]), role="status"),
            tag("div", self._draw_sheet() if self._sheet else None),
            tag("div", self._draw_screen(), hidden=bool(self._sheet)),
            self._draw_footer(),
        )

    def _draw_screen(self) -> Markup | None:
        """A screen with boxes to fill stays on the page under a sheet, and so keeps their text."""
        now = self._seat
        if now is None:
            name = tag("div", self.name_line() if self.who.name else None)
            games = offer([saved.seat.shared for saved in self._offered])
            return tag("div.bf-start", title(), name, games, self._choices.draw())
        if self._sheet and not now.live:
            return None
        return prompts.curtain(now) if now.curtain else self._draw_game()

    @property
    def _light(self) -> Reading | None:
        """The chosen clue, unless we are looking back to before it was read."""
        return self._lit if self._lit and self._lit in self._now.view.belief.clues else None

    def _draw_game(self) -> Markup:
        now, lit, view, live = self._now, self._light, self._now.view, self._now.live
        return tag(
            "div.bf-game",
            part(views.players(view)),
            views.nests(view, live, self._chosen, now.pencil, lit),
            self._draw_prompt(),
            tag(
                "div.bf-middle",
                tag(
                    "div.bf-felt",
                    views.paths(view, live, now.left),
                    views.readings(view, True, lit),
                    views.effects(view),
                    prompts.log(now),
                ),
                self._hint.draw(lit) if self._hint else self._sidebar.draw(now),
            ),
            data_whole=True,
        )

    def _draw_prompt(self) -> Markup:
        now = self._now
        if now.over:
            return prompts.afterwards(now)
        if now.looking_back is not None:
            back = button(say("table.back"), "look", now.shown, ".primary")
            return prompts.prompt(say("table.looking_back", round=now.view.round), back)
        if now.live:
            return prompts.to_move(now, self._chosen)
        return prompts.waiting(now, self._pause, self._paused)

    def _draw_sheet(self) -> Markup:
        label, progress = say("table.review"), None
        if self._sheet == "rules":
            rules = self._now.game.rules if self._seat else self._choices.rules
            label, contents = say("table.rules"), aid(rules, *ROLES)
        elif self._sheet == "predictions":
            label = say("table.predictions")
            contents = picture(predictions(self.who.folder))
        else:
            reviewing = self._reviews[self._sheet]
            contents, progress = reviewing.draw(), reviewing.progress()
        close = button(say("table.close"), "sheet", "", ".primary", data_focus=True)
        sheet = tag("div.bf-sheet", contents, tabindex=0, role="group", aria_label=label)
        return tag("div.bf-over", tag("div.bf-line", close, progress), sheet)

    def _draw_footer(self) -> Markup:
        now, facts = self._seat, []
        languages = select(
            language_names(), language(), data_do="language", aria_label=say("table.language")
        )
        if self._leaving:
            ask = say("table.leave_unsaved" if self._unsaved else "table.leave_it")
            leave = button(say("table.leave"), "leave", look=".danger")
            stay = button(say("table.stay"), "new")  # it keeps the focus that New game had
            return tag("div.bf-footer", tag("b", ask, role="alert"), stay, leave)
        if now and not now.curtain:
            facts = [self.who.name] if self._saved.student else []
            facts += [rules_title(now.game.rules), views.piles(now.view)]
            facts += [say("table.deal", code=now.game.deal)] if now.over else []
        return tag(
            "div.bf-footer",
            tag("span.bf-note", " · ".join(facts)),
            (
                button(say("table.hint"), "hint", disabled=not now.live or bool(self._sheet))
                if now and now.humans and not now.over
                else button(say("table.predictions"), "sheet", "predictions"),
                button(say("table.rules"), "sheet", "rules"),
                button(say("table.new"), "new") if now and not now.over else None,
                languages,
            ),
        )
