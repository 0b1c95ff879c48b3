"""A function is given outcomes that act as it expects, or is told why its test can never pass."""

import numpy as np
import pytest
from sympy import Rational

from oddsbook import Chain, Chance, Dist, Experiment, Mean, coin, deal, die, repeat, shuffle

FACES = np.arange(1, 7)


def test_numpys_truths_add_up():
    two = Experiment(a=FACES, b=FACES / 1)
    assert Mean(two, lambda a, b: (a == 6) + (b == 6)).solve() == Rational(1, 3)
    for hand, mean in [(deal(FACES, 2), Rational(2, 3)), (repeat(FACES, 2), Rational(11, 18))]:
        assert Mean(hand, lambda h: (max(h) == 6) + (min(h) == 1)).solve() == mean
    pairs = Dist({(a, b): "1/36" for a in FACES for b in FACES})
    assert pairs.prob(lambda s: (s[0] > 3) + (s[1] > 3) == 2) == Rational(1, 4)
    game = Chain(0, lambda s: None if (s > 0) + (s > 3) else dict.fromkeys(FACES, "1/6"))
    score = Mean(game, lambda s: (s > 0) + (s > 3))
    assert score.solve() == Rational(3, 2)
    assert score.simulate(1000, seed=1).estimate == pytest.approx(1.5, abs=0.1)


def test_numpys_whole_numbers_do_not_wrap_round():
    assert Mean(Dist(np.array([100, 120], dtype="i1")), lambda x: x * x).solve() == 12200
    assert (
        Mean(Dist({k: 0.5 ** min(k, 69) for k in np.arange(1, 71)}), lambda k: 2**k).solve() == 71
    )


def test_a_short_float_of_numpys_keeps_its_meaning():
    assert Mean(Dist(np.array([0.1, 1 / 3], dtype="f4"))).solve() == Rational(13, 60)


@pytest.mark.parametrize("word", ["SUCCESS", "MISSISSIPPI", "STATISTICS"])
def test_a_rare_order_is_not_looked_for_in_a_tally(word):
    with pytest.raises(ValueError, match="order of the draws"):
        Chance(deal(word, len(word)), lambda h: "".join(h.elements()) == word).solve()


def test_nor_is_a_rare_run_within_one():
    with pytest.raises(ValueError, match="order of the draws"):
        repeat(die(), 9).prob(lambda h: list(h.elements())[:8] == [1, 3, 2, 6, 5, 4, 1, 2])


def test_an_outcome_is_never_a_list():
    with pytest.raises(ValueError, match="never a list"):
        Chance(shuffle(range(3)), lambda p: sorted(p) == p).solve()
    game = Chain((0, 0), lambda s: None if s[0] else {(1, 1): 0.5, (1, 2): 0.5})
    with pytest.raises(ValueError, match="never a list"):
        Chance(game, lambda s: s == [1, 1]).solve()
    assert Chance(shuffle(range(3)), lambda p: sorted(p) == list(p)).solve() == Rational(1, 6)


def test_a_stage_of_letters_is_never_its_word():
    with pytest.raises(ValueError, match="one letter of 'car'"):
        Chance(Experiment(f=coin(), prize="car"), lambda prize: prize == "car").solve()
    flips = Experiment(a="HT", b="HT")
    assert Chance(flips, lambda a, b: a + b == "HT").solve() == Rational(1, 4)


def test_an_event_is_worded_without_the_branches_that_python_takes():
    two = Experiment(a=die(), b=die())
    one_six = Chance(two, lambda a, b: (a == 6 or b == 6) and a != b)
    assert "(a = 6 or b = 6) and a ≠ b" in str(one_six.question())
    assert one_six.solve() == Rational(10, 36)


def test_a_tilde_still_negates_numpys_truths():
    assert Dist(FACES).map(lambda x: "low" if ~(x > 2) else "high")["low"] == Rational(1, 3)
    assert Mean(Dist(FACES), lambda k: 3 * ~(k > 4)).solve() == 2
    walk = Chain(np.int64(1), lambda s: None if ~((s > 0) & (s < 4)) else {s + 1: 0.5, s - 1: 0.5})
    assert Mean(walk).solve() == 3


def test_a_tilde_is_not_taken_for_not_otherwise():
    faces = range(1, 7)
    assert Mean(Dist(faces), lambda x: -1 if ~np.isin(x, [6]) else 5).solve() == 0
    for ask in (Chance, Mean, Dist.prob):
        with pytest.raises(ValueError, match="write `not` for `~`"):
            ask(Dist(faces), lambda k: ~(k > 4)).solve()
    assert Mean(Dist(faces), lambda k: k & ~1).solve() == Rational(0 + 2 + 2 + 4 + 4 + 6, 6)


def test_other_things_of_numpys_are_left_alone():
    assert Mean(Experiment(f=[np.add, np.multiply], a=[3]), lambda f, a: f(a, a)).solve() * 2 == 15


def test_an_order_is_never_a_word():
    with pytest.raises(ValueError, match="An order is a tuple"):
        Chance(shuffle("AABC"), lambda r: r == "ABAC").solve()


def test_sound_tests_of_words_and_tuples_are_answered():
    blood = Experiment(m=["A", "B"], c=["A", "B", "AB"])
    assert Chance(blood, lambda m, c: "AB" in (m, c)).solve() == Rational(1, 3)
    game = Chain((0, 0), lambda s: None if s[0] else {(1, 0): 1})
    assert Chance(game, lambda s: s != (1, 0)).solve() == 0
