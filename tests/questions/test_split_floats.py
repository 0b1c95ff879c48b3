"""States that only a float's rounding tells apart, as 0.1 + 0.2 and 0.3."""

from collections import namedtuple

import numpy as np
import pytest
from sympy import Rational

from oddsbook import Chain, Chance, Choose, LongRun, Mean

Purse = namedtuple("Purse", "money lucky")
WRAPPINGS = {
    "bare": lambda x: x,
    "NumPy": np.float64,
    "pair": lambda x: (x, "on"),
    "nested": lambda x: ("on", (x, 1)),
    "named": lambda x: Purse(x, True),
    "set": lambda x: frozenset([x]),
}


def saving(wrap=WRAPPINGS["bare"], enough=lambda x: False):
    """Each step saves 0.1, 0.2 or 0.3."""
    amounts = {wrap(0): 0}

    def rule(state):
        if enough(x := amounts[state]):
            return None
        moves = {wrap(x + gain): x + gain for gain in (0.1, 0.2, 0.3)}
        amounts.update(moves)
        return dict.fromkeys(moves, "1/3")

    return Chain(wrap(0), rule)


@pytest.mark.parametrize("wrap", WRAPPINGS.values(), ids=WRAPPINGS)
def test_twins_are_refused_if_only_one_ends(wrap):
    with pytest.raises(ValueError, match="Rounding has made"):
        Mean(saving(wrap, lambda x: x > 0.3)).solve()
    with pytest.raises(ValueError, match="Rounding has made"):
        saving(wrap, lambda x: x > 0.3).after(3)


@pytest.mark.parametrize("wrap", WRAPPINGS.values(), ids=WRAPPINGS)
def test_a_state_after_some_steps_is_not_missed_for_its_twin(wrap):
    with pytest.raises(ValueError, match="Rounding has made"):
        Chance(saving(wrap), wrap(0.3), after=2).solve()


def test_a_state_is_not_missed_where_only_its_twin_is_reached():
    tenths = Chain(0, lambda x: {x + 0.1: "1/2", x: "1/2"}, max_states=100)
    with pytest.raises(ValueError, match="Rounding has made"):
        Chance(tenths, 0.3, after=3).solve()


def test_an_event_may_not_tell_twins_apart():
    stopped = saving(enough=lambda x: x > 0.25)
    offered = Chain(0, lambda x: Choose({"save": stopped.rule(x)}) if x < 0.25 else None)
    for ask in (
        lambda: Chance(saving(), lambda x: x > 0.3, after=2),
        lambda: Chance(stopped, 0.3),
        lambda: Chance(stopped, lambda x: x > 0.45, given=lambda x: x > 0.3),
        lambda: Chance(offered, 0.3),
        lambda: LongRun(stopped, 0.3),
    ):
        with pytest.raises(ValueError, match="Rounding has made"):
            ask().solve()


def test_twins_that_act_alike_do_no_harm():
    assert Chance(saving(), lambda x: x > 0.35, after=2).solve() == Rational(2, 3)
    halving = Chain((0, 1.0), lambda s: None if s[1] < 1e-20 else {(0, s[1] / 2): 1})
    assert halving.expected_steps() == 67


def test_what_is_left_of_cancelling_is_a_twin_of_0():
    moves = {(0.3,): {(0.3 - 0.3,): "1/2", (0.3 - 0.1 - 0.2,): "1/2"}}
    with pytest.raises(ValueError, match="Rounding has made"):
        Mean(Chain((0.3,), lambda s: moves.get(s, {(0,): 1}) if s[0] else None)).solve()


@pytest.mark.parametrize("factor", [2, 0.5])
def test_a_stake_that_grows_or_shrinks_far_is_no_twin_of_0(factor):
    stake = Chain(1.0, lambda stake: None if stake == 0 else {stake * factor: "1/2", 0: "1/2"})
    assert Chance(stake, 0, after=60).solve() * 2**60 == 2**60 - 1


def test_the_long_run_of_twins_is_refused_where_it_would_count_just_one():
    walk = Chain(0.5, lambda p: {min(p + 0.1, 1): 0.4, max(p - 0.1, 0): 0.6})
    for value in (None, lambda p: p == 0, lambda p: 5 * (p > 0.5), lambda p: int(10 * p)):
        with pytest.raises(ValueError, match="Rounding has made"):
            LongRun(walk, value).solve()
    weights = [(2 / 3) ** k for k in range(11)]
    mean = sum(k / 10 * weight for k, weight in enumerate(weights)) / sum(weights)
    assert float(LongRun(walk, lambda p: 10 * p).solve()) == pytest.approx(10 * mean)
    assert float(LongRun(walk, lambda p: 1e7 * p).solve()) == pytest.approx(1e7 * mean)


def test_equally_likely_moves_are_not_mixed_up_where_paths_do_not_meet():
    price = Chain(100, lambda w: {w * 1.1: 0.5, w * 0.9: 0.5})
    working = Chance(price, lambda w: w > 100, after=5).explain()
    assert working.answer == Rational(1, 2) and "paths" not in working.names


@pytest.mark.parametrize(("start", "gain"), [(0, 0.1), (0.5, -0.1)])
def test_a_state_may_not_slip_past_an_ending_that_is_never_reached(start, gain):
    def walk(low, high):
        return Chain(start, lambda x: {x + gain: 0.5, x: 0.5} if low < x < high else None)

    with pytest.raises(ValueError, match="Rounding has made"):
        Mean(walk(-gain - 0.1, 1)).solve()
    assert Mean(walk(-0.05, 0.95)).solve() == (20 if gain > 0 else 12)


def test_nor_past_the_bound_of_an_event():
    with pytest.raises(ValueError, match="Rounding has made"):
        Chance(Chain(0, lambda x: {x + 0.1: 0.5, x: 0.5}), lambda x: x >= 1, after=10).solve()


def test_a_table_of_rounded_states_has_no_boundary_to_slip_past():
    rows = [[0.5, 0.5, 0, 0], [0, 0.5, 0.5, 0], [0, 0, 0.5, 0.5], [0, 0, 0, 1]]
    assert Chain.from_matrix(rows, [*np.linspace(0, 0.3, 4)]).expected_steps() == 6
    game = Chain(0, {0: {0.1 * 3: 0.5, 1: 0.5}}.get)
    assert Chance(game, lambda x: x == 0.1 * 3).solve() == Rational(1, 2)
