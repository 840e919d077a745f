"""A choice as evidence: give Bigfoot a habit of dodging, and play the three doors."""

from collections import Counter
from fractions import Fraction

from markupsafe import Markup

from bigfoot.course.content.the_dodge import after_dodging, words
from bigfoot.course.panels.knobs import Explorer, choice, ledger, sensor_menu, tally
from bigfoot.course.questions.classic import CLASSIC, SIMPLE, START
from bigfoot.display.charts import bars, ghost_key
from bigfoot.display.html import button, flags, switch, tag
from bigfoot.engine.belief import Contradiction
from bigfoot.locale import percent, say

HABITS = {"always": Fraction(1), "coin": Fraction(1, 2), "never": Fraction(0)}
DOORS = (1, 2, 3)
PLANS = ("stay", "switch")
MANY = 300


class DodgeHabit(Explorer):
    """Shows what a dodge reveals, given how often Bigfoot dodges each reading."""

    def __init__(self) -> None:
        self.on_sensor("recorder:BEG")
        super().__init__()

    def on_sensor(self, name: str) -> None:
        self._sensor = CLASSIC.sensor(name)
        self._habit = dict.fromkeys(START.piles(self._sensor), "always")

    def on_habit(self, value: str) -> None:
        reading, habit = value.split()
        self._habit[int(reading)] = habit

    def draw(self) -> Markup:
        piles = START.piles(self._sensor)
        return tag(
            "div.bf-box.bf-experiment",
            sensor_menu(words("habit.sensor"), "sensor", SIMPLE, self._sensor),
            tag("div.bf-heaps", [self._pile(reading, hands) for reading, hands in piles.items()]),
            self._conclusion(piles),
        )

    def _pile(self, reading: int, hands: int) -> Markup:
        habit, label = self._habit[reading], words("habit.would_read", reading=reading)
        options = {f"{reading} {name}": words(f"habit.{name}") for name in HABITS}
        return tag(
            "div",
            tag(f"div.bf-heap.{habit}", Markup("<i></i>") * hands, aria_hidden="true"),
            tag("b", label),
            tag("span", say("count.hands", n=hands)),
            switch(label, options, f"{reading} {habit}", "habit"),
        )

    def _conclusion(self, piles: dict[int, int]) -> Markup:
        habit = {reading: HABITS[name] for reading, name in self._habit.items()}
        try:
            belief = after_dodging(self._sensor, habit)
        except Contradiction:
            return tag("p.bf-notice", words("habit.no_dodge"), role="status")
        often = sum(habit[reading] * hands for reading, hands in piles.items()) / len(START)
        key = "habit.silent" if len(set(habit.values())) == 1 else "habit.telling"
        return tag(
            "div",
            tag("p", tag("b", words(key, often=percent(often))), role="status"),
            bars(belief, START),
            tag("p.bf-note", ghost_key(words("habit.ghost"))),
        )


class ThreeDoors(Explorer):
    def __init__(self) -> None:
        self.on_host("knows")
        super().__init__()

    def on_host(self, host: str) -> None:
        self._host = host
        self._tally: Counter[str] = Counter()
        self.on_again("")

    def on_again(self, _: str) -> None:
        self._prize = self._rng.choice(DOORS)
        self._picked = self._opened = self._final = 0

    def on_door(self, value: str) -> None:
        door = int(value)
        if not self._picked:
            self._pick(door)
        elif not self._over and door != self._opened:
            self._final = door
            self._count()

    def on_many(self, _: str) -> None:
        for _game in range(MANY):
            self.on_again("")
            self._pick(self._rng.choice(DOORS))
            if not self._over:
                self._count()
        self.on_again("")

    def _pick(self, door: int) -> None:
        avoided = (door, self._prize) if self._host == "knows" else (door,)
        self._picked = door
        self._opened = self._rng.choice([other for other in DOORS if other not in avoided])
        self._tally["spoiled"] += self._opened == self._prize

    def _count(self) -> None:
        self._tally["stay" if self._picked == self._prize else "switch"] += 1

    @property
    def _over(self) -> bool:
        return bool(self._final) or self._opened == self._prize

    def draw(self) -> Markup:
        hosts = {host: words(f"doors.{host}") for host in ("knows", "guesses")}
        games, spoiled = self._tally["stay"] + self._tally["switch"], self._tally["spoiled"]
        rows = [[words(f"doors.{plan}"), *tally(self._tally[plan], games)] for plan in PLANS]
        return tag(
            "div.bf-box.bf-experiment",
            choice(words("doors.host"), "host", hosts, self._host),
            tag("div.bf-doors", map(self._door, DOORS)),
            tag("p", tag("b", self._story()), role="status"),
            tag(
                "div.bf-line",
                button(words("doors.again"), "again", look=".primary", data_focus=self._over),
                button(words("doors.many", n=MANY), "many", data_repeat=True),
            ),
            ledger([words("doors.plan"), "", words("doors.would_win"), ""], rows),
            tag("p.bf-note", words("doors.spoiled_count", n=spoiled)) if spoiled else None,
        )

    def _door(self, door: int) -> Markup:
        is_open = self._over or door == self._opened
        if is_open:
            label = words("doors.prize" if door == self._prize else "doors.empty")
        elif self._picked:
            label = words("doors.stay" if door == self._picked else "doors.switch")
        else:
            label = words("doors.pick")
        look = flags(open=is_open, prize=is_open and door == self._prize)
        look += flags(yours=door == (self._final or self._picked))
        face = [tag("b", door), " ", tag("span", label)]
        return button(face, "door", door, look, disabled=is_open)

    def _story(self) -> str:
        if not self._picked:
            key = f"start_{self._host}"
        elif self._final:
            key = "won" if self._final == self._prize else "lost"
        else:
            key = "spoiled" if self._over else "offer"
        return words(f"doors.{key}", picked=self._picked, opened=self._opened, prize=self._prize)


EXPLORERS = {"habit": DodgeHabit, "doors": ThreeDoors}
