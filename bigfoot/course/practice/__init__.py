"""`bf.practice`: questions and puzzles with fresh numbers, from the lessons begun."""

from pathlib import Path

from bigfoot import files, locale
from bigfoot.course.settings import read_settings
from bigfoot.display.who import who_is_at


def practice(
    student: str | None = None, folder: files.StrPath = ".", focus: str | None = None
) -> object:
    """Open a student's practice, or resume it.

    `focus` keeps to a lesson, "fog"; a question, "fog.medical_test"; or a mistake in one.
    """
    from bigfoot.course.practice.page import PracticePage  # which a lesson need not load

    place = Path(folder).expanduser().resolve()
    settings, who = read_settings(place), who_is_at(place, student)
    who.doubt()
    with locale.speaking(locale.language(settings.language)):
        page = PracticePage(who, settings, focus or "")
        if focus is None and (asked := page.host.asked("focus")):
            page.act("focus", asked)  # a bad link then gets a notice, not a dead page
        return page.widget()
