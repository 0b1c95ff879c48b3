"""`LongRun`: a Markov chain's stationary law, or what it gains a step if it runs for ever."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from random import Random
from typing import Any

from sympy import Expr, S

from ..models.calling import call, deterministic, frozen
from ..models.moves import check_floats
from ..models.outcomes import DRAW
from ..models.simulation import MAX_GAMES, Simulation
from ..models.variables.functions import described
from ..numbers.decimals import bare
from ..numbers.reading import quoted, whole
from ..numbers.ring import total
from ..rules.chains.order import SHORT
from ..rules.driver import Rules
from ..rules.goals import Wrong
from ..rules.long_run.averaging import time_average
from ..rules.long_run.decomposition import decomposition
from ..rules.long_run.detailed_balance import detailed_balance
from ..rules.long_run.global_balance import doubly_stochastic, global_balance
from ..rules.long_run.goal import Shares
from ..rules.long_run.rivals import rivals
from ..rules.long_run.stationary import Stationary
from ..rules.roster import any_of
from ..solve.long_run_simulation import RUNS, report, run
from ..solve.variables.tracing import spoken
from ..writing.derivation import Derivation
from ..writing.text import Text, approx, name_of, sentences
from .choosing import noun_of
from .events import read_event, read_value
from .played import Played
from .posed import Posed
from .question import FIRST, Question, Share


@dataclass(frozen=True, kw_only=True, eq=False)
class Average(Shares):
    """The average over time `of` a state's value, or of being at one state, and of each `step`."""

    step: Any  # as the reader wrote it
    stepping: Callable[..., Expr] | None  # and as it is read

    @cached_property
    def _value(self) -> Callable[[Any], Expr]:
        if isinstance(self.of, dict):
            raise ValueError("The value must be a function, so for a dict, give its .get.")
        if self.of is None:
            return lambda state: S.Zero
        if callable(self.of):
            return read_value(self.of)
        states = [*self.chain.graph.states, *self.game.known]
        return read_value(read_event(self.of, dict.fromkeys(states), "The value"))

    def caveat(self) -> Text | str:
        ended = [state for state in self.shares if not self.chain.graph.targets[state]]
        if not (self.stepping and ended):
            return super().caveat()
        words = "At {} the game has ended and takes no more {}, so step= adds nothing there."
        return sentences(Text(words, any_of(ended), self.game.step.plural), super().caveat())

    def parts(self, i: int) -> list[tuple[Expr, Expr]]:
        """A state's chances and amounts, whose products add up to its gain."""
        graph = self.chain.graph
        state, parts = graph.states[i], []
        if self.stepping:
            parts = [(c, self.stepping(state, graph.states[j])) for j, c in graph.moves(i).items()]
        return [(S.One, self._value(state)), *sorted(parts, key=str)]

    @cached_property
    def gains(self) -> dict[int, Expr]:
        """What a step from each recurrent state counts for, on average."""
        mean = cache(lambda *parts: total(chance * gain for chance, gain in parts))
        with deterministic(self.of, "The value"), deterministic(self.step, "The step's value"):
            return {i: mean(*self.parts(i)) for c in self.chain.classes for i in c.states}

    def counted(self, state: Hashable, following: Hashable) -> Expr:
        if self.stepping and self.game.moves(state):
            return self._value(state) + self.stepping(state, following)
        return self._value(state)

    @property
    def wanted(self) -> Text:
        if self.stepping:
            noun = noun_of(self.step) if self.of is None else ""
            return Text("average{} per {}", noun or " gain", self.game.step)
        if not callable(self.of):
            return Text("share of the time at {}", name_of(self.of))
        states = [self.chain.graph.states[i] for i in self.gains]
        named = described(self.of)
        named = named if named[2:] else spoken(self.of, states)
        if all(isinstance(call(self.of, "The value", state), bool) for state in states):
            return Text(
                "share of the time that {} holds", f"“{named}”" if named else "the condition"
            )
        return Text("average{}", noun_of(self.of) or " value" + f" of “{named}”" * bool(named))

    @property
    def _symbols(self) -> list[str]:
        own = (bare(symbol) for gain in set(self.gains.values()) for symbol in gain.free_symbols)
        return [*super()._symbols, *own]

    def solve(self) -> Expr:
        scale = max((abs(g) for g in self.gains.values() if g.is_Rational), default=0) or 1
        gains = (round(float(g / scale), 6) if g.is_Rational else g for g in self.gains.values())
        check_floats([self.chain.graph.states[i] for i in self.gains], gains)
        return self.chain.average(self.gains)

    def question(self) -> Text:
        return Text("{} In the long run, what is the {}?", self.setting(), self.wanted)

    def headline(self, value: Expr) -> Text:
        return Text("In the long run, the {} is {}.", self.wanted, approx(value))

    def wrong(self) -> Iterator[Wrong]:
        return rivals(self.chain, self.gains, self.game.step)


RULES: Rules = {
    **SHORT,
    Average: [time_average],
    Shares: [decomposition],
    Stationary: [doubly_stochastic, detailed_balance, global_balance],
}


class LongRun(Posed):
    """The share of the time that a chain spends in each state, or a value's average over time.

    >>> from oddsbook import Chain
    >>> weather = Chain.from_matrix([["3/4", "1/4"], ["1/2", "1/2"]], ["dry", "wet"])
    >>> LongRun(weather).solve()
    Dist({'dry': 2/3, 'wet': 1/3})
    >>> LongRun(weather, lambda day: 6 if day == "wet" else 0).solve()
    2
    """

    goal: Any

    def __init__(self, chain: Played, value: Any = None, *, step: Any = None) -> None:
        if not isinstance(chain, Played):
            raise ValueError(
                f"LongRun got {quoted(chain)}, but it needs a Chain, such as Chain(start, rule) "
                "or Chain.from_matrix(rows)."
            )
        self._model, game = chain, chain.game
        goal = Shares("chance", None, game=game)
        if value is not None or step is not None:
            stepping = None if step is None else read_value(step, "The step's value")
            goal = Average("mean", frozen(value), game=game, step=step, stepping=stepping)
        super().__init__(goal, RULES)

    def explain(self, full: bool = False) -> Derivation:
        """The argument from balanced flows. With `full`, no equation or state is left out."""
        return replace(super().explain(full), answer=self.solve())

    def outcomes(self) -> Sequence[Hashable]:
        if self.kind == "mean":
            return []
        states = dict.fromkeys([*self.solve(), *self.goal.game.graph.states, *self.goal.game.known])
        return [state for state in states if state is not DRAW]

    def about(self, outcome: Hashable = FIRST) -> Question:
        asked = super().about(outcome)
        return _Share(self, asked.outcome) if isinstance(asked, Share) else asked

    def simulate(
        self, games: int = 10_000, seed: int | None = None, *, max_steps: int | None = None
    ) -> Simulation:
        """Watch `games` steps in all, over separate runs that each first settle for a while."""
        games = whole(games, "The number of steps", 1, MAX_GAMES)
        rng = Random(None if seed is None else whole(seed, "The seed", -(2**64), 2**64))
        turns, settled = self.goal.burn_in
        if max_steps is not None and whole(max_steps, "max_steps", 1, 10**9) < turns:
            turns, settled = max_steps, False
        runs = min(games, RUNS)
        paths = [run(self.goal.game, rng, turns, (games + k) // runs) for k in range(runs)]
        gain = cache(lambda *move: float(self.goal.counted(*move))) if self.kind == "mean" else None
        return report(paths, gain, self.solve, settled, self.goal.game.step)


class _Share(Share):
    """The share of the time in one state."""

    def __init__(self, whole: LongRun, outcome: Hashable) -> None:
        super().__init__(whole, outcome)
        alone = LongRun(whole._model, lambda state: state == outcome)
        self.mistakes, self.simulate = alone.mistakes, alone.simulate  # type: ignore[method-assign]

    def headline(self) -> Text:
        words = "In the long run, the share of the time at {} is {}."
        return Text(words, name_of(self.outcome), approx(self.solve()))
