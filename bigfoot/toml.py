"""Reading TOML as people type it, within limits that keep it cheap; and writing it."""

import json
import re
import tomllib
import unicodedata
from collections.abc import Mapping
from typing import Any

from bigfoot.locale import clip, say

Toml = dict[str, Any]
LONGEST = 100_000  # characters
MOST_DOTS = 50  # on a line: tomllib's time and memory grow with the square of a key's parts
MOST_DIGITS = 3_000  # in any base: Python refuses to read or print a number much longer


def parse_toml(text: str) -> Toml:
    if len(text) > LONGEST:
        raise ValueError(say("house.too_long", most=LONGEST))
    text = "\n".join(text.lstrip("\ufeff").splitlines())
    # Word processors and Chinese keyboards put these in place of TOML's own punctuation.
    # The ³ of 2³ and the ½ of 1½ stay as they are, or they would join the digit before them.
    pieces = re.split(r"((?<=[\w)}）])[²³¹⁰-₎¼-¾⅐-⅞]+)", text)
    pieces[::2] = [unicodedata.normalize("NFKC", piece) for piece in pieces[::2]]
    mended = "".join(pieces).translate(str.maketrans("“”„‘’", '"""\'\''))
    for number, line in enumerate(mended.split("\n"), 1):
        if len(re.findall(r"\.+", line)) > MOST_DOTS:
            raise ValueError(say("house.dots", number=number, most=MOST_DOTS))
        if any(len(run) > MOST_DIGITS for run in re.findall(r"[\da-fA-F_]+", line)):
            raise ValueError(say("house.digits", number=number))
    problem = ""
    for attempt in (text, mended):
        try:
            return tomllib.loads(attempt)
        except (ValueError, RecursionError) as error:
            problem = str(error)
    where = re.search(r"line (\d+)", problem)
    lines = text.split("\n")
    number = int(where[1]) if where else len(lines)
    line = clip(lines[number - 1].strip())
    raise ValueError(say("house.not_toml", number=number, line=line, problem=clip(problem, 100)))


def toml_lines(values: Mapping[str, object]) -> list[str]:
    """A line for each value. The keys are written as they are, so they may be dotted."""
    return [f"{key} = {_written(value)}" for key, value in values.items()]


def _written(value: object) -> str:
    if isinstance(value, dict):
        keys = (key if key.isascii() and key.isidentifier() else _written(key) for key in value)
        return f"{{ {', '.join(toml_lines(dict(zip(keys, value.values(), strict=True))))} }}"
    if isinstance(value, list | tuple):
        items = list(map(_written, value))
        return "[" + (",\n  " if "".join(items).count(".") > 5 else ", ").join(items) + "]"
    # A JSON string or number is also one in TOML, once these are spelt out too.
    text = json.dumps(value, ensure_ascii=False)
    if text.count(".") > 15:  # as in a table of decimals; a line may have only MOST_DOTS
        text = '""' + re.sub(r"(?:[^.]*\.){14}[^.]*(?=\.)", "\\g<0>\\\\\n", text) + '""'
    return re.sub(r"[\x7f\x85\u2028\u2029]", lambda sign: f"\\u{ord(sign[0]):04x}", text)
