"""A total over a tally's draws: n times one draw's, with the finite population correction."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from sympy import Expr, Rational, S

from ...models.laws import Repeats
from ...models.tallies import Tallies, some_of
from ...models.variables.nodes import Node, const, make
from ...numbers.limits import spend
from ...numbers.ring import tidy
from ...solve.variables.pools import view_of
from ...writing.derivation import Equation, Step
from ...writing.maths import Minus, Over, Plus, Power, Times, Unknown
from ...writing.text import Text, listed, sentences
from ..goals import Proof, Reduction, Wrong
from ..telling import Telling
from ..terms import added, fraction, times
from .linearity import is_sum, linear
from .lines import Brief, figure, from_parts, said
from .named import lone_law
from .query import Query, is_even

MAX_SCORES = 13  # that are each said


def scoring(node: Node, pool: Node) -> Callable[[Hashable], Expr] | None:
    """What one draw of each kind adds, if the node is a sum over all the draws."""
    size, terms = pool.law.size, linear(node)[1]
    views = [(view_of(term, size), multiple) for term, multiple in terms.items()]
    if not all(v and not v.distinct and (v.start, v.stop) == (0, size) for v, _ in views):
        return None
    return lambda kind: sum((m * figure(v.score(kind)) for v, m in views), S.Zero)  # type: ignore[union-attr]


def _one_draw(law: Tallies, score: Callable[[Hashable], Expr]) -> Expr:
    """The mean score of one draw, as written."""
    kinds: dict[Expr, list[Hashable]] = {}
    for kind in law.one:
        kinds.setdefault(score(kind), []).append(kind)
    if len(kinds) == len(law.one) > 2 and is_even(law.one):
        return Over(Plus(*kinds), len(kinds))
    held = S(law.held(law.one)) if law.stock else None
    shares = {v: fraction(S(law.held(k)), held) if held else law.share(k) for v, k in kinds.items()}
    return Plus(*(times(value, share) for value, share in shares.items() if value != 0))


def _product(squared: bool, a: Expr, b: Expr) -> Expr:
    return Power(a, 2) if squared and a != 0 else a * b


def over_draws(goal: Query) -> Reduction | None:
    """The mean, variance or covariance of totals over one tally."""
    if not (law := lone_law(goal, Tallies, "mean", "variance", "covariance")):
        return None
    (pool,) = goal.draws
    nodes = goal.of.args if goal.kind == "covariance" else (goal.of, goal.of)
    if goal.kind != "covariance" and is_sum(goal.of) and len(linear(goal.of)[1]) == 1:
        return None  # find it for the plain total, and then scale
    first, second = (scoring(node, pool) for node in nodes)
    if first is None or second is None:
        return None
    spend(60 * len(law.one))
    n, noun, constant = law.size, "draw" if law.stock else "trial", linear(nodes[0])[0]
    means = _one_draw(law, first), _one_draw(law, second)
    mean, other = (tidy(each.doit()) for each in means)
    both = _one_draw(law, lambda kind: _product(goal.kind == "variance", first(kind), second(kind)))
    counting = goal.kind != "covariance" and {first(kind) for kind in law.one} <= {0, 1}
    centre = Power(mean, 2) if goal.kind == "variance" else Times(mean, other)
    spread = Times(mean, tidy(1 - mean)) if counting else Minus(both, centre)
    one = tidy(spread.doit())
    held = law.held(law.one) if law.stock else 0
    finite = [fraction(S(held - n), S(held - 1))] if held > 1 else []
    whole = added([Times(n, mean), constant]) if goal.kind == "mean" else Times(n, one, *finite)
    # On a line of its own, it must show where one draw's variance comes from.
    unabridged = Times(n, *(spread.args if counting else [spread]), *finite)
    unabridged = added([Times(n, means[0]), constant]) if goal.kind == "mean" else unabridged
    never = f"One {noun} never adds to both, so the mean of their product is 0." * (
        both == 0 != mean * other
    )
    if goal.kind == "mean":
        why = Text("Means add{}.", ", even though the draws depend on one another" * bool(held))
    elif finite:
        why = Text(
            "Independent draws would have {n} times one draw's {kind}. But nothing is put back, so "
            "any two {act} each other. Drawing all {all} would leave no spread, so each "
            "pair's covariance is {share} of one draw's {kind}. There are {pairs} such terms, which "
            "shrink the whole by {factor}.",
            act="pull against" if goal.kind == "variance" else "depend on",
            n=n,
            kind=goal.kind,
            all=held,
            share=-Rational(1, held - 1),
            pairs=Times(n, n - 1),
            factor=Over(Minus(held, n), Minus(held, 1)),
        )
    else:
        why = Text("The trials are independent, so their {}s add.", goal.kind)

    def tell(telling: Telling, proof: Proof) -> Iterator[Step]:
        yield Step(f"Take one {noun} at a time", _sum_words(goal, law, first, noun), name="idea")
        alike = Text(
            "By symmetry, each draw on its own is equally likely to be any of the {}.", held
        )
        how = (
            "It adds 1 or 0, so its mean is the chance of a 1"
            if counting
            else "Weight what it adds by the chances"
        )
        how += (
            ", and its variance is that times the chance of a 0."
            if counting and goal.kind != "mean"
            else "."
        )
        first_time = telling.first("one draw")
        each = f"one {noun}" + f" for {goal.unknown.name.partition('(')[2][:-1]}" * (not first_time)
        lines = [Equation(Unknown(f"E({each})"), means[0], mean)] * (goal.kind != "covariance")
        head = "Var" if goal.kind == "variance" else "Cov"
        lines += [Equation(Unknown(f"{head}({each})"), spread, one)] * (goal.kind != "mean")
        lead = sentences(alike if held else "Every trial has the same chances.", how, never)
        yield Step(f"One {noun}", lead, *lines, name="parts")
        yield Step(
            f"Add the {noun}s", why, Equation(goal.unknown, whole, proof.value), name=goal.kind
        )

    if goal.kind == "mean":
        wrong = [
            Wrong(
                "find the mean for just one draw",
                "Every draw adds that much on average.",
                lambda: mean,
            )
        ]
    else:
        advice = (
            "Separate draws partly cancel. Their variances add, and are not scaled by a square."
        )
        wrong = [
            Wrong(
                "treat the sum as one draw, multiplied up",
                advice,
                lambda: None if held else n * n * one,
            )
        ]
    formula = "$np$" if goal.kind == "mean" else "$np(1 - p)$"
    reason = sentences(
        Text("Multiply the number of {}s by the {} for one.", noun, goal.kind),
        never,
        counting
        and Text(
            "To count successes in $n$ {}s, each with chance $p$, that is " + formula + ".", noun
        ),
        finite
        and goal.kind != "mean"
        and Text("Drawing $n$ from $N$ shrinks it by $(N - n)/(N - 1)$."),
    )
    return Brief([], lambda: unabridged, tell, wrong, reason)


def _sum_words(goal: Query, law: Tallies, score: Callable[[Hashable], Expr], noun: str) -> Text:
    if goal.kind == "covariance":
        return Text("Both are sums over the {} {}s.", law.size, noun)
    words = "Here {} is a sum over the {} {}s: each adds {}."
    return Text(words, said(goal.of), law.size, noun, scores_in_words(law.one, score))


def scores_in_words(every: Iterable[Hashable], score: Callable[[Hashable], Any]) -> Text:
    """What one draw adds to a total."""
    kinds: dict[Any, list[Hashable]] = {}
    for kind in every:
        kinds.setdefault(score(kind), []).append(kind)
    if all([value] == k for value, k in kinds.items()):
        return Text("its own number")
    scores: list[Any] = [Text("{} for {}", v, some_of(k)) for v, k in kinds.items() if v != 0]
    if not scores:
        return Text("0")
    if scores[MAX_SCORES:]:
        scores[3:-1] = ["…"]
    return Text("{}{}", listed(scores, most=MAX_SCORES), ", and 0 otherwise" * (0 in kinds))


def over_repeats(goal: Query) -> Reduction | None:
    """The same for a number of goes that is a symbol, as within Wald's identity."""
    node = goal.of
    if goal.kind not in ("mean", "variance") or goal.given or node.op not in ("sum", "count"):
        return None
    if not isinstance(law := node.args[0].law, Repeats):
        return None
    (one,) = node.args[0].data.members(replace(law, size=1))
    if node.op == "count":
        one = make("eq", one, const(node.data))
    elif node.data:
        one = make("apply", one, data=node.data)
    why = "Means add, and the goes are alike."
    if goal.kind == "variance":
        why = "The goes are independent and alike, so their variances add."
    last = Step("Add the goes", why, name=goal.kind)
    return from_parts(
        [goal.asking(goal.kind, one)], lambda each: Times(law.size, each), last, heading="One go"
    )
