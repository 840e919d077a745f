"""A key for each kind of question: it judges what was typed, and writes the answer out."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Literal, NamedTuple

from bigfoot.course import answers
from bigfoot.course.answers.arithmetic import Unclear
from bigfoot.engine.cards import Sensor
from bigfoot.engine.rules import Rules
from bigfoot.locale import clip, fold, paragraph, percent, say

Verdict = Literal["right", "wrong", "unclear"]
Number = int | Fraction


class Judged(NamedTuple):
    verdict: Verdict
    detail: str | None = None  # the mistake's name if it is wrong, the reason if it is unclear


class Key:
    """`mistakes` are the named ones that can be typed, each with what it leads to."""

    @property
    def mistakes(self) -> Mapping[str, Number | str]:
        return {}

    @property
    def fair(self) -> bool:
        """Whether these numbers make a question that is fit to ask."""
        return True

    def typed(self, answer: object) -> str:
        """An answer as it is stored."""
        return str(answer).strip()

    def meaning(self, typed: str) -> object:
        """The same for two ways of writing one answer."""
        return self.typed(typed)

    def judge(self, typed: str) -> Judged:
        raise NotImplementedError

    def why_unclear(self, typed: str) -> str:
        reason = self.judge(typed).detail
        return say(f"unclear.{reason}", typed=clip(typed.strip()), most=answers.LONGEST)

    def reply(self, typed: str, named: str) -> str:
        """What to say of a wrong answer. `named` is the reply to its mistake, if it is one."""
        return named or say("course.wrong")

    def written(self, value: Number | str) -> str:
        """The answer or a mistake, as a printed key gives it."""
        return str(value)


@dataclass(frozen=True)
class NumberKey(Key):
    kind: str
    answer: Fraction
    wrong: Mapping[str, Number] = field(default_factory=dict)
    least_places: int | None = None
    also: tuple[Number, ...] = ()

    @cached_property
    def places(self) -> int:
        """The fewest decimal places that a rounded answer may have."""
        if self.least_places is not None:
            return self.least_places
        return 1 if self.kind == "number" and abs(self.answer) >= 10 else 2

    @cached_property
    def mistakes(self) -> dict[str, Number]:
        """Of two with the same value, the first is kept."""
        kept: dict[str, Number] = {}
        for name, value in self.wrong.items():
            if answers.possible(self.kind, Fraction(value)) and value not in kept.values():
                kept[name] = value
        return kept

    @property
    def distinct(self) -> bool:
        """Whether no mistake could pass for the answer."""
        right = answers.shortened(self.answer, self.kind, self.places)
        return not any(
            value == self.answer or right & answers.shortened(value, self.kind, self.places)
            for value in self.mistakes.values()
        )

    @property
    def fair(self) -> bool:
        return len(self.mistakes) >= 2 and self.distinct

    def meaning(self, typed: str) -> Fraction:
        return answers.read(self.kind, typed)[0].value

    def judge(self, typed: str) -> Judged:
        try:
            forms = answers.read(self.kind, typed)
        except Unclear as unclear:
            return Judged("unclear", unclear.why)
        if "," in typed and answers.as_mixed(typed) == abs(self.answer):
            return Judged("unclear", "two")
        values = [("", self.answer), *(("", value) for value in self.also), *self.mistakes.items()]
        # A mistake that is written properly is not taken for a near miss of the answer.
        for fits in (answers.matches, answers.close):
            found = [
                (bool(name), abs(form.value - value), name)
                for name, value in values
                for form in forms
                if fits(form, Fraction(value), self.kind, self.places)
            ]
            if found:
                return Judged("wrong", name) if (name := min(found)[2]) else Judged("right")
        return Judged("wrong")

    def reply(self, typed: str, named: str) -> str:
        value, places, _ = answers.read(self.kind, typed)[0]
        certain = self.kind == "probability" and value in (0, 1)
        # Said whether or not the answer is close, so that it gives nothing away.
        if self.kind != "count" and places is not None and places < self.places and not certain:
            return paragraph([super().reply(typed, named), say("course.digits", n=self.places)])
        return super().reply(typed, named)

    def written(self, value: Number | str) -> str:
        """3/4 (75%), 6,435, 8.75 or 100/3 (33.3)."""
        exact = Fraction(value)
        if exact.denominator == 1:
            return f"{exact.numerator:,}" if self.kind == "count" else str(exact)
        short = answers.rounded(exact, self.places)
        if self.kind == "probability":
            digits = self.places - 2  # so that the key's percentage would be marked right
            shown = f"{float(short):.{digits}%}" if digits > 0 else percent(exact)
            return say("course.probability", fraction=exact, percent=shown)
        if answers.rounded(exact, 4) == exact:
            return f"{float(exact):.15g}"
        return say("course.probability", fraction=exact, percent=f"{float(short):.{self.places}f}")


@dataclass(frozen=True)
class ChoiceKey(Key):
    answer: str
    choices: tuple[str, ...]

    @property
    def mistakes(self) -> dict[str, str]:
        return {choice: choice for choice in self.choices if choice != self.answer}

    @property
    def fair(self) -> bool:
        return self.answer in self.choices

    def typed(self, answer: object) -> str:
        text = str(answer)[: answers.LONGEST]
        return next((choice for choice in self.choices if fold(choice) == fold(text)), text)

    def judge(self, typed: str) -> Judged:
        if (chosen := self.typed(typed)) not in self.choices:
            return Judged("unclear", "choice")
        return Judged("right") if chosen == self.answer else Judged("wrong", chosen)


@dataclass(frozen=True)
class PuzzleKey(Key):
    """The answer is the one hand that fits the clues."""

    answer: str
    rules: Rules
    clues: tuple[tuple[Sensor, int], ...]

    def typed(self, answer: object) -> str:
        text = "".join(map(str, answer)) if isinstance(answer, Iterable) else str(answer)
        return "".join(sorted(re.sub(r"\band\b|[\W和]", "", fold_words(text)).upper()))

    def judge(self, typed: str) -> Judged:
        hand = self.typed(typed[: answers.LONGEST])
        whole = len(hand) == len(set(hand) & set(self.rules.letters)) == self.rules.hidden
        if not whole:
            return Judged("unclear", "hand")
        return Judged("right" if hand == self.answer else "wrong")

    def why_unclear(self, typed: str) -> str:
        return say("unclear.hand", n=self.rules.hidden)

    def reply(self, typed: str, named: str) -> str:
        hand = self.typed(typed)
        counts = [(sensor, read, self.rules.count(sensor, hand)) for sensor, read in self.clues]
        sensor, reading, count = next(each for each in counts if each[1] != each[2])
        return say("puzzle_answer.breaks", sensor=sensor.title, reading=reading, count=count)


def fold_words(text: str) -> str:
    return " ".join(map(fold, text.split()))
