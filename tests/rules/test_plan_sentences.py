"""What best play and the long run say is true of the model: thresholds, ties and "never"s."""

import re
from fractions import Fraction
from itertools import product
from random import Random

import numpy as np
import pytest
from sympy import Rational

from decisions import oz, random_moves, rolls
from oddsbook import Chain, Chance, Choose, Dist, LongRun, Mean, Variance, die
from verify import verify


def stopping_game(seed):
    """Stop for a prize, or pay to move on. Waiting may be free, and then ties with the best."""
    rng = Random(seed)
    size, cost = rng.randint(3, 9), rng.choice([0, 0, 1])
    prizes = [rng.randint(0, 9) for _ in range(size + 2)]
    if seed % 2:
        prizes[:size] = sorted(prizes[:size])
    onward = {k: {k + 1: Fraction(2, 3), size + 1: Fraction(1, 3)} for k in range(size)}
    offers = {k: {"stop": None, "go": onward[k]} for k in range(size)}
    if seed % 3 == 0:
        offers[rng.randrange(size)]["go"] = random_moves(rng, range(size), 2)
    return offers, prizes, cost


def worth(offers, prizes, cost, plan):
    """A plan's mean from state 0, in floats. A game that never ends gets no prize."""
    values = [0.0] * len(prizes)
    for _, k in product(range(400), range(len(prizes))):
        moves = offers[k][plan[k]] if k in plan else None
        values[k] = sum(c * values[j] for j, c in moves.items()) - cost if moves else prizes[k]
    return values[0]


def told_plan(words, states):
    """The plan as a reader would take it from the words, or None if it is in a table."""
    if always := re.search(r"(?:Always choose|Choose) (\w+)\.", words):
        return dict.fromkeys(states, always[1])
    plan = {}
    for name, edge, side in re.findall(r"(stop|go) if n is (\d+)( or less| or more|)", words):
        fits = {" or less": int(edge).__ge__, " or more": int(edge).__le__, "": int(edge).__eq__}
        plan |= dict.fromkeys(filter(fits[side], states), name)
    if rare := re.search(r"Choose (\w+) at ([\d, or]+)\. Otherwise choose (\w+)", words):
        named = map(int, re.findall(r"\d+", rare[2]))
        plan = dict.fromkeys(states, rare[3]) | dict.fromkeys(named, rare[1])
    return plan or None


@pytest.mark.parametrize("seed", range(40))
def test_a_reader_who_follows_the_words_gets_the_answer(seed):
    offers, prizes, cost = game = stopping_game(seed)
    chain = Chain(0, lambda k: Choose(offers[k]) if k in offers else None)
    question = Mean(chain, prizes.__getitem__, step=lambda a, b: -cost)
    derivation, best = question.explain(), pytest.approx(float(question.solve()))
    plan = told_plan(str(derivation["plan"]), list(question.plan()))
    assert plan == question.plan() and worth(*game, plan) == best
    tied = re.findall(r"At (\d+),[^.]*so choose \w+ or \w+", str(derivation))
    for states in re.findall(r"At ([\d, or]+), \w+ and \w+ are equally good", str(derivation)):
        tied += re.findall(r"\d+", states)
    for choice in ("stop", "go"):
        assert worth(*game, plan | dict.fromkeys(map(int, tied), choice)) == best
    assert derivation.names[-1] == "answer"


def grid(state):
    if state in ("hole", (4, 4)):
        return None
    x, y = state
    ways = {"right": (x + 1, y), "up": (x, y + 1), "left": (x - 1, y), "down": (x, y - 1)}
    slip = {"hole" if (x + y) % 3 == 0 else state: "1/5"}
    return Choose({way: {to: "4/5"} | slip for way, to in ways.items() if set(to) <= {*range(5)}})


def calling(state):
    """Call the colour of each ball before it is drawn, and score the calls that are right."""
    red, blue, score = state
    if not red + blue:
        return None
    balls = Dist(["red"] * red + ["blue"] * blue)

    def after(call):
        return balls.map(lambda b: (red - (b == "red"), blue - (b == "blue"), score + (b == call)))

    return Choose({call: after(call) for call in ("red", "blue")})


def test_no_unknown_has_a_number_that_is_never_explained():
    for question, answer in [
        (Chance(Chain((0, 0), grid), (4, 4)), Rational(4, 5) ** 3),
        (Mean(Chain((2, 2, 0), calling), lambda state: state[2]), Rational(17, 6)),
    ]:
        assert question.solve() == answer
        for derivation in (question.explain(), question.explain(full=True)):
            assert "no. " not in str(derivation) and "threshold" not in str(derivation)
            verify(derivation)


def test_waiting_for_ever_is_not_as_good_as_stopping():
    game = Chain("here", {"here": Choose({"wait": {"here": 1}, "stop": {"paid": 1}})}.get)
    words = str(Chance(game, "paid").explain())
    assert "Choose stop" in words and "wait wherever it is offered would give 0" in words
    assert " or " not in words and "equally good" not in words


@pytest.mark.parametrize(("best", "choice", "variance"), [(max, "bold", 9), (min, "safe", 1)])
def test_a_variance_is_that_of_the_plan_that_is_asked_for_and_says_so(best, choice, variance):
    game = Chain(9, {9: Choose({"safe": Dist([0, 2]), "bold": Dist([-1, 5])})}.get)
    question = Variance(game, lambda prize: prize, best=best)
    assert (question.solve(), question.plan()) == (variance, {9: choice})
    assert f"Choose {choice}" in str(question.explain()["best plan"])
    assert ("greatest" if best is max else "least") in str(question.question())
    verify(question.explain())


@pytest.mark.parametrize("seed", range(24))
def test_the_chances_are_said_never_to_settle_just_when_they_never_do(seed):
    rng = Random(seed)
    period, width = rng.randint(1, 3), rng.randint(1, 2)
    size = period * width
    layers = [range(k * width, (k + 1) * width) for k in range(period)]
    moves = {k: Dist(layers[(k // width + 1) % period]) for k in range(size)}
    moves[size] = Dist(rng.choices(range(size), k=3))
    start = Dist(map(rng.choice, layers) if seed % 2 else rng.choices(range(size + 1), k=2))
    matrix = np.array([[float(moves[i].get(j, 0)) for j in moves] for i in moves])
    far = np.array([float(start[k]) for k in moves]) @ np.linalg.matrix_power(matrix, 60)
    derivation = LongRun(Chain(start, moves.get)).explain()
    assert ("never settle" in str(derivation)) == (not np.allclose(far, far @ matrix))
    assert derivation.names[-1] == "answer"


def test_best_play_and_the_long_run_use_the_chains_noun():
    def pig(total):
        roll = die().map(lambda face: -1 if face == 1 else total + face)
        return Choose({"roll": roll, "hold": None}) if 0 <= total < 30 else None

    fork = {"a": Dist("abd"), "b": Dist("bc"), "c": Dist("bc"), "d": {"e": 1}, "e": Dist("de")}
    for question in [
        Mean(Chain(0, pig, noun="toss"), lambda total: max(total, 0)),
        LongRun(Chain("a", fork.get, noun="toss"), step=lambda a, b: a == b),
    ]:
        words = str(question.explain())
        assert "toss" in words and not re.search(r"(?i)\bsteps?\b", words)


def test_stages_with_the_same_threshold_are_told_together():
    plan = str(Mean(rolls(15), lambda state: state[1]).explain()["plan"])
    assert "At (2, n) to (4, n), choose roll if n is 4 or less and stop if n is 5 or more." in plan
    assert "At (5, n) to (14, n)" in plan


def test_one_share_is_not_found_twice_and_even_shares_have_an_example():
    assert LongRun(oz(), "nice").explain().names[-2:] == ["shares", "answer"]
    ring = LongRun(Chain(0, lambda k: {(k + 1) % 4: "1/3", (k - 1) % 4: "2/3"}))
    assert "into 0, from everywhere, add up to 1: 2/3 + 1/3 = 1." in str(ring.explain())


def test_close_options_are_given_enough_figures_to_tell_them_apart():
    offer = Choose({"insure": {119328: 1}, "risk": {20000: 0.005, 120000: 0.995}})
    words = str(Mean(Chain("start", {"start": offer}.get), np.log).explain())
    assert "insure is worth about 11.69 " in words and "risk is worth about 11.686" in words
    assert "would give about 11.686" in words


def test_a_long_plan_joins_the_rows_that_say_the_same():
    def pig(state):
        bank, turn = state
        roll = die().map(lambda face: (bank, 0) if face == 1 else (bank, turn + face))
        if bank + turn >= 30:
            return None
        return Choose({"roll": roll, "hold": {(bank + turn, 0): 1}}) if turn else roll

    turns = Mean(Chain((0, 0), pig), step=lambda a, b: b[1] == 0 or sum(b) >= 30, best=min)
    assert "hold" in str(turns.explain()["plan"])


def test_the_time_left_is_in_the_games_own_noun():
    def rule(s):
        return None if s >= 3 else Choose({"stop": None, "go": {s + 1: 0.5, 0: 0.5}})

    assert "(tosses left, state)" in str(Chance(Chain(0, rule, noun="toss"), 3, after=4).explain())


def test_the_long_run_names_what_it_averages():
    chain = Chain(0, lambda s: {s + 1: 0.5, 0: 0.5} if s < 2 else {0: 1})
    assert "“s ≥ 1”" in str(LongRun(chain, lambda s: s >= 1).question())
    assert "“s²”" in str(LongRun(chain, lambda s: s * s).question())


def test_an_option_that_is_not_taken_is_not_named_for_its_state():
    def bets(s):
        stakes = range(1, min(s, 4 - s) + 1)
        return Choose({k: {s + k: 0.4, s - k: 0.6} for k in stakes}) if stakes else None

    text = str(Chance(Chain(1, bets), 4).explain())
    assert "w[choose 1 at 2] = 0.6 * 0.16 + 0.4 * 0.64" in text and "w[2]" not in text


def test_equal_shares_are_claimed_only_for_the_states_that_last():
    chain = Chain.from_matrix([[0.5, 0.5, 0], [0, 0.5, 0.5], [0, 0.5, 0.5]])
    assert "Look only at 1 and 2." in str(LongRun(chain).explain())
