"""matplotlib figures, for keeping, exporting and printing."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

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
    source: Belief | GameLike, round: int | None = None, *, ax: Axes | None = None
) -> Figure:
    """Bars for a belief, or for a game or record at the end of a round (by default, as it stands).

    A game's bars stand beside a ghost of the round before.
    """
    before = None
    if isinstance(source, Belief):
        belief, title = source, say("chart.bars_title", n=len(source))
    else:
        beliefs = _beliefs(game_of(source))
        round = len(beliefs) - 1 if round is None else round
        if round not in range(len(beliefs)):
            raise ValueError(say("chart.no_round", round=round, last=len(beliefs) - 1))
        belief, before = beliefs[round], beliefs[round - 1] if round else None
        title = say("chart.round_title", round=round, n=len(belief))
    nests = belief.rules.nests
    names = [f"{nest.letter}  {nest.title}" for nest in nests]
    chances = belief.probabilities()
    with titled_axes(title, height=1.4 + 0.3 * len(nests), ax=ax) as (plot, axes):
        axes.barh(names, [float(p) for p in chances.values()], 0.5, color=GREEN)
        if before:
            ghost = [float(p) for p in before.probabilities().values()]
            label = say("chart.ghost")
            axes.barh(names, ghost, 0.8, fill=False, edgecolor=GREY, linestyle="--", label=label)
            axes.legend(loc="lower left", bbox_to_anchor=(1, 1), borderaxespad=0, frameon=False)
        for place, (letter, chance) in enumerate(chances.items()):
            axes.text(1.02, place, f"{exactly(belief, letter)}   {percent(chance)}", va="center")
        axes.set(xlim=(0, 1), ylim=(len(nests) - 0.4, -0.6), xlabel=say("chart.basis"))
        axes.xaxis.set_major_formatter(PercentFormatter(1))
    return plot


def plot_rounds(source: GameLike, *, ax: Axes | None = None) -> Figure:
    """Every nest's probability, round by round, for a game or a record."""
    beliefs = _beliefs(game_of(source))
    nests = beliefs[0].rules.nests
    chances = [[belief.probability(nest) for belief in beliefs] for nest in nests]
    with titled_axes(say("chart.rounds_title"), 1.4 + 0.32 * len(nests), ax) as (plot, axes):
        shades = [[float(chance) for chance in line] for line in chances]
        axes.imshow(shades, cmap="Greens", vmin=0, vmax=1, aspect="auto")
        for y, line in enumerate(chances):
            for x, chance in enumerate(line):
                ink = "white" if chance > 0.65 else "black"
                axes.text(x, y, percent(chance), ha="center", va="center", color=ink)
        rounds = [say("chart.start")] + [
            say("chart.round_n", round=number) for number in range(1, len(beliefs))
        ]
        sizes = [say("count.hands", n=len(belief)) for belief in beliefs]
        labels = [f"{name}\n{size}" for name, size in zip(rounds, sizes, strict=True)]
        axes.set_xticks(range(len(beliefs)), labels, fontsize=9)
        axes.set_yticks(range(len(nests)), [f"{nest.letter}  {nest.title}" for nest in nests])
        axes.set_xlabel(say("chart.basis"))
    return plot


def _beliefs(game: Game) -> list[Belief]:
    return beliefs_by_round(game.history())
