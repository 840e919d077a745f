"""The table widget: what each click does, and how the parts are laid out."""

import time
from itertools import islice
from pathlib import Path
from random import Random

from markupsafe import Markup

from bigfoot import files
from bigfoot.display import views
from bigfoot.display.aid import aid
from bigfoot.display.cards import rules_title
from bigfoot.display.html import button, part, picture, remembered, select, tag
from bigfoot.display.panel import Panel
from bigfoot.display.review import review_picture
from bigfoot.engine.events import ROLES, Guess, Split
from bigfoot.locale import catalogue, language, language_named, languages, say
from bigfoot.players import Player
from bigfoot.players.coach.hints import Hint, hint
from bigfoot.players.coach.reviews import Review, review
from bigfoot.table import prompts
from bigfoot.table.choices import Choices, one_of, welcome
from bigfoot.table.predictions import predictions
from bigfoot.table.saves import MODES, Saved, saved_games
from bigfoot.table.sidebar import Sidebar
from bigfoot.table.sitting import Sitting


class Table(Panel):
    styles = ("table/table.css", "display/styles/coach.css")
    _pause = 900  # ms before a computer's move, so that each step can be followed

    def __init__(
        self, choices: Choices, folder: Path, own_player: Player | None, start: bool | Saved
    ) -> None:
        self._choices, self._folder, self._own_player = choices, folder, own_player
        self._sitting: Sitting | None = None
        self._sidebar = Sidebar()
        self._notices: list[str] = []
        self._unsaved = self._sheet = ""  # a sheet is the rules or a review, laid over the table
        self._paused = False
        self._latest = None  # the game that the first screen offers to open again
        if not isinstance(start, Saved):
            recent = islice(saved_games(folder, self._notices), 30)
            latest = next((saved for saved in recent if not start or choices.fit(saved)), None)
            self._latest = None if start and latest and latest.game.winner else latest
        if start and not self._latest:
            self._sit_down(start if isinstance(start, Saved) else choices.new_game())
        super().__init__()

    @property
    def _now(self) -> Sitting:
        assert self._sitting is not None
        return self._sitting

    def _sit_down(self, saved: Saved) -> None:
        self._sitting, self._sheet = Sitting(saved, self._own_player), ""
        self._reviews: dict[str, Review] = {}
        self._new_position()

    def _new_position(self) -> None:
        self._chosen = ""
        self._hint: Hint | None = None
        self._left = set(range(1, self._now.view.draw_size // 2 + 1))
        self.move_on()

    def _moved(self) -> None:
        self._notices.clear()
        self._new_position()
        self._save()

    def _save(self) -> None:
        try:
            self._now.saved.write(self._folder)
            self._unsaved = ""
        except OSError as error:
            self._unsaved = error.strerror or str(error)

    # Before a game

    def on_choose(self, _: str) -> None:
        self._choices.update(self._fields)

    def on_start(self, _: str) -> None:
        self._choices.update(self._fields)
        self._sit_down(self._choices.new_game())

    def on_resume(self, _: str) -> None:
        if self._latest:
            self._sit_down(self._latest)
            self._now.set_mode(self._choices.mode or self._latest.mode)

    def on_new(self, _: str) -> None:
        self._latest = self._now.saved
        if self._now.over:
            self._choices.deal = ""  # its nests have just been shown
        self._sitting, self._sheet = None, ""
        self.move_on()

    def on_language(self, code: str) -> None:
        self._language = language_named(code)
        self._hint, self._reviews = None, {}

    # Playing

    def on_shift(self, position: str) -> None:
        self._left ^= {int(position)}
        self._hint = None  # it spoke of the split as it lay

    def on_nest(self, letter: str) -> None:
        self._chosen = letter

    def on_move(self, move: str) -> None:
        if self._now.live:
            self._now.play(move)
            self._moved()

    def on_guess(self, _: str) -> None:
        if self._now.live and self._chosen:
            sure = self._fields.get("sure")
            guess = Guess(self._chosen, self._fields.get("paying"))
            self._now.play(guess, int(sure) if sure else None)
            self._moved()

    def on_computer(self, _: str) -> None:
        paused, self._paused = self._paused, True  # and stays so if a user's own player fails
        self._now.computer_plays()
        self._paused = paused
        self._moved()

    def on_next(self, _: str) -> None:
        self._now.next_round()
        self._new_position()

    def on_lift(self, _: str) -> None:
        self._now.at_screen = self._now.game.turn
        self._new_position()

    def on_pause(self, _: str) -> None:
        self._paused = not self._paused

    def on_hint(self, _: str) -> None:
        if self._now.live:
            self.on_peek("")  # a hint rests on the exact numbers
            self._hint = hint(self._now.view, Random(self._now.shown))
            if isinstance(self._hint.move, Split):
                self._left = set(self._hint.move.left)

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

    def on_review(self, role: str) -> None:
        if self._now.over:
            self._reviews[role] = review(self._now.game, role)

    def on_record(self, _: str) -> None:
        if self._now.over:
            name, record = f"bigfoot-{time.strftime('%Y%m%d-%H%M')}.txt", self._now.game.record()
            try:
                name = files.write_new(self._folder / name, record).name
                self._notices = [say("table.recorded", name=name)]
            except OSError:
                self.download(name, record)

    # Drawing

    def draw(self) -> Markup:
        notices = [tag("p.bf-notice", notice) for notice in self._notices]
        if self._unsaved:
            notices.append(tag("p.bf-notice", say("saves.failed", why=self._unsaved)))
        if self._sheet:
            screen = self._draw_sheet()
        elif self._sitting is None:
            screen = tag("div.bf-start", welcome(self._latest), self._choices.draw())
        else:
            screen = prompts.curtain(self._now) if self._now.curtain else self._draw_game()
        return tag("div.bf-table", tag("div", notices, role="status"), screen, self._draw_footer())

    def _draw_game(self) -> Markup:
        now = self._now
        view, live = now.view, now.live
        return tag(
            "div.bf-game",
            part(views.players(view)),
            views.nests(view, live, self._chosen),
            self._draw_prompt(),
            tag(
                "div.bf-middle",
                tag(
                    "div.bf-felt",
                    views.paths(view, live, self._left),
                    views.readings(view),
                    tag("div", self._hint and prompts.advice(now, self._hint), role="status"),
                    prompts.log(now),
                ),
                self._sidebar.draw(now),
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
            return prompts.to_move(now, self._left, self._chosen)
        return prompts.waiting(now, self._pause, self._paused)

    def _draw_sheet(self) -> Markup:
        if self._sheet == "rules":
            rules = self._now.game.rules if self._sitting else self._choices.rules
            contents = aid(rules, *ROLES)
        elif self._sheet == "predictions":
            contents = picture(predictions(self._folder))
        elif self._sheet in self._reviews:
            contents = review_picture(self._reviews[self._sheet])
        else:
            wait = tag("span.bf-thinking", data_do="review", data_value=self._sheet, data_after=0)
            contents = tag("p", say("table.reviewing"), " ", wait, role="status")
        close = button(say("table.close"), "sheet", "", ".primary", data_focus=True)
        label = say("table.rules" if self._sheet == "rules" else "table.review")
        sheet = tag("div.bf-sheet", contents, tabindex=0, role="group", aria_label=label)
        return tag("div.bf-over", tag("div.bf-line", close), sheet)

    def _draw_footer(self) -> Markup:
        now, facts = self._sitting, []
        if now and not now.curtain:
            facts = [rules_title(now.game.rules), views.piles(now.view)]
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
                _language_menu(),
            ),
        )


@remembered
def _language_menu() -> Markup:
    names = {code: catalogue(code)["language.name"] for code in languages()}
    return select(names, language(), data_do="language", aria_label=say("table.language"))
