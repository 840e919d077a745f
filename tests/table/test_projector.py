"""The table on a projector."""

import re
from pathlib import Path

import pytest
from lessons.by_hand import fitting
from reading import controls, text

import bigfoot as bf
from bigfoot import names


def test_the_projector_shows_no_chance_until_the_room_has_voted():
    projector = bf.projector("first-hunt", deal=1)
    projector.act("move", "split 1 2 3")
    while 'data-do="computer"' in projector.html:
        projector.act("computer")
    assert "Take a vote" in text(projector) and "%" not in text(projector)
    projector.act("reveal", A="many")
    assert "whole number" in text(projector) and "%" not in text(projector)
    projector.act("reveal", A="12", B="", C="5")
    assert projector._now.game.record().endswith("camera:prairie 1\nread recorder:EHJ 2\n")
    hands = fitting("camera:prairie", 1, fitting("recorder:EHJ", 2))
    holding = sum("A" in hand for hand in hands)
    assert re.search(rf"A {holding} of {len(hands)} \S+% 12 votes", text(projector))
    assert "The room chose A" in text(projector) and "of 17 votes" in text(projector)


def test_a_restart_brings_back_the_revealed_votes_and_the_puzzle_on_show():
    def restarted():
        again = bf.projector("first-hunt", deal=1)
        again.act("resume", 0)
        return again

    projector = bf.projector("first-hunt", deal=1)
    projector.act("move", "split 1 2 3")
    while 'data-do="computer"' in projector.html:
        projector.act("computer")
    projector.act("reveal", A="12", C="5")
    projector = restarted()
    assert "12 votes" in text(projector) and "of 17 votes" in text(projector)
    projector.act("show", "puzzle")
    projector.act("puzzle", "code", code="2-must")
    projector.act("puzzle", "next")
    projector = restarted()
    assert "Look at the EHJ recorder" in text(projector) and "2-must" in projector.html
    projector.act("show", "hunt")
    assert "12 votes" in text(restarted())


def test_a_dodge_is_told_however_many_readings_follow_it():
    projector = bf.projector("first-hunt", deal=644091754)
    projector.act("move", "split 1 2 3")
    while 'data-do="computer"' in projector.html:
        projector.act("computer")
    assert len(projector._now.view.readings) == 2
    assert "Bigfoot dodges the forest+prairie motion detector" in text(projector)


def test_the_projector_asks_nobody_for_a_name():
    names.remember(Path(), "Ada")
    projector = bf.projector(deal=1)
    projector.act("move", "split 1 2 3")
    assert "Ada" not in text(projector)
    assert "biologist: split 1 2 3" in projector._now.game.record()


@pytest.mark.parametrize("rules", ["classic", "fog"])
def test_a_puzzle_can_be_shown_and_the_hunt_waits(rules):
    projector = bf.projector(rules, deal=1)
    projector.act("shift", 6)
    projector.act("show", "puzzle")
    assert ("puzzle", "back") not in controls(projector)
    projector.act("puzzle", "next")
    assert ("puzzle", "back") in controls(projector)
    projector.act("show", "hunt")
    assert ("move", "split 1 2 3 6") in controls(projector)
    assert ("puzzle", "back") not in controls(projector)
