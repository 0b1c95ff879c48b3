"""A probability distribution with exact chances."""

import numbers
from collections import Counter
from collections.abc import (
    Callable,
    Collection,
    Hashable,
    ItemsView,
    Iterable,
    Iterator,
    Mapping,
    Sized,
    ValuesView,
)
from contextlib import nullcontext
from functools import cached_property, partial
from itertools import accumulate, compress, islice, pairwise
from math import isclose
from random import Random
from typing import Any

from sympy import Expr, Rational, S

from ..numbers.decimals import decimal, is_long, size
from ..numbers.limits import TooLarge
from ..numbers.reading import chance, exact, is_decimal, quoted, whole
from ..numbers.ring import same, tidy, total
from ..writing.derivation import Table
from ..writing.maths import plain
from ..writing.pictures import Bars
from ..writing.text import approx, name_of, names_of
from .calling import USE_THEN, Slip, as_truth, call, deterministic
from .intake.chances import checked, number_in, unwrapped
from .order import in_order
from .outcomes import Special
from .progress import progress
from .purity import watches
from .reach import Reach
from .simulation import Simulation
from .spelling import check_words
from .tally import Tally, applied
from .undrawn import DRAW_IT, Undrawn, never_an_outcome

MAX_OUTCOMES = 1_000_000
MAX_WAYS = 10_000_000  # through two stages
MAX_ROWS = 24


def hashable(value: Any, what: str) -> Any:
    """The value, if it can be an outcome or a state."""
    if isinstance(value, Undrawn) and not isinstance(value, Dist):
        raise ValueError(f"{what} is a law where one outcome is needed: {DRAW_IT}.")
    try:
        hash(value)
    except TypeError:
        raise ValueError(
            f"{what} is {quoted(value)}, which can be changed in place, so write a tuple for a "
            "list or dict, and a frozenset for a set."
        ) from None
    return value


def _equally_likely(given: Any, staged: bool = False) -> dict[Hashable, Expr]:
    if not isinstance(given, Iterable):
        raise ValueError(f"A Dist needs a dict of chances or a list, but got {quoted(given)}.")
    items = list(islice(given, MAX_OUTCOMES + 1))
    if not 1 <= len(items) <= MAX_OUTCOMES:
        raise ValueError(f"A Dist needs from 1 to {MAX_OUTCOMES:,} outcomes.")
    if isinstance(given, set | frozenset):
        items.sort(key=name_of)
    if all(isinstance(item, tuple | list) and len(item) == 2 for item in items):
        try:
            chances = [chance(second) for _, second in items]
        except ValueError:
            chances = []
        names = {first for first, _ in items if isinstance(first, str)}
        labelled = not staged and len(names) == len(items) and total(chances) == 1
        if labelled or not all(c.is_Integer for c in chances):
            raise ValueError(
                "These look like (outcome, chance) pairs, so give them as a dict, "
                "such as {'H': 0.9, 'T': 0.1}."
            )
    counts = Counter(hashable(item, "An outcome") for item in items)
    shares = {count: Rational(count, len(items)) for count in set(counts.values())}
    return {item: shares[count] for item, count in counts.items()}


def following(result: Any) -> "Dist":
    """What `then`'s function gave, as the chances of what follows."""
    if isinstance(result, Dist):
        return result
    if isinstance(result, Undrawn):
        raise ValueError(f"{DRAW_IT}.")
    if result is None:
        raise ValueError("it must return what follows, so put in a return.")
    if callable(result):
        raise ValueError("call it, as in die().")
    if not isinstance(result, Iterable) or (isinstance(result, str) and len(result) == 1):
        return gather([(result, S.One)])
    if isinstance(result, str | tuple | frozenset):
        shown = quoted(result)
        raise ValueError(
            f"for that one outcome write [{shown}] or use map, and for its parts, equally likely, "
            f"write Dist({shown})."
        )
    result = unwrapped(result)
    if isinstance(result, Mapping):
        return Dist(result)
    equal = Dist.__new__(Dist)
    equal._chances = _equally_likely(result, staged=True)
    return equal


def _results(
    f: Any, verb: str, outcomes: Collection[Any], read: Callable[[Any], Any]
) -> dict[Any, Any]:
    """What the function that was given to a method says for each outcome, once it is `read`."""
    if not callable(f):
        raise ValueError(
            f"{verb} needs a function, such as lambda outcome: ..., but got {quoted(f)}."
        )
    what, found = f"The function given to {verb}", {}
    ask = partial(call, f, what)
    ask = partial(applied, ask, Reach(f)) if Tally in map(type, outcomes) else ask
    # Inside a rule, or any other function that is being listed, that one's watch covers this too.
    with deterministic(f, what) if watches.get() is None else nullcontext():
        for outcome in progress(outcomes, "Outcomes", len(outcomes)):
            result = ask(outcome)
            try:
                found[outcome] = read(result)
            except (Slip, TooLarge):
                raise
            except ValueError as error:
                raise Slip(f"For {quoted(outcome)}, {verb} got {quoted(result)}: {error}") from None
    check_words(f, [outcomes])
    return found


def has_decimals(chances: Mapping[Any, Any]) -> bool:
    """Whether any of these chances was given as a decimal or a percentage."""
    if isinstance(chances, Dist):
        return chances.decimal
    return any(map(is_decimal, chances.values()))


@never_an_outcome
class Dist(Mapping[Any, Expr], Undrawn):
    """Outcomes and their chances, from a dict or from equally likely things.

    >>> Dist("ABB")
    Dist({'A': 1/3, 'B': 2/3})
    >>> die().given(lambda n: n > 3).prob(lambda n: n % 2 == 0)
    2/3
    """

    decimal = False  # whether the chances came as decimals or percentages
    mentioned: Collection[Any] = ()  # outcomes that were given, even with chance 0
    faces = 0  # how many equally likely things it was made from, with alike ones told apart
    word = ""  # what it was made from, if that was the letters of a word
    _is_key = False  # as a belief is that serves as a state, and so is compared with the others

    def __init__(self, outcomes: Mapping[Any, Any] | Iterable[Any]) -> None:
        outcomes = unwrapped(outcomes)
        if isinstance(outcomes, Mapping):
            pairs = zip(outcomes, checked(outcomes), strict=True)
            self._chances = {outcome: c for outcome, c in pairs if c is not S.Zero}
            self.decimal, self.mentioned = has_decimals(outcomes), tuple(outcomes)
        else:
            self._chances = _equally_likely(outcomes)
            self.faces = len(outcomes) if isinstance(outcomes, Sized) else 0
            self.word = outcomes if isinstance(outcomes, str) else ""

    def __getitem__(self, outcome: Any) -> Expr:
        found = self._chances.get(outcome, S.Zero)
        if found is S.Zero and isinstance(outcome, numbers.Real | Expr):
            number = number_in(outcome)
            if number is not None:
                return self._by_number.get(number) or self._chances.get(number, S.Zero)
        return found

    @cached_property
    def _by_number(self) -> dict[Any, Expr]:
        """The chances of floats and fractions by what they mean: 0.5 and 1/2 are different keys."""
        unusual = (o for o in self if type(o) is not int and isinstance(o, numbers.Real))
        return gather((number_in(outcome), self._chances[outcome]) for outcome in unusual)._chances

    def __contains__(self, outcome: object) -> bool:
        return self[outcome] is not S.Zero

    def __iter__(self) -> Iterator[Any]:
        return iter(self._chances)

    def __len__(self) -> int:
        return len(self._chances)

    def __bool__(self) -> bool:
        return True  # it is never empty, so a law that is listed on demand need not be

    def get(self, outcome: Any, default: Any = None) -> Any:
        return self[outcome] or default

    def values(self) -> ValuesView[Expr]:
        return self._chances.values()

    def items(self) -> ItemsView[Any, Expr]:
        return self._chances.items()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Mapping):
            return NotImplemented
        if isinstance(other, Dist) and self._chances == other._chances:
            return True
        try:
            own = self._chances.get
            return all(same(own(key, S.Zero), exact(other.get(key, 0))) for key in {*self, *other})
        except ValueError:
            return False

    def __hash__(self) -> int:
        self._is_key = True
        return hash(frozenset(self._chances))

    def _is_taken_for(self, other: Any) -> bool:
        return isinstance(other, numbers.Real | str | tuple) and not self._is_key and other in self

    def _within(self, event: Callable[[Any], Any], verb: str) -> list[tuple[Any, Expr]]:
        truth = partial(as_truth, what=f"The function given to {verb}", function=event)
        return list(compress(self.items(), _results(event, verb, self, truth).values()))

    def prob(self, event: Callable[[Any], Any]) -> Expr:
        """The chance that `event(outcome)` is true."""
        return total(c for _, c in self._within(event, "prob"))

    def given(self, event: Callable[[Any], Any]) -> "Dist":
        """The chances once you know that `event(outcome)` is true."""
        kept = self._within(event, "given")
        if not kept:
            raise ValueError("That event cannot happen, so give one with a chance above 0.")
        share = total(c for _, c in kept)
        return gather([(outcome, tidy(c / share)) for outcome, c in kept], self.decimal)

    def map(self, f: Callable[[Any], Any]) -> "Dist":
        """The distribution of `f(outcome)`. `NEVER`, `TIE` and `PASS` stay as they are."""

        def renamed(result: Any) -> Hashable:
            # A plain Dist may be a belief, and so one outcome.
            if isinstance(result, dict | Dist) and type(result) is not Dist:
                raise ValueError("that is a dict of chances, so use then rather than map.")
            return hashable(result, "that")

        names = _results(f, "map", self._ordinary, renamed)
        return untwinned(gather(((names.get(o, o), c) for o, c in self.items()), self.decimal))

    @property
    def _ordinary(self) -> list[Any]:
        return [outcome for outcome in self if type(outcome) is not Special]

    def then(self, f: Callable[[Any], Mapping[Any, Any] | Iterable[Any]]) -> "Dist":
        """A second stage: `f(outcome)` is the `Dist` of what follows each outcome.

        >>> die(2).then(lambda first: die(2).map(lambda second: first + second))
        Dist({2: 1/4, 3: 1/2, 4: 1/4})
        """
        reached: set[Hashable] = set()
        ways = 0

        def counted(result: Any) -> Dist:
            """Too many are refused before any arithmetic is done."""
            nonlocal ways
            stage = following(result)
            ways += len(stage)
            reached.update(stage)
            if len(reached) > MAX_OUTCOMES or ways > MAX_WAYS:
                raise TooLarge(
                    f"These two stages have more than {MAX_OUTCOMES:,} outcomes, or {MAX_WAYS:,} "
                    "ways to reach them: keep in an outcome only what the question needs, such as "
                    "a total."
                )
            return stage

        stages = _results(f, "then", self._ordinary, counted)
        pairs = (
            (later, tidy(c * d))
            for o, c in self.items()
            for later, d in stages.get(o, {o: 1}).items()
        )
        decimal = self.decimal or any(stage.decimal for stage in stages.values())
        return untwinned(gather(pairs, decimal))

    def mean(self) -> Expr:
        """The average outcome, each weighted by its chance."""
        for outcome in self:
            if isinstance(outcome, Dist):
                raise ValueError(f"The outcome {quoted(outcome)} has no one value: {USE_THEN}.")
            if not isinstance(outcome, numbers.Real | Expr):
                raise ValueError(
                    f"The outcome {quoted(outcome)} is not a number, so there is no mean: "
                    "leave it out with given, or turn outcomes into numbers with map."
                )
        return total(exact(outcome) * c for outcome, c in self.items())

    @cached_property
    def _cumulative(self) -> tuple[list[Any], list[float]]:
        if symbols := [c for c in self.values() if c.free_symbols]:
            raise ValueError(f"A simulation needs numbers, so put one in for {plain(symbols[0])}.")
        shares = (c.p / c.q if c.is_Rational else float(c) for c in self.values())
        return list(self), list(accumulate(shares))

    def sample(self, rng: Random) -> Any:
        """One outcome, drawn with a `random.Random`."""
        return samples(self, rng, 1)[0]

    def simulate(self, games: int = 10_000, seed: int | None = None) -> Simulation:
        """Draw many outcomes, and set their frequencies beside the chances."""
        return Simulation.of(self.sample, self, games, seed)

    def picture(self) -> Bars:
        """The chances as bars."""
        likeliest = max(self, key=lambda o: self[o] if self[o].is_number else 0)
        return Bars(
            f"No outcome is likelier than {name_of(likeliest)}",
            {o: self[o] for o in in_order(self)},
        )

    def table(self, heading: str = "outcome") -> Table:
        """The chances as a table, with decimals."""
        outcomes = in_order(self)
        shown = outcomes[: MAX_ROWS - 1 if len(self) > MAX_ROWS else MAX_ROWS]
        rows = [(name, self[o]) for name, o in zip(names_of(shown), shown, strict=True)]
        if len(shown) < len(self):
            rest = total(self[outcome] for outcome in outcomes[len(shown) :])
            rows.append((f"{len(self) - len(shown):,} others", rest))
        if any(c.free_symbols for _, c in rows):
            return Table([heading, "chance"], rows)
        cells = [(name, size(c) if is_long(c) else c, decimal(c)) for name, c in rows]
        return Table([heading, "chance", "as a decimal"], cells)

    def _repr_markdown_(self) -> str:
        return self.table().render(True)

    def __repr__(self) -> str:
        entries = [
            f"{name_of(o) if isinstance(o, frozenset) else repr(o)}: "
            f"{approx(c) if is_long(c) else plain(c)}"
            for o, c in islice(self.items(), 100)
        ]
        return "Dist({" + ", ".join(entries + ["..."] * (len(self) > 100)) + "})"


def gather(pairs: Iterable[tuple[Any, Expr]], decimal: bool = False) -> Dist:
    """A `Dist` from exact chances that are known to add up to 1; repeats add."""
    groups: dict[Hashable, list[Expr]] = {}
    for outcome, c in pairs:
        try:
            groups[outcome].append(c)
        except (KeyError, TypeError):
            groups[hashable(outcome, "An outcome")] = [c]
    sums = ((o, cs[0] if len(cs) == 1 else total(cs)) for o, cs in groups.items())
    dist = Dist.__new__(Dist)
    dist._chances = {outcome: c for outcome, c in sums if c is not S.Zero}
    dist.decimal, dist.mentioned = decimal, groups.keys() - dist._chances.keys()
    return dist


def untwinned(law: Dist) -> Dist:
    """A law in which floats that mean one number, as 0.3 and 0.1 + 0.2 do, are one outcome."""
    floats = sorted(o for o in law if type(o) is float)
    plainly = {
        x: float(exact(x))
        for pair in pairwise(floats)
        if isclose(*pair, rel_tol=1e-12)
        for x in pair
    }
    return gather(((plainly.get(o, o), c) for o, c in law.items()), law.decimal) if plainly else law


def samples(dist: Dist, rng: Random, count: int) -> list[Any]:
    """So many independent outcomes."""
    outcomes, marks = dist._cumulative
    return rng.choices(outcomes, cum_weights=marks, k=count)


def coin(p: Any = "1/2") -> Dist:
    """A coin that shows "H" with chance p, and otherwise "T".

    >>> coin("60%")
    Dist({'H': 3/5, 'T': 2/5})
    """
    heads = chance(p, "The chance of heads")
    return gather([("H", heads), ("T", tidy(1 - heads))], is_decimal(p))


def die(sides: int = 6) -> Dist:
    """A fair die with faces from 1.

    >>> die().mean()
    7/2
    """
    return Dist(range(1, 1 + whole(sides, "The number of sides", 1, MAX_OUTCOMES)))
