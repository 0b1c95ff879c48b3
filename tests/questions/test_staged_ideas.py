"""Arguments that rest on noticing something, and the near misses that they must decline."""

from itertools import combinations, product

import pytest
from sympy import Rational
from sympy.abc import p

from oddsbook import Chance, Dist, Experiment, Mean, Variance, coin, deal, die, repeat
from tests.verify import verify


def told(question):
    derivation = question.explain()
    verify(derivation)
    assert derivation.answer == question.solve()
    assert question.blanks()
    assert "$" not in str(derivation)
    return str(derivation)


@pytest.mark.parametrize("pick", [max, min])
@pytest.mark.parametrize(
    ("model", "goes"),
    [
        (repeat(die(), 3), list(product(range(1, 7), repeat=3))),
        (repeat([1, 1, 2, 5, 9], 2), list(product([1, 1, 2, 5, 9], repeat=2))),
        (deal(range(1, 20, 2), 3), list(combinations(range(1, 20, 2), 3))),
    ],
)
def test_an_extreme_is_found_from_its_bounds(pick, model, goes):
    def average(value):
        return Rational(sum(value(pick(go)) for go in goes), len(goes))

    for question, answer in [
        (Mean(model, lambda t: pick(t)), average(int)),
        (Mean(model, lambda t: 2 * pick(t) - 7), average(lambda k: 2 * k - 7)),
        (Variance(model, lambda t: pick(t)), average(lambda k: k * k) - average(int) ** 2),
        (Chance(model, lambda t: pick(t) == 5), average(lambda k: k == 5)),
    ]:
        assert "just when every one" in told(question)
        assert question.solve() == answer


def test_the_largest_of_three_dice_has_no_bare_counts():
    assert "(3/6)^3 - (2/6)^3 = 19/216" in told(Mean(repeat(die(), 3), lambda dice: max(dice)))


def test_the_smallest_of_unlike_stages():
    two = Experiment(a=die(4), b=die())
    assert "P(min(a, b) ≥ 3) = 2/4 * 4/6" in told(Chance(two, lambda a, b: min(a, b) == 3))


def test_what_is_nearly_an_extreme_is_declined():
    for question in [
        Mean(repeat(die(), 3), lambda dice: sorted(dice.elements())[1]),
        Mean(Experiment(a=die(), b=lambda a: [a, 7 - a]), lambda a, b: max(a, b)),
        Mean(repeat(die(), 2), lambda dice: max(dice), given=lambda dice: len(dice) == 2),
        Chance(Experiment(a=die(), b=die()), lambda a, b: a == 6 or b == 6),
    ]:
        assert "just when every one" not in told(question)


def coins(chance="1/2"):
    return Experiment(
        roll=die(), flips=lambda roll: repeat(coin(chance), roll), heads=lambda flips: flips["H"]
    )


def test_a_count_in_each_case():
    words = told(Variance(coins(), "heads"))
    for line in ["5 * 1/2 = 5/2", "5 * 1/2 * 1/2 = 5/4", "7/8 + 35/48 = 77/48"]:
        assert line in words
    assert "6 * p" in told(Variance(coins(p), "heads"))


def test_a_count_in_each_deal():
    hands = Experiment(n=[0, 2, 3], hand=lambda n: deal({"red": 2, "black": 3}, n))
    assert "3 * 2/5 * 3/5 * 2/4" in told(Variance(hands, lambda hand: hand["red"]))


def test_the_hidden_stage_is_updated_first():
    def toss(kind):
        return coin() if kind == "fair" else Dist(["H"])

    bag = Experiment(
        kind=["fair", "fair", "trick"], flips=lambda kind: repeat(toss(kind), 3), fourth=toss
    )
    words = told(Chance(bag, {"fourth": "H"}, given=lambda flips: flips["H"] == 3))
    assert "(1/3) / (5/12) = 4/5" in words
    assert "1/5 * 1/2 + 4/5 * 1 = 9/10" in words


def test_news_that_bears_directly_on_the_event_is_not_an_update():
    urns = Experiment(
        reds=[1, 2],
        first=lambda reds: ["red"] * reds + ["blue"],
        second=lambda reds, first: ["red"] * (reds + (first == "red")) + ["blue"],
    )
    assert "Update" not in told(Chance(urns, {"second": "red"}, given={"first": "red"}))
