"""Reading the events and values that a question is given, and finding words for them."""

from collections.abc import Callable, Collection, Hashable
from contextlib import suppress
from typing import Any

from sympy import Expr

from ..models.calling import (
    NEVER_A_LIST,
    Failed,
    Slip,
    as_number,
    as_truth,
    call,
    deterministic,
    frozen,
)
from ..models.dist import hashable
from ..models.moves import check_floats
from ..models.outcomes import NEVER
from ..models.reach import Reach
from ..models.slips import shown
from ..models.spelling import check_words
from ..numbers.reading import quoted
from ..writing.text import listed

ONLY_ENDINGS = (
    "Your function counts NEVER, but it is asked only about endings: have the rule return None "
    "where the game is stuck, or in a game with no choices, ask Chance(game, NEVER) separately."
)


class _Wary(tuple[Any, ...]):
    """A tuple that refuses to be compared with a list, which it would never equal."""

    __hash__ = tuple.__hash__

    def __eq__(self, other: object) -> bool:
        if type(other) is list:
            raise Slip(NEVER_A_LIST)
        return super().__eq__(other)


def read_event(
    event: Any, outcomes: Collection[Hashable], what: str = "The event"
) -> Callable[[Any], bool]:
    """An event as a test of an outcome: it is one of the outcomes, or a function of one."""
    if callable(event):
        return _tabulated(frozen(event), outcomes, what)
    if isinstance(event, set | list | range):
        raise ValueError(
            f"{what} is {quoted(event)}, but it must be one outcome or a function: for several, "
            f"write lambda outcome: outcome in {quoted(event)}."
        )
    if hashable(event, what) not in outcomes:
        known = listed(map(quoted, outcomes), "or", 12)
        raise ValueError(f"{what} is {quoted(event)}, but it must be {known}, or a function.")
    check_floats([event, *outcomes], [True, *(outcome == event for outcome in outcomes)])
    return lambda outcome: bool(outcome == event)


def _tabulated(event: Any, outcomes: Collection[Hashable], what: str) -> Callable[[Any], bool]:
    """An event's function, asked once about each outcome. It may fail for one that is not needed."""
    truths: dict[Hashable, bool] = {}

    def happens(outcome: Hashable) -> bool:
        if outcome not in truths:
            truths[outcome] = as_truth(call(event, what, outcome), what, event)
        return truths[outcome]

    with deterministic(event, what):
        for outcome in outcomes:
            with suppress(Slip):
                happens(outcome)
    check_words(event, [truths])
    check_floats([*truths], [*truths.values()], happens)
    if type(first := next(iter(truths), None)) is tuple and not any(truths.values()):
        with suppress(Failed):
            call(event, what, _Wary(first))
    return happens


def counts_never(function: Any) -> bool:
    """Whether a function names `NEVER` and would count it, though it is asked only about endings."""
    if callable(function) and any(thing is NEVER for thing in Reach(function).met):
        with suppress(Slip):
            return bool(call(function, "The function", NEVER))
    return False


def read_value(value: Any, what: str = "The value") -> Callable[..., Expr]:
    """A function that gives a number, as one that gives it exactly. True counts as 1.

    List its values inside `deterministic(value, what)`.
    """
    if not callable(value):
        raise ValueError(f"{what} is {quoted(value)}, but it must be a function giving a number.")
    function = frozen(value)

    def number(*given: Any, **named: Any) -> Expr:
        result = call(function, what, *given, **named)
        try:
            return as_number(result, what)
        except ValueError:  # naming the outcome every time would be slow
            return as_number(result, f"{what} for {shown(given, named)}")

    return number
