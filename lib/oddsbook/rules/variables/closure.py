"""Closure theorems: which combinations of draws have a known law, and so count as one draw.

Others take a draw apart: Poisson splitting and thinning, and a normal draw round a normal mean.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from math import prod
from typing import Any

from sympy import Expr, S, exp

from ...models.calculus import integral
from ...models.densities import Continuous, Density, Exponential, Gamma, Normal, Uniform, X, bell
from ...models.dist import Dist, gather
from ...models.laws import BinomialLaw, Counts, Geometric, Parameter, Pascal, Poisson, Repeats
from ...models.regions import Cell, Span
from ...models.tallies import MAX_SIZE, Tallies
from ...models.variables import nodes
from ...models.variables.families import deal
from ...models.variables.nodes import Node, const, fresh, less, make, substitute, walk
from ...models.variables.operations import COMPARISONS
from ...numbers.limits import NO_ARGUMENT, OverBudget
from ...numbers.ring import tidy, total
from ...writing.derivation import Step
from ...writing.maths import Minus, Plus, Times
from ...writing.text import Text, listed, sentences
from ..goals import Proof, Reduction, Wrong
from ..telling import Telling
from ..terms import added, fraction, times
from .linearity import linear, squared
from .lines import ADDING_SDS, equated, figure, restated, said, told
from .query import Query, all_finite, equals
from .symmetry import classes, forms

# A law, why a combination has it, and perhaps the law that comes of adding standard deviations.
Known = tuple[Any, ...] | None
PARENT = Parameter("0")
MIN_BLOCK = 4  # draws, whose total is worth finding first
MAX_FACES = 600  # of those draws together, past which that table is not


def all_from(family: type, *roots: Node) -> bool:
    """Whether there are draws behind these expressions, and all are from one family of laws."""
    return {type(draw.law) for draw in nodes.draws_of(*roots)} == {family}


def one_sided(event: Node) -> Node:
    """A comparison of two variables as one of their difference with 0. Anything else is unchanged."""
    if event.op not in COMPARISONS or not all(arg.draws for arg in event.args):
        return event
    return make(event.op, less(event.args[0], event.args[1]), const(0))


def _normal_sum(node: Node) -> Known:
    """A linear combination of independent normals. An average is written as a total over n."""
    if node.op not in ("add", "mul", "div") or not all_from(Normal, node):
        return None
    averaged = node.op == "div" and not node.args[1].draws
    constant, terms = linear(node.args[0] if averaged else node)
    if not terms or len(node.draws) < 2 - bool(node.name) or not all(term.law for term in terms):
        return None
    size = figure(node.args[1].value) if averaged else S.One
    alike = Counter((c, term.law) for term, c in terms.items()).items()
    means = (times(n, c, law.centre) for (c, law), n in alike if law.centre)
    spreads = (times(n, squared(c), law.moments()[1]) for (c, law), n in alike)
    mean = fraction(added([*means, constant]), size)
    variance = fraction(Plus(*spreads), squared(size))
    law = bell(mean, variance)
    why = Text(
        "Sums and multiples of independent normals are normal. The mean is {}. Variances add, "
        "even for a part that is taken away, and a multiple or a divisor counts squared: {} = {}.",
        mean,
        variance,
        law.sd**2,
    )
    return law, why, Normal(law.centre, total(n * abs(c / size) * x.sd for (c, x), n in alike))


def _extreme(op: str, laws: list[Any]) -> Known:
    """The largest or smallest of independent draws, whose densities are formulas on one range."""
    span = Span(X, *laws[0].support)
    if any(law.support != span[1:] or getattr(law, "cells", ())[1:] for law in laws):
        return None
    side, ends, way = ("below", (span.low, X), 1) if op == "max" else ("above", (X, span.high), -1)
    every: Expr = prod(integral(law.height(X, abs), X, *ends).expand() for law in laws)
    why = Text(
        "The {} is {} a number $x$ just when all are. They are independent, so that has chance {}. "
        "Differentiate to find its density.",
        "largest" if op == "max" else "smallest",
        side,
        every,
    )
    return Density((Cell((span,), tidy(way * every.diff(X))),)), why


def _combined(node: Node) -> Known:
    """The total, the largest or the smallest of separate draws, or the total of their squares."""
    op, parts = node.op, node.parts(node.op)
    if op == "add" and all(part.args and part == part.args[0].squared() for part in parts):
        op, parts = "squares", tuple(part.args[0] for part in parts)
    laws, n = [part.law for part in parts], len(parts)
    families = {*map(type, laws)}
    if op not in ("add", "squares", "max", "min") or len({*parts}) < n:
        return None
    first = laws[0]
    match op, first if len(families) == 1 else None:
        case "add", Poisson():
            why = "Independent Poisson counts add up to a Poisson count, and their means add."
            return Poisson(total(law.rate for law in laws)), why
        case "add", BinomialLaw() if all(law.p == first.p for law in laws):
            why = "Together these are independent trials with one chance."
            return BinomialLaw(sum(law.n for law in laws), first.p), why
        case "add", Geometric() if laws.count(first) == n:
            why = "Laid end to end, these waits together reach success number {}."
            return Pascal(first.p, n), Text(why, n)
        case "add", Exponential() if laws.count(first) == n > 2:
            why = "Laid end to end, these waits are the gaps in one steady stream of arrivals."
            return Gamma(first.rate, n), why
        case "min", Geometric():
            some = Minus(1, Times(*(tidy(1 - law.p) for law in laws)))
            why = "It is the first round in which they do not all fail, and in each that has chance {} = {}."
            return Geometric(p := tidy(some.doit())), Text(why, some, p)
        case "min", Exponential():
            rates = Plus(*(Times(*[k] * (k > 1), law.rate) for law, k in Counter(laws).items()))
            why = "The first of independent exponential waits is exponential too, and their rates add: {} = {}."
            return Exponential(rate := tidy(rates.doit())), Text(why, rates, rate)
        case "squares", Normal(centre=0) if laws == [first, first]:
            why = (
                "This is a squared distance from the centre, and the joint density depends on "
                "nothing else. Integrate it ring by ring: the chance to lie beyond $r$ is "
                "$e^{-r^2/(2σ^2)}$, where $σ$ is the standard deviation of each."
            )
            return Exponential(1 / (2 * first.sd**2)), Text(why)
    plain = all(issubclass(family, Continuous) and family is not Normal for family in families)
    return _extreme(op, laws) if plain and op in ("max", "min") else None


def _tallied(node: Node) -> Known:
    """The count of one kind in a tally of independent goes."""
    pool = node.args[0].law if node.op == "count" else None
    if not isinstance(pool, Tallies | Repeats) or pool.stock or not isinstance(pool.one, Dist):
        return None
    why = Text("Here {} counts the successes in independent trials with one chance.", said(node))
    return BinomialLaw(pool.size, pool.one[node.data]), why


def known_law(node: Node) -> Known:
    """The law of a combination of draws, if a theorem gives it."""
    return _normal_sum(node) or _combined(node) or _tallied(node)


def _as_draw(goal: Query, node: Node, law: Any) -> Query:
    """The goal with a draw from this law in a node's place."""
    return goal.redrawn({node: nodes.in_place_of(node, law)})


def _shifted(node: Node) -> Node:
    """A sum of draws and constants with the draws' total set apart, if that has a known law."""
    parts = node.parts("add")
    drawn = make("add", *(part for part in parts if part.draws))
    if drawn.op != "add" or drawn.args == parts or not _combined(drawn):
        return node
    shift = make("add", *(part for part in parts if not part.draws))
    return Node("add", (drawn, shift), name=node.name, letter=node.letter)


def as_one_draw(goal: Query) -> Reduction | None:
    """A part whose law is known, and whose draws nothing else uses, is one draw from that law."""
    sides = {n: one_sided(n) for n in walk(goal.of, goal.given) if n.is_event}
    goal = goal.redrawn({n: side for n, side in sides.items() if n != side and all_from(Normal, n)})
    goal = goal.redrawn({n: _shifted(n) for n in walk(goal.of, goal.given) if n.op == "add"})
    for node in reversed([*walk(goal.of, goal.given)]):
        if not (found := known_law(node)):
            continue
        law, why, *others = found
        same = _as_draw(goal, node, law)
        # A count's formulas are of use only where nothing else varies.
        idle = isinstance(law, Counts) and (same.draws[1:] or goal.given or goal.kind == "count")
        if node.draws.isdisjoint(same.draws) and not idle:
            wrong = [Wrong(*ADDING_SDS, goals=[_as_draw(goal, node, other)]) for other in others]
            so = same.draws[1:] and Text("So it is {}.", law.words())  # or the next step says so
            title = Text("Find the distribution of {}", said(node))
            return restated(same, title, sentences(why, so or None), "idea", wrong)
    return None


def _found_first(
    goal: Query, alike: list[Node], first: Query, law: Callable[[Any], Any], title: str, why: Any
) -> Reduction | None:
    """Work out `first`, which gives the `law` of some nodes. Each is then one draw from it."""

    def tell(telling: Telling, proof: Proof) -> Iterator[Step | Proof]:
        yield Step(title, why, equated(proof.goal, proof.parts[1].goal), name="idea")
        yield from told(telling, proof.parts[:1], "One trial")
        yield proof.parts[1]

    def drawn(one: Any) -> Query:
        return goal.redrawn({node: nodes.in_place_of(node, one) for node in alike})

    if {*nodes.draws_of(*alike)} & {*drawn(Dist([0])).draws}:
        return None
    return Reduction([first, lambda found: drawn(law(found))], lambda _, value: value, tell)


def successes(goal: Query) -> Reduction | None:
    """The number that happen, of independent events that are alike, is binomial."""
    node = goal.of if goal.kind == "law" else nodes.bottleneck(goal.of) or goal.of
    bits = {p for p in node.parts("add") if type(p.law) is Dist and p.law.keys() == {0, 1}}
    events = [equals(part, 1) if part in bits else part for part in node.parts("add")]
    if goal.kind not in ("chance", "law") or goal.given or not all(e.is_event for e in events):
        return None
    if not len(nodes.independent_groups(events)) == len(events) > 1 or classes(forms(events))[1:]:
        return None
    why = "The events are independent and alike, so each is a trial. Find the chance of one."
    law = partial(BinomialLaw, len(events))
    return _found_first(goal, [node], goal.chance(events[0]), law, "Count the successes", why)


def as_a_trial(goal: Query) -> Reduction | None:
    """An event that a law or a function depends on is one trial, if its draws matter no other way."""
    takers = (node for node in walk(goal.of, goal.given) if node.op in ("draw", "apply"))
    events = (
        arg for node in takers for arg in node.args if arg.is_event and not all_finite(arg.draws)
    )
    if not (event := next(events, None)):
        return None

    def law(p: Expr) -> Dist:
        return gather([(True, p), (False, tidy(1 - p))])

    why = Text("All that matters at first is whether {}.", event.words)
    return _found_first(goal, [event], goal.chance(event), law, "It is one trial", why)


def summed_up(goal: Query) -> Reduction | None:
    """A tally that is compared with other draws through one number is replaced by that number."""
    if goal.kind != "chance" or not goal.draws[1:] or not all(d.law for d in goal.draws):
        return None
    read = [node for node in walk(goal.of, goal.given) if node.op in ("sum", "distinct")]
    if not read or len(nodes.independent_groups(read)) < len(read):
        return None
    alike = [read[place] for place in classes(forms(read))[0]]
    why = sentences(
        Text("First find the chance of each value of {}.", said(read[0])),
        alike[1:] and Text("The same chances hold for {}.", listed(map(said, alike[1:]))),
    )
    first = goal.but(given=None).asking("law", read[0])
    return _found_first(goal, alike, first, _as_listed, "One part first", why)


def by_subtotal(goal: Query) -> Reduction | None:
    """Some of the draws, if they matter only together within sums, are replaced by their total."""
    if goal.kind != "chance" or not all(type(draw.law) is Dist for draw in goal.draws):
        return None
    used, blocks = nodes.users(goal.of, goal.given), dict[frozenset[Node], list[Node]]()
    for draw in goal.draws:
        if all(user.op == "add" and user.args.count(draw) == 1 for user in used[draw]):
            blocks.setdefault(frozenset(used[draw]), []).append(draw)
    sums, block = max(blocks.items(), key=lambda pair: len(pair[1]), default=(frozenset(), []))
    if not MIN_BLOCK <= len(block) < len(goal.draws) or sum(len(d.law) for d in block) > MAX_FACES:
        return None
    whole = next((s for s in sums if len(s.args) == len(block)), make("add", *block))
    part = whole.lettered(whole.label)  # which keeps it whole within a longer sum
    rests = {each: [arg for arg in each.args if arg not in block] for each in sums - {whole}}
    same = goal.redrawn({s: make("add", part, *rest).named(s.name) for s, rest in rests.items()})
    why = Text("The parts of {} matter only in total, so first find its chances.", said(whole))
    first = goal.but(given=None).asking("law", whole)
    return _found_first(same, [part], first, _as_listed, "One part first", why)


def billiards(goal: Query) -> Reduction | None:
    """Bayes' billiards: a binomial count whose chance is uniform from 0 to 1 is itself uniform."""
    for draw, chance, law in children(goal) if goal.kind == "chance" else ():
        if not (isinstance(law, BinomialLaw) and type(law.n) is int and law.p == PARENT):
            continue
        if chance.law != Uniform(S.Zero, S.One):
            continue
        if chance not in (same := _as_draw(goal, draw, Dist(range(law.n + 1)))).draws:
            why = Text(
                "Give each trial a uniform number of its own, and let it succeed if that is below {0}. "
                "By symmetry {0} is as likely to take any place among these {1} numbers, so each "
                "count from 0 to {2} is equally likely.",
                said(chance),
                law.n + 1,
                law.n,
            )
            return restated(same, "Every count is as likely", why, "idea")
    return None


def whole_units(goal: Query) -> Reduction | None:
    """The whole units that an exponential wait lasts are the failures before a first success."""
    for node in (node for node in walk(goal.of) if node.op == "floordiv" and not goal.is_event):
        (wait, unit), law = node.args, node.args[0].law
        if not isinstance(law, Exponential) or unit.draws or not figure(unit.data).is_positive:
            continue
        tries = fresh(f"{node.label} + 1", Geometric(1 - exp(-law.rate * figure(unit.data))))
        if wait not in (same := goal.redrawn({node: less(tries, const(1))}, same=False)).draws:
            why = Text(
                "The wait has no memory, so each stretch of length {} is a fresh try for it to end. "
                "Count the stretches, and leave out the last, which is not whole.",
                said(unit),
            )
            return restated(same, "One stretch at a time", why, "idea")
    return None


def _as_listed(law: Mapping[Any, Expr]) -> Dist:
    return gather(law.items())


def pinned(goal: Query) -> Reduction | None:
    """If an event fixes one of some independent counts, put that value into its other parts."""
    if (
        goal.kind != "chance"
        or goal.given
        or not all(isinstance(d.law, Counts) for d in goal.draws)
    ):
        return None
    for part in goal.of.parts("and"):
        if part.op == "eq" and part.args[0].law and not part.args[1].draws:
            (rest,) = substitute(dict([part.args]), goal.of)
            if rest.draws:
                why = Text("It needs {}, so put that into the rest.", part.words)
                return restated(goal.but(of=part.both(rest)), "Put the value in", why, "idea")
    return None


def shared_out(goal: Query) -> Reduction | None:
    """Given their total, independent Poisson counts are multinomial, and like binomials hypergeometric."""
    for condition in goal.conditions:
        whole, *_ = (condition.op == "eq" and _combined(condition.args[0])) or [None]
        if not isinstance(whole, Poisson | BinomialLaw):
            continue
        parts, n = condition.args[0].parts("add"), condition.args[1].value
        if type(n) is not int or len({part.label for part in parts}) < len(parts):
            continue
        counts, why = (_sorted if type(whole) is Poisson else _chosen)(parts, whole, n)
        split = goal.without(condition).redrawn(dict(zip(parts, counts, strict=True)))
        split = split.but(assumed=(*goal.assumed, condition.label))
        return restated(split, "Share out the total", why, "split")
    return None


def _counts(parts: Sequence[Node], law: Tallies) -> list[Node]:
    pool = fresh("the split", law)
    return [make("count", pool, data=part.label).named(part.label) for part in parts]


def _sorted(parts: Sequence[Node], whole: Any, n: int) -> tuple[list[Node], Text]:
    shares = {part.label: tidy(part.law.rate / whole.rate) for part in parts}
    why = Text(
        "The total is Poisson too. Divide the chance of any one split by the chance of that "
        "total, and the powers of $e$ cancel. What is left is the chance of sorting {} arrivals "
        "independently, in proportion to the means: each goes to {}.",
        n,
        listed((Text("{} with chance {}", said(p), shares[p.label]) for p in parts), "or"),
    )
    if parts[2:]:
        return _counts(parts, Tallies(gather(shares.items()), n)), why
    first = fresh(parts[0].label, BinomialLaw(n, shares[parts[0].label]))
    return [first, less(const(n), first).lettered(parts[1].label)], why


def _chosen(parts: Sequence[Node], whole: Any, n: int) -> tuple[list[Node], Text]:
    if type(whole.n) is not int or not 0 < n <= min(whole.n, MAX_SIZE) or whole.p in (0, 1):
        raise OverBudget(NO_ARGUMENT)
    why = Text(
        "All {} trials have one chance, so any {} are as likely as any others to be the successes, "
        "whatever that chance is. So draw them without putting back, from {}.",
        whole.n,
        n,
        listed(Text("the {} trials of {}", part.law.n, said(part)) for part in parts),
    )
    return _counts(parts, deal({part.label: part.law.n for part in parts}, n)), why


def children(goal: Query) -> Iterator[tuple[Node, Node, Any]]:
    """Each draw that has one parent, that parent, and its law with `PARENT` for that one's value."""
    for draw in goal.draws:
        if len(draw.args) == 1 and draw.data.words:
            yield draw, draw.args[0], draw.general_law


def thinning(goal: Query) -> Reduction | None:
    """If each of a Poisson number is kept with one chance, those kept and the rest are Poisson too.

    The two counts are independent.
    """
    if not any(isinstance(draw.law, Poisson) for draw in goal.draws):
        return None
    for draw, number, law in children(goal):
        using = nodes.users(goal.of, goal.given)[draw]
        if not isinstance(number.law, Poisson):
            continue
        if (
            isinstance(law, Repeats)
            and type(law.one) is Dist
            and (seen := Node("distinct", (draw,))) in using
        ):
            each = (make("gt", make("count", draw, data=kind), const(0)) for kind in law.one)
            why = Text("Each kind adds 1 if it comes up at all.")
            return restated(
                goal.redrawn({seen: make("add", *each)}), "One kind at a time", why, "idea"
            )
        if isinstance(law, BinomialLaw) and law.n == PARENT and not law.p.has(PARENT):
            shares = {draw: law.p}
        elif isinstance(law, Repeats) and law.size == PARENT and {u.op for u in using} == {"count"}:
            shares = {user: law.one[user.data] for user in using}
        else:
            continue

        def part(name: str, share: Expr, whole: Node = number) -> Node:
            return whole.data.within(name, lambda: Poisson(tidy(whole.law.rate * share)))

        changes = {node: part(node.label, share) for node, share in shares.items()}
        rest = (
            [part(f"the rest of {number.label}", left)]
            if (left := tidy(1 - sum(shares.values())))
            else []
        )
        changes[number] = make("add", *changes.values(), *rest)
        means = (Text("{} has mean {}", said(n), Times(number.law.rate, shares[n])) for n in shares)
        why = Text(
            "When a Poisson number of things are sorted independently, each sort's count is "
            "Poisson too, and independent of the others. Here {}.",
            listed(means),
        )
        return restated(goal.redrawn(changes, same=False), "Split the count", why, "split")
    return None


def mean_and_error(goal: Query) -> Reduction | None:
    """A normal draw whose mean is normal is that mean plus an independent normal error."""
    for draw, mean, law in children(goal):
        shifted = isinstance(law, Normal) and law.centre == PARENT and not law.sd.has(PARENT)
        if shifted and all_from(Normal, mean):
            error = draw.data.within("its error", partial(Normal, S.Zero, law.sd))
            why = Text(
                "{} is {} plus an independent error, which is {}.",
                said(draw),
                said(mean),
                error.law.words(),
            )
            same = goal.redrawn({draw: make("add", mean, error).lettered(draw.label)})
            return restated(same, "Separate the error", why, "idea")
    return None
