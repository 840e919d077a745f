"""The ladder of ten hunts, and the score of a player's forecasts. It draws nothing."""

from bigfoot.table.ladder.feedback import Miss, largest_miss
from bigfoot.table.ladder.forecasts import (
    Forecast,
    Update,
    chance_from,
    exact_belief,
    skill,
    updates,
)
from bigfoot.table.ladder.hunts import (
    Rung,
    hunt_of_the_day,
    next_rung,
    open_rungs,
    rung_named,
    rungs,
)
from bigfoot.table.ladder.scores import HuntScore, match_winner, out_of_100, rescore, score

__all__ = [
    "Forecast",
    "HuntScore",
    "Miss",
    "Rung",
    "Update",
    "chance_from",
    "exact_belief",
    "hunt_of_the_day",
    "largest_miss",
    "match_winner",
    "next_rung",
    "open_rungs",
    "out_of_100",
    "rescore",
    "rung_named",
    "rungs",
    "score",
    "skill",
    "updates",
]
