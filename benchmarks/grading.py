"""Does grading grow in step with the class? Run: python benchmarks/grading.py

Times the whole job (roster, zip, marks, grades.csv, grades.xlsx, report.html) for 300 hand-ins and
for 3,000, one a student, spread over every lesson. A third of the first attempts are wrong.
"""

import platform
import tempfile
import time
import zipfile
from pathlib import Path
from random import Random

from bigfoot.classroom.jobs import grade_all
from bigfoot.classroom.roster.reader import read_roster
from bigfoot.course.outlines import outlines
from bigfoot.course.work import HAND_IN, Answers, Work

SIZES = (300, 3000)
REPEATS = 3


def make_class(folder, size):
    rng, lessons = Random(size), outlines()
    ids = [f"{size}{number:05}" for number in range(size)]
    (folder / "roster.csv").write_text("ID,Name\n" + "".join(f"{id},Pupil {id}\n" for id in ids))
    with zipfile.ZipFile(folder / "lms.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for number, id in enumerate(ids):
            lesson = lessons[number % len(lessons)]
            work = Work(lesson.name, id, "9B")
            for question in lesson.questions.values():
                variant = question.variant(id, "9B")
                slips = [rng.choice(list(variant.mistakes.values()))] * (rng.random() < 1 / 3)
                attempts = [str(value) for value in (*slips, variant.answer)]
                work.questions[question.id] = Answers(question.version, attempts)
            archive.writestr(f"{id}/hand-in.json", work.text(HAND_IN))


def seconds_to_grade(folder, out):
    start = time.process_time()
    grade_all(folder / "lms.zip", read_roster(folder / "roster.csv"), folder / out)
    return time.process_time() - start


if __name__ == "__main__":
    print(f"Python {platform.python_version()}, {platform.machine()}; CPU time, best of {REPEATS}")
    best = {}
    for size in SIZES:
        with tempfile.TemporaryDirectory() as name:
            make_class(Path(name), size)
            best[size] = min(seconds_to_grade(Path(name), f"out{n}") for n in range(REPEATS))
        print(f"{size:>6,} hand-ins: {best[size]:.2f} s")
    print(f"ratio: {best[SIZES[1]] / best[SIZES[0]]:.1f}")
