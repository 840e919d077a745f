"""The ten rungs, as data.

A hand-in is checked against its rung, so a released rung's name and rules must not change, and
its stars must not get harder.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from functools import cache

from bigfoot.engine.cards import sensor_named
from bigfoot.engine.events import PASS, Move, Split, Take
from bigfoot.engine.rules import Rules, rules_named
from bigfoot.engine.view import View
from bigfoot.locale import fold, say, unknown, whole_number

Stars = tuple[int, int, int]  # the points, out of 100, that earn one, two and three stars
USUAL_STARS: Stars = (50, 80, 95)
KINDER_STARS: Stars = (45, 75, 90)  # where the exact chances are beyond working out in the head


@dataclass(frozen=True, repr=False)
class Rung:
    """One level of the ladder: a hunt's rules, its opponent, what is shown, and its stars."""

    number: int
    name: str
    lesson: int
    rules: Rules
    stars: Stars = USUAL_STARS
    opponent: str = "steady"
    chooses_paths: bool = True
    hands_open: bool = False  # the possible hands are listed, to be crossed out
    reads_dodges: bool = False  # the exact chances use the opponent's dodges as evidence
    bars_hidden: bool = False  # no exact chance is shown until the game is over

    @property
    def title(self) -> str:
        return say(f"ladder.rung.{self.name}.title")

    @property
    def text(self) -> str:
        """Two sentences on what is new."""
        return say(f"ladder.rung.{self.name}.text")

    def move_for(self, view: View) -> Move | None:
        """Without a choice of paths, this is played for either seat: half of the draw is read."""
        if self.chooses_paths:
            return None
        half = Split(tuple(range(1, view.draw_size // 2 + 1)))
        return {"split": half, "take": Take("left"), "he_reacts": PASS}.get(view.step)

    def __repr__(self) -> str:
        return f"<Rung {self.number}, {self.name}: {self.title}>"


def _small(
    name: str, nests: int, rounds: int, readings: int, cameras: str, recorders: str
) -> Rules:
    """The first few nests of `first-hunt`, of which half are his, with no motion detectors."""
    whole = rules_named("first-hunt")
    sensors = [f"camera:{terrain}" for terrain in cameras.split()]
    sensors += [f"recorder:{letters}" for letters in recorders.split()]
    return replace(
        whole,
        name=name,
        nests=whole.nests[:nests],
        sensors=tuple(map(sensor_named, sensors)),
        hidden=nests // 2,
        rounds=rounds,
        draw=2 * readings,
    )


@cache
def rungs() -> tuple[Rung, ...]:
    """The ten hunts of the ladder, in order. Each has `.name`, `.lesson` and `.rules`."""
    # Any two of these, and the river camera, share a nest. Each counts three of the six nests, so
    # a first reading always moves the bars.
    threes = "ABC ABD ACE ADF BCF BDE BEF CDE CDF"
    footprints = _small("footprints", 6, 6, 1, "river", threes)
    overlap = _small("overlap", 6, 5, 2, "forest river", f"{threes} CDEF")
    terrains = "forest river mountain swamp prairie"
    ten_nests = _small("ten-nests", 10, 8, 1, terrains, "AFH AIJ BEG CDI CFG EHJ")
    classic = rules_named("classic")
    return (
        Rung(1, "footprints", 1, footprints, chooses_paths=False, hands_open=True),
        Rung(2, "overlap", 4, overlap, chooses_paths=False, hands_open=True),
        Rung(3, "ten-nests", 3, ten_nests, chooses_paths=False),
        Rung(4, "first-hunt", 2, rules_named("first-hunt")),
        Rung(5, "classic", 5, classic),
        Rung(6, "dash", 5, rules_named("dash")),
        Rung(7, "nervous", 6, classic, opponent="nervous", reads_dodges=True),
        Rung(8, "fog", 7, rules_named("fog"), KINDER_STARS),
        Rung(9, "wilderness", 11, rules_named("wilderness"), KINDER_STARS),
        Rung(10, "expert", 10, classic, KINDER_STARS, opponent="expert", bars_hidden=True),
    )


def rung_named(name: object) -> Rung:
    """A rung from its name or its number, as people type them."""
    if isinstance(name, Rung):
        return name
    if number := whole_number(name, 1, len(rungs())):
        return rungs()[number - 1]
    typed = fold(str(name)).replace("-", "").replace("_", "")
    for rung in rungs():
        if typed == rung.name.replace("-", ""):
            return rung
    raise ValueError(unknown("rung", name, [rung.name for rung in rungs()]))


def open_rungs(stars: Mapping[str, int]) -> tuple[Rung, ...]:
    """The rungs that she may choose, given her best stars by name: a star opens the next rung."""
    starred = {rung.number for rung in rungs() if stars.get(rung.name)}
    return tuple(r for r in rungs() if r.number == 1 or starred & {r.number - 1, r.number})


def next_rung(stars: Mapping[str, int]) -> Rung:
    """The lowest rung with no star; once all have one, the lowest with the fewest."""
    return min(rungs(), key=lambda rung: stars.get(rung.name, 0))


def hunt_of_the_day(day: date) -> tuple[Rung, str]:
    """Its rung and deal code. It gets harder through the week: rung 3 on Monday, 9 on Sunday."""
    return rungs()[2 + day.weekday()], f"day {day:%Y-%m-%d}"
