"""Numbers as decimals, and those that are too long to print in full."""

import re
from decimal import MIN_EMIN, Context, Decimal
from functools import lru_cache
from typing import Any, Self

from flint import fmpz
from sympy import Expr, Float, Rational, erfc, preorder_traversal, sqrt, sstr

from .floats import WORKING_DIGITS, Inexact
from .normal import Phi

LONG = 10**15  # a fraction with a part this large is shown as a decimal
BULKY = 10**6  # and past this, in a picture or beside a simulated share
MAX_PARTS = 50  # numbers and operations, past which an irrational is shown as a decimal
FAR = 30  # a score past which a normal tail is worked out on its own, since 1 - Φ would lose it


class HugeRational(Rational):
    """A fraction past the 4,300 digits that Python will print. It prints as a decimal."""

    @classmethod
    def if_needed(cls, top: int, bottom: int) -> Rational:
        """The fraction with these coprime parts, printable whatever its size."""
        top, bottom = (top, bottom) if bottom > 0 else (-top, -bottom)
        huge = bottom > 1 and max(top.bit_length(), bottom.bit_length()) > 13_000
        return (cls if huge else Rational).from_coprime_ints(top, bottom)

    def __hash__(self) -> int:
        return hash(Rational.from_coprime_ints(self.p, self.q))

    def _sympystr(self, printer: Any) -> str:
        return f"about {decimal(self)} ({size(self)})"

    def _latex(self, printer: Any) -> str:
        return rf"\text{{about }}{rounded(self, True)}\text{{ ({size(self)})}}"


class InDecimals(Rational):
    """A fraction that is written as its decimal. `doit` gives it back as it was."""

    def __new__(cls, p: int, q: int) -> Self:
        number: Self = Expr.__new__(cls)
        number.p, number.q = p, q
        return number

    def __hash__(self) -> int:
        return hash(self.doit())

    def doit(self, **hints: Any) -> Rational:
        return Rational.from_coprime_ints(self.p, self.q)


class Rounded(InDecimals):
    """One whose decimal is too long to write out."""


@lru_cache(maxsize=256)  # a long irrational is slow to evaluate, and is wanted many times
def digits_of(value: Expr) -> Expr:
    """A number to 30 significant digits, however its terms cancel."""
    far = {
        e: 1 - erfc(e.args[0] / sqrt(2)) / 2
        for e in value.atoms(Phi)
        if (e.args[0] - FAR).is_positive
    }
    return value.xreplace(far).evalf(30, maxn=WORKING_DIGITS)


def decimal(value: Expr, digits: int = 4) -> str:
    """A number to so many significant digits, with more if it would otherwise read as 1.

    >>> decimal(Rational(5, 16)), decimal(Rational(99999, 100000)), decimal(Rational(1, 10**30))
    ('0.3125', '0.99999', '1e-30')
    """
    if value.is_infinite:
        return "infinity" if value > 0 else "-infinity"
    near = Decimal(str(digits_of(value)))
    wanted = max(digits, near.adjusted() + 2) if abs(near) < LONG else digits
    while (cut := Context(wanted, "ROUND_HALF_UP", MIN_EMIN).normalize(near)) == 1 != near:
        if wanted >= 12:
            return "1.000000000000"
        wanted += 1
    return f"{cut:f}" if -7 < cut.adjusted() < 15 else f"{cut:e}".replace("+", "")


def size(value: Expr) -> str:
    """Why a long number is not shown in full, in words."""
    if value.has(Inexact):
        return "from a rounded number"
    if not value.is_Rational:
        return "a long formula"
    top, bottom = (len(str(abs(fmpz(part)))) for part in (value.p, value.q))
    if value.q == 1:
        return f"a whole number of {top:,} digits"
    above, below = (f"{n:,} digits" if n > 1 else "1 digit" for n in (top, bottom))
    return f"a fraction of {above} over {below}"


def is_long(value: Expr) -> bool:
    """Whether this is a number with too many digits to take in, or that rests on a float."""
    if not value.is_Rational:
        parts = list(preorder_traversal(value)) if value.is_number else []
        if value.is_Add and any(part.is_Pow and isinstance(part.base, Phi) for part in parts):
            return True  # a polynomial in a table's entries tells a reader nothing
        return len(parts) > MAX_PARTS or any(is_long(part) for part in parts if part.is_Rational)
    limit = LONG**2 if value.is_Integer else LONG
    return isinstance(value, Inexact | Rounded) or bool(max(abs(value.p), value.q) >= limit)


def figures_apart(value: Expr, *others: Expr) -> int:
    """The significant figures that tell a number from some others, and at least the usual four."""
    rivals = [other for other in others if other != value]
    enough = (n for n in range(4, 12) if all(decimal(o, n) != decimal(value, n) for o in rivals))
    return next(enough, 12)


def rounded(value: Expr, as_tex: bool, digits: int = 4) -> str:
    """A number's decimal, as TeX or plain text."""
    text = decimal(value, digits)
    return re.sub(r"e(-?\d+)", r" \\times 10^{\1}", text) if as_tex else text


def bare(value: Expr) -> str:
    """A number or formula as plain text, for a message."""
    if is_long(value):
        return decimal(value)
    return sstr(with_decimals(value), order="rev-lex", full_prec=False).replace("**", "^")


def with_decimals(formula: Expr) -> Expr:
    """A formula for printing, with a decimal for each number in it that rests on a float."""
    return formula.xreplace({n: Float(decimal(n)) for n in formula.atoms(Inexact)})
