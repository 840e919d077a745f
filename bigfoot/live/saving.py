"""A class as a zip, and its grades, which come from that zip just as the desk's would."""

import io
import json
import re
import zipfile
from collections.abc import Mapping

from bigfoot import names
from bigfoot.classroom.grading import saved_class
from bigfoot.classroom.grading.saved_class import COUNTED, WAITING
from bigfoot.live.classes import LiveClass


def files_of(room: LiveClass) -> dict[str, str]:
    """What the zip holds. Work from removed devices is left out."""
    contents, counts_as = {}, dict[str, str]()
    for id, device, lesson, _, text in room.works(room.present):
        place = COUNTED if device.state == "in" else WAITING
        folder = f"{place}/{names.file_name(device.name).rpartition('-')[0]}-{device.id}"
        contents[f"{folder}/{plain(lesson)}-{id}.json"] = text
        counts_as |= {folder: device.counts_as} if device.counts_as != device.name else {}
    about = {"format": saved_class.FORMAT, "version": saved_class.VERSION}
    about |= {"class_code": room.plan.code, "roster": room.plan.roster}
    about |= {"quizzes": room.plan.quizzes, "counts_as": counts_as}
    return {saved_class.NAME: json.dumps(about, ensure_ascii=False, indent=1), **contents}


def zip_of(contents: Mapping[str, str]) -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in contents.items():
            archive.writestr(name, text)
    return packed.getvalue()


def plain(title: str) -> str:
    """Fit to be a file's name."""
    return re.sub(r"\W+", "-", title).strip("-")[:40] or "class"
