"""Order statistics: the largest is at most k just when all are, and the gaps between things."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from sympy import Expr, Rational, S

from ...models.dist import Dist
from ...models.tallies import Tallies, some_of
from ...models.variables.families import deal
from ...models.variables.nodes import (
    TRUE,
    Node,
    bottleneck,
    const,
    independent_groups,
    less,
    make,
    value_at,
    walk,
)
from ...models.variables.notation import VERBS
from ...models.variables.operations import defined, number
from ...numbers.limits import spend
from ...numbers.ring import tidy, total
from ...writing.derivation import Equation, Step
from ...writing.maths import Binomial, Minus, Over, Plus, Power, Times
from ...writing.text import Text, listed, sentences
from ..goals import Proof, Reduction, Wrong
from ..telling import Telling
from .lines import Brief, brief, powers, restated, said, told
from .query import Query, equals, is_even, merged, within
from .ranges import ends
from .symmetry import classes, forms
from .values import aligned

MAX_ADDED = 4
PART = 20_000  # the work that one part's law may take


class Bound(NamedTuple):
    """A largest value: its values from the far end in, the chance of none past each, and why."""

    op: str  # how the value compares with a bound that nothing passes
    values: list[Any]
    within: Callable[[Any], Expr]
    why: Text
    laws: Sequence[Query] = ()  # of the parts, where those take working out


def _read_alike(node: Node) -> tuple[str, Any, list[Any]]:
    """If this is the largest or smallest of some "at" or "index" of one shuffle: which, its law, and whose."""
    first, *_ = parts = node.parts("max" if node.op == "max" else "min")
    row = first.op in ("at", "index") and first.args[0].law
    alike = row and all((part.op, part.args) == (first.op, first.args) for part in parts)
    return first.op if alike else "", row, [*dict.fromkeys(part.data for part in parts if alike)]


def _of_shuffle(node: Node) -> Bound | None:
    """Some places of a shuffle hold a deal of its things, and some things stand in a deal of its places."""
    (op, row, read), high = _read_alike(node), node.op == "max"
    if op == "at" and read[1:]:
        lead = Text("By symmetry, these places are as likely to hold any {} things.", len(read))
        return _of_tally(deal(row.stock, len(read)), high, lead)
    m = sum(map(row.stock.get, read)) if op == "index" else 0
    if m < 2 or (high and len(read) < m):  # the last of some first places is not the last of all
        return None
    words = "The {} of the {} places that hold {} may be any: every such set is equally likely."
    side = "The last is at place $k$ or before" if high else "The first is at place $k$ or later"
    return _of_tally(deal(range(row.size), m), high, Text(words, m, row.size, some_of(read)), side)


def _bound(goal: Query, node: Node) -> Bound | None:
    if found := _of_shuffle(node):
        return found
    if node.op in ("max", "min"):
        return _of_parts(goal, node)
    pool, high = _end_of_tally(node)
    return _of_tally(pool, high) if pool and pool.size else None


def _end_of_tally(node: Node) -> tuple[Tallies | None, bool]:
    """If this is a tally's largest or smallest draw: the tally's law, and whether it is the largest."""
    kept = node.args[0] if node.op == "sum" and not node.data else node
    if kept.op != "keep" or kept.data[0] != 1 or not isinstance(pool := kept.args[0].law, Tallies):
        return None, False
    return pool, kept.data[1]


def _of_tally(pool: Tallies, high: bool, lead: Text | None = None, side: str = "") -> Bound:
    spend(5 * len(pool.one))
    n, values = pool.size, sorted(pool.one, key=number, reverse=not high)
    running = accumulate((pool.stock or pool.one)[value] for value in values)
    sizes = dict(zip(map(number, values), running, strict=True))
    op, usual = ("le", "largest is at most") if high else ("ge", "smallest is at least")
    each_is = Text("{} just when every one of the {} is", Text(side or f"The {usual} $k$"), n)
    if pool.stock:
        why = sentences(lead, Text("{}, so choose them all from those.", each_is))
        values, whole = [v for v in sizes if sizes[v] >= n], Binomial(pool.held(pool.one), n)
        return Bound(op, values, lambda k: Over(Binomial(sizes[k], n), whole), why)
    why = Text("{}. They are independent, so multiply.", each_is)
    shares = {**aligned({k: tidy(size) for k, size in sizes.items()}, [*pool.one.values()])}
    each = [*aligned({value: pool.one[value] for value in values}).values()]
    for place, k in enumerate(() if is_even(pool.one) else shares, 1):
        if min(place, len(each) - place) in range(1, MAX_ADDED + 1):  # show the few that add up
            near = 2 * place <= len(each)
            shares[k] = Plus(*each[:place]) if near else Minus(1, Plus(*each[place:]))
    return Bound(op, [*sizes], lambda k: Power(shares[k], n), why)


def _of_parts(goal: Query, node: Node) -> Bound | None:
    parts, high = node.args, node.op == "max"
    if len(independent_groups(parts)) < len(parts) or not all(part.draws for part in parts):
        return None
    alike = [[parts[i] for i in places] for places in classes(forms(parts))]
    asked = [goal.asking("law", group[0]) for group in alike]
    laws = [within(PART, each.solve) for each in asked]
    if None in laws:
        return None

    def chances(k: Any) -> list[Expr]:
        return [total(c for v, c in law.items() if (v <= k if high else v >= k)) for law in laws]

    def product(k: Any) -> Expr:
        shares = (
            aligned({k: c}, [*law.values()])[k] for c, law in zip(chances(k), laws, strict=True)
        )
        return powers(shares, alike)

    spend(sum(map(len, laws)) ** 2)
    values = [
        k for k in sorted({v for law in laws for v in law}, reverse=not high) if all(chances(k))
    ]
    why = Text(
        "The {} is at {} $k$ just when every one is. They are independent, so their chances multiply.",
        *(("largest", "most") if high else ("smallest", "least")),
    )
    derived = [each for each in asked if type(each.of.law) is not Dist]
    return Bound("le" if high else "ge", values, product, why, derived)


def by_bounds(goal: Query) -> Reduction | None:
    """The law of a largest or smallest value, or its chance to lie in a range, by differences."""
    node = goal.of if goal.kind == "law" else bottleneck(goal.of) or goal.of
    if goal.kind not in ("law", "chance") or goal.given or not (bound := _bound(goal, node)):
        return None
    values, idea = bound.values, Step("Start with a bound", bound.why, name="idea")

    def bounded(k: Any) -> Equation:
        written = bound.within(k)
        return Equation(
            goal.chance(Node(bound.op, (node, const(k)))).unknown, written, tidy(written.doit())
        )

    if goal.kind == "law":
        spend(150 * len(values))
        totals = [S.Zero, *(tidy(bound.within(k).doit()) for k in values)]
        law = {k: tidy(totals[i + 1] - totals[i]) for i, k in enumerate(values)}

        def tell_law(telling: Telling, proof: Proof) -> Iterator[Step]:
            yield from told(telling, proof.parts, "")
            example = bounded(values[len(values) // 2])
            yield Step(
                idea.title, sentences(bound.why, "For example:"), example, name="idea", stated=True
            )
            shown, before = aligned(law), dict(zip(values[1:], values, strict=False))

            def line(k: Any) -> Equation:
                taken = (
                    Minus(bound.within(k), bound.within(before[k]))
                    if k in before
                    else bound.within(k)
                )
                return Equation(goal.chance(equals(node, k)).unknown, taken, shown[k])

            why = Text(
                "For exactly $k$, take away the cases in which it is {} $k$.",
                "below" if bound.op == "le" else "above",
            )
            yield Step("Take differences", why, *telling.lines(values, line), name="values")

        return Reduction(bound.laws, lambda *_: merged(law), tell_law)
    fits = [i for i, k in enumerate(values) if defined(value_at(goal.of, {node: k}))]
    if not fits or fits != [*range(fits[0], fits[-1] + 1)]:
        return None
    outer = [values[fits[-1]]] * (fits[-1] + 1 < len(values))
    inner = [values[fits[0] - 1]] * (fits[0] > 0)

    def difference(written: Callable[[Any], Expr]) -> Expr:
        most = written(*outer) if outer else S.One
        return Minus(most, written(*inner)) if inner else most

    def tell(telling: Telling, proof: Proof) -> Iterator[Step]:
        yield from told(telling, proof.parts, "")
        yield idea
        lines = [*map(bounded, outer + inner)]
        if not inner:  # the bound is then the event itself
            lines = [Equation(goal.unknown, *(lines[0].sides if outer else [S.One]))]
        yield Step("Put the numbers in", *lines, name="cases")
        if inner:
            line = Equation(goal.unknown, difference(lambda k: bounded(k).sides[-1]), proof.value)
            yield Step(
                "Take the difference" if outer else "Take it from 1",
                "Take away the cases that stop short." if outer else "We want the opposite event.",
                line,
                name="complement",
            )

    if bound.laws:
        return Reduction(bound.laws, lambda *_: difference(bound.within), tell)
    return Brief([], lambda: difference(bound.within), tell, (), bound.why)


def spread(event: Node) -> Node:
    """A bound on the largest or smallest of some values, as one on all of them or on any one."""
    if not event.sides or event.args[0].op not in ("max", "min") or event.args[1].draws:
        return TRUE
    extreme, bound = event.args
    every = (extreme.op == "max") == (event.op in ("lt", "le"))
    return make("and" if every else "or", *(make(event.op, arg, bound) for arg in extreme.args))


def spreading(goal: Query, *events: Node) -> Reduction | None:
    """The goal with these events `spread`, if any is such a bound."""
    changes = {event: parts for event in events if (parts := spread(event)).draws}
    if not changes:
        return None
    reasons = {}  # by their words, since two bounds may have the same
    for event, parts in changes.items():
        why = Text(
            "The {} of {} meets its bound just when {} does.",
            "largest" if event.args[0].op == "max" else "smallest",
            listed(map(said, event.args[0].args), most=4),
            "at least one" if parts.op == "or" else "every one",
        )
        reasons[str(why)] = why
    return restated(goal.redrawn(changes), "Look at each", sentences(*reasons.values()), "idea")


def all_within(goal: Query) -> Reduction | None:
    """A bound on the largest or smallest of some values is a bound on all of them, or on one."""
    return spreading(goal, goal.of) if goal.is_event else None


def by_rank(goal: Query) -> Reduction | None:
    """The kth smallest of some values is below a bound just when at least k of them are."""
    event = goal.of
    if not event.sides or event.args[0].op != "ranked" or event.args[1].draws:
        return None
    (ranked, bound), (start, stop) = event.args, event.args[0].data
    if stop - start != 1:
        return None
    needed = stop if event.op in ("lt", "le") else len(ranked.args) - start
    count = make("add", *(make(event.op, each, bound) for each in ranked.args))
    side = f"{VERBS[event.op].removeprefix('is ')} {bound.label}"
    name = f"the number of {ranked.args[0].label} to {ranked.args[-1].label} {side}"
    same = goal.redrawn({event: make("ge", count.named(name), const(needed))})
    why = Text(
        "That value is {} just when at least {} of the {} are.", side, needed, len(ranked.args)
    )
    return restated(same, "Count them", why, "idea")


def all_but_one(goal: Query) -> Reduction | None:
    """The mean total of all a tally's draws but one extreme is the whole total's, less that one's."""
    node = goal.of
    if goal.kind != "mean" or node.op != "sum" or node.data or node.args[0].op != "keep":
        return None
    (pool,), (size, highest) = node.args[0].args, node.args[0].data
    if not isinstance(pool.law, Tallies) or not 1 < size == pool.law.size - 1:
        return None
    dropped = make("sum", make("keep", pool, data=(1, not highest)))
    same = less(make("sum", pool), dropped)
    why = "Just one is left out, so take it from the total of them all."
    return restated(goal.but(of=same), "Look at what is dropped", why, "idea")


def both_ends(goal: Query) -> Reduction | None:
    """The larger and the smaller of two are those two, so they have the same sum and product."""
    for node in walk(goal.of):
        ends = {arg.op: arg.args for arg in node.args}
        if node.op in ("add", "mul") and len(node.args) == 2 and ends.keys() == {"max", "min"}:
            pair = ends["max"]
            if len(pair) == 2 and Counter(pair) == Counter(ends["min"]):
                same = goal.redrawn({node: make(node.op, *pair)})
                why = Text(
                    "Of the larger and the smaller, one is {} and the other is {}.",
                    *map(said, pair),
                )
                return restated(same, "The larger and the smaller", why, "idea")
    return None


def drawn_gaps(goal: Query) -> Reduction | None:
    """The m numbers dealt from a run of them cut the others into m + 1 exchangeable gaps."""
    law, highest = _end_of_tally(goal.of)
    if goal.kind != "mean" or goal.given or not (law and law.stock):
        return None
    low, high = ends(law.one)
    if not low.is_Integer or law.size < 2 or len(law.one) != high - low + 1:
        return None
    if law.stock != dict.fromkeys(range(low, high + 1), 1):
        return None
    others = len(law.one) - law.size
    why = Text(
        "The {} numbers that are drawn cut the other {} into {} gaps, and by symmetry each of those "
        "is as likely to be in one gap as in another. The {} is {} {} the size of the gap at that end.",
        law.size,
        others,
        law.size + 1,
        *(("largest", high, "less") if highest else ("smallest", low, "plus")),
    )
    gap = Over(others, law.size + 1)
    return brief(Minus(high, gap) if highest else Plus(low, gap), "The gaps are alike", why, "gaps")


def gaps(goal: Query) -> Reduction | None:
    """The m things of a kind cut the others into m + 1 gaps, which are exchangeable."""
    op, row, things = _read_alike(goal.of)
    if goal.kind != "mean" or goal.given or op != "index" or goal.of.op == "max":
        return None
    n, m = row.size, sum(map(row.stock.get, things))
    if m == 1:
        return None  # every place is as likely, which is plainer
    why = Text(
        "Counting from 0, the place of the first {thing} is how many others come before it. Each {thing} "
        "makes a cut, which leaves {gaps} gaps. Each of the other {others} is as likely to be in one "
        "gap as in another. So add their chances of being in the first.",
        thing=some_of(things),
        gaps=m + 1,
        others=n - m,
    )
    advice = "There is a gap at each end too, so one more gap than there are things to cut them."
    wrong = Wrong("count as many gaps as there are cuts", advice, lambda: Rational(n - m, m))
    return brief(Times(n - m, Rational(1, m + 1)), "The gaps are alike", why, "gaps", wrong=[wrong])
