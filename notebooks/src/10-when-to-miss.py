# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
#   oddsbook:
#     numbers:
#     - june, august, ben = exact("75%"), exact("85%"), exact("80%")
#     - june, august, ben = exact("50%"), exact("70%"), exact("80%")
#     - june, august, ben = exact("10%"), exact("90%"), exact("20%")
#     - june, august, ben = exact("60%"), exact("95%"), exact("60%")
#     - june, august, ben = exact("80%"), exact("100%"), exact("100%")
# ---

# %% [markdown] slideshow={"slide_type": "slide"}
# # 10 When to miss on purpose
#
# Allison won the truel of [chapter 06](06-the-truel.ipynb) by shooting into the air, and she is a little ashamed of it. So she spends the summer at the range. In June she hits 75%<!--= june --> of the time, and in August 85%<!--= august -->. Ben hits 80%<!--= ben --> of the time, Chase never misses, and everybody knows all the figures.
#
# They want a rematch. She may have it in June or in August.
#
# **You will be able to** test whether a plan will hold, say exactly when a pass pays, and see how far an answer depends on the small print of the rules. **You need** [chapter 06](06-the-truel.ipynb). **It takes** about 65 minutes, in two sittings, and 50 more for the exercises.

# %%
from oddsbook import PASS, Chain, Chance, Choose, Dist, Table, Truel, approx, exact, guess

june, august, ben = exact("75%"), exact("85%"), exact("80%")
in_june = {"Allison": june, "Ben": ben, "Chase": 1}
in_august = in_june | {"Allison": august}

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Your guess
#
# <!--slide-->
# Allison shoots first, then Ben (80%<!--= ben -->), then Chase (100%<!--given-->). Anyone may pass, and each plays to be the last one standing. She hits 75%<!--= june --> of the time in June, and 85%<!--= august --> in August.

# %%
month_guess = guess("When should she play?", ["June", "August", "either"], id="missing/month")
month_guess

# %% [markdown] slideshow={"slide_type": "slide"}
# ## A rule with a choice in it
#
# Here is the rule of chapter 06, for any accuracies. The state is the queue of those standing, with the next shooter at the front.<!--slide--> A plan lists each player's targets while all three stand, and a coin picks if there are two.<!--slide-->


# %% slideshow={"slide_type": "skip"}
def shot(hit, queue, target):
    shooter, *others = queue
    missed = (*others, shooter)
    if target is PASS:
        return {missed: 1}
    struck = tuple(name for name in missed if name != target)
    return {struck: hit[shooter], missed: 1 - hit[shooter]}


# %% [markdown]
# `wins` gives one player's chance under a plan: it picks a target, and `then` shoots. One more word is new. A player who is left out of the plan is offered a `Choose`, and `Chance` takes whichever option serves that player best.<!--slide-->


# %% tags=["show-code"]
def wins(player, hit, plan, start=("Allison", "Ben", "Chase")):
    def turn(queue):
        shooter, *others = queue
        if len(others) < 2:
            return shot(hit, queue, others[0]) if others else None
        options = {target: shot(hit, queue, target) for target in (*others, PASS)}
        if shooter not in plan:
            return Choose(options)
        return options[PASS] if PASS in plan[shooter] else Dist(plan[shooter]).then(options.get)

    game = Chain(start, turn)
    if player in plan:
        return game.solve()[(player,)]
    return Chance(game, lambda queue: queue == (player,)).solve()


# %% [markdown] slideshow={"slide_type": "slide"}
# ## A tempting argument
#
# <div class="alert alert-warning">
#
# **Tempting, but wrong.** A good shot can always play like a poor one, by passing now and then. So skill can never hurt.
#
# </div>
#
# That sounds like a proof, and the rule seems to agree.<!--if august >= june--> Keep Ben and Chase aiming at each other, as in chapter 06, and let Allison choose.<!--slide-->

# %%
feud = {"Ben": ["Chase"], "Chase": ["Ben"]}
summer = {"June": in_june, "August": in_august}
Table(
    ["", "Allison hits", "Allison wins"],
    [[when, hit["Allison"], approx(wins("Allison", hit, feud))] for when, hit in summer.items()],
)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## If everyone may think again
#
# But Ben and Chase were *told* their targets. `Truel` lets every player choose. Here are ten thousand August games in which Ben and Chase pick their own moves too.<!--slide-->

# %% slideshow={"slide_type": "fragment"}
Truel(in_august).simulate(10_000, seed=10)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Who leaves the old plan?
#
# Allison wins about 15%<!--= Truel(in_august).solve()["Allison"] --> of those games.<!--if Truel(in_august).solve()["Allison"] > 0--> Recall that a plan is an equilibrium, or **holds**, if no player gains by changing only their own move.<!--slide--> You can run that test on any plan: free one player, on that player's own turn, and see what the freedom adds.<!--slide-->


# %% tags=["show-code"]
def gain(player, hit, plan):
    names = tuple(hit)
    start = names[names.index(player) :] + names[: names.index(player)]
    freed = {name: targets for name, targets in plan.items() if name != player}
    return wins(player, hit, freed, start) - wins(player, hit, plan, start)


# %% [markdown] slideshow={"slide_type": "slide"}
# <!--slide-->
# In the old plan Allison passes, and Ben and Chase aim at each other. Here is what each could gain by leaving it.

# %%
old_plan = feud | {"Allison": [PASS]}
Table(
    ["", *in_june],
    [[when, *(gain(name, hit, old_plan) for name in hit)] for when, hit in summer.items()],
)

# %% [markdown] slideshow={"slide_type": "fragment"}
# <!--cell if august > ben-->
#
# <!--slide-->
# In June the plan holds.<!--if not any(gain(name, in_june, old_plan) for name in in_june)--> In August, Chase gains by changing target. Whichever rival he removes, the other gets a shot at him, so he removes the better one. That is now Allison.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The game in August
#
# Once one player changes, the others must think again.<!--if any(gain(name, in_august, old_plan) for name in in_august)--> The packaged puzzle finds a plan that holds, and tests it as in chapter 06.

# %%
Truel(in_august).explain().short["shoot or pass"]

# %% [markdown] slideshow={"slide_type": "slide"}
# ## June or August?
#
# <!--if ben < august < 1 and PASS in Truel(in_august).moves()["Ben"]--><!--slide-->
# Allison has swapped roles with Ben: now he is the one who can wait. She must hit Chase at once, and then win a duel in which Ben shoots first: $\tfrac{17}{20} \cdot \tfrac{17}{97} = \tfrac{289}{1940}$<!--= august, wins("Allison", in_august, {}, ("Ben", "Allison")), chances["August"] -->.
#
# <!--slide-->
# She has about 15%<!--= chances["August"] --> in August, against about 78%<!--= chances["June"] --> in June.

# %%
chances = {when: Truel(hit).solve()["Allison"] for when, hit in summer.items()}
better = max(chances, key=chances.get)
month_guess.beside("either" if chances["June"] == chances["August"] else better)

# %% [markdown]
# <div class="alert alert-success">
#
# **Remember.** Skill cannot hurt you against opponents whose moves are fixed. It can hurt by changing their moves.
#
# </div>
#
# <!--if june < ben < august-->
# Could a better Allison promise to shoot like her old self? Once Chase had removed Ben, she would have every reason to break the promise. Chase knows that, so he aims by what she *can* do.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The cliff
#
# Here is her chance at each accuracy, with everyone playing their best. The **cliff** is the break in the line, where she overtakes Ben.
#
# <div class="alert alert-info">
#
# **Question.** Chase never misses. How good should Allison get? What if Ben is poor?
#
# </div>

# %% controls={"b": ["1/5", "3/10", "2/5", "1/2", "7/10", "4/5", "9/10"]} jupyter={"source_hidden": true}
# Plots Allison's chance against her accuracy.
from oddsbook import Curves, Text, explore, slider

twentieths = [exact(k) / 20 for k in range(1, 20)]


def cliff(b):
    line = {a: Truel({"Allison": a, "Ben": b, "Chase": 1}).solve()["Allison"] for a in twentieths}
    top = max(line, key=line.get)
    yield Text("Of those plotted, **{}** is her best accuracy. It wins {}.", top, approx(line[top]))
    sides = {
        "worse than Ben": {a: chance for a, chance in line.items() if a < b},
        "better than Ben": {a: chance for a, chance in line.items() if a > b},
    }
    yield Curves("Overtaking Ben makes her Chase's target", sides, x="Allison's accuracy")


explore(cliff, b=slider("Ben hits", twentieths[2:-1], exact("3/5")))

# %% [markdown]
# <details><summary>Answer</summary>
#
# Against a good Ben, she should stay just below him. Against a poor one, she should get as good as she can, although her line dips again where Ben starts to pass.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ## A map of the best opening
#
# To see the whole pattern, solve a truel for every pair of accuracies, and colour each by Allison's best first move. Each square is one whole truel.
#
# <div class="alert alert-info">
#
# **Question.** While Chase never misses, the region where she passes has two edges. Which is the cliff? What keeps her from passing below the other?
#
# </div>

# %% jupyter={"source_hidden": true} slideshow={"slide_type": "skip"}
# Colours each pair of accuracies by Allison's best opening.
from functools import cache

from oddsbook import Grid


@cache
def opening(a, b, c):
    move, *others = Truel({"Allison": a, "Ben": b, "Chase": c}).moves()["Allison"]
    return "aim at either" if others else "pass" if move is PASS else f"aim at {move}"


def opening_map(c):
    axis = {f"{100 * p}%": p for p in twentieths}
    cells = {(row, col): opening(axis[col], axis[row], c) for row in axis for col in axis}
    moves = list(cells.values())
    key = {"pass": 0, "aim at Chase": 1, "aim at Ben": 2, "aim at either": 3}
    key = {move: colour for move, colour in key.items() if move in moves}
    title = f"Allison passes in {moves.count('pass')} of these {len(moves)} truels"
    return Grid(title, cells, x="Allison hits", y="Ben hits", rows=[*axis][::-1], key=key)


explore(opening_map, c=slider("Chase hits", [*twentieths[1::2], exact(1)], 1))

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The boundary, in symbols
#
# The region where Allison passes has a lower edge, its **floor**, which you can find exactly.<!--slide-->
#
# <!--slide-->
# Let Allison hit with chance $a$ and Ben with chance $b$, where $0 < a < b < 1$, and let Chase never miss. Then Ben and Chase aim at each other. A miss is the same as a pass, so she should shoot only if a *hit* is worth more than a pass.
#
# <!--slide-->
# **Her duel with Ben.** Call her chance $y$ when she shoots first. She hits, or both miss:
#
# <!--slide-->
# $$y = a + (1 - a)(1 - b)\,y$$

# %% [markdown] slideshow={"slide_type": "slide"}
# <!--cell slide-->
#
# **A hit** on Chase, her better target, leaves Ben to shoot first, and she needs him to miss. It is worth
#
# $$h = (1 - b)\,y$$
#
# **A pass** lets Ben fire. If he hits Chase, she starts the duel with Ben. If not, Chase hits him, and she has one shot at Chase. It is worth
#
# $$w = b\,y + (1 - b)\,a$$

# %% [markdown] slideshow={"slide_type": "slide"}
# <!--cell slide-->
#
# **Give both the factor $y$.** The duel's equation says that $a = y - (1 - a)(1 - b)\,y$. Put that in place of the last $a$ in $w$:
#
# $$w = b\,y + (1 - b)\,y - (1 - a)(1 - b)^2\,y$$
#
# **Subtract.** The middle term is exactly $h$, so it cancels:
#
# $$w - h = y\,\bigl(b - (1 - a)(1 - b)^2\bigr)$$

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The rule for passing
#
# Her chance $y$ is above 0, so the bracket decides.
#
# <div class="alert alert-success">
#
# **Remember.** When $0 < a < b < 1$ and Chase goes last and never misses, a pass beats a shot exactly when $b > (1 - a)(1 - b)^2$.
#
# </div>
#
# As a check, give the chain letters in place of numbers. It finds $y$, $h$ and $w$ with none of that algebra. If the equation for $w - h$ is right, its left side less its right side is 0.<!--slide-->

# %% tags=["show-code"]
from sympy import simplify, symbols

a, b = symbols("a b")
letters = {"Allison": a, "Ben": b, "Chase": 1}
y = wins("Allison", letters, old_plan, start=("Allison", "Ben"))
h = wins("Allison", letters, old_plan, start=("Ben", "Allison"))
w = wins("Allison", letters, old_plan)
simplify((w - h) - y * (b - (1 - a) * (1 - b) ** 2))

# %% jupyter={"source_hidden": true} slideshow={"slide_type": "slide"}
# Draws the two edges of the region in which she passes.
floor = {1 - v / (1 - v) ** 2: v for v in (exact(k) / 1000 for k in range(400, 300, -1))}
floor = {at: v for at, v in floor.items() if 0 <= at <= v}
edges = {"the floor": floor, "the cliff": {max(floor): max(floor), 1: 1}}
Curves("She passes above both lines", edges, x="Allison's accuracy, a", y="Ben's accuracy, b")

# %% [markdown]
# In chapter 06, $a = \tfrac12$<!--given--> and $b = \tfrac45$<!--given-->, so the rule's right side is only $\tfrac12 \cdot \tfrac1{25} = \tfrac1{50}$<!--= (1 - old["Allison"]) * (1 - old["Ben"]) ** 2 -->, so she passes. With $a = \tfrac1{10}$<!--given--> and $b = \tfrac15$<!--given-->, the right side is $\tfrac9{10} \cdot \tfrac{16}{25} = \tfrac{72}{125}$<!--= exact("9/10") * exact("4/5") ** 2 -->, so she shoots: Ben is too poor a shot to be left to deal with Chase.
#
# On the floor the two sides are equal. The floor is highest as $a$ nears 0, where $b = (1 - b)^2$ and $b$ is about 0.382<!--= (3 - exact(5) ** exact("1/2")) / 2 -->. Once Ben is better than that, a weaker Allison should always pass.

# %% [markdown] tags=["sitting"]
# ---
#
# *A good place to stop. The rest takes about 35 minutes.*

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Draw lots for the order
#
# <!--slide-->
# Go back to chapter 06: Allison hits 50%<!--given--> of the time, Ben 80%<!--given--> and Chase 100%<!--given-->. In that order she won about 54%<!--= Truel(old).solve()["Allison"] --> of the games. Now they draw lots for the order, once, and then keep to it.
#
# This is Martin Gardner's version of the puzzle. It needs only the law of total probability: condition on the order, and solve each truel.

# %%
old = {"Allison": exact("50%"), "Ben": exact("80%"), "Chase": exact("100%")}
lot_guess = guess("What is Allison's chance now?", id="missing/lots")
lot_guess

# %%
by_lot = Truel(old, order="lot")
lot_guess.beside(by_lot.solve()["Allison"], by_lot.explain()["lots"])

# %% [markdown]
# <details>
# <summary>The reason</summary>
#
# She passes in all six orders, so all that matters is whether Ben or Chase gets the first shot at the other. If Ben does she has $\tfrac{49}{90}$<!--= Truel(old).solve()["Allison"] -->, and if Chase does, $\tfrac12$<!--= old["Allison"] -->. Her chance is halfway between. Chase gains most, from $\tfrac1{10}$<!--= Truel(old).solve()["Chase"] --> to $\tfrac3{10}$<!--= by_lot.solve()["Chase"] -->.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## A random shooter each turn
#
# <!--slide-->
# Now draw a name before *every* shot, so that one player may shoot twice running.
#
# The state no longer includes whose turn it is, and a duel becomes simpler.

# %%
at_random = Truel(old, order="random")
at_random.explain().short["duels"]

# %% [markdown] slideshow={"slide_type": "slide"}
# <!--slide-->
# A name is drawn before every shot. Ben (80%<!--given-->) and Chase (100%<!--given-->) still aim at each other, and the name drawn is Allison (50%<!--given-->).

# %%
random_guess = guess("What should she do?", ["pass", "aim at Chase"], id="missing/random")
random_guess

# %%
her_move = "pass" if PASS in at_random.moves()["Allison"] else "aim at Chase"
random_guess.beside(her_move, at_random.explain().short["shoot or pass"])

# %% [markdown]
# <details>
# <summary>The reason</summary>
#
# She used to pass because a hit handed her opponent the first shot of the duel. Now a hit hands over nothing, and it makes sure that her duel is with Ben and not with Chase. The famous shot into the air came from taking turns, as much as from the accuracies.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Firing together
#
# <!--slide-->
# Last, let all three fire at the same moment, in volleys. Allison (50%<!--given-->) and Ben (80%<!--given-->) aim at Chase (100%<!--given-->), and Chase at Ben. Two players can now hit each other, and there may be nobody left at all.
#
# Why must you be told the targets? In a volley, the worth of your shot depends on where the *other* shots are going: there is no use in hitting someone who is about to fall anyway. So working backwards no longer settles them.

# %%
volley_guess = guess("What is Allison's chance in volleys?", id="missing/volleys")
volley_guess

# %%
together = Truel(old, order="together", aim="strongest")
volley_guess.beside(together.solve()["Allison"], together.explain()["chances"])

# %% [markdown]
# <details>
# <summary>The reason</summary>
#
# Ben is sure to fall, and Chase survives only if both shots at him miss: $\tfrac12 \cdot \tfrac15 = \tfrac1{10}$<!--= 1 - together.solve()["Allison"] -->. Then his next shot hits her. Otherwise she has won. But Ben is doomed whatever he does, so nothing in the rules stops him from aiming at Allison out of spite.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Four sets of rules
#
# The same three people, with the same guns, can get four different answers. Here Allison and Ben have new accuracies.
#
# <div class="alert alert-info">
#
# **Question.** Chase never misses. Which rules would he choose? Does that depend on how good Ben is?<!--screen--><!--paper: Chase never misses. Why do these rules suit him better than going last? -->
#
# </div>

# %% controls={"rule": "all", "b": ["2/5", "9/10"]} jupyter={"source_hidden": true}
# Solves the truel under the rules that you choose.
from oddsbook import Bars, chance_slider, menu

rules = {
    "in turns": {"order": "turns"},
    "order drawn by lot": {"order": "lot"},
    "a random shooter each turn": {"order": "random"},
    "together, at the best shot": {"order": "together", "aim": "strongest"},
}


def under(rule, a, b):
    left = Truel({"Allison": a, "Ben": b, "Chase": 1}, **rules[rule]).solve()
    yield Text("Chase wins with chance **{}**.", approx(left["Chase"]))
    if rest := 1 - sum(left[name] for name in old):
        yield Text("Nobody wins with chance {}.", approx(rest))
    colours = {name: i for i, name in enumerate(old)}
    yield Bars(f"Who wins: {rule}", {name: left[name] for name in old}, colours=colours)


explore(
    under,
    rule=menu("the rules", list(rules), "a random shooter each turn"),
    a=chance_slider("Allison hits", "3/10"),
    b=chance_slider("Ben hits", "3/5"),
)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## A fourth player
#
# <!--slide-->
# Back to taking turns. Dev hits with chance $\tfrac14$<!--given-->, Elif $\tfrac12$<!--given-->, Finn $\tfrac34$<!--given--> and Gita 1, and they shoot in that order.
#
# The method is the same, with one more layer: the duels price the truels, and the truels price the game of four.

# %%
four = Truel({"Dev": "1/4", "Elif": "1/2", "Finn": "3/4", "Gita": 1})
target_guess = guess("Whom should Elif aim at?", ["Dev", "Finn", "Gita"], id="missing/four")
target_guess

# %%
(her_target,) = four.moves()["Elif"]
target_guess.beside(her_target, four.explain().short["targets"])

# %% [markdown]
# <details>
# <summary>The reason</summary>
#
# With Dev gone, Finn and Gita aim at each other, and Elif can wait as Allison did. With either of the others gone, she is the next shooter's target.
#
# Do not conclude that the weakest place in a truel is always the best. Against 80%<!--given--> and 100%<!--given-->, an Allison who hits 10%<!--given--> of the time wins about 12%<!--= Truel(old | {"Allison": "10%"}).solve()["Allison"] --> of the games, the least of the three. Being left alone gets you into the duel, but you still have to win it.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ## A crowd
#
# Add more players, evenly spaced in skill from A, who is the worst and shoots first, to one who never misses. An arrow shows whom each aims at while all stand. A player with no arrow passes.
#
# <!--screen-->
# <div class="alert alert-info">
#
# **Question.** Is the best shot ever the favourite?
#
# </div>

# %% jupyter={"source_hidden": true} slideshow={"slide_type": "skip"}
# Finds everyone's target and chance.
from oddsbook import Diagram


def crowd(players):
    names = "ABCDEFGH"[:players]
    truel = Truel({name: exact(k) / players for k, name in enumerate(names, 1)})
    left, moves = truel.solve(), truel.moves()
    favourite = max(names, key=left.get)
    arrows = {(name, to): "" for name in names for to in moves[name] if to is not PASS}
    yield Text("The favourite is **{}**, with {}.", favourite, f"{float(left[favourite]):.1%}")
    yield Diagram(
        "Who aims at whom", [*names], arrows, colours={favourite: 0}, start=False, ring=True
    )


explore(crowd, players=slider("players", range(3, 9), 5))

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Can two plans hold?
#
# So far each truel in turns has had one answer. Must that be so? Those who shoot take their best targets, so a plan need only say who passes. Three players can each shoot or pass, which makes eight plans, and `gain` can test them all.<!--slide--> A game that never ends is worth nothing to anyone.<!--slide-->

# %% tags=["show-code"]
from itertools import combinations


def plans_that_hold(hit):
    best_targets = Truel(hit, may_pass=False).moves()
    for passers in (group for size in range(4) for group in combinations(hit, size)):
        plan = best_targets | {name: [PASS] for name in passers}
        if not any(gain(name, hit, plan) for name in hit):
            yield [", ".join(passers) or "nobody", *(wins(name, hit, plan) for name in hit)]


# %% [markdown] slideshow={"slide_type": "slide"}
# <!--slide-->
# Let Allison hit half the time, and Ben and Chase 80%<!--given--> each. They take turns as usual.

# %%
level = {"Allison": exact("50%"), "Ben": exact("80%"), "Chase": exact("80%")}
holding = list(plans_that_hold(level))
plans_guess = guess("How many of the eight plans hold?", [0, 1, 2, 3], id="missing/plans")
plans_guess

# %%
plans_guess.beside(len(holding), Table(["who passes", *level], holding))

# %% [markdown]
# <details>
# <summary>The reason</summary>
#
# If Ben and Chase fight, Allison passes, and has $\tfrac59$<!--= holding[0][1] -->. But they may both pass, each keeping the peace because the other does. Then she has to shoot, and has $\tfrac19$<!--= holding[1][1] -->. The rules and the accuracies do not fix her chance: you must also know what the players expect of each other.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Test any truel
#
# `Truel` makes the same search, and its `equilibria` lists what it finds. Where several plans hold, `solve` follows a convention: all pass if that holds, and otherwise as few as possible.
#
# <div class="alert alert-info">
#
# **Question.** Each row is a plan that holds. Suppose that nobody ever misses. Who fires?
#
# </div>

# %% controls={"a": ["1/2", "1"], "b": ["1/2", "4/5", "1"], "c": ["1/2", "4/5", "1"]}
from oddsbook import explore, slider

tenths = [exact(k) / 10 for k in range(1, 11)]
explore(
    lambda a, b, c: Table(
        ["who passes", *level], list(plans_that_hold({"Allison": a, "Ben": b, "Chase": c}))
    ),
    a=slider("Allison hits", tenths, exact("3/10")),
    b=slider("Ben hits", tenths, exact("1/2")),
    c=slider("Chase hits", tenths, exact("9/10")),
)

# %% [markdown]
# <details>
# <summary>Three perfect shots</summary>
#
# Whoever fires first removes one rival and is hit by the other. So all may pass for ever: a **stand-off**. It is worth nothing, but so is firing, which is why the plans in which just one player fires hold too.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## No right answer
#
# With five players, it can happen that *no* plan holds.<!--slide--> Let A to E hit 45%<!--given-->, 40%<!--given-->, 75%<!--given-->, 60%<!--given--> and 55%<!--given--> of the time.<!--slide--> Start from any plan, and let a player who would gain by switching do so.<!--slide--> Sooner or later you come back to a plan that you have seen.<!--slide-->

# %% slideshow={"slide_type": "skip"}
five = {"A": "45%", "B": "40%", "C": "75%", "D": "60%", "E": "55%"}

# %% jupyter={"source_hidden": true}
# Follows the switches until a plan comes round again.
from itertools import pairwise


def waiting_for(player):
    return ("ABCDE" * 2).split(player)[1]


@cache
def after_hit(player):
    queue = waiting_for(player) + player
    games = (Truel({n: five[n] for n in queue if n != out}).solve() for out in queue[:-1])
    return max(games, key=lambda left: left[player])


def would_switch(player, passers):
    edge, reached = 0, 1  # of one's own hit over the others', weighted by who would hit first
    for other in (name for name in waiting_for(player) if name not in passers):
        edge += (
            reached * exact(five[other]) * (after_hit(player)[player] - after_hit(other)[player])
        )
        reached *= 1 - exact(five[other])
    return edge > 0 if player in passers else edge < 0


path = [frozenset()]
while path[-1] not in path[:-1]:
    path.append(path[-1] ^ {next(name for name in five if would_switch(name, path[-1]))})
circle = path[path.index(path[-1]) :]
label = {plan: f"passing: {', '.join(sorted(plan)) or 'nobody'}" for plan in circle}
switches = {
    (label[was], label[now]): f"{min(was ^ now)} {'shoots' if now < was else 'passes'}"
    for was, now in pairwise(circle)
}
Diagram("Somebody always wants to switch", [*label.values()], switches, start=False, ring=True)

# %% [markdown]
# It is the circle of rock, paper, scissors, and the way out is the same: choose at random. That is a *mixed* strategy, and finding one takes more game theory than this book has. `Truel` tries all 32<!--= 2 ** len(five) --> plans and then says so, rather than give a number that it cannot defend.

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Derive it yourself
#
# Solve a truel with a random shooter each turn. Condition on the first hit: each player who fires makes it with a chance in proportion to their accuracy. You may type the arithmetic.<!--screen--> Move the sliders for a new truel.<!--screen-->

# %% slideshow={"slide_type": "skip"}
from oddsbook import derive

explore(
    lambda a, b, c: derive(
        Truel({"Dev": a, "Elif": b, "Finn": c}, order="random"), id="missing/random-shooter"
    ),
    a=chance_slider("Dev hits", "1/4", steps=12),
    b=chance_slider("Elif hits", "1/2", steps=12),
    c=chance_slider("Finn hits", "3/4", steps=12),
)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## What to keep
#
# <div class="alert alert-success">
#
# **Remember.**
#
# - More skill can hurt you, because it changes what the others do.
# - To find where the best move changes, price both moves in symbols, and subtract.
# - Who shoots when is part of the puzzle. Change that, and the answer may change.
# - A game may have one plan that holds, or several, or none. Test, and say which.
#
# </div>

# %% [markdown] slideshow={"slide_type": "skip"} tags=["sitting"]
# ---
#
# *A good place to stop. The exercises take about 50 minutes.*

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Exercises
#
# Type an answer and press Enter.<!--screen--> If it is wrong in a known way, you will be told which.<!--screen-->

# %% slideshow={"slide_type": "skip"}
from oddsbook import exercise

exercise("missing/warm-up")

# %% slideshow={"slide_type": "skip"}
exercise("missing/find-the-flaw")

# %% slideshow={"slide_type": "skip"}
exercise("missing/by-a-die")

# %% slideshow={"slide_type": "skip"}
exercise("missing/on-the-floor")

# %% slideshow={"slide_type": "skip"}
exercise("missing/write-the-rule")


# %% slideshow={"slide_type": "skip"} tags=["your-code"]
def volley(standing):
    return ...


exercise("missing/write-the-rule").check(volley)

# %% slideshow={"slide_type": "skip"}
exercise("missing/thirds-by-lot")

# %% slideshow={"slide_type": "skip"}
exercise("missing/four-sure-shots")

# %% slideshow={"slide_type": "skip"}
exercise("missing/over-the-cliff")

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Practice
#
# These are duels and truels in turns. If a truel allows passing, use the map to predict the first move before you work it out.

# %% slideshow={"slide_type": "skip"}
from oddsbook import button, practice

explore(lambda seed: practice("truel", 1000 + seed), seed=button("Give me another"))

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Where next
#
# Every game in this chapter was a chain with a short rule. [Chapter 11](11-your-own-puzzle.ipynb) shows how to write one for a game of your own.
#
# The truel with the order drawn by lot is Martin Gardner's. Toral and Amengual, in *Distribution of winners in truel games* (arXiv cond-mat/0505388), study truels with a random shooter and in turns.

# %% slideshow={"slide_type": "skip"}
from oddsbook import progress

progress()
