"""The tab that grades hand-ins."""

from markupsafe import Markup

from bigfoot.classroom import jobs
from bigfoot.classroom.desk.form import ROSTER_HINTS
from bigfoot.classroom.desk.tab import Tab
from bigfoot.display.html import join


class GradeTab(Tab):
    name = "grade"

    def draw(self) -> Markup:
        return join(
            self.form.boxes("hand_ins", "roster", "quizzes"), self.form.more(*ROSTER_HINTS, "out")
        )

    def run(self) -> jobs.Done:
        form = self.form
        return jobs.grade_all(
            form.hand_ins(), form.roster(), form.out("out"), form.quizzes(), form.practice_page
        )
