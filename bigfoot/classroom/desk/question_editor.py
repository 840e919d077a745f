"""The boxes in which a teacher writes a question, and the [[question]] table that they make."""

import re
from collections.abc import Mapping
from typing import Any

from markupsafe import Markup

from bigfoot.classroom.desk.values import read_values, values_text
from bigfoot.course.quiz.reader import MISTAKE_KEYS, MOST_MISTAKES
from bigfoot.course.quiz.sections import LONGEST_TEXT, Section, listed
from bigfoot.display.html import folded, select, tag
from bigfoot.locale import say
from bigfoot.toml import Toml

_HELP = ("hints", "solution")
_MORE = ("when", "mistake", *_HELP)
_NUMERIC = ("title", "text", "values", "answer")
# For each sort of question, the keys that it has boxes for.
SORTS = {
    "probability": (*_NUMERIC, "places", "tolerance", *_MORE),
    "count": (*_NUMERIC, "tolerance", *_MORE),
    "number": (*_NUMERIC, "places", "tolerance", *_MORE),
    "choice": ("title", "text", "choices", "answer", "values", *_MORE),
    "game": ("title", "clues", "nest", "values", "text", "places", "tolerance", *_MORE),
    "puzzle": ("title", "level", "text", *_HELP),
}
_FOLDED = ("places", "tolerance", *_MORE)
_LISTS = ("choices", "clues", "when", "hints", "answer")  # one on each line
_OWN_WORDS = ("answer_choice", "mistake_answer_choice", "text_game", "text_puzzle")
LONGEST_TITLE = 40  # of one that is made from the question's first words


class QuestionEditor:
    """Turns a question into boxes and back. Their text is in the desk's `typed`, under q_ names."""

    def __init__(self, typed: dict[str, str]) -> None:
        self._typed = typed
        self.opened: Toml = {}  # the question that is being changed, if it is in the quiz
        self._openings = 0

    @property
    def sort(self) -> str:
        return self._typed.get("q_sort", "probability")

    @property
    def is_blank(self) -> bool:
        return self.sort != "puzzle" and not (
            any(map(self._text, SORTS[self.sort])) or self._mistakes()
        )

    @property
    def is_changed(self) -> bool:
        """Whether anything would be lost if the boxes were emptied."""
        if not self.opened:
            return not self.is_blank
        before = _boxes(self.opened)
        names = {*before, *(name[2:] for name in self._typed if name.startswith("q_"))}
        return any(self._text(name) != before.get(name, "") for name in names)

    def _text(self, name: str) -> str:
        # A tab at either end is an empty cell of a pasted table.
        text = "\n".join(self._typed.get(f"q_{name}", "").splitlines())
        return text.strip(" \n") if text.strip() else ""

    def _mistakes(self) -> list[dict[str, str]]:
        rows = (
            {key: text for key in MISTAKE_KEYS if (text := self._text(f"mistake{n}_{key}"))}
            for n in range(MOST_MISTAKES)
        )
        return [row for row in rows if row]

    def table(self) -> Toml:
        """A box that was not touched keeps its value to the letter, as do keys with no box."""
        old, before = self.opened, _boxes(self.opened)
        table: Toml = {"kind": "probability" if self.sort == "game" else self.sort}
        if self.sort == before["sort"]:
            table |= {k: v for k, v in old.items() if k not in (*SORTS[self.sort], "id")}
        for key in SORTS[self.sort]:
            if key == "mistake" and (mistakes := self._mistakes()):
                table[key] = mistakes
            elif text := self._text(key):
                table[key] = old[key] if text == before.get(key) else self._value(key, text)
        if old and "title" not in old:
            return table  # its id stands for its title
        untitled = f"desk.quiz.untitled.{'puzzle' if self.sort == 'puzzle' else 'game'}"
        return {"title": _first_words(table) or say(untitled)} | table

    def _value(self, key: str, text: str) -> object:
        if key == "values":
            return read_values(text, self.opened.get("values", {}))
        lines = [line.strip() for line in text.splitlines() if line.strip()]
        return lines if key in _LISTS and (key != "answer" or lines[1:]) else text

    def open(self, table: Toml) -> None:
        """Fill the boxes from a question. An empty table empties them."""
        for name in [name for name in self._typed if name.startswith("q_")]:
            del self._typed[name]
        self._typed |= {f"q_{name}": text for name, text in _boxes(table).items()}
        self.opened = table
        self._openings += 1

    def draw(self) -> Markup:
        sorts = {sort: say(f"desk.quiz.sort.{sort}") for sort in SORTS}
        menu = select(sorts, self.sort, name="q_sort", data_do="look")
        keys = SORTS[self.sort]
        more = [
            self._mistake_boxes() if k == "mistake" else self._box(k) for k in keys if k in _FOLDED
        ]
        return tag(
            "div.bf-own",
            tag("label", tag("b", say("desk.quiz.sort_label")), menu),
            tag("div", (self._box(key) for key in keys if key not in _FOLDED), data_key=self.sort),
            folded(say("desk.quiz.more"), tag("div", more, data_key=self.sort)),
            data_key=self._openings,
        )

    def _mistake_boxes(self) -> Markup:
        """Those that are filled in, and one more."""
        rows = [[f"mistake{n}_{key}" for key in MISTAKE_KEYS] for n in range(MOST_MISTAKES)]
        used = max((n for n, row in enumerate(rows, 1) if any(map(self._text, row))), default=0)
        groups = (
            tag("fieldset", tag("legend", say("desk.quiz.mistake", number=n)), map(self._box, row))
            for n, row in enumerate(rows[: used + 1], 1)
        )
        return tag("div", groups)

    def _box(self, name: str) -> Markup:
        key = re.sub(r"\d", "", name)
        own = f"{key}_{self.sort}" if f"{key}_{self.sort}" in _OWN_WORDS else key
        text = self._typed.get(f"q_{name}", "")
        shared = {"name": f"q_{name}", "placeholder": say(f"desk.quiz.sample.{own}")}
        if key in (*_LISTS, "values", "text", "solution", "mistake_reply"):
            rows = 4 if key in ("text", "choices") else 1 if own == "answer" else 2
            box = tag("textarea", text, rows=rows, **shared)
        else:
            box = tag("input", value=text, autocomplete="off", **shared)
        return tag("label", tag("b", say(f"desk.quiz.box.{own}")), box)


def _boxes(table: Mapping[str, Any]) -> dict[str, str]:
    """What each box shows for a question."""
    implied = "game" if "clues" in table else "choice" if "choices" in table else "probability"
    sort = implied if implied != "probability" else str(table.get("kind", implied)).strip().lower()
    boxes = {"sort": sort}
    for key in (key for key in SORTS[sort] if key in table):
        if key == "values":
            boxes[key] = values_text(table[key])
        elif key == "mistake":
            for n, row in enumerate(Section({key: table[key]}, [key]).tables(key)):
                mistake = Section(row, MISTAKE_KEYS)
                boxes |= {f"mistake{n}_{part}": mistake.text(part) for part in MISTAKE_KEYS}
        elif key != "title" or table[key] != _first_words(table):
            boxes[key] = "\n".join(listed(table[key], LONGEST_TEXT, LONGEST_TEXT))
    return boxes


def _first_words(table: Mapping[str, Any]) -> str:
    """The title of a question that was given none."""
    text = str(table.get("text", "")).strip().partition("\n")[0].replace("**", "")
    text = " ".join(re.sub(r"\{+[^{}]*}+", "…", text).split())
    if len(text) <= LONGEST_TITLE:
        return text
    return re.sub(r" \S{0,12}$", "", text[:LONGEST_TITLE]).rstrip(" …") + "…"
