"""From an answer as people write it to plain sums: signs, notations and the words around it."""

import re
import unicodedata

from bigfoot.course.answers.arithmetic import FUNCTIONS, Unclear

NUMBER = r"[\d.,']*\d(?: \d{3}(?!\d))*"

_SIGNS = str.maketrans("⁄∕⧸、。٫−–—‐‒٪’×✕∗⋅[]{}≈", "////..-----%'****()()=", "$£€¥?")
_UP, _DOWN = "[⁰¹²³⁴⁵⁶⁷⁸⁹]+", "[₀₁₂₃₄₅₆₇₈₉]+"
_HAN = "[零〇一二两三四五六七八九十百千万]+"
_HEDGE = (
    r"\b(?:about|approx\w*|around|roughly|nearly|almost|exactly|ish)\b\.?|大约|约等于|约为|大概|左右"
    r"|差不多|约|~|(?:\bto )?\b\d ?(?:d\.?p\b\.?|s\.?f\b\.?|decimal places?|sig\w* fig\w*)"
)
# In order: a pattern, and what it is written as.
_REWRITES = [
    (r"\b(?:p|pr|e|var|d|n) ?\((?=[^()]*(?:[^\W\d]|=))[^()]*\) ?(?==|:|is\b|为|是)", ""),  # P(A|B)
    (rf"(?<=[\d%]) ?(?={_HEDGE})(?=ish)", " "),
    (_HEDGE, " "),
    (r"^(?![^=]*不是)[^\d=]*(?:\b(?:is|are|it's)\b|[:是为])", ""),  # "The chance that … is"
    (r"\b(?:equals|so|which is|i\.e\.)(?!\w)|等于|即|=>|->|→", "="),
    (r" ?per ?cent\b", "%"),
    (rf"百分之 ?({NUMBER})", r"\1%"),
    (rf"({NUMBER}) ?分之 ?({NUMBER})", r"\2/\1"),
    (r"(?<=\d) ?又 ?(?=\d)", " "),
    (r"(?<![\d.,])(\d+) ?(?:c|choose) ?(\d+)", r"c(\1,\2)"),
    (r"(?<![\d.,])(\d+)p(\d+)", r"p(\1,\2)"),
    (r"(?<=[\d%)!]) ?(?:x|times|乘以?) ?(?=[\d(.]|c\()", "*"),
    (r"(?<=[\d%)!]) ?· ?(?=\(|c\()|(?<=[%)!]) ?· ?|(?<=\d) · ", "*"),
    (r"·(?=.*·)", "*"),
    (r"([*/]\d+)·", r"\1*"),
    ("·", "."),  # a raised decimal point
    (r"\*\*", "^"),
    (r"(?<=[\d%)!]) ?(?:divided by|除以) ?", "÷"),
    (r"(/ ?\d+|%) ?of ?(?=[\d(.])", r"\1*"),
    (r"(?<=\d) ?(?:(?:chances?|hands?|ways?) )?(?:out ?of|of|in|over)(?: the)? ?(?=[\d.])", "/"),
    (r"\( ?(recurring|repeating|循环) ?\)|的(循环)", r"\1\2"),
    (r"(?<=[\d%]), (?=or |[\d.]+(?:%|/|\.\d))(?![^(]*\))(?:or )?", " or "),
    (r"\( *\)|\.(?<!\.\.)$", ""),
]
# Words that may change the number beside them, and so cannot be skipped as "hands" can.
_MATTERS = re.compile(
    r"\b(?:or|and|not|no|never|than|less|fewer|least|most|under|over|above|below|between|except|bit"
    r"|plus|minus|negative|los[est]\w*|twice|double|triple|root|sqrt|log|ln|exp|pi|odds|against|inverse|bn|nan"
    r"|inf|complement|reciprocal|two|three|four|five|six|seven|eight|nine|ten|\w+teen|twenty|one"
    r"|(?!mon|dea|pa)\w+[^ ]ths|fifth|sixth|tenth)\b|n't|hundred|thousand|illion|dozen|cent|squared"
    r"|cubed|factorial|hal[fv]|third|quarter|[十百千万亿成半分倍不非没多少负亏根方或至到加减乘除]"
    r"|[大小高低]于|超过|以[上下内]"
)
_WORDS = r"(?:[^\W\d_]|[ ,;:'?\"()]|\.(?!\.))"


def plain(text: str) -> str:
    """One spelling for each sign and notation."""
    text = "".join(letter for letter in text if unicodedata.category(letter) != "Cf")
    text = re.sub(rf"({_UP}|{_DOWN})([CcPp])({_DOWN})", r"\2(\1,\3)", text)
    text = re.sub(rf"([CcAa])({_DOWN}(?={_UP})|{_UP}(?={_DOWN}))({_UP}|{_DOWN})", _stacked, text)
    text = re.sub(rf"(?<=[0-9)])(?=⁻?{_UP}(?!⁄|{_UP}))", "^", text)  # 2² is not 22
    if re.search(rf"[0-9]{_DOWN}", text):
        raise Unclear("sum")
    spaced = (f" {c}" if unicodedata.decomposition(c)[:5] == "<frac" else c for c in text)
    text = unicodedata.normalize("NFKC", "".join(spaced)).casefold().translate(_SIGNS)
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), text)
    text = re.sub(rf"(?!百分之){_HAN}(?=分之)|(?<=分之){_HAN}", lambda m: str(_han(m[0])), text)
    for pattern, written in _REWRITES:
        text = re.sub(pattern, written, " ".join(text.split()))
    return text.strip()


def _stacked(found: re.Match[str]) -> str:
    """C with one number above another. Countries differ on which is which."""
    k, n = sorted(int(unicodedata.normalize("NFKC", digits)) for digits in found.groups()[1:])
    return f"{found[1]}({n},{k})"


def _han(numeral: str) -> int:
    """二百五十二 is 252."""
    total = digit = 0
    for value in (2 if sign == "两" else int(unicodedata.numeric(sign)) for sign in numeral):
        total, digit = (total + (digit or 1) * value, 0) if value >= 10 else (total, value)
    return total + digit


def without_words(text: str, kind: str) -> str:
    """The sum in "I think 1/3 of the time". Raises Unclear if the words might change it."""
    start = re.search(rf"[-+√(. ]*(?:\b(?:{'|'.join(FUNCTIONS)}) ?\(|(?:(?<!\w),)?\d)", text)
    if not start:
        raise Unclear(kind)
    before, text = text[: start.start()], text[start.start() :]
    end = re.search(rf"(?:[^\W\d_]|\((?=\D*\)$)|, ){_WORDS}*[!]?$", text)
    after, text = (end[0], text[: end.start()]) if end else ("", text)
    if (
        _MATTERS.search(f"{before} {after}")
        or re.fullmatch("[a-z]|to|of|in", after)
        or re.fullmatch("[b-z]", before)
    ):
        raise Unclear("words")
    if not re.fullmatch(rf"{_WORDS}*", before):  # a sign, such as <
        raise Unclear(kind)
    return text.strip()
