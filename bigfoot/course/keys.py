"""A key for each kind of question: it judges what was typed, and writes the answer out."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from string import ascii_lowercase
from typing import Literal, NamedTuple

from bigfoot.course import answers
from bigfoot.course.arithmetic import Unclear
from bigfoot.engine.cards import Sensor
from bigfoot.engine.rules import Rules
from bigfoot.locale import clip, fold, listing, paragraph, percent, say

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
        right = self._forms(self.answer)
        return all(right.isdisjoint(self._forms(value)) for value in self.mistakes.values())

    @property
    def fair(self) -> bool:
        return len(self.mistakes) >= 2 and self.distinct

    def _forms(self, value: Number) -> set[Fraction]:
        return {Fraction(value)} | answers.shortened(Fraction(value), self.kind, self.places)

    def meaning(self, typed: str) -> Fraction:
        return answers.read(self.kind, typed)[0].value

    def judge(self, typed: str) -> Judged:
        try:
            forms = answers.read(self.kind, typed)
        except Unclear as unclear:
            return Judged("unclear", unclear.why)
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


@dataclass(frozen=True)
class Box:
    """One of a question's several boxes.

    `follows` works it out from what is in the earlier boxes, given by their names. That is how a
    slip that was carried forward is told from a new one.
    """

    answer: Number
    kind: Literal["probability", "count", "number"] = "probability"
    follows: Callable[[Mapping[str, Fraction]], Number] | None = None
    mistakes: Mapping[str, Number] = field(default_factory=dict)
    places: int | None = None
    decimal: bool = False  # the question gives decimals, so the solution does too

    @cached_property
    def key(self) -> NumberKey:
        return NumberKey(self.kind, Fraction(self.answer), self.mistakes, self.places)

    @property
    def written(self) -> str:
        return f"{float(self.answer):.10g}" if self.decimal else str(self.answer)

    def following(self, earlier: Mapping[str, Fraction]) -> Fraction:
        try:
            return Fraction(self.follows(earlier) if self.follows else self.answer)
        except ZeroDivisionError:
            return self.key.answer


@dataclass(frozen=True)
class BoxesKey(Key):
    """An answer is the boxes' texts in order, with semicolons between them."""

    boxes: Mapping[str, Box]

    @property
    def letters(self) -> dict[str, str]:
        return dict(zip(self.boxes, ascii_lowercase, strict=False))

    def typed(self, answer: object) -> str:
        if isinstance(answer, Mapping):
            answer = [answer.get(name, "") for name in self.boxes]
        if isinstance(answer, str) or not isinstance(answer, Iterable):
            return str(answer).strip()
        return "; ".join(str(text).strip().replace(";", "；") for text in answer)

    def texts(self, typed: str) -> dict[str, str]:
        if typed.startswith("(a)"):  # as a printed key has it
            typed = ";".join(re.split(r"[;；,]?\s*\([a-z]\)", typed)[1:])
        parts = [text.strip() for text in typed.split(";", len(self.boxes) - 1)]
        return dict(zip(self.boxes, [*parts, *[""] * len(self.boxes)], strict=False))

    @cached_property
    def mistakes(self) -> dict[str, str]:
        """Each is made in the first box that knows it, and carried forward from there."""
        made: dict[str, str] = {}
        for mistake in dict.fromkeys(m for box in self.boxes.values() for m in box.key.mistakes):
            values: dict[str, Fraction] = {}
            for name, box in self.boxes.items():
                values[name] = Fraction(box.key.mistakes.get(mistake, box.following(values)))
                if not answers.possible(box.kind, values[name]):
                    values[name] = box.key.answer
            made[mistake] = self.typed(values)
        return made

    @property
    def fair(self) -> bool:
        return all(box.key.distinct for box in self.boxes.values()) and len(self.mistakes) >= 2

    def meaning(self, typed: str) -> dict[str, Fraction]:
        return {
            name: self.boxes[name].key.meaning(text) for name, text in self.texts(typed).items()
        }

    def _each(self, typed: str) -> dict[str, Judged]:
        return {name: self.boxes[name].key.judge(text) for name, text in self.texts(typed).items()}

    def states(self, typed: str) -> dict[str, str]:
        """For each box of a clear answer: "right", "wrong", or "carried" from an earlier slip."""
        values: dict[str, Fraction] = {}
        states = {}
        for name, text in self.texts(typed).items():
            box = self.boxes[name]
            carried = NumberKey(box.kind, box.following(values), least_places=box.key.places)
            if box.key.judge(text).verdict == "right":
                states[name], values[name] = "right", box.key.answer
            else:
                states[name] = "carried" if carried.judge(text).verdict == "right" else "wrong"
                values[name] = box.key.meaning(text)
        return states

    def judge(self, typed: str) -> Judged:
        each = self._each(typed)
        if unclear := [judged for judged in each.values() if judged.verdict == "unclear"]:
            return unclear[0]
        slips = [each[name] for name, state in self.states(typed).items() if state == "wrong"]
        return next((slip for slip in slips if slip.detail), slips[0] if slips else Judged("right"))

    def why_unclear(self, typed: str) -> str:
        texts = self.texts(typed)
        if empty := [self.letters[name] for name, text in texts.items() if not text]:
            return say("boxes.empty", boxes=listing(empty), n=len(empty))
        name = next(name for name, each in self._each(typed).items() if each.verdict == "unclear")
        why = self.boxes[name].key.why_unclear(texts[name])
        return say("boxes.unclear", box=self.letters[name], why=why)

    def reply(self, typed: str, named: str) -> str:
        states, said = self.states(typed), {"wrong": "", "named": named, "carried": ""}
        for state in ("wrong", "carried"):
            if these := [self.letters[name] for name in states if states[name] == state]:
                said[state] = say(f"boxes.{state}", boxes=listing(these), n=len(these))
        return paragraph(filter(None, said.values()))

    def written(self, value: Number | str) -> str:
        pairs = zip(self.letters.values(), self.texts(str(value)).values(), strict=True)
        return say("list.semicolon").join(f"({letter})\u00a0{text}" for letter, text in pairs)
