"""The test after the unit: the ideas of the test before it, with other stories and numbers."""

from bigfoot.course.content.pretest.ideas import asking_each_idea

LESSON = asking_each_idea("posttest")
