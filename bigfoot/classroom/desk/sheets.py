"""The tab that puts lessons on paper."""

from markupsafe import Markup

from bigfoot.classroom import jobs
from bigfoot.classroom.desk.form import ROSTER_HINTS
from bigfoot.classroom.desk.tab import Tab
from bigfoot.display.html import join


class SheetsTab(Tab):
    name = "sheets"

    def draw(self) -> Markup:
        form = self.form
        boxes = form.boxes("class_code", "variants", "roster", "quizzes")
        return join(form.lesson_boxes(), boxes, form.more(*ROSTER_HINTS, "edition"))

    def run(self) -> jobs.Done:
        form, both = self.form, ("worksheet", "key")
        who, edition = form.roster() or form.text("variants"), form.text("edition")
        return jobs.print_sheets(both, form.lessons(), who, form.class_code, form.out(), edition)
