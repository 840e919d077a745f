"""Does a file at the limits cost more than an ordinary one? Run: python benchmarks/limits.py

Each awkward hand-in is read and marked, and each awkward quiz is read or refused, beside an
ordinary file of the same size. The ordinary hand-in is full of wrong tries such as "3/8" and
"about 0.35". The ordinary quiz has questions like the manual's. The target is a ratio of at most 3.
"""

import gc
import platform
import time
from contextlib import suppress
from itertools import count
from random import Random

from bigfoot.course.answers import _remembered
from bigfoot.course.marks import mark
from bigfoot.course.outlines import outline
from bigfoot.course.quiz import quiz_from, toml_of
from bigfoot.course.work import HAND_IN, MOST_ATTEMPTS, Answers, Work, read_hand_in

REPEATS = 3
HAND_IN_SIZE, QUIZ_SIZE = 20_000, 7_000
rng = Random(0)
fresh = count(2)  # no two files are alike, so nothing is remembered from one run to the next


def digits(n):
    return "".join(rng.choices("123456789", k=n))


def repeated(part, between):
    return between.join(part() for _ in range(100))[:200].rpartition(between)[0]


def ordinary_try():
    a, b = digits(2), digits(3)
    forms = [f"{a}/{b}", f"0.{b}", f"{a}.{b[0]}%", f"about 0.{b}", f"1 - {a}/{b}", f"p = {a}/{b}"]
    return rng.choice(forms)


TRIES = {
    "long recurring decimals": lambda: f"0.{digits(185)} recurring",
    "short recurring decimals": lambda: f"0.{digits(3)}r",
    "recurring decimals in sums": lambda: f"0.{digits(3)}r*1.234/{digits(5)}",
    "long sums": lambda: repeated(lambda: f"1/{digits(4)}", "+"),
    "long products": lambda: repeated(lambda: f".{digits(1)}", "*"),
    "powers": lambda: f"(2/3)^2{digits(3)}+(3/5)^1{digits(3)}",
    "factorials": lambda: repeated(lambda: f"9{digits(2)}!/999!", "*"),
    "binomials": lambda: repeated(lambda: f"1/C(999,4{digits(2)})", "+"),
    "roots and logarithms": lambda: repeated(lambda: f"√.{digits(2)}*ln2", "*"),
    "chains": lambda: "=".join(
        f"{n * top}/{n * 997}" for top in [int(digits(2))] for n in range(1, 11)
    ),
    "brackets": lambda: "P(" * 45 + digits(5) + ",(" * 45,
    "words": lambda: f"{'it may be ' * 9}0.{digits(5)}{' I think' * 12}",
    "Chinese numerals": lambda: "零点" + "".join(rng.choices("一二三四五六七八九", k=190)),
}


def hand_in(attempt):
    """Lesson 3, whose questions take turns to get another try. Too few fill a second file."""
    files = []
    while (room := HAND_IN_SIZE - sum(map(len, files))) > 1_000:
        work = Work("deduction", f"S{next(fresh)}", "9B")
        asked = [q for q in outline("deduction").questions.values() if q.kind == "probability"]
        work.questions = {question.id: Answers(question.version) for question in asked}
        room -= len(work.text(HAND_IN))
        for variant in [q.variant(work.student, "9B") for q in asked] * MOST_ATTEMPTS:
            if room > 0 and variant.judge(typed := attempt()).verdict != "right":  # that ends it
                work.questions[variant.template.id].attempts.append(typed)
                room -= len(typed.encode()) + 12
        files.append(work.text(HAND_IN).encode())
    return files


def ordinary_question(n):
    if n % 3 == 0:
        text = "A fair coin has come up heads {n} times running. Which is likelier next?"
        choices = ["Heads", "Tails", "Neither"]
        return {"text": text, "values": {"n": [3, 4, 5]}, "choices": choices, "answer": "Neither"}
    red, blue = f"red{n}", f"blue{n}"
    return {
        "kind": "probability",
        "text": f"A bag has {{{red}}} red and {{{blue}}} blue marbles. Both red?",
        "values": {red: [3, 4, 5, 6, 7], blue: [4, 5, 6, 7, 8]},
        "when": f"{red} != {blue}",
        "answer": f"C({red}, 2) / C({red} + {blue}, 2)",
        "hints": [f"After the first, {{{red} + {blue} - 1}} marbles are left."],
        "mistake": [{"answer": f"({red} / ({red} + {blue}))^2", "label": "Put it back"}],
    }


def numeric(answer, sizes, first=950, **more):
    values = {name: [*range(first, first + n)] for name, n in zip("abcd", sizes, strict=False)}
    return {"kind": "number", "text": "What?", "values": values, "answer": answer} | more


QUESTIONS = {
    "factorials": lambda n: numeric("+".join(["a!/b!*b!/a!"] * 4) + f"+{n}", (30, 30)),
    "powers": lambda n: numeric(f"(a/b)^900*(b/a)^900+{n}", (35, 35)),
    "binomials": lambda n: numeric(f"C(a,500)/C(b,500)+{n}", (35, 35)),
    "roots": lambda n: numeric("+".join(["sqrt(a)*ln(b)"] * 14) + f"+{n}", (12, 12)),
    "long sums": lambda n: numeric("+".join(["a/b"] * 48) + f"+{n}", (12, 12)),
    "formulas in the text": lambda n: numeric("a", (5,), text=f"{{a!/a!+{n}}}" * 150),
    "many values": lambda n: numeric(f"a+{n}", (9, 9, 9), 1),
    "conditions that rarely hold": lambda n: numeric("a", (9, 9, 6), 1, when=f"a*b*c+{n}={n}+1"),
    "conditions on many values": lambda n: numeric("a", (9, 9, 9), 1, when="a + b > c"),
    "slow conditions": lambda n: numeric("a", (25, 25), when=f"a!/b!*b!/a! < {n}"),
    "clues": lambda n: {
        "values": {"a": [1, 2, 3], "b": [*"ABCDEFGH"], "c": [*"ABCDEFGH"]},
        "clues": ["camera:forest {a}"],
        "nest": "{b}",
    },
    "puzzles": lambda n: {"kind": "puzzle", "level": 4, "code": f"code {n}", "text": "Who? " * 15},
}


def quiz(question):
    tables = []
    while len(toml_of("Quiz", tables)) < QUIZ_SIZE and len(tables) < 50:
        tables.append({"id": f"q{len(tables)}"} | question(next(fresh)))
    return [toml_of("Quiz", tables).encode()]


def seconds(job, make):
    """For each byte."""
    best = []
    for _ in range(REPEATS):
        files = make()
        _remembered.cache_clear()
        gc.collect()
        start = time.process_time()
        for data in files:
            with suppress(ValueError):
                job(data)
        best.append((time.process_time() - start) / sum(map(len, files)))
    return min(best)


def compare(title, job, make, ordinary, awkward, size):
    usual = seconds(job, lambda: make(ordinary))
    print(f"{title} of {size // 1000} KB: an ordinary one takes {1000 * usual * size:.0f} ms")
    for name, each in awkward.items():
        print(f"  {name:<28}{seconds(job, lambda each=each: make(each)) / usual:5.1f}", flush=True)


if __name__ == "__main__":
    print(f"Python {platform.python_version()}, {platform.machine()}; CPU time, best of {REPEATS}")
    compare("Hand-ins", lambda d: mark(read_hand_in(d)), hand_in, ordinary_try, TRIES, HAND_IN_SIZE)
    compare(
        "A quiz", lambda d: quiz_from("q.toml", d), quiz, ordinary_question, QUESTIONS, QUIZ_SIZE
    )
