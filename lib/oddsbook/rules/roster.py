"""A model's states as the reader meets them: their names, and an order to mention them in."""

from collections.abc import Collection, Iterable, Mapping
from numbers import Real
from typing import Any, TypeVar

from sympy import Expr, S

from ..solve.lumping import Moves, canonical_order
from ..writing.maths import Unknown
from ..writing.text import Text, listed, names_of
from .terms import NUMBERED, labels

NAMED = 8  # states in one sentence


class State(int):
    """A state's number, and so a key to all that a solver found. In a `Text`, it is its name."""

    own: Any  # the state as the reader's rule knows it
    name: str
    label: str  # what stands under a letter
    rank: int  # its place in the order of mention

    def __str__(self) -> str:
        return self.name

    @property
    def entries(self) -> tuple[Any, ...]:
        return self.own if isinstance(self.own, tuple) else (self.own,)

    def unknown(self, letter: str) -> Expr:
        return Unknown(f"{letter}[{self.label}]")


AnyState = TypeVar("AnyState", bound=State)


def roster(states: Mapping[int, Any], moves: Moves, kind: type[AnyState]) -> dict[int, AnyState]:
    """Numbers, and tuples of them, come in rising order, and other states in the canonical one."""
    found, names = {i: kind(i) for i in states}, names_of(states.values())
    for state, name, label in zip(found.values(), names, labels(names), strict=True):
        state.own, state.name = states[state], name
        # A long name is spelt out, and so needs no legend.
        state.label = name if label.startswith(NUMBERED) else label

    def size(i: int) -> tuple[Any, ...]:
        entries = found[i].entries
        return (0, *entries) if all(isinstance(entry, Real) for entry in entries) else (1,)

    named = dict(zip(states, names, strict=True))
    order = sorted(canonical_order(moves, [0], dict.fromkeys(moves, S.Zero), named), key=size)
    for rank, i in enumerate(order):
        found[i].rank = rank
    return {i: found[i] for i in order}


def lettered_states(states: Collection[Any]) -> list[str]:
    """The states that a derivation's letters must avoid. Many would leave it too few."""
    letters = [state for state in states if type(state) is str and len(state) == 1]
    return letters if len(letters) <= 2 * NAMED else []


def ranked(states: Iterable[AnyState]) -> list[AnyState]:
    """The different states among these, in the order of mention."""
    return sorted(set(states), key=lambda state: state.rank)


def any_of(states: Iterable[State]) -> Text:
    return listed(ranked(states), "or", NAMED)
