"""Letters for what is too long to write in an equation, and the sentences that define them."""

from copy import copy
from dataclasses import replace
from typing import Any

from ..models.laws import Shuffle
from ..models.tallies import Tallies
from ..models.variables.nodes import Node, substitute, together, users, walk
from ..models.variables.notation import SIGNS, counted_phrase, is_phrase
from ..numbers.reading import quoted
from ..writing.text import Formula, Text, listed

MAX_LABEL, MAX_BOTH = 34, 50  # characters, of one label and of a question's together
MAX_PHRASES = 3
SHORT = 22  # characters, within which a phrase reads as well as a letter


def _with_one_pool(goal: Any) -> Any:
    """The goal with its tally or shuffle left unnamed, if it has only one."""
    pools = [draw for draw in goal.draws if isinstance(draw.example_law, Tallies | Shuffle)]
    if len(pools) != 1:
        return goal
    bare = replace(pools[0], data=replace(pools[0].data, bare=True))
    return goal.redrawn({pools[0]: bare})


def _is_nameless(node: Node) -> bool:
    return node.op == "apply" and not (node.name or node.data.name or node.data.letter[1:])


def _hides_a_call(node: Node) -> bool:
    return node.op == "played" or (node.op == "truth" and bool(node.name))


def function_letters(goal: Any) -> dict[Node, Node]:
    """Each call of a function that has no name, with a letter of that function's own."""
    using = users(goal.of, goal.given)
    calls = [
        node for node in using if _is_nameless(node) and not all(map(_hides_a_call, using[node]))
    ]
    copies = {node.data: copy(node.data) for node in calls}
    for function, letter in zip(copies.values(), "fghjklmn", strict=False):
        function.letter = letter
    return {node: replace(node, data=copies[node.data]) for node in calls}


def lettered(goal: Any) -> tuple[Any, list[Text]]:
    """The goal with its letters, and what must be said before the argument starts."""
    goal = _with_one_pool(goal)
    taken, legend = set(goal.letters), list[Text]()

    def letter(node: Node) -> Node:
        free = (c for c in ("ABCDFGH" if node.is_event else "XYZTSWVU") if c not in taken)
        taken.add(chosen := next(free, ""))
        words = "Write {} for the event that {}." if node.is_event else "Write {} for {}."
        legend.extend([Text(words, Formula(chosen), node.words)] * bool(chosen))
        return node.lettered(chosen)

    using = users(goal.of, goal.given)
    phrases = [n for n in using if n.op in ("count", "sum", "distinct", "index") and is_phrase(n)]
    phrases = [n for n in phrases if n.op != "index" or n.label in goal.unknown.name]
    phrases = phrases or [n for n in using if n.op == "add" and n.args[2:] and len(n.label) > SHORT]
    wordy = any(
        len(user.label) > SHORT and not (user.op in SIGNS and counted_phrase(user))
        for phrase in phrases
        for user in using[phrase]
    )
    changes = {n: letter(n) for n in phrases} if wordy and len(phrases) <= MAX_PHRASES else {}
    if names := dict.fromkeys(call.data.letter for call in function_letters(goal).values()):
        words = "Write {} for your function" + "s" * (len(names) > 1) + "."
        legend.append(Text(words, listed(map(Formula, names))))
    roots = substitute(changes, *goal.numbers, goal.given, same=True)
    crowded = sum(len(node.label) for node in roots if node) > MAX_BOTH
    longest = SHORT // 2 if crowded else MAX_LABEL

    def unwieldy(node: Node) -> bool:
        unnamed = node.label.startswith("the ") and not goal.is_event
        return len(node.label) > longest or unnamed or (node.op == "where" and not node.name)

    *subjects, given = (letter(node) if node and unwieldy(node) else node for node in roots)
    if goal.is_event and any("I(" in str(words) for words in [*legend, goal.unknown]):
        legend.append(Text("The indicator $I$ of an event is 1 if it happens, and otherwise 0."))
    goal = goal.but(of=together(*subjects), given=given)
    if goal.kind == "quantile":
        news = Text(", given that {}", given.words) if given else ""
        legend.append(Text("Write {} for the {}{}.", goal.unknown, goal.wanted, news))
    for node in walk(goal.of, goal.given):
        if (
            node.op == "count"
            and isinstance(law := node.args[0].law, Tallies)
            and node.data not in law.kinds
        ):
            legend.append(
                Text("There is no {} to draw, so its count is always 0.", quoted(node.data))
            )
    return goal, legend
