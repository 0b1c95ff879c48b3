"""A birth-and-death chain between two absorbing ends (gambler's ruin), solved by differences."""

from itertools import pairwise
from numbers import Real
from typing import Any

from sympy import Expr, Rational, S

from ...numbers.ring import tidy, total
from ...solve.shape import in_line
from ...writing.derivation import Equation, Solving, Step
from ...writing.maths import Minus, Over, Power, Times, Unknown
from ...writing.text import Text, sentences
from ..goals import Reduction
from ..substitution import form_of, written
from ..terms import Inline, added, fraction, times
from .board import Board, Told, reduced
from .problem import Problem

SHORTEST = 4  # with fewer places than this, substitution is quicker unless the walk is fair
LONGEST = 300  # places, for gaps that must each be worked out


class Walk:
    """Places in order, with `n` gaps from end to end. The start is `at` gaps from the low end."""

    def __init__(self, problem: Problem, places: list[int]) -> None:
        ((self.low, fall),) = problem.exits(places[0]).items()
        ((self.high, rise),) = problem.exits(places[-1]).items()
        self.ups = [*(problem.moves[i][j] for i, j in pairwise(places)), rise]
        self.downs = [fall, *(problem.moves[j][i] for i, j in pairwise(places))]
        self.places, self.gains = places, [problem.gains[i] for i in places]
        self.n, self.at = len(places) + 1, places.index(problem.start) + 1
        self.span, self.ratio = tidy(self.high - self.low), tidy(fall / rise)

    def share(self, k: int) -> Expr:
        """The part that the first k gaps make of all, if each is `ratio` times the one before."""
        r = self.ratio
        if r == 1:
            return fraction(S(k), S(self.n))
        return Over(Minus(Power(r, k) if k > 1 else r, 1), Minus(Power(r, self.n), 1))


def _walk(problem: Problem) -> Walk | None:
    def height(tip: int) -> Any:
        """A line of numbers runs upwards, and any other towards its better end."""
        (value,), state = problem.exits(tip), problem.states[tip]
        return state if isinstance(state, Real) else 0, value if value.is_Rational else 0

    order = in_line(problem.onward)
    if not order or len(order) < SHORTEST - 1:
        return None
    first, *inner, last = order
    if any(map(problem.exits, inner)) or any(len(problem.exits(i)) != 1 for i in (first, last)):
        return None
    return Walk(problem, order[::-1] if height(first) > height(last) else order)


def line(problem: Problem) -> Reduction | None:
    """The lines that have a closed form, or whose gaps are all multiples of the first."""
    if not (walk := _walk(problem)):
        return None
    even = len({*walk.ups}) == len({*walk.downs}) == len({*walk.gains}) == 1
    alone, idle = not problem.wanted[1:] and walk.n > SHORTEST, {*walk.gains} == {0}
    if even and idle and (alone or walk.ratio == 1):
        return _geometric(problem, walk)
    if even and alone and walk.low == walk.high == 0:
        return (_parabola if walk.ratio == 1 else _drift)(problem, walk)
    return uneven_line(problem) if idle else None


class _Ruler:
    """The unknowns along the line, and the steps that every argument about one has."""

    def __init__(self, say: Board, walk: Walk) -> None:
        self.say, self.walk, self.k = say, walk, say.symbol("k")
        moves = say.problem.moves
        low, self.high = ends = [
            say.any_of(say.problem.ordered(j for j in moves[i] if not moves[j]))
            for i in (walk.places[0], walk.places[-1])
        ]
        names = [str(low), *map(say.names.get, walk.places), str(self.high)]
        if names == list(map(str, range(walk.n + 1))):
            self.letter = say.letter
            said = say("Between {} and {}, the game moves only to a neighbour.", *ends)
            self.opening = sentences(said, say.naming())
            return
        # The usual letter has the states' names under it, so this needs another.
        own = say.result != say.aim.whole and say.naming()
        self.letter = say.telling.letter(say.problem, say.aim.letters + "z")
        shape = "along a line from {0} to {1}, which are"
        if names[0] == names[-1]:
            shape = "round a ring. Cut it open at {0}, which is then at both ends,"
        said = say(
            "The game moves only to a neighbour, {} {} places apart. Write {} for {meaning}, from "
            "{k} places along it. At {start}, {k} is {}.",
            say(shape, *ends),
            walk.n,
            self.x(self.k),
            walk.at,
            k=self.k,
        )
        self.opening = sentences(said, own)

    def x(self, index: object) -> Expr:
        return self.say.general(index, self.letter)

    def rule(self, up: Expr, down: Expr, gain: Expr) -> Text:
        """The equation for any place, and what it says of the gaps on either side."""
        below, here, above = (self.x(f"{self.k}{d}") for d in ("-1", "", "+1"))
        side = form_of([(S.One, gain), (up, above), (down, below), (1 - up - down, here)])
        balance = times(up, Minus(above, here)), added([times(down, Minus(here, below)), -gain])
        return Text(
            "Then {}, which rearranges to {}.", Inline(here, written(side)), Inline(*balance)
        )

    def line(self, *said: object, table: object = None) -> Step:
        return Step("The states lie on a line", sentences(self.opening, *said), table, name="line")

    def gaps(self, *parts: object) -> Step:
        title = Text("The {} gaps add up to {}", self.walk.n, self.walk.span)
        return Step(title, *parts, name="gaps")

    def below(self) -> Text:
        at = self.walk.at
        words = "The value at the low end is {}, and {} is that plus the {} below it:"
        return Text(words, self.walk.low, self.x(at), f"{at:,} gaps" if at > 1 else "gap")


def _geometric(problem: Problem, walk: Walk) -> Reduction:
    """With the same chances everywhere and nothing gained on the way, the gaps are geometric."""

    def side(k: int) -> Expr:
        return added([walk.low, times(walk.span, walk.share(k))])

    def tell(say: Board) -> Told:
        ruler, r = _Ruler(say, walk), say.symbol("r")
        grows, series, fair = say("So all the gaps between neighbours are equal."), None, None
        if walk.ratio != 1:
            words = "So each gap between neighbours is {} times the one before."
            grows = say(words, Inline(r, walk.ratio))
            words = "They are in the proportions 1, {}, {}, ..., and a sum of {} such terms is {}."
            series = say(words, r, r**2, ruler.k, Over(Minus(Power(r, ruler.k), 1), Minus(r, 1)))
        if walk.ratio.free_symbols:
            words = "If {}, the gaps are equal, and that share of them is {}."
            fair = say(words, Inline(r, S.One), Rational(walk.at, walk.n))
        yield ruler.line(ruler.rule(walk.ups[0], walk.downs[0], S.Zero), grows)
        others = (
            Equation(say.x(i), side(k), side(k).doit())
            for k, i in enumerate(walk.places, 1)
            if i in problem.wanted[1:]
        )
        # Multiplied out, a formula would hide its shape, and the answer gives it so anyway.
        result = say.worked_out
        if not (say.proof.value.is_Rational or problem.part):
            result = Equation(*result.sides[:2])
        yield ruler.gaps(sentences(series, ruler.below()), result, *others, fair)

    return reduced(problem, side(walk.at), tell)


def _parabola(problem: Problem, walk: Walk) -> Reduction:
    up, gain, k, n = walk.ups[0], walk.gains[0], walk.at, walk.n
    scale = tidy(gain / (2 * up))
    side = times(scale, Times(k, Minus(n, k)))

    def tell(say: Board) -> Told:
        ruler = _Ruler(say, walk)
        words = "So each gap between neighbours is {} less than the one before."
        yield ruler.line(ruler.rule(up, up, gain), say(words, tidy(2 * scale)))
        curve = say(
            "The values are 0 at both ends, so they lie on the parabola {}, whose gaps fall by "
            "just that much:",
            Inline(ruler.x(ruler.k), times(scale, ruler.k, Minus(n, ruler.k))),
        )
        yield Step("Gaps that fall evenly make a parabola", curve, say.worked_out, name="gaps")

    return reduced(problem, side, tell)


def _drift(problem: Problem, walk: Walk) -> Reduction:
    """Wald's identity: the mean of the whole move is the mean length times one step's."""
    up, down, k, n = walk.ups[0], walk.downs[0], walk.at, walk.n
    chance, drift = tidy(walk.share(k).doit()), tidy(up - down)
    side = times(walk.gains[0], Over(Minus(Times(n, chance), k), drift))

    def tell(say: Board) -> Told:
        ruler = _Ruler(say, walk)
        top = Unknown(f"P(top, {say.result})" if problem.part else "P(top)")
        yield ruler.line()
        words = (
            "First find the chance of ending at {}. From one state to the next that chance rises "
            "by a gap, and each gap is {} times the one before. The {} gaps add up to 1, and the "
            "start has the first {} below it:"
        )
        ratio = walk.ratio if drift.free_symbols else Inline(Over(down, up), walk.ratio)
        ending = say(words, ruler.high, ratio, n, k)
        yield Step("Where it ends", ending, Equation(top, walk.share(k), chance), name="gaps")
        words = (
            "Each {step} moves the game by {} on average, and the whole game moves it from {} to "
            "an average of {}. Divide the whole move by that of one {step}:"
        )
        moved = say(words, Inline(Minus(up, down), drift), k, Times(n, top))
        fair = (
            drift.free_symbols and "The last formula holds even where a step's average move is 0."
        )
        yield Step("Follow the drift", moved, say.worked_out, fair or None, name="drift")

    return reduced(problem, side, tell)


def uneven_line(problem: Problem) -> Reduction | None:
    """Any other line: each gap follows from the one before, so the first is the only unknown."""
    walk = _walk(problem)
    if not walk or problem.wanted[1:] or not SHORTEST < walk.n <= LONGEST + 1:
        return None
    multiples, extras = [S.One], [S.Zero]  # gap = multiple * first + extra
    ratios = [["", ""]]
    for up, down, gain in zip(walk.ups, walk.downs, walk.gains, strict=True):
        ratio, loss = tidy(down / up), tidy(gain / up)
        ratios.append([ratio, loss])
        multiples.append(tidy(multiples[-1] * ratio))
        extras.append(tidy(extras[-1] * ratio - loss))

    def summed(first: Expr, *bounds: int) -> Expr:
        """A run of gaps, in terms of the first."""
        run = slice(*bounds)
        return added([times(total(multiples[run]), first), total(extras[run])])

    first = tidy((walk.span - total(extras)) / total(multiples))
    side = added([walk.low, summed(first, walk.at)])

    def tell(say: Board) -> Told:
        ruler, u, d = _Ruler(say, walk), say.symbol("u"), say.symbol("d")
        unit = Unknown(say.telling.letter((problem, "gap"), "g"))
        gain, *others = set(walk.gains)
        if others:
            gain = say.symbol("ae")
        columns = [d / u, gain / u] if gain != 0 else [d / u]
        yield ruler.line(
            say("Let the chances of moving up and down from {} be {} and {}.", ruler.k, u, d),
            others and say("Let the {step} from there add {} on average.", gain),
            ruler.rule(u, d, gain),
            say("So each gap follows from the one before. Call the first {}:", unit),
            table=say.telling.table(
                ["gap", *columns, "size"],
                range(walk.n),
                lambda j: [f"{j} to {j + 1}", *ratios[j][: len(columns)], summed(unit, j, j + 1)],
            ),
        )
        solving = Solving(Equation(summed(unit, walk.n), walk.span), Equation(unit, first))
        yield ruler.gaps(solving, ruler.below(), say.worked_out)

    return reduced(problem, side, tell)
