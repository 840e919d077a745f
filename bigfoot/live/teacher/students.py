"""Students: every name and device, and the repairs: let in, keep apart, rename, merge, remove."""

from collections.abc import Iterable

from markupsafe import Markup

from bigfoot import names
from bigfoot.display.html import button, join, tag
from bigfoot.live.classes import Device, DeviceState
from bigfoot.live.panel import LivePanel
from bigfoot.locale import listing, say

WAITING = ("waiting", "apart")


class Deciding(LivePanel):
    """A panel on which the teacher lets devices in, and can take the last decision back."""

    def decide(self, decisions: dict[Device, tuple[str, DeviceState]]) -> None:
        earlier = {device: (device.counts_as, device.state) for device in decisions}
        self.room.decide(decisions)
        self.room.shared["undo"] = earlier

    def devices_in(self, ids: str) -> list[Device]:
        return [self.room.devices[int(id)] for id in ids.split()]

    def on_let_in(self, ids: str) -> None:
        """Those that were on the screen, and not one that has come since."""
        self.decide({device: (device.counts_as, "in") for device in self.devices_in(ids)})

    def on_undo(self, _: str) -> None:
        self.room.decide(self.room.shared.pop("undo"))

    def waiting_notice(self) -> Markup:
        room = self.room
        waiting = [device for device in room.present if device.state in WAITING]
        undo = (
            button(say("live.students.undo"), "undo", look=".quiet")
            if room.shared.get("undo")
            else None
        )
        if not waiting:
            return tag("div", undo)
        who = None if room.plan.anonymous else listing(dict.fromkeys(map(room.label, waiting)))
        words = tag("p", tag("b", say("live.students.waiting", n=len(waiting))), " ", who)
        let_in = button(
            say("live.students.let_all_in", n=len(waiting)), "let_in", _ids(waiting), ".primary"
        )
        return tag("div", tag("div.bf-notice", words, let_in), undo)


class PanelWithNames(LivePanel):
    """A panel full of students' names. If names are hidden, it stays covered until clicked."""

    _asked_for = False

    def on_uncover(self, _: str) -> None:
        self._asked_for = True

    def cover(self) -> Markup | None:
        if self._asked_for or not self.room.plan.anonymous:
            return None
        return join(tag("p", say("live.has_names")), button(say("live.show_anyway"), "uncover"))


class StudentsPanel(Deciding, PanelWithNames):
    """A row for each student, with the devices on which they have given their name."""

    topics = ("devices", "plan")
    _renaming = ""  # the ids of some devices

    def on_keep_apart(self, ids: str) -> None:
        self.decide({device: (device.counts_as, "waiting") for device in self.devices_in(ids)})

    def on_remove(self, ids: str) -> None:
        self.decide({device: (device.counts_as, "removed") for device in self.devices_in(ids)})

    def on_erase(self, ids: str) -> None:
        self.room.erase(self.devices_in(ids))
        self.room.shared.pop("undo", None)

    def on_renaming(self, ids: str) -> None:
        self._renaming = ids

    def on_rename(self, _: str) -> None:
        if not (name := names.tidy(self._fields.get("name", ""))):
            raise ValueError(say("who.missing"))
        self.decide({device: (name, device.state) for device in self.devices_in(self._renaming)})
        self._renaming = ""

    def draw(self) -> Markup:
        room, groups = self.room, dict[object, list[Device]]()
        for device in sorted(room.present, key=lambda each: room.label(each).casefold()):
            groups.setdefault(room.place_of(device.counts_as), []).append(device)
        rows = [self._student(devices) for devices in groups.values()]
        return self.cover() or tag(
            "div.bf-people",
            tag("p", say("live.students.about")),
            self.waiting_notice(),
            tag("ul", rows) if rows else tag("p", say("live.now.nobody")),
            self._removed([each for each in room.devices.values() if each.state == "removed"]),
        )

    def _student(self, devices: list[Device]) -> Markup:
        room, first = self.room, devices[0]
        unlisted = room.plan.roster and isinstance(room.place_of(first.counts_as), str)
        note = tag("span.bf-note", say("live.students.unlisted")) if unlisted else None
        each = [self._device(n, device) for n, device in enumerate(devices, 1)]
        alone = len(devices) == 1 and first.state == "in" and first.name == room.label(first)
        head = tag("div.bf-line", tag("b", room.label(first)), note, self._repairs(devices))
        return tag("li", head, None if alone else each, data_key=first.id)

    def _device(self, number: int, device: Device) -> Markup:
        kind = "file" if not device.digest else "device" if device.state == "in" else "held"
        action = "keep_apart" if device.state == "in" else "let_in"
        return tag(
            "div.bf-line.bf-device",
            tag("span", say(f"live.students.{kind}", number=number, name=device.name)),
            button(say(f"live.students.{action}"), action, device.id, ".quiet"),
            # It may be another student with the same name.
            self._repairs([device]) if device.state != "in" else None,
        )

    def _repairs(self, devices: list[Device]) -> Markup:
        if self._renaming != (ids := _ids(devices)):
            rename = button(say("live.students.rename"), "renaming", ids, ".quiet")
            return join(rename, button(say("live.students.remove"), "remove", ids, ".quiet"))
        room, label = self.room, say("live.students.counts_as")
        # Two students with one name are told apart by their IDs.
        known = {
            s.name if room.place_of(s.name) == n else s.id or s.email: str(s)
            for n, s in enumerate(room.roster.students)
        }
        known = {device.counts_as: "" for device in room.present if not known} | known
        return tag(
            "form.bf-line",
            tag(
                "label",
                label,
                " ",
                tag("input", name="name", list="known", autocomplete="off", data_focus=True),
            ),
            tag(
                "datalist",
                (tag("option", text, value=name) for name, text in known.items()),
                id="known",
            ),
            tag("button.bf-button.primary", say("live.save")),
            button(say("who.cancel"), "renaming", look=".quiet"),
            data_do="rename",
        )

    def _removed(self, devices: list[Device]) -> Markup | None:
        rows = [
            tag(
                "li.bf-line",
                tag("b", each.name),
                button(say("live.students.restore"), "let_in", each.id, ".quiet"),
            )
            for each in devices
        ]
        erase = button(say("live.students.erase"), "erase", _ids(devices), ".danger")
        return (
            join(tag("h2", say("live.students.removed")), tag("ul", rows), erase) if rows else None
        )


def _ids(devices: Iterable[Device]) -> str:
    return " ".join(str(device.id) for device in devices)
