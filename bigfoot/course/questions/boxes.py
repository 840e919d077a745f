"""Questions with several boxes, in which a slip that is carried forward counts once."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from string import ascii_lowercase
from typing import Literal

from bigfoot.course import answers
from bigfoot.course.questions.keys import Judged, Key, Number, NumberKey
from bigfoot.locale import listing, paragraph, say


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
            return Fraction(self.answer)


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
                    values[name] = Fraction(box.answer)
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
                states[name], values[name] = "right", Fraction(box.answer)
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

    def doubt(self, typed: str) -> str | None:
        doubts = (self.boxes[name].key.doubt(text) for name, text in self.texts(typed).items())
        return next(filter(None, doubts), None)

    def why_unclear(self, typed: str) -> str:
        texts = self.texts(typed)
        if empty := [self.letters[name] for name, text in texts.items() if not text]:
            return say("boxes.empty", boxes=listing(empty), n=len(empty))
        name = next(name for name, text in texts.items() if self.boxes[name].key.doubt(text))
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
