"""What `draw` shows for continuous variables: a density or a plane, with the event shaded."""

from fractions import Fraction
from itertools import groupby, pairwise
from math import inf, pi, sin
from random import Random
from typing import Any

from ..models.calculus import NoFormula
from ..models.densities import Uniform
from ..models.regions import Span, at
from ..models.variables import nodes
from ..models.variables.nodes import Node
from ..models.variables.operations import defined
from ..rules.variables.closure import known_law
from ..solve.variables.areas import Region, distribution, is_continuous, symbols_in
from ..writing.pictures import Curves

POINTS, SAMPLES, TAIL = 160, 400, 3
SEEN = 1e-9  # a larger jump in the distribution function is not rounding


def _window(node: Node) -> list[float]:
    """The range to show: a little more than most of a sample, within a law's own ends."""
    rng, order = Random(0), [*nodes.walk(node)]
    seen = sorted(float(defined(nodes.evaluate(order, rng)[node])) for _ in range(SAMPLES))
    low, high = map(float, node.law.support) if node.law else (-inf, inf)
    margin = (seen[-TAIL] - seen[TAIL]) / 5
    return [max(low, seen[TAIL] - margin), min(high, seen[-TAIL] + margin)]


def _across(span: Span, window: list[float]) -> list[float]:
    """Points along a range, just short of its ends, and closest there, where a curve may be steep."""
    low, high = max(at(span.low, {}), window[0]), min(at(span.high, {}), window[1])
    shares = (sin(pi / 2 * (k + 0.1) / (POINTS + 0.2)) ** 2 for k in range(POINTS + 1))
    return [low + (high - low) * share for share in shares if low < high]


def shaded(title: Any, node: Node) -> Curves | None:
    """The density of a value, or the plane of two draws, with the part in which an event happens."""
    if not is_continuous(node.draws) or symbols_in(node):
        return None
    if node.is_event and len(node.draws) == 2:
        return _region(title, node)
    value = nodes.bottleneck(node) if node.is_event else node
    if value is None or value.is_event:
        return None
    draw = nodes.fresh("X", found[0]) if (found := known_law(value)) else value
    window, bins, atoms, so_far = _window(value), {}, {}, 0.0
    for span, area in distribution(draw):
        below = area.doit()
        if (jump := at(below.subs(span.x, span.low), {}) - so_far) > SEEN:
            atoms[f"a chance of {jump:.3g} at {span.low}"] = span.low, 0
        so_far = at(below.subs(span.x, span.high), {})
        for (a, lower), (b, upper) in pairwise(
            (x, at(below, {span.x: x})) for x in _across(span, window)
        ):
            bins[a, b] = (upper - lower) / (b - a)
    runs = groupby(
        bins, lambda ends: nodes.value_at(node, {value: Fraction(sum(ends) / 2)}) is True
    )
    parts = [[(x, bins[ends]) for ends in run for x in ends] for wanted, run in runs if wanted]
    areas = [[(part[0][0], 0), *part, (part[-1][0], 0)] for part in parts]
    curve = {(a + b) / 2: height for (a, b), height in bins.items()}
    curve = {window[0]: 0, **curve, window[1]: 0}  # so that a flat one shows where it ends
    return Curves(title, {"density": curve}, x=value.label, y="density", marks=atoms, shaded=areas)


def _region(title: Any, event: Node) -> Curves:
    space, areas = Region(event), []
    try:
        space.case  # noqa: B018
    except NoFormula:  # its edge may have a formula only the other way round
        space = Region(event, -1)
    across, (bottom, top) = map(_window, space.names)
    whole = all(isinstance(draw.law, Uniform) for draw in space.names)  # so no edge is cut off
    for (span, (_, low, high)), wanted in space.case.formula:
        xs = _across(span, across)
        if whole and not (low.diff(span.x, 2) or high.diff(span.x, 2)):
            xs = xs[:1] + xs[-1:]
        edges = [(x, low) for x in xs] + [(x, high) for x in reversed(xs)]
        if wanted and xs:
            areas.append([(x, min(max(at(y, {span.x: x}), bottom), top)) for x, y in edges])
    x, y = (draw.label for draw in space.names)
    alt = f"The plane of {x} and {y}, with the region in which {event.label} shaded."
    frame = [(across[0], bottom), (across[1], top)]
    return Curves(title, {}, x=x, y=y, shaded=areas, frame=frame, alt=alt)
