"""The desk's first tab on the web site, which makes a class's link and its QR code."""

import io
from collections.abc import Sequence
from contextlib import suppress
from urllib.parse import urlsplit

from markupsafe import Markup

from bigfoot import files
from bigfoot.classroom.desk import TABS
from bigfoot.classroom.desk.handout import HandoutTab
from bigfoot.classroom.desk.tab import Tab
from bigfoot.classroom.jobs import Done, checked_code
from bigfoot.course.outlines import Outline
from bigfoot.course.routes import ROUTES
from bigfoot.display.html import join, select, tag
from bigfoot.locale import languages, listing, say, speaking
from bigfoot.site.link import Link, page_of

# The Clipboard API needs HTTPS, and this does not.
COPY = (
    "this.form.querySelector('.bf-address').select();"
    "if (document.execCommand('copy')) this.textContent = this.dataset.done"
)


class LinkTab(Tab):
    name = "link"
    styles = ("site/desk.css",)
    here = Link()  # the teacher's own page
    _made = ""

    def draw(self) -> Markup:
        names = {}
        for code in languages():
            with speaking(code):
                names[code] = say("language.name")
        menu = select(names, self._language(), name="link_language")
        return join(
            self.form.lesson_boxes(),
            self.form.boxes("class_code"),
            tag("label", tag("b", say("site.link.language")), " ", menu),
        )

    def run(self) -> Done:
        import segno  # which comes later than the page

        self._made = ""
        address, picture = self._address(), io.BytesIO()
        segno.make_qr(address, error="m").save(picture, kind="png", scale=16)
        self._made = address
        local = urlsplit(address).hostname in ("localhost", "127.0.0.1", "::1")
        advice = say("site.link.only_here" if local else "site.link.done")
        return Done([advice], [files.write_new(self.form.out() / "link.png", picture.getvalue())])

    def buttons(self) -> Markup | None:
        with suppress(ValueError):
            if self._made == self._address():  # or else the form has changed since
                return _shown(self._made, self.form.class_code.strip())
        return None

    def _language(self) -> str:
        return self.form.typed.get("link_language", self.here.language)

    def _address(self) -> str:
        code = checked_code(self.form.class_code) or self.here.class_code
        lessons: list[Outline] = []
        with suppress(ValueError):  # with none ticked, the link offers them all
            lessons = self.form.lessons()
        if self.here.built and (absent := [x for x in lessons if x.name not in self.here.built]):
            raise ValueError(say("site.not_built", lessons=listing(x.title for x in absent)))
        link = self.here._replace(class_code=code, language=self._language())
        page = page_of(lessons[0].notebook) if len(lessons) == 1 else ""
        return link.to(page, in_short(lessons))


def in_short(lessons: Sequence[Outline]) -> str:
    """Lessons as a link names them: by their route if they make one, and else by number."""
    numbered = [lesson for lesson in lessons if lesson.number]
    routes = [name for name, route in ROUTES.items() if route.lessons == numbered]
    words = routes[:1] or [str(lesson.number) for lesson in numbered]
    return ",".join([*words, *(lesson.name for lesson in lessons if not lesson.number)])


def _shown(address: str, class_code: str) -> Markup:
    import segno

    code = segno.make_qr(address, error="m")
    drawn = code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None)
    copy = {"type": "button", "onclick": COPY, "data_done": say("site.link.copied")}
    words = tag(
        "div",
        tag("h3", say("site.class"), " ", class_code) if class_code else None,
        tag("textarea.bf-address", address, readonly=True, aria_label=say("desk.tab.link")),
        tag(
            "div.bf-line",
            tag("button.bf-button", say("site.link.copy"), **copy),
            tag("a", say("site.link.open"), href=address, target="_blank", data_as_is=True),
        ),
    )
    picture = tag("div.bf-qr", Markup(drawn), role="img", aria_label=say("site.link.qr"))
    return tag("div.bf-class-link", picture, words, data_key=address)


def prepare(here: Link) -> None:
    """A link takes the handout's place at the front of the desk."""
    LinkTab.here = here
    TABS[:] = [LinkTab, *(tab for tab in TABS if tab not in (LinkTab, HandoutTab))]
