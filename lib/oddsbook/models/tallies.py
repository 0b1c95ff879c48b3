"""The multinomial and multivariate hypergeometric laws: distributions of tallies, listed on demand."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any

from flint import fmpz
from sympy import Expr

from ..numbers.limits import OverBudget, spend
from ..numbers.reading import native
from ..numbers.ring import Ring, total
from ..writing.text import Text, counted, listed, name_of
from .dist import Dist, gather, samples
from .order import in_order
from .patterns import Group, Pattern, how_many, patterns
from .tally import Tally

MAX_SIZE = 10_000
MAX_CASES = 300_000
MAX_SYMBOLIC_CASES = 2_000
MAX_SHOWN = 20_000  # tallies that are worth listing just to display the first few
choose = fmpz.bin_uiui  # far quicker than math.comb for large numbers


class Tallies(Dist):
    """The tally of `size` draws, each of which is distributed as `one`.

    `stock` is how many there are of each kind, or None if the draws are independent.
    """

    def __init__(self, one: Dist, size: int, stock: Mapping[Any, int] | None = None) -> None:
        if any(native(kind) is not kind for kind in one):  # a function meets them inside a tally
            plain = gather(zip(map(native, one), one.values(), strict=True), one.decimal)
            plain.faces, one = one.faces, plain
            stock = stock and {native(kind): n for kind, n in stock.items()}
        self.one, self.size, self.stock, self.decimal = one, size, stock, one.decimal
        self.room = stock or dict.fromkeys(one, size)  # the most that there can be of each kind
        self.kinds = {kind: place for place, kind in enumerate(self.room)}

    @cached_property
    def _chances(self) -> dict[Any, Expr]:  # type: ignore[override]
        return dict(self.cases(self.apart()))

    @cached_property
    def example(self) -> Tally:
        """One outcome, found without listing the rest."""
        return self._example([self.group(self.one)], ((0, (self.size,)),) if self.size else ())

    def group(self, kinds: Iterable[Hashable], spread: bool = False) -> Group:
        """These kinds as a group."""
        kinds = tuple(kinds)
        spread = spread and len(kinds) > 1
        return Group(kinds, min(self.held(kinds[:1] if spread else kinds), self.size), spread)

    def apart(self) -> list[Group]:
        """The groups that tell all kinds apart."""
        return [self.group([kind]) for kind in self.one]

    def held(self, kinds: Iterable[Hashable]) -> int:
        """How many things of these kinds there are to deal."""
        return sum(self.room[kind] for kind in kinds)

    def share(self, kinds: Iterable[Hashable]) -> Expr:
        """The chance that one draw is of these kinds."""
        return total(self.one[kind] for kind in kinds)

    def cases(self, groups: Sequence[Group]) -> Iterator[tuple[Tally, Expr]]:
        """For each pattern, one tally that has it, and the pattern's chance."""
        pools = [group.kinds[:1] if group.spread else group.kinds for group in groups]
        shares = [*map(self.share, pools)]
        ring = Ring(shares)
        limit = MAX_SYMBOLIC_CASES if ring.symbols else MAX_CASES
        spend(min(sum(group.slots for group in groups), self.size * len(groups)) * self.size // 4)
        if (count := how_many(groups, self.size)) > limit:
            raise OverBudget(
                f"There are more than {limit:,} tallies to tell apart. Ask about fewer kinds, by "
                "name as in hand['ace'], or draw fewer. You can still simulate."
            )
        spend(count * (20 + self.size // 100))
        if self.stock:
            weights, bottom = [*map(self.held, pools)], choose(self.held(self.one), self.size)
        else:
            weights, bottom = ring.odds(shares)
            bottom **= self.size
        for pattern in patterns(groups, self.size):
            top, left = ring.one, self.size
            for i, parts in pattern:
                top *= _placings(groups[i].slots, parts)
                for n in parts:
                    top *= (
                        choose(weights[i], n) if self.stock else choose(left, n) * weights[i] ** n
                    )
                    left -= n
            yield self._example(groups, pattern), ring.ratio(top, bottom)

    def _example(self, groups: Sequence[Group], pattern: Pattern) -> Tally:
        """A tally with this pattern: each count goes to the next kinds, as far as they have room."""
        counts = {}
        for i, parts in pattern:
            kinds = iter(groups[i].kinds)
            for left in parts:
                while left:
                    kind = next(kinds)
                    counts[kind] = min(left, self.room[kind])
                    left -= counts[kind]
        return Tally(counts, self.kinds)

    def sample(self, rng: Random) -> Tally:
        """One tally, drawn one thing at a time."""
        if self.stock:
            drawn = rng.sample([*self.stock], self.size, counts=self.stock.values())
        else:
            drawn = samples(self.one, rng, self.size)
        return Tally(Counter(sorted(drawn, key=self.kinds.__getitem__)), self.kinds)

    def __getitem__(self, outcome: Any) -> Expr:
        if isinstance(outcome, Mapping):
            counts = {kind: n for kind, n in outcome.items() if n}
            for kind in counts:
                self.example[kind]  # which refuses a misspelling
            outcome = Tally(counts, self.kinds)
        return super().__getitem__(outcome)

    def words(self) -> Text:
        """What is done, as a phrase."""
        if self.stock:
            held = stock_words(self.stock)
            return Text("{} drawn from {}, without putting back", self.size, held)
        trials = counted(self.size, "independent trial")
        return Text("{}, each giving {}", trials, in_words(self.one))

    def _unlisted(self) -> bool:
        return how_many(self.apart(), self.size) > MAX_SHOWN // max(1, self.size // 100)

    def _repr_markdown_(self) -> str:
        if self._unlisted():
            return Text("The tally of {}.", self.words()).render(True)
        return super()._repr_markdown_()

    def __repr__(self) -> str:
        return f"The tally of {self.words()}." if self._unlisted() else super().__repr__()


def _placings(slots: int, parts: tuple[int, ...]) -> int:
    """The ways to say which of so many kinds has each of these counts."""
    ways = 1
    for alike in Counter(parts).values() if slots > 1 else ():
        ways, slots = ways * choose(slots, alike), slots - alike
    return ways


NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905


def amount(count: int, kind: Hashable) -> str:
    """So many of a kind.

    >>> amount(26, "red"), amount(2, 6), amount(0, "ace"), amount(0, "in the box")
    ('26 red', 'two 6s', 'no ace', 'none in the box')
    """
    if isinstance(kind, str) and not kind[:1].isdigit():
        none = "none" if kind.startswith("in ") else "no"
        return f"{count:,} {kind}" if count else f"{none} {kind}"
    number = NUMBERS[count] if count < len(NUMBERS) else f"{count:,}"
    return f"{number} {name_of(kind)}" + ("" if count == 1 else "s")


def _run(outcomes: Collection[Any]) -> str:
    """Three or more whole numbers in a row, as a phrase. For anything else it is empty."""
    numbered = len(outcomes) > 2 and {*map(type, outcomes)} == {int}
    if numbered and max(outcomes) - min(outcomes) + 1 == len(outcomes):
        return f"{min(outcomes)} to {max(outcomes)}"
    return ""


def some_of(outcomes: Collection[Any], word: str = "or") -> str:
    """Outcomes as a short phrase.

    >>> some_of([3, 4, 5, 6]), some_of("ab")
    ('3 to 6', 'a or b')
    """
    return _run(outcomes) or str(listed(map(name_of, in_order(outcomes)), word, 6))


def stock_words(stock: Mapping[Any, int]) -> Text:
    """Things to be dealt or shuffled, as a phrase."""
    sizes = set(stock.values())
    if sizes == {1} and _run(stock):
        return Text("the numbers {}", _run(stock))
    if sizes == {1}:
        return Text("{} different things", len(stock)) if len(stock) > 6 else listed(stock)
    if len(sizes) == 1 and len(stock) > 4:
        return Text("{} each of {} kinds", *sizes, len(stock))
    return listed(amount(n, kind) for kind, n in stock.items())


def in_words(dist: Dist) -> Text:
    """A distribution as a phrase."""
    if isinstance(dist, Tallies):
        return dist.words()
    if len(set(dist.values())) == 1:
        return Text("{} with equal chances" if len(dist) > 1 else "always {}", some_of(dist))
    return listed((Text("{} with chance {}", name_of(o), c) for o, c in dist.items()), "or", 6)
