"""Options with the same moves and gain have one worth, so they are worked once, as one gamble."""

from collections.abc import Hashable, Iterable
from numbers import Number
from typing import Any

from ...solve.components import strongly_connected_components
from ...solve.decision_process import FORCED
from ...writing.maths import Unknown
from ...writing.text import Text, name_of
from ..roster import any_of
from .solution import Option, Position, Solution

GAP = "…"


class Gambles:
    """The options that take some working out. A gamble is known by one of them.

    `places` has the positions where it is offered under that one's name, or is all that there is.
    """

    def __init__(self, best: Solution) -> None:
        alike: dict[Hashable, list[Option]] = {}
        for option in (option for at in best.positions for option in at.options):
            if option.q is not None and not (option.ends and _plain(option)):
                moves = zip(option.targets, map(str, option.chances), strict=True)
                alike.setdefault((frozenset(moves), str(option.gain)), []).append(option)
        self.best, self.places = best, dict[Option, list[Position]]()
        for same in alike.values():
            gamble = max(same, key=lambda o: (o.name is not FORCED, o is o.at.chosen))
            self.places[gamble] = [o.at for o in same if o.name in (gamble.name, FORCED)]
            for option in same:
                option.gamble = gamble
        # Each unknown is named by as little as tells it from the others.
        labels: Any = ()
        for labels in zip(*map(self._labels, self.places), strict=True):
            if all(labels) and len(set(labels)) == len(labels):
                break
        self.unknowns = {g: Unknown(f"w[{x}]") for g, x in zip(self.places, labels, strict=True)}

    def _common(self, gamble: Option) -> list[Any]:
        """The entries of its positions, with a gap for each in which they differ."""
        columns = zip(*(at.entries for at in self.places[gamble]), strict=False)
        return [xs[0] if len(set(xs)) == 1 else GAP for xs in columns]

    def _labels(self, gamble: Option) -> list[str]:
        """Names for it, the shortest first. A bare number would pass for a state."""
        option = "choose " * isinstance(gamble.name, Number) + name_of(gamble.name)
        option = "" if gamble.name is FORCED else option
        common = gamble.at.label
        if self.places[gamble][1:]:
            common = ", ".join(name_of(entry) for entry in self._common(gamble) if entry is not GAP)
        longer = (" at ".join(filter(None, [option, at])) for at in (common, gamble.at.name))
        # Among amounts none is "going on", so a state's name alone would pass for the plan's.
        passed_over = isinstance(gamble.name, Number) and gamble.at.chosen.gamble is not gamble
        return ["" if passed_over and common else common or option, *longer]

    def title(self, gamble: Option) -> Text:
        places, common = self.places[gamble], self._common(gamble)

        def fits(at: Position) -> bool:
            pairs = zip(common, at.entries, strict=False)
            return not at.over and all(x in (GAP, y) for x, y in pairs)

        where = any_of(places)
        if {GAP} < set(common) and set(filter(fits, self.best.positions)) == set(places):
            where = Text("any state {}", tuple(common))
        if gamble.name is FORCED:
            return Text("From {}", where)
        return Text("Choosing {} at {}", name_of(gamble.name), where)

    def order(self, wanted: Iterable[Any], every_option: bool) -> tuple[list[Option], bool]:
        """The gambles that these lead to, the far end first, and whether they form a loop.

        Without `every_option`, only the plan is followed.
        """
        offered = {
            at: [o.gamble for o in at.options if o.gamble and (every_option or o is at.chosen)]
            for at in self.best.positions
        }
        onward: Any = {g: [each for at in g.targets for each in offered[at]] for g in self.places}
        far: dict[Any, int] = {}  # the most gambles that can still follow
        looped = False
        for group in strongly_connected_components(onward, wanted):
            after = [far.get(each, 0) for gamble in group for each in onward[gamble]]
            far |= dict.fromkeys(group, 1 + max(after, default=0))
            looped |= 0 in after
        # Among equals, those furthest from the start come first, so that a table runs one way.
        found = list(filter(far.get, self.places))
        start = max(found, key=far.__getitem__).at.rank if found else 0
        return sorted(
            found, key=lambda g: (far[g], -abs(g.at.rank - start), g is g.at.chosen)
        ), looped


def _plain(option: Option) -> bool:
    """Whether an option that ends the game can be read off: it has a sure result, or one chance."""
    counting = [at.chosen.worth for at in option.targets if at.chosen.q]
    return not option.targets[1:] or not counting or (counting == [1] and not option.gain)
