"""Finds the sums among a student's words: "P(A) = 2/6, so about 33% of the time"."""

import re

from bigfoot.course.answers import harmless
from bigfoot.course.answers.arithmetic import FUNCTIONS, Unclear
from bigfoot.course.answers.spelling import BRACKETS, HAN_DIGITS, NUMBER

MOST_STEPS = 10  # in a chain of equals signs

# Words that deny a number, or make it a bound.
_BOUNDS = (
    r"\b(?:not|non|nor|never|neither|cannot|cant|isnt|aint|nicht|pas|than|under|over"
    r"|at least|at most|above|below|between|except|up ?to|upwards|exceed\w*|unequal"
    r"|minus|negative|neg)\b|n't|[不非没未否]|[至最][多少]|[大小高低多少]于|超过|[以之][上下内外]"
)
_LOSSES = r"\b(?:los[est]\w*|losing|owe[sd]?|debt|deficit|down|decreas\w*)\b|[输赔亏欠损扣跌]|下降"
_SPENDS = rf"{_LOSSES}|\b(?:pay|paid|spen[dt]|cost)|支出|花费|付"
# Words that change the number beside them. Not even a stored answer is read past one of these.
_MATTERS = (
    rf"{_BOUNDS}|\b(?:or|and|no|less|fewer|bit|plus|twice|thrice|doubled?|tripled?|root|sqrt|log|ln"
    r"|exp|pi|sin|cos|tan|odds|against|bn|in the red$|lakhs?|crores?|nan|inf|inverse|complement"
    r"|reciprocal|least|most|nearly|almost|is (?:wrong|false|incorrect)|one|two"
    r"|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)ty"
    r"|(?!mon|dea|pa|bir|leng|wid)\w+[^ ]ths|fifth|sixth|tenth)\b|hundred|thousand|illion|dozen"
    r"|(?<![a-z])(?:per)?cent(?!im|re|er)|squared|cubed|factorial|hal[fv]|third|quarter|[α-ω]"
    r"|[十百千万萬亿億成半倍多少负根方或至到加减乘除]|零下|分之|倒数|相反|对数|绝对值|是错"
)
# These only contain a character of the lists above.
_LOOKALIKES = (
    "不同|不放回|方[法案式差形格块向]|[地对双]方|成[功绩员立年人]|[组完构分排]成|[得取抽摸]到|参加"
    "|[运传]输|输[入出]|一[共定]|点数"
)
_LETTER = r"[^\W\d_一-龥]"
# Right beside a number, a letter may be a factor or a function: 3x, 5k, f(3), 20余, 5角.
_TOUCHES_AFTER = (
    rf"^(?! [aighlms] \w) ?{_LETTER}(?!{_LETTER}|[.']\w)|^(?:\(| \((?![a-d])){_LETTER}\)"
    rf"|^ ?(?:(?:to|of|in|[打角毛厘强弱]钱?)$|[{HAN_DIGITS}余几折]|来(?!着))"
)
_TOUCHES_BEFORE = rf"(?:(?<![a-z])[a-z]|^[b-hj-z] |[{HAN_DIGITS}超逾])$"
_WORD = r"(?:[^\W\d_]|[ ,;:'\"()]|\.(?!\.))"
# P(A | B), E(2X + 1), σ² and x̄. P(10, 5) is a number.
_SYMBOL = (
    r"(?<![a-z])(?:p|pr|prob|e|var|d|n|sd|cov)(?:_?\d|_\(\d\))? ?"
    rf"(?!\([^a-z一-龥]*¦[^a-z一-龥]*?\)){BRACKETS}"
    r"|(?<![a-z])[σs]\^\(?2\)?|(?<![\w)])[a-zα-ω](?:_?\d|_\(\w\)|[\u0302\u0304\u0305])(?= ?=)"
)
_APPLIED = (
    r"(?:ln|lg|log|sin|cos|tan|exp|sqrt|root|twice|half|minus|负) ?\(?[a-zξ]\)?"
    r"|[a-zξ] ?(?:squared|cubed|的平方)"
)
_IS = r"\b(?:is|are|it's)\b|[:是为]"
_EQUALS = (
    r"\b(?:equals|so|which is|simplifies to|i\.e\.)(?!\w)|等于|即|所以"
    r"|(?<=[\d% ])=>|(?<=\d\))=>|->|→"
)
_OR = (
    r"(?<=[\d%)]) ?(?:,? ?\bor\b|或者?|;)(?=.*\d)"
    r"|(?<=[\d%]), (?=[\d.]+(?:%|/|\.\d))(?![^(]*\))"
)
# A second form in brackets, as in 1/3 (33%). With no space or change of form, it is a product.
_RESTATED = r"([^()]*(?:[%\w]|\^\(\d+\)))(?: \(|\((?=.*%)|(?<=%)\()((?:[^()]|c\(\d+¦\d+\))*)\)"
_START = rf"[-+√∛(. ]*(?:(?<![a-z])(?:{'|'.join(FUNCTIONS)}) ?\((?![a-z]\))|(?:(?<!\w),)?\d)"


def steps(text: str, kind: str, new: bool) -> tuple[list[str], bool]:
    """The parts of a tidy answer that state its value, and whether it is called a loss."""
    if re.fullmatch(rf"{NUMBER} ?(:|to|比) ?{NUMBER}", text):
        raise Unclear("odds" if kind == "probability" else kind)
    text, labels = re.sub(_SYMBOL, "ξ", re.sub(r"^\(?[a-z]\) ", "", text)), []
    # "The chance of 2 heads is", in which the 2 is not the answer.
    about = r"[^\d=/][^=/%.]*" if re.search("chance|probab|概率|期望", text) else r"[^\d=]*"
    if sentence := re.match(rf"({about}|)(?<!which )(?:{_IS})(?=.*\d)", text):
        labels, text = [sentence[1]], text[sentence.end() :]
    text = re.sub(_EQUALS, "=", re.sub(r" ?\((=[^()]*)\)$", r"\1", text))
    if re.search(r"[<>≤≥≠≦≧⩽⩾±]|(?<![\d)])! ?=|[/~]=", text):
        raise Unclear("bound")
    parts = [part.strip(" ,") for part in re.split(rf"=+|{_OR}", text)]
    if len(parts) > MOST_STEPS:
        raise Unclear("two")
    # Working in letters has no value to compare. "2p = 1/3" is an equation that is not solved yet.
    working = [part for part in parts[:-1] if _in_letters(part)]
    unsolved = len(parts) == 2 and working and len(re.findall(r"[^\W\d_]", parts[0])) == 1
    if (unsolved and not re.fullmatch(rf"{_WORD}*", parts[0])) or re.fullmatch(_APPLIED, parts[0]):
        raise Unclear("words")
    for label in (*labels, *working):
        if re.search(
            rf"(?:{_BOUNDS}|[-<>!负∀-⋿])(?: ?(?:be|or|可能|会|应该?|能|或者?))* ?$", label
        ):
            raise Unclear("bound")
        worded = label in labels or re.fullmatch(rf"{_WORD}*", label)
        if new and worded and not harmless.as_label(label):
            raise Unclear("words")
    stated = [form for part in parts if part not in working for form in _restated(part)]
    loss = kind == "number" and re.search(_SPENDS, " ".join((*labels, text)))
    return stated or parts[-1:], bool(loss)


def _in_letters(part: str) -> bool:
    """Whether it is a label, or working such as np(1 - p), and not a number among words."""
    if "ξ" in part or not re.search(r"\d", part):
        return True
    algebra = re.search(r"[a-zα-ω] ?[-+*/^)]|[-+*/^(] ?[a-zα-ω]\b(?!\()|\d[de]?[a-zα-ω]$", part)
    return bool(algebra) and not re.search(r"[a-z]{3}(?![a-z(])|\de[-+]\d", part)


def _restated(text: str) -> list[str]:
    again = re.fullmatch(_RESTATED, text) if text.endswith(")") else None
    forms = [form.strip() for form in again.groups()] if again else []
    return forms if forms and all(re.search(r"\d", f) for f in forms) else [text]


def without_words(text: str, kind: str, new: bool) -> str:
    """The sum in "I think 1/3 of the time". Raises Unclear if the words might change it."""
    if not (start := re.search(_START, text)):
        raise Unclear(kind)
    at = start.end() - len(start[0].lstrip())
    before, text = text[:at], text[at:]
    words = len(text) - len(re.match(rf"!?{_WORD}*", text[::-1])[0])  # type: ignore[index]
    end = re.compile(r" ?(?:[^\W\d_]|\()|, ").search(text, words)
    after, text = (text[end.start() :], text[: end.start()]) if end else ("", text)
    if new and not harmless.around(before, after, kind):
        raise Unclear("words")
    before, after = (re.sub(_LOOKALIKES, "的", side) for side in (before, after))
    if (before or after) and (
        re.search(_MATTERS, f"{before} {after}")
        or re.search(_LOSSES, f"{before} {after}" if kind == "number" else before[-1:])
        or re.search(_TOUCHES_AFTER, after)
        or re.search(_TOUCHES_BEFORE, before)
    ):
        raise Unclear("words")
    if not re.fullmatch(rf"{_WORD}*", before):
        raise Unclear(kind)
    return text.strip()
