"""What kind of game to play, and the screen on which that is chosen."""

from dataclasses import dataclass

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
from bigfoot.table.shared import HUMAN, MODES, SharedGame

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
    role: str
    rules: Rules
    mode: str | None  # None: whichever suits the role
    deal: str
    opponent: str

    def __post_init__(self) -> None:
        self._own_rules = None if self.rules in map(rules_named, PRESETS) else self.rules
        self._own_player = self.opponent == OWN

    @property
    def seats(self) -> dict[Role, str]:
        return {role: HUMAN if role in HUMANS[self.role] else self.opponent for role in ROLES}

    @property
    def chart_mode(self) -> str:
        return self.mode or ("predict" if "biologist" in HUMANS[self.role] else "always")

    def new_game(self, record: str = "") -> SharedGame:
        game = Game.from_record(record) if record else Game(self.rules, self.deal)
        return SharedGame(game, self.seats, self.chart_mode)

    def fit(self, shared: SharedGame) -> bool:
        """Whether a saved game is of this kind."""
        same_deal = fold(self.deal) in ("", fold(shared.game.deal))
        return same_deal and (shared.seats, shared.game.rules) == (self.seats, self.rules)

    def update(self, form: dict[str, str]) -> None:
        if form.get("mode", self.chart_mode) != self.chart_mode:
            self.mode = one_of("mode", form["mode"], MODES)
        self.role = one_of("role", form.get("role", self.role), tuple(HUMANS))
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
        return tag(
            "form.bf-setup",
            tag("div.bf-roles", roles, role="radiogroup", aria_label=say("setup.role")),
            tag("div.bf-fields", fields),
            start,
            data_do="start",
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


def offer(games: list[SharedGame]) -> Markup:
    """A way back into each unfinished game, and a look back at a finished one."""
    going = {str(n): shared for n, shared in enumerate(games) if not shared.game.winner}
    look_back = form = None
    if len(going) < len(games):
        look_back = button(say("setup.look_back"), "resume", 0, ".quiet")
    if going:
        (first, shared), *others = going.items()
        text = tag("span", say("setup.unfinished", game=_named(shared)))
        if others:
            menu = select({n: _listed(each) for n, each in going.items()}, first, name="game")
            text = tag("label", say("setup.several"), " ", menu)
        go_on = button(say("setup.go_on"), "resume", first, ".primary", data_focus=not look_back)
        form = tag("form.bf-notice.good.bf-line", text, go_on, data_do="resume")
    return tag("div.bf-line", form, look_back)


def _named(shared: SharedGame) -> str:
    view = shared.game.view("biologist")
    return say("setup.game", rules=rules_title(view.rules), round=view.round)


def _listed(shared: SharedGame) -> str:
    seat = next(name for name, roles in HUMANS.items() if [*roles] == shared.humans)
    found = len(shared.game.view("biologist").found)
    return say("setup.listed", game=_named(shared), seat=say(f"seat.{seat}"), found=found)
