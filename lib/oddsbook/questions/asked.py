"""A question about random variables, as the reader meets it."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import starmap, takewhile
from math import lcm, prod
from typing import Any

from sympy import Expr, S, Symbol

from ..models.dist import gather
from ..models.laws import Geometric, Poisson, Unlisted
from ..models.moves import check_floats
from ..models.regions import Span, where
from ..models.simulation import Simulation
from ..models.tallies import Tallies
from ..models.variables.functions import Function, watched
from ..models.variables.nodes import (
    TRUE,
    Node,
    Source,
    bottleneck,
    const,
    draws_of,
    make,
    substitute,
    together,
    users,
    value_at,
    walk,
)
from ..models.variables.notation import noun_of, quotation, subscript
from ..models.variables.operations import defined, number, quick
from ..models.variables.variable import setting
from ..numbers.decimals import decimal, digits_of
from ..numbers.limits import TooLarge, budget
from ..rules.driver import Prover
from ..rules.goals import Wrong
from ..rules.telling import Telling
from ..rules.variables.areas import provisos
from ..rules.variables.draws import scores_in_words
from ..rules.variables.integrability import bounds
from ..rules.variables.misread import wrong_models
from ..rules.variables.order import ORDER, PLAIN
from ..rules.variables.query import IMPOSSIBLE, Query, all_finite, outcomes_in, within
from ..rules.variables.ranges import disallowed, out_of_range
from ..solve.variables.areas import is_continuous, symbols_in
from ..solve.variables.joint import joint
from ..solve.variables.tracing import traced, traced_law
from ..writing.derivation import Derivation
from ..writing.notation import in_decimals
from ..writing.pictures import Picture
from ..writing.text import Text, approx, listed, sentences
from .approximate import approximation
from .experiment import outcomes_of_stage
from .legend import MAX_BOTH, function_letters, lettered
from .pictures import question_picture
from .posed import MAX_WORK, Posed, derivation
from .setting import draw_words

CLEVER = 3_000_000  # the work of looking for an argument, where the outcomes can be listed
LISTED = 3_000_000  # in at most this
ASIDE = 20_000  # the work that a remark may take
SIZING = 1_000_000  # and showing that a mean exists
FEW_GOES, MAX_GOES = 1_000, 1_000_000
RARE = S.One / 20


@dataclass(frozen=True)
class Posing(Query):
    """A `Query`, with the words and the picture that a whole question needs."""

    def setting(self) -> Text:
        meanings = map(_definition, walk(self.of, self.given))
        return sentences(setting(self.of, self.given, describe=draw_words), *meanings)

    @property
    def wanted(self) -> Text:
        own = quotation(self.of) if self.kind == "chance" else ""
        return Text("chance of “{}”", own) if own else super().wanted

    def picture(self, title: Any) -> Picture | None:
        return question_picture(self, title)

    def wrong(self) -> Iterator[Wrong]:
        yield from super().wrong()
        yield from wrong_models(self)

    def meaning(self, value: Expr) -> Text | None:
        if self.kind not in ("chance", "mean") or not value.is_number:
            return super().meaning(value)
        if self.given is not None:
            with suppress(ValueError):  # without the condition, it may have no value
                return self._news(value)
        elif self.kind == "chance":
            if 1e-12 < (near := digits_of(value)) < RARE and not (1 / value).is_Integer:
                return Text("That is about 1 time in {}.", int(round(1 / near)))
        elif value.is_Rational and not value.is_Integer:
            law = within(ASIDE, self.but(kind="law").solve)
            if law and all(number(each) % 1 == 0 for each in law):
                return Text("No single go gives that: it is the average over many.")
        return None

    def _news(self, value: Expr) -> Text | None:
        """What difference the condition makes."""
        goals = self.but(given=None), self.chance(self.given)
        before, known = (within(ASIDE, goal.solve) for goal in goals)
        if before is None or known is None or not before.is_number:
            return None
        effect = "does not move it"
        if value != before:
            effect = "raises it" if digits_of(value - before) > 0 else "lowers it"
            effect += ", though only slightly" * (decimal(value) == decimal(before))
        news = Text("With nothing known it is {}, so the news {}.", approx(before), effect)
        counted = self.kind == "chance" and all_finite(self.draws)
        return sentences(counted and _in_frequencies(known, value * known), news)


def _definition(node: Node) -> Text | None:
    """What a total of points is, or an expression for a number under a name of the reader's."""
    if node.op == "sum" and node.data and not node.data.name and type(node.args[0].law) is Tallies:
        scores = scores_in_words(node.args[0].law.one, node.data)
        return Text("Towards {}, each adds {}.", node.words, scores)
    plain = node.op in ("draw", "apply", "by") or node.is_event
    if not node.name or plain or node.name.startswith("the "):
        return None
    return Text("Write {} for {}.", node.words, node.unnamed.words)


def _multiples(goal: Query) -> set[Symbol]:
    """The symbols of unknown sign that scale what is compared, which are taken to be positive."""
    compared = [n for n in walk(goal.of, goal.given) if n.is_event or n.op in ("abs", "max", "min")]
    inside = walk(goal.of) if goal.kind == "quantile" else walk(*compared)
    scales = (arg for n in inside if n.op in ("mul", "div") for arg in n.args if not arg.draws)
    return {symbol for symbol in symbols_in(*scales) if Span.of(symbol) == Span(symbol)}


def _in_frequencies(known: Expr, both: Expr) -> Text | None:
    """A conditional chance in natural frequencies, if the whole numbers are small enough."""
    if not (known.is_Rational and both.is_Rational) or (goes := lcm(known.q, both.q)) > MAX_GOES:
        return None
    if goes > FEW_GOES and MAX_GOES % goes:  # neither small nor round
        return None
    words = "In {} goes, on average {} fit what is known, and the event happens in {} of those."
    return Text(words, goes, int(known * goes), int(both * goes))


class Asked(Posed):
    """A `Posed` question about variables."""

    goal: Posing

    def __init__(self, goal: Posing) -> None:
        super().__init__(goal, {Posing: ORDER})

    @cached_property
    def _answer(self) -> Any:
        goal = self.goal
        with watched(goal.of, goal.given), budget(MAX_WORK):
            if goal.given and self._is_impossible(goal.given):
                raise ValueError(IMPOSSIBLE)
            for draw in goal.draws:
                if any(map(self._can_happen, disallowed(draw))):
                    raise ValueError(
                        f"{draw} is {draw.data.words}, but that may be no law for some values of "
                        f"{listed(draw.args)}: give those a law that keeps within range."
                    )
            for each in goal.of.args if goal.kind == "correlation" else ():
                if (spread := self.prover.value(goal.asking("variance", each))).is_infinite:
                    raise ValueError(f"{each} has an infinite variance, so it has no correlation.")
                if spread == 0:
                    raise ValueError(
                        f"{each} never varies, so it has no correlation: ask for Covariance."
                    )
            # Independent parts drop out of a covariance only if they have means.
            for each in (
                goal.of.args if goal.kind == "covariance" and not all_finite(goal.draws) else ()
            ):
                if self.prover.value(goal.asking("mean", each)).is_infinite:
                    raise ValueError(f"{each} has an infinite mean, so it has no covariance.")
            try:
                self._provisos()
                value = self.prover.value(goal)
            except TooLarge:
                defined(goal.given or goal.of.example)  # a function that fails is the truer cause
                raise
            doubts = bounds(goal) if goal.kind in ("mean", "covariance") else ()
            if any(starmap(self._is_unbounded, doubts)):
                raise ValueError(
                    "Its gains and losses may both be endless, so it may have no mean."
                )
            return value

    def _is_impossible(self, news: Node) -> bool:
        try:
            return self._chance_of_given() == 0
        except TooLarge:  # some conditions can be used without their own chance
            return out_of_range(news)

    def _is_unbounded(self, sizes: Iterable[Query], presumed: bool) -> bool:
        """Whether no measure of a term's size is found finite, and one is infinite or `presumed` so."""
        infinite = presumed
        for size in sizes:
            try:
                with budget(SIZING):
                    if not Prover(self.rules).value(size).is_infinite:
                        return False
                infinite = True
            except ValueError as error:  # it diverges, unless it is too hard or has a slip
                infinite |= type(error) is ValueError
        return infinite

    def _chance_of_given(self) -> Expr:
        with watched(self.goal.given):
            return super()._chance_of_given()

    def _can_happen(self, event: Node) -> bool:
        """Whether an event may have some chance, along with the condition.

        It is taken to have none where that depends on symbols, or on a law known only in part.
        """
        known = (each for each in self.goal.conditions if each.draws <= event.draws)
        try:
            chance = self.prover.value(self.goal.chance(make("and", event, *known)))
        except ValueError as error:
            return isinstance(error, TooLarge) and not (
                isinstance(error, Unlisted) or symbols_in(event)
            )
        return bool(chance.is_number and chance != 0)

    def _provisos(self) -> list[Text]:
        """What an answer about continuous variables takes for granted of the reader's symbols."""
        goal = self.goal
        if not (any(is_continuous([d]) for d in goal.draws) and symbols_in(goal.of, goal.given)):
            return []
        ranges = {symbol: Span(symbol, S.Zero) for symbol in _multiples(goal)}
        proofs = [self.prover.prove(goal)]
        with suppress(TooLarge):  # a condition may limit a symbol, even if it is otherwise idle
            proofs.append(self.prover.prove(goal.chance(goal.given or TRUE)))
        ranges |= {span.x: span for span in provisos(*proofs)}
        return [Text("Take {}.", where(sorted(ranges.values(), key=str)))] if ranges else []

    def headline(self) -> Text:
        said = super().headline()
        return sentences(*taken, said) if (taken := self._provisos()) else said

    def explain(self, full: bool = False) -> Derivation:
        """The argument. With `full`, nothing is left out."""
        goal, legend = lettered(self.goal)
        closing = (goal if len(self.goal.of.label) > MAX_BOTH else self.goal).conclusion(
            self.solve()
        )
        prover = Prover(self.rules)  # afresh, since a proof that is remembered has the old names
        with watched(goal.of, goal.given):
            if not within(CLEVER, lambda: prover.prove(goal)):
                prover = Prover(
                    {Posing: PLAIN} if within(LISTED, goal.solve) is not None else self.rules
                )
            found = derivation(goal, prover, Telling(full, goal.letters), [closing])
        if legend := legend + self._provisos():
            first = copy(found.steps[0])
            words = [*takewhile(lambda part: isinstance(part, str | Text), first.parts[:1])]
            first.parts = (sentences(*legend, *words), *first.parts[len(words) :])
            found = replace(found, steps=(first, *found.steps[1:]))
        return in_decimals(found) if goal.in_decimals and self.solve().is_number else found

    def _pictured(self) -> Query:
        """A draw's quantile is shown by the chance of being at most that."""
        goal = self.goal
        if goal.kind != "quantile" or not (goal.of.law and self.solve().is_number):
            return goal
        return goal.chance(make("le", goal.of, const(quick(self.solve()))), goal.given)

    def approximate(self) -> Posed:
        """The same by the normal curve, with the continuity correction for whole numbers."""
        return approximation(self)

    def simulate(
        self, games: int = 10_000, seed: int | None = None, *, max_steps: int | None = None
    ) -> Simulation:
        for symbol in sorted(symbols_in(self.goal.of, self.goal.given), key=str):
            raise ValueError(f"A simulation needs numbers, so put one in for {symbol}.")
        return super().simulate(games, seed, max_steps=max_steps)


def ask(kind: str, of: Node | tuple[Node, Node], given: Node | None, **more: Any) -> Asked:
    """The question about one expression, or a pair."""
    known, *subjects = _relabelled(*_opened(given, *(of if isinstance(of, tuple) else [of])))
    for event in (node for node in (known, *subjects) if node and node.is_event):
        _check_rounding(event)
    goal = Posing(kind, together(*subjects), known, **more)
    if kind != "count":  # so that terms cancel
        goal = goal.redrawn({n: n for n in walk(goal.of, goal.given) if n.op == "neg"})
    goal = goal.redrawn(
        _told_apart(n for n in walk(goal.of, goal.given) if n.op == "draw" or n.name)
    )
    goal = goal.redrawn(function_letters(goal))
    for op in ("by", "sum"):
        goal = goal.redrawn(_told_apart(n for n in walk(goal.of, goal.given) if n.op == op))
    return Asked(goal)


def _check_rounding(event: Node) -> None:
    """Refuse an event that tells apart two outcomes of a stage which differ only by rounding."""
    if (stage := bottleneck(event)) and stage.op == "draw" and stage.law is None:
        outcomes = [*outcomes_of_stage(stage)]
        check_floats(outcomes, (value_at(event, {stage: each}) is True for each in outcomes))


def _told_apart(nodes: Iterable[Node]) -> dict[Node, Node]:
    """For each node that would read like another, itself with a number under its name."""
    namesakes: dict[str, list[Node]] = {}
    for node in sorted(nodes, key=lambda node: getattr(node.data, "serial", 0)):
        namesakes.setdefault(node.label, []).append(node)
    return {
        node: _renamed(node, re.sub(r"(?= of )|$", subscript(k), name, count=1))
        for name, alike in namesakes.items()
        for k, node in enumerate(alike, 1)
        if alike[1:]
    }


def _renamed(node: Node, name: str) -> Node:
    """A draw's source is renamed too, since that is all it keeps when a parent's value is put in."""
    data = replace(node.data, name=name) if node.op == "draw" else node.data
    return replace(node, name=name, data=data)


def _opened(*roots: Node | None) -> list[Any]:
    """The roots, with each function traced that cannot be called on every case."""
    calls = (node for node in walk(*roots) if node.op == "apply" and not node.args[1:])
    endless = (call for call in calls if isinstance(call.args[0].law, Poisson | Geometric))
    opened = {call: found for call in endless if (found := traced(call.data, call.args, False))}
    roots = tuple(substitute(opened, *roots, same=True))
    for draw in draws_of(*roots):
        own = isinstance(draw.data.make, Function) and not all_finite(draws_of(*draw.args))
        if own and (law := traced_law(draw)):
            source = Source(draw.label, law.make, draw.data.serial, words=law.words)
            return _opened(
                *substitute({draw: Node("draw", law.parents, source)}, *roots, same=True)
            )
    return list(roots)


def _relabelled(*roots: Node | None) -> list[Any]:
    """The roots, with a tally that is only seen through one `by` drawn as a tally of labels."""
    for pool, using in users(*roots).items():
        law, by = pool.law, using[0]
        if isinstance(law, Tallies) and using == [by] and by.op == "by":
            with watched(by):
                labels = {kind: by.data(kind) for kind in law.one}
            one = gather(((labels[kind], c) for kind, c in law.one.items()), law.decimal)
            stock = dict.fromkeys(one, 0)
            for kind in law.one if law.stock else ():
                stock[labels[kind]] += law.stock[kind]  # type: ignore[index]
            merged = Tallies(one, law.size, stock if law.stock else None)
            draw = pool.data.within(by.name or pool.label, lambda merged=merged: merged)
            draw.data.bare, draw.data.noun = pool.data.bare and not by.name, noun_of(by)
            return _relabelled(*substitute({by: draw}, *roots, same=True))
    return list(roots)


def outcomes_behind(*roots: Node) -> int:
    """How many equally likely outcomes the draws behind some expressions have between them."""
    draws = draws_of(*roots)
    if all(draw.law is not None for draw in draws):
        return prod(outcomes_in(draw.law) for draw in draws)
    with watched(*roots), budget(MAX_WORK):
        return outcomes_in(gather(joint((Node("tuple", tuple(draws)),)).law().items()))
