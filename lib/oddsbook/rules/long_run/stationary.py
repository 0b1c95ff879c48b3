"""The goal of one recurrent class's stationary law. Each rule finds weights, to be normalised."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any

from sympy import Expr

from ...numbers.limits import spend
from ...numbers.ring import tidy, total
from ...solve.lumping import coarsest_lumping
from ...solve.stationary import RecurrentClass
from ...writing.derivation import Equation, Step
from ...writing.maths import MAX_TERMS, Plus, Times, Unknown, has_long
from ...writing.text import Text, listed, sentences
from ..comparing import compared
from ..goals import Goal, Proof, Reduction
from ..roster import State, ranked
from ..telling import Telling
from ..terms import fraction

NAMED = 5  # states in one phrase
SAMPLE = 3  # lines that are worked, where there are too many
ROWS = 24


def all_of(states: Iterable[State], word: str = "and") -> Text:
    return listed(ranked(states), word, NAMED)


class Stationary(Goal):
    """Each state's share of the time, once the chain is in this class, which may be `alone`.

    `arrivals` has, for each state, where a step into it can come from, and with what chance.
    """

    def __init__(self, recurrent: RecurrentClass, at: Mapping[int, State], alone: bool) -> None:
        self.recurrent, self.alone = recurrent, alone
        self.states = ranked(at[i] for i in recurrent.states)
        self.moves: Any = {state: recurrent.graph.moves(state) for state in self.states}
        self.arrivals: Any = {state: {} for state in self.states}
        for state, moves in self.moves.items():
            spend(10 * len(moves))
            for j, chance in moves.items():
                self.arrivals[j][state] = chance

    def solve(self) -> dict[int, Expr]:
        return self.recurrent.stationary

    @cached_property
    def lumps(self) -> Any:
        """The largest groups whose members are entered alike from every group: exact lumping.

        Members have the same chances in, one for one, so that a reader can see that they are alike.
        """
        ways = {j: frozenset(Counter(into.values()).items()) for j, into in self.arrivals.items()}
        return coarsest_lumping(self.arrivals, ways)


def unit(letter: str, state: State) -> tuple[Text, Equation]:
    """The words that bring in weights, and the one that is taken as 1."""
    words = (
        "Only ratios matter, so use weights {} in place of shares, and give **{}** a weight of 1:"
    )
    return Text(words, Unknown(letter), state), Equation(state.unknown(letter), 1)


def normalising(
    goal: Stationary, weights: Mapping[State, Expr], argument: Any, groups: Any = ()
) -> Reduction:
    """Divide the weights that an `argument(telling)` finds by their total. A group's are equal.

    The argument yields steps. If the total has a closed form, it returns the reason, that form, and
    what each share then comes to.
    """
    whole, groups = total(weights.values()), groups or [[state] for state in weights]
    shares = {state: tidy(weight / whole) for state, weight in weights.items()}

    def tell(telling: Telling, proof: Proof) -> Iterator[Step]:
        terms = [Times(1 + len(same), weights[i]) if same else weights[i] for i, *same in groups]
        plain = whole if terms[MAX_TERMS:] and any(map(has_long, terms)) else Plus(*terms)
        why, added, each = (yield from argument(telling)) or (None, plain, None)
        x, letter = telling.letter("share", "x"), telling.letter("total weight", "W")
        unknown = Unknown(letter) if goal.alone else goal.states[0].unknown(letter)
        kinds = {group[0]: group for group in groups}

        def line(state: State) -> Equation:
            return Equation(state.unknown(x), fraction(weights[state], whole), shares[state])

        def row(state: State) -> list[Any]:
            return [all_of(kinds[state]), compared(shares[state])]

        lines: list[Any]
        if telling.fits(len(kinds)):
            lines = list(map(line, kinds))
            lines += ["Each stands for all the states of its kind."] * (len(kinds) < len(weights))
        else:
            top, most = largest({i: shares[i] for i in kinds}), ROWS // 2 if groups[ROWS:] else ROWS
            table = telling.table(["state", "share"], [*kinds], row, most, [*kinds].index(top))
            lines = ["For example:", line(top), table]
        words = "The shares {} must add up to 1, so divide each weight by the total, {}."
        how = Text(words, Unknown(x), unknown)
        yield Step(
            "One total",
            sentences(how, why),
            Equation(unknown, added, whole),
            each,
            *lines,
            name="shares",
            prompt=each and Text("**One total.** {}", how),  # since `each` would give them away
            hint="The shares are in the same ratios as the weights, and must add up to 1.",
        )

    return Reduction([], lambda: shares, tell)


def largest(shares: Mapping[State, Expr]) -> State:
    """The first state with the largest share. Formulas cannot be compared, and count as 0."""
    return max(shares, key=lambda state: shares[state] if shares[state].is_Rational else 0)
