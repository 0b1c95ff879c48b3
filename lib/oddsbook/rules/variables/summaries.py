"""The measures that are defined by others: covariance, correlation, a conditional mean."""

from sympy import S

from ...models.variables.nodes import Node, const, make
from ...writing.derivation import Step
from ...writing.maths import Minus, Over, Plus, Power, Root, Times
from ...writing.text import Text, sentences
from .. import general
from ..goals import Reduction, Wrong
from .linearity import product_of
from .lines import brief, from_parts, restated, said, shortened
from .query import Query, can_happen
from .symmetry import classes, forms


def correlated(goal: Query) -> Reduction | None:
    """Corr(X, Y) = Cov(X, Y) / √(Var(X) Var(Y))."""
    if goal.kind != "correlation":
        return None
    plan = "The correlation is the covariance, measured in standard deviations of each variable."
    idea = Step("Three numbers are needed", plan, name="plan")
    last = Step("Divide", name="correlation", hint="Which of the three goes on top?")
    advice = "Divide by the standard deviations, which are the variances' square roots."
    wrong = [
        Wrong("find the covariance, and stop there", advice, lambda shared, *_: shared),
        Wrong("divide by the variances", advice, lambda shared, a, b: shared / (a * b)),
    ]
    goals = [goal.but(kind="covariance"), *(goal.asking("variance", arg) for arg in goal.of.args)]
    return from_parts(
        goals, lambda shared, a, b: Over(shared, Root(Times(a, b))), last, idea, "Find them", wrong
    )


def covaried(goal: Query) -> Reduction | None:
    """Cov(X, Y) = E(XY) - E(X)E(Y), which is 0 for independent variables."""
    if goal.kind != "covariance":
        return None
    first, second = goal.of.args
    if first == second:
        why = "A variable's covariance with itself is its variance."
        return restated(goal.asking("variance", first), "It is a variance", why, "idea")
    if not (goal.given or first.draws & second.draws):
        why = "They rest on separate draws, so they are independent and their covariance is 0."
        return brief(S.Zero, "They are independent", why, "covariance")
    plan = "The covariance is the mean of the product, less the product of the means."
    alike = not classes(forms(goal.of.args, goal.given))[1:]
    same = alike and Text("By symmetry, {} has the same mean as {}.", said(second), said(first))
    idea = Step("Three means are needed", sentences(plan, same), name="plan")
    last = Step("Take away the product of the means", name="covariance")
    events = first.is_event and second.is_event
    both = first.both(second) if events else product_of([first, second])
    nodes = [both, first, first if alike else second]
    goals = [goal.chance(n, goal.given) if n.is_event else goal.asking("mean", n) for n in nodes]
    wrong = [
        Wrong(
            "find the mean of the product, and stop there",
            "Distances are measured from the means, so take away the product of the means.",
            lambda both, *_: both,
        ),
        Wrong(
            "treat them as independent",
            "They share a draw, so they may move together.",
            lambda *_: S.Zero,
        ),
    ]
    return from_parts(
        goals, lambda both, a, b: Minus(both, Times(a, b)), last, idea, "The means", wrong
    )


def square_from_variance(goal: Query) -> Reduction | None:
    """E(X²) = Var(X) + E(X)², for when the variance has an argument of its own."""
    node = goal.of
    if goal.kind != "mean" or node.op != "pow" or node.args[1].value != 2 or goal.given:
        return None
    base = node.args[0]
    if not (base.op in ("add", "sum", "count") or getattr(base.law, "named", False)):
        return None
    why = "A variance is the mean square less the square of the mean, so add that back."
    last = Step("The mean square", why, name="square")
    wrong = Wrong(
        "square the mean", "The mean square is larger, by the variance.", lambda _, m: m**2
    )
    goals = [goal.asking("variance", base), goal.asking("mean", base)]
    return from_parts(
        goals, lambda v, m: Plus(v, Power(m, 2)), last, None, "The variance and the mean", [wrong]
    )


def divide(goal: Query) -> Reduction | None:
    """The general rule for a conditional chance, told in few steps."""
    plain = general.divide(goal)
    return plain and shortened(plain, "Find them", 2, why="Divide by the chance of what is known.")


def mean_square(goal: Query) -> Reduction | None:
    """König's formula, which within a larger argument takes only one line more than its means."""
    plain, why = (
        general.mean_square(goal),
        "A variance is the mean square less the square of the mean.",
    )
    return plain and shortened(plain, "", 0, why=why)


def zero_outside(goal: Query) -> Reduction | None:
    """E(X | B) = E(X) / P(B), for a count that is 0 unless B happens."""
    if goal.kind != "mean" or not goal.given or not (goal.of.law or goal.of.op == "count"):
        return None
    fails = goal.given.opposite()
    if can_happen(make("ne", goal.of, const(0)).both(fails)) is not False or not can_happen(fails):
        return None
    plan = Text(
        "Where the condition fails, {} is 0, so those cases add nothing to its mean. Scale that "
        "mean up by the condition's chance, since it is now certain.",
        said(goal.of),
    )
    return _scaled_up(goal, goal.of, plan)


def mean_within(goal: Query) -> Reduction | None:
    """E(X | B) = E(X I(B)) / P(B)."""
    if goal.kind != "mean" or goal.given is None:
        return None
    plan = (
        "Count the value only where the condition holds, and as 0 elsewhere. Then scale up by "
        "the condition's chance, since it is now certain."
    )
    return _scaled_up(goal, make("mul", goal.of, goal.given), plan)


def _scaled_up(goal: Query, part: Node, plan: Text | str) -> Reduction:
    idea, last = Step("Two numbers are needed", plan, name="plan"), Step("Divide", name="mean")
    goals = [goal.but(of=part, given=None), goal.chance(goal.given)]
    return from_parts(goals, Over, last, idea, "Find them")
