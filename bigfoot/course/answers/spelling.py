"""From numbers as students and teachers write them to the signs of `arithmetic`.

A sign that is not understood stays in the text, where the parser will stop at it.
"""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache

from bigfoot.course.answers.arithmetic import CHOICES, FIRST_NAME, NAME, ORDERS, Unclear

NUMBER = r"(?<![\d.,'])[\d.,']*\d(?: \d{3}(?![\d⁄]))*(?:(?<= \d{3})[.,]\d+)?"
BRACKETS = r"\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)"
GROUPED = re.compile(r"[1-9]\d{0,2}([ ,.'])\d{3}(?:\1\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3}")
HAN_DIGITS = "零〇一二两三四五六七八九"

_SIGNS = str.maketrans("⁄∕⧸、。٫−–—―‐‒➖٪’×✕✖∗⋅•∙・", "////..-------%'*****···")
_SIGNS |= str.maketrans("[]【】{}≈≒¦\0", "()()()==|⁄")
_UP, _DOWN = "[⁰¹²³⁴⁵⁶⁷⁸⁹]", "[₀₁₂₃₄₅₆₇₈₉]"
_SMALL = re.compile(
    rf"(?:(?<![\d.,])(?P<whole>\d+) ?)?(?P<part>[¼-¾⅐-⅞]|{_UP}+(?:⁄(?:{_UP}|{_DOWN})+|/{_DOWN}+))"
    r"|(?P<up>[⁰¹²³⁴-⁾ⁿᵏˣ]+)|(?P<down>[₀-₎ₙₖ]+)"
)
_SEVERAL = "|".join((*CHOICES, *ORDERS, "round", "logbase"))  # functions that take a comma
_HAN = rf"[{HAN_DIGITS}十百千万亿]+(?:点[{HAN_DIGITS}]+)?"
_NO_DIGITS = r"(?:^|[是为=:])(?=[^是为=:]*[一-龥〇])[^\d是为=:]*$"  # in the answer itself
_INDEX = rf"\d+|{NAME}|{BRACKETS}"
_LOW = rf"(?:_|(?=\d))({_INDEX})"
_INFIX = "(choose|[cpa选取])"
_SIMPLE = rf"\d+(?:\.\d+)?|{NAME}"
_ENDS = rf"(?<=[\d%)!{NAME[1:-1]}])"  # just after a number
_STARTS = rf"(?=[\d(.√∛{NAME[1:-1]}]|[a-z]+\(|[cpa][_^\d]|π|pi|e\b|l[nog]|sqrt)"  # just before one
_IN_A_SUM = r"(?<=[*/^+√-])|(?<=[*/+-] )|(?<=ln[( ])|(?<=sqrt\()"
_OUT_OF = "(?:out ?of|of|in|over)(?: the)?"
HEDGE = (
    r"\b(?:about|approx\w*|around|roughly|exactly|(?:nearly|almost)(?! ?(?:[01]|100%)$))\b\.?"
    r"|(?<![a-z])ish\b|大?约[为是]?|大概|左右|差不多|保留.位小数"
    r"|(?<![\d%])(?<![\d%] )~|~(?! ?[\d.])"
    r"|(?:\bto )?(?<![\w.,/])(?:\d|two|three|four) ?"
    r"(?:d\.?p\b\.?|s\.?f\b\.?|decimal places?|sig\w* fig\w*)"
)
_DECIMAL = re.compile(r"(\d*|[1-9]\d{0,2}([ ,.'])\d{3}(?:\2\d{3})*(?!\2))[.,](\d+)")
_DOTS = "\u0304\u0305\u0307"  # above the digits that recur
_GOES_ON = rf"\.\.\.+|recurring|repeating|repeated|循环|r(?:ec|ep)?\b|period\w*|[{_DOTS}]"
_RECURRING = re.compile(
    rf"(?<!\d)(\d*)[.,]([\d{_DOTS}]+?) ?(%?) ?({_GOES_ON}) ?(%?)(?![\d{_DOTS}])"
)


def _stacked(found: re.Match[str]) -> str:
    """C with one number above another. Countries differ on which is which."""
    n, k = (found[place] or found[place + 2] for place in (2, 3))
    sizes = [index.strip("()") for index in (n, k)]
    if all(map(str.isdecimal, sizes)):
        k, n = sorted(sizes, key=int)
    elif found[4]:
        k, n = n, k
    return f" {found[1]}({n},{k})"


def _between(found: re.Match[str]) -> str:
    """10C5 is C(10, 5), but 2C5^3 is twice C(5, 3)."""
    n, how, k, power = found.groups()
    twice = power and n.isdecimal() and k.isdecimal() and int(n) < int(k)
    return found[0] if twice else f" {how if how in 'pa' else 'c'}({n},{k})"


def _han(found: re.Match[str]) -> str:
    """二百五十二 is 252, and 一百八 is 180. 三四, which is "three or four", stays."""
    whole, point, decimals = found[0].replace("两", "二").partition("点")
    if re.search("[一二三四五六七八九][零〇一二三四五六七八九]|^[零〇].", whole):
        return found[0]
    total = digit = unit = 0
    for value in (int(unicodedata.numeric(sign)) for sign in whole):
        if value < 10:
            digit, unit = value, unit if value else 0
        else:  # 万 multiplies all that is smaller before it
            below = total % value
            total, digit, unit = total - below + (below + digit or 1) * value, 0, value
    digits = "".join(str(int(unicodedata.numeric(sign))) for sign in decimals)
    return f"{total + digit * (unit // 10 or 1)}{point and '.'}{digits}"


def _mixed(found: re.Match[str]) -> str:
    whole, top, bottom = (int(digits.replace(" ", "")) for digits in found.groups())
    return f"{whole * bottom + top}⁄{bottom}"


# In order: a sign that has to be there, which saves time; a pattern; and what it is written as.
_REWRITES: list[tuple[str, str, str | Callable[[re.Match[str]], str]]] = [
    (r" \(", r"(?<![\d./])([\d./]+) \(\1\)", r"(\1)(\1)"),  # no number is said twice alike
    (r"\\", r"\\(?:left|right|(?=sqrt|pi|ln|log|exp|times|%))", ""),
    (r"\\", r"\\cdot", "*"),
    (r"\\", rf"\\[dt]?frac({BRACKETS})({BRACKETS})", r"(\1/\2)"),
    (r"\\", rf"\\binom({BRACKETS})({BRACKETS})", r"c(\1,\2)"),
    ("[$£€¥?]", r"(?<![\d$£€¥?])[$£€¥?]+|[$£€¥?]+(?![ $£€¥?]*[.,]?\d)", ""),
    (r"\+", r"\+/-|^\+-| \+- |(?:(?<=\.\d)|(?<=\.\d\d)|(?<=%))\+-(?= ?(?:0?\.\d+|[\d.]+%)$)", "±"),
    ("约|~", r"约等于|(?<=^[a-z]) ?~(?!=)", "="),
    (r"[^\W\d]|~", HEDGE, " "),
    ("分之|又", rf"(?![百千]分之){_HAN}(?=分之|又)|(?<=分之){_HAN}", _han),
    (_NO_DIGITS, rf"(?!一[共定样般半]){_HAN}(?!.*[是为=:])", _han),
    ("分之", rf"百分之 ?({NUMBER})", r"\1%"),
    ("分之|‰", rf"千分之 ?({NUMBER})|({NUMBER}) ?‰", r"\1\2e-3"),
    ("分之", rf"({NUMBER}) ?分之 ?({NUMBER})", r"\2/\1"),
    ("根号", "根号下?", "√"),
    ("负", r"负 ?(?=[\d.√])", "-"),
    ("又|and", r"(?<=\d) ?(?:又|and) ?(?=\d+[/⁄]\d)(?<!/\d and )", " "),
    ("cent", r" ?per ?cent\b", "%"),
    (r"\*\*", r"\*\*", "^"),
    ("[xt乘]", rf"{_ENDS} ?(?:x|times|乘以?) ?(?:{_STARTS}|(?=-[\d.]|\^\(\d+\)[cp]))", "*"),
    # Permutations and combinations
    (r"[cpa]_", r"(?<![\w)])[_^]\(?(\d+)\)? ?([cpa])_\(?(\d+)\)?", r"\2(\1,\3)"),
    ("[cpa选取]", rf"(?<![a-z_\d.,^])({_SIMPLE}) ?{_INFIX} ?({_SIMPLE})(?=(\^?))", _between),
    (r"\^", rf"(?<![a-z])([cpa])(?:{_LOW}\^({_INDEX})|\^({_INDEX})_({_INDEX}))", _stacked),
    (r"[cpa]_", r"[_^]\((\d+)\)([cpa])_\((\d+)\)", r" \2(\1,\3)"),
    # Constants and functions
    ("π|pi", r"π|(?<![a-z])pi\b", " pi(1)"),
    (r"e\b", rf"(?:{_ENDS}|{_IN_A_SUM})e\b(?![(']|(?<=\de)[-+]\d)", " exp(1)"),
    (r"e\b", r"(?<![a-z])e(?= ?[*/^]|$)(?<!\d e)", " exp(1)"),
    ("log", rf"log(?:_\(?(\d+)\)?|(\d+)(?=[ (])) ?({_SIMPLE}|{BRACKETS})", r" logbase(\1\2,\3)"),
    ("ln|lg|sqrt", rf"(?<![a-z])(ln|lg|sqrt) ?({_SIMPLE}|exp\(1\))", r" \1(\2)"),
    # Products and quotients
    ("divided|除以", rf"{_ENDS} ?(?:divided by|除以) ?", "÷"),
    ("of", rf"([/⁄] ?\d+|%|(?<!\d)0?\.\d+) ?of ?{_STARTS}", r"\1*"),
    ("o[fv]|in", rf"(?<=\d) ?(?:(?:chance|hand|way)s? )?{_OUT_OF} ?(?=[\d.])", "/"),
    ("·", r"(?<![\d ])·|·(?![\d ])| ·|· ", "*"),
    (r"\d \d", r"(?<![\d.,/⁄^])(\d+(?: \d{3})*) (?!\d{3}\b)(\d+) ?[/⁄] ?(\d+)(?![.,]?\d)", _mixed),
    (r"\(|循环", r"\( ?(recurring|repeating|循环) ?\)|的(循环)", r"\1\2"),
    ("[(.]", r"\( *\)|\.(?<!\.\.)$", ""),
]  # fmt: skip


@lru_cache(maxsize=1)
def _rewrites() -> list[tuple[re.Pattern[str], str, str | Callable[[re.Match[str]], str]]]:
    return [(re.compile(sign), pattern, written) for sign, pattern, written in _REWRITES]


def tidy(text: str, names: Sequence[str] = ()) -> str:
    """One spelling for each sign and notation. A teacher's `names` are kept apart from words."""
    if not text.isascii():
        text = _SMALL.sub(_full_size, re.sub("[—―－]{2}", "-", "".join(map(_letter, text))))
    if names:
        text = naming(tuple(names)).sub(lambda m: chr(FIRST_NAME + names.index(m[0])), text)
    text = " ".join(text.casefold().translate(_SIGNS).split())
    for sign, pattern, written in _rewrites():
        if sign.search(text):
            text = " ".join(re.sub(pattern, written, text).split())
    return _inputs_parted(text) if "," in text or ";" in text else text


@lru_cache(maxsize=64)
def naming(names: tuple[str, ...]) -> re.Pattern[str]:
    """Finds these names. With a value called p, p(1 - p) is a product and p(5, 2) is not."""
    call = rf"(?i:sqrt ?\(|(?:{_SEVERAL}) ?\((?:[^()]|{BRACKETS})*,)"
    listed = "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"
    return re.compile(rf"(?<![^\W\d_])(?!{call})(?:{listed})(?![^\W_⁰¹²³⁴-⁹]|_\w)")


@lru_cache(maxsize=4096)
def _letter(sign: str) -> str:
    """The usual form of a character. Size and position have a meaning: 2² is not 22."""
    if unicodedata.category(sign) == "Cf" and sign not in "\u2062\u2064":
        return ""
    if re.match("<(super|sub|fraction|circle)", unicodedata.decomposition(sign)):
        return sign
    return str(int(sign)) if sign.isdecimal() else unicodedata.normalize("NFKC", sign)


def _full_size(found: re.Match[str]) -> str:
    """A fraction that is one sign stays one number, so ½³ is 1/8."""
    text = unicodedata.normalize("NFKC", found["part"] or found[0])
    if not found["part"]:
        return f"{'^' if found['up'] else '_'}({text})"
    top, bottom = map(int, re.split("[⁄/]", text))
    apart = " " * bool(re.match(r"[\d.¼-¾⅐-⅞]", found.string[found.end() :]))
    before = " " * bool(re.search(r"[\d.]$", found.string[: found.start()]))
    return f"{before}{int(found['whole'] or 0) * bottom + top}\0{bottom}{apart}"


def _inputs_parted(text: str) -> str:
    """In C(10,5) the comma is no decimal point."""
    calls = [False]

    def mark(found: re.Match[str]) -> str:
        if found[0].endswith("("):
            calls.append(bool(found[1]))
        elif found[0] == ")" and calls[1:]:
            calls.pop()
        return "¦" if found[0] in ",;" and calls[-1] else found[0]

    return re.sub(rf"((?<![a-z])(?:{_SEVERAL}) ?)?\(|[),;]", mark, text)


def recurring(text: str) -> tuple[list[str], str, bool]:
    """A sum with each value that its recurring decimal may have; the sum with only the digits
    that were typed; and whether the decimal is said to recur, not just to go on."""
    text = re.sub(r"(?<=\d[.,])\((\d+)\)", r"\1 recurring", text)
    if not (found := _RECURRING.search(text)):
        return [], text, False
    whole, marked, before, how, after = found.groups()
    digits = re.sub(r"\D", "", marked)
    head, tail = text[: found.start()], f"{before or after} {text[found.end() :]}".rstrip()
    if not digits:
        raise Unclear("sum")
    # Any of a few digits may be the ones that recur. Among many, a period shows, or hardly matters.
    periods: Sequence[int] = range(1, len(digits) + 1)
    if len(digits) > 3:
        twice = [n for n in periods[:12] if digits[-n:] == digits[-2 * n : -n]]
        periods = twice[-1:] or [len(digits)] * (len(digits) <= 12 and not how.startswith("."))
    exact = []
    for n in periods:
        top = int(whole + digits) - int(whole + digits[:-n] or 0)  # the last n digits recur
        exact.append(f"{head}{top}⁄{10 ** len(digits) - 10 ** (len(digits) - n)}{tail}")
    return exact, f"{head}{whole}.{digits}{tail}", bool(exact) and not how.startswith(".")


def dotted(text: str) -> list[str]:
    """A dot between digits is a product, as in 5·4, or a British decimal point, as in 0·25."""
    if "·" not in text:
        return [text]
    product, point = text.replace("·", "*"), re.sub(r"([*/]\d+)·", r"\1*", text).replace("·", ".")
    alone = text.count("·") == 1 and re.search(r"(?<![\d.])0·\d+(?![\d.])|·0\d", text)
    if alone or "*0·" in text:
        return [text.replace("·", ".")]
    return [product] if product == point or re.search(r"\.\d+\.\d", point) else [product, point]


def plain_digits(text: str, dots_group: bool = False) -> str:
    """Each number with no marks between its thousands, and with a dot for its decimal point."""

    def plain(found: re.Match[str]) -> str:
        grouped = GROUPED.fullmatch(found[0])
        if grouped and (grouped[1] != "." or dots_group or found[0].count(".") > 1):
            return re.sub(r"\D", "", found[0])
        decimal = _DECIMAL.fullmatch(found[0])
        return re.sub(r"\D", "", decimal[1]) + "." + decimal[3] if decimal else found[0]

    marked = dots_group or re.search(r"[,']|\d \d|\.\d+\.", text)
    return re.sub(NUMBER, plain, text) if marked else text
