"""A truel in words: the question, the answer, and the phrases that its arguments share."""

from collections.abc import Iterable
from typing import Any

from sympy import Expr

from ...models.outcomes import NEVER, PASS, TIE
from ...numbers.decimals import decimal, is_long
from ...numbers.reading import exact
from ...writing.text import Text, listed, sentences
from .best import Player, Players, without
from .model import Match, Standing, evenly

SHORT = 10**6  # in a table or a picture, a fraction with a larger bottom is shown as a decimal
MOST = 11  # items in a list, so that no player or ending is ever left out of one
ENDS = {TIE: "nobody is left", NEVER: "it never ends"}
ORDERS = {
    "turns": "They take single shots in that order until one is left.",
    "lot": "They draw lots once for the order, and take single shots in it until one is left.",
    "random": "Before each shot, the shooter is drawn at random from those standing. They go on "
    "until one is left.",
    "together": "Those standing all fire at once, again and again, until at most one is left.",
}
AIMS = {
    "strongest": "Each always aims at the best shot among the others.",
    "random": "Each always aims at one of the others, picked at random.",
    None: "All know the accuracies, and each plays to be that one. {} may miss on purpose.",
}
CONVENTION = (
    "The convention is that all pass if that holds, and otherwise as few as possible, with the "
    "earliest doing the shooting."
)


def brief(value: Expr) -> Any:
    """A value short enough to stand among many others."""
    return f"≈ {decimal(value)}" if value.is_Rational and value.q >= SHORT else value


def with_decimal(value: Expr) -> Any:
    """A fraction with a decimal by which to compare it."""
    if not value.is_Rational or value.is_Integer or is_long(value):
        return value
    rounded = decimal(value, 3)
    return Text("{} ({})" if exact(rounded) == value else "{} (about {})", value, rounded)


def called(outcome: Player) -> str:
    """A player's name, or the words for an ending with no survivor."""
    return ENDS.get(outcome, str(outcome))


def names(players: Iterable[Player], word: str = "and") -> Text:
    return listed(map(str, players), word, MOST)


def action(move: Player) -> str:
    """A move as an order: pass, aim at Ben."""
    return "pass" if move is PASS else f"aim at {move}"


def _play(game: Match, alive: Players, shooter: Player) -> Text | str:
    """What a player does: Ben aims at Chase."""
    move = game.move(alive, shooter)
    if game.accuracies[shooter] == 0:
        return f"{shooter} cannot hit"
    if move[PASS] == 1:
        return f"{shooter} passes"
    if PASS in move or len(set(move.values())) > 1:
        shares = (Text("{} with chance {}", action(m), c) for m, c in move.items())
        return Text("{} will {}", str(shooter), listed(shares, "or"))
    return f"{shooter} aims at {names(move, 'or')}" + (" at random" if len(move) > 1 else "")


def plays(game: Match, alive: Players) -> Text | str:
    """What everyone does."""
    if alive[2:] and all(game.move(alive, i) == evenly(without(alive, i)) for i in alive):
        return "everyone aims at random"
    if all(game.move(alive, i)[PASS] == 1 for i in alive):
        return "everyone passes"
    return listed((_play(game, alive, shooter) for shooter in alive), most=MOST)


def position(at: Standing) -> str:
    """A position as a phrase: Allison against Ben, Ben to shoot."""
    who = names(at.alive, "against" if len(at.alive) == 2 else "and")
    if len(at.alive) < 2:
        return f"{who} wins" if at.alive else ENDS[TIE]
    return str(who) if at.shooter is None else f"{who}, {at.shooter} to shoot"


def setting(game: Match) -> Text:
    first = game.everyone[0]
    skills = [
        Text("{} hits with chance {}" if i == first else "{} with {}", str(i), hit)
        for i, hit in game.accuracies.items()
    ]
    tactics = None
    if callable(game.aim):
        tactics = "Each aims by a rule that you have given."
    elif len(skills) > 2:
        tactics = AIMS[game.aim].format("Anyone" if game.may_pass else "Nobody")
    return sentences(Text("{}.", listed(skills, most=MOST)), ORDERS[game.order], tactics)


def question(game: Match, asked: Player = None) -> Text:
    """The rules, and the question of one player's or ending's chance: by default the first's."""
    if asked in ENDS:
        return sentences(setting(game), f"What is the chance that {ENDS[asked]}?")
    player = game.everyone[0] if asked is None else asked
    return sentences(setting(game), f"What is {player}'s chance of being the last one standing?")


def best_openings(game: Match) -> Text:
    """Every opening that is worth as much as any other."""
    options = game.openings()
    return names((action(m) for m in options if options[m] == max(options.values())), "or")


def advice(game: Match) -> str:
    """The best openings, where the players choose their moves and take known turns."""
    if not game.chooses or game.order != "turns":
        return ""
    if len(set(game.openings().values())) == 1:
        return f"{game.everyone[0]} does as well with one opening as with any other"
    return f"{game.everyone[0]} does best to {best_openings(game)}"


def headline(game: Match, asked: Player = None) -> Text:
    """Everyone's chances, or that of the player `asked` about."""
    chances, best = game.solve(), advice(game)
    said: list[Any] = [best and f"{best}."]
    if chances[NEVER] == 1:
        said = [Text("It is a stand-off: **the game never ends**, and nobody wins.")]
    elif asked is not None:
        words = "**{}** is the last one standing with chance {}."
        said.append(Text(words, str(asked), with_decimal(chances[asked])))
    else:
        shares = (Text("**{}** {}", str(i), with_decimal(chances[i])) for i in game.everyone)
        said.append(Text("The chances are {}.", listed(shares, most=MOST)))
        for end in filter(chances.get, ENDS):
            said.append(Text("With chance {}, {}.", with_decimal(chances[end]), ENDS[end]))
    if game.chooses and not all(game.best.is_unique(at.alive) for at in game.draws):
        said.append("More than one plan would hold, so this one is chosen by convention.")
    return sentences(*said)
