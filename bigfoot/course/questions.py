"""A question is a template. A student's name picks its numbers, which makes a variant."""

import hashlib
import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Literal, NamedTuple, TypeVar

from markupsafe import Markup

from bigfoot.course import answers
from bigfoot.course.wording import worded
from bigfoot.locale import ENGLISH, catalogue, clip, fold, percent, say

Kind = Literal["probability", "count", "number", "choice"]
Verdict = Literal["right", "wrong", "unclear"]
Number = int | Fraction
T = TypeVar("T")

HINTS = 2
_DRAWS = 500


class Pick:
    """Choices that look random, but are the same for the same words on every machine."""

    def __init__(self, *words: str, version: int = 1) -> None:
        self.version = version  # of the question that is being drawn
        self._state = json.dumps(words).encode()

    def __call__(self, options: Iterable[T]) -> T:
        """One of the options. Their order matters, so never pass a set."""
        listed = list(options)
        self._state = hashlib.sha256(self._state).digest()
        return listed[int.from_bytes(self._state) % len(listed)]

    def several(self, options: Iterable[T], n: int | None = None) -> list[T]:
        """So many different options; by default all of them, shuffled."""
        left = list(options)
        return [left.pop(self(range(len(left)))) for _ in range(len(left) if n is None else n)]


@dataclass(frozen=True)
class Problem:
    """One set of numbers for a question or a prediction. Nothing in it depends on the language."""

    answer: Number | str  # for a multiple choice, one of `choices`
    values: Mapping[str, object] = field(default_factory=dict)  # for the sentences' placeholders
    mistakes: Mapping[str, Number] = field(default_factory=dict)  # name -> the value it leads to
    choices: tuple[str, ...] = ()
    picture: Callable[[], Markup] | None = None  # shown with the question
    reveal: Callable[[], Markup] | None = None  # shown with the solution
    places: int | None = None  # the fewest decimal places that a rounded answer may have
    also: tuple[Number, ...] = ()  # other values that are right, as by another convention


class Feedback(NamedTuple):
    verdict: Verdict
    message: str
    mistake: str | None = None


class Solution(NamedTuple):
    answer: Number | str
    text: str


@dataclass(frozen=True)
class Template:
    lesson: str
    id: str
    kind: Kind
    make: Callable[[Pick], Problem | None]
    version: int = 1
    outside: bool = False  # set outside the game
    extremes: bool = False  # whether a probability of 0 or 1 is the point of the question
    section: str = "question"
    allowed: tuple[int, ...] = ()  # the tries of each version, where they are not the usual
    earlier: tuple[int, ...] = ()  # the versions before this one, on which old work is marked

    def at(self, version: int) -> "Template | None":
        """This question as it was in that version, if there ever was one."""
        if version == self.version:
            return self
        return replace(self, version=version) if version in self.earlier else None

    def say(self, part: str, values: Mapping[str, object]) -> str:
        """Its words. Those under `v1`, say, stand in for the others in version 1."""
        own = f"{self.key}.v{self.version}.{part}"
        return worded(own if own in catalogue(ENGLISH) else f"{self.key}.{part}", values)

    @property
    def key(self) -> str:
        return f"lesson_{self.lesson}.{self.section}.{self.id}"

    @property
    def title(self) -> str:
        return self.say("title", {})

    @property
    def tries(self) -> int:
        """Within how many attempts a right answer earns the point."""
        if self.allowed:
            return self.allowed[min(self.version, len(self.allowed)) - 1]
        return 1 if self.kind == "choice" else 3

    def mistake_label(self, mistake: str) -> str:
        """A named mistake in a few words, for the teacher."""
        return self.say(f"mistake.{mistake}.label", {})

    def variant(self, student: str = "", class_code: str = "") -> "Variant":
        """This student's numbers: the first that are drawn for them and make a fair question."""
        pick = Pick(fold(student), fold(class_code), self.lesson, self.id, version=self.version)
        for _ in range(_DRAWS):
            if (problem := self.make(pick)) and (variant := Variant(self, problem)).fair:
                return variant
        raise ValueError(say("course.no_variant", question=self.id, n=_DRAWS))


@dataclass(frozen=True)
class Variant:
    """A question with its numbers. It records nothing: the widget, grader and paper all use it."""

    template: Template
    problem: Problem

    @property
    def kind(self) -> Kind:
        return self.template.kind

    @property
    def answer(self) -> Number | str:
        return self.problem.answer

    @cached_property
    def places(self) -> int:
        if self.problem.places is not None:
            return self.problem.places
        return 1 if self.kind == "number" and abs(Fraction(self.answer)) >= 10 else 2

    @cached_property
    def mistakes(self) -> dict[str, Number | str]:
        """The named mistakes that can be typed. Of two with the same value, the first is kept."""
        if self.kind == "choice":
            return {choice: choice for choice in self.problem.choices if choice != self.answer}
        kept: dict[str, Number | str] = {}
        for name, value in self.problem.mistakes.items():
            if answers.possible(self.kind, Fraction(value)) and value not in kept.values():
                kept[name] = value
        return kept

    @property
    def fair(self) -> bool:
        """Whether it is not trivial, knows two mistakes, and lets none of them pass as right."""
        if self.kind == "choice":
            return self.answer in self.problem.choices
        if self.kind == "probability" and self.answer in (0, 1) and not self.template.extremes:
            return False
        right = self._forms(self.answer)
        wrong = [self._forms(value) for value in self.mistakes.values()]
        return len(wrong) >= 2 and not any(right & forms for forms in wrong)

    def _forms(self, value: Number | str) -> set[Fraction]:
        exact = Fraction(value)
        return {exact} | answers.shortened(exact, self.kind, self.places)

    def judge(self, typed: str) -> tuple[Verdict, str | None]:
        """The verdict, with the mistake's name if it is wrong, or the reason if it is unclear."""
        if len(typed) > answers.LONGEST:
            return "unclear", "long"
        if self.kind == "choice":
            chosen = next((c for c in self.problem.choices if fold(c) == fold(typed)), None)
            if chosen is None:
                return "unclear", "choice"
            return ("right", None) if chosen == self.answer else ("wrong", chosen)
        try:
            number = answers.read(self.kind, typed)
        except answers.Unclear as unclear:
            return "unclear", unclear.why
        rights = (Fraction(self.answer), *map(Fraction, self.problem.also))
        if any(answers.matches(number, right, self.kind, self.places) for right in rights):
            return "right", None
        near = [
            (abs(number.value - Fraction(value)), name)
            for name, value in self.mistakes.items()
            if answers.matches(number, Fraction(value), self.kind, self.places)
        ]
        return "wrong", min(near)[1] if near else None

    def same(self, typed: str, other: str) -> bool:
        """Whether two answers are one value, such as 1/2 and 50%, and get one verdict."""
        if self.judge(typed) != self.judge(other):
            return False
        if self.kind == "choice" or self.judge(typed)[0] == "unclear":
            return fold(typed) == fold(other)
        return answers.read(self.kind, typed).value == answers.read(self.kind, other).value

    def check(self, typed: str) -> Feedback:
        verdict, detail = self.judge(typed)
        if verdict == "unclear":
            reason = say(f"unclear.{detail}", typed=clip(typed.strip()), most=answers.LONGEST)
            return Feedback(verdict, reason)
        if verdict == "right":
            return Feedback(verdict, say("course.right"))
        message = self.say(f"mistake.{detail}.reply") if detail else say("course.wrong")
        if self._too_short(typed):
            digits = say("course.digits", n=self.places)
            message = say("list.sentences", first=message, second=digits)
        return Feedback(verdict, message, detail)

    def _too_short(self, typed: str) -> bool:
        # Said whether or not the answer is close, so that it gives nothing away.
        if self.kind not in ("probability", "number"):
            return False
        value, places = answers.read(self.kind, typed)
        certain = self.kind == "probability" and value in (0, 1)
        return places is not None and places < self.places and not certain

    # In words, in the language now spoken. `wording.prose` turns these into HTML.

    def say(self, part: str) -> str:
        answer = self.answer if self.kind in ("choice", "count") else Fraction(self.answer)
        return self.template.say(part, {"answer": answer, **self.problem.values})

    @property
    def text(self) -> str:
        return self.say("text")

    @property
    def picture(self) -> Markup:
        return self.problem.picture() if self.problem.picture else Markup()

    @property
    def choices(self) -> dict[str, str]:
        return {choice: self.say(f"choice.{choice}") for choice in self.problem.choices}

    @property
    def hints(self) -> list[str]:
        return [self.say(f"hint{n + 1}") for n in range(HINTS)]

    @property
    def solution(self) -> Solution:
        return Solution(self.answer, self.say("solution"))

    @property
    def answer_text(self) -> str:
        """The answer as a key prints it: "3/4 (75%)", "252", "68.5", or the choice's words."""
        if isinstance(self.answer, str):
            return self.choices[self.answer]
        value = Fraction(self.answer)
        if value.denominator == 1:
            return f"{value.numerator:,}" if self.kind == "count" else str(value)
        if self.kind == "probability":
            digits = self.places - 2  # so that the key's percentage would be marked right
            shown = f"{float(value):.{digits}%}" if digits > 0 else percent(value)
            return say("course.probability", fraction=value, percent=shown)
        size = max(answers.shortened(abs(value), self.kind, self.places), default=abs(value))
        return f"{float(size if value > 0 else -size):.10g}"
