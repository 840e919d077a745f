"""Building HTML so that text stays text: everything is escaped unless it is `Markup`."""

import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache, singledispatch, wraps
from pathlib import Path
from typing import Any, ParamSpec

from markupsafe import Markup, escape

from bigfoot.display.art import drawings_css
from bigfoot.locale import language

P = ParamSpec("P")
VOID = ("input", "br", "hr", "img", "meta", "link", "col")
PLAIN = (str, bool, int, type(None))
MOST_SENT = 7_000_000  # in base64, this just fits in a message to a Jupyter server
SEAM = "<!---->"  # before and after a `part`


def tag(name: str, /, *children: object, **attributes: object) -> Markup:
    """An element: `tag("p.bf-note.small", "Hello", aria_label="…")`.

    Children may be text, markup, or iterables of these; None and False are left out. An attribute
    that is True stands alone, and one that is None or False is left out; but ARIA spells them out.
    """
    name, opening = _opening(name)
    for key, value in attributes.items():
        opening += _attribute(key, value if type(value) in PLAIN else escape(value))
    text = f"{opening}>" if name in VOID else f"{opening}>{_text(children)}</{name}>"
    return str.__new__(Markup, text)  # `Markup(text)` would look for an `__html__` first


# A click draws hundreds of elements, and nearly all of them as the last click did.
@lru_cache(maxsize=1024)
def _opening(name: str) -> tuple[str, str]:
    name, _, classes = name.partition(".")
    return name, f'<{name} class="{escape(classes.replace(".", " "))}"' if classes else f"<{name}"


@lru_cache(maxsize=1024, typed=True)
def _attribute(key: str, value: object) -> str:
    if isinstance(value, bool) and key.startswith("aria_"):
        value = str(value).lower()
    if value is None or value is False:
        return ""
    key = key.rstrip("_").replace("_", "-")
    return f" {key}" if value is True else f' {key}="{escape(value)}"'


def join(*children: object) -> Markup:
    """Several children with no element around them."""
    return Markup(_text(children))


def _text(children: Iterable[object]) -> str:
    parts: list[str] = []
    for child in children:
        if isinstance(child, str):
            parts.append(child if type(child) is Markup else escape(child))
        elif child is not None and child is not False:
            parts.append(_text(child) if isinstance(child, Iterable) else escape(child))
    return "".join(parts)


def part(element: Markup) -> Markup:
    """One element that a move seldom changes. The browser redraws it only when it does."""
    return Markup(SEAM + str(element).replace(SEAM, "") + SEAM)


def remembered(draw: Callable[P, Markup]) -> Callable[P, Markup]:
    """Draw a `part` once in each language. Its arguments must be hashable, and never change."""

    @lru_cache(maxsize=96)
    def in_language(_: str, *args: Any, **more: Any) -> Markup:
        return part(draw(*args, **more))

    @wraps(draw)
    def drawn(*args: P.args, **more: P.kwargs) -> Markup:
        return in_language(language(), *args, **more)  # type: ignore[arg-type]

    return drawn


def flags(**classes: object) -> str:
    """The classes whose values are true, ready to follow a tag's name: ".on.new"."""
    return "".join(f".{name}" for name, wanted in classes.items() if wanted)


def button(
    label: object, action: str, value: object = None, look: str = "", **more: object
) -> Markup:
    """A button that calls its panel's `on_<action>(value)`. `look` is ".primary" or ".quiet"."""
    name = f"button.bf-button{look}"
    return tag(name, label, type="button", data_do=action, data_value=value, **more)


def select(options: dict[str, str], chosen: object, **more: object) -> Markup:
    """A menu of value -> label."""
    items = [tag("option", text, value=v, selected=v == str(chosen)) for v, text in options.items()]
    return tag("select", items, **more)


def switch(label: str, options: dict[str, str], chosen: object, action: str) -> Markup:
    """A row of buttons of which one is pressed."""
    buttons = [
        button(text, action, value, aria_pressed=value == chosen, data_repeat=True)
        for value, text in options.items()
    ]
    return tag("div.bf-switch", buttons, role="group", aria_label=label)


def file_box(label: str, action: str, most: int = MOST_SENT, **more: object) -> Markup:
    """Where files of at most so many bytes in all are chosen or dropped."""
    chooser = tag("input.bf-unseen", type="file", data_do=action, data_most=most, **more)
    return tag("label.bf-drop", chooser, label)


def offers(html: str, action: str, value: str) -> bool:
    """Whether a control that `tag` drew, and that is not disabled, can send this action and value.

    A user's text cannot pose as a control, since its quotes and angle brackets are escaped.
    """
    wanted, sent = f' data-do="{escape(action)}"', f'"{escape(value)}"'
    at = -1
    while (at := html.find(wanted, at + 1)) >= 0:
        start, end = html.rfind("<", 0, at), html.find(">", at)
        opening = html[start:end]
        if opening.startswith("<form"):  # its own value, or that of the button that submits it
            form = html[start : html.find("</form>", end)]
            fits = not value or f" data-value={sent}" in form
        elif opening.startswith("<select"):
            fits = f" value={sent}" in html[end : html.find("</select>", end)]
        elif opening.startswith(("<input", "<textarea")) and ' type="file"' not in opening:
            fits = True  # whatever was typed, which its handler must check
        elif " data-value=" in opening:
            fits = f" data-value={sent}" in opening
        else:
            fits = not value
        fits = fits or (value == "live" and " data-live" in opening)
        if fits and "disabled" not in re.sub(r'"[^"]*"', "", opening).split():
            return True
    return False


def folded(summary: object, *contents: object, look: str = "", open: bool = False) -> Markup:
    """A line that unfolds."""
    return tag(f"details{look}", tag("summary", summary), contents, open=open)


def notices(texts: Iterable[str]) -> list[Markup]:
    return [tag("p.bf-notice", text) for text in texts if text]


def unseen(text: str) -> Markup:
    """Text for a screen reader only."""
    return tag("span.bf-unseen", text)


def framed(*children: object, **attributes: object) -> Markup:
    """The element inside which the styles apply."""
    return tag("div.bf", *children, lang=language(), **attributes)


def document(title: str, head: object, body: Markup) -> str:
    """A whole HTML file."""
    viewport = tag("meta", name="viewport", content="width=device-width, initial-scale=1")
    head = tag("head", tag("meta", charset="utf-8"), viewport, tag("title", title), head)
    return f"<!doctype html>\n{tag('html', head, body, lang=language())}\n"


@cache
def stylesheet(*names: str) -> Markup:
    """The shared styles, and then these files of the package."""
    here = Path(__file__).parent
    shared = [here / "styles" / f"{name}.css" for name in ("base", "cards", "charts", "views")]
    paths = [*shared, *(here.parent / name for name in dict.fromkeys(names))]
    return Markup(drawings_css() + "".join(path.read_text(encoding="utf-8") for path in paths))


@singledispatch
def picture(thing: object) -> Markup:
    """A thing as HTML. The module that draws a class registers it here."""
    return tag("pre", repr(thing))
