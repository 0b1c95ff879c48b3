"""The continuous laws that a reader makes. Any parameter may be a variable or a symbol."""

from collections.abc import Callable
from typing import Any

from sympy import Dummy, Expr

from ...numbers.floats import Inexact, inexact
from ...numbers.reading import exact, intended, quoted
from ...numbers.ring import same, total
from ..calculus import integral, root
from ..densities import Density, Exponential, Moments, Normal, Uniform, X
from ..regions import Sign, Span, decompose, plain_case
from .families import noting, parametric
from .formulas import Near, applied

POSITIVE = Dummy(positive=True)
ROUNDING = 1e-14  # the most that floats are taken to move an area of 1


def _finite(value: Any, what: str, positive: bool = False) -> Expr:
    number = intended(value, what)
    if number.is_infinite or (positive and number.is_positive is False):
        rule = " and above 0" * positive
        raise ValueError(f"{what} is {quoted(value)}, but it must be finite{rule}.")
    return number


def _one_of(usage: str, bare: Any, **given: Any) -> tuple[str, Expr]:
    """The one parameter that is given, of two that are easily mixed up."""
    named = [name for name, value in given.items() if value is not None]
    if bare or len(named) != 1:
        ways = " or ".join(usage.format(f"{name}=2") for name in given)
        raise ValueError(f"Books differ on what that number means, so name just one: {ways}.")
    return named[0], _finite(given[named[0]], f"The {named[0]}", positive=True)


def _ends(low: Expr, high: Expr) -> tuple[Expr, Expr]:
    if (high - low).is_extended_positive is False or low == high:
        raise ValueError(f"The ends are {low} and {high}, but the first must be below the second.")
    return low, high


@parametric
def uniform(low: Any = 0, high: Any = None) -> Uniform:
    """A number that is equally likely to be anywhere from `low` to `high`.

    >>> uniform(0, 10).mean()
    5
    """
    if high is None:
        raise ValueError("Give both ends, as in uniform(0, 1).")
    return noting(Uniform(*_ends(_finite(low, "An end"), _finite(high, "An end"))), low, high)


@parametric
def exponential(*bare: Any, rate: Any = None, mean: Any = None) -> Exponential:
    """The wait for something that happens at a steady `rate`, or once in `mean` on average.

    >>> exponential(mean=4)
    A law that is exponential with rate 1/4 (mean 4).
    """
    name, value = _one_of("exponential({})", bare, rate=rate, mean=mean)
    return noting(Exponential(value if name == "rate" else 1 / value), rate, mean)


def _spread(family: str, bare: Any, mean: Any, **spread: Any) -> tuple[Expr, Expr, bool]:
    name, value = _one_of(family + "(mean=0, {})", bare or mean is None, **spread)
    return _finite(mean, "The mean"), value if name == "sd" else root(value), name != "sd"


@parametric
def normal(*bare: Any, mean: Any = None, sd: Any = None, variance: Any = None) -> Normal:
    """The bell curve with this `mean`, and this `sd` or `variance`.

    >>> normal(mean=70, variance=9)
    A law that is normal with mean 70 and variance 9.
    """
    return Normal(*_spread("normal", bare, mean, sd=sd, variance=variance))


@parametric
def moments(*bare: Any, mean: Any = None, sd: Any = None, variance: Any = None) -> Moments:
    """Any law with this `mean`, and this `sd` or `variance`: enough for `approximate`.

    >>> moments(mean=10, sd=2)
    A law that is a number with mean 10 and standard deviation 2.
    """
    law = Moments(*_spread("moments", bare, mean, sd=sd, variance=variance))
    return noting(law, mean, sd, variance)


@parametric
def density(f: Callable[[Any], Any], low: Any, high: Any) -> Density:
    """The law whose density is `f(x)` from `low` to `high`, which may be infinite.

    >>> density(lambda x: x if x < 1 else 2 - x, 0, 2)
    A law that is continuous with density x for 0 < x < 1 and 2 - x for 1 < x < 2.
    """
    if not callable(f):
        raise ValueError("A density is a function, as in density(lambda x: x / 2, 0, 2).")

    def height(sign: Sign) -> Expr:
        formula = applied(f, sign, Near(X, sign))
        if span.low.is_nonnegative:  # so that a power of 1/x is a power of x
            formula = formula.subs(X, POSITIVE).subs(POSITIVE, X)
        if formula.free_symbols <= {X} and sign(formula) == -1:
            raise ValueError(
                f"A density is never negative, but {formula} is in part of that range."
            )
        return formula

    span = Span(X, *_ends(intended(low, "An end"), intended(high, "An end")))
    cells = plain_case(decompose([span], height)).formula
    unmarked = {n: n.fraction for cell in cells for n in cell.formula.atoms(Inexact)}
    area = total(integral(f.xreplace(unmarked), *span) for (span,), f in cells)
    if area.is_number and 0 < abs(area.evalf(30) - 1) < ROUNDING:  # its constant came as a float
        cells = tuple(cell._replace(formula=cell.formula / area) for cell in cells)
    elif not same(area, exact(1)):
        area = inexact(area) if unmarked else area
        raise ValueError(f"The area under a density must be 1, but it is {area}: divide by that.")
    return noting(Density(cells), low, high)
