"""Monte Carlo simulation: playing many games, and setting what happens beside the exact answer."""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any

from sympy import Expr, S

from ..numbers.decimals import BULKY, decimal
from ..numbers.reading import chance, quoted, whole
from ..writing.derivation import Table
from ..writing.nouns import Noun
from ..writing.pictures import Bars
from ..writing.text import Shown, Text, approx, counted, names_of
from .estimates import Estimate, mean
from .intake.chances import checked, unwrapped
from .order import in_order
from .outcomes import NEVER
from .progress import progress

HAPPENS = "it happens"  # for an event that has no name
MAX_GAMES = 10_000_000
MAX_ROWS = 24

# Given random numbers and the most steps it may take, a game gives its outcome and its steps.
# The outcome is NEVER if it was cut off.
Trial = Callable[[Random, int], tuple[Hashable, int]]


@dataclass(frozen=True, repr=False, eq=False)
class Simulation(Shown):
    """What happened in many games: `.estimate`, `.error`, `.unfinished` and `.mean_steps`.

    It estimates one `quantity`, such as the "mean", or else each outcome's share.

    >>> from oddsbook import exact
    >>> Simulation.of(lambda rng: rng.random() < 1 / 4, exact("1/4"), 1000, seed=1).estimate
    0.227
    """

    counts: Mapping[Any, int]
    solve: Callable[[], Any]
    estimates: Mapping[Any, Estimate]  # by outcome, or under the quantity's name
    quantity: str = ""
    unit: str = "game"
    notes: Sequence[Text] = ()
    event: str = HAPPENS
    length: Estimate = (1.0, 0.0)  # the steps in a game that ended
    exact_length: Callable[[], Expr | None] = lambda: None
    steps: str = "steps"  # what a game's length is counted in

    @classmethod
    def of(
        cls, play: Callable[[Random], Hashable], exact: Any, games: int, seed: int | None = None
    ) -> "Simulation":
        """Call `play(rng)` for each game. `exact` is a `Dist` of its results, or P(True)."""
        if not callable(play):
            raise ValueError(
                f"play is {quoted(play)}, but it must be a function such as lambda rng: ..."
            )
        answer = _expected(exact)
        played = simulate(lambda rng, _: (play(rng), 1), lambda: answer, games, seed)
        odd = [result for result in played.counts if result not in (True, False, None, NEVER)]
        if odd and isinstance(answer, Expr):
            raise ValueError(
                f"play gave {quoted(odd[0])}, but beside one chance it must give True or False: "
                "for other results, give a Dist of their chances."
            )
        return played

    @cached_property
    def exact(self) -> Any:
        """The exact answer, or None if the game has too many states to solve."""
        return self.solve()

    @property
    def games(self) -> int:
        return sum(self.counts.values())

    @property
    def _played(self) -> str:
        return Noun(self.unit).times(self.games)

    @property
    def unfinished(self) -> int:
        """How many games were cut off."""
        return self.counts.get(NEVER, 0)

    @property
    def mean_steps(self) -> float:
        """The average length of the games that ended."""
        return self.length[0] if self.unfinished < self.games else math.inf

    @property
    def estimate(self) -> Any:
        """The quantity's estimate, the share of games won, or a dict of each outcome's share."""
        return self._each(0)

    @property
    def error(self) -> Any:
        """Two standard errors: about 19 times in 20, the estimate is this near the truth."""
        return self._each(1)

    @property
    def _only(self) -> Hashable:
        """The key of the one thing that is estimated: its name, or True for a chance. Else False."""
        return self.quantity or isinstance(self.exact, Expr)

    def _each(self, part: int) -> Any:
        """One part of what was `_found`: for the only thing estimated, or for each outcome."""
        each = {key: self._found(key)[part] for key in self._exacts}
        return each[self._only] if self._only else each

    def _found(self, key: Hashable) -> Estimate:
        """An estimate, with its error bar."""
        value, error = self.estimates.get(key, (0.0, 0.0))
        return value, 2 * error

    @cached_property
    def _exacts(self) -> dict[Any, Expr | None]:
        """Everything that is estimated, with its exact value if that is known."""
        if self._only:
            return {self._only: self.exact}
        if self.exact is None:
            return dict.fromkeys(self.estimates)
        return {key: self.exact.get(key, S.Zero) for key in (*self.exact, *self.estimates)}

    def _shown(self) -> dict[str, Hashable]:
        """The commonest outcomes, by their names."""
        if self._only:
            return {self.quantity or self.event: self._only}
        commonest = sorted(self._exacts, key=self._found, reverse=True)[:MAX_ROWS]
        shown = in_order(outcome for outcome in self._exacts if outcome in commonest)
        return dict(zip(names_of(shown), shown, strict=True))

    def picture(self) -> Bars:
        """The exact values as bars, with the simulated ones and their error bars."""
        shown, played = self._shown(), self._played.replace(" ", " simulated ", 1)
        heights = {name: self._exacts[key] or S.Zero for name, key in shown.items()}
        found = {name: self._found(key) for name, key in shown.items()}
        return Bars(
            f"{played} beside the exact {self.quantity or 'chances'}",
            {name: height if height.is_finite else 0 for name, height in heights.items()},
            y="" if self.quantity else "chance",
            estimates={name: pair for name, pair in found.items() if math.isfinite(sum(pair))},
        )

    def render(self, markdown: bool) -> str:
        parts = self._sentences() if self.quantity else self._table()
        return "\n\n".join(part.render(markdown) for part in (*parts, *self.notes))

    def _sentences(self) -> list[Shown]:
        found = f"{self.estimate:,.3f} ± {self.error:,.3f}"
        if 0 < self.error < 0.001:
            found = f"{self.estimate:,.6g} ± {self.error:.2g}"
        said = Text("In {}, the {} was {}.", self._played, self.quantity, found)
        if math.isnan(self.estimate):
            said = Text("In {}, there was no {} to be found.", self._played, self.quantity)
        if self.exact is not None:
            said = Text("{} The exact {} is {}.", said, self.quantity, approx(self.exact))
        if self.unfinished:
            cut = counted(self.unfinished, "game")
            said = Text("{} Cut off unfinished, and left out: {}.", said, cut)
        return [said]

    def _table(self) -> Iterator[Shown]:
        rows = []
        for name, outcome in self._shown().items():
            count = self.counts.get(outcome, 0)
            share = "{:.4f} ± {:.4f}".format(*self._found(outcome)) if count else "0"
            rows.append((name, count, share, _to_compare(self._exacts[outcome])))
        yield Table(["outcome", f"in {self._played}", "share, with error bar", "exact"], rows)
        if hidden := len(self._exacts) - len(rows):
            yield Text("{} more outcomes are in `.estimate`.", hidden)
        if self.unfinished:
            cut = counted(self.unfinished, "game")
            yield Text("Cut off unfinished, and counted under NEVER: {}.", cut)
        elif self.exact is not None and (length := self.exact_length()):
            took = f"{self.mean_steps:,.2f} ± {2 * self.length[1]:,.2f} {self.steps}"
            yield Text(
                "A game took {} on average. The exact mean is {}.", took, _to_compare(length)
            )


def _to_compare(value: Expr | None) -> Text:
    """An exact value for a reader to set beside a decimal: a long fraction would only hide it."""
    if value is None:
        return Text("not solved")
    if value.is_Rational and value.q > BULKY:
        return Text("about {}", decimal(value))
    return approx(value)


def _expected(given: Any) -> Any:
    """An exact answer in any usual form: one chance, each outcome's, or None if it is not known."""
    given = unwrapped(given)
    if isinstance(given, dict):
        return dict(zip(given, checked(given), strict=True))
    if given is None or isinstance(given, Mapping):
        return given
    return chance(given, "The exact chance")


def simulate(
    game: Trial,
    solve: Callable[[], Any],
    games: int,
    seed: int | None,
    max_steps: int | None = None,
    *,
    quantity: str = "",
    estimate: Callable[[Sequence[Any]], Estimate] = mean,
    **report: Any,
) -> Simulation:
    """Play the games, cutting off any that takes more than `max_steps`.

    With no `max_steps` the limit starts at 100,000 and halves after each game that is cut off, so
    that endless games stay cheap, but it stays above 100 and four times the longest finished game.
    A `quantity` is found by `estimate`, from the results of the games that ended.
    """
    games = whole(games, "The number of games", 1, MAX_GAMES)
    rng = Random(None if seed is None else whole(seed, "The seed", -(2**64), 2**64))
    limit = 100_000 if max_steps is None else whole(max_steps, "max_steps", 1, 10**9)
    kept: dict[Hashable, Hashable] = {}  # one copy of each result, to save memory
    results, lengths, longest = [], [], 0
    for _ in progress(range(games), "Playing games", games):
        result, steps = game(rng, limit if max_steps else max(limit, 4 * longest))
        results.append(kept.setdefault(result, result))
        if result is not NEVER:
            lengths.append(steps)
            longest = max(longest, steps)
        elif max_steps is None:
            limit = max(limit // 2, 100)
    counts = Counter(results)
    estimates: dict[Hashable, Estimate] = {}
    if quantity:
        estimates[quantity] = estimate([result for result in results if result is not NEVER])
    else:
        for result, count in counts.items():
            share = count / games
            estimates[result] = share, math.sqrt(share * (1 - share) / games)
    return Simulation(counts, solve, estimates, quantity, length=mean(lengths), **report)
