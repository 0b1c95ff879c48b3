"""A random variable as an immutable expression tree, whose leaves are draws and constants.

Nodes are equal when their structure is, and two draws when they have one `Source`.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from itertools import chain, count
from random import Random
from typing import Any

from ..laws import Parameter, Repeats, example_of
from ..regions import UNREAL
from ..slips import Slip
from ..tally import Tally
from .notation import label, subscript, words
from .operations import ASSOCIATIVE, EVENTS, QUICK, Undefined, defined, operate, quick

OPPOSITES = {"eq": "ne", "ne": "eq", "lt": "ge", "ge": "lt", "gt": "le", "le": "gt"}
MIRRORED = {"lt": "gt", "gt": "lt", "le": "ge", "ge": "le"}
MAX_KEPT = 4096  # of one source's laws
MAX_FRONT = 50  # separate parts, past which no one value is looked for behind them
FLOATING = 2**32  # a larger denominator is that of a continuous draw
MISSING = "Some of these shuffles lack that place or thing, so rule those out with given=."
_serial = count()


@dataclass(eq=False)
class Source:
    """What makes one draw: `make` gives its law from the values of the variables it depends on."""

    name: str
    make: Callable[..., Any]
    serial: float = field(default_factory=lambda: next(_serial))  # the order of drawing
    decimal: bool = False  # whether any of its laws so far came in decimals
    bare: bool = False  # whether its outcomes are understood without its name
    noun: str = ""  # what a tally's kinds are, such as "suit"
    words: Any = None  # its law in terms of its parents, where that can be said
    _laws: dict[Hashable, Any] = field(default_factory=dict)
    _members: dict[Hashable, list["Node"]] = field(default_factory=dict)

    def __eq__(self, other: object) -> bool:
        """A copy that differs only in its words is the same source."""
        return type(other) is Source and (self.make, self.serial) == (other.make, other.serial)

    def __hash__(self) -> int:
        return hash(self.serial)

    def law(self, *values: Any) -> Any:
        """The law for these values. Hashing a tally would count as reading all of it."""
        keeps = len(self._laws) < MAX_KEPT and not any(isinstance(v, Tally) for v in values)
        key = (values, *map(type, values)) if keeps else None
        law = self._laws[key] if key in self._laws else self.make(*values)
        if keeps:
            self._laws[key] = law
        self.decimal |= law.decimal
        return law

    def members(self, law: Repeats) -> list["Node"]:
        """The separate draws of a tally that cannot be listed."""
        if law not in self._members:
            names = (self.name + subscript(k + 1) for k in range(law.size))
            self._members[law] = [self.within(name, lambda: law.one) for name in names]
        return self._members[law]

    def within(self, name: str, make: Callable[..., Any], *parents: "Node") -> "Node":
        """A new draw that is a part of this one, and so comes before any later draw."""
        return Node(
            "draw", parents, Source(name, make, self.serial // 1 + 1 - 1 / (2 + next(_serial)))
        )


@dataclass(frozen=True, eq=False, repr=False)
class Node:
    """An operation on `args`, or a "draw" from the `Source` in `data`, or a "const".

    A draw's arguments are what its law depends on. `name` is what the reader calls it, `letter`
    stands for it in equations, and `decimal` says that a constant came as a decimal. If it is the
    exact trace of a stage that gives floats, `played` gives those floats, for later functions.
    """

    op: str
    args: tuple["Node", ...] = ()
    data: Any = None
    name: str = ""
    letter: str = ""
    decimal: bool = False
    played: "Node | None" = None
    _hash: int = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "_hash", hash((self.op, self.args, self.data)))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: Any) -> bool:
        if self is other:
            return True
        if type(other) is not Node or self._hash != other._hash:
            return False
        alike = self.op != "const" or type(self.data) is type(other.data)
        return alike and (self.op, self.data, self.args) == (other.op, other.data, other.args)

    @cached_property
    def draws(self) -> frozenset["Node"]:
        """Every draw that it rests on."""
        own = [self] if self.op == "draw" else []
        return frozenset(own).union(*(arg.draws for arg in self.args))

    @cached_property
    def law(self) -> Any:
        """The law of a draw that depends on nothing unknown, and otherwise None."""
        if self.op != "draw" or any(arg.op != "const" for arg in self.args):
            return None
        return self.data.law(*(defined(arg.data) for arg in self.args))

    @cached_property
    def example(self) -> Any:
        """One value that it can take, which shows what sort of thing it is."""
        if self.op == "draw":
            return example_of(self.example_law)
        values = (arg.example for arg in self.args)
        return self.data if self.op == "const" else operate(self.op, self.data, *values)

    @cached_property
    def example_law(self) -> Any:
        """One law that a draw can have."""
        return self.data.law(*(defined(arg.example) for arg in self.args))

    @cached_property
    def general_law(self) -> Any:
        """A draw's law, with `Parameter("0")` and so on for its parents, if it is a named one."""
        symbols = (Parameter(str(k)) for k in range(len(self.args)))
        return self.law or (self.op == "draw" and self.data.words and self.data.law(*symbols))

    @property
    def value(self) -> Any:
        """A constant's value, and otherwise None. Other nodes have numbers in their `data` too."""
        return self.data if self.op == "const" else None

    @property
    def is_event(self) -> bool:
        return self.op in EVENTS or (self.op == "const" and type(self.data) is bool)

    @property
    def sides(self) -> tuple["Node", ...]:
        """An inequality's lesser side and its greater. Anything else has none."""
        if self.op not in MIRRORED:
            return ()
        return self.args if self.op in ("lt", "le") else self.args[::-1]

    def named(self, name: str) -> "Node":
        return replace(self, name=name) if name and name != self.name else self

    @property
    def unnamed(self) -> "Node":
        """The same, written out."""
        return replace(self, name="", letter="")

    def lettered(self, letter: str) -> "Node":
        return replace(self, letter=letter) if letter != self.letter else self

    def parts(self, op: str) -> tuple["Node", ...]:
        """The terms of a sum, the parts of an "and", and so on. Any other node is its only part."""
        if self.op != op:
            return (self,)
        return tuple(part for arg in self.args for part in arg.parts(op))

    # What `Measure` asks of a quantity.

    @cached_property
    def label(self) -> str:
        return label(self)

    @property
    def words(self) -> Any:
        return words(self)

    def both(self, other: "Node") -> "Node":
        return make("and", self, other)

    def opposite(self) -> "Node":
        """The opposite event, with the "not" taken inside by De Morgan's laws."""
        if self.op == "not":
            return self.args[0]
        if self.op in OPPOSITES:
            node = Node(OPPOSITES[self.op], self.args)
        elif self.op in ("and", "or"):
            node = make("or" if self.op == "and" else "and", *(a.opposite() for a in self.args))
        else:
            return make("not", self)
        return node.named(_denied(self.name)).lettered(_denied(self.letter))

    def squared(self) -> "Node":
        return make("pow", self, const(2))

    def __repr__(self) -> str:
        return self.label


def _denied(name: str) -> str:
    return name and (name[4:] if name.startswith("not ") else f"not {name}")


def const(value: Any, decimal: bool = False) -> Node:
    """A value that is certain."""
    return Node("const", (), value, decimal=decimal)


TRUE, FALSE = const(True), const(False)


def fresh(name: str, law: Any) -> Node:
    """A new draw from a law, independent of all others."""
    return Node("draw", (), Source(name, lambda: law, decimal=law.decimal))


def in_place_of(node: Node, law: Any) -> Node:
    """A new draw with a node's label and its turn, so that later draws can depend on it."""
    turn = min(draw.data.serial for draw in node.draws)
    return Node("draw", (), Source(node.label, lambda: law, turn, law.decimal))


def as_played(nodes: Iterable[Node]) -> tuple[Node, ...]:
    """Some stages, as a reader's function is to be given them."""
    return tuple(node.played or node for node in nodes)


def less(first: Node, second: Node) -> Node:
    """One node minus another."""
    return make("add", first, make("neg", second))


def together(first: Node, *others: Node) -> Node:
    """Several nodes as a tuple, or one as itself."""
    return Node("tuple", (first, *others)) if others else first


def make(op: str, *args: Node, data: Any = None, cancel: bool = True) -> Node:
    """A node, with what is already certain worked out. Only if terms may `cancel` can it lose draws."""
    if op in ASSOCIATIVE:
        inner = (a.args if a.op == op and not (a.name or a.letter) else [a] for a in args)
        args = tuple(chain.from_iterable(inner))
    if op in ("and", "or"):
        decisive, idle = (TRUE, FALSE) if op == "or" else (FALSE, TRUE)
        if decisive in args:
            return decisive
        args = tuple(dict.fromkeys(arg for arg in args if arg.op != "const" or arg != idle))
    if op == "add":
        args = _uncancelled(args, cancel) or (const(0),)
    if op == "mul" and args[1:] and args[0] == const(1):
        return make(op, *args[1:])
    if op == "where" and args[0] in (TRUE, FALSE):
        return args[1] if args[0].data else args[2]
    if op != "draw" and all(arg.op == "const" for arg in args):
        return const(operate(op, data, *(arg.data for arg in args)))
    if op in ASSOCIATIVE and len(args) == 1:
        return args[0]
    if op in ("at", "index") and (row := args[0].law):  # which may only now be known
        if data not in (row.stock if op == "index" else range(-row.size, row.size)):
            return const(Undefined(Slip(MISSING)))
        data = data % row.size if op == "at" else data
    return (_of_members(op, args[0], data) if args else None) or Node(op, args, data)


def _uncancelled(terms: tuple[Node, ...], cancel: bool) -> tuple[Node, ...]:
    """The terms of a sum, without zeros, and perhaps without those that a later one takes away."""
    kept: list[Node] = []
    for term in terms:
        if cancel and term.op == "neg" and term.args[0] in kept:
            kept.remove(term.args[0])
        elif term.op != "const" or term.data != 0:
            kept.append(term)
    return tuple(kept)


def _of_members(op: str, pool: Node, points: Any) -> Node | None:
    """The total of some of a tally that cannot be listed, in terms of its separate draws."""
    drawn, kept = pool, list[Any]()
    while drawn.op == "keep":
        drawn, kept = drawn.args[0], [drawn.data, *kept]
    if op not in ("sum", "count") or not isinstance(law := drawn.law, Repeats):
        return None
    if type(law.size) is not int or (kept and (points or op == "count")):
        return None
    members = drawn.data.members(law)
    if op == "count":
        members = [make("eq", member, const(quick(points))) for member in members]
    elif points:
        members = [make("apply", member, data=points) for member in members]
        if members and type(members[0].example) is bool:
            members = [make("truth", member, data=points.what) for member in members]
    ranks = range(law.size)
    for size, highest in kept:
        ranks = ranks[max(len(ranks) - size, 0) :] if highest else ranks[:size]
    if len(ranks) == law.size:
        node = make("add", *members)
    elif [*ranks] in ([0], [law.size - 1]):
        node = make("max" if ranks.start else "min", *members)
    else:
        node = make("ranked", *members, data=(ranks.start, ranks.stop))
    return node.named("the " + Node(op, (pool,), points).label) if node.op != "const" else node


def walk(*roots: Node | None) -> Iterator[Node]:
    """Each node once, after its arguments."""
    seen: set[Node] = set()
    stack = [(root, False) for root in reversed(roots) if root is not None]
    while stack:
        node, ready = stack.pop()
        if ready:
            yield node
        elif node not in seen:
            seen.add(node)
            stack += [(node, True), *((arg, False) for arg in reversed(node.args))]


def draws_of(*roots: Node | None) -> list[Node]:
    """The draws that these rest on, in the order of drawing."""
    return sorted((node for node in walk(*roots) if node.op == "draw"), key=_turn)


def _turn(draw: Node) -> tuple[float, int]:
    """A draw comes after all that it depends on, even if a rule has since made those afresh."""
    return max(each.data.serial for each in draw.draws), len(draw.draws)


def users(*roots: Node | None) -> dict[Node, list[Node]]:
    """For each node, those that have it as an argument. A root counts as its own user."""
    found: dict[Node, list[Node]] = {node: [] for node in walk(*roots)}
    for node in found:
        for arg in dict.fromkeys(node.args):
            found[arg].append(node)
    for root in filter(None, roots):
        found[root].append(root)
    return found


def substitute(changes: Mapping[Node, Node], *roots: Node | None, same: bool = False) -> list[Any]:
    """The roots with some nodes replaced, and with what is then certain worked out.

    If each replacement means the `same`, the names of what is built on it still hold.
    """
    if not changes:
        return list(roots)
    new = dict(changes)
    for node in walk(*roots):
        worded = new.get(node, node)  # a replacement may differ only in its words
        if worded == node and any(arg in new for arg in node.args):
            new[node] = make(node.op, *(new.get(arg, arg) for arg in node.args), data=worded.data)
            if same:
                new[node] = new[node].named(worded.name).lettered(worded.letter or new[node].letter)
            elif new[node].op in OPPOSITES:
                new[node] = _solved(new[node])
            elif new[node].op == "mul" and const(0) in new[node].args:
                new[node] = const(0)
    return [root and new.get(root, root) for root in roots]


def _solved(comparison: Node) -> Node:
    """A comparison with its numbers gathered on the right, as X > 3 for 5 < 2 + X."""
    op, (left, right) = comparison.op, comparison.args
    if left in right.parts("add") and right.op == "add":  # which then cancels
        left, right = const(0), less(right.unnamed, left)
    elif right in left.parts("add") and left.op == "add":
        left, right = less(left.unnamed, right), const(0)
    if not left.draws:
        op, left, right = MIRRORED.get(op, op), right, left
    fixed = [arg for arg in left.args if arg.op == "const"] if left.op == "add" else []
    if (
        right.draws
        or not fixed
        or left.name
        or not all(type(n.data) in QUICK for n in (right, *fixed))
    ):
        return make(op, left, right)
    bound = const(right.data - sum(n.data for n in fixed), right.decimal)
    return Node(op, (make("add", *(arg for arg in left.args if arg.op != "const")), bound))


def independent_groups(nodes: Iterable[Node]) -> list[list[Node]]:
    """The nodes in groups that share no draw: the components of their dependency graph."""
    nodes = list(nodes)
    leader = list(range(len(nodes)))
    first: dict[Node, int] = {}

    def find(i: int) -> int:
        while leader[i] != i:
            leader[i] = i = leader[leader[i]]
        return i

    for i, node in enumerate(nodes):
        for draw in node.draws:
            leader[find(i)] = find(first.setdefault(draw, i))
    groups: dict[int, list[Node]] = {}
    for i, node in enumerate(nodes):
        groups.setdefault(find(i), []).append(node)
    return list(groups.values())


def bottleneck(*roots: Node | None) -> Node | None:
    """The deepest single value that settles these expressions: their last common dominator.

    It is never a whole tally or shuffle, but what is read off one.
    """
    order = {node: place for place, node in enumerate(walk(*roots))}
    front, found = {root for root in roots if root is not None and root.draws}, None
    while front:
        node = max(front, key=order.__getitem__)
        if len(front) == 1:
            found = node
        wholes = (isinstance(arg.example, Tally) for arg in node.args if arg.draws)
        cycles = node.op == "mod" and node.args[0].op == "mul"  # a product has far more values
        if node.op in ("draw", "at", "index") or cycles or any(wholes) or len(front) > MAX_FRONT:
            break
        front = (front - {node}) | {arg for arg in node.args if arg.draws}
    return found


def settles(node: Node, root: Node) -> bool:
    """Whether one value is all that an expression depends on."""
    return root == node or (root.op != "draw" and all(settles(node, arg) for arg in root.args))


def value_at(node: Node, known: Mapping[Node, Any], work: Callable[..., Any] = operate) -> Any:
    """An expression's value, from those of the nodes that it depends on."""
    if node in known or node.op == "const":
        return known.get(node, node.data)
    return work(node.op, node.data, *(value_at(arg, known, work) for arg in node.args))


def evaluate(order: Iterable[Node], rng: Random) -> dict[Node, Any]:
    """One outcome of each node in a `walk`, with every draw made by its law."""
    values: dict[Node, Any] = {}
    for node in order:
        args = [values[arg] for arg in node.args]
        if node.op == "const":
            values[node] = node.data
        elif node.op == "pow" and type(args[0]) is Fraction and args[0].denominator > FLOATING:
            power = float(args[0]) ** float(args[1])  # an exact root is slow
            values[node] = (
                Fraction(power) if type(power) is float else Undefined(ValueError(UNREAL))
            )
        elif node.op != "draw":
            values[node] = operate(node.op, node.data, *args)
        else:
            try:
                values[node] = (node.law or node.data.law(*map(defined, args))).sample(rng)
            except ValueError as error:  # a condition may yet rule this case out
                values[node] = Undefined(error)
    return values
