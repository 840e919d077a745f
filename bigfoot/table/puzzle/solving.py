"""One attempt at one puzzle: what each move does, and what is said in reply."""

from datetime import date
from typing import NamedTuple

from markupsafe import Markup

from bigfoot.display.argument import step_shown
from bigfoot.display.grids import case_shown
from bigfoot.display.html import button, join, tag
from bigfoot.locale import paragraph, say
from bigfoot.logic import coaching
from bigfoot.logic.cases import forced
from bigfoot.logic.facts import Fact, Marks
from bigfoot.logic.puzzles import Puzzle
from bigfoot.logic.steps import Step
from bigfoot.logic.wording import stated
from bigfoot.table.puzzle.attempts import Attempt


class PuzzleMessage(NamedTuple):
    """The message shown under the puzzle after a move."""

    tone: str  # "good", "bad" or ""
    text: str
    more: Markup | None = None


class PuzzleInPlay:
    """The puzzle that is open: it judges each move, records it, and gives hints."""

    def __init__(self, puzzle: Puzzle, attempt: Attempt) -> None:
        self.puzzle, self.attempt = puzzle, attempt
        self.chosen: list[Fact] = []
        self.reply: PuzzleMessage | None = None
        self.hint_stage = 0  # 1: the facts have been shown; 2: the argument too
        self._hinted: Step | None = None
        self._faulted: object = None  # the last slip, so that it counts once

    @property
    def marks(self) -> Marks:
        return self.attempt.marks.only(self.puzzle.rules.letters)

    def choose(self, fact: Fact) -> None:
        if not self.hint_stage:
            self.reply = None
        if fact in self.chosen:
            self.chosen.remove(fact)
        else:
            self.chosen.append(fact)

    def mark(self, nest: str, mark: str) -> None:
        """Mark a nest "his" or "empty". The same mark again rubs it out."""
        claim = Marks.pencilled([(nest, mark)])
        if self.marks.only(nest) == claim:
            self._move(nest, "")
        elif not self.attempt.proving:
            self._move(nest, mark)
        elif not self.chosen:
            self.reply = PuzzleMessage("", say("puzzle.pick_first"))
        else:
            self._prove(claim, mark)

    def undo(self) -> None:
        del self.attempt.moves[-1:]
        self._quiet()

    def clear(self) -> None:
        self.attempt.moves.clear()
        self.chosen = []
        self._quiet()

    def mend(self) -> None:
        """Rub out the wrong marks."""
        for nest in self.marks.against(self.puzzle.answer).letters:
            self.attempt.moves.append((nest, ""))
        self.chosen = []
        self._quiet()

    def check(self) -> None:
        self._quiet()
        if self.marks.against(self.puzzle.answer):
            self._trace()
        else:
            self.reply = PuzzleMessage("good", say("puzzle.all_right", n=len(self.marks)))

    def hint(self) -> None:
        """First the facts to look at, then the argument, then the move."""
        if self.marks.against(self.puzzle.answer):
            self.check()
            return
        if not (step := self._hinted or coaching.next_step(self.puzzle, self.marks)):
            return
        self.attempt.hints += 1
        self._hinted, self.chosen, self.hint_stage = step, list(step.facts), self.hint_stage + 1
        if self.hint_stage == 1:
            self.reply = PuzzleMessage("", coaching.where_to_look(step))
        elif self.hint_stage == 2:
            self.reply = PuzzleMessage("", "", step_shown(step, conclusion=False))
        else:
            for nest in step.settled.without(self.marks.letters).letters:
                self.attempt.moves.append((nest, step.settled.on(nest)))
                self.attempt.proved(nest, "hint")
            self._quiet()
            self.chosen, self.reply = [], PuzzleMessage("", "", step_shown(step))

    def _quiet(self) -> None:
        self.reply, self._hinted, self.hint_stage = None, None, 0

    def _move(self, nest: str, mark: str) -> None:
        self.attempt.moves.append((nest, mark))
        # A hint stays while the student is carrying it out.
        settled = self._hinted.settled if self._hinted else Marks()
        following = mark and self.marks.only(nest) == settled.only(nest)
        if not (following and settled.without(self.marks.letters)):
            self.chosen = [] if following else self.chosen
            self._quiet()
        self.chosen = [f for f in self.chosen if {*f.counted} - {*self.marks.letters}]
        if mark == "his":
            self._judge_whole_hand()

    def look_for_the_end(self) -> None:
        """After any move, since taking a sixth mark away can leave the right five."""
        if self.marks.his == self.puzzle.hand:
            self.attempt.solved, self.chosen = date.today(), []
            self._quiet()

    def _judge_whole_hand(self) -> None:
        puzzle, his = self.puzzle, self.marks.his
        if len(his) == len(puzzle.hand) and his != puzzle.hand:
            self._quiet()
            self._slip(his)
            self.chosen = [next(fact for fact in puzzle.facts if not fact.fits(his))]
            self.reply = PuzzleMessage("bad", coaching.misfit(self.chosen, his))

    def _slip(self, what: object) -> None:
        self.attempt.slips += what != self._faulted
        self._faulted = what

    def _trace(self) -> None:
        puzzle, marks = self.puzzle, self.marks
        self._slip(marks.against(puzzle.answer))
        mend = tag("p", button(say("puzzle.mend"), "mend"))
        if fact := coaching.broken(puzzle.facts, marks):
            self.chosen = [fact]
            self.reply = PuzzleMessage("bad", coaching.breach(fact, marks), mend)
            return
        step = coaching.trace(puzzle, marks)
        text = say("puzzle.traced", marks=stated(step.settled.opposite()))
        self.chosen = list(step.facts)
        self.reply = PuzzleMessage("bad", text, join(step_shown(step), mend))

    def _prove(self, claim: Marks, mark: str) -> None:
        puzzle, facts, nest = self.puzzle, self.chosen, claim.letters
        if marked := self.marks.only(nest):
            self.reply = PuzzleMessage("", say("puzzle.already", marks=stated(marked)))
            return
        known = self.marks
        if (case := coaching.counterexample(puzzle, facts, known, claim)) is not None:
            self._quiet()
            self._slip((claim, tuple(facts)))
            values = {"claim": stated(claim), "instead": stated(claim.opposite())}
            sentences = [say("puzzle.not_forced", **values, n=len(facts))]
            if len(case) != len(puzzle.hand):
                sentences.append(say("puzzle.no_total", n=len(case)))
            shown = case_shown(puzzle.rules, case, facts, nest)
            self.reply = PuzzleMessage("bad", paragraph(sentences), shown)
            return
        step, long = coaching.proof(facts, known, claim), len(facts) > puzzle.level
        hinted = self._hinted and self._hinted.settled.only(nest)
        self.attempt.proved(nest, "hint" if hinted else "long" if long else "")
        self._move(nest, mark)
        sentences = [say("puzzle.proved", marks=stated(claim))]
        if long:
            sentences.append(say("puzzle.long", facts=len(facts), n=puzzle.level))
        elif step and len(step.facts) < len(facts):
            sentences.append(say("puzzle.fewer"))
        if forced(facts, self.marks, puzzle.answer.without(self.marks.letters)):
            # The argument would give the rest away, so it waits for the last of them.
            self.reply = PuzzleMessage("good", paragraph([*sentences, say("puzzle.more_here")]))
        else:
            self.chosen = []
            self.reply = PuzzleMessage(
                "good", paragraph(sentences), step_shown(step) if step else None
            )
