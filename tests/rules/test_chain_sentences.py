"""What a chain's derivation says is true of the model: its moves, groups, "never"s and letters."""

import re
from collections import Counter
from fractions import Fraction
from itertools import combinations, pairwise
from random import Random
from string import ascii_letters

import pytest
from sympy import Rational, Symbol, oo

from games import random_chain, ruin
from oddsbook import NEVER, Chain, Chance, Dist, Mean, Unknown, Variance
from oddsbook.rules.chains.order import SHORT
from oddsbook.rules.chains.problem import Problem
from oddsbook.rules.driver import Prover
from oddsbook.writing.maths import plain
from shapes import SHAPES, by_matrix, reachable
from verify import verify

# The driver passes over a rule that disagrees with the solver, which would hide the fault.
pytestmark = pytest.mark.filterwarnings("error::oddsbook.rules.driver.Disagreement")


def trapping(rng):
    """A chain with so few moves that it often cannot end."""
    return random_chain(rng, rng.randint(3, 8), 2, most_moves=2)


SEEDS = 3
each_model = pytest.mark.parametrize(
    ("shape", "seed"), [(shape, seed) for shape in [*SHAPES, trapping] for seed in range(SEEDS)]
)
STATE = r"s\d+"
NAME = rf"{STATE}(?:-or-{STATE})*"
NAMES = rf"{NAME}(?:(?:, | or | and ){NAME})*"


def model(shape, seed):
    """Moves between states that are called s0, s1 and so on, and can so be found in the words."""
    moves = shape(Random(seed))
    states = reachable(moves)
    name = {state: f"s{k}" for k, state in enumerate(states)}
    return {
        name[s]: {name[t]: Rational(c) for t, c in moves[s].items()} for s in states if s in moves
    }


def derivations(moves, seed):
    """One of each kind that the model allows."""
    chain, states = Chain("s0", moves.get), sorted(reachable(moves))
    endings, some = [s for s in states if s not in moves], states[seed % 2 :: 2]
    asked = [Mean(chain), Chance(chain, NEVER)]
    asked += [Chance(chain, lambda s: s in some, after=n) for n in (2, 4 + seed % 3)]
    asked += [Chance(chain, ending) for ending in endings[:2]]
    asked += [Mean(chain, given=ending) for ending in endings[:1]]
    if NEVER not in chain.solve():
        asked += [Variance(chain), Variance(chain, step=lambda s, t: t in some)]
        asked += [Mean(chain, lambda s: int(s[1:]), step=lambda s, t: int(t[1:]) % 3)]
        asked += [Chance(chain, endings[0], given=lambda s: s in endings[:2])]
    found = [question.explain() for question in asked]
    for whole in (chain.explain(), chain.explain("steps"), chain.explain(after=3)):
        found += [whole[:], whole.short]
    return found


def onward(moves, state):
    return reachable({state: moves.get(state, {}), **moves})


def members(words):
    return re.findall(STATE, words)


def check_moves(moves, words):
    """Each "From a the game stays (c) or goes to b (c), or to d or e (c each)"."""
    claims = 0
    for source, said in re.findall(
        rf"From ({NAME}) (?:the game|it) ((?:stays|goes|always)[^.]*)\.", words
    ):
        ways = re.findall(rf"({NAMES}) \(([\d/]+)(?: each)?\)", said)
        ways += [(target, "1") for target in re.findall(rf"always goes to ({NAME})$", said)]
        ways += [(source, c) for c in re.findall(r"^stays \(([\d/]+)\)", said)]
        for targets, chance in ways:
            for target in re.findall(NAME, targets):
                for state in members(source):
                    assert sum(moves[state].get(t, 0) for t in members(target)) == Rational(
                        chance
                    ), said
                    claims += 1
    return claims


def check_nevers(moves, words):
    stuck = re.findall(rf"From ({NAMES}), no ending", words)
    stuck += re.findall(rf"Once it is at ({NAMES}),[^.]* the game never ends", words)
    stuck += re.findall(rf"reaches ({NAMES})\. From there it never ends", words)
    for state in members(" ".join(stuck)):
        assert set(onward(moves, state)) <= moves.keys(), words
    only = re.findall(rf"Once it is at ({NAMES}),[^.]* can end only at ({NAMES}), so", words)
    for states, endings in only:
        reached = {t for state in members(states) for t in onward(moves, state)}
        assert reached - moves.keys() == set(members(endings)), words
    for state in members(" ".join(re.findall(rf"stays at ({NAMES}) for certain", words))):
        assert moves[state] == {state: 1}
    for state in members(" ".join(re.findall(rf"has ended \(at ({NAMES})\)", words))):
        assert state not in moves
    return len(stuck) + len(only)


def check_letters(derivation):
    words = str(derivation)
    assert not re.search(r"\b(False|True|nan)\b|\[\]|(?<!return )None", words), words
    defined = Counter(re.findall(r"[Ww]rite (\w)\[", words))
    defined.update(set(re.findall(r"pay a prize: (\w)\[", words)))
    assert set(defined.values()) <= {1}, words
    assert set(re.findall(r"\b(\w)\[", words)) <= defined.keys(), words


def check(moves, derivation):
    """How many claims of each kind were found, all of them true."""
    claims, own_moves = Counter(), True
    check_letters(derivation)
    assert derivation.names[-1] == "answer"
    for step in derivation.steps:
        words = str(step)
        # After these steps the words are about a simpler chain, which another test checks.
        own_moves &= not words.startswith(("Skip the waiting", "The condition changes the moves"))
        if own_moves:
            claims["moves"] += check_moves(moves, words)
            claims["never"] += check_nevers(moves, words)
        assert step in getattr(derivation[step.name], "steps", [derivation[step.name]])
    return claims


@each_model
def test_every_sentence_is_true_and_every_letter_is_defined_once(shape, seed):
    moves, claims = model(shape, seed), Counter()
    for derivation in derivations(moves, seed):
        claims += check(moves, derivation)
    assert claims["moves"] or claims["never"]


@pytest.mark.parametrize("seed", range(4))
def test_a_tables_rule_for_each_row_is_that_of_the_moves(seed):
    rng, states = Random(seed), [f"s{k}" for k in range(6)]
    moves = {s: Dist([t, *rng.choices(states, k=6)]) for s, t in pairwise(states)}
    step = Chance(Chain("s0", moves.get), "s1", after=9).explain()["forward"]
    rules, moves["s5"] = dict(step.parts[-1].rows), Dist(["s5"])
    for t in states:
        assert rules[t].doit().expand() == sum(
            moves[s].get(t, 0) * Unknown(f"x[{s}]") for s in states
        )


def test_a_false_sentence_is_caught():
    moves = {"s0": {"s1": Rational(1, 3), "s2": Rational(2, 3)}, "s1": {"s0": Rational(1)}}
    assert check_moves(moves, "From s0 the game goes to s2 (2/3) or s1 (1/3).") == 2
    for checker, words in [
        (check_moves, "From s0 the game goes to s1 or s2 (1/2 each)."),
        (check_nevers, "From s1, no ending can be reached."),
        (check_nevers, "Once it is at s1, the game can end only at s0, so"),
    ]:
        with pytest.raises(AssertionError):
            checker(moves, words)
    with pytest.raises(AssertionError):
        check_letters("Write x[s] for the chance. y[a] = 1")


@each_model
def test_reordering_a_rules_dicts_changes_no_word(shape, seed):
    moves, rng = model(shape, seed), Random(seed)
    shuffled = {s: dict(rng.sample(list(row.items()), len(row))) for s, row in moves.items()}
    for one, other in zip(derivations(moves, seed), derivations(shuffled, seed), strict=True):
        assert str(one) == str(other)


def problems(proof):
    if isinstance(proof.goal, Problem):
        yield proof.goal
    for part in proof.parts:
        yield from problems(part)


@each_model
def test_states_that_are_merged_or_settled_have_the_values_that_are_claimed(shape, seed):
    moves = next(
        moves
        for moves in (model(shape, seed + 100 * k) for k in range(100))
        if NEVER not in Chain("s0", moves.get).solve()
    )
    chain, ending = Chain("s0", moves.get), reachable(moves)[-1]
    ending = next(s for s in onward(moves, ending) if s not in moves)
    for question, gain in [
        (Chance(chain, ending), lambda s: int(s == ending)),
        (Mean(chain), lambda s: int(s in moves)),
    ]:
        true = by_matrix(moves, gain)
        for problem in problems(Prover(SHORT).prove(question.goal)):
            for i, value in problem.values(problem.reached).items():
                assert {true[problem.states[j]] for j in problem.members.get(i, [i])} == {value}


def test_states_first_reached_at_the_last_step_are_not_shown_as_absorbing():
    chain = Chain.from_matrix([[0.8, 0.2, 0], [0.3, 0.4, 0.3], [0.2, 0.1, 0.7]])
    early, late = (Chance(chain, 0, after=n).explain() for n in (2, 3))
    assert early.answer == Rational(7, 10) and "From 2" not in str(early)
    assert "From 2 it stays (0.7) or goes to 0 (0.2) or 1 (0.1)" in str(late)
    assert "ended" not in str(chain.explain(after=2))


@pytest.mark.parametrize("n", range(1, 9))
def test_a_walk_on_the_integers_has_no_period(n):
    walk = Chain(0, lambda k: {k + 1: "1/2", k: "1/6", k - 1: "1/3"})
    fair = Chain(0, lambda k: Dist([k - 1, k + 1]))
    for question in (Chance(walk, 0, after=n), Chance(fair, lambda k: k % 4 == 0, after=n)):
        assert "remainder" not in str(question.explain())
        verify(question.explain())


def test_the_condition_and_the_event_each_have_their_own_letter():
    chain = Chain.from_matrix([[0.8, 0.2, 0], [0.3, 0.4, 0.3], [0.2, 0.1, 0.7]])
    derivation = Chance(chain, 0, after=5, given=lambda state: state < 2).explain()
    check_letters(derivation)
    verify(derivation)


def test_no_letter_is_one_of_the_readers():
    for letter in "xmkrs":
        game = ruin(2, 6, Symbol(letter))
        for derivation in (Chance(game, 6).explain(), game.explain("steps")[:]):
            assert not re.search(rf"\b{letter}\[|\[{letter}\b|\b{letter} =", str(derivation))
            verify(derivation)


def test_the_mean_length_of_an_uneven_walk_follows_from_its_gaps():
    moves = {k: {k + 1: Fraction(k, k + 1), k - 1: Fraction(1, k + 1)} for k in (2, 1, 3, 4, 5)}
    derivation = Mean(Chain(2, moves.get)).explain()
    assert derivation.names == ["line", "gaps", "answer"]
    assert derivation.answer == by_matrix(moves, lambda k: int(k in moves))[2] == Rational(876, 163)
    verify(derivation)


@pytest.mark.parametrize("ending", [0, 5])
def test_a_line_of_numbers_keeps_its_numbers(ending):
    line = ruin(2, 5, "2/5").explain(ending=ending)["line"]
    assert "Between 0 and 5" in str(line) and "places along" not in str(line)


def test_a_chain_can_have_its_own_noun():
    rule = ruin(1, 4, "1/3").rule
    for noun, plural in [("toss", "tosses"), ("try", "tries"), (("die", "dice"), "dice")]:
        game = Chain(1, rule, noun=noun)
        asked = [Mean(game), Variance(game), Mean(game, given=4), Chance(game, 4, after=7)]
        said = [game.headline(), game.explain("steps")[:], game.explain(after=3)]
        said += [part for q in asked for part in (q.question(), q.explain())]
        assert all(plural in str(part) for part in said)
        said += [m.advice for q in asked for m in q.mistakes()]
        said += [blank.prompt for blank in game.length().blanks()]
        assert not re.search(r"\bsteps?\b|tosss|trys|dies", " ".join(map(str, said)))
    assert "days" in str(Chain.from_matrix([[0, 1], [0, 1]], noun="day").headline())
    with pytest.raises(ValueError, match="The noun is 3"):
        Chain(1, rule, noun=3)


def test_a_game_that_may_not_end_names_where_it_goes_on_adding():
    game = Chain("a", {"a": Dist(["b", "c", "end"]), "b": {"b": 1}, "c": {"c": 1}}.get)
    derivation = Mean(game, step=lambda here, _: here == "c").explain()
    assert derivation.answer is oo and "reaches c." in str(derivation)


def test_the_words_of_an_event_see_the_same_names_as_its_answer():
    game = ruin(10, 20, "1/2")
    asked = [Chance(game, lambda purse: purse > k, after=9) for k in (4, 6)]  # noqa: B023
    assert [q.solve() for q in asked] == [Rational(251, 256), Rational(233, 256)]
    assert "> 6" not in str(asked[0].headline()) and plain(asked[0].solve()) == "251/256"


def test_a_ladder_that_starts_above_its_foot_is_told_from_its_foot():
    queue = Chain(1, lambda k: Dist([min(k + 1, 5), k - 1]) if k else None)
    working = Mean(queue).explain()
    assert "from state 5 to 1 and out" in str(working["ladder"])
    assert "from 1 on" in str(working["add"]) and working.answer == 10


def test_a_condition_and_its_event_are_read_from_one_table():
    weather = Chain.from_matrix([[0.8, 0.2, 0], [0.3, 0.4, 0.3], [0.2, 0.1, 0.7]])
    working = Chance(weather, 0, after=3, given=lambda day: day < 2).explain()
    names = [step.name for step in working]
    assert (names.count("table"), names.count("read")) == (1, 2)
    assert working.answer == weather.after(3)[0] / (1 - weather.after(3)[2])
    verify(working)


@pytest.mark.parametrize("goals", [(4, 4), (3, 5), (4, 3)])
def test_with_a_fair_coin_each_row_of_orders_reaches_its_state(goals):
    def race(s):
        over = s[0] == goals[0] or s[1] == goals[1]
        return None if over else Dist([(s[0] + 1, s[1]), (s[0], s[1] + 1)])

    game, rows = Chain((0, 0), race), []
    for wanted in combinations(game.solve(), 2):
        words = str(Chance(game, wanted.__contains__).explain())
        if "A, to (0, 1)" in words:
            rows += re.findall(r"^ +\((\d), (\d)\) +(\d) +(\d)", words, re.M)
    assert len(rows) > 10 and all((x, y) == (b, a) for x, y, a, b in rows)


def test_row_rules_say_that_they_leave_out_the_last_states_reached():
    words = str(Chance(ruin(2, 6, "1/2"), 0, after=4).explain())
    assert "its next chance" in words and "first reached at the last step" in words


def test_a_reward_variance_works_out_what_each_step_adds():
    wait = Chain(0, {0: {0: "1/2", 1: "1/2"}}.get)
    working = Variance(wait, step=lambda a, b: 3 if b else 5).explain()
    assert "2 * 5 * 8" in str(working["square"]) and "= 57" in str(working["square"])


def test_letters_keep_clear_of_the_readers_own():
    moves = {"s": {"x": "1/2", "win": "1/2"}, "x": {"s": "1/2", "lose": "1/2"}}
    words = str(Chance(Chain("s", moves.get), "win").explain())
    assert "from state s" not in words.partition(".")[2][:120] and "x[" not in words
    swap = Chain("A", {"A": {"A": 0.7, "B": 0.3}, "B": {"B": 0.7, "A": 0.3}}.get)
    assert "A, to A" not in str(Chance(swap, "A", after=3).explain())
    visits = Mean(ruin(3, 8, "2/5"), step=lambda a, b: a == 3)
    assert "from a to b" in str(visits.question()) and " add a " not in str(visits.explain())


def test_groups_keep_their_letters_within_a_derivation():
    def cube(s):
        return None if s[1:] == (1, 1) else Dist(s[:i] + (1 - s[i],) + s[i + 1 :] for i in range(3))

    words = str(Mean(Chain((0, 0, 0), cube), given=(1, 1, 1)).explain())
    first, second = re.findall(r"^ +group B +(.*)", words, re.M)
    assert first == second


def test_the_columns_of_a_chain_in_decimals_are_decimals():
    assert "0.44" in str(Chain.from_matrix([[0.2, 0.8], [0.5, 0.5]]).explain(after=2)[:])


def test_a_list_of_endings_is_told_to_be_a_function():
    with pytest.raises(ValueError, match="outcome in"):
        Chance(ruin(2, 4, "1/2"), [0, 4])


def test_a_condition_too_rare_to_simulate_is_refused_at_once():
    with pytest.raises(ValueError, match="play at most"):
        Mean(ruin(10, 40, "2/5"), given=40).simulate(100)


def test_a_chain_of_every_letter_leaves_some_for_its_unknowns():
    typing = Chain("A", lambda s: None if s == "#" else Dist(ascii_letters + "#"))
    assert Mean(typing).explain().answer == 53


def test_named_endings_keep_their_own_counts_of_each_move():
    def series(state):
        def to(lead, games):
            return "W" if games + lead == 8 else "L" if games - lead == 8 else (lead, games)

        over = state in ("W", "L")
        return None if over else Dist(to(state[0] + change, state[1] + 1) for change in (1, -1))

    words = str(Mean(Chain((0, 0), series)).explain())
    rows = re.findall(r"^ +([WL]) +(\d) +(\d)", words, re.M)
    assert "A, to (-1, 1)" in words and len(rows) == 8
    assert all((a if ending == "L" else b) == "4" for ending, a, b in rows)


@pytest.mark.parametrize("ending", ["{} in {}".format, lambda *pair: pair])
def test_endings_that_nothing_tells_apart_share_their_rows(ending):
    def to(a, b):
        return ending("Ann", a + b) if a == 4 else ending("Bob", a + b) if b == 2 else (a, b)

    def series(s):
        return None if isinstance(s[0], str) else Dist([to(s[0] + 1, s[1]), to(s[0], s[1] + 1)])

    rows = str(Mean(Chain((0, 0), series)).explain()["count"]).splitlines()
    assert ["Ann" in row and "Bob" in row for row in rows[-3:]] == [False, True, True]


def test_a_short_table_keeps_the_rows_that_the_answer_is_read_from():
    totals = Chain(0, lambda s: Dist(range(s + 1, s + 7)))
    assert re.search(r"\n +12 +0 +0 +1/36", str(Chance(totals, 15, after=3).explain()))
    fives = Chance(totals, lambda s: s % 5 == 0, after=3)
    assert re.search(r"\n +15 +0 +0 +0 +5/108", str(fives.explain()))


def test_a_pair_is_not_named_for_whether_its_entries_match():
    def rule(s):
        again = s[0] == 0 or (s[0] == 1 and s[1] > 3)
        return Dist([(s[0] + 1, face) for face in range(1, 7)]) if again else None

    assert "different items" not in str(Mean(Chain((0, 0), rule), lambda s: s[1]).explain())


def test_floats_that_were_worked_out_as_sixths_are_all_shown_so():
    coupons = Chain(0, lambda k: None if k == 6 else {k: k / 6, k + 1: 1 - k / 6})
    assert "6/6, 5/6, 4/6, 3/6, 2/6 and 1/6" in str(Mean(coupons).explain())
