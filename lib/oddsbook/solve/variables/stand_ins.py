"""What a traced function is given: variables that act as outcomes do, and shadows of the built-ins.

Each does just what Python would for every outcome, or else refuses.
"""

import inspect
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial, partialmethod
from typing import Any

from sympy import Dummy, Expr

from ...models.laws import Shuffle
from ...models.reach import words_in
from ...models.tallies import Tallies
from ...models.tally import Tally
from ...models.variables.nodes import Node, const, make, settles, value_at
from ...models.variables.variable import (
    NO_LIST,
    Variable,
    largest,
    length_of,
    node_of,
    refuse,
    smallest,
    truth_of,
)

EFFECTS = {"STORE_DEREF", "append", "add", "pop", "remove", "next"}


def _is_pool(value: Any) -> bool:
    return isinstance(value, Variable) and isinstance(value.node.example, Tally)


class StandIn(Variable):
    """A variable that also answers to what a function may ask of a tally."""

    def count(self, kind: Any) -> Variable:
        return self[kind] if _is_pool(self) else refuse(NO_LIST)

    def __contains__(self, kind: Any) -> bool:  # type: ignore[override]
        present = self.count(kind) > 0
        kind in Tally({}, self.node.example.kinds)  # noqa: B015 (it refuses "HH")
        return bool(present)

    def get(self, kind: Any, default: Any = None) -> Any:
        return self.count(kind) if default == 0 else self.count(kind) or default

    def total(self) -> int:
        return self.node.law.size if _is_pool(self) and self.node.law else refuse(NO_LIST)

    def _view(self, name: str) -> "_View":
        return _View(self, name) if _is_pool(self) else refuse(NO_LIST)

    elements, keys = partialmethod(_view, "elements"), partialmethod(_view, "keys")
    values, items = partialmethod(_view, "values"), partialmethod(_view, "items")


@dataclass
class _View:
    """A tally's elements, keys, values or items, which only the shadows below can read."""

    pool: Variable
    name: str

    def __eq__(self, other: object = None) -> bool:
        refuse(NO_LIST)

    __bool__ = __eq__

    def __contains__(self, kind: Any) -> bool:
        return kind in self.pool if self.has_kinds else refuse(NO_LIST)

    @property
    def has_kinds(self) -> bool:
        return self.name in ("elements", "keys")

    def __iter__(self) -> "_Loop":
        return _Loop(self)


class _Loop:
    """A loop that meets once each kind that may come up. It runs only within `_sum`."""

    def __init__(self, view: _View) -> None:
        self.view = view
        self.kinds: Any = None

    def __iter__(self) -> "_Loop":
        return self

    def __next__(self) -> Any:
        self.kind = next(self.kinds or refuse(NO_LIST))
        self.count = self.view.pool[self.kind]
        given = {"values": self.count, "items": (self.kind, self.count)}
        return given.get(self.view.name, self.kind)

    def total(self, terms: Iterator[Any]) -> Any:
        """The sum of a generator over this loop: a term counts as often as Python would meet it."""
        pool, t, points = self.view.pool, Dummy(), Counter[Any]()
        self.kinds, others = iter(pool.node.law.one), []
        for term in terms:
            part = (self.count if self.view.name == "elements" else self.count > 0) * term
            each = self.count * term if self.view.name == "elements" else term
            known, node = {self.count.node: t}, node_of(each)
            formula = value_at(node, known) if settles(self.count.node, node) else None
            if isinstance(formula, Expr) and (formula / t).is_number:
                points[self.kind] += formula / t
            else:
                others.append(part)
        return sum(others, pool.sum(dict(points)) if points else 0)


# Python's own functions cannot be overloaded, so a traced function gets these shadows of them.


def _has_effects(items: Any) -> bool:
    """Whether making one of a generator's terms may change a later one, or anything else."""
    return inspect.isgenerator(items) and bool(EFFECTS & words_in(items.gi_code))


def _sum(items: Any, *start: Any) -> Any:
    if isinstance(items, _View) and items.name == "elements":
        return sum(start, items.pool.sum())
    items = (each for each in items) if isinstance(items, _View) else items
    loop: Any = inspect.isgenerator(items) and inspect.getgeneratorlocals(items).get(".0")
    listed = isinstance(loop, _Loop) and isinstance(loop.view.pool.node.law, Tallies)
    if listed and not _has_effects(items):
        return sum(start, loop.total(items))
    return sum(items, *start)


def _pool_of(items: Any) -> Any:
    """A tally for a view of its kinds, and anything else as it is."""
    return items.pool if isinstance(items, _View) and items.has_kinds else items


def _set(items: Any = ()) -> Any:
    return _View(pool, "keys") if _is_pool(pool := _pool_of(items)) else set(items)


def _sorted(items: Any, **options: Any) -> Any:
    """Every order sorts to the same list, which spares a branch for each."""
    whole = isinstance(items, Variable) and isinstance(items.node.law, Shuffle) and not options
    return sorted(items.node.law.example if whole else items, **options)


def _len(items: Any) -> Any:
    if isinstance(items, _View) and items.name != "elements":
        items = items.pool
    if _is_pool(items):
        return items.distinct()
    return (isinstance(items, Variable) and length_of(items.node)) or len(items)


def _extreme(builtin: Any, ours: Any, *values: Any, **options: Any) -> Any:
    first = _pool_of(values[0])
    if not (options or values[1:]) and isinstance(first, Variable):
        return ours(first)
    items = values if values[1:] else [*first]
    traced = items[1:] and not options and any(isinstance(item, Variable) for item in items)
    return ours(*items) if traced else builtin(items, **options)


def _connective(builtin: Any, op: str, items: Any) -> Any:
    if _has_effects(items):  # then it matters where Python stops
        return builtin(items)
    return Variable(make(op, *map(_truth, items)))


def _truth(value: Any) -> Node:
    return truth_of(value) if isinstance(value, Variable) else const(bool(value))


SHADOWS: dict[Any, Callable[..., Any]] = {
    sum: _sum,
    len: _len,
    set: _set,
    sorted: _sorted,
    any: partial(_connective, any, "or"),
    all: partial(_connective, all, "and"),
    max: partial(_extreme, max, largest),
    min: partial(_extreme, min, smallest),
}
