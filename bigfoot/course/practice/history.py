"""What a student has practised, and the file that it is saved in."""

import json
from dataclasses import asdict, dataclass, field

from bigfoot.course.work import Answers, by_name, read_json, typed
from bigfoot.course.work.json_file import JsonFile

FORMAT, VERSION = "bigfoot practice", 1
MOST_RESULTS = 10


@dataclass
class IdeaRecord:
    """How the practice of one idea has gone so far."""

    results: list[bool] = field(default_factory=list)  # right at the first try, with no hint
    seen: int = 0  # the turn at which it last came up


@dataclass
class OpenQuestion:
    """A practice question that is on some screen, with the answers given to it so far."""

    idea: str
    draw: int  # picks its numbers
    answers: Answers


@dataclass
class History:
    """All that one student has practised."""

    turn: int = 0  # how many questions the practice page has moved on from
    ideas: dict[str, IdeaRecord] = field(default_factory=dict)
    dealt: dict[str, OpenQuestion] = field(default_factory=dict)  # by where it is shown

    def note(self, idea: str, *results: bool) -> None:
        record = self.ideas.setdefault(idea, IdeaRecord())
        record.results, record.seen = [*record.results, *results][-MOST_RESULTS:], self.turn


class HistoryFile(JsonFile[History]):
    """The file that a student's practice is saved in."""

    def parse(self, data: bytes | None) -> History:
        if data is None:
            return History()
        whole = read_json(data, FORMAT, VERSION)
        ideas, dealt = by_name(whole.get("ideas"), _record), by_name(whole.get("dealt"), _dealt)
        return History(typed(whole.get("turn"), int), ideas, dealt)

    def text(self, contents: History) -> str:
        whole = {"format": FORMAT, "version": VERSION, **asdict(contents)}
        return json.dumps(whole, ensure_ascii=False) + "\n"


def _record(stored: object) -> IdeaRecord:
    entry = typed(stored, dict)
    results = [typed(result, bool) for result in typed(entry.get("results"), list)]
    return IdeaRecord(results, typed(entry.get("seen"), int))


def _dealt(stored: object) -> OpenQuestion:
    entry = typed(stored, dict)
    idea, draw = typed(entry.get("idea"), str), typed(entry.get("draw"), int)
    done = typed(entry.get("answers"), dict)
    attempts = [typed(attempt, str) for attempt in typed(done.get("attempts"), list)]
    opened = None if done.get("solution_after") is None else typed(done["solution_after"], int)
    version, hints = typed(done.get("version"), int), typed(done.get("hints"), int)
    return OpenQuestion(idea, draw, Answers(version, attempts, hints, opened))
