"""One small grammar, for students' answers and teachers' formulas. It is parsed, never run.

sum      = product {("+" | "-") product}
product  = fraction {["*" | "÷"] fraction}
fraction = power {"/" power}
power    = ("-" | "+" | "√" | "∛") power | atom {"!" | "%"} ["^" power]
atom     = number | name | "(" sum ")" | function "(" sum {"¦" sum} ")"

`spelling` writes what people type in these signs. Values are exact, until a root or a logarithm
gives a float.
"""

import math
import operator
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

MOST_BITS = 10_000  # of any number on the way, which is about 3,000 digits
MOST_FACTORS = 1_000  # in n!, C(n, k) and P(n, k)
DEEPEST = 25
FIRST_NAME = 0xE000  # a teacher's names are written as the characters from here on
NAME = "[\ue000-\ue00f]"

Value = int | Fraction | float
Tree: TypeAlias = "int | Fraction | str | tuple[Any, ...]"  # a tuple is a function and its inputs

_NUMBER = re.compile(r"(\d+)⁄(\d+)|(?=\.?\d)(\d*)(?:\.(?!\()(\d*))?(?:e([-+]?\d+))?")
_TOKEN = re.compile(r"\d+⁄\d+|(?:\d+(?:\.(?!\()\d*)?|\.\d+)(?:e[-+]?\d+)?|[^\W\d]\w*|\S")


class Unclear(ValueError):
    """The text is no number, or could be two. `why` is a key under `unclear` in the catalogue."""

    def __init__(self, why: str, word: str = "") -> None:
        super().__init__(why)
        self.why, self.word = why, word


class Approximate(Fraction):
    """A number that is no fraction, such as √2, to about 15 digits."""

    __slots__ = ()


@dataclass
class Effort:
    """Counts the work of arithmetic alike on every computer. A step adds two small fractions."""

    steps: float = 0


_effort: ContextVar[Effort | None] = ContextVar("effort", default=None)


@contextmanager
def counting() -> Iterator[Effort]:
    """Count the steps of all that is evaluated inside."""
    token = _effort.set(effort := Effort())
    try:
        yield effort
    finally:
        _effort.reset(token)


def parse(text: str) -> Tree:
    parser = _Parser(text)
    tree = parser.sum()
    if parser.next:
        raise Unclear("name" if parser.next.isidentifier() else "sum", parser.next)
    return tree


def evaluate(tree: Tree, values: Mapping[str, Value], most: float = math.inf) -> int | Fraction:
    """The value of a parsed sum, given those of its names, within so many steps."""
    effort = _effort.get() or Effort()
    try:
        return _settled(_value(tree, values, effort, effort.steps + most))
    except ZeroDivisionError:
        raise Unclear("zero") from None
    except OverflowError:
        raise Unclear("huge") from None


def _value(tree: Tree, values: Mapping[str, Value], effort: Effort, most: float) -> Value:
    if type(tree) is not tuple:
        return values[tree] if type(tree) is str else tree  # type: ignore[return-value]
    function: Callable[..., Value] = tree[0]
    first = _value(tree[1], values, effort, most)
    value = function(first, _value(tree[2], values, effort, most)) if tree[2:] else function(first)
    size = value.bit_length() if type(value) is int else bits(value)
    effort.steps += (0.5 if type(value) is int else 1) + size / 400 + size * size / 2e6
    if function is _choices:  # it works with longer numbers than it gives
        effort.steps += size / 50
    if size > MOST_BITS or effort.steps > most:
        raise Unclear("huge")
    return value


def bits(value: Value) -> int:
    top, bottom = value.as_integer_ratio()
    return max(top.bit_length(), bottom.bit_length())


def _settled(value: Value) -> int | Fraction:
    """A float is a simple fraction if it is that to the last few digits, as √2 × √8 is 4."""
    if not isinstance(value, float):
        return value
    simple = Fraction(value).limit_denominator(int(1e5 / math.sqrt(abs(value) or 1)) + 1)
    exact = abs(value) < 1e12 and math.isclose(simple, value, rel_tol=1e-14)
    return simple if exact else Approximate(value)


class _Parser:
    def __init__(self, text: str) -> None:
        self._tokens, self._depth = ["", "", *_TOKEN.findall(text)[::-1]], 0
        self.next = self._tokens.pop()
        self._closed = False  # whether the last atom ended with a bracket or a factorial sign

    def take(self) -> str:
        taken, self.next = self.next, self._tokens.pop() if self._tokens else ""
        return taken

    def sum(self) -> Tree:
        tree = self.product()
        while self.next in ("+", "-"):
            tree = (_OPERATORS[self.take()], tree, self.product())
        return tree

    def product(self) -> Tree:
        tree = self.fraction()
        while self.next in ("*", "÷") or self._factor_follows():
            sign = self.take() if self.next in ("*", "÷") else "*"
            tree = (_OPERATORS[sign], tree, self.fraction())
            if sign == "÷" and self._factor_follows():
                raise Unclear("brackets")
        return tree

    def fraction(self) -> Tree:
        tree = self.power()
        while self.next == "/":
            tree = (_OPERATORS[self.take()], tree, self.power())
            # 1/2/3 and 10!/5!5! can be read in two ways, and 10!/5!/5! cannot.
            if (self.next == "/" and not self._closed) or self._factor_follows():
                raise Unclear("brackets")
        return tree

    def _factor_follows(self) -> bool:
        """Whether a product is written with no sign: 2(3), (1/2)(1/3), 5!5!, 2n or 3C(4, 2)."""
        if self.next in _OPERATORS or not self.next:
            return False
        starts = self.next in ("(", "√", "∛") or self.next in FUNCTIONS or _is_name(self.next)
        return starts or (self._closed and bool(_NUMBER.match(self.next)))

    def power(self) -> Tree:
        self._depth += 1
        if self._depth > DEEPEST:
            raise Unclear("huge")
        tree: Tree
        if self.next in _PREFIXES:
            tree = (_PREFIXES[self.take()], self.power())
        else:
            tree = self.atom()
            while self.next in ("!", "%"):
                sign = self.take()
                if sign == self.next:
                    raise Unclear("sum", sign * 2)
                self._closed = sign == "!"
                tree = (_factorial, tree) if self._closed else (_divided, tree, 100)
            if self.next == "^":
                tree = (_OPERATORS[self.take()], tree, self.power())
        self._depth -= 1
        return tree

    def atom(self) -> Tree:
        token, self._closed = self.take(), False
        if digits := _NUMBER.fullmatch(token):
            return _number(*digits.groups(""))
        if token == "(":
            return self._close(self.sum())
        if token in FUNCTIONS and self.next == "(":
            self.take()
            inputs = [self.sum()]
            while self.next in ("¦",) and self.take():
                inputs.append(self.sum())
            function, *allowed = FUNCTIONS[token]
            if len(inputs) not in allowed:
                raise Unclear("sum", token)
            return self._close((function, *inputs))
        if _is_name(token):
            return token
        raise Unclear("name" if token.isidentifier() and self.next != "(" else "sum", token)

    def _close(self, tree: Tree) -> Tree:
        if (token := self.take()) != ")":
            raise Unclear("name" if token.isidentifier() else "sum", token)
        self._closed = True
        return tree


def _is_name(token: str) -> bool:
    return "\ue000" <= token <= "\ue00f"


def _number(top: str, bottom: str, whole: str, decimals: str, power: str) -> Tree:
    if top:
        return (_divided, int(top), int(bottom))
    digits, shift = int(whole + decimals), int(power or 0) - len(decimals)
    if abs(shift) > 999:
        raise Unclear("huge")
    return digits * int(10**shift) if shift >= 0 else Fraction(digits, 10**-shift)


def _added(a: Value, b: Value) -> Value:
    total = a + b
    return 0 if type(total) is float and abs(total) < 1e-14 * abs(float(a)) else total


def _divided(a: Value, b: Value) -> Value:
    return Fraction(a, b) if type(a) is int and type(b) is int else a / b


def _whole(value: Value) -> int:
    top, bottom = _settled(value).as_integer_ratio()
    if bottom != 1 or top < 0:
        raise Unclear("whole")
    if top > MOST_FACTORS:
        raise Unclear("huge")
    return top


def _factorial(n: Value) -> int:
    return math.factorial(_whole(n))


def _choices(n: Value, k: Value) -> int:
    return math.comb(_whole(n), _whole(k))


def _raised(base: Value, power: Value) -> Value:
    top, bottom = _settled(power).as_integer_ratio()
    if base < 0 and bottom % 2 == 0:
        raise Unclear("whole")
    if bottom == 1 and not isinstance(base, float):
        if bits(base) * abs(top) > MOST_BITS:
            raise Unclear("huge")
        return (base if top >= 0 else Fraction(base)) ** top
    if bottom == 2 and not isinstance(base, float):  # exactly, if it is a square
        root = Fraction(math.isqrt(base.numerator), math.isqrt(base.denominator))
        if root * root == base:
            return _raised(root, top)
    size: float = abs(float(base)) ** float(power)
    if base and not size:
        raise Unclear("huge")
    return -size if base < 0 and top % 2 else size


def _root(degree: int) -> Callable[[Value], Value]:
    power = Fraction(1, degree)
    return lambda value: _raised(value, power)


def _log(base: Value, value: Value) -> float:
    if base <= 0 or value <= 0:
        raise Unclear("whole")
    return math.log(value, base)


def _exp(power: Value) -> float:
    return math.exp(power) or math.inf  # too small to hold is refused, as too big is


def round_half_up(value: Value, places: Value = 0) -> Fraction:
    """Halves go away from 0, as at school."""
    (top, bottom), unit = _settled(value).as_integer_ratio(), 10 ** _whole(places)
    return Fraction((2 * abs(top) * unit + bottom) // (2 * bottom) * (-1 if top < 0 else 1), unit)


_PREFIXES = {"-": operator.neg, "+": operator.pos, "√": _root(2), "∛": _root(3)}
_OPERATORS: dict[str, Callable[[Value, Value], Value]] = {
    **{"+": _added, "-": lambda a, b: _added(a, -b), "*": operator.mul},
    **{"/": _divided, "÷": _divided, "^": _raised},
}
CHOICES = ("c", "ncr", "comb", "combin", "binom", "choose")
ORDERS = ("p", "npr", "perm", "permut", "a")  # Chinese textbooks write A(n, k)
# Each function, and how many numbers it may take. A bare "log" could have either base.
FUNCTIONS: dict[str, tuple[Any, ...]] = {
    **dict.fromkeys(CHOICES, (_choices, 2)),
    **dict.fromkeys(ORDERS, (lambda n, k: math.perm(_whole(n), _whole(k)), 2)),
    "sqrt": (_root(2), 1),
    "cbrt": (_root(3), 1),
    "exp": (_exp, 1),
    "ln": (lambda value: _log(math.e, value), 1),
    "lg": (lambda value: _log(10, value), 1),
    "logbase": (_log, 2),
    "round": (round_half_up, 1, 2),
    "pi": (lambda times: times * math.pi, 1),
}
