# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
#   oddsbook:
#     numbers:
#     - dice, red, white, drawn = 3, 4, 6, 3
#     - dice, red, white, drawn = 4, 5, 5, 4
#     - dice, red, white, drawn = 2, 2, 3, 5
#     - dice, red, white, drawn = 7, 20, 30, 2
#     - dice, red, white, drawn = 1, 1, 6, 3
#     - dice, red, white, drawn = 2, 1, 1, 1
# ---

# %% [markdown] slideshow={"slide_type": "slide"}
# # 12 Hands and urns
#
# <!--slide-->
# Rosa has a stall at the fair, where she rolls three<!--= dice --> <span>dice</span><!--= "dice" if dice > 1 else "die" --> in a cage. You win a coin for every six. If there is no six, you lose one coin. The game is called **chuck-a-luck**.
#
# <!--if dice > 1-->
# "Each die is one chance in six," she calls, "and I give you three<!--= dice --> of them!" That sounds like an even bet, and you get extra for a double.<!--if dice == 3--> She seems to be giving money away.<!--if dice >= 3--> Should you play?
#
# **You will be able to** count hands without listing them, find a mean by splitting it into easy parts, and say how far luck strays from that mean. **You need** [chapter 01](01-conditioning.ipynb), and the idea of a mean from [chapter 07](07-waiting-for-a-pattern.ipynb). **It takes** about 80 minutes, in three sittings, and the exercises another 50.

# %%
from oddsbook import Chance, Dist, Mean, Variance, deal, die, repeat, variable
from oddsbook import explore, guess, slider

# Dice in the cage; red balls and white balls in an urn; balls drawn from it.
dice, red, white, drawn = 3, 4, 6, 3

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Your guess
#
# <!--slide-->
# Each six wins a coin, and a roll of three<!--= dice --> <span>dice</span><!--= "dice" if dice > 1 else "die" --> with no six loses one.

# %%
stall_guess = guess(
    "You play 100 games. On average, how many coins do you gain? (A loss is a negative number.)",
    is_chance=False,
    id="hands/chuck-a-luck",
)
stall_guess

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The rule
#
# The order of the dice makes no difference to the prize.<!--slide--> So `repeat` rolls them independently, and keeps only a **tally** of the faces: `roll[6]` is how many sixes there are.<!--slide--> Giving that to `variable` rolls nothing new. It only names the count, so that the working can speak of it.

# %% tags=["show-code"]
cage = repeat(die(), dice)
roll = variable("roll", cage)
sixes = variable("sixes", roll[6])


def winnings(k):  # for k sixes
    return k if k > 0 else -1


# %% [markdown] slideshow={"slide_type": "slide"}
# ## Play for an evening
# <!--section screen-->
#
# <div class="alert alert-info">
#
# **Question.** Play a hundred games. Can you tell whom the game favours? Can you after a thousand?
#
# </div>

# %% jupyter={"source_hidden": true}
# Plays the games, and draws your purse.
from itertools import accumulate
from random import Random

from oddsbook import Curves, Text, button


def evening(presses):
    if not presses:
        return "No games yet."
    rng = Random(12)
    rolls = [cage.sample(rng) for _ in range(100 * presses)]
    won = [winnings(roll[6]) for roll in rolls]
    purse = dict(enumerate(accumulate(won, initial=0)))
    last = ", ".join(map(str, rolls[-1].elements()))
    title = f"Your gain after {len(rolls):,} games is {purse[len(rolls)]:+}"
    return (
        Text("The last roll was {}, which is worth {}.", last, f"{won[-1]:+}"),
        Curves(title, {"you": purse}, x="games", y="coins gained", levels={"even": 0}),
    )


explore(evening, presses=button("Play a hundred games"))

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Rosa's patter
# <!--section if dice > 1-->
#
# <div class="alert alert-warning">
#
# **Tempting, but wrong.** Each die shows a six with chance $\tfrac16$<!--= die()[6] -->. So with three<!--= dice --> dice, you win with chance $3 \cdot \tfrac16 = \tfrac12$<!--= Times(dice, die()[6]), dice * die()[6] -->.
#
# </div>

# %% [markdown] slideshow={"slide_type": "fragment"}
# By that argument, six dice could never miss.<!--slide--> Chances add only for exclusive events, and two dice can both show a six.<!--slide--> Rosa has counted such a roll twice.
#
# "At least one" is easiest by way of its opposite, "none". The dice are independent, so all of them miss with chance $(\tfrac56)^3 = \tfrac{125}{216}$<!--= Power(1 - die()[6], dice), Chance(sixes == 0).solve() -->, and you win with chance $\tfrac{91}{216}$<!--= Chance(sixes > 0).solve() -->.<!--slide-->
#
# So you lose more often than you win.<!--if dice <= 3--> The size of a win matters too, and some pay more than one coin. To weigh those, you need the chance of each number of sixes, and for that you must count.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Counting without listing
#
# <!--slide-->
# Five dice lie in a row, and exactly two of them show a six. Which two? Here is every way, with a dash for any other face.

# %% jupyter={"source_hidden": true}
# Draws the ways.
from itertools import combinations

from oddsbook import Strip, Tiles

ways = ["".join("6" if i in pair else "-" for i in range(5)) for pair in combinations(range(5), 2)]
strips = [Strip(way, [6 if face == "6" else None for face in way]) for way in ways]
Tiles(f"{len(ways)} ways to place two sixes", strips, columns=4)

# %% [markdown] slideshow={"slide_type": "fragment"}
# Listing will not do for fifty dice, so think of picking the places in turn. There are 5 choices for one six, and then 4 for the other.<!--slide--> But that makes each pair twice: "first and third" comes again as "third and first".<!--slide--> So there are $5 \cdot 4 \div 2 = 10$ ways.<!--slide-->

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Binomial coefficients
#
# <!--slide-->
# For three places out of five, there are $5 \cdot 4 \cdot 3$ ways to pick in turn. Each trio comes up once for every order that it can be picked in, which is $3 \cdot 2 \cdot 1$ times, so you divide by that.
#
# <div class="alert alert-success">
#
# **Remember.** The number of ways to choose $k$ things from $n$, in no order, is the **binomial coefficient** "$n$ choose $k$". Its top and its bottom have $k$ factors each:
#
# $$\binom{n}{k} = \frac{n \cdot (n-1) \cdots (n-k+1)}{k \cdot (k-1) \cdots 1}$$
#
# </div>
#
# There is one way to choose nothing, so $\binom{n}{0} = 1$. The bottom line is also written $k!$, "$k$ factorial". An answer box takes `C(5, 2)`.<!--screen-->

# %% [markdown] slideshow={"slide_type": "skip"}
# <div class="alert alert-info">
#
# **Question.** Work out $\binom{5}{3}$, and compare it with $\binom{5}{2}$. Can you explain what you find?
#
# </div>
#
# <details><summary>Answer</summary>
#
# It is $60 \div 6 = 10$ again. To choose the two dice that show a six is to choose the three that do not.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The binomial distribution
#
# What is the chance of exactly two sixes among five dice?<!--slide--> One way is `66---`.<!--slide--> The dice are independent, so multiply: its chance is $(\tfrac16)^2 (\tfrac56)^3$<!--given-->.<!--slide--> Any other way, such as `-6--6`, has the same factors in another order.<!--slide--> The ways are exclusive, so adding them means multiplying by how many there are.

# %% slideshow={"slide_type": "fragment"}
five_dice = variable("roll", repeat(die(), 5))
Chance(variable("sixes", five_dice[6]) == 2).explain()["cases"]

# %% [markdown] slideshow={"slide_type": "fragment"}
# <div class="alert alert-success">
#
# **Remember.** In $n$ independent tries, each a success with chance $p$, the number of successes has the **binomial distribution**:
#
# $$P(\text{exactly } k) = \binom{n}{k}\, p^k (1-p)^{n-k}$$
#
# </div>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## A random variable
#
# <!--slide-->
# A number that depends on the outcome, as the number of sixes does, is a **random variable**. Its **distribution** lists its values with their chances.
#
# Books name random variables with capitals, such as $W$ for your winnings, and write its mean as $E(W)$ or $E[W]$, for *expected value*.<!--slide--> Here $W$ follows from the number of sixes: `map` applies the rule to it. So the binomial formula gives the chance of each value of $W$.

# %%
W = variable("W", sixes.map(winnings))
worth = Mean(W)
worth.explain()["values"]  # the first step lists the distribution

# %% [markdown] slideshow={"slide_type": "slide"}
# ## What a game is worth
#
# Over many games, each value turns up in about its own share of them. The **mean** of your winnings is each value times its chance, all added up.<!--slide-->

# %%
# The working for the mean, from the chances above.
worth.explain()["mean"]

# %% slideshow={"slide_type": "fragment"}
stall_guess.beside(100 * worth.solve())

# %% [markdown]
# The wins do not make up for the rolls with no six, and Rosa keeps about 8%<!--= -worth.solve() --> of a coin a game.<!--if worth.solve() < 0--> A simulation gives a check.

# %% tags=["show-code"] slideshow={"slide_type": "slide"}
worth.simulate(20_000, seed=2)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Means add
#
# There is a second way, with no counting at all. It rests on one fact.
#
# Picture a table with a row for each of a million games. Each row has a number $X$, a number $Y$, and their sum. You can total the last column directly, or total the other two and add: the result is the same. Divide by a million, and the totals become means.
#
# <div class="alert alert-success">
#
# **Remember.** The mean of a sum is the sum of the means, *whether or not the parts are independent*. This is called **linearity**.
#
# $$E(X + Y) = E(X) + E(Y)$$
#
# </div>
#
# Nothing in that argument asked which $X$ shares a row with which $Y$, and that is all that dependence is about. The same table shows that means subtract, and that doubling every $X$ doubles its mean.
#
# The handiest part is an **indicator**, which is 1 if some event happens and 0 if not.<!--slide--> If the event has chance $p$, the indicator's mean is $1 \cdot p + 0 \cdot (1-p) = p$.<!--slide-->

# %% [markdown] slideshow={"slide_type": "slide"}
# ## A second way: one die at a time
#
# <!--slide-->
# Give each die an indicator of showing a six. Their sum is the number of sixes, whose mean is therefore $3 \cdot \tfrac16 = \tfrac12$<!--= Times(dice, die()[6]), dice * die()[6] -->.
#
# <!--if dice > 1-->
# That is Rosa's number.<!--slide--> She worked out a mean, and sold it as a chance.<!--slide-->
#
# Your winnings are the number of sixes, less the indicator of "no six".<!--slide--> That indicator is the coin that you lose. The two parts are far from independent, and it does not matter. The working calls each die's try a *trial*. In the code, an event counts as its indicator when you add or subtract it.

# %% tags=["show-code"] when="dice > 1"
in_parts = Mean(variable("W", sixes - (sixes == 0)))
in_parts.explain()["parts", "mean"]

# %% [markdown] tags=["sitting"] slideshow={"slide_type": "skip"}
# ---
#
# *A good place to stop. The next part, on drawing without putting back, takes about 20 minutes.*

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The urn
#
# <!--slide-->
# At her other stall, Rosa has an urn of balls: four<!--= red --> red and six<!--= white --> white. You draw three<!--= drawn -->, and win a coin for each red. You may put each ball back before the next draw, or keep them all out.

# %%
urn_guess = guess(
    "Which way wins more coins on average?",
    ["putting them back", "keeping them out", "neither"],
    id="hands/put-back",
)
urn_guess

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Two ways to draw
#
# If the balls go back, the draws are independent, like dice, and the number of reds is binomial.<!--slide--> If they stay out, each draw changes the next, as when cards are dealt: `deal` tallies such a **hand**.<!--slide--> Books call these drawing *with* and *without replacement*.

# %% tags=["show-code"]
urn = ["red"] * red + ["white"] * white
draws = variable("draws", repeat(Dist(urn), drawn))
hand = variable("hand", deal(urn, drawn))

put_back = variable("reds", draws["red"])
kept_out = variable("reds", hand["red"])

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Count the hands
#
# Draw three<!--= drawn --> from four<!--= red --> red and six<!--= white --> white, and keep them out.<!--slide--> What is the chance of exactly two<!--= wanted --> <span>reds</span><!--= "red" if wanted == 1 else "reds" -->?<!--slide--> Imagine the balls numbered, so that you can tell them apart. Every set of three<!--= drawn --> is then as likely as any other, and you can count.
#
# To build a hand that fits, choose its reds, and then choose its whites. Any choice of the one goes with any choice of the other, so the two counts multiply.

# %%
wanted = max(min(2, red, drawn), drawn - white)  # two, if this urn allows it
Chance(kept_out == wanted).explain()[:-1]

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The hypergeometric distribution
#
# <div class="alert alert-success">
#
# **Remember.** Draw $n$ balls from $r$ red and $w$ white, and keep them out. The number of reds has the **hypergeometric distribution**:
#
# $$P(\text{exactly } k) = \frac{\binom{r}{k} \binom{w}{n-k}}{\binom{r+w}{n}}$$
#
# </div>
#
# Here it is beside the binomial, for Rosa's urn.<!--slide-->

# %% jupyter={"source_hidden": true}
# Sets the two distributions side by side.
from oddsbook import Table

ways_to_draw = {"put back": put_back, "kept out": kept_out}
counts = range(drawn + 1)
Table(
    ["reds", *counts],
    [[way, *(Chance(reds == k).solve() for k in counts)] for way, reds in ways_to_draw.items()],
)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Which way pays more?
# <!--section if drawn > 1-->
#
# <div class="alert alert-warning">
#
# **Tempting, but wrong.** Each red that you keep out leaves fewer reds in the urn. So your later draws are worse, and you should put the balls back.
#
# </div>

# %% [markdown] slideshow={"slide_type": "fragment"}
# That forgets the whites. Keeping out a white makes the next draw *better*.<!--slide--> Weigh both cases, by the law of total probability, to find the chance that the second ball is red.<!--slide-->
#
# <!--slide-->
# $$\frac{ 4 }{ 10 } \cdot \frac{ 3 }{ 9 } + \frac{ 6 }{ 10 } \cdot \frac{ 4 }{ 9 } = \frac25$$
# <!--= red, red + white, red - 1, red + white - 1, white, red + white, red, red + white - 1, exact(red) / (red + white) -->
#
# That is just what it was for the first ball.<!--slide--> It is no accident. Imagine drawing all the balls, and laying them in a row. Each ball is as likely as any other to land second, or in any other place. So every draw, taken alone, is like the first. That is an argument by *symmetry*.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## One draw at a time
#
# Give each draw an indicator of red, and add their means.<!--slide-->

# %%
Mean(kept_out).explain()["parts", "mean"]

# %% slideshow={"slide_type": "fragment"}
gap = Mean(put_back).solve() - Mean(kept_out).solve()
urn_guess.beside("neither" if gap == 0 else "putting them back" if gap > 0 else "keeping them out")

# %% [markdown]
# If the balls go back, each draw has that same chance of red, so the sum is the same.<!--slide--> You needed neither distribution to find it. The "kept out" row above agrees: it has mean $1 \cdot \tfrac12 + 2 \cdot \tfrac{3}{10} + 3 \cdot \tfrac{1}{30} = \tfrac65$<!--= Mean(kept_out).solve() -->.<!--if own_numbers--> For the mean of any count, give an indicator to each thing that might be counted.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## A hand of cards
#
# Counting hands works with more than two kinds of thing. A *full house* is five cards with three of one rank and two of another.<!--slide--> Choose the first rank, and three of its four cards. Then choose one of the other ranks, and two of its cards.

# %% tags=["show-code"]
pack = dict.fromkeys("A23456789TJQK", 4)  # four cards of each rank


def full_house(hand):
    return sorted(hand.values()) == [2, 3]


# %% slideshow={"slide_type": "slide"}
Chance(deal(pack, 5), full_house).explain()["idea":"divide"]

# %% [markdown]
# Check that your choices build each hand only once. Three kings with two fives is not three fives with two kings, so here the ranks are picked in turn. But in a hand with *two pairs*, kings and fives is the same as fives and kings, so choose both ranks at once, in $\binom{13}{2}$ ways.

# %% [markdown] tags=["sitting"] slideshow={"slide_type": "skip"}
# ---
#
# *A good place to stop. The rest, on how far luck strays from the mean, takes about 30 minutes.*

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Same mean, different spread
#
# <div class="alert alert-info">
#
# **Question.** Half of the balls are red. Which way of drawing lets the reds stray further from their mean? What if the urn is huge?
#
# </div>


# %% jupyter={"source_hidden": true} controls={"n": [2, 4, 8, 12], "each": [6, 20, 500]}
# Draws the two distributions, for any hand and any urn.
def both_ways(n, each):
    back = {k: Chance(repeat(Dist(["red", "white"]), n), {"red": k}).solve() for k in range(n + 1)}
    out = {k: Chance(deal({"red": each, "white": each}, n), {"red": k}).solve() for k in back}
    title = f"The number of reds in {n} draws from {2 * each:,} balls"
    return Curves(title, {"put back": back, "kept out": out}, x="reds")


explore(
    both_ways,
    n=slider("balls drawn", range(2, 13), 8),
    each=slider("balls of each colour", [6, 10, 20, 50, 500], 6),
)

# %% [markdown]
# <details><summary>Answer</summary>
#
# Putting them back. If they stay out, a streak of reds leaves more whites than reds, which pulls you back to the mean. A huge urn hardly notices the loss, and the two curves almost meet.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Variance
#
# To measure spread, take a random variable $X$ with mean $\mu$ (say "mew"), and ask how far from $\mu$ it lands. The plain difference $X - \mu$ is no use, because its highs and lows cancel. So square it first.
#
# <div class="alert alert-success">
#
# **Remember.** The **variance** of $X$ is its mean squared distance from its mean, $\mu$:
#
# $$\operatorname{Var}(X) = E\big((X - \mu)^2\big) = E(X^2) - \mu^2$$
#
# Its square root, the **standard deviation**, is a typical distance from the mean.
#
# </div>
#
# The second form is usually less work. To get it, multiply out: $(X - \mu)^2 = X^2 - 2\mu X + \mu^2$. Means add, and the mean of $2\mu X$ is $2\mu \cdot \mu$, so this has mean $E(X^2) - 2\mu^2 + \mu^2 = E(X^2) - \mu^2$.
#
# Adding a fixed number to $X$ moves its mean too, so the spread stays the same. Tripling $X$ triples every distance, and so the standard deviation, which makes the variance nine times as large.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The spread of one game
#
# Take one game of chuck-a-luck, whose distribution and mean you already have.<!--slide--> For the mean, you weighted each value by its chance, and added.<!--slide-->

# %%
spread = Variance(W)
spread.explain()["square":"answer"]

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Do variances add?
#
# Say that $X$ lands $a$ above its mean, and $Y$ lands $b$ above its own; either may be negative.<!--slide--> Their sum is then $a + b$ above its mean, and the square of that is $a^2 + b^2 + 2ab$.<!--slide--> Now take means over many games.<!--slide--> The mean of $a^2$ is the variance of $X$, and that of $b^2$ is the variance of $Y$, so<!--slide-->
#
# <!--slide-->
# $$\operatorname{Var}(X + Y) = \operatorname{Var}(X) + \operatorname{Var}(Y) + 2\,E(ab)$$
#
# The extra $E(ab)$ is the **covariance**.<!--slide--> It is positive if $X$ and $Y$ tend to be high together, and negative if one tends to be high when the other is low. If they are independent, then whatever $a$ is, $b$ still averages 0, and so does $ab$.<!--slide-->
#
# <div class="alert alert-success">
#
# **Remember.** Means always add. Variances add if the parts are independent.
#
# </div>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The spread when you put them back
#
# An indicator with mean $p$ is 0 or 1, so it equals its own square, and its variance is $E(X^2) - \mu^2 = p - p^2 = p(1-p)$.<!--slide--> A binomial count adds $n$ independent ones, so its variance is $np(1-p)$.<!--slide-->

# %%
Variance(put_back).explain()["parts", "variance"]

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The spread when you keep them out
# <!--section if drawn > 1-->
#
# Each of the $n$ draws is still red with chance $p$, and has variance $v = p(1-p)$, but now any two have a covariance, $c$, the same for every pair.<!--slide--> As before, add the draws' distances from their means, and square the sum.<!--slide--> That gives $n$ squares, each with mean $v$, and $n(n-1)$ products of two different distances, each with mean $c$.<!--slide--> So
#
# <!--slide-->
# $$\operatorname{Var}(\text{reds}) = nv + n(n-1)\,c$$
#
# Two draws have the same $c$ however many others you make, so to find it, draw all $N$ balls in the urn.<!--slide--> The number of reds is then certain, and has no variance.<!--slide--> So $Nv + N(N-1)\,c = 0$, and $c = -v/(N-1)$.<!--slide--> It is negative: one red makes another less likely. Put it in:
#
# <!--slide-->
# $$\operatorname{Var}(\text{reds}) = nv \left(1 - \frac{n-1}{N-1}\right) = nv \cdot \frac{N-n}{N-1}$$

# %% slideshow={"slide_type": "slide"}
Variance(kept_out).explain()["variance"]

# %% [markdown]
# That last factor is what you saw in the curves. It falls to 0 as your hand takes in the whole urn, and it is nearly 1 when the urn is far larger than the hand. A poll is such a hand, so a thousand people tell you about as much of a country as of a city.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Why Rosa can wait
# <!--section if dice == 3-->
#
# <!--slide-->
# Games are independent, so $n$ of them have $n$ times the mean and $n$ times the variance of one. The mean loss grows like $n$, but the standard deviation is the square root of the variance, so it grows only like $\sqrt{n}$.
#
# <!--slide-->
# In one game, the mean loss is about 0.08<!--= -worth.solve() --> and the standard deviation about 1.11<!--= float(spread.solve()) ** 0.5 -->. A long run of games ends within two standard deviations of its mean about nineteen times in twenty. (That follows from the *central limit theorem*, the subject of [chapter 18](18-the-bell-curve.ipynb).)
#
# <div class="alert alert-info">
#
# **Question.** After about how many games is even a lucky player, two standard deviations above the mean, behind?
#
# </div>


# %% jupyter={"source_hidden": true} controls={"games": [200, 400, 800, 1600]}
# Draws the mean gain, with two standard deviations on each side.
def funnel(games):
    mean, deviation = float(worth.solve()), float(spread.solve()) ** 0.5
    ns = sorted({games * i * i // 900 for i in range(31)})
    lucks = {"lucky": 2, "mean": 0, "unlucky": -2}
    gains = {who: {n: n * mean + z * deviation * n**0.5 for n in ns} for who, z in lucks.items()}
    low, high = gains["unlucky"][games], gains["lucky"][games]
    title = f"After {games:,} games, most gains lie between {round(low)} and {round(high)}"
    return Curves(title, gains, x="games", y="coins gained", levels={"even": 0})


explore(funnel, games=slider("games", range(100, 2001, 100), 200))

# %% [markdown]
# <details><summary>The number of games</summary>
#
# Write $m$ for the mean loss in a game, and $s$ for the standard deviation. The loss $nm$ overtakes $2s\sqrt{n}$ when $\sqrt{n} = 2s/m$. So $n = (2s/m)^2$, which is about 800<!--= round(4 * spread.solve() / worth.solve() ** 2) --> games.
#
# </details>

# %% [markdown]
# A customer plays a few dozen games, and sees mostly luck. Rosa plays thousands, and sees mostly the mean.

# %% [markdown] slideshow={"slide_type": "skip"}
# The error bars of chapter 01 are the same idea. The number of wins in $n$ games has standard deviation $\sqrt{np(1-p)}$. Divide by $n$ for the *share* of wins, and you get $\sqrt{p(1-p)/n}$. An error bar is two of those, and [chapter 18](18-the-bell-curve.ipynb) shows when it can be trusted.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Change the stall
#
# Rosa adds a jackpot, which she pays in place of the usual prize when every die is a six.<!--slide-->
#
# <div class="alert alert-info">
#
# **Question.** With three dice, what jackpot makes the game fair? Would she dare to use four dice?
#
# </div>


# %% controls={"jackpot": [4, 10, 15, 20, 25, 30], "n": "all"}
def stall(jackpot, n):
    sixes = variable("sixes", variable("roll", repeat(die(), n))[6])
    asked = Mean(variable("W", sixes.map(lambda k: jackpot if k == n else winnings(k))))
    return asked.headline(), asked.explain()["mean"]


explore(stall, jackpot=slider("jackpot", range(1, 41), 10), n=slider("dice", range(2, 6), 3))

# %% [markdown]
# <details><summary>Answer</summary>
#
# With three dice, you lose 17 coins in 216 games on average, and roll three sixes once. So that prize must rise by 17, from 3 to 20. With four dice, the game favours you even with no jackpot: your mean is $4 \cdot \tfrac16 - (\tfrac56)^4 = \tfrac{239}{1296}$<!--= Mean(repeat(die(), 4), lambda roll: winnings(roll[6])).solve() -->.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## What to keep
#
# <div class="alert alert-success">
#
# **Remember.**
#
# - If things go back, multiply the chance of one way by the number of ways. If they stay out, count the hands.
# - Means always add. To find the mean of a count, add the chances of the things counted.
# - Variances add for independent parts, so luck grows like $\sqrt{n}$ while the mean grows like $n$.
#
# </div>

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Derive it yourself
#
# A drawer holds five good batteries and three flat ones, and you take four. What is the chance that exactly two of them are flat?

# %% slideshow={"slide_type": "skip"}
from oddsbook import derive

batteries = variable("hand", deal({"good": 5, "flat": 3}, 4))
flat = variable("flat", batteries["flat"])
derive(Chance(flat == 2), id="hands/count")

# %% [markdown] slideshow={"slide_type": "skip"}
# Now find the variance of the number of flat ones among your four. Here a "draw" means its indicator of being flat.

# %% slideshow={"slide_type": "skip"}
derive(Variance(flat), id="hands/variance")

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Exercises
#
# Before you calculate, ask two things. Does anything go back? And do you need the whole distribution, or will the parts do?

# %% slideshow={"slide_type": "skip"}
from oddsbook import exercise

exercise("hands/warm-up")

# %% slideshow={"slide_type": "skip"}
exercise("hands/free-throws")

# %% slideshow={"slide_type": "skip"}
exercise("hands/eggs")

# %% slideshow={"slide_type": "skip"}
exercise("hands/find-the-flaw")

# %% slideshow={"slide_type": "skip"}
exercise("hands/write-the-rule")


# %% tags=["your-code"] slideshow={"slide_type": "skip"}
def prize(roll):
    return ...


exercise("hands/write-the-rule").check(prize)

# %% slideshow={"slide_type": "skip"}
exercise("hands/rival-stall")

# %% slideshow={"slide_type": "skip"}
exercise("hands/quiz")

# %% slideshow={"slide_type": "skip"}
exercise("hands/lift")

# %% slideshow={"slide_type": "skip"}
exercise("hands/changes")

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Practice
#
# The story never says "binomial" or "hypergeometric". Deciding which it is, and whether that matters, is half of each question.

# %% slideshow={"slide_type": "skip"}
from oddsbook import button, practice

explore(lambda seed: practice("hands", seed), seed=button("Give me another"))

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Where next
#
# At Rosa's stall, your only choice was whether to play. [Chapter 13](13-when-to-stop.ipynb) compares means to decide what to do in the middle of a game. [Chapter 14](14-the-long-run.ipynb) keeps moving balls between two urns, and the binomial distribution turns up again. [Chapter 15](15-shuffles.ipynb) takes indicators further.
#
# Chuck-a-luck, also called birdcage, is a fairground game that comes from the older game of grand hazard.

# %% slideshow={"slide_type": "skip"}
from oddsbook import progress

progress()
