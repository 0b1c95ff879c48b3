"""Fractions in the form that is easiest to compare: with a decimal, or as one."""

from typing import Any

from sympy import Expr

from ..numbers.decimals import decimal, figures_apart
from ..writing.text import Text, approx

EASY = 12  # a fraction with no larger a denominator needs no decimal
PLAIN = 10_000  # and one with a larger is no help in comparing


def compared(value: Expr, *rivals: Expr) -> Any:
    """A number for a table, with enough figures to tell it from its rivals."""
    if not value.is_Rational or value.is_Integer:
        return value
    if (digits := figures_apart(value, *rivals)) == 4 and value.q < PLAIN:
        return approx(value)
    return Text("about {}", decimal(value, digits))


def beside(value: Expr, *rivals: Expr) -> Any:
    """The same for a sentence."""
    if not value.is_Rational or value.q <= EASY:
        return value
    if value.q >= PLAIN:
        return compared(value, *rivals)
    return Text("{} ({})", value, decimal(value, figures_apart(value, *rivals)))
