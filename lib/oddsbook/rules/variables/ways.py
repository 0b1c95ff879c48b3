"""One pattern of a tally: its name, and its count or chance written with binomial coefficients."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, starmap
from typing import Any

from sympy import Expr

from ...models.laws import power
from ...models.patterns import Group, Pattern, pattern_of
from ...models.tallies import NUMBERS, Tallies, amount, some_of
from ...numbers.decimals import LONG
from ...writing.maths import Binomial, Over, Times
from ...writing.text import Text, counted, listed, name_of

MAX_COMPARED = 40_000  # tallies times pairs of kinds, when looking for kinds that act as one
MAX_SPELT = 6  # the most draws that are named one by one
MATCHED = ("kind", "rank")  # which alone make what a card player calls a pair
SETS = {1: "single", 2: "pair", 3: "triple"}


def falling(n: int, k: int) -> Expr:
    """The ways to pick k different things from n, in order."""
    return Times(*range(n, n - k, -1))


@dataclass(frozen=True)
class View:
    """Tallies, seen through some groups of kinds."""

    tallies: Tallies
    groups: Sequence[Group]
    always: bool = False  # whether to count, even where chances would be more natural
    noun: str = "kind"

    @cached_property
    def _places(self) -> dict[Hashable, int]:
        return {kind: i for i, group in enumerate(self.groups) for kind in group.kinds}

    def pattern(self, tally: Any) -> Pattern:
        return pattern_of(tally, self.groups, self._places)

    def sort(self, results: Iterable[tuple[Any, Any]]) -> dict[Pattern, Any] | None:
        """Each pattern's result, or None if two tallies with one pattern have different results."""
        found: dict[Pattern, Any] = {}
        for tally, result in results:
            if found.setdefault(self.pattern(tally), result) != result:
                return None
        return found

    @property
    def spread(self) -> bool:
        return any(group.spread for group in self.groups)

    @cached_property
    def counted(self) -> bool:
        """Whether to count equally likely hands or sequences, rather than multiply chances."""
        even = len(set(self.tallies.one.values())) == 1
        single = all(len(group.kinds) == 1 for group in self.groups) and len(self.groups) > 3
        return self.always or bool(self.tallies.stock) or (even and (self.spread or single))

    @property
    def everything(self) -> Expr:
        """The number of equally likely hands or sequences."""
        t = self.tallies
        return _choose(t.held(t.one), t.size, t) if t.stock else Times(*power(len(t.one), t.size))

    @cached_property
    def whole(self) -> bool:
        """Whether the counts are small enough to be worth writing out."""
        return self.counted and self.everything.doit() < LONG

    def written(self, pattern: Pattern) -> Expr:
        """A pattern's count if hands or sequences are counted, and otherwise its chance."""
        t = self.tallies
        if t.stock:
            return Times(*(f for i, parts in pattern for f in self._dealt(self.groups[i], parts)))
        if self.counted and self.spread and len(pattern) == 1 and set(pattern[0][1]) == {1}:
            return falling(self.groups[pattern[0][0]].slots, t.size)
        factors, left = [], t.size
        chances: Counter[Expr] = Counter()
        for i, parts in pattern:
            group = self.groups[i]
            factors += [choice for choice, _, _ in _choices(group, parts) if choice is not None]
            singles = parts.count(1) if group.spread else 0
            for count in parts[: len(parts) - singles]:
                factors += [Binomial(left, count)] if count < left else []
                left -= count
            factors += [falling(left, singles)] if singles and left > 1 else []
            left -= singles
            kinds = group.kinds[:1] if group.spread else group.kinds
            chances[len(kinds) if self.counted else t.share(kinds)] += sum(parts)
        del chances[1]
        return Times(*factors, *chain(*starmap(power, chances.items())))

    def _dealt(self, group: Group, parts: tuple[int, ...]) -> Iterable[Expr]:
        held = self.tallies.held(group.kinds[:1] if group.spread else group.kinds)
        for choice, count, alike in _choices(group, parts):
            if choice is not None:
                yield choice
            if held > 1:
                yield from power(_choose(held, count, self.tallies), alike)

    def chance(self, pattern: Pattern) -> Expr:
        """A pattern's chance, as written."""
        written = self.written(pattern)
        return Over(written, self.everything) if self.counted and self.tallies.size else written

    def group_name(self, group: Group) -> str:
        return name_of(group.kinds[0]) if len(group.kinds) == 1 else some_of(group.kinds)

    def _amount(self, count: int, group: Group) -> str:
        if len(group.kinds) == 1:
            return amount(count, group.kinds[0])
        return f"{count or 'none'} from {{{some_of(group.kinds, 'and')}}}"

    def name(self, pattern: Pattern) -> str:
        """A pattern in words. A last group is left out where it is plainly all that remains."""
        counts = dict(pattern)
        if not self.spread and len(self.groups) > 3 and all(len(g.kinds) == 1 for g in self.groups):
            drawn = [(self.groups[i].kinds[0], n) for i, (n,) in pattern]
            if self.tallies.size <= MAX_SPELT:
                return ", ".join(name_of(kind) for kind, n in drawn for _ in range(n))
            return ", ".join(amount(n, kind) for kind, n in drawn)
        if not self.spread and len(self.groups) > 3 and pattern:
            return ", ".join(self._amount(n, self.groups[i]) for i, (n,) in pattern)
        words, rest = [], len(self.groups) == 2 or len(self.groups[-1].kinds) > 1
        for i, group in enumerate(self.groups):
            if group.spread and i in counts:
                among = f" among {some_of(group.kinds, 'and')}"
                several = sum(g.spread for g in self.groups) > 1 or 2 * group.slots <= len(
                    self._places
                )
                words.append(_shape(counts[i], group.slots, self.noun) + (among if several else ""))
            elif not group.spread and (i < len(self.groups) - rest or i == 0 or self.spread):
                words.append(self._amount(sum(counts.get(i, ())), group))
        return ", ".join(words)


def _choose(n: int, k: int, tallies: Tallies) -> Expr:
    return Times(n) if tallies.size == 1 else Binomial(n, k)


def _choices(group: Group, parts: tuple[int, ...]) -> Iterable[tuple[Expr | None, int, int]]:
    """For each count: the ways to pick the kinds that have it, the count, and how many do."""
    slots = group.slots
    for count, alike in Counter(parts).items():
        yield Binomial(slots, alike) if alike < slots else None, count, alike
        slots -= alike


def _shape(parts: tuple[int, ...], kinds: int, noun: str) -> str:
    if len(parts) == 1 and (parts[0] not in SETS or noun not in MATCHED):
        return f"{parts[0]:,} of " + ("a kind" if noun in MATCHED else f"one {noun}")
    if parts == parts[:1] * kinds:
        return f"{parts[0]:,} of each"
    if set(parts) == {1} and parts[1:]:
        return f"{len(parts):,} all different"
    if noun not in MATCHED:
        return f"a split of {'–'.join(map(str, parts))} by {noun}"
    words = []
    for count, alike in Counter(parts).items():
        number = "a" if alike == 1 else NUMBERS[alike] if alike < len(NUMBERS) else f"{alike:,}"
        noun = SETS.get(count, "set") + ("" if alike == 1 else "s")
        words.append(f"{number} {noun}" + ("" if count in SETS else f" of {count:,}"))
    return str(listed(words))


def simplest(view: View, results: Sequence[tuple[Any, Any]]) -> tuple[View, dict[Pattern, Any]]:
    """The view with kinds pooled or spread wherever no result changes, and each pattern's result."""
    t, groups = view.tallies, list(view.groups)
    if not view.spread and len(results) * len(groups) ** 2 <= MAX_COMPARED:
        pools: list[Group] = []
        for place, group in enumerate(groups):
            for i, pool in enumerate(pools):
                merged = [*pools[:i], t.group(pool.kinds + group.kinds), *pools[i + 1 :]]
                if View(t, merged + groups[place + 1 :]).sort(results) is not None:
                    pools = merged
                    break
            else:
                pools.append(group)
        if not (pools[3:] and view.counted and not t.stock):  # fair dice are plainer face by face
            groups = pools
    alike = all(len(g.kinds) == 1 for g in groups) and len(set(t.one.values())) == 1
    if alike and len(groups) > 2 and View(t, [t.group(t.one, True)]).sort(results) is not None:
        groups = [t.group(t.one, True)]
    if len(groups) == 2 and len(groups[0].kinds) > 1 == len(groups[1].kinds) and not view.spread:
        groups.reverse()
    view = View(t, groups)
    return view, view.sort(results) or {}


def idea(view: View) -> tuple[str, Text]:
    """What is equally likely, or else what each trial gives: a title and the words."""
    t = view.tallies
    if t.stock and t.size == 1:
        return "Count the choices", Text(
            "Each of the {} is equally likely to be drawn.", t.held(t.one)
        )
    if t.stock:
        words = "Order does not matter, and every choice of {} from the {} is equally likely."
        return "Count the choices", Text(words, t.size, t.held(t.one))
    if view.counted:
        words = (
            "Each of the {} has {} equally likely outcomes, so all sequences are equally likely."
        )
        return "Count the sequences", Text(words, counted(t.size, "trial"), len(t.one))
    chances = [
        Text("{} with chance {}", _outcome(view, g), t.share(g.kinds[:1] if g.spread else g.kinds))
        for g in view.groups
    ]
    words = "The {} trials are independent, and each gives {}."
    words = words if t.size > 1 else "A trial gives {1}."
    return "Only the counts matter", Text(words, t.size, listed(chances, "or", 5))


def method(view: View, patterns: list[Pattern]) -> Text:
    """How these patterns' counts or chances are written."""
    t, single = view.tallies, patterns[0] if len(patterns) == 1 else None
    if t.stock and t.size == 1:
        return Text("Count those that fit.")
    if single and len(single) == 1 and not view.spread:
        group = view.groups[single[0][0]]
        if t.stock:
            return Text(
                "Choose them all from the {} {}.",
                t.held(group.kinds),
                _pile(view, group),
            )
        return Text("The event needs {} in every trial, so multiply.", _outcome(view, group))
    if t.stock and not view.spread:
        used = (view.groups[i] for i in sorted({i for pattern in patterns for i, _ in pattern}))
        piles = [Text("the {} {}", t.held(g.kinds), _pile(view, g)) for g in used]
        return Text("Multiply the ways to choose from {}.", listed(piles, most=5))
    if t.stock and single and len(view.groups) == 1:
        slots, held = len(t.one), t.held(view.groups[0].kinds[:1])
        picks: list[Text] = []
        for count, kinds in Counter(single[0][1]).items():
            if kinds == slots and not picks:
                return Text("Choose {} of the {} of each {}.", count, held, view.noun)
            words = "{} of the {} {}s{}, and {} of " + (
                "its {}" if kinds == 1 else "the {} of each"
            )
            picks.append(Text(words, kinds, slots, view.noun, " left" * bool(picks), count, held))
            slots -= kinds
        return Text("Choose " + "; then ".join(["{}"] * len(picks)) + ".", *picks)
    if t.stock:
        return Text("Choose which kinds come up how often, and then which ones of each.")
    if view.counted and single and len(view.groups) == 1 and set(single[0][1]) == {1}:
        words = "The first trial may give any of the {}, the next any of the other {}, and so on."
        return Text(words, len(t.one), len(t.one) - 1)
    if view.counted and view.spread:
        return Text("Choose which outcomes come up how often, and then in which trials.")
    if view.counted:
        return Text("Count the orders in which it can come.")
    return Text("Multiply the number of ways in which it can come by the chance of one such way.")


def _outcome(view: View, group: Group) -> str:
    rest = group is view.groups[-1] and view.groups[1:] and group.kinds[1:] and not view.spread
    return "something else" if rest else view.group_name(group)


def _pile(view: View, group: Group) -> str:
    if group.kinds[1:]:
        rest = group is view.groups[-1] and group is not min(
            view.groups, key=lambda g: len(g.kinds)
        )
        return "others" if rest else f"in {{{some_of(group.kinds, 'and')}}}"
    plural = not isinstance(group.kinds[0], str) and view.tallies.held(group.kinds) > 1
    return view.group_name(group) + "s" * plural
