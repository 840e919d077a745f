"""What the server refuses. A school may share one IP address, so nothing is counted by that."""

import time

from bigfoot.files import MEGABYTE
from bigfoot.locale import say

CLASSES = 200
ROSTER_BYTES, PLAN_BYTES = 400_000, 700_000  # the second holds the roster and the quizzes
NAMES = 300  # in a class
DEVICES_OF_A_NAME = 50  # a student may take another laptop from the trolley in each lesson
DEVICES = 5_000  # in a class, counting one that several students share once for each
USUAL_BYTES = 10_000  # a longer message counts as several against an `Allowance`
WORK_BYTES = 300_000  # one student's, in one lesson
DEVICE_BYTES, CLASS_BYTES = 2 * MEGABYTE, 200 * MEGABYTE
COPIES = 20  # of one lesson from one device, where none goes on from another
SOCKETS, SOCKETS_OF_A_DEVICE = 600, 6  # the first is for a class
CLICK_BYTES, UPLOAD_BYTES = 20_000, 10 * MEGABYTE  # a student's message, and a teacher's


class Refusal(ValueError):
    """A request that is not carried out. Its reason is a key under `outbox.refused`."""

    def __init__(self, reason: str, status: int = 403) -> None:
        super().__init__(say(f"outbox.refused.{reason}"))
        self.reason, self.status = reason, status


class Allowance:
    """How much one sender may still send: so much at once, and then so much more each second."""

    def __init__(self, at_once: float = 60, each_second: float = 3) -> None:
        self._most = self._left = at_once
        self._rate, self._counted = each_second, time.monotonic()

    def spend(self, cost: float = 1) -> None:
        before, self._counted = self._counted, time.monotonic()
        self._left = min(self._most, self._left + (self._counted - before) * self._rate)
        if cost > self._left:
            raise Refusal("too_fast", 429)
        self._left -= cost
