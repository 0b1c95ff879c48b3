import statistics
from random import Random

import numpy as np
import pytest
from sympy import Rational, sqrt

from oddsbook import Question, Truel, die
from oddsbook.models import estimates


class Deviation(Question):
    estimated = "standard deviation"

    def trial(self, rng, limit):
        return rng.random(), 1

    def estimate(self, results):
        return estimates.batched(statistics.pstdev, results)


def test_a_statistic_of_all_the_trials_beside_an_irrational_answer():
    asked = Deviation("The SD of a uniform number?", 0, kind="number")
    asked.solve = lambda: sqrt(3) / 6
    played = asked.simulate(2000, seed=1)
    assert abs(played.estimate - 12**-0.5) < 2 * played.error < 0.02
    assert str(played).startswith("In 2,000 games, the standard deviation was 0.2")
    assert "standard deviation" in repr(played.picture())


def test_error_bars_cover_the_truth_about_19_times_in_20():
    rng = Random(1)
    truths = {
        estimates.mean: 1 / 2,
        estimates.variance: 1 / 12,
        lambda results: estimates.batched(statistics.median, results): 1 / 2,
    }
    samples = [[rng.random() for _ in range(400)] for _ in range(200)]
    for estimate, truth in truths.items():
        covered = sum(abs(value - truth) < 2 * error for value, error in map(estimate, samples))
        assert 178 <= covered <= 198


def test_the_mean_and_variance_against_numpy():
    results = Random(2).choices([Rational(1, 3), 2, 7.5], k=50)
    floats = np.array(results, dtype=float)
    assert estimates.mean(results) == pytest.approx((floats.mean(), floats.std(ddof=1) / 50**0.5))
    assert estimates.variance(results)[0] == pytest.approx(floats.var())


def test_a_statistic_that_some_batches_lack():
    pairs = [(n % 7 == 0, n % 14 == 0) for n in range(49)]
    value, _ = estimates.batched(lambda ps: statistics.correlation(*zip(*ps, strict=True)), pairs)
    assert value == pytest.approx(np.corrcoef(np.array(pairs, dtype=float).T)[0, 1])


def test_a_long_table_shows_the_commonest_outcomes():
    shown = str(die(100).map(lambda n: min(n, 60)).simulate(1000, seed=1))
    assert "41/100" in shown and "36 more outcomes" in shown


def test_one_players_share_of_a_stand_off_reports_its_games_as_cut_off():
    played = Truel({"A": 0, "B": 0}).about("A").simulate(5, seed=1, max_steps=50)
    assert played.unfinished == 5 and played.estimate == 0
