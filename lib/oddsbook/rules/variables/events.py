"""Several events: independent ones multiply, and overlapping ones need inclusion and exclusion."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations
from math import comb
from typing import Any

from sympy import Expr, S

from ...models.dist import Dist
from ...models.laws import Counts, Shuffle, identity
from ...models.tallies import Tallies, some_of
from ...models.variables.nodes import (
    TRUE,
    Node,
    bottleneck,
    const,
    fresh,
    independent_groups,
    make,
    value_at,
)
from ...models.variables.operations import defined
from ...numbers.limits import spend
from ...numbers.ring import tidy
from ...writing.derivation import Step
from ...writing.maths import Binomial, Minus, Over, Plus, Power, Times, Unknown
from ...writing.text import Text, listed, sentences
from ..goals import Reduction, Wrong
from ..terms import alternating, times
from .hands import is_counted, is_missing
from .lines import from_parts, likeness, opposite_of, powers, restated, said
from .named import lone_law
from .places import all_placed, is_placed
from .query import Query, all_finite, can_happen, within
from .symmetry import are_exchangeable, classes, forms

TRIAL = 100_000  # the work of seeing that a condition can happen
MAX_UNLIKE = 6  # events whose overlaps are all listed
MAX_ARGUED = 3  # overlaps of alike events that are argued, before the pattern is plain
USUAL = 0.85  # the chance of an event that seldom fails
OVERLAP = "Outcomes in which several happen are then counted more than once."


def counted_events(event: Node) -> tuple[Sequence[Node], set[int]] | None:
    """Some events, and the numbers of them that may happen, if that is what an event is about."""
    if event.op == "or":
        return (parts := event.parts("or")), set(range(1, len(parts) + 1))
    if event.op == "and" and all(map(_is_denial, event.parts("and"))):
        return [part.opposite() for part in event.parts("and")], {0}
    if (node := bottleneck(event)) is None:
        return None
    if node.op == "distinct" and isinstance((pool := node.args[0]).law, Tallies):
        parts = each_missing(pool)
        values: Any = range(len(parts), -1, -1)
    elif (parts := node.parts("add"))[1:] and all(part.is_event for part in parts):
        values = range(len(parts) + 1)
    else:
        return None
    return parts, {k for k, value in enumerate(values) if defined(value_at(event, {node: value}))}


def each_missing(pool: Node) -> tuple[Node, ...]:
    """For each kind, the event that a tally has none of it."""
    return tuple(make("eq", make("count", pool, data=kind), const(0)) for kind in pool.law.one)


def _is_denial(event: Node) -> bool:
    """Whether an event says that something plain does not happen, or that a kind is not missing."""
    if event.op in ("gt", "ge"):
        return event.args[0].op == "count"
    if event.op == "ne" and event.args[0].op == event.args[1].op == "at":
        return False  # that two places differ is as plain as that they match
    return event.op in ("ne", "not", "or") and event.args[0].op != "add"


def _none_is_plain(events: Sequence[Node]) -> bool:
    """Whether for none of them to happen is just to fill some places of a shuffle."""
    return all_placed(make("and", *(event.opposite() for event in events))) is not None


def all_or_none(goal: Query) -> Reduction | None:
    """A count of independent or plain events that is 0, all of them, or anything else, as "and" or "or"."""
    if goal.kind != "chance" or goal.given or goal.of.op in ("and", "or"):
        return None
    events, fits = counted_events(goal.of) or ((), set())
    if not events or (len(independent_groups(events)) < len(events) and not _none_is_plain(events)):
        return None
    rest = set(range(len(events) + 1)) - fits
    for only, parts in [(0, [event.opposite() for event in events]), (len(events), events)]:
        if {only} in (fits, rest):
            every = make("and", *parts)
            same = goal.but(of=every if {only} == fits else every.opposite())
            return restated(same, "Look at each", "Say it of the events one by one.", "idea")
    return None


def at_least_one(goal: Query) -> Reduction | None:
    """Take "at least one" as the opposite of "none", where that is a product."""
    if goal.kind != "chance" or goal.given or goal.of.op != "or":
        return None
    if not independent_groups(events := goal.of.parts("or"))[1:] and not _none_is_plain(events):
        return None
    added = [goal.asking("mean", make("add", *events))]
    wrong = [Wrong("add the chances, and forget the overlap", OVERLAP, goals=added)]
    why = "There are many ways to get at least one, but for none, every one must fail."
    return replace(opposite_of(goal, why), wrong=wrong)


def independent_parts(goal: Query) -> Reduction | None:
    """The product rule: P(A and B) = P(A) P(B), for events that share no draw."""
    if goal.kind != "chance" or goal.given:
        return None
    events = [make("and", *group) for group in independent_groups(goal.of.parts("and"))]
    if not events[1:]:
        return None
    groups = classes(forms(events))

    why = "The events rest on separate draws, so they are independent, and their chances multiply."
    hint = "Does one of them tell you anything about another?"
    alike = likeness([[events[i] for i in g] for g in groups])
    idea = Step("Take it part by part", sentences(why, *alike), name="idea")
    last = Step("Multiply", name="multiply", hint=hint)
    wrong = Wrong(
        "add where you should multiply",
        "Chances add only for cases that cannot both happen. For several events together, multiply.",
        lambda *chances: sum(c * len(g) for c, g in zip(chances, groups, strict=True)),
    )
    goals = [goal.chance(events[group[0]]) for group in groups]
    return from_parts(
        goals, lambda *chances: powers(chances, groups), last, idea, "Each on its own", [wrong]
    )


def no_two_match(goal: Query) -> Reduction | None:
    """Like independent draws are a tally, and no pair match just when it has as many kinds as draws."""
    draws, n = goal.draws, len(goal.draws)
    if goal.kind != "chance" or goal.given or n < 3 or type(law := draws[0].law) is not Dist:
        return None
    events, fits = counted_events(goal.of) or ((), set())
    pairs = {frozenset(e.args) for e in events if e.op == "eq" and len({*e.args} & {*draws}) == 2}
    if not len(events) == len(pairs) == comb(n, 2) or any(identity(d.law) != law for d in draws):
        return None
    if fits not in ({0}, {*range(1, len(events) + 1)}):
        return None
    kinds = make("distinct", fresh("the draws", Tallies(law, n)))
    same = goal.but(of=make("eq" if 0 in fits else "lt", kinds, const(n)))
    why = Text("No two match just when there are {} different kinds among them.", n)
    return restated(same, "Look at them all together", why, "idea")


def inclusion_exclusion(goal: Query, most_unlike: int = MAX_UNLIKE) -> Reduction | None:
    """The chance that exactly k of some events happen is the sum of (-1)^(j-k) C(j, k) S_j.

    S_j adds the chances of all the sets of j events. For exchangeable events those are equal.
    """
    if not goal.is_event or goal.given or not (found := counted_events(goal.of)):
        return None
    events, fits = found
    n, alike = len(events), are_exchangeable(shapes := forms(events))
    if fits & {0, 1} == {1} and (apart := _one_at_most(goal, events, classes(shapes))):
        return apart
    if not alike and n > (most_unlike if len(independent_groups(events)) < n else MAX_ARGUED):
        return None
    opposite = 2 * len(fits) > n + 1  # then the fewer terms are those of what does not fit
    few = set(range(n + 1)) - fits if opposite else fits
    spend(n * len(few))
    signs = [sum((-1) ** (j - k) * comb(j, k) for k in few if k <= j) for j in range(n + 1)]
    signs = [(j == 0) - sign for j, sign in enumerate(signs)] if opposite else signs
    # For each j: the sets that are worked out, each with how many are like it.
    most = _most_at_once(goal, events) if alike else n
    sets = {j: _sets(events, j, alike) for j in range(1, most + 1) if signs[j]}
    if goal.of in (event for each in sets.values() for event, _ in each):
        return None
    plain = {j: _plainly(each[0][0], goal) for j, each in [*sets.items()][MAX_ARGUED:] if alike}
    asked = [e for j, each in sets.items() if plain.get(j) is None for e, _ in each]

    def sums(values: Sequence[Expr]) -> dict[int, Expr]:
        value = dict(zip(asked, values, strict=True))
        return {
            j: Plus(*(times(ways, value.get(e, plain.get(j))) for e, ways in each))
            for j, each in sets.items()
        }

    def combine(*values: Expr) -> Expr:
        terms = [(signs[j], term) for j, term in sums(values).items() if term.doit() != 0]
        return alternating([(1, S(goal.whole))] * signs[0] + terms)

    why = sentences(
        "The larger overlaps go the same way." * any(plain.values()),
        most < n and Text("No more than {} can happen together.", most),
        "Multiply each by the number of sets of its size." * alike,
    )
    last = Step("Add and take away", why, name="add", hint=OVERLAP)
    independent = Wrong(
        "treat the events as independent",
        "One of them happening changes the chances of the others, so their chances do not multiply.",
        lambda p: goal.whole * sum(sign * comb(n, j) * p**j for j, sign in enumerate(signs)),
        [goal.chance(events[0])],
    )
    idea = Step("Inclusion and exclusion", *_idea(goal, events, fits, alike), name="idea")
    wrong = Wrong(
        "add the chances, and forget the overlap",
        OVERLAP,
        lambda *values: next(
            goal.whole * signs[0] + signs[j] * term for j, term in sums(values).items()
        ),
    )
    return from_parts(
        [goal.but(of=event) for event in asked],
        combine,
        last,
        idea,
        "The events, and their overlaps",
        [wrong] * bool(sets) + [independent] * alike,
    )


def _most_at_once(goal: Query, events: Sequence[Node]) -> int:
    """How many of some exchangeable events may all happen, as far as is quick to see."""

    def one_more(size: int) -> bool | None:
        overlap = make("and", *events[: size + 1])
        return _plainly(overlap, goal) is not None or can_happen(overlap, TRIAL)

    most = bisect_left(range(len(events)), True, lo=1, key=lambda size: not one_more(size))
    return most if one_more(most) is False else len(events)


def _exclusive(events: Sequence[Node]) -> bool:
    """Whether no two can both happen, by the events or else by what they say of finite draws."""
    if can_happen(make("ge", make("add", *events), const(2)), TRIAL) is False:
        return True
    weaker = [*map(_finite_part, events)]
    return not all(all_finite(event.draws) for event in events) and _exclusive(weaker)


def _finite_part(event: Node) -> Node:
    """What an event says of the draws that can be listed, which it therefore implies."""
    return make("and", TRUE, *(part for part in event.parts("and") if all_finite(part.draws)))


def _one_at_most(goal: Query, events: Sequence[Node], groups: list[list[int]]) -> Reduction | None:
    """The addition rule, for events of which no two can both happen."""
    alike = [[events[i] for i in places] for places in groups]
    if len(alike) > MAX_UNLIKE or not _exclusive(events):
        return None
    why = sentences("No two of its cases can both happen, so they add.", *likeness(alike))
    return from_parts(
        [goal.but(of=group[0]) for group in alike],
        lambda *sizes: Plus(*map(times, map(len, alike), sizes)),
        Step("Add the cases", name="add"),
        Step("Split into cases", why, name="idea"),
        "The cases" if alike[1:] else "One case",
    )


def one_then_the_rest(goal: Query) -> Reduction | None:
    """The multiplication rule, where knowing one part leaves a smaller shuffle or tally."""
    parts = goal.of.parts("and")
    first = [part for part in parts if is_placed(part) or is_missing(part)]
    if goal.kind != "chance" or goal.given or goal.draws[1:] or not 0 < len(first) < len(parts):
        return None
    if all(map(is_counted, parts)):
        return None  # that is one pattern, which is counted at once
    news, rest = make("and", *first), make("and", *(part for part in parts if part not in first))
    if not can_happen(news, TRIAL):
        return None
    plan = Text("First find the chance that {}, and then that of the rest, given that.", news.words)
    idea, last = Step("Take it in two parts", plan, name="idea"), Step("Multiply", name="multiply")
    return from_parts(
        [goal.chance(news), goal.chance(rest, news)], Times, last, idea, "The two parts"
    )


def all_less(goal: Query, some: Node, none: Node) -> Reduction:
    """P(A and B) = P(A) - P(A and not B), where B is `some` and its opposite is `none`."""
    rest = make("and", *(part for part in goal.of.parts("and") if part != some))
    plan = "Start with all the cases in which {}. Then take away those in which {}."
    idea = Step("Allow too much at first", Text(plan, rest.words, none.words), name="idea")
    implied = can_happen(none.both(rest.opposite()), TRIAL) is False
    goals = [goal.but(of=rest), goal.but(of=none if implied else rest.both(none))]
    return from_parts(goals, Minus, Step("Take away", name="complement"), idea, "Find the two")


def less_none(goal: Query) -> Reduction | None:
    """Beside fixed counts of a tally, "at least one" is any number, less none."""
    parts = goal.of.parts("and")
    free = [part for part in parts if not is_counted(part)]
    if not (goal.is_event and goal.only_law) or goal.given or not len(free) == 1 < len(parts):
        return None
    (some,) = free
    if (some.op, some.args[-1].value) not in [("ge", 1), ("gt", 0)] or some.args[0].op != "count":
        return None
    return all_less(goal, some, make("eq", some.args[0], const(0)))


def less_the_first(goal: Query) -> Reduction | None:
    """Beside another event, a lower bound on an endless count leaves out only its first values."""
    bounds = [part for part in goal.of.parts("and") if part.op in ("gt", "ge")]
    if goal.of.op != "and" or not (bounds and lone_law(goal, Counts, "chance")):
        return None
    return all_less(goal, bounds[0], bounds[0].opposite())


def less_the_rare(goal: Query) -> Reduction | None:
    """Where one part of an event about a tally seldom fails, take away just those cases."""
    if goal.of.op != "and" or not lone_law(goal, Tallies, "chance"):
        return None
    for part in goal.of.parts("and"):
        if (
            (chance := within(TRIAL, goal.chance(part).solve))
            and chance.is_Rational
            and chance > USUAL
        ):
            return all_less(goal, part, part.opposite())
    return None


def exactly(goal: Query) -> Reduction | None:
    """Just k of some exchangeable events happen: choose which, and take the first k for all."""
    events, fits = counted_events(goal.of) or ((), set())
    if goal.kind != "chance" or goal.given or len(fits) != 1 or not all(map(is_placed, events)):
        return None
    if not 0 < (k := min(fits)) < len(events) or not are_exchangeable(forms(events)):
        return None
    these = make("and", *events[:k], *(event.opposite() for event in events[k:]))
    plan = Text(
        "Choose which {} of the {} events happen{}. By symmetry every choice has one chance, so take "
        "the first: {}, and none of the others.",
        k,
        len(events),
        "s" * (k == 1),
        make("and", *events[:k]).words,
    )
    idea, last = Step("Choose which", plan, name="idea"), Step("Add the choices", name="add")
    combine = partial(Times, Binomial(len(events), k))
    return from_parts([goal.chance(these)], combine, last, idea, "One choice")


def in_one_draw(goal: Query) -> Reduction | None:
    """Several events about one tally or shuffle are better taken by their overlaps than one by one."""
    law = goal.only_law
    several = isinstance(law, Shuffle) or (isinstance(law, Tallies) and goal.of.op in ("and", "or"))
    # Bounds such as "at least 3 of each" leave few patterns, which are better counted directly.
    tight = any(
        p.op in ("gt", "ge") and p.args[1].value not in (0, 1) for p in goal.of.parts("and")
    )
    if not several or (tight and goal.of.op == "and"):
        return None
    if goal.of.op == "or" and not goal.given and all(map(is_counted, goal.of.opposite().args)):
        return opposite_of(goal)
    return inclusion_exclusion(goal, MAX_ARGUED)


def _sets(events: Sequence[Node], size: int, alike: bool) -> list[tuple[Node, Expr]]:
    spend(size)
    if alike:
        ways = Binomial(len(events), size)
        return [(make("and", *events[:size]), ways if 1 < size < len(events) else ways.doit())]
    overlaps = [make("and", *chosen) for chosen in combinations(events, size)]
    return [(overlaps[places[0]], S(len(places))) for places in classes(forms(overlaps))]


def _plainly(event: Node, goal: Query) -> Expr | None:
    """An overlap's chance or count, if there is a formula for it."""
    chance = all_missing(event) if (placed := all_placed(event)) is None else placed
    return None if chance is None else tidy(chance.doit() * goal.whole)


def _idea(goal: Query, events: Sequence[Node], fits: set[int], alike: bool) -> list[Any]:
    wordy = [event.op in ("and", "or") or " is " in event.label for event in events]
    shown = [Text("({})" if w else "{}", said(e)) for e, w in zip(events, wordy, strict=True)]
    if len(events) > 4:
        shown[2:] = [Text("so on")]
    about = Text("Take these {} events: {}.", len(events), listed(shown))
    k = Unknown("k")
    noun = "count" if goal.kind == "count" else "chance"
    onward = ", then the triples, and so on by turns" * (len(events) > 2)
    if fits == {0}:
        plan = Text(
            "We want none of them. Start from everything, and take away each one's {}. That takes "
            "overlaps away too often, so correct for the pairs{}.",
            noun,
            onward,
        )
    elif fits == set(range(1, len(events) + 1)):
        plan = Text(
            "We want at least one of them. Add their {}s. That counts overlaps too often, so correct "
            "for the pairs{}.",
            noun,
            onward,
        )
    else:
        plan = Text(
            "The number that happen must be {}. Let $S_j$ add up the {}s that $j$ chosen events all happen, over "
            "every choice. For exactly $k$, start from $S_k$, take away {}, add {}, "
            "and so on: an outcome in which more happen then cancels out."
            + " Do that for each $k$, and gather the terms in each $S_j$." * (len(fits) > 1),
            some_of(sorted(fits)), noun,
            *(Times(Binomial(Plus(k, i), k), Unknown(f"S[k+{i}]")) for i in (1, 2)),
        )  # fmt: skip
    return [
        sentences(
            about, plan, "By symmetry, any set of them is like any other of its size." * alike
        )
    ]


def all_missing(event: Node) -> Expr | None:
    """The chance that a tally has none of some kinds, as written."""
    if not all(map(is_missing, parts := event.parts("and"))):
        return None
    counts = [part.args[0] for part in parts]
    if len({count.args[0] for count in counts}) > 1 or not isinstance(
        law := counts[0].args[0].law, Tallies
    ):
        return None
    kinds = {count.data for count in counts} & law.one.keys()
    if not law.stock:
        return Power(tidy(1 - law.share(kinds)), law.size)
    held = law.held(law.one)
    return Over(Binomial(held - law.held(kinds), law.size), Binomial(held, law.size))
