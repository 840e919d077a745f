"""The students' link, large enough for the projector."""

import segno
from markupsafe import Markup

from bigfoot.display.html import button, tag
from bigfoot.live.panel import LivePanel
from bigfoot.locale import say
from bigfoot.site.desk import COPY


class InvitePanel(LivePanel):
    """Shows the link, its QR code and how many have joined, and closes joining. It has no names."""

    styles = ("site/desk.css",)
    topics = ("devices", "plan")
    _code = ""

    def on_joining(self, wanted: str) -> None:
        self.room.change_plan(joining=wanted == "open")

    def draw(self) -> Markup:
        room, link = self.room, self.viewer.link
        self._code = self._code or segno.make_qr(link).svg_inline(omitsize=True, light="#fff")
        joined = {room.place_of(d.counts_as) for d in room.devices.values() if d.state == "in"}
        copy = {"type": "button", "onclick": COPY, "data_done": say("site.link.copied")}
        change = "close" if room.plan.joining else "open"
        words = tag(
            "div",
            tag("h2", say("live.invite.how" if room.plan.joining else "live.invite.closed")),
            tag("textarea.bf-address", link, readonly=True, aria_label=say("desk.tab.link")),
            tag("p", say("live.invite.joined", n=len(joined)), role="status"),
            tag(
                "div.bf-line",
                tag("button.bf-button", say("site.link.copy"), **copy),
                button(say(f"live.invite.{change}"), "joining", change),
            ),
        )
        picture = tag("div.bf-qr", Markup(self._code), role="img", aria_label=say("site.link.qr"))
        return tag("div.bf-class-link.bf-invite", picture, words)
