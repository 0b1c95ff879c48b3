"""A menu and a slider that know their values by name and by number, and a box to type one in."""

from contextlib import suppress
from numbers import Integral
from typing import Any

import ipywidgets as widgets
from sympy import Expr
from traitlets import validate

from ...numbers.reading import exact, quoted
from ...teach.reader import read_any
from ...writing.text import Text, listed, name_of
from .inputs import ALARM
from .live import Live, Panel


def _number(value: Any) -> Any:
    """The exact number that a value stands for, or None."""
    with suppress(ValueError):
        if (number := exact(value)).is_number:
            return number
    return None


def _plain(value: Any) -> list[str]:
    return name_of(value).casefold().split()


def named(control: Any) -> list[tuple[str, Any]]:
    """The options of any ipywidgets control, each with its name."""
    return list(getattr(control, "_options_full", ()))  # as ipywidgets has read them


def _place(control: Any, given: Any) -> int | None:
    """Where a value is among a control's: as itself, by its name, as a number, or in any case."""
    names, values = zip(*named(control), strict=True)
    for spell, known in ((None, values), (None, names), (_number, values), (_plain, names)):
        wanted, *spelt = map(spell, (given, *known)) if spell else (given, *known)
        if wanted is not None and wanted in spelt:
            return spelt.index(wanted)
    return None


def _chosen(control: Any, given: Any) -> Any:
    if given is None:
        return None
    if (place := _place(control, given)) is None:
        names = listed(dict(named(control)), "or")
        raise ValueError(
            f"{quoted(control.description)} cannot be {quoted(given)}: choose {names}."
        )
    return named(control)[place][1]


class Menu(widgets.Dropdown):
    """A menu whose value may be given in any spelling."""

    @validate("value")
    def _validate_value(self, proposal: Any) -> Any:
        return _chosen(self, proposal.value)


class Slider(widgets.SelectionSlider):
    """A slider that makes a new stop for any number that it is given."""

    options: Any
    only: range | None = None  # the numbers that mean something, if not all do

    def _others(self, given: Any) -> list[Any]:
        """The slider's numbers, if it has only numbers and this is not known to be one of them."""
        if given is None or _place(self, given) is not None:
            return []
        numbers = [_number(value) for _, value in self.options]
        return [] if None in numbers else numbers

    def _read(self, given: Any) -> Any:
        if not ((number := read_any(given).value).is_number and number.is_finite):
            raise self._refusal(f"must be a number, such as {self.label}.")
        return number

    def _refusal(self, words: str) -> ValueError:
        return ValueError(f"{quoted(self.description)} {words}")

    @validate("value")
    def _validate_value(self, proposal: Any) -> Any:
        if not (numbers := self._others(given := proposal.value)):
            return _chosen(self, given)
        if (number := self._read(given)) in numbers:
            return _chosen(self, number)
        value, falling = self._like(number), bool(numbers[0] > numbers[-1])
        name = name_of(value if number.is_Integer else given)  # 0.5% does not become 1/200
        at = sum(bool(other > number) == falling for other in numbers)
        # New options would otherwise send the slider, and all that observe it, to the first.
        self._initializing_traits_ = True
        self.options = [*self.options[:at], (name, value), *self.options[at:]]
        self._initializing_traits_ = False
        self.label = name
        return value

    def _like(self, number: Expr) -> Any:
        """A number as the same kind of thing as the slider's own."""
        for _, value in self.options:
            if isinstance(value, Expr):
                return number
            if not isinstance(value, Integral):
                return float(number) if isinstance(value, float) else type(value)(str(number))
        if not number.is_Integer:
            raise self._refusal("must be a whole number.")
        return int(number)

    def enter(self, typed: str) -> None:
        """Move to what a reader typed, which must lie between the slider's ends."""
        if "%" in self.description:  # so its numbers are percentages already
            typed = typed.rstrip(" %")
        if numbers := self._others(typed):
            number, low, high = self._read(typed), min(numbers), max(numbers)
            if not low <= number <= high:
                percent = high <= 1 < number <= 100 and "%" not in typed
                advice = " For per cent, add the % sign." if percent else ""
                ends = " to ".join(self.options[numbers.index(end)][0] for end in (low, high))
                raise self._refusal(f"runs from {ends}.{advice}")
            if self.only and number.is_Integer and int(number) not in self.only:
                raise self._refusal(f"goes up in steps of {self.only.step}.")
        self.value = typed

    def _ipython_display_(self) -> None:
        Dial(self)._ipython_display_()


class Dial(Live):
    """A slider, and a box that shows its value and takes any other."""

    purpose = "use the slider"

    def __init__(self, slider: Slider) -> None:
        # The slider's own readout can be typed over, and then shows what nothing was computed for.
        self.slider, slider.readout = slider, False
        letters = max(len(name) for name, _ in slider.options)
        self.box = widgets.Text(
            slider.label,
            continuous_update=False,
            tooltip=f"Type a value for {slider.description}",
            layout={"width": f"{max(letters * 0.55 + 2, 6)}em", "flex": "none"},
        )
        self.reply = Panel(spoken=True)
        self._holder = widgets.Box([slider], layout={"min_width": "0", "overflow": "visible"})
        super().__init__(widgets.HBox([self._holder, self.box]), self.reply)
        slider.observe(self._redraw, "options")
        slider.observe(lambda _: self._follow(), "label")
        self.box.observe(self._entered, "value")
        self._follow()

    def _redraw(self, change: Any) -> None:
        """In the browser, a slider's End key goes on leading to the end that it was drawn with."""
        self._holder.children = []
        self._holder.children = [self.slider]

    def _follow(self, refusal: str | None = None) -> None:
        self.box.value = self.slider.label or ""
        self.reply.show(refusal, ALARM)

    def _entered(self, change: Any) -> None:
        if change.new == self.slider.label:
            return
        try:
            self.slider.enter(change.new.strip() or self.slider.label)
            self._follow()
        except ValueError as error:
            self._follow(f"{error} It stays at {self.slider.label}.")

    def still(self) -> list[Any]:
        return [Text("{} **{}**", self.slider.description, self.slider.label)]
