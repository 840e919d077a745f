"""The practice screen: one question at a time, and the ideas mastered so far."""

from markupsafe import Markup

from bigfoot.course.outlines import Outline
from bigfoot.course.panels.asking import AskingPanel
from bigfoot.course.panels.forms import heading
from bigfoot.course.panels.styles import STYLES
from bigfoot.course.practice import ideas
from bigfoot.course.practice.history import History
from bigfoot.course.practice.ideas import MASTERY, Focus, Idea
from bigfoot.course.practice.puzzles import PUZZLES
from bigfoot.course.practice.rehearsals import Practice, Rehearsal
from bigfoot.course.settings import Settings
from bigfoot.course.work import Work
from bigfoot.course.work.progress import Progress
from bigfoot.display.html import button, flags, notices, tag, unseen
from bigfoot.display.who import Who
from bigfoot.locale import say

PLACE = "practice"
PUZZLE_EVERY = 5  # turns


class PracticePage(AskingPanel):
    styles = (*STYLES, "course/practice/practice.css")
    records = (*AskingPanel.records, "next")
    _rehearsal: Rehearsal

    def __init__(self, who: Who, settings: Settings, focus: str) -> None:
        self.who, self._practice = who, Practice(who, settings.class_code)
        self._focus: Focus | None = None
        self._puzzles = [Idea(template) for template in PUZZLES]
        self._aim(focus)
        super().__init__(who)

    @property
    def asked(self) -> Rehearsal:
        return self._rehearsal

    # Choosing the question

    def begin_again(self) -> None:
        super().begin_again()
        self._load()
        offered = (self._practice.resumed(PLACE, idea.template) for idea in self._on_offer())
        self._rehearsal = next(filter(None, offered), None) or self._choose(self._history())

    def _aim(self, text: str) -> None:
        focus = ideas.focus_named(text, self.who.folder) if text else None
        if focus and focus.lesson.test:
            sitting = self._work_in(focus.lesson)
            if sitting.begun and not sitting.ended:
                raise ValueError(say("test.no_help"))
        self._focus = focus
        self.begin_again()

    def _load(self) -> None:
        found = list(ideas.begun(self.who.folder, self.who.name, self._practice.class_code))
        if self._focus and all(lesson.name != self._focus.lesson.name for lesson, _ in found):
            found.append((self._focus.lesson, self._work_in(self._focus.lesson)))
        found.sort(key=lambda pair: pair[0].number)
        self._lessons = [(lesson, ideas.ideas_of(lesson, work)) for lesson, work in found]

    def _work_in(self, lesson: Outline) -> Work:
        return Progress(self.who.folder, lesson, self.who.name, self._practice.class_code).read()

    def _history(self) -> History:
        return self._practice.file.read()

    def _questions(self) -> list[Idea]:
        every = [idea for _, group in self._lessons for idea in group]
        wanted = list(filter(self._focus.holds, every)) if self._focus else every
        return [idea for idea in wanted if not idea.spoils] or wanted

    def _on_offer(self) -> list[Idea]:
        return self._questions() + ([] if self._focus else self._puzzles)

    def _choose(self, history: History, last: Rehearsal | None = None) -> Rehearsal:
        questions = self._questions()
        if questions and (self._focus or (history.turn + 1) % PUZZLE_EVERY):
            idea = ideas.next_idea(questions, history, last.idea if last else "")
        else:  # the easiest level that was not right last time; or else the one least mastered
            idea = next((p for p in self._puzzles if not p.streak(history)), None) or min(
                self._puzzles, key=lambda p: (p.streak(history), -int(p.template.id))
            )
        seen = idea.own + ([last.variant] if last and last.idea == idea.key else [])
        return self._practice.fresh(
            PLACE, idea.template, seen, self._focus.mistake if self._focus else ""
        )

    def on_next(self, _: str) -> None:
        last = self._rehearsal

        def leave(history: History) -> None:
            last.deal(history)
            history.note(last.idea)
            history.turn += 1

        self._practice.file.change(leave)
        self._load()
        self._rehearsal = self._choose(self._history(), last)
        self._practice.file.change(self._rehearsal.deal)
        self.turn_page()

    def on_focus(self, text: str) -> None:
        self._aim(text)
        self.turn_page()

    # Drawing

    def draw(self) -> Markup:
        history, sheet = self._history(), self._rehearsal.sheet()
        over = sheet.mark.solved or sheet.mark.gave_up
        onward = button(
            say("practice.next" if over else "practice.skip"),
            "next",
            self.page,  # with a new value each time, the keyboard goes on to the new question
            look=".primary" if over else ".quiet",
        )
        return tag(
            "div.bf-lesson.bf-practice",
            self.name_line(self._practice.class_code),
            self._scope(),
            tag(
                f"div.bf-box.bf-question{flags(solved=sheet.mark.solved)}",
                heading(self._rehearsal.template.title, say("practice.no_points")),
                self.body(sheet, onward),
                notices(self._practice.file.notices),
                data_key=self.page,
            ),
            self._mastery(history),
        )

    def _scope(self) -> Markup:
        if self._focus:
            words = say("practice.keeping_to", title=self._focus.title)
            everything = button(say("practice.all"), "focus", "", look=".quiet")
            return tag("p", words, " ", everything, data_whole=True)
        return tag("p.bf-note", say("practice.mixed" if self._lessons else "practice.none_begun"))

    def _mastery(self, history: History) -> Markup:
        groups = [(lesson.title, group) for lesson, group in self._lessons]
        groups.append((say("practice.puzzles"), self._puzzles))
        every = [idea for _, group in groups for idea in group]
        mastered = sum(idea.streak(history) == MASTERY for idea in every)
        if focus := self._focus:  # a long list would push the question off the screen
            groups = [(title, list(filter(focus.holds, group))) for title, group in groups]
        return tag(
            "div.bf-box.bf-mastery",
            heading(say("practice.mastered", n=mastered, all=len(every))),
            tag("p.bf-note", say("practice.how", n=MASTERY)),
            (
                tag("section", tag("b", title), tag("ul", (self._idea(i, history) for i in group)))
                for title, group in groups
                if group
            ),
        )

    def _idea(self, idea: Idea, history: History) -> Markup:
        streak, template = idea.streak(history), idea.template
        state = "mastered" if streak == MASTERY else "missed" if idea.missed(history) else "going"
        dots = tag(
            "span.bf-streak",
            (tag(f"i{flags(on=n < streak)}") for n in range(MASTERY)),
            aria_hidden="true",
        )
        sign = {"mastered": "✓ ", "missed": "↻ ", "going": ""}[state]
        label = (
            tag("span", tag("span", sign, aria_hidden="true"), template.title),
            unseen(say(f"practice.idea.{state}", n=streak, all=MASTERY)),
            dots,
        )
        if idea in self._puzzles:
            return tag(f"li.{state}", tag("span.bf-idea", label))
        focus = f"{template.lesson}.{template.id}"
        return tag(f"li.{state}", button(label, "focus", focus, look=".bf-idea"))

    def __repr__(self) -> str:
        return "<Practice>"
