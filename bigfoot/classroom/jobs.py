"""The teacher's jobs from start to finish, as the commands and the desk both do them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from bigfoot import files
from bigfoot.classroom import house
from bigfoot.classroom.collect import Collector
from bigfoot.classroom.deck import deck_page
from bigfoot.classroom.grading import grade
from bigfoot.classroom.handout import make_handout
from bigfoot.classroom.report import report_page, summary, to_reteach
from bigfoot.classroom.roster.reader import Roster, Student
from bigfoot.classroom.sheets import to_csv, to_xlsx
from bigfoot.classroom.worksheets import MOST_SHEETS, sheets_page
from bigfoot.course import work
from bigfoot.course.outlines import Outline, outline, outlines
from bigfoot.engine.rules import RulesLike, rules_named
from bigfoot.locale import clip, fold, listing, paragraph, say

PAPERS = ("cards", "worksheet", "key")
LONGEST_CODE = 100
RESULTS = r"(.*/)?(grades(-\d+)?\.(csv|xlsx)|report(-\d+)?\.html)"


class Done(NamedTuple):
    sentences: list[str]
    paths: list[Path]


def lessons_named(words: Iterable[str]) -> list[Outline]:
    """Lessons from names, numbers and ranges such as 1-3. With none, all of them."""
    text = unicodedata.normalize("NFKC", " ".join(words))
    names: list[str] = []
    for word in re.findall(r"[^\s,;、]+", re.sub(r"(?<=\d)\s*[-–~]\s*(?=\d)", "-", text)):
        ends = re.fullmatch(r"(\d\d?)-(\d\d?)", word)
        low, high = sorted(map(int, ends.groups())) if ends else (1, 0)
        names += [str(number) for number in range(low, high + 1)] or [word]
    chosen = {outline(name).name for name in names}
    return [lesson for lesson in outlines() if lesson.name in chosen or not names]


def hand_out(folder: Path, lessons: Sequence[Outline], class_code: str) -> Done:
    folder = folder.expanduser().resolve()
    archive, kept = make_handout(folder, lessons, _code(class_code))
    numbers = listing(lesson.number for lesson in lessons)
    sentences = [say("handout.done", n=len(lessons), lessons=numbers, folder=folder)]
    sentences += [say("handout.kept", names=listing(kept))] if kept else []
    return Done(sentences, [archive])


def grade_all(hand_ins: Path, roster: Roster | None, out: Path) -> Done:
    found = Collector(work.LIMIT).everything_in(hand_ins)
    book = grade((file for file in found if not re.fullmatch(RESULTS, file[0])), roster)
    if not (book.lessons or book.troubles):
        raise ValueError(say("grades.no_files", path=hand_ins))
    if not book.lessons and [trouble.file for trouble in book.troubles] == [hand_ins.name]:
        raise ValueError(say("house.in_file", name=hand_ins.name, problem=book.troubles[0].why))
    out = out.expanduser()
    earlier = set(out.glob("grades*.csv"))
    table = files.write_new(out / "grades.csv", to_csv(book.rows))
    workbook = table.with_suffix(".xlsx")
    if not (table in earlier and workbook.exists()):  # it holds the time, so it always differs
        workbook = files.write_new(workbook, to_xlsx(book.rows))
    report = files.write_new(out / "report.html", report_page(book).encode(errors="replace"))
    weakest = [say("grades.reteach", question=showing) for showing in to_reteach(book)[:3]]
    renamed = [say("grades.renamed", name=table.name)] if table.name != "grades.csv" else []
    return Done(
        [paragraph(book.notes), summary(book), *weakest, *renamed], [report, table, workbook]
    )


def print_cards(rules: RulesLike, out: Path) -> Done:
    return _printable("cards", deck_page(rules_named(rules)), out, [])


def print_sheets(
    kind: str, lessons: Sequence[Outline], who: Roster | str, class_code: str, out: Path
) -> Done:
    """`who` is a roster, or how many versions to make."""
    students: Sequence[Student | int]
    if isinstance(who, Roster):
        students, notes = who.students, [paragraph(who.notes)]
    elif re.fullmatch(r"\d{1,9}", fold(who)) and int(fold(who)):
        students, notes = range(1, int(fold(who)) + 1), []
    else:
        raise ValueError(say("paper.versions", text=clip(who), most=MOST_SHEETS))
    return _printable(kind, sheets_page(kind, lessons, students, _code(class_code)), out, notes)


def report_on(rules: RulesLike) -> Done:
    return Done(house.judge(rules).sentences(), [])


def save_example(path: Path) -> Done:
    return Done([say("verdict.example")], [house.write_example(path)])


def _printable(kind: str, html: str, out: Path, notes: list[str]) -> Done:
    """`out` is the page's own name, or its folder."""
    out = out.expanduser()
    if out.suffix.lower() == ".pdf":
        raise ValueError(say("paper.not_pdf"))
    path = out if out.suffix.lower() in (".html", ".htm") else out / f"{kind}.html"
    return Done([*notes, say("paper.done")], [files.write_new(path, html.encode(errors="replace"))])


def _code(text: str) -> str:
    code = " ".join(text.split())
    if len(code) > LONGEST_CODE or not code.isprintable():
        raise ValueError(say("handout.code", most=LONGEST_CODE))
    return code
