"""A question that is a goal: the solver answers it, and the driver argues it."""

from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from copy import copy
from functools import cached_property
from random import Random
from typing import Any

from sympy import Expr, S

from ..models import estimates
from ..models.simulation import MAX_GAMES, Simulation
from ..numbers.decimals import decimal
from ..numbers.limits import TooLarge, budget
from ..numbers.reading import whole
from ..rules.driver import Prover, Rules
from ..rules.goals import Goal
from ..rules.measure import Measure
from ..rules.telling import Telling
from ..writing.asking import Blank, Mistake, blanks_of
from ..writing.derivation import Derivation, Step
from ..writing.notation import in_decimals
from ..writing.pictures import Picture
from ..writing.text import Text
from .question import Question

MAX_WORK = 12_000_000
MAX_TRIES = 1_000_000  # games played in search of one that meets a condition


def derivation(goal: Goal, prover: Prover, telling: Telling, closing: Sequence[Any]) -> Derivation:
    """The steps that prove a goal, and a last one that holds the `closing` words."""
    with budget(MAX_WORK):
        proof = prover.prove(goal)
    steps = [*telling.steps(proof), Step("The answer", *closing, name="answer")]
    return Derivation(steps, proof.value, telling.abridged)


class Posed(Question):
    """A `Measure`, with the rules that may be used on it."""

    def __init__(self, goal: Measure, rules: Rules) -> None:
        self.goal, self.rules, self.prover = goal, rules, Prover(rules)
        self.kind = goal.kind if goal.kind in ("chance", "mean", "variance") else "number"
        self.estimated = goal.kind if goal.kind in (*estimates.STATISTICS, "quantile") else ""

    @cached_property
    def _answer(self) -> Any:
        with budget(MAX_WORK):
            return self.prover.value(self.goal)

    def solve(self) -> Any:
        return self._answer

    def question(self) -> Text:
        words = self.goal.question()
        return in_decimals(words) if self.goal.in_decimals else words

    def headline(self) -> Text:
        return self.goal.headline(self.solve())

    def explain(self, full: bool = False) -> Derivation:
        """The argument. With `full`, nothing is left out."""
        closing = self.goal.conclusion(self.solve())
        found = derivation(self.goal, self.prover, Telling(full, self.goal.letters), [closing])
        return in_decimals(found) if self.goal.in_decimals else found

    def _pictured(self) -> Measure:
        """The goal whose picture shows this one's."""
        return self.goal

    def picture(self) -> Picture:
        title = copy(self.headline())
        title.template = title.template.removesuffix(".")
        return self._pictured().picture(title) or super().picture()

    @cached_property
    def _wrong(self) -> list[Mistake]:
        return self.prover.mistakes(self.goal)

    def mistakes(self) -> Sequence[Mistake]:
        return self._wrong

    def blanks(self) -> Sequence[Blank]:
        return blanks_of(self.explain(), self.mistakes())

    def plan(self) -> Mapping[Hashable, Any]:
        """The best choice at each state that offers one."""
        return self.goal.plan()

    def estimate(self, results: Sequence[Any]) -> tuple[float, float]:
        if level := getattr(self.goal, "level", None):
            return estimates.quantile(results, float(level))
        if statistic := estimates.STATISTICS.get(self.estimated):
            return estimates.batched(statistic, results)
        return super().estimate(results)

    def simulate(
        self, games: int = 10_000, seed: int | None = None, *, max_steps: int | None = None
    ) -> Simulation:
        known = S.One
        with suppress(TooLarge), budget(MAX_WORK):
            known = self._chance_of_given() if self.goal.given else known
        most = known * MAX_GAMES
        if known and known.is_number and whole(games, "The number of games", 1, MAX_GAMES) > most:
            fewer = f", or play at most {int(most):,} games" if most >= 1 else ""
            raise ValueError(
                f"What is given has chance {decimal(known)}, so that would take over {MAX_GAMES:,} "
                f"tries: use solve(){fewer}."
            )
        return super().simulate(games, seed, max_steps=max_steps)

    def _chance_of_given(self) -> Expr:
        return self.prover.value(self.goal.chance(self.goal.given))

    def trial(self, rng: Random, limit: int) -> tuple[Hashable, int]:
        for _ in range(MAX_TRIES):
            result, met, steps = self.goal.play(rng, limit)
            if met:
                return result, steps
        raise ValueError(
            f"None of {MAX_TRIES:,} games met the condition, so it is too rare to simulate: use solve()."
        )
