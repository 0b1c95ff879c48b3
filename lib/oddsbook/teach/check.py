"""Judging an answer, and naming the wrong method that gives it."""

import re
from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from sympy import Expr, Rational, S

from ..numbers.decimals import decimal, digits_of
from ..numbers.floats import Inexact
from ..numbers.limits import TooLarge
from ..numbers.normal import InversePhi, as_tabled
from ..numbers.reading import quoted
from ..numbers.ring import is_irrational, same, tidy
from ..questions.question import FIRST, Question
from ..writing.asking import Mistake
from ..writing.text import Shown, Text, approx, counted, listed, sentences
from .reader import Reading, read_any

FIGURES = 3  # significant ones, of an answer that is not a fraction
TYPABLE = 10**7  # the largest denominator that a learner is asked for
CLOSE = 0.01  # relative, within which rounding on the way may explain a miss
TABLE_ERROR = 0.25  # relative, past which a normal table is too coarse to give an answer


@dataclass(frozen=True, repr=False)
class Feedback(Shown):
    """Whether an answer is `.correct`, a `.message` for the learner, and any known `.mistake`.

    >>> Feedback(True, Text("Right.")).message
    'Right.'
    """

    correct: bool
    _reply: Text
    mistake: Mistake | None = None

    @property
    def message(self) -> str:
        return self._reply.render(False)

    def render(self, markdown: bool) -> str:
        return self._reply.render(markdown)

    def __bool__(self) -> bool:
        return self.correct


def right(words: str, *values: Any) -> Feedback:
    """The reply to a right answer."""
    return Feedback(True, Text(words, *values))


def wrong(words: str, *values: Any) -> Feedback:
    """The reply to any other."""
    return Feedback(False, Text(words, *values))


def _confirmed(answer: Expr, mistakes: Sequence[Mistake]) -> Feedback:
    lucky = [m for m in mistakes if same(m.value, answer)]
    # Where several methods agree, or nothing is left to chance, the case is too small for them
    # to go wrong, and they are all sound here.
    if len(lucky) != 1 or answer in (0, 1):
        return right("**Right:** {}.", answer)
    warning = (
        "**Right:** {}. Check your reasoning, though: here you get the same number if you {}, "
        "and that does not work in general."
    )
    return right(warning, answer, lucky[0].method)


def _named(found: Sequence[Mistake], value: Any, *afterwards: Text) -> Feedback:
    first, *rest = found
    opening = Text(
        "**Not yet.** {} is what you get if you {}. {}", value, first.method, first.advice
    )
    others = (Text("You also get it if you {}. {}", m.method, m.advice) for m in rest)
    return Feedback(False, sentences(opening, *others, *afterwards), first)


def _is_endless(answer: Expr) -> bool:
    """Whether the answer is a number that no fraction short enough to type is known to equal."""
    if isinstance(answer, Rational):
        return bool(answer.q > TYPABLE)
    return bool(
        answer.is_number and answer.is_finite and (is_irrational(answer) or answer.has(Inexact))
    )


def _next_step(answer: Expr, places: int | None) -> str:
    if places is not None:
        return f"Round it to {counted(places, 'decimal place')}, or give the exact value."
    if _is_endless(answer):
        return "Give three significant figures, or the exact value."
    return "Now find the exact value, as a fraction."


def _within_rounding(reading: Reading, answer: Expr, places: int | None) -> bool:
    """Whether decimals give the answer to three figures (or `places`), or as a normal table does."""
    if not (reading.decimal and reading.value.is_number):
        return False
    truth = digits_of(answer)
    figures = FIGURES - 1 - Decimal(str(truth)).adjusted()
    slack = S(10) ** -(figures if places is None else places) / 2
    if (
        places is None
        and answer.has(InversePhi)
        and (reading.places or reading.value % (2 * slack))
    ):
        # More figures are claimed, and a large mean must not hide a slip in the distance from it.
        distance = abs(digits_of(tidy(answer).as_coeff_Add()[1]))
        slack = min(slack, distance / 100 + S(10) ** -(reading.places or 0) / 2)
    tabled = (v for v in as_tabled(tidy(answer)) if abs(v - truth) <= TABLE_ERROR * abs(truth))
    allowed = [truth, *tabled]
    return bool(min(allowed) - slack <= reading.value <= max(allowed) + slack)


def _near(
    reading: Reading, answer: Expr, found: Sequence[Mistake], places: int | None
) -> Feedback | None:
    """The reply to a decimal that is the answer rounded or cut short, if it is one."""
    if places is not None and reading.rounds(answer, places):
        return right("**Right,** after rounding. The exact value is {}.", answer)
    if reading.rounds(answer):
        typed = (reading.places or 0) - 2 * reading.percent  # 15.4% has one place
        extent = counted(typed, "decimal place") if typed > 0 else "the nearest whole per cent"
        verdict = Text("right to {}. {}", extent, _next_step(answer, places))
        if found:
            return _named(found, reading.value, Text("If you rounded instead, it is {}", verdict))
        return wrong("**Nearly.** That is {}", verdict)
    if reading.cuts(answer) and not found:
        words = "**Nearly.** That is close, but cut short rather than rounded. {}"
        return wrong(words, _next_step(answer, places))
    return None


def _unknown_slip(typed: Any, reading: Reading, answer: Expr, is_chance: bool) -> Feedback:
    value = reading.value
    if reading.point:
        return wrong("**Not yet.** That is not the answer, nor a slip that I know.")
    if is_chance and value.is_number and not 0 <= value <= 1:
        percent = " If you meant per cent, add the % sign." if 2 < value <= 100 else ""
        return wrong(
            "**Not yet.** I read that as {}, but a chance lies between 0 and 1.{}", value, percent
        )
    rough = reading.decimal and value.is_number and _is_endless(answer)
    if rough and abs(value / digits_of(answer) - 1) < CLOSE:
        return wrong("**Not yet.** That is close. If you rounded on the way, keep more figures.")
    if answer.free_symbols and not value.free_symbols:
        return wrong(
            "**Not yet.** The answer is a formula in {}.",
            listed(sorted(answer.free_symbols, key=str)),
        )
    words = (
        "**Not yet.** I read that as {}, which is not the answer, nor a slip that I know. "
        "Go through your steps one at a time."
    )
    if re.search(r"e ?\^ ?-?[\d.]+/\d", str(typed)):
        words += " If you meant a fraction as the power, it needs brackets, as in e^(-1/2)."
    return wrong(words, decimal(value, 12) if reading.places else value)


def judge(
    typed: Any,
    answer: Expr,
    mistakes: Sequence[Mistake] = (),
    *,
    slips: Sequence[Mistake] = (),
    is_chance: bool = True,
    symbols: Sequence[Expr] = (),
    places: int | None = None,
) -> Feedback:
    """Compare what was typed with the answer. `slips` are answers to a neighbouring question.

    With `places`, a decimal that is correctly rounded to that many places or more is right.
    """
    answer = answer.doit()
    used = (s for m in (*mistakes, *slips) for s in m.value.free_symbols)
    try:
        reading = read_any(typed, sorted({*symbols, *answer.free_symbols, *used}, key=str))
    except ValueError as error:
        return wrong("{}", str(error))
    value = reading.value
    if reading.equals(answer) or (reading.otherwise and reading.otherwise.recurs(answer)):
        return _confirmed(answer, mistakes)
    if is_chance and not any(same(slip.value, 1 - answer) for slip in slips):
        advice = "Read the question again, and see which of the two it asks for."
        opposite = Mistake(tidy(1 - answer), "find the chance that it does not happen", advice)
        slips = [*slips, opposite]
    errors = [m for m in (*mistakes, *slips) if not same(m.value, answer)]
    found = [m for m in errors if reading.equals(m.value)]
    figure = reading if found else reading.otherwise or reading
    suspects = errors if (figure.places or 0) >= 2 else []
    rounded = [m for m in suspects if figure.rounds(m.value)]
    # A wrong method may come close, and is named if the digits are its own and not the answer's.
    innocent = not (found or rounded) or (figure.rounds(answer) and figure.digits >= FIGURES)
    innocent &= not (is_chance and value.is_number and value > 1)
    if innocent and _is_endless(answer) and _within_rounding(figure, answer, places):
        return right("**Right,** after rounding. The answer is {}.", approx(answer))
    if (near := _near(figure, answer, found, places)) is not None:
        return near
    if found:
        return _named(found, "That" if reading.point is not None else value)
    if rounded := rounded or [m for m in suspects if any(map(figure.rounds, as_tabled(m.value)))]:
        return _named(rounded, "After rounding, that")
    return _unknown_slip(typed, reading, answer, is_chance)


def check(puzzle: Question, text: Any, *, outcome: Hashable = FIRST) -> Feedback:
    """Check your answer to a puzzle, for one `outcome`: by default, the first player.

    >>> from oddsbook import Runs
    >>> check(Runs(3, 6), "10/32")
    Right: 5/16.
    """
    if not isinstance(puzzle, Question):
        raise ValueError(
            f"check needs a puzzle first, such as Runs(3, 6), but got {quoted(puzzle)}."
        )
    asked = puzzle.about(outcome)
    answer, mistakes = asked.solve(), list[Mistake]()
    with suppress(TooLarge):  # the answer can be marked without them
        mistakes += asked.mistakes()
    return judge(text, answer, mistakes, slips=asked.slips(), is_chance=asked.kind == "chance")
