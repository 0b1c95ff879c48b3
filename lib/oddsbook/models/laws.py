"""Laws that are given by formulas, and those that count: binomial, Poisson and geometric.

A law gives the formulas that it has as written arithmetic, so that a rule can show them with the
numbers put in. Its parameters may be symbols, which stand for variables that it depends on.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from math import floor, log
from random import Random
from typing import Any

from sympy import Expr, S, exp, oo

from ..numbers.limits import OverBudget, spend
from ..numbers.ring import Ring, is_irrational, tidy, total
from ..writing.maths import About, Binomial, Exp, Factorial, Minus, Named, Over, Power, Times
from ..writing.text import Shown, Text, listed
from .dist import Dist
from .slips import Slip
from .tallies import MAX_SIZE, Tallies, in_words, stock_words
from .tally import Tally
from .undrawn import Undrawn, never_an_outcome

UNWIELDY = 15  # characters, past which an irrational chance is rounded in a formula


class Parameter(Named):
    """A symbol that stands for a variable's value, while a question is worked out for any value."""


class Unlisted(OverBudget):
    """Of a law, only the mean and the variance are known, or within reach."""

    specific = True


class Described(Shown, Undrawn):
    """A law that is shown in words, since it is not a list of outcomes."""

    phrase: str  # what completes "X is ...", with a field for each parameter
    decimal = False  # whether its parameters came as decimals

    def words(self) -> Text:
        return Text(self.phrase, **vars(self))

    def render(self, markdown: bool) -> str:
        return Text("A law that is {}.", self.words()).render(markdown)


class Law(Described):
    """How likely the values of a number are. A subclass supplies the formulas that it has."""

    support = -oo, oo  # the least and the greatest value
    why: Any = None  # where its formula for a chance comes from
    named: Any = ()  # if it has `moments`, a sentence that gives the formula for each

    def __bool__(self) -> bool:
        return True  # even if it is also a `Dist`, which would be listed to find its length

    def moments(self) -> tuple[Expr, Expr]:
        """The mean and the variance, as written."""
        raise NotImplementedError

    def never_negative(self) -> tuple[Expr, ...]:
        """What its parameters must keep from falling below 0: by default, each of them."""
        return tuple(value for value in vars(self).values() if isinstance(value, Expr))

    def mean(self) -> Expr:
        """The average value."""
        return tidy(self.moments()[0].doit())

    def sample(self, rng: Random) -> Any:
        """One value, drawn with a `random.Random`."""
        raise ValueError("A mean and a variance are not enough to simulate, so give a whole law.")

    @property
    def example(self) -> Any:
        """One value that it can take, and not one at an end."""
        low, high = self.support
        if low == -oo:
            return S.One if high == oo else high - 1
        return low + 1 if high == oo else (4 * low + 3 * high) / 7


class Counts(Law):
    """A law on whole numbers."""

    def mass(self, k: int) -> Expr:
        """The chance of exactly k, as written."""
        raise NotImplementedError

    def mass_of(self, values: set[int]) -> Expr:
        """The chance of any of these values."""
        spend(len(values) * (300 + max(values)))
        return total(self.mass(k).doit() for k in values)

    def check_size(self) -> None:
        """Refuse to go through the values of a count that is too large for that."""
        size = S(getattr(self, "n", getattr(self, "rate", 0)))
        if size.is_number and size > MAX_SIZE:
            raise Unlisted(
                f"Exact chances and simulations are for at most {MAX_SIZE:,} tries, or a mean as "
                "large, so ask for Chance(...).approximate() or, if successes are rare, use poisson."
            )

    @property
    def example(self) -> int:
        low, high = self.support
        return int(low) + (low != high)


def power(base: Any, exponent: Any) -> list[Expr]:
    """A power as factors: none for an exponent of 0, and the bare base for 1."""
    return [] if exponent == 0 else [Times(base) if exponent == 1 else Power(base, exponent)]


def number(value: Expr) -> float:
    """A parameter as a simulation or a picture needs it."""
    for symbol in sorted(value.free_symbols, key=str):
        raise ValueError(f"A simulation or a picture needs numbers, so put one in for {symbol}.")
    return float(value.p / value.q if value.is_Rational else value)  # SymPy's is slow if it is long


class BinomialLaw(Counts, Dist):
    """The successes in n independent tries. It is also a `Dist`, listed only when it must be."""

    why = Text(
        "For exactly $k$ successes, choose which $k$ trials they are, and multiply the trials' chances."
    )
    named = (
        "For $n$ trials with chance $p$, the mean is $np$.",
        "For $n$ trials with chance $p$, the variance is $np(1 - p)$.",
    )

    def __init__(self, n: Any, p: Expr) -> None:
        self.n, self.p, self.q, self.support = n, p, tidy(1 - p), (S.Zero, S(n))

    @cached_property
    def _chances(self) -> dict[Any, Expr]:  # type: ignore[override]
        if type(self.n) is not int:
            raise OverBudget("A number of tries that is a symbol cannot be listed, so put one in.")
        self.check_size()
        ring = Ring([self.p, self.q])
        (hit, miss), bottom = ring.odds([self.p, self.q])
        spend(self.n * (self.n * len(str(bottom)) // 1000) ** 2 // 5)  # to reduce long fractions
        chances, ways = {}, 1
        for k in range(self.n + 1):
            chances[k] = ring.ratio(ways * hit**k * miss ** (self.n - k), bottom**self.n)
            ways = ways * (self.n - k) // (k + 1)
        return {k: chance for k, chance in chances.items() if chance != 0}

    def words(self) -> Text:
        trials = "one trial with chance {1}" if self.n == 1 else "{0} trials with chance {1} each"
        return Text("binomial, the successes in " + trials, self.n, self.p)

    def moments(self) -> tuple[Expr, Expr]:
        return Times(self.n, self.p), Times(self.n, self.p, self.q)

    def mass(self, k: int) -> Expr:
        orders = [] if k in (0, self.n) else [Binomial(self.n, k)]
        rough = self.p.is_number and is_irrational(self.p) and len(str(self.p)) > UNWIELDY
        p, q = (About(c) if rough else c for c in (self.p, self.q))
        return Times(*orders, *power(p, k), *power(q, self.n - k))

    def mass_of(self, values: set[int]) -> Expr:
        """By Horner's rule in the chance of a miss, with one division at the end."""
        if is_irrational(self.p):  # multiplied out, it would be huge terms that nearly cancel
            return super().mass_of(values)
        ring = Ring([self.p, self.q])
        (hit, miss), bottom = ring.odds([self.p, self.q])
        spend(self.n**2 * (1 if ring.symbols else len(str(bottom)) / 1000))
        top, ways = 0, ring.one
        for k in range(self.n + 1):
            top = top * miss + ways * int(k in values)
            ways = ways * hit * (self.n - k) // (k + 1)
        return ring.ratio(top, bottom**self.n)

    def sample(self, rng: Random) -> int:
        self.check_size()
        p = number(self.p)
        return sum(rng.random() < p for _ in range(self.n))


@never_an_outcome
@dataclass(frozen=True, repr=False)
class Poisson(Counts):
    """The number of rare, independent things that happen."""

    rate: Expr
    phrase = "Poisson with mean {rate}"
    support = S.Zero, oo
    why = Text("A Poisson count with mean $m$ is $k$ with chance $e^{-m} m^k/k!$.")
    named = "", "A Poisson variance is the same as the mean."

    def moments(self) -> tuple[Expr, Expr]:
        return self.rate, self.rate

    def mass(self, k: int) -> Expr:
        return Times(Exp(-self.rate), *[self.ways(k)] * (k > 0))

    def ways(self, k: int) -> Expr:
        """The factor of the chance that varies with k."""
        return self.rate**k if k < 2 else Over(Power(self.rate, k), Factorial(k))

    def all_ways(self, values: set[int]) -> Expr:
        """The sum of some values' `ways`, by Horner's rule, with one division at the end."""
        ring = Ring([self.rate])
        (p, q), top, bottom = ring.fraction(self.rate), 0, ring.one
        for k in range(max(values), -1, -1):
            spend(100 + k // 20)
            bottom *= q * (k + 1)
            top = top * p + bottom * int(k in values)
        return ring.ratio(top, bottom)

    def generating(self, z: Expr) -> Expr:
        """The mean of z to the power of the count."""
        return exp(self.rate * (z - 1))

    def sample(self, rng: Random) -> int:
        self.check_size()
        count, left = 0, number(self.rate)
        while (left := left - rng.expovariate(1)) > 0:
            count += 1
        return count


@never_an_outcome
@dataclass(frozen=True, repr=False)
class Pascal(Counts):
    """The tries up to and including the r-th success: a negative binomial law."""

    p: Expr
    r: int = 1
    phrase = "the tries up to success number {r}, with chance {p} each"
    why = Text(
        "It is $k$ when try $k$ succeeds, and the other successes are among the $k - 1$ before."
    )

    @property
    def support(self) -> tuple[Expr, Expr]:  # type: ignore[override]
        return S(self.r), oo

    def never_negative(self) -> tuple[Expr, ...]:
        return self.p, 1 - self.p

    def mass(self, k: int) -> Expr:
        orders = [Binomial(k - 1, self.r - 1)] * (self.r > 1)
        return Times(*orders, *power(tidy(1 - self.p), k - self.r), *power(self.p, self.r))


class Geometric(Pascal):
    """The tries up to and including the first success."""

    phrase = "geometric, the tries up to the first success, with chance {p} each"
    why = Text(
        "The first success comes at try $k$ when the $k - 1$ before it fail, and then it succeeds."
    )
    named = (
        "With chance $p$ at each try, the mean wait is $1/p$.",
        "With chance $p$ at each try, the variance of the wait is $(1 - p)/p^2$.",
    )

    def moments(self) -> tuple[Expr, Expr]:
        return Over(1, self.p), Over(Minus(1, self.p), Power(self.p, 2))

    def generating(self, z: Expr) -> Expr:
        """The mean of z to the power of the count."""
        return self.p * z / (1 - (1 - self.p) * z)

    def sample(self, rng: Random) -> int:
        return 1 + floor(log(1 - rng.random()) / log(1 - number(self.p)))


@dataclass(frozen=True, repr=False)
class Repeats(Described):
    """The tally of `size` independent draws from a law that cannot be listed."""

    one: Any
    size: Any
    stock = None

    @property
    def decimal(self) -> bool:  # type: ignore[override]
        return self.one.decimal

    def words(self) -> Text:
        return Text("{} independent draws, each {}", self.size, words_of(self.one))

    def sample(self, rng: Random) -> Tally:
        counts = Counter(self.one.sample(rng) for _ in range(self.size))
        return Tally(counts, counts)

    @property
    def example(self) -> Tally:
        one = example_of(self.one)
        return Tally({one: self.size if type(self.size) is int else 1}, [one])


@never_an_outcome
class Shuffle(Described):
    """Some things in an order, with every order equally likely. `stock` counts each kind."""

    def __init__(self, stock: Mapping[Any, int]) -> None:
        self.stock = {thing: n for thing, n in stock.items() if n}
        self.example = tuple(Counter(self.stock).elements())
        self.size = len(self.example)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Shuffle) and self.stock == other.stock

    def __hash__(self) -> int:
        return self.size

    def words(self) -> Text:
        return Text("a random order of {}", stock_words(self.stock))

    def sample(self, rng: Random) -> tuple[Any, ...]:
        return tuple(rng.sample(self.example, self.size))


@dataclass(frozen=True, repr=False)
class Dependent:
    """A law that `make` gives from the values of some variables."""

    make: Callable[..., Any]
    parents: tuple[Any, ...]
    words: Text | None = None

    def __hash__(self) -> int:  # so that it is never taken for an outcome
        raise Slip(
            "A law with a variable in it must be drawn first, as in variable('K', poisson(R))."
        )

    def __repr__(self) -> str:
        return f"A law that depends on {listed(self.parents)}."


def identity(law: Any) -> Any:
    """Equal for two laws only if they are the same. It lists nothing that is not listed already."""
    if isinstance(law, Tallies | Shuffle):
        return (
            type(law),
            law.size,
            frozenset((law.stock or {}).items()) or identity(getattr(law, "one", None)),
        )
    return (law.n, law.p) if isinstance(law, BinomialLaw) else law


def never_negative(law: Any) -> Iterable[Any]:
    """The formulas in a law's parameters that must not be below 0."""
    if isinstance(law, Repeats | Tallies):
        return law.size, *never_negative(law.one)
    return law.never_negative() if isinstance(law, Law) else law.values()


def example_of(law: Any) -> Any:
    """One outcome of any law."""
    return law.example if hasattr(law, "example") else next(iter(law))


def words_of(law: Any) -> Text:
    """Any law, as a phrase."""
    return law.words() if hasattr(law, "words") else in_words(law)
