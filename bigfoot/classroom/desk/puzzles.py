"""The tab that puts puzzles on paper."""

from markupsafe import Markup

from bigfoot.classroom import jobs
from bigfoot.classroom.desk.tab import Tab
from bigfoot.display.html import join
from bigfoot.locale import say
from bigfoot.logic.puzzles import LEVELS


class PuzzlesTab(Tab):
    name = "puzzles"

    def draw(self) -> Markup:
        form = self.form
        levels = {"": say("desk.rising")} | {str(n): say("puzzle.level", level=n) for n in LEVELS}
        return join(form.boxes("level", "count", level=levels), form.more("code", "rules"))

    def run(self) -> jobs.Done:
        form = self.form
        levels, count, code = form.text("level").split(), form.text("count"), form.text("code")
        return jobs.print_puzzles(form.rules(), levels, count, code, form.out())
