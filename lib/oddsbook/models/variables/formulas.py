"""An expression, or a reader's function, as the SymPy formula that holds around one point."""

import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cmp_to_key, partialmethod
from itertools import count
from numbers import Real
from types import FunctionType, SimpleNamespace
from typing import Any

import sympy
from sympy import Abs, Add, Expr, Mul, S

from ...numbers.floats import OPERATORS, Inexact
from ...numbers.reading import exact, intended
from ..calculus import NoFormula
from ..calling import failure
from ..reach import PRYING, Reach
from ..regions import Sign
from .nodes import Node
from .operations import COMPARISONS, defined, quick

ARITHMETIC: dict[str, Callable[..., Expr]] = {
    "add": Add,
    "mul": Mul,
    "and": Mul,
    "where": lambda test, yes, no: yes if test else no,
    "neg": lambda a: -a,
    "not": lambda a: 1 - a,
    "div": lambda a, b: a / b,
    "pow": lambda a, b: a**b,
    "exp": sympy.exp,
    "log": sympy.log,
}


class Near:
    """A formula around one point, where `sign` settles each comparison that Python makes of it."""

    def __init__(self, formula: Expr, sign: Sign) -> None:
        self.formula, self.sign = formula, sign

    def __bool__(self) -> bool:
        return self.sign(self.formula) != 0

    _op_priority = 100  # so that a SymPy number on the left leaves the work to this class
    __hash__ = None  # type: ignore[assignment]  # since a set or a dict would never hold it

    def __repr__(self) -> str:
        raise TypeError  # since no text stands for every value

    def _sympy_(self) -> Expr:
        return self.formula


def _unwrapped(value: Any) -> Expr:
    return value.formula if isinstance(value, Near) else exact(value)


def _operator(near: Near, name: str, *others: Any) -> Any:
    operands = [*map(_unwrapped, others)]
    if comparison := COMPARISONS.get(name.strip("_")):
        if math.isnan(side := near.sign(near.formula - operands[0])):
            raise FloatingPointError
        return comparison(side, 0)
    return Near(getattr(near.formula, name)(*operands), near.sign)


for _name in [*OPERATORS, "__pow__", "__rpow__"]:
    setattr(Near, _name, partialmethod(_operator, _name))


def _lifted(function: Callable[..., Expr]) -> Callable[..., Any]:
    """One of SymPy's functions, with a result that can still be compared."""

    def lifted(x: Any, *more: Any) -> Any:
        return Near(function(x, *more), x.sign) if isinstance(x, Near) else function(x, *more)

    return lifted


_EXACT: Any = {name: _lifted(getattr(sympy, name)) for name in ("exp", "log", "sqrt", "sin", "cos")}
_STAND_INS = {
    id(getattr(module, name)): f for name, f in _EXACT.items() for module in (math, sympy)
}
_STAND_INS |= {
    id(math.pi): sympy.pi,
    id(math.e): sympy.E,
    id(math): SimpleNamespace(**_EXACT, pi=sympy.pi, e=sympy.E),
    id(sympy): SimpleNamespace(**vars(sympy) | _EXACT),
}


def applied(f: Callable[..., Any], sign: Sign, /, *values: Any, **named: Any) -> Expr:
    """A call, with SymPy's functions for those of `math`."""
    f = _STAND_INS.get(id(f), f)
    if isinstance(f, FunctionType):
        names = {name: _STAND_INS.get(id(value), value) for name, value in f.__globals__.items()}
        f = FunctionType(f.__code__, names, None, f.__defaults__, f.__closure__)
    try:
        if not Reach(f).words & PRYING:  # or it could tell a formula from a number
            formula = exact(_unwrapped(f(*values, **named) * 1))
            return formula.replace(Abs, lambda inside: inside * sign(inside))
    except FloatingPointError:  # it tests what is not a real number here
        return S.NaN
    except NameError as error:
        raise failure(error, "The function failed") from error
    except (TypeError, AttributeError, ValueError):
        pass
    raise NoFormula(
        "read that function as a formula. Write it with arithmetic, abs, tests such as x < 1, and "
        "sympy.exp, log, sqrt, sin or cos. Any other has no exact answer"
    )


def formula_of(node: Node, names: Mapping[Node, Expr], sign: Sign) -> Expr:
    """An expression in terms of what `names` gives for its draws. An event is 1 or 0."""
    if node in names:
        return names[node]
    if node.op == "const":
        return intended(defined(node.data) * 1)
    if node.op == "apply":
        return _called(node, names, sign)
    op, args = node.op, [formula_of(arg, names, sign) for arg in node.args]
    if op == "truth":
        op, args = "ne", [*args, S.Zero]
    if op in ("and", "mul") and 0 in args:  # even if the rest has no value
        return S.Zero
    if op in ARITHMETIC:
        return ARITHMETIC[op](*args)
    if op == "or":
        return S.One if 1 in args else Add(*args)
    if op == "isin":
        return S(int(any(sign(args[0] - exact(value)) == 0 for value in node.data)))
    if op in COMPARISONS:
        side = sign(args[0] - args[1])
        return S.NaN if math.isnan(side) else S(int(COMPARISONS[op](side, 0)))
    if op == "abs":
        return args[0] * sign(args[0])
    if op in ("max", "min", "ranked"):
        ranks = {"max": (-1, None), "min": (0, 1)}.get(op, node.data)
        return Add(*sorted(args, key=cmp_to_key(lambda a, b: sign(a - b)))[slice(*ranks)])  # type: ignore[operator]
    if op in ("floordiv", "mod"):
        ratio = args[0] / args[1]
        tried = count(-1, -1) if sign(ratio) == -1 else count()
        k = next(k for k in tried if sign(ratio - k) != -1 == sign(ratio - k - 1))
        return S(k) if op == "floordiv" else args[0] - k * args[1]
    raise NoFormula(f"work out {node.label} for a continuous variable")


def _called(node: Node, names: Mapping[Node, Expr], sign: Sign) -> Expr:
    """A reader's function of some formulas, and of any words that go with them."""
    function, args = node.data, node.args
    values = [
        formula_of(a, names, sign)
        if a.draws or isinstance(a.data, Real | Expr)
        else defined(a.data)
        for a in args
    ]
    if all(getattr(x, "is_Rational", True) for x in values):  # an outcome with a chance of its own
        outcome = (bool(x) if a.is_event else quick(x) for a, x in zip(args, values, strict=True))
        with suppress(ValueError):  # a formula keeps a root or a log exact
            if not isinstance(found := intended(function(*outcome) * 1), Inexact):
                return found
    near = [Near(x, sign) if isinstance(x, Expr) else x for x in values]
    named = dict(zip(function.names, near, strict=False))
    return applied(function.function, sign, *near[len(named) :], **named)
