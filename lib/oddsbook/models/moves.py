"""Asking a chain's rule for its moves, and naming the cause when it gives none that will do."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise, zip_longest
from math import isclose
from typing import Any

from sympy import Expr

from ..numbers.limits import TooLarge
from ..numbers.reading import quoted
from .calling import RULE, USE_THEN, Failed, Slip, call, failure
from .choose import Choose, Offered
from .dist import Dist
from .intake.chances import checked, is_series, unwrapped
from .outcomes import DRAW
from .reach import Reach
from .undrawn import Undrawn

Rule = Callable[[Any], Any]  # gives the moves, a `Choose`, or None at an ending
MAX_STATE_SIZE = 10_000  # characters in a state's repr
SAMPLED = 16  # states that are looked at for a float


def ask(rule: Rule, state: Hashable, met: Collection[Hashable] = ()) -> Mapping[Any, Any]:
    """The rule's moves from a state; none if the game is over. `met` helps to word a refusal."""
    try:
        moves = call(rule, RULE, state)
    except Failed as failed:
        others = [other for other in met if other is not DRAW and other != state]
        raise _failure(rule, state, others, failed.__cause__ or failed) from failed.__cause__
    if type(moves) is dict or isinstance(moves, Mapping):
        return moves
    if moves is None:
        return {}
    if isinstance(moves, Choose):
        raise Offered(
            f"In state {quoted(state)} the rule offers a choice, so say what the player wants, "
            "with Chance(game, event) or Mean(game, value)."
        )
    if is_series(moves) and isinstance(labelled := unwrapped(moves), dict):
        return labelled
    raise Slip(
        f"In state {quoted(state)} the rule returned {quoted(moves)}, "
        "but it must return a dict of next states and their chances, or None if the game is "
        f"over: {_instead(moves)}."
    )


def _failure(rule: Rule, state: Hashable, others: list[Hashable], error: BaseException) -> Slip:
    """An error in a rule. In a state that it was not written for, no line of it is at fault."""
    shown = quoted(state)
    ending = f"if {shown} ends the game, return None for it first"
    stuck = f"The rule cannot go on from state {shown}"
    misfit = isinstance(error, TypeError | AttributeError) or "unpack" in str(error)
    if state is None and misfit:
        return Slip(f"{stuck}: see that each branch that works out the next state has a return.")
    unlisted = isinstance(error, KeyError) and error.args == (state,)
    word = isinstance(state, str) and misfit and not all(isinstance(s, str) for s in others)
    if others and (unlisted or word):
        for twin in (str(state).strip().lower(), str(state).strip().capitalize()):
            with suppress(Exception):
                if rule(twin) is None:
                    return Slip(f"{stuck}, which is also spelt {twin!r}: {ending}, spelt one way.")
        return Slip(f"{stuck}: {ending}.")
    return failure(error, f"The rule failed in state {shown}", ending if others else "")


def _instead(moves: Any) -> str:
    if isinstance(moves, Undrawn):
        return "a law with no list of outcomes is for a variable(...), so list the moves that count"
    if callable(moves):
        return "call it, as in die()"
    if isinstance(moves, tuple) and any(isinstance(move, Mapping) for move in moves):
        return "give one dict, with no comma after it"
    if isinstance(moves, str | tuple) or not isinstance(moves, Iterable):
        return f"to move there for sure, return {{{quoted(moves)}: 1}}"
    return "write Dist([...]) for equally likely states, or dict(pairs) for states with chances"


def check_kinds(states: Sequence[Hashable], suspects: Iterable[Hashable]) -> None:
    """Refuse a state that is a whole law, as `map` makes one, in a game that began otherwise."""
    start = next((state for state in states if state is not DRAW), None)
    for state in () if isinstance(start, Mapping) else suspects:
        if isinstance(state, Undrawn):
            raise Slip(f"One state is a whole {quoted(state)}: {USE_THEN}.")


def _entries(state: Any) -> list[Any]:
    """What a state is made of, however its tuples and sets are nested."""
    if isinstance(state, (tuple, frozenset)):
        return [entry for part in state for entry in _entries(part)]
    return [state]


def _speck(column: Sequence[Any]) -> float:
    """What is left where floats of everyday sizes should cancel: it is far below the next size."""
    sizes = sorted({abs(x) for x in column if isinstance(x, float)})
    tiny = (a for a, b in pairwise(sizes) if 1e-18 < a < 1e-12 * min(b, 1000))
    return max(tiny, default=0) * (0 in column)


def _twins(states: Sequence[Hashable], judge: Callable[[Any], Any]) -> Iterator[tuple[Any, Any]]:
    """Each state that is at a boundary, as it would be without rounding, and the verdict on that.

    At a boundary, a value as far off the other way is judged otherwise. A table lacks them both.
    """
    speck = _speck([0, *_entries(tuple(states))])

    def moved(part: Any, times: int) -> Any:
        if type(part) is tuple:
            return tuple(moved(each, times) for each in part)
        if not isinstance(part, float):
            return part
        short = float(f"{part:.10g}") * (abs(part) > speck)
        rounded = short == 0 or isclose(short, part, rel_tol=1e-14)
        return part + times * (short - part) if rounded else part

    for state in states:
        if (twin := moved(state, 1)) != state:
            with suppress(ValueError):
                if (verdict := judge(twin)) != judge(moved(state, -1)):
                    yield twin, verdict


def check_floats(states: Sequence[Hashable], verdicts: Iterable[Any], judge: Any = None) -> None:
    """Refuse two states that differ only by a float's rounding, if their verdicts differ.

    One of the two need not be reached, if there is a `judge` to give its verdict.
    """
    if not any(isinstance(x, float) for x in _entries(tuple(states[:SAMPLED]))):
        return
    judged = [*zip(states, verdicts, strict=False)]
    judged += _twins([state for state, _ in judged], judge) if judge else ()
    entries = [_entries(state) for state, _ in judged]
    noise = [*map(_speck, zip_longest(*entries))]

    def rough(x: Any, least: float) -> Any:
        return float(f"{x:.14g}") * (abs(x) > least) if isinstance(x, float) else x

    seen: dict[Hashable, tuple[Hashable, Any]] = {}
    for (state, verdict), own in zip(judged, entries, strict=True):
        twin, other = seen.setdefault(tuple(map(rough, own, noise)), (state, verdict))
        if verdict != other and _entries(twin) != own:
            raise Slip(
                f"Rounding has made two values of {twin} and {state}: count in whole numbers, or "
                "round each next value, as in round(x + 0.1, 9)."
            )


def check_booleans(rule: Rule, states: list[Any], number: Mapping[Any, int], rows: Any) -> None:
    """Refuse a move to True or False that was taken for 1 or 0, if only one of the two ends."""
    suspects = [number[n] for n in (0, 1) if number.get(n, len(rows)) < len(rows)]
    for i in suspects if suspects and Reach(rule).words & {"IS_OP", "bool"} else ():
        twin = int(states[i]) if type(states[i]) is bool else bool(states[i])
        try:
            alike = bool(ask(rule, twin)) == bool(rows[i])
        except ValueError:  # the rule was not written for it
            continue
        before = (state for state, row in zip(states, rows, strict=False) if i in row)
        if not alike and any(target is twin for state in before for target in ask(rule, state)):
            raise Slip(
                f"To Python, {bool(twin)} and {int(twin)} are the same state, so give the endings "
                "names, such as 'won' and 'lost'."
            )


def chances_of(rule: Rule, state: Hashable, moves: Mapping[Any, Any]) -> list[Expr]:
    """The exact chances of the moves that the rule gave."""
    if isinstance(moves, Dist) or not moves:
        return list(moves.values())
    return checked(moves, f" from state {quoted(state)}")


def size_of(state: Hashable) -> int:
    """How many characters a state takes to write."""
    try:
        return len(repr(state))
    except (RecursionError, ValueError):  # nested too deeply, or too many digits, to print
        return MAX_STATE_SIZE + 1


def overgrown(otherwise: str) -> TooLarge:
    """The refusal for long states, with one more way out."""
    return TooLarge(
        f"The states keep growing, past {MAX_STATE_SIZE:,} characters each, and would fill the "
        f"memory: keep in a state only what decides the future, or {otherwise}."
    )
