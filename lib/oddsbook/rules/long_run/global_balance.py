"""The global balance equations, one for each lump of states, solved by substitution.

In a doubly stochastic chain, equal shares solve them at sight.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from sympy import S

from ...numbers.ring import tidy, total
from ...writing.derivation import Equation, Solving, Step
from ...writing.maths import Plus
from ...writing.text import Text, sentences
from ..comparing import compared
from ..goals import Reduction
from ..substitution import eliminate, form_of, written
from ..telling import Telling
from ..terms import Inline, times
from .stationary import ROWS, SAMPLE, Stationary, all_of, normalising, unit

MAX_LUMPS = 40  # lumping that leaves more than this makes nothing easier to read
IDEA = (
    "In the long run a state is left as often as it is entered. So its share of the time, times "
    "the chance of leaving, equals the sum of each other state's share times the chance of coming "
    "from there."
)
ALIKE = (
    "The states {} are entered in the same way, with the same chances from the same kinds of "
    "state, so they have equal shares."
)
SPARED = "Its own equation follows from the rest, and is not needed. That leaves:"
RETURNS = "the chain can leave that state and come back to it"
EVEN = (
    "This holds for every state. So if all are equally likely now, they stay so. Since each can be "
    "reached from every other, no other shares are steady: give each a weight of 1."
)


def doubly_stochastic(goal: Stationary) -> Reduction | None:
    """All the states make one lump."""
    if any(total(into.values()) != 1 for into in goal.arrivals.values()):
        return None
    state = goal.states[0]
    chances = Inline(Plus(*goal.arrivals[state].values()), S.One)
    words = "The chances of moving into **{}**, from everywhere, add up to 1"
    example = Text(words + (": {}." if len(goal.arrivals[state]) > 1 else "."), state, chances)
    among = len(goal.states) < len(goal.recurrent.graph.states) - goal.recurrent.graph.drawn
    only = among and Text("Look only at {}.", all_of(goal.states))
    step = Step("No state is favoured", sentences(only, example, EVEN), name="alike")
    return normalising(goal, dict.fromkeys(goal.states, S.One), lambda _: [step], [goal.states])


def global_balance(goal: Stationary) -> Reduction:
    groups = goal.lumps if len(goal.lumps) <= MAX_LUMPS else [[i] for i in goal.states]
    first = {i: group[0] for group in groups for i in group}
    sources = {j: {first[i] for i in goal.arrivals[j]} for j, *_ in groups}
    # The state with the most ways in has the longest equation, and that one can be spared.
    uses = Counter(i for into in sources.values() for i in into)
    spared = max(sources, key=lambda j: (len(sources[j] - {j}), uses[j]))
    shares, others = goal.solve(), [j for j in sources if j != spared]
    weights = {i: tidy(shares[i] / shares[spared]) for i in goal.states}

    def argument(telling: Telling) -> Iterator[Step]:
        if merged := [all_of(group) for group in groups if group[1:]]:
            also = (Text("So do {}.", group) for group in merged[1:])
            words = sentences(
                Text(ALIKE, merged[0]), *also, "One of a kind can stand for the rest."
            )
            yield Step("Some states are alike", words, name="alike")
        w, fits = telling.letter("weight", "w"), telling.fits(len(others))
        one, forms, lines = spared.unknown(w), {}, list[Any]()
        for j in others if fits else others[:SAMPLE]:
            x = j.unknown(w)
            into = form_of((c, first[i].unknown(w)) for i, c in goal.arrivals[j].items())
            leaving = tidy(1 - into.pop(x, S.Zero))
            forms[x] = form_of((c / leaving, S.One if y == one else y) for y, c in into.items())
            if leaving != 1:
                balance = Equation(times(leaving, x), written(into))
                lines.append(Solving(balance, Equation(x, written(forms[x]))))
            else:
                lines.append(Equation(x, written(into), *[weights[j]] * (into.keys() == {one})))
        title = "What flows in must balance"
        yield Step(title, IDEA, *unit(w, spared), SPARED, *lines, name="balance", stated=True)
        if not fits:
            said = "The rest are of the same kind. Substituting them in turn gives"
            header = ["state", "weight"]
            table = telling.table(header, others, lambda j: [j, compared(weights[j])], ROWS)
            yield Step("Solve", said, table)
        elif parts := [p for step in eliminate(forms, list(forms), RETURNS) for p in step.parts]:
            hint = "Put the weights that you know into the equation of one that you do not."
            yield Step("Solve", Text("Use {} throughout.", Inline(one, S.One)), *parts, hint=hint)

    return normalising(goal, weights, argument, groups)
