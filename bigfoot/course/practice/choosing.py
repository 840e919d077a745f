"""Which question `bf.practice` asks next."""

from bigfoot.course.outlines import Outline
from bigfoot.course.practice import ideas
from bigfoot.course.practice.history import History
from bigfoot.course.practice.ideas import Focus, Idea
from bigfoot.course.practice.puzzles import PUZZLES
from bigfoot.course.practice.rehearsals import PracticeQuestion, PracticeStore
from bigfoot.course.store.progress import ProgressFile
from bigfoot.course.work import Work
from bigfoot.locale import say

PLACE = "practice"
PUZZLE_EVERY = 5  # turns


class QuestionChooser:
    """Picks one student's practice questions, from the lessons that they have begun."""

    def __init__(self, store: PracticeStore, focus: str) -> None:
        self.store, self._who = store, store.who
        self.puzzles = [Idea(template) for template in PUZZLES]
        self.keep_to(focus)

    def keep_to(self, text: str) -> None:
        """Ask only from this lesson or question; with "", from all that were begun."""
        focus = ideas.focus_named(text, self._who.folder) if text else None
        if focus and focus.lesson.test:
            sitting = self._work_in(focus.lesson)
            if sitting.begun and not sitting.ended:
                raise ValueError(say("test.no_help"))
        self.focus: Focus | None = focus
        self.resume()

    def resume(self) -> None:
        """Go back to the question that this student last saw, or else choose one."""
        self._load()
        on_offer = self._questions() + ([] if self.focus else self.puzzles)
        resumed = (self.store.resumed(PLACE, idea.template) for idea in on_offer)
        self.question: PracticeQuestion = next(filter(None, resumed), None) or self._choose()

    def go_on(self) -> None:
        """Leave this question for the next."""
        last = self.question

        def leave(history: History) -> None:
            last.open_in(history)
            history.note(last.idea)
            history.turn += 1

        self.store.file.change(leave)
        self._load()
        self.question = self._choose(last).opened()

    def _load(self) -> None:
        found = list(ideas.begun(self._who.folder, self._who.name, self.store.class_code))
        if self.focus and all(lesson.name != self.focus.lesson.name for lesson, _ in found):
            found.append((self.focus.lesson, self._work_in(self.focus.lesson)))
        found.sort(key=lambda pair: pair[0].number)
        self.lessons = [(lesson, ideas.ideas_of(lesson, work)) for lesson, work in found]

    def _work_in(self, lesson: Outline) -> Work:
        return ProgressFile(self._who.folder, lesson, self._who.name, self.store.class_code).read()

    def _questions(self) -> list[Idea]:
        every = [idea for _, group in self.lessons for idea in group]
        wanted = list(filter(self.focus.holds, every)) if self.focus else every
        return [idea for idea in wanted if not idea.spoils] or wanted

    def _choose(self, last: PracticeQuestion | None = None) -> PracticeQuestion:
        questions, history = self._questions(), self.store.file.read()
        if questions and (self.focus or (history.turn + 1) % PUZZLE_EVERY):
            idea = ideas.next_idea(questions, history, last.idea if last else "")
        else:  # the easiest level that was not right last time; or else the one least mastered
            idea = next((p for p in self.puzzles if not p.streak(history)), None) or min(
                self.puzzles, key=lambda p: (p.streak(history), -int(p.template.id))
            )
        seen = idea.own + ([last.variant] if last and last.idea == idea.key else [])
        return self.store.fresh(
            PLACE, idea.template, seen, self.focus.mistake if self.focus else ""
        )
