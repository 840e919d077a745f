"""What a student has practised, and the file that it is saved in."""

import json
from dataclasses import asdict, dataclass, field

from bigfoot.course.work import VERSION, Answers, by_name, read_answers, read_json, typed
from bigfoot.course.work.kept import Kept

FORMAT = "bigfoot practice"
MOST_RESULTS = 10


@dataclass
class Record:
    """The practice of one idea."""

    results: list[bool] = field(default_factory=list)  # right at the first try, with no hint
    seen: int = 0  # the turn at which it last came up


@dataclass
class Dealt:
    """A question as it stands on some screen."""

    idea: str
    draw: int  # picks its numbers
    answers: Answers


@dataclass
class History:
    turn: int = 0  # how many questions the practice page has moved on from
    ideas: dict[str, Record] = field(default_factory=dict)
    dealt: dict[str, Dealt] = field(default_factory=dict)  # by where it is shown

    def note(self, idea: str, *results: bool) -> None:
        record = self.ideas.setdefault(idea, Record())
        record.results, record.seen = [*record.results, *results][-MOST_RESULTS:], self.turn


class HistoryFile(Kept[History]):
    def parse(self, data: bytes | None) -> History:
        if data is None:
            return History()
        whole = read_json(data, FORMAT)
        ideas, dealt = by_name(whole.get("ideas"), _record), by_name(whole.get("dealt"), _dealt)
        return History(typed(whole.get("turn"), int), ideas, dealt)

    def text(self, contents: History) -> str:
        whole = {"format": FORMAT, "version": VERSION, **asdict(contents)}
        return json.dumps(whole, ensure_ascii=False) + "\n"


def _record(stored: object) -> Record:
    entry = typed(stored, dict)
    results = [typed(result, bool) for result in typed(entry.get("results"), list)]
    return Record(results, typed(entry.get("seen"), int))


def _dealt(stored: object) -> Dealt:
    entry = typed(stored, dict)
    idea, draw = typed(entry.get("idea"), str), typed(entry.get("draw"), int)
    return Dealt(idea, draw, read_answers(entry.get("answers")))
