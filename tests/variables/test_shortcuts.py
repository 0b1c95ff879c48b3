"""Short arguments against enumeration or SciPy, each beside a near miss that it must decline."""

import math
from itertools import combinations, permutations, product

import pytest
from scipy import stats
from sympy import Rational, sqrt

from oddsbook import (
    Chance,
    Count,
    Experiment,
    Mean,
    Quantile,
    Variance,
    binomial,
    check,
    coin,
    deal,
    die,
    draw,
    exponential,
    geometric,
    largest,
    normal,
    poisson,
    repeat,
    shuffle,
    smallest,
    uniform,
    variable,
)
from tests.verify import verify

X, Y, Z = (variable(name, die()) for name in "XYZ")
N, U = variable("N", poisson(2)), variable("U", uniform(0, 1))
ROLLS = [*product(range(1, 7), repeat=3)]


def told(question, truth):
    """The derivation's text, once its answer and its equations are found to be right."""
    working = question.explain()
    assert float(working.answer) == pytest.approx(truth, rel=1e-9)
    verify(working)
    return str(working)


def average(values):
    values = list(values)
    return sum(values) / len(values)


def test_a_count_takes_in_a_draw_that_cancels():
    assert Count(sum([X + Y + Z - Z]) == 3).solve() == sum(x + y == 3 for x, y, _ in ROLLS)
    assert Count(X - X == 0).solve() == 6
    assert "X + Y − Y = 3" in told(Count(X + Y - Y == 3), 6)
    told(Chance(N + U - U - 1 > 2), stats.poisson(2).sf(3))


def test_a_count_of_orders_and_one_of_pairs_have_different_names():
    row = variable("row", shuffle(range(10)))
    truth = sum(a % 2 == 1 and b > 4 for a, b in permutations(range(10), 2)) * math.factorial(8)
    assert "N₂(all) = 10 * 9" in told(Count((row[0] % 2 == 1) & (row[9] > 4)), truth)


def test_a_count_by_its_opposite_shows_where_the_whole_comes_from():
    truth = sum(sum(k < 5 for k in chosen) >= 2 for chosen in combinations(range(12), 5))
    assert "C(12, 5) = 792" in told(
        Count(variable("c", deal({"m": 7, "w": 5}, 5))["w"] >= 2), truth
    )


def test_a_place_may_be_compared_with_a_thing():
    row = variable("row", shuffle(range(1, 11)))
    told(
        Chance(row.index(1) == row[0]), 8 / 90
    )  # the first is 2 to 9, and sends the 1 to its place


def test_a_shuffle_and_a_tuple_can_be_looped_over():
    lost = Chance(shuffle(range(12)), lambda p: not any(x == i for i, x in enumerate(p)))
    told(lost, sum((-1) ** k / math.factorial(k) for k in range(13)))
    rank, suit = variable("card", [*product(range(3), "SH")])
    told(Chance((rank > 0) & (suit == "S")), 2 / 6)


def test_draws_of_which_no_two_match():
    days = [variable("B", die(365)) for _ in range(5)]
    question = Chance(sum(a == b for a, b in combinations(days, 2)) == 0)
    assert "365 * 364" in told(question, math.perm(365, 5) / 365**5)
    some = Chance((X == Y) | (Y == Z) | (Z == X))
    assert "No two match" in told(some, average(len({*roll}) < 3 for roll in ROLLS))
    told(Chance((X != Y) & (Y != Z) & (Z != 1)), average(x != y != z != 1 for x, y, z in ROLLS))
    W = variable("W", die(4))
    told(Chance((X != Y) & (Y != W) & (W != X)), average(len({*r}) == 3 for r in ROLLS if r[2] < 5))


def test_just_one_pair_of_birthdays_is_one_pattern():
    question = Chance(variable("days", repeat(die(365), 50)).distinct() == 49)
    assert "a pair and 48" in told(question, math.comb(50, 2) * math.perm(365, 49) / 365**50)


def test_overlaps_stop_where_the_hand_is_full():
    hand = variable("hand", deal(dict.fromkeys(range(13), 4), 13))
    terms = ((-1) ** (j + 1) * math.comb(13, j) * math.comb(52 - 4 * j, 39) for j in (1, 2, 3))
    question = Chance(sum(hand[rank] == 4 for rank in range(13)) >= 1)
    assert "No more than 3" in told(question, sum(terms) / math.comb(52, 13))


def test_suits_are_not_called_pairs():
    def suit(card):
        return card[1]

    suits = variable("hand", deal([*product(range(13), "SHDC")], 5)).by(suit).distinct()
    assert "5 of one suit" in str(Chance(suits == 1).explain())
    assert "2–1–1–1 by suit" in str(Chance(suits == 4).explain())


@pytest.mark.parametrize("modulus", [2, 3])
def test_the_remainder_of_a_total_needs_only_those_of_its_draws(modulus):
    total = variable("balls", deal(range(1, 15), 3)).sum()
    totals = [*map(sum, combinations(range(1, 15), 3))]
    question = Chance(total % modulus == 0)
    assert "C(14, 3)" in told(question, average(t % modulus == 0 for t in totals))
    both = Chance((total % modulus == 0) & (total > 20))
    told(both, average(t % modulus == 0 and t > 20 for t in totals))


@pytest.mark.parametrize(("ours", "pick"), [(largest, max), (smallest, min)])
@pytest.mark.parametrize("things", [range(3, 12), range(-2, 5), [1, 2, 4, 5], [1, 2, 2, 3]])
def test_the_numbers_that_are_dealt_from_a_run_leave_like_gaps(ours, pick, things):
    question = Mean(ours(variable("balls", deal(things, 3))))
    text = told(question, average(map(pick, combinations(things, 3))))
    assert ("gaps" in text) == isinstance(things, range)


@pytest.mark.parametrize("least", [1, 2])
def test_a_count_that_is_otherwise_nought_has_its_mean_scaled_up(least):
    B = variable("B", binomial(10, 0.3))
    truth = stats.binom(10, 0.3).expect(lb=least, conditional=True)
    assert ("add nothing" in told(Mean(B, given=least <= B), truth)) == (least == 1)


def test_a_binomial_with_a_uniform_chance_is_uniform():
    assert "any place" in told(Chance(variable("B", binomial(100, U)) >= 60), 41 / 101)
    told(Chance((variable("B", binomial(2, U)) == 2) & (U < 0.5)), 0.5**3 / 3)
    told(Chance(variable("B", binomial(2, variable("H", uniform(0, 0.5)))) == 2), 0.5**2 / 3)


def test_the_whole_units_of_an_exponential_wait_are_geometric():
    wait, units = variable("T", exponential(mean=10)), stats.planck(3 / 10)
    told(Mean(wait // 3), units.mean())
    told(Variance(wait // 3), units.var())


def test_an_endless_count_may_have_an_irrational_bound():
    told(Chance(2 + sqrt(2) < N), stats.poisson(2).sf(3))
    told(Chance(abs(N - 2) <= 2**0.5), stats.poisson(2).pmf([1, 2, 3]).sum())
    told(Chance(variable("G", geometric(0.25)) < sqrt(30)), stats.geom(0.25).cdf(5))


def test_a_function_of_an_endless_count_is_traced():
    told(Mean(N.map(lambda n: min(n, 3))), stats.poisson(2).sf([0, 1, 2]).sum())
    busy = variable("days", repeat(poisson(2), 7)).sum(lambda n: n > 3)
    told(Chance(busy >= 2), stats.binom(7, stats.poisson(2).sf(3)).sf(1))


def test_tests_within_tests_are_not_written_out():
    coins = Experiment(a=coin(), b=coin(), c=coin())
    assert "otherwise" not in told(Chance(coins, lambda a, b, c: [a, b, c].count("H") == 2), 3 / 8)


def test_a_quantile_is_shaded_simulated_and_marked():
    question = Quantile(variable("X", normal(mean=3, sd=3)), 0.9)
    assert max(x for x, _ in question.picture().shaded[0]) == pytest.approx(6.845, abs=0.2)
    assert check(question, "6.85") and not check(question, "6.86")  # with 1.282 for z
    edge = Quantile(variable("B", binomial(10, 0.3)), "95%")  # at most 5 with chance 0.9527
    for asked, seed in product([question, edge, Quantile(X, Rational(1, 2))], range(1, 4)):
        played = asked.simulate(2000, seed=seed)
        assert abs(played.estimate - float(asked.solve())) <= played.error <= 1
    few = Quantile(U, 0.999).simulate(100, seed=1)
    assert few.error == math.inf and "999/1000" in str(draw(few))
    assert [*Quantile(10 * X, 0.5).picture().values] == [10, 20, 30, 40, 50, 60]
