"""matplotlib figures, for keeping, exporting and printing."""

import io
from collections.abc import Iterable, Iterator, Mapping, Sequence, Sized
from contextlib import contextmanager
from fractions import Fraction
from functools import cache
from numbers import Real
from os import PathLike
from pathlib import Path
from typing import Any

from bigfoot.display.charts import beliefs_by_round, exactly
from bigfoot.engine.belief import Belief
from bigfoot.engine.game import Game
from bigfoot.engine.libraries import needing
from bigfoot.engine.loading import GameLike, game_of
from bigfoot.locale import FOLDER, clip, percent, say

with needing("matplotlib"):
    import matplotlib as mpl
    from matplotlib import font_manager
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.text import Text
    from matplotlib.ticker import PercentFormatter

GREEN, ORANGE, GREY = "#1f7a58", "#c25e12", "#6b6b66"
TALLEST = 100  # inches

ChancesLike = Mapping[Any, Any]
Recorded = Game | str | bytes | PathLike  # type: ignore[type-arg]  # for isinstance


class Plot(Figure):
    """A figure that shows itself in a notebook, without pyplot and its global state."""

    def _repr_png_(self) -> bytes:
        buffer = io.BytesIO()
        self.savefig(buffer, format="png", dpi=100, facecolor="white")
        return buffer.getvalue()

    def __repr__(self) -> str:
        return f"<Figure: {self.get_label()}>"


@cache
def _font_families() -> list[str]:
    """matplotlib's own font, then those that the languages bring for what it lacks."""
    families = ["DejaVu Sans"]
    for path in sorted(FOLDER.glob("*/*.[ot]tf")):
        font_manager.fontManager.addfont(path)
        families.append(font_manager.FontProperties(fname=Path(path)).get_name())
    return families


@contextmanager
def titled_axes(title: str, height: float, ax: Axes | None = None) -> Iterator[tuple[Figure, Axes]]:
    """Titled axes to draw on inside a `with` block: `ax`, or those of a new figure.

    The user's settings, and the rest of a figure of theirs, are left alone.
    """
    if not isinstance(ax, Axes | None):
        raise ValueError(say("error.axes", value=clip(repr(ax))))
    # Without parse_math, a $ in a user's text stays a $.
    with mpl.rc_context({"font.family": _font_families(), "text.parse_math": False}):
        axes = ax or Plot(figsize=(7.5, height), layout="constrained", label=title).subplots()
        plot = axes.figure.figure  # the whole figure, even from within a subfigure
        axes.set_title(title, loc="left")
        axes.spines[["top", "right"]].set_visible(False)
        yield plot, axes
        # Tick labels are made when first asked for, which has to be while these fonts are set.
        for text in [
            *axes.get_xticklabels(),
            *axes.get_yticklabels(),
            *(ax or plot).findobj(Text),
        ]:
            text.set_fontfamily(_font_families())


def plot_probabilities(
    source: Belief | ChancesLike | GameLike, round: int | None = None, *, ax: Axes | None = None
) -> Figure:
    """Bars for a belief, a dict of probabilities, or a game or record at the end of a round.

    A game's bars, by default as it stands, are drawn beside a ghost of the round before.
    """
    before, title = None, say("distribution.title")
    if isinstance(source, Recorded):
        beliefs = _beliefs(source)
        round = len(beliefs) - 1 if round is None else round
        if round not in range(len(beliefs)):
            raise ValueError(say("chart.no_round", round=round, last=len(beliefs) - 1))
        source, before = beliefs[round], beliefs[round - 1] if round else None
        title = say("chart.round_title", round=round, n=len(source))
    elif isinstance(source, Belief):
        title = say("chart.bars_title", n=len(source))
    chances = _chances(source)
    if isinstance(source, Belief):
        exact = [exactly(source, letter) for letter in chances]
    else:
        exact = [str(p) if isinstance(p, Fraction) else "" for p in chances.values()]
    places = range(len(chances))
    with titled_axes(title, _height(chances), ax) as (plot, axes):
        axes.barh(places, [float(p) for p in chances.values()], 0.5, color=GREEN)
        if before:
            ghost = [float(p) for p in before.probabilities().values()]
            label = say("chart.ghost")
            axes.barh(places, ghost, 0.8, fill=False, edgecolor=GREY, linestyle="--", label=label)
            axes.legend(loc="lower left", bbox_to_anchor=(1, 1), borderaxespad=0, frameon=False)
        for place, chance in enumerate(chances.values()):
            axes.text(1.02, place, f"{exact[place]}   {percent(chance)}".strip(), va="center")
        axes.set(xlim=(0, 1), ylim=(len(chances) - 0.4, -0.6))
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        _label(axes, source)
    return plot


def plot_rounds(
    source: GameLike | Iterable[Belief | ChancesLike], *, ax: Axes | None = None
) -> Figure:
    """Every nest's probability, round by round: for a game, a record, or a list of your own."""
    rounds: Sequence[Belief | ChancesLike] = []
    if isinstance(source, Recorded):
        rounds = _beliefs(source)
    elif isinstance(source, Iterable) and not isinstance(source, Mapping):
        rounds = list(source)
    columns = [_chances(each) for each in rounds]
    if not columns or any(column.keys() != columns[0].keys() for column in columns):
        raise ValueError(say("error.rounds"))
    chances = [[column[nest] for column in columns] for nest in columns[0]]
    with titled_axes(say("chart.rounds_title"), _height(chances), ax) as (plot, axes):
        shades = [[float(chance) for chance in line] for line in chances]
        axes.imshow(shades, cmap="Greens", vmin=0, vmax=1, aspect="auto")
        for y, line in enumerate(chances):
            for x, chance in enumerate(line):
                ink = "white" if chance > 0.65 else "black"
                axes.text(x, y, percent(chance), ha="center", va="center", color=ink)
        labels = [
            (say("chart.round_n", round=number) if number else say("chart.start"))
            + (f"\n{say('count.hands', n=len(each))}" if isinstance(each, Belief) else "")
            for number, each in enumerate(rounds)
        ]
        axes.set_xticks(range(len(rounds)), labels, fontsize=9)
        _label(axes, rounds[0])
    return plot


def _beliefs(source: GameLike) -> list[Belief]:
    return beliefs_by_round(game_of(source).history())


def _chances(source: Belief | ChancesLike) -> dict[Any, Fraction | float]:
    if isinstance(source, Belief):
        return dict(source.probabilities())
    if not (hasattr(source, "items") and len(source)):  # a pandas Series will do
        raise ValueError(say("error.not_chances", value=clip(repr(source))))
    chances: dict[Any, Fraction | float] = {}
    for name, p in source.items():
        if not (isinstance(p, Real) and 0 <= float(p) <= 1 + 1e-9):  # floats add up roughly
            raise ValueError(say("error.chance", name=clip(name), value=clip(repr(p))))
        chances[name] = p if isinstance(p, Fraction) else min(float(p), 1.0)
    return chances


def _height(rows: Sized) -> float:
    return min(1.4 + 0.31 * len(rows), TALLEST)


def _label(axes: Axes, source: Belief | ChancesLike) -> None:
    if isinstance(source, Belief):
        names = [f"{nest.letter}  {nest.title}" for nest in source.rules.nests]
        axes.set_xlabel(say("chart.basis"))
    else:
        names = [clip(name, 30) for name, _ in source.items()]
    axes.set_yticks(range(len(names)), names)
