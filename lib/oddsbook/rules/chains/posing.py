"""From a question to its equations: conditioning by Doob's h-transform, and second moments."""

from dataclasses import replace

from sympy import S, default_sort_key

from ...numbers.ring import tidy
from ...writing.derivation import Equation, Step
from ...writing.maths import Minus, Over, Plus, Power, Times, Unknown
from ...writing.text import Text, sentences
from .. import general
from ..goals import Goal, Proof, Reduction
from ..telling import Telling
from ..terms import Inline, times, weighted
from .board import Board, Told, reduced
from .forward import Standing
from .goal import OnChain
from .lumping import lumping
from .problem import Aim, Problem, sums
from .settled import endless
from .stages import variances

MAX_MOVES = 4  # whose new chances are worked out
MAX_GAINS = 8
PARTS = {"condition": "First the condition", "both": "Now both at once"}  # by an event's label


def _handed_on(goal: Goal, step: Step | None) -> Reduction:
    return Reduction([goal], lambda value: value, lambda _, proof: [step, *proof.parts])


def pose(goal: OnChain) -> Reduction:
    """One linear equation for each state or, after n steps, one column of chances for each step."""
    after, label, preface = goal.of.after, goal.of.label, None
    if label in PARTS:
        preface = Step(PARTS[label], Text("Find the {}.", goal.wanted), name=label)
    part = goal.problem if after is None else Standing(goal.problem, after, goal.solve())
    return _handed_on(part, preface)


def never_ending(goal: OnChain) -> Reduction | None:
    return general.complement(goal) if goal.kind == "chance" and goal.of.endless else None


def infinite(goal: OnChain) -> Reduction | None:
    """A recurrent class that can be reached, and that goes on adding, makes the mean infinite."""
    if goal.kind != "mean" or not goal.of.infinity:
        return None

    def tell(say: Board) -> Told:
        closed = goal.problem.ordered(goal.of.graph.recurrent)
        words = say(
            "With a chance above 0 the game reaches {}. From there it never ends, and goes on "
            "adding all the while, so no finite number is large enough for the mean.",
            say.any_of(i for i in closed if any(goal.of.rewards(i).values())),
        )
        yield endless(say, words, closed)

    return reduced(goal.problem, goal.of.infinity, tell)


def _everywhere(problem: Problem) -> Problem:
    return replace(problem, wanted=tuple(problem.playing) or problem.wanted)


def reweight(goal: OnChain) -> Reduction | None:
    """Given how it ends, the game is another Markov chain, whose moves follow from Bayes' rule."""
    if goal.given is None:
        return None
    known, chances = goal.given.words, goal.given.values
    if chances[0] == 1:
        step = Step("The condition changes nothing", "It holds in every game.", name="plan")
        return _handed_on(goal.but(given=None), step)
    problem = _everywhere(goal.chance(goal.given).problem)
    ways = {i: [j for j in problem.moves[i] if chances[j] != 0] for i in problem.playing}
    i = next((i for i in ways if ways[i][1:]), problem.start)

    def line(j: int) -> Equation:
        side = Over(Times(problem.moves[i][j], chances[j]), chances[i])
        return Equation(Unknown(f"P(to {problem.names[j]})"), side, tidy(side.doit()))

    def tell(say: Board) -> Told:
        words = "We are told that {}, so first find how likely that is from each state."
        yield Step("Allow for what is known", say(words, known), name="plan")
        yield say.proof.parts[0]
        words = (
            "Knowing that {0} makes some moves likelier. By Bayes' rule, multiply each move's "
            "chance by {1} where it leads, and divide by {1} where it starts. From {2}:"
        )
        yield Step(
            "The condition changes the moves",
            sentences(say.naming(), say(words, known, Unknown(say.letter), say.place(i))),
            *say.telling.lines(problem.ordered(ways[i]), line, MAX_MOVES, "moves"),
            "From here on, the game is played with the moves changed in this way.",
            name="reweight",
        )

    return reduced(problem, goal.unconditional, tell, problem)


def variance(goal: OnChain) -> Reduction | None:
    """Add the variances of the stages, or find the mean square by a second set of equations."""
    if not (koenig := general.mean_square(goal)):
        return None
    alike = lumping(goal.problem, goal.of.squares)
    problem = alike.rest if alike else replace(goal.problem, lumped=True)
    mean, counts, meaning = problem, "value", "the mean square"
    if goal.of.counts != "value":  # each step's share of the square needs the mean from there
        mean, counts, meaning = (
            _everywhere(problem),
            "total",
            "the mean square of what is still to come",
        )
    aim = Aim(counts, "q", Text(meaning), Unknown("mean square"), goal.step)
    square = replace(problem, gains=dict(enumerate(goal.of.squares)), aim=aim)
    reduction = variances(problem, goal.unknown) or replace(koenig, goals=[mean, square])

    def tell(telling: Telling, proof: Proof) -> Told:
        if alike:
            yield from alike.tell(Board(telling, goal.problem))
        for each in reduction.tell(telling, proof):
            if each in proof.parts[1:]:
                yield Step(
                    "Now the mean square", *_squaring(goal, Board(telling, problem)), name="square"
                )
            yield each

    return replace(reduction, tell=tell)


def _squaring(goal: OnChain, say: Board) -> list[object]:
    """What each state's next move adds to the mean square."""
    if say.aim.counts == "value" or not say.problem.playing:
        return ["Do the same again, with each ending's value squared."]
    counting = say.aim.counts == "steps"
    rest, gain, s = say.symbol("R"), S.One if counting else say.symbol("g"), say.symbol("s")
    added, mean = Plus(gain**2, times(2, gain, rest)), say.general(s)
    square = Inline(Power(Plus(gain, rest), 2), Plus(*added.args, Power(rest, 2)))
    said = say(
        "If the next {step} adds {0} and the rest of the game {1}, the square is {2}. So that {step} "
        "adds the mean of {3} to the mean square. For {1}, use the mean just found from where it leads:",
        gain,
        rest,
        square,
        added,
    )
    if counting:
        words = (
            "If {0} {steps} follow the next, the square is {1}. From state {2} the mean of {0} is "
            "{3}, so the next {step} adds {4} to the mean square:"
        )
        said = say(words, rest, square, s, Minus(mean, 1), Minus(Times(2, mean), 1))

    def row(i: int) -> list[object]:
        moves, rewards, means = goal.of.graph.moves(i), goal.of.rewards(i), goal.of.values
        chances = sums(((rewards[j], means[j]), c) for j, c in moves.items())
        terms = weighted(
            (c, Plus(Power(g, 2), *[Times(2, g, m)] * (m != 0)))
            for (g, m), c in sorted(chances.items(), key=default_sort_key)
            if g != 0
        )
        working = Minus(Times(2, means[i]), 1) if counting else Plus(*terms)
        return [say.names[i], Inline(*[working] * (working != 0), goal.of.squares[i])]

    places = say.problem.in_rows(say.problem.playing[say.problem.drawn :])
    return [
        sentences(say.naming(), said),
        say.telling.table(["state", "adds"], places, row, MAX_GAINS),
    ]
