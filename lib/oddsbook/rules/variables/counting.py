"""Laplace's rule: where outcomes are equally likely, a chance is a count over a count.

The same three steps serve where the outcomes are a short list with chances of their own.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from sympy import Expr, S

from ...models.dist import Dist
from ...models.laws import Shuffle
from ...models.tallies import Tallies
from ...models.variables.nodes import TRUE, Node, bottleneck, users, value_at
from ...numbers.ring import tidy
from ...writing.derivation import Equation, Step
from ...writing.maths import Factorial, Over, Times, Unknown
from ...writing.text import Text, listed, name_of, sentences
from ..goals import Proof, Reduction, Wrong
from ..telling import Telling
from ..terms import fraction
from .enumeration import LISTING, MAX_DESCRIBED, MAX_LISTED, Sized, by_first, count_of
from .lines import EQUALLY_LIKELY, Brief, from_parts, said
from .query import Query, is_even, within
from .values import law_table

VIEWS = ("count", "sum", "distinct")
MAX_KINDS = 5  # in a shuffle of fewer kinds than this, a tree is plainer
MAX_LEAVES = 3  # of the first try, which comes before other arguments
MAX_SMALL = 3_000  # outcomes, in that first try
MAX_SEARCHED = 30_000  # or so many, if few of them fit


def laplace(
    goal: Query, idea: tuple[str, Any], everything: Expr | None, size: Callable[[Node], Sized]
) -> Reduction:
    """The reduction, from a way to `size` an event: by a count out of `everything`, or a chance."""
    wanted, known = size(goal.both), goal.given and size(goal.given)
    whole = everything if goal.kind == "chance" else None
    bottom = known.working if known else whole

    def tell(telling: Telling, proof: Proof) -> Iterator[Step]:
        space = str(idea[1]), everything
        head = telling.numbered(space, "N") if whole else "N" if everything else "P"

        def unknown(label: str) -> Expr:
            return Unknown(head + goal.chance(TRUE.lettered(label)).unknown.name[1:])

        def step(title: str, lead: Any, event: Node, sized: Sized, name: str) -> Step:
            lines = sized.lines(telling, unknown) if sized.lines else []
            line = Equation(unknown(event.label), sized.working, tidy(sized.working.doit()))
            return Step(title, sentences(lead, sized.words), *lines, line, name=name)

        if telling.first(space):
            line = everything and Equation(Unknown(f"{head}(all)"), everything, everything.doit())
            yield Step(*idea, line, name="idea")
        if known:
            news = Text("We know that {}.", goal.given.words)
            yield step("What is known", news, goal.given, known, "known")
            also = Text("Now ask as well that {}.", goal.of.words)
            yield step("What is wanted too", also, goal.both, wanted, "cases")
        else:
            yield step("What fits", None, goal.of, wanted, "cases")
        if bottom is None:
            return
        why = "The chance is their share of them all."
        if known and everything:
            why = "Those that are left are still equally likely, so take the wanted share of them."
        elif known:
            why = "What is known is now certain, so take the wanted share of its chance."
        share = fraction(tidy(wanted.working.doit()), tidy(bottom.doit()))
        yield Step("Divide", why, Equation(goal.unknown, share, proof.value), name="divide")

    working = wanted.working if bottom is None else fraction(wanted.working, bottom)
    if known or wanted.lines:  # one line would not show where the numbers come from
        return Reduction([], lambda: working, tell)
    return Brief([], lambda: working, tell, why=sentences(idea[1], wanted.words))


def leaves_of(goal: Query) -> tuple[list[Node], Expr | None]:
    """What an outcome consists of, and how many there are if they are equally likely."""
    using, leaves, ways = users(goal.of, goal.given), list[Node](), list[Any]()
    for draw in goal.draws:
        law, read = draw.law, using[draw]
        if isinstance(law, Shuffle) and (ops := {node.op for node in read}) <= {"at", "index"}:
            leaves += sorted(read, key=lambda node: node.data) if ops == {"at"} else read
            single = ops == {"at"} or all(n.op == "index" and law.stock[n.data] == 1 for n in read)
            if not single or goal.kind == "count":
                ways.append(None)
            elif len(read) == law.size > len(law.stock):  # alike things need not be told apart
                ways.append(Over(Factorial(law.size), Times(*map(Factorial, law.stock.values()))))
            else:
                ways += range(law.size, law.size - len(read), -1)
        elif isinstance(law, Tallies):
            leaves += [node for node in using if node.op in VIEWS and draw in node.draws] or [draw]
            ways.append(None)
        else:
            leaves.append(draw)
            ways.append(len(law) if is_even(law) else None)
    return leaves, None if None in ways else Times(*ways)


def listing(goal: Query) -> Reduction | None:
    """Go through the outcomes. It applies whenever they can be listed."""
    if not goal.is_event:
        return None
    leaves, everything = leaves_of(goal)
    if goal.kind == "count" and (everything is None or everything.doit() != goal.whole):
        return None
    if everything is None:
        found = laplace(goal, ("List the outcomes", _how(goal)), None, partial(by_first, leaves))
    else:
        idea = "Count the outcomes", _why_equal(leaves)
        found = laplace(goal, idea, everything, partial(count_of, leaves, everything.doit()))
    if isinstance(found, Brief) and not leaves[1:] and isinstance(leaves[0].law, Dist):
        found = replace(found, why=None)  # within a larger argument, it is plain enough
    return replace(found, wrong=[*_equal_cases(goal)])


def _why_equal(leaves: list[Node]) -> Text:
    if not leaves[1:]:
        whose = (
            "They"
            if leaves[0].label == "the outcome"
            else Text("The values of {}", said(leaves[0]))
        )
        return Text("{} are all equally likely.", whose)
    placed = any(leaf.op != "draw" for leaf in leaves)
    words = "The draws are independent, so every combination of {} is equally likely."
    if placed:
        words = "By symmetry, every possible combination of {} is equally likely."
    rows = (leaf.args[0].law for leaf in leaves if leaf.op == "at")
    if any(len(row.stock) < row.size > len(leaves) for row in rows):
        words = "Tell alike things apart. Then every way to fill {} is equally likely."
    return Text(words, listed(map(said, leaves), most=4))


def _how(goal: Query) -> Text:
    """How the solver goes through a goal's outcomes."""
    law = goal.only_law
    if type(law) is Dist:
        return Text("Each outcome has its own chance, and no two can both happen.")
    if not isinstance(law, Tallies):
        return Text("Go through the outcomes of {}.", listed(map(said, goal.draws), most=5))
    return Text(
        "Go through the kinds in turn, and choose how many of the draws are of each, with a binomial "
        "coefficient for the ways. Cases that agree so far are merged."
    )


def _equal_cases(goal: Query) -> Iterator[Wrong]:
    """Counting the values of a total, say, as if they were equally likely."""
    if goal.kind == "chance" and (node := bottleneck(goal.of, goal.given)) is not None:
        yield Wrong(
            *EQUALLY_LIKELY,
            lambda law: S(sum(value_at(goal.of, {node: v}) is True for v in law)) / len(law),
            [goal.asking("law", node)],
        )


def short_listing(goal: Query) -> Reduction | None:
    """`listing`, where there is one list of outcomes, a few equally likely ones, or few that fit."""
    if not goal.is_event:
        return None
    if type(law := goal.only_law) is Dist:
        overlapping = goal.of.op == "or" and not goal.given and len(law) > 3 * MAX_LISTED
        return None if overlapping else listing(goal)
    leaves, everything = leaves_of(goal)
    if everything is None or everything.doit() > MAX_SEARCHED:
        return None
    if len(leaves) > MAX_LEAVES or everything.doit() > MAX_SMALL:
        chance = not goal.given and within(LISTING, goal.chance(goal.of).solve)
        few = chance and min(chance, 1 - chance) * everything.doit() <= MAX_DESCRIBED
        found = few and listing(goal)
        return found if isinstance(found, Brief) else None  # which needs no table
    rows = [draw.law for draw in goal.draws if isinstance(draw.law, Shuffle)]
    return None if any(len(row.stock) < MAX_KINDS < row.size for row in rows) else listing(goal)


def from_chance(goal: Query) -> Reduction | None:
    """A count is the event's chance, times the number of all the outcomes."""
    if goal.kind != "count":
        return None
    words = Text(
        "There are {} equally likely outcomes, so find what share of them fits.", S(goal.whole)
    )
    idea, last = Step("Find it as a chance", words, name="plan"), Step("Scale it up", name="count")
    plain = from_parts(
        [goal.chance(goal.of)], lambda chance: Times(chance, goal.whole), last, idea, "The chance"
    )

    def tell(telling: Telling, proof: Proof) -> Any:
        telling.numbered("count", "N")  # the chance may count other outcomes, under another name
        return plain.tell(telling, proof)

    return replace(plain, tell=tell)


def grouped(goal: Query) -> Reduction | None:
    """When nothing shorter is known: go through the outcomes, and group them by their value."""
    if goal.kind != "law":
        return None
    law, (_, everything) = goal.solve(), leaves_of(goal)

    def tell(telling: Telling, proof: Proof) -> Iterator[Step]:
        if everything is None:
            why, news = _how(goal), "so keep only those, and rescale"
            table = law_table(telling, goal.of, law)
        else:
            left = everything.doit() * (goal.chance(goal.given).solve() if goal.given else 1)
            why = Text("There are {} equally likely outcomes.", everything.doit())
            news = f"which leaves {left}"
            table = telling.table(
                [said(goal.of), "ways", "chance"],
                [*law],
                lambda v: [name_of(v), law[v] * left, fraction(law[v] * left, left)],
            )
        known = goal.given and Text("We know that {}, {}.", goal.given.words, news)
        group = Text("Group them by the value of {}.", said(goal.of))
        yield Step("List the values", sentences(why, known, group), table, name="values")

    return Reduction([], lambda: law, tell)
