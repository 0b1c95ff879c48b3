"""The arithmetic in a typed answer, by precedence climbing, within limits that keep it quick.

Fractions and formulas are exact. An irrational is worked out in many digits, and not by SymPy,
which can take for ever over a root or a power.
"""

import re
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from math import comb, perm
from operator import add, mul, sub, truediv
from typing import Any, NamedTuple

import mpmath
from mpmath.libmp import to_rational
from sympy import Expr, Rational, S, factorial

from ..numbers.normal import inverse_phi
from ..numbers.reading import NUMERAL, exact, numeral, quoted, whole
from ..numbers.ring import BY_ZERO, Ring
from ..writing.maths import Unknown
from ..writing.text import listed

# How tightly each sign binds, and what it does. "|" is the "in" of "5 in 16". A slash with no
# spaces round it binds more tightly than a ÷, so that 3/8 ÷ 5/8 divides by all of 5/8.
INFIX = {
    "|": (1, truediv),
    "+": (2, add),
    "-": (2, sub),
    "*": (3, mul),
    "÷": (3, truediv),
    "/": (4, truediv),
}
CLOSERS = {"(": ")", "[": "]", "{": "}"}
COUNTS = {r"\binom": comb, r"\perm": perm}
CONSTANTS = {"e": mpmath.e, "pi": mpmath.pi}
FUNCTIONS = {
    "exp": mpmath.exp,
    "ln": mpmath.ln,
    "sqrt": mpmath.sqrt,
    **{name: getattr(mpmath, name) for name in ("sin", "cos", "asin", "acos", "atan")},
    "phi": mpmath.ncdf,
    "inversephi": inverse_phi,
}
OPENERS = (r"\frac", *CLOSERS, *COUNTS, *CONSTANTS, *FUNCTIONS)
_NAME = r"inversephi|phi|sqrt|ln|a?sin|a?cos|atan|(?:exp|pi|e)(?![a-z]{2})|\\(?:frac|binom|perm)"
_TOKEN = rf"(?i)( *)((?P<numeral>{NUMERAL})|(?P<sign>{_NAME}|[-+*/÷^%!|()\[\]{{}}])|\S)"

MAX_DEPTH, MAX_FACTORIAL = 30, 500
MAX_COUNTED = 2000  # things to choose or arrange
MAX_DIGITS = 12_000  # of a fraction's top or bottom
MAX_LENGTH, MAX_DEGREE = 4000, 60  # of a polynomial, multiplied out
DIGITS, MAX_ARGUMENT = 400, 1e100  # for irrationals
MAX_EXPONENT = 40_000
TOO_BIG = "That is too large to work out here: try smaller powers."


class Token(NamedTuple):
    value: Expr | str  # a number, a symbol or a sign
    text: str = ""
    spaced: bool = False  # whether a space came before it
    is_numeral: bool = False


class NeedsNumbers(ValueError):
    """An irrational cannot be worked out beside symbols."""


def _tokens(text: str, letters: Mapping[str, Expr]) -> Iterator[Token]:
    for match in re.finditer(_TOKEN, text):
        space, typed, digits, sign = match.groups()
        if typed in letters:
            yield Token(letters[typed], str(letters[typed]), bool(space))
        elif digits:
            yield Token(exact(numeral(digits)), typed, bool(space), True)
        elif sign:
            yield Token(sign.lower(), typed, bool(space))
        else:
            word = re.split(r"(?<=.)[ +*/^()\ue000-\uf8ff-]", text[match.start(2) :])[0]
            symbols = dict.fromkeys(value for value in letters.values() if value.is_Symbol)
            allowed = f"numbers, {listed(symbols, most=12)}" if symbols else "numbers"
            raise ValueError(
                f"I cannot read {quoted(word)}: use {allowed}, brackets and + - * / ^, "
                "as in 3/8 or 1 - (1/2)^3."
            )
    yield Token("")  # the end


class Formula:
    """A parser for keyboard arithmetic, in which each of the `letters` has the value given.

    >>> Formula("3/8 ÷ 5/8 - 2n^2", {"n": S.Half}).read()
    1/10
    """

    def __init__(self, text: str, letters: Mapping[str, Expr]) -> None:
        tokens = list(_tokens(text, letters))
        self.ring = Ring(token.value for token in tokens if isinstance(token.value, Expr))
        self.last = self.next = tokens[0]
        self.rest, self.depth = deque(tokens[1:]), 0

    def read(self) -> Expr:
        """The value of the whole text."""
        value = self._expression()
        if self.next.text:
            raise self._stuck()
        return self.ring.ratio(*self.ring.fraction(value))

    def _take(self, *wanted: Expr | str) -> bool:
        """Move on, if the next token is one of these."""
        if found := self.next.value in wanted:
            self.last, self.next = self.next, self.rest.popleft()
        return found

    def _stuck(self) -> ValueError:
        if not self.next.text:
            return ValueError("That stops too soon: a number or a closing bracket is missing.")
        if self.next.is_numeral:
            return ValueError(f"A sign such as * or + is missing before {quoted(self.next.text)}.")
        return ValueError(
            f"I did not expect {quoted(self.next.text)} there: check the brackets and signs."
        )

    def _kept(self, value: Expr) -> Expr:
        """The result of one operation, if it is finite and small enough to go on with."""
        for part in self.ring.fraction(value):
            length = len(str(part))
            large = self.ring.symbols and (length > MAX_LENGTH or part.total_degree() > MAX_DEGREE)
            if large or length > MAX_DIGITS:
                raise ValueError(TOO_BIG)
        return value

    def _expression(self, floor: int = 0) -> Expr:
        """All that is joined by signs that bind more tightly than `floor`."""
        value = self._signed()
        while True:
            sign = "*" if self._begins_factor() else self.next.value
            if sign not in INFIX or INFIX[sign][0] <= floor:
                return value
            tightness, operation = INFIX[sign]
            self._take(sign)
            wide = sign == "÷" and self.next.spaced
            value = self._kept(operation(value, self._expression(tightness)))
            if operation is truediv and not self.next.spaced:
                # 1/2p and 1 / 2+3 have two readings. Nobody divides by an unknown, as in 1/2x.
                first = self.rest[0] if self.next.value in CLOSERS else self.next
                joined = self._begins_factor() and not isinstance(first.value, Unknown)
                if joined or (wide and self._take("*", "+", "-") and self.next.text):
                    raise ValueError(
                        f"I cannot tell whether {quoted(self.next.text)} is above or below the "
                        "line: add brackets, as in (1/2)*3 or 1/(2*3)."
                    )

    def _begins_factor(self) -> bool:
        """Whether what comes next is multiplied in without a sign, as in 2p or 3!3!."""
        if self.next.is_numeral:
            return self.last.value == "!"
        return isinstance(self.next.value, Expr) or self.next.value in OPENERS

    def _signed(self) -> Expr:
        """One factor, with the signs before and after it."""
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise ValueError(
                f"That has more than {MAX_DEPTH} levels of brackets or powers: simplify it."
            )
        if self._take("-", "+"):
            value = -self._signed() if self.last.value == "-" else self._signed()
        else:
            value = self._atom()
            if self._take("!"):
                value = factorial(
                    whole(value, "The number before a factorial sign", 0, MAX_FACTORIAL)
                )
            if self._take("^"):
                value = self._power(value, self._signed())
            if self._take("%"):
                value /= 100
        self.depth -= 1
        return self._kept(value)

    def _atom(self) -> Expr:
        head = self.next.value
        if isinstance(head, Expr):
            self._take(head)
            return head
        if self._take(*CONSTANTS):
            return self._real(CONSTANTS[head])
        if self._take(*FUNCTIONS):  # ln(2)^3 is the cube of a log, and ln 2^3 the log of a cube
            argument = self._bracketed() if self.next.value in CLOSERS else self._signed()
            if head == "phi" and argument.is_positive:  # a far tail would be lost beside the 1
                return 1 - self._real(mpmath.ncdf, -argument)
            return self._real(FUNCTIONS[head], argument)
        if self._take(r"\frac"):
            return self._kept(self._bracketed() / self._bracketed())
        if self._take(*COUNTS):
            n = whole(self._bracketed(), "The number of things to choose from", 0, MAX_COUNTED)
            k = whole(self._bracketed(), f"The number chosen from {n}", 0, n)
            return S(COUNTS[head](n, k))
        return self._bracketed()

    def _bracketed(self) -> Expr:
        opener = self.next.value
        if self._take(*CLOSERS):
            value = self._expression()
            if self._take(CLOSERS[opener]):
                return value
        raise self._stuck()

    def _power(self, base: Expr, n: Expr) -> Expr:
        if not n.is_Integer or (self.ring.inexact and abs(n) > 2):
            return self._real(mpmath.power, base, n)
        if abs(n) > MAX_EXPONENT:
            raise ValueError(TOO_BIG)
        for halvings in range(n.p.bit_length(), 0, -1):  # so that a huge one is refused on the way
            self._kept(base ** (abs(n.p) >> halvings))
        return base**n

    def _real(self, function: Callable[..., Any], *given: Expr) -> Expr:
        """A function's value, to many digits. The ring then marks its results as inexact."""
        if self.ring.symbols:
            raise NeedsNumbers
        if any(abs(number) > MAX_ARGUMENT for number in given):
            raise ValueError(TOO_BIG)
        self.ring.inexact = True
        try:
            with mpmath.workdps(DIGITS):
                result = function(*(mpmath.mpf(number.p) / number.q for number in given))
        except ZeroDivisionError:
            raise ValueError(BY_ZERO) from None
        if result.imag or not mpmath.isfinite(result):
            raise ValueError("That has no real value: check what is under each root and log.")
        if result and abs(mpmath.mag(result)) > MAX_EXPONENT:
            raise ValueError(TOO_BIG)
        return Rational(*to_rational(result.real._mpf_))
