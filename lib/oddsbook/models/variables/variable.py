"""`Variable`: Python's operators build an expression, and what Python cannot build is refused."""

import numbers
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence, Sized
from contextlib import suppress
from contextvars import ContextVar
from itertools import pairwise
from typing import Any, NoReturn

from sympy import Expr, SympifyError

from ...numbers.reading import exact, is_decimal, quoted, whole
from ...writing.text import Formula, Shown, Text, listed
from ..calling import NEVER_A_LIST
from ..dist import Dist, following, hashable
from ..intake.chances import number_in
from ..laws import Counts, Dependent, Law, Parameter, Repeats, Shuffle, identity, words_of
from ..slips import Slip
from ..spelling import check_spelling
from ..tallies import MAX_SIZE
from ..tally import NO_ORDER, Tally
from ..undrawn import Undrawn
from .functions import Function, lookup, watched
from .nodes import Node, Source, const, draws_of, fresh, make
from .notation import POWER, number_label
from .operations import Meant, Undefined, defined, quick

# While a function is being traced: what decides an `if`, and what notes a refusal.
tracer: ContextVar[Any] = ContextVar("tracer", default=None)

MAX_SPELT = 200  # outcomes against which a name is checked
NO_TRUTH = (
    "A variable is not true or false until it is drawn, so write (X > 1) & (X < 4) for 'and' or for "
    "1 < X < 4, | for 'or', ~ for 'not', largest(X, Y) for 'max', X.isin(values) for 'in', and "
    "X.map(f) for 'if'."
)
NO_VALUE = (
    "A variable has no one value until it is drawn, so write X.map(f) for a function of it, "
    "X.isin(values) for 'in', and X ** 0.5 for a square root."
)
NO_SIZE = (
    "Text such as {} has no order of size, so give numbers without quotes, a size for each with "
    "X.map(f), or X.isin(values)."
)
AN_ORDER = "An order is a tuple, so write tuple({}), or ask about row[0]."
NO_LIST = (
    "A variable is not a list, so write hand.sum(), largest(hand), hand.distinct() or "
    "hand['ace'] > 0 for a tally, row[0] for a shuffle, or X.map(f) for anything else."
)


class Refused(Slip, SympifyError):
    """SymPy's error too, so that a symbol on the left of an operator leaves the work to a variable."""

    __module__, __qualname__, __str__ = "builtins", "ValueError", ValueError.__str__


def refuse(message: str) -> NoReturn:
    """Refuse, so that a tracer knows of it even if the error is caught."""
    if tracer.get():
        tracer.get().refused = True
    raise Refused(message)


def node_of(value: Any) -> Node:
    """A variable's expression, or a constant's."""
    if isinstance(value, Variable):
        return value.node
    if isinstance(value, Undrawn | Dependent) or callable(value):
        refuse("That is a law, so make a variable of it first, as in variable('X', die()).")
    if isinstance(value, tuple) and any(isinstance(part, Variable) for part in value):
        return make("tuple", *map(node_of, value))
    if isinstance(value, Mapping):
        value = Tally({kind: n for kind, n in value.items() if n}, value)
    decimal = isinstance(value, numbers.Real) and is_decimal(value)
    value = quick(hashable(value, "That"))
    return const(int(value) if type(value) is Meant and value % 1 == 0 else value, decimal)


def kinds_of(pool: Node) -> Collection[Any]:
    """The kinds that a tally may hold, in one case of what it depends on."""
    if pool.op == "by":
        return dict.fromkeys(map(pool.data, kinds_of(pool.args[0])))
    return kinds_of(pool.args[0]) if pool.op == "keep" else pool.example.kinds


def outcomes_of(node: Node) -> Collection[Any]:
    """The outcomes of a draw or a place, if they are already listed."""
    if node.op == "at":
        return node.args[0].law.stock if node.args[0].law else ()
    return node.law if type(node.law) is Dist else ()


def length_of(node: Node) -> int | None:
    """How many parts an order, a tuple or a word has, if that is sure."""
    if isinstance(node.law, Shuffle):
        return node.law.size
    lengths = {len(each) if isinstance(each, Sized) else None for each in outcomes_of(node)}
    return lengths.pop() if len(lengths) == 1 else None


def check_outcome(node: Node, asked: Any) -> None:
    """Refuse a near miss for an outcome. One case of a law that varies shows how they are spelt."""
    law = node.example_law if node.op == "draw" and node.law is None else None
    if len(known := law if type(law) is Dist else outcomes_of(node)) < MAX_SPELT:
        check_spelling(asked, known, "The outcome is never {}")


def _is_number(value: Any) -> bool:
    return isinstance(value, numbers.Real | Expr | Undefined)


def as_number(value: Any) -> Node:
    """An operand of arithmetic, where text such as "1/6" is the number that it spells."""
    if isinstance(value, str) and tracer.get():  # there, "1" * n is Python's
        refuse(NO_VALUE)
    if not isinstance(value, Variable | Undrawn | Dependent):
        return const(
            quick(exact(value, "What a variable is combined or compared with")), is_decimal(value)
        )
    node = node_of(value)
    if not _is_number(node.example):
        cure = f"{node.label} == {quoted(node.example)} or {node.label}.map(f)"
        cure = f"{node.label}.sum() or a count" if isinstance(node.example, Tally) else cure
        refuse(f"{node.label} is not a number, so use {cure}.")
    return node


def as_event(value: Any, what: str = "Each side of & or |") -> Node:
    """An event, or a variable that can only be true or false."""
    if type(value) is bool and tracer.get():
        return const(value)
    if not isinstance(value, Variable):
        refuse(
            f"{what} must be an event, but got {quoted(value)}: compare a variable, and put each "
            "comparison in brackets, as in (X > 1) & (Y == 2)."
        )
    node = value.node
    if node.is_event:
        return node
    if node.op == "apply" or type(node.example) is bool:
        return make("truth", node, data=what)
    refuse(
        f"{what} must be an event, but {node.label} is not true or false: compare it, and put each "
        f"comparison in brackets, as in ({node.label} == 1) & (Y > 2)."
    )


def truth_of(value: "Variable") -> Node:
    """The event that Python's `if` would test, of a number."""
    if not _is_number(value.node.example):
        refuse(NO_TRUTH)
    if _may_be_word(value.node):
        return make("truth", value.node, data="The test")
    return value.node if value.node.is_event else (value != 0).node


def _own(asked: Any, kinds: Collection[Any]) -> Any:
    """A kind as its law has it, which for 0.3 may be 3 * 0.1 or a fraction."""
    if asked in kinds or not _is_number(asked):
        return asked
    return next((kind for kind in kinds if quick(kind) == quick(asked)), asked)


def _has_chance(law: Any, value: Any) -> bool:
    """Whether one exact value may come up, which a measurement never does."""
    if not isinstance(law, Law):
        return True
    return isinstance(law, Counts) and _is_number(value) and bool(value >= law.support[0])


def _fixed(value: Any, what: str, low: int, high: int) -> int:
    """A whole number, where a variable will not do."""
    return whole(value.node if isinstance(value, Variable) else value, what, low, high)


def _arithmetic(op: str, swapped: bool = False) -> Callable[["Variable", Any], "Variable"]:
    def method(self: "Variable", other: Any) -> "Variable":
        a, b = map(as_number, (other, self) if swapped else (self, other))
        if op == "mul" and a == b and not a.is_event:
            return Variable(a.squared())
        name, b = ("add", make("neg", b)) if op == "sub" else (op, b)
        return Variable(make(name, a, b, cancel=False))  # Count needs every draw that was named

    return method


def _may_be_word(node: Node) -> bool:
    """Whether its outcomes are the reader's own, and may mix words with numbers."""
    if outcomes := outcomes_of(node):
        return not all(map(_is_number, outcomes))
    return node.op in ("at", "item", "apply", "where") or (
        node.op == "draw" and not isinstance(node.example_law, Law)
    )


def _check_order(outcomes: Iterable[Any]) -> None:
    """Refuse to rank text whose digits do not line up, as in "10" and "9", or run backwards."""
    texts = sorted(o for o in outcomes if isinstance(o, str) and any(map(str.isdigit, o)))
    for pair in pairwise(texts):
        first, second = map(number_in, pair)
        shapes = {re.sub(r"\d", "0", re.sub(r"[^\W\d]", "a", text)) for text in pair}
        if len(shapes) > 1 if first is None or second is None else first > second:
            refuse(NO_SIZE.format(listed(map(quoted, pair))))


def _never(node: Node, other: Any) -> str:
    """Why a function's test of equality is a slip, if no outcome could pass it."""
    if isinstance(other, str) and isinstance(node.law, Shuffle):
        return AN_ORDER.format(quoted(other))
    if isinstance(other, str) and other[1:] and other == getattr(node.law, "word", ""):
        word = quoted(other)
        return f"{node.label} is one letter of {word}: for the word, give [{word}]."
    return NEVER_A_LIST if type(other) is list else ""


def _partner(node: Node, other: Any, ordered: bool = False) -> Node:
    """What a node is compared with. Beside a number, text is the number that it spells."""
    if tracer.get() and not ordered:
        tracer.get().slip = tracer.get().slip or _never(node, other)
    if isinstance(other, str) and not tracer.get():
        if node.op == "draw" and isinstance(node.example_law, Shuffle):
            refuse(AN_ORDER.format(quoted(other)))
        if _is_number(node.example) and (ordered or not _may_be_word(node)):
            return as_number(other)
        if ordered and other[1:] and not any(map(str.isdigit, other)):
            refuse(NO_SIZE.format(quoted(other)))
    if ordered and not tracer.get():
        partners = outcomes_of(other.node) if isinstance(other, Variable) else [other]
        _check_order([*outcomes_of(node), *partners])
    if ordered and isinstance(node.example, frozenset):  # of two sets, neither need be the less
        refuse("Sets have no order of size, so compare them inside a function, as in X.map(f).")
    partner = node_of(other)
    if isinstance(node.example, Tally) != isinstance(partner.example, Tally):
        refuse(f"A tally cannot be compared with that, so ask for a count. {NO_ORDER}")
    if partner.op == "const":
        check_outcome(node, partner.data)
    return partner


def _comparison(op: str) -> Callable[["Variable", Any], "Variable"]:
    def method(self: "Variable", other: Any) -> "Variable":
        return Variable(make(op, self.node, _partner(self.node, other, op not in ("eq", "ne"))))

    return method


def _connective(op: str) -> Callable[["Variable", Any], "Variable"]:
    return lambda self, other: Variable(make(op, as_event(self), as_event(other)))


class Variable(Shown):
    """A random variable or an event. Make one with `variable`, and others from it.

    >>> from oddsbook import die
    >>> X, Y = variable("X", die()), variable("Y", die())
    >>> (abs(X - Y) <= 1) & (2 * X > 5)
    |X − Y| ≤ 1 and 2X > 5
    """

    __array_ufunc__ = None  # so that a NumPy number on the left leaves the work to this class

    def __init__(self, node: Node) -> None:
        self.node = node

    __add__, __radd__ = _arithmetic("add"), _arithmetic("add", True)
    __sub__, __rsub__ = _arithmetic("sub"), _arithmetic("sub", True)
    __mul__, __rmul__ = _arithmetic("mul"), _arithmetic("mul", True)
    __truediv__, __rtruediv__ = _arithmetic("div"), _arithmetic("div", True)
    __floordiv__, __rfloordiv__ = _arithmetic("floordiv"), _arithmetic("floordiv", True)
    __mod__, __rmod__ = _arithmetic("mod"), _arithmetic("mod", True)
    __pow__, __rpow__ = _arithmetic("pow"), _arithmetic("pow", True)
    __eq__, __ne__ = _comparison("eq"), _comparison("ne")  # type: ignore[assignment]
    __lt__, __le__ = _comparison("lt"), _comparison("le")
    __gt__, __ge__ = _comparison("gt"), _comparison("ge")
    __and__ = __rand__ = _connective("and")
    __or__ = __ror__ = _connective("or")

    def __neg__(self) -> "Variable":
        return Variable(make("neg", as_number(self)))

    def __pos__(self) -> "Variable":
        return Variable(as_number(self))

    def __abs__(self) -> "Variable":
        return Variable(make("abs", as_number(self)))

    def __invert__(self) -> "Variable":
        return Variable(as_event(self, "What follows ~").opposite())

    def __bool__(self) -> bool:
        return bool(tracer.get().decide(truth_of(self))) if tracer.get() else refuse(NO_TRUTH)

    def _has_no_value(self, *_: Any) -> NoReturn:
        refuse(NO_VALUE)

    def __contains__(self, _: Any) -> NoReturn:
        refuse(NO_LIST)

    def __xor__(self, other: Any) -> NoReturn:
        refuse("Write X ** 2 for a power, and A != B for just one of two events.")

    __hash__ = __float__ = __index__ = __round__ = _has_no_value

    def __len__(self) -> int:
        return (isinstance(self.node.example, tuple) and length_of(self.node)) or refuse(NO_LIST)

    def __iter__(self) -> Iterator["Variable"]:
        return map(self.__getitem__, range(len(self)))

    def isin(self, values: Iterable[Any]) -> "Variable":
        """The event that it is one of these values."""
        if not isinstance(values, Iterable):
            refuse(f"isin needs several values, as in X.isin([1, 2]), but got {quoted(values)}.")
        outcomes = outcomes_of(self.node) or [self.node.example]
        if isinstance(values, str) and any(len(str(outcome)) > 1 for outcome in outcomes):
            values = [values]
        nodes = [_partner(self.node, value) for value in values]
        if any(node.draws for node in nodes):
            return Variable(make("or", *(make("eq", self.node, node) for node in nodes)))
        return Variable(make("isin", self.node, data=frozenset(node.data for node in nodes)))

    def map(self, f: Callable[[Any], Any] | Mapping[Any, Any]) -> "Variable":
        """The variable `f(outcome)`. A dict serves as a function."""
        return self._with("apply", lookup(f, "The function given to map"))

    def then(self, f: Callable[[Any], Any]) -> Dependent:
        """The law that is `f(k)` when this variable is k."""
        return Dependent(lookup(f, "The function given to then", read=as_law), (self.node,))

    def _with(self, op: str, data: Any = None) -> "Variable":
        node = make(op, self.node, data=data)
        with watched(node) if isinstance(data, Function) else watched():
            node.example  # noqa: B018
        return Variable(node)

    def _tally(self, op: str, data: Any = None) -> "Variable":
        if not isinstance(defined(self.node.example), Tally):
            refuse(f"That needs a variable from repeat or deal, and {self.node.label} is not one.")
        return self._with(op, data)

    def __getitem__(self, key: Any) -> Any:
        example = self.node.example
        if isinstance(example, Tally):
            key = _own(hashable(key, "A kind"), kinds := kinds_of(self.node))
            Tally({}, kinds)[key]  # refuses a place or a slip
            if isinstance(law := self.node.law, Repeats) and not _has_chance(law.one, key):
                refuse(f"There is no kind {quoted(key)} to count. {NO_ORDER}")
            return self._tally("count", key)
        if not isinstance(example, tuple | str):
            refuse(f"{self.node.label} has no parts, so it cannot be indexed.")
        length = length_of(self.node)
        if isinstance(key, slice):
            if length is None or (tracer.get() and isinstance(example, str)):
                refuse(f"{self.node.label} may vary in length, so use {self.node.label}.map(f).")
            return tuple(self[place] for place in range(length)[key])
        most = length or MAX_SIZE
        place = _fixed(key, "A place, counting from 0,", -most, most - 1)
        return self._with("at" if self._is_row() else "item", place % length if length else place)

    def _is_row(self) -> bool:
        return self.node.op == "draw" and isinstance(self.node.example_law, Shuffle)

    def index(self, thing: Any) -> "Variable":
        """The first place of a thing in a shuffle, counting from 0."""
        if not self._is_row():
            refuse(f"index needs a variable from shuffle, and {self.node.label} is not one.")
        things = self.node.example_law.stock
        if (thing := _own(hashable(thing, "The thing"), things)) not in things and self.node.law:
            known = listed(map(quoted, things), "or", 13)
            refuse(f"There is no {quoted(thing)} in {self.node.label}: ask for {known}.")
        return self._with("index", thing)

    def sum(self, points: Any = None) -> "Variable":
        """The total of a tally's draws, or of their points. A kind that a dict lacks scores 0."""
        if isinstance(points, Mapping) and isinstance(self.node.example, Tally):
            for kind in points:
                check_spelling(kind, kinds_of(self.node), "There is no kind {} to score")
            points = {kind: quick(exact(score, "A score")) for kind, score in points.items()}
        return self._tally("sum", None if points is None else lookup(points, "The points", 0))

    def highest(self, k: int = 1) -> "Variable":
        """The tally of the k highest draws."""
        return self._kept(k, True)

    def lowest(self, k: int = 1) -> "Variable":
        """The tally of the k lowest draws."""
        return self._kept(k, False)

    def _kept(self, k: int, highest: bool) -> "Variable":
        kept = self._tally("keep", (_fixed(k, "The number to keep", 0, MAX_SIZE), highest))
        _check_order(kinds_of(self.node))
        return kept

    def distinct(self) -> "Variable":
        """How many different kinds a tally holds."""
        return self._tally("distinct")

    def by(self, label: Callable[[Any], Any] | Mapping[Any, Any]) -> "Variable":
        """The tally of each draw's label, such as its suit."""
        node = self._tally("by", lookup(label, "The function given to by")).node
        # Where labels might be taken for the kinds themselves, a count must say which is meant.
        kinds = kinds_of(self.node)
        alike = _is_number(one := node.data(next(iter(kinds)))) or one in kinds
        return Variable(node.named(node.label * alike))

    def render(self, markdown: bool) -> str:
        if tracer.get():
            refuse(NO_VALUE)
        shown = setting(self.node) if self.node.op == "draw" else Formula(self.node.label)
        return shown.render(markdown)


def as_law(result: Any) -> Any:
    """What a function gave, as the law of what follows."""
    return result if isinstance(result, Undrawn) else following(result)


def variable(name: str, law: Any) -> Variable:
    """One draw from a law. Each call is a new draw, whatever its name.

    Given an expression in place of a law, it only gives that expression a name.

    >>> from oddsbook import die
    >>> variable("X", die())
    X is 1 to 6 with equal chances.
    """
    if not isinstance(name, str) or not name.strip():
        raise ValueError("A variable needs a name first, as in variable('X', die()).")
    name = " ".join(name.split())
    if isinstance(law, Variable):
        return Variable(law.node.named(name))
    if isinstance(law, Dependent):
        return Variable(dependent(name, law))
    if isinstance(law, dict) and Variable in map(type, law.values()):
        raise ValueError("A dict's chances are numbers, so for a variable p write binomial(1, p).")
    if callable(law):
        raise ValueError(f"The law of {name} is a function, so call it, as in die().")
    return Variable(fresh(name, law if isinstance(law, Undrawn) else Dist(law)))


def dependent(name: str, law: Dependent) -> Node:
    """A new draw from a law that depends on other variables."""
    node = Node("draw", law.parents, Source(name, law.make, words=law.words))
    with watched(node):
        if not any(type(parent.example) is Undefined for parent in law.parents):
            node.example  # noqa: B018
    return node


def _extreme(op: str, values: tuple[Any, ...]) -> Any:
    if len(values) == 1 and isinstance(values[0], Variable):
        (pool,) = values
        if isinstance(pool.node.example, tuple | str):
            return _extreme(op, (pool[:],))
        if not isinstance(pool.node.example, Tally):
            return +pool
        return (pool.highest() if op == "max" else pool.lowest()).sum()
    items = [*(values[0] if len(values) == 1 and isinstance(values[0], Iterable) else values)]
    if not items:
        raise ValueError("There is nothing to compare, so give at least one variable.")
    node = make(op, *map(as_number, items))
    return Variable(node) if node.draws else node.data


def largest(*values: Any) -> Any:
    """The largest of some variables and numbers, or of a tally's draws.

    >>> largest(variable("X", [1, 2, 3]), 2)
    max(X, 2)
    """
    return _extreme("max", values)


def smallest(*values: Any) -> Any:
    """The smallest of some variables and numbers, or of a tally's draws.

    >>> smallest(variable("X", [1, 2, 3]), 2)
    min(X, 2)
    """
    return _extreme("min", values)


def words_in_terms(make: Callable[..., Any], parents: Sequence[Node]) -> Text | None:
    """A family's law with its parents' labels for numbers, if it can be said so."""
    with suppress(ValueError):
        law = make(*(Parameter(parent.label) for parent in parents))
        if not isinstance(law, Law):  # a list of chances does arithmetic on its parameters
            law = make(*(Parameter(number_label(parent, POWER)) for parent in parents))
        return words_of(law)
    return None


def law_words(draw: Node) -> Text:
    """What completes "X is ..."."""
    if draw.law is None:
        parents = listed(Formula(parent.label) for parent in draw.args)
        named = draw.data.words and words_in_terms(draw.data.make, draw.args)
        return named or Text("an outcome that depends on {}", parents)
    return words_of(draw.law)


def setting(*roots: Node | None, describe: Callable[[Node], Text] = law_words) -> Text:
    """The laws of the draws behind some expressions. Those with one law are said together."""
    alike: dict[tuple[str, Any], list[Node]] = {}
    keys: dict[Any, tuple[str, Any]] = {}
    for draw in draws_of(*roots):
        if (law := id(draw.law) if draw.law else draw) not in keys:  # many draws may share a law
            keys[law] = str(describe(draw)), identity(draw.law)
        alike.setdefault(keys[law], []).append(draw)
    told = []
    for (key, _), draws in alike.items():
        names: list[Any] = [Formula(draw.label) for draw in draws]
        names = names if len(names) < 5 else [*names[:2], "…", names[-1]]
        verb = "are each" if draws[1:] else "is"
        if key.startswith("if "):
            verb = "each give:" if draws[1:] else "gives:"
        names[0] = names[0].label.capitalize() if names[0].label[:4] == "the " else names[0]
        told.append(Text("{} {} {}.", listed(names), verb, describe(draws[0])))
    every = [draw for draws in alike.values() for draw in draws]
    if every[1:] and not any(draw.args for draw in every):
        told.append(Text("They are independent."))
    return Text(" ".join("{}" for _ in told), *told)
