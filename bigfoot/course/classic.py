"""The classic game before any clue, where most of the lessons' questions start."""

from fractions import Fraction

from bigfoot.engine.belief import Belief
from bigfoot.engine.cards import Motion, Recorder, Sensor

START = Belief()
CLASSIC = START.rules
HALF = Fraction(1, 2)
SIMPLE = [sensor for sensor in CLASSIC.sensors if not isinstance(sensor, Motion)]
RECORDERS = [sensor for sensor in CLASSIC.sensors if isinstance(sensor, Recorder)]


def groups(sensor: Sensor) -> tuple[list[str], list[str]]:
    """The nests that a sensor watches, and the others."""
    watched = [nest.letter for nest in CLASSIC.nests if sensor.count([nest])]
    return watched, [letter for letter in CLASSIC.letters if letter not in watched]
