"""Comparing a learner's function with a model one, and showing the model."""

import inspect
import re
import textwrap
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from numbers import Number
from typing import Any

from sympy import Expr

from ..models.choose import Choose
from ..models.dist import Dist
from ..models.slips import shown
from ..numbers.decimals import bare
from ..numbers.reading import exact, quoted
from ..numbers.ring import same
from ..writing.derivation import Table
from ..writing.text import Shown, listed
from .check import Feedback, right, wrong

Rule = Callable[..., Any]
MAX_ROWS = 12  # of the table that stands in for a model's source
UNWRITTEN = "Not written yet: replace each `...` with your own code, and run the cell again."


def compare(rule: Any, model: Rule, cases: Sequence[Any]) -> Feedback:
    """Whether a rule acts as the model does, or else the first case in which it does not."""
    if not callable(rule):
        words = "Give `check` your function itself, by its name, with no quotes or brackets."
        return wrong(words)
    name = getattr(rule, "__name__", "")
    for arguments in _calls(model, cases):
        wanted = model(*arguments)
        try:
            # A learner may sort a list in place, which must not change the case.
            given = rule(*(a.copy() if type(a) in (list, dict, set) else a for a in arguments))
            if given is ...:
                return wrong(UNWRITTEN)
            fault = _difference(given, wanted)
        except Exception as error:  # the learner's own code may raise anything
            kind = "" if isinstance(error, ValueError) else f"{type(error).__name__}: "
            fault = f"fails. {kind}{error}"
        if fault:
            called = f"{name if name.isidentifier() else 'rule'}({shown(arguments, {})})"
            return wrong("**Not yet.** {} {}", called, fault)
    tried = f"all {len(cases)} cases" if cases[1:] else "the one case"
    return right("**Right.** It does what it should in {} tried.", tried)


def _calls(model: Rule, cases: Sequence[Any]) -> list[tuple[Any, ...]]:
    """The arguments for each case."""
    parameters = inspect.signature(model).parameters.values()
    needed = [p for p in parameters if p.default is p.empty and p.kind <= p.POSITIONAL_OR_KEYWORD]
    return [tuple(case) if len(needed) > 1 else (case,) for case in cases]


def _difference(given: Any, wanted: Any) -> str:
    """How a function's result is wrong, if it is, without saying what would be right."""
    if _ends(wanted):
        return "" if _ends(given) else "carries on, but the game should be over there."
    if not isinstance(wanted, Mapping | Choose):
        return "" if _agree(given, wanted) else f"gives {quoted(given)}, which is not right."
    if _ends(given):
        return "ends the game, but it should go on from there."
    if isinstance(wanted, Choose):
        if not isinstance(given, Choose):
            return "offers no choice: put Choose(...) round a dict of the options."
        if {*given.options} != {*wanted.options}:
            return f"does not offer the right choices: it has {listed(map(quoted, given.options))}."
        for name, move in wanted.options.items():
            if fault := _difference(given.options[name], move):
                return f"with the choice {quoted(name)} {fault}"
        return ""
    if not isinstance(given, Mapping):
        return f"gives {quoted(given)}, but it should give a dict of what can happen, with the chances."
    moves = Dist(wanted)
    for state, chance in Dist(given).items():
        if state not in moves:
            return f"can lead to {quoted(state)}, which should not be possible from there."
        if not same(chance, moves[state]):
            return f"leads to {quoted(state)} with chance {bare(chance)}, which is not right."
    return ""


def _ends(moves: Any) -> bool:
    return moves is None or (isinstance(moves, Mapping) and not moves)


def _agree(given: Any, wanted: Any) -> bool:
    """Equal, or the same number however it is written. A line of digits, such as "011", is none."""
    if isinstance(given, str) and str(wanted).isdigit():
        return given == str(wanted)
    with suppress(ValueError):
        return bool(same(exact(given), exact(wanted)))
    return bool(given == wanted)


@dataclass(frozen=True, repr=False)
class Code(Shown):
    """Python, shown as typed."""

    source: str

    def render(self, markdown: bool) -> str:
        fence = max(["``", *re.findall("`+", self.source)], key=len) + "`"
        return f"{fence}python\n{self.source}\n{fence}" if markdown else self.source


def model_answer(model: Rule, cases: Sequence[Any]) -> list[Shown]:
    """A model's source, and the numbers that it borrows; failing that, what it gives."""
    source = _source(model)
    if source is None:
        calls = _calls(model, cases[:MAX_ROWS])
        return [Table(["given", "it gives"], [[shown(a, {}), repr(model(*a))] for a in calls])]
    borrowed = [
        f"{name} = {value!r}\n"
        for name, value in inspect.getclosurevars(model).nonlocals.items()
        if isinstance(value, Number | str | tuple | Expr)
    ]
    return [Code("".join(borrowed) + source)]


def _source(model: Rule) -> str | None:
    """A function's `def`, without the annotations, whose names a learner's notebook may lack."""
    if not inspect.isfunction(model) or not model.__name__.isidentifier():
        return None
    try:
        source = textwrap.dedent(inspect.getsource(model)).rstrip()
    except OSError:  # typed at a prompt
        return None
    names = [p.replace(annotation=p.empty) for p in inspect.signature(model).parameters.values()]
    header = f"def {model.__name__}{inspect.Signature(names)}:"
    return re.sub(r"(?s)def .*?\)(?: ->[^:]*)?:", lambda _: header, source, count=1)
