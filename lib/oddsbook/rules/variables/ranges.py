"""What the ends of laws show: that a parameter keeps its range, or that an event cannot happen."""

from collections.abc import Iterator
from math import inf
from typing import Any

from sympy import Dummy, Expr, Rational, oo

from ...models.dist import Dist
from ...models.laws import Parameter, never_negative
from ...models.variables.nodes import Node, const, make, value_at
from ...models.variables.operations import QUICK, Undefined, quick
from ...solve.variables.tails import Between, on_ranges
from .conditioning import node_from
from .lines import figure

FEW = 3  # draws whose upper ends are allowed for, since each adds a denominator to factor


def disallowed(draw: Node) -> Iterator[Node]:
    """The events in which a named law would get a bad parameter, unless signs rule them out."""
    symbols = {Parameter(str(k)): parent for k, parent in enumerate(draw.args)}
    for formula in never_negative(draw.general_law) if draw.data.words else ():
        if isinstance(formula, Expr) and formula.has(*symbols):
            node = node_from(formula, symbols)
            value = value_at(
                node, {each: _any_value(each, len(node.draws) <= FEW) for each in node.draws}
            )
            if type(value) is Undefined or not figure(value).factor().is_nonnegative:
                yield make("lt", node, const(0))


def ends(law: Any) -> tuple[Expr, Expr]:
    """Two numbers between which a law's values are sure to lie."""
    if type(law) is Dist and all(type(quick(value)) in QUICK for value in law):
        return figure(min(map(quick, law))), figure(max(map(quick, law)))
    return getattr(law, "support", (-oo, oo))


def out_of_range(event: Node) -> bool:
    """Whether the ends of its draws' laws show that an event cannot happen."""

    def bound(end: Expr, otherwise: float) -> Any:
        return quick(end) if isinstance(end, Rational) else otherwise

    def values(law: Any) -> Any:
        span = Between(*map(bound, ends(law), (-inf, inf)))
        return span if span != Between(-inf, inf) else Undefined(ValueError())  # they may be words

    known = {draw: values(draw.law) for draw in event.draws}
    return value_at(event, known, on_ranges) is False


def _any_value(draw: Node, capped: bool) -> Expr:
    """A formula that ranges over a draw's values, in a symbol whose sign SymPy knows."""
    (low, high), t = ends(draw.general_law), Dummy(nonnegative=True)
    if not low.is_finite:
        return Dummy(real=True)
    return (low + high * t) / (1 + t) if capped and high.is_finite else low + t
