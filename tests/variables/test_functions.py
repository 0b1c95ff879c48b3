"""Functions as students write them get the answer of plain enumeration, traced or not."""

import math
from collections import Counter
from fractions import Fraction
from itertools import combinations, product
from random import Random

import pytest
from sympy import Rational

from oddsbook import (
    Chance,
    Experiment,
    Mean,
    Variance,
    binomial,
    coin,
    deal,
    die,
    geometric,
    largest,
    poisson,
    repeat,
    shuffle,
    uniform,
    variable,
)
from oddsbook.solve.variables import tracing

BONUS = {(6, 6, 6): 216}
PIECES = [
    "{a} + {b}",
    "{a} * {b} - {k}",
    "max({a}, {b})",
    "min([{a}, {b}, {k}])",
    "abs({a} - {b})",
    "({a} if {b} > {k} else -{k})",
    "({a} > {k} and {b})",
    "({a} == {k} or {b} % 2)",
    "(not {a} - {k})",
    "({a} is {b})",
    "({a} in [1, {k}])",
    "({a} in {{1, {k}}})",
    "(({a}, {b}) == ({k}, {k}))",
    "({k} < {a} <= {b})",
    "sorted([{a}, {b}, {k}])[1]",
    "len({{{a}, {b}}})",
    "len(str({a}))",
    "isinstance({a}, int)",
    "{{1: 5, 2: -1}}.get({a}, 0)",
    "guarded({a}, {b})",
    "sum(x > {k} for x in ({a}, {b}))",
    "all(x > {k} for x in ({a}, {b}))",
    "any([{a} == {k}, {b} - 1])",
    "int({a} / 2)",
    "round({a} * 0.5 + 0.25)",
    "({a} * 0.1 == 0.3)",
    "math.comb(4, abs({a}) % 4)",
    "({a} // {k})",
]


def guarded(a, b):
    try:
        return {(1, 1): 9}[a, b] + 12 // (a - 2)
    except (KeyError, TypeError, ZeroDivisionError):
        return 1


def written(rng, names, depth):
    if not depth:
        return rng.choice(names)
    a, b = (f"({written(rng, names, rng.randrange(depth))})" for _ in range(2))
    return rng.choice(PIECES).format(a=a, b=b, k=rng.randint(1, 3))


def average(values):
    values = [Fraction(value) for value in values]
    return Rational(sum(values) / len(values))


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize("seed", range(150))
def test_a_function_of_stages(seed):
    f = eval("lambda a, b, c: " + written(Random(seed), "abc", 3), globals())
    dice, rolls = (
        Experiment(a=die(4), b=die(4), c=die(3)),
        [*product(range(1, 5), range(1, 5), range(1, 4))],
    )
    assert Mean(dice, f).solve() == average(f(*roll) for roll in rolls)
    assert Chance(dice, f).explain().answer == average(bool(f(*roll)) for roll in rolls)


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize("seed", range(100))
def test_a_function_of_a_tally(seed):
    reads = ["t[1]", "t[2]", "len(t)", "max(t)", "(3 in t)", "sum(t.elements())", "max(t.values())"]
    f = eval("lambda t: " + written(Random(seed), reads, 2), globals())
    things = [1, 1, 2, 2, 2, 3, 4]
    assert Mean(deal(things, 3), f).explain().answer == average(
        f(Counter(h)) for h in combinations(things, 3)
    )


def test_a_branch_inside_try_is_not_missed():
    def score(a, b, c):
        try:
            return a + b + c + BONUS[a, b, c]
        except Exception:
            return a + b + c

    assert Mean(Experiment(a=die(), b=die(), c=die()), score).solve() == Rational(23, 2)


def test_what_is_too_large_to_confirm_is_trusted_only_if_it_cannot_tell():
    dice = Experiment(**{f"d{i}": die() for i in range(30)})
    assert Mean(dice, lambda **d: sum(d.values())).solve() == 105
    with pytest.raises(ValueError, match="too many cases"):
        Mean(dice, lambda **d: sum(d.values()) + (d["d0"] is d["d1"])).solve()


def test_a_loop_over_a_tally_s_items_counts_only_the_kinds_that_came_up():
    pairs = Mean(deal({"red": 26, "black": 26}, 7), lambda h: sum(n - 1 for _, n in h.items()))
    assert pairs.solve() == Rational(28020, 5593)


def test_each_question_keeps_the_number_that_its_function_saw():
    dice = Experiment(a=die(), b=die())
    seven = [Chance(dice, lambda a, b: a + b == k) for k in range(2, 13)][5]  # noqa: B023
    assert "a + b = 7 is 1/6" in str(seven.headline())


def test_a_sum_of_events_is_found_without_listing_the_tallies():
    colours = "abcdefg"
    seen = Mean(
        deal(dict.fromkeys(colours, 10), 20), lambda hand: sum(hand[c] > 0 for c in colours)
    )
    assert seen.solve() == 7 * (1 - Rational(math.comb(60, 20), math.comb(70, 20)))
    assert "One indicator each" in str(seen.explain())


def test_a_stage_that_gives_a_tuple_is_refused():
    with pytest.raises(ValueError, match=r"return \[\(1, 1\)\]"):
        Experiment(a=die(), b=die(), pair=lambda a, b: (a, b))


def test_an_urn_may_lack_a_kind():
    urns = Experiment(
        urn=[0, 1], h=lambda urn: deal({"male": 2, **({"female": 2} if urn else {})}, 2)
    )
    assert Mean(urns, lambda h: h["female"]).solve() == Rational(1, 2)


def test_the_question_states_every_case_of_a_stage_that_reads_a_tally():
    game = Experiment(flips=repeat(coin(), 2), roll=lambda flips: die(1 + flips["H"]))
    assert Variance(game, "roll").solve() == Rational(5, 12)
    assert "depends on flips" in str(Variance(game, "roll").question())


ENDLESS, EVEN = variable("N", poisson(3)), variable("U", uniform(0, 1))
TENTHS = variable("p", [0.1, 0.2])


@pytest.mark.parametrize(
    ("stages", "mean"),
    [
        ((geometric("1/2"), lambda n: [9] if n == 1 else [1]), 5),
        ((geometric("1/2"), lambda n: [1] if n % 2 else [0]), 2 / 3),
        ((poisson(3), lambda n: poisson(5) if n else [0]), 5 - 5 * math.exp(-3)),
        ((poisson(3), lambda n: binomial(n, "1/2")), 3 / 2),
        ((uniform(0, 2), lambda n: die() if n // 1 == 0 else die(4)), 3),
        ((uniform(0, 2), lambda n: uniform(0, n)), 1 / 2),
    ],
)
def test_a_stage_after_an_unlisted_one_takes_each_of_its_branches(stages, mean):
    first, later = stages
    by_then = variable("k", variable("n", first).then(later))
    for question in Mean(Experiment(n=first, k=later), "k"), Mean(by_then):
        assert float(question.explain().answer) == pytest.approx(mean)


@pytest.mark.parametrize(
    "law",
    [
        ENDLESS.then(lambda n: poisson({0: 1}.get(n, 2))),
        ENDLESS.then(lambda n: binomial(n, "1/2") if n else [7]),
        (2 * EVEN).then(lambda p: binomial(2, p)),
    ],
)
def test_a_stage_that_cannot_be_followed_or_leaves_its_range_is_refused(law):
    with pytest.raises(ValueError, match=r"simulate|no law"):
        Mean(variable("k", law)).solve()


def test_a_law_with_a_variable_in_it_is_never_an_outcome():
    with pytest.raises(ValueError, match="drawn first"):
        variable("L", TENTHS.then(lambda p: binomial(ENDLESS, p)))


@pytest.mark.parametrize(
    ("value", "mean"),
    [
        ((EVEN > 0.25).map(lambda above: 4 if above else 0), 3),
        ((EVEN > 0.25).map({True: 4, False: 0}), 3),
        (largest(EVEN - 0.75, 0).map(lambda excess: 8 if excess else 0), 2),
        ((4 * EVEN // 1).map(lambda k: {0: 8}.get(k, 0)), 2),
        (TENTHS.map(lambda p: 6 * (p == 0.1)), 3),
        (variable("L", TENTHS.then({0.1: [1], 0.2: [3]})), 2),
    ],
)
def test_a_function_sees_a_value_as_it_would_in_play(value, mean):
    assert Mean(value).solve() == Mean(value).explain().answer == mean


PAIRS = list(product(range(1, 7), repeat=2))
SETS = [frozenset(some) for size in range(9) for some in combinations(range(8), size)]
MAXIMA = Counter(map(max, PAIRS))


@pytest.mark.parametrize(
    ("model", "event", "chance"),
    [
        (shuffle(range(8)), lambda r: r[0] == max(r), Rational(1, 8)),
        (
            shuffle(PAIRS[:8]),
            lambda r: max(r, key=lambda c: 6 * c[0] + c[1]) == r[0],
            Rational(1, 8),
        ),
        (repeat("ab", 300), lambda h: max(h) == "b", 1),
        (Experiment(a=SETS, b=SETS), lambda a, b: not a <= b, 1 - Rational(3, 4) ** 8),
        (Experiment(a=die(300), b=die(300)), lambda a, b: "1" * a == "11" and b > 0, 1 / 300),
        (shuffle(range(20)), lambda r: r[:2] == (0, 1), Rational(1, 20 * 19)),
        (Experiment(a=repeat(coin(), 99), b=repeat(coin(), 99)), lambda a, b: set(a) == set(b), 1),
        (
            Experiment(a=PAIRS, b=PAIRS, c=PAIRS),
            lambda a, b, c: max(a) > max(b) and max(a) > max(c),
            sum(n * (k - 1) ** 4 for k, n in MAXIMA.items()) / 36**3,
        ),
    ],
)
def test_a_trace_too_long_to_confirm_means_what_python_does(model, event, chance):
    assert float(Chance(model, event).solve()) == pytest.approx(float(chance))


def test_one_outcome_does_not_stand_for_unlike_ones():
    with pytest.raises(ValueError, match="simulate"):
        Mean(Experiment(a=[(1,), (1, 2)], n=poisson(2)), lambda a, n: len(a) + n).solve()
    assert Mean(Experiment(a=[1, None], n=poisson(2)), lambda a, n: n if a else 0).solve() == 1


def test_a_stage_that_may_give_nothing_is_tested_as_python_does():
    game = Experiment(a=die(), prize=lambda a: [100] if a == 1 else [None], n=poisson(2))
    assert Mean(game, lambda prize, n: n if prize else 0).solve() == Rational(2, 6)


def test_the_largest_of_a_tuple_is_that_of_its_parts():
    assert Chance(largest(variable("pair", PAIRS)) == 6).solve() == Rational(MAXIMA[6], 36)


POINTS = {"A": 4, "K": 3, "Q": 2, "J": 1}
OVER_A_TALLY = [
    lambda t: sum(k * v for k, v in t.items()),
    lambda t: sum(v for k, v in t.items() if k > 4),
    lambda t: sum(k / 2 for k in t.elements()),
    lambda t: sum(k > 2 for k in t.elements()) + t.get(6, 0),
    lambda t: sum(n - 1 for n in t.values()),
    lambda t: sum(k * n * n for k, n in t.items()),
    lambda t: sum(t.keys()) + len(t.items()),
    lambda t: sum((k * t[1] for k in t.elements()), 3),
]


@pytest.mark.parametrize("value", OVER_A_TALLY)
def test_a_sum_over_a_tally_is_traced_soundly(value, monkeypatch):
    monkeypatch.setattr(tracing, "CONFIRMING", 0)  # so that a small model is trusted too
    values = [Fraction(value(Counter(roll))) for roll in product(range(1, 7), repeat=4)]
    assert Mean(repeat(die(), 4), value).solve() == Rational(sum(values) / len(values))


@pytest.mark.parametrize(
    ("model", "value", "mean"),
    [
        (repeat(die(), 100), OVER_A_TALLY[0], 350),
        (repeat([0, 250.5, 1999.99], 3000), OVER_A_TALLY[0], 2_250_490),
        (repeat(die(), 90), OVER_A_TALLY[1], 30),
        (repeat(die(), 100), OVER_A_TALLY[2], 175),
        (
            deal(dict.fromkeys("A23456789TJQK", 4), 13),
            lambda hand: sum(POINTS.get(rank, 0) * n for rank, n in hand.items()),
            10,
        ),
        (
            Experiment(a=die(199), b=die(199), c=die(199)),
            lambda a, b, c: math.prod([a, b, c]),
            100**3,
        ),
    ],
)
def test_a_sum_or_product_over_too_many_outcomes_to_list(model, value, mean):
    assert Mean(model, value).explain().answer == mean


def total_when_stopped(a, b, c):
    so_far = 0
    any((so_far := so_far + roll) == 1 for roll in (a, b, c))
    return so_far


def rolls_looked_at(a, b, c):
    seen = []
    all(seen.append(1) or roll < 30 for roll in (a, b, c))
    return len(seen)


def left_after_a_high_roll(a, b, c):
    rolls = (roll for roll in (a, b, c))
    any(roll > 30 for roll in rolls)
    return sum(rolls)


@pytest.mark.parametrize(
    "value",
    [
        total_when_stopped,
        rolls_looked_at,
        left_after_a_high_roll,
        lambda a, b, c: (a * 0.1 + b * 0.2 == (a + 2 * b) / 10) + c,
    ],
)
def test_a_long_trace_stops_early_and_rounds_where_python_does(value, monkeypatch):
    monkeypatch.setattr(tracing, "CONFIRMING", 0)
    values = [value(*roll) for roll in product(range(1, 61), range(1, 61), range(1, 3))]
    model = Experiment(a=die(60), b=die(60), c=die(2))
    assert Mean(model, value).solve() == Rational(sum(values), len(values))


SHARE = Experiment(k=binomial(10, 0.5), share=lambda k: k / 10)


@pytest.mark.parametrize(
    ("event", "heads"),
    [
        (lambda share: 0.4 <= share <= 0.6, [4, 5, 6]),
        (lambda share: share >= 0.8, [8, 9, 10]),
        (lambda share: share in {0.4, 0.6}, [4, 6]),
        (lambda share: math.sqrt(share) >= 0 and 2 * share <= 0.6, [0, 1, 2, 3]),
        (lambda share, k: share == k / 10, range(11)),
    ],
)
def test_a_share_that_was_worked_out_meets_a_float_as_it_is_meant(event, heads):
    assert Chance(SHARE, event).solve() == Rational(sum(math.comb(10, k) for k in heads), 1024)


def test_a_function_of_a_share_keeps_it_exact():
    share = variable("k", binomial(10, 0.5)) / 10
    assert Chance(share.map(lambda x: 0.4 <= x <= 0.6)).solve() == Rational(21, 32)
    assert Chance(share.map(lambda x: x == Fraction(3, 10))).solve() == Rational(120, 1024)
    assert Mean(share.map(lambda x: x**9 / 7919)).solve() == Mean(share**9 / 7919).solve()


@pytest.mark.parametrize("slip", [lambda n: n == 5 or 6, lambda n: n > 2 and (n == 5 or 6)])
def test_a_number_after_or_is_refused(slip):
    with pytest.raises(ValueError, match="always true"):
        Chance(die(), slip)


def test_a_tallys_total_is_traced():
    assert Mean(repeat(die(), 100), lambda d: sum(d.elements()) / d.total()).solve() * 2 == 7


def test_two_tallies_have_no_order():
    a, b = (variable(name, repeat(die(), 2)).highest(1) for name in "ab")
    with pytest.raises(ValueError, match="plain numbers"):
        Chance(a >= b).solve()


def test_a_question_says_what_the_points_are():
    hand = variable("hand", deal({"ace": 4, "king": 4, "other": 44}, 5))
    words = str(Mean(hand.sum({"ace": 4, "king": 3}) - hand.sum({"other": 1})).question())
    assert "4 for ace and 3 for king, and 0 otherwise" in words and "1 for other" in words
    assert "for the total points" not in words


def test_a_number_after_or_is_allowed_in_arithmetic():
    assert Chance(die(), lambda n: (n > 4 or -1) * n > 0).solve() == Rational(1, 3)
