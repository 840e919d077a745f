"""What runs in a page's worker, with no browser."""

import json
import time
from contextvars import copy_context
from pathlib import Path

import pytest

from bigfoot import names
from bigfoot.site.host import PageHost

CELL = "import bigfoot as bf\nbf.lesson('deduction').start()"


def opened(name, minutes_ago):
    """A lesson's page on a device that Ada used last. The page before it had this student."""
    names.remember(Path(), "Ada")
    student = {"name": name, "last_active": time.time() - 60 * minutes_ago}
    host = PageHost(json.dumps({"cells": [CELL], "student": student, "link": {"language": "en"}}))
    copy_context().run(host.run, 0)
    return host


def confirmed(host):
    return json.loads(host.take_news())["student"]["name"]


@pytest.mark.parametrize(
    ("name", "minutes_ago", "goes_on"),
    [("Ada", 9, "Ada"), ("Ada", 11, ""), ("", 0, ""), ("Bo", 0, "")],
)
def test_only_the_same_student_with_no_break_goes_on_unasked(name, minutes_ago, goes_on):
    assert confirmed(opened(name, minutes_ago)) == goes_on


@pytest.mark.parametrize("name", ["Ada", ""])
def test_a_page_that_back_brings_again_asks_unless_it_is_handed_its_student(name):
    host = opened("Ada", 0)
    host.come_back(json.dumps({"name": name, "last_active": time.time()}))
    assert confirmed(host) == name


def test_a_page_that_cannot_store_stops_saying_that_answers_are_saved():
    host = opened("Ada", 0)
    assert "Every answer is saved" in host.take_news()
    host.set_storing(False)
    assert "not storing" in (news := host.take_news()) and "Every answer is saved" not in news
