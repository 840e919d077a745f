"""A hunt in large type for a whole room: what the projector and the live class's hunt share."""

from collections.abc import Callable

from markupsafe import Markup

from bigfoot.display import views
from bigfoot.display.charts import exactly
from bigfoot.display.html import tag
from bigfoot.display.story import told
from bigfoot.engine.belief import Belief
from bigfoot.engine.events import Dodge, Play
from bigfoot.locale import paragraph, percent, say
from bigfoot.table.seat import Seat

STYLES = ("table/projector.css",)
# A browser grants the full screen only within a click, so this cannot wait for the kernel.
FULL_SCREEN = (
    "document.fullscreenElement ? document.exitFullscreen()"
    " : this.closest('.bf').parentElement.requestFullscreen()"
)


def stage(seat: Seat, middle: Markup, readings: Markup, news: object = "") -> Markup:
    words = tag("p.bf-news", news or _news(seat), role="status")
    return tag("div.bf-stage", views.players(seat.view), middle, readings, words)


def _news(seat: Seat) -> str:
    """The latest event, after any card or dodge of his this round, which leaves no trace."""
    moments = [m for m in seat.history if m.before.round == seat.view.round and told(m)]
    his = [m for m in moments[:-1] if m.before.turn == "bigfoot"]
    kept = [m for m in his if isinstance(m.event, Dodge | Play)]
    return paragraph(sentence for moment in kept + moments[-1:] for sentence in told(moment))


def columns(belief: Belief, from_the_room: Callable[[str], tuple[object, object]]) -> Markup:
    """A bar under each nest. The room adds marks on a nest's bar, and a label below it."""

    def column(letter: str) -> Markup:
        chance, found = belief.probability(letter), letter in belief.nests_found
        marks, label = from_the_room(letter)
        return tag(
            "div",
            tag("span.bf-unseen", letter),
            tag("span.bf-tube", tag("i", style=f"height:{float(chance):.1%}"), marks),
            tag("small", say("mark.found") if found else exactly(belief, letter)),
            tag("b", percent(chance)),
            tag("span.bf-votes", label) if label else None,
            role="listitem",
        )

    every = map(column, belief.rules.letters)
    return tag("div.bf-under", every, role="list", aria_label=say("chart.basis"))


def wings(*controls: Markup | None) -> Markup:
    """The teacher's small controls, below the stage."""
    full = tag("button.bf-button", say("projector.full"), type="button", onclick=FULL_SCREEN)
    return tag("div.bf-wings", controls, full)
