"""Written arithmetic, labels and decimal notation."""

import random
import re

import pytest
from sympy import Rational, exp, log, oo, sqrt
from sympy.abc import x, y

from oddsbook import (
    Chain,
    Chance,
    Choose,
    Derivation,
    Equation,
    Folded,
    Mean,
    Step,
    Table,
    Text,
    Unknown,
    approx,
    binomial,
    variable,
)
from oddsbook.numbers.normal import Phi
from oddsbook.writing.labels import typeset
from oddsbook.writing.maths import (
    Applied,
    Exp,
    Factorial,
    Integral,
    Minus,
    Over,
    Plus,
    Power,
    Root,
    Times,
    plain,
)
from oddsbook.writing.notation import in_decimals
from oddsbook.writing.text import Formula
from verify import verify

HALF = Rational(1, 2)


@pytest.mark.parametrize(
    ("name", "typeset_as"),
    [
        ("Var(X − 2Y)", r"\text{Var}(X - 2Y)"),
        ("Cov(X₁, Iₖ)", r"\text{Cov}(X_{1}, I_{k})"),
        ("P(|X − Y| ≤ 1/6)", r"P(\lvert X - Y\rvert \le 1/6)"),
        ("E(XY given N ≠ 0)", r"E(XY \mid N \ne 0)"),
        ("P(X is even and Y² < √2)", r"P(X\text{ is even and }Y{}^{2} \lt \sqrt{2})"),
        ("P(car = 1, opens = 3)", r"P(\text{car = 1, opens = 3})"),
        ("P(a run given Ben's hit)", r"P(\text{a run}\mid \text{Ben's hit})"),
        ("E(gain²)", r"E(\text{gain}{}^{2})"),
        ("x[k+1]", "x_{k+1}"),
        ("x[H]", r"x_{\text{H}}"),
        ("σ", r"\sigma"),
    ],
)
def test_labels(name, typeset_as):
    assert typeset(name) == typeset_as


def test_a_label_cannot_inject_tex():
    rng = random.Random(0)
    pieces = [*"X a_^{}$%#&~|\\()[]²₁√é\n", r"\input", " given ", "word"]
    for _ in range(2000):
        label = "".join(rng.choices(pieces, k=6))
        made = typeset(rng.choice(["{}", "P({})", "x[{}]"]).format(label))
        assert not re.search(r"[$%#&~|\n]|\\input|\\[^a-z;]", made), label
        assert made.count("{") == made.count("}"), label


def test_a_formula_in_a_sentence():
    said = Text("{} or {}", Formula("X > 4"), Formula("full *house"))
    assert (
        said.render(True) == r"$X \gt 4$ or full &#42;house" and str(said) == "X > 4 or full *house"
    )


def test_negative_terms_are_taken_away():
    assert plain(Plus(1, -HALF, -x, Times(-1, 2))) == "1 - 1/2 - x + (-1) * 2"


def test_a_rounded_number_is_bracketed_as_any_other():
    long = Rational(2, 3) + Rational(1, 7**30)
    assert plain(Over(long, long)) == "0.6667 / 0.6667"
    assert plain(Minus(1, -long)) == "1 - (-0.6667)"


def _derivation(working, value):
    return Derivation([Step("Work", Equation(Unknown("E(X)"), working, value))], value)


@pytest.mark.parametrize(
    ("make", "value"),
    [
        (lambda v: Over(Times(Exp(-3), Power(3, 2)), Factorial(2)), 9 * exp(-3) / 2),
        (
            lambda v: Plus(Applied(Phi, -1), Applied(log, 4), Root(8)),
            1 - Phi(1) + 2 * log(2) + sqrt(8),
        ),
        (lambda v: Integral(Times(x, Exp(-2 * x)), x, 0, oo, v), HALF / 2),
        (lambda v: Integral(Integral(x * y, y, 0, x, x**3 / 2), x, 0, 1, v), HALF / 4),
    ],
)
def test_written_values_are_verified(make, value):
    verify(_derivation(make(value), value))
    wrong = value + Rational(1, 1000)
    with pytest.raises(AssertionError):
        verify(_derivation(make(wrong), wrong))


def test_decimal_notation():
    a, b, third = Rational(4, 5), Rational(43, 50), Rational(1, 3)
    step = Step(
        "Multiply",
        Text("It is {}, or $x = {}$.", approx(a * b), HALF),
        Equation(Unknown("x"), Times(a, b), a * b),
        Equation(Times(third, Power(a / 5, HALF)), third * 2 / 5),
        Equation(Exp(-a), exp(-a)),
        Table(["side", "chance", "as a decimal"], [["heads", HALF, "0.5"]]),
    )
    before = str(step)
    shown = in_decimals(Folded("More", step)).parts[0]
    assert str(shown).split("\n    ") == [
        "Multiply. It is 0.688, or x = 0.5.",
        "x = 0.8 * 0.86 = 0.688",
        "1/3 * 0.16^(1/2) = 2/15",
        "e^-0.8",
        "side   chance",
        "heads  0.5",
    ]
    assert str(step) == before and type(shown.equations[0].sides[-1].doit()) is Rational
    verify(Derivation([shown], a * b))


def test_an_unwieldy_fraction_is_rounded_in_the_working_but_not_in_the_question():
    asked = Chance(variable("X", binomial(15, 0.1)) <= 1)
    working, exactly = asked.explain(), Rational(68630377364883, 125000000000000)
    assert "≈ 0.549" in str(working) and "about 0.549" in str(working["answer"])
    assert str(exactly) not in str(working[:-1]) and working.answer == exactly
    assert str(exactly) in str(working["answer"])
    assert exactly in asked.blanks()[-1].answers.values()
    verify(working)
    assert "1234567/10000000" in str(Chance(variable("X", binomial(2, 0.1234567)) <= 1).question())


def test_the_last_step_states_the_exact_answer():
    weather = Chain.from_matrix([[0.9, 0.1], [0.5, 0.5]], ["sun", "rain"])
    ruin = Chain(3, lambda s: None if s in (0, 7) else {s + 1: 0.45, s - 1: 0.55})
    bets = Chain(3, lambda s: ruin.rule(s) and Choose({"bet": ruin.rule(s), "leave": {0: 1}}))
    for asked in (Chance(weather, "rain", after=7), Chance(ruin, 7), Mean(ruin), Chance(bets, 7)):
        assert asked.solve().q > 100_000 and str(asked.solve()) in str(asked.explain()["answer"])


@pytest.mark.parametrize(
    ("column", "shown"),
    [
        ("1/2 1/8 1", "0.5 0.125 1"),
        ("1/2 1/3 1", "1/2 1/3 1"),
        ("1/2 1/3 1/300001", "0.5 ≈0.3333 ≈0.000003333"),
        ("1/2 37813/80000 0", "0.5 ≈0.4727 0"),
    ],
)
def test_a_column_is_all_decimals_or_all_fractions(column, shown):
    step = Step("Look", Table(["chance"], [[Rational(c)] for c in column.split()]))
    working, last = in_decimals(Derivation([step, step])).steps
    assert str(working).replace("≈ ", "≈").split()[2:] == shown.split()
    assert "≈" not in str(last)


def test_rounded_numbers_that_nearly_cancel_are_given_more_figures():
    a, b = Rational(10**20 + 7, 9 * 10**19), Rational(10**20 + 3, 901 * 10**17)
    first, second = map(float, plain(Minus(a, b)).split(" - "))
    assert first - second == pytest.approx(float(a - b), rel=0.01)
    assert plain(Minus(a, b / 2)) == "1.111 - 0.5549"


def test_a_difference_that_loses_thousands_of_figures_is_printed():
    assert plain(Minus(1, 1 - Rational(1, 10**5000))).startswith("1 - 1")
