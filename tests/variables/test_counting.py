"""The counting arguments against plain enumeration, each beside a near miss that it must decline."""

import operator
from collections import Counter
from functools import reduce
from itertools import combinations, permutations, product
from math import comb, factorial, prod
from operator import and_

import numpy as np
import pytest
from sympy import Rational

from oddsbook import (
    Chance,
    Count,
    Covariance,
    Experiment,
    Mean,
    Variance,
    binomial,
    deal,
    die,
    geometric,
    largest,
    poisson,
    repeat,
    shuffle,
    smallest,
    variable,
)
from tests.verify import verify

CARDS = list(product("A23456789TJQK", "SHDC"))


def argued(question, truths):
    """The derivation's text, once its answer is found to be the share of these that are true."""
    truths = list(truths)
    working = question.explain()
    assert working.answer == Rational(sum(truths), len(truths))
    verify(working)
    return str(working)


def dice(n, faces=6):
    return [variable(name, die(faces)) for name in "ABCDEF"[:n]]


def rolls(n, faces=6):
    return product(range(1, faces + 1), repeat=n)


@pytest.mark.parametrize("compare", [operator.eq, operator.le, operator.gt, operator.ge])
@pytest.mark.parametrize(("n", "faces"), [(4, 6), (4, 4), (5, 3)])
def test_a_total_of_dice_is_counted_by_stars_and_bars(compare, n, faces):
    total = variable("dice", repeat(die(faces), n)).sum()
    for bound in range(n + 1, n * faces):
        truths = (compare(sum(roll), bound) for roll in rolls(n, faces))
        assert "stars" in argued(Chance(compare(total, bound)), truths)


def test_stars_and_bars_needs_faces_without_gaps_and_one_run_of_totals():
    total = variable("dice", repeat([1, 2, 4], 4)).sum()
    truths = (sum(roll) == 9 for roll in product([1, 2, 4], repeat=4))
    assert "stars" not in argued(Chance(total == 9), truths)
    total = variable("dice", repeat(die(), 4)).sum()
    truths = (sum(roll) in (6, 9) for roll in rolls(4))
    assert "stars" not in argued(Chance(total.isin([6, 9])), truths)


@pytest.mark.parametrize("modulus", [2, 3, 4, 5, 6])
def test_the_last_die_decides_a_remainder_just_when_its_faces_cover_each_equally(modulus):
    truths = (sum(roll) % modulus == 0 for roll in rolls(4))
    text = argued(Chance(sum(dice(4)) % modulus == 0), truths)
    assert ("The last one decides" in text) == (6 % modulus == 0)


@pytest.mark.parametrize(
    ("event", "words"),
    [
        (lambda a, b, c: (a < b) & (b < c), "C(6, 3) = 20"),
        (lambda a, b, c: (a < b) & (b <= c), "Sort the outcomes"),
        (lambda a, b, c: a * b * c % 2 == 0, "216 - 3 * 3 * 3"),
        (lambda a, b, c: a * b * c == 90, "{3, 5, 6}, in any order"),
        (lambda a, b, c: a * b * c == 12, "6 + 6 + 3"),
        (lambda a, b, c: a * b == 2 * c + 9, "(3, 5, 3)"),
    ],
)
def test_a_list_of_outcomes_is_told_by_its_structure(event, words):
    assert words in argued(Chance(event(*dice(3))), (event(*roll) for roll in rolls(3)))


def test_things_that_sit_together_are_a_block_that_slides():
    row = variable("row", shuffle(range(7)))
    places = [row.index(k) for k in range(3)]
    orders = ([order.index(k) for k in range(3)] for order in permutations(range(7)))
    truths = (max(each) - min(each) == 2 for each in orders)
    assert "(6 * 5!) / 7!" in argued(Chance(largest(*places) - smallest(*places) == 2), truths)


def test_two_cards_side_by_side_in_a_whole_deck():
    deck = variable("deck", shuffle(range(52)))
    working = Chance(abs(deck.index(0) - deck.index(1)) == 1).explain()
    assert working.answer == Rational(2, 52) and "(2 * 51!) / 52!" in str(working)


@pytest.mark.parametrize("things", ["aabbb", "aaabbbc", "aaaabb", "aaabbbb"])
@pytest.mark.parametrize("compare", [operator.eq, operator.gt])
@pytest.mark.parametrize("shape", ["row", "ring", "short"])
def test_the_gap_method_is_for_no_two_side_by_side_in_a_whole_row(things, compare, shape):
    def event(row):
        n = len(things)
        pairs = range({"row": n - 1, "ring": n, "short": n - 2}[shape])
        return compare(sum((row[k] == "a") & (row[(k + 1) % n] == "a") for k in pairs), 0)

    text = argued(
        Chance(event(variable("row", shuffle([*things])))), map(event, permutations(things))
    )
    assert ("gaps" in text) == (shape == "row")


def test_an_event_that_implies_the_condition_stands_for_both():
    X = variable("X", poisson(3))
    assert "X ≥ 3 and" not in str(Chance(X >= 3, given=X >= 1).explain())
    assert "P(1 ≤ X ≤ 3)" in str(Chance(X <= 3, given=X >= 1).explain())


def test_a_condition_that_is_counted_by_its_opposite_says_so():
    hand = variable("hand", deal({"ace": 4, "other": 48}, 5))
    known = Chance(hand["ace"] == 2, given=hand["ace"] >= 1).explain()["known"]
    assert "It fails only with no ace" in str(known)


def test_a_relabelled_hand_is_not_worded_as_the_hand_itself():
    def suit(card):
        return card[1]

    hand = variable("hand", deal(CARDS, 4))
    assert "no repeated suit" in str(Chance(hand.by(suit).distinct() == 4).headline())
    assert "no repeat in" not in str(
        Chance(hand.by(lambda card: card[1]).distinct() == 4).headline()
    )


def test_a_formula_is_shown_before_its_numbers():
    A, B = dice(2)
    assert "Var(2A + 3) = 2^2 * Var(A) = 2^2 * 35/12" in str(Variance(2 * A + 3).explain())
    assert "= Var(A) - Var(B) = 35/12 - 35/12 = 0" in str(Covariance(A + B, A - B).explain())


def test_outcomes_that_lead_to_one_law_are_one_path():
    (D,) = dice(1)
    H = variable("H", D.then(lambda d: binomial(3 if d >= 5 else 1, "1/2")))
    working = Chance(D <= 4, given=H == 1).explain()
    assert working.answer == Rational(8, 11) and "on 2 paths" in str(working)


@pytest.mark.parametrize("known", [{1, 2}, {1, 2, 3, 4}, {3, 4, 5}, {2, 3}])
@pytest.mark.parametrize("wanted", [{1, 2}, {1, 2, 3}, {5, 6}])
def test_news_of_a_place_leaves_a_count_only_if_it_says_what_was_used(known, wanted):
    row = variable("row", shuffle(range(1, 7)))
    truths = (a in wanted for a, b in permutations(range(1, 7), 2) if b in known)
    text = argued(Chance(row[0].isin(wanted), given=row[1].isin(known)), truths)
    assert ("That leaves 5 things" in text) == (known <= wanted or not known & wanted)


@pytest.mark.parametrize("kept", [2, 3])
def test_dropping_one_die_takes_its_mean_from_the_total(kept):
    working = Mean(variable("dice", repeat(die(), 4)).highest(kept).sum()).explain()
    assert working.answer == Rational(sum(sum(sorted(roll)[-kept:]) for roll in rolls(4)), 6**4)
    assert ("Just one is left out" in str(working)) == (kept == 3)


def test_alike_things_together_are_a_block_in_each_place():
    def together(row):
        return sum((row[i] == "s") & (row[i + 1] == "s") & (row[i + 2] == "s") for i in range(5))

    row = variable("row", shuffle([*"sssaabc"]))
    truths = (together(order) >= 1 for order in permutations("sssaabc"))
    assert "5 * 1/35" in argued(Chance(together(row) >= 1), truths)


def test_an_event_with_two_parts_after_a_first_stage_takes_one_tree():
    moved = variable("moved", {"white": "3/7", "black": "4/7"})
    urns = {"white": deal({"white": 6, "black": 3}, 2), "black": deal({"white": 5, "black": 4}, 2)}
    hand = variable("hand", moved.then(urns))
    working = Chance((hand["white"] == 2) | (hand["black"] == 2)).explain()
    assert working.answer == Rational(3 * 18 + 4 * 16, 7 * 36)
    assert str(working).count("Multiply along") == 1


def test_parts_with_news_of_their_own():
    A, B, C, D = dice(4)
    fitting = [roll for roll in rolls(4) if roll[0] + roll[1] > 8 and roll[2] < roll[3]]
    question = Chance((A == 6) & (C == 1), given=(A + B > 8) & (C < D))
    argued(question, (r[0] == 6 and r[2] == 1 for r in fitting))
    linked = Chance((A == 6) & (C == 1), given=(A + B > 8) & (C < B))
    truths = (a == 6 and c == 1 for a, b, c in rolls(3) if a + b > 8 and c < b)
    argued(linked, truths)


@pytest.mark.parametrize("scale", [1, 2000])
def test_a_payout_that_stops_is_a_short_sum_whatever_its_units(scale):
    year = variable("N", geometric("1/10"))
    working = Mean(largest(5 * scale - scale * year, 0)).explain()
    chances = {k: Rational(9, 10) ** (k - 1) / 10 for k in range(1, 5)}
    assert working.answer == sum(scale * (5 - k) * chance for k, chance in chances.items())
    assert "The value is 0 once N is 5 or more" in str(working)


@pytest.mark.parametrize(
    ("event", "by_symmetry"),
    [
        (lambda a, b, c, d, most, least: (b > a) & (b > c), True),
        (lambda a, b, c, d, most, least: d == most(a, b, c, d), True),
        (lambda a, b, c, d, most, least: least(a, b, c) >= a, True),
        (lambda a, b, c, d, most, least: most(a, b) < least(c, d), True),
        (lambda a, b, c, d, most, least: (a < b) & (b < c), False),
        (lambda a, b, c, d, most, least: (a < c) & (b < c) & (b < d), False),
        (lambda a, b, c, d, most, least: most(a, b) < most(c, d), False),
        (lambda a, b, c, d, most, least: a > most(a, b), False),
    ],
)
@pytest.mark.parametrize("things", [[1, 2, 3, 4, 5], [1, 2, 2, 3, 4]])
def test_any_of_some_places_is_as_likely_to_hold_the_highest(event, by_symmetry, things):
    row = variable("row", shuffle(things))
    truths = (event(*order[:4], max, min) for order in permutations(things))
    text = argued(Chance(event(*row[:4], largest, smallest)), truths)
    assert ("never tie" in text) == (by_symmetry and len(set(things)) == 5)


def test_the_mean_number_of_records_is_harmonic():
    row = variable("row", shuffle(range(20)))
    records = sum(row[k] == largest(row[: k + 1]) for k in range(20))
    assert Mean(records).solve() == sum(Rational(1, k) for k in range(1, 21))


def test_places_that_the_news_does_not_name_are_still_alike():
    row = variable("row", shuffle(range(6)))
    working = Mean(sum(row[k] == k for k in range(6)), given=row[0] != 0).explain()
    left = [order for order in permutations(range(6)) if order[0] != 0]
    matches = sum(order[k] == k for order in left for k in range(6))
    assert working.answer == Rational(matches, len(left))
    assert "5 of them are like" in str(working)


@pytest.mark.parametrize("pairs", [0, 1, 2])
@pytest.mark.parametrize("kinds", ["ABCDE", "ABCD"])
def test_a_like_term_for_every_kind_is_counted_by_pairs_and_singles(pairs, kinds):
    shoes = variable("shoes", deal(dict.fromkeys("ABCDE", 2), 4))
    whole = Chance(sum(shoes[kind] == 2 for kind in kinds) == pairs)
    hands = combinations("ABCDE" * 2, 4)
    text = argued(whole, (sum(h.count(kind) == 2 for kind in kinds) == pairs for h in hands))
    assert ("kinds" in text and "Inclusion" not in text) or kinds == "ABCD"


@pytest.mark.parametrize("divisor", [8, 4, 5, 9])
def test_a_product_of_dice_is_argued_from_their_tally(divisor):
    truths = (prod(roll) % divisor == 0 for roll in rolls(5))
    assert "5 trials are independent" in argued(Chance(prod(dice(5)) % divisor == 0), truths)


def test_labels_of_a_hand_can_be_ranked_beside_other_labels():
    pack = list(product(range(6), "SHD"))
    hand = variable("hand", deal(pack, 3))
    ranks, suits = hand.by(lambda card: 5 - card[0]), hand.by(lambda card: card[1])
    wanted = (suits.distinct() == 1) & (largest(ranks) - 2 * smallest(ranks) == 2)
    truths = [
        a[1] == b[1] == c[1] and (5 - a[0]) - 2 * (5 - c[0]) == 2
        for a, b, c in combinations(pack, 3)
    ]
    assert Chance(wanted).solve() == Rational(sum(truths), len(truths))
    hand = variable("hand", deal(list(product(range(13), "SHDC")), 5))
    ranks, suits = hand.by(lambda card: card[0]), hand.by(lambda card: card[1])
    assert Count((suits.distinct() == 1) & (largest(ranks) - smallest(ranks) == 4)).solve() == 36


def test_different_things_never_read_alike():
    x, y, other = (variable(name, die()) for name in "XYX")
    assert "(XY)²" in str(Mean((x * y) ** 2).headline())
    assert "X₁ = X₂" in str(Chance(x == other).headline())
    hand = variable("hand", deal(range(52), 5))
    clubs, aces = hand.by(lambda card: card % 4)[0], hand.by(lambda card: card // 4)[0]
    first, second = (
        str(Covariance(clubs, aces).question()).split("covariance of ")[1].split(" and ")
    )
    assert first + "?" != second


@pytest.mark.parametrize(
    ("event", "glued"),
    [
        (lambda a, b, c, d: abs(a - b) == 1, True),
        (lambda a, b, c, d: abs(a - b) != 1, True),
        (lambda a, b, c, d: (b == a + 1) & (abs(c - d) == 1), True),
        (lambda a, b, c, d: (abs(a - b) == 1) & (abs(b - c) == 1), True),
        (lambda a, b, c, d: (abs(a - b) != 1) & (abs(c - d) != 1), True),
        (lambda a, b, c, d: abs(a - b) == 2, False),
        (lambda a, b, c, d: (abs(a - b) == 1) & (a < 4), False),
        (lambda a, b, c, d: (abs(a - b) == 1) & (c < d), False),
        (lambda a, b, c, d: (abs(a - b) == 1) & (c >= 0), False),
    ],
)
def test_things_that_stand_together_are_glued(event, glued):
    row = variable("row", shuffle("abcdee"))
    wanted = event(*map(row.index, "abcd"))
    truths = [event(*map(order.index, "abcd")) for order in permutations("abcdee")]
    assert ("Glue" in argued(Chance(wanted), truths)) == glued
    assert Count(wanted).explain().answer == sum(truths)


@pytest.mark.parametrize(
    ("event", "by_places"),
    [
        (
            lambda r: (sum(x == "A" for x in r[:3]) == 1) & (sum(x == "A" for x in r[3:6]) == 1),
            True,
        ),
        (lambda r: sum(x != "x" for x in r[:4]) > sum(x != "x" for x in r[2:]), True),
        (lambda r: sum(x == "A" for x in r[:3]) > sum(x == "K" for x in r[3:]), False),
        (
            lambda r: sum(x == "A" for x in r[:3]) + (r[6] == "K") > sum(x == "A" for x in r[3:6]),
            False,
        ),
    ],
)
def test_counts_in_blocks_of_a_shuffle_choose_the_places(event, by_places):
    truths = map(event, permutations("AAAKxxx"))
    text = argued(Chance(event(variable("deck", shuffle("AAAKxxx"))[:])), truths)
    assert ("Choose their places" in text) == by_places


def test_a_known_count_leaves_a_smaller_deal_unless_the_total_matters():
    hand = variable("hand", deal({1: 3, 2: 3, 3: 4}, 5))
    hands = [h for h in combinations([1] * 3 + [2] * 3 + [3] * 4, 5) if h.count(2) == 2]
    none = argued(Chance(hand[1] == 0, given=hand[2] == 2), (1 not in h for h in hands))
    high = argued(Chance(hand.sum() > 10, given=hand[2] == 2), (sum(h) > 10 for h in hands))
    assert "what is left" in none
    assert "what is left" not in high


def test_a_known_subtotal_is_put_in_unless_its_parts_matter():
    a, b, c = dice(3)
    left = [(x, y, z) for x, y, z in rolls(3) if y + z == 5]
    total = argued(Chance(a + b + c > 8, given=b + c == 5), (sum(r) > 8 for r in left))
    used = argued(Chance(a + b + c > 3 * b, given=b + c == 5), (sum(r) > 3 * r[1] for r in left))
    assert "put that in" in total
    assert "put that in" not in used


@pytest.mark.parametrize("things", ["KKxxx", "KQxxx"])
def test_at_least_one_of_some_places_is_one_complement(things):
    row = variable("row", shuffle(things))
    truths = ["K" in order[:3] for order in permutations(things)]
    hits = [place == "K" for place in row[:3]]
    for event in (hits[0] | hits[1] | hits[2], sum(hits) >= 1):
        assert "Inclusion" not in argued(Chance(event), truths)


def test_like_parts_share_their_known_total_but_unlike_ones_do_not():
    a, b, c = dice(3)
    small = variable("D", die(4))
    assert "Share" in str(working := Mean(a, given=a + b + c == 10).explain())
    assert working.answer == Rational(10, 3)
    left = [x for x, y in product(range(1, 7), range(1, 5)) if x + y == 7]
    assert Mean(a, given=a + small == 7).explain().answer == Rational(sum(left), len(left))


def test_the_larger_plus_the_smaller_is_the_sum():
    a, b, c = dice(3)
    working = Variance(largest(a, b) + smallest(b, a)).explain()
    assert working.answer == Rational(35, 6) and "the other is" in str(working)
    truths = (max(x, y) + min(x, z) > 7 for x, y, z in rolls(3))
    assert "the other is" not in argued(Chance(largest(a, b) + smallest(a, c) > 7), truths)


def test_a_count_of_twos_is_never_taken_for_the_number_two():
    three = variable("dice", repeat(die(3), 3))
    equal = Chance(three[1] == three[2])
    assert "number of 2s" in str(equal.question())
    truths = (r.count(1) == 1 for r in rolls(3, 3) if r.count(1) == r.count(2))
    argued(Chance(three[1] == 1, given=three[1] == three[2]), truths)
    power = Mean(variable("B", binomial(2, "1/2")) ** three[2])
    cases = [(a + b) ** r.count(2) for a, b in product((0, 1), repeat=2) for r in rolls(3, 3)]
    assert power.explain().answer == Rational(sum(cases), len(cases))
    assert "²" not in str(power.question())


def test_a_shuffle_may_cancel_out_of_a_comparison():
    first, second = variable("X", shuffle("abc")), variable("Y", shuffle("abc"))
    both = first.index("a") + second.index("a")
    assert Chance(both == second.index("a")).explain().answer == Rational(1, 3)
    assert Chance(both == first.index("a")).explain().answer == Rational(1, 3)


@pytest.mark.parametrize(
    ("question", "ways"),
    [
        (Count(Experiment(a=die(), b=die(), c=die()), lambda a, b, c: a == b), 6 * 6),
        (Count(die(), lambda a: True), 6),
        (Count(variable("A", [4, 4, 4, 4, 0, 0]) > variable("B", [3] * 6)), 4 * 6),
        (Count(variable("d", repeat([2, 2, 4, 4, 9, 9], 2)).sum() == 4), 2 * 2),
        (Count(variable("d", repeat([1, 1, 2], 3))[1] == 2), 3 * 2 * 2),
        (
            Count(
                Experiment(r=shuffle("abcd"), d=die()),
                lambda r: abs(r.index("a") - r.index("b")) == 1,
            ),
            2 * 6 * 6,
        ),
    ],
)
def test_a_count_is_out_of_every_stage_and_every_face(question, ways):
    assert question.solve() == question.explain().answer == ways


def test_four_rising_dice_are_a_choice_of_values():
    A, B, C, D = dice(4)
    rising = (a < b < c < d for a, b, c, d in rolls(4))
    assert "C(6, 4)" in argued(Chance((A < B) & (B < C) & (C < D)), rising)


def test_an_overlap_names_every_block_that_it_glues():
    row = variable("row", shuffle("ABCDE"))
    beside = [abs(row.index(a) - row.index(b)) == 1 for a, b in ("AB", "CD")]
    told = str(Chance(beside[0] | beside[1]).explain())
    assert "Glue A and B into one block with 2 orders and C and D" in told


@pytest.mark.parametrize("each", [2, 5])
def test_a_count_for_every_face_is_a_multinomial(each):
    faces = variable("dice", repeat(die(), 6 * each))
    working = Chance(reduce(and_, (faces[k] == each for k in range(1, 7)))).explain()
    assert working.answer == Rational(factorial(6 * each), factorial(each) ** 6 * 6 ** (6 * each))
    assert f"C({6 * each}, {each})" in str(working)
    verify(working)


def test_tight_bounds_on_every_suit_leave_one_shape():
    hand = variable("hand", deal(dict.fromkeys("SHDC", 13), 13))
    working = Chance(reduce(and_, (hand[suit] >= 3 for suit in "SHDC"))).explain()
    assert working.answer == Rational(4 * comb(13, 4) * comb(13, 3) ** 3, comb(52, 13))
    assert "exclusion" not in str(working)


def test_one_kind_before_several_others():
    deck = variable("deck", shuffle(dict.fromkeys("A23456789TJQK", 4)))
    working = Chance(reduce(and_, (deck.index("A") < deck.index(k) for k in "JQK"))).explain()
    assert working.answer == Rational(4, 16) and "first" in working.names


@pytest.mark.parametrize("extreme", [largest, smallest])
def test_records_are_independent(extreme):
    row, best = variable("r", shuffle(range(6))), max if extreme is largest else min
    count = sum(row[k] == extreme(*row[: k + 1]) for k in range(6))
    counts = [sum(r[k] == best(r[: k + 1]) for k in range(6)) for r in permutations(range(6))]
    working = Chance(count == 2).explain()
    assert str(working.steps[0].title) == "Records are independent"
    assert working.answer == Rational(counts.count(2), 720)


def test_many_records_have_a_variance_but_neighbours_are_not_records():
    row = variable("r", shuffle(range(30)))
    records = sum(row[k] > largest(*row[:k]) for k in range(1, 30))
    assert Variance(records).explain().answer == sum(Rational(k - 1, k * k) for k in range(2, 31))
    assert Variance(sum(row[k] > row[k - 1] for k in range(1, 30))).solve() == Rational(31, 12)


def test_things_are_kept_apart_by_their_own_places():
    shelf = variable("shelf", shuffle(range(25)))
    a, b, c = map(shelf.index, range(3))
    working = Chance((abs(a - b) > 1) & (abs(a - c) > 1) & (abs(b - c) > 1)).explain()
    apart = [y - x > 1 < z - y for x, y, z in combinations(range(25), 3)]
    assert (working.names[0], working.answer) == ("gaps", Rational(sum(apart), len(apart)))
    assert "gaps" not in Chance((abs(a - b) > 1) & (abs(a - c) > 1)).explain().names


def test_two_totals_are_compared_by_their_laws():
    first, second = (variable(name, repeat(die(), 3)).sum() for name in "AB")
    ways = Counter(map(sum, product(range(1, 7), repeat=3)))
    working = Chance(first == second).explain()
    assert str(working).count("27/216") == 2  # one table serves both
    assert working.answer == Rational(sum(n * n for n in ways.values()), 216**2)


def test_a_part_that_seldom_fails_is_taken_away():
    dice = variable("dice", repeat(die(), 3))
    working = Chance((dice.sum() >= 10) & (dice.distinct() > 1)).explain()
    assert (working.names[-2], working.answer) == ("complement", Rational(135 - 3, 216))


def test_a_simulated_count_is_called_one():
    assert "The exact count is 6" in str(Count(variable("X", die(12)) > 6).simulate(100, seed=1))


def test_not_both_in_a_hand_is_the_opposite_of_both():
    hand = variable("hand", deal("ABCDEFGHIJ", 4))
    working = Count(~((hand["A"] == 1) & (hand["B"] == 1))).explain()
    assert working.answer == 210 - 28 and "Inclusion" not in str(working)


def test_the_first_of_several_kinds_in_a_shuffle():
    row = variable("row", shuffle({"ace": 4, "king": 4, "other": 44}))
    first = smallest(row.index("ace"), row.index("king"))
    verify(working := Chance(first > 10).explain())
    assert working.answer * comb(52, 11) == comb(44, 11)  # the first 11 are all others
    verify(working := Mean(first).explain())
    assert working.answer * 9 == 44 and "gaps" in working.names


def test_a_total_of_many_sums_of_money():
    dollars = variable("dollars", repeat([-1.5, 0.25, 2], 1000)).sum()
    law = reduce(np.convolve, [[1 / 3] * 3] * 1000)  # from -1500 up, in steps of 1.75
    below = law[: int((1500 + 240.5) / 1.75) + 1].sum()
    assert float(Chance(dollars <= 240.5).solve()) == pytest.approx(below)


@pytest.mark.parametrize("end", [largest, smallest])
@pytest.mark.parametrize("things", [[1, 2, 3, 4, 5, 6], [1, 1, 2, 3, 3, 5]])
def test_some_places_of_a_shuffle_hold_a_deal(end, things):
    row, own = variable("row", shuffle(things)), max if end is largest else min
    truths = (own(order[1], order[3], order[4]) == 3 for order in permutations(things))
    assert "as likely to hold any 3" in argued(Chance(end(row[1], row[3], row[4]) == 3), truths)


@pytest.mark.parametrize("word, dealt", [("abcdef", True), ("aabcde", False)])
def test_the_last_of_some_things_is_the_last_of_a_deal_only_if_each_is_alone(word, dealt):
    row = variable("row", shuffle(list(word)))
    truths = (max(map(order.index, "abc")) == 3 for order in permutations(word))
    working = argued(Chance(largest(*map(row.index, "abc")) == 3), truths)
    assert ("The last is at place k or before" in working) == dealt


def test_the_ways_to_fill_places_with_one_kind_are_shown_as_a_product():
    row = variable("row", shuffle(dict.fromkeys("abcde", 3)))
    truths = (a == b == c for a, b, c in permutations("abcde" * 3, 3))
    assert "3 * 2 * 1 for (a, a, a)" in argued(
        Chance((row[0] == row[1]) & (row[1] == row[2])), truths
    )


def test_the_kinds_that_are_missing_are_not_taken_from_all_twice():
    working = Mean(10 - variable("balls", repeat(die(10), 7)).distinct()).explain()
    assert working.answer == 10 * Rational(9, 10) ** 7
    assert "Scale and shift" not in str(working)


@pytest.mark.parametrize("pair", [(2, 3), (1, 2)])
def test_a_pair_kept_apart_is_taken_from_the_glued_cases(pair):
    def event(place):
        return (abs(place(0) - place(1)) == 1) & (abs(place(pair[0]) - place(pair[1])) != 1)

    row = variable("row", shuffle(range(6)))
    text = argued(Chance(event(row.index)), (event(p.index) for p in permutations(range(6))))
    assert ("Glue" in text) == (pair == (2, 3))


@pytest.mark.parametrize(
    "event, is_subtotal",
    [
        (lambda d: (sum(d[:5]) < 3) & (sum(d) == 3), True),
        (lambda d: sum(d[:4]) + sum(d) > 2 * d[5] + 4, False),
        (lambda d: sum(d[:4]) > d[4] + 2 * d[5], True),
        (lambda d: (sum(d[:4]) == 2) & (d[0] * d[5] == 0), False),
    ],
)
def test_draws_that_matter_only_in_total_are_added_first(event, is_subtotal):
    games = [variable(f"G{k}", {0: "1/3", 1: "2/3"}) for k in range(6)]
    text = argued(Chance(event(games)), map(event, product([0, 1, 1], repeat=6)))
    assert ("only in total" in text) == ("is binomial" in text) == is_subtotal


def test_a_product_is_nought_when_a_factor_is():
    X, Y = variable("X", [0, 1, 2]), variable("Y", die())
    pairs = [*product(range(3), range(1, 7))]
    assert "some factor" in argued(Chance(X * (Y - 1) == 0), (x * (y - 1) == 0 for x, y in pairs))
    assert "some factor" in argued(Chance(X * (Y - 1) != 0), (x * (y - 1) != 0 for x, y in pairs))


def test_a_few_values_of_tangled_parts_take_one_table():
    X, Y = variable("X", die()), variable("Y", die())
    gaps = [abs(x - y) for x, y in product(range(6), repeat=2)]
    working = Variance(largest(X, Y) - smallest(X, Y)).explain()
    assert float(working.answer) == pytest.approx(np.var(gaps))
    assert "Cov" not in str(working) and len(working.steps) < 8
    verify(working)


def test_each_number_of_matches_has_a_choice_of_its_own():
    row, B = variable("row", shuffle(range(5))), variable("B", die(3))
    rows = product(permutations(range(5)), range(1, 4))
    truths = (sum(p[k] == k for k in range(4)) > b for p, b in rows)
    assert "Choose which" in argued(Chance(sum(row[k] == k for k in range(4)) > B), truths)


def test_a_subtotal_keeps_its_name_and_is_tied_to_the_question():
    A, B, *rest = (variable(name, [0, 1]) for name in "ABCDEF")
    working = Variance((variable("T", sum(rest)) != B) + (sum(rest) + B - 2 < A)).explain()
    values = [(b != sum(r)) + (a > sum(r) + b - 2) for a, b, *r in product([0, 1], repeat=6)]
    assert float(working.answer) == pytest.approx(np.var(values))
    assert "P(T = 0)" in str(working)
    verify(working)


def test_the_range_of_many_dice_is_still_taken_end_by_end():
    working = Mean(largest(*(each := dice(5))) - smallest(*each)).explain()
    assert float(working.answer) == pytest.approx(np.mean([max(r) - min(r) for r in rolls(5)]))
    assert "Means add" in str(working)


def test_a_named_denial_in_two_parts_is_not_taken_from_itself():
    def event(place, name=lambda _, apart: apart):
        apart = (place(2) + 1 != place(3)) & (place(3) + 1 != place(2))
        return (abs(place(0) - place(1)) == 1) & name("apart", apart)

    question = Chance(event(variable("row", shuffle(range(6))).index, variable))
    assert "Allow too much" not in argued(
        question, (event(p.index) for p in permutations(range(6)))
    )


def test_places_keep_their_names_when_known_ones_are_taken_out_twice():
    things = [1, 1, 1, 2, 3, 3]
    A = variable("A", shuffle(things))
    truths = (a[1] == 1 and a[2] > a[3] for a in permutations(things) if a[0] == 1)
    text = argued(Chance((A[1] == 1) & (A[2] > A[3]), given=A[0] == 1), truths)
    assert "N(A₂ > A₃ given A₀ = 1, A₁ = 1)" in text and "A₁ > A₂" not in text
