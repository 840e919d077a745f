"""A class, its hand-ins, and what grading them saves."""

import csv
import io
import zipfile
from html.parser import HTMLParser
from pathlib import Path

import bigfoot as bf
from bigfoot.cli import main
from bigfoot.course.outlines import outline
from bigfoot.course.work import HAND_IN, Answers, Work

NAMES = ["Zoë Müller", "=1+1", "<b>", "王小明", "李 华", "李华"]
NAMES += [f"Pupil {a}{b}" for a in "ABCDE" for b in "vwxyz"]
IDS = [f"{n:05}" for n in range(101, 132)]  # the 31st hands nothing in
ROSTER = "Name,Student ID\n" + "".join(f"{n},{i}\n" for n, i in zip(NAMES, IDS, strict=True))
SHEET = '<section class="bf-sheet-for-group'


class Page(HTMLParser):
    """A page's visible text, its table rows, and the names of its elements."""

    def __init__(self, path):
        super().__init__()
        self.text, self.rows, self.tags = "", [], []
        self.feed(Path(path).read_text(encoding="utf-8").partition("</head>")[2].split(SHEET)[0])

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        if tag == "tr":
            self.rows.append([])
        elif tag in ("td", "th"):
            self.rows[-1].append("")

    def handle_data(self, data):
        self.text += data + "\n"
        if self.rows and self.rows[-1]:
            self.rows[-1][-1] += data


def answer(question):
    return str(question.variant.answer)


def hand_in(student, name="deduction", folder="work", skip=0):
    """The text of a hand-in that is right but for the first `skip` questions."""
    lesson = bf.lesson(name, student=student, folder=folder)
    for question in list(lesson.questions.values())[skip:]:
        question.check(answer(question))
    return lesson.hand_in().read_text(encoding="utf-8")


def planted(student, plan, name="deduction", code="", day=1, version=None, **more):
    """A hand-in. `plan` gives each question's attempts: "right", "quit" or a mistake's name."""
    work = Work(name, student, code, f"2030-01-{day:02}T09:00:00Z", **more)
    for id, steps in plan.items():
        question = outline(name).questions[id]
        variant = question.at(version or question.version).variant(student, code)
        answers = work.questions[id] = Answers(variant.template.version)
        for step in steps.split():
            if step == "quit":
                answers.solution_after = len(answers.attempts)
            elif step == "hint":
                answers.hints += 1
            else:
                known = {"right": variant.answer, "wrong": "1/9973", **variant.mistakes}
                answers.attempts.append(variant.typed(known[step]))
    return work.text(HAND_IN)


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def table(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def graded(files, roster=ROSTER, *more):
    Path("lms.zip").write_bytes(zipped(files))
    Path("roster.csv").write_text(roster or "", encoding="utf-8")
    options = ["--roster", "roster.csv"] if roster else []
    assert main(["grade", "lms.zip", "--out", "out", *options, *more]) == 0
    return table("out/grades.csv"), Page("out/report.html")


def trouble(report, file):
    return " ".join(cell for row in report.rows if row[0] == file for cell in row[1:])
