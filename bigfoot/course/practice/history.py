"""What a student has practised, as it is saved."""

from dataclasses import dataclass, field

from bigfoot.course.work import Answers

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
