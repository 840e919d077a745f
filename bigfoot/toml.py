"""TOML as people type it, within limits that keep it cheap to read."""

import re
import tomllib
import unicodedata
from typing import Any

from bigfoot.locale import clip, say

Toml = dict[str, Any]
LONGEST = 100_000  # characters
MOST_DOTS = 50  # on a line: tomllib's time and memory grow with the square of a key's parts


def parse_toml(text: str) -> Toml:
    if len(text) > LONGEST:
        raise ValueError(say("house.too_long", most=LONGEST))
    text = "\n".join(text.lstrip("\ufeff").splitlines())
    # Word processors and Chinese keyboards put these in place of TOML's own punctuation.
    mended = unicodedata.normalize("NFKC", text).translate(str.maketrans("“”„‘’", '"""\'\''))
    for number, line in enumerate(mended.split("\n"), 1):
        if len(re.findall(r"\.+", line)) > MOST_DOTS:
            raise ValueError(say("house.dots", number=number, most=MOST_DOTS))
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
