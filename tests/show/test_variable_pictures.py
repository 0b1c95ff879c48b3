"""What `draw` shows of a variable, and of a question about one."""

import numpy as np
import pytest

from oddsbook import (
    Chance,
    Curves,
    Mean,
    binomial,
    die,
    draw,
    exponential,
    repeat,
    shuffle,
    uniform,
    variable,
)
from show.test_drawing import elements, texts

X, Y = variable("X", die()), variable("Y", die())
U, V = variable("U", uniform(0, 1)), variable("V", uniform(0, 1))
T = variable("T", exponential(mean=10))


def area(polygons):
    """By the shoelace formula."""
    corners = (np.array(each, dtype=float).T for each in polygons)
    return sum(abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2 for x, y in corners)


@pytest.mark.parametrize(
    "thing, title",
    [
        (X, "Every value of X is equally likely."),
        (X + Y, "The likeliest value of X + Y is 7."),
        (X * Y, "The likeliest value of XY is 6 or 12."),
    ],
)
def test_a_title_tells_a_peak_from_a_tie(thing, title):
    assert draw(thing).alt.startswith(title)


def test_a_count_that_cannot_happen_keeps_its_place_on_the_axis():
    hat = variable("hat", shuffle(range(5)))
    bars = Mean(sum(hat[k] == k for k in range(5))).picture().values
    assert list(bars) == [0, 1, 2, 3, 4, 5] and bars[4] == 0
    assert list(Mean(variable("prize", [0, 1, 1000])).picture().values) == [0, 1, 1000]


@pytest.mark.parametrize(
    "question",
    [
        Chance(T < 20, given=T > 15),
        Chance(U > 0.9, given=U > 0.5),
        Chance(U + V < 1, given=U > 0.5),
        Chance(U < 0.25, given=U < V),
    ],
)
def test_a_conditional_chance_is_the_shaded_share_of_what_is_coloured(question):
    picture = question.picture()
    wanted, rest = area(picture.shaded), area(picture.rest)
    assert wanted / (wanted + rest) == pytest.approx(float(question.solve()), abs=0.03)
    assert len({region.get("fill") for region in elements(picture, "polygon")[:9]}) > 1
    assert {"wanted", "not wanted"} <= set(texts(picture))


def test_the_colours_of_conditional_bars_are_explained():
    assert "grey is ruled out" in " ".join(texts(Chance(X > 4, given=X > 2)))


def test_a_density_shows_where_it_starts_and_stops_and_is_named_once():
    words = texts(variable("W", uniform(2, 5)))
    assert {"2", "5"} <= set(words) and words.count("density") == 1


def test_a_tree_keeps_the_decimals_that_it_was_given():
    patient = variable("patient", {"ill": 0.01, "well": 0.99})
    test = variable("test", patient.then({"ill": ["+"], "well": {"+": 0.05, "-": 0.95}}))
    assert {"0.99", "0.05", "0.0495"} <= set(texts(Chance(patient == "ill", given=test == "+")))


def test_a_tiny_chance_is_not_written_with_eulers_number():
    words = texts(Chance(variable("B", binomial(100, "1/2")) >= 90))
    assert "e" not in words and {"×", "10", "−17"} <= set(words)


def test_a_long_row_of_bars_is_named_at_round_numbers():
    words = texts(variable("dice", repeat(die(), 100)).sum())
    assert {"300", "350", "400"} <= set(words) and "287" not in words


def test_values_that_are_fractions_are_typeset_under_upright_bars():
    assert "1/6" not in texts(X / Y) and draw(X / Y).height < 450


def test_an_axis_of_three_whole_numbers_has_no_halves():
    assert "1.5" not in texts(Curves("Reds", {"kept": {0: 0.25, 1: 0.3, 2: 0.25}}))
