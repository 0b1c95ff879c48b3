"""A quantile of a discrete variable: where its distribution function first reaches the level."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any

from sympy import Expr, S

from ...models.laws import Counts
from ...models.variables.nodes import Node, const
from ...models.variables.operations import quick
from ...numbers.decimals import decimal, figures_apart
from ...numbers.ring import total
from ...writing.derivation import Equation, Step
from ...writing.text import Text, listed
from ..driver import Prover
from ..goals import Proof, Reduction
from ..telling import Telling
from .central_limit import span_of
from .lines import figure, from_parts
from .named import by_masses
from .query import Query, all_finite, quantile, reaches


def _at_most(goal: Query, value: Any) -> Query:
    return goal.chance(Node("le", (goal.of, const(quick(value)))), goal.given)


def _in_decimals(chances: Iterable[Expr], level: Expr) -> Text:
    return listed(decimal(chance, figures_apart(chance, level)) for chance in chances)


def by_bisection(goal: Query) -> Reduction | None:
    """A named count, or a whole number that has no end, needs only the chances on either side."""
    named = isinstance(goal.of.law, Counts) and not goal.given
    if goal.kind != "quantile" or not (named or (not all_finite(goal.draws) and span_of(goal.of))):
        return None
    prover = Prover({type(goal): [by_masses]})

    def is_enough(k: int) -> bool:
        return reaches(prover.value(_at_most(goal, k)), goal.level)

    if all_finite(goal.draws):
        k = int(goal.solve())
    else:
        high = next(2**n for n in count() if is_enough(2**n))
        low = next(1 - 2**n for n in count() if not is_enough(1 - 2**n))
        k = low + bisect_left(range(low, high), True, key=is_enough)
    near = {each: prover.value(each) for each in (_at_most(goal, k - 1), _at_most(goal, k))}
    near = {each: chance for each, chance in near.items() if chance != 0}
    rough = _in_decimals(near.values(), goal.level)
    why = Text(
        "In decimals, that is {}. So the total first reaches {} at {}.", rough, goal.level, k
    )
    last = Step("Reach the level", why, name="quantile")
    return from_parts([*near], lambda *_: S(k), last, heading="Keep a running total")


def by_accumulating(goal: Query) -> Reduction | None:
    """A quantile is the first value at which the running total of the chances reaches the level."""
    if goal.kind != "quantile":
        return None

    def tell(telling: Telling, proof: Proof) -> Iterator[Step | Proof]:
        yield (part := proof.parts[0])
        below = [value for value in map(figure, part.value) if value <= proof.value]
        lines = [
            Equation(
                _at_most(goal, value).unknown,
                total(chance for k, chance in part.value.items() if figure(k) <= value),
            )
            for value in sorted(below)[-2:]
        ]
        why = "Add the chances from the lowest value up. They first reach {} at {}."
        yield Step(
            "Keep a running total",
            Text(why, goal.level, proof.value),
            *lines,
            Text(
                "In decimals, that is {}.",
                _in_decimals([line.sides[-1] for line in lines], goal.level),
            ),
            proof.equation,
            name="quantile",
        )

    return Reduction([goal.asking("law", goal.of)], lambda law: quantile(law, goal.level), tell)
