"""The normal approximation, with a continuity correction for whole numbers."""

from collections.abc import Iterable, Iterator
from math import gcd, prod
from typing import Any

from sympy import Expr, S, ceiling, floor, sqrt

from ...models.densities import Normal, X, bell
from ...models.dist import Dist
from ...models.laws import Counts, Repeats
from ...models.regions import Sign, Span, decompose, plain_case
from ...models.tallies import Tallies
from ...models.variables.formulas import formula_of
from ...models.variables.nodes import FALSE, TRUE, Node, bottleneck, const, fresh, make
from ...solve.variables.joint import joint
from ...writing.derivation import Equation, Step
from ...writing.maths import Minus, Plus
from ...writing.text import Formula, Text, sentences
from ..goals import Proof, Reduction, Wrong
from ..telling import Telling
from .closure import one_sided
from .draws import scoring
from .linearity import linear
from .lines import figure, said, told
from .query import GLANCE, Query, all_finite, within

CLOSED = ("abs", "max", "min", "ranked", "mod")  # on whole numbers
USAGE = "approximate needs plain bounds on one total, as in Chance(total > 100), or its quantile."
CORRECT = (
    "The total is a whole number, so use the continuity correction: each whole number stands for "
    "the stretch from a half below it to a half above."
)
SPACED = (
    "The total moves in steps of {}, so for the continuity correction each of its values stands "
    "for the stretch from {} below it to as far above."
)


def _spacing(values: Iterable[Any]) -> int | None:
    first, *rest = map(figure, values)
    whole = all(value.is_Integer for value in (first, *rest))
    return gcd(*(value - first for value in rest)) if whole else None


def span_of(node: Node) -> int | None:
    """A number that divides the gap between any two values, if they are known to be whole.

    It is the span of their lattice, and 0 for a constant.
    """
    if (span := _evident_span(node)) is None and all_finite(node.draws):
        listed = within(GLANCE, lambda: joint((node,)))
        return listed and _spacing(value for (value,) in listed.odds)
    return span


def _evident_span(node: Node) -> int | None:
    """The same, where the form of an expression shows it."""
    if node.op == "const":
        return _spacing([node.data])
    pool, *others = node.draws
    if not others and isinstance(pool.law, Tallies) and (each := scoring(node, pool)):
        return _spacing(map(each, pool.law.one)) if linear(node)[0].is_Integer else None
    if node.op in ("add", "neg", "mul", *CLOSED):
        spans: Any = [*map(span_of, node.args)]
        if None in spans:
            return None
        if node.op != "mul":
            return 1 if node.op in CLOSED else gcd(*spans)
        varying = [span for span in spans if span]
        scale = prod(int(figure(arg.data)) for arg in node.args if not arg.draws)
        return abs(scale) * (varying[0] if len(varying) == 1 else 1)
    if node.op not in ("draw", "sum"):
        return 1 if node.is_event or node.op in ("count", "distinct", "index", "floordiv") else None
    if node.op == "sum" and node.args[0].op == "keep":
        return span_of(make("sum", *node.args[0].args, data=node.data))
    law = (node if node.op == "draw" else node.args[0]).general_law
    one, score = (law, None) if node.op == "draw" else (getattr(law, "one", None), node.data)
    if isinstance(one, Counts) and not score:
        return 1
    if not isinstance(one, Dist):
        return None
    absent = [0] * isinstance(law, Repeats)  # where the number of goes varies
    return _spacing([*(map(score, one) if score else one), *absent])


def _ranges(event: Node, node: Node, step: int | None) -> list[Span]:
    """Where an event happens, as ranges of one value. With a `step`, at the nearest that can be."""

    def formula(sign: Sign) -> Expr:
        def widened(guard: Expr) -> Any:
            if not (step and (slope := guard.diff(X))):
                return sign(guard)
            origin = figure(node.example)
            if not (steps := ((X - guard / slope - origin) / step).expand()).is_number:
                raise ValueError(USAGE)
            above, below = (
                origin + step * k for k in (floor(steps) + S.Half, ceiling(steps) - S.Half)
            )
            return sign(slope) * (sign(X - above) + sign(X - below)) // 2

        return formula_of(event, {node: X}, widened)

    return [span for (span,), holds in plain_case(decompose([Span(X)], formula)).formula if holds]


def _inside(draw: Node, span: Span) -> Node:
    """The event that a draw falls in a range."""
    bounds = {"gt": span.low, "lt": span.high}.items()
    return make(
        "and", TRUE, *(make(op, draw, const(e, True)) for op, e in bounds if not e.is_infinite)
    )


def by_normal_curve(goal: Query) -> Reduction:
    """A chance or a quantile for a normal variable that has the total's mean and variance."""
    event = one_sided(goal.of)
    node = bottleneck(event) if goal.kind == "chance" else event
    if goal.kind not in ("chance", "quantile") or goal.given or node is None or node.is_event:
        raise ValueError(USAGE)
    step, name = span_of(node), Telling(taken=goal.letters).letter(node, "YWV")
    half = S(step or 0) / 2
    correction = Text(SPACED, step, half) if half > S.Half else Text(CORRECT)

    def stand_in(mean: Expr, variance: Expr) -> Query:
        if variance == 0:
            raise ValueError(f"{node.label} never varies, so it needs no approximation.")
        draw = fresh(name, bell(mean, variance))
        if goal.kind == "quantile":
            return goal.but(of=draw)
        parts = (_inside(draw, span) for span in _ranges(event, node, step))
        return goal.chance(make("or", FALSE, *parts))

    def corrected(value: Expr) -> Expr:
        return Minus(value, half) if step and goal.kind == "quantile" else value

    def tell(telling: Telling, proof: Proof) -> Iterator[Any]:
        *moments, curve = proof.parts
        idea = Text(
            "By the central limit theorem, a sum of many parts that are independent, or nearly so, is "
            "close to normal. To treat {} that way, take a normal variable {} with the same mean and variance.",
            said(node),
            Formula(name),
        )
        yield Step("Use the normal curve", idea, name="plan")
        yield from told(telling, moments, "The mean and the variance")
        plain = "There is no continuity correction: that is for a total known to be a whole number."
        line = Equation(proof.goal.unknown, corrected(curve.goal.unknown))
        compared = not goal.is_event or any(node in part.args for part in event.parts("and"))
        why = sentences(
            not compared and Text("First say the event in terms of {} alone.", said(node)),
            correction if step else plain,
            goal.kind == "quantile" and Text("Write $Q$ for a quantile."),
            Text("Call the approximation {}.", proof.goal.unknown),
        )
        yield Step("Set the bounds", why, line, name="correction")
        yield curve

    def area(mean: Expr, sd: Expr, step: int | None) -> Expr:
        return Plus(*(Normal(mean, sd).area(*span[1:]) for span in _ranges(event, node, step)))

    wrong = [
        Wrong(
            "leave out the continuity correction",
            correction,
            lambda m, v, value: area(m, sqrt(v), None) if goal.is_event else value,
        ),
        Wrong(*Normal.slip, lambda m, v, _: area(m, v, step) if goal.is_event else None),
    ]
    goals: Any = [goal.asking("mean", node), goal.asking("variance", node), stand_in]
    return Reduction(goals, lambda mean, variance, value: corrected(value), tell, wrong)
