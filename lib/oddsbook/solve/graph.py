"""The state graph of a Markov chain, listed by breadth-first search from its start."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import Any

from sympy import Expr, S

from ..models.calling import deterministic
from ..models.dist import has_decimals
from ..models.moves import (
    MAX_STATE_SIZE,
    Rule,
    ask,
    chances_of,
    check_booleans,
    check_floats,
    check_kinds,
    overgrown,
    size_of,
)
from ..models.outcomes import DRAW
from ..models.progress import progress
from ..numbers.limits import TooLarge
from ..numbers.reading import is_decimal, quoted
from ..numbers.ring import Ring, Weight
from .components import strongly_connected_components
from .shape import leading_to

EARLY = frozenset({8, 12, 16, 20, 32, 64, 128})
MAX_BITS, BITS_A_STATE = 400_000_000, 1000  # in all the chances; or more, if `max_states` is raised


@dataclass(frozen=True)
class Graph:
    """States numbered from 0, the start, in the order they are met.

    State i moves to `targets[i]` with the chances `spreads[spread[i]]`. Most states share their
    chances with others, so each different set is checked and converted only once.
    """

    states: list[Hashable]
    targets: list[list[int]]
    spread: list[int]
    spreads: list[list[Expr]]
    decimal: bool = False  # whether chances came as decimals or percentages

    @classmethod
    def of(cls, states: list[Any], rows: Sequence[Mapping[int, Expr]]) -> "Graph":
        """The graph in which each state has a row of its targets' chances."""
        spreads: dict[tuple[Expr, ...], int] = {}
        spread = [spreads.setdefault(tuple(row.values()), len(spreads)) for row in rows]
        return cls(states, [list(row) for row in rows], spread, [list(each) for each in spreads])

    def moves(self, i: int) -> dict[int, Expr]:
        """Where state i goes, and with what chances. For the frontier, none are known."""
        if i >= len(self.targets):
            return {}
        return dict(zip(self.targets[i], self.spreads[self.spread[i]], strict=True))

    @property
    def drawn(self) -> bool:
        """Whether state 0 only draws a random start, which is not a step."""
        return self.states[0] is DRAW

    @property
    def frontier(self) -> range:
        """The states that a search of limited depth met last. Their moves are not known."""
        return range(len(self.targets), len(self.states))

    @cached_property
    def ring(self) -> Ring:
        return Ring(c for chances in self.spreads for c in chances)

    @cached_property
    def odds(self) -> list[tuple[list[Weight], Weight]]:
        """Each spread as weights, with their total."""
        return [self.ring.odds(chances) for chances in self.spreads]

    @cached_property
    def endings(self) -> list[int]:
        """The states that are known to be absorbing."""
        return [i for i, targets in enumerate(self.targets) if not targets]

    @cached_property
    def traps(self) -> set[int]:
        """The states from which it is known that no ending can be reached."""
        can_end = leading_to([*self.endings, *self.frontier], dict(enumerate(self.targets)))
        return set(range(len(self.states))) - can_end.keys()

    @cached_property
    def recurrent(self) -> set[int]:
        """The traps that an endless game goes on visiting: the classes that nothing leaves."""
        classes = map(set, strongly_connected_components(self.targets, self.traps))
        return {i for c in classes if all(c.issuperset(self.targets[j]) for j in c) for i in c}


def _check_growth(state: Hashable, spreads: list[list[Expr]], max_states: int) -> None:
    """Refuse states, or chances, that would fill the memory long before `max_states` is reached."""
    if size_of(state) > MAX_STATE_SIZE:
        raise overgrown("use after(n) with a smaller n, since a larger max_states is no help")
    latest = sum(c.q.bit_length() for c in spreads[-1] if c.is_Rational)
    if latest * len(spreads) > max(MAX_BITS, BITS_A_STATE * max_states):
        raise TooLarge(
            f"By state {quoted(state)} the chances of the moves have too many digits to keep: if "
            "the states go on for ever, give the game an end, and otherwise raise max_states."
        )


def follow(start: Hashable, rule: Rule, max_states: int, depth: int | None = None) -> Graph:
    """Every state that can be reached, or that can be reached within `depth` moves."""
    states, number = [start], {start: 0}
    rows: list[list[int]] = []
    spread: list[int] = []
    spreads: list[list[Expr]] = []
    # For chances as they were given: those again, their spread, and which of them are above 0.
    known: dict[tuple[Any, ...], tuple[tuple[Any, ...], int, list[bool]]] = {}
    latest: dict[int, Any] = {}  # by their count, since comparing is quicker than hashing
    distance, layer_end, decimal = -1, 0, False
    with deterministic(rule, "The rule"):
        for i, state in enumerate(progress(states, "Listing states")):
            if i == layer_end:
                distance, layer_end = distance + 1, len(states)
                if distance == depth:
                    break
            moves = ask(rule, state, states)
            given = tuple(moves.values())
            found = latest.get(len(given))
            try:
                if not found or found[0] != given:
                    found = latest[len(given)] = known[given]
            except (KeyError, TypeError, ValueError):  # new, or of a kind that `checked` refuses
                chances = chances_of(rule, state, moves)
                possible = [c is not S.Zero for c in chances]
                found = latest[len(given)] = known[given] = given, len(spreads), possible
                spreads.append(list(compress(chances, possible)))
                decimal = decimal or has_decimals(moves)
            row = []
            for target in compress(moves, found[2]):
                if (j := number.get(target)) is None:
                    j = number[target] = len(states)
                    states.append(target)
                row.append(j)
            rows.append(row)
            spread.append(found[1])
            if len(states) > max_states:
                raise TooLarge(
                    f"The rule reaches more than {max_states:,} states, such as {quoted(states[-1])}: "
                    "if they go on for ever, use after(n) or give the game an end, and otherwise "
                    f"raise the limit, as in Chain(start, rule, max_states={max_states * 10:_})."
                )
            # A state may double in size at every move, so look often while the game is young.
            if i % 256 == 255 or i in EARLY:
                _check_growth(state, spreads, max_states)
    # Beside a float such as 1/6, one such as 3/6 was not typed as a decimal.
    floats = (c for given in known for c in given if type(c) is float and c % 1)
    graph = Graph(states, rows, spread, spreads, decimal and all(map(is_decimal, floats)))
    endless = not graph.frontier and not graph.endings
    check_kinds(states, states if endless else [states[i] for i in graph.endings])
    check_floats(states, map(bool, rows), lambda twin: bool(ask(rule, twin)))
    check_booleans(rule, states, number, rows)
    return graph
