"""Lattice paths: with two kinds of move, always at the same chances, binomials count the orders."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from math import comb
from numbers import Real
from typing import Any, NamedTuple

from sympy import Expr, S

from ...numbers.ring import tidy
from ...writing.derivation import Step
from ...writing.maths import Binomial, Minus, Plus, Power
from ...writing.text import sentences
from ..goals import Reduction
from ..terms import Inline, times
from .board import Board, Told, reduced
from .problem import Problem

FEWEST = 5  # with fewer places than this, working backwards is quicker
MOST = 3000  # pairs of a place and a count of moves


class Way(NamedTuple):
    """The games that stop at these places after a moves of the first kind and b of the second."""

    places: tuple[int, ...]
    a: int
    b: int
    orders: Expr  # their number, as a binomial coefficient


def _by_size(problem: Problem, places: Iterable[int]) -> list[int]:
    """In their states' own order, if they have one, since each kind of move adds the same."""
    with suppress(TypeError):
        return sorted(problem.ordered(places), key=problem.states.__getitem__)
    return problem.ordered(places)


def _is_numeric(state: Any) -> bool:
    return all(isinstance(each, Real) for each in (state if isinstance(state, tuple) else [state]))


def _two_moves(problem: Problem) -> list[int]:
    """Where the start leads, by a move of the first kind and of the second."""
    moves = problem.moves[problem.start]
    return _by_size(problem, moves) if len(set(moves.values())) == 1 else problem.ordered(moves)


def ways(problem: Problem) -> list[Way] | None:
    """All the ways to stop or to enter a loop, if the order of the moves never matters."""
    moves, gains, start = problem.moves, problem.gains, problem.start
    if problem.wanted[1:] or problem.drawn or len(moves[start]) != 2:
        return None
    free = {i for i, *others in problem.blocks if not others and i not in moves[i]}
    if start not in free or not FEWEST <= len(free) <= MOST:
        return None
    chances = [moves[start][j] for j in _two_moves(problem)]
    layer, seen = Counter({(start, 0, 0): 1}), 0
    # For each value or loop, and each count of the moves: its places, and the paths by their last move.
    stops: dict[Any, Any] = defaultdict(lambda: (set(), Counter()))
    leaning: Counter[int] = Counter()  # how much more often the second kind has led to each place

    def stop(j: int) -> object:
        return ("loop", j) if moves[j] else gains[j]

    while layer:
        seen += len(layer)
        layer, before = Counter(), layer
        beside = {b: moves[i] for i, _, b in before}
        if chances[0] == chances[1] and len(beside) < len(before):
            return None  # then nothing would tell the two kinds apart
        for (i, a, b), count in before.items():
            # Where the chances cannot tell the two kinds apart, the neighbours' moves do: the
            # second kind and then the first leads where the first and then the second does.
            clues = {
                j: (
                    c != chances[0],
                    (j in beside.get(b + 1, ())) - (j in beside.get(b - 1, ())),
                    leaning[j],
                )
                for j, c in moves[i].items()
            }
            targets = sorted(_by_size(problem, clues), key=clues.__getitem__)
            # If nothing says which of two like endings is which, a row names both.
            guessed = len(set(clues.values())) == 1 and free.isdisjoint(targets)
            vague = guessed and not all(_is_numeric(problem.states[j]) for j in targets)
            alike = [moves[i][j] for j in targets] == chances and gains[i] == gains[start]
            if not alike or seen > MOST:
                return None
            for kind, j in enumerate(targets):
                counts = a + 1 - kind, b + kind
                if j in free:
                    layer[j, *counts] += count
                    continue
                where, last = stops[stop(j), *counts]
                where.update(k for k in targets if k == j or (vague and stop(k) == stop(j)))
                last[kind] += count
                leaning[j] += 2 * kind - 1
    found = []
    for (_, a, b), (where, last) in stops.items():
        n, k = a + b, min(a, b)
        if last.total() != comb(n, k) and len(last) == 1:  # only one kind of move can come last
            n, k = n - 1, a if last[1] else b
        if last.total() != comb(n, k):
            return None
        found.append(Way(tuple(problem.ordered(where)), a, b, Binomial(n, k)))
    return found


def paths(problem: Problem) -> Reduction | None:
    stops, start, gains = ways(problem), problem.start, problem.gains
    if not stops or any(problem.moves[way.places[0]] for way in stops):
        return None
    first, second = _two_moves(problem)
    p, q = map(problem.moves[start].get, (first, second))
    values = {w: tidy(gains[w.places[0]] + gains[start] * (w.a + w.b)) for w in stops}
    losing = {way: S.One for way in stops if values[way] == 0}
    opposite = set(values.values()) == {0, 1} and 3 * len(losing) < len(stops)
    values = losing if opposite else {way: values[way] for way in stops if way not in losing}

    def powers(a: Expr | int, b: Expr | int) -> list[Expr]:
        pairs = [(p, a + b)] if p == q else [(p, a), (q, b)]
        return [c if n == 1 else Power(c, n) for c, n in pairs if n != 0]

    side = Plus(*(times(w.orders.doit(), *powers(w.a, w.b), value) for w, value in values.items()))
    side = Minus(1, side) if opposite else side

    def tell(say: Board) -> Told:
        a, b = say.symbol("a"), say.symbol("b")
        words = (
            "Every {step} is one of two moves, like those from {}: {A}, to {}, with chance {}, or {B}, "
            "to {}, with chance {}. If {A} comes {} times and {B} comes {} times, in any one order, "
            "the chance is {}."
        )
        names = {kind: say.telling.letter(("move", kind), kind) for kind in "AB"}
        kinds = say.name(first), p, say.name(second), q
        idea = say(words, say.place(start), *kinds, a, b, times(*powers(a, b)), **names)
        yield Step("Only two kinds of move", idea, name="paths")
        header, how = ["reaching", a, b, "orders"], "Multiply the orders by the chance of each"
        if say.aim.counts == "steps":
            header.append(say.step.plural)
            how += " and by its number of {steps}"
        elif set(values.values()) - {1}:
            header.append("worth")
            how += " and by its worth, the value of a game that goes that way"

        def row(way: Way) -> list[object]:
            orders = Inline(way.orders, way.orders.doit()) if way.a and way.b else 1
            return [say.any_of(way.places, most=3), way.a, way.b, orders, values[way]][
                : len(header)
            ]

        counting = sentences(
            opposite and "There are fewer ways to fail, so count those.",
            "Choose where the moves of one kind come. Where only one kind of move can get there "
            "last, choose among the earlier moves.",
            any(gains[start] and way.places[0] in problem.found for way in values)
            and "Where the game goes on, the last column includes the mean just found from there.",
        )
        yield Step(
            "Count the orders", counting, say.telling.table(header, [*values], row), name="count"
        )
        how += ", and take the total from 1:" if opposite else ":"
        yield Step("Add them up", say(how), say.worked_out, name="add")

    return reduced(problem, side, tell)
