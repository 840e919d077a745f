"""Earlier versions of this lesson's questions, by which work that was done on them is marked."""

from functools import partial

from bigfoot.course.content import fog as now
from bigfoot.course.questions import Pick, Problem
from bigfoot.course.questions.classic import SIMPLE

total_weight_v1 = partial(now.total_weight, guessed=False)
nest_in_fog_v1 = partial(now.nest_in_fog, guessed=False)


def trust_v1(pick: Pick) -> Problem:
    sensor = pick(SIMPLE)
    top = now.top_reading(sensor)
    end, middle = pick([0, top]), pick(range(1, top))
    p, q = (now.bayes_table(now.FOG, sensor, read)[read].posterior for read in (end, middle))
    return Problem(
        "end" if p > q else "middle" if p < q else "same",
        {"sensor": sensor, "end": end, "middle": middle, "p": p, "q": q},
        choices=(*pick.several(["end", "middle"]), "same"),
        picture=lambda: now.shown(now.bayes_table(now.FOG, sensor, end), 3),
    )
