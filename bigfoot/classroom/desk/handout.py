"""The tab that makes a handout."""

from markupsafe import Markup

from bigfoot.classroom import jobs
from bigfoot.classroom.desk.tab import Tab
from bigfoot.display.html import join


class HandoutTab(Tab):
    name = "handout"

    def draw(self) -> Markup:
        return join(self.form.lesson_boxes(), self.form.boxes("class_code", "folder", "quizzes"))

    def run(self) -> jobs.Done:
        form = self.form
        return jobs.hand_out(form.out("folder"), form.lessons(), form.class_code, apart=True)
