"""The standard normal distribution function and its inverse, as exact SymPy functions."""

from typing import Any

import mpmath
from sympy import Expr, Float, Function, S

HALFWAY = 0.001


def inverse_phi(area: Any) -> Any:
    """The z with this area to its left, in mpmath's numbers."""
    return mpmath.sqrt(2) * mpmath.erfinv(2 * area - 1) if 0 < area < 1 else mpmath.nan


class Phi(Function):
    """The area under the standard normal curve to the left of z. As in a table, z is positive.

    >>> Phi(0), Phi(-2), round(float(Phi(2)), 4)
    (1/2, 1 - Phi(2), 0.9772)
    """

    is_real = True

    @classmethod
    def eval(cls, z: Expr) -> Expr | None:
        unsure = not (z.is_number or z.is_extended_positive)
        if z.is_extended_negative or (unsure and z.could_extract_minus_sign()):
            return 1 - cls(-z)
        return {S.Zero: S.Half, S.Infinity: S.One}.get(z)

    def _eval_mpmath(self) -> tuple[Any, tuple[Expr, ...]]:
        return mpmath.ncdf, self.args

    def _latex(self, printer: Any, exp: str = "") -> str:
        return rf"\Phi\left({printer.doprint(self.args[0])}\right)^{{{exp}}}".removesuffix("^{}")


class InversePhi(Function):
    """The z that has this area to its left. As in a table, the area is above 1/2.

    >>> InversePhi(S.One / 40), round(float(InversePhi(S(39) / 40)), 2)
    (-InversePhi(39/40), 1.96)
    """

    is_real = True

    @classmethod
    def eval(cls, area: Expr) -> Expr | None:
        if area.is_number and area < S.Half:
            return -cls(1 - area)
        return {S.Half: S.Zero, S.One: S.Infinity}.get(area)

    def _eval_mpmath(self) -> tuple[Any, tuple[Expr, ...]]:
        return inverse_phi, self.args


def as_tabled(value: Expr) -> list[Expr]:
    """A number as worked out from a table that gives z to two places, and Φ(z) to four.

    A z that is all but halfway may be rounded either way. One that is read backwards may have three.

    >>> [round(float(tail), 6) for tail in as_tabled(1 - Phi(S(7) / 3))]
    [0.0099, 0.0099, 0.0099]
    """

    def looked_up(nudge: float, places: int) -> Expr:
        known = value.replace(
            InversePhi, lambda area: Float(round(float(InversePhi(area)) + nudge, places))
        )
        return known.replace(
            Phi, lambda z: Float(round(float(mpmath.ncdf(round(float(z) + nudge, 2))), 4))
        )

    if not value.has(Phi, InversePhi):
        return []
    found = looked_up(-HALFWAY, 2), looked_up(HALFWAY, 2), looked_up(0, 3)
    return [each.evalf() for each in found if each.is_real]
