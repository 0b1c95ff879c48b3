"""The goal of best play: the optimal value of a decision process."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Real
from random import Random
from typing import Any

from sympy import Expr

from ...models.choose import Choose
from ...models.outcomes import NEVER
from ...solve.decision_process import FORCED, DecisionProcess
from ...solve.game import Game
from ...solve.policy_iteration import Optimum, endless, optimum
from ...writing.maths import Unknown
from ...writing.pictures import Curves, Picture
from ...writing.text import Text, approx, name_of, sentences
from ..comparing import beside
from ..diagram import diagram
from ..goals import Wrong
from ..measure import Measure
from .gambles import Gambles
from .plan import Plan, bold
from .rivals import MAX_RIVALS, always, rivals, value_with
from .solution import Solution

MAX_COLUMNS = 5  # options that each have a line in a picture, or a column in a table


@dataclass(frozen=True, kw_only=True)
class BestPlay(Measure):
    """The best chance or mean over all policies. `of` has the words for it, such as "mean score"."""

    game: Game
    process: DecisionProcess
    along: Callable[[list[Hashable], bool], Any]  # what one game comes to, if it ended or if not
    unknown = Unknown("w")

    @cached_property
    def found(self) -> Optimum:
        return optimum(self.process.actions)

    @cached_property
    def best(self) -> Solution:
        return Solution(self.process, self.found, self.kind == "mean")

    @cached_property
    def words(self) -> Plan:
        return Plan(self.best)

    @cached_property
    def gambles(self) -> Gambles:
        return Gambles(self.best)

    @cached_property
    def followed(self) -> Game:
        """The game of pure chance that keeps to the plan."""
        chosen = self.plan()

        def rule(state: Hashable) -> Any:
            moves = self.game.rule(state)
            return moves.options[chosen[state]] if isinstance(moves, Choose) else moves

        return replace(self.game, rule=rule)

    @property
    def is_unique(self) -> bool:
        """Whether the mean and the variance alone decide every choice that the plan comes to."""
        reached = set(self.followed.graph.states)
        tied = (at for at in self.best.choosing if self.best.steady[at][1:])
        return self.solve().is_finite and not any(at.own in reached for at in tied)

    @property
    def wanted(self) -> Text:
        return self.of

    @property
    def aim(self) -> Text:
        return Text("{} {}", "greatest" if self.process.sign > 0 else "least", self.wanted)

    @property
    def in_decimals(self) -> bool:
        return self.process.decimal

    def solve(self) -> Expr:
        return self.process.marked(self.process.sign * self.found.answer)

    def attained(self) -> Expr:
        """What the plan is worth. If it may never end, that is found afresh, as a check."""
        best = self.best
        return value_with(best, {}) if endless(best.policy) else best.at[0].chosen.worth

    def plan(self) -> Mapping[Hashable, Any]:
        return {
            at.own: at.chosen.name for at in self.best.positions if at.chosen.name is not FORCED
        }

    def setting(self) -> Text:
        return Text("A game starts {}, and offers choices.", self.game.where)

    def question(self) -> Text:
        return Text("{} With best play, what is the {}?", self.setting(), self.aim)

    def headline(self, value: Expr) -> Text:
        if not value.is_finite:
            why = "A plan can go on for ever" if self.found.unbounded else "No plan is sure to end"
            return Text("{}, so the {} has no bound.", why, self.wanted)
        found = Text("With best play, the {} is {}.", self.wanted, approx(value))
        return sentences(found, self.words.brief)

    def conclusion(self, value: Expr) -> Text:
        if not value.is_finite:
            return self.headline(value)
        words, blind = "With best play, the {} is **{}**.", always(self.best)
        if endless(self.best.policy) and self.followed.graph.traps:
            words += (
                " Under this plan the game may never end; such a game gets nothing for an ending."
            )
        said = Text(words, self.wanted, approx(value))
        if worse := [name for name in blind if blind[name] not in (None, value)]:
            name = min(worse, key=lambda name: abs(blind[name] - value))
            words = "{} Choosing {} wherever it is offered would give {}."
            return Text(words, said, bold(name), beside(blind[name], value))
        return said

    def picture(self, title: Any) -> Picture:
        """The options' values along a line of numbers, or else the game under the plan."""
        best, game, chosen = self.best, self.followed, self.plan()
        lines = {
            name_of(name): {at.own: option.worth for at, option in options.items()}
            for name, options in best.named.items()
        }
        numbers = len(chosen) > 2 and all(isinstance(state, Real) for state in chosen)
        if numbers and len(lines) <= MAX_COLUMNS and len(best.values) == len(best.positions):
            return Curves(self.words.brief or title, lines, x="state", y=str(self.wanted))

        def named(state: Hashable) -> Hashable:
            return f"{name_of(state)}: {name_of(chosen[state])}" if state in chosen else state

        title = "The game under the best plan, with each choice beside its state"
        return replace(diagram(replace(game, name=named)), title=title)

    def play(self, rng: Random, limit: int) -> tuple[Hashable, bool, int]:
        game = self.followed
        path = game.path(rng, limit, game.endless)
        ended = not game.moves(path[-1])
        summed = self.kind == "mean" and path[-1] in game.endless and self.solve().is_finite
        return self.along(path, ended) if ended or summed else NEVER, True, len(path) - 1

    def wrong(self) -> Iterator[Wrong]:
        if len(self.process.states) <= MAX_RIVALS and self.solve().is_finite:
            yield from rivals(self.best, self.game.step)
