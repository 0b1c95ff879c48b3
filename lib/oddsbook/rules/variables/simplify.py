"""Goals that are simpler than they look: certain ones, idle conditions, values that are known."""

from collections import Counter

from sympy import S

from ...models.variables.nodes import (
    OPPOSITES,
    const,
    independent_groups,
    make,
    walk,
)
from ...models.variables.operations import COMPARISONS, defined
from ...solve.variables.areas import is_continuous
from ...writing.derivation import Step
from ...writing.maths import Minus, Times
from ...writing.text import Text, listed
from ..goals import Reduction
from .lines import Brief, brief, figure, from_parts, restated, said
from .query import Query, equals


def certain(goal: Query) -> Reduction | None:
    """What rests on no draw is a constant."""
    if goal.of.draws or goal.kind in ("correlation", "standard deviation"):
        return None
    if goal.kind in ("variance", "covariance"):
        return brief(S.Zero, "Nothing varies", "A constant has no spread.", "certain")
    value = defined(goal.of.data)
    if goal.kind == "law":
        return Brief([], lambda: {value: S.One}, lambda *_: ())
    return brief(figure(value) * goal.whole, "Nothing is left to chance", None, "certain")


def idle_condition(goal: Query) -> Reduction | None:
    """A condition that is independent of all else changes nothing."""
    groups = independent_groups([goal.of, *goal.conditions])
    if not groups[1:]:
        return None
    idle = make("and", *(condition for group in groups[1:] for condition in group))
    why = Text("That {} tells us nothing here: it is about draws that are independent.", idle.words)
    return restated(goal.knowing(groups[0][1:]), "Independent news", why, "independent")


def known_value(goal: Query) -> Reduction | None:
    """Put in a draw whose value is given, if nothing that it came from matters otherwise."""
    pairs = (condition.args for condition in goal.conditions if condition.op == "eq")
    values = {draw: value.data for draw, value in pairs if (draw.op, value.op) == ("draw", "const")}
    if not values:
        return None
    known = goal.assuming(values)
    # By source, since a draw is a new node once its parent's value is put in.
    causes = {cause.data for draw in values for cause in draw.draws if cause not in values}
    if any(draw.data in causes for draw in known.draws):
        return None
    if known.given is not None and known.given.op == "const":
        return None
    why = Text("We know {}, so put that in.", listed(map(said, values)))
    return restated(known, "Use what is known", why, "known")


def known_subtotal(goal: Query) -> Reduction | None:
    """Put in a sum whose value is given, if its parts matter only within larger sums."""
    for condition in goal.conditions:
        if condition.op != "eq" or condition.args[0].op != "add" or condition.args[1].draws:
            continue
        subtotal, value = condition.args
        parts = Counter(subtotal.parts("add"))
        rest = goal.without(condition)
        sums = {n: Counter(n.parts("add")) for n in walk(rest.of, rest.given) if n.op == "add"}
        changes = {
            n: make("add", *(c - parts).elements(), value) for n, c in sums.items() if parts <= c
        }
        known = rest.redrawn(changes, same=False)
        if changes and subtotal.draws.isdisjoint(known.draws):
            why = Text(
                "We know {}, and the rest is independent of it, so put that in.", said(subtotal)
            )
            return restated(known, "Use what is known", why, "known")
    return None


def unrounded(goal: Query) -> Reduction | None:
    """A test of a measurement that is rounded down is a test of the measurement itself."""
    for test in (node for node in walk(goal.of, goal.given) if node.op in COMPARISONS):
        rounded, k = test.args[0], test.args[1].value
        if rounded.op != "floordiv" or type(k) is not int or not is_continuous(test.draws):
            continue
        ratio = rounded.args[0] if rounded.args[1].value == 1 else make("div", *rounded.args)
        from_k, below_next = make("ge", ratio, const(k)), make("lt", ratio, const(k + 1))
        plain = {"ge": from_k, "le": below_next, "eq": from_k.both(below_next)}
        same = plain.get(test.op) or plain[OPPOSITES[test.op]].opposite()
        why = Text("Rounding down gives {} just when {}.", k, plain["eq"].words)
        return restated(goal.redrawn({test: same}), "Undo the rounding", why, "idea")
    return None


def zero_product(goal: Query) -> Reduction | None:
    """A product of independent factors is 0 just when one of them is."""
    test = goal.of
    if test.op not in ("eq", "ne") or test.args[0].op != "mul" or test.args[1] != const(0):
        return None
    factors = test.args[0].args
    if len(independent_groups(factors)) < len(factors) or not all(f.draws for f in factors):
        return None
    some = make("or", *(equals(factor, 0) for factor in factors))
    same = goal.redrawn({test: some if test.op == "eq" else some.opposite()})
    return restated(same, "Look at the factors", "A product is 0 just when some factor is.", "idea")


def indicator(goal: Query) -> Reduction | None:
    """The mean of an indicator is its event's chance p, and its variance is p(1 - p)."""
    factors = goal.of.parts("mul")
    if goal.kind not in ("mean", "variance") or not all(factor.is_event for factor in factors):
        return None
    chance = goal.chance(make("and", *factors), goal.given)
    if goal.kind == "mean":
        return restated(
            chance,
            "An indicator",
            "An indicator is 1 or 0, so its mean is the chance of a 1.",
            "idea",
        )
    why = "An indicator is 1 or 0, so its variance is the chance of a 1 times the chance of a 0."
    last = Step("The variance", why, name="variance")
    return from_parts([chance], lambda p: Times(p, Minus(1, p)), last, heading="The chance of a 1")
