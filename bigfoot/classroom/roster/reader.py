"""A class list, from whatever a teacher or a gradebook saved. No row is dropped in silence."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from bigfoot import files
from bigfoot.classroom.roster.columns import Columns
from bigfoot.classroom.roster.headings import HEADINGS, bare, is_no_student, kind_of
from bigfoot.classroom.roster.layout import WORDY, heading_row, headings_in, unknown_heading_row
from bigfoot.classroom.roster.matching import Register
from bigfoot.classroom.roster.rows import Rows, is_workbook, text_rows, workbook_sheets
from bigfoot.classroom.roster.students import Student
from bigfoot.locale import clip, fold, listing, say

MOST_BYTES = 10 * files.MEGABYTE
MOST_TOLD = 10  # rows left out, in a note. The report lists them all.


class RosterFile(NamedTuple):
    """What the teacher says of a roster. A column is chosen by heading, or by number from 1."""

    path: files.StrPath
    name_column: str = ""
    id_column: str = ""
    encoding: str = ""

    def read(self, typed: Collection[str] = ()) -> "Roster":
        """`typed` is what students gave as their names, which shows where to look for them."""
        file = Path(self.path).expanduser()
        if not file.is_file():
            raise ValueError(say("roster.no_file", path=clip(self.path, 200)))
        data = files.read_bytes(file, MOST_BYTES)
        named = {"name": self.name_column, "id": self.id_column}
        reader = _Reader({kind: text for kind, text in named.items() if text}, set(typed) - {""})
        try:
            return reader.workbook(data) if is_workbook(data) else reader.text(data, self.encoding)
        except ValueError as error:
            raise ValueError(say("house.in_file", name=file.name, problem=error)) from None


class LeftOut(NamedTuple):
    number: int
    text: str
    reason: str

    @property
    def why(self) -> str:
        return say(f"roster.why.{self.reason}")


@dataclass
class Roster:
    students: list[Student]
    notes: list[str] = field(default_factory=list)  # how it was read, for the teacher to check
    left_out: list[LeftOut] = field(default_factory=list)

    @cached_property
    def register(self) -> Register:
        return Register(self.students)

    @property
    def told(self) -> list[str]:
        """The notes, and the first rows that were left out."""
        rows = [
            say("roster.row", number=row.number, text=row.text, why=row.why)
            for row in self.left_out[:MOST_TOLD]
        ]
        if more := len(self.left_out) - len(rows):
            rows.append(say("roster.more_rows", n=more))
        left_out = [say("roster.left_out", rows=say("list.semicolon").join(rows))] if rows else []
        return [*self.notes, *left_out]


@dataclass
class _Reader:
    chosen: Mapping[str, str]
    typed: set[str]

    @cached_property
    def _folded(self) -> set[str]:
        return set(map(fold, self.typed))

    def workbook(self, data: bytes) -> Roster:
        sheets = workbook_sheets(data) or {"": {}}

        def promise(title: str) -> tuple[bool, bool]:
            cells = (cell for row in sheets[title].values() for cell in row if cell)
            theirs = len(sheets) > 1 and not self._folded.isdisjoint(map(fold, cells))
            return theirs, heading_row(sheets[title], self.chosen) is not None

        title = max(sheets, key=promise)
        roster = self._roster(sheets.pop(title))
        if sheets:
            others = listing(map(clip, sheets))
            roster.notes.append(say("roster.sheet", title=title, n=len(sheets) + 1, others=others))
        return roster

    def text(self, data: bytes, encoding: str) -> Roster:
        read = _text(data, encoding)
        by_hand = ", " in read.text and not re.search(r"[\t;|]|,\S", read.text)
        try:
            roster = self._roster(max(text_rows(read.text), key=self._fit), by_hand)
        except ValueError as error:
            if read.assumed and not encoding:
                error = ValueError(say("roster.maybe_encoding", problem=error, name=read.encoding))
            raise error from None
        if read.assumed and not encoding:
            names = (student.name or str(student) for student in roster.students)
            name = clip(max(names, key=lambda name: not name.isascii()))
            roster.notes.append(say("roster.assumed", encoding=read.encoding, name=name))
        return roster

    def _fit(self, rows: Rows) -> tuple[int, int]:
        """How well a separator suits a file: by the headings it finds, then the rows it splits."""
        top = heading_row(rows, self.chosen)
        split = sum(len(row) > 1 for row in rows.values())
        return 0 if top is None else headings_in(rows[top], self.chosen), split

    def _roster(self, rows: Rows, by_hand: bool = False) -> Roster:
        top = heading_row(rows, self.chosen, self._folded) or 0
        if rows and not top and (self.typed or self.chosen):
            top = unknown_heading_row(rows) or 0
        headings = rows.get(top, [])
        body, reasons = _sections({n: row for n, row in rows.items() if n > top}, headings)
        reasons |= {number: "above" for number in rows if number < top}
        if not body:
            raise ValueError(say("roster.empty"))
        if len(headings) < 2 and not self.chosen and _are_names(body, headings, by_hand):
            body = {n: [", ".join(filter(None, row))] for n, row in body.items()}  # "Last, First"
        for number, row in body.items():
            if headings and any(row[len(headings) :]):
                raise ValueError(say("roster.too_wide", number=number, row=clip(", ".join(row))))
        columns = Columns(headings, list(body.values()), self.chosen)
        roster = _sorted_out(body, columns, reasons, rows, ())
        if unmatched := [text for text in self.typed if not roster.register.find(text)]:
            columns.learn(self.typed, unmatched)
            if columns.learned or roster.left_out:
                roster = _sorted_out(body, columns, reasons, rows, unmatched)
        if not any(columns.places.values()):
            raise ValueError(say("roster.unclear", columns=columns.choices))
        if not roster.students:
            raise ValueError(say("roster.empty"))
        roster.notes += [say("roster.read", n=len(roster.students)), *_notes(columns)]
        return roster


def _text(data: bytes, encoding: str) -> files.Text:
    try:
        return files.Text(data.decode(encoding), encoding) if encoding else files.text_of(data)
    except LookupError:
        raise ValueError(say("roster.no_encoding", name=clip(encoding))) from None
    except ValueError:
        key = "roster.other_encoding" if encoding else "roster.not_text"
        raise ValueError(say(key, name=clip(encoding))) from None


def _sections(rows: Rows, headings: list[str]) -> tuple[Rows, dict[int, str]]:
    """The rows without headings that come again, perhaps in another order; and where those are."""

    def meaning(cell: str) -> str:
        known = kind_of(cell) if headings[1:] else None  # alone, it may be a student called Child
        return known[0] if known else bare(cell)

    wanted = [*map(meaning, headings)]
    words, order = sorted(filter(None, wanted)), None
    body, again = {}, {}
    for number, row in rows.items():
        first = meaning(next(filter(None, row)))
        if first in words and sorted(filter(None, cells := [*map(meaning, row)])) == words:
            again[number] = "headings"
            order = (
                None
                if [*filter(None, cells)] == [*filter(None, wanted)]
                else [cells.index(w) if w else None for w in wanted]
            )
        elif order:
            body[number] = [row[x] if x is not None and x < len(row) else "" for x in order]
        else:
            body[number] = row
    return body, again


def _are_names(rows: Rows, headings: list[str], by_hand: bool) -> bool:
    """Whether rows with two cells are just names with a comma in them."""
    filled = [[cell for cell in row if cell] for row in rows.values()]
    pairs = [
        cells for cells in filled if len(cells) > 1 and not re.search(r"[\d@]", "".join(cells))
    ]
    others = sum(len(cells) > 1 for cells in filled) - len(pairs)
    repeats = len(pairs) > 2 and 2 * len({cells[1] for cells in pairs}) <= len(pairs)  # a class
    # After a whole name, the second cell is something else: a group, say.
    whole_names = 2 * sum(" " in cells[0] or len(cells[1]) < 2 for cells in pairs) > len(pairs)
    return (
        (by_hand or not whole_names)
        and all(len(c) == 2 for c in pairs)
        and 3 * others < len(rows)
        and (bool(headings) or not repeats)
    )


def _sorted_out(
    body: Rows, columns: Columns, known: dict[int, str], rows: Rows, unmatched: Collection[str]
) -> Roster:
    """The students, and the rows that are something else. `known` has some of those already."""
    people = {number: columns.student(row) for number, row in body.items()}
    for number, student in people.items():
        if re.fullmatch(r"\d[.,]\d+E\+\d+", student.id, re.IGNORECASE):
            raise ValueError(say("roster.rounded", number=number, id=student.id))
    reasons = dict(_not_students(people, known, rows))
    # Whoever handed something in is a student, however odd their row may look.
    doubtful = [number for number, reason in reasons.items() if reason == "remark"]
    register = Register([people[number] for number in doubtful])
    for place in {place for text in unmatched for place in register.find(text)}:
        del reasons[doubtful[place]]
    left_out = [
        LeftOut(number, clip(", ".join(filter(None, rows[number]))), reason)
        for number, reason in sorted((known | reasons).items())
    ]
    students = [student for number, student in people.items() if number not in reasons]
    return Roster(_ids_apart(students), [], left_out)


def _not_students(
    people: dict[int, Student], known: dict[int, str], rows: Rows
) -> Iterator[tuple[int, str]]:
    odd = {n for n, student in people.items() if _is_wordy(student.name, student.id)}
    usually_odd = 2 * len(odd) > len(people)  # "Student 1", "Student 2" and so on
    lengths = [len(student.id) for student in people.values() if student.name and student.id]
    usual_length = sorted(lengths)[len(lengths) // 2] if lengths else None
    seen = set()
    for number, student in people.items():
        coded = bool(student.id or student.email)
        listed = is_no_student(student.name or student.id)
        total = listed and not (student.name and len(student.id) == usual_length)  # Sum is a name
        lone = sum(map(bool, rows[number])) == 1 and (usual_length or number - 1 not in rows)
        title = lone and known.get(number + 1) == "headings"  # of the next section
        wordy = number in odd
        if not str(student):
            yield number, "nameless"
        elif student in seen:
            yield number, "repeated"
        elif _is_test_account(student, listed):
            yield number, "test"
        elif total or (not (student.name and coded) and (title or (wordy and not usually_odd))):
            yield number, "remark"
        elif coded:  # without an ID, a repeated name may be a namesake
            seen.add(student)


def _is_wordy(name: str, code: str) -> bool:
    return bool(re.search(WORDY, name) if name else re.search(r"\s|^\W", code))


def _is_test_account(student: Student, listed: bool) -> bool:
    texts = " ".join([student.name, student.id, *student.aliases]).casefold()
    return "_previewuser" in texts or (listed and "test" in texts)


def _ids_apart(students: list[Student]) -> list[Student]:
    """Where most lines are like "1001 Ann Lee" or "Ann Lee (1001)", the number is the ID."""
    code = r"(?P<id>[A-Za-z]{0,3}\d{3,})"
    forms = (rf"{code}[\s:-]+(?P<name>\D+)", rf"(?P<name>\D+?)(?:[\s:-]+|\s*[(（]){code}[)）]?")
    for form in forms:
        parts = [None if s.id else re.fullmatch(form, s.name[:200]) for s in students]
        if 2 * sum(map(bool, parts)) > len(students):
            pairs = zip(students, parts, strict=True)
            return [replace(s, name=p["name"], id=p["id"]) if p else s for s, p in pairs]
    return students


def _notes(columns: Columns) -> Iterator[str]:
    """Which columns were used."""
    places = columns.places
    wide = max(map(len, columns.rows)) > 1
    for kind in HEADINGS:
        if places[kind] and (columns.headings or wide):
            yield say(f"roster.from.{kind}", heading=columns.label(places[kind][0]))
    if columns.learned:
        quoted = (say("roster.quoted", text=columns.label(x)) for x in columns.learned)
        yield say("roster.learned", columns=listing(quoted))
    if len(columns.headings) > 1 and not places["id"]:
        yield say("roster.no_ids")
    if len(columns.headings) > 1 and not (places["name"] or places["first"] or places["last"]):
        yield say("roster.no_names")
