"""A reader's function inside an expression. It is only ever called on real outcomes."""

import inspect
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from fractions import Fraction
from functools import cached_property, partial, partialmethod
from typing import Any

from ...numbers.floats import OPERATORS, Inexact
from ...numbers.limits import OverBudget
from ...numbers.reading import quoted
from ..calling import Failed, Slip, call, deterministic, frozen, is_bool
from ..dist import hashable
from ..purity import Impure
from ..reach import Reach, is_readers
from ..tally import applied
from .nodes import Node, walk
from .operations import Meant, quick, stands_in

WIDTH = 10_000  # entries of a table that are compared
ONLY_LISTED = (
    "A function of your own is called only on outcomes that can be listed, so give the variable "
    "itself as a parameter, as in poisson(R), or use simulate()."
)
OPENING = {
    "The",
    "A",
    "An",
    "How",
    "What",
    "Whether",
    "It",
    "You",
    "All",
    "At",
    "Every",
}  # no names
_refused: dict["Function", Impure] = {}


class _Share(Fraction):
    """A fraction as a function is given it. It takes a float for what that means, so 4/10 is 0.4."""

    __hash__ = Fraction.__hash__


class _AmongFloats(_Share):
    """The same for a function that works in floats, so that a set or a dict of those finds it."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(float(self))


def _meeting_floats(share: _Share, name: str, *others: Any) -> Any:
    meanings = (meant if type(meant := quick(other)) is Meant else other for other in others)
    result = getattr(Fraction, name)(share, *meanings)
    return type(share)(result) if type(result) is Fraction else result


_Share.__name__ = _AmongFloats.__name__ = "Fraction"  # which is all that a reader need see of it
for _name in [*OPERATORS, "__pow__", "__mod__", "__floordiv__", "__round__"]:
    setattr(_Share, _name, partialmethod(_meeting_floats, _name))


class Function:
    """A snapshot of a function, which takes its arguments by these `names` if there are any.

    `read` checks what it gives. Two are equal if their code and all that it refers to are.
    """

    letter = "f"  # what stands for it, if it has no `name`

    def __init__(
        self,
        function: Callable[..., Any],
        what: str,
        names: Sequence[str] = (),
        read: Callable[[Any], Any] | None = None,
    ) -> None:
        if not callable(function):
            raise ValueError(f"{what} is {quoted(function)}, but it must be a function.")
        self.function, self.what, self.names = frozen(function), what, names
        if str(getattr(function, "__module__", "")).partition(".")[0] in ("math", "sympy"):
            self.letter = function.__name__
        self.name, self.reach = described(function), Reach(function, WIDTH)
        self.read = read or partial(hashable, what=f"The result of {what[0].lower()}{what[1:]}")
        self._key = self.reach.fingerprint(), names, read
        self._hash = hash(self._key)

    def __call__(self, *values: Any) -> Any:
        if stands_in(values):
            raise OverBudget(ONLY_LISTED)
        try:
            result = applied(self._call, self.reach, *map(self._as_given, values))
        except Failed as error:  # it may need a float, as a format or NumPy does
            mistyped = isinstance(error.__cause__, TypeError | AttributeError)
            if not (mistyped and any(isinstance(value, Fraction) for value in values)):
                raise
            result = applied(
                self._call,
                self.reach,
                *(float(v) if isinstance(v, Fraction) else v for v in values),
            )
        return self.read(bool(result) if is_bool(result) else result)

    def _as_given(self, value: Any) -> Any:
        if type(value) in (Meant, Inexact):
            return getattr(value, "typed", None) or float(value)
        return self._fractions_as(value) if isinstance(value, Fraction) else value

    @cached_property
    def _fractions_as(self) -> type[_Share]:
        held = self.reach.held
        exactly = any(each is Fraction or type(each) is Fraction for each in held)
        return _AmongFloats if float in map(type, held) and not exactly else _Share

    def _call(self, *values: Any) -> Any:
        if self.names:
            return call(self.function, self.what, **dict(zip(self.names, values, strict=True)))
        return call(self.function, self.what, *values)

    @contextmanager
    def watched(self) -> Iterator[None]:
        """Refuse it if it draws at random in the work done inside, or ever has: results are kept."""
        if self in _refused:
            raise _refused[self]
        try:
            with deterministic(self.function, self.what):
                yield
        except Impure as error:
            if error not in _refused.values():  # or else it is about a function further in
                _refused[self] = error
            raise

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Function) and self._key == other._key

    def __hash__(self) -> int:
        return self._hash


def lookup(table: Any, what: str, default: Any = None, read: Any = None) -> Function:
    """A function, or a dict that serves as one. `default` is for a key that the dict lacks."""
    if not isinstance(table, Mapping):
        return Function(table, what, read=read)
    entries = {quick(key): value for key, value in table.items()}

    def entry(key: Hashable) -> Any:
        if (key := quick(key)) not in entries and default is None:
            raise Slip(f"{what} has no entry for {quoted(key)}, so give it one.")
        return entries.get(key, default)

    function = Function(entry, what, read=read)
    function.name = ""
    return function


@contextmanager
def watched(*roots: Node | None) -> Iterator[None]:
    """Refuse any function in these expressions that draws at random in the work done inside."""
    found = (node.data.make if node.op == "draw" else node.data for node in walk(*roots))
    with ExitStack() as stack:
        for function in {each for each in found if isinstance(each, Function)}:
            stack.enter_context(function.watched())
        yield


def described(function: Any) -> str:
    """A function's own words: its docstring's first line, or its name. A lambda has none.

    >>> def all_even(rolls): ...
    >>> described(all_even), described(lambda n: n > 3)
    ('all even', '')
    """
    if not (inspect.isfunction(function) or inspect.ismethod(function)):
        return ""
    own = is_readers(function.__code__) and inspect.getdoc(function)
    line = (own or "").partition("\n")[0].rstrip(".?")
    if line.partition(" ")[0] in OPENING:
        line = line[0].lower() + line[1:]
    return line or function.__name__.replace("_", " ").strip().removeprefix("<lambda>")


def parameter_of(function: Any) -> str:
    """What a lambda calls its first parameter. Anything else has no such name."""
    code = inspect.isfunction(function) and function.__code__
    if code and code.co_name == "<lambda>" and code.co_argcount:
        return code.co_varnames[0].replace("_", " ").strip()
    return ""
