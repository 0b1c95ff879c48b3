"""Floats, fractions and other kinds of outcome mean the same to every rule, solver and function."""

import enum
import math
from decimal import Decimal
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from sympy import Rational, Symbol, pi, sqrt

from oddsbook import (
    Chance,
    Count,
    Dist,
    Experiment,
    Mean,
    Variance,
    binomial,
    coin,
    deal,
    die,
    geometric,
    largest,
    repeat,
    shuffle,
    smallest,
    uniform,
    variable,
)
from tests.verify import verify


@pytest.mark.parametrize(
    "stage", [lambda a: [a * 1.1, a * 0.9], lambda a: a * 1.1, lambda a: a / 10]
)
@pytest.mark.parametrize(
    "event",
    [
        lambda a, b: b == a * 1.1,
        lambda a, b: b >= 3 * 1.1,
        lambda a, b: round(b, 1) == 0.4 or str(b) == "0.3",
        lambda a, b: {0.4: True}.get(b, False),
    ],
)
def test_a_function_sees_the_float_that_a_stage_gave(stage, event):
    cases = [(a, b) for a in range(1, 7) for b in np.atleast_1d(stage(a)).tolist()]
    by_hand = Rational(sum(event(*case) for case in cases), len(cases))
    assert Chance(Experiment(a=die(), b=stage), event).explain().answer == by_hand


def test_a_share_can_be_rounded_and_a_fraction_stays_one():
    share = variable("k", binomial(10, 0.5)) / 10
    assert Chance(share.map(lambda p: round(p, 1) == 0.4)).solve() == Rational(210, 1024)
    assert Chance(share.map(lambda p: p in {0.4, 0.6})).solve() == Rational(420, 1024)
    x = variable("x", [Fraction(1, 3), Fraction(2, 3), Fraction(1, 2)])
    assert Chance(x.map(lambda x: x == Fraction(1, 3) or x in (0.5, 0.25))).solve() == Rational(
        2, 3
    )


@pytest.mark.parametrize("tenth", [0.1, Fraction(1, 10)])
def test_a_kind_is_found_by_what_its_number_means(tenth):
    hand = variable("hand", repeat([k * tenth for k in range(1, 7)], 3))
    kept = Rational(sum(sorted(r)[1:].count(6) for r in product(range(1, 7), repeat=3)), 216)
    assert Mean(hand.highest(2)[0.6]).explain().answer == kept
    assert Chance(hand[0.3] == 1, given=hand.distinct() == 3).explain().answer == Rational(1, 2)
    assert Mean(hand[Fraction(3, 10)]).simulate(400, seed=1).estimate == pytest.approx(0.5, abs=0.2)


def test_a_shuffle_of_floats():
    purse = variable("purse", shuffle({0.05: 4, 0.1: 3, 0.25: 5}))
    assert Chance(purse[0] == 0.1).explain().answer == Rational(3, 12)
    assert Mean((purse[0] == 0.1) + (purse[1] == 0.05)).explain().answer == Rational(7, 12)
    assert Mean(purse.index(Fraction(1, 10))).explain().answer == Rational(9, 4)


def test_an_enum_and_a_numpy_truth_keep_their_meaning():
    grade = enum.IntEnum("Grade", "A B C")
    drawn = variable("grade", list(grade))
    assert Mean(drawn.map(lambda g: g.name == "A")).explain().answer == Rational(1, 3)
    assert Mean(drawn + 1).explain().answer == 3
    dice = variable("dice", repeat(die(), 3))
    assert Mean(dice.sum(lambda k: np.int64(k) > 3)).solve() == Rational(3, 2)


def test_a_word_is_one_outcome_wherever_it_is_listed():
    assert Chance(variable("blood", ["A", "B", "AB", "O"]).isin("AB")).solve() == Rational(1, 4)


def test_the_lead_of_heads_moves_in_steps_of_two():
    flips = variable("flips", repeat(coin(), 10_000))
    tie = Chance(flips["H"] == flips["T"]).approximate().solve()
    assert float(tie) == pytest.approx(math.comb(10_000, 5_000) / 2**10_000, rel=0.001)


def test_a_test_of_what_has_no_value_is_not_false():
    x = variable("x", uniform(-1, 1))
    small = x.map(lambda x: math.sqrt(x) < 0.5)
    with pytest.raises(ValueError, match="not a real number"):
        Chance(small).solve()
    assert Chance(small, given=x > 0).solve() == Rational(1, 4)


def test_a_constant_may_stand_first_in_a_formula():
    area = variable("r", uniform(0, 1)).map(lambda r: math.pi * r * r > 1)
    assert Chance(area).solve() == 1 - 1 / sqrt(pi)


def test_the_ends_of_ranges_are_argued_truly():
    x, y, z = (variable(name, range(10)) for name in "xyz")
    by_hand = sum(a + b > a * b and c > 0 for a, b, c in product(range(10), repeat=3))
    assert Count((x + y > x * y) & (z > 0)).explain().answer == by_hand
    assert Chance(smallest(variable("none", deal([-1, 1], 0))) >= 1).explain().answer == 0
    a, b = variable("A", geometric(0.5)), variable("B", geometric(0.25))
    verify(working := Mean(0.5 ** abs(a - b)).explain())
    assert "E(0.5^|A − B|) = 1\n" not in str(working)
    row = variable("r", shuffle(range(6)))
    assert "True" not in str(
        Chance(row[4] > largest(row[:4]), given=row[2] > largest(row[:2])).explain()
    )


def test_a_rule_gives_a_function_the_very_float_that_the_solver_does():
    tenths = variable("p", [k * 0.1 for k in range(1, 5)])  # of which the third is above 0.3
    roll = variable("roll", tenths.then(lambda p: die(2 if p <= 0.3 else 4)))
    assert Mean(roll).explain().answer == 2


def test_a_small_outcome_beside_a_large_float_is_kept():
    charge = Experiment(v=[1.5, 2.5], q=lambda v: [v * 1.6e-19, v * 3.2e-19])
    assert Chance(charge, lambda q: q > 0).solve() == 1
    assert Mean(Experiment(a=[6.02e23, 1.5], b=lambda a: [1.5, 2.5]), "b").solve() == 2


def test_a_stage_that_gives_floats_still_does_where_they_are_whole():
    halves = Experiment(x=die(), p=lambda x: x / 2, price=lambda p: [f"£{p}"])
    assert [*halves["price"]][:2] == ["£0.5", "£1.0"]


def test_what_rounding_leaves_of_a_difference_is_not_an_exact_answer():
    assert Mean(Dist([90, 110]), lambda s: max(s * 1.1 - 99, 0)).solve() == 11
    assert Mean(Dist([100000.10, 100000.35]), lambda s: s - 100000).solve() == Rational(9, 40)


def test_rounding_is_not_taken_for_a_dependence_on_order():
    years = repeat([1.07, 0.95], 6)
    assert float(Mean(years, lambda h: 100 * math.prod(h.elements())).solve()) == pytest.approx(
        100 * 1.01**6
    )
    changes = repeat([0.1, 0.2, -0.3], 3)
    assert float(Mean(changes, lambda h: sum([*h.elements()])).solve()) == pytest.approx(0)


def test_a_value_may_be_a_decimal_or_a_number_in_quotes():
    prices = Dist([Decimal("0.10"), Decimal("0.25")])
    assert Mean(prices).explain().answer == Rational(7, 40)
    assert Mean(prices, lambda x: x * Decimal("1.2")).explain().answer == Rational(21, 100)
    assert Mean(die(), lambda n: "1/2" if n > 3 else "10%").explain().answer == Rational(3, 10)
    coins = Experiment(p=["25%", "50%"], flips=lambda p: repeat(coin(p), 3))
    assert Mean(coins, "p", given={"flips": {"H": 3}}).explain().answer == Rational(17, 36)


def test_outcomes_that_only_rounding_tells_apart_cannot_settle_an_event():
    place = variable("x0", [0])
    for k in range(6):
        place = variable(f"x{k + 1}", place.then(lambda x: [x + 0.1, x - 0.1]))
    with pytest.raises(ValueError, match="Rounding has made"):
        Chance(place == 0)
    assert Chance(place > 0.1).solve() == Rational(1 + 6 + 15, 64)


def test_a_rule_gives_a_function_each_outcome_as_its_law_has_it():
    assert Mean(Dist([1.0, 2.0, 4.0]), lambda x: np.reciprocal(x)).explain().answer == Rational(
        7, 12
    )
    assert Mean(Dist(np.array([1.5, 2, 3])), lambda x: np.round(x)).explain().answer == Rational(
        7, 3
    )
    halved = Experiment(a=die(100), b=die(100), x=lambda a, b: a * b / 2)
    assert Chance(halved, lambda x: x.is_integer()).solve() == Rational(3, 4)
    grown = Experiment(a=[100, 110], c=lambda a: [a * 1.1])
    assert Mean(grown, lambda c: 5 if c > 110.0 else c).explain().answer == 5  # as in Python


def test_a_stage_that_averages_is_still_taken_part_by_part():
    working = Variance(Experiment(a=die(), b=die(), m=lambda a, b: (a + b) / 2), "m").explain()
    assert (working.answer, "cases" in working.names) == (Rational(35, 24), False)


def test_prices_stay_decimals_in_a_table():
    assert "1999" not in str(Mean(Dist({19.99: 0.5, 24.99: 0.5})).explain())


STAGES = [
    lambda n: 1000 * 1.05**n,
    lambda n: n**0.5,
    lambda n: n / 10,
    lambda n: n if n > 2 else n * 1.5,
    lambda n: [50 * n, 50 * n * 1.1],
]


@pytest.mark.parametrize("stage", STAGES)
def test_every_later_function_is_given_what_a_stage_really_gave(stage):
    gives = {n: x if isinstance(x := stage(n), list) else [x] for n in range(1, 12)}
    shown = {n: [*map(repr, each)] for n, each in gives.items()}
    model = Experiment(n=die(11), x=stage, seen=lambda n, x: [repr(x) in shown[n]])
    assert Chance(model, lambda n, x: x in gives[n]).explain().answer == 1
    assert model["seen"] == {True: 1}
    assert set(model["x"]) == {x for each in gives.values() for x in each}


def test_a_stage_too_large_to_list_still_gives_floats():
    model = Experiment(flips=repeat(coin(), 1000), x=lambda flips: flips["H"] / 1000)
    by_formula = ((1 + math.exp(1 / 1000)) / 2) ** 1000
    assert float(Mean(model, lambda x: np.exp(x)).solve()) == pytest.approx(by_formula)


def test_sizes_far_apart_are_not_taken_for_rounding():
    assert Variance(die(3), lambda n: 1e10 + (1 if n * 0.1 <= 0.3 else 0)).solve() == Rational(2, 9)
    likely = Experiment(p=[0, 0.1, 0.5, 1], fit=lambda p: [p**20 * (1 - p)])
    assert Chance(likely, lambda fit: fit > 0).solve() == Rational(1, 2)
    with pytest.raises(ValueError, match="repeats count"):
        Mean(repeat([1.6e-19, 3.2e-19], 3), lambda h: sum(h)).solve()


def test_a_stage_is_asked_about_by_its_float_or_by_what_that_means():
    model = Experiment(n=die(10), x=lambda n: 1000 * 1.05**n)
    assert Mean(model, "n", given={"x": 1000 * 1.05**9}).explain().answer == 9
    assert Chance(model, {"x": 1102.5}).explain().answer == Rational(1, 10)


def test_a_fraction_that_a_stage_passes_on_still_reads_as_one():
    model = Experiment(p=[Fraction(1, 3)], q=lambda p: [p, 2 * p])
    assert repr(model["q"]) == "Dist({Fraction(1, 3): 1/2, Fraction(2, 3): 1/2})"


def test_a_symbol_that_a_function_only_reaches_does_not_stop_a_simulation():
    t = Symbol("t")
    slope = variable("k", die()).map(lambda k: (t**k).diff(t).subs(t, 1))
    assert Mean(slope).simulate(200, seed=1).estimate == pytest.approx(3.5, abs=0.4)


@pytest.mark.parametrize(
    "prize",
    [
        lambda p: {0.4: 1}.get(p, 0),
        lambda p: {0.4: 1, 0.7: 0}.get(p, 0),
        lambda p: {0.8: 1}.get(2 * p, 0),
        lambda p: len({p, 0.4}) == 1,
    ],
)
def test_a_table_of_floats_finds_a_share(prize):
    assert Mean((variable("X", die()) / 10).map(prize)).solve() == Rational(1, 6)


@pytest.mark.parametrize(
    "ask",
    [
        lambda: largest(variable("r", repeat(["5%", "10%"], 3))),
        lambda: variable("r", repeat(["2", "10"], 3)).lowest(2),
        lambda: variable("R", ["5%", "10%"]) > "5%",
        lambda: variable("R", ["5%", "10%"]) == 0.05,
        lambda: variable("p", ["1/2", "1/4"]) == 1 / 2,
        lambda: variable("A", ["9", "10"]) < variable("B", ["9", "10"]),
        lambda: variable("size", ["low", "medium", "high"]) >= "medium",
        lambda: variable("risk", ["low risk", "high risk"]) > "low risk",
        lambda: variable("bus", ["9:00", "10:15"]) < "10:00",
        lambda: variable("price", ["$5", "$10"]) > "$5",
    ],
)
def test_text_is_not_taken_for_a_size(ask):
    with pytest.raises(ValueError, match=r"order of size|ask for '"):
        ask()


def test_names_and_letters_have_their_alphabetical_order():
    row = variable("row", shuffle(["Ann", "Bob", "Cy"]))
    assert Chance(row[0] < row[1]).solve() == Rational(1, 2)
    assert Chance(variable("grade", "ABCD") < "C").solve() == Rational(1, 2)
    as_python = Mean(repeat(["5%", "10%"], 3), lambda r: max(r.elements()))
    assert as_python.explain().answer == Rational(7, 8) / 20 + Rational(1, 8) / 10


def test_floats_that_mean_one_number_are_one_outcome():
    tenths = [0, 0.1, 0.2, 0.3]
    laws = [
        Experiment(a=tenths, b=tenths, t=lambda a, b: a + b)["t"],
        Dist(tenths).then(lambda a: Dist(tenths).map(lambda b: a + b)),
        Dist(product(tenths, tenths, [0])).map(sum),
    ]
    assert [(law[0.3], len(law)) for law in laws] == [(Rational(1, 4), 7)] * 3
    assert len(Dist([0, 1]).map(lambda n: 1e15 + n)) == 2


def test_a_set_of_sympys_fractions_finds_such_an_outcome():
    shares = Dist([Rational(1, 3), Rational(2, 3)])
    assert Chance(shares, lambda p: p in {Rational(1, 3)}).explain().answer == Rational(1, 2)


def test_a_float_is_not_tried_where_the_fraction_has_no_value():
    with pytest.raises(ValueError, match="ZeroDivisionError"):
        Mean((variable("X", die()) / 6).map(lambda p: 1 / (1 - p - 1 / 3))).solve()


def test_text_that_sorts_as_it_should_can_be_ranked():
    digits = variable("d", repeat("123456", 2))
    assert Mean(largest(digits)).solve() == Rational(161, 36)
    assert Chance(variable("bus", ["08:15", "08:45"]) < "08:30").solve() == Rational(1, 2)
    assert Chance(variable("level", ["A1", "A2", "B1", "B2"]) >= "B1").solve() == Rational(1, 2)
    assert Chance(variable("p", ["0.25", "0.5", "0.75"]) > "0.5").solve() == Rational(1, 3)
    numbers = shuffle([str(n) for n in range(1, 13)])
    assert Chance(numbers, lambda r: r[0] < r[1] < r[2]).solve() == Rational(1, 6)


@pytest.mark.parametrize("f", [np.sqrt, lambda s: len(f"{s:.0%}"), lambda s: np.round(s, 1)])
def test_a_function_that_cannot_take_a_fraction_is_given_a_float(f):
    mean = Mean((variable("K", die(10)) / 10).map(f)).explain().answer
    assert float(mean) == pytest.approx(sum(f(k / 10) for k in range(1, 11)) / 10)


def test_a_share_that_a_later_stage_takes_has_one_name_and_is_defined():
    model = Experiment(k=[1, 2, 3], p=lambda k: k / 4, f=lambda p: coin(p))
    for asked in Chance(model, {"p": 0.25}, given={"f": "H"}), Chance(model, {"f": "H"}):
        assert "Write p for k/4." in str(asked.question())
        assert "₂" not in str(asked.explain()) and "function" not in str(asked.explain())
