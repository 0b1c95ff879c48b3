"""The memoryless property, and what follows for geometric and exponential waits."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from math import inf
from typing import Any

from sympy import Dummy, Expr, S

from ...models.densities import Exponential
from ...models.laws import Geometric
from ...models.variables.nodes import FALSE, TRUE, Node, const, in_place_of, make, value_at, walk
from ...models.variables.operations import COMPARISONS, QUICK
from ...numbers.ring import tidy
from ...solve.variables.tails import Between, beyond, on_ranges
from ...writing.derivation import Step
from ...writing.maths import Minus, Over, Plus, Power, Times
from ...writing.text import Text, listed, sentences
from ..goals import Reduction
from ..terms import times
from .closure import all_from
from .lines import brief, figure, from_parts, restated, said
from .places import lower_and_higher
from .query import Query

MAX_RACING = 4
TINY = Fraction(1, 10**1000)  # stands for the least that a wait can be


def no_memory(goal: Query) -> Reduction | None:
    """Given that a memoryless wait has passed a, it is a plus a fresh wait with the same law."""
    for condition in goal.conditions:
        if condition.op not in ("gt", "ge"):
            continue
        wait, bound = condition.args
        if not isinstance(wait.law, Geometric | Exponential):
            continue
        if type(past := bound.value) not in QUICK:
            continue
        if isinstance(wait.law, Geometric):
            past = past // 1 if condition.op == "gt" else -(-past // 1) - 1
        if past > 0:
            rest, anew = goal.without(condition), wait
            if any(wait in draw.draws - {draw} for draw in goal.draws):  # which keep their names
                rest = rest.but(assumed=(*goal.assumed, condition.label))
                anew = in_place_of(wait.lettered(wait.label + "′"), wait.law)
            later = make("add", const(past, bound.decimal), anew)
            why = Text(
                "This wait has no memory: once it has passed {}, what is left is like a fresh wait. "
                "So that condition just tells us to read {} for {}.",
                figure(past),
                said(later),
                said(wait),
            )
            return restated(rest.redrawn({wait: later}, same=False), "No memory", why, "memory")
    return None


def last_of_all(goal: Query) -> Reduction | None:
    """Rényi: the longest of n like exponential waits is a sum of waits at n, n - 1, ... times the rate."""
    waits = goal.of.parts("max")
    if goal.kind not in ("mean", "variance") or goal.given or not all_from(Exponential, goal.of):
        return None
    if not len(goal.draws) == len(waits) > 1 or {w.law for w in waits} != {
        law := goal.draws[0].law
    }:
        return None
    means = [Over(law.mean(), k) for k in range(len(waits), 0, -1)]
    why = Text(
        "While $k$ waits are running their rates add, so the next to end takes {} over $k$ on average. "
        "The others have no memory, and start afresh. So add the {}s of {} independent stretches.",
        law.mean(),
        goal.kind,
        len(waits),
    )
    terms = means if goal.kind == "mean" else (Power(mean, 2) for mean in means)
    return brief(Plus(*terms), "One ending after another", why, goal.kind)


def race(goal: Query) -> Reduction | None:
    """Of some independent exponential waits, each ends first in proportion to its rate."""
    low, high = lower_and_higher(goal)
    if len(low) != 1 or {type(wait.law) for wait in low | high} != {Exponential}:
        return None
    (first,) = low
    why = Text(
        "This is a race between independent exponential waits, and {} must end first. At any "
        "moment each is about to end in proportion to its rate, so take its share of the rates.",
        said(first),
    )
    share = Over(first.law.rate, Plus(*(wait.law.rate for wait in goal.draws)))
    return brief(share, "A race", why, "race", "The higher rate tends to end first.")


def _drift(node: Node) -> int | None:
    """By how much a value moves when every draw grows by 1, if that is sure."""
    drifts: Any = [*map(_drift, node.args)]
    if node.op == "draw" or None in drifts:
        return None if drifts else 1
    if node.op in ("add", "neg"):
        return sum(drifts) if node.op == "add" else -drifts[0]
    if node.op in ("max", "min", *COMPARISONS) and len({*drifts}) == 1:
        return 0 if node.is_event else drifts[0]
    return None if any(drifts) else 0


def _after(goal: Query, ended: Sequence[Node]) -> Query:
    """The goal once these waits have ended, counted from then. What that settles is put in."""
    names = listed(wait.label for wait in ended)
    name = f"{names} tie for first" if ended[1:] else f"{names} ends first"
    rest = goal.assuming(dict.fromkeys(ended, 0))
    waits = {Dummy(positive=True): wait for wait in rest.draws}
    symbols = {wait: symbol for symbol, wait in waits.items()}
    tails = {w: beyond(0) if type(w.law) is Geometric else Between(TINY, inf) for w in symbols}
    settled = {}
    for node in walk(rest.of):
        if type(truth := value_at(node, tails, on_ranges)) is bool:
            settled[node] = const(truth)
        elif node.op in ("abs", "max", "min") and (value := value_at(node, symbols)) in (0, *waits):
            settled[node] = waits.get(value, const(0))
    left = rest.redrawn(settled, same=False).of.unnamed
    return goal.but(of=left, assumed=(*goal.assumed, name))


def first_to_end(goal: Query) -> Reduction | None:
    """First-step analysis: the gaps between memoryless waits are set from when the first ends."""
    waits = goal.draws
    if goal.kind not in ("chance", "mean") or goal.given or not 1 < len(waits) <= MAX_RACING:
        return None
    in_rounds = all_from(Geometric, goal.of)
    if not (in_rounds or all_from(Exponential, goal.of)) or _drift(goal.of) != 0:
        return None
    at_once = range(len(waits) if in_rounds else 1)
    ways = {ended: _after(goal, ended) for k in at_once for ended in combinations(waits, k + 1)}
    cases = {ended: case for ended, case in ways.items() if case.of not in (FALSE, const(0))}
    sure = [case.assumed[-1] for case in cases.values() if case.of == TRUE]
    goals = [case.but(assumed=goal.assumed) for case in cases.values() if case.of != TRUE]

    def weight(ended: Sequence[Node]) -> list[Expr]:
        if in_rounds:
            return [wait.law.p if wait in ended else tidy(1 - wait.law.p) for wait in waits]
        return [wait.law.rate for wait in ended]

    def combine(*values: Expr) -> Expr:
        found = iter(values)
        terms = (
            times(*weight(ended), S.One if case.of == TRUE else next(found))
            for ended, case in cases.items()
        )
        whole = Minus(1, Times(*weight(()))) if in_rounds else Plus(*weight(waits))
        return Over(Plus(*terms), whole)

    left = (
        Text("If {}, that leaves {}.", case.assumed[-1], said(case.of))
        for case in cases.values()
        if case.of != TRUE
    )
    plan = sentences(
        "A round in which all fail changes nothing, so look at the first in which one succeeds."
        if in_rounds
        else "Look at the moment when the first of the waits ends.",
        sure and Text("The event happens if {}.", listed(sure, "or")),
        goals and "They have no memory, so count from there: one that goes on starts afresh.",
        *left,
        len(cases) < len(ways) and f"Otherwise it {'fails' if goal.is_event else 'is 0'}.",
    )
    why = "Each wait is the first to end in proportion to its rate, so weight by the rates."
    if in_rounds:
        why = "Weight each way by its chance in one round, and divide by the chance that not all fail."
    idea, last = (
        Step("See which ends first", plan, name="idea"),
        Step("Weight the cases", why, name="weight"),
    )
    return from_parts(goals, combine, last, idea, "From there")
