"""The logic puzzles, as questions for practice: one for each level."""

from dataclasses import dataclass

from bigfoot.course.questions import Pick, Problem, Template, puzzle_problem
from bigfoot.course.questions.classic import CLASSIC
from bigfoot.display.argument import argument
from bigfoot.locale import say
from bigfoot.logic.puzzles import LEVELS, make_puzzle


@dataclass(frozen=True)
class PuzzleTemplate(Template):
    @property
    def key(self) -> str:
        return "practice.puzzle"

    @property
    def title(self) -> str:
        return say("practice.puzzle.title", level=self.id)


def _of_level(level: int) -> Template:
    def make(pick: Pick) -> Problem:
        puzzle = make_puzzle(level, f"practice {pick(range(1000))} {pick(range(1000))}", CLASSIC)
        first = puzzle.steps[0].settled
        values = {"nest": min(first.his + first.empty), "n": CLASSIC.hidden}
        return puzzle_problem(
            puzzle.hand, puzzle.clues, CLASSIC, values, lambda: argument(puzzle.steps)
        )

    return PuzzleTemplate("puzzles", str(level), "puzzle", make, section="level")


PUZZLES = tuple(map(_of_level, LEVELS))
