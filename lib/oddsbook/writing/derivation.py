"""An argument as data: steps made of sentences, equations and tables."""

import html
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from itertools import groupby, pairwise
from math import ceil
from pathlib import Path
from typing import Any

from sympy import Expr, Rational

from ..numbers.decimals import is_long
from ..numbers.reading import quoted
from .maths import Written, has_long, plain, signed, terms, tex, width
from .text import Shown, counted, listed, render

LINE = 58  # characters of typeset maths that fit on a slide or a printed page
TABLE = 88  # and of a table
Column = tuple[Any, ...]


def _repeats(side: Expr, before: Expr) -> bool:
    """Whether a side would only look like the one before it."""
    if isinstance(before, Written) and not isinstance(side, Written | Rational):
        return plain(side).replace(" ", "") == plain(before).replace(" ", "")
    return bool(side == before)


class Equation(Shown):
    """Two or more equal sides. A side that only repeats the one before it is dropped.

    >>> from oddsbook import Times, Unknown
    >>> Equation(Unknown("x"), Times(Rational(1, 2), Rational(2, 3)), Rational(1, 3))
    x = 1/2 * 2/3 = 1/3
    """

    def __init__(self, *sides: Expr | int) -> None:
        values = [Rational(side) if isinstance(side, int) else side for side in sides]
        self.sides = tuple(
            v for i, v in enumerate(values) if not (i and _repeats(v, values[i - 1]))
        )

    @property
    def width(self) -> int:
        return sum(width(side) + 3 for side in self.sides)

    def rows(self) -> list[str]:
        """The rows of TeX, aligned at their equals signs, with long sums broken."""
        room = max(LINE - width(self.sides[0]), LINE // 2)
        rows, used = [tex(self.sides[0]) + " &"], 0
        for before, side in pairwise(self.sides):
            if used and used + width(side) + 3 > room:
                rows, used = [*rows, "&"], 0
            rows[-1] += r" \approx" if has_long(before) or has_long(side) else " ="
            for i, term in enumerate(terms(side)):
                share = width(term) + 3
                if i and used + share > room:
                    rows, used = [*rows, r"&\quad"], 3
                rows[-1] += " " + (signed(tex(term)) if i else tex(term))
                used += share
        return rows

    def render(self, markdown: bool) -> str:
        if markdown:
            return _display(self.rows())
        text = plain(self.sides[0])
        for before, side in pairwise(self.sides):
            text += (" ≈ " if has_long(before) or has_long(side) else " = ") + plain(side)
        return text


class Solving(Shown):
    """Equations that each follow from the one before, joined by arrows.

    >>> from oddsbook import Times, Unknown
    >>> x = Unknown("x")
    >>> Solving(Equation(Times(2, x), 1), Equation(x, Rational(1, 2)))
    2 * x = 1  =>  x = 1/2
    """

    def __init__(self, *equations: Equation) -> None:
        self.equations = equations

    def render(self, markdown: bool) -> str:
        if not markdown:
            return "  =>  ".join(map(repr, self.equations))
        first, *rest = (equation.rows() for equation in self.equations)
        rows = first + [r"\Rightarrow\quad " * (i == 0) + r for e in rest for i, r in enumerate(e)]
        fits = sum(equation.width + 3 for equation in self.equations) <= LINE
        return _display([r" \quad".join(rows)] if fits else rows)


def _stackable(equations: Sequence[Equation]) -> bool:
    """Whether these fit on a page when lined up at their first equals signs."""
    left = max(width(equation.sides[0]) for equation in equations)
    return all(left + e.width - width(e.sides[0]) <= LINE + 6 for e in equations)


def _display(rows: list[str]) -> str:
    if len(rows) == 1:
        return "$$" + rows[0].replace(" &", "") + "$$"
    return r"$$\begin{aligned}" + r" \\[4pt] ".join(rows) + r"\end{aligned}$$"


class Table(Shown):
    """Rows under a header. A table too wide for a page is continued below itself.

    >>> Table(["side", "chance"], [["heads", Rational(1, 2)]])
    side   chance
    heads  1/2
    """

    def __init__(self, header: Sequence[Any], rows: Iterable[Sequence[Any]]) -> None:
        self.header, self.rows = tuple(header), tuple(map(tuple, rows))

    def _pieces(self) -> list[list[Column]]:
        """The columns in the fewest even pieces that fit, each under the first column again."""
        first, *rest = zip(self.header, *self.rows, strict=True)
        pieces = [[first]]
        for size in sorted({ceil(len(rest) / n) for n in range(1, len(rest) + 1)}, reverse=True):
            pieces = [[first, *rest[i : i + size]] for i in range(0, len(rest), size)]
            if all(sum(map(_room, piece)) <= TABLE for piece in pieces):
                break
        return pieces

    def render(self, markdown: bool) -> str:
        return "\n\n".join(map(_piped if markdown else _padded, self._pieces()))


def _room(column: Column) -> int:
    """Words can wrap, so a column of them never needs to be wide."""
    return 3 + max(width(c) if isinstance(c, Expr) else len(render(c, False)[:12]) for c in column)


def _piped(columns: list[Column]) -> str:
    rule = [":--"]
    for _, *cells in columns[1:]:
        wordy = any(not isinstance(c, Expr) and len(str(c)) > 14 for c in cells)
        rule.append(":--" if wordy else ":-:")
    header, *body = ([_cell(c, True) for c in row] for row in zip(*columns, strict=True))
    lines = (f"| {' | '.join(row)} |" for row in (header, rule, *body))
    return "\n".join(lines).replace(r"\frac", r"\dfrac")


def _padded(columns: list[Column]) -> str:
    texts = [[_cell(cell, False) for cell in column] for column in columns]
    padded = [[text.ljust(max(map(len, column))) for text in column] for column in texts]
    return "\n".join("  ".join(row).rstrip() for row in zip(*padded, strict=True))


def _cell(value: Any, markdown: bool) -> str:
    if isinstance(value, Expr) and is_long(value):
        return rf"$\approx {tex(value)}$" if markdown else f"≈ {plain(value)}"
    return render(value, markdown)


class Step(Shown):
    """One idea: a title, then sentences, equations and tables.

    A derivation finds it by its `name`, which by default is its title in lower case.

    The rest is for a learner who works it out. A `prompt` asks for the step in place of its own
    words, and then its equations may be in terms of other unknowns. `mistakes` maps an unknown to
    its wrong methods. What a `stated` step says is given, and not asked. `by_hand()` gives
    smaller steps to ask in place of this one.

    >>> from oddsbook import Plus
    >>> Step("Check", "Nothing is lost.", Equation(Plus(Rational(1, 2), Rational(1, 2)), 1))
    Check. Nothing is lost.
        1/2 + 1/2 = 1
    """

    def __init__(
        self,
        title: Any,
        *parts: Any,
        name: str = "",
        hint: Any = "",
        prompt: Any = "",
        mistakes: Mapping[Expr, Sequence[Any]] | None = None,
        stated: bool = False,
        by_hand: Callable[[], Iterable["Step"]] | None = None,
    ) -> None:
        self.title, self.parts = title, tuple(part for part in parts if part is not None)
        self.hint, self.prompt, self.mistakes = hint, prompt, mistakes or {}
        self.stated, self.by_hand = stated, by_hand
        self.name = name or render(title, False).strip(" .?:").lower()

    @property
    def equations(self) -> tuple[Equation, ...]:
        """Every equation in the step, in order."""
        groups = (getattr(part, "equations", [part]) for part in self.parts)
        return tuple(e for group in groups for e in group if isinstance(e, Equation))

    def render(self, markdown: bool) -> str:
        title = render(self.title, markdown).strip()
        title += "" if title.endswith(("?", ".", ":")) else "."
        text = f"**{title}**" if markdown else title
        for i, (kind, group) in enumerate(groupby(self.parts, type)):
            parts = list(group)
            if markdown and kind is Equation and _stackable(parts):
                pieces = [_display([row for equation in parts for row in equation.rows()])]
            else:
                pieces = [render(part, markdown) for part in parts]
            set_apart = kind in (Equation, Solving, Table)
            for j, piece in enumerate(pieces):
                if i == j == 0 and not set_apart:
                    text += " " + piece
                elif markdown:
                    text += "\n\n" + piece
                else:
                    text += ("\n" + piece).replace("\n", "\n    " if set_apart else "\n")
        return text


class Folded(Shown):
    """Parts that stay out of sight, under a line that opens them. Plain text has only that line.

    >>> Folded("The long way", Step("Count", "There are two sides."))
    (Folded: The long way.)
    """

    def __init__(self, summary: Any, *parts: Any) -> None:
        self.summary, self.parts = summary, parts

    def render(self, markdown: bool) -> str:
        if not markdown:
            return f"(Folded: {render(self.summary, False)}.)"
        inside = "\n\n".join(render(part, True) for part in self.parts)
        summary = html.escape(render(self.summary, False))
        return f"<details><summary>{summary}</summary>\n\n{inside}\n\n</details>"


@dataclass(frozen=True, repr=False)
class Derivation(Shown):
    """Steps that lead to an answer. Index or slice it, by name or by place, to show a part.

    `abridged` is true if steps that only repeat the method were left out, as a step then says.
    `shorten` may find a shorter argument, which then leads when the whole is shown.

    >>> working = Derivation([Step("Count", "There are two sides.")], Rational(1, 2))
    >>> working["count"]
    Count. There are two sides.
    """

    steps: Sequence[Step]
    answer: Any = None
    abridged: bool = False
    _: KW_ONLY
    shorten: Callable[[], "Derivation | None"] | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "steps", tuple(self.steps))

    def __len__(self) -> int:
        return len(self.steps)

    @property
    def names(self) -> list[str]:
        """The steps' names, in order. Steps that do the same job share one."""
        return list(dict.fromkeys(step.name for step in self.steps))

    def _places(self, name: str) -> list[int]:
        return [i for i, step in enumerate(self.steps) if step.name == name.strip().lower()]

    def _holding(self, *names: str) -> "Derivation":
        """These steps if they have all the names, and otherwise the short way."""
        if all(map(self._places, names)):
            return self
        for name in names:
            if not self._places(name) and not self.short._places(name):
                known = listed(map(repr, dict.fromkeys(self.names + self.short.names)), "or", 30)
                raise ValueError(f"No step is named {quoted(name)}: ask for {known}.")
        if not all(map(self.short._places, names)):
            raise ValueError("Only one of those steps is in the short way, so pick them singly.")
        return self.short

    def __getitem__(self, index: int | str | slice | tuple[str, ...]) -> Any:
        """A step, or several as a derivation. A slice between names includes both ends.

        A name that only the short way has is looked up there.
        """
        if isinstance(index, slice):
            start, stop = index.start, index.stop
            way = self._holding(*(end for end in (start, stop) if isinstance(end, str)))
            start = way._places(start)[0] if isinstance(start, str) else start
            stop = way._places(stop)[-1] + 1 if isinstance(stop, str) else stop
            return Excerpt(way.steps[start : stop : index.step], self.answer, abridged=True)
        if not isinstance(index, str | tuple | list):
            return self.steps[index]
        names = [index] if isinstance(index, str) else index
        way = self._holding(*names)
        steps = [way.steps[i] for name in names for i in way._places(name)]
        return Excerpt(steps, self.answer, abridged=True) if steps[1:] else steps[0]

    @cached_property
    def short(self) -> "Derivation":
        """The short way if one is known and is shorter, and otherwise these steps."""
        own = Derivation(self.steps, self.answer, self.abridged)
        found = self.shorten() if self.shorten else None
        return found if found and (self.abridged or len(str(found)) < len(str(own))) else own

    @property
    def shown(self) -> tuple[Step | Folded, ...]:
        """What is shown for the whole: the steps, or the short way with them folded beneath."""
        if not self.shorten or self.short.steps == self.steps:
            return tuple(self.steps)
        long = Folded(f"The long way, in {counted(len(self), 'step')}", *self.steps)
        return (*self.short.steps, long)

    def save(self, path: str | Path, *, question: Any = None) -> Path:
        """Write a new .md, .tex or .html file of what is shown, under the `question` if given."""
        from .saving import save  # here, so that deriving never pays for a Markdown parser

        return save(path, self, question)

    def render(self, markdown: bool) -> str:
        return "\n\n".join(part.render(markdown) for part in self.shown)


class Excerpt(Derivation):
    """Some of a derivation's steps, which need not reach its answer."""
