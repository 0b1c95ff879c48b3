"""The transient distribution: rules for where a Markov chain stands after n steps."""

from sympy import Expr, S

from ...numbers.ring import tidy
from ...writing.derivation import Equation, Step, Table
from ...writing.maths import Minus, Power, Times
from ...writing.text import Text, sentences
from ..goals import Reduction
from ..terms import Inline, added, weighted
from .board import Board, Told, reduced
from .first_step import TOLD
from .forward import FEW, MAX_ROWS, Forward, Standing
from .lumping import lumping
from .paths import paths
from .problem import Problem
from .settled import sure
from .stages import stages

UNROLLED = 3000  # pairs of a state and a time
LAYERED = 100  # states on the way: with more, a table has a better hope of lumping some
WORKED = 16  # of those, that are each shown
GEOMETRIC = 4  # from this many steps, two states are better done by a formula


def unrolled(goal: Standing) -> Reduction | None:
    """The same question as a game that ends at step n, if a simple rule applies to that."""
    problem, n = goal.problem, goal.n
    if not n or not problem.playing or problem.drawn or problem.lumped:
        return None
    timed = Problem(problem.aim, {}, {}, {}, [])
    number, waiting = {(problem.start, 0): 0}, [(problem.start, 0)]
    for k, (i, t) in enumerate(waiting):
        moves = timed.moves[k] = {}
        for j in problem.ordered(problem.moves[i] if t < n else ()):
            pair = j, t + 1 if problem.moves[j] else n
            if number.setdefault(pair, len(number)) == len(waiting):
                waiting.append(pair)
            moves[number[pair]] = problem.moves[i][j]
        timed.gains[k], timed.names[k] = S.Zero if moves else problem.gains[i], problem.names[i]
        timed.states.append(problem.states[i])
        if len(waiting) > UNROLLED:
            return None
    return stages(timed) or stages(timed.settling(sure(timed))) or paths(timed)


def layered(goal: Standing) -> Reduction | None:
    """Where the state tells the time, as in an urn that grows, each has one chance to work out."""
    problem, n = goal.problem, goal.n
    if problem.drawn or problem.loops or not 0 < n <= LAYERED:
        return None
    if len(useful := problem.distances_to(goal.counting)) > LAYERED:
        return None
    entries = [(j, t) for t in range(1, n + 1) for j in goal.column(t) if j in useful]
    if not len(entries) == len(useful) - 1 == len(dict(entries)):
        return None

    def tell(board: Board) -> Told:
        say = Forward(board.telling, goal)
        said = say(
            "Only the states on the way to {} matter, and each can come at only one time. For "
            "each, take the states that lead to it, multiply their chances by those of the moves, "
            "and add. {}",
            say.any_of(goal.counting),
            say.moves(problem.start),
        )
        lines = say.telling.lines(entries, lambda entry: say.entry(*entry), WORKED, "states")
        yield Step("Follow the chances forward", said, *lines, name="forward")
        yield _read(say)

    return reduced(problem, goal.counted(), tell)


def _read(say: Forward) -> Step:
    counting, side = say.goal.counting, say.goal.counted()
    words = say("After {}, what counts is {}:", say.step.times(say.n), say.any_of(counting))
    if not counting:
        words = say("No state that counts can be reached in just that many {steps}.")
    elif say.n and not counting[1:]:
        side = say.entry(counting[0], say.n).sides[1]
    equation = Equation(say.aim.whole, side, say.goal.value)
    return Step("Read off the chance", words, equation, name="read")


def lumped(goal: Standing) -> Reduction | None:
    """Lump the states first, if some that the game moves from are alike."""
    problem = goal.problem
    few = problem.frontier and len(problem.moves) <= MAX_ROWS
    if few or not (found := lumping(problem)):
        return None
    return reduced(problem, Standing(found.rest, goal.n, goal.value), found.tell)


def two_states(goal: Standing) -> Reduction | None:
    """With two states, the difference from the stationary chance shrinks geometrically."""
    problem, n = goal.problem, goal.n
    rows = sorted(problem.reached[problem.drawn :][:3], key=problem.gains.__getitem__)
    if n < GEOMETRIC or problem.frontier or [problem.gains[i] for i in rows] != [0, 1]:
        return None
    no, yes = rows
    enter, keep = ((problem.moves[i] or {i: S.One}).get(yes, S.Zero) for i in rows)
    if (factor := tidy(keep - enter)) in (0, 1):
        return None
    steady, first = tidy(enter / (1 - factor)), goal.column(0).get(yes, S.Zero)

    def tell(say: Board) -> Told:
        t = say.symbol("t")
        now = say.general(t)
        pairs = (pair for pair in [(keep, now), (enter, Minus(1, now))] if pair[0] != 0)
        rule = Inline(say.general(f"{t}+1"), added(weighted(pairs)))
        words = (
            "Write {} for the chance of being at {} after {} {steps}. From there the game stays "
            "with chance {}, and from {} it goes there with chance {}. So {}."
        )
        said = say(words, now, say.name(yes), t, keep, say.name(no), enter, rule)
        yield Step(say("From one {step} to the next"), said, name="forward")
        words = (
            "That rule leaves {} unchanged, and multiplies any difference from it by {} at each "
            "{step}. The game starts at {}, so after {}:"
        )
        said = say(words, steady, factor, Inline(say.general(0), first), say.step.times(n))
        shrunk = Times(Minus(first, steady) if steady != 0 else first, Power(factor, n))
        result = Equation(say.general(n), added([steady, shrunk]), goal.value)
        yield Step("Follow the difference", said, result, name="geometric")

    return reduced(problem, goal.value, tell)


def _rules(say: Board, rows: list[int]) -> tuple[Text, Table]:
    """A table of how each of these rows follows from the column before."""
    problem, arrivals = say.problem, {j: list[tuple[Expr, Expr]]() for j in rows}
    for i in problem.in_rows(problem.reached):
        if not (problem.draws(i) or i in problem.frontier):
            moves = problem.moves[i] or {i: S.One}
            for j in moves.keys() & arrivals.keys():
                arrivals[j].append((moves[j], say.x(i)))
    s = say.symbol("s")
    words = (
        "Write {} for the chance of state {} in one column. In the next, a state's chance comes "
        "from those that lead to it, each times the chance of that move:"
    )
    if problem.frontier:
        words = (
            "States first reached at the last {step} lead nowhere in time, so leave out their moves. "
            + words
        )
    body = ([say.names[j], added(weighted(arrivals[j]))] for j in rows)
    return say(words, say.general(s), s), Table(["state", "its next chance"], body)


def tabulated(goal: Standing) -> Reduction:
    """The table itself, which always applies. It shows a rule for each row, or a column worked."""

    def tell(board: Board) -> Told:
        say, n = Forward(board.telling, goal), goal.n
        times = sorted({0, *say.times})
        filled = say.table(times)
        if not say.telling.first(filled.rows[:-1]):  # as for a condition, and then its event
            yield _read(say)
            return
        rows, opening = say.rows(times), say.opening()
        moving = list(filter(goal.problem.moves.get, rows))
        worked, said, table = [2] * (n > 1), moving and say.moves(*moving), None
        if len(moving) > TOLD:
            worked, (said, table) = [], _rules(board, rows)
        yield Step(opening.title, sentences(*opening.parts, said), table, name="forward")
        for t in range(1, n + 1) if say.telling.fits(n, 0) else worked:
            yield say.worked(t, FEW)
        filling = sentences(
            say("Work out each column from the one before, as far as {step} {}.", n),
            len(say.times) < n and "Here are the first columns and the last.",
        )
        yield Step("Fill in the table", filling, filled, name="table")
        yield _read(say)

    return reduced(goal.problem, goal.counted(), tell)
