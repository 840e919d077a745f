"""The class hunt's two screens: the teacher's, for the projector, and each student's."""

from functools import partial

from markupsafe import Markup

from bigfoot.display import forecast, views
from bigfoot.display.html import button, join, select, tag
from bigfoot.engine.clues import Reading
from bigfoot.live.games import ClassGames
from bigfoot.live.games.hunt import ClassHunt, class_rungs
from bigfoot.live.panel import LivePanel, Viewer
from bigfoot.locale import paragraph, percent, say
from bigfoot.logic.facts import fact_of
from bigfoot.table import ending, ladder, layout, prompts, stage
from bigfoot.table.seat import Seat
from bigfoot.table.seat_screen import SeatScreen
from bigfoot.table.shared import SharedGame

STYLES = (*SeatScreen.styles, "live/games/games.css")
BEST = 5  # scores on the projector


class HuntPanel(LivePanel):
    """What both screens share: the hunt, the chosen clue, and dropping clicks on a past round."""

    styles: tuple[str, ...] = STYLES
    topics: tuple[str, ...] = ("hunt",)

    def __init__(self, viewer: Viewer) -> None:
        self.room = viewer.room
        self._light_the_news()
        super().__init__(viewer)

    @property
    def _games(self) -> ClassGames:
        return ClassGames.of(self.room)

    def class_changed(self, topic: str) -> None:
        if topic == "hunt":
            self._light_the_news()
            self.move_on()
        super().class_changed(topic)

    def _light_the_news(self) -> None:
        hunt = self._games.hunt
        news = prompts.new_readings(hunt.seat) if hunt and hunt.open else []
        self._lit: Reading | None = next(iter(news), None)

    @property
    def _hunt(self) -> ClassHunt:
        hunt = self._games.hunt
        assert hunt  # its actions are offered only while there is one
        return hunt

    def on_light(self, number: str) -> None:
        clue = views.readings_of(self._hunt.seat.view)[int(number)]
        self._lit = None if clue == self._lit else clue

    def _readings(self, seat: Seat) -> Markup:
        return views.readings(seat.view, True, self._lit, len(prompts.new_readings(seat)))


class TeachersHuntPanel(HuntPanel):
    """The readings, and then the class's forecasts as dots on the exact bars."""

    styles = (*STYLES, *stage.STYLES)
    topics = ("hunt", "forecasts")
    _named = _stopping = False

    def on_start(self, _: str) -> None:
        rung = ladder.rung_named(self._fields.get("rung", ""))
        if rung in class_rungs():
            self._games.keep_hunt(ClassHunt(SharedGame.on_rung(rung)))

    def on_reveal(self, _: str) -> None:
        self._hunt.reveal()
        self._games.keep_hunt(self._hunt)

    def on_end_round(self, nest: str) -> None:
        self._hunt.end_round(nest)
        self._games.keep_hunt(self._hunt)

    def on_names(self, _: str) -> None:
        self._named = not self._named

    def on_stop(self, sure: str) -> None:
        self._stopping = not (sure or self._stopping)
        if sure:
            self._games.keep_hunt(None)

    def draw(self) -> Markup:
        if not (hunt := self._games.hunt):
            return self._choose()
        seat = hunt.seat
        nests = views.nests(seat.view, lit=self._lit)
        assert seat.charted
        bars, mean = ({}, {}) if hunt.open else (hunt.bars(seat.round), hunt.mean(seat.round))

        def from_the_room(nest: str) -> tuple[object, object]:
            if not mean or nest in seat.view.found or seat.over:
                return None, None
            dots = [
                tag("u", style=f"--x:{n / len(bars):.2f};--y:{float(each[nest]):.3f}")
                for n, each in enumerate(bars.values())
            ]
            line = tag("s", style=f"--y:{float(mean[nest]):.3f}")
            return join(dots, line), say("live.hunt.mean", chance=percent(mean[nest]))

        scenery = tag("div.bf-scenery", nests, stage.columns(seat.charted, from_the_room))
        middle = join(self._prompt(hunt), scenery)
        news = self._best(hunt) if not hunt.open and hunt.scores.students else ""
        return tag(
            f"div.bf-table.bf-class-hunt{'.waiting' if hunt.open else ''}",
            stage.stage(seat, middle, self._readings(seat), news),
            stage.wings(self._footer(hunt)),
        )

    def _choose(self) -> Markup:
        titles = {rung.name: f"{rung.number}. {rung.title}" for rung in class_rungs()}
        menu = tag("label", say("live.hunt.which"), " ", select(titles, "ten-nests", name="rung"))
        start = tag("button.bf-button.primary", say("live.hunt.start"))
        about = tag("h2", say("live.tab.hunt")), tag("p", say("live.hunt.about"))
        return tag("div.bf-lobby", about, tag("form.bf-line", menu, start, data_do="start"))

    def _prompt(self, hunt: ClassHunt) -> Markup:
        main = partial(button, look=".primary", data_focus=True)
        if hunt.seat.over:
            return prompts.prompt(_ending(hunt), main(say("live.hunt.again"), "stop", 1))
        if hunt.open:
            words = say("live.hunt.asked", n=len(hunt.sent))
            reveal = main(say("projector.reveal"), "reveal")
            return prompts.prompt(paragraph([*_last_guess(hunt), words]), reveal)
        nest, asked = hunt.likeliest, bool(hunt.this_round)
        words = say("live.hunt.likeliest" if asked else "live.hunt.no_forecast", nest=nest)
        risk = [say("live.hunt.ashamed")] if hunt.seat.view.ashamed else []
        return prompts.prompt(
            paragraph([*([] if asked else _last_guess(hunt)), words, *risk]),
            button(say("live.hunt.pass"), "end_round", ""),
            main(say("table.guess", letter=nest), "end_round", nest),
        )

    def _best(self, hunt: ClassHunt) -> Markup:
        scores, devices = hunt.scores, self.room.devices
        best = [
            tag("span", self._named and id in devices and f"{devices[id].name} ", tag("b", points))
            for id, points in list(scores.students.items())[:BEST]
        ]
        beaten = sum(points < scores.of_the_mean for points in scores.students.values())
        words = {"score": scores.of_the_mean, "beaten": beaten, "all": len(scores.students)}
        return join(
            tag("span.bf-best", say("live.hunt.best"), best), say("live.hunt.wise", **words)
        )

    def _footer(self, hunt: ClassHunt) -> Markup:
        if self._stopping:
            stop = button(say("live.hunt.stop"), "stop", 1, ".danger")
            ask = tag("b", say("live.hunt.sure"), role="alert")
            return tag("div.bf-footer", ask, button(say("table.stay"), "stop", ""), stop)
        key = say("live.hunt.old_bars" if hunt.open else "live.hunt.key")
        names = button(say("live.hunt.hide" if self._named else "live.hunt.show"), "names")
        stop = button(say("live.hunt.stop"), "stop", "")
        return tag("div.bf-footer", tag("span.bf-note", key), names, stop)


class StudentsHuntPanel(HuntPanel):
    """The bars that one student moves, and then their forecast beside the exact chances."""

    def handle(self, action: str, value: str) -> None:
        """Bars that were moved count at the reveal, even if Send was never pressed."""
        hunt, me = self._hunt, self.viewer.student
        draft = forecast.Draft.sent(self._fields, hunt.seat.game.rules)
        if draft and (draft != hunt.this_round.get(me, forecast.Draft()) or action == "send"):
            hunt.forecast(me, draft)
        super().handle(action, value)

    def on_draft(self, _: str) -> None:
        if self.viewer.student in self._hunt.sent:  # the screen says that they have arrived
            self.on_send("")

    def on_send(self, _: str) -> None:
        hunt = self._hunt
        hunt.sent = sorted({*hunt.sent, self.viewer.student})
        self._games.keep_hunt(hunt, "forecasts")

    def draw(self) -> Markup:
        if not (hunt := self._games.hunt):
            return tag("div.bf-lobby", tag("p", say("live.hunt.none"), role="status"))
        seat = hunt.seat
        clues = join(self._readings(seat), prompts.meaning(seat, self._lit))
        parts = self._to_move(hunt) if hunt.open else self._outcome(hunt)
        return tag("div.bf-table.bf-my-hunt", tag("div", clues, data_show=True), parts)

    def _to_move(self, hunt: ClassHunt) -> Markup:
        seat, me, rung = hunt.seat, self.viewer.student, hunt.shared.rung
        rules, draft = seat.game.rules, hunt.this_round.get(me, forecast.Draft())
        counted = fact_of(self._lit, rules).counted if self._lit else ""
        # The browser keeps the bars while this stays. It must not give the deal away.
        key = f"{me} {seat.shown} {[str(clue) for clue in seat.view.belief.clues]}"
        hands = None
        if rung and rung.hands_open and seat.charted:
            hands = forecast.hands_to_cross(seat.charted, draft, key, counted)
        bars = forecast.bars_to_move(
            rules, seat.start, draft, key, fixed=seat.fixed, counted=counted
        )
        if me in hunt.sent:
            prompt = prompts.prompt(say("live.hunt.sent"))
        else:
            send = button(say("live.hunt.send"), "send", look=".primary")
            prompt = prompts.prompt(paragraph([*_last_guess(hunt), say("forecast.move")]), send)
        return join(hands, tag("div", prompt, tag("div.bf-sidebar", bars), data_show="first"))

    def _outcome(self, hunt: ClassHunt) -> Markup:
        seat, scores, me = hunt.seat, hunt.scores.students, self.viewer.student
        words = [_ending(hunt) if seat.over else say("live.hunt.look_up")]
        if me in scores:
            place = 1 + sum(points > scores[me] for points in scores.values())
            words.insert(0, say("live.hunt.yours", score=scores[me], place=place, all=len(scores)))
        said, update = hunt.bars(seat.round).get(me), hunt.update(seat.round)
        if not (said and update):
            return join(prompts.prompt(paragraph(words)), views.nests(seat.view))
        mine = ladder.Forecast(said, *update)
        miss, marks = ladder.largest_miss(*mine), views.nest_marks(seat.view._replace(my_nests=""))
        bars = forecast.bars_revealed(
            said, update.after, marks=marks, missed=miss.nest if miss else ""
        )
        return join(
            prompts.prompt(paragraph(words)),
            tag("div.bf-sidebar", bars),
            layout.miss_explained(seat, mine, miss),
        )


def _last_guess(hunt: ClassHunt) -> list[str]:
    """How the last round's guess went."""
    before = Seat(hunt.shared)
    before.round -= 1
    return prompts.results(before) if before.round else []


def _ending(hunt: ClassHunt) -> str:
    view = hunt.seat.view
    return paragraph([say(f"ending.{view.ending}"), ending.his_nests(view)])
