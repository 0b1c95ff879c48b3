"""One tally, a multiset: how many there are of each kind, and nothing of their order."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from math import comb, isclose, prod
from random import Random
from typing import Any, TypeVar

from sympy.utilities.iterables import multiset_permutations

from ..numbers.reading import quoted
from ..writing.text import name_of
from .patterns import multinomial
from .reach import Reach
from .slips import Slip
from .spelling import check_spelling

T = TypeVar("T", bound="Tally")
ORDERED_DRAWS = 120_000  # over all of a model's tallies, the draws that are tried in other orders
NO_ORDER = (
    "A tally holds only how many there are of each kind, and not their order. If the order "
    "matters, give each draw a stage, as in Experiment(first=die(), second=die())."
)


class Tally(Mapping[Any, int]):
    """A read-only `Counter`. It holds the kinds that came up, the commonest first.

    `kinds` are all that could have come up, against which a name is checked for spelling.

    >>> hand = Tally({"red": 3}, ["red", "black"])
    >>> hand["red"], hand["black"], hand == {"red": 3, "black": 0}
    (3, 0, True)
    """

    def __init__(self, counts: Mapping[Any, int], kinds: Collection[Hashable]) -> None:
        self._counts, self.kinds = counts, kinds
        self.looped = self.ordered = False  # whether a loop met its kinds; whether an order showed

    def recast(self, kind: type[T]) -> T:
        """The same counts, as a tally that behaves differently."""
        return kind(self._counts, self.kinds)

    def count(self, kind: Any) -> int:
        """How many there are of a kind, as a list would say."""
        check_spelling(kind, self.kinds, "There is no kind {} to count")
        return self._counts.get(kind, 0)

    def __getitem__(self, kind: Any) -> int:
        place = type(kind) is int and kind <= 0 and kind not in self.kinds and len(self.kinds) > 1
        if place or isinstance(kind, slice):
            raise Slip(f"There is no kind {kind} to count. {NO_ORDER}")
        return self.count(kind)

    def _is_sequence(self, thing: Any) -> bool:
        """Whether this is several draws in a row, such as "HH"."""
        several = isinstance(thing, str | tuple | list) and len(thing) > 1
        return several and all(any(each == kind for kind in self.kinds) for each in thing)

    def __contains__(self, kind: object) -> bool:
        if kind not in self.kinds and self._is_sequence(kind):
            raise Slip(f"There is no kind {quoted(kind)} to look for. {NO_ORDER}")
        return self.count(kind) > 0

    def get(self, kind: Any, default: Any = None) -> Any:
        return self.count(kind) or default

    def __iter__(self) -> Iterator[Any]:
        self.looped = True
        return iter(self.keys())

    def keys(self) -> Any:
        """Each kind that came up, once."""
        return dict(self.items()).keys()

    def items(self) -> Any:
        """Each kind that came up, with its count."""
        self.ordered |= len(set(self._counts.values())) < len(self._counts)
        return dict(sorted(self._counts.items(), key=lambda item: -item[1])).items()

    def __len__(self) -> int:
        return len(self._counts)

    def values(self) -> Any:
        """The counts, from the largest down."""
        return sorted(self._counts.values(), reverse=True)

    def total(self) -> int:
        """The sum of the counts."""
        return sum(self._counts.values())

    def elements(self) -> Iterator[Any]:
        """Each kind, as many times as it came up."""
        self.ordered |= len(self._counts) > 1
        return (kind for kind, count in self.items() for _ in range(count))

    def most_common(self, n: int | None = None) -> list[tuple[Any, int]]:
        """The n commonest kinds, or all, with their counts."""
        return list(self.items())[:n]

    def __add__(self, other: Mapping[Any, int]) -> Counter[Any]:
        return Counter(self) + Counter(other)

    __radd__ = __add__

    def __sub__(self, other: Mapping[Any, int]) -> Counter[Any]:
        return Counter(self) - Counter(other)

    def __rsub__(self, other: Mapping[Any, int]) -> Counter[Any]:
        return Counter(other) - Counter(self)

    def __eq__(self, other: object) -> bool:
        if self._is_sequence(other) and len(other) == self.total():  # type: ignore[arg-type]
            raise Slip(f"A tally is never {quoted(other)}. {NO_ORDER}")
        if not isinstance(other, Mapping):
            return NotImplemented
        same = all(self.count(kind) == count for kind, count in other.items())
        return same and self.total() == sum(other.values())

    def __hash__(self) -> int:
        return hash(frozenset(self._counts.items()))

    def __repr__(self) -> str:
        return repr(dict(self._counts))

    def __str__(self) -> str:
        entries = (f"{name_of(kind)}: {count}" for kind, count in self._counts.items())
        return "{" + ", ".join(entries) + "}"


class _Listed(Tally):
    """A tally as one who takes it for a list expects it: a loop meets every draw."""

    @cached_property
    def uncounted(self) -> set[Any]:
        return set(self._counts)

    def __iter__(self) -> Iterator[Any]:
        return self.elements()

    def count(self, kind: Any) -> int:
        self.uncounted.discard(kind)
        return super().count(kind)

    def __contains__(self, kind: object) -> bool:
        return kind in self._counts


class _InOrder(Tally):
    """A tally whose draws came in some one order."""

    def __init__(self, draws: Sequence[Any], kinds: Collection[Hashable]) -> None:
        super().__init__(Counter(draws), kinds)
        self._draws = draws

    def elements(self) -> Iterator[Any]:
        return iter(self._draws)


def _other_orders(tally: Tally, among: Sequence[Tally], reach: Reach) -> Iterator[Tally]:
    """Every order of the draws or, where those are too many, any that a function holds and a sample.

    The tries are shared out over every combination of the tallies that it is `among`.
    """
    kinds, size = list(tally.keys()), tally.total()
    places = [i for i, count in enumerate(tally.values()) for _ in range(count)]
    cases = prod(comb(t.total() + max(len(t.kinds or t._counts), 1) - 1, t.total()) for t in among)
    tries = max(ORDERED_DRAWS // cases // size, 2)
    if multinomial(tally.values()) <= tries:
        orders = multiset_permutations(places)
    else:
        rng = Random(size)
        for held in reach.sequences:
            first = [kinds[kinds.index(each)] for each in held if each in kinds]
            if len(first) == len(held) and Counter(first) <= Counter(tally):
                yield _InOrder([*first, *(tally - Counter(first)).elements()], tally.kinds)
        orders = (rng.sample(places, size) if i else places[::-1] for i in range(tries))
    yield from (_InOrder([kinds[i] for i in order], tally.kinds) for order in orders)


def applied(function: Callable[..., Any], reach: Reach, *outcomes: Any) -> Any:
    """A reader's function of some outcomes, refused if it takes a tally for a list of draws."""
    tallies = [outcome for outcome in outcomes if isinstance(outcome, Tally)]
    if not tallies:
        return function(*outcomes)
    for tally in tallies:
        tally.looped = tally.ordered = False
    result = function(*outcomes)
    result = list(result) if isinstance(result, Iterator) else result

    def differs(tally: Tally, other: Tally) -> bool:
        with suppress(Exception):
            found = function(*(other if each is tally else each for each in outcomes))
            if isinstance(result, float):  # which may have been rounded otherwise
                scale = max((abs(kind) for kind in tally.kinds if type(kind) is float), default=1)
                return not isclose(found, result, abs_tol=1e-12 * scale)
            return bool(_comparable(found) != _comparable(result))
        return False

    for tally in tallies:
        as_list = tally.recast(_Listed)
        if (
            tally.looped
            and differs(tally, as_list)
            and as_list.uncounted
            and max(tally.values()) > 1
        ):
            raise Slip(
                f"The function goes through the tally {tally}, and its result depends on "
                "whether repeats count. Say which: .elements() gives every draw, as in "
                "sum(dice.elements()), and .keys() gives each kind once."
            )
        if tally.ordered and any(
            differs(tally, other) for other in _other_orders(tally, tallies, reach)
        ):
            raise Slip(f"For {tally}, the result depends on the order of the draws. {NO_ORDER}")
    return result


def _comparable(result: Any) -> Any:
    """A list stands for equally likely things, in any order."""
    return Counter(result) if isinstance(result, list | Iterator) else result
