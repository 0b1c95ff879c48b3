"""Interval arithmetic, so that an endless count's whole tail can stand as one outcome.

Where the interval does not settle a result, that result is undefined, and a longer head is needed.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import partial, reduce
from itertools import product
from math import inf, prod
from typing import Any

from sympy import Expr, floor

from ...models.variables.nodes import Node, walk
from ...models.variables.operations import (
    ASSOCIATIVE,
    COMPARISONS,
    LAZY,
    QUICK,
    Undefined,
    operate,
    quick,
)
from ...numbers.limits import OverBudget

ENDLESS = (
    "This needs every value of a count that has no end, which cannot be listed: use simulate()."
)


class Unsettled(OverBudget):
    """The result differs within a tail."""


@dataclass(frozen=True)
class Between:
    """Some number from `low` to `high`."""

    low: Any
    high: Any


# Each is monotone in each argument on either side of 0, so its extremes are at the ends, or at 0.
MONOTONE: dict[str, Any] = {
    "add": lambda *terms: sum(terms),
    "neg": lambda a: -a,
    "abs": abs,
    "max": max,
    "min": min,
    "mul": lambda *factors: 0 if 0 in factors else prod(factors),  # even if another has no bound
    "div": lambda a, b: a / Fraction(b),
    "pow": pow,
    **COMPARISONS,
}


def _enclosed(value: Any) -> Any:
    """An irrational number as the whole numbers on either side of it."""
    if isinstance(value := quick(value), Expr) and value.is_comparable and value.is_finite:
        return Between(int(floor(value)), int(floor(value)) + 1)
    return value


def on_ranges(op: str, data: Any, *values: Any) -> Any:
    """`operate`, for values that may be ranges."""
    if op in LAZY or Between not in map(type, values) or Undefined in map(type, values):
        return operate(op, data, *values)
    if op in ASSOCIATIVE and values[2:]:  # or the corners would multiply
        return reduce(partial(on_ranges, op, data), values)
    unsettled = Undefined(Unsettled(ENDLESS))
    values = tuple(map(_enclosed, values))
    kinds = [*map(type, values)]
    if not {*kinds} <= {Between, *QUICK}:
        return unsettled
    a, *others = ends = [(v.low, v.high) if type(v) is Between else (v,) for v in values]
    if op in ("eq", "ne", "isin"):  # settled only if the two cannot meet
        others = others or [(v,) for v in data if type(v) in QUICK]
        apart = all(a[0] > b[-1] or a[-1] < b[0] for b in others)
        return op == "ne" if apart else unsettled
    last = None if kinds[-1] is Between else values[-1]
    natural = type(last) is int and last > 0
    growing = kinds[0] is int and values[0] > 1 and ends[-1][0] >= 0
    if (
        op not in MONOTONE
        or (op == "div" and not last)
        or (op == "pow" and not (natural or growing))
    ):
        return unsettled
    corners = product(*([*each, 0] if each[0] < 0 < each[-1] else each for each in ends))
    low, *_, high = sorted(MONOTONE[op](*corner) for corner in corners)
    return low if low == high else unsettled if op in COMPARISONS else Between(low, high)


def beyond(cut: int) -> Between:
    """Any whole number above a cut."""
    return Between(cut + 1, inf)


def largest_number(*roots: Node | None) -> int:
    """The size of the largest constant in some expressions, which is where a tail may well start."""
    found = (
        v
        for n in walk(*roots)
        for v in (n.data if n.op == "isin" else [n.data] * (n.op == "const"))
    )
    sizes = (getattr(value, "high", value) for value in map(_enclosed, found))
    return int(max([0, *(abs(size) for size in sizes if type(size) in QUICK)]))
