"""A question's text, its form, the reply, the hints and the solution, wherever it is asked."""

from markupsafe import Markup

from bigfoot.course.asking import Asked, Sheet, was_tried
from bigfoot.course.panels.forms import answer_form, typed_in
from bigfoot.course.questions import Variant
from bigfoot.course.questions.wording import inline, prose
from bigfoot.display.html import button, join, tag
from bigfoot.display.who import StudentPanel
from bigfoot.locale import say


class AskingPanel(StudentPanel):
    records: tuple[str, ...] = ("answer", "hint", "solution")
    _unclear = ""  # why the last answer could not be read
    _repeated = ""  # the last answer, if its value was tried before
    _pages = _pages_before = 0

    @property
    def asked(self) -> Asked:
        raise NotImplementedError

    @property
    def page(self) -> str:
        """Changes whenever the question does, so that nothing typed is left in its boxes."""
        return f"{self._pages} {self.who.name.casefold()}"

    def turn_page(self) -> None:
        self._unclear = self._repeated = ""
        self._pages += 1
        self.move_on()

    def begin_again(self) -> None:
        self._unclear = self._repeated = ""

    def on_answer(self, _: str) -> None:
        variant, answers, _mark = self.asked.sheet()
        typed = typed_in(variant, self._fields)
        feedback = self.asked.check(typed)
        self._unclear = feedback.message if feedback.verdict == "unclear" else ""
        self._repeated = typed.strip() if was_tried(variant, answers, typed) else ""

    def on_hint(self, _: str) -> None:
        self.move_on()
        self.asked.hint()

    def on_solution(self, _: str) -> None:
        self._unclear = self._repeated = ""
        self.asked.solution()

    def body(self, sheet: Sheet, *buttons: Markup | None, at_stake: bool = False) -> Markup:
        variant, answers, mark = sheet
        last = answers.attempts[-1] if answers.attempts else ""
        if mark.solved:  # a corrected key can make an earlier attempt the right one
            last = next(each for each in answers.attempts if variant.judge(each)[0] == "right")
        else:
            last = self._repeated or last
        over = mark.solved or mark.gave_up
        # When the hint button goes, the keyboard moves to the last hint, never to "give up".
        hints = [
            tag(
                "div.bf-hint",
                tag("b", say("course.hint", n=n)),
                prose(hint),
                tabindex=-1,
                data_focus=n == len(variant.hints) and not over,
            )
            for n, hint in enumerate(variant.hints[: answers.hints], 1)
        ]
        said = (self.reply(variant, last, mark.solved), hints, solution(variant) if over else None)
        return join(
            self.statement(variant),
            tag("div", None if mark.solved else answer_form(variant, say("course.check"), last)),
            self.name_check(),
            tag("div", said, aria_live="polite"),
            tag("div.bf-line.bf-help", None if over else _help(sheet, at_stake), buttons),
        )

    def statement(self, variant: Variant) -> Markup:
        # After a turn of the page, the keyboard and a screen reader begin at the new question.
        text = tag("div", prose(variant.text), tabindex=-1, data_focus=self._just_turned)
        return join(text, variant.picture)

    def act(self, action: str, value: object = "", /, **fields: str) -> None:
        self._pages_before = self._pages
        super().act(action, value, **fields)

    @property
    def _just_turned(self) -> bool:
        return self._pages != self._pages_before

    def reply(self, variant: Variant, last: str, solved: bool = False) -> Markup:
        if self._unclear and not solved:
            return tag("p.bf-notice.bf-reply", self._unclear, " ", say("course.no_attempt"))
        if not last:
            return tag("p", hidden=True)
        verdict, message, _ = variant.check(last)
        if verdict == "right":
            right = tag("b", say("course.is_right", answer=variant.shown(last)))
            return tag("p.bf-notice.bf-reply.good", right, tabindex=-1, data_focus=True)
        if not variant.hints:  # so do not suggest one
            message = message.replace(say("course.wrong"), "")
        wrong = tag("b", say("course.is_wrong", answer=variant.shown(last)))
        again = tag("span.bf-again", say("course.tried_already")) if self._repeated else None
        return tag("p.bf-notice.bf-reply.bad", wrong, " ", inline(message), again)


def solution(variant: Variant) -> Markup:
    reveal = variant.problem.reveal
    parts = (prose(variant.solution.text), reveal() if reveal else None)
    title = tag("b", say("course.solution"))
    return tag("div.bf-solution", title, parts, tabindex=-1, data_focus=True)


def _help(sheet: Sheet, at_stake: bool) -> Markup:
    taken, hint, solve = sheet.answers.hints, None, None
    hints = len(sheet.variant.hints)
    if taken < hints:
        hint = button(say("course.another_hint" if taken else "course.first_hint"), "hint")
    if taken >= hints or not sheet.left:
        solve = button(say("course.give_up" if at_stake else "course.show_solution"), "solution")
    return join(hint, solve)
