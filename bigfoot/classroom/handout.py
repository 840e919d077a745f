"""What students are given: a folder and its zip, with the lessons and no keys."""

import io
import zipfile
from collections.abc import Sequence
from pathlib import Path

from bigfoot import files
from bigfoot.course import settings
from bigfoot.course.notebooks import fresh_copy, originals
from bigfoot.course.outlines import Outline
from bigfoot.locale import language, say

PLAY = "00_play.ipynb"


def make_handout(
    folder: Path, lessons: Sequence[Outline], class_code: str
) -> tuple[Path, list[str]]:
    """Fill the folder and zip it. Returns the zip, and the files that were left as they were."""
    ours = settings.Settings(class_code, language())
    if folder.is_file():
        raise ValueError(say("handout.is_file", path=folder))
    if (folder / settings.NAME).exists() and settings.read_settings(folder) != ours:
        raise ValueError(say("handout.taken", path=folder))
    wanted = [PLAY, *(lesson.notebook for lesson in lessons)]
    contents = {path.name: fresh_copy(path) for path in originals() if path.name in wanted}
    contents |= {settings.NAME: ours.text(), "README.txt": say("handout.readme")}
    kept, packed = [], io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, text in contents.items():
            if not (folder / name).exists():
                files.write(folder / name, text)
            elif (folder / name).read_bytes() != text.encode():
                kept.append(name)
            # With no date of its own, the same handout is the same zip, and is not written twice.
            member = zipfile.ZipInfo(f"{folder.name}/{name}")
            member.external_attr = 0o100644 << 16
            archive.writestr(member, text, zipfile.ZIP_DEFLATED)
    return files.write_new(folder.parent / f"{folder.name}.zip", packed.getvalue()), kept
