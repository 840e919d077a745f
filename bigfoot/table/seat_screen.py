"""The screen that shows one seat of a game: what each click does."""

import time
from contextlib import suppress

from markupsafe import Markup

from bigfoot import files
from bigfoot.display import forecast, views
from bigfoot.display.aid import aid
from bigfoot.display.html import button, notices, remembered, select, tag
from bigfoot.display.who import StudentPanel, Who
from bigfoot.engine.clues import Reading
from bigfoot.engine.events import ROLES, Guess, Move, Split
from bigfoot.engine.rules import Rules
from bigfoot.locale import language, language_named, language_names, say
from bigfoot.players import Player
from bigfoot.table import ending, layout, prompts
from bigfoot.table.choices import game_title, one_of
from bigfoot.table.hinting import Hinting
from bigfoot.table.reviewing import Reviewing
from bigfoot.table.seat import Seat
from bigfoot.table.shared import MODES
from bigfoot.table.sidebar import Sidebar


class SeatScreen(StudentPanel):
    """One seat's view of a game, which other screens may share. It saves nothing by itself."""

    styles: tuple[str, ...] = (
        "table/table.css",
        "display/styles/coach.css",
        "display/styles/argument.css",
        *forecast.STYLES,
    )
    coached = True  # hints and the coach's estimate are on offer
    _pause = 900  # ms before a computer's move, so that each step can be followed
    _own_player: Player | None = None
    _seat: Seat | None = None
    _sheet = ""  # the rules or a review, laid over the table
    _notices: tuple[str, ...] = ()

    def __init__(self, seat: Seat | None, who: Who) -> None:
        if seat:
            self._sit(seat)
        super().__init__(who)

    @property
    def _now(self) -> Seat:
        assert self._seat is not None
        return self._seat

    def _sit(self, seat: Seat) -> None:
        self._seat, self._sheet, self._sidebar = seat, "", Sidebar()
        self._reviews: dict[str, Reviewing] = {}
        self._paused, self._shown = False, 0
        seat.shared.listeners.append(self._moved)
        self._new_position()

    def _new_position(self) -> None:
        now = self._now
        self._chosen, self._shown = "", now.shown
        self._hint: Hinting | None = None
        self._sidebar.revealing = True
        self._at_result = now.over and ending.has_result(now.shared) and not now.revealed
        fresh = prompts.new_readings(now) if now.shared.rung and now.forecasting else []
        self._lit: Reading | None = next(iter(fresh), None)
        self.move_on()

    def _moved(self) -> None:
        # Someone who is still looking at the last round's end is left in peace.
        if self._seat and self._shown != self._seat.shown:
            self._notices = ()
            self._new_position()
            self.refresh()

    def _save(self) -> None:
        """Called after each change to `Seat.stored()` or `SharedGame.stored()` made here."""

    def handle(self, action: str, value: str) -> None:
        now = self._seat
        draft = now and now.forecasting and forecast.Draft.sent(self._fields, now.game.rules)
        if now and draft and draft != now.draft:
            now.draft = draft
            if action not in ("move", "guess"):
                self._save()
        super().handle(action, value)

    def on_language(self, code: str) -> None:
        self._language = language_named(code)

    # Playing

    def on_shift(self, position: str) -> None:
        self._now.split = self._now.left ^ {int(position)}
        self._hint = None  # it spoke of the split as it lay
        self._save()

    def on_nest(self, letter: str) -> None:
        self._chosen = letter

    def on_guess(self, _: str) -> None:
        if self._chosen:
            self.on_move(Guess(self._chosen, self._fields.get("paying")))

    def on_move(self, move: Move | str) -> None:
        if self._now.live:
            self._now.play(move)
            self._save()

    def on_computer(self, _: str) -> None:
        now = self._now
        paused, self._paused = self._paused, True  # and stays so if a user's own player fails
        if now.turn and now.shared.by_computer(now.turn):
            now.play(now.shared.computers_move(now.turn, self._own_player))
            self._save()
        self._paused = paused

    def on_next(self, _: str) -> None:
        self._now.next_round()
        self._new_position()
        self._save()

    def on_play_out(self, _: str) -> None:
        self._now.play_out()
        self.on_next("")

    def on_lift(self, _: str) -> None:
        self._now.at_screen = self._now.game.turn
        self._new_position()

    def on_pause(self, _: str) -> None:
        self._paused = not self._paused

    # Thinking

    def on_draft(self, _: str) -> None:
        """Her bars come with every message, and `handle` has kept them."""

    def on_light(self, number: str) -> None:
        clue = views.readings_of(self._now.view)[int(number)]
        self._lit = None if clue == self._lit else clue

    def on_hint(self, _: str) -> None:
        if self._now.live and self._hint:
            self._hint.go_on()
            self.on_peek("")  # past where to look, a hint gives the answer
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
        self._sidebar.choose(tab)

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

    def on_result(self, wanted: str) -> None:
        self._at_result, self._sidebar.revealing = bool(wanted) and self._now.over, False

    def on_sheet(self, sheet: str) -> None:
        self._sheet = sheet
        if sheet in ROLES and self._now.over and sheet not in self._reviews:
            self._reviews[sheet] = Reviewing(self._now.shared, sheet, self.coached)

    def on_coach(self, role: str) -> None:
        self._reviews[role].unfolded = not self._reviews[role].unfolded

    def on_review(self, role: str) -> None:
        self._reviews[role].go_on()

    def on_record(self, _: str) -> None:
        if self._now.over:
            name, record = f"bigfoot-{time.strftime('%Y%m%d-%H%M')}.txt", self._now.game.record()
            if self.host.has_folder:
                with suppress(OSError):
                    path = files.write_new(self.who.folder / name, record)
                    self._notices = (say("table.recorded", name=path.name),)
                    return
            self.download(name, record)

    # Drawing

    def draw(self) -> Markup:
        told = notices(dict.fromkeys(self._told()))
        return tag(
            "div.bf-table",
            tag("div", told, role="status", data_show=bool(told)),
            tag("div", self._draw_sheet() if self._sheet else None),
            tag("div", self._draw_screen(), hidden=bool(self._sheet)),
            self._draw_footer(),
        )

    def _told(self) -> list[str]:
        return [*self._notices]

    def _ways_on(self) -> list[Markup]:
        """The buttons that lead from a finished game to another. The last is the usual one."""
        return []

    def _draw_screen(self) -> Markup | None:
        """A screen with boxes to fill stays on the page under a sheet, and so keeps their text."""
        now = self._now
        if self._sheet and not now.live:
            return None
        if self._at_result:
            return ending.result(now, self._ways_on())
        return prompts.curtain(now) if now.curtain else self._draw_game()

    @property
    def _light(self) -> Reading | None:
        """The chosen clue, unless we are looking back to before it was read."""
        return self._lit if self._lit and self._lit in self._now.view.belief.clues else None

    def _draw_game(self) -> Markup:
        parts = layout.Parts(self._draw_prompt(), self._sidebar, self._hint)
        return layout.game(self._now, parts, self._chosen, self._light, self._action)

    def _draw_prompt(self) -> Markup:
        now = self._now
        if now.over:
            if now.revealed and self._sidebar.revealing:
                return prompts.last_reveal(now)
            return prompts.afterwards(now, ending.has_result(now.shared), self._ways_on())
        if now.looking_back is not None:
            back = button(say("table.back"), "look", now.shown, ".primary")
            return prompts.prompt(say("table.looking_back", round=now.view.round), back)
        if now.live:
            return prompts.to_move(now, self._chosen)
        return prompts.waiting(now, self._pause, self._paused)

    def _rules(self) -> tuple[Rules, bool]:
        """Those that the sheet explains, and whether the players choose the paths."""
        rung = self._now.shared.rung
        return self._now.game.rules, not rung or rung.chooses_paths

    def _draw_sheet(self) -> Markup:
        label, progress = say("table.review"), None
        if self._sheet == "rules":
            rules, paths = self._rules()
            label, contents = say("table.rules"), aid(rules, *ROLES, paths=paths)
        else:
            reviewing = self._reviews[self._sheet]
            contents, progress = reviewing.draw(), reviewing.progress()
        close = button(say("table.close"), "sheet", "", ".primary", data_focus=True)
        sheet = tag("div.bf-sheet", contents, tabindex=0, role="group", aria_label=label)
        return tag("div.bf-over", tag("div.bf-line", close, progress), sheet, data_show=True)

    def _draw_footer(self) -> Markup:
        return self._footer(None, "")

    def _footer(self, more: Markup | None, owner: str) -> Markup:
        now, facts = self._seat, []
        if now and not now.curtain:
            facts = [owner, game_title(now.shared), self._rules()[1] and views.piles(now.view)]
            facts += [say("table.deal", code=now.game.deal)] if now.over else []
        hint = None
        if now and now.humans and self.coached and not now.over:
            hint = button(say("table.hint"), "hint", disabled=not now.live or bool(self._sheet))
        return tag(
            "div.bf-footer",
            tag("span.bf-note", " · ".join(fact for fact in facts if fact)),
            hint,
            button(say("table.rules"), "sheet", "rules"),
            more,
            _languages(),
        )


@remembered
def _languages() -> Markup:
    return select(
        language_names(), language(), data_do="language", aria_label=say("table.language")
    )
