"""Spreadsheets in and out: CSV and xlsx as rows of text."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from bigfoot import files
from bigfoot.locale import say

MOST_ROWS = 20_000
MOST_COLUMNS = 1_000
MOST_UNPACKED = 100 * files.MEGABYTE
SEPARATORS = "\t;,|，；"
OTHER_ENCODINGS = ("cp1252", "cp1250", "cp1251", "mac_roman", "gb18030", "cp950", "cp932", "cp949")
OLD_EXCEL = b"\xd0\xcf\x11\xe0"  # also how a workbook with a password starts

Rows = list[list[str]]
Cells = Sequence[Sequence[str | int]]


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", OLD_EXCEL))


def workbook_sheets(data: bytes) -> dict[str, Rows]:
    """The visible sheets that have anything in them, starting with the one that was left open."""
    from openpyxl import load_workbook  # slow to load, and seldom needed

    try:
        if (
            sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).filelist)
            > MOST_UNPACKED
        ):
            raise OverflowError
        with warnings.catch_warnings(action="ignore"):  # about styles, which we do not need
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            typed = load_workbook(io.BytesIO(data), read_only=True)
            sheets = sorted(book.worksheets, key=lambda sheet: sheet is not book.active)
            read = {s.title: _rows(s, typed[s.title]) for s in sheets if s.sheet_state == "visible"}
    except OverflowError:
        raise ValueError(say("roster.too_long", most=MOST_ROWS)) from None
    except Exception:  # openpyxl fails in many ways on a file that is not a workbook
        raise ValueError(say("roster.not_xlsx")) from None
    return {title: rows for title, rows in read.items() if any(map(any, rows))}


def _rows(sheet: Any, typed: Any) -> Rows:
    for each in (sheet, typed):
        each.reset_dimensions()  # some programs state them wrongly
    pairs = islice(zip(sheet.rows, typed.rows, strict=True), MOST_ROWS + 1)
    rows = [list(map(_shown, cells[:MOST_COLUMNS], formulas)) for cells, formulas in pairs]
    if len(rows) > MOST_ROWS and any(map(any, rows[-100:])):  # not just formatted, empty rows
        raise OverflowError
    width = max(map(len, rows), default=0)
    return [row + [""] * (width - len(row)) for row in rows]


def _shown(cell: Any, typed: Any) -> str:
    """A cell as Excel shows it: 123 in the format 00000 is 00123."""
    value = typed.value if cell.value is None and cell.data_type != "str" else cell.value
    if isinstance(value, int | float) and value % 1 == 0:
        zeros = re.fullmatch("0+", cell.number_format or "")
        return str(int(value)).zfill(len(zeros[0]) if zeros else 0)
    return "" if value is None else _tidy(str(value))


def decodings(data: bytes) -> Iterator[str]:
    """The texts that these bytes may be, the likeliest first. Only their headings can tell."""
    if b"\0" in data or data.decode(errors="replace").encode() == data:
        yield files.decode(data)
        return
    with suppress(ValueError):
        yield files.decode(data)
    for encoding in OTHER_ENCODINGS:
        with suppress(UnicodeDecodeError):
            yield data.decode(encoding)


def text_tables(text: str) -> Iterator[Rows]:
    """The table that each separator would make of this text."""
    lines = [line + "\n" for line in text.replace("\ufeff", "").rstrip("\x1a").splitlines()]
    if len(lines) > MOST_ROWS:
        raise ValueError(say("roster.too_long", most=MOST_ROWS))
    if lines and re.match(r'"?sep=', lines[0], re.IGNORECASE):  # a hint for Excel
        lines[0] = "\n"
    for separator in [s for s in SEPARATORS if s in text] or SEPARATORS[:1]:
        yield _split(lines, separator)


def _split(lines: list[str], separator: str) -> Rows:
    try:
        rows = list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:  # a stray quotation mark must not swallow the lines after it
        short = (line[: csv.field_size_limit() - 1] for line in lines)
        rows = [next(csv.reader([s], delimiter=separator, skipinitialspace=True)) for s in short]
    return [[_tidy(cell) for cell in row] for row in rows]


def _tidy(cell: str) -> str:
    """A cell without spare spaces, or the marks by which people keep an ID's zeros from Excel."""
    cell = " ".join(re.sub("[\x00-\x08\x0e-\x1b\u200b\ufeff]", "", cell).split())
    kept = re.fullmatch(r"""="([^"]*)"|'([\d=+@-].*)""", cell)
    return kept[1] or kept[2] or "" if kept else cell


def to_csv(rows: Cells) -> bytes:
    """Excel needs the byte-order mark to read UTF-8, and the apostrophe to leave =1+1 as text."""
    text = io.StringIO()
    guarded = ([re.sub(r"^(?=\s*[=+@＝＋＠－-])", "'", str(cell)) for cell in row] for row in rows)
    csv.writer(text).writerows(guarded)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def to_xlsx(rows: Cells) -> bytes:
    """A workbook in which text is marked as text, so that 00123 keeps its zeros."""
    from openpyxl import Workbook

    book, file = Workbook(), io.BytesIO()
    sheet = book.worksheets[0]
    for y, row in enumerate(rows, 1):
        for x, value in enumerate(row, 1):
            if isinstance(value, int):
                sheet.cell(y, x, value)
            elif value:
                cell = sheet.cell(y, x, "".join(filter(str.isprintable, value)))
                cell.data_type, cell.number_format = "s", "@"
    for column in sheet.columns:
        widest = max(len(str(cell.value or "")) for cell in column)
        sheet.column_dimensions[column[0].coordinate[:-1]].width = min(widest + 4, 40)
    sheet.freeze_panes = "A2"
    book.save(file)
    return file.getvalue()
