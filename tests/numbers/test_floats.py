"""Floats from real arithmetic, against the fractions that they came from."""

import math
import pickle
import random
from fractions import Fraction

import numpy as np
import pytest
from sympy import Integer, Rational, Symbol, sqrt

from oddsbook import Chain, Dist, Mean, Truel, approx, coin, die, exact
from oddsbook.numbers.floats import Inexact
from oddsbook.numbers.ring import same, tidy


def binomial(n, p):
    return {k: math.comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(n + 1)}


def test_short_arithmetic_means_its_fraction():
    rng = random.Random(0)
    for _ in range(300):
        a, b = (
            Fraction(rng.randint(1, q - 1), q) for q in rng.choices([2, 3, 6, 7, 10, 13, 100], k=2)
        )
        n = rng.randint(1, 4)
        for f in (lambda a, b: a * b, lambda a, b: a / (a + b), lambda a, b, n=n: 1 - a**n):
            assert exact(f(float(a), float(b))) == f(a, b)
    for top, bottom, n in [(1, 4, 12), (5, 6, 8), (1, 2, 100), (1, 6, 20), (35, 36, 5)]:
        assert exact((top / bottom) ** n) == Rational(top, bottom) ** n
    assert exact(80 / 903) == Rational(80, 903) and exact(1 - 0.5**24) == 1 - Rational(1, 2**24)


def worked_out(rng, depth):
    """A chance by random arithmetic: in fractions, and the same in floats."""
    if depth == 0:
        bottom = rng.choice([2, 3, 4, 5, 6, 7, 10, 12, 13, 36, 52, 100, 365])
        chance = Fraction(rng.randint(1, bottom - 1), bottom)
        return chance, float(chance)
    first, second = worked_out(rng, depth - 1), worked_out(rng, rng.randrange(depth))
    n = rng.randint(2, 8)
    operation = rng.choice(
        [
            lambda a, b: a * b,
            lambda a, b: 1 - a,
            lambda a, b: a / (a + b),
            lambda a, b: a**n,
            lambda a, b: (a + b) / 2,
            lambda a, b: a + b - a * b,
        ]
    )
    return tuple(map(operation, first, second))


def test_a_float_from_any_arithmetic_is_its_fraction_or_keeps_its_value():
    rng, found = random.Random(1), 0
    for _ in range(2000):
        true, rounded = worked_out(rng, rng.randint(1, 3))
        read = exact(rounded)
        found += read == true
        if isinstance(read, Inexact):
            assert float(read) == rounded
        else:  # a simpler fraction may be taken for it only where floats cannot tell them apart
            assert abs(read / Rational(true) - 1) < 1e-12, (true, read)
    assert found > 1500


def test_what_a_subtraction_leaves_is_not_a_binary_fraction():
    for n in range(80, 120):
        assert isinstance(exact(1 - (1 - (5 / 6) ** n)), Inexact)
    assert exact(math.comb(30, 15) / 2**30) == Rational(math.comb(30, 15), 2**30)


def test_a_truel_in_floats_is_in_decimals():
    game = Truel({"A": 1 / math.e, "B": 0.8, "C": 1})
    (chances,) = game.equilibria().values()
    assert chances == game.solve() and all(isinstance(c, Inexact) for c in chances.values())


def test_no_other_float_is_passed_off_as_exact():
    rng = random.Random(0)
    roots = [math.sqrt(n) for n in range(200) if math.isqrt(n) ** 2 != n]
    for value in [
        *roots,
        *(rng.random() ** 9 for _ in range(200)),
        math.pi,
        math.exp(-200),
        0.5 + 1e-13,
    ]:
        assert isinstance(exact(value), Inexact) and float(exact(value)) == value


@pytest.mark.parametrize("p", ["1/4", "1/6", "3/10", "1/2", "99/100"])
def test_a_float_binomial_keeps_every_chance(p):
    p = Fraction(p)
    assert Dist(binomial(4, float(p))) == binomial(4, p)
    for n in (12, 24, 55, 100):
        law, true = Dist(binomial(n, float(p))), binomial(n, p)
        assert sum(law.values()) == 1
        assert all(abs(law[k] / Rational(true[k]) - 1) < 1e-12 for k in true)
    assert Dist(binomial(12, 0.25))[12] == Rational(1, 4**12)


@pytest.mark.parametrize(
    "rare", [0.5**24, 0.5**53, 0.5**70, 1e-300, math.exp(-40), np.float32(1e-9)]
)
def test_a_rare_move_is_kept(rare):
    wait = Chain(0, lambda s: None if s else {0: 1 - rare, 1: rare})
    assert wait.solve() == {1: 1}
    assert float(wait.expected_steps()) == pytest.approx(1 / float(rare))


def test_what_rests_on_a_float_is_a_decimal():
    mean = Mean(die(), math.sqrt).solve()
    assert str(approx(mean)) == "about 1.805" and str(mean) == "1.80530368170416"
    assert same(mean, sum(map(sqrt, range(1, 7))) / 6) and not same(mean, Rational(1805, 1000))
    p = exact(1 / math.e)
    flips = Chain(0, lambda s: None if s else coin(p).map(lambda face: int(face == "H")))
    results = [Integer(2) * p, 1 - p, p**2, Rational(1, 3) / p, flips.expected_steps()]
    assert all(isinstance(result, Inexact) for result in results)
    assert pickle.loads(pickle.dumps(p)) == p and p - p == 0


def test_a_speck_from_rounding_is_not_passed_off_as_exact():
    speck = Mean(Dist([100]), lambda s: s * 1.1 - 110).solve()
    assert isinstance(speck, Inexact) and float(speck) == 100 * 1.1 - 110


def test_a_formula_with_several_huge_factors_is_tidied():
    p = Symbol("p")
    formula = (3**50 * p + 7**40) * (5**40 * p + 1)
    assert tidy(formula.expand()).expand() == formula.expand()
