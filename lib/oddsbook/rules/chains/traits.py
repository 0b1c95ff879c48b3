"""Naming groups of states by what they share. The groups are found first, without the names."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from numbers import Real
from operator import itemgetter
from typing import Any, NamedTuple

from ...solve.shape import distances
from .problem import Problem

ORDINALS = ("first", "second", "third", "fourth")
MODULI = range(2, 13)

Feature = tuple[str, str, Callable[[Any], Hashable]]  # what completes "Only ... matters"; a noun


class Trait(NamedTuple):
    """Something that is the same within each group and differs between them."""

    what: str
    noun: str
    values: dict[int, Any]  # by each group's first place


def shared(problem: Problem, groups: list[list[int]]) -> Trait | None:
    """The first feature that tells exactly which group a state is in, and its value in each."""
    states = {g[0]: [problem.states[i] for i in g] for g in groups if not problem.draws(g[0])}
    # A feature that only a pair or two have in common is a coincidence, and explains nothing.
    if len(states) < 2 or 3 * sum(len(members) > 1 for members in states.values()) < len(states):
        return None
    example = next(iter(states.values()))[0]
    features = list(_by_name(problem, example))
    # What a game piles up is the natural name; where it wanders, the distance is.
    wanders = problem.loops and not isinstance(example, frozenset | Real)
    features.insert(0 if wanders else len(features), _by_distance(problem))
    for what, noun, feature in features:
        with suppress(TypeError, LookupError):  # some state is of another kind
            values = {i: feature(members[0]) for i, members in states.items()}
            apart = len(set(values.values()) - {NotImplemented}) == len(values)
            if apart and all(feature(s) == values[i] for i in states for s in states[i]):
                return Trait(what, noun, values)
    return None


def _by_distance(problem: Problem) -> Feature:
    settled = [i for i in problem.reached if not (problem.moves[i] or i in problem.frontier)]
    goals = [i for i in settled if problem.gains[i] != 0] or settled
    what, found = "to the goal", problem.distances_to(goals)
    if not goals:
        what, found = "from the start", distances(problem.moves, [problem.start])
    away = {problem.states[i]: distance for i, distance in found.items()}
    return f"the distance {what}", "distance", away.__getitem__


def _by_name(problem: Problem, example: Any) -> Iterator[Feature]:
    yield "the distance from 0", "distance", abs
    # A period cannot be told from the first few states of a game.
    for m in MODULI if isinstance(example, int) and not problem.frontier else ():
        yield f"the remainder after dividing by {m}", "remainder", m.__rmod__
    yield "the size of the state", "size", len
    if not (isinstance(example, tuple) and len(example) == 2):  # whose entries are seldom items
        yield "the number of different items", "count", lambda s: len(set(s))
    yield "the total", "total", sum
    if isinstance(example, tuple | str):
        yield "the last item", "last item", itemgetter(-1)
    if isinstance(example, tuple):
        fields = getattr(example, "_fields", [f"{nth} entry" for nth in ORDINALS])
        for k, field in enumerate(field.replace("_", " ") for field in fields):
            yield f"the {field}", field, itemgetter(k)
        if len(example) == 2:
            yield "the lead", "lead", lambda s: s[0] - s[1]
            yield "the gap", "gap", lambda s: abs(s[0] - s[1])
        yield "the mix, not its order,", "mix", lambda s: tuple(sorted(s))
