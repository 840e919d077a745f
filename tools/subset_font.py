"""Rebuild the font that draws Chinese in figures: python tools/subset_font.py [FONT.ttc]

The source is NotoSansCJK-Regular.ttc, by default where Debian's fonts-noto-cjk puts it.
"""

import sys
from contextlib import suppress
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTCollection

from bigfoot.locale import FOLDER, catalogue

SOURCE = "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc"
FACE = "Noto Sans CJK SC"
# Under Noto's own name, matplotlib could take the subset for the whole font in a user's figures.
FAMILY, POSTSCRIPT = "Bigfoot Sans SC", "BigfootSansSC-Regular"
TARGET = FOLDER / "zh" / f"{POSTSCRIPT}.otf"
# Rows of GB 2312: punctuation, full-width forms, and the 3,755 commonest characters.
COMMON_ROWS = [1, 3, *range(16, 56)]


def characters():
    wanted = set("".join(catalogue("zh").values()))
    wanted |= set((FOLDER.parent / "engine/rules/example.zh.toml").read_text(encoding="utf-8"))
    for row in COMMON_ROWS:
        for cell in range(1, 95):
            with suppress(UnicodeDecodeError):  # the last row is not full
                wanted.add(bytes([0xA0 + row, 0xA0 + cell]).decode("gb2312"))
    return "".join(sorted(wanted))


def rename(font):
    names = {1: FAMILY, 3: POSTSCRIPT, 4: FAMILY, 6: POSTSCRIPT}
    for record in font["name"].names:
        record.string = names.get(record.nameID, record.string)
    outlines = font["CFF "].cff
    outlines.fontNames = [POSTSCRIPT]
    outlines.topDictIndex[0].FamilyName = outlines.topDictIndex[0].FullName = FAMILY


def build(source):
    faces = TTCollection(Path(source), lazy=True).fonts
    font = next(face for face in faces if face["name"].getDebugName(1) == FACE)
    options = subset.Options(hinting=False, layout_features=[], desubroutinize=True)
    options.name_IDs += [13, 14]  # the licence
    options.drop_tables += ["BASE", "GDEF", "GPOS", "GSUB", "VORG", "vhea", "vmtx"]
    cutter = subset.Subsetter(options)
    cutter.populate(text=characters())
    cutter.subset(font)
    rename(font)
    font.recalcTimestamp = False  # the same characters give the same file
    font.save(TARGET)
    print(f"{TARGET}: {len(font.getBestCmap()):,} characters, {TARGET.stat().st_size:,} bytes")


if __name__ == "__main__":
    build(sys.argv[1] if sys.argv[1:] else SOURCE)
