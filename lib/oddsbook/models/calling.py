"""The one place where a reader's function is called, and where what it gives is checked."""

import numbers
import re
import sys
from collections.abc import Callable, Iterator
from typing import Any

from sympy import Basic, Expr, S

from ..numbers.limits import TooLarge
from ..numbers.reading import exact, native, quoted
from .purity import deterministic, key, watches
from .reach import Reach
from .returns import gives_only_none
from .slips import Slip, at, lines_to, shown
from .snapshots import frozen

__all__ = ["Slip", "as_number", "as_truth", "call", "deterministic", "frozen"]

USE_THEN = "where a function gives a Dist for an outcome, use then rather than map"
RULE = "The rule"
USE_IN = "for a test such as `x == 'a' or 'b'`, which is always true, write `x in ('a', 'b')`"
NEVER_A_LIST = "An outcome is never a list, so compare it with a tuple, as in s == (1, 2)."
NO_TILDE = "in a function write `not` for `~`, which makes -2 of True"
NO_RETURN = f"put return before its result, and {USE_IN}"
CURES = {  # by what Python's own message says
    r"unhashable type: '(list|set)'": "write a tuple for a list, or a frozenset for a set",
    r"unhashable type: 'dict'": f"write a tuple for a dict, or {USE_THEN}",
    r"'tuple' object (does not support|has no attribute '(append|pop|remove))": "a state cannot "
    "be changed in place, so build a new one, as in state + (card,)",
    r"sample\(\) missing": "do not draw an outcome, but return the Dist or its map",
    r"truth value of Relational": "a comparison needs a number in place of the symbol",
    r"UnboundLocalError": "give that name a value in every branch, and keep any count in the state",
    r"NameError": "check the spelling, and run the cell that defines or imports it",
    r"'(function|method)' object (has no attribute|is not)": "call it first, as in die().map(...)",
    r"""[-+*] ['"]\d+[/%]\d*['"]|\d[/%]\d*['"] [-+*]""": "a chance in quotes is only text, so to "
    "calculate with it write exact('1/2')",
}


class Failed(Slip):
    """The function raised an error, which is this one's cause."""

    __module__, __qualname__ = "builtins", "ValueError"


def call(function: Callable[..., Any], what: str, /, *given: Any, **named: Any) -> Any:
    """What a reader's function returns. If it fails or lacks a return, the message says where."""
    values = (*given, *named.values()) if named else given
    if "numpy" in sys.modules and native(values) is not values and not Reach(function).has_tilde:
        given, named = native(given), dict(zip(named, map(native, named.values()), strict=True))
    try:
        result = function(*given, **named)
    except (Slip, TooLarge):
        raise
    except Exception as error:
        if isinstance(error, ValueError) and not lines_to(error):  # a refusal of our own
            raise
        raise failure(error, f"{what} failed for {shown(given, named)}") from error
    if result is None and gives_only_none(function):
        opening = f"{what} gives nothing"
        if what == RULE:
            opening = "Your rule ends the game at the start"
        raise Slip(f"{opening}, since `{function.__name__}` has no return but None: {NO_RETURN}.")
    if (watching := watches.get()) and key(function) in watching:
        watching[key(function)].note(function, given, named, result)
    return result


def failure(error: BaseException, opening: str, otherwise: str = "") -> Failed:
    """An error in a reader's function, with its line and the likely cure."""
    place = at(lines_to(error))
    if isinstance(error, ValueError) and "unpack" not in str(error):
        return Failed(f"{opening}{place}: {error}")
    problem = f"({type(error).__name__}: {str(error).rstrip('.')}){place}"
    if not place and "positional argument" in problem:
        otherwise = "give it one parameter for each of those, and unpack a pair inside it"
    cure = next((cure for sign, cure in CURES.items() if re.search(sign, problem)), otherwise)
    return Failed(f"{opening} {problem}: {cure}." if cure else f"{opening} {problem}.")


def as_truth(result: Any, what: str, function: Any = None) -> bool:
    """What an event's function gave, as True or False.

    A count, a set, a filtered list or a match is true as in an `if`. What would be true whatever
    it said, as a word or a generator would, is refused.

    >>> [as_truth(result, "The event") for result in (5 % 2, {1} & {2}, re.search("HH", "HT"))]
    [True, False, False]
    """
    if type(result) is bool:
        return result
    if type(result) is int and result < 0 and Reach(function).has_tilde:
        raise Slip(f"{what} gave {result}: {NO_TILDE}.")
    if isinstance(result, Basic) and result.free_symbols:
        raise Slip(f"{what} gave {quoted(result)}, so put in a number for the symbol.")
    if isinstance(result, numbers.Real):
        plain = result % 1 == 0
    elif isinstance(result, list):
        plain = not any(isinstance(item, bool) for item in result)
    elif isinstance(result, str | tuple):
        plain = not result
    else:
        plain = result is None or is_bool(result)
        plain = plain or isinstance(result, set | frozenset | dict | re.Match)
    if plain:
        return bool(result)
    if isinstance(result, Iterator | list):
        raise Slip(f"{what} gave several results, so put any(...) or all(...) round them.")
    raise Slip(f"{what} gave {quoted(result)}, but it must give True or False, as == or > does.")


def as_number(result: Any, what: str) -> Expr:
    """What a value's function gave, as a number. True counts as 1."""
    if is_bool(result):
        return S.One if result else S.Zero
    return exact(result, what)


def is_bool(result: Any) -> bool:
    """Python's, NumPy's or SymPy's."""
    return type(result).__name__ in ("bool", "bool_", "BooleanTrue", "BooleanFalse")
