"""Answers from a table of values: by the law of the unconscious statistician, or by adding chances."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from sympy import Expr

from ...models.dist import Dist
from ...models.tallies import some_of
from ...models.tally import Tally
from ...models.variables.nodes import Node, bottleneck, const, settles, value_at
from ...models.variables.operations import defined
from ...numbers.limits import spend
from ...numbers.ring import tidy, total
from ...writing.derivation import Equation, Step
from ...writing.maths import MAX_TERMS, Minus, Over, Plus, Power, Times
from ...writing.text import Formula, Text, listed, name_of, sentences
from ..goals import Proof, Reduction, Wrong
from ..telling import Telling
from ..terms import fraction, over_one_denominator
from .lines import Brief, figure, long_sum, said
from .query import Query, equals, is_even, merged

Law = Mapping[Any, Expr]
MAX_ALIGNED, MAX_ROWS = 100, 20
MAX_SAID = 6  # values that a sentence goes through


def subject(goal: Query) -> Node:
    """The one value whose law settles the goal: the deepest such, or else the quantity itself."""
    found = bottleneck(goal.of, goal.given) or bottleneck(goal.of)
    if found is None or isinstance(found.example, Tally):
        return goal.of
    # A sum over many words or tuples would hide its middle, where a table groups them by value.
    many = type(found.law) is Dist and len(found.law) > MAX_TERMS
    return goal.of if many and isinstance(found.example, str | tuple) else found


def aligned(law: Law, like: Sequence[Expr] = ()) -> Law:
    """A law's chances, written over one denominator where that is natural: perhaps that of others."""
    if len(law) > MAX_ALIGNED:
        return law
    pairs = over_one_denominator([*law.values(), *like])
    return {value: fraction(*pair) for value, pair in zip(law, pairs, strict=False)}


def law_table(telling: Telling, node: Node, law: Law) -> Any:
    """A row for each value, with its chance. A long table keeps the rows round the likeliest."""
    written = aligned(law)
    heights = [float(chance) if chance.is_Rational else 0 for chance in law.values()]
    header, peak = [Formula(node.label), "chance"], heights.index(max(heights))
    return telling.table(header, [*law], lambda v: [name_of(v), written[v]], MAX_ROWS, peak)


def stated(goal: Query) -> Reduction | None:
    """The law of a draw from a list is the one that the reader gave."""
    if goal.kind != "law" or goal.given or type(goal.of.law) is not Dist:
        return None

    def tell(telling: Telling, proof: Proof) -> Iterator[Step]:
        yield Step(
            "List the values", law_table(telling, goal.of, proof.value), name="values", stated=True
        )

    return Brief([], lambda: merged(goal.of.law), tell)


def restricted(goal: Query) -> Reduction | None:
    """Given an event about the value itself, keep the values that fit and scale their chances up."""
    if goal.kind != "law" or not goal.given or not settles(goal.of, goal.given):
        return None

    def kept(law: Law) -> Law:
        return {v: c for v, c in law.items() if defined(value_at(goal.given, {goal.of: v}))}

    def combine(law: Law) -> Law:
        known = total(kept(law).values())
        return {value: tidy(chance / known) for value, chance in kept(law).items()}

    def tell(telling: Telling, proof: Proof) -> Iterator[Step | Proof]:
        yield (before := proof.parts[0])
        left = kept(before.value)
        known = Equation(
            goal.chance(goal.given).unknown, Plus(*aligned(left).values()), total(left.values())
        )
        why = Text("We know that {}, so keep the values that fit.", goal.given.words)
        scale = "Divide each of their chances by that, so that they add up to 1."
        yield Step(
            "What is known",
            why,
            known,
            scale,
            law_table(telling, goal.of, proof.value),
            name="known",
        )

    return Reduction([goal.but(given=None)], combine, tell)


def by_own_values(goal: Query) -> Reduction | None:
    """`by_values`, for a value that has only a few, though what it rests on has no end."""
    return by_values(goal, goal.of)


def by_values(goal: Query, own: Node | None = None) -> Reduction | None:
    """A mean, with each value weighted by its chance."""
    if goal.kind != "mean":
        return None
    node = own or subject(goal)
    squared = goal.of.op == "pow" and goal.of.args[1] == const(2) and not goal.of.name
    base = goal.of.args[0] if squared and goal.of != node else goal.of

    def amount(value: Any) -> Expr:
        return figure(defined(value_at(base, {node: value})))

    def worth(value: Any) -> Expr:
        """What is averaged. A square is left as written."""
        return amount(value) if base is goal.of else Power(amount(value), 2)

    def combine(law: Law) -> Expr:
        spend(30 * len(law))
        if len(set(law.values())) == 1 and len(law) > 2:
            return Over(Plus(*map(worth, law)), len(law))
        written = aligned(law)
        return long_sum(
            [*law],
            lambda value: Times(worth(value), written[value]),
            lambda: total(worth(value).doit() * chance for value, chance in law.items()),
        )

    def tell(telling: Telling, proof: Proof) -> Iterator[Step | Proof]:
        yield (part := proof.parts[0])
        lead = None
        if node != base and len(part.value) <= MAX_SAID:
            cases = (Text("{} when {}", amount(v), said(equals(node, v))) for v in part.value)
            lead = Text("Here {} is {}.", said(base), listed(cases))
        elif node != base:
            lead = Text("Work out {} for each value of {}.", said(base), said(node))
        lead = lead if telling.first(str(lead)) else None
        if base is not goal.of:
            how = Text("Square each value of {}, weight it by its chance, and add.", said(base))
            yield Step("The mean square", sentences(lead, how), proof.equation, name="square")
            return
        how = Text("Weight each value by its chance, and add.")
        if isinstance(proof.working, Over):
            how = Text("They are equally likely, so take their plain average.")
        why = sentences(lead, how)
        yield Step(
            "The mean", why, proof.equation, name="mean", hint="Weight each value by its chance."
        )

    wrong = [
        Wrong(
            "take the plain average of the possible values",
            "That counts each different value once, however often it comes up. Weight each by its chance.",
            lambda law: total(values := {worth(v).doit() for v in law}) / len(values),
        ),
        Wrong(
            "put the mean into the formula",
            "That works only for sums. Find the value in each case first, and then average.",
            lambda law: worth(total(figure(v) * chance for v, chance in law.items())),
        ),
    ]
    plain = type(node.law) is Dist and (len(node.law) <= 2 * MAX_SAID or is_even(node.law))
    kind = Brief if plain and not goal.given else Reduction
    return kind([goal.asking("law", node)], combine, tell, wrong)


def by_adding(goal: Query) -> Reduction | None:
    """The chance of an event about one value, from that value's law."""
    node = bottleneck(goal.of)
    if goal.kind != "chance" or node is None or node.is_event or isinstance(node.example, Tally):
        return None

    def fitting(law: Law) -> list[Any]:
        return [value for value in law if defined(value_at(goal.of, {node: value}))]

    def combine(law: Law) -> Expr:
        fits = fitting(law)
        written, others = aligned(law), sorted(law.keys() - fits, key=str)
        if 2 * len(others) < len(fits) and len(others) <= MAX_SAID:
            return Minus(1, Plus(*map(written.get, others)))
        return long_sum(fits, written.__getitem__, lambda: total(law[value] for value in fits))

    def tell(telling: Telling, proof: Proof) -> Iterator[Step | Proof]:
        yield proof.parts[0]
        fits = fitting(proof.parts[0].value)
        why = (
            Text("It happens when {} is {}.", said(node), some_of(fits))
            if fits
            else "No value fits."
        )
        why = sentences(
            why, "Take the chances of the others from 1." * isinstance(proof.working, Minus)
        )
        law, table = proof.parts[0].value, None
        if MAX_ROWS >= len(fits) > MAX_TERMS and len(law) > MAX_ROWS:  # or some are never seen
            table = law_table(telling, node, {value: law[value] for value in fits})
        title = "Add what fits" if fits[1:] else "Read it off"
        yield Step(title, why, table, proof.equation, name="cases")

    return Reduction([goal.asking("law", node)], combine, tell)
