"""An optimal policy in words and tables. The reader knows it as the plan."""

from collections.abc import Hashable, Iterable
from itertools import groupby
from typing import Any

from sympy import sift

from ...solve.decision_process import FORCED
from ...writing.text import Text, listed, name_of, sentences
from ..roster import NAMED, any_of
from ..telling import Telling
from .solution import Option, Solution
from .thresholds import N, is_number, threshold

MAX_LINES = 3  # of a threshold, told in sentences
ROWS = 24


def bold(name: Hashable) -> Text:
    return Text("**{}**", name_of(name))


def names_in(options: Iterable[Option]) -> list[Any]:
    """The different names of these options, in order."""
    return list(dict.fromkeys(option.name for option in options))


def either(options: Iterable[Option], word: str = "or") -> Text:
    return listed(map(bold, names_in(options)), word)


class Plan:
    """How to say what is chosen where. `sentence` is the whole plan, unless it needs a table."""

    def __init__(self, best: Solution) -> None:
        self.best, self.lines = best, threshold(best.choosing)
        alike = [[line] for line in self.lines]
        # Lines that can be put in order, and have the same choices as the next, are told together.
        if all(entry is N or is_number(entry) for line in self.lines for entry in line):
            choices = {line: runs if runs[1:] else runs[0][-1] for line, runs in self.lines.items()}
            alike = [list(same) for _, same in groupby(sorted(self.lines), choices.get)]
        self.rows: list[Any] = [self._row(*same) for same in alike]
        self.sentence = self._sentence()
        self.brief = self.sentence if len(self.rows) <= 2 else None  # for a headline

    def line(self, line: tuple[Any, ...]) -> Text:
        """A state with the threshold's number written as n."""
        if not isinstance(self.best.choosing[0].own, tuple):
            return Text("state {}", N)
        parts = [part if part is N else name_of(part) for part in line]
        return Text("(" + ", ".join(["{}"] * len(parts)) + ")", *parts)

    def _sentence(self) -> Text | None:
        choosing = self.best.choosing
        chosen = sift(choosing, lambda at: at.chosen.name)
        if not chosen:
            return Text("There is only ever one option.")
        *rare, usual = sorted(chosen, key=lambda name: len(chosen[name]))
        # A state may name its one option, and the plan's is then not on offer there.
        alone = {at.chosen.name for at in self.best.positions if not at.offers} - {FORCED}
        if not rare and alone - {usual}:
            return Text("Wherever there is a choice, choose {}.", bold(usual))
        if not rare:
            return Text("Always choose {}." if choosing[1:] else "Choose {}.", bold(usual))
        if (end := self.best.extreme(lambda at: [at.chosen])) is not None:
            return Text("Always choose the {} number on offer.", "largest" if end else "smallest")
        if self.lines:
            lead = (
                "Where there is a choice at" if alone or "any" in next(iter(self.lines)) else "At"
            )
            said = [Text("{} {}, {}.", lead, *row) for row in self.rows]
            return None if said[MAX_LINES:] else sentences(*said)
        if len(choosing) - len(chosen[usual]) > NAMED:
            return None
        said = [Text("Choose {} at {}.", bold(name), any_of(chosen[name])) for name in rare]
        return sentences(*said, Text("Otherwise choose {}.", bold(usual)))

    def _row(self, first: tuple[Any, ...], *later: tuple[Any, ...]) -> tuple[Text, Text]:
        """Some lines of the threshold, and the choices along each."""
        runs, ways, at = self.lines[first], [], listed(map(self.line, [first, *later[-1:]]), "to")
        if len(runs) == 1:
            return at, Text("always choose {}", bold(runs[0][-1]))
        spans = ["{1} or less", *["from {0} to {1}"] * (len(runs) - 2), "{0} or more"]
        for (low, high, name), span in zip(runs, spans, strict=True):
            where = ("{0}" if low == high else span).format(name_of(low), name_of(high))
            ways.append(Text("{} if {} is {}", bold(name), N, where))
        return at, Text("choose {}", listed(ways))

    def told(self, telling: Telling, lead: Text | str = "") -> list[Any]:
        """The whole plan and its ties, after some leading words."""
        if self.sentence:
            return [sentences(lead, self.sentence, self._ties())]
        rows = self.rows or [(at, bold(at.chosen.name)) for at in self.best.choosing]
        table = telling.table(["at", "plan"], rows, list, ROWS)
        return [sentences(lead, "The choice depends on the state:"), table, self._ties()]

    def _ties(self) -> Text | None:
        valued, said = [at for at in self.best.choosing if at in self.best.values], []
        if tied := [at for at in valued if at.best[1:]]:
            same = all(names_in(at.best) == names_in(tied[0].best) for at in tied)
            which = either(tied[0].best, "and") if same else "several options"
            said.append(Text("At {}, {} are equally good.", any_of(tied), which))
        if any(option not in self.best.steady[at] for at in tied for option in at.best):
            said.append(Text("Of equally good options, the plan takes that with the least spread."))
        if stalling := [option for at in valued for option in at.options if option.stalls]:
            words = (
                "At {}, {} is worth as much for one turn, but with it the game could go on for "
                "ever, and a game that never ends gets nothing for an ending."
            )
            which = "another option" if names_in(stalling)[1:] else either(stalling)
            said.append(Text(words, any_of(option.at for option in stalling), which))
        return sentences(*said) if said else None
