"""Symmetries that spare an integral: of a uniform, rotation for normals, and exchangeability."""

from collections import Counter

from sympy import Matrix, Rational, acos, pi

from ...models.densities import Exponential, Normal, Uniform
from ...models.laws import Geometric, Shuffle
from ...models.variables.nodes import (
    TRUE,
    Node,
    const,
    fresh,
    in_place_of,
    independent_groups,
    less,
    make,
    users,
)
from ...numbers.ring import tidy
from ...solve.variables.areas import Region, is_continuous, symbols_in
from ...writing.maths import Over
from ...writing.text import Text, approx, listed, sentences
from ..goals import Reduction
from .closure import all_from
from .extremes import spread, spreading
from .linearity import linear
from .lines import brief, restated, said
from .places import only_compared
from .query import Query


def sides(goal: Query) -> tuple[Node, ...]:
    """The lesser and the greater side, if the goal is a plain inequality's chance."""
    plain = goal.kind == "chance" and not goal.given
    return goal.of.sides if plain and goal.of.sides else (TRUE, TRUE)


def _are_alike(draws: list[Node]) -> bool:
    """Whether these are several independent draws from one density."""
    several = len(draws) > 1 and is_continuous(draws)
    return several and {draw.law for draw in draws} == {draws[0].law or 0}


def still_uniform(goal: Query) -> Reduction | None:
    """Given that a uniform draw is within one range, it is uniform on that range."""
    for draw in goal.draws if goal.kind != "chance" else ():  # which is one length over another
        news = [condition for condition in goal.conditions if condition.draws == {draw}]
        if not (news and isinstance(draw.law, Uniform)) or symbols_in(known := make("and", *news)):
            continue
        if len(cells := Region(known).wanted) != 1:
            continue
        law = Uniform(*cells[0].spans[0][1:])
        left = in_place_of(draw, law)
        rest = goal.knowing(c for c in goal.conditions if c not in news).redrawn({draw: left})
        so = goal.draws[1:] and Text("So, given that alone, {} is {}.", said(draw), law.words())
        why = sentences("Within the range that is left, no value is likelier than another.", so)
        return restated(
            rest.but(assumed=(*goal.assumed, known.label)), "Still uniform", why, "known"
        )
    return None


def each_within(goal: Query) -> Reduction | None:
    """A bound on the largest or smallest of independent values needs no density."""

    def is_apart(event: Node) -> bool:
        parts = event.args[0].args if event.args else ()
        return len(independent_groups(parts)) == len(parts) and all(part.draws for part in parts)

    if not is_continuous(goal.draws):
        return None
    # Beside other events, "at least one" would only tangle the draws.
    bounds = (*goal.of.parts("and"), *goal.conditions)
    plain = (e for e in bounds if e == goal.of and not goal.given or spread(e).op == "and")
    return spreading(goal, *filter(is_apart, plain))


def quantile_of_extreme(goal: Query) -> Reduction | None:
    """The largest of n like independent draws is at most x with the nth power of one's chance."""
    draws, highest = goal.draws, goal.of.op == "max"
    if goal.kind != "quantile" or goal.given or goal.of.op not in ("max", "min"):
        return None
    if Counter(goal.of.args) != Counter(draws) or not _are_alike(draws):
        return None
    if all_from(Exponential, goal.of) and not highest:
        return None  # the first of some waits has a law of its own
    whole = goal.level if highest else 1 - goal.level
    each = whole ** Rational(1, len(draws))
    why = Text(
        "The {0} is {1} a number just when each of the {2} is. They are independent and alike, so for that "
        "to have chance {3}, each must be {1} it with chance {4}.",
        *(("largest", "below") if highest else ("smallest", "above")),
        len(draws),
        whole,
        approx(each),
    )
    one = goal.but(of=draws[0], level=each if highest else 1 - each)
    return restated(one, "Look at each", why, "idea")


def one_of_two(goal: Query) -> Reduction | None:
    """The larger of two is their sum less the smaller, and is half their gap above their midpoint.

    The smaller of two waits has a known law, and so has the gap between two normals.
    """
    node, pair = goal.of, goal.of.args
    if (
        goal.kind != "mean"
        or node.op not in ("max", "min")
        or [*map(bool, (x.law for x in pair))] != [True, True]
    ):
        return None
    if all_from(Normal, node):
        gap = make("abs", less(pair[0], pair[1]))
        same = make(
            "div", make("add", *pair, gap if node.op == "max" else make("neg", gap)), const(2)
        )
        why = "The larger is half their gap above their midpoint, and the smaller is as far below."
    elif node.op == "max" and (all_from(Exponential, node) or all_from(Geometric, node)):
        same = make("add", *pair, make("neg", make("min", *pair)))
        why = (
            "One wait is the larger and the other the smaller, so take the smaller from their sum."
        )
    else:
        return None
    return restated(goal.but(of=same), "Start from their sum", why, "idea")


def wedge(goal: Query) -> Reduction | None:
    """Sheppard's formula: two centred normal sums are both positive in a wedge, by its angle."""
    events = goal.of.parts("and")
    if len(events) != 2 or not goal.draws[1:] or not all_from(Normal, goal.of):
        return None
    arrows = []
    for low, high in (sides(goal.but(of=event)) for event in events):
        constant, terms = linear(less(high, low))
        if not terms or not all(term.law for term in terms):
            return None
        if constant + sum(c * term.law.centre for term, c in terms.items()):
            return None
        arrows.append(Matrix([terms.get(d, 0) * d.law.sd for d in goal.draws]).normalized())
    if not (correlation := tidy(Matrix.dot(*arrows))).is_number:
        return None
    why = Text(
        "Measured in standard deviations from their means, independent normals have a density that "
        "is the same in every direction. Each event is one side of a straight boundary through the "
        "centre, so both hold in a wedge. The two differences have correlation {}, which is the "
        "cosine of the turn from one boundary to the other. That leaves an angle of {}, out of a full turn.",
        correlation,
        angle := pi - acos(correlation),
    )
    return brief(Over(angle, 2 * pi), "Find the wedge's angle", why, "area")


def random_order(goal: Query) -> Reduction | None:
    """Independent draws from one density are exchangeable and never tie, so their ranks are a shuffle."""
    draws = goal.draws
    if not _are_alike(draws) or not only_compared(draws, users(goal.of, goal.given)):
        return None
    why = Text(
        "{} are independent with one density, so they never tie, and by symmetry every order of "
        "size is equally likely. Only that order matters, so call the smallest 1, the next 2, and so on.",
        listed(map(said, draws), most=4),
    )
    row = fresh("ranks", Shuffle(Counter(range(1, len(draws) + 1))))
    ranks = {draw: make("at", row, data=i).named(draw.label) for i, draw in enumerate(draws)}
    return restated(goal.redrawn(ranks), "Only their order matters", why, "idea")
