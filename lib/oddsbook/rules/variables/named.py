"""A named law's own formulas, with the numbers put in."""

from collections.abc import Iterator
from typing import Any

from sympy import S

from ...models.laws import BinomialLaw, Counts, Geometric, Law, Poisson, identity, power
from ...models.tallies import some_of
from ...models.variables.nodes import Node, value_at, walk
from ...models.variables.operations import Undefined, defined
from ...models.variables.variable import law_words
from ...numbers.limits import spend
from ...numbers.ring import tidy
from ...solve.variables.tails import beyond, largest_number, on_ranges
from ...writing.derivation import Equation, Step
from ...writing.maths import MAX_TERMS, Binomial, Exp, Factorial, Minus, Power, Times
from ...writing.text import Formula, Text, listed, sentences
from ..goals import Proof, Reduction, Wrong
from ..telling import Telling
from ..terms import times
from .lines import ADDING_SDS, brief, long_sum, opposite_of, said
from .query import Query, equals
from .values import aligned


def lone_law(goal: Query, family: Any, *kinds: str) -> Any:
    """The law of a goal's only draw, if it is of this family and the goal is of one of these kinds."""
    fits = goal.kind in kinds and not goal.given and isinstance(goal.only_law, family)
    return goal.only_law if fits else None


def introduced(goal: Query, draw: Node, law: Text | None = None) -> Text:
    """The sentence that says what a draw's law is."""
    words = "Here {} is {}." if draw.label[0].islower() else "{} is {}."
    if goal.assumed:
        words = "Given {2}, {0} is {1}."
    known = listed(map(Formula, goal.assumed))
    return Text(
        words,
        draw.words if draw.label.startswith("number of") else said(draw),
        law or law_words(draw),
        known,
    )


def by_formula(goal: Query) -> Reduction | None:
    """The mean or the variance of a draw from a named law, or of a total of several such draws."""
    parts = goal.of.parts("add")
    law, n = parts[0].law, len(parts)
    if goal.kind not in ("mean", "variance") or goal.given or not isinstance(law, Law):
        return None
    if not law.named or len({part for part in parts if identity(part.law) == identity(law)}) < n:
        return None
    one, formula = (pair[goal.kind == "variance"] for pair in (law.moments(), law.named))
    reason = ", since the parts are independent" * (goal.kind == "variance")
    why = sentences(
        Text("Each part is {}.", law.words()) if n > 1 else introduced(goal, goal.of),
        formula and Text(formula),
        n > 1 and Text("Add the {} {}s{}.", n, goal.kind, reason),
    )
    if goal.kind == "variance":
        wrong = [Wrong(*ADDING_SDS, lambda: n**2 * one)]
    else:
        slip = "count only the failures", "The try that succeeds counts too."
        wrong = [Wrong(*slip, lambda: n * (one - 1))] * isinstance(law, Geometric)
    return brief(times(n, one), "Use the formula", why, goal.kind, "Which law is it?", wrong)


def _fitting(event: Node, draw: Node) -> tuple[list[int], bool] | None:
    """The values that fit an event or, if far fewer, those that do not; and whether it is the latter."""
    low, high = draw.law.support
    draw.law.check_size()
    if high.free_symbols and draw.law.p == 1:  # its formula would divide by 0
        return None
    for cut in [high] if high.is_finite else (largest_number(event) * m + m for m in (1, 12)):
        tail = not high.is_finite and value_at(event, {draw: beyond(cut)}, on_ranges)
        if type(tail) is not Undefined:
            spend(2 * len([*walk(event)]) * int(cut))
            sides: dict[bool, list[int]] = {True: [], False: []}
            for k in range(low, cut + 1):
                sides[bool(defined(value_at(event, {draw: k})))].append(k)
            opposite = 3 * len(sides[False]) <= 2 * len(sides[True]) if high.is_finite else tail
            return sides[not opposite], opposite
    return None


def by_masses(goal: Query) -> Reduction | None:
    """The chance that a count has certain values. If the others are fewer, take them from 1."""
    if not (law := lone_law(goal, Counts, "chance")):
        return None
    (draw,) = goal.draws
    if not (found := _fitting(goal.of, draw)):
        return None
    values, opposite = found
    if not values:
        return brief(S(int(opposite)), "Nothing is left to chance", None, "certain")
    first, last, idea = values[0], values[-1], introduced(goal, draw)
    unbroken = len(values) == last - first + 1
    if (
        isinstance(law, Geometric)
        and unbroken
        and (first == 1 if opposite else (first == 1 < last or last > first + 2))
    ):
        longer = Power(miss := tidy(1 - law.p), last)
        spend((last * len(str(miss))) ** 2 // 50_000)  # to put so long a fraction in lowest terms
        working = longer if opposite else Minus(Times(*power(miss, first - 1)), longer)
        why = Text("It is above $k$ just when the first $k$ tries all fail.")
        how = "We want it above {}, but not above {}, so subtract."
        if first == 1:
            how = "We want the opposite of its being above {1}, so take that from 1."
        less = not opposite and Text(how, first - 1, last)
        return brief(working, "Count the failures", sentences(idea, why, less), "cases")
    if opposite and last > first:
        return opposite_of(goal)
    if opposite:
        why = Text("Every value fits but {}, so take the chance of that one from 1.", first)
        working = Minus(1, law.mass(first))
        return brief(working, "Look at the opposite", sentences(idea, law.why, why), "cases")
    if isinstance(law, BinomialLaw) and values in ([0], [law.n]):
        way = "succeed" if first else "fail"
        why = Text("Every trial must {}, so multiply their chances.", way)
        return brief(law.mass(first), f"All must {way}", sentences(idea, why), "cases")
    if isinstance(law, Poisson) and last > first:
        working = Times(Exp(-law.rate), long_sum(values, law.ways, lambda: law.all_ways({*values})))
    else:
        working = long_sum(values, law.mass, lambda: law.mass_of({*values}))
    edges = [k for k in (last, first) if last > first and k not in law.support]
    wrong = [
        Wrong(
            "put the value at the boundary on the wrong side",
            "Check whether the boundary itself counts: more than 4 starts at 5, and at least 4 at 4.",
            lambda k=k: working - law.mass(k),
        )
        for k in edges
    ]
    bare = working.replace(lambda part: isinstance(part, Binomial | Factorial), lambda _: S.One)
    advice = "The same count can come in several orders, so check the factor that allows for them."
    if len(values) <= MAX_TERMS:  # a longer sum has no middle terms to change
        wrong.append(Wrong("leave out the factor for the orders", advice, lambda: bare))
    cases = last > first and Text("Add the cases in which it is {}.", some_of(values))
    hint = "List the values that fit, find the chance of each by the formula, and add."
    return brief(working, "Use the formula", sentences(idea, law.why, cases), "cases", hint, wrong)


def counts_law(goal: Query) -> Reduction | None:
    """Every value of a binomial count, by its formula."""
    law = goal.of.law
    if (
        goal.kind != "law"
        or goal.given
        or not isinstance(law, BinomialLaw)
        or type(law.n) is not int
    ):
        return None
    spend(law.n * (20 + law.n // 50))

    def tell(telling: Telling, proof: Proof) -> Iterator[Step]:
        shown = aligned(law)

        def line(k: int) -> Equation:
            return Equation(goal.chance(equals(goal.of, k)).unknown, law.mass(k), shown[k])

        why = sentences(introduced(goal, goal.of), law.why)
        yield Step("List the values", why, *telling.lines([*law], line), name="values")

    return Reduction([], lambda: dict(law.items()), tell)
