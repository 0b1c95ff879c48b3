"""The goal that a reader poses on a Markov chain, and its equations as a reward process."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Any

from sympy import Expr, Rational, S, sqrt

from ...models.outcomes import NEVER
from ...numbers.decimals import decimal, is_long
from ...numbers.ring import tidy
from ...writing.maths import Unknown
from ...writing.nouns import Noun
from ...writing.pictures import Picture
from ...writing.text import Text, approx, name_of, sentences
from ..goals import Wrong
from ..measure import Measure
from ..roster import lettered_states
from . import wrong
from .lumping import merged_diagram
from .problem import Aim, Problem, charge
from .tables import heat_map

RARE = Rational(1, 8)  # a chance below this is easier to picture as one game in so many


def with_percent(chance: Expr) -> Text:
    """A chance, and what share of many games it stands for."""
    if not chance.is_Rational or chance in (0, 1):
        return Text("{}", chance)
    if is_long(chance):
        return approx(chance)
    about = "or" if (1000 * chance).is_Integer else "about"
    said = Text("{}, {} {}%", chance, about, decimal(100 * chance, 3))
    if chance < RARE and chance.p != 1:
        return Text("{}, or roughly 1 in {}", said, int(round(1 / chance)))
    return said


@dataclass(frozen=True, kw_only=True)
class OnChain(Measure):
    """The chance of an `Event`, or the mean or spread of a `Total`, given another `Event`."""

    opening: Callable[[], Text]  # the game in a sentence or two
    story: Callable[[Any], Text] | None = None  # a puzzle's own words for a state's moves

    @property
    def step(self) -> Noun:
        return self.of.game.step

    @cached_property
    def unconditional(self) -> "OnChain":
        """Doob's h-transform: the same total, in the game whose moves allow for the condition."""
        if not self.given:
            return self
        return self.but(of=self.of.reweighted(lambda j, c: c * self.given.values[j]), given=None)

    def solve(self) -> Expr:
        return self._value

    @cached_property
    def _value(self) -> Expr:
        if self.kind == "chance" and self.given:
            return tidy(self.both.mean / self.given.mean)
        of = self.unconditional.of
        if self.kind in ("chance", "mean"):
            return of.mean
        return of.variance if self.kind == "variance" else sqrt(of.variance)

    @cached_property
    def problem(self) -> Problem:
        """The equations for the chance or the mean, leaving out any condition."""
        of, graph = self.of, self.of.graph
        charge(graph.targets)
        if of.counts == "chance":
            letters = "hy" if of.label == "condition" else "xy"
            aim = Aim(
                "chance", letters, Text("the {}", self.wanted), self.unknown, self.step, self.story
            )
        else:
            letters = "my" if of.counts == "steps" else "vy"
            meaning = Text("the mean {}" + " still to come" * (of.counts != "value"), of.noun)
            aim = Aim(of.counts, letters, meaning, Unknown("mean"), self.step, self.story, of.terms)
        names = of.game.names(graph.states)
        if graph.drawn:
            names[0] = "the random start"
        elif names[0] == name_of("") and "start" not in names:  # nothing has happened yet
            names[0] = "start"
        moves = {i: graph.moves(i) for i in range(len(names))}
        gains = dict(enumerate(of.gains))
        return Problem(aim, moves, gains, dict(enumerate(names)), graph.states, graph.frontier)

    @property
    def unknown(self) -> Expr:
        return super().unknown if self.of.label else Unknown(self.kind)

    @property
    def wanted(self) -> Text:
        joint = {"chance": " that", "mean": ""}.get(self.kind, " of the")
        return Text("{}{} {}", self.kind, joint, self.of.words)

    @property
    def letters(self) -> Iterable[str]:
        numbers = {*self.of.graph.ring.symbols, *self.of.gains}
        own = {str(symbol) for number in numbers for symbol in number.free_symbols}
        words = sentences(self.of.words, self.given and self.given.words)
        called = re.findall(r" (\w) where | from (?:s|(\w)) to (\w)\b", str(words))  # by a function
        return own.union(*called, lettered_states(self.of.graph.states))

    @property
    def in_decimals(self) -> bool:
        return self.of.graph.decimal

    def setting(self) -> Text:
        return self.opening()

    def conclusion(self, value: Expr) -> Text:
        if self.kind != "chance":
            return super().conclusion(value)
        opening = Text("Given that {}, the", self.given.words) if self.given else "The"
        return Text("{} {} is {}.", opening, self.wanted, with_percent(value))

    def meaning(self, value: Expr) -> Text | None:
        of = self.unconditional.of
        if self.kind != "mean":
            spread = super().meaning(value)
            return spread and sentences(spread, Text("The mean is {}.", approx(of.mean)))
        if of.counts != "steps" or not value.is_Rational:
            return None
        fewest = wrong.fewest_steps(of.graph, of.graph.endings)
        words = "That is an average over many games: the quickest takes only {}."
        return Text(words, self.step.times(fewest)) if 0 < 3 * fewest <= value else None

    def picture(self, title: Any) -> Picture:
        if self.given and self.kind != "chance":
            moves = self.unconditional.picture(title)
            return replace(moves, title=str(Text("The moves, given that {}", self.given.words)))
        if self.of.after is not None:
            title = f"Where the game stands after {self.step.times(self.of.after)}"
            return replace(self.of.game.after(self.of.after).picture(), title=title)
        if self.given:
            return self.chance(self.both).picture(title)
        if self.kind == "chance" and self.of.endless:
            return self.chance(self.of.opposite()).picture(title)
        return heat_map(self.problem) or merged_diagram(self.problem)

    def play(self, rng: Random, limit: int) -> tuple[Hashable, bool, int]:
        of, game, timed = self.of, self.of.game, self.of.after is not None
        path = game.path(rng, of.after) if timed else game.path(rng, limit, game.endless)
        last = path[-1] if timed or not game.moves(path[-1]) else NEVER
        if last is NEVER and path[-1] not in game.endless:  # it was cut off, undecided
            result: Any = NEVER
        elif self.kind == "chance":
            result = of.final(last) or (last is NEVER and NEVER)
        else:
            result = NEVER if last is NEVER and of.infinity else of.along(path)
        return result, not self.given or self.given.final(last), of.after or len(path) - 1

    def wrong(self) -> Iterator[Wrong]:
        yield from super().wrong()
        if self.given and self.kind != "chance":
            yield wrong.pruning(self)
        elif self.given or self.solve() in (S.Infinity, S.NegativeInfinity):
            return
        elif self.kind == "chance":
            yield from (wrong.for_ending if self.of.after is None else wrong.for_after)(self)
        elif self.kind == "mean":
            yield from (wrong.for_length if self.of.counts == "steps" else wrong.for_total)(self)
