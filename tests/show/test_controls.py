"""What a control shows is what the result was computed for."""

from fractions import Fraction

import ipywidgets as widgets
import pytest
from sympy import Rational, log, pi

from oddsbook import Derivation, Folded, Step, chance_slider, explore, menu, slider
from oddsbook.show.widgets.results import ROOM
from oddsbook.show.widgets.selection import named


def typed_beside(control, typed):
    """The values that results were computed for, and the row of the slider."""
    asked = []
    dial = explore(lambda x: asked.append(x) or "shown", x=control).children[0]
    dial.box.value = typed
    assert dial.box.value == control.label == control.options[control.index][0]
    assert asked[-1] == control.value == control.options[control.index][1]
    return asked, dial


@pytest.mark.parametrize(
    ("make", "typed", "value"),
    [
        (lambda: chance_slider("p"), "1/3", Rational(1, 3)),
        (lambda: slider("% that fail", range(20, 35)), "30 %", 30),
        (lambda: chance_slider("p"), " 37 % ", Rational(37, 100)),
        (lambda: chance_slider("p"), "0.499", Rational(499, 1000)),
        (lambda: chance_slider("p"), "1 - 1/7", Rational(6, 7)),
        (lambda: slider("n", range(0, 101, 10)), "35", 35),
        (lambda: slider("n", [9, 5, 1]), "2.0", 2),
        (lambda: slider("x", [0.0, 0.5]), "1/4", 0.25),
        (lambda: slider("x", [Fraction(0), Fraction(1)]), "1/3", Fraction(1, 3)),
        (lambda: slider("x", ["0", "1/2"]), "25%", "1/4"),
        (lambda: slider("x", {"Low": "a", "High": "b"}), "high", "b"),
    ],
)
def test_a_typed_value_is_taken_exactly_and_computed_once(make, typed, value):
    control = make()
    asked, _ = typed_beside(control, typed)
    assert asked[1:] == [value] and type(asked[1]) is type(value)
    values = [Fraction(str(v)) for _, v in control.options if v not in ("a", "b")]
    assert values in (sorted(values), sorted(values, reverse=True))


@pytest.mark.parametrize(
    ("make", "typed", "words"),
    [
        (lambda: chance_slider("p"), "35", "% sign"),
        (lambda: chance_slider("p"), "<b>", "stays at 1/2"),
        (lambda: chance_slider("p"), "", ""),
        (lambda: slider("n", range(1, 9)), "2.5", "whole number"),
        (lambda: slider("n", range(1, 9)), "1000", "from 1 to 8"),
        (lambda: slider("cards", range(4, 53, 2)), "5", "steps of 2"),
        (lambda: slider("x", ["low", "high"]), "3", "choose low or high"),
    ],
)
def test_what_cannot_be_taken_is_explained_and_put_back(make, typed, words):
    asked, dial = typed_beside(make(), typed)
    assert len(asked) == 1 and words in dial.reply.value and "<b>" not in dial.reply.value


@pytest.mark.parametrize(
    ("typed", "name"), [("0.5%", "0.5%"), ("0.123", "0.123"), ("1/7", "1/7"), ("50%", "1/2")]
)
def test_a_new_stop_is_named_in_the_form_in_which_it_was_typed(typed, name):
    assert typed_beside(chance_slider("p"), typed)[1].box.value == name


def test_a_slider_runs_over_irrationals_and_floats():
    asked, _ = typed_beside(slider("t", [0, log(2), pi]), "sqrt(2)")
    assert float(asked[-1]) == pytest.approx(2**0.5)
    assert typed_beside(slider("t", [0.0, 2**0.5]), "ln 2")[0][-1] == pytest.approx(0.693147)
    assert "from 0 to π" in typed_beside(slider("t", [0, pi]), "3.2")[1].reply.value


def test_an_error_in_a_readers_function_names_its_line():
    def make(n):
        return 1 // n

    assert "`return 1 // n`: integer division" in repr(explore(make, n=(0, 3)))


def test_values_are_set_in_any_spelling_and_off_the_stops():
    widget = explore(
        lambda p, q, n: (p, q, n),
        p=chance_slider("p"), q=menu("q", [Rational(1, 2), 1]), n=slider("n", range(5), 9),
    )  # fmt: skip
    assert widget.set(p="1/4", q="100%").values == {"p": Rational(1, 4), "q": 1, "n": 9}
    with pytest.raises(ValueError, match="choose 1/2 or 1"):
        widget.set(p=0.123, q="1/3")
    assert "123/1000" in repr(widget.parts[0])
    with pytest.raises(ValueError, match="p, q or n"):
        widget.set(r=1)
    assert {"1/3", "2/3"} <= dict(named(chance_slider("p"))).keys()


def test_a_slider_still_serves_ipywidgets():
    control, heard = slider("n", [1, 5]), []
    control.observe(lambda change: heard.append(change.new), "value")
    shown = widgets.interactive(lambda n: n, n=control)
    control.value = 3
    assert heard == [3] and shown.result == 3


def test_a_function_that_returns_nothing_is_told_so():
    def forgetful(n):
        n + 1

    assert "forgetful returned nothing" in repr(explore(forgetful, n=(1, 3)))


def test_an_interrupt_leaves_no_old_result_under_a_moved_control():
    def slow(n):
        if n == 2:
            raise KeyboardInterrupt
        return "the first result"

    widget = explore(slow, n=(1, 3))
    with pytest.raises(KeyboardInterrupt):
        widget.set(n=2)
    assert "Stopped" in repr(widget.parts)


def test_a_fold_is_built_only_when_opened_and_then_stays_open():
    built = []

    class Costly:
        def __init__(self, n):
            self._repr_markdown_ = lambda: built.append(n) or f"inside {n}"

    widget = explore(lambda n: Folded("More", Costly(n)), n=(1, 3)).set(n=2)
    assert not built
    widget.body.folds[0].button.click()
    widget.set(n=3)
    assert built == [2, 3] and "inside 3" in widget.body.folds[0].inside.children[0].value


def test_a_long_derivation_folds_its_later_steps_but_its_still_is_whole():
    steps = [Step(f"Part {n}", "x" * (ROOM * 2 // 5)) for n in range(6)]
    widget = explore(lambda: Derivation(steps))
    panel, fold = widget.body.children
    assert panel.shown.steps == tuple(steps[:2]) and fold.folded.parts == tuple(steps[2:])
    assert "other 4 steps" in fold.button.description and "Part 5" in repr(widget)
    assert "Run the notebook" in repr(widget.saved()) and "Run the" not in repr(widget.still())
