"""Lumpability (Kemeny and Snell): states with the same prospects can be treated as one."""

from collections.abc import Sequence
from dataclasses import replace
from string import ascii_uppercase

from ...solve.game import Game
from ...solve.lumping import coarsest_lumping
from ...solve.shape import distances
from ...writing.derivation import Step
from ...writing.pictures import Diagram
from ...writing.text import Text, counted, name_of, sentences
from ..diagram import diagram
from ..goals import Reduction
from .board import Board, Told, reduced
from .problem import Problem, sums
from .settled import sure
from .traits import shared

FEW = 12  # lumping is always worth saying if it leaves no more places than this
FEW_WITHOUT_LOOPS = 4  # where a table or grid of the states as they are would do as well
MAX_LISTED = 4  # groups that are told in sentences rather than a table
MAX_NAMED = 4  # members of one
SHORT_NAME = 20
LAST = "Nothing after the last {step} matters, so states first reached then differ only in whether they count."


class Lumping:
    """A problem's `groups` in play, and the `rest`, with a place for each under its first's number.

    The groups are named by a `trait` that they share, or by their members if that is `brief`, or
    else by `letters` if they are few.
    """

    def __init__(self, problem: Problem, found: list[list[int]]) -> None:
        leader = {i: group[0] for group in found for i in group}
        rest = replace(
            problem,
            moves={i: sums((leader[j], c) for j, c in problem.moves[i].items()) for i, *_ in found},
            wanted=tuple(dict.fromkeys(leader[i] for i in problem.wanted)),
            lumped=True,
            members={group[0]: group for group in found if group[1:]},
        )
        self.problem, self.groups = problem, [g for g in found if problem.moves[g[0]]]
        self.trait = shared(problem, self.groups) if len(problem.playing) >= MAX_NAMED else None
        self.brief, self.letters = all(map(self._joined, self.groups)), dict[int, str]()
        if not (self.trait or self.brief) and len(self.groups) <= FEW:
            away = distances(rest.moves, [rest.start])  # the gains must not decide, since they vary
            least = {i: min(problem.names[j] for j in [i, *others]) for i, *others in found}
            playing = sorted(rest.playing, key=lambda i: (away[i], least[i]))
            free = sorted(ascii_uppercase, key=[*problem.names.values()].__contains__)
            self.letters = dict(zip(playing[rest.drawn :], free, strict=False))
        names, tags = {}, {}
        for group in found:
            names[group[0]], tags[group[0]] = self._name(group)
        indexed = "any state in group" if self.letters else "state"
        if self.trait:
            indexed = f"any state with {self.trait.noun}"
        self.rest = replace(rest, names=names, tags=tags, indexed=indexed)

    def _joined(self, group: list[int]) -> str | None:
        """A name that lists the members, if that is short."""
        # Hyphens keep it one name, within a list of places that also has an "or".
        joined = "-or-".join(self.problem.names[i] for i in group[:MAX_NAMED])
        short = len(group) < MAX_NAMED and len(joined) <= SHORT_NAME
        return joined if short or not group[1:] else None

    def _name(self, group: list[int]) -> tuple[str, str]:
        """A group's name, and what stands under its letter."""
        problem, i = self.problem, group[0]
        if self.trait and i in self.trait.values:
            value = name_of(self.trait.values[i])
            return f"{self.trait.noun} {value}", value
        if letter := self.letters.get(i):
            return f"group {letter}", letter
        if joined := self._joined(group):
            # A subscript loses its brackets, and then states with commas would run together.
            return joined, problem.names[i] if "," in joined else joined.replace("-or-", " or ")
        if problem.moves[i] or i in problem.frontier:
            return f"the {problem.names[i]} group", problem.names[i]
        worded = {"chance": "success" if problem.gains[i] == 1 else "failure", "steps": "the end"}
        name = worded.get(problem.aim.counts, f"an ending worth {name_of(problem.gains[i])}")
        return name, name

    def tell(self, say: Board) -> Told:
        """Which states are alike, and why."""
        merged, title, table = Board(say.telling, self.rest), Text("Some states are alike"), None
        example, *others = several = [group[0] for group in self.groups if group[1:]]

        def row(i: int) -> list[Text]:
            return [merged.name(i), say.any_of(self.rest.members.get(i, [i]), "and", MAX_NAMED)]

        more: list[Text] = []
        if self.trait:
            title = say("Only {} matters", self.trait.what)
            words = "{1} each have {0}, and they are alike: from each, the game {2}."
            more = [say("So it is for each {}, among the states in play.", self.trait.noun)]
        elif self.brief and len(others) < MAX_LISTED:
            words = "{1} can be treated as one state, {0}: from each, the game {2}."
            more = [say("So can {1}.", *row(i)) for i in others]
        else:
            words = (
                "Sort the states into groups whose members have the same chances of going to each "
                "group. From any state in {0}, for instance, the game {2}."
            )
            table = say.telling.table(["group", "its states"], [*self.letters] or several, row, FEW)
        left = counted(len(self.groups), "state")
        said = sentences(
            self.problem.frontier and say(LAST),
            say(words, *row(example), merged.going(example)),
            *more,
            say("That leaves {} in play, in place of {}.", left, len(self.problem.playing)),
        )
        yield Step(title, said, table, name="alike")


def lumping(problem: Problem, apart: Sequence[object] = ()) -> Lumping | None:
    """The coarsest lumping, if it saves enough to be worth its words.

    `apart` tells apart more places than their gains do.
    """
    if problem.lumped or problem.part:
        return None
    moves = {i: problem.moves[i] for i in problem.reached}
    kinds = {
        i: (not row, problem.gains[i], problem.draws(i), i in problem.frontier, apart and apart[i])
        for i, row in moves.items()
    }
    found = coarsest_lumping(moves, kinds)
    playing = [group for group in found if moves[group[0]]]
    left, were = len(playing), len(problem.playing)
    few = FEW if problem.loops else FEW_WITHOUT_LOOPS
    if left == were or (left > few and 3 * left > 2 * were):
        return None
    merged = (i for group in playing if group[1:] for i in group)
    if problem.loops and all(len(moves[i]) == 1 and problem.gains[i] == 0 for i in merged):
        return None  # the game only passes through them, so they are better skipped
    return Lumping(problem, found)


def alike(problem: Problem) -> Reduction | None:
    found = lumping(problem)
    return reduced(problem, found.rest, found.tell) if found else None


def merged_diagram(problem: Problem) -> Diagram:
    """The state diagram, with the settled places as endings and the alike ones merged."""
    found = lumping(problem.settling(sure(problem)))
    small = found.rest if found else problem
    drawn = diagram(Game(small.start, small.moves.get, len(small.moves), name=small.names.get))
    title = f"Merged, the {counted(len(problem.reached), 'state')} become {len(small.reached):,}"
    return replace(drawn, title=title) if found else drawn
