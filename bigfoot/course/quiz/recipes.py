"""What a teacher's own question can ask: a formula, a choice, a nest's chance or a puzzle."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction

from markupsafe import Markup

from bigfoot.course import answers
from bigfoot.course.questions import Kind, Pick, Problem, Template, Variant, puzzle_problem
from bigfoot.course.questions.diagrams import meters, strip
from bigfoot.course.questions.keys import NumberKey
from bigfoot.course.quiz.formulas import Case, filled, value_of
from bigfoot.course.quiz.sections import within
from bigfoot.display.argument import argument
from bigfoot.display.cards import nest_card, sensor_card
from bigfoot.display.html import join
from bigfoot.engine.belief import Belief
from bigfoot.engine.clues import Found, Reading, RuledOut
from bigfoot.engine.rules import Rules
from bigfoot.locale import clip, fold, listing, paragraph, say
from bigfoot.logic.puzzles import make_puzzle


@dataclass(frozen=True, eq=False)
class Recipe:
    """Makes a question's problem for each case of its values, and has its words."""

    cases: list[Case]
    words: Mapping[str, str]  # the teacher's, by part: "text", "hint1", "mistake.NAME.reply" …
    mistakes: Mapping[str, str] = field(default_factory=dict)  # name -> formula

    def __call__(self, pick: Pick) -> Problem:
        return self.problem(pick(self.cases), pick)

    def problem(self, case: Case, pick: Pick) -> Problem:
        raise NotImplementedError

    def say(self, part: str, values: Mapping[str, object]) -> str:
        if part in self.words and not values:  # a title or a label is the same for everyone
            return self.words[part]
        case = {name: str(value) for name, value in values.items()}
        if part in self.words:
            return filled(self.words[part], case)
        if part == "solution":
            return say("quiz.solution", answer=case["answer"])
        return say("course.wrong")

    def numeric(self, kind: str, answer: Fraction, case: Case) -> Problem:
        """A mistake that gives the right answer for these values is left out, for these only."""
        wrong = {}
        for name, formula in self.mistakes.items():
            with within("mistake"):
                value = value_of(formula, case)
            if NumberKey(kind, answer, {name: value}).distinct:
                wrong[name] = value
        return Problem(int(answer) if kind == "count" else answer, case, wrong)


@dataclass(frozen=True, eq=False, kw_only=True)
class FormulaRecipe(Recipe):
    kind: Kind
    answer: str

    def problem(self, case: Case, pick: Pick) -> Problem:
        with within("answer"):
            value = value_of(self.answer, case)
            if not answers.possible(self.kind, value):
                raise ValueError(say(f"quiz.not_a.{self.kind}", value=clip(value)))
            if max(abs(value.numerator), value.denominator) > 10**90:
                raise ValueError(say("quiz.formula.huge", formula=clip(self.answer)))
        return self.numeric(self.kind, value, case)


@dataclass(frozen=True, eq=False, kw_only=True)
class ChoiceRecipe(Recipe):
    """A choice's id is its text, so work still counts after the choices are reordered."""

    choices: tuple[str, ...]
    answer: str

    def problem(self, case: Case, pick: Pick) -> Problem:
        shown = [fold(filled(choice, case)) for choice in self.choices]
        if len(set(shown)) < len(shown):
            raise ValueError(say("quiz.choices_alike"))
        return Problem(self.answer, case, choices=self.choices)

    def say(self, part: str, values: Mapping[str, object]) -> str:
        case = {name: str(value) for name, value in values.items() if name != "answer"}
        return super().say(part, values and {**values, "answer": filled(self.answer, case)})


@dataclass(frozen=True, eq=False, kw_only=True)
class CluesRecipe(Recipe):
    rules: Rules
    clues: list[str]
    nest: str

    def _belief(self, case: Case) -> Belief:
        belief = Belief(self.rules)
        for clue in (filled(clue, case) for clue in self.clues):
            if nest := re.fullmatch(r"(?i)(found|empty)\s+(.+)", clue):
                shown = belief.found if nest[1].lower() == "found" else belief.ruled_out
                belief = shown(nest[2])
            elif read := re.fullmatch(r"(?i)(?:read\s+)?(.+?)(?:\s+reads?)?[\s=]+(\d{1,3})", clue):
                belief = belief.given(read[1], int(read[2]))
            else:
                example = say("quiz.example.clues")
                raise ValueError(say("quiz.write_as", key=clip(clue), example=example))
        return belief

    def _asked(self, case: Case) -> tuple[Belief, str]:
        with within("clues"):
            belief = self._belief(case)
        with within("nest"):
            return belief, self.rules.nest(filled(self.nest, case)).letter

    def problem(self, case: Case, pick: Pick) -> Problem:
        belief, nest = self._asked(case)
        chance = belief.probability(nest)

        def picture() -> Markup:
            readings = [sensor_card(c.sensor, c.value) for c in belief.clues if type(c) is Reading]
            marks = {c.nest: "found" for c in belief.clues if type(c) is Found}
            marks |= {c.nest: "empty" for c in belief.clues if type(c) is RuledOut}
            nests = (nest_card(each, marks.get(each.letter, "")) for each in self.rules.nests)
            return join(strip(readings), strip(nests))

        def reveal() -> Markup:
            steps = belief.explain(nest)
            return argument(steps) if steps else meters([(nest, chance, chance)])

        return replace(self.numeric("probability", chance, case), picture=picture, reveal=reveal)

    def say(self, part: str, values: Mapping[str, object]) -> str:
        own = super().say(part, values) if part in self.words else ""
        if part not in ("text", "solution"):
            return own or super().say(part, values)
        belief, nest = self._asked({name: str(value) for name, value in values.items()})
        if part == "solution":
            counts = {"hands": len(belief), "his": belief.count(nest), "nest": nest}
            how = "quiz.game.weighed" if self.rules.fog else "quiz.game.counted"
            return own or say(how, **counts, answer=belief.probability(nest))
        clues = say("quiz.game.clues", clues=say("list.semicolon").join(map(str, belief.clues)))
        facts = [_setting(self.rules), clues]
        if self.rules.fog:
            facts.append(say("quiz.game.fog", chance=self.rules.fog))
        return f"{paragraph(facts)}\n\n{own or say('quiz.game.ask', nest=nest)}"


@dataclass(frozen=True, eq=False, kw_only=True)
class PuzzleRecipe(Recipe):
    rules: Rules
    level: int
    code: str  # with none, each student has a puzzle of their own

    def problem(self, case: Case, pick: Pick) -> Problem:
        puzzle = make_puzzle(self.level, self.code or f"quiz {pick(range(1000))}", self.rules)
        return puzzle_problem(
            puzzle.hand, puzzle.clues, self.rules, case, lambda: argument(puzzle.steps)
        )

    def say(self, part: str, values: Mapping[str, object]) -> str:
        if part == "text":
            own = super().say(part, values) if part in self.words else say("quiz.game.puzzle")
            return f"{_setting(self.rules)}\n\n{own}"
        if part == "solution" and part not in self.words:
            return say("quiz.game.hand", nests=listing(str(values["answer"])))
        return super().say(part, values)


def _setting(rules: Rules) -> str:
    return say("quiz.game.setting", hidden=rules.hidden, nests=len(rules.nests))


@dataclass(frozen=True)
class OwnTemplate(Template):
    """Its numbers never depend on its answer, so that mending the answer changes nobody's."""

    make: Recipe

    def say(self, part: str, values: Mapping[str, object]) -> str:
        return self.make.say(part, values)

    def takes(self, variant: Variant) -> bool:
        return True
