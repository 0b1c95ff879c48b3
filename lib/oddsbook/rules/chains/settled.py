"""Absorption: a state needs no equation if its value, or the next state, is already certain."""

from dataclasses import replace

from sympy import Expr, S, sift

from ...solve.shape import distances
from ...writing.derivation import Equation, Step
from ...writing.text import Text, sentences
from ..goals import Reduction
from .board import Board, Told, reduced
from .problem import Problem, sums

MAX_VALUES = 4  # that are each given a sentence
MAX_SKIPPED = 6


def over(problem: Problem) -> Reduction | None:
    """The game starts at an ending."""
    if problem.playing:
        return None

    def tell(say: Board) -> Told:
        words = say("The game starts at {start}, which is an ending:")
        yield Step("Already over", words, say.worked_out, name="settled")

    return reduced(problem, problem, tell)


def never(problem: Problem) -> Reduction | None:
    """A state from which no ending can be reached counts for nothing."""
    if not (traps := [problem.reached[k] for k in sorted(problem.graph.traps)]):
        return None

    def tell(say: Board) -> Told:
        words = "From {}, no ending can be reached: a game that gets there counts under NEVER."
        yield endless(say, say(words, say.any_of(i for i in traps if not problem.draws(i))), traps)

    return reduced(problem, problem.settling(dict.fromkeys(traps, S.Zero)), tell)


def endless(say: Board, words: Text, traps: list[int]) -> Step:
    """A step about some traps, with a warning about any that only stay put, as if meant for endings."""
    stuck = [i for i in traps if list(say.problem.moves[i]) == [i]]
    warning = say(
        "The game stays at {} for certain, which is not the same as ending. "
        "To make an ending, have the rule return `None` there.",
        say.any_of(stuck),
    )
    return Step("Games that never end", words, warning if stuck else None, name="never")


def sure(problem: Problem) -> dict[int, Expr]:
    """The places in play from which nothing more is gained, and every ending has one value."""
    moves, gains, found = problem.moves, problem.gains, dict[int, Expr]()
    for block in problem.blocks:
        if any(gains[i] != 0 for i in block):
            continue
        beyond = {j for i in block for j in moves[i]}.difference(block)
        values = {found.get(j) if moves[j] else gains[j] for j in beyond} or {S.Zero}
        if len(values) == 1 and None not in values and not beyond & problem.found:
            found |= dict.fromkeys(block, *values)
    return found


def settled(problem: Problem) -> Reduction | None:
    if not (found := sure(problem)):
        return None
    rest, moves = problem.settling(found), problem.moves

    def tell(say: Board) -> Told:
        def why(value: Expr) -> Text:
            places = met[value]
            endings = problem.ordered(i for i in distances(moves, places) if not moves[i])
            reason = "the game can end only at {ends}" if endings else "the game never ends"
            if say.aim.counts == "chance" and endings[1:]:
                reason = ("every" if value else "no") + " ending that it can reach counts"
            if say.aim.counts == "total":
                reason = "on average no {step} adds anything, and " + reason
            return say(
                "Once it is at {}, " + reason + ", so from there the {} is {}.",
                say.any_of(places),
                "chance" if say.aim.counts == "chance" else "value",
                value,
                ends=say.any_of(endings),
            )

        met = sift((i for i in rest.reached if i in found), found.get)
        said = say.telling.lines(list(met), why, MAX_VALUES, "values")
        whole = None if rest.playing else Equation(say.aim.whole, rest.gains[rest.start])
        yield Step("Some states are already settled", sentences(*said), whole, name="settled")

    return reduced(problem, rest, tell)


def passing(problem: Problem) -> Reduction | None:
    """A place that can only stay or go to one other, and gains nothing, is as good as that other."""
    onto = {}
    for i in problem.playing:
        others = problem.moves[i].keys() - {i}
        idle = problem.gains[i] == 0 and (i in problem.moves[i] or problem.loops)
        if idle and len(others) == 1 and i not in problem.wanted:
            onto[i] = others.pop()
    if not 1 <= len(onto) <= MAX_SKIPPED:
        return None

    def end(i: int) -> int:
        # This cannot go round for ever, since states that never end have been settled.
        return end(onto[i]) if i in onto else i

    def tell(say: Board) -> Told:
        words = "From {} the game can move on only to {}, so it gets there in the end."
        again = not say.first("skipping")
        said = sentences(
            again and "With those skipped, look again.",
            *(say(words, say.place(i), say.name(j)) for i, j in onto.items()),
            not again and "A move to such a state is as good as a move to the one after it.",
        )
        yield Step("Skip more waiting" if again else "Skip the waiting", said, name="waits")

    moves = {i: sums((end(j), c) for j, c in row.items()) for i, row in problem.moves.items()}
    return reduced(problem, replace(problem, moves=moves, lumped=True), tell)
