"""Arithmetic kept as it would stand on a blackboard, and its printing as TeX or plain text.

SymPy turns 1/5 * 1/2 into 1/10 at once. `Times` and its kin wait until `doit()`.

>>> x = Unknown("x")
>>> written = Plus(Times(Rational(1, 5), Rational(1, 2)), Times(Rational(1, 10), x))
>>> plain(written), written.doit()
('1/5 * 1/2 + 1/10 * x', x/10 + 1/10)
"""

import re
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise
from operator import neg, pos, sub, truediv
from typing import Any

from sympy import (
    Add,
    E,
    Expr,
    Mul,
    Rational,
    S,
    Symbol,
    binomial,
    exp,
    expand_func,
    factorial,
    latex,
    log,
    oo,
    pi,
    sqrt,
)
from sympy.core.symbol import Str

from ..numbers.decimals import InDecimals, bare, is_long, rounded, with_decimals
from ..numbers.normal import InversePhi, Phi
from ..numbers.ring import is_irrational
from .labels import typeset

MAX_TERMS = 12  # a longer sum or product is shown with its middle left out
FUNCTIONS = {log: "ln", Phi: "Φ", InversePhi: "Φ⁻¹"}
_NAMED = {name: function for function, name in FUNCTIONS.items()}
_TEX_NAMES = {"ln": r"\ln", "Φ": r"\Phi", "Φ⁻¹": r"\Phi^{-1}"}
# How tightly a form holds together. It needs brackets where its surroundings hold as tightly.
SUM, PRODUCT, ATOM = 1, 2, 3


class Named(Symbol):
    """A symbol that is named as it is written: `x`, `x[deuce]` or `P(X > 4 given B)`."""

    def _latex(self, printer: Any = None) -> str:
        return typeset(self.name)


class Unknown(Named):
    """A quantity to be found, named as it is written: `x`, `x[deuce]` or `P(X > 4 given B)`."""


DOTS = Unknown("⋯")  # for the terms that are left out
_CONSTANTS = {oo: "infinity", -oo: "-infinity", pi: "π", E: "e", DOTS: "..."}


class Written(Expr):
    """An operation that is written down but not yet carried out."""

    is_commutative = True
    is_number = False
    identity: Expr = None

    def __new__(cls, *parts: Expr | int) -> Expr:
        values = [Rational(part) if isinstance(part, int) else part for part in parts]
        if cls.identity is not None and len(values) < 2:
            return values[0] if values else cls.identity
        return Expr.__new__(cls, *values)

    def doit(self, **hints: Any) -> Expr:
        return self.carry_out(*(part.doit() for part in self.args))

    def _latex(self, printer: Any) -> str:
        return tex(self)

    def _sympystr(self, printer: Any) -> str:
        return plain(self)


class Plus(Written):
    """A sum, left as written."""

    identity, carry_out = S.Zero, Add


class Times(Written):
    """A product, left as written."""

    identity, carry_out = S.One, Mul


class Minus(Written):
    """One value less another, left as written."""

    carry_out = sub


class Over(Written):
    """One value divided by another, left as written."""

    carry_out = truediv


class Power(Written):
    """A value to a power, left as written."""

    carry_out = pow


class Binomial(Written):
    """The number of ways to choose k things from n, left as written.

    >>> Binomial(6, 3), Binomial(6, 3).doit()
    (C(6, 3), 20)
    """

    carry_out = staticmethod(lambda n, k: expand_func(binomial(n, k)))


class Negative(Written):
    """A value with a minus sign before it."""

    carry_out = neg


class Factorial(Written):
    """n!, left as written."""

    carry_out = factorial


class Root(Written):
    """A square root, left as written."""

    carry_out = staticmethod(sqrt)


class Exp(Written):
    """e to a power, left as written."""

    carry_out = exp


class About(Written):
    """An exact value that is shown as its decimal.

    >>> About(sqrt(2)), About(sqrt(2)).doit()
    (1.414, sqrt(2))
    """

    carry_out = pos


class Applied(Written):
    """One of the `FUNCTIONS` of a value, left as written.

    >>> Applied(Phi, -1), Applied(Phi, -1).doit()
    (Φ(-1), 1 - Phi(1))
    """

    carry_out = staticmethod(lambda name, x: _NAMED[name.name](x))

    def __new__(cls, function: Any, x: Expr | int) -> Expr:
        name = function if isinstance(function, Str) else Str(FUNCTIONS[function])
        return super().__new__(cls, name, x)


class Integral(Written):
    """`Integral(integrand, x, low, high, value)`: an integral whose value is already known.

    >>> x = Symbol("x")
    >>> Integral(x**2, x, 0, 3, 9), Integral(x**2, x, 0, 3, 9).doit()
    (∫[0 to 3] x^2 dx, 9)
    """

    def doit(self, **hints: Any) -> Expr:
        return self.args[-1].doit()

    @property
    def free_symbols(self) -> set[Expr]:
        return set(super().free_symbols - {self.args[1]})


class Change(Integral):
    """`Change(antiderivative, x, low, high, value)`: its change between two ends.

    >>> x = Symbol("x")
    >>> Change(x**3 / 3, x, 0, 3, 9)
    [x^3/3] from 0 to 3
    """


def has_long(value: Expr) -> bool:
    """Whether some part of this is printed as a rounded decimal."""
    if not isinstance(value, Written) or isinstance(value, About):
        return is_long(value) or isinstance(value, About)
    shown = value.args[:-1] if isinstance(value, Integral) else value.args
    return any(has_long(part) for part in shown if isinstance(part, Expr))


def as_written(value: Expr) -> Expr:
    """An irrational value as a student writes it. Any other is given back as it is.

    >>> as_written(1 - 131 * exp(-3) / 8), as_written(2 * log(2) - 1), as_written(sqrt(S(35) / 12))
    (1 - 131/8 * e^-3, 2 ln 2 - 1, √105/6)
    """
    if not value.args or isinstance(value, Written) or not is_irrational(value):
        return value
    if value.is_Add:
        ordered = sorted(
            value.as_ordered_terms("rev-lex"), key=lambda t: bool(t.as_coeff_Mul()[0] < 0)
        )
        return Plus(*map(as_written, ordered))
    if isinstance(value, exp):
        return Exp(as_written(value.exp))
    if value.func in FUNCTIONS:
        return Applied(value.func, as_written(value.args[0]))
    if value.is_Pow and not value.exp.is_negative:
        base, power = map(as_written, value.args)
        return Root(base) if power is S.Half else Power(base, power)
    return _written_product(value) if value.is_Mul or value.is_Pow else value


def _written_product(value: Expr) -> Expr:
    number, rest = value.as_coeff_Mul()
    if number < 0:
        return Negative(as_written(-value))
    factors = sorted(Mul.make_args(rest), key=lambda f: (is_irrational(f), isinstance(f, exp)))
    above = [as_written(f) for f in factors if not (f.is_Pow and f.exp.is_negative)]
    below = [as_written(1 / f) for f in factors if f.is_Pow and f.exp.is_negative]
    top, bottom = number.as_numer_denom()
    if not below and (bottom == 1 or rest.has(exp, *FUNCTIONS)):
        return Times(*[number] * (number != 1), *above)
    return Over(Times(*[top] * (top != 1), *above), Times(*[bottom] * (bottom != 1), *below))


@lru_cache(maxsize=4096, typed=True)
def _leaf(value: Expr, as_tex: bool) -> tuple[str, int]:
    if as_tex:
        text = latex(with_decimals(value), order="rev-lex")
    elif not (text := _CONSTANTS.get(value, "")):
        text = bare(value)
    added = (
        [term for term in value.args if not term.could_extract_minus_sign()] if value.is_Add else []
    )
    if added and text.startswith("-"):  # x - 1, rather than -1 + x
        return _form(Plus(added[0], value - added[0]), as_tex)
    if value.is_Pow and value.base.is_Add and value.exp.is_positive:
        return _form(Power(*value.args), as_tex)
    if value.is_Add or text.startswith("-"):
        return text, SUM
    return text, ATOM if value.is_Atom and "^" not in text else PRODUCT


def _number(value: Expr, as_tex: bool, digits: int) -> tuple[str, int]:
    if has_long(value):
        text = rounded(value.doit(), as_tex, digits)
    elif isinstance(value, InDecimals):
        text = f"{Decimal(value.p) / value.q:f}"
    elif as_tex and value.q > 1:
        text = "-" * (value.p < 0) + rf"\frac{{{abs(value.p)}}}{{{value.q}}}"
    else:
        text = f"{value.p}/{value.q}".removesuffix("/1")
    if text.startswith("-"):
        return text, SUM
    return text, ATOM if text.replace(".", "").isdigit() else PRODUCT


def _between(before: Expr, part: Expr, as_tex: bool) -> str:
    """The sign between two factors, or the space where a person would write none."""
    named = isinstance(part, Root | Exp | Applied) or part is pi
    if not as_tex:
        return " " if named and before.is_Integer else " * "
    if DOTS in (before, part):
        return " "
    if named and not isinstance(before, Written):
        return r"\,"
    joins = isinstance(part, Unknown | Plus) and not isinstance(before, Unknown | Applied)
    return r"\," if joins else r" \cdot "


def _cancelled(difference: Minus) -> int:
    """How many figures a difference of rounded numbers loses, if that is more than one."""
    if not has_long(difference) or not (left := difference.doit()).is_Rational or left == 0:
        return 0
    lost = len(str(min(int(abs(difference.args[0].doit() / left)), 10**8))) - 1
    return lost if lost > 1 else 0


def _form(value: Expr, as_tex: bool, digits: int = 4) -> tuple[str, int]:
    """A value's text, and how tightly it holds together."""

    def part(i: int, binding: int = 0) -> str:
        return _print(value.args[i], as_tex, binding, digits)

    if value.is_Rational or is_long(value) or isinstance(value, About):
        return _number(value, as_tex, digits)
    match value := as_written(value):
        case Plus():
            later = (_print(t, as_tex, SUM * isinstance(t, Minus)) for t in terms(value)[1:])
            return " ".join([part(0), *map(signed, later)]), SUM
        case Minus():
            digits += _cancelled(value)
            return f"{part(0)} - {part(1, SUM)}", SUM
        case Negative():
            return "-" + part(0, SUM), SUM
        case Times():
            pairs = pairwise(terms(value, Times))
            later = (_between(a, b, as_tex) + _print(b, as_tex, SUM, digits) for a, b in pairs)
            return part(0, SUM) + "".join(later), PRODUCT
        case Over() if as_tex:
            return rf"\frac{{{part(0)}}}{{{part(1)}}}", PRODUCT
        case Over():
            a, b = part(0, PRODUCT), part(1, PRODUCT)
            tight = re.fullmatch(r"(√?\d+|π)/(√?\d+|π)", f"{a}/{b}")
            return tight[0] if tight else f"{a} / {b}", PRODUCT
        case Power():
            power = f"{{{part(1)}}}" if as_tex else part(1, PRODUCT)
            return f"{part(0, PRODUCT)}^{power}", PRODUCT
        case Exp() if as_tex:
            return f"e^{{{part(0)}}}", PRODUCT
        case Exp():
            simple = re.fullmatch(r"-[\w.]+", part(0))
            return f"e^{part(0, 0 if simple else PRODUCT)}", PRODUCT
        case Binomial():
            a, b = part(0), part(1)
            return rf"\binom{{{a}}}{{{b}}}" if as_tex else f"C({a}, {b})", ATOM
        case Factorial():
            return part(0, PRODUCT) + "!", ATOM
        case Root():
            return rf"\sqrt{{{part(0)}}}" if as_tex else "√" + part(0, PRODUCT), ATOM
        case Applied():
            name, x = value.args[0].name, value.args[1]
            head = _TEX_NAMES[name] if as_tex else name
            if name == "ln" and x.is_Integer:
                return f"{head} {part(1)}", PRODUCT
            return head + _bracketed(part(1), as_tex), ATOM
        case Change() if as_tex:
            return rf"\left[{part(0)}\right]_{{{part(2)}}}^{{{part(3)}}}", PRODUCT
        case Change():
            return f"[{part(0)}] from {part(2)} to {part(3)}", PRODUCT
        case Integral() if as_tex:
            return rf"\int_{{{part(2)}}}^{{{part(3)}}} {part(0, SUM)}\,d{part(1)}", PRODUCT
        case Integral():
            return f"∫[{part(2)} to {part(3)}] {part(0, SUM)} d{part(1)}", PRODUCT
    return _leaf(value, as_tex)


def _print(value: Expr, as_tex: bool, binding: int = 0, digits: int = 4) -> str:
    text, holds = _form(value, as_tex, digits)
    return _bracketed(text, as_tex) if binding >= holds else text


def _bracketed(text: str, as_tex: bool) -> str:
    return rf"\left({text}\right)" if as_tex else f"({text})"


def terms(value: Expr, kind: type[Written] = Plus) -> list[Expr]:
    """The terms of a sum, or the factors of a product, as they are shown."""
    parts = value.args if isinstance(value, kind) else [value]
    return [*parts[:2], DOTS, parts[-1]] if len(parts) > MAX_TERMS else [*parts]


def signed(term: str) -> str:
    """A printed term, as it follows another.

    >>> signed("-2"), signed("3")
    ('- 2', '+ 3')
    """
    return "- " + term[1:].lstrip() if term[0] == "-" else "+ " + term


def tex(value: Expr) -> str:
    """A value as TeX."""
    return _print(value, True)


def plain(value: Expr) -> str:
    """A value as plain text."""
    return _print(value, False)


def width(value: Expr) -> int:
    """About how many characters wide a value is when typeset."""
    if isinstance(value, Over):
        return 1 + max(map(width, value.args))
    if isinstance(value, Plus) and any(isinstance(term, Over) for term in value.args):
        return sum(width(term) + 3 for term in value.args) - 3
    text = plain(value).replace(" * ", "*")
    stacked = re.sub(r"(\d+)/(\d+)", lambda m: max(m[1], m[2], key=len) + "0", text)
    return len(re.sub(r"\[([^]]*)\]", lambda m: "0" * (len(m[1]) * 3 // 4 + 1), stacked))
