"""Does grading grow in step with the class? Run: python benchmarks/grading.py [CHECKOUT]

Times `bigfoot grade` from a zip and a roster to the files that it saves, for one class of 30 in one
lesson, and for 300 and 3,000 hand-ins, one a student, spread over lessons 1 to 9. A third of the
first attempts are wrong. Given the folder of another checkout, it times that on the same files.
"""

import os
import platform
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from random import Random

from bigfoot.course.outlines import outline
from bigfoot.course.work import HAND_IN, Answers, Work

CLASSES = {30: [3], 300: range(1, 10), 3000: range(1, 10)}
REPEATS = 3
# A process of its own for each run, so that imports count and nothing is remembered.
TIMED = """
import time
from bigfoot.cli import main
assert main(["grade", "lms.zip", "--roster", "roster.csv", "--out", {out!r}]) == 0
print(time.process_time())
"""


def make_class(folder, size):
    """On the first version of each question, which every checkout can mark."""
    rng, lessons = Random(size), [outline(str(number)) for number in CLASSES[size]]
    ids = [f"{size}{number:05}" for number in range(size)]
    (folder / "roster.csv").write_text("ID,Name\n" + "".join(f"{id},Pupil {id}\n" for id in ids))
    with zipfile.ZipFile(folder / "lms.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for number, id in enumerate(ids):
            lesson = lessons[number % len(lessons)]
            work = Work(lesson.name, id, "9B")
            for question in lesson.questions.values():
                variant = question.at(1).variant(id, "9B")
                slips = [rng.choice(list(variant.mistakes.values()))] * (rng.random() < 1 / 3)
                attempts = [str(value) for value in (*slips, variant.answer)]
                work.questions[question.id] = Answers(1, attempts)
            for name, make in lesson.predictions.items():
                work.predictions[name] = str(make().answer)
            archive.writestr(f"{id}/hand-in.json", work.text(HAND_IN))


def seconds_to_grade(folder, checkout):
    with tempfile.TemporaryDirectory() as out:
        command = [sys.executable, "-c", TIMED.format(out=out)]
        environment = os.environ | {"PYTHONPATH": str(checkout)}
        printed = subprocess.check_output(command, cwd=folder, env=environment, text=True)
    return float(printed.split()[-1])


if __name__ == "__main__":
    checkouts = [Path(__file__).resolve().parents[1], *(Path(p).resolve() for p in sys.argv[1:2])]
    print(f"Python {platform.python_version()}, {platform.machine()}; CPU time, best of {REPEATS}")
    for size in CLASSES:
        with tempfile.TemporaryDirectory() as name:
            make_class(Path(name), size)
            runs = [[seconds_to_grade(name, each) for each in checkouts] for _ in range(REPEATS)]
        ours, *others = map(min, zip(*runs, strict=True))
        beside = "".join(f"; the other {other:.2f} s; ratio {ours / other:.2f}" for other in others)
        print(f"{size:>6,} hand-ins: {ours:.2f} s{beside}", flush=True)
