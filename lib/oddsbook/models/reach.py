"""What a reader's function can reach: a breadth-first walk of its closure, globals and their parts.

This one walk says whether a function needs watching, whether a trace of it can be trusted, and
whether two functions are the same. Every doubt gives the cautious answer, which costs only time.
"""

import builtins
import dis
import gc
import math
import sysconfig
from collections.abc import Hashable, Iterable, Mapping
from fractions import Fraction
from functools import cached_property, lru_cache, partial
from itertools import chain, islice
from numbers import Number
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from sympy import Basic, Rational

OURS = str(Path(__file__).parents[1] / "_")[:-1]  # with its last separator
LIBRARIES = (OURS, "<frozen", *map(sysconfig.get_path, ("stdlib", "purelib", "platlib")))
ATOMS = {int, float, str, bool, Fraction, type(None)}
MAX_MET, MAX_SEQUENCES = 2000, 10

# What lets a function test an identity or a type, catch an error, or get at things by other ways.
PRYING = {
    *(op for op in dis.opname if "_NONE" in op or "MATCH_" in op),
    *("IS_OP", "PUSH_EXC_INFO", "IMPORT_NAME", "STORE_GLOBAL", "STORE_ATTR", "__class__"),
    *("isinstance", "type", "callable", "id", "dir", "hasattr", "getattr", "setattr"),
    *("eval", "exec", "globals", "input", "open", "__import__", "simulate", "iter"),
}
HARMLESS = {id(value) for name, value in vars(builtins).items() if name not in PRYING}
HARMLESS |= {*map(id, (Fraction, Rational, math, math.prod))}


def is_readers(code: CodeType) -> bool:
    """Whether this is the reader's code, rather than Python's or a library's."""
    return not code.co_filename.startswith(LIBRARIES)


@lru_cache(maxsize=256)
def words_in(code: CodeType) -> frozenset[str]:
    """The globals, attributes and bytecode operations in a function, and in those within it.

    >>> {"abs", "real", "IS_OP"} <= words_in((lambda a, b: abs(a.real) is b).__code__)
    True
    """
    inner = (words_in(each) for each in code.co_consts if type(each) is CodeType)
    return frozenset(code.co_names).union((dis.opname[op] for op in code.co_code[::2]), *inner)


class Reach:
    """A function, and all that it leads to, the nearest first.

    It looks at `width` parts of a list or the like, and `MAX_MET` more things in all.
    """

    def __init__(self, function: Any, width: int = 20) -> None:
        self.codes: list[CodeType] = []  # of the reader's functions
        self.words: set[str] = set()  # all that are in those
        self.foreign = False  # whether it meets a module, a class or a library's function
        self.mutable = False  # whether it meets anything that can change
        self.whole = True  # whether nothing was left unseen
        self.met = [function]  # with repeats, so that it shows what is shared
        self._places: dict[int, int] = {}
        for thing in self.met:
            if type(thing) in ATOMS or id(thing) in self._places:
                continue
            self._places[id(thing)] = len(self._places)
            if len(self.met) > MAX_MET + width:
                self.whole = False
            elif id(thing) not in HARMLESS:
                self.met += self._parts(thing, width)

    def _parts(self, thing: Any, width: int) -> Iterable[Any]:
        """What one thing leads to directly."""
        if type(thing) is FunctionType:
            code, cells = thing.__code__, gc.get_referents(*thing.__closure__ or ())
            if not is_readers(code):
                self.foreign |= not code.co_filename.startswith(OURS)
                return cells
            self.codes.append(code)
            self.words |= (words := words_in(code))
            named = map(thing.__globals__.get, sorted(words & thing.__globals__.keys()))
            return *cells, *named, thing.__defaults__, thing.__kwdefaults__, vars(thing) or None
        if isinstance(thing, partial):
            return thing.func, thing.args or None, thing.keywords or None
        if isinstance(thing, ModuleType | type):  # of which only what is mentioned matters
            self.foreign = True
            return map(vars(thing).get, [*self.words & vars(thing).keys(), "__call__"])
        table = isinstance(thing, Mapping) and isinstance(thing, Hashable)  # as a Dist is
        if table or isinstance(thing, Basic | Number | range):
            return ()
        self.foreign |= callable(thing)
        self.mutable |= not isinstance(thing, tuple | frozenset)
        parts = [*islice(_contents(thing), width + 1)]
        self.whole &= len(parts) <= width
        return parts

    @cached_property
    def held(self) -> list[Any]:
        """All that it meets, with the constants in its code."""
        literals = [each for code in self.codes for each in code.co_consts]
        within = (each for each in literals if isinstance(each, frozenset | tuple))
        return [*chain(self.met, literals, *within)]

    @cached_property
    def sequences(self) -> list[Any]:
        """A few of the words, tuples and lists that it holds."""
        found = (each for each in self.held if isinstance(each, str | tuple | list) and each[2:])
        return [*islice(found, MAX_SEQUENCES)]

    @property
    def has_tilde(self) -> bool:
        """Whether it uses `~`, which means `not` for NumPy's truths, and arithmetic for Python's."""
        return "UNARY_INVERT" in self.words

    @property
    def is_blind(self) -> bool:
        """Whether the function has no way to tell a stand-in from a real outcome."""
        return self.whole and not self.foreign and not self.words & PRYING

    @property
    def is_sealed(self) -> bool:
        """Whether it has nothing to draw from or to remember with."""
        return self.is_blind and not self.mutable and "STORE_DEREF" not in self.words

    def fingerprint(self) -> object:
        """Equal for two functions only if they behave alike, so long as both reaches are kept."""

        def mark(thing: Any) -> Hashable:
            if type(thing) in ATOMS or isinstance(thing, Number):
                return thing
            if type(thing) in (list, tuple, set, frozenset, dict):
                return self._places[id(thing)], len(thing)
            return self._places[id(thing)], getattr(thing, "__code__", id(thing))

        return tuple((type(thing), mark(thing)) for thing in self.met) if self.whole else self


def _contents(thing: Any) -> Iterable[Any]:
    """What a container or any other object holds."""
    if isinstance(thing, dict):
        return chain.from_iterable(thing.items())
    if isinstance(thing, list | tuple):
        return thing
    return map(repr, thing.flat) if type(thing).__name__ == "ndarray" else gc.get_referents(thing)
