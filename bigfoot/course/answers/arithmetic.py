"""One small grammar, for students' answers and teachers' formulas. It is parsed, never run.

sum      = product {("+" | "-") product}
product  = fraction {["*" | "÷"] fraction}
fraction = power {"/" power}
power    = ("-" | "+" | "√") power | atom {"!" | "%"} ["^" power]
atom     = number | name | "(" sum ")" | function "(" sum {"," sum} ")"
"""

import math
import re
from collections.abc import Callable, Mapping
from fractions import Fraction

MOST_BITS = 10_000  # of any number on the way, which is about 3,000 digits
MOST_FACTORS = 1_000  # in n!, C(n, k) and P(n, k)
DEEPEST = 25
_DIGITS = r"\d+\.?\d*|\.\d+"
_TOKEN = re.compile(rf"{_DIGITS}|[^\W\d]\w*|\S")


class Unclear(ValueError):
    """The text is no number, or could be two. `why` is a key under `unclear` in the catalogue."""

    def __init__(self, why: str, word: str = "") -> None:
        super().__init__(why)
        self.why, self.word = why, word


def evaluate(text: str, names: Mapping[str, Fraction] | None = None) -> Fraction:
    """The exact value of a sum. Only a root that is not a fraction is rounded, at 30 digits."""
    parser = _Parser(_TOKEN.findall(text), names or {})
    try:
        value = parser.sum()
    except ZeroDivisionError:
        raise Unclear("zero") from None
    if parser.next:
        raise Unclear("sum", parser.next)
    return value


class _Parser:
    def __init__(self, tokens: list[str], names: Mapping[str, Fraction]) -> None:
        self._tokens, self._names, self._depth = tokens[::-1], names, 0
        self._closed = False  # whether the last atom ended with a bracket or a factorial sign

    @property
    def next(self) -> str:
        return self._tokens[-1] if self._tokens else ""

    def take(self, *wanted: str) -> str:
        return self._tokens.pop() if self.next in wanted else ""

    def sum(self) -> Fraction:
        value = self.product()
        while sign := self.take("+", "-"):
            value = _small(value + self.product() * (1 if sign == "+" else -1))
        return value

    def product(self) -> Fraction:
        value = self.fraction()
        while (sign := self.take("*", "÷")) or self._factor_follows():
            value = _small(value / self.fraction() if sign == "÷" else value * self.fraction())
            if sign == "÷" and self._factor_follows():
                raise Unclear("brackets")
        return value

    def fraction(self) -> Fraction:
        value = self.power()
        while self.take("/"):
            value = _small(value / self.power())
            # 1/2/3 and 10!/5!5! can be read in two ways, and 10!/5!/5! cannot.
            if (self.next == "/" and not self._closed) or self._factor_follows():
                raise Unclear("brackets")
        return value

    def _factor_follows(self) -> bool:
        """Whether a product is written with no sign: 2(3), (1/2)(1/3), 5!5! or 3C(4, 2)."""
        after_bracket = self._closed and re.fullmatch(_DIGITS, self.next)
        return bool(after_bracket) or self.next in ("(", "√") or self._function_follows()

    def _function_follows(self) -> bool:
        return self.next.lower() in FUNCTIONS and self._tokens[-2:-1] == ["("]

    def power(self) -> Fraction:
        self._depth += 1
        if self._depth > DEEPEST:
            raise Unclear("huge")
        if sign := self.take("-", "+", "√"):
            value = _root(self.power()) if sign == "√" else self.power() * int(sign + "1")
        else:
            value = self.atom()
            while sign := self.take("!", "%"):
                if sign == "!" and self.next == "!":
                    raise Unclear("sum", "!!")
                value = value / 100 if sign == "%" else _orders(value, value)
                self._closed = sign == "!"
            if self.take("^"):
                value = _raised(value, self.power())
        self._depth -= 1
        return value

    def atom(self) -> Fraction:
        if self._function_follows():
            name, _ = self._tokens.pop(), self.take("(")
            arguments = [self.sum()]
            while self.take(","):
                arguments.append(self.sum())
            wanted, function = FUNCTIONS[name.lower()]
            if len(arguments) != wanted:
                raise Unclear("sum", name)
            return self._close(function(*arguments))
        if self.take("("):
            return self._close(self.sum())
        token, self._closed = self.take(self.next) if self._tokens else "", False
        if re.fullmatch(_DIGITS, token):
            return _small(Fraction(token))
        if token in self._names:
            return self._names[token]
        raise Unclear("name" if token.isidentifier() else "sum", token)

    def _close(self, value: Fraction) -> Fraction:
        if not self.take(")"):
            raise Unclear("sum", self.next)
        self._closed = True
        return value


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _small(value: Fraction) -> Fraction:
    if _bits(value) > MOST_BITS:
        raise Unclear("huge")
    return value


def _whole(value: Fraction) -> int:
    if value.denominator != 1 or value < 0:
        raise Unclear("whole")
    if value > MOST_FACTORS:
        raise Unclear("huge")
    return int(value)


def _choices(n: Fraction, k: Fraction) -> Fraction:
    return Fraction(math.comb(_whole(n), _whole(k)))


def _orders(n: Fraction, k: Fraction) -> Fraction:
    return Fraction(math.perm(_whole(n), _whole(k)))


def _raised(base: Fraction, power: Fraction) -> Fraction:
    if power.denominator == 2:
        base, power = _root(base), 2 * power
    if power.denominator != 1:
        raise Unclear("whole")
    if _bits(base) * abs(power) > MOST_BITS:
        raise Unclear("huge")
    return base ** int(power)


def _root(value: Fraction) -> Fraction:
    if value < 0:
        raise Unclear("whole")
    top, bottom = value.as_integer_ratio()
    return Fraction(math.isqrt(top * bottom * 10**60), bottom * 10**30)


# Each has how many numbers it takes. Chinese textbooks write A(n, k) for the orders.
FUNCTIONS: dict[str, tuple[int, Callable[..., Fraction]]] = {
    **dict.fromkeys(("c", "ncr", "comb", "binom", "choose"), (2, _choices)),
    **dict.fromkeys(("p", "npr", "perm", "a"), (2, _orders)),
}
FUNCTIONS["sqrt"] = (1, _root)
