"""Where a table's headings are, if it has any. They stand above the students."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from itertools import islice

from bigfoot.classroom.roster.headings import bare, kind_of
from bigfoot.classroom.roster.rows import Rows
from bigfoot.locale import fold

TOP = 40  # the headings are among this many rows
WORDY = r"^#|[:：]|\d.*\s|\s.*\d|\d.*班|班.*\d|^\W+$"  # unlike a name: "Class 9b", "Teacher: …"


def headings_in(row: list[str], chosen: Mapping[str, str]) -> int:
    """How many cells are headings that we know, or that the teacher has named."""
    wanted = {bare(text) for text in chosen.values() if not text.isdecimal()}
    return sum(bool(kind_of(cell)) or bare(cell) in wanted for cell in row if cell)


def heading_row(rows: Rows, chosen: Mapping[str, str], typed: Collection[str] = ()) -> int | None:
    """A title may hold such a word too, but it has fewer cells, or a blank row under it."""
    top = dict(islice(rows.items(), TOP))
    scores = {}
    for number, row in top.items():
        known = headings_in(row, chosen)
        if known < 2 and _was_typed(row, typed):
            break
        if known > 1 or (known and not _is_a_student(number, top)):
            scores[number] = known, sum(map(bool, row)), number + 1 in rows
    best = max(scores, key=scores.__getitem__, default=None)
    return next((n for n in scores if best and rows[n] == rows[best]), None)  # if they come again


def unknown_heading_row(rows: Rows) -> int | None:
    """Headings in words that we do not know still stand out: they top a column of numbers."""
    numbers = list(islice(rows, TOP))
    usual = Counter(_look(rows[n]) for n in numbers[::-1]).most_common(1)[0][0]
    first = next(place for place, n in enumerate(numbers) if _look(rows[n]) == usual)
    above = _look(rows[numbers[first - 1]]) if first else ""
    is_heading = "0" in usual and set(above) == {"a"} and len(above) >= len(usual)
    return numbers[first - 1] if is_heading else None


def _was_typed(row: list[str], typed: Collection[str]) -> bool:
    """`typed` is folded."""
    return any(len(text) > 1 and fold(text) in typed for text in (*row, "".join(row[::-1])))


def _is_a_student(number: int, rows: Rows) -> bool:
    """Whether the one heading in a row is just somebody's name, such as Sid or Child."""
    row, below = rows[number], [each for n, each in rows.items() if n > number]
    kinds = {x: meaning[0] for x, cell in enumerate(row) if (meaning := kind_of(cell))}
    for x, kind in kinds.items():
        column = [each[x] for each in (row, *below) if x < len(each) and each[x]]
        names = all(text.istitle() and _look([text]) == "a" for text in column)
        if kind in ("id", "email") and names and column[1:]:
            return True
    if below and _look(below[0]) != _look(row):
        return False
    beside = zip(row, below[0] if below else (), strict=False)
    if any(cell.isdecimal() and len(cell) == len(under) > 2 for cell, under in beside):
        return True  # it has an ID, as the next row has
    above = [rows[n] for n in (number - 1, number - 2) if n in rows]
    alike = [r for r in above if _look(r) == _look(row) and not re.search(WORDY, " ".join(r))]
    may_have_title = len(_look(row)) == 1 and "name" in kinds.values()
    return len(alike) > may_have_title


def _look(row: list[str]) -> str:
    """A row's cells as "a" for words, "0" for codes and numbers, and a space for nothing."""
    return "".join("0" if re.search(r"[\d@]", c) else "a" if c else " " for c in row).rstrip()
