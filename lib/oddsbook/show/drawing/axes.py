"""What stands round a plot: scales with round numbers, rows of names, headings and a colour key."""

from collections.abc import Mapping, Sequence
from math import ceil, floor, log10
from typing import Any

from ...numbers.reading import exact
from .lettering import letter
from .palette import FAINT, GREY, paint
from .sketch import (
    BOTH,
    DOWN,
    GAP,
    LEFT,
    RIGHT,
    THIN,
    UP,
    Point,
    Sketch,
    box,
    largest,
    line,
    over,
    toward,
)

WIDEST, HIGH = 620, 230  # any picture, if it can; a chart's plot
LEAST_WRAP, SWATCH = 480, 16
MOST_STEPS, ROUND_STEPS, SLACK = 6, (1, 2, 5, 10), 1e-9
LARGEST, FINEST = 1e300, 1e-12  # a value that can be drawn; a range that is more than rounding


def number(value: Any) -> float:
    """A value of a chart, as a float."""
    if not isinstance(value, float):
        value = exact(value.doit() if hasattr(value, "doit") else value, "A value in the picture")
        if not value.is_number:
            raise ValueError(f"A chart needs numbers, so put one in for each symbol in {value}.")
    if not abs(result := float(value)) < LARGEST:
        raise ValueError("A chart needs finite numbers, but one of these is too large to draw.")
    return result


def _round_up(least: float) -> float:
    """The first of 1, 2, 5, 10, 20 and so on, or of their tenths and hundredths, that is enough."""
    unit = 10.0 ** floor(log10(least))
    return next(unit * k for k in ROUND_STEPS if unit * k >= least)


class Scale:
    """An axis from the origin to `end`, which holds the values. It ends at round numbers unless `snug`."""

    def __init__(self, values: Sequence[float], end: Point, snug: bool = False) -> None:
        low, high = min(values, default=0), max(values, default=0)
        if high - low <= max(FINEST * abs(low), 1 / LARGEST):
            high = low + max(1, abs(low))
        step = _round_up((high - low) / MOST_STEPS * (1 - SLACK))
        if high > 1 and all(value == int(value) for value in values):
            step = max(step, 1)
        if not snug:
            low, high = floor(low / step + SLACK) * step, ceil(high / step - SLACK) * step
        self.low, self.unit, self.step = low, end / (high - low), step
        self.ticks = [
            k * step for k in range(ceil(low / step - SLACK), floor(high / step + SLACK) + 1)
        ]

    def __call__(self, value: float) -> Point:
        return (value - self.low) * self.unit

    def axis(self, side: Point, across: float = 0) -> Sketch:
        """The round numbers on one side, each with a line `across` the plot, or else a small tick."""
        names = [letter(f"{tick:,.10g}".replace("-", "−"), colour=GREY) for tick in self.ticks]
        reach = -side * across or side * GAP
        lines = (
            line([self(t), self(t) + reach], FAINT if t and across else GREY, THIN)
            for t in self.ticks
        )
        return over(*lines, ruler(names, self(self.ticks[0]), self.step * self.unit, side))


def ruler(
    names: Sequence[Sketch], first: Point, step: Point, side: Point, start: int = 0
) -> Sketch:
    """Names on one side of evenly spaced points.

    If they would touch, those are kept whose numbers are round, counting from `start`.
    """
    need = 2 * abs(toward(side * 1j, largest(names)))
    every = ceil(_round_up((need + GAP / 2) / abs(step)))
    shown = range(-start % every, len(names), every)
    return over(*(names[i].at(first + i * step, side, 1.5 * GAP) for i in shown))


def captioned(plot: Sketch, words: Any) -> Sketch:
    """With grey words underneath."""
    return plot.beside(letter(words, max(plot.width, LEAST_WRAP), colour=GREY), DOWN)


def headed(plot: Sketch, words: Any, colour: str = GREY, gap: float = GAP, **look: Any) -> Sketch:
    """With words on top, where they can be read without a turn of the head."""
    heading = letter(words, max(plot.width, LEAST_WRAP), LEFT, colour, **look)
    return plot.beside(heading, UP, gap, LEFT)


def keyed(plot: Sketch, colours: Mapping[Any, int | None]) -> Sketch:
    """With a colour key underneath, in as many rows as it needs."""
    room, row = max(plot.width, LEAST_WRAP), Sketch()
    for name, colour in colours.items():
        swatch = box(SWATCH * BOTH, paint(colour), radius=GAP / 2)
        entry = swatch.beside(letter(name, room - SWATCH - GAP, LEFT), RIGHT)
        if row.width + entry.width > room:
            plot, row = plot.beside(row, DOWN, 2 * GAP, LEFT), Sketch()
        row = row.beside(entry, RIGHT, SWATCH)
    return plot.beside(row, DOWN, 2 * GAP, LEFT)
