"""What kind of game to play, and the screen on which that is chosen."""

import re
from dataclasses import dataclass, field

from markupsafe import Markup

from bigfoot.display.art import icon
from bigfoot.display.cards import rules_title
from bigfoot.display.html import button, flags, join, select, tag
from bigfoot.engine.dealer import LONGEST_CODE
from bigfoot.engine.events import ROLES, Role
from bigfoot.engine.game import Game
from bigfoot.engine.rules import PRESETS, Rules, rules_named
from bigfoot.locale import english, fold, say, unknown
from bigfoot.players import PLAYERS
from bigfoot.table.saves import Saved
from bigfoot.table.shared import HUMAN, MODES, SharedGame, usual_mode

HUMANS: dict[str, tuple[Role, ...]] = {
    "biologist": ("biologist",),
    "bigfoot": ("bigfoot",),
    "both": ROLES,
    "watch": (),
}
FACES = {
    "biologist": ("confident",),
    "bigfoot": ("awake",),
    "both": ("confident", "awake"),
    "watch": ("ashamed", "tired"),
}
OWN = "own"  # stands for the user's own player, or their own rules


def one_of(kind: str, name: object, choices: tuple[str, ...]) -> str:
    if (found := english(kind, str(name)) or fold(str(name))) not in choices:
        raise ValueError(unknown(kind, name, choices))
    return found


@dataclass
class Choices:
    """The settings of a game of free play."""

    role: str = "biologist"
    rules: Rules = field(default_factory=lambda: rules_named("classic"))
    mode: str | None = None  # None: whichever suits the role
    deal: str = ""
    opponent: str = "steady"
    match: bool = False

    def __post_init__(self) -> None:
        self._own_rules = None if self.rules in map(rules_named, PRESETS) else self.rules
        self._own_player = self.opponent == OWN

    @property
    def seats(self) -> dict[Role, str]:
        return {role: HUMAN if role in HUMANS[self.role] else self.opponent for role in ROLES}

    @property
    def chart_mode(self) -> str:
        return self.mode or usual_mode(self.seats)

    def new_game(self, record: str = "") -> SharedGame:
        game = Game.from_record(record) if record else Game(self.rules, self.deal)
        match = self.match and self.role != "watch"
        return SharedGame(game, self.seats, self.chart_mode, match=[] if match else None)

    def fit(self, shared: SharedGame) -> bool:
        """Whether a saved game is of this kind."""
        same_deal = fold(self.deal) in ("", fold(shared.game.deal))
        return (
            same_deal
            and not shared.rung
            and (shared.seats, shared.game.rules) == (self.seats, self.rules)
        )

    def update(self, form: dict[str, str]) -> None:
        if form.get("mode", self.chart_mode) != self.chart_mode:
            self.mode = one_of("mode", form["mode"], MODES)
        self.role = one_of("role", form.get("role", self.role), tuple(HUMANS))
        self.match = "match" in form
        self.deal = form.get("deal", self.deal)
        self.opponent = form.get("opponent", self.opponent)
        if "rules" in form:
            own = self._own_rules if form["rules"] == OWN else None
            self.rules = own or rules_named(form["rules"])

    def draw(self) -> Markup:
        roles = [_role(role, role == self.role) for role in HUMANS]
        own = self.rules is self._own_rules
        presets = {name: say(f"preset.{name}") for name in PRESETS}
        presets |= {OWN: rules_title(self._own_rules)} if self._own_rules else {}
        players = {name: say(f"player.{name}") for name in PLAYERS}
        players |= {OWN: say("setup.own_player")} if self._own_player else {}
        modes = {mode: say(f"mode.{mode}") for mode in MODES}
        deal = tag(
            "input", name="deal", value=self.deal, maxlength=LONGEST_CODE, autocomplete="off"
        )
        fields = [
            _menu("rules", presets, OWN if own else self.rules.name, "preset_about"),
            _menu("opponent", players, self.opponent, "player_about")
            if self.role != "both"
            else None,
            _menu("mode", modes, self.chart_mode, "mode_about"),
            _field("deal", deal, say("setup.deal_about")),
        ]
        start = tag("button.bf-button.primary.big", say("setup.start"), data_focus=True)
        box = tag("input", type="checkbox", name="match", checked=self.match)
        match = tag("label", box, " ", say("match.about")) if self.role != "watch" else None
        return tag(
            "form.bf-setup",
            tag("div.bf-roles", roles, role="radiogroup", aria_label=say("setup.role")),
            tag("div.bf-fields", fields),
            tag("div", match),
            tag("div.bf-line", start, button(say("climb.back"), "free", "")),
            data_do="start",
            data_show="first",
        )


def _role(role: str, chosen: bool) -> Markup:
    does = {"data_do": "choose", "data_value": role}
    radio = tag("input", type="radio", name="role", value=role, checked=chosen, **does)
    words = tag("b", say(f"seat.{role}")), tag("small", say(f"seat_about.{role}"))
    faces = tag("span", map(icon, FACES[role]))
    return tag(f"label.bf-seat-choice{flags(chosen=chosen)}", radio, faces, words)


def _menu(name: str, options: dict[str, str], chosen: str, about: str) -> Markup:
    menu = select(options, chosen, name=name, data_do="choose", data_value=name)
    return _field(name, menu, "" if chosen == OWN else say(f"{about}.{chosen}"))


def _field(name: str, control: Markup, about: str) -> Markup:
    label = tag("label", tag("b", say(f"setup.{name}")), control)
    return tag("div", label, tag("p.bf-note", about), data_key=name)


def title() -> Markup:
    return join(tag("h3.bf-title", say("setup.title")), tag("p", say("setup.story")))


def game_title(shared: SharedGame) -> str:
    if not (rung := shared.rung):
        name = rules_title(shared.game.rules)
        return (
            name if shared.match is None else say("match.game", rules=name, n=len(shared.match) + 1)
        )
    return say("climb.daily" if shared.daily else "climb.rung", n=rung.number, title=rung.title)


def offer(games: list[Saved]) -> Markup:
    """A way back into each unfinished game, and a look back at a finished one."""
    going = {str(n): saved for n, saved in enumerate(games) if not saved.seat.game.winner}
    look_back = form = None
    if len(going) < len(games):
        half_way = games[0].seat.shared.match == []
        label = say("match.go_on" if half_way else "setup.look_back")
        look_back = button(label, "resume", 0, "" if half_way else ".quiet")
    if going:
        (first, saved), *others = going.items()
        text = tag("span", say("setup.unfinished", game=_named(saved)))
        if others:
            labels = {n: _listed(place, going[n]) for place, n in enumerate(going, 1)}
            text = tag("label", say("setup.several"), " ", select(labels, first, name="game"))
        go_on = button(say("setup.go_on"), "resume", first, ".primary", data_focus=not look_back)
        form = tag("form.bf-notice.good.bf-line", text, go_on, data_do="resume")
    return tag("div.bf-line", form, look_back)


def _named(saved: Saved) -> str:
    return say("setup.game", rules=game_title(saved.seat.shared), round=saved.seat.round)


def _listed(place: int, saved: Saved) -> str:
    """The latest played is first. A game's file is named after the time at which it began."""
    seat = next(name for name, roles in HUMANS.items() if [*roles] == saved.seat.humans)
    about = {
        "game": _named(saved),
        "seat": say(f"seat.{seat}"),
        "found": len(saved.seat.view.found),
    }
    began = re.match(r"\d{4}(..)(..)-(..)(..)", saved.slot.path.name if saved.slot.path else "")
    when = " · {}-{} {}:{}".format(*began.groups()) if began else ""
    return f"{place}. {say('setup.listed', **about)}{when}"
