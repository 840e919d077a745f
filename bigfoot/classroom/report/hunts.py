"""The scores of the hunts in hand-ins, worked out again from each game's record and forecasts."""

import json
from functools import lru_cache

from markupsafe import Markup

from bigfoot.classroom.grading.scores import Score
from bigfoot.course.store.hunts import rungs_of
from bigfoot.display.html import join, tag
from bigfoot.locale import language, say


def hunt_notes(score: Score | None) -> Markup:
    """A line for each of the lesson's hunts that this student played."""
    if not (score and score.hunts):
        return Markup()
    return join(
        tag("div.bf-note", _scored(rung.name, game.record, json.dumps(game.forecasts), language()))
        for rung in rungs_of(score.lesson)
        if (game := score.hunts.get(rung.name))
    )


@lru_cache(maxsize=1024)  # the live class draws its report again and again
def _scored(rung: str, record: str, forecasts: str, _language: str) -> str:
    from bigfoot.table.ladder import rescore, rung_named  # most hand-ins hold no game

    title = rung_named(rung).title
    try:
        score = rescore(rung, record, json.loads(forecasts))
    except ValueError as error:
        return say("report.hunt_refused", title=title, why=error)
    return say("report.hunt", title=title, score=score.points or 0, stars="★" * score.stars)
