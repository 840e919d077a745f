"""A key for each kind of question: it judges what was typed, and writes the answer out."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import count
from typing import Literal, NamedTuple

from bigfoot.course import answers
from bigfoot.course.answers.arithmetic import Approximate, Unclear, round_half_up
from bigfoot.engine.cards import Sensor
from bigfoot.engine.rules import Rules
from bigfoot.locale import clip, fold, paragraph, percent, say

Verdict = Literal["right", "wrong", "unclear"]
Number = int | Fraction
Fits = Callable[[answers.Typed, Number, str, int], bool]


class Judged(NamedTuple):
    verdict: Verdict
    detail: str | None = None  # the mistake's name if it is wrong, the reason if it is unclear


class Rounding(NamedTuple):
    """How a teacher may have rounded an answer."""

    places: int
    short: bool = False  # as 0.36 is, which is likely to be exact


class Key:
    """Judges what a student typed for one question, and writes its answer out."""

    @property
    def mistakes(self) -> Mapping[str, Number | str]:
        """The named ones that can be typed, each with the answer that it leads to."""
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

    def doubt(self, typed: str) -> str | None:
        """Why a new answer has to be typed again, if it has."""
        verdict, reason = self.judge(typed)
        return reason if verdict == "unclear" else None

    def why_unclear(self, typed: str) -> str:
        return say(f"unclear.{self.doubt(typed)}", typed=clip(typed.strip()), most=answers.LONGEST)

    def reply(self, typed: str, named: str) -> str:
        """What to say of a wrong answer. `named` is the reply to its mistake, if it is one."""
        return named or say("course.wrong")

    def written(self, value: Number | str) -> str:
        """The answer or a mistake, as a printed key gives it."""
        return str(value)


@dataclass(frozen=True)
class NumberKey(Key):
    """For a probability, a count or any number."""

    kind: str
    answer: Number
    wrong: Mapping[str, Number] = field(default_factory=dict)
    least_places: int | None = None
    also: tuple[Number, ...] = ()
    tolerance: Number | None = None  # how far off an answer may be, in place of the usual rules
    rounded: Mapping[Number, Rounding] = field(default_factory=dict)  # the answers that may be

    @cached_property
    def places(self) -> int:
        """The fewest decimal places that a rounded answer may have."""
        if self.least_places is not None:
            return self.least_places
        if self.tolerance:
            return next(n for n in count(1) if self.tolerance >= Fraction(1, 2 * 10**n))
        return 1 if self.kind == "number" and answers.gap(self.answer) >= 10 else 2

    @cached_property
    def mistakes(self) -> dict[str, Number]:
        """Of two with the same value, the first is kept."""
        kept: dict[str, Number] = {}
        for name, value in self.wrong.items():
            if answers.possible(self.kind, value) and value not in kept.values():
                kept[name] = value
        return kept

    def apart(self, value: Number) -> bool:
        """Whether a mistake with this value could not pass for a right answer."""
        if self.tolerance is not None:
            return answers.gap(value, self.answer) > self.tolerance
        mine, its = (answers.shortened(v, self.kind, self.places) for v in (self.answer, value))
        return value != self.answer and not mine & its

    @property
    def distinct(self) -> bool:
        return all(map(self.apart, self.mistakes.values()))

    @property
    def fair(self) -> bool:
        return len(self.mistakes) >= 2 and self.distinct

    def meaning(self, typed: str) -> Fraction:
        return answers.read(self.kind, typed)[0].value

    def doubt(self, typed: str) -> str | None:
        try:
            answers.read(self.kind, typed, new=True)
        except Unclear as unclear:
            return super().doubt(typed) or unclear.why
        return super().doubt(typed)

    def judge(self, typed: str) -> Judged:
        try:
            forms = answers.read(self.kind, typed)
        except Unclear as unclear:
            return Judged("unclear", unclear.why)
        if "," in typed and answers.as_mixed(typed) == abs(self.answer):
            return Judged("unclear", "two")
        rights = [("", value) for value in (self.answer, *self.also)]
        wrongs = list(self.mistakes.items())
        # A mistake that is written properly is not taken for a near miss of the answer.
        rules: list[tuple[Fits, list[tuple[str, Number]]]] = [
            (answers.matches, rights + wrongs),
            (answers.close, rights + wrongs),
            (self._rounds_to, [right for right in rights if right[1] in self.rounded]),
        ]
        if self.tolerance is not None:
            rules = [(self._within, rights), (answers.matches, wrongs), (self._within, wrongs)]
        for fits, values in rules:
            found = [
                (bool(name), abs(form.value - value), name)
                for name, value in values
                for form in forms
                if fits(form, value, self.kind, self.places)
            ]
            if found:
                return Judged("wrong", name) if (name := min(found)[2]) else Judged("right")
        return Judged("wrong")

    def _within(self, typed: answers.Typed, value: Number, kind: str, places: int) -> bool:
        near = abs(typed.value - value) <= (self.tolerance or 0)
        return (near and not typed.rounded) or answers.matches(typed, value, "count", places)

    def _rounds_to(self, typed: answers.Typed, value: Number, kind: str, places: int) -> bool:
        """1/6 is what the key 0.167 was rounded from. 1/70 is too far from 0.01 to be that."""
        (digits, short), below = self.rounded[value], typed.value.denominator
        simpler = 36 % below == 0 and 2 * below <= value.denominator  # as 4/9 is than 0.44
        rounds = value * 10**digits in answers.shortened(typed.value, kind, digits)
        cut = round_half_up(typed.value, digits) != value  # as 2/3 is to 0.666, but not to 0.66
        fine = typed.places > digits if typed.places else simpler or not short
        near = abs(typed.value - value) * (500 if cut else 10) <= answers.gap(value)
        return rounds and fine and near and not typed.rounded

    def reply(self, typed: str, named: str) -> str:
        value, places, _ = answers.read(self.kind, typed)[0]
        certain = self.kind == "probability" and value in (0, 1)
        # Said whether or not the answer is close, so that it gives nothing away.
        if self.kind != "count" and places is not None and places < self.places and not certain:
            return paragraph([super().reply(typed, named), say("course.digits", n=self.places)])
        return super().reply(typed, named)

    def written(self, value: Number | str) -> str:
        """3/4 (75%), 6,435, 8.75, 100/3 (33.3) or 2.1908…"""
        exact = value if isinstance(value, Fraction) else Fraction(value)
        long = isinstance(exact, Approximate) or exact.denominator > 10**12
        if long or exact in self.rounded:
            return answers.decimal(exact, max(self.places, 4))
        if exact.denominator == 1:
            return f"{exact.numerator:,}" if self.kind == "count" else str(exact)
        short = round_half_up(exact, self.places)
        if self.kind == "probability":
            digits = self.places - 2  # so that the key's percentage would be marked right
            shown = f"{float(short):.{digits}%}" if digits > 0 else percent(exact)
            return say("course.probability", fraction=exact, percent=shown)
        if answers.places_of(exact, 4):
            return answers.decimal(exact)
        return say("course.probability", fraction=exact, percent=f"{float(short):.{self.places}f}")


@dataclass(frozen=True)
class ChoiceKey(Key):
    """For a multiple choice."""

    answer: str
    choices: tuple[str, ...]
    also: tuple[str, ...] = ()  # other choices that are right

    @property
    def mistakes(self) -> dict[str, str]:
        return {
            choice: choice for choice in self.choices if choice not in (self.answer, *self.also)
        }

    @property
    def fair(self) -> bool:
        return self.answer in self.choices

    def typed(self, answer: object) -> str:
        text = str(answer)[: answers.LONGEST]
        return choice_named(text, self.choices) or text

    def judge(self, typed: str) -> Judged:
        if (chosen := self.typed(typed)) not in self.choices:
            return Judged("unclear", "choice")
        return Judged("right") if chosen in (self.answer, *self.also) else Judged("wrong", chosen)


def choice_named(typed: str, choices: Sequence[str]) -> str | None:
    """Letter case matters only where it tells two choices apart, as with Gg and gg."""
    if (text := " ".join(typed.split())) in choices:
        return text
    alike = [choice for choice in choices if fold(choice) == fold(typed)]
    return alike[0] if len(alike) == 1 else None


@dataclass(frozen=True)
class PuzzleKey(Key):
    """The answer is the one hand that fits the clues."""

    answer: str
    rules: Rules
    clues: tuple[tuple[Sensor, int], ...]

    def typed(self, answer: object) -> str:
        text = "".join(map(str, answer)) if isinstance(answer, Iterable) else str(answer)
        words = " ".join(map(fold, text.split()))
        return "".join(sorted(re.sub(r"\band\b|[\W和]", "", words).upper()))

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
