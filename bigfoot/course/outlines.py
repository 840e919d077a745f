"""What a lesson consists of. Each lesson is a folder in `content/` with an outline, `LESSON`."""

import pkgutil
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from typing import Any, TypeVar

from bigfoot.course import content
from bigfoot.course.questions import Kind, Pick, Problem, Template, Variant
from bigfoot.display.panel import Panel
from bigfoot.locale import fold, say, unknown

Maker = TypeVar("Maker", bound=Callable[[Pick], Problem | None])
Fixed = TypeVar("Fixed", bound=Callable[[], Problem])
Drawer = TypeVar("Drawer", bound=Callable[[], object])


@dataclass
class Outline:
    """A function's name is the id of the question, prediction or figure that it makes."""

    name: str
    number: int
    questions: dict[str, Template] = field(default_factory=dict)  # the last is the exit question
    predictions: dict[str, Callable[[], Variant]] = field(default_factory=dict)
    figures: dict[str, Callable[[], object]] = field(default_factory=dict)
    exercises: dict[str, Callable[[Any], Any]] = field(default_factory=dict)  # given the Lesson

    @property
    def title(self) -> str:
        return say(f"lesson_{self.name}.title")

    @property
    def notebook(self) -> str:
        return f"{self.number:02}_{self.name}.ipynb"

    @property
    def explorers(self) -> dict[str, Callable[[], Panel]]:
        return dict(import_module(f"{content.__name__}.{self.name}.explore").EXPLORERS)

    def exercise_title(self, id: str) -> str:
        return say(f"lesson_{self.name}.exercise.{id}.title")

    def question(
        self, kind: Kind, version: int = 1, outside: bool = False, extremes: bool = False
    ) -> Callable[[Maker], Maker]:
        def add(make: Maker) -> Maker:
            id = make.__name__
            self.questions[id] = Template(self.name, id, kind, make, version, outside, extremes)
            return make

        return add

    def prediction(self, kind: Kind) -> Callable[[Fixed], Fixed]:
        """A prediction is the same for everyone, so that a class can talk about it."""

        def add(make: Fixed) -> Fixed:
            template = Template(self.name, make.__name__, kind, lambda _: make(), section="predict")
            self.predictions[template.id] = lambda: Variant(template, make())
            return make

        return add

    def figure(self, draw: Drawer) -> Drawer:
        """`draw` returns a matplotlib figure, or HTML as `Markup`."""
        self.figures[draw.__name__] = draw
        return draw


@cache
def names() -> tuple[str, ...]:
    modules = pkgutil.iter_modules(content.__path__)
    return tuple(module.name for module in modules if not module.name.startswith("_"))


def outline(name: str) -> Outline:
    """A lesson by its name. Its notebook's name or its number works too."""
    typed = fold(str(name)).removesuffix(".ipynb").replace("-", "").replace("_", "")
    if typed.isdecimal():
        for lesson in outlines():
            if str(lesson.number) == typed.lstrip("0"):
                return lesson
    for known in names():
        if typed.lstrip("0123456789") == known.replace("_", ""):
            found: Outline = import_module(f"{content.__name__}.{known}").LESSON
            return found
    raise ValueError(unknown("lesson", name, names()))


def outlines() -> list[Outline]:
    """Every lesson, in the order of the course."""
    return sorted(map(outline, names()), key=lambda lesson: lesson.number)
