"""A lesson's questions on screen: for a point, in a test, and for practice."""

from markupsafe import Markup

from bigfoot.course.asking import ScoredQuestion
from bigfoot.course.marks import QuestionState
from bigfoot.course.panels.base import LessonPanel, status
from bigfoot.course.panels.forms import heading, typed_in
from bigfoot.course.panels.question_box import QuestionBox
from bigfoot.course.panels.styles import STYLES
from bigfoot.course.practice.rehearsals import PracticeQuestion, PracticeStore, idea_of, looks_alike
from bigfoot.course.questions import Template
from bigfoot.display.html import button, flags, notices, tag
from bigfoot.display.who import StudentPanel
from bigfoot.locale import say


class QuestionPanel(LessonPanel):
    """A question for a point. Once that is settled, "Try another" asks it with fresh numbers."""

    SCORED = (*QuestionBox.ACTIONS, "draft")
    records = (*SCORED, "another", "claim")

    def __init__(self, question: ScoredQuestion, practice: PracticeStore) -> None:
        self._question, self._template, self._practice = question, question.template, practice
        self.box = QuestionBox(self, question)
        self.part_handlers = (self.box.handle,)
        self.begin_again()
        self._varies: bool | None = None
        super().__init__(question.store, practice.who, f"question.{self._template.id}")

    def act(self, action: str, value: object = "", /, **fields: str) -> None:
        with self._store.click_on(self):
            # Noted before any wait for a name, since giving one draws the question anew.
            if self._scored(action) and not (state := self._question.state()).over:
                blank = not "".join(fields.values()).strip()
                self._store.draft(
                    self._template.id, "" if blank else typed_in(state.variant, fields)
                )
            super().act(action, value, **fields)

    def _scored(self, action: str) -> bool:
        return action in self.SCORED and self.box.question is self._question

    def may_record(self, action: str) -> bool:
        """Tries are spent only under a name, so that they are never charged to the next student."""
        nameless = self.who.follows and not self.who.name
        return not (self._scored(action) and (nameless or self.must_ask))

    def subject(self) -> object:
        return self.box.question.state().variant

    def on_draft(self, _: str) -> None:
        """`act` has noted it."""

    def begin_again(self) -> None:
        self.box.show(self._question, self._question.store.drafts.get(self._template.id, ""))

    def on_another(self, _: str) -> None:
        store = self._store
        if store.work.ended or not (store.in_a_test or self._question.state().left):
            self.box.turn_to(self._fresh().opened())

    def on_back(self, _: str) -> None:
        self.box.turn_to(self._question)

    def _fresh(self) -> PracticeQuestion:
        seen = [each.state().variant for each in (self._question, self.box.question)]
        return self._practice.fresh(idea_of(self._template), self._template, seen)

    def draw(self) -> Markup:
        if self.box.question is not self._question:
            back = button(say("practice.back"), "back", look=".quiet")
            return _practice_box(self.box, self._practice, back)
        store, state = self._store, self._question.state()
        look, words = status(store, self._template.id, state.mark, state.left)
        if store.in_a_test:
            body = self.box.draw_in_a_test(state)
        elif store.outline.test:
            body = self.box.draw_after_a_test(state, self._another(state))
        else:
            another = None if state.left else self._another(state)
            body = self.box.draw(state, another, at_stake=state.left > 0)
        name = tag("span.bf-note", self.who.name) if self.who.name else None
        changed = tag("p.bf-notice", say("course.changed")) if state.mark.changed else None
        return tag(
            f"div.bf-lesson.bf-box.bf-question.{look}",
            heading(self._title(state.variant.template), words, name),
            tag("div", changed),
            body,
            self.notices(),
            data_key=self.box.key,
        )

    def _title(self, template: Template) -> str:
        ids = list(self._store.outline.questions)
        # A test or a quiz has no number, and no exit question.
        key = "exit" if template.id == ids[-1] and self._store.outline.number else "question"
        return say(f"course.{key}", number=ids.index(template.id) + 1, title=template.title)

    def _another(self, state: QuestionState) -> Markup | None:
        if self._varies is None:  # a teacher's question may have only one set of numbers
            self._varies = not looks_alike(self._fresh().variant, state.variant)
        return button(say("practice.another"), "another") if self._varies else None

    def __repr__(self) -> str:
        return f"<Question {self._template.id}>"


class DrillPanel(StudentPanel):
    """A practice question inside a lesson: no point, and fresh numbers as often as wanted."""

    styles, records = STYLES, (*QuestionBox.ACTIONS, "another")

    def __init__(self, practice: PracticeStore, template: Template) -> None:
        self._practice, self._template = practice, template
        self.box = QuestionBox(self, self._resume())
        self.part_handlers = (self.box.handle,)
        super().__init__(practice.who)

    def begin_again(self) -> None:
        self.box.show(self._resume())

    def _resume(self) -> PracticeQuestion:
        where = idea_of(self._template), self._template
        self._question = self._practice.resumed(*where) or self._practice.fresh(*where)
        return self._question

    def on_another(self, _: str) -> None:
        last = self._question.opened()
        self._question = self._practice.fresh(last.idea, self._template, [last.variant])
        self.box.turn_to(self._question.opened())

    def draw(self) -> Markup:
        return _practice_box(self.box, self._practice)

    def __repr__(self) -> str:
        return f"<Drill {self._template.id}>"


def _practice_box(box: QuestionBox, practice: PracticeStore, *buttons: Markup) -> Markup:
    state = box.question.state()
    # With a new value each time, the keyboard goes on to the new question.
    another = button(say("practice.another"), "another", box.key, flags(primary=state.over))
    title = say("practice.title", title=state.variant.template.title)
    return tag(
        f"div.bf-lesson.bf-box.bf-rehearsal{flags(solved=state.mark.solved)}",
        heading(title, say("practice.no_points")),
        box.draw(state, another, *buttons),
        notices(practice.file.notices),
        data_key=box.key,
    )
