"""What a float means: rational reconstruction, where a coincidence is too unlikely to explain it.

Any other float keeps its value as an `Inexact`, and so does all that is worked out from it.
"""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache
from typing import Any

from sympy import Expr, Float, Number, Rational

# By a float's size in bytes: the relative error of one rounding, the most that arithmetic is taken
# to leave, the digits of a short decimal, and the chance of a coincidence that is put up with.
PRECISION = {8: (2**-53, 1e-12, 12, 2e-5), 4: (2**-24, 3e-7, 5, 5e-3), 2: (2**-11, 1e-3, 2, 5e-2)}
BASES = (10, 2, 6, 7, 13, 30)  # whose powers are the usual denominators of a product of chances
WORKING_DIGITS = 1000  # that may be lost when an irrational's terms cancel
SIMPLE = 1000  # a smaller denominator shows that the floats have cancelled
CANCELLED = range(2**38, 2**61)  # the powers of 2 under what is left of 1 - x, whatever x meant
_NAMES = "add radd sub rsub mul rmul truediv rtruediv neg abs eq ne lt le gt ge"
OPERATORS = [f"__{name}__" for name in _NAMES.split()]  # that any new type of number needs


def _contagious(name: str) -> Callable[..., Any]:
    """Rational's method of this name, with any fraction that it gives marked as inexact."""

    def method(*values: Any) -> Any:
        first, *rest = (v.fraction if isinstance(v, Inexact) else v for v in values)
        return inexact(getattr(first, name)(*rest))

    return method


class Inexact(Number):
    """A number that rests on a float. Arithmetic on it is exact, but it is shown as a decimal.

    It acts as a Rational without being one, since a Rational's arithmetic would drop the mark.

    >>> 1 - meant(math.sqrt(2)) / 2
    0.292893218813452
    """

    __slots__ = ("fraction", "p", "q")
    is_Rational = is_rational = True  # noqa: N815
    is_integer = False
    _op_priority = Number._op_priority + 1

    def __new__(cls, fraction: Rational) -> "Inexact":
        number: Inexact = Expr.__new__(cls)
        number.fraction, number.p, number.q = fraction, fraction.p, fraction.q
        return number

    def __getnewargs__(self) -> tuple[Rational]:
        return (self.fraction,)

    _hashable_content = __getnewargs__

    def _sympystr(self, printer: Any) -> str:
        return str(printer.doprint(Float(self.fraction, 15)))

    _latex = _sympystr


_METHODS = "floor ceiling _as_mpf_val _eval_power _eval_is_positive _eval_is_zero"
for _name in [*OPERATORS, "__hash__", "__mod__", "__rmod__", *_METHODS.split()]:
    setattr(Inexact, _name, _contagious(_name))


def inexact(value: Any) -> Any:
    """The result of arithmetic on floats, marked as such. In a formula, its coefficients are."""
    if isinstance(value, Rational):
        return Inexact(value) if value.q >= SIMPLE else value
    if not isinstance(value, Expr) or not value.args:
        return value
    if value.is_comparable:
        return inexact(Rational(value.evalf(17, maxn=WORKING_DIGITS)))
    return value.xreplace({number: inexact(number) for number in value.atoms(Rational)})


def _candidates(x: Fraction) -> Iterator[tuple[Fraction, int]]:
    """Fractions near x, each with about how many of its size are as simple."""
    for most in (10**3, 10**7, 10**10):
        near = x.limit_denominator(most)
        yield near, near.numerator * near.denominator
    for base in BASES:
        scale = base ** max(0, int(math.log(10**11, base) - math.log(x, base)))
        near = Fraction(round(x * scale), scale)
        if near != x or near.denominator not in CANCELLED:
            yield near, near.numerator * len(BASES)


@lru_cache(maxsize=2**15)
def meant(value: float, size: int = 8) -> Expr:
    """The short decimal or simple fraction that a float of so many bytes plainly is, if any.

    >>> meant(1 - 0.7), meant(80 / 903), meant((5 / 6) ** 8), meant(math.sqrt(6))
    (3/10, 80/903, 390625/1679616, 2.44948974278318)
    """
    if value <= 0:
        return -meant(-value, size) if value else Rational(0)
    rounding, noise, digits, coincidence = PRECISION.get(size, PRECISION[8])
    x = Fraction(value)
    if 0 < 1 - value < 1e-9:  # 1 - 1e-14 is a short decimal too
        digits = 15
    short = Fraction(f"{value:.{digits}g}")
    if abs(short - x) <= x * Fraction(rounding):
        return Rational(short)
    # Near 1, an error is large or small beside what is left.
    allowed = max(noise * min(1, abs(1 - value) / value), 4 * rounding)
    if float(f"{value:.13g}") == value:  # typed, rather than left by arithmetic
        allowed = rounding
    for near, rivals in _candidates(x):
        error = float(abs(near - x) / x)
        if error <= allowed and rivals <= coincidence / max(error, rounding):
            return Rational(near)
    return Inexact(Rational(x)) if x.denominator > 1 else Rational(x)
