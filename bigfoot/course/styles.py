"""One set of stylesheets serves every lesson, since a quiz or a test may borrow from any."""

from pathlib import Path

from bigfoot.display import grids

_OWN = sorted(Path(__file__).parent.glob("content/*/style.css"))
STYLES = (
    *(f"course/{name}.css" for name in ("course", "experiments", "graphs", "layouts", "sorting")),
    *grids.STYLES,
    *(f"course/content/{path.parent.name}/style.css" for path in _OWN),
)
