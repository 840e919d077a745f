"""A question's values as a teacher types them on the desk: "red = 3, 4, 5" or "n = 4-8"."""

import re
from collections.abc import Mapping
from typing import Any

from bigfoot.course.quiz.formulas import MOST_VALUES
from bigfoot.course.quiz.sections import listed
from bigfoot.locale import clip, say

_NARROW = str.maketrans("０１２３４５６７８９．％＝：；（）“”、\t", '0123456789.%=:;()"";;')
_NUMBER = r"[-−]?\d+(?:\.\d+)?"
_RANGE = rf"({_NUMBER}%?) ?(?:[-–—−－~～到至]|\.\.\.?|…|to) ?({_NUMBER}%?)"
_THOUSANDS = r"[-−]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?"
_WHOLE = r"0|-?[1-9][0-9]{0,14}"
_ENCLOSED = r'"[^"]*"|\([^()]*\)|\{[^{}]*}'  # a comma in these parts no values


def read_values(text: str, before: Mapping[str, Any]) -> dict[str, Any]:
    """A line that is as `before` had it keeps its values, to the letter."""
    unchanged = {values_text({name: values}): name for name, values in before.items()}
    read: dict[str, Any] = {}
    for line in filter(None, map(str.strip, text.splitlines())):
        name, values = (
            (unchanged[line], before[unchanged[line]]) if line in unchanged else _line(line)
        )
        if name in read:
            raise ValueError(say("quiz.twice", name=clip(name)))
        read[name] = values
    return read


def values_text(values: Mapping[str, Any]) -> str:
    """The reverse of `read_values`."""

    def written(value: str) -> str:
        plain = re.fullmatch(rf"{_NUMBER}(%|/\d+)?|[^\W\d]+( [^\W\d]+)*", value)
        return value if plain else f'"{value}"'

    lists = {name: map(written, listed(each, MOST_VALUES)) for name, each in values.items()}
    return "\n".join(f"{name} = {', '.join(each)}" for name, each in lists.items())


def _line(line: str) -> tuple[str, list[int | str]]:
    plain = re.sub(r"(?<=\d)，(?=000)", ",", line.translate(_NARROW)).replace("，", ", ")
    if not (named := re.fullmatch(r"([^=:;]+?)[\s;]*[=:;][\s;]*(.+?)[.。,; ]*", plain)):
        raise ValueError(say("desk.values.shape", line=clip(line)))
    bracketed = re.fullmatch(r"[\[{(]([^\[\]{}()]*)[\]})]", named[2])
    text = " ".join((bracketed[1] if bracketed else named[2]).split())
    semicolons = len(items := _split(text, ";")) > 1
    if not semicolons and len(items := _split(text, ", ")) == 1:
        items = _split(text, ",")
        # 3,4,5 can only be a list, but 2,5 and 100,200,300 and 0,2,0,3 need not be.
        digits = len(items) > 1 and re.fullmatch(r"[-−]?[\d,]+%?", text)
        padded = any(re.match(r"0\d", item) for item in items)
        if digits and (
            re.fullmatch(_THOUSANDS, text) or padded or len(set(items)) < max(len(items), 3)
        ):
            raise ValueError(say("desk.values.comma", value=clip(text)))
    values = [value for item in items for value in _values(item, semicolons)]
    return named[1], [int(value) if re.fullmatch(_WHOLE, value) else value for value in values]


def _split(text: str, separator: str) -> list[str]:
    marked = re.sub(f"({_ENCLOSED})|{separator}", lambda found: found[1] or "\n", text)
    return [item.strip() for item in marked.split("\n") if item.strip()]


def _values(item: str, semicolons: bool) -> list[str]:
    if quoted := re.fullmatch(r'"([^"]*)"|\'([^\']*)\'', item):
        return [quoted[1] or quoted[2] or ""]
    if ends := re.fullmatch(_RANGE, item):
        first, last = (end.replace("−", "-") for end in ends.groups())
        whole = re.fullmatch(_WHOLE, first) and re.fullmatch(_WHOLE, last)
        if not (whole and 0 < int(last) - int(first) < MOST_VALUES):
            raise ValueError(say("desk.values.range", value=clip(item), most=MOST_VALUES))
        return [str(n) for n in range(int(first), int(last) + 1)]
    thousands, decimal = re.fullmatch(_THOUSANDS, item), re.fullmatch(r"([-−]?\d+),\d+ ?%?", item)
    # Whoever parts values by semicolons may write 1,5 for one and a half.
    if thousands and not (decimal and semicolons and not item.endswith("000")):
        return [item.replace(",", "")]
    if decimal and not thousands and (semicolons or decimal[1].lstrip("-−") == "0"):
        return [item.replace(",", ".")]
    bare = re.sub(_ENCLOSED, "", item)
    if "," in bare:
        raise ValueError(say("desk.values.comma", value=clip(item)))
    several = r"\d%?( |\s?(and|or|to|[-–—~～&和或到至]|/\d+/)\s?)-?\d|^(and|or) |\.\.|…|[=<>≤≥]"
    if re.search(several, bare):
        raise ValueError(say("desk.values.several", value=clip(item)))
    return [item]
