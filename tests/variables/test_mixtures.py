"""Laws that depend on variables, and counts with no end, against closed forms and plain sums."""

from collections import Counter
from itertools import product
from math import comb, prod
from random import Random

import pytest
from scipy import stats
from sympy import Rational, Symbol, exp, log, oo, pi

from oddsbook import (
    SD,
    Chance,
    Correlation,
    Experiment,
    Mean,
    Quantile,
    Variance,
    binomial,
    check,
    coin,
    deal,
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
from tests.verify import verify

N = variable("N", poisson(3))
WIDE, BELL = variable("U", uniform(-1, 2)), variable("B", normal(mean=5, sd=1))


@pytest.mark.parametrize(
    "law",
    [
        lambda: binomial(3, variable("P", uniform(0, 2))),
        lambda: binomial(3, WIDE / 2),
        lambda: binomial(2 - N, "1/2"),
        lambda: geometric(N / 4),
        lambda: poisson(BELL),
        lambda: exponential(rate=WIDE),
        lambda: uniform(0, WIDE),
        lambda: normal(mean=0, sd=WIDE),
        lambda: moments(mean=0, variance=WIDE),
    ],
)
@pytest.mark.parametrize("ask", [Mean, Variance, lambda x: Chance(x > 1)])
def test_a_parameter_that_can_leave_its_range_is_refused(law, ask):
    made = variable("X", law())
    with pytest.raises(ValueError, match="no law for some values"):
        ask(made).solve()


def test_a_parameter_may_be_kept_in_range_by_a_formula_or_by_what_is_given():
    assert Mean(variable("X", binomial(3, WIDE**2 / 4))).solve() == Rational(3, 4)
    assert Mean(variable("X", poisson(WIDE)), given=WIDE > 0).solve() == 1
    heads = variable("flips", repeat(coin(variable("P", uniform(0, 2))), 3))["H"]
    with pytest.raises(ValueError, match="no law for some values"):
        Mean(heads).solve()


def test_a_picture_never_passes_a_truncated_sum_off_as_exact():
    assert "0: about 0.3333 and 1: about 0.6667" in repr(draw(variable("G", geometric(0.5)) % 2))
    assert "2: 9/2 * e^-3" in repr(draw(N))
    with pytest.raises(ValueError, match="put one in for m"):
        draw(variable("M", poisson(Symbol("m"))))


def test_that_all_of_a_poisson_number_are_kept_is_that_none_is_lost():
    assert Chance(variable("K", binomial(N, 0.4)) == N).solve() == exp(Rational(-9, 5))


@pytest.mark.parametrize(
    "event",
    [
        lambda a, b, c, *_: (a == b) & (b == c),
        lambda a, b, c, *_: (a < b) & (b < c),
        lambda a, b, c, most, least: a < least(b, c),
        lambda a, b, c, most, least: most(a, b, c) - least(a, b, c) <= 1,
    ],
)
def test_three_geometric_waits_are_compared_from_the_first_success(event):
    chances = [0.5, 0.6, 0.75]
    waits = [variable(name, geometric(p)) for name, p in zip("ABC", chances, strict=True)]
    working = Chance(event(*waits, largest, smallest)).explain()
    masses = [{k: p * (1 - p) ** (k - 1) for k in range(1, 36)} for p in chances]
    near = sum(
        masses[0][a] * masses[1][b] * masses[2][c]
        for a, b, c in product(*masses)
        if event(a, b, c, max, min)
    )
    assert float(working.answer) == pytest.approx(near, abs=1e-9)
    verify(working)


def test_waits_are_not_raced_if_the_time_itself_matters():
    a, b = (variable(name, geometric("1/2")) for name in "AB")
    assert Chance(a + b == 3).solve() == Rational(1, 4)
    with pytest.raises(ValueError, match="simulate"):
        Chance(a < 2 * b).solve()


@pytest.mark.parametrize(
    ("law", "level", "value"),  # by SciPy's ppf
    [
        (geometric(0.001), 0.99, 4603),
        (geometric(0.5), 0.5, 1),
        (poisson(0.1), 0.5, 0),
        (poisson(300), 0.95, 329),
        (binomial(2000, 0.013), 0.99, 38),
    ],
)
def test_a_quantile_of_a_count_far_from_its_start(law, level, value):
    assert Quantile(variable("X", law), level).explain().answer == value


def test_a_quantile_whose_chances_would_have_millions_of_digits_is_refused():
    with pytest.raises(ValueError, match="simulate"):
        Quantile(variable("G", geometric("1/292201338")), 0.5).solve()


def test_twenty_linked_stages_can_be_checked_and_their_total_explained():
    rule = "lambda d{0}: {{1: '4/5', 0: '1/5'}} if d{0} else {{1: '3/10', 0: '7/10'}}"
    days = Experiment(d0=[0, 1], **{f"d{k + 1}": eval(rule.format(k)) for k in range(20)})
    wet = [Rational(3, 5) - Rational(1, 10) / 2**k for k in range(21)]
    both = (Rational(3, 5) + Rational(2, 5) / 2**20) / 2
    assert check(Chance(days, {"d0": 1}, given={"d20": 1}), both / wet[20])
    assert Mean(days, lambda **each: sum(each.values())).explain().answer == sum(wet)


def test_a_cause_is_updated_by_its_priors_and_likelihoods():
    sides = variable("sides", [4, 6, 8, 12])
    a, b, c = (variable(name, sides.then(die)) for name in "ABC")
    working = Chance(c == a, given=a == b).explain()
    shares = [Rational(1, n) for n in (4, 6, 8, 12)]
    assert working.answer == sum(p**2 for p in shares) / sum(shares)
    assert "1/24" in str(working["values"])
    verify(working)


def test_a_constant_does_not_hide_a_known_law():
    failures = sum(variable(name, geometric("1/3")) - 1 for name in "ABC")
    working = Chance(failures == 2).explain()
    assert working.answer == 6 * Rational(1, 3) ** 3 * Rational(2, 3) ** 2
    assert "C(4, 2)" in str(working)


def test_news_may_rule_out_a_case_of_a_continuous_mixture():
    case = variable("K", [0, 1])
    length = variable("L", case.then({0: uniform(0, 1), 1: uniform(0, 4)}))
    loss = variable("loss", case.then({0: [0], 1: exponential(mean=2)}))
    assert Mean(length, given=length > 2).explain().answer == 3
    assert Variance(length, given=length > 2).explain().answer == Rational(1, 3)
    assert Mean(loss, given=loss > 0).explain().answer == 2


def test_what_is_given_may_rule_out_a_division_by_zero():
    assert Mean(variable("K", binomial(N, 0.4)) / N, given=N > 0).solve() == Rational(2, 5)


def test_a_tree_has_no_path_that_cannot_happen():
    total = variable("X", die()) + variable("U", uniform(0, 1))
    assert "on 2 paths" in str(Chance(total <= 3).explain())


def test_the_wrong_methods_of_a_sum_with_its_own_cause():
    case = variable("K", {0: "1/4", 1: "3/4"})
    spread = Variance(variable("W", normal(mean=case, sd=1)) + case)
    assert 2 in [mistake.value for mistake in spread.mistakes()]  # with the cases equally likely


def test_a_bound_on_a_variable_and_its_own_cause():
    mean = variable("K", uniform(1, 3))
    wait = variable("X", uniform(0, mean))
    assert Chance(smallest(wait, mean) >= 1).solve() == 1 - log(3) / 2


def test_a_branch_is_not_joined_to_what_it_already_settles():
    white = variable("W", variable("moved", deal({"white": 4, "black": 3}, 2))["white"])
    drawn = variable("drawn", white.then(lambda w: deal({"white": 3 + w, "black": 4 - w}, 2)))
    working = Chance(white == 2, given=drawn["white"] == 2).explain()
    assert working.answer == Rational(6 * 10, 6 * 10 + 12 * 6 + 3 * 3)
    assert "≠" not in str(working)


def test_news_about_the_same_later_stage_takes_two_total_probabilities():
    claims = variable("N", variable("risk", "ab").then({"a": poisson(1), "b": poisson(2)}))
    working = Chance(claims > 1, given=claims >= 1).explain()
    exact = (2 - 2 * exp(-1) - 3 * exp(-2)) / (2 - exp(-1) - exp(-2))
    assert float(working.answer) == pytest.approx(float(exact))
    assert working.names[0] == "plan"
    verify(working)


def test_the_parts_of_a_nested_extreme_are_derived_first():
    a, b, c, d = (variable(name, die(4)) for name in "ABCD")
    working = Mean(smallest(largest(a, b), largest(c, d))).explain()
    values = [min(max(r[:2]), max(r[2:])) for r in product(range(1, 5), repeat=4)]
    assert working.answer == Rational(sum(values), len(values))
    assert "P(max(A, B) = 2)" in str(working)
    verify(working)


@pytest.mark.parametrize(
    ("count", "mean"),
    [
        (N + 1, (1 - exp(-3)) / 3),
        (2 * N + 4, (2 + exp(-3)) / 18),
        (variable("G", geometric("1/2")), log(2)),
    ],
)
def test_the_mean_of_one_over_an_endless_count(count, mean):
    working = Mean(1 / count).explain()
    assert float(working.answer) == pytest.approx(float(mean))
    verify(working)


def test_successes_in_a_geometric_number_of_tries():
    tries = variable("N", geometric("1/4"))
    by_series = sum(0.25 * 0.75 ** (n - 1) * stats.binom.sf(1, n, 1 / 3) for n in range(1, 200))
    flips = variable("flips", repeat(coin("1/3"), tries))
    for successes in variable("K", binomial(tries, "1/3")), flips["H"]:
        assert float(Chance(successes >= 2).explain().answer) == pytest.approx(by_series)


def test_a_count_too_large_to_list_can_be_approximated():
    near = Chance(variable("N", poisson(2_000_000)) < 1_999_000).approximate()
    assert float(near.solve()) == pytest.approx(stats.poisson.cdf(1_998_999, 2e6), abs=1e-4)
    assert "1998999.5" in str(near.explain())


def test_a_uniform_within_a_range_is_still_uniform():
    x = variable("X", uniform(0, 1))
    working = Variance(x, given=x <= 0.75).explain()
    assert (working.answer, working.names[0]) == (Rational(3, 4) ** 2 / 12, "known")
    verify(working)


def test_at_least_one_beside_a_fixed_count_is_a_difference():
    hand = variable("hand", deal({"ace": 4, "king": 4, "other": 44}, 13))
    working = Chance((hand["ace"] == 2) & (hand["king"] >= 1)).explain()
    ways = sum(6 * comb(4, kings) * comb(44, 11 - kings) for kings in range(1, 5))
    assert working.answer == Rational(ways, comb(52, 13))
    assert "complement" in working.names
    verify(working)


M, TRIES = variable("M", poisson(2)), variable("H", geometric("1/2"))
WAIT, ONE, TWO = variable("S", exponential(rate=1)), *(variable(n, uniform(0, 1)) for n in "UV")


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        (Chance(smallest(N, M) == 0), 1 - (1 - exp(-3)) * (1 - exp(-2))),
        (Mean(smallest(N, 2).map({0: 5, 1: 7, 2: 0})), 5 * exp(-3) + 7 * 3 * exp(-3)),
        (Mean(smallest(2**TRIES, 1024)), 10 + 1),
        (Chance(WAIT // 1 == 2), exp(-2) - exp(-3)),
        (Chance(ONE / TWO // 1 != 1), 1 - (Rational(1, 2) - Rational(1, 4))),
        (Chance((ONE - 0.5) ** 2 + (TWO - 0.5) ** 2 < 0.25), pi / 4),
    ],
)
def test_what_is_solved_is_argued(question, answer):
    working = question.explain()
    assert float(working.answer) == pytest.approx(float(answer))
    verify(working)


def test_a_total_over_a_random_number_of_dice_is_known_to_be_whole():
    total = variable("dice", repeat([1, 3], variable("N", poisson(50)))).sum()
    corrected = stats.norm.sf(103.5, 50 * 2, (50 * 5) ** 0.5)
    assert float(Chance(total >= 104).approximate().solve()) == pytest.approx(corrected)


def test_an_answer_with_an_arc_in_it_can_be_typed():
    question = Chance((ONE - 0.5) ** 2 + (TWO - 0.5) ** 2 < 0.36)
    assert check(question, "0.36 (pi - 4 arccos(5/6)) + 2 sqrt(0.11)").correct


def test_a_very_long_chance_can_be_printed():
    assert "0.3679" in str(Chance(variable("B", binomial(10_000, "0.01%")) == 0).solve())


def test_a_total_of_payouts_is_known_to_be_whole():
    total = sum(variable("X", die()).map(lambda k: 5 if k == 6 else -1) for _ in range(30))
    corrected = stats.norm.sf(3, 0, (30 * 5) ** 0.5)
    assert float(Chance(total > 0).approximate().solve()) == pytest.approx(corrected)


def test_the_picture_of_a_mixture_reaches_its_far_part():
    count = variable("K", poisson(variable("R", {1: 0.1, 50: 0.9})))
    assert " is 49" in str(draw(count))


def test_a_table_that_is_too_coarse_excuses_nothing():
    z = variable("Z", normal(mean=0, sd=1))
    question = Chance(z > 4, given=z > 3.5)
    assert check(question, "0.136").correct and not check(question, "0.05").correct


def test_the_powers_of_a_wait_take_one_integral():
    wait = variable("T", exponential(mean=2))
    working = Mean(wait**3 - 2 * wait + 5).explain()
    assert working.answer == pytest.approx(stats.expon(scale=2).moment(3) - 2 * 2 + 5)
    assert str(working).count("∫") == 1
    verify(working)


def test_updated_chances_that_are_irrational_are_given_in_decimals_too():
    rate = variable("L", [1, 2])
    working = Chance(rate == 1, given=variable("N", poisson(rate)) == 0).explain()
    assert "≈ 0.7311" in str(working["divide"])
    verify(working)


def test_news_of_a_later_stage_counts_when_an_earlier_one_is_given_too():
    size = variable("K", [1, 2])
    bias = variable("U", uniform(0, size / 2))
    heads = variable("H", binomial(10, bias))
    assert Mean(bias, given=(size == 2) & (heads == 9)).solve() == Rational(9 + 1, 10 + 2)


@pytest.mark.parametrize(
    ("question", "value", "holds"),
    [
        (Mean(N * (2 * N == N + 5)), lambda n: n * (n == 5), lambda n: True),
        (Mean(abs(N - 5)), lambda n: abs(n - 5), lambda n: True),
        (Chance(N % 2 == 0, given=N > 0), lambda n: n % 2 == 0, lambda n: n > 0),
    ],
)
def test_an_endless_count_agrees_with_its_series(question, value, holds):
    chances = {n: stats.poisson.pmf(n, 3) for n in range(60) if holds(n)}
    by_series = sum(value(n) * chance for n, chance in chances.items()) / sum(chances.values())
    assert float(question.explain().answer) == pytest.approx(by_series)


def test_places_that_are_filled_stay_so_past_a_later_stage():
    row = variable("r", shuffle([1, 2, 3]))
    high = variable("B", uniform(0, row[1])) > 2
    assert Chance(row[2] == 3, given=(row[0] == 1) & high).solve() == 0
    row = variable("r", shuffle([1, 2, 3, 4]))
    fell = variable("B", uniform(0, 1 + (row[0] > row[1]))) > 1
    assert Chance(row[1] > row[2], given=fell).solve() == Rational(1, 6) / Rational(1, 2)


def test_a_bound_is_linked_to_the_event_that_was_asked():
    dice = variable("dice", repeat(die(3), 2))
    verify(Chance(largest(dice) == 1, given=variable("C", die()) == 2).explain())


def test_a_race_of_three_waits():
    a, b, c = (variable(name, exponential(rate=k)) for k, name in enumerate("ABC", 1))
    working = Chance((b < a) & (b < c)).explain()
    assert (working.answer, working.names[0]) == (Rational(2, 1 + 2 + 3), "race")


def test_a_formula_for_any_rate_is_not_used_where_it_has_no_value():
    count = variable("P", poisson(variable("X", die()) - 1))
    terms = (stats.poisson.pmf(k, rate) / (k + 1) for rate in range(6) for k in range(60))
    assert float(Mean(1 / (count + 1)).explain().answer) == pytest.approx(sum(terms) / 6)


def test_a_division_that_the_condition_makes_safe_is_not_blamed():
    with pytest.raises(ValueError, match="simulate"):
        Mean(1 / N, given=N > 0).solve()


def test_a_small_total_bounds_an_endless_number_of_dice():
    goes = variable("N", geometric("1/2"))
    total = variable("dice", repeat(die(), goes)).sum()
    ways = {n: Rational(comb(3, n - 1), 12**n) for n in range(1, 5)}
    working = Chance(goes == 2, given=total == 4).explain()
    verify(working)
    assert working.answer == ways[2] / sum(ways.values())
    assert Chance(total > 1).explain().answer == 1 - Rational(1, 12)
    with pytest.raises(ValueError, match="simulate"):  # a go that adds 0 bounds nothing
        Chance(variable("t", repeat([0, 1, 2], goes)).sum() == 4).solve()


@pytest.mark.parametrize(
    "question",
    [
        lambda s, t, u: Mean(abs(s - t)),
        lambda s, t, u: Mean(largest(s - t, 0)),
        lambda s, t, u: Chance(abs(s - t) > 1),
        lambda s, t, u: Chance(s < t + 1),
        lambda s, t, u: Chance((s < t) & (t < u)),
        lambda s, t, u: Chance((s < t - 1) | (u < s)),
    ],
)
def test_a_race_of_exponential_waits_agrees_with_its_integral(question):
    def posed(law):
        return question(*(variable(name, law(rate)) for rate, name in enumerate("STU", 1)))

    working = posed(lambda rate: exponential(rate=rate)).explain()
    by_integral = posed(lambda rate: density(lambda x: rate * exp(-rate * x), 0, oo)).solve()
    verify(working)
    assert "first" in str(working.steps[0].title)
    assert float(working.answer) == pytest.approx(float(by_integral))


def test_a_power_over_a_count_leaks_no_symbol():
    with pytest.raises(ValueError, match="simulate"):
        Mean(2**N / (N + 1)).solve()


def test_no_memory_keeps_the_condition_on_what_depends_on_the_wait():
    wait = variable("G", geometric("1/4"))
    working = Mean(variable("B", binomial(wait, "1/2")), given=wait > 2).explain()
    assert working.answer == (2 + 4) / Rational(2)
    assert "E(B)" not in str(working)  # which is 2


def test_a_generating_function_may_have_symbols():
    s, rate = Symbol("s"), Symbol("m", positive=True)
    count = variable("K", poisson(rate))
    assert (Mean(s**count).solve() / exp(rate * (s - 1))).simplify() == 1
    assert Mean(count * (count - 1) * (count - 2)).solve() == rate**3
    growth = Rational(6, 5) ** variable("G", geometric("1/2"))
    assert Variance(growth).solve() == Rational(72, 28) - Rational(3, 2) ** 2


WAIT, DIE = variable("W", geometric("1/4")), variable("D", die())


@pytest.mark.parametrize("level", [0.1, 0.5, 0.9])
@pytest.mark.parametrize(
    "value, news",
    [
        (lambda n, w, d: n, lambda n, w, d: n > 0),
        (lambda n, w, d: 2 * n + 1, None),
        (lambda n, w, d: 3 - n, None),
        (lambda n, w, d: w, lambda n, w, d: w > 2),
        (lambda n, w, d: w + d, None),
        (lambda n, w, d: n + w, lambda n, w, d: w < 4),
    ],
)
def test_the_quantile_of_any_whole_number_made_of_endless_counts(value, news, level):
    masses = {}
    by_n, by_w = stats.poisson.pmf(range(30), 3), stats.geom.pmf(range(90), 1 / 4)
    for n, w, d in product(range(30), range(1, 90), range(1, 7)):
        if not news or news(n, w, d):
            masses[value(n, w, d)] = masses.get(value(n, w, d), 0) + by_n[n] * by_w[w]
    below = {k: sum(m for v, m in masses.items() if v <= k) for k in masses}
    expected = min(k for k in masses if below[k] >= level * sum(masses.values()))
    working = Quantile(value(N, WAIT, DIE), level, given=news and news(N, WAIT, DIE)).explain()
    verify(working)
    assert working.answer == expected


def test_the_kinds_in_a_poisson_number_of_goes():
    dice = variable("dice", repeat(die(), variable("N", poisson(6))))
    verify(working := Chance(dice.distinct() == 6).explain())
    assert float(working.answer) == pytest.approx(float((1 - exp(-1)) ** 6))
    assert (Mean(dice.distinct()).solve() - 6 * (1 - exp(-1))).expand() == 0
    with pytest.raises(ValueError, match="simulate"):
        Chance(variable("dice", repeat(die(), WAIT)).distinct() == 1).solve()


def test_a_wrong_method_with_no_real_value_is_left_out():
    capped = SD(smallest(variable("X", poisson(2)), 3))
    assert check(capped, "1.043").correct and not check(capped, "1.23").correct


def test_a_quantile_gives_the_figures_that_decide_it():
    assert "0.94996" in str(Quantile(variable("X", geometric(0.01)), 0.95).explain())


def test_like_means_that_cancel_are_both_written():
    X, Y = (variable(name, binomial(100, 0.5)) for name in "XY")
    assert "50 - 50" in str(Mean(X - Y).explain())


def test_a_step_has_one_heading_for_its_goal():
    rate = variable("R", exponential(rate=2))
    working = Variance(rate, given=variable("N", poisson(rate)) == 2).explain()
    assert max(str(step.title).count("For ") for step in working.steps) == 1


def test_like_events_that_each_have_a_hidden_stage_are_trials():
    def same():
        kind = variable("type", {"A": 0.7, "B": 0.3})
        law = kind.then({"A": {0: 0.4, 1: 0.3, 2: 0.2, 3: 0.1}, "B": [0, 1, 2, 3]})
        return variable("X", law) == variable("Y", law)

    working = Chance(sum(same() for _ in range(4)) == 1).explain()
    one = Rational(7, 10) * Rational(30, 100) + Rational(3, 10) / 4
    assert working.answer == 4 * one * (1 - one) ** 3
    assert "4 trials with chance 0.285" in str(working) and "X₁ = 0, Y₁ = 0" in str(working)
    verify(working)


@pytest.mark.parametrize("seed", range(24))
def test_draws_are_alike_only_if_all_that_they_depend_on_is(seed):
    rng, tables = Random(seed), [{1: [0, 1], 2: [1, 1, 2]}, {1: [0, 1], 2: [0, 2]}]
    priors = [rng.choice([[1, 2], [1, 2], [1, 1, 2]]) for _ in range(2)]
    picks = [(rng.randrange(2), rng.choice([0, 0, 1])) for _ in range(3)]
    causes = [variable("K", prior) for prior in priors]
    parts = [variable("X", causes[cause].then(tables[table])) for cause, table in picks]
    law = Counter()
    for known in product(*priors):
        lists = [tables[table][known[cause]] for cause, table in picks]
        for values in product(*lists):
            law[values] += Rational(1, prod(map(len, [*priors, *lists])))
    mean, square = (sum(c * sum(values) ** n for values, c in law.items()) for n in (1, 2))
    answers = {
        Variance(sum(parts)): square - mean**2,
        Chance(sum(x > 0 for x in parts) == 2): sum(c for v, c in law.items() if v.count(0) == 1),
    }
    for question, answer in answers.items():
        assert (working := question.explain()).answer == answer
        verify(working)


def test_an_unwieldy_chance_is_rounded_in_the_binomial_formula():
    working = Chance(sum(variable("N", poisson(10)) > 5 for _ in range(20)) > 18).explain()
    assert float(working.answer) == pytest.approx(stats.binom.sf(18, 20, stats.poisson.sf(5, 10)))
    assert "C(20, 19) * 0.9329^19 * 0.06709 + 0.9329^20" in str(working)


@pytest.mark.parametrize("n, p", [(600, exp(-1)), (3000, 0.123456789), (3000, 2**-0.5)])
def test_the_tail_of_many_trials_with_an_awkward_chance_needs_no_list(n, p):
    chance = Chance(variable("B", binomial(n, p)) > (cut := int(n * p))).solve()
    assert float(chance) == pytest.approx(stats.binom.sf(cut, n, float(p)))


def test_a_list_of_many_long_irrationals_is_refused():
    with pytest.raises(ValueError, match="too many cases"):
        Mean(variable("B", binomial(400, exp(-1))) % 7).solve()


def test_a_poisson_mean_may_be_irrational():
    chance = Chance(variable("N", poisson(500 * exp(-1))) > 200).solve()
    assert float(chance) == pytest.approx(stats.poisson.sf(200, float(500 * exp(-1))))


def test_like_binomials_share_out_a_known_total_as_a_deal():
    p = Symbol("p")
    women, men = variable("W", binomial(21, p)), variable("M", binomial(14, p))
    working = Chance(women == 3, given=women + men == 5).explain()
    assert working.answer == Rational(comb(21, 3) * comb(14, 2), comb(35, 5))
    assert "C(21, 3) * C(14, 2)" in str(working)
    verify(working)
    women, men = variable("W", binomial(2, "1/2")), variable("M", binomial(2, "1/3"))
    unlike = Chance(women == 1, given=women + men == 1).explain()
    assert unlike.answer == Rational(2, 3) and "split" not in unlike.names


def test_the_variance_of_parts_with_one_cause_starts_from_that_cause():
    chances = {Rational(1, 2): Rational(1, 2), Rational(1, 3): "2/5", Rational(1, 4): "1/10"}
    bias = variable("Y", chances)
    working = Variance(sum(variable("W", geometric(bias)) for _ in range(3))).explain()
    means, spreads, weights = [6, 9, 12], [6, 18, 36], [Rational(k, 10) for k in (5, 4, 1)]
    square = sum(w * (v + m**2) for m, v, w in zip(means, spreads, weights, strict=True))
    assert working.answer == square - Rational(39, 5) ** 2
    assert "Cov" not in str(working)
    verify(working)


def test_a_factor_of_nought_within_a_larger_is_not_lost():
    scale, wait = variable("B", [1, 2]), variable("S", exponential(rate=1))
    assert Chance(scale * largest(wait - 1, 0) > 1).solve() == (exp(-2) + exp(-Rational(3, 2))) / 2


def test_a_product_of_noughts_and_ones_with_one_cause():
    cause = variable("A", [0, 1, 2])
    X, Y = (
        variable(name, cause.then(lambda k: {0: Rational(1, k + 2), 1: Rational(k + 1, k + 2)}))
        for name in "XY"
    )
    working = Chance(X * Y == 1).explain()
    assert working.answer == sum(Rational(k + 1, k + 2) ** 2 for k in range(3)) / 3
    verify(working)


def test_a_short_list_of_irrationals_is_not_refused():
    count = variable("B", binomial(60, exp(-1)))
    expected = stats.binom(60, float(exp(-1))).expect(lb=2, conditional=True)
    assert float(Mean(count, given=count >= 2).solve()) == pytest.approx(expected)


def test_long_binomials_share_a_known_total_equally():
    first, second = (variable(name, binomial(8000, 0.5)) for name in "XY")
    assert Mean(first, given=first + second == 10001).solve() == Rational(10001, 2)


@pytest.mark.parametrize(
    "law, passes",
    [(geometric("1/2"), 1 / 4), (uniform(0, 5), 3 / 5), (poisson(3), stats.poisson.sf(2, 3))],
)
@pytest.mark.parametrize("rank", [2, 3, 6])
def test_a_middle_value_passes_a_bound_when_enough_values_do(law, passes, rank):
    middle = smallest(variable("h", repeat(law, 7)).highest(rank))
    expected = stats.binom.sf(rank - 1, 7, passes)
    assert float(Chance(middle <= 2).solve()) == pytest.approx(1 - expected)
    working = Chance(middle > 2).explain()
    assert float(working.answer) == pytest.approx(expected)
    assert f"at least {rank} of the 7" in str(working)
    verify(working)


def test_cases_of_a_listed_draw_have_no_overlap_whatever_else_they_ask():
    side, U, W = variable("side", ["a", "b"]), *(variable(n, uniform(0, 1)) for n in "UW")
    working = Chance(((side == "a") & (2 * U > 1)) | ((side == "b") & (2 * (U + W) < 1))).explain()
    assert working.answer == Rational(5, 16) and "No two of its cases" in str(working)
    verify(working)


def test_a_comparison_from_which_a_measurement_cancels():
    shift, start = variable("A", [-2, 0, 3]), variable("B", uniform(-1, 2))
    assert Chance(shift == 3, given=start + shift > start).solve() == 1
    assert Chance((shift > -1) & (start + shift > start)).explain().answer == Rational(1, 3)


def test_an_event_that_is_settled_is_written_as_a_number_in_arithmetic():
    side, U = variable("side", ["a", "b"]), variable("U", uniform(0, 1))
    working = str(Mean(largest((side == "a") + U, (side == "b") * 2 * U)).explain())
    assert "certain" not in working and "impossible" not in working


def test_a_block_of_places_is_spoken_of_in_english():
    deck = variable("deck", shuffle({"ace": 4, "other": 48}))
    first, both = (sum(deck[k] == "ace" for k in range(n)) for n in (5, 10))
    working = Chance(first == 1, given=both == 2).explain()
    assert working.answer == Rational(5, 9)
    assert "none in places 5 to 9" in str(working) and "of in" not in str(working)


def test_a_quotient_of_independent_parts_is_a_product():
    top, bottom = variable("I", uniform(10, 20)), variable("X", uniform(3, 5))
    working = Mean(2 * top / bottom).explain()
    assert working.answer == 15 * log(Rational(5, 3)) and "E(2I) * E(1/X)" in str(working)
    verify(working)
    assert Mean(top / (2 * top)).explain().answer == Rational(1, 2)


@pytest.mark.parametrize(
    "value, words",
    [
        (lambda k: 2**k, "begin 2 * 1/2, 4 * 1/4 and 8 * 1/8"),
        (lambda k: Rational(3, 2) ** k, "put in 3/2 for z"),
        (lambda k: k * (k - 1), "E(K² − K)"),
        (lambda k: k / (4 * pi), "E(K/(4 π))"),
    ],
)
def test_the_mean_of_a_function_of_a_wait_is_spelt_out(value, words):
    assert words in str(Mean(value(variable("K", geometric("1/2")))).explain())


def test_a_product_that_is_endless_both_ways_has_no_mean():
    prize = 2 ** variable("N", geometric("1/2"))
    with pytest.raises(ValueError, match="no mean"):
        Mean(variable("A", [-1, 2]) * prize).solve()
    assert Mean(variable("A", [0, 2]) * prize - 5).solve() is oo
    assert Mean(variable("A", [-1, -2]) * prize).solve() is -oo


def test_a_value_with_an_endless_variance_has_no_correlation():
    wait = variable("N", geometric("1/2"))
    with pytest.raises(ValueError, match="infinite variance"):
        Correlation(Rational(3, 2) ** wait, wait).solve()


SIGN, TRIES = variable("S", [-1, 1]), variable("G", geometric("1/2"))
SHARE = variable("U", uniform(0, 1))


@pytest.mark.parametrize(
    "value",
    [
        lambda: variable("K", normal(mean=SIGN * 2**TRIES, sd=1)),
        lambda: variable("K", repeat([-1, 1], 4**TRIES)).sum(),
        lambda: (variable("K", poisson(TRIES)) - TRIES) * 2**TRIES,
        lambda: (variable("K", binomial(1, SHARE)) - SHARE) / SHARE**2,
    ],
)
def test_endless_gains_and_losses_do_not_cancel_case_by_case(value):
    with pytest.raises(ValueError, match="no mean"):
        Mean(value()).solve()


def test_a_heavy_tail_has_a_mean_if_its_size_does_or_it_has_one_sign():
    assert Mean(SIGN * Rational(3, 2) ** TRIES).solve() == 0
    assert Mean(2**TRIES * variable("K", poisson(N))).solve() is oo


def test_the_total_of_no_measurements_is_no_middle_value():
    none = variable("h", repeat(uniform(0, 1), 3)).highest(0)
    assert Chance(2 * none.sum() < 1).solve() == Chance(none.sum() < 0.5).solve() == 1


def test_the_variance_of_a_hundred_roots():
    roots = [k**0.5 for k in range(1, 101)]
    spread = Variance(variable("R", range(1, 101)) ** 0.5).solve()
    assert float(spread) == pytest.approx(stats.tvar(roots, ddof=0))


@pytest.mark.parametrize(
    "spread",
    [
        lambda: TRIES**TRIES,
        lambda: 1 / abs(BELL),
        lambda: 1 / variable("T", exponential(rate=1)),
    ],
)
def test_a_mean_is_refused_unless_it_is_shown_to_exist(spread):
    with pytest.raises(ValueError, match="no mean"):
        Mean(variable("Z", normal(mean=0, sd=spread()))).solve()


def test_a_normal_whose_spread_is_a_bounded_reciprocal_has_its_mean():
    assert Mean(variable("Z", normal(mean=1, sd=1 / (1 + SHARE)))).solve() == 1
