"""What cannot be meant, or cannot be done, is refused in a sentence that says what to type."""

import math
import random

import numpy as np
import pytest
from sympy import Rational, Symbol

from oddsbook import (
    Chance,
    Correlation,
    Count,
    Covariance,
    Dist,
    Mean,
    Quantile,
    binomial,
    coin,
    deal,
    die,
    geometric,
    moments,
    normal,
    poisson,
    repeat,
    shuffle,
    uniform,
    variable,
)

X, Y, C = variable("X", die()), variable("Y", die()), variable("C", coin())
N, M = variable("N", poisson(3)), variable("M", poisson(2))
HAND = variable("hand", deal({"ace": 4, "other": 48}, 5))
SIZE = variable("K", [4, 3, 2])
UNEVEN = variable("r", SIZE.then(lambda k: shuffle(range(k))))
U, G = variable("U", uniform(0, 1)), variable("G", geometric("1/2"))
ROW = variable("row", shuffle("abc"))
MANY = [variable("U", uniform(0, 1)) for _ in range(40)]


@pytest.mark.parametrize(
    ("ask", "cure"),
    [
        (lambda: (X > 1) and (Y > 1), "&"),
        (lambda: (X > 1) or (Y > 1), r"\| for 'or'"),
        (lambda: not X > 1, "~ for 'not'"),
        (lambda: 1 if X > 1 else 0, r"X\.map"),
        (lambda: max(X, Y), r"largest\(X, Y\)"),
        (lambda: 1 < X < 4, r"\(X > 1\) & \(X < 4\)"),
        (lambda: X in [1, 2], "isin"),
        (lambda: X in {1, 2}, "isin"),
        (lambda: X > 1 & Y > 2, "brackets"),
        (lambda: X == 1 | Y == 2, "brackets"),
        (lambda: X ^ 2, r"X \*\* 2"),
        (lambda: ~X, "must be an event"),
        (lambda: math.sqrt(X), r"X \*\* 0\.5"),
        (lambda: sum(HAND), r"hand\.sum\(\)"),
        (lambda: HAND + 1, "not a number"),
        (lambda: HAND > 1, "ask for a count"),
        (lambda: HAND["Ace"], "'ace'"),
        (lambda: HAND[0], "order"),
        (lambda: C + 1, "C == 'H'"),
        (lambda: C == "heads", "'H'"),
        (lambda: Chance(C == "edge"), "'H' or 'T'"),
        (
            lambda: Chance(X > 1, given=variable("T", C.then({"H": ["a"], "T": ["b"]})) == "c"),
            "'a' or 'b'",
        ),
        (lambda: variable("C", coin(U)) == "heads", "'H' or 'T'"),
        (lambda: Mean(variable("K", poisson(N - M + 10))).solve(), "no law"),
        (lambda: Mean(variable("K", uniform(M, N + 3))).solve(), "no law"),
        (lambda: Chance(UNEVEN[3] == 0).solve(), "lack that place"),
        (lambda: Mean(UNEVEN.index(3)).solve(), "lack that place"),
        (lambda: UNEVEN[:2], "vary in length"),
        (lambda: X + Y == "seven", "must be a number"),
        (lambda: ROW == "abc", r"tuple\('abc'\)"),
        (lambda: ROW[X], "is X, but"),
        (lambda: Chance(variable("card", [(1, "S"), (1, "H")])[1] == "s"), "'S' or 'H'"),
        (lambda: Chance(X.map(lambda x: "odd" if x % 2 else "even") == "Odd"), "'odd'"),
        (lambda: Quantile(X + Symbol("x"), 0.25).solve(), "needs numbers"),
        (lambda: Mean(U ** -Symbol("a", positive=True)).solve(), "simulate"),
        (lambda: variable("K", poisson(variable("m", moments(mean=-2, sd=3)))), "from 0"),
        (lambda: X + die(), r"variable\('X', die\(\)\)"),
        (lambda: X.sum(), "repeat or deal"),
        (lambda: X.index(1), "shuffle"),
        (lambda: ROW[3], "from -3 to 2"),
        (lambda: ROW.index("z"), "'a'"),
        (lambda: variable("X", die), r"die\(\)"),
        (lambda: variable(die(), "X"), "name first"),
        (lambda: Chance(True), "must be an event"),
        (lambda: Chance(X), "X == 1"),
        (lambda: Chance(X > 1, given=True), "must be an event"),
        (lambda: Chance(X > 1, Y > 1), "given="),
        (lambda: Mean(X, Y), "given="),
        (lambda: Mean(C), "not a number"),
        (lambda: Chance(X > 1, given=X > 6).solve(), "cannot happen"),
        (lambda: Chance(X > 1, given=Y > 6).explain(), "cannot happen"),
        (lambda: Mean(X, given=sum(MANY) > 41).solve(), "cannot happen"),
        (lambda: Mean(MANY[0], given=sum(MANY) == 50).solve(), "cannot happen"),
        (lambda: Mean(1 / (X - 1)).solve(), "given="),
        (lambda: Correlation(X, Y - Y).solve(), "never varies"),
        (lambda: Covariance(1 / U, X).solve(), "diverges"),
        (lambda: Covariance(1 / U + X, X).solve(), "diverges"),
        (lambda: Covariance(2**G, X).solve(), "infinite mean"),
        (lambda: Mean(variable("Z", normal(mean=0, sd=1 / U))).solve(), "no mean"),
        (lambda: Mean(variable("Z", normal(mean=0, sd=U**-0.4)) ** 3).solve(), "diverges|simulate"),
        (lambda: Mean(variable("Z", uniform(-(2**G), 2**G))).solve(), "no mean"),
        (lambda: Covariance(1, 2), "two variables"),
        (lambda: Quantile(X, 1), "between 0 and 1"),
        (lambda: Quantile(X, 25), "25%"),
        (lambda: Count(variable("B", coin("1/3")) == "H"), "equally likely"),
        (lambda: Count(N == 1), "equally likely"),
        (lambda: binomial(2.5, 0.5), "whole number"),
        (lambda: Chance(variable("B", binomial(10**6, 0.5)) == 3).solve(), "approximate"),
        (lambda: Mean(variable("N", poisson(10**6))).simulate(), "approximate"),
        (lambda: poisson(-1), "from 0"),
        (lambda: variable("T", repeat(uniform(0, 1), 3))[0], "order"),
        (lambda: variable("T", repeat(geometric("1/2"), 3))[0], "order"),
        (lambda: variable("B", {1: U, 0: 1 - U}), r"binomial\(1, p\)"),
        (lambda: poisson(-Symbol("a", positive=True)), "from 0"),
        (lambda: binomial(2, Symbol("a", positive=True) + 2), "between 0 and 1"),
        (lambda: geometric(0), "above 0"),
        (lambda: shuffle(range(10**5)), "10,000"),
        (lambda: shuffle(Dist("ab")), "list of things"),
        (lambda: Chance(N > M).solve(), r"simulate\(\)"),
        (lambda: Mean(X.map(lambda x: x + random.random() * (x == 6))).solve(), "at random"),
        (
            lambda: Mean(variable("r", shuffle(range(52))).map(lambda r: r[7] * r[9])).solve(),
            "simulate",
        ),
        (
            lambda: Mean(
                variable("d", repeat(die(20), 50)).map(lambda d: sorted(d.elements())[9])
            ).solve(),
            "simulate",
        ),
    ],
)
def test_it_is_refused_with_what_to_type(ask, cure):
    with pytest.raises(ValueError, match=cure) as refusal:
        ask()
    assert "\n" not in str(refusal.value)


def test_a_function_that_was_refused_as_random_stays_refused():
    noisy = Mean(X.map(lambda x: random.randint(1, 6) if x == 6 else 0))
    for _ in range(2):
        with pytest.raises(ValueError, match="at random"):
            noisy.solve()


def test_a_function_beside_a_random_one_is_not_blamed():
    prizes = {6: 12}
    for noise in range(8):  # either may be watched first
        fair = X.map(lambda x: prizes.get(x, 0))
        with pytest.raises(ValueError, match="at random"):
            Mean(fair * X.map(lambda x, k=noise: random.randint(0, k + 1) if x == 6 else 0)).solve()
        assert Mean(fair).solve() == 2


class Stakes:
    size = 1


def test_a_new_question_sees_what_has_changed_in_an_array_or_an_object():
    prizes, stakes, found = np.arange(7), Stakes(), []
    for stakes.size, prizes[6] in [(2, 6), (4, 6), (4, 12)]:  # noqa: B020
        found.append(Mean(X.map(lambda x: stakes.size * int(prizes[x]))).solve())
    assert found == [7, 14, 18]


def test_a_mean_that_exists_is_found_whatever_the_spread():
    assert Mean(variable("Z", uniform(0, U**-0.5))).solve() == 1
    assert Mean(variable("Z", normal(mean=1, variance=N + 1)) ** 2).solve() == 5
    assert Covariance(U**-0.5, X).solve() == 0


@pytest.mark.parametrize(
    ("event", "ways"),
    [
        (X == "6", 6),
        (X / 6 == "1/2", 6),
        ((X / 6).isin(["1/2", "1/3"]), 12),
        (variable("B", binomial(2, 0.5)) / 2 == "50%", 18),
        ((X**2 + Y**2) ** 0.5 <= 13**0.5, 8),
        (X.map(math.sqrt) == X**0.5, 36),
        ((X**0.5).isin([math.sqrt(2)]), 6),
    ],
)
def test_a_number_means_the_same_as_text_or_as_a_float(event, ways):
    assert Chance(event).solve() == Rational(ways, 36)


def test_a_parameter_that_keeps_its_sign_needs_no_chance_worked_out():
    assert Mean(variable("K", poisson(N + U))).solve() == Rational(7, 2)
    assert Mean(variable("K", uniform(M, M + N + 3))).solve() == 5


def test_the_places_of_a_shuffle_whose_size_varies():
    assert Chance(UNEVEN[-1] == UNEVEN[1]).explain().answer == Rational(1, 3)
    assert Mean(UNEVEN[3], given=SIZE == 4).explain().answer == Rational(3, 2)


def test_two_expressions_with_one_name_stay_two():
    successes = variable("K", binomial(variable("s", N + 1), variable("s", U / 2)))
    assert Mean(successes).solve() == 1
    asked = Chance(variable("s", X + Y) > variable("s", X * Y)).question()
    assert "Write s₁ for X + Y. Write s₂ for XY." in str(asked)


def test_a_gap_in_a_long_sum_hides_no_unlike_term():
    terms = [variable(name, die()) for name in "ABCDEFG"]
    terms[3] = 5 * terms[3]
    assert "5D" in str(Mean(sum(terms)).headline())


def test_laws_that_only_read_alike_are_said_apart():
    a, b = variable("a", die(16)), variable("b", [*range(1, 16), 89])
    c = variable("c", [*range(1, 16), 99])
    assert "are each" not in str(Mean(a + b - c).question())


def test_a_parameter_keeps_its_brackets():
    assert "1 - (1 − U)" in str(Chance(variable("C", coin(1 - U)) == "T").question())


def test_different_things_never_read_alike():
    dice = variable("d", repeat(die(), 3))
    assert "1s in d by label" in str(Chance(dice.by(lambda k: k % 2)[1] == 3).headline())
    assert "f(X) > g(X)" in str(Chance(X.map(lambda x: x % 2) > X.map(lambda x: x % 3)).headline())
    totals = Covariance(dice.sum(lambda k: k % 2), dice.sum(lambda k: k > 2))
    assert "points₁ of d and total points₂ of d" in str(totals.headline())


def test_a_word_with_chance_0_may_be_asked_about():
    assert Chance(variable("C", coin(1)) == "T").solve() == 0
    assert Chance(variable("U", {"a": 0.5, "b": 0.5, "c": 0}) == "c").solve() == 0


def test_two_functions_get_two_letters():
    assert "f(X) = g(X)" in str(Chance(X.map(lambda x: x % 2) == X.map(lambda x: x % 3)).explain())


def test_what_a_condition_rules_out_may_be_undefined():
    assert Mean(60 / (X - 1), given=X > 1).solve() * 5 == 60 + 30 + 20 + 15 + 12
    played = Mean(variable("K", poisson(N - 1)), given=N > 0).simulate(seed=1)
    assert played.estimate == pytest.approx(3 / (1 - math.exp(-3)) - 1, abs=0.1)


def test_a_mapped_function_meets_only_real_outcomes():
    met = []
    Mean(X.map(lambda x: met.append(x) or x)).explain()
    assert {type(x) for x in met} == {int} and set(met) == {1, 2, 3, 4, 5, 6}


def test_each_call_is_a_new_draw_whatever_its_name():
    assert Chance(variable("X", die()) == X).solve() * 6 == 1
    assert Chance(X + X == 7).solve() == 0


def test_two_functions_are_told_apart_in_the_answer_too():
    assert "f(X) and g(X)" in str(
        Covariance(X.map(lambda k: k % 2), X.map(lambda k: k * k)).headline()
    )
    assert "g(f(X))" in str(Mean(X.map(lambda k: k + 1).map(lambda k: k * k)).headline())


def test_a_number_is_not_quietly_absent_from_a_wheel_that_has_two_zeros_as_text():
    with pytest.raises(ValueError, match="never 0: ask for '0', '00'"):
        variable("pocket", ["0", "00", "1", "2"]) == 0  # noqa: B015
