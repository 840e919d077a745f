"""The puzzle's screen."""

from collections.abc import Callable
from datetime import date
from pathlib import Path

from markupsafe import Markup

from bigfoot.display import grids
from bigfoot.display.cards import rules_title
from bigfoot.display.html import button, flags, notices, select, switch, tag
from bigfoot.display.who import StudentPanel, Who
from bigfoot.engine.cards import Sensor
from bigfoot.engine.rules import Rules, rules_named
from bigfoot.locale import fold, paragraph, say
from bigfoot.logic.puzzles import Puzzle, level_named, make_puzzle
from bigfoot.logic.steps import Step
from bigfoot.table.puzzle import codes, drawing
from bigfoot.table.puzzle.attempts import Attempt, Attempts, adopt
from bigfoot.table.puzzle.solving import PuzzleInPlay

OPENING = ("level", "map", "new", "daily", "code")


def _show(first: bool) -> str | None:
    return "first" if first else None


class PuzzleScreen(StudentPanel):
    """The panel on which a student chooses puzzles and solves them."""

    styles = (*grids.STYLES, "table/puzzle/puzzle.css")
    _in_play: PuzzleInPlay
    records = ("his", "empty", "undo", "clear", "mend", "check", "hint")

    def __init__(self, who: Who, level: int | None, code: object, rules: Rules | None) -> None:
        self._asked = level, code, rules
        self._maps = {name: rules_named(name) for name in codes.PREFIXES}
        self._maps |= {codes.map_of(rules): rules} if rules else {}
        self._student, self._unsaved = who.name, ""
        self._begin(who.folder)
        super().__init__(who)

    # What a notebook may ask

    @property
    def puzzle(self) -> Puzzle:
        return self._in_play.puzzle

    @property
    def clues(self) -> tuple[tuple[Sensor, int], ...]:
        return self.puzzle.clues

    @property
    def hand(self) -> str:
        return self.puzzle.hand

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.puzzle.steps

    @property
    def level(self) -> int:
        return self.puzzle.level

    @property
    def code(self) -> str:
        return self.puzzle.code

    # Which puzzle

    def _begin(self, folder: Path) -> None:
        """Open the puzzle that was asked for; without a code, carry on from the last one."""
        level, code, rules = self._asked
        self._attempts = attempts = Attempts(folder, self._student)
        maps = [codes.map_of(rules)] if rules else self._maps
        last = next((a for a in attempts.all if a.map in maps), None)
        proving = bool(last and last.proving)
        if not last or (code is not None and fold(str(code))):
            puzzle = codes.puzzle_from(code, level, rules)
        elif not last.solved and level in (None, last.level):
            puzzle = make_puzzle(last.level, last.code, self._maps[last.map])
        else:
            puzzle = self._next(level or last.level, self._maps[last.map], proving)
        self._show(puzzle, proving)

    def _next(self, level: int, rules: Rules, proving: bool) -> Puzzle:
        """The last puzzle of this kind that was begun, if it is unfinished; or else a new one."""
        kind = codes.map_of(rules), level, proving
        begun = (a for a in self._attempts.all if not a.blank)
        last = next((a for a in begun if (a.map, a.level, a.proving) == kind), None)
        if last and not last.solved:
            return make_puzzle(level, last.code, rules)
        return codes.puzzle_from(None, level, rules)

    def _show(self, puzzle: Puzzle, proving: bool) -> None:
        self._in_play = PuzzleInPlay(puzzle, self._attempts.at(puzzle, proving))
        self._picked = False
        self.move_on()

    def _open(self, puzzle: Puzzle, proving: bool | None = None) -> None:
        """Show a puzzle that the student chose, and remember it."""
        self._show(puzzle, self._proving if proving is None else proving)
        self._picked = True
        self._store(self._attempts.note_opened)

    @property
    def _proving(self) -> bool:
        return self._in_play.attempt.proving

    def begin_again(self) -> None:
        showing, named = self._in_play, not self._student
        # Someone who opens the class's puzzle and only then gives their name still wants it.
        wanted = self._picked and showing.attempt.blank
        self._student, self._unsaved = self.who.name, ""
        if named:
            adopt(self.who.folder, self._student)
        self._begin(self.who.folder)
        if wanted or (named and (showing.attempt.moves or not self._in_play.attempt.moves)):
            self._open(showing.puzzle, showing.attempt.proving)

    def on_level(self, level: str) -> None:
        self._open(self._next(level_named(level), self.puzzle.rules, self._proving))

    def on_map(self, name: str) -> None:
        self._open(self._next(self.level, self._maps[name], self._proving))

    def on_mode(self, mode: str) -> None:
        self._open(self.puzzle, proving=mode == "prove")

    def on_new(self, _: str) -> None:
        self._open(codes.puzzle_from(None, self.level, self.puzzle.rules))

    def on_daily(self, _: str) -> None:
        self._open(make_puzzle(self.level, codes.today(), self.puzzle.rules))

    def on_code(self, _: str) -> None:
        self._open(codes.puzzle_typed(self._fields.get("code", ""), self.puzzle))

    # Solving it

    def on_fact(self, number: str) -> None:
        self._in_play.choose(self.puzzle.facts[int(number)])

    def handle(self, action: str, value: str) -> None:
        if action not in self.records:
            super().handle(action, value)
        elif not self._in_play.attempt.solved:
            self._move(action, value)

    def _move(self, action: str, nest: str) -> None:
        """Mark a nest, or use a tool. Each tool is a method of the puzzle in play."""
        in_play = self._in_play
        if action in ("his", "empty"):
            in_play.mark(self.puzzle.rules.nest(nest).letter, action)
        else:
            getattr(in_play, action)()
        in_play.look_for_the_end()
        if in_play.attempt.solved:
            self.move_on()
        self._store(self._attempts.save)

    def _store(self, store: Callable[[Attempt], None]) -> None:
        try:
            store(self._in_play.attempt)
            self._unsaved = ""
        except OSError as error:
            self._unsaved = say("saves.failed", why=error)

    # Drawing

    def draw(self) -> Markup:
        in_play, puzzle = self._in_play, self.puzzle
        solved, proving = bool(in_play.attempt.solved), in_play.attempt.proving
        marks = puzzle.answer if solved else in_play.marks
        modes = {"solve": say("puzzle.solve"), "prove": say("puzzle.prove")}
        facts = grids.fact_rows(puzzle.rules, puzzle.facts, marks, in_play.chosen, "fact")
        opened = self._action in OPENING and not self._waiting
        moved = self._action in self.records and not self._waiting
        replied = moved and in_play.reply is not None
        nests = drawing.nest_grid(puzzle.rules, marks, in_play.chosen, live=not solved)
        return tag(
            f"div.bf-box.bf-puzzle{flags(solved=solved)}",
            tag(
                "div.bf-line.bf-puzzle-top",
                drawing.levels(self._attempts, puzzle.level),
                switch(say("puzzle.mode"), modes, "prove" if proving else "solve", "mode"),
            ),
            tag("div", notices([*self._attempts.notices, self._unsaved])),
            tag("div", self.name_check(), data_show=_show(bool(self._waiting))),
            tag(
                "div", self._prompt(), role="status", data_show=_show(solved and (moved or opened))
            ),
            tag(
                "div.bf-puzzle-sides",
                tag("div", facts, data_show=opened),
                tag("div", nests, data_show=opened or replied),
            ),
            drawing.solution(in_play) if solved else self._tools(),
            tag("div.bf-puzzle-reply", self._reply(), role="status", data_show=_show(replied)),
            self._footer(),
        )

    def _prompt(self) -> Markup:
        if self._in_play.attempt.solved:
            return drawing.victory(self._in_play, self._attempts)
        task = "puzzle.task_proving" if self._in_play.attempt.proving else "puzzle.task"
        daily = tag("b", say("puzzle.is_daily"), " ") if self.code == codes.today() else None
        return tag("p.bf-puzzle-task", daily, say(task, n=len(self.hand)))

    def _tools(self) -> Markup:
        in_play = self._in_play
        blank = not in_play.attempt.moves
        return tag(
            "div.bf-line.bf-puzzle-tools",
            button(say("puzzle.undo"), "undo", disabled=blank, data_repeat=True),
            button(say("puzzle.check"), "check", disabled=not in_play.marks)
            if not in_play.attempt.proving
            else None,
            button(say(f"puzzle.hint.{in_play.hint_stage}"), "hint"),
            button(say("puzzle.clear"), "clear", look=".quiet", disabled=blank),
        )

    def _reply(self) -> Markup | None:
        if not (reply := self._in_play.reply):
            return None
        words = tag("p", reply.text) if reply.text else None
        return tag(f"div.bf-notice.{reply.tone}", words, reply.more)

    def _footer(self) -> Markup:
        puzzle, attempts = self.puzzle, self._attempts
        maps = {name: rules_title(rules) for name, rules in self._maps.items()}
        streak = attempts.streak(date.today())
        tally = [say("puzzle.solved", n=attempts.solved())]
        tally += [say("puzzle.streak", n=streak)] if streak else []
        return tag(
            "div.bf-puzzle-foot",
            tag(
                "div.bf-line",
                button(say("puzzle.new"), "new"),
                button(say("puzzle.daily"), "daily"),
                select(
                    maps, codes.map_of(puzzle.rules), data_do="map", aria_label=say("puzzle.map")
                ),
                drawing.code_box(puzzle, data_do="code"),
            ),
            drawing.how_to_play(),
            tag("div.bf-line", self._name(), tag("span.bf-note", paragraph(tally))),
        )

    def _name(self) -> Markup | None:
        """The box is not drawn twice: while a click waits for the name, it is at the top."""
        return None if self._waiting else self.name_line()

    def __repr__(self) -> str:
        return "<Puzzle>"
