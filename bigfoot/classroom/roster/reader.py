"""A class list, from whatever a teacher or a gradebook saved."""

import re
from dataclasses import dataclass, replace
from functools import partial
from itertools import zip_longest
from pathlib import Path

from bigfoot import files
from bigfoot.classroom.roster.headings import HEADINGS, SPELLINGS, bare, is_no_student, kind_of
from bigfoot.classroom.sheets import Rows, decodings, is_workbook, text_tables, workbook_sheets
from bigfoot.locale import clip, listing, say

MOST_BYTES = 10 * files.MEGABYTE
TOP = 40  # the headings are among this many rows
HAN = "[\u3040-\u9fff\uac00-\ud7af]+"  # scripts that write the family name first, with no space
WORDY = r"^#|[:：]|\d.*\s|\s.*\d|\d.*班|班.*\d|^\W+$"  # unlike a name: "Class 9b", "Teacher: …"

Columns = dict[str, list[int]]  # for each kind of column, where it is, the likeliest first


@dataclass(frozen=True)
class Student:
    name: str
    id: str = ""
    email: str = ""
    other_ids: tuple[str, ...] = ()

    def __str__(self) -> str:
        code = self.id or self.email
        return (
            say("roster.student", name=self.name, id=code)
            if self.name and code
            else self.name or code
        )


@dataclass(frozen=True)
class Roster:
    students: list[Student]
    notes: list[str]  # how the file was read, for the teacher to check


def read_roster(path: files.StrPath, name_column: str = "", id_column: str = "") -> Roster:
    """The students in order. A column may be chosen by its heading, or its number from 1."""
    file = Path(path).expanduser()
    if not file.is_file():
        raise ValueError(say("roster.no_file", path=clip(path, 200)))
    data = files.read_bytes(file, MOST_BYTES)
    chosen = {kind: text for kind, text in (("name", name_column), ("id", id_column)) if text}
    try:
        if not is_workbook(data):
            fit = partial(_fit, chosen=chosen)
            tables = (max(text_tables(text), key=fit) for text in decodings(data))
            typed = b", " in data and not re.search(
                rb"[\t;|]|,\S", data
            )  # as people write, not CSV
            return _roster(max(tables, key=_well_spelled), chosen, typed)
        sheets = workbook_sheets(data) or {"": []}
        title = max(sheets, key=lambda title: _heading_row(sheets[title], chosen) is not None)
        roster = _roster(sheets[title], chosen)
    except ValueError as error:
        raise ValueError(say("house.in_file", name=file.name, problem=error)) from None
    if len(sheets) > 1:
        roster.notes.append(say("roster.sheet", title=title, n=len(sheets)))
    return roster


def _headings_in(row: list[str], chosen: dict[str, str]) -> int:
    wanted = {bare(text) for text in chosen.values() if not text.isdecimal()}
    return sum(bool(kind_of(cell)) or bare(cell) in wanted for cell in row if cell)


def _heading_row(rows: Rows, chosen: dict[str, str]) -> int | None:
    """A title may hold such a word too, but it has fewer cells, or a blank row under it."""
    pairs = zip_longest(rows[:TOP], rows[1:TOP], fillvalue=[""])
    scores = [(_headings_in(row, chosen), sum(map(bool, row)), any(below)) for row, below in pairs]
    if not scores or not max(scores)[0]:
        return None
    return rows.index(rows[scores.index(max(scores))])  # the first, if they are repeated


def _fit(rows: Rows, chosen: dict[str, str]) -> tuple[int, int]:
    """How well a separator suits a file: by the headings that it finds, then the rows it splits."""
    top = _heading_row(rows, chosen)
    split = sum(len(row) > 1 for row in rows)
    return 0 if top is None else _headings_in(rows[top], chosen), split


def _well_spelled(rows: Rows) -> int:
    """How well an encoding suits a file: by the headings that come out letter for letter."""
    return sum(cell.lower() in SPELLINGS for row in rows[:TOP] for cell in row)


def _roster(rows: Rows, chosen: dict[str, str], typed: bool = False) -> Roster:
    top = _heading_row(rows, chosen)
    headings = [] if top is None else rows[top]
    body = [(n, row) for n, row in enumerate(rows, 1) if any(row) and (top is None or n > top + 1)]
    if not body:
        raise ValueError(say("roster.empty"))
    listed = _is_list_of_names([row for _, row in body], headings, typed)
    if len(headings) <= 1 and not chosen and listed:
        body = [(n, [", ".join(filter(None, row))]) for n, row in body]  # "Last, First"
    columns = _columns(headings, [row for _, row in body], chosen)
    students: list[Student] = []
    seen, left_out, typical = set(), [], _student(body[len(body) // 2][1], columns)
    for number, row in body:
        if headings and any(row[len(headings) :]):
            raise ValueError(say("roster.too_wide", number=number, row=clip(", ".join(row))))
        student = _student(row, columns)
        if re.fullmatch(r"\d[.,]\d+E\+\d+", student.id, re.IGNORECASE):
            raise ValueError(say("roster.rounded", number=number, id=student.id))
        filled = [cell for cell in row if cell]
        if not str(student) or _headings_in(filled, chosen) == len(filled) or row == headings:
            continue
        if student in seen or _is_remark(student, typical):
            left_out.append(clip(student))
            continue
        students.append(student)
        if student.id or student.email:  # without either, a repeated name may be a namesake
            seen.add(student)
    if not students:
        raise ValueError(say("roster.empty"))
    students = _ids_apart(students)
    notes = [say("roster.read", n=len(students))]
    for kind, places in columns.items():
        if places and headings:
            notes.append(say(f"roster.from.{kind}", heading=headings[places[0]]))
    if len(headings) > 1 and not columns["id"]:
        notes.append(say("roster.no_ids"))
    if len(headings) > 1 and not any(student.name for student in students):
        notes.append(say("roster.no_names"))
    if left_out:
        notes.append(say("roster.left_out", rows=say("list.semicolon").join(left_out[:20])))
    return Roster(students, notes)


def _is_list_of_names(rows: Rows, headings: list[str], typed: bool) -> bool:
    """Whether rows with two cells are just names with a comma in them."""
    filled = [[cell for cell in row if cell] for row in rows]
    pairs = [
        cells for cells in filled if len(cells) > 1 and not re.search(r"[\d@]", "".join(cells))
    ]
    others = sum(len(cells) > 1 for cells in filled) - len(pairs)
    repeats = len(pairs) > 2 and 2 * len({cells[1] for cells in pairs}) <= len(pairs)  # a class
    # After a whole name, the second cell is something else: a group, say.
    whole_names = 2 * sum(" " in cells[0] or len(cells[1]) < 2 for cells in pairs) > len(pairs)
    return (
        (typed or not whole_names)
        and all(len(c) == 2 for c in pairs)
        and 3 * others < len(rows)
        and (bool(headings) or not repeats)
    )


def _columns(headings: list[str], rows: Rows, chosen: dict[str, str]) -> Columns:
    columns: Columns = {kind: [] for kind in HEADINGS}
    width = len(headings) or max(map(len, rows))
    used = [x for x in range(width) if any(row[x] for row in rows if x < len(row))]
    known = sorted((meaning, x) for x in used if headings and (meaning := kind_of(headings[x])))
    for (kind, _), x in known:
        columns[kind].append(x)
    labels = headings or next(row for row in rows if len(row) == width)
    choices = listing(
        say("roster.column", number=x + 1, text=clip(labels[x], 30)) for x in used[:12]
    )
    for kind, text in chosen.items():
        places = [x for x in used if text == str(x + 1) or bare(text) == bare(labels[x])]
        if len(places) != 1:
            raise ValueError(say("roster.no_column", name=clip(text), columns=choices))
        for others in columns.values():
            others[:] = [x for x in others if x not in places]
        columns |= {kind: places} | ({"first": [], "last": []} if kind == "name" else {})
    if not headings and not chosen:
        for x in used:
            columns[
                _kind_by_look([row[x] for row in rows if x < len(row) and row[x]], len(used))
            ].append(x)
        if columns["first"] or any(len(places) > 1 for places in columns.values()):
            raise ValueError(say("roster.unclear", columns=choices))
    twins = [(kind, n) for (kind, n), x in known if x in columns[kind][:2] and kind != "email"]
    if len(set(twins)) < len(twins) or not any(columns.values()):
        raise ValueError(say("roster.unclear", columns=choices))
    return columns


def _kind_by_look(cells: list[str], columns: int) -> str:
    """What a column with no heading holds. "first" stands for anything that is unclear."""
    looks = {"email": r"\S+@\S+", "id": r"(?=\S*\d)[\w/-]{3,}", "name": r"\D+"}
    for kind, pattern in looks.items():
        fitting = {cell for cell in cells if re.fullmatch(pattern, cell)}
        if len(fitting) > len(cells) / 2 if columns == 1 else len(fitting) == len(cells):
            return kind
    return "name" if columns == 1 else "first"


def _student(row: list[str], columns: Columns) -> Student:
    cells = {kind: [row[x] if x < len(row) else "" for x in xs] for kind, xs in columns.items()}
    name, first, last, code, email = ([*cells[kind], ""][0] for kind in HEADINGS)
    # Beside a column for one part of the name, "Name" or "Nom" is the other part.
    if not (name and ((first and last) or (first in name and last in name))):
        first, last = first or name, last or name
        name = last + first if re.fullmatch(HAN, last + first) else f"{first} {last}".strip()
    name = re.sub(r"^(\d{1,3}[.)、]\s*(?=\D)|[•*-] )", "", name)  # from a numbered or bulleted list
    if addressed := re.fullmatch(r"([^<]+) <([^@]+@[^>]+)>;?", name):  # from an e-mail's To line
        name, email = addressed[1], email or addressed[2]
    others = filter(None, cells["id"][1:] + cells["email"][1:])
    return Student(name, code, email, tuple(others))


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


def _is_remark(student: Student, typical: Student) -> bool:
    """Whether a row is a title, a total, a footnote or a gradebook's test student."""
    if is_no_student(student.name or student.id):
        like_the_rest = student.name and student.id and len(student.id) == len(typical.id)
        return not like_the_rest or "test" in bare(student.name)  # Sum and Mean are names too
    if student.name and (student.id or student.email):
        return False
    wordy = WORDY if student.name else r"\s|^\W"
    return bool(re.search(wordy, str(student))) and not re.search(
        wordy, typical.name if student.name else typical.id
    )
