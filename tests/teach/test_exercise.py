"""Exercises as an outsider writes them."""

from fractions import Fraction
from itertools import pairwise

import pytest
from sympy import Rational, S, Symbol

from oddsbook import (
    Blank,
    Choice,
    Choose,
    Exercise,
    Mistake,
    Penney,
    Question,
    Runs,
    WriteRule,
    exercise,
    practice,
)  # fmt: skip


@pytest.mark.parametrize(
    "given, answer, is_chance",
    [
        ("40/41", Rational(40, 41), True),
        (59, 59, False),
        (0.5, S.Half, True),
        (Fraction(-17, 216), Rational(-17, 216), False),
        (S.Infinity, S.Infinity, False),
        (Symbol("p") / 2, Symbol("p") / 2, True),
    ],
)
def test_an_answer_may_be_any_number(given, answer, is_chance):
    made = Exercise("Title", "Words with *stars*", given)
    assert (made.answer, made.is_chance) == (answer, is_chance)
    assert made.check("infinity" if answer is S.Infinity else str(given))
    assert "*stars*" in str(made) and "*stars*" not in made.render(True)
    assert len(made.worked()) == 1


def test_a_question_hands_on_all_that_it_knows():
    runs, more = Runs(3, 6), Mistake("1/7", "guess")
    for made in Exercise(runs), Exercise("T", runs), Exercise.of(runs, mistakes=[more]):
        assert made.answer == Rational(5, 16) and made.hints
        assert str(made.question) == str(runs.question())
        assert str(made.solution) == str(runs.explain())
        assert str(runs.mistakes()[0].method) in made.check(runs.mistakes()[0].value).message
    assert "guess" in made.check("1/7").message
    assert "chance for HH" in Exercise.of(Penney("HH", "TH"), outcome="th").check("1/4").message


def test_a_mean_below_one_is_not_taken_for_a_chance():
    made = Exercise(Question("Mean?", "1/3", kind="mean"))
    assert not made.hints and "does not happen" not in made.check("2/3").message


def test_hints_come_from_blanks_unless_given():
    asked = Question("?", "1/4", blanks=[Blank("One coin.", {"x": "1/2"}, "Count.")])
    assert [*map(str, Exercise(asked).hints)] == ["One coin. Count."]
    assert Exercise.of(asked, hints="Mine.").hints == ("Mine.",)
    assert not Exercise.of(asked, hints=[]).hints


def test_a_rounded_decimal_is_accepted_only_where_allowed():
    made = Exercise("", "?", "66/149", places=3)
    assert made.check("0.443") and made.check("44.3%") and made.check("66/149")
    assert not made.check("0.44") and not made.check("0.442")
    assert not Exercise("", "?", "66/149").check("0.443")
    assert Exercise("", "?", 1 - 1 / S.Exp1, places=3).check("0.632")
    assert "3 decimal places" in str(made) and "0.443" in str(made.worked())


def test_ids_are_stable():
    assert exercise("Taxis/warm_up").id == "taxis/warm-up"
    assert practice("Runs", "7").id == "practice/runs/7"
    assert Exercise("T", "?", 0.5).id == Exercise("T", "?", "1/2", ["new hint"]).id
    assert Exercise("T", "?", 0.5).id != Exercise("T", "??", 0.5).id
    assert Exercise("T", "?", 0.5, id="week1/a").id == "week1/a"


@pytest.mark.parametrize(
    "make, says",
    [
        (lambda: Exercise("Two heads?", "1/4"), "a title, words and an answer"),
        (lambda: Exercise("", "?", 59, is_chance=True), "between 0 and 1"),
        (lambda: Exercise("", "?", 1, mistakes=[("1/2", "guess")]), "must be Mistake"),
        (lambda: Exercise.of("Two heads?"), "needs a question"),
        (lambda: Choice("", "?", 0, lines=["a", "b"]), "from 1 to 2"),
        (lambda: Choice("", "?", 3, lines=["a", "b"]), "from 1 to 2"),
        (lambda: Choice("", "?", 1), "needs lines"),
        (lambda: Choice("", "?", 1, lines=["a", "b"], places=2), "leave out"),
        (lambda: WriteRule("", "?", abs), "needs cases"),
        (lambda: WriteRule("", "?", "abs", cases=[1]), "model function"),
    ],
)
def test_a_faulty_exercise_is_refused(make, says):
    with pytest.raises(ValueError, match=says):
        make()


@pytest.mark.parametrize(
    "model, cases, right, wrong",
    [
        (lambda n: f"1/{n}", [2, 3], lambda n: 1 / n, lambda n: 0.5),
        (lambda a, b: a + b, [(1, 2)], lambda a, b: b + a, lambda a, b: a),
        (lambda n: [n], [1], lambda n: [n], lambda n: n),
        (lambda n: n > 1, [1, 2], lambda n: n == 2, lambda n: None),
        (
            lambda n: Choose({"stop": None, "go": {n: 1}}), [1],
            lambda n: Choose({"go": {1: "1"}, "stop": None}),
            lambda n: Choose({"go": {2: 1}, "stop": None}),
        ),
    ],
)  # fmt: skip
def test_a_model_may_be_a_lambda(model, cases, right, wrong):
    made = WriteRule("", "Write it.", model, cases=iter(cases))
    assert made.check(right) and not made.check(wrong)
    assert "it gives" in str(made.worked())


def test_a_line_of_digits_is_not_taken_for_a_number():
    task = WriteRule("", "Add a 1.", lambda bits: bits + "1", cases=["0"])
    assert not task.check(lambda bits: "1")
    assert "1 cases" not in task.check(lambda bits: f"{bits}1").message


def test_a_function_that_changes_its_list_does_not_change_the_cases():
    def longest(cuts):
        cuts += [0, 100]
        cuts.sort()
        return max(b - a for a, b in pairwise(cuts))

    task = exercise("stick/write-the-rule")
    before = repr(task.cases)
    assert task.check(longest) and repr(task.cases) == before
    task = exercise("rare/write-the-rule")
    replies = {task.check(lambda times: times.pop()).message for _ in range(9)}
    assert len(replies) == 1


def test_a_slip_in_a_rule_with_choices_is_placed():
    def quiz(wrap, leave):
        return lambda n: (
            None if n in (0, 8) else wrap({"leave": leave, "answer": {2 * n: 0.8, 0: 0.2}})
        )

    task = exercise("stopping/write-the-rule")
    assert "with the choice 'leave' carries on" in task.check(quiz(Choose, {1: 1})).message
    assert "put Choose(...) round" in task.check(quiz(dict, None)).message
