import math
import random

import pytest
from scipy.stats import norm
from sympy import Rational, exp, log, oo, pi, sqrt, symbols

from oddsbook import Chance, Mean, Penney, Question, Runs, Unknown, check, die, poisson, variable
from oddsbook.numbers.limits import budget, spend
from oddsbook.numbers.normal import InversePhi, Phi
from oddsbook.teach.check import judge
from oddsbook.teach.equations import judge_box
from oddsbook.writing.asking import Mistake
from oddsbook.writing.maths import Plus, Times, plain, tex

HALF, TWO_THIRDS = Rational(1, 2), Rational(2, 3)


@pytest.mark.parametrize("typed", ["0.667", "0.66667", "66.7%", "2/3", 0.667, "about 0.667"])
def test_a_rounded_decimal_is_accepted_when_asked(typed):
    assert judge(typed, TWO_THIRDS, places=3).correct


@pytest.mark.parametrize("typed", ["0.67", "0.666", "0.6670", "67%", "667/1000", 0.67])
def test_too_few_places_or_wrong_rounding_is_not(typed):
    assert not judge(typed, TWO_THIRDS, places=3).correct


def test_a_last_zero_may_be_left_off_and_places_may_be_none():
    assert judge("0.5", Rational(501, 1000), places=2).correct
    assert judge("15", Rational(147, 10), is_chance=False, places=0).correct
    assert not judge("15", Rational(147, 10), is_chance=False).correct


def test_a_decimal_is_close_in_the_places_typed():
    assert "close" in judge("66.6%", TWO_THIRDS).message
    assert "right to 1 decimal place." in judge("15.4%", Rational(2, 13)).message


def test_feedback_holds_the_mistake():
    slip = Mistake(HALF, "guess", "Count.")
    assert judge("0.5", TWO_THIRDS, [slip]).mistake == slip
    assert judge("2/3", TWO_THIRDS, [slip]).mistake is None
    assert judge("1/7", TWO_THIRDS, [slip]).mistake is None


@pytest.mark.parametrize("typed", ["1/2 x_HH + 1/2 x_1", "½x_{HH} + ½x₁", "(xHH + x[1])/2"])
def test_a_mistake_may_hold_unknowns(typed):
    terms = [Times(HALF, Unknown(name)) for name in ("x[HH]", "x[1]")]
    slip = Mistake(Plus(*terms), "leave out this step", "Add 1.")
    assert judge(typed, Plus(1, *terms), [slip], is_chance=False).mistake.method == slip.method
    assert judge(f"1 + {typed}", Plus(1, *terms), [slip], is_chance=False).correct


def test_only_a_true_coincidence_is_warned_of():
    assert check(Runs(3, 3), "1/8").message == "Right: 1/8."
    mistakes = [Mistake(HALF, "guess", "Count."), Mistake(TWO_THIRDS, "add", "Multiply.")]
    assert "same number if you guess" in judge("1/2", HALF, mistakes).message


def number(answer, **more):
    return Question("What is it?", answer, kind="number", **more)


RAISINS, TAIL = 1 - 131 * exp(-3) / 8, 1 - Phi(Rational(7, 3))
RATE, P = symbols("lam p")
IRRATIONALS = [
    (RAISINS, ["1 - 131e^-3/8", "1 − e⁻³(1+3+9/2+9/2+27/8)", "1-16.375exp(-3)", "0.185", "18.5%", "0.1847",
               0.185, 1 - 131 * math.exp(-3) / 8, RAISINS, "1 - 0.8153", "0.1847..."],
     ["0.18", "0.184", "0.186", "1 - 131e^-3/9", "5/27"]),
    (2 * log(2) - 1, ["2ln2 - 1", "2 ln 2 - 1", "ln(4) - 1", "log(4/e)", "ln(4) - 1 = 0.39", "0.386"],
     ["0.39", "ln 2"]),
    (sqrt(Rational(35, 12)), ["sqrt(35/12)", "√105/6", "(35/12)^(1/2)", "(35/12)^0.5", "1.71", "√2.917",
                              "the square root of (35/12)", "math.sqrt(35/12)"], ["1.7", "35/12", "sqrt(-1)"]),
    (pi / 4, ["pi/4", "π/4", r"\frac{\pi}{4}", "0.25 pi", "78.5%"], ["0.79", "11/14"]),
    (TAIL, ["1 - Phi(7/3)", "Φ(-7/3)", "1 - Φ(2.33)", "0.0099", "1 - 0.9901", "0.00982", "0.99%"],
     ["0.0102", "0.0096"]),
    (100 + 15 * InversePhi(Rational(19, 20)), ["124.7", "100 + 15*1.645", "124.6", "125", "100 + 15 invNorm(0.95)"],
     ["124", "126"]),
    (1 - exp(-20), ["1 - e^-20", "1.00"], ["1", "1 - e^-21"]),
    (exp(-200) * 200**200 / math.factorial(200), ["e^-200 * 200^200/200!", "0.0282", "2.82e-2"], ["0.0281"]),
    (RATE * exp(-RATE), ["lam e^-lam", "lam/exp(lam)"], ["e^-lam", "lam", "0.232"]),
    (sqrt(P * (1 - P)) / pi, ["sqrt(pq)/pi", "(p - p^2)^0.5/π"], ["pq/pi"]),
    (-oo, ["-infinity", "−∞", "minus infinity", r"-\infty", "-oo", -math.inf], ["infinity", "-1"]),
]  # fmt: skip


@pytest.mark.parametrize(("answer", "right", "wrong"), IRRATIONALS)
def test_answers_that_are_not_fractions(answer, right, wrong):
    asked = number(answer)
    for typed in (*right, plain(answer), tex(answer).replace(r"\mathrm", "")):
        assert check(asked, typed).correct, (typed, check(asked, typed))
    for typed in wrong:
        assert not check(asked, typed).correct, typed


def test_a_normal_table_is_as_good_as_the_exact_area():
    rng = random.Random(1)
    for _ in range(20):
        low, high = sorted(Rational(k, 37) for k in rng.sample(range(-90, 90), 2))
        areas = [f"{norm.cdf(round(float(z), 2)):.4f}" for z in (high, low)]
        asked = number(Phi(high) - Phi(low))
        assert check(asked, " - ".join(areas)).correct
        assert not check(asked, " - ".join([*areas, "0.012"])).correct


def test_a_close_wrong_method_is_still_named():
    near = Mistake(Rational(999, 1000) ** 1000, "count the trials exactly", "Use the limit.")
    asked = number(exp(-1), mistakes=[near])
    assert check(asked, "0.368").correct and check(asked, "0.3679").correct
    assert check(asked, "0.3677").mistake == check(asked, "0.999^1000").mistake == near
    assert "three significant figures" in check(asked, "0.37").message


def test_what_rests_on_a_float_is_marked_to_its_precision():
    asked = Mean(die(), math.sqrt)
    for typed in (
        "(1 + √2 + √3 + 2 + √5 + √6)/6",
        "1.805",
        "1.81",
        sum(map(math.sqrt, range(7))) / 6,
    ):
        assert check(asked, typed).correct, typed
    assert not check(asked, "1.80").correct and not check(asked, "sqrt(3.5)").correct
    assert check(Question("No six?", (5 / 6) ** 8), "(5/6)^8").correct
    assert check(Question("No match?", (364 / 365) ** 253), "(364/365)^253").correct


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("0.142857...", "1/7"),
        ("0.83…", "5/6"),
        ("0.18...", "2/11"),
        ("1 - 0.142857...", "6/7"),
        ("-0.27...", "-3/11"),
    ],
)
def test_dots_after_a_whole_period(typed, answer):
    assert check(number(answer), typed).correct
    assert not check(number("1/7"), "0.1428...").correct


@pytest.mark.parametrize(
    "typed",
    ["exp(exp(exp(99)))", "12^0.123456789", "sqrt(500!)", "exp(0.123456789 ln 12)", "ln 0", "0^-0.5", "invNorm(2)",
     "Phi(-1e99)", "e^e^e^e^e", "sqrt" * 200 + "2", "(1+1e-99)^(1e99 e)", "invNorm(1e-99)", "p^p^p^1e99"],
)  # fmt: skip
def test_wild_irrationals_get_a_reply(typed):
    assert not check(number(P * exp(-P)), typed).correct and not check(number(pi), typed).correct


def test_an_answer_is_marked_though_its_wrong_methods_are_too_slow():
    class Slow(Question):
        def mistakes(self):
            with budget(10):
                spend(11)

    asked = Slow("Heads?", "1/2")
    assert check(asked, "1/2").correct and "Not yet" in check(asked, "1/3").message


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        (1 - Phi(40), ["1 - Phi(40)", "Φ(-40)", "3.66e-350"], ["0", "1 - Phi(41)"]),
        (1 - Phi(45), ["1 - Phi(45)", "Phi(-45)"], ["1 - Phi(46)"]),
        (Phi(40), ["Phi(40)", "1 - Phi(-40)"], ["Phi(41)"]),
        (Phi(8), ["Phi(8)"], ["Phi(9)"]),
        (1 - exp(-40), ["1 - e^-40"], ["1 - e^-41"]),
        (1 - (1 - exp(-300)) ** 3, ["1 - (1 - e^-300)^3"], ["1 - (1 - e^-300)^4"]),
        (exp(-2000), ["e^-2000"], ["e^-2001"]),
        (1 - exp(-200 * RATE), ["1 - e^(-200 lam)"], ["1 - e^(-201 lam)"]),
        (0, ["ln 6 - ln 2 - ln 3", "sqrt(2)^2 - 2", "cos(pi/2)"], ["1 - Phi(40)"]),
        (1, ["sqrt(2)^2/2", "ln e"], ["1 - e^-40", "Phi(9)"]),
    ],
)
def test_irrationals_that_cancel_or_all_but_agree(answer, right, wrong):
    for typed in (*right, *wrong):
        assert check(number(answer), typed).correct == (typed in right), typed


@pytest.mark.parametrize(
    ("answer", "typed"),
    [
        (1 - Phi(Rational(3, 2)), "P(Z>1.5) = 1 - Φ(1.5) = 1 - 0.9332 = 0.0668"),
        (TAIL, "1 - Φ(7/3) ≈ 1 - Φ(2.33) = 1 - 0.9901 = 0.0099"),
        (1 - Phi(3), "1 - Φ(3) = 1 - 0.9987 = 0.0013"),
        (RAISINS, "1 - 131e^-3/8 = 1 - 0.8153 = 0.1847"),
        (sqrt(Rational(35, 12)), "√(35/12) = √2.917 = 1.708"),
        (Rational(671, 1296), "1 - (5/6)^4 = 1 - 0.482 = 0.518"),
        (Rational(671, 1296), "1 - 0.482 ≈ 671/1296"),
        (Rational(5, 16), "20/64 -> 5/16"),
    ],
)
def test_a_line_of_working_may_round_on_the_way(answer, typed):
    assert check(number(answer), typed).correct
    assert "One side" in check(number(answer), typed + " = 1 - 0.3").message


def test_a_fraction_too_long_to_type_is_marked_to_three_figures():
    birthdays = number(1 - Rational(math.perm(365, 23), 365**23))
    assert check(birthdays, "0.507") and check(birthdays, "50.73%")
    assert not check(birthdays, "0.508")
    assert "three significant figures" in check(birthdays, "0.51").message


@pytest.mark.parametrize("typed", ["1.54 x 10^-6", "1.54×10⁻⁶", r"1.54 \times 10^{-6}", "1.54e-6"])
def test_standard_form_is_a_rounded_decimal(typed):
    assert "right to 8 decimal places" in check(number("1/649740"), typed).message


def test_a_box_takes_its_own_label_even_if_that_reads_as_a_number():
    last = (blanks := Runs(3, 3, "1/3", either_face=True).blanks())[-1]
    for box, value in last.answers.items():
        assert judge_box(f"{box} = {value}", box, last, blanks), box


def test_a_wrong_method_is_known_by_what_a_normal_table_makes_of_it():
    slip = Mistake(1 - Phi(Rational(7, 6)), "leave out the half")
    assert judge("0.1210", 1 - Phi(Rational(5, 4)), [slip]).mistake == slip
    assert judge("0.1210", 1 - Phi(Rational(1174, 1000)), [slip]).correct


def test_a_fraction_in_a_power_is_asked_for_its_brackets():
    assert "e^(-1/2)" in check(number(1 - exp(-HALF)), "1-e^-1/2").message
    assert check(number(4 * exp(-2) / 3), "4e^-2/3")


def test_rounding_too_early_is_called_close():
    assert "more figures" in check(number(1 - 3 * exp(-2)), "1-3*0.135").message
    assert "more figures" not in check(number(1 - 3 * exp(-2)), "0.62").message


def test_a_decimal_is_read_back_as_a_decimal():
    assert "I read that as 0.1401," in check(number(HALF), "0.1401").message


def test_a_missing_case_of_a_poisson_sum_is_not_taken_for_a_missing_factor():
    blank, *_ = blanks = Chance(variable("N", poisson("3/2")) >= 2).blanks()
    said = judge_box("e^-1.5", [*blank.answers][0], blank, blanks).message
    assert "That is what you get if you leave out one of the cases" in said


def test_an_equation_that_a_slip_makes_true_is_right_with_a_warning():
    blank, *_ = blanks = Penney("HHH", "HTH", p="1/3").about().blanks()
    said = judge_box("1/2(x_H + x_start)", [*blank.answers][0], blank, blanks)
    assert said.correct and "weight the cases equally" in said.message
