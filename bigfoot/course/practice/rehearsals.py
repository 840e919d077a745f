"""A question with fresh numbers. It earns no point, and never touches the work that does."""

from collections.abc import Callable, Iterable

from bigfoot import names
from bigfoot.course.asking import Asked, Sheet
from bigfoot.course.marks import mark_answers
from bigfoot.course.practice.history import Dealt, History, HistoryFile
from bigfoot.course.questions import Template, Variant
from bigfoot.course.work import Answers
from bigfoot.display.who import Who
from bigfoot.locale import language

MOST_DRAWS = 12  # in search of numbers that the student has not just seen


def idea_of(template: Template) -> str:
    """The name under which a question's practice is saved."""
    return f"{template.lesson}.{template.section}.{template.id}"


class Practice:
    """The practice of whoever is at the screen."""

    def __init__(self, who: Who, class_code: str) -> None:
        self.who, self.class_code = who, class_code
        self._files: dict[str, HistoryFile] = {}

    @property
    def file(self) -> HistoryFile:
        who = self.who
        if (name := names.key(who.name)) not in self._files:
            path = names.path_for(who.folder, "progress/practice.*.json", who.name, self.class_code)
            self._files[name] = HistoryFile(path)
        return self._files[name]

    def resumed(self, place: str, template: Template) -> "Rehearsal | None":
        """The rehearsal of this question that was last shown in this place."""
        dealt = self.file.read().dealt.get(place)
        if dealt and (dealt.idea, dealt.answers.version) == (idea_of(template), template.version):
            return Rehearsal(self, place, template, dealt.draw)
        return None

    def fresh(
        self, place: str, template: Template, seen: Iterable[Variant] = (), mistake: str = ""
    ) -> "Rehearsal":
        """With another answer than those seen if it can, and open to the mistake."""
        dealt, others = self.file.read().dealt.get(place), list(seen)
        first = dealt.draw + 1 if dealt else 0
        best, most = Rehearsal(self, place, template, first), (False, False, False)
        for draw in range(first, first + MOST_DRAWS):
            variant = (drawn := Rehearsal(self, place, template, draw)).variant
            merits = (
                not any(looks_alike(variant, other) for other in others),
                not mistake or mistake in variant.mistakes,
                variant.kind == "choice" or all(variant.answer != each.answer for each in others),
            )
            if merits > most:
                best, most = drawn, merits
            if all(merits):
                break
        return best


def looks_alike(one: Variant, other: Variant) -> bool:
    return (one.answer, one.text) == (other.answer, other.text) and one.picture == other.picture


class Rehearsal(Asked):
    def __init__(self, practice: Practice, place: str, template: Template, draw: int) -> None:
        self._file, self._place, self._draw = practice.file, place, draw
        self.template, self.idea = template, idea_of(template)
        self.variant = template.variant(f"{practice.who.name}/{place}/{draw}", practice.class_code)

    @property
    def language(self) -> str:
        return language()  # only a panel asks, and it speaks its own

    def sheet(self) -> Sheet:
        answers = self.deal(self._file.read())
        return Sheet(self.variant, answers, mark_answers(self.variant, answers))

    def deal(self, history: History) -> Answers:
        """Make this the rehearsal that stands in its place. Returns the work on it."""
        dealt, version = history.dealt.get(self._place), self.template.version
        mine = (self.idea, self._draw, version)
        if not dealt or (dealt.idea, dealt.draw, dealt.answers.version) != mine:
            dealt = history.dealt[self._place] = Dealt(self.idea, self._draw, Answers(version))
        return dealt.answers

    def save(self, sheet: Sheet, change: Callable[[Answers], object]) -> None:
        def apply(history: History) -> None:
            answers = self.deal(history)
            untried = not answers.attempts and answers.solution_after is None
            change(answers)
            mark = mark_answers(self.variant, answers)
            if untried and (mark.first or mark.gave_up):
                history.note(self.idea, mark.unaided)

        self._file.change(apply)
