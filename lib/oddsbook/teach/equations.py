"""Marking one box of a derivation. Where it asks for an equation, any true one is right.

An equation is true if it holds at the solution of the derivation's own linear system.
"""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any

from sympy import Expr, S, Tuple

from ..numbers.ring import same
from ..writing.asking import Blank, solution
from .check import Feedback, judge, right, wrong
from .reader import read


def judge_box(typed: str, label: Any, blank: Blank, blanks: Sequence[Blank]) -> Feedback:
    """Judge what was typed under a label of one of the blanks.

    >>> from oddsbook import Penney, Unknown
    >>> blanks = Penney("TTH", "THH").about().blanks()
    >>> judge_box("2 x_T = x_TH + 1", Unknown("x[T]"), blanks[1], blanks).correct
    True
    """
    answer, names = blank.answers[label].doit(), [*blank.unknowns, *blank.known]
    usual = judge(
        typed.removeprefix(f"{label} ="), answer, blank.wrong(label), is_chance=False, symbols=names
    )
    if label in blank.unknowns:
        with suppress(ValueError):  # it is no equation, and the usual reply says why
            # An unknown's equation comes before the blank that solves for it.
            system = {x: a.doit() for b in blanks[::-1] for x, a in b.answers.items() if x in names}
            system |= blank.known
            symbols = sorted(Tuple(*system.items()).free_symbols, key=str)
            sides = [read(side, symbols).unrounded(answer) for side in typed.strip("= ").split("=")]
            if sides[1:] and sides[0] in names and sides[0] != label:
                words = "**Not yet.** That is for {}, and this step asks for {}."
                return wrong(words, sides[0], label)
            if not usual:
                return _by_truth(sides, label, solution(system), usual)
    return usual


def _by_truth(sides: list[Expr], x: Expr, truth: dict[Expr, Expr], usual: Feedback) -> Feedback:
    """The reply to an equation for x that is not the derivation's own."""
    if len(sides) == 1 or not any(side.has(x) for side in sides):
        sides = [x, *sides]
    gaps = [a - b for a, b in pairwise(sides)]
    if not all(same(gap.xreplace(truth), S.Zero) for gap in gaps):
        false = wrong("**Not yet.** That equation is not true of this game.")
        return usual if sides[0] == x and len(sides) == 2 else false
    if all(same(gap.diff(x), S.Zero) for gap in gaps):
        return wrong("**Not yet.** That is true whatever {} is.", x)
    if usual.mistake:
        words = "**Right:** that equation is true. Check your reasoning, though: you also get it if you {}."
        return right(words, usual.mistake.method)
    return right("**Right:** that equation is true. Compare it with the one that the moves give.")
