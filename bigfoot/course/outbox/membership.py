"""What a device remembers of a student in a live class, and which of their work is its own."""

import hashlib
from copy import deepcopy
from dataclasses import dataclass, field, replace
from pathlib import Path

from bigfoot.course.outlines import Outline
from bigfoot.course.store.merging import merge, supersedes
from bigfoot.course.store.progress import ProgressFile
from bigfoot.course.work import HAND_IN, Work, read_hand_in
from bigfoot.course.work.json_file import JsonFile

FORMAT, VERSION = "bigfoot live student", 1
PARTS = ("questions", "predictions", "exercises", "code", "hunts", "shelved")


@dataclass
class Membership:
    """What a device remembers of one student in one live class. Each dict is by lesson."""

    student: str = ""
    secret: str = ""  # by which the server knows this device
    confirmed: dict[str, str] = field(default_factory=dict)  # a digest of what the server has
    # The work just before and just after other devices' was added, so that it can be taken out.
    before: dict[str, str] = field(default_factory=dict)
    after: dict[str, str] = field(default_factory=dict)
    tests: list[str] = field(default_factory=list)  # those of these lessons that are tests

    def own(self, work: Work) -> Work:
        """The work without what came from other devices and has not been touched since."""
        if work.lesson not in self.after:
            return work
        before, after = (_work(each[work.lesson]) for each in (self.before, self.after))
        if all(getattr(work, part) == getattr(after, part) for part in (*PARTS, "ended")):
            return before
        if work.lesson in self.tests:  # a sitting counts only whole
            return work
        own = replace(work, lost_elsewhere=before.lost_elsewhere)
        for part in PARTS:
            now, then, mine = (getattr(each, part) for each in (work, after, before))
            changed = {id: each for id, each in now.items() if each != then.get(id)}
            setattr(own, part, mine | changed)
        return own


class MembershipFile(JsonFile[Membership]):
    """Where a device keeps a `Membership`."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, Membership, FORMAT, VERSION)

    def enrol(self, student: str, secret: str) -> None:
        def fill(member: Membership) -> None:
            if not member.secret:  # or another notebook in the folder was first
                member.student, member.secret = student, secret

        self.change(fill)

    def take_in(
        self, progress: ProgressFile, outline: Outline, own: list[Work], others: list[Work]
    ) -> bool:
        """Add the server's copies of this device's work, and the others'. True if that changed it.

        What was taken from a device that is not among the others any more is taken out again.
        """
        was, lesson = progress.read(), outline.name
        before = _joined(self.read().own(was), own, outline)
        after = _joined(before, others, outline)

        def note(member: Membership) -> None:
            member.tests = sorted({*member.tests, *[lesson] * outline.test})
            for kept, work in ((member.before, before), (member.after, after)):
                kept.pop(lesson, None)
                kept |= {} if after is before else {lesson: work.text(HAND_IN)}

        if others or lesson in self.read().after:
            self.change(note)
        if digest_of(after) == digest_of(was):
            return False
        seen = deepcopy(was)
        # Another notebook may have saved something in this instant.
        progress.change(
            lambda work: work.take(deepcopy(after)) if work == seen else progress.add(work, after)
        )
        return True


def _joined(work: Work, others: list[Work], outline: Outline) -> Work:
    """A test that is being sat here is not swapped for one that is still open elsewhere."""
    others = [other for other in others if not supersedes(work, other)]
    if outline.test and work.begun:
        others = [other for other in others if other.ended or supersedes(other, work)]
    return merge([work, *others], outline).work if others else work


def _work(text: str) -> Work:
    return read_hand_in(text.encode())


def digest_of(work: Work) -> str:
    done = [getattr(work, part) for part in (*PARTS, "ended")]
    return hashlib.sha256(repr(done).encode()).hexdigest()[:16]
