"""The Chapman-Kolmogorov equations: a table with a column for each step, each from the last."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import zip_longest
from typing import Any

from sympy import Expr, S

from ...numbers.ring import total
from ...solve import stepping
from ...writing.derivation import Equation, Step, Table
from ...writing.maths import Plus, Times, Unknown
from ...writing.text import Text
from ..goals import Goal, Reduction
from ..telling import Telling
from .board import Board
from .problem import Problem

WORKED = 6  # with more steps than this, only the first two and the last are worked
MAX_ROWS, MAX_COLUMNS = 10, 12  # of a table
FEW = 4  # entries in a worked column of a long game


@dataclass(frozen=True, eq=False)
class Standing(Goal):
    """The chance of standing, after n steps, at a place whose gain is 1. The solver's is `value`."""

    problem: Problem
    n: int
    value: Any = None
    _columns: dict[int, dict[int, Expr]] = field(default_factory=dict, init=False)

    def solve(self) -> Any:
        return self.value

    def column(self, t: int) -> dict[int, Expr]:
        """The chance of each place that is possible after t steps."""
        if t not in self._columns:
            problem, chances = self.problem, stepping.column(self.problem.graph, t).chances()
            found = {problem.reached[k]: c for k, c in chances.items()}
            self._columns[t] = {i: found[i] for i in problem.in_rows(found)}
        return self._columns[t]

    @property
    def counting(self) -> list[int]:
        """The places that count, of those that are possible at the end."""
        return [i for i in self.column(self.n) if self.problem.gains[i] == 1]

    def counted(self) -> Expr:
        """The sum of their chances, as it is written."""
        return Plus(*map(self.column(self.n).get, self.counting))


class Forward(Board):
    """The table of a game's first n steps. A puzzle overrides the words to tell its own story."""

    heading = "state"

    def __init__(self, telling: Telling, goal: Standing) -> None:
        super().__init__(telling, goal.problem)
        self.goal, self.n, self.column = goal, goal.n, goal.column
        if telling.full:  # refuse a table that is too large before any of it is worked out
            telling.fits(goal.n * len(self.problem.moves))

    def rows(self, times: Sequence[int], most: int = MAX_ROWS) -> list[int]:
        """The places to show: those that the answer is read from, then each column's likeliest."""
        ranked = [list(column) for column in map(self.column, reversed(times))]
        if not self.problem.graph.ring.symbols:
            for places, t in zip(ranked, reversed(times), strict=True):
                places.sort(key=self.column(t).__getitem__, reverse=True)
        found = [i for rank in zip_longest(*ranked) for i in rank if i is not None]
        if not self.telling.fits(len(set(found)), most):
            read, moves = self.goal.counting[: most // 2], self.problem.moves
            if len(read) == 1 and self.n:
                read += [i for i in self.column(self.n - 1) if read[0] in moves[i]]
            found = list(dict.fromkeys([*read, *found]))[: most - 1]
        return self.problem.in_rows(set(found))

    @cached_property
    def times(self) -> list[int]:
        """The columns that the table has room for."""
        room = WORKED if self.problem.graph.ring.symbols else MAX_COLUMNS
        n = self.n
        times = list(range(1, n + 1)) if self.telling.fits(n, room) else [1, 2, n - 1, n]
        return [0, *times] if self.problem.drawn or not times else times

    def table(self, times: Sequence[int], most: int = MAX_ROWS) -> Table:
        """These columns side by side, with their totals."""
        columns, shown = [self.column(t) for t in times], self.rows(times, most)
        body = [[self.names[i], *(c.get(i, S.Zero) for c in columns)] for i in shown]
        if hidden := {i for column in columns for i in column} - set(shown):
            sums = (total(c for i, c in column.items() if i in hidden) for column in columns)
            body.append([f"the other {len(hidden):,}", *sums])
        body.append([Text("**total**"), *(total(column.values()) for column in columns)])
        return Table([self.heading, *(f"{self.step} {t:,}" if t else "start" for t in times)], body)

    def entry(self, j: int, t: int) -> Equation:
        """The chance of place j after t steps, as a sum over the ways to arrive there."""
        moves = self.problem.moves
        ways = [
            Times(c, moves[i][j]) if moves[i] else c
            for i, c in self.column(t - 1).items()
            if j in (moves[i] or [i])
        ]
        unknown = Unknown(f"P({self.names[j]} after {self.step} {t})")
        return Equation(unknown, Plus(*ways), self.column(t).get(j, S.Zero))

    def why(self, t: int) -> Text:
        """The sentence before the equations of column t."""
        if t == 1 and not self.problem.drawn:
            return self("The game is at {start} for certain, so the first column holds its moves:")
        words = "Multiply each chance in the column before by the chance of the move, and add up the ways to arrive:"
        if kept := [i for i in self.column(t - 1) if not self.problem.moves[i]]:
            words = "A game that has ended (at {}) stays there. " + words
        return self(words, self.any_of(kept))

    def worked(self, t: int, most: int = MAX_ROWS) -> Step:
        """Column t from the one before."""
        lines = self.telling.lines(list(self.column(t)), lambda j: self.entry(j, t), most, "rows")
        title = f"{self.step[0].upper()}{self.step[1:]} {t:,}"
        return Step(title, self.why(t), *lines, name="column")

    def opening(self) -> Step:
        """The step that sets up the table."""
        first = self("At the start, all the chance is at {start}.")
        words = self(
            "Where the game goes next depends only on where it is now. So keep a table with a row "
            "for each state and a column for each {step}. {}",
            self.moves(self.problem.start) if self.problem.drawn else first,
        )
        return Step("Follow the chances forward", words, name="idea")

    def at_length(self) -> Iterable[Step]:
        """The long working, a step for each column."""
        yield self.opening()
        if self.telling.fits(self.n, WORKED):
            yield from map(self.worked, range(1, self.n + 1))
        else:
            yield from (self.worked(t, FEW) for t in (1, 2))
            words = "The next {} columns are worked out in the same way, each from the last."
            yield Step("What is left out", Text(words, self.n - 3), name="left out")
            yield self.worked(self.n, FEW)
        words = "Every column adds up to 1, as it must: exactly one of the rows always holds."
        yield Step("The table", words, self.table(self.times), name="table")


def at_length(goal: Standing) -> Reduction:
    """The chance of every state, and not only of those that count."""
    chances = {goal.problem.states[i]: c for i, c in goal.column(goal.n).items()}
    return Reduction([], lambda: chances, lambda telling, _: Forward(telling, goal).at_length())
