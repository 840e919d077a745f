"""Work whose points are known, and students' computers whose clock the test turns."""

import csv
import urllib.error
import urllib.request
from pathlib import Path

from school import ask

import bigfoot as bf
from bigfoot.classroom.roster.reader import RosterFile
from bigfoot.cli import main
from bigfoot.course.outlines import outline
from bigfoot.course.settings import Settings
from bigfoot.course.work import Answers, Work
from bigfoot.host import HOST, Host

ROSTER = RosterFile("9b.csv", data=b"Name,ID\nAnn Lee,101\nBo Chen,102\nCy Diaz,103\n").stored()


def answer(lesson, id, name, code="", right=True):
    variant = outline(lesson).questions[id].variant(name, code)
    return str(variant.answer if right else next(iter(variant.mistakes.values())))


def work(name, marks, lesson="setup", code="", minute=0, ended=False):
    """`marks` has a word for each question in turn: "xv" is a wrong try and then a right one."""
    done = Work(lesson, name, code, f"2030-01-01T09:{minute:02}:00Z", ended=ended)
    for (id, question), tries in zip(
        outline(lesson).questions.items(), marks.split(), strict=False
    ):
        typed = [answer(lesson, id, name, code, each == "v") for each in tries.strip("-")]
        done.questions[id] = Answers(question.version, typed)
    return done


def grades(source="served", *options):
    """Each student's first column of points, by `bigfoot grade`."""
    out = next(Path(f"out{n}") for n in range(999) if not Path(f"out{n}").exists())
    assert main(["grade", str(source), "--out", str(out), "--lang", "en", *options]) == 0
    _, *rows = csv.reader((out / "grades.csv").read_text(encoding="utf-8-sig").splitlines())
    return {row[1]: row[2] for row in rows}


class Computer(Host):
    """A folder of notebooks. What it would do later happens when `catch_up` is called."""

    def __init__(self, folder, link, code=""):
        self.folder, self.online, self.posted, self._due = Path(folder), True, [], []
        self.folder.mkdir(exist_ok=True)
        (self.folder / "bigfoot.toml").write_text(Settings(code, "en", link).text())

    def open(self, name=None, lesson="setup"):
        outer = HOST.set(self)
        try:
            opened = bf.lesson(lesson, folder=self.folder)
            if name:
                opened.who.give(name)
        finally:
            HOST.reset(outer)
        self.catch_up()
        return opened

    def check(self, lesson, number, right=True):
        id = [*lesson.questions][number - 1]
        lesson.questions[id].check(answer(lesson.name, id, lesson.student, right=right))
        self.catch_up()

    def later(self, seconds, work):
        self._due.append((seconds, work))

    def post(self, address, body, then):
        self.posted.append(body)
        try:
            reply = ask(address, body.encode()).read().decode() if self.online else ""
        except urllib.error.HTTPError as refusal:
            reply = refusal.read().decode()
        self.later(0, lambda: then(reply))

    def catch_up(self):
        """Let every timer that is now set go off, and then all that follows at once."""
        self._due = [(0, work) for _, work in self._due]
        for _ in range(100):
            if not (now := next((each for each in self._due if not each[0]), None)):
                return
            self._due.remove(now)
            now[1]()
        raise AssertionError("the outbox never comes to rest")
