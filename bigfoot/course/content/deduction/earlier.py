"""Earlier versions of this lesson's questions, by which work that was done on them is marked."""

from functools import partial

from bigfoot.course.content import deduction as now
from bigfoot.course.questions.valleys import classic_valley

watched_nest_v1 = partial(now.watched_nest, draw=classic_valley)
other_nest_v1 = partial(now.other_nest, draw=classic_valley)
after_a_miss_v1 = partial(now.after_a_miss, draw=classic_valley)
which_way_v1 = partial(now.which_way, clues=0)
