"""Conway's leading numbers, derived from a fair casino: waits and races from overlaps alone.

By optional stopping, a team that bets on B leaves with m chips on average, where m is the mean
length of the game. So m = the sum over A of L(A, B) x[A], where x[A] is the chance that A wins.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from sympy import Expr, sift

from ...models.outcomes import NEVER, TIE
from ...numbers.ring import same, tidy, total
from ...rules.goals import Goal, Proof, Reduction
from ...rules.substitution import eliminate, form_of, written
from ...rules.telling import Telling
from ...rules.terms import labels, times
from ...writing.derivation import Derivation, Equation, Solving, Step, Table
from ...writing.maths import Minus, Over, Plus, Power, Times, Unknown
from ...writing.text import Text, approx, listed
from ..arguing import answer, argued, letters
from .model import Race
from .states import cannot_win

IN_FULL = 4  # with more patterns than this, the equations are not solved on the page
TABULATED = 12  # a longer pattern's ruined gamblers are not listed
M = object()  # the key of the mean length, among the patterns' chances


def conway(race: Race, full: bool) -> Derivation:
    """Derive each pattern's chance from the overlaps; for one pattern alone, its mean wait."""
    chances = race.solve()
    if NEVER in chances:
        raise ValueError(
            "Conway's method needs a game that ends, but every pattern here has a face that "
            "never comes up."
        )
    if TIE in chances:
        raise ValueError(
            "Conway's method needs a single winner, but one of these patterns ends with another "
            "and they can finish together, so use first-step equations, as explain() does."
        )
    found = argued(Casino(race), fair_bets, full=full)
    return replace(found, answer=chances if len(race.patterns) > 1 else found.answer[M])


class Casino(Goal):
    """Each pattern's chance, and the mean length `m`. Each pattern that can win has a team."""

    def __init__(self, race: Race) -> None:
        self.race, self.teams = race, list(race.solve())
        self.names = dict(zip(self.teams, labels(self.teams), strict=True))
        self.letter, m, self.lead, self.A, self.B = letters("xmLAB", race.faces.values())
        self.m = Unknown(m)
        self.x = {a: Unknown(f"{self.letter}[{name}]") for a, name in self.names.items()}
        self.fortune = cache(self._fortune)

    def solve(self) -> dict[Any, Expr]:
        return {**self.race.solve(), M: self.race.game.mean_steps}

    def pays(self, face: str) -> Expr:
        return tidy(1 / self.race.faces[face])

    def _fortune(self, won: str) -> Expr:
        """What a stake of 1 has grown to, after right bets on these faces."""
        counts = Counter(map(self.pays, won))
        return Times(*(pay if n == 1 else Power(pay, n) for pay, n in counts.items()))

    def held(self, a: str, b: str) -> Expr:
        """What the second pattern's team holds when the first pattern ends the game."""
        return Plus(*(self.fortune(b[:k]) for k in range(len(b), 0, -1) if a.endswith(b[:k])))

    def L(self, a: str, b: str) -> Expr:
        """The same, worked out: a leading number."""
        return tidy(self.held(a, b).doit())

    def takings(self, b: str, chances: Mapping[str, Expr]) -> Expr:
        """What a team leaves with, on average."""
        return Plus(*(Times(self.L(a, b), chances[a]) for a in self.teams))


def fair_bets(casino: Casino) -> Reduction:
    """Every team breaks even. Those equations have one solution, so it is enough to try the solver's.

    A team's takings are added by gambler: a fortune, times the chance that the game ends on it.
    """
    chances = casino.race.solve()

    @cache
    def share(won: str) -> Expr:
        return casino.fortune(won).doit() * total(c for a, c in chances.items() if a.endswith(won))

    takings = (total(share(b[: k + 1]) for k in range(len(b))) for b in casino.teams)
    mean = tidy(casino.takings(casino.teams[0], chances).doit())
    found = next((each for each in takings if not same(each, mean)), mean)
    return Reduction([], lambda: {**chances, M: found}, _tell)


def _tell(telling: Telling, proof: Proof) -> Iterator[Step]:
    casino, found = proof.goal, proof.value
    race, (first, *others) = casino.race, casino.teams
    fits = telling.fits(len(casino.teams), IN_FULL)
    shown = casino.teams if fits else [first]
    yield from cannot_win(race)
    yield from _house_rules(casino)
    for a in shown:
        yield _payday(casino, a)

    words = "The mean number of {1}s is {2}."
    if len(race.patterns) > 1:
        words = "The chances are {0}. " + words
    shares = listed(Text("**{}** {}", a, found.get(a, 0)) for a in race.patterns)
    said = Text(words, shares, race.step, approx(found[M]))
    if not others:
        yield Step(
            "Balance the books",
            "Every bet is fair, so on average the team leaves with as much as it brought. "
            "It always leaves with the same amount, so that amount is the mean wait:",
            Equation(casino.m, casino.held(first, first), found[M]),
            name="balance",
        )
        yield answer(said)
        return

    words = (
        "Write {} for the chance that pattern {} wins. A team brings one chip for each of its "
        "gamblers, so {} on average, and as every bet is fair it leaves with as many. To find "
        "that average, weight each of its leading numbers by the chance of that ending. For {}:"
    )
    which = listed((f"team {casino.names[b]}" for b in shown), "and then")
    balances = (Equation(casino.m, casino.takings(b, casino.x)) for b in shown)
    idea = Text(words, Unknown(f"{casino.letter}[{casino.A}]"), casino.A, casino.m, which)
    yield Step("Balance the books", idea, *balances, name="balance")
    if len(others) == 1:
        yield from _odds(casino, found)
    elif fits:
        yield from _substitution(casino, found)
    else:
        yield Step(
            "What is left out",
            "The other endings' leading numbers are found in the same way, and each other team "
            "has an equation like that one. With the fact that the chances add up to 1, "
            "substitution then gives",
            *(Equation(x, found[a]) for a, x in casino.x.items()),
            name="left out",
        )
    words = "Put the chances back into the first team's equation, to get the length as well:"
    yield answer(words, Equation(casino.m, casino.takings(first, found), found[M]), said)


def _house_rules(casino: Casino) -> Iterator[Step]:
    race = casino.race
    groups = sift((face for face in race.faces if face in "".join(casino.teams)), casino.pays)
    pays = (Text("{} for {}", pay, listed(faces, "or")) for pay, faces in groups.items())
    words = (
        "You may bet on the next {}. A wrong bet loses its stake. A right bet divides the "
        "stake by the face's chance, which multiplies it by {}. So on average a bet gains "
        "nothing and loses nothing."
    )
    yield Step("A fair casino", Text(words, race.step, listed(pays)), name="casino")
    words = "Each pattern has a team." if len(casino.teams) > 1 else "A team bets on **{1}**."
    words += (
        " Before every {0}, a new member arrives with 1 chip and bets it on the pattern's first "
        "face. A winner bets everything on the pattern's next face, and so on; a loser goes home. "
        "Write {m} for the mean number of {0}s in the game. A team brings one chip a {0}, so on "
        "average it brings {m} chips."
    )
    numbered = [(name, a) for a, name in casino.names.items() if name != a]
    key = Table(["in formulas", "pattern"], numbered) if numbered else None
    yield Step(
        "Send in the gamblers",
        Text(words, race.step, *casino.teams, m=casino.m),
        key,
        name="gamblers",
    )


def _payday(casino: Casino, a: str) -> Step:
    """The leading numbers when a pattern ends the game, and if there is room, each gambler."""
    teams, step = casino.teams, casino.race.step
    words = "Slide each pattern along it again, and add up what each team holds."
    if a == teams[0]:
        words = (
            "A gambler still has chips only if all the {}s since they arrived match the start "
            "of their pattern. So slide that pattern along the end of {}, and look for "
            "overlaps. What team {} holds when {} ends the game is the **leading number** {}."
        )

    def unknown(ending: str, team: str) -> Expr:
        return Unknown(f"{casino.lead}({ending}, {team})")

    gamblers = None
    if len(teams) <= 2 and len(a) <= TABULATED:
        header = [f"last {step}s"]
        rows: dict[str, list[Any]] = {a[i:]: [a[i:]] for i in range(len(a))}
        for b in teams:
            header += [f"team {casino.names[b]} bet on", "and holds"]
            for last, row in rows.items():
                bets = b[: len(last)]
                held = tidy(casino.fortune(bets).doit()) if bets == last else "nothing"
                row += [bets, held] if len(last) <= len(b) else ["", ""]
        gamblers = Table(header, rows.values())
    return Step(
        f"When {a} ends the game",
        Text(words, step, a, casino.B, casino.A, unknown(casino.A, casino.B)),
        gamblers,
        *(
            Equation(unknown(casino.names[a], casino.names[b]), casino.held(a, b), casino.L(a, b))
            for b in teams
        ),
        name="payday",
    )


def _odds(casino: Casino, found: Mapping[Any, Expr]) -> Iterator[Step]:
    """Two teams' equations give the odds at once."""
    (a, b), (x, y), L = casino.teams, casino.x.values(), casino.L
    left, right = Minus(L(a, a), L(a, b)), Minus(L(b, b), L(b, a))
    against, on = tidy(left.doit()), tidy(right.doit())
    yield Step(
        "Compare the teams",
        Text("Both sums equal {}. Set them equal, and gather each unknown on one side:", casino.m),
        Solving(
            Equation(Times(left, x), Times(right, y)), Equation(times(against, x), times(on, y))
        ),
        name="compare",
    )
    words = "So the odds on {} are {} to {}. One of the two must win, so the chances add up to 1:"
    yield Step(
        "From odds to chances",
        Text(words, a, on, against),
        Equation(x, Over(on, Plus(on, against)), found[a]),
        Equation(y, Minus(1, found[a]), found[b]),
        name="chances",
    )


def _substitution(casino: Casino, found: Mapping[Any, Expr]) -> Iterator[Step]:
    """Each team's equation gives its own chance, and in the end as a multiple of the mean."""
    x, L, m, mean, forms = casino.x, casino.L, casino.m, found[M], {}
    for b in x:
        others = ((-L(a, b) / L(b, b), x[a]) for a in x if a != b)
        forms[x[b]] = form_of([(1 / L(b, b), m), *others])
    yield Step(
        "Solve",
        "Rearrange each team's equation to give its own chance, and then substitute:",
        *(Equation(unknown, written(form)) for unknown, form in forms.items()),
        *(part for step in eliminate(forms, list(forms)) for part in step.parts),
    )
    shares = {a: tidy(found[a] / mean) for a in x}
    yield Step(
        "Someone must win",
        Text("Each chance is now a multiple of {}, and together they make 1:", m),
        Solving(Equation(Times(Plus(*shares.values()), m), 1), Equation(m, mean)),
        *(Equation(x[a], Times(shares[a], mean), found[a]) for a in x),
        name="chances",
    )
