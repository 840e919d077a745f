import pytest

from bigfoot import names
from bigfoot.display.html import join
from bigfoot.display.who import StudentPanel, who_is_at


class Notepad(StudentPanel):
    records = ("note",)

    def __init__(self, who):
        self.notes = []
        super().__init__(who)

    def on_note(self, text):
        self.notes.append((self.who.name, text))

    def draw(self):
        return join(self.name_check())


def test_with_no_name_or_a_name_given_in_python_nothing_is_asked(tmp_path):
    nobody = Notepad(who_is_at(tmp_path))
    nobody.act("note", "x")
    names.remember(tmp_path, "Ada")
    bo = Notepad(who_is_at(tmp_path, "Bo"))
    bo.act("note", "y")
    assert nobody.notes + bo.notes == [("", "x"), ("Bo", "y")]


@pytest.mark.parametrize(("typed", "notes"), [("ada", [("ada", "x")]), ("Bo", []), (" ", [])])
def test_a_returning_students_click_waits_until_they_confirm_their_name(tmp_path, typed, notes):
    names.remember(tmp_path, "Ada")
    pad = Notepad(who_is_at(tmp_path))
    pad.act("note", "x")
    assert not pad.notes and "are you Ada?" in pad.html
    pad.act("name", name=typed)
    assert pad.notes == notes


def test_one_confirmation_serves_every_panel(tmp_path):
    names.remember(tmp_path, "Ada")
    one, other = Notepad(who_is_at(tmp_path)), Notepad(who_is_at(tmp_path))
    one.act("name", name="Ada")
    other.act("note", "x")
    assert other.notes == [("Ada", "x")]


def test_a_click_after_a_name_was_given_in_another_notebook_is_recorded_for_nobody(tmp_path):
    pad = Notepad(who_is_at(tmp_path))
    pad.act("name", name="Ada")
    names.remember(tmp_path, "Bo")
    pad.act("note", "x")
    assert "are you Bo?" in pad.html
    pad.act("name", name="Bo")
    assert (pad.who.name, pad.notes) == ("Bo", [])


@pytest.mark.parametrize(("minutes", "asked"), [(9, False), (11, True)])
def test_after_a_break_the_student_is_asked_again(tmp_path, minutes, asked):
    pad = Notepad(who_is_at(tmp_path))
    pad.act("name", name="Ada")
    pad.who.last_active -= 60 * minutes
    pad.act("not_me"), pad.act("not_me")  # a click that records nothing does not hide the break
    pad.act("note", "x")
    assert ("are you Ada?" in pad.html, pad.notes) == (asked, [] if asked else [("Ada", "x")])
