"""The blackboard for best play: Bellman's equation for each gamble, and the options weighed."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from sympy import Expr, S

from ...writing.derivation import Equation, Step, Table
from ...writing.maths import Plus, Times, Unknown
from ...writing.text import Text, listed, sentences
from ..chains.problem import sums
from ..comparing import PLAIN, beside, compared
from ..goals import Reduction
from ..roster import ranked
from ..telling import Telling
from ..terms import added, weighted
from .goal import MAX_COLUMNS, BestPlay
from .plan import ROWS, bold, either, names_in
from .solution import Option, Position

SPELLED = 4  # with no more outcomes than this, those that are worth 0 are written too
FEW = 3  # choices that are weighed in sentences rather than a table
W = Unknown("w")


def first_change(items: Sequence[Any]) -> int:
    return next((k for k, item in enumerate(items) if item != items[0]), 0)


def reduced(goal: BestPlay, tell: Callable[["Board"], Any]) -> Reduction:
    """The reduction of best play to what the plan is worth, told by the steps of `tell`."""
    return Reduction([], goal.attained, lambda telling, proof: tell(Board(telling, goal)))


class Board:
    """One game within one telling."""

    def __init__(self, telling: Telling, goal: BestPlay) -> None:
        self.telling, self.goal, self.best = telling, goal, goal.best
        self.x = goal.gambles.unknowns

    def meaning(self, how: str) -> Text:
        words = (
            "Write {0} for what going on is worth: the {1} from there, {2}. To find it, weight the "
            "worth of each state that can come next by its chance"
        )
        if any(gamble.gain for gamble in self.x):
            words += ", and add what the {3} itself counts for"
        if fields := getattr(self.best.at[max(self.best.at)].own, "_fields", ()):
            words += ". A state is ({4})"
        step = self.goal.game.step
        entries = ", ".join(fields).replace("steps_left", f"{step.plural} left").replace("_", " ")
        return Text(words + ".", W, self.goal.wanted, how, step, entries)

    def pairs(self, gamble: Option, as_numbers: bool) -> list[tuple[Expr, Expr]]:
        """The gain, and then the chance of each thing that can follow, with its value or unknown."""
        moves = gamble.moves
        chances = sums((at.chosen.gamble or at.chosen, moves[at]) for at in ranked(moves))
        pairs = [(S.One, self.best.own(gamble.gain))]
        for option, chance in chances.items():
            shown = as_numbers and option.worth.q < PLAIN
            pairs.append((chance, option.worth if shown else self.x.get(option, option.worth)))
        return pairs

    def equation(self, gamble: Option, solved: bool = True) -> Equation:
        (_, gain), *pairs = self.pairs(gamble, solved)
        terms = weighted(pairs)
        if 1 < len(pairs) <= SPELLED and any(worth == 0 for _, worth in pairs):
            terms = [Plus(*(Times(*pair) for pair in pairs))]
        return Equation(self.x.get(gamble, W), added([gain, *terms]), *[gamble.worth] * solved)

    def values(self, gambles: Sequence[Option]) -> Table:
        header = ["unknown", "worth"]
        return self.telling.table(header, gambles, lambda g: [self.x[g], compared(g.worth)], ROWS)

    def plan(self, title: str, lead: Text | str = "") -> Step:
        return Step(title, *self.goal.words.told(self.telling, lead), name="plan")

    def result(self) -> list[Any]:
        """The start's value, once, where the working may not have ended on it."""
        first = self.best.at[0].chosen
        if (first.gamble and not self.telling.abridged) or not self.telling.first(W):
            return []
        line = Equation(self.x[first.gamble], first.worth) if first.gamble else self.equation(first)
        return ["So, from the start:", line]

    def new(self, positions: Iterable[Position]) -> list[Position]:
        """Those of these positions whose choice is still to be explained, as it now will be."""
        valued = (at for at in ranked(positions) if at.offers and at in self.best.values)
        return [at for at in valued if self.telling.first((self, at))]

    def weigh(self, positions: Iterable[Position]) -> Text | Table | None:
        """Why the plan chooses as it does, in those of these positions that are `new`."""
        if not (new := self.new(positions)):
            return None
        if bar := self._bar(new):
            return bar
        if new[FEW:] or any(at.options[FEW:] for at in new):
            return self.side_by_side(new)
        words = "At {}, {}, so choose {}."
        return sentences(
            *(
                Text(words, at, listed(_worth(o, at) for o in at.options), either(at.best))
                for at in new
            )
        )

    def _bar(self, positions: list[Position]) -> Text | None:
        """The choice in positions that all set one and the same gamble against a sure thing."""
        options = [option for at in positions for option in at.options]
        held = [option for option in options if not option.gamble and option.q is not None]
        going = [option for option in options if option.gamble and not option.stalls]
        kinds = {(option.name, option.gamble) for option in options}
        if len(kinds) > 2 or not 1 < len(positions) == len(held) == len(going):
            return None
        go = going[0]
        better = sorted({option.worth for option in held if option.q > go.q})
        words = "At {lead} choice, {go} is worth {bar} whatever comes up, "
        words += (
            "so choose {sure} when that gives {more}: {beats}."
            if better
            else "and {sure} never beats that."
        )
        return Text(
            words,
            lead="every" if positions == self.best.choosing else "the next",
            go=bold(go.name),
            bar=beside(go.worth),
            sure=either(held),
            more="more" if self.best.sign > 0 else "less",
            beats=listed(better, "or"),
        )

    def side_by_side(self, positions: list[Position]) -> Table:
        """What each option is worth in these positions, and the best."""
        names = names_in(option for at in positions for option in at.options)
        crowded = len(names) > MAX_COLUMNS

        def row(at: Position) -> list[Any]:
            worths = {option.name: compared(option.worth, *_worths(at)) for option in at.options}
            cells = [worths.get(name, "") for name in names]
            if crowded:
                cells = [sentences(*(Text("{}: {}.", *each) for each in worths.items()))]
            return [at, *cells, listed(names_in(at.best), "or")]

        header = ["at", *(["each option's worth"] if crowded else names), "best"]
        turn = first_change([at.chosen.name for at in positions])
        return self.telling.table(header, positions, row, ROWS, turn)


def _worths(at: Position) -> list[Expr]:
    return [option.worth for option in at.options]


def _worth(option: Option, at: Position) -> Text:
    """An option's worth, with the reason if it has no equation of its own."""
    words = "{} is worth {}"
    if option.stalls:
        words += " (but could go on for ever)"
    elif len(option.targets) == 1 and option.ends:
        words += " (it ends the game at {})"
    return Text(words, bold(option.name), beside(option.worth, *_worths(at)), *option.targets)
