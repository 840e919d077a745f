"""The boxes in which a teacher writes a question, and the [[question]] table that they make."""

import re
from collections.abc import Mapping
from typing import Any

from markupsafe import Markup

from bigfoot.display.html import folded, select, tag
from bigfoot.locale import clip, say

_HELP = ("hints", "solution")
_NUMERIC = ("title", "text", "values", "answer", "when", "mistake", *_HELP)
# For each sort of question, the keys that it has boxes for.
SORTS = {
    "probability": _NUMERIC,
    "count": _NUMERIC,
    "number": _NUMERIC,
    "choice": ("title", "text", "choices", "answer", "values", "mistake", *_HELP),
    "game": ("title", "clues", "nest", "values", "text", *_HELP),
    "puzzle": ("title", "level", "text", *_HELP),
}
_FOLDED = ("when", "mistake", *_HELP)
_LISTS = ("choices", "clues", "when", "hints", "values", "mistake")  # one on each line
_MISTAKE = ("answer", "reply", "label")


class OwnQuestion:
    """It reads and writes the desk's `typed`, under names that begin with q_."""

    def __init__(self, typed: dict[str, str]) -> None:
        self._typed = typed
        self._kept: Mapping[str, Any] = {}  # of a question being edited, the keys with no box
        self._openings = 0

    @property
    def sort(self) -> str:
        return self._typed.get("q_sort", "probability")

    @property
    def is_blank(self) -> bool:
        return self.sort != "puzzle" and not any(map(self._text, SORTS[self.sort]))

    def _text(self, key: str) -> str:
        return self._typed.get(f"q_{key}", "").strip()

    def table(self, id: str) -> dict[str, Any]:
        """`id` is for a question that has none yet."""
        table = {"id": id, "kind": "probability" if self.sort == "game" else self.sort}
        return (
            table
            | dict(self._kept)
            | {key: _value(key, text) for key in SORTS[self.sort] if (text := self._text(key))}
        )

    def open(self, table: Mapping[str, Any]) -> None:
        """Fill the boxes from a question. An empty table empties them."""
        for name in [name for name in self._typed if name.startswith("q_")]:
            del self._typed[name]
        implied = "choice" if "choices" in table else "probability"
        sort = "game" if "clues" in table else str(table.get("kind", implied)).lower()
        self._typed["q_sort"] = sort
        self._typed |= {f"q_{k}": _text(k, v) for k, v in table.items() if k in SORTS[sort]}
        self._kept = {k: v for k, v in table.items() if k not in (*SORTS[sort], "kind")}
        self._openings += 1

    def draw(self) -> Markup:
        sorts = {sort: say(f"desk.quiz.sort.{sort}") for sort in SORTS}
        menu = select(sorts, self.sort, name="q_sort", data_do="quiz_look")
        keys = SORTS[self.sort]
        return tag(
            "div.bf-own",
            tag("label", tag("b", say("desk.quiz.sort_label")), menu),
            tag("div", (self._box(key) for key in keys if key not in _FOLDED), data_key=self.sort),
            folded(
                say("desk.quiz.more"),
                tag("div", (self._box(key) for key in keys if key in _FOLDED), data_key=self.sort),
            ),
            data_live=True,
            data_do="quiz_look",
            data_key=self._openings,
        )

    def _box(self, key: str) -> Markup:
        own = f"{key}_{self.sort}" if (key, self.sort) in _OWN_WORDS else key
        text = self._typed.get(f"q_{key}", "")
        shared = {"name": f"q_{key}", "placeholder": say(f"desk.quiz.sample.{own}")}
        if key in (*_LISTS, "text", "solution"):
            box = tag("textarea", text, rows=3 if key in ("text", "choices") else 2, **shared)
        else:
            box = tag("input", value=text, autocomplete="off", **shared)
        return tag("label", tag("b", say(f"desk.quiz.box.{own}")), box)


_OWN_WORDS = {("answer", "choice"), ("mistake", "choice"), ("text", "game"), ("text", "puzzle")}


def _value(key: str, text: str) -> object:
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if key == "values":
        return dict(map(_values, lines))
    if key == "mistake":
        parts = ([part.strip() for part in re.split(r"\s[|｜]\s?|｜", line)] for line in lines)
        return [{k: v for k, v in zip(_MISTAKE, each, strict=False) if v} for each in parts]
    return lines if key in _LISTS else "\n".join(text.splitlines())


def _values(line: str) -> tuple[str, list[int | str]]:
    if not (named := re.fullmatch(r"(.+?)\s*[=＝:：]\s*\[?(.*?)]?", line)):
        raise ValueError(say("desk.quiz.bad_values", line=clip(line)))
    texts = [text.strip() for text in re.split("[,，、;；]", named[2]) if text.strip()]
    return named[1], [int(t) if re.fullmatch(r"0|-?[1-9][0-9]{0,14}", t) else t for t in texts]


def _text(key: str, value: Any) -> str:
    if key == "values":
        return "\n".join(f"{name} = {', '.join(map(str, _list(v)))}" for name, v in value.items())
    if key == "mistake":
        rows = ([str(mistake.get(part, "")) for part in _MISTAKE] for mistake in _list(value))
        return "\n".join(" | ".join(row).rstrip("| ") for row in rows)
    return "\n".join(map(str, _list(value)))


def _list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
