"""Reading what a question is about as expressions, whether it came as variables or as a model."""

import inspect
from collections.abc import Iterable, Mapping
from decimal import Decimal
from functools import partial
from typing import Any

from ..models.calling import USE_IN, Slip, as_truth
from ..models.dist import Dist, hashable
from ..models.intake.chances import number_in
from ..models.laws import Dependent, Repeats
from ..models.spelling import check_spelling
from ..models.tallies import Tallies
from ..models.tally import NO_ORDER, Tally
from ..models.undrawn import Undrawn
from ..models.variables.functions import parameter_of
from ..models.variables.nodes import TRUE, Node, as_played, bottleneck, make, walk
from ..models.variables.operations import quick
from ..models.variables.variable import (
    Variable,
    as_event,
    as_number,
    check_outcome,
    kinds_of,
    variable,
)
from ..numbers.reading import quoted, whole
from ..rules.variables.query import equals
from ..solve.variables.tracing import traced
from ..writing.text import Text, listed
from .experiment import Experiment, Stages, cases_of, function_of, outcomes_of_stage, stage_named
from .question import FIRST

MAX_LABEL = 100  # characters, past which a function is not written out


def stages_of(model: Any, *functions: Any) -> Stages:
    """A model's variables. A lone law's is named as the first lambda names its parameter."""
    if isinstance(model, Experiment):
        return model.nodes
    if isinstance(model, Variable):
        return {"": model.node}
    if not isinstance(model, Undrawn | dict | Dependent):
        raise ValueError(
            f"The model is {quoted(model)}, but it must be a Dist, an Experiment, a Chain or "
            "a variable, as in Chance(X > 4)."
        )
    usual = "the tally" if isinstance(model, Tallies | Repeats) else "the outcome"
    node = variable(next(filter(None, map(parameter_of, functions)), usual), model).node
    node.data.bare = True
    return {"": node}


def event_and_condition(
    model: Any, event: Any, given: Any, stages: Stages | None = None
) -> tuple[Node, Node | None]:
    """The event that is asked about, and the one that is known."""
    if event is FIRST and (isinstance(model, Variable) or type(model) is bool):
        return _spelt(as_event(model, "What Chance is asked about")), _condition({}, given)
    stages = stages or stages_of(model, event, given)
    if event is FIRST or isinstance(event, Variable):
        raise ValueError(
            "Give one event made of variables, as in Chance(X > 4, given=Y == 2), or a model and "
            "then an outcome, as in Chance(die(), 6)."
        )
    return _event(stages, event, "The event"), _condition(stages, given)


def value_and_condition(model: Any, value: Any, given: Any) -> tuple[Node, Node | None]:
    """The number that is asked about, and the event that is known."""
    stages = stages_of(model, value, given)
    if isinstance(value, Variable):
        raise ValueError("Give one variable, as in Mean(X + Y), and any condition as given=.")
    if callable(value) or (value is not None and "" in stages):
        return _function(stages, value, "The value", event=False), _condition(stages, given)
    *others, last = stages
    if value is None and others:
        raise ValueError(
            f"Say which value is meant, with a function that names some of "
            f"{listed(map(repr, stages))}, such as lambda {last}: {last}."
        )
    node = stage_named(stages, last if value is None else value, "The value")
    if isinstance(model, Variable):
        stages = {}  # so that a condition must be made of variables too
    elif isinstance(node.example, str | Decimal) and number_in(node.example) is not None:
        return node, _condition(stages, given)
    elif isinstance(node.example, Tally | str | tuple):
        raise ValueError(
            f"The outcome {quoted(node.example)} is not a number, so give a function that says "
            "what each outcome is worth."
        )
    return _spelt(as_number(Variable(node))), _condition(stages, given)


def _condition(stages: Stages, given: Any) -> Node | None:
    if given is None:
        return None
    if isinstance(given, Variable) or not stages:
        return _spelt(as_event(given, "What is given"))
    return _event(stages, given, "The condition")


def _spelt(root: Node) -> Node:
    """An expression, unless it tests for a word that is misspelt, or that a law never mentions."""
    for node in (node for node in walk(root) if node.op in ("eq", "ne", "isin")):
        side, asked = node.args[0], node.data if node.op == "isin" else [node.args[1].value]
        for word in (word for word in asked if isinstance(word, str)):
            if side.op in ("item", "apply"):
                check_spelling(word, outcomes_of_stage(side), "That is never {}")
            if word not in (known := _words_of(side)) and len(known) > 1:
                raise ValueError(f"{side.label} is never {quoted(word)}: ask for {_any_of(known)}.")
    return root


def _words_of(draw: Node) -> dict[Any, None]:
    """What the laws of a draw of words mention, even with chance 0."""
    cases = cases_of(draw.args) if draw.op == "draw" and isinstance(draw.example, str) else ()
    laws = (draw.data.law(*case) for case in cases)
    return dict.fromkeys(o for law in laws if type(law) is Dist for o in (*law, *law.mentioned))


def _any_of(outcomes: Iterable[Any]) -> Text:
    return listed(map(quoted, outcomes), "or", 13)


def _event(stages: Stages, event: Any, what: str) -> Node:
    """A function, an outcome of a lone law, or a dict of stages' outcomes."""
    if callable(event):
        return _function(stages, event, what)
    if "" in stages:
        return _outcome(stages[""], event, what)
    if not (isinstance(event, Mapping) and event):
        raise ValueError(
            f"{what} is {quoted(event)}, but it must be a dict such as {{{[*stages][-1]!r}: ...}}, or "
            f"a function that names some of {listed(map(repr, stages))}."
        )
    parts = []
    for name, wanted in event.items():
        stage = stage_named(stages, name, f"{what} names a stage that")
        parts.append(_event({"": stage}, wanted, f"{what}'s {name!r}"))
    return make("and", *parts)


def _outcome(node: Node, wanted: Any, what: str) -> Node:
    """That a variable has an outcome that it can have; for a tally, that it has some counts."""
    fault = f"{what} is {quoted(wanted)}, but"
    if isinstance(node.example, Tally):
        if not (isinstance(wanted, Mapping) and wanted):
            example = {next(iter(kinds_of(node))): 1}
            raise ValueError(
                f"{fault} for a tally it must be counts such as {example}, or a function."
            )
        return make("and", *(_count(node, kind, n) for kind, n in wanted.items()))
    if isinstance(wanted, set | list | range):
        raise ValueError(
            f"{fault} it must be one outcome or a function: for several, "
            f"write lambda outcome: outcome in {quoted(wanted)}."
        )
    if not (possible := outcomes_of_stage(node)):
        check_outcome(node, hashable(wanted, what))
    elif quick(hashable(wanted, what)) not in map(quick, possible):
        if node.played:
            return _outcome(node.played, wanted, what)
        raise ValueError(f"{fault} it must be {_any_of(possible)}, or a function.")
    return equals(node, wanted)


def _count(pool: Node, kind: Any, count: Any) -> Node:
    """That a tally has so many of a kind. One whose law varies may lack it, or be of any size."""
    if pool.law and kind not in (kinds := kinds_of(pool)):
        raise ValueError(f"There is no kind {quoted(kind)} to count: ask for {_any_of(kinds)}.")
    count = whole(count, f"The count of {quoted(kind)}", 0, pool.law.size if pool.law else 10**6)
    return (Variable(pool)[kind] == count).node


def _function(stages: Stages, given: Any, what: str, event: bool = True) -> Node:
    """A function of some stages, with its own structure if that can be found."""
    function, nodes = function_of(
        stages, given, what, partial(as_truth, what=what) if event else None
    )
    wants = inspect.isfunction(given) and given.__code__.co_argcount - len(given.__defaults__ or ())
    if wants > 1 and "" in stages and isinstance(nodes[0].example, Tally):
        raise ValueError(f"{what} must take the whole tally as its one parameter. {NO_ORDER}")
    usual = (
        "the news" if what.startswith("The condition") else "the event" if event else "the value"
    )
    if node := traced(function, nodes, event):
        if event and (number := _after_or(node)):
            raise Slip(f"{what} has `or {number}`: {USE_IN}.")
        nested = event and any(n.op == n.args[1].op == "where" for n in walk(node) if n.args[1:])
        return node.named(function.name or usual * (nested or len(node.label) > MAX_LABEL))
    node = make("apply", *as_played(nodes), data=function)
    if event:
        node = make("truth", node, data=what)
        if listing := not function.name and _by_outcomes(node):
            return listing
    return node.named(function.name or usual)


def _after_or(event: Node) -> int:
    """The number in a test such as `n == 5 or 6`, which gives either True or that. Otherwise 0."""
    if event.op == "where" and event.args[1] == TRUE and type(event.args[2].value) is int:
        return event.args[2].value
    parts = event.args if event.op in ("truth", "where") else ()
    return next(filter(None, map(_after_or, parts)), 0)


def _by_outcomes(event: Node) -> Node | None:
    """An event about one short list of outcomes, as the few outcomes for which it happens."""
    draw = bottleneck(event)
    if draw and type(draw.law) is Dist and len(draw.law) <= 100:
        fits = frozenset(quick(outcome) for (outcome,) in cases_of((draw,), event))
        if 0 < len(fits) <= 6:
            return make("isin", draw, data=fits)
    return None
