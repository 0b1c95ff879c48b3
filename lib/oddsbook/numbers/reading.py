"""Numbers on their way in: whatever a person gives becomes an exact SymPy value."""

import math
import numbers
import re
import unicodedata
from decimal import Decimal
from functools import lru_cache
from operator import is_
from typing import Any

from sympy import Expr, Float, Rational, S

from .decimals import bare, digits_of
from .floats import Inexact, meant
from .ring import tidy

NUMERAL = r"(?:\d+(?:[.,]\d+)*\.?|[.,]\d+)(?:[eE][-+]?\d{1,3}(?!\d))?"
_TYPED = re.compile(rf"(-?)\s*({NUMERAL})\s*(?:(?:[/⁄∕]|in)\s*({NUMERAL}))?\s*(%?)")
PLAIN = frozenset({int, str})
MAX_TYPED = 1000
MAX_SHARE = 360  # the largest denominator in a simple multiple of π or e


def quoted(value: Any) -> str:
    """A value as an error message shows it: as typed, but never long."""
    rational = isinstance(value, numbers.Rational) and not isinstance(value, bool)
    text = bare(exact(value)) if rational else repr(value)
    return text if len(text) <= 60 else text[:57] + "..."


def numeral(text: str) -> Decimal:
    """Read digits with a decimal point, a decimal comma or thousands separators."""
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", text):
        raise ValueError(
            f"{text} could mean {text.replace(',', '')} or {text.replace(',', '.')}, "
            "so write it without the comma."
        )
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?", text):
        return Decimal(text.replace(",", ""))
    if text.count(",") + text.count(".") > 1:
        raise ValueError(f"{quoted(text)} has more than one decimal mark, so write it with one.")
    return Decimal(text.replace(",", "."))


def ungrouped(text: str) -> str:
    """The text without the commas that mark thousands in a fraction, which has no decimals.

    >>> ungrouped("3,125/10,000"), ungrouped("1 in 1,024"), ungrouped("3,125")
    ('3125/10000', '1 in 1024', '3,125')
    """
    grouped = r"(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})+(?![\d.,])"
    over = r"(?:[/⁄∕]|\bin\b|\bout of\b)"
    fraction = rf"{grouped}(?= ?{over})|{over} ?{grouped}|\\frac\{{[\d,]+\}}\{{[\d,]+\}}"
    return re.sub(fraction, lambda m: re.sub(grouped, lambda n: n[0].replace(",", ""), m[0]), text)


@lru_cache(maxsize=1024)
def _typed(text: str) -> Expr | None:
    # NFKC would turn 1½ into 11/2 and 2² into 22, so only a lone sign such as ½ is unfolded.
    text = text.strip()
    if len(text) == 1:
        text = unicodedata.normalize("NFKC", text)
    match = len(text) <= MAX_TYPED and _TYPED.fullmatch(ungrouped(text.replace("−", "-").lower()))
    if not match:
        return None
    sign, top, bottom, percent = match.groups()
    divisor = exact(numeral(bottom or "1")) * (100 if percent else 1) * (-1 if sign else 1)
    return exact(numeral(top)) / divisor if divisor else None


def is_float(value: Any) -> bool:
    """Whether this is a float of any make."""
    return isinstance(value, numbers.Real | Float) and not isinstance(value, numbers.Rational)


def native(value: Any) -> Any:
    """An outcome with Python's scalars for NumPy's, which wrap round, and add truths as "or" does."""
    if (kind := type(value)) in PLAIN or (kind is tuple and PLAIN.issuperset(map(type, value))):
        return value  # as nearly every state of a large chain is
    if kind is tuple:
        parts = tuple(map(native, value))
        return value if all(map(is_, parts, value)) else parts
    # A shorter float is left as it is, since its size says how it was rounded.
    plain = r"bool_?|u?int\d+|float64|str_"
    foreign = kind.__module__ == "numpy" and re.fullmatch(plain, kind.__name__)
    return value.item() if foreign else value


def is_decimal(raw: Any) -> bool:
    """Whether a number was given as a decimal or a percentage.

    >>> [is_decimal(raw) for raw in (0.8, "80%", "0,8", "4/5", 1.0, 1 / 3)]
    [True, True, True, False, False, False]
    """
    if isinstance(raw, str):
        return bool(re.search(r"[.,]\d|%", ungrouped(raw)))
    if not (is_float(raw) or isinstance(raw, Decimal)) or not math.isfinite(raw):
        return False
    number = exact(raw)  # a float such as 1/3 was typed as a fraction
    return bool(number.q > 1 and 10 ** number.q.bit_length() % number.q == 0)


def _formula(value: Expr, what: str) -> Expr:
    """A SymPy value that is real, with its floats read as any others are."""
    number = value.xreplace({f: meant(float(f)) for f in value.atoms(Float)})
    unreal = number.is_number and not number.is_extended_real
    if unreal or number.has(S.NaN, S.ComplexInfinity, S.ImaginaryUnit):
        raise ValueError(f"{what} is {quoted(value)}, but it must be a real number.")
    return tidy(number)


def exact(value: Any, what: str = "The number") -> Expr:
    """The exact number, or formula in SymPy symbols, that a person means.

    >>> exact("50%"), exact(1 - 0.7), exact(0.333)
    (1/2, 3/10, 333/1000)
    """
    if isinstance(value, Rational | Inexact):
        return value
    if isinstance(value, Expr):
        return _formula(value, what)
    if is_float(value) and not math.isnan(value):
        return S(value) if math.isinf(value) else meant(float(value), getattr(value, "itemsize", 8))
    if isinstance(value, numbers.Rational):
        return Rational.from_coprime_ints(int(value.numerator), int(value.denominator))
    if isinstance(value, Decimal) and value.is_finite():
        return Rational(*value.as_integer_ratio())
    if isinstance(value, str) and (number := _typed(value)) is not None:
        return number
    letter = isinstance(value, str) and len(value) == 1 and value.isalpha()
    symbol = f"sympy.Symbol({value!r})" if letter else "a SymPy symbol"
    raise ValueError(
        f"{what} is {quoted(value)}, but it must be a number such as '1/2', 0.5 or '50%', "
        f"or {symbol}."
    )


def intended(value: Any, what: str = "The number") -> Expr:
    """An exact number. A float that is a simple multiple of π or e is taken to mean that.

    >>> intended(math.pi / 2), intended(0.5)
    (pi/2, 1/2)
    """
    if isinstance(number := exact(value, what), Inexact):
        for constant in (S.Pi, S.Exp1):
            if (multiple := exact(float(number) / float(constant))).q <= MAX_SHARE:
                return multiple * constant
    return number


def as_given(value: Any, what: str = "The number") -> Expr:
    """As `exact`, but a SymPy value with no floats in it keeps the form in which it was written."""
    return value if isinstance(value, Expr) and not value.has(Float) else exact(value, what)


def _is_chance(number: Expr) -> bool:
    if number.is_Rational:
        return bool(0 <= number.p <= number.q)
    value = digits_of(number) if number.is_number else number
    return not (value.is_extended_negative or (1 - value).is_extended_negative)


def chance(value: Any, what: str = "The chance") -> Expr:
    """An exact number from 0 to 1, or a formula.

    >>> chance(50, "p")
    Traceback (most recent call last):
    ValueError: p is 50, but a chance lies between 0 and 1 (for 50 per cent, write '50%').
    """
    number = exact(value, what)
    if not _is_chance(number):
        shown = quoted(value).strip("'")
        percent = number.is_number and 2 <= number <= 100 and "%" not in shown and "/" not in shown
        hint = f" (for {shown} per cent, write '{shown}%')" if percent else ""
        raise ValueError(f"{what} is {shown}, but a chance lies between 0 and 1{hint}.")
    return number


def whole(value: Any, what: str, least: int, most: int) -> int:
    """A whole number within its limits.

    >>> whole("1 000", "The number of trials", 0, 5000)
    1000
    """
    # A count has no decimals, so a separator before three digits can only mark thousands.
    typed = re.sub(r"(?<=\d)[,_\s](?=\d{3}\b)", "", value) if isinstance(value, str) else value
    try:
        number = None if isinstance(value, bool) else exact(typed)
    except ValueError:
        number = None
    if number is None or not number.is_Integer or not least <= number <= most:
        raise ValueError(
            f"{what} is {quoted(value)}, but it must be a whole number from {least:,} to {most:,}."
        )
    return int(number)


def option(value: Any, what: str, allowed: tuple[str, ...]) -> str:
    """One of a few words, in any letter case."""
    word = value.strip().lower() if isinstance(value, str) else None
    if word is None or word not in allowed:
        listed = " or ".join(map(repr, allowed))
        raise ValueError(f"{what} is {quoted(value)}, but it must be {listed}.")
    return word
