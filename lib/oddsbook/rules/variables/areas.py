"""Chance as area: under one density, or of a region, by geometry or by iterated integrals."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import permutations

from sympy import Add, Expr, S, cos, exp, log, preorder_traversal, sin

from ...models.calculus import NoFormula, integrated, roots, written_down
from ...models.densities import Density, Normal, Uniform
from ...models.laws import Parameter
from ...models.regions import MANY_FORMULAS, Cell, Span, at, where
from ...models.variables.nodes import TRUE, Node, bottleneck, const, less, walk
from ...numbers.decimals import decimal
from ...numbers.normal import InversePhi, Phi
from ...numbers.ring import is_irrational, tidy
from ...solve.variables.areas import Region, distribution, is_continuous, simplest, symbols_in
from ...writing.derivation import Equation, Step
from ...writing.maths import About, Applied, Change, Minus, Over, Plus, Times, Unknown
from ...writing.text import Text, listed, sentences
from ..goals import Proof, Reduction, Wrong
from ..telling import Telling
from ..terms import fraction
from .closure import all_from
from .continuous import sides
from .events import all_less
from .linearity import linear
from .lines import Brief, opposite_of, said
from .named import introduced
from .query import Query
from .series import formula_at

AREA = "Sketch the density, shade the range that is wanted, and find its area."
SHAPES = "Sketch it from its corners. A triangle is half its base times its height."
TINY = 1e-13
TABLE_END = 4  # the score at which a normal table stops
Argument = tuple[Expr, *tuple[Step, ...]]  # the working, and steps of which the last has its value


@dataclass(frozen=True)
class Ranged(Brief):
    """A reduction that holds while the symbols are in these ranges."""

    ranges: Sequence[Span] = ()


def provisos(*proofs: Proof) -> set[Span]:
    """The ranges that some proofs take the reader's symbols to be in. They must agree on them."""
    found: set[Span] = set()
    for proof in set(proofs):
        found.update(getattr(proof.reduction, "ranges", ()), provisos(*proof.parts))
    if len({span.x for span in found}) < len(found):
        raise ValueError(MANY_FORMULAS)
    return found


def _line(unknown: Expr, *stages: Expr) -> Equation:
    return Equation(unknown, *stages, written_down(stages[-1]))


def _for_table(unknown: Expr, working: Expr) -> Equation:
    """A line whose result is given as a decimal if it is an irrational number."""
    value = written_down(working)
    return Equation(
        unknown, working, About(value) if value.is_number and is_irrational(value) else value
    )


def _reduction(argument: Argument, *wrong: Wrong, ranges: Sequence[Span] = ()) -> Ranged:
    """Within a larger argument, the reason is each step's first words, and any last ones."""
    working, *steps = argument

    def tell(telling: Telling, proof: Proof) -> Iterator[Step]:
        return (step for step in steps if telling.first(str(step)))

    changes = (c for side in steps[-1].parts[1].sides for c in preorder_traversal(side))
    found = [*dict.fromkeys(c.args[0] for c in changes if isinstance(c, Change))]
    named = found and Text("The antiderivative is {}.", listed(found, "and then"))
    why = sentences(*(step.parts[0] for step in steps), named or None, *steps[-1].parts[2:])
    return Ranged([], lambda: working, tell, wrong, why, ranges=ranges)


def by_area(goal: Query) -> Reduction | None:
    """The chance of an event about continuous draws."""
    return _over_region(goal) if goal.kind == "chance" else None


def by_integral(goal: Query) -> Reduction | None:
    """The law of the unconscious statistician: E(g(X)) is the integral of g times the density."""
    return _over_region(goal) if goal.kind == "mean" else None


def at_once(goal: Query) -> Reduction | None:
    """A function of one draw takes one integral, where taking it apart would need several."""
    lone = goal.kind == "mean" and not goal.draws[1:] and not all_from(Normal, goal.of)
    return _over_region(goal) if lone and [*linear(goal.of)[1]] != goal.draws else None


def _over_region(goal: Query) -> Reduction | None:
    if goal.given or not is_continuous(goal.draws):
        return None
    region = Region(goal.of)
    # A variable that is held fixed may have any value, so it must not decide where a cut is.
    held = any(isinstance(symbol, Parameter) for symbol in symbols_in(goal.of))
    if held and (not region.named or region.cases()[1:]):
        return None
    region = simplest(region)
    wanted, (ranges, cells) = region.wanted, region.case
    x, *others = region.names.values()
    straight = not any(end.diff(x, 2) for cell in wanted for end in cell.spans[-1][1:])
    if not wanted or (goal.is_event and len(wanted) == len(cells)):
        why = Text(
            "This {} everywhere in the range, apart from any single points or lines.",
            "holds" if wanted else "fails" if goal.is_event else "is 0",
        )
        line = Equation(goal.unknown, value := S(len(wanted[:1])))
        last = Step("Leave those out", "They have no area, and so no chance.", line, name="area")
        steps: Argument = value, Step("Look at the range", why, name="idea"), last
    elif region.named:
        steps = _by_formula(goal, region)
    elif goal.is_event and others and (edge := _inner_edge(goal.of, len(wanted))):
        return all_less(goal, edge, edge.opposite())
    elif goal.is_event and len(others) == 1 and all_from(Uniform, goal.of) and straight:
        steps = _by_shapes(goal, region)
    elif goal.is_event and _simpler_rest(goal.of, region):
        return opposite_of(
            goal, "The region would take several integrals, and the rest is simpler."
        )
    else:
        steps = _by_integrals(goal, region)
    taken = [span for span in ranges if span != Span.of(span.x) and not held]
    return _reduction(steps, *_slips(goal, region), ranges=taken)


def _inner_edge(band: Node, pieces: int) -> Node | None:
    """Of two bounds on one value, one that only cuts a hole, if whole and hole have no more pieces."""
    bounds = band.parts("and")
    if len(bounds) != 2 or pieces <= 2 or bottleneck(band) == band:
        return None
    for edge, whole in permutations(bounds):
        if sum(len(simplest(Region(each)).wanted) for each in (whole, edge.opposite())) <= pieces:
            return edge
    return None


def _simpler_rest(event: Node, region: Region) -> Region | None:
    """Where an event fails, if that is in fewer pieces, or in as many with fewer corners."""

    def size(each: Region) -> tuple[int, int]:
        flat = (cell for cell in each.wanted if len(cell.spans) == 2)
        return len(each.wanted), sum(len(_corners(cell)) for cell in flat)

    with suppress(ValueError):
        if region.wanted[1:] and size(rest := simplest(Region(event.opposite()))) < size(region):
            return rest
    return None


def _corners(cell: Cell) -> list[tuple[Expr, Expr]]:
    (x, left, right), (_, low, high) = cell.spans
    ends = (left, low), (right, low), (right, high), (left, high)
    return [*dict.fromkeys((end, y.subs(x, end)) for end, y in ends)]


def _slips(goal: Query, region: Region) -> Iterator[Wrong]:
    if not goal.is_event:
        means = {draw: draw.law.mean() for draw in goal.draws if draw.law and draw.law.named}
        advice = "The mean of a function is not the function of the mean: weight by the density."
        yield Wrong("put the mean into the formula", advice, goals=[goal.assuming(means)])
        return
    if (parts := goal.of.parts("and"))[1:]:
        advice = (
            "They rest on the same variables, so they are not independent: sketch where all hold."
        )
        yield Wrong("multiply the parts' chances", advice, Times, [*map(goal.chance, parts)])

    def one_piece() -> Expr:
        rest = _simpler_rest(goal.of, region)
        return 1 - rest.total(rest.wanted[:1]) if rest else region.total(region.wanted[:1])

    advice = "Sketch it: there is more than one piece, and each counts."
    yield Wrong("find just one piece", advice, one_piece)


def _factored(goal: Query, x: Expr) -> Text | None:
    """Where the bounds of an inequality in one draw come from, if a polynomial has to be solved."""
    low, high = sides(goal)
    gap = formula_at(less(high, low), goal.draws[0], x)
    if not (gap and gap.is_polynomial(x) and gap.diff(x).subs(x, 0)):
        return None
    if not (gap.diff(x, 2) or (low.draws and high.draws)):
        return None
    return Text("The two sides differ by {}, so look at its sign.", gap.factor())


def _spelt_out(goal: Query) -> Text | None:
    """A comparison's left side as a formula on each piece, if a function or a bend hides that."""
    side = goal.of.args[0]
    if not goal.of.sides or not any(node.op in ("max", "min", "apply") for node in walk(side)):
        return None
    with suppress(ValueError):
        cells = Region(side).case.formula
        pieces = (Text("{} for {}", f and f.args[0], where(spans)) for spans, f in cells)
        words = "If it takes the value {}, then {} is {}."
        return Text(words, cells[0].spans[0].x, said(side), listed(pieces))
    return None


def _table(value: Expr) -> Text | None:
    """The entries of a normal table that a number needs, with their decimals."""
    scores = sorted(e.args[0] for e in value.atoms(Phi) if e.is_number and e.args[0] < TABLE_END)
    entries = [Text("Φ({}) is about {}", decimal(z), decimal(Phi(z))) for z in scores]
    words = "By the table, {}."
    if not all((100 * z).is_integer for z in scores):
        words = "By calculator, {}. A table rounds $z$ to two places, so it may differ a little."
    return Text(words, listed(entries)) if entries else None


def _by_formula(goal: Query, region: Region) -> Argument:
    """The chance of some ranges, by a named law's formula. A normal one is standardised first."""
    ((draw, x),), law = region.names.items(), region.named
    spans = [cell.spans[0]._replace(x=said(draw)) for cell in region.wanted]
    ranges = Text("We want {}.", listed((where([span]) for span in spans), "or"))
    plain = goal.of.args[0] == draw and not goal.of.args[-1].draws
    scores = [
        _for_table(Unknown(f"z({draw} = {const(end, True)})"), law.score(end))
        for span in spans
        for end in span[1:]
        if isinstance(law, Normal) and not end.is_infinite and law.score(end) != end
    ]
    found = {line.sides[1]: line.sides[-1] for line in scores}
    how = "Measure from the mean, in standard deviations." * bool(scores)
    idea = sentences(
        introduced(goal, draw), _spelt_out(goal), _factored(goal, x), not plain and ranges, how
    )
    working = region.total(region.wanted)
    line = _line(goal.unknown, working.xreplace(found))
    if line.sides[1].has(About):
        line = _for_table(*line.sides[:2])
    below = any(z.args[1].doit().is_negative for z in line.sides[1].atoms(Applied))
    why = sentences(law.why, "By symmetry, Φ(−z) = 1 − Φ(z)." * below)
    title = "Standardise" if scores else "Use its law" if plain else "Find the range"
    first = Step(title, idea, *scores, name="idea", hint=how)
    return (
        working,
        first,
        Step("Find the area", why, line, _table(working.doit()), name="area", hint=AREA),
    )


def _edges(region: Region, letters: Mapping[Expr, Expr]) -> Text | None:
    """The lines and curves that bound the pieces. In a sketch, with `letters`, level ones count too."""

    def is_drawn(cell: Cell, x: Expr, end: Expr) -> bool:
        y, low, high = cell.spans[-1]
        return bool(letters and (x == y or (high - low).subs(x, end)))

    edges = {
        (x, end): Text("{} = {}", x.xreplace(letters), end.xreplace(letters))
        for cell in region.wanted
        for (x, *ends), whole in zip(cell.spans, region.laws, strict=True)
        for end in ends
        if end not in whole and (end.has(*region.names.values()) or is_drawn(cell, x, end))
    }
    return Text("Cut the region along {}.", listed(edges.values())) if edges else None


def _shape(cell: Cell, order: int) -> tuple[Text, Expr]:
    """A cell with two parallel sides and two straight ones: what it is, and its area."""
    (x, left, right), (_, low, high) = cell.spans
    base, (a, b) = right - left, ((high - low).subs(x, end) for end in (left, right))
    if a * b == 0:
        name, area = "triangle", Times(S.Half, base, a + b)
    elif a == b:
        name, area = "parallelogram" if low.has(x) else "rectangle", Times(base, a)
    else:
        name, area = "trapezium", Times(base, Over(Plus(a, b), 2))
    shown = listed(Text("$({}, {})$", *corner[::order]) for corner in _corners(cell))
    return Text("a {} with corners {}", name, shown), area


def _by_shapes(goal: Query, region: Region) -> Argument:
    """For two uniform draws and straight edges, the pieces' areas need no integrals."""
    rest = _simpler_rest(goal.of, region)
    event, shaded = (goal.of.opposite(), rest) if rest else (goal.of, region)
    shapes, areas = zip(*(_shape(cell, shaded.order) for cell in shaded.wanted), strict=True)
    wide, high = (draw.law.high - draw.law.low for draw in goal.draws)
    name = "square" if wide == high else "rectangle"
    idea = Text(
        "Put {} across and {} up. They are independent and uniform, so chance is area, as a share "
        "of the {} by {} {}.",
        *map(said, goal.draws),
        wide,
        high,
        name,
    )
    part = sentences(
        Text(
            "{} in which {}.",
            "It is easier to measure the rest," if rest else "Shade the part",
            event.words,
        ),
        Text("One piece is {}." if shapes[1:] else "It is {}.", shapes[0]),
        *(Text("Another is {}.", shape) for shape in shapes[1:]),
    )
    edges = _edges(shaded, {x: Unknown(draw.label) for draw, x in shaded.names.items()})
    area = _line(Unknown(f"area({event.label})"), Plus(*areas))

    def chance(size: Expr) -> Expr:
        return Minus(1, fraction(size, wide * high)) if rest else fraction(size, wide * high)

    return (
        chance(Plus(*areas)),
        Step(f"Draw the {name}", sentences(idea, edges), name="idea"),
        Step(
            "Look at the opposite" if rest else "Find the area",
            part,
            area,
            name="area",
            hint=SHAPES,
        ),
        Step(
            "Take its share from 1" if rest else "Take its share",
            Text("The whole {} has area {}.", name, wide * high),
            _line(goal.unknown, chance(area.sides[-1])),
            name="complement" if rest else "share",
        ),
    )


def _needs_parts(formula: Expr, x: Expr) -> bool:
    """Whether a power of x multiplies a wave, a log, or the exponential of a line."""
    lines = (
        e for e in formula.atoms(exp, sin, cos, log) if e.args[0].diff(x).is_number and e.has(x)
    )
    terms = [term for term in Add.make_args(formula.expand()) if term.as_powers_dict()[x]]
    return any(term.has(each) for each in lines for term in terms)


def _change(cell: Cell) -> Expr:
    antiderivative, value = integrated(cell.formula.doit(), *cell.spans[0])
    return Change(tidy(antiderivative), *cell.spans[0], value)


def _by_integrals(goal: Query, region: Region) -> Argument:
    several, wanted = len(region.laws) > 1, region.wanted
    if goal.is_event:
        idea = f"Chance is {'volume' if several else 'area'} under the density."
        first, *rest = (where(cell.spans) for cell in wanted)
        pieces = [Text("The region is where {}." if several else "The range is {}.", first)]
        pieces += [Text("It has another piece where {}.", place) for place in rest]
    else:
        idea = "For a mean, weight each value by the density there, and integrate."
        cells = region.case.formula
        pieces = [
            Text("Where {}, the value is {}.", where(spans), f and f.args[0]) for spans, f in cells
        ]
        if len({f and f.args[0] for _, f in cells}) == 1:
            pieces = [
                Text("The range is {}.", listed((where(spans) for spans, _ in cells), "and then"))
            ]
    stages = [region.total(wanted, done) for done in range(len(region.laws) + 1)]
    if region.linked:
        idea += " Multiply the variables' densities, each given those before it."
    elif several:
        idea += " The variables are independent, so their densities multiply."
    renamed = ((x, draw) for draw, x in region.names.items() if draw.label.lower() != x.name)
    letters = (Text("Write {} for {}.", x, said(draw)) for x, draw in renamed)
    limits = sentences(*letters, _edges(region, {}), *pieces)
    if several:
        title, how = (
            "Draw the region",
            Text("Work from the inside out, holding the outer variables fixed."),
        )
        heights = listed(dict.fromkeys(cell.formula.args[1] for cell in wanted), "and then")
        plan = sentences(idea, limits, Text("The joint density there is {}.", heights))
    else:
        stages.insert(1, Plus(*map(_change, wanted)))
        parts = any(_needs_parts(cell.formula.doit(), cell.spans[0].x) for cell in wanted)
        how = Text(
            "Find an antiderivative{}, and take its change between the ends.", " by parts" * parts
        )
        bell = (
            stages[1].has(Phi)
            and "Complete the square or go by parts, until what is left is a normal area, Φ."
        )
        title, how = "Use the density", sentences(how, bell)
        ((draw, x),) = region.names.items()
        if isinstance(draw.law, Density):
            law = introduced(goal, draw, draw.law.words(x))
        else:
            law = sentences(
                introduced(goal, draw), Text("Its density is {}.", draw.law.height(x, abs))
            )
        plan = sentences(law, idea, _factored(goal, x), limits)
    last = Step("Integrate", how, _line(goal.unknown, *stages), name="integral", hint=idea)
    return stages[0], Step(title, plan, name="idea"), last


def _read_backwards(value: Expr) -> Iterator[Text]:
    """How a quantile comes from a normal table, which lists only areas above a half."""
    for entry in value.atoms(InversePhi):
        if value.coeff(entry).is_negative:
            yield Text(
                "By the bell's symmetry, the score with an area of {} to its left is minus the "
                "score with {} to its left.",
                decimal(1 - entry.args[0]),
                decimal(entry.args[0]),
            )
        yield Text("The normal table, read backwards, has {}, about {}.", entry, decimal(entry))


def by_distribution(goal: Query) -> Reduction | None:
    """A quantile is where the distribution function reaches its level, or jumps past it."""
    if goal.kind != "quantile" or not is_continuous(goal.draws):
        return None
    point = {s: k + 2 for k, s in enumerate(sorted(symbols_in(goal.of, goal.given), key=str))}
    if point and (goal.given or not goal.of.law):
        raise ValueError("This quantile needs numbers, so put one in for each symbol.")
    region = goal.given and simplest(Region(goal.given))
    known = written_down(region.total(region.wanted)) if region else S.One
    for span, area in distribution(goal.of, goal.given or TRUE):
        (t, low, high), below = span, fraction(area, known)
        gap = tidy(below.doit()) - goal.level
        jumps = at(gap, {**point, t: at(low, point) + TINY}) > 0
        if not jumps and at(gap.subs(t, high), point) < -TINY:
            continue
        for value in (solutions := [low] if jumps else roots(gap, t, low, high)):
            if at(low, point) <= at(value, point) <= at(high, point):
                idea = sentences(
                    goal.of.law and introduced(goal, goal.of),
                    Text("For {}, find the chance of being at most {}.", where([span]), t),
                )
                unknown = goal.chance(Node("le", (goal.of, const(t))), goal.given).unknown
                line = (Equation if area.has(Applied) else _line)(unknown, below)
                how = (
                    "At the start of that range it is already at least {1}."
                    if jumps
                    else "Solve {0} = {1}."
                )
                keep = solutions[1:] and "Keep the root in that range."
                why = sentences(
                    Text(how, line.sides[-1], goal.level), keep, *_read_backwards(value)
                )
                hint = "For which value does the chance of being at most that reach the level?"
                found = _line(goal.unknown, value)
                last = Step("Reach the level", why, found, name="quantile", hint=hint)
                first = Step("Find the distribution function", idea, line, name="area", hint=AREA)
                return _reduction((value, first, last))
        break
    raise NoFormula("solve for this quantile")
