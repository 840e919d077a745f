"""A question put to a student, for a point or for practice. Everything asked of it is saved."""

from collections.abc import Callable

from bigfoot.course.marks import Mark, QuestionState, mark_one, variant_of
from bigfoot.course.questions import Feedback, Solution, Template
from bigfoot.course.questions.wording import on_one_line
from bigfoot.course.store import WorkStore
from bigfoot.course.work import MOST_ATTEMPTS, Answers, Work
from bigfoot.locale import say


class AskedQuestion:
    """A question that takes answers and gives hints. A subclass says where these are saved."""

    def state(self) -> QuestionState:
        raise NotImplementedError

    def save(self, state: QuestionState, change: Callable[[Answers], object]) -> None:
        """Change the record that this state shows."""
        raise NotImplementedError

    def check(self, answer: object) -> Feedback:
        """Judge an answer. It costs no try if it is unclear, or a value that was tried already.

        During a test, the first answer that can be read is kept, and the verdict is "saved".
        """
        state = self.state()
        if state.in_a_test and state.answers.attempts:
            return Feedback("saved", say("test.one_try"))
        variant = state.variant
        typed = variant.typed(answer).strip()
        feedback = variant.check(typed)

        def add(answers: Answers) -> None:
            # 0.30 after 0.3 is stored too, since a corrected key may accept only one of them.
            # Such spellings may fill half of the list, so that they never push out a try.
            room = typed not in answers.attempts and len(answers.attempts) < MOST_ATTEMPTS // 2
            if room or not any(variant.same(typed, earlier) for earlier in answers.attempts):
                answers.attempts[MOST_ATTEMPTS - 1 :] = [typed]

        if feedback.verdict != "unclear" and not state.mark.solved:
            self.save(state, add)
            if state.in_a_test:
                return Feedback("saved", say("test.kept"))
        return feedback._replace(message=on_one_line(feedback.message))

    def hint(self) -> str:
        """The next hint."""
        state = self._state_for_help()
        if not (hints := state.variant.hints):
            return say("course.no_hints")
        taken = min(state.answers.hints + 1, len(hints))
        self.save(state, lambda answers: setattr(answers, "hints", max(answers.hints, taken)))
        return on_one_line(hints[taken - 1])

    def solution(self) -> Solution:
        """The worked solution. Opening it before a right answer gives up the point."""

        def opened(answers: Answers) -> None:
            if answers.solution_after is None:
                answers.solution_after = len(answers.attempts)

        self.save(state := self._state_for_help(), opened)
        return Solution(state.variant.answer, on_one_line(state.variant.solution.text))

    def _state_for_help(self) -> QuestionState:
        if (state := self.state()).in_a_test:
            raise ValueError(say("test.no_help"))
        return state


class ScoredQuestion(AskedQuestion):
    """A lesson's question with this student's numbers. It can earn a point, and is handed in."""

    def __init__(self, store: WorkStore, template: Template) -> None:
        self.store, self.template = store, template

    def state(self) -> QuestionState:
        work, template = self.store.work, self.template
        answers, hidden = self.store.answers(template.id), self.store.in_a_test
        mark = Mark() if hidden else mark_one(work, template)
        return QuestionState(variant_of(work, template, answers), answers, mark, hidden)

    def save(self, state: QuestionState, change: Callable[[Answers], object]) -> None:
        def apply(work: Work) -> None:
            if not work.ended:
                change(work.record(self.template.id, state.answers))

        self.store.drafts.pop(self.template.id, None)
        self.store.save(apply, f"question.{self.template.id}")
