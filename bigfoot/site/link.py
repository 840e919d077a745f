"""A class's link: an address on the site that carries a class code, lessons and a language."""

from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import parse_qs, urlencode, urljoin, urlsplit

from bigfoot.course.outlines import Outline, outline, outlines
from bigfoot.course.routes import lessons_named
from bigfoot.locale import listing, say

QUIZ_PAGE = "take-quiz.html"  # no quiz's own name has a hyphen


class Link(NamedTuple):
    """A class's address on the site, which carries its code, lessons and language."""

    address: str = ""  # of any page of the site
    class_code: str = ""
    language: str = ""
    built: Sequence[str] = ()  # the lessons' names, if the site was built with only some
    quizzes: Sequence[str] = ()  # that it was built with, encoded
    live: str = ""  # the students' link, if it names a live class
    device: str = ""  # this browser's secret there

    def given(self, key: str) -> str:
        """A value in the address's query."""
        return parse_qs(urlsplit(self.address).query).get(key, [""])[0].strip()

    def lessons(self) -> list[Outline]:
        """The lessons offered, in order. It is a ValueError if the link names none that is here."""
        here = [outline(name) for name in self.built]
        if not (typed := self.given("lessons")):
            return here or outlines()
        named = lessons_named(typed)
        if offered := [lesson for lesson in named if not here or lesson.name in self.built]:
            return offered
        raise ValueError(say("site.not_built", lessons=listing(each.title for each in named)))

    def to(self, page: str, lessons: str = "") -> str:
        """The address of a page for this class."""
        values = {"class": self.class_code, "lessons": lessons, "lang": self.language}
        query = urlencode({key: value for key, value in values.items() if value}, safe=",")
        return urljoin(self.address, page or "./") + (query and f"?{query}")


def page_of(notebook: str) -> str:
    return notebook.removesuffix(".ipynb") + ".html"
