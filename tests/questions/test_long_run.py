"""Long-run shares agree with a second route, and their derivations hold up."""

from fractions import Fraction
from random import Random

import pytest
from sympy import Matrix, Rational, eye, symbols, zeros

from decisions import ehrenfest, fork, king, machine, oz, pig, queue, random_moves, umbrellas
from oddsbook import Chain, Dist, LongRun, Penney, check, draw
from oddsbook.numbers.ring import same
from verify import verify


def limit(moves, start):
    """The shares, as the start's projection on the steady vectors along the range of I - P."""
    n = len(moves)
    rates = eye(n) - Matrix([[(moves[i] or {i: 1}).get(j, 0) for j in range(n)] for i in range(n)])
    right, left = (Matrix.hstack(*m.nullspace()) for m in (rates, rates.T))
    rows = right * (left.T * right).inv() * left.T
    return sum((c * rows[i, :] for i, c in start.items()), zeros(1, n))


def random_chain(seed):
    rng = Random(seed)
    states = list(range(rng.randint(2, 7) if seed % 10 else 11))
    if seed % 4 == 0:  # on a line
        near = [[j for j in states if abs(i - j) <= 1] for i in states]
        return [weighted(rng, js) for js in near], rng
    if seed % 4 == 1:  # weights on two-way links
        links = {frozenset(rng.sample(states, 2)): rng.randint(1, 1 + seed % 3) for _ in states * 2}
        odds = [{j: links.get(frozenset((i, j)), 0) for j in states} for i in states]
        return [
            {j: Fraction(n, sum(o.values())) for j, n in o.items() if n}
            if any(o.values())
            else None
            for o in odds
        ], rng
    return [None if rng.random() < 0.1 else random_moves(rng, states, 2) for _ in states], rng


def weighted(rng, states):
    odds = {state: rng.randint(1, 3) for state in states}
    return {state: Fraction(n, sum(odds.values())) for state, n in odds.items()}


@pytest.mark.parametrize("seed", range(48))
def test_shares_and_averages_agree_with_a_projection(seed):
    moves, rng = random_chain(seed)
    start = random_moves(rng, range(len(moves)), 2)
    chain = Chain(Dist(start) if len(start) > 1 else next(iter(start)), moves.__getitem__)
    shares = limit(moves, start)
    question = LongRun(chain)
    assert question.solve() == dict(enumerate(shares))
    verify(question.explain())
    average = LongRun(chain, lambda i: i % 3, step=lambda i, j: i * j - 2)
    gains = [
        i % 3 + sum(c * (i * j - 2) for j, c in (m or {}).items()) for i, m in enumerate(moves)
    ]
    assert average.solve() == sum(share * gain for share, gain in zip(shares, gains, strict=True))
    assert not average.explain(full=True).abridged
    verify(average.explain(full=True))
    assert all(m.value != average.solve() for m in average.mistakes())
    assert repr(question.picture()) and (question.about().blanks() or 1 in shares)


@pytest.mark.parametrize("seed", range(12))
def test_renaming_changes_only_the_names(seed):
    moves, _ = random_chain(seed)

    def told(letter):
        table = {
            f"{letter}{i}": m and {f"{letter}{j}": c for j, c in m.items()}
            for i, m in enumerate(moves)
        }
        return str(LongRun(Chain(f"{letter}0", table.get)).explain())

    assert told("Q").replace("Q", "Z") == told("Z")


def altered(chain, state, moves):
    return Chain(chain.start, lambda s: moves if s == state else chain.rule(s))


@pytest.mark.parametrize(
    ("chain", "state", "moves", "words"),
    [
        (ehrenfest(6), 4, {3: "1/3", 4: "1/3", 5: "1/3"}, "binomial"),
        (queue(6), 4, {3: "1/3", 4: "1/3", 5: "1/3"}, "geometric"),
        (queue(6), 4, {2: "1/4", 3: "1/4", 5: "1/2"}, "on a line"),
        (oz(), "nice", {"rain": "1/3", "snow": "2/3"}, "alike"),
        (king(3), (1, 1), {(1, 2): "1/2", (2, 1): "1/4", (2, 2): "1/4"}, "Count the moves"),
        (Chain(0, lambda n: {(n + 1) % 4: "1/3", n: "2/3"}), 2, {3: "1/2", 2: "1/2"}, "favoured"),
    ],
)
def test_each_argument_declines_a_near_miss(chain, state, moves, words):
    found, missed = LongRun(chain).explain(), LongRun(altered(chain, state, moves)).explain()
    assert words in str(found) and words not in str(missed)
    verify(found), verify(missed)


def test_symbols():
    # With r umbrellas and rain of chance p, the walker gets wet pq/(r + q) of the time.
    p = symbols("p")
    question = LongRun(umbrellas(3, p), lambda here: p if here == 0 else 0)
    assert same(question.solve(), p * (1 - p) / (4 - p))
    verify(question.explain())
    with pytest.raises(ValueError, match="needs numbers"):
        question.simulate()


def test_what_the_answer_means():
    assert "multiple of 2" in str(LongRun(Chain(0, lambda n: {1 - n: 1})).explain())
    assert "any one run stays" in str(LongRun(fork()).explain())
    assert LongRun(Penney("HHT", "THH")).solve() == Penney("HHT", "THH").chain().solve()


def test_one_state_can_be_checked():
    question = LongRun(machine())
    assert check(question, "3/25", outcome="broken")
    assert "equal share" in check(question, "1/4", outcome="broken").message
    assert check(LongRun(fork()), "0", outcome="t")
    assert LongRun(machine(), "broken").solve() == Rational(3, 25)
    assert draw(question).svg and draw(question.simulate(500, seed=1)).svg


def test_the_error_bar_allows_for_steps_that_depend_on_each_other():
    sticky = LongRun(
        Chain("a", {"a": {"a": "0.98", "b": "0.02"}, "b": {"a": "0.04", "b": "0.96"}}.get)
    )
    runs = [sticky.simulate(3000, seed) for seed in range(20)]
    assert sum(abs(run.estimate["a"] - 2 / 3) < run.error["a"] for run in runs) >= 17
    assert all(0.03 < run.error["a"] < 0.12 for run in runs)  # independent steps would give 0.017


def test_refusals():
    with pytest.raises(ValueError, match="needs a Chain"):
        LongRun([[1]])
    with pytest.raises(ValueError, match="offers a choice"):
        LongRun(pig()).solve()
    with pytest.raises(ValueError, match="remainder"):
        LongRun(Chain(0, lambda n: {n + 1: "1/2", n - 1: "1/2"}, max_states=50)).solve()
    with pytest.raises(ValueError, match="'rain'"):
        LongRun(oz(), "Rain").solve()


def test_a_line_gives_its_order_unless_that_is_obvious():
    def trip(here):
        return {2: 1} if here == 0 else {3 - here: "1/3", 2 - here: "2/3"}

    assert "Their order is 0, 2 and 1." in str(LongRun(Chain(2, trip)).explain())
    urn = LongRun(Chain(0, lambda left: Dist([left - 1] * left + [left + 1] * (4 - left))))
    assert "Their order" not in str(urn.explain())
    assert "w[4] = 4 * 1/4 = 1" in str(urn.explain())


def test_a_bare_name_is_quoted_and_a_docstring_is_not():
    def wet(here):
        return here

    def rainfall(here):
        """The rain in inches."""
        return here

    flip = Chain(0, lambda here: Dist([0, 2]))
    assert "the average of “wet” is 1" in str(LongRun(flip, wet).headline())
    assert "the average rain in inches is 1" in str(LongRun(flip, rainfall).headline())


def test_where_it_settles_is_argued_as_an_ending_is():
    def rule(at):
        if at in ("up", "down"):
            return {"up": "1/3", "down": "2/3"}
        return None if at == 0 else {at - 1: "1/2", "up" if at == 5 else at + 1: "1/2"}

    question = LongRun(Chain(2, rule))
    assert question.solve() == {0: "2/3", "up": "1/9", "down": "2/9"}
    derivation = question.explain()
    verify(derivation)
    assert "chance that the chain reaches 0" in str(derivation[0])
    assert {"settle", "among", "overall"} <= set(derivation.names)


def test_no_sentence_points_at_what_is_not_there():
    assert "the others, which are" not in str(LongRun(oz()).explain())  # only one is left
    assert "these states" not in str(LongRun(oz(), "nice").explain()["answer"])  # it names none


def test_wrong_methods_and_a_simulation_use_the_chains_own_noun():
    rows = [["1/2", "1/8", "3/8"], ["1/5", "3/5", "1/5"], ["1/7", "2/7", "4/7"]]
    question = LongRun(Chain.from_matrix(rows, noun="toss"), 1)
    said = " ".join(f"{m.method} {m.advice}" for m in question.mistakes())
    assert "one toss ahead" in said and "many tosses" in said and "step" not in said
    played = str(question.simulate(200, seed=1))
    assert "In 200 tosses" in played and "One toss depends" in played


def test_states_are_called_alike_only_if_the_chances_into_them_are():
    moves = {
        "sun": {"cloud": "2/3", "sun": "1/3"},
        "cloud": {"rain": "1/2", "sun": "1/2"},
        "rain": {"sun": "1/3", "rain": "2/3"},
    }
    working = LongRun(Chain("sun", moves.get), "rain").explain()
    assert working.answer == Rational(3, 8) and "w[rain] =" in str(working)
