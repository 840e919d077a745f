"""The test before the unit."""

from bigfoot.course.content.pretest.ideas import asking_each_idea

LESSON = asking_each_idea("pretest")
