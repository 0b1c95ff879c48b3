"""What a question holds for a learner: its wrong methods, and its steps to fill in."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from itertools import combinations, filterfalse
from typing import Any

from sympy import Expr, Rational, S, exp, linsolve

from ..numbers.floats import Inexact, inexact
from ..numbers.reading import as_given, quoted
from ..numbers.ring import NOT_FINITE, same, tidy
from .derivation import Derivation, Equation, Step, Table
from .maths import MAX_TERMS, Applied, Exp, Minus, Over, Plus, Power, Times, Unknown
from .text import Text, sentences

DEPTH = 3  # how far inside a formula a slip is looked for


@dataclass(frozen=True)
class Mistake:
    """A wrong method: the value it gives, what it does, and where it breaks and what to try.

    `method` completes "That is what you get if you ...". `advice` never holds the right answer.
    The learner's record knows it by its `name`: by default the method's words, without its numbers.

    >>> Mistake("1/2", "count 2 outcomes as equally likely", "List all four.").name
    'count-outcomes-as-equally-likely'
    """

    value: Expr
    method: Text | str
    advice: Text | str = ""
    _: KW_ONLY
    name: str = ""

    def __post_init__(self) -> None:
        value = as_given(self.value, "The mistake's value").doit()
        vars(self).update(value=value, name=self.name or _slug(self.method))


def _slug(words: Any) -> str:
    while isinstance(words, Text):
        whole = words.template == "{}"
        words = words.values[0] if whole else re.sub(r"\{[^}]*\}('s)?", " ", words.template)
    return "-".join(re.findall(r"[^\W\d_]+", str(words).lower().replace("'", ""))) or "mistake"


@dataclass(frozen=True)
class Blank:
    """One step of a derivation for a learner to fill in.

    `answers` maps the label of each box to what belongs in it, which may use the `unknowns`,
    and those whose values are `known`, such as a chain's endings.
    `mistakes` maps a label to its wrong methods. The `hint` is a nudge, and never the answer.
    `worked` is shown once the step is done: by default, the answers.

    >>> Blank("Two fair coins.", {"both heads": "25%"}, "List the four ways.").worked
    Two fair coins. The answer for both heads is 1/4.
    """

    prompt: Text | str
    answers: Mapping[Any, Expr]
    hint: Text | str = "List what can happen, and mark what counts."
    worked: Step = None  # type: ignore[assignment]
    unknowns: Sequence[Expr] = ()
    mistakes: Mapping[Any, Sequence[Mistake]] = field(default_factory=dict)
    known: Mapping[Expr, Expr] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not isinstance(self.answers, Mapping):
            raise ValueError(
                f"A blank's answers are {quoted(self.answers)}, but they must be a dict from each "
                "box's label to its answer, such as {'x': '1/4'}."
            )
        if not isinstance(self.mistakes, Mapping) or self.mistakes.keys() - self.answers.keys():
            raise ValueError(
                f"A blank's mistakes must be a dict from some of {quoted(list(self.answers))} to "
                "lists of Mistake."
            )
        answers = {box: as_given(a, f"The answer for {box}") for box, a in self.answers.items()}
        told = (Text("The answer for {} is {}.", box, a) for box, a in answers.items())
        worked = self.worked or Step(self.prompt, *told)
        vars(self).update(answers=answers, worked=worked)

    def wrong(self, box: Any) -> list[Mistake]:
        """A box's mistakes that can be told from its answer and from one another."""
        kept: dict[Expr, Mistake] = {}
        for mistake in self.mistakes.get(box, ()):
            kept.setdefault(tidy(mistake.value), mistake)
        return [each for each in kept.values() if not same(each.value, self.answers[box].doit())]


_Slip = tuple[Expr, str, str]  # a formula miswritten, the method, and the advice
_BOTH = "For one thing and then another, multiply; add only for cases that cannot both happen."
_WEIGHT = "Each case counts in proportion to its own chance."
_NUDGES: dict[type, str] = {  # what kind of working each operation takes
    Plus: "list the separate ways that it can come about, and add",
    Times: "ask what must happen first, and then what must happen given that",
    Over: "find the part that you want and the whole that it is a part of",
    Minus: "start from something larger, and take away what does not belong",
    Power: "count how many times the same thing must happen",
}


def _own_slips(formula: Expr) -> Iterator[_Slip]:
    """Slips in the outermost operation."""
    parts = formula.args
    short = combinations(parts, len(parts) - 1)
    match formula, *parts:
        case Plus(), *_:
            advice = "List every way that it can happen, then add."
            for rest in short:
                yield Plus(*rest), "leave out one of the cases", advice
            yield Times(*parts), "multiply where you should add", _BOTH
        case Times(), *_:
            advice = "Go through what must be multiplied, and check that you have it all."
            for rest in short:
                if Plus not in map(type, {*parts} - {*rest}):  # it is likelier to lose a term
                    yield Times(*rest), "leave out one of the factors", advice
            yield Plus(*parts), "add where you should multiply", _BOTH
        case Over(), top, bottom:
            advice = "That is the part. Set it against the whole of what is still possible."
            yield top, "stop before dividing", advice
            yield top * bottom, "multiply where you should divide", advice
            advice = "Check which of the two goes on top, and which underneath."
            yield bottom / top, "divide the wrong way round", advice
            yield bottom, "find only what to divide by", advice
        case Minus(), 1, other:
            yield other, "find the opposite chance", "Check which of the two is wanted here."
        case Minus(), whole, extra:
            advice = "Something has been counted that should not be, or counted twice."
            yield whole, "take nothing away", advice
            yield whole + extra, "add what you should take away", advice
        case Power(), base, count:
            yield base * count, "multiply by the count, where you need a power", _BOTH
            yield base, "count only one of the repeats", "Every repeat gives a factor of its own."
    if _is_weighted(formula):
        weights, values = zip(*(term.args for term in parts), strict=True)
        yield Plus(*values), "add the cases without weighting them", _WEIGHT
        yield Plus(*values) / len(parts), "weight the cases equally", _WEIGHT
        if len(parts) == 2:
            yield Plus(*map(Times, weights[::-1], values)), "swap the two chances", _WEIGHT


def _is_weighted(formula: Any) -> bool:
    """Whether this is a sum of cases, each a chance times a value."""
    return isinstance(formula, Plus) and all(
        isinstance(term, Times) and len(term.args) == 2 for term in formula.args
    )


def _slips(formula: Expr, depth: int) -> Iterator[_Slip]:
    """Slips in a formula and so far inside it, the outermost first."""
    parts = formula.args
    if depth and type(formula) in _NUDGES and len(parts) <= MAX_TERMS:
        yield from _own_slips(formula)
        for i, part in enumerate(parts):
            for wrong, method, advice in _slips(part, depth - 1):
                yield formula.func(*parts[:i], wrong, *parts[i + 1 :]), method, advice


def slips_in(formula: Expr) -> Iterator[Mistake]:
    """The likely slips in working out a formula, judged by how it is written.

    >>> [(m.value, m.method) for m in slips_in(Over(S.One / 5, S.Half))][:2]
    [(1/5, 'stop before dividing'), (1/10, 'multiply where you should divide')]
    """
    for wrong, method, advice in _slips(formula, DEPTH):
        value = wrong.doit()
        if value.is_rational_function() and not value.has(*NOT_FINITE):
            yield Mistake(tidy(value), method, advice)


def _inferred(equation: Equation, known: Mapping[Expr, Expr]) -> Iterator[Mistake]:
    """The slips that an equation's form suggests. Its own result is among those `known`."""
    x, *sides = equation.sides
    working = [side for side in sides if not side.has(Unknown)]
    for needed, right in known.items():
        event, given, _ = needed.name.partition(" given ")
        if given and working and (used := Unknown(event + ")")) in known:
            method = Text("ignore the condition, and use {} for {}", used, needed)
            advice = (
                "Those are equal only for independent events: what is known changes the chance."
            )
            value = known[used] if needed == x else working[0].xreplace({right: known[used]})
            yield Mistake(value, method, advice, name="ignore-the-condition")
    for side in working:
        yield from slips_in(side)
    if isinstance(value := known[x], Rational) and 0 < value < 1:
        yield from slips_in(Minus(1, 1 - value))
        yield Mistake(1 / value, "divide the wrong way round", "The part goes on top of the whole.")


def _one_round(x: Expr, step: Step) -> Iterator[Mistake]:
    """Leaving x out of the right side of its own equation."""
    advice = "If nothing is settled the game starts again: that case needs a term too."
    for left, right, *_ in (e.sides for e in step.equations if e.sides[1:]):
        if left == x and right.atoms(Unknown) == {x}:
            yield Mistake(right.xreplace({x: S.Zero}), "stop after the first round", advice)


def _nudge(equation: Equation) -> str:
    """What kind of working it takes, with none of its numbers."""
    formula = next((side for side in equation.sides if type(side) in _NUDGES), None)
    if _is_weighted(formula):
        return "split into cases, weight each by its chance, and add"
    by_law = any(side.has(Exp, exp, Applied) for side in equation.sides)
    if by_law or re.match(r"(E|Var|SD|Cov|Corr|area|z)\(", equation.sides[0].name):  # no story fits
        return "find the numbers that the step speaks of, and put them together as it says"
    return _NUDGES.get(type(formula), "list what can happen, and mark what counts")


def _asked(step: Step) -> dict[Expr, Equation]:
    """What a step works out: numbers or, if it has a prompt, equations in other unknowns too."""
    return {
        e.sides[0]: e
        for e in step.equations
        if isinstance(e.sides[0], Unknown) and (step.prompt or not e.sides[-1].has(Unknown))
    }


def _blank(step: Step, earlier: Mapping[Expr, Expr]) -> Blank:
    """A blank for the unknowns that a step works out. Its own mistakes lead the inferred ones."""
    answers: dict[Expr, Expr] = {}
    wrong, nudges = {}, []
    for x, equation in _asked(step).items():
        if x not in earlier:
            answers[x] = equation.sides[-1].doit()
            inferred = _inferred(equation, {**earlier, **answers})
            wrong[x] = [*step.mistakes.get(x, ()), *_one_round(x, step), *inferred]
            nudges.append(Text("For {}, {}.", x, _nudge(equation)))
    last = max((k for k, part in enumerate(step.parts) if isinstance(part, Equation)), default=None)
    words = (part for part in step.parts[:last] if isinstance(part, str | Text))
    prompt = step.prompt or sentences(Text("**{}.**", step.title), *words)
    return Blank(prompt, answers, step.hint or sentences(*nudges), step, mistakes=wrong)


def _as_one(steps: Sequence[Step]) -> Step:
    """Several steps run together, under the first one's title."""
    first, *rest = steps
    later = (part for step in rest for part in (Text("**{}.**", step.title), *step.parts))
    return Step(first.title, *first.parts, *later, name=steps[-1].name)


def _solving(system: Mapping[Expr, Expr], steps: Sequence[Step]) -> Blank:
    """The blank for the first unknown of a `system` of equations, which these steps solve."""
    first, *_ = system
    advice = Text("That is another state's value. Go on substituting until you reach {}.", first)
    wrong = [
        Mistake(value, Text("stop at {}", x), advice, name="stop-at-another-state")
        for x, value in solution(system).items()
        if not value.has(Unknown)
    ]
    number = system[first].xreplace(dict.fromkeys(system[first].atoms(Unknown), S.Zero))
    advice = Text("Its unknowns count too: replace each by its own equation.")
    wrong.append(Mistake(number, "keep only the number in the first equation", advice))
    return Blank(
        "Now solve your equations by substitution.",
        {first: _asked(steps[-1])[first].sides[-1].doit()},
        "Start with the state furthest on, and put its equation into the one before it.",
        _as_one(steps),
        mistakes={first: wrong},
    )


def solution(system: Mapping[Expr, Expr]) -> dict[Expr, Expr]:
    """The value of each unknown, from a linear equation for each."""
    found = linsolve([x - side for x, side in system.items()], list(system))
    values = {x: value for values in found for x, value in zip(system, values, strict=True)}
    if any(side.has(Inexact) for side in system.values()):
        return {x: inexact(value) for x, value in values.items()}
    return values


def _introduced(blank: Blank, before: Sequence[Step], asked: Sequence[Blank]) -> Blank:
    """The blank after steps that ask nothing, less any table of theirs that gives answers away.

    One that only gathers those already `asked` for would do so on paper.
    """
    secret = set(blank.answers.values()) - {S.Zero, S.One}
    found = {S.Zero, S.One}.union(*(each.answers.values() for each in asked))

    def tells(part: Any) -> bool:
        rows = part.rows if isinstance(part, Table) else ()
        cells = {cell for row in rows for cell in row if isinstance(cell, Expr)}
        return bool(cells & secret or (cells - {S.Zero, S.One} and cells <= found))

    shown = [Step(step.title, *filterfalse(tells, step.parts)) for step in before]
    prompt = Text("{}\n\n" * len(shown) + "{}", *shown, blank.prompt)
    return replace(blank, prompt=prompt, worked=_as_one([*before, blank.worked]))


def blanks_of(derivation: Derivation, mistakes: Sequence[Mistake] = ()) -> list[Blank]:
    """A blank for each step that works out an unknown.

    Steps that ask nothing go into the next prompt, so that every term has been introduced. After
    equations in other unknowns, all the steps that solve them make one blank. The `mistakes` are
    the whole question's, and go to the last box that holds its answer.
    """
    steps = [part for s in derivation.steps for part in (s.by_hand() if s.by_hand else [s])]
    posed = [x for step in steps if step.prompt for x in _asked(step)]
    blanks: list[Blank] = []
    earlier: dict[Expr, Expr] = {}
    system: dict[Expr, Expr] = {}
    before: list[Step] = []
    solving: list[Step] = []
    for step in steps:
        if system and step.equations and not step.prompt:
            solving.append(step)
            if next(iter(system)) not in _asked(step):
                continue
            blank, system, solving = _solving(system, solving), {}, []
        else:
            blank = _blank(step, earlier)
        if step.stated:
            earlier |= blank.answers
        if step.stated or not blank.answers:
            before.append(step)
            continue
        if system or any(side.has(Unknown) for side in blank.answers.values()):
            system |= blank.answers
            letters = {x.name[0] for x in blank.answers}
            unknowns = [x for x in posed if x.name[0] in letters]
            blank = replace(blank, unknowns=unknowns, known=dict(earlier))
        else:
            earlier |= blank.answers
        blanks.append(_introduced(blank, before, blanks) if before else blank)
        before = []
    for i, blank in reversed([*enumerate(blanks)]):
        for box, value in blank.answers.items():
            if value == derivation.answer:
                added = {box: [*mistakes, *blank.mistakes[box]]}
                blanks[i] = replace(blank, mistakes={**blank.mistakes, **added})
                return blanks
    return blanks
