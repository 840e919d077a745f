"""The tabs that take a game's rules: its cards to print, and a report on house rules."""

from markupsafe import Markup

from bigfoot.classroom import jobs
from bigfoot.classroom.desk.tab import Tab
from bigfoot.display.html import button
from bigfoot.locale import say

EXAMPLE = "house-rules.toml"


class CardsTab(Tab):
    name = "cards"

    def draw(self) -> Markup:
        return self.form.boxes("rules")

    def run(self) -> jobs.Done:
        return jobs.print_cards(self.form.rules(), self.form.out())


class RulesTab(Tab):
    name = "rules"

    def draw(self) -> Markup:
        return self.form.boxes("rules")

    def buttons(self) -> Markup:
        return button(say("desk.example"), "example")

    def run(self) -> jobs.Done:
        return jobs.report_on(self.form.rules())

    def on_example(self, _: str) -> jobs.Done:
        form = self.form
        done = jobs.save_example(form.out() / EXAMPLE)
        # The first example is the one that the teacher edits, whatever is saved beside it later.
        if form.has_folder and not form.paths("rules")[0].is_file():
            form.typed["rules"] = EXAMPLE
        return done
