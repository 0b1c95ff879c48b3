"""Symbolic execution: a reader's function is given variables, and so shows its own structure.

Each `if` is followed both ways. What comes back is used only if every outcome confirms it or,
where those are too many, if the function had no way to tell a variable from an outcome and
a sample of outcomes shows no difference, such as a float's rounding.
"""

import io
import numbers
from collections.abc import Callable, Collection, Sequence
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass
from random import Random
from typing import Any

from sympy import Expr

from ...models.calling import NO_TILDE
from ...models.dist import Dist
from ...models.laws import Dependent
from ...models.slips import Slip
from ...models.snapshots import frozen
from ...models.variables.functions import Function, parameter_of
from ...models.variables.nodes import (
    FALSE,
    TRUE,
    Node,
    as_played,
    const,
    evaluate,
    fresh,
    make,
    together,
    value_at,
    walk,
)
from ...models.variables.operations import QUICK, Undefined, operate
from ...models.variables.variable import (
    Variable,
    node_of,
    refuse,
    tracer,
)
from ...numbers.limits import OverBudget, budget
from ...numbers.reading import is_float
from .joint import joint
from .stand_ins import SHADOWS, StandIn

MAX_PATHS = 64
CONFIRMING = 100_000  # the work that may be spent on checking every outcome
ROUNDING = 1e-9
SAMPLING = 20_000  # and nodes worked out in a sample of them


@dataclass
class _Run:
    """One run of a function, which decides some tests as planned, and any others as true."""

    taken: dict[Node, bool]
    refused: bool = False
    slip: str = ""  # one that calls on real outcomes would not show

    def decide(self, test: Node) -> bool:
        if test.op == "const":
            return bool(test.data)
        if test.opposite() in self.taken:
            return not self.taken[test.opposite()]
        if len(self.taken) > MAX_PATHS:
            refuse("It branches too often to follow.")
        return self.taken.setdefault(test, True)


def _choice(test: Node, yes: Node, no: Node) -> Node:
    """One expression or the other. `a and b` gives a itself where a fails.

    What two events share is taken outside, which undoes the branching of `(a or b) and c`.
    """
    yes, no = TRUE if yes == test else yes, FALSE if no == test else no
    if yes == no:
        return yes
    for fixed, other, when in ((no, yes, test), (yes, no, test.opposite())):
        if other.is_event and fixed in (TRUE, FALSE):
            return make("or", when.opposite(), other) if fixed.data else make("and", when, other)
    for op, idle in (("and", TRUE), ("or", FALSE)) if yes.is_event and no.is_event else ():
        if shared := [part for part in yes.parts(op) if part in no.parts(op)]:
            own = ([p for p in side.parts(op) if p not in shared] for side in (yes, no))
            return make(op, _choice(test, *(make(op, idle, *parts) for parts in own)), *shared)
    return make("where", test, yes, no)


def _number(result: Any) -> Node:
    if not isinstance(result, Variable | numbers.Real | Expr):
        raise ValueError
    return node_of(result)


def _trace(
    function: Function, nodes: Sequence[Node], leaf: Callable[[Any], Node] = _number
) -> Node | None:
    """The expression that a function builds, if it can be followed down every branch."""
    copy, runs = frozen(function.function, SHADOWS.items()), list[_Run]()
    given = [*map(StandIn, nodes)]
    named = dict(zip(function.names, given, strict=False))

    def follow(plan: dict[Node, bool]) -> Node:
        token = tracer.set(run := _Run(dict(plan)))
        runs.append(run)
        try:
            result = copy(**named) if named else copy(*given)
        finally:
            tracer.reset(token)
        if run.refused or len(runs) > MAX_PATHS:
            raise ValueError
        node = leaf(result)
        while len(run.taken) > len(plan):  # back up through the new tests, and take each other way
            test, _ = run.taken.popitem()
            node = _choice(test, node, follow({**run.taken, test: False}))
        return node

    found = None
    with suppress(Exception), redirect_stdout(io.StringIO()):
        found = follow({})
    for slip in (run.slip for run in runs if run.slip):
        raise Slip(slip)
    return found


def _agree(pairs: Collection[Any]) -> bool:
    """Whether each pair is equal, but for a float's rounding: a speck, even beside 1."""
    unequal = [pair for pair in pairs if operate("eq", None, *pair) is not True]
    if not unequal or not all(type(a) in QUICK and is_float(b) for a, b in unequal):
        return not unequal
    largest = max(abs(b) for _, b in pairs if is_float(b))
    return all(abs(a - b) < ROUNDING * min(largest, 1) for a, b in unequal)


def _sample(pair: Node) -> list[Any]:
    """Some of a pair's values, which are the same at every call."""
    order, rng = [*walk(pair)], Random(0)
    size = sum(getattr(node.law, "size", 1) for node in order)
    values = (evaluate(order, rng)[pair] for _ in range(min(SAMPLING // size, 50)))
    return [value for value in values if type(value) is not Undefined]


def traced(function: Function, nodes: Sequence[Node], event: bool) -> Node | None:
    """An expression that is sure to equal this function of these nodes, if one can be found."""
    with function.watched():
        if (found := _trace(function, nodes)) is None or found != _trace(function, nodes):
            return None
        if event and not found.is_event:
            found = make("truth", found, data=function.what)
        called = make("apply", *as_played(nodes), data=function)
        try:
            with budget(CONFIRMING):
                agreed = _agree(joint((found, called)).odds)
        except OverBudget:
            fails = any(type(node.example) is Undefined for node in walk(found))
            trusted = function.reach.is_blind and not fails
            if not trusted:
                return None
            agreed = _agree(_sample(together(found, called)))
        except ValueError:
            return None
    if not agreed and function.reach.has_tilde:  # which the trace took for `not`
        raise Slip(f"{function.what} does not give what it seems to: {NO_TILDE}.")
    return found if agreed else None


def traced_law(draw: Node) -> Dependent | None:
    """The law that a reader's function gives, for variables whose outcomes cannot be listed.

    It is a named law with those as parameters, or else one of some plain laws, chosen by events.
    """
    function, laws = draw.data.make, list[Any]()

    def leaf(result: Any) -> Node:
        laws.append(result if isinstance(result, Dependent) else function.read(result))
        return const(len(laws) - 1)

    with function.watched():
        if not (function.reach.is_blind and (choice := _trace(function, draw.args, leaf))):
            return None
    if any(isinstance(law, Dependent) for law in laws):
        return None if laws[1:] else laws[0]
    tests = tuple(dict.fromkeys(node.args[0] for node in walk(choice) if node.op == "where"))
    return Dependent(
        lambda *truths: laws[value_at(choice, dict(zip(tests, truths, strict=True)))], tests
    )


def spoken(function: Any, outcomes: Sequence[Any]) -> str:
    """A lambda of outcomes like these as a textbook would write it, or "" if it cannot be."""
    if not (outcomes and parameter_of(function)):
        return ""
    names = function.__code__.co_varnames[: function.__code__.co_argcount]
    draws = [fresh(name.replace("_", " "), Dist({outcomes[0]: 1})) for name in names]
    found = _trace(traceable := Function(function, "The function"), draws)
    return found.label if found and found.draws and traceable.reach.is_blind else ""
