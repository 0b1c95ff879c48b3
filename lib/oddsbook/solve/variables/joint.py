"""The joint law of some expressions, by variable elimination in the order of drawing.

After each draw, whatever can now be worked out is, and what nothing later needs is forgotten, so
that paths which agree on the rest merge. A path is dropped as soon as it breaks a condition.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from math import inf, prod
from math import lcm as whole_lcm
from typing import Any

from sympy import Expr, Rational, S
from sympy.core.numbers import Half

from ...models.densities import Moments
from ...models.dist import Dist
from ...models.laws import BinomialLaw, Counts, Shuffle, Unlisted
from ...models.tallies import Tallies
from ...models.variables.nodes import TRUE, Node, Source, draws_of, make, substitute, users, walk
from ...models.variables.operations import ASSOCIATIVE, QUICK, Undefined, defined, operate
from ...numbers.limits import NO_ARGUMENT, OverBudget, spend
from ...numbers.reading import exact
from ...numbers.ring import Ring, lcm, total
from .convolution import Odds, Weighed, convolve, is_dense
from .focus import Focus
from .pools import joint_views, view_of
from .rows import lowered
from .tails import ENDLESS, Between, Unsettled, beyond, largest_number, on_ranges

CUTS = (1, 3, 12)  # multiples of the largest number in a question, at which a tail may start
SETTING_UP = 60  # the work of preparing one node
MAX_REDUCED = 200  # factors of a product whose remainder is kept as it goes
MAX_STATES = 400_000  # kept at once, which bounds the memory


class _Again(Exception):
    """More has come to light than this listing allowed for, so it must be made again."""


@dataclass(frozen=True)
class Joint:
    """The weight of each combination of values, where a condition holds, out of `bottom`."""

    odds: Odds
    bottom: Any
    ring: Ring

    def chance(self, weight: Any) -> Expr:
        """A weight as a chance."""
        return self.ring.ratio(self.ring.one * weight, self.bottom)

    @cached_property
    def known(self) -> Any:
        """The weight of the condition."""
        return sum(self.odds.values())

    def share(self, weight: Any) -> Expr:
        """A weight as a chance, given the condition."""
        return self.ring.ratio(self.ring.one * weight, self.ring.one * self.known)

    def law(self) -> dict[Hashable, Expr]:
        """The chance of each value of the first expression, given the condition."""
        spend(len(self.odds) * (8 + len(str(self.ring.one * self.known)) // 20))
        return {values[0]: self.share(weight) for values, weight in self.odds.items()}

    def mean(self, f: Callable[..., Any]) -> Expr:
        """The mean of a function of the values, given the condition."""
        pairs = [(f(*values), weight) for values, weight in self.odds.items()]
        if all(type(value) in QUICK for value, _ in pairs):
            scale = whole_lcm(*{value.denominator for value, _ in pairs})
            top = sum(int(value * scale) * weight for value, weight in pairs)
            return self.ring.ratio(self.ring.one * top, self.ring.one * self.known * scale)
        spend(40 * len(pairs))
        return total(exact(value * 1) * self.share(weight) for value, weight in pairs)


@lru_cache(maxsize=16)
def joint(nodes: tuple[Node, ...], given: Node | None = None) -> Joint:
    """The joint law of these expressions, on the outcomes that meet a condition."""
    listing = _Listing(nodes, given or TRUE)
    cuts = [multiple * (largest_number(*nodes, given) + 1) - 1 for multiple in CUTS]
    while True:
        try:
            listing.cut = cuts[0]
            return listing.run()
        except _Again:
            continue
        except Unsettled:
            if not (cuts := cuts[1:]):
                raise


class _Listing:
    """One question's listing, with what earlier tries at it have shown."""

    def __init__(self, nodes: Sequence[Node], given: Node) -> None:
        self.size, self.roots = len(nodes), [*nodes, *given.parts("and")]
        for draw in draws_of(*self.roots):
            if isinstance(draw.law, Shuffle):
                self.roots = lowered(draw, self.roots)
        self.ring, self.cut, self.endless = Ring([]), 0, False
        self.focus: dict[Source, Focus] = defaultdict(Focus)

    def run(self) -> Joint:
        for focus in self.focus.values():
            focus.widened = False
        self.weighed: dict[Hashable, tuple[Any, Weighed]] = {}
        self.seen: dict[Node, list[Any]] = defaultdict(list)
        roots = self._with_views(self._with_totals(self.roots))
        draws = draws_of(*roots)
        # Where no draw depends on another, any order will do, and near ones merge soonest.
        if not any(draw.args for draw in draws):
            draws = [node for node in walk(*roots) if node.op == "draw"]
        rank = {draw.data: i for i, draw in enumerate(draws)}
        roots = _in_pairs(roots, rank)
        conditions = set(roots[self.size :]) - {TRUE}
        draws = sorted(draws_of(*roots), key=lambda draw: rank[draw.data])
        place = {draw: i for i, draw in enumerate(draws)}
        ready: dict[int, list[Node]] = defaultdict(list)
        last: dict[Node, int] = {}
        for node in walk(*roots):
            if node.op != "draw":
                place[node] = max((place[arg] for arg in node.args), default=-1)
                ready[place[node]].append(node)
            for arg in node.args:
                last[arg] = max(last.get(arg, 0), place[node])
        last.update(dict.fromkeys(roots, len(draws)))
        for root in roots:  # a tally that is itself asked for is read whole
            if root.op == "draw":
                self.focus[root.data].whole = True
        spend(SETTING_UP * len(place))
        for node in place:  # a function of many draws needs every combination, so refuse at once
            sizes = (len(arg.law) for arg in node.args if type(arg.law) is Dist)
            if node.op == "apply" and prod(sizes) > 3 * MAX_STATES:
                spend(inf)
        held = all(c.op != "const" or defined(c.data) for c in conditions)
        live: list[Node] = []
        states, bottom = {(): self.ring.one} if held else {}, self.ring.one
        for i, draw in enumerate(draws):
            made = [*live, draw, *ready[i]]
            kept = [node for node in made if last.get(node, 0) > i]
            states, scale = self._step(states, live, draw, ready[i], conditions, kept)
            live, bottom = kept, bottom * scale
        odds: Odds = defaultdict(int)
        for state, weight in states.items():
            values: dict[Node, Any] = dict(zip(live, state, strict=True))
            found = [defined(values.get(root, root.data)) for root in roots][: self.size]
            if Between in map(type, found):
                raise Unsettled(ENDLESS)
            odds[tuple(found)] += weight
        return Joint(dict(odds), bottom, self.ring)

    def _step(
        self,
        states: Odds,
        live: list[Node],
        draw: Node,
        ready: list[Node],
        conditions: set[Node],
        kept: list[Node],
    ) -> tuple[Odds, Any]:
        """The states after one more draw, and by how much the weights have been scaled."""
        fixed = [*{arg: None for n in (draw, *ready) for arg in n.args if arg.op == "const"}]
        slot = {node: i for i, node in enumerate([*fixed, *live, draw, *ready])}
        start = tuple(node.data for node in fixed)
        parents = self._reader(draw, slot)
        laws = [self._weighed(draw, parents(start + state)) for state in states]
        bottoms = {id(law): self.ring.one * law.bottom for law in laws}
        scale = lcm(bottoms.values(), self.ring.one)
        work = on_ranges if self.endless else operate
        steps = [
            (partial(work, n.op, n.data), self._reader(n, slot), n in conditions) for n in ready
        ]
        keep = [slot[node] for node in kept]
        cost = 1 + sum(6 if node.op == "apply" else 2 for node in ready)
        spend(sum(len(law.odds) for law in laws) * (cost * (8 if self.ring.symbols else 1)))
        after: Odds = defaultdict(int)
        for (state, weight), law in zip(states.items(), laws, strict=True):
            weight *= scale // bottoms[id(law)]
            for outcome, share in law.odds.items():
                values = [*start, *state, outcome]
                for step, read, is_condition in steps:
                    values.append(value := step(*read(values)))
                    if is_condition and value is False:
                        break
                else:
                    after[tuple([values[i] for i in keep])] += weight * share
                if self.seen:
                    self._look_closer()
            if len(after) > MAX_STATES:
                spend(inf)
        return after, scale

    def _look_closer(self) -> None:
        if any(self.focus[draw.data].widened for draw in self.seen):
            raise _Again

    def _reader(self, node: Node, slot: dict[Node, int]) -> Callable[[Sequence[Any]], list[Any]]:
        """What gives a node's arguments. A watched tally is kept in a state by its number."""
        slots = [slot[arg] for arg in node.args]
        if not any(arg in self.seen for arg in node.args):
            return lambda values: [values[i] for i in slots]
        lists = [self.seen.get(arg) for arg in node.args]
        return lambda values: [
            seen[values[i].place] if seen and type(values[i]) is _Numbered else values[i]
            for i, seen in zip(slots, lists, strict=True)
        ]

    def _weighed(self, draw: Node, parents: Sequence[Any]) -> Weighed:
        """A draw's law for these values of what it depends on."""
        for parent in parents:
            if type(parent) in (Undefined, Between):
                failed = parent if type(parent) is Undefined else Undefined(Unsettled(ENDLESS))
                return Weighed({failed: 1}, 1)
        try:
            law = draw.data.law(*parents)
        except OverBudget:
            raise
        except ValueError as error:  # a condition may yet rule this case out
            return Weighed({Undefined(error): 1}, 1)
        finally:
            self._look_closer()
        if isinstance(law, Weighed):
            return law
        if (key := (id(law), draw if isinstance(law, Tallies) else None)) not in self.weighed:
            self.weighed[key] = law, self._weigh(draw, law)
        return self.weighed[key][1]

    def _chances(self, draw: Node, law: Any) -> Iterator[tuple[Any, Expr]]:
        if isinstance(law, Tallies):
            focus = self.focus[draw.data]
            for tally, chance in law.cases(focus.groups(law)):
                if not focus.whole:
                    self.seen[draw].append(focus.shown(tally))
                yield tally if focus.whole else _Numbered(len(self.seen[draw]) - 1), chance
        elif isinstance(law, Dist):
            yield from law.items()
        elif isinstance(law, Counts):
            if not self.endless:
                self.endless = True
                raise _Again
            spend(
                self.cut * (300 + self.cut) * (1 if law.mass(law.example).doit().is_number else 8)
            )
            head = {k: law.mass(k).doit() for k in range(int(law.support[0]), self.cut + 1)}
            yield from head.items()
            yield beyond(self.cut), S.One - total(head.values())
        elif type(law) is Moments:
            raise Unlisted(
                "A mean and a variance do not settle that, so give a whole law or, for the chance "
                "of a total, ask for Chance(...).approximate()."
            )
        else:
            raise OverBudget(NO_ARGUMENT)

    def _widen(self, chances: Sequence[Expr]) -> None:
        if not all(map(self.ring.holds, chances)):
            self.ring = Ring([*self.ring.symbols, *chances])
            raise _Again

    def _weigh(self, draw: Node, law: Any) -> Weighed:
        if isinstance(law, BinomialLaw) and type(law.p) in (Rational, Half) and type(law.n) is int:
            odds = {0: law.q.p, 1: law.p.p}
            return Weighed(convolve([(odds, law.n)]), law.p.q**law.n)
        chances = dict(self._chances(draw, law))
        spend(3 * len(chances))
        self._widen([*chances.values()])
        tops, bottom = self.ring.odds([*chances.values()])
        return Weighed(dict(zip(chances, tops, strict=True)), bottom)

    def _with_views(self, roots: list[Node]) -> list[Node]:
        """The roots, with each tally that is only counted or totalled drawn as just those views."""
        using = users(*roots)
        changes = {}
        for draw in draws_of(*roots):
            views = [*_views(draw, using)]
            found = [view_of(view, 0) for view in views]
            if not found or None in found or len({v.order for v in found if v} - {None}) > 1:
                continue

            def law(*parents: Any, draw: Node = draw, views: list[Node] = views) -> Weighed:
                pool = draw.data.law(*parents)
                if not isinstance(pool, Tallies):
                    raise OverBudget(NO_ARGUMENT)
                self._widen([*pool.one.values()])
                read = [view_of(view, pool.size) for view in views]
                plain = all(isinstance(chance, Rational) for chance in pool.one.values())
                ring = Ring([]) if plain else self.ring  # whole numbers are far quicker
                return Weighed(*joint_views(pool, read, ring))  # type: ignore[arg-type]

            changes[draw] = Node("draw", draw.args, Source("views", law, draw.data.serial)), views
        for draw in reversed(changes):  # the later first, since its parents may be earlier views
            drawn, views = changes[draw]
            roots = substitute({v: Node("item", (drawn,), i) for i, v in enumerate(views)}, *roots)
        return roots

    def _with_totals(self, roots: list[Node]) -> list[Node]:
        """The roots, with each sum of draws that nothing else uses drawn as just its total."""
        using = users(*roots)
        changes = {}
        for node in (node for node in using if node.op == "add"):
            times = Counter(node.args)
            alone = [
                a for a in times if isinstance(a.law, Dist) and using[a] == [node] and times[a] == 1
            ]
            alone = [a for a in alone if not isinstance(a.law, Tallies)]
            laws = Counter(self._weighed(draw, [arg.data for arg in draw.args]) for draw in alone)
            if len(alone) > 2 and all(is_dense(law.odds) for law in laws):
                bottom = prod(law.bottom**n for law, n in laws.items())
                summed = Weighed(convolve([(law.odds, n) for law, n in laws.items()]), bottom)
                others = (times - Counter(alone)).elements()
                drawn = alone[0].data.within("total", partial(lambda law: law, summed))
                changes[node] = Node("add", (drawn, *others))
        return substitute(changes, *roots)


@dataclass(frozen=True)
class _Numbered:
    place: int


def _views(pool: Node, using: dict[Node, list[Node]]) -> Iterator[Node]:
    """The expressions that use a draw, looking through those that only relabel or trim a tally."""
    for user in using[pool]:
        if user.op in ("by", "keep") and user != pool:
            yield from _views(user, using)
        else:
            yield user


def _is_whole(node: Node) -> bool:
    """Whether a remainder is of whole numbers that are only added and multiplied."""
    return all(
        type(n.data) is int
        or n.op in ("add", "mul", "mod")
        or (type(n.law) is Dist and {*map(type, n.law)} == {int})
        for n in walk(node)
    )


def _reduced(node: Node, modulus: Node) -> Node:
    """A sum or product in pairs, with only the remainder kept of the part so far."""
    if node.op not in ("add", "mul") or node.args[0].op != node.op:
        return node
    return Node(node.op, (Node("mod", (_reduced(node.args[0], modulus), modulus)), node.args[1]))


def _in_pairs(roots: list[Node], rank: dict[Source, int]) -> list[Node]:
    """The roots, with each long sum or product taken two at a time, in the order of drawing."""
    new: dict[Node, Node] = {}
    latest: dict[Node, int] = {}
    for node in walk(*roots):
        own = rank[node.data] if node.op == "draw" else -1
        latest[node] = max([own, *(latest[arg] for arg in node.args)])
        ordered = sorted(node.args, key=latest.__getitem__) if node.op in ASSOCIATIVE else node.args
        args = [new[arg] for arg in ordered]
        while node.op in ASSOCIATIVE and args[2:]:
            fixed = args[1].op == "const"  # and so is the first, since constants come first
            args[:2] = [make(node.op, *args[:2]) if fixed else Node(node.op, tuple(args[:2]))]
        if node.op == "mod" and len(node.args[0].args) < MAX_REDUCED and _is_whole(node):
            args[0] = _reduced(args[0], args[1])
        new[node] = Node(node.op, tuple(args), node.data) if args else node
    return [new[root] for root in roots]
