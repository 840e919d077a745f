"""From the [[question]] tables of a quiz to its questions."""

import re
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from typing import Any, cast

from bigfoot.course.outlines import outline
from bigfoot.course.questions import HINTS, Kind, Pick, Template, Variant
from bigfoot.course.quiz import formulas, mends
from bigfoot.course.quiz.formulas import Case
from bigfoot.course.quiz.recipes import (
    ChoiceRecipe,
    CluesRecipe,
    FormulaRecipe,
    OwnTemplate,
    PuzzleRecipe,
    Recipe,
)
from bigfoot.course.quiz.sections import LONGEST_TEXT, Section, within
from bigfoot.engine.rules import PRESETS, Rules, rules_named
from bigfoot.engine.rules.reader import preset_named
from bigfoot.locale import clip, fold, say, unknown
from bigfoot.logic.puzzles import LEVELS

KINDS = ("probability", "count", "number", "choice", "puzzle")
KEYS = (
    *("id", "title", "kind", "text", "values", "when", "answer", "choices", "hints", "solution"),
    *("mistake", "clues", "nest", "rules", "level", "code", "use"),
)
MISTAKE_KEYS = ("answer", "reply", "label")
MOST_QUESTIONS = 50
MOST_CHOICES = MOST_MISTAKES = MOST_CONDITIONS = 8
MOST_CLUES = 20
# Every case is tried, so this bounds the time to open a quiz: cases times characters of formula.
MOST_WORK = 1_500_000
OVERHEAD, CLUE_WORK = 30, 150


def questions_of(quiz: str, tables: Sequence[Mapping[str, Any]]) -> dict[str, Template]:
    if not tables:
        raise ValueError(say("quiz.empty"))
    if len(tables) > MOST_QUESTIONS:
        raise ValueError(say("quiz.too_many_questions", most=MOST_QUESTIONS))
    readers: list[QuestionReader] = []
    for number, table in enumerate(tables, 1):
        with within(_place(number, table)):
            readers.append(QuestionReader(table))
    if sum(reader.work for reader in readers) > MOST_WORK:
        number = max(range(len(readers)), key=lambda n: readers[n].work) + 1
        raise ValueError(say("quiz.too_much_work", question=_place(number, tables[number - 1])))
    questions: dict[str, Template] = {}
    for number, (reader, table) in enumerate(zip(readers, tables, strict=True), 1):
        with within(_place(number, table)):
            question = reader.question(quiz)
            if question.id in questions:
                raise ValueError(say("quiz.same_id", id=question.id))
            questions[question.id] = question
    return questions


def _place(number: int, table: Mapping[str, Any]) -> str:
    name = table.get("id") or table.get("use")
    return say("quiz.question_named" if name else "quiz.question", number=number, id=clip(name))


class QuestionReader:
    """Reads one [[question]] table. It can tell how long checking will take before it starts."""

    def __init__(self, table: Mapping[str, Any]) -> None:
        self._section = section = Section(table, KEYS)
        values = section.table("values")
        with within("values"):
            self._values = formulas.values_of(values)
        self._conditions = section.texts("when", MOST_CONDITIONS)
        self._choices = [" ".join(text.split()) for text in section.texts("choices", MOST_CHOICES)]
        self._clues = section.texts("clues", MOST_CLUES)
        self._hints = section.texts("hints", HINTS, LONGEST_TEXT)
        self._words = {part: text for part in ("text", "solution") if (text := section.text(part))}
        self._words |= {f"hint{n}": hint for n, hint in enumerate(self._hints, 1)}
        self._words["title"] = (
            section.line("title") or section.line("id").replace("_", " ").capitalize()
        )
        for choice in self._choices:
            self._words[f"choice.{choice}"] = self._words[f"mistake.{choice}.label"] = choice
        self._mistakes: dict[str, str] = {}
        mistakes = section.tables("mistake")
        with within("mistake"):
            self._read_mistakes(mistakes)

    def _read_mistakes(self, tables: Sequence[Mapping[str, Any]]) -> None:
        if len(tables) > MOST_MISTAKES:
            raise ValueError(say("quiz.too_many", most=MOST_MISTAKES))
        for table in tables:
            mistake = Section(table, MISTAKE_KEYS)
            mistake.need("answer")
            answer, label = mistake.line("answer"), mistake.line("label")
            name = self._choice(answer) if self._choices else label or answer
            if name in self._mistakes:
                raise ValueError(say("quiz.twice", name=clip(name)))
            self._mistakes[name] = answer
            self._words[f"mistake.{name}.label"] = label or answer
            if reply := mistake.text("reply"):
                self._words[f"mistake.{name}.reply"] = reply

    def _choice(self, typed: str) -> str:
        if same := [choice for choice in self._choices if fold(choice) == fold(typed)]:
            return same[0]
        raise ValueError(unknown("choice", typed, self._choices))

    @property
    def work(self) -> int:
        sums = [self._section.line("answer"), *self._conditions, *self._mistakes.values()]
        sums += map(formulas.formulas_in, self._words.values())
        each = sum(map(len, sums)) + OVERHEAD + CLUE_WORK * len(self._clues)
        return formulas.count(self._values) * each

    def question(self, quiz: str) -> Template:
        section, id = self._section, self._section.line("id")
        if id and not re.fullmatch(r"\w[\w.-]{0,39}", id):
            raise ValueError(say("quiz.bad_id"))
        if "use" in section:
            section.refuse("use", *(key for key in KEYS if key not in ("id", "use")))
            original = _borrowed(section.line("use"))
            return mends.borrow(original, quiz, id or original.id)
        section.need("id")
        kind, cases = self._kind(), self._cases()
        recipe, numbers = self._recipe(kind, cases)
        version = mends.version_of(cases, numbers)
        outside = isinstance(recipe, FormulaRecipe | ChoiceRecipe)
        template = mends.ChoiceTemplate if kind == "choice" else OwnTemplate
        question = template(quiz, id, kind, recipe, version, outside, hints=len(self._hints))
        for case in cases:
            with within(say("quiz.with", values=formulas.told(case))) if case else nullcontext():
                self._try(Variant(question, recipe.problem(case, Pick())))
        return question

    def _try(self, variant: Variant) -> None:
        for part, text in self._words.items():
            if "{" in text and part != "title" and not part.endswith(".label"):
                with within(part.partition(".")[0]):
                    variant.say(part)

    def _kind(self) -> Kind:
        implied = "choice" if self._choices else "probability" if self._clues else ""
        if not implied:
            self._section.need("kind")
        kind = fold(self._section.line("kind")) or implied
        if kind not in KINDS:
            raise ValueError(unknown("kind", kind, KINDS))
        if implied and kind != implied:
            raise ValueError(say("quiz.wrong_kind", kind=implied))
        return cast(Kind, kind)

    def _cases(self) -> list[Case]:
        cases = []
        for case in formulas.cases_of(self._values):
            with within(say("quiz.when_with", values=formulas.told(case))):
                if all(formulas.holds(condition, case) for condition in self._conditions):
                    cases.append(case)
        if not cases:
            raise ValueError(say("quiz.never"))
        return cases

    def _recipe(self, kind: Kind, cases: list[Case]) -> tuple[Recipe, object]:
        """What the question asks, and whatever besides its values a student's answer rests on."""
        section, shared = self._section, (cases, self._words, self._mistakes)
        if kind == "puzzle":
            section.refuse("puzzle", "answer", "values", "nest", "mistake")
            level, code, rules = (
                section.line("level") or "2",
                fold(section.line("code")),
                self._rules(),
            )
            if level not in map(str, LEVELS):
                raise ValueError(unknown("level", level, map(str, LEVELS)))
            return PuzzleRecipe(*shared, rules=rules, level=int(level), code=code), (
                level,
                code,
                rules.name,
            )
        section.refuse("no_puzzle", "level", "code")
        if self._clues or "nest" in section:
            section.refuse("clues", "answer")
            section.need("clues")
            section.need("nest")
            nest, rules = section.line("nest"), self._rules()
            numbers = [*map(fold, (*self._clues, nest)), rules.name]
            return CluesRecipe(*shared, rules=rules, clues=self._clues, nest=nest), numbers
        section.refuse("no_game", "rules")
        section.need("text")
        section.need("answer")
        if kind != "choice":
            return FormulaRecipe(*shared, kind=kind, answer=section.line("answer")), None
        if len(self._choices) < 2 or not all(self._choices):
            raise ValueError(say("quiz.missing", example=say("quiz.example.choices")))
        with within("answer"):
            answer = self._choice(section.line("answer"))
        choice = ChoiceRecipe(cases, self._words, choices=tuple(self._choices), answer=answer)
        return choice, mends.unordered(self._choices)

    def _rules(self) -> Rules:
        """Only a preset, since a file of house rules would not travel with the quiz."""
        typed = self._section.line("rules") or "classic"
        if name := preset_named(typed):
            return rules_named(name)
        raise ValueError(unknown("preset", typed, PRESETS))


def _borrowed(name: str) -> Template:
    lesson, dot, id = name.partition(".")
    if not dot:
        raise ValueError(say("quiz.write_as", key="use", example=say("quiz.example.use")))
    questions = outline(lesson).questions
    if fold(id) not in questions:
        raise ValueError(unknown("question", id, questions))
    return questions[fold(id)]
