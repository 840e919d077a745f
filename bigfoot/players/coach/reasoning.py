"""What could be proved at each chance to guess, beside what she marked and did. It is exact."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bigfoot.engine.belief import Belief
from bigfoot.engine.events import Guess
from bigfoot.engine.view import Moment
from bigfoot.locale import listing, paragraph, say
from bigfoot.logic import Step, explain
from bigfoot.logic.explanations import certain, revealed
from bigfoot.logic.facts import Marks


class Stroke(NamedTuple):
    """A nest marked as his or empty, just before this moment of the game's history."""

    moment: int
    nest: str
    mark: str


def pencilled(strokes: Iterable[Stroke], moment: int, belief: Belief) -> Marks:
    """The marks as they stood then, on the nests that had not been turned over."""
    so_far = Marks.pencilled((s.nest, s.mark) for s in strokes if s.moment <= moment)
    return so_far.without(revealed(belief.clues).letters)


def provable(belief: Belief) -> Marks:
    """The nests that the clues settle, among those that have not been turned over."""
    return certain(belief).without(revealed(belief.clues).letters)


def easiest(belief: Belief, nests: str, known: str = "") -> str:
    """Of these provable nests, the one with the least to its argument; "" if there are none."""

    def effort(nest: str) -> int:
        return sum(len(step.facts) ** 2 for step in explain(belief, nest, known))

    return min(nests, key=effort, default="")


@dataclass(frozen=True)
class Reasoning:
    """What could be proved at one chance to guess, and what she marked and guessed."""

    round: int
    belief: Belief
    marked: Marks
    guess: str  # "" if she made none
    hit: bool
    can_win: bool

    @property
    def proved(self) -> Marks:
        return provable(self.belief)

    @property
    def needless_risk(self) -> bool:
        """Whether a nest could be proved his, and she guessed some other nest or none."""
        return bool(self.proved.his) and self.guess not in [*self.proved.his]

    @property
    def missed(self) -> str:
        """The nest whose argument would have helped her most, or "" if she missed none."""
        proved, marked = self.proved, self.marked
        overlooked = proved.without(marked.letters + self.guess)
        wanted = (
            proved.only(self.guess).empty,
            overlooked.his if self.needless_risk else "",
            marked.against(proved).letters,
            overlooked.letters if marked else "",  # with no marks, she may have seen them all
        )
        return easiest(self.belief, next(filter(None, wanted), ""))

    @property
    def argument(self) -> tuple[Step, ...]:
        return explain(self.belief, missed) if (missed := self.missed) else ()

    @property
    def text(self) -> str:
        """What her guess and her marks come to, beside what could be proved."""
        proved, guess = self.proved, self.guess
        sentences = [] if self.can_win else [say("reasoning.too_late")]
        if guess and not self.belief.probability(guess):
            sentences.append(say("reasoning.impossible", nest=guess))
        if self.needless_risk:
            sentences.append(risk_told(proved.his, guessed=bool(guess)))
        elif guess in [*proved.his] and self.can_win:
            sentences.append(say("reasoning.certain", nest=guess))
        elif not proved.his:
            sentences.append(say("reasoning.none_certain"))
        wrong = self.marked.against(proved).letters
        hunches = self.marked.without(proved.letters).letters
        for key, nests in (("wrong", wrong), ("hunches", hunches)):
            if nests:
                sentences.append(say(f"reasoning.{key}", nests=listing(nests), n=len(nests)))
        return paragraph(sentences)


def risk_told(his: str, guessed: bool) -> str:
    key = "reasoning.gamble" if guessed else "reasoning.passed"
    return say(key, nests=listing(his), n=len(his))


def reasoning(history: Sequence[Moment], strokes: Sequence[Stroke] = ()) -> tuple[Reasoning, ...]:
    """Each round's first guess or pass, and each second guess."""
    found = []
    for number, (before, move, after) in enumerate(history):
        guess = move.nest if isinstance(move, Guess) else ""
        if guess or (before.step == "guess" and move and move.kind == "pass"):
            marked = pencilled(strokes, number, before.belief)
            hit = after.to_find < before.to_find
            found.append(Reasoning(before.round, before.belief, marked, guess, hit, before.can_win))
    return tuple(found)
