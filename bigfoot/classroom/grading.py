"""From a pile of files to each student's marks. No stored score is read, and nothing is run."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from bigfoot.classroom.collect import Found
from bigfoot.classroom.roster.matching import Register
from bigfoot.classroom.roster.reader import Roster, Student
from bigfoot.course.marks import Mark, mark
from bigfoot.course.outlines import Outline, outline
from bigfoot.course.work import Work, read_hand_in
from bigfoot.locale import clip, fold, listing, say

KINDS = ("damaged", "unmatched", "ambiguous", "repeated", "changed", "other_class", "shared")


@dataclass
class HandIn:
    file: str
    lesson: Outline
    work: Work
    marks: dict[str, Mark]

    @property
    def points(self) -> int:
        return sum(each.points for each in self.marks.values())


class Trouble(NamedTuple):
    """A file that the teacher should know about."""

    kind: str  # one of KINDS
    file: str
    why: str


@dataclass
class Gradebook:
    students: list[Student]
    counted: dict[tuple[int, str], HandIn]  # by the student's place in the list, and the lesson
    lessons: list[Outline]
    troubles: list[Trouble]
    notes: list[str]

    @cached_property
    def rows(self) -> list[list[str | int]]:
        """The table of grades, with its headings. No hand-in is a blank, not a zero."""
        fields = ["id", "name", "email"][: 3 if any(s.email for s in self.students) else 2]
        rows: list[list[str | int]] = [[say(f"grades.{field}") for field in fields]]
        rows[0] += [lesson.name for lesson in self.lessons]
        for place, student in enumerate(self.students):
            given = [self.counted.get((place, lesson.name)) for lesson in self.lessons]
            who = [getattr(student, field) for field in fields]
            rows.append(who + [hand_in.points if hand_in else "" for hand_in in given])
        return rows

    def of_lesson(self, lesson: Outline) -> list[tuple[Student, HandIn]]:
        given = ((s, self.counted.get((n, lesson.name))) for n, s in enumerate(self.students))
        return [(student, hand_in) for student, hand_in in given if hand_in]


def grade(found: Iterable[Found], roster: Roster | None) -> Gradebook:
    """Without a roster, the students are whoever handed something in."""
    hand_ins, troubles = [], []
    for file, data in found:
        try:
            hand_ins.append(_marked(file, data))
        except ValueError as error:
            troubles.append(Trouble("damaged", file, str(error)))
    students = roster.students if roster else _authors(hand_ins)
    register = Register(students)
    piles: dict[tuple[int, str], list[HandIn]] = defaultdict(list)
    for hand_in in hand_ins:
        places = register.find(hand_in.work.student)
        if len(places) == 1:
            piles[places[0], hand_in.lesson.name].append(hand_in)
        elif places:
            fitting = listing((students[place] for place in places[:10]), "or")
            troubles.append(_trouble("ambiguous", hand_in, students=fitting))
        else:
            troubles.append(
                _trouble("unmatched", hand_in, "" if hand_in.work.student else "unnamed")
            )
    counted = {}
    for key, pile in piles.items():
        counted[key] = latest = max(pile, key=_lateness)
        for other in (h for h in pile if h is not latest):
            troubles.append(_trouble("repeated", other, file=latest.file, counted=latest.points))
    troubles += _doubts(list(counted.values()))
    troubles.sort(key=lambda trouble: KINDS.index(trouble.kind))
    lessons = sorted({h.lesson.name: h.lesson for h in hand_ins}.values(), key=lambda o: o.number)
    notes = roster.notes if roster else [say("grades.no_roster")]
    return Gradebook(students, counted, lessons, troubles, notes)


def _marked(file: str, data: bytes | str) -> HandIn:
    if isinstance(data, str):
        raise ValueError(data)
    work = read_hand_in(data)
    return HandIn(file, outline(work.lesson), work, mark(work))


def _authors(hand_ins: list[HandIn]) -> list[Student]:
    names = {fold(hand_in.work.student): hand_in.work.student for hand_in in hand_ins}
    return [Student(names[key]) for key in sorted(names) if key]


def _lateness(hand_in: HandIn) -> tuple[bool, str, int]:
    """An empty file is a slip, not a later try. Within one second, more attempts is later."""
    attempts = sum(len(answers.attempts) for answers in hand_in.work.questions.values())
    return attempts > 0, hand_in.work.saved, attempts


def _doubts(counted: list[HandIn]) -> Iterator[Trouble]:
    """About hand-ins that were graded."""
    codes = Counter(fold(hand_in.work.class_code) for hand_in in counted)
    usual = max(codes, key=codes.__getitem__, default="")
    for hand_in in counted:
        known, answered = hand_in.lesson.questions, hand_in.work.questions
        changed = [known[id].title for id, each in hand_in.marks.items() if each.changed]
        changed += [clip(id) for id in answered if id not in known and answered[id].attempts]
        if changed:
            yield _trouble("changed", hand_in, questions=listing(changed[:10]), n=len(changed))
        if early := [
            id for id, each in hand_in.marks.items() if each.points and answered[id].unnamed
        ]:
            yield _trouble("shared", hand_in, n=len(early))
        if fold(hand_in.work.class_code) != usual:
            yield _trouble("other_class", hand_in, code=clip(hand_in.work.class_code))


def _trouble(kind: str, hand_in: HandIn, wording: str = "", **values: object) -> Trouble:
    why = say(
        f"trouble.{wording or kind}",
        student=clip(hand_in.work.student),
        lesson=hand_in.lesson.number,
        points=hand_in.points,
        most=len(hand_in.marks),
        **values,
    )
    return Trouble(kind, hand_in.file, why)
