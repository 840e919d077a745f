"""The live class's server on one core, beside a bare handler that commits the same bytes.

python benchmarks/live.py [SECONDS]    about two and a half minutes, with the usual 60 s of load

Everything goes to two servers that it starts on loopback. It exits with 1 if a target is missed.
"""

import asyncio
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median, quantiles

import psutil
from tornado.httpclient import AsyncHTTPClient

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "live"))

from classwork import work
from lab import free_port
from school import commanded

from bigfoot.course.work import HAND_IN
from bigfoot.live.classes import ClassPlan, School
from bigfoot.live.database import Database

LESSON = "setup"
EVERY = 20  # seconds between one student's answers
MOST_TIMES, MOST_SECONDS, MOST_MEGABYTES = 3, 1, 300
BARE = """
import asyncio, sqlite3, sys, tornado.web
database = sqlite3.connect("bare.sqlite")
database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE t (b)")
class Commit(tornado.web.RequestHandler):
    def post(self):
        with database:
            database.execute("INSERT INTO t VALUES (?)", [self.request.body])
        self.write({"edition": "1"})
async def main():
    tornado.web.Application([("/", Commit)]).listen(int(sys.argv[1]), "127.0.0.1")
    print(flush=True)
    await asyncio.Event().wait()
asyncio.run(main())
"""


def on_one_core(process):
    process = psutil.Process(process.pid)
    if sys.platform == "linux":
        for thread in process.threads():
            os.sched_setaffinity(thread.id, process.cpu_affinity()[-1:])
    return process


@contextmanager
def bare_server():
    command = [sys.executable, "-c", BARE, str(port := free_port())]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            process.stdout.readline()
            on_one_core(process)
            yield f"http://127.0.0.1:{port}/"
        finally:
            process.kill()


class Student:
    """Answers one more question each time, rightly or wrongly."""

    def __init__(self, name, token, answers, rng):
        self.name, self.token, self.edition = name, token, ""
        marks = [rng.choice(["v", "v", "xv", "x"]) for _ in range(answers)]
        works = [work(name, " ".join(marks[: n + 1]), LESSON, minute=n) for n in range(answers)]
        self.texts = [each.text(HAND_IN) for each in works]

    async def send(self, address, number):
        """The seconds until it is confirmed."""
        message = {"version": "1", "device": self.name * 4, "student": self.name}
        body = json.dumps(message | {"work": self.texts[number], "edition": self.edition})
        start = time.perf_counter()
        reply = await AsyncHTTPClient().fetch(address, method="POST", body=body)
        seconds = time.perf_counter() - start
        if "/c/" in address:
            self.edition = json.loads(reply.body)["edition"]
        return seconds


async def watch(tab, sent, shown):
    """Note how long each answer in `sent` takes to fill its square on the teacher's page."""
    while await tab.hear(seconds=None):
        for name, cells in re.findall(r'title="(Student \d+)">(.*?)</tr>', tab.html):
            for number in range(len(re.findall('class="(?:first|later|missed)"', cells))):
                if start := sent.pop((name, number), None):
                    shown.append(time.perf_counter() - start)


async def lesson(served, bare, students, answers, every):
    """Every class's teacher has Now open. Each answer also goes to the bare handler."""
    sent, ours, theirs, shown = {}, [], [], []
    tabs = [await served.teacher("now", live=token) for token in {s.token for s in students}]
    watchers = [asyncio.create_task(watch(tab, sent, shown)) for tab in tabs]

    async def answer(student, number, at):
        await asyncio.sleep(at)
        sent[student.name, number] = time.perf_counter()
        ours.append(await student.send(f"{served.root}c/{student.token}/work", number))
        await asyncio.sleep(rng.uniform(0, every / 10))
        theirs.append(await student.send(bare, number))

    rng = random.Random(0)
    starts = [(student, rng.uniform(0, every)) for student in students]
    await asyncio.gather(
        *(answer(s, n, at + n * every) for s, at in starts for n in range(answers))
    )
    await asyncio.sleep(1.5)
    for watcher in watchers:
        watcher.cancel()
    return ours, theirs, shown, len(sent)


def run(size, classes, seconds, bare):
    folder, answers, rng = Path(f"school-{size}"), max(seconds // EVERY, 1), random.Random(size)
    with closing(Database(folder)) as database:
        school = School(database)
        tokens = [school.add(ClassPlan()).token for _ in range(classes)]
    students = [Student(f"Student {n}", tokens[n % classes], answers, rng) for n in range(size)]
    with commanded(folder=folder) as served:
        server = on_one_core(served.process)
        for student in students:  # they give their names before they answer
            served.post(student.name, device=student.name * 4, token=student.token)
        start, before = time.perf_counter(), sum(server.cpu_times()[:2])
        ours, theirs, shown, unseen = asyncio.run(lesson(served, bare, students, answers, EVERY))
        busy = (sum(server.cpu_times()[:2]) - before) / (time.perf_counter() - start)
        megabytes = server.memory_info().rss / 1e6
    with closing(Database(folder)) as database:  # the server was killed
        kept = {text for (text,) in database.rows("SELECT text FROM works")}
    lost, times = sum(s.texts[-1] not in kept for s in students), median(ours) / median(theirs)

    def spread(seconds):
        slowest = quantiles(seconds, n=100)[98]
        return f"median {1000 * median(seconds):.1f} ms, 99% within {1000 * slowest:.0f} ms"

    print(f"{size} students in {classes} classes, {len(ours)} answers")
    print(f"  confirmed: {spread(ours)}; bare handler: {spread(theirs)}; {times:.2f} times")
    print(f"  on the teacher's page: {spread(shown)}; never shown: {unseen}")
    print(f"  {megabytes:.0f} MB, {busy:.0%} of a core, {lost} lost after a kill", flush=True)
    slow = quantiles(shown, n=100)[98] > MOST_SECONDS
    return not (times > MOST_TIMES or slow or unseen or lost or megabytes > MOST_MEGABYTES)


def main(seconds=60):
    AsyncHTTPClient.configure(None, max_clients=200)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        with bare_server() as bare:
            met = [run(size, classes, seconds, bare) for size, classes in ((100, 3), (1000, 30))]
        os.chdir(Path.home())
    print("All targets met." if all(met) else "A target was missed.")
    return not all(met)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
