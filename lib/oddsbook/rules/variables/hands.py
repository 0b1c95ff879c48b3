"""One tally, sorted into patterns that are counted with binomial and multinomial coefficients."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from math import prod
from typing import Any

from sympy import Expr, S

from ...models.dist import Dist, gather
from ...models.laws import identity
from ...models.patterns import Group, Pattern, multinomial
from ...models.tallies import Tallies
from ...models.variables.nodes import (
    TRUE,
    Node,
    bottleneck,
    const,
    fresh,
    make,
    settles,
    users,
    value_at,
    walk,
)
from ...models.variables.notation import noun_of
from ...models.variables.operations import defined, number, quick
from ...numbers.limits import spend
from ...numbers.ring import tidy, total
from ...solve.variables.focus import Focus
from ...solve.variables.pools import view_of
from ...writing.derivation import Equation, Step
from ...writing.maths import Minus, Plus
from ...writing.text import Text, sentences
from ..goals import Proof, Reduction, Wrong
from ..telling import Telling
from .counting import laplace
from .enumeration import Sized
from .lines import EQUALLY_LIKELY, opposite_of, restated
from .query import Query, equals, is_even, merged, within
from .symmetry import classes, forms
from .values import aligned
from .ways import View, idea, method, simplest

SORTING = 150_000  # the work that sorting the patterns may take
MAX_CASES = 12  # patterns that are added, unless only one count tells them apart
MAX_LINES, MAX_ADDED, MAX_NAME = 6, 3, 40
Sorted = tuple[View, dict[Pattern, Any]]


def _treats_kinds_alike(goal: Query, counts: list[Node]) -> bool:
    """Whether all rests on a sum that has one like term for each kind's count."""
    node = bottleneck(goal.of, goal.given)
    terms = node.parts("add") if node else ()
    if not 2 < len(terms) == len(counts) == len(goal.only_law.one):
        return False
    found = forms(terms)
    each = {form.slots for form in found if len(form.slots) == 1}
    return (
        len(each) == len(terms) and not classes(found)[1:] and {n.op for n in counts} == {"count"}
    )


def _by_scores(goal: Query, pool: Node) -> list[Group] | None:
    """The kinds in groups that score alike, if the tally is only counted and totalled.

    Where only the totals' remainders matter, so do only those of the scores.
    """
    law, using = pool.law, users(goal.of, goal.given)
    if _treats_kinds_alike(goal, using[pool]):
        return [law.group(law.one, spread=True)]
    readers = [user for node in using if node == pool or node.op == "by" for user in using[node]]
    readers = [user for user in readers if user.op != "by"]
    views = [view_of(user, law.size) for user in readers]
    if not all(view and not view.distinct and view.stop - view.start == law.size for view in views):
        return None
    spend(10 * len(law.one))
    moduli = {use.op == "mod" and use.args[1].value for user in readers for use in using[user]}
    modulus = moduli.pop() if {*map(type, moduli)} == {int} and len(moduli) == 1 else 0
    kinds: dict[Any, list[Any]] = {}
    for kind in law.one:
        scores = (view.score(kind) for view in views)  # type: ignore[union-attr]
        kinds.setdefault(tuple(s % modulus if modulus else s for s in scores), []).append(kind)
    return [
        law.group(kinds[scores]) for scores in sorted(kinds, key=lambda scores: not any(scores))
    ]


def _sorted(goal: Query, pool: Node) -> Sorted:
    """Each pattern's value of the goal's quantity, which is None where the condition fails."""
    focus, fixed = Focus(), _by_scores(goal, pool)
    cost = len([*walk(goal.of, goal.given)])
    while True:
        focus.widened, groups, results = False, fixed or focus.groups(pool.law), []
        for tally, _ in pool.law.cases(groups):
            spend(3 * cost)
            known = {pool: tally if fixed else focus.shown(tally)}
            holds = value_at(goal.given or TRUE, known)
            result = value_at(goal.of, known) if holds is True else holds or None
            if focus.widened:
                break
            results.append((tally, defined(result)))
        else:
            return simplest(View(pool.law, groups), results)


def _one_pattern(goal: Query, pool: Node) -> tuple[View, Pattern, bool] | None:
    """All different, one pair or all the same, and whether the event is that or its opposite."""
    node, law = bottleneck(goal.of), pool.law
    if goal.given or node is None or (node.op, node.args) != ("distinct", (pool,)):
        return None
    if len(set(law.one.values())) > 1 or not law.size > 1:
        return None
    group = law.group(law.one, spread=True)
    possible = range(-(-law.size // group.most), min(law.size, len(law.one)) + 1)
    fits = {d: defined(value_at(goal.of, {node: d})) for d in possible}
    for parts in [(1,) * law.size, (law.size,), (2, *[1] * (law.size - 2))]:
        if (d := len(parts)) in fits and [*fits.values()].count(fits[d]) == 1:
            return View(law, [group]), ((0, parts),), fits[d]
    return None


def _all_counted(goal: Query, pool: Node) -> Sorted | None:
    """The one pattern of an event that fixes some counts, however many others there are."""
    law, parts = pool.law, goal.of.parts("and")
    if goal.given or not all(is_counted(part) and part.args[0].args == (pool,) for part in parts):
        return None
    counts = {part.args[0].data: part.args[1].value for part in parts}
    if len(counts) < len(parts) or not counts.keys() <= law.one.keys():
        return None
    groups = [law.group([kind]) for kind in counts]
    groups += (
        [law.group(rest)] if (rest := [kind for kind in law.one if kind not in counts]) else []
    )
    sizes = [*counts.values(), law.size - sum(counts.values())]
    if not all(0 <= n <= (group.most if group else 0) for n, group in zip_longest(sizes, groups)):
        return None
    return View(law, groups), {tuple((i, (n,)) for i, n in enumerate(sizes) if n): True}


def _pool(goal: Query) -> Node | None:
    return goal.draws[0] if isinstance(goal.only_law, Tallies) else None


def by_patterns(goal: Query) -> Reduction | None:
    """The chance of an event about one tally, or its count."""
    if not goal.is_event or not (pool := _pool(goal)):
        return None
    added = bottleneck(goal.of, goal.given) == Node("sum", (pool,))
    if added and not pool.law.stock and pool.law.size > MAX_ADDED:
        return None  # a total of many dice has arguments of its own
    if one := _one_pattern(goal, pool):
        view, results = one[0], {one[1]: one[2]}
        opposite = not one[2]
    elif found := within(SORTING, lambda: _sorted(goal, pool)) or _all_counted(goal, pool):
        view, results = found
        fitting = 0 if goal.given else sum(results.values())
        opposite = 2 * fitting > len(results) > 1 and (goal.of.op != "and" or fitting > MAX_ADDED)
    else:
        return None
    counted = view.whole or goal.kind == "count"
    if goal.kind == "count":
        view = replace(view, always=True)
        if not (pool.law.stock or is_even(pool.law.one)) or view.everything.doit() != goal.whole:
            return None
    view = replace(view, noun=noun_of(pool))
    wanted = [
        pattern
        for pattern, result in results.items()
        if result is not opposite and result is not None
    ]
    known = [pattern for pattern, result in results.items() if result is not None]
    ruled_out = [pattern for pattern, result in results.items() if result is None]
    if max(len(wanted), min(len(known), len(ruled_out))) > MAX_CASES and (
        view.spread or view.groups[2:]
    ):
        return None
    if (
        goal.given
        and view.groups[2:]
        and not view.spread
        and len(wanted) + min(len(known), len(ruled_out)) > MAX_LINES
    ):
        return None  # the two chances are easier apart
    if opposite:
        return opposite_of(goal)

    def size(event: Node) -> Sized:
        """An event's patterns, or else those that it leaves of what is known, or of everything."""
        fits, among = (known, results) if event is goal.given else (wanted, known)
        if not goal.given or 2 * len(fits) <= len(among) + 1:
            return _sized(view, fits, counted, event.label)
        others = _sized(view, [each for each in among if each not in fits], counted, "", "fails")
        whole = tidy(size(goal.given).working.doit()) if among is known else everything or 1
        return others._replace(working=Minus(whole, others.working))

    everything = view.everything if counted else None
    found = laplace(goal, idea(view), everything, size)
    return replace(found, wrong=[*_wrong(goal, view, wanted, known)])


def _sized(
    view: View, patterns: Sequence[Pattern], counted: bool, label: str, verb: str = "happens"
) -> Sized:
    patterns = sorted(
        patterns, key=lambda p: sum(dict(p).get(0, ())) if len(view.groups) == 2 else 0
    )
    written = [*map(view.written if counted else view.chance, patterns)]

    if not patterns:
        return Sized(S.Zero, Text("It never {}.", verb))
    names, how = [*map(view.name, patterns)], method(view, [*patterns])
    if not patterns[1:]:
        plain = names[0] in label or (len(patterns[0]) == 1 and not view.spread)
        new = verb == "fails" or (not plain and len(names[0]) <= MAX_NAME)
        return Sized(written[0], sentences(new and Text("It {} only with {}.", verb, *names), how))
    rows = [(name, each, tidy(each.doit())) for name, each in zip(names, written, strict=True)]

    def lines(telling: Telling, unknown: Callable[[str], Expr]) -> list[Any]:
        if len(rows) > MAX_LINES or max(map(len, names)) > MAX_NAME:
            return [telling.table(["case", "working", "ways" if counted else "chance"], rows, list)]
        return [Equation(unknown(name), *sides) for name, *sides in rows]

    which = Text("It {} in {} cases, which cannot overlap.", verb, len(rows))
    return Sized(Plus(*(value for *_, value in rows)), sentences(which, how), lines)


def _wrong(goal: Query, view: View, wanted: list[Pattern], known: list[Pattern]) -> Iterator[Wrong]:
    if goal.kind != "chance" or view.spread:
        return
    yield Wrong(
        *EQUALLY_LIKELY,
        lambda: S(len(wanted)) / len(known) if known[1:] else None,
    )

    def one_order(pattern: Pattern) -> Expr:
        return view.chance(pattern).doit() / multinomial([n for _, (n,) in pattern])

    yield Wrong(
        "count each tally in only one order",
        "The same tally can come in several orders, and each has its own chance.",
        lambda: None if goal.given else total(map(one_order, wanted)),
    )


def as_tally(goal: Query) -> Reduction | None:
    """A product of independent draws from one list depends only on their tally."""
    if goal.kind != "chance" or goal.given or len(goal.draws) <= MAX_ADDED:
        return None
    node = next((n for n in walk(goal.of) if n.op == "mul" and settles(n, goal.of)), None)
    law = goal.draws[0].law
    if node is None or Counter(node.args) != Counter(goal.draws) or type(law) is not Dist:
        return None
    if any(identity(draw.law) != law for draw in goal.draws):
        return None
    pool = fresh("them", Tallies(law, len(goal.draws)))
    product = make("apply", pool, data=lambda tally: prod(map(number, tally.elements())))
    return by_patterns(goal.redrawn({node: product.lettered(node.label)}))


def known_counts(goal: Query) -> Reduction | None:
    """Given how many a tally has of some kinds, the rest are drawn from the other kinds alone."""
    if not (pool := _pool(goal)):
        return None
    known = {c.args[0]: c.args[1].value for c in goal.conditions if is_counted(c) or is_missing(c)}
    law, gone = pool.law, {count.data for count in known}
    kinds = [kind for kind in law.one if kind not in gone]
    only_counted = {user.op for user in users(goal.of, goal.given)[pool]} == {"count"}
    if not (known and kinds) or any(count.args != (pool,) for count in known):
        return None
    size = law.size - sum(known.values())
    if (size < law.size and not only_counted) or not 0 <= size <= min(law.size, law.held(kinds)):
        return None
    one = gather(((kind, tidy(law.one[kind] / law.share(kinds))) for kind in kinds), law.decimal)
    stock = law.stock and {kind: law.stock[kind] for kind in kinds}
    left = fresh(pool.label, Tallies(one, size, stock))
    left.data.bare = pool.data.bare
    why = Text("Set aside the kinds whose counts we know. The rest is just {}.", left.law.words())
    rest = goal.assuming(known).redrawn({pool: left})
    return restated(rest, "Draw from what is left", why, "known")


def is_counted(event: Node) -> bool:
    """Whether an event says just how many of a kind a tally has."""
    return event.op == "eq" and event.args[0].op == "count" and type(event.args[1].value) is int


def is_missing(event: Node) -> bool:
    """Whether an event says that a tally has none of a kind."""
    return event.op in ("eq", "le") and event.args[0].op == "count" and event.args[1] == const(0)


def law_by_patterns(goal: Query) -> Reduction | None:
    """The law of a value that is read off one tally."""
    if goal.kind != "law" or goal.given or not (pool := _pool(goal)) or goal.of == pool:
        return None
    if not (found := within(SORTING, lambda: _sorted(goal, pool))):
        return None
    view, results = found
    if len(results) > MAX_CASES and (view.spread or view.groups[2:]):
        return None
    terms: dict[Any, list[Expr]] = {}
    for pattern, value in results.items():
        terms.setdefault(quick(value), []).append(view.chance(pattern))
    law = merged({value: tidy(Plus(*each).doit()) for value, each in terms.items()})

    def tell(telling: Telling, proof: Proof) -> Iterator[Step]:
        shown, rest = aligned(law), max(law, key=lambda value: len(terms[value]))
        written = {value: Plus(*terms[value]) for value in law}
        if len(terms[rest]) > MAX_ADDED:  # it is shorter to take the others from 1
            del written[rest]
            written[rest] = Minus(1, Plus(*(shown[value] for value in written)))
        lines = telling.lines(
            [*written],
            lambda v: Equation(goal.chance(equals(goal.of, v)).unknown, written[v], shown[v]),
        )
        yield Step(
            "List the values",
            sentences(idea(view)[1], method(view, [*results])),
            *lines,
            name="values",
        )

    return Reduction([], lambda: law, tell)
