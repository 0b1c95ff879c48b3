"""Continuous variables: known answers, quadrature, true equations, and every refusal."""

import cProfile
import math
import sys
from itertools import product
from random import Random
from statistics import NormalDist

import numpy as np
import pytest
import sympy
from scipy import stats
from sympy import Rational as R
from sympy import exp, log, pi, sqrt

from oddsbook import (
    SD,
    Chance,
    Covariance,
    Experiment,
    Mean,
    Quantile,
    Variance,
    binomial,
    check,
    coin,
    density,
    die,
    draw,
    exponential,
    geometric,
    largest,
    moments,
    normal,
    poisson,
    repeat,
    shuffle,
    smallest,
    uniform,
    variable,
)
from oddsbook.models import calculus
from oddsbook.numbers.normal import InversePhi, Phi
from oddsbook.numbers.ring import same
from tests.verify import verify

INF = math.inf
a, b, rate = sympy.symbols("a b λ")
X, Y, Z = (variable(name, uniform(0, 1)) for name in "XYZ")
S, T = variable("S", exponential(rate=1)), variable("T", exponential(mean="1/2"))
A, B = variable("A", normal(mean=77, sd=5)), variable("B", normal(mean=70, variance=11))
N = variable("N", normal(mean=0, sd=1))
K, H = variable("K", binomial(10, X)), variable("H", binomial(100, 0.5))


def of(law):
    return variable("W", law)


def many(law, n):
    return of(repeat(law, n))


def three_cars_first():
    cars = [variable(name, exponential(rate=1)) for name in "ABCDF"]
    return Chance(largest(cars[:3]) < smallest(cars[3:]))


def a_mixture():
    C = variable("C", coin())
    return Chance(of(C.then({"H": exponential(rate=1), "T": uniform(0, 3)})) > 1)


# From first courses and puzzle columns. Where one has a letter for a size, a number is put in.
PUBLISHED = {
    "a scaled SD": (lambda: SD(4 - 3 * of(moments(mean=10, sd=2))), 6),
    "a rising density": (lambda: Chance(of(density(lambda x: x / 2, 0, 2)) > 1), R(3, 4)),
    "a wait": (lambda: Chance(of(exponential(rate="1/10")) > 10), exp(-1)),
    "two lifetimes": (
        lambda: Chance(of(exponential(rate=0.1)) > variable("V", exponential(rate=0.2))),
        R(2, 3),
    ),
    "an average": (lambda: Variance(many(moments(mean=b, sd=a), 7).sum() / 7), a**2 / 7),
    "a temperature": (lambda: Chance(A >= 83), 1 - Phi(R(6, 5))),
    "five cars": (three_cars_first, R(1, 10)),
    "the largest": (lambda: Chance(largest(many(uniform(0, 1), 6)) <= a), a**6),
    "claims": (
        lambda: Chance(many(exponential(mean=1000), 100).sum() > 110_000).approximate(),
        1 - Phi(1),
    ),
    "a chord": (lambda: Chance(2 * (1 - X**2) ** 0.5 > 1), sqrt(3) / 2),
    "the little end": (lambda: Mean(smallest(X, 1 - X) / largest(X, 1 - X)), 2 * log(2) - 1),
    "a triangle": (
        lambda: Chance(largest(smallest(X, Y), abs(X - Y), 1 - largest(X, Y)) < 0.5),
        R(1, 4),
    ),
}
WORKED = {
    "two friends": (lambda: Chance(abs(X - Y) <= "1/6"), R(11, 36)),
    "a needle": (lambda: Chance(of(uniform(0, math.pi)).map(math.sin) > X), 2 / pi),
    "a point": (lambda: Chance((X == 0.5) | (X == Y) | X.isin([0, 1])), 0),
    "a power": (lambda: Chance((2 * X) ** Y > 1), R(1, 2)),
    "an order": (lambda: Chance((X < Y) & (Y < Z)), R(1, 6)),
    "a record": (lambda: Chance(largest(many(uniform(0, 1), 40)) < X), R(1, 41)),
    "the longer way": (lambda: Chance(S + T > 1), 1 - (1 - exp(-1)) ** 2),
    "a bus": (lambda: Chance(15 - of(uniform(0, 30)) % 15 < 5), R(1, 3)),
    "rounding down": (lambda: Mean(of(uniform(-2, 1.5)) // 1), R(-5, 7)),
    "a deductible": (lambda: Mean(largest(T - 1, 0)), exp(-2) / 2),
    "a floor": (lambda: Mean(largest(T, 2)), 2 + exp(-4) / 2),
    "a layer": (lambda: Mean(smallest(largest(S - 1, 0), 2) * 3), 3 * exp(-1) - 3 * exp(-3)),
    "a miss either way": (lambda: Mean(abs(S - 2)), 1 + 2 * exp(-2)),
    "the last of three": (lambda: Variance(largest(many(exponential(mean=6), 3))), 49),
    "three waits between": (
        lambda: Chance(abs(many(exponential(rate=1), 3).sum() - 3) < 1),
        5 * exp(-2) - 13 * exp(-4),
    ),
    "two of five last": (
        lambda: Chance(sum(of(exponential(rate=1)) > 1 for _ in range(5)) == 2),
        10 * exp(-2) * (1 - exp(-1)) ** 3,
    ),
    "a noisy reading": (lambda: Chance(of(normal(mean=A, sd=12)) > 90), 1 - Phi(1)),
    "its error": (lambda: Chance(of(normal(mean=A, sd=12)) > A + 3), 1 - Phi(R(1, 4))),
    "a dart": (lambda: Chance(N**2 + of(normal(mean=0, sd=1)) ** 2 < 4), 1 - exp(-2)),
    "the lower normal": (lambda: Mean(smallest(N, of(normal(mean=0, sd=1)))), -1 / sqrt(pi)),
    "a wedge": (lambda: Chance(A - 77 + 5 * N > 0, given=N > 0), R(3, 4)),
    "a narrow one": (lambda: Chance((N < 0) & (A + 5 * N > 77)), R(1, 8)),
    "no memory": (lambda: Chance(S > 5, given=S > 3), exp(-2)),
    "the first of three": (lambda: Chance(smallest(T, of(exponential(rate=3))) > S), R(1, 6)),
    "the last of two": (lambda: Mean(largest(S, T)), 1 + R(1, 2) - R(1, 3)),
    "the last of ten": (lambda: Variance(largest(many(uniform(0, 1), 10))), R(10, 121 * 12)),
    "five waits": (lambda: Chance(many(exponential(rate=2), 5).sum() > 3), 115 * exp(-6)),
    "a cap": (lambda: Mean(smallest(S, 2)), 1 - exp(-2)),
    "at the cap": (lambda: Chance(smallest(S, 2) == 2), exp(-2)),
    "a difference": (lambda: Chance(A > B), Phi(R(7, 6))),
    "a normal tail's mean": (lambda: Mean(N, given=N > 0), sqrt(2 / pi)),
    "a fourth power": (lambda: Mean(N**4), 3),
    "a lognormal": (lambda: Mean(N.map(math.exp)), exp(R(1, 2))),
    "a normal quantile": (lambda: Quantile(A + B, 0.1), 147 - 6 * InversePhi(R(9, 10))),
    "a squared one": (lambda: Quantile(N**2, 0.95), InversePhi(R(39, 40)) ** 2),
    "a median at a join": (lambda: Quantile(X + Y, 0.5), 1),
    "a quantile at the cap": (lambda: Quantile(smallest(S, 1), 0.9), 1),
    "a median, given": (lambda: Quantile(X, 0.5, given=X > Y), sqrt(2) / 2),
    "a half life": (lambda: Quantile(of(exponential(rate=rate)), 0.5), log(2) / rate),
    "two waits by a time": (lambda: Chance(a > S + T), (1 - exp(-a)) ** 2),
    "two SDs": (lambda: Chance(abs(of(normal(mean=a, sd=b)) - a) < 2 * b), 2 * Phi(2) - 1),
    "a tent": (lambda: Variance(of(density(lambda x: x if x < 1 else 2 - x, 0, 2))), R(1, 6)),
    "two tails": (lambda: Variance(of(density(lambda x: math.exp(-abs(x)) / 2, -INF, INF))), 2),
    "a heavy tail": (lambda: Variance(of(density(lambda x: 3 / x**4, 1, INF))), R(3, 4)),
    "a second break": (lambda: Chance(of(uniform(0, X)) < 0.5), (1 + log(2)) / 2),
    "its covariance": (lambda: Covariance(X, of(uniform(0, X))), R(1, 24)),
    "a random rate": (lambda: Chance(of(poisson(T)) == 3), R(2, 81)),
    "succession": (lambda: Mean(X, given=K == 7), R(2, 3)),
    "a mixture": (a_mixture, exp(-1) / 2 + R(1, 3)),
    "a die's range": (lambda: Chance(of(uniform(0, variable("F", die()))) < 2), R(13, 20)),
    "just 50 heads": (lambda: Chance(H == 50).approximate(), 2 * Phi(R(1, 10)) - 1),
    "at least 55": (lambda: Chance(H >= 55).approximate(), 1 - Phi(R(9, 10))),
    "a share": (lambda: Chance(H / 100 < 0.555).approximate(), Phi(R(11, 10))),
    "far from 50": (lambda: Chance(abs(H - 50) > 10).approximate(), 2 - 2 * Phi(R(21, 10))),
}


@pytest.mark.parametrize("name", PUBLISHED | WORKED)
def test_a_known_answer_by_true_equations(name):
    pose, answer = (PUBLISHED | WORKED)[name]
    question = pose()
    assert same(question.solve(), sympy.S(answer))
    verify(question.explain(), known={"X": R(1, 3), "T": R(1, 3)})
    assert "**" not in str(question.explain())


def test_regions_too_slow_for_quadrature():
    assert Chance(X**2 + Y**2 < 1).solve() == pi / 4
    assert Chance(X >= Y * Z).solve() == R(3, 4)
    assert Chance(X + Y + Z < 1).solve() == R(1, 6)
    assert same(Chance(Z**2 > 4 * X * Y).solve(), R(5, 36) + log(2) / 6)
    assert Mean(largest(smallest(X, Y), smallest(largest(X, Y), Z))).solve() == R(1, 2)


LAWS = [
    (uniform(0, 1), stats.uniform(0, 1)),
    (uniform(-1, 2), stats.uniform(-1, 3)),
    (exponential(rate=2), stats.expon(0, 0.5)),
    (density(lambda x: x if x < 1 else 2 - x, 0, 2), stats.triang(0.5, 0, 2)),
]


def expression(rng, values, ends, depth):
    """The same random expression of variables or of arrays, for the same seed."""
    if not depth:
        return rng.choice(values) * rng.choice([1, 2, -1]) + rng.choice([0, 1, -0.5])
    x, y = (expression(rng, values, ends, depth - 1) for _ in range(2))
    forms = [x + y, x - y, abs(x - y), ends[0](x, y), ends[1](x, 1) + y, (x > 0.25) * y]
    return rng.choice(forms)


@pytest.mark.parametrize("seed", range(24))
def test_a_random_expression_agrees_with_quadrature(seed):
    laws = Random(seed).choices(LAWS, k=1 + seed % 2)
    levels = np.linspace(0, 1, 2 * (700 if laws[1:] else 200_000) + 1)[1::2]
    grid = np.meshgrid(*(oracle.ppf(levels) for _, oracle in laws))
    variables = [variable(name, law) for name, (law, _) in zip("XY", laws, strict=False)]
    value = expression(Random(seed), variables, (largest, smallest), 2)
    values = expression(Random(seed), grid, (np.maximum, np.minimum), 2)
    for question, wanted in [(Chance(value > "1/3"), values > 1 / 3), (Mean(value), values)]:
        assert float(question.solve()) == pytest.approx(wanted.mean(), abs=0.006)
        if not laws[1:]:
            verify(question.explain())
    assert same(Chance(value > "1/3").solve(), 1 - Chance(value <= "1/3").solve())


def test_the_area_comes_before_the_integral():
    working = str(Chance(abs(X - Y) <= "1/6").explain())
    assert working.count("triangle") == 2 and "25/36" in working and "∫" not in working


def test_the_range_of_a_symbol_is_stated():
    assert "0 < a < 1" in str(Chance(largest(X, Y) <= a).explain())


def test_an_approximation_says_whether_it_corrects_and_gives_the_exact_chance():
    whole = str(Chance(H > 55).approximate().explain())
    assert "use the continuity" in whole and f"{stats.binom(100, 0.5).sf(55):.4f}" in whole
    for total in many(moments(mean=1, sd=1), 30).sum(), many(die(), 30).sum(lambda n: n / 2):
        assert "no continuity" in str(Chance(total > 40).approximate().explain())


@pytest.mark.parametrize(
    ("question", "value", "method"),
    [
        (Chance(T > 1), exp(-R(1, 2)), "rate and the mean"),
        (Chance(A > 82), 1 - Phi(R(1, 5)), "variance as the standard deviation"),
        (Chance(A - B > 0), Phi(7 / (5 + sqrt(11))), "add the standard deviations"),
        (Chance(H > 55).approximate(), 1 - Phi(1), "continuity correction"),
        (Quantile(S, "1/4"), log(4), "wrong tail"),
        (Chance(abs(X - Y) < 0.25), 1 - R(9, 32), "just one piece"),
        (Chance((X > 0.5) & (X > Y)), R(1, 4), "multiply the parts"),
        (Mean(X**3), R(1, 8), "put the mean into"),
    ],
)
def test_a_wrong_method(question, value, method):
    assert any(same(m.value, value) and method in str(m.method) for m in question.mistakes())
    assert question.blanks()


def test_a_table_is_enough_to_answer():
    assert check(Chance(A >= 83), "0.1151").correct


@pytest.mark.parametrize(
    "name", ["a chord", "two friends", "a difference", "two tails", "a tent", "a random rate"]
)
def test_a_simulation_agrees(name):
    pose, answer = (PUBLISHED | WORKED)[name]
    question, rng = pose(), Random(1)
    estimate, error = question.estimate([question.trial(rng, 1)[0] for _ in range(2000)])
    assert abs(estimate - float(answer)) < 4 * error


def shaded_area(picture):
    """By the shoelace formula."""
    polygons = (np.array(corners, dtype=float).T for corners in picture.shaded)
    return sum(abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2 for x, y in polygons)


@pytest.mark.parametrize(
    "question", [Chance(abs(A - 77) < 6), Chance(X * Y < 0.5), Chance(H > 52).approximate()]
)
def test_the_shaded_area_is_the_chance(question):
    assert shaded_area(question.picture()) == pytest.approx(float(question.solve()), abs=0.025)
    assert draw(question).svg


def test_a_picture_marks_a_chance_that_sits_at_one_value():
    assert "0.135" in str(Mean(smallest(S, 2)).picture().marks)


REFUSED = {
    "rate=2": lambda: exponential(2),
    "or exponential": lambda: exponential(rate=1, mean=1),
    "sd=2": lambda: normal(0, 4),
    "moments.mean=0": lambda: moments(sd=4),
    "above 0": lambda: normal(mean=0, sd=0),
    "both ends": lambda: uniform(1),
    "below the second": lambda: uniform(2, 1),
    "must be finite": lambda: uniform(0, INF),
    "is a function": lambda: density(0.5, 0, 2),
    "never negative": lambda: density(lambda x: 4 * x - 1, 0, 1),
    "but it is 2": lambda: density(lambda x: x, 0, 2),
    "sympy.exp": lambda: density(lambda x: math.gamma(x), 0, 1),
    "chance above 0": lambda: Chance(X > 0.5, given=Y == 0.5).solve(),
    "not a real number": lambda: Mean((X - 0.5) ** 0.5).solve(),
    "no law for some": lambda: Chance(of(uniform(0, X - 0.25)) < 0.5).solve(),
    "size of a symbol": lambda: Chance(a > X + Y).solve(),
    "put a number in": lambda: Chance(X + of(die()) < a).solve(),
    "quantile needs numbers": lambda: Quantile(smallest(X, a), 0.5).solve(),
    "more than 4": lambda: Chance(many(uniform(0, 1), 12).sum() < 7).solve(),
    "so many pieces": lambda: Mean((S + T) // 1).solve(),
    "write this down": lambda: Quantile(of(density(lambda x: 6 * x * (1 - x), 0, 1)), 0.3).solve(),
    "not enough to simulate": lambda: Mean(of(moments(mean=0, sd=1))).simulate(),
    "do not settle": lambda: Chance(of(moments(mean=0, sd=1)) > 1).solve(),
    "one total": lambda: Mean(H).approximate(),
    "plain bounds": lambda: Chance(H**2 > 2000).approximate().solve(),
    "never varies": lambda: Chance(of(binomial(3, 1)) > 2).approximate().solve(),
}


@pytest.mark.parametrize("words", REFUSED)
def test_a_refusal(words):
    with pytest.raises(ValueError, match=words):
        REFUSED[words]()


@pytest.mark.parametrize(
    "pose",
    [
        lambda: Mean(1 / X),
        lambda: Mean(1 / (X - 0.5)),
        lambda: Mean(1 / (X * X - X + 0.25)),
        lambda: Mean((X - 0.5) / (Y - 0.5)),
        lambda: Mean(S.map(math.exp)),
        lambda: Mean(of(density(lambda x: 1 / (math.pi * (1 + x * x)), -INF, INF))),
        lambda: Variance(of(density(lambda x: 2 / x**3, 1, INF))),
    ],
)
def test_a_mean_that_does_not_exist_is_no_number(pose):
    with pytest.raises(ValueError, match="infinite or does not exist"):
        pose().solve()


def test_a_long_search_for_an_integral_is_stopped(monkeypatch):
    monkeypatch.setattr(calculus, "MAX_CALLS", 50_000)
    before = sys.getprofile()
    with pytest.raises(ValueError, match="No exact way is known"):
        Mean((1 + X**3 + X**7) ** 0.5 * X.map(math.exp)).solve()
    assert sys.getprofile() is before
    assert calculus.metered(lambda: [len("") for _ in range(10**6)]) is None


def test_the_density_of_a_function_is_drawn():
    curve = Mean(N.map(math.exp)).picture().lines["density"]
    seen = [x for x in curve if x > 0.3]
    assert [curve[x] for x in seen] == pytest.approx(stats.lognorm(1).pdf(seen), abs=0.01)


@pytest.mark.parametrize(
    ("pose", "words"),
    [
        (lambda: Mean(abs(X - Y)), "Where 0 < x < 1 and x < y < 1, the value is y - x."),
        (lambda: Mean(abs(S - 2 * T)), "Where s > 0 and 0 < t < s/2, the value is s - 2*t."),
        (lambda: Mean(abs(S - T)), "If S ends first, that leaves T."),
        (lambda: Mean(smallest(S, 1) ** 2), "Where s > 1, the value is 1."),
        (lambda: Chance(R(1, 4) < X * Y), "Cut the region along y = 1/(4*x)."),
        (lambda: Quantile(A, 0.01), "0.01 to its left is minus the score with 0.99"),
        (lambda: Mean(largest(T, 2)), "Where 0 < t < 2, the value is 2."),
        (lambda: Chance(2 * X**2 + 2 > 5 * X), "The two sides differ by"),
        (lambda: Chance((Y > 1.5 * X) & (Y < 2.5 * X)), "It is a triangle with corners (0, 0)"),
        (lambda: Chance(many(normal(mean=3, sd=4), 25).sum() / 25 > 4), "(25 * 4^2) / (25^2)"),
        (lambda: Variance(of(moments(mean=4, variance=9))), "Var(W) = 9"),
        (lambda: Chance(sum(of(poisson(2)) == 0 for _ in range(7)) == 2), "P(W₁ = 0) = e^-2"),
        (lambda: Chance(A < 72, given=A < 80), "P(A < 80) = Φ((80 - 77) / 5) = Φ(0.6)"),
        (lambda: Chance((H == 2) & (H + of(poisson(1)) == 5)), "P(W = 3) = e^-1"),
        (lambda: Chance(A < 72), "Φ(−z) = 1 − Φ(z)"),
        (lambda: Chance(A < 72), "By the table, Φ(1) is"),
        (lambda: Chance(B > 71), "By calculator"),
        (lambda: Chance(1 - X > 4 * X), "The two sides differ by"),
        (lambda: Covariance((row := of(shuffle(range(4))))[0], row[1]), "has the same mean as"),
        (
            lambda: Chance((B > 71) & (B < 75)),
            "Φ(0.3015) is about 0.6185 and Φ(1.508) is about 0.9342",
        ),
    ],
)
def test_the_working_gives_its_reasons(pose, words):
    assert words in str(pose().explain())


def test_an_upper_quantile_needs_no_symmetry():
    assert "symmetry" not in str(Quantile(A, 0.99).explain())


@pytest.mark.parametrize(
    "pose",
    [
        lambda: Chance(of(normal(mean=0, sd=A)) > 1),
        lambda: Chance(N**2 + of(normal(mean=1, sd=1)) ** 2 < 4),
        lambda: Chance(N**2 + of(normal(mean=0, sd=2)) ** 2 < 4),
    ],
)
def test_a_theorem_about_normals_declines_a_near_miss(pose):
    with pytest.raises(ValueError):
        pose().solve()


@pytest.mark.parametrize("mean", [R(7, 2), 150, 5000])
def test_a_poisson_tail_agrees_with_scipy(mean):
    cut = int(mean + 2 * mean**0.5) + 12
    found = Chance(of(poisson(mean)) > cut).solve()
    assert float(found) == pytest.approx(stats.poisson(float(mean)).sf(cut), rel=1e-9)


@pytest.mark.parametrize(
    ("law", "oracle"), [(poisson(3), stats.poisson(3)), (geometric("1/3"), stats.geom(1 / 3))]
)
@pytest.mark.parametrize(
    "f",
    [
        lambda k: k % 2 == 0,
        lambda k: k % 2 == 1,
        lambda k: abs(k - 4) > 1,
        lambda k: (5 - k) ** 2 < 10,
        lambda k: k * (7 - k) + 1 > 9,
        lambda k: k / 2 != 3,
        lambda k: k / -2 < -2,
        lambda k: (k - 2) * abs(k - 2),
        lambda k: 3 * k**3 - k * (-1) ** k,
    ],
)
def test_a_sum_over_an_endless_count_agrees_with_scipy(law, oracle, f):
    value = f(of(law))
    question = Chance(value) if isinstance(f(1), bool) else Mean(value)
    wanted = sum(f(k) * oracle.pmf(k) for k in range(200))
    assert float(question.solve()) == pytest.approx(wanted)
    verify(question.explain())


def test_a_long_sum_has_no_wrong_method_that_changes_only_its_ends():
    methods = [str(slip.method) for slip in Chance(of(poisson(20)) <= 25).mistakes()]
    assert methods == ["put the value at the boundary on the wrong side"]


@pytest.mark.parametrize(
    ("pose", "wanted"),
    [
        (lambda: Chance(many(exponential(mean=2), 100).sum() > 220), stats.gamma(100).sf(110)),
        (lambda: Chance(many(geometric(0.4), 3).sum() <= 5), stats.nbinom(3, 0.4).cdf(2)),
        (lambda: Chance(many(coin(), 10**4)["H"] >= 5100), stats.binom(10**4, 0.5).sf(5099)),
    ],
)
def test_a_total_with_a_known_law_agrees_with_scipy(pose, wanted):
    question = pose()
    assert float(question.explain().answer) == pytest.approx(wanted)
    assert "Find the distribution of" in str(question.explain())


def test_the_bars_of_a_gap_between_endless_counts_are_its_chances():
    bars = Mean(of(poisson(3)) - of(poisson(2))).picture().values
    assert [*map(float, bars.values())] == pytest.approx(stats.skellam(3, 2).pmf([*bars]))


@pytest.mark.parametrize(
    "height", [lambda x: 2.5 * 0.6**2.5 / x**3.5, lambda x: 2.5 * (0.6 / x) ** 2.5 / x]
)
def test_a_pareto_density_may_be_typed_with_floats(height):
    loss = variable("X", density(height, 0.6, math.inf))
    capped = 0.6 + 0.6**2.5 * (0.6**-1.5 - 2**-1.5) / 1.5  # the integral of its tail, up to 2
    assert float(Mean(smallest(loss, 2)).solve()) == pytest.approx(capped, rel=1e-12)
    with pytest.raises(ValueError, match="area under a density"):
        density(lambda x: 1.0001 * height(x), 0.6, math.inf)


def test_an_answer_can_be_found_under_a_profiler():
    X = variable("X", uniform(0, 7))
    with cProfile.Profile():
        assert Chance(X**2 < 11).solve() == sympy.sqrt(11) / 7


def test_a_function_may_compare_any_formula_in_its_value():
    loss = variable("X", uniform(0, 10))
    assert Mean(loss.map(lambda x: max(x - 4, 0))).solve() == R(9, 5)
    assert Mean(loss.map(lambda x: 1 if x * x < 2 * x + 3 else 0)).solve() == R(3, 10)
    above = variable("five", repeat(uniform(0, 1), 5)).sum(lambda x: x > 0.7)
    assert Chance(above >= 2).solve() == Chance(variable("B", binomial(5, 0.3)) >= 2).solve()


@pytest.mark.parametrize(
    ("walk", "low", "high"),
    [
        (variable("bets", repeat([-1, 1], 100)).sum(), -1, 1),
        (2 * variable("wins", binomial(100, "1/2")) - 100, -1, 1),
        (variable("bets", repeat([-1, 1], 100)).sum() + 1, 0, 0),
    ],
)
def test_the_continuity_correction_is_half_the_step_between_values(walk, low, high):
    curve = NormalDist(0, 10)
    near = Chance(walk == 0).approximate().solve()
    assert float(near) == pytest.approx(curve.cdf(high) - curve.cdf(low))


def test_a_quantile_by_the_normal_curve():
    gifts = variable("gifts", repeat(moments(mean=3125, sd=250), 2025)).sum()
    near = Quantile(gifts, 0.9).approximate()
    assert float(near.solve()) == pytest.approx(NormalDist(3125 * 2025, 250 * 45).inv_cdf(0.9))
    heads = Quantile(variable("heads", binomial(100, "1/2")), 0.9).approximate()
    assert float(heads.solve()) == pytest.approx(NormalDist(50, 5).inv_cdf(0.9) - 0.5)
    assert "The exact quantile is 56" in str(heads.explain())
    verify(heads.explain())
    with pytest.raises(ValueError, match=r"approximate\(\)"):
        Chance(gifts > 6_000_000).solve()


def test_what_is_taken_of_a_symbol_is_said_with_the_answer():
    bell, wait = variable("Z", normal(mean=0, sd=1)), variable("S", exponential(rate=1))
    assert str(Chance(a * bell > 1).headline()).startswith("Take a > 0.")
    assert str(Chance(variable("U", uniform(0, 1)) < b).headline()).startswith("Take 0 < b < 1.")
    assert "Take" not in str(Mean(a * bell + b).headline())
    assert Chance(wait > sympy.Symbol("c", negative=True)).solve() == 1
    with pytest.raises(ValueError, match="put one in for a"):
        Mean(wait + a).simulate(10)


def test_a_function_that_tests_a_type_is_not_read_as_a_formula():
    with pytest.raises(ValueError, match="as a formula"):
        Mean(variable("U", uniform(0, 1)).map(lambda u: u if isinstance(u, float) else 0)).solve()


@pytest.mark.parametrize("n", [3, 4, 5, 7])
def test_a_quantile_that_is_a_root_of_a_shifted_power(n):
    sales = variable("X", density(lambda x: n * (1 - x) ** (n - 1), 0, 1))
    assert float(Quantile(sales, 0.99).explain().answer) == pytest.approx(1 - 0.01 ** (1 / n))


def test_a_symbol_in_a_function_is_not_the_variable_of_integration():
    t, x = sympy.symbols("t x", positive=True)
    assert Mean(variable("T", exponential(rate=2)).map(lambda v: exp(-t * v))).solve() == 2 / (
        2 + t
    )
    assert Mean(variable("X", uniform(0, 1)).map(lambda v: x * v)).solve() == x / 2


def test_a_function_may_compare_a_sine_or_a_power_of_e():
    assert Chance(uniform(0, 2 * math.pi), lambda r: math.sin(r) > 0.5).solve() == R(1, 3)
    assert Chance(uniform(0, 1), lambda r: sympy.exp(-r) > 0.5).solve() == log(2)


def test_a_far_tail_is_not_taken_for_0():
    far = Chance(variable("Z", normal(mean=0, sd=1)) > 100)
    assert "1.344e-2174" in str(far.headline())  # by Mills's ratio, exp(-5000) / (100 √(2π))
    assert not check(far, "0").correct


def test_a_steep_density_is_drawn_to_its_peak():
    curve = Quantile(1 / X, "1/2").picture().lines["density"]  # 1/x², from 1
    assert max(curve.values()) == pytest.approx(1, rel=0.1)


def test_a_condition_limits_a_symbol_even_if_it_is_independent():
    a = sympy.Symbol("a", positive=True)
    wait, news = variable("W", exponential(rate=1)), variable("U", uniform(0, 1)) > a
    assert str(Mean(wait, given=news).headline()).startswith("Take 0 < a < 1.")
    with pytest.raises(ValueError, match="put a number in"):
        Chance(variable("A", uniform(0, a)) < 1, given=news).solve()


def test_a_function_of_several_measurements_is_read_as_a_formula():
    throw = Experiment(x=uniform(0, 0.5), angle=uniform(0, math.pi / 2))
    crossing = Chance(throw, lambda angle, x: x < math.sin(angle) / 2)
    verify(crossing.explain())
    assert crossing.picture().shaded
    assert "Write f" not in str(crossing.explain())
    assert crossing.solve() == 2 / pi  # Buffon's needle
    mixed = Experiment(n=[1, 2], x=uniform(0, 1), y=uniform(0, 1))
    assert (
        Mean(mixed, lambda n, x, y: math.exp(n * x) * y).solve()
        == (2 * (exp(1) - 1) + exp(2) - 1) / 8
    )


def test_such_a_function_may_take_a_word_and_give_a_count_for_an_event():
    mixed = Experiment(flip=coin(), x=uniform(0, 1), y=uniform(0, 1))
    worth = Mean(mixed, lambda flip, x: math.exp(x) if flip == "H" else x)
    assert worth.solve() == (exp(1) - 1) / 2 + R(1, 4)
    counted = Chance(mixed, lambda x, y: (math.sqrt(x) < 0.5) + (y < 0.5))
    assert counted.solve() == 1 - R(3, 4) * R(1, 2)
    roots = Experiment(n=[2], x=uniform(0, 1))
    assert Mean(roots, lambda n, x: n**0.5 * math.sqrt(x)).solve() == 2 * sqrt(2) / 3


def test_a_slip_in_a_density_is_named():
    with pytest.raises(ValueError, match="check the spelling"):
        density(lambda x: hight * x, 0, 1)  # noqa: F821


def test_an_integral_that_rests_on_a_float_is_a_decimal():
    U = variable("U", uniform(0, 1))
    assert str(Mean(U**2 * math.sqrt(2) + U**0.5).solve()).startswith("1.138071")
    assert str(Chance(math.sqrt(0.5) > U**2).solve()).startswith("0.840896")


def test_a_payment_is_discounted_over_an_exponential_wait():
    worth = Mean(1.05 ** -variable("T", exponential(mean=5)))
    verify(worth.explain())
    assert float(worth.solve()) == pytest.approx(0.2 / (0.2 + math.log(1.05)))


def test_a_float_constant_does_not_leak_into_an_exact_answer():
    half_life = Quantile(variable("T", exponential(rate=math.log(2) / 5)), 0.5)
    chord = Chance(2 * (variable("T", uniform(0, math.pi)) / 2).map(math.sin) > math.sqrt(3))
    assert check(half_life, "5").correct and check(chord, "1/3").correct


def test_a_float_constant_in_a_density_is_found_from_its_area():
    loss = variable("X", density(lambda x: 2.5 * 0.6**2.5 / x**3.5, 0.6, INF))
    assert Mean(smallest(loss, 2)).solve() == 1 - 3 * sqrt(30) / 250


def test_a_symbol_for_a_length_makes_no_needless_cut():
    a = sympy.Symbol("a", positive=True)
    assert Mean(abs(variable("X", uniform(0, a)) - variable("Y", uniform(0, a)))).solve() == a / 3


def test_a_quantile_that_needs_a_quadratic_in_the_square():
    median = Quantile(variable("X", density(lambda x: 4 * x * (1 - x * x), 0, 1)), 0.5)
    verify(median.explain())
    assert float(median.solve()) == pytest.approx(math.sqrt(1 - math.sqrt(0.5)))


@pytest.mark.parametrize("level", [0.1, 0.5])
@pytest.mark.parametrize(
    "law, peer", [(exponential(rate=1), stats.expon()), (normal(mean=9, sd=2), stats.norm(9, 2))]
)
def test_a_quantile_of_the_largest_or_smallest(law, peer, level):
    draws = variable("X", repeat(law, 5))
    for extreme, chance in [
        (largest, lambda x: peer.cdf(x) ** 5),
        (smallest, lambda x: 1 - peer.sf(x) ** 5),
    ]:
        verify(working := Quantile(extreme(draws), level).explain())
        assert chance(float(working.answer)) == pytest.approx(level)
        assert "Q(X₁, (" not in str(working)  # a root's brackets are not typeset in a label


def test_bounds_on_the_largest_and_smallest_of_many_are_bounds_on_each():
    draws = variable("X", repeat(uniform(0, 1), 10))
    verify(working := Chance((smallest(draws) > 0.1) & (largest(draws) < 0.8)).explain())
    assert working.answer == R(7, 10) ** 10
    waits = variable("W", repeat(exponential(rate=1), 6))
    verify(working := Mean(waits.sum(), given=smallest(waits) > 2).explain())
    assert working.answer == 18


@pytest.mark.parametrize(
    "typed, right",
    [("1000", 1), ("1003", 1), ("1003.3", 1), ("1003.28", 1), ("1003.30", 1), ("1000 + 1.645*2", 1)]
    + [("1000.00", 0), ("1003.92", 0), ("1004", 0), ("1003.5", 0)],
)
def test_figures_past_the_third_must_not_hide_behind_a_large_mean(typed, right):
    asked = Quantile(variable("X", normal(mean=1000, sd=2)), 0.95)
    assert check(asked, typed).correct == right


def test_small_sentences_about_measurements():
    X, Y = (variable(name, exponential(rate=1)) for name in "XY")
    assert "2 = 2" not in str(Mean(smallest(X, Y)).explain())
    assert "of sqrt(U) is" in str(Mean(variable("U", uniform(0, 1)).map(math.sqrt)).headline())
    assert "of π × X is" in str(Mean(math.pi * X).headline())
    U = variable("U", uniform(0, 1))
    news = (U > 0.5) & (variable("V", uniform(0, U)) > 0.5)
    assert "now uniform" not in str(Mean(U, given=news).explain())
    assert "0Y" not in str(Variance(variable("I", binomial(1, 0.1)) * Y).explain())


def test_a_number_to_a_measured_power_keeps_its_simple_answer():
    assert Chance(10 ** variable("X", uniform(0, 6)) < 1000).solve() == R(1, 2)
    assert Chance(2 ** variable("T", exponential(rate=1)) > 8).solve() == exp(-3)


def test_figures_that_were_rounded_on_the_way_are_accepted():
    mean = variable("X", repeat(normal(mean=500, sd=10), 30)).sum() / 30
    assert check(Quantile(mean, 0.975), "503.59").correct  # 500 + 1.96 * 1.83
    assert check(Chance(variable("N", poisson(5)) > 1), "0.9598").correct  # 1 - 6 * 0.0067


def test_independent_news_with_a_symbol_needs_no_chance_of_its_own():
    news = variable("M", moments(mean=0, sd=1)) > sympy.Symbol("a", positive=True)
    assert Mean(variable("U", uniform(0, 1)), given=news).explain().answer == R(1, 2)


def test_news_may_be_used_though_its_own_chance_is_out_of_reach():
    first, second = (variable("N", poisson(20_000)) for _ in range(2))
    assert Mean(first, given=first + second == 41_000).solve() == 20_500
    news = variable("K", poisson(2)) > variable("M", poisson(3))
    news &= variable("flip", ["H", "T"]).isin(["H"])
    assert Mean(variable("U", uniform(0, 1)), given=news).solve() == R(1, 2)


def test_a_formula_is_not_taken_for_text_and_none_is_an_outcome():
    model = Experiment(n=die(), b=[None, 1], x=uniform(0, 1))
    assert Mean(model, lambda b, x: math.sqrt(x) if b else 0).solve() == R(1, 3)
    with pytest.raises(ValueError, match="as a formula"):
        Mean(model, lambda n, x: math.sqrt(x) if str(n) == "1" else 0).solve()


def test_a_distance_from_a_float():
    c = math.sqrt(0.5)
    mean = Mean(abs(variable("U", uniform(0, 1)) - c)).solve()
    assert float(mean) == pytest.approx((c**2 + (1 - c) ** 2) / 2)


def test_a_chance_that_is_a_measured_power():
    hits = variable("B", binomial(3, 0.5 ** variable("U", uniform(0, 1))))
    assert float(Mean(hits).solve()) == pytest.approx(1.5 / math.log(2))


@pytest.mark.parametrize(
    "base, law, mean",
    [
        (2 ** (1 / 12), uniform(0, 24), 3 / math.log(4)),
        (2, normal(mean=0, sd=math.sqrt(3)), math.exp(1.5 * math.log(2) ** 2)),
        (0.5**0.2, exponential(rate=math.log(2) / 5), 0.5),
        (0.5, exponential(rate=math.log(2) / 5), 1 / 6),
    ],
)
def test_a_measured_power_that_rests_on_floats(base, law, mean):
    assert float(Mean(base ** variable("X", law)).explain().answer) == pytest.approx(mean)


def test_powers_that_cancel():
    U = variable("U", uniform(0, 1))
    assert Mean(4**U / 2 ** (2 * U)).solve() == 1


def test_a_band_is_a_whole_less_a_hole_where_that_takes_no_more_pieces():
    edge = variable("d", smallest(X, 1 - X, Y, 1 - Y))
    working = Chance((edge >= R(1, 5)) & (edge <= R(1, 3))).explain()
    assert working.answer == R(3, 5) ** 2 - R(1, 3) ** 2
    assert "9/25 - 1/9" in str(working)
    verify(working)
    assert "Allow too much" not in str(Chance((X + Y > 0.5) & (X + Y < 1.5)).explain())


def test_every_edge_of_a_shape_is_named():
    working = Chance((R(1, 5) < X) & (R(4, 5) > Y) & (Y > X)).explain()
    assert "along X = 1/5, Y = X and Y = 4/5." in str(working["idea"])


@pytest.mark.parametrize("high, low", list(product([0, 1, 2, 3, 4], repeat=2)))
def test_the_lowest_of_the_highest_of_some_measurements(high, low):
    ranks = [1, 2, 3][max(3 - high, 0) :][:low]  # the kth of 3 has mean k/4
    kept = many(uniform(0, 1), 3).highest(high).lowest(low)
    assert Mean(kept.sum()).solve() == R(sum(ranks), 4)


def test_an_integral_within_a_larger_argument_shows_its_antiderivative():
    X = variable("X", density(lambda x: 12 * x**2 * (1 - x), 0, 1))
    assert "antiderivative is 4*x^3 - 3*x^4" in str(Chance(X < 0.5, given=X > 0.25).explain())
