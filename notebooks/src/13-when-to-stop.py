# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
#   oddsbook:
#     numbers:
#     - rolls, sides = 3, 6
#     - rolls, sides = 2, 6
#     - rolls, sides = 5, 10
#     - rolls, sides = 4, 3
#     - rolls, sides = 1, 6
#     - rolls, sides = 3, 4
#     - rolls, sides = 3, 1
# ---

# %% [markdown] slideshow={"slide_type": "slide"}
# # 13 When to stop
#
# <!--slide-->
# You may roll a six<!--= sides -->-sided die <span>up to</span><!--= "up to" if rolls > 1 else "just" --> three times<!--= rolls -->. <span>Stop when you like, and you are paid your last roll</span><!--= "Stop when you like, and you are paid your last roll" if rolls > 1 else "You are paid your roll" --> in dollars. A roll that you turn down is gone for good.<!--if rolls > 1--> When should you stop?<!--if rolls > 1-->
#
# Until now you have mostly watched games. This one has no mean until you say how you will play it<span>, and the obvious way is not the best</span><!--if rolls > 1 and game.plan().get((rolls - 1, int(average) + 1)) == "roll"-->.<!--if rolls > 1 and sides > 1--> The way in is to think about the last roll first. The same habit will tell you how to pick the best of a hundred strangers when you must answer each on the spot.
#
# **You will be able to** find the best way to play a game of chance, and show that nothing beats it. **You need** means, from [chapter 12](12-hands-and-urns.ipynb), and for one section the gambler's ruin, from [chapter 11](11-your-own-puzzle.ipynb). **It takes** about 70 minutes in two sittings, and the exercises about 40 more.

# %%
from oddsbook import Chain, Choose, Mean, Table, approx, die, exact, guess

rolls, sides = 3, 6
average = die(sides).mean()

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Your guess
#
# <!--slide-->
# One roll, with no second chance, pays 3.5<!--= average --> dollars on average.

# %%
allowed = f"up to {rolls} rolls, played as well as possible" if rolls > 1 else "just one roll"
first_guess = guess(f"With {allowed}, what is your mean pay?", is_chance=False, id="stopping/worth")
first_guess

# %% [markdown] slideshow={"slide_type": "slide"}
# ## A rule with a choice in it
#
# <!--slide-->
# To decide, you need to know how many rolls are left and what face is showing. That pair is the state.
#
# `Choose` lists your options, each with the moves that follow from it. An option of `None` ends the game where it stands. Asked for the `Mean` of such a game, the library assumes that you play as well as possible.


# %% tags=["show-code"]
def dice_game(rolls, sides):
    def rule(state):
        left, face = state
        again = die(sides).map(lambda new: (left - 1, new))
        return None if left == 0 else Choose({"stop": None, "roll": again})

    def pay(state):
        return state[1]

    first_roll = die(sides).map(lambda face: (rolls - 1, face))
    return Mean(Chain(first_roll, rule), pay)


game = dice_game(rolls, sides)

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Play it
#
# <!--section if rolls > 1-->
#
# Your rival makes the best choice every time, and gets the same dice as you, so any gap between you comes from your choices.<!--screen--> Play ten games or so.<!--screen--><!--paper: Play ten games with a real die, and write down the rule that you find yourself using.-->
#
# <div class="alert alert-info">
#
# **Question.** Which face do you find hardest to decide about? Should you treat it the same way on every roll?
#
# </div>

# %% slideshow={"slide_type": "skip"} jupyter={"source_hidden": true} tags=["screen"]
# Plays you against the best plan, on the same dice.
from random import Random

from oddsbook import Strip, Text, Tiles, button, explore


def against(plan, start, move, points, sides, note):
    presses, seed = [], Random().random()

    def rival(dice):
        used, state = 1, move(start, dice[0])
        while plan.get(state) == "roll":
            used, state = used + 1, move(state, dice[used])
        return dice[:used], points(state)

    def strip(who, faces, colour, after):
        return Strip(faces, [colour] * len(faces), before=who, after=after)

    def play(roll, stop):
        # The buttons give only counts, so the order of the presses is kept here.
        if roll < presses.count("roll") or stop < presses.count("stop"):
            presses.clear()
        for name, count in {"roll": roll, "stop": stop}.items():
            presses.extend([name] * (count - presses.count(name)))
        rng, yours, best, over = Random(seed), [], [], True
        for press in presses:
            if over and press == "stop":
                continue
            if over:
                dice, used, state = [rng.randint(1, sides) for _ in range(100)], 0, start
            if press == "roll":
                used, state = used + 1, move(state, dice[used])
            if over := press == "stop" or state not in plan:
                yours.append(points(state))
                best.append(rival(dice)[1])
        if not roll:
            return Text("Press **Roll** to begin.")
        totals = f"Games finished: {len(yours)}. In all, you have {sum(yours)} and your rival has {sum(best)}."
        if not over:
            asked = Text("Stop with **{}**, or roll again? {}", points(state), totals)
            so_far = strip("you", dice[:used], 0, note(state))
            return asked, Tiles(f"Game {len(yours) + 1}", [so_far])
        strips = [
            strip("you", dice[:used], 0, f"gets {yours[-1]}"),
            strip("your rival", rival(dice)[0], 1, f"gets {best[-1]}"),
        ]
        ended = Text("You get **{}**. Roll for a new game. {}", yours[-1], totals)
        return ended, Tiles(f"Game {len(yours)} is over", strips)

    return explore(play, roll=button("Roll"), stop=button("Stop"))


against(
    game.plan(),
    start=(rolls, 0),
    move=lambda at, new: (at[0] - 1, new),
    points=lambda at: at[1],
    sides=sides,
    note=lambda at: f"rolls left: {at[0]}",
)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Keep what is above average?
# <!--section if rolls > 1 and game.plan().get((rolls - 1, int(average) + 1)) == "roll"-->
#
# <div class="alert alert-warning">
#
# **Tempting, but wrong.** A fresh roll pays 3.5<!--= average --> on average. So whenever you hold more than that, rolling again loses on average, and you should stop.
#
# </div>
#
# <!--slide-->
# A rule that says what to do in every state is called a **policy**, or a plan. Under this one, a high face pays itself, and a low one pays what the same policy earns with a roll fewer. The mean is:


# %% slideshow={"slide_type": "fragment"}
def above_average(left):
    """The mean pay, with so many rolls to come, if you stop on any face above the average."""
    if left == 1:
        return average
    going_on = above_average(left - 1)
    return die(sides).map(lambda face: face if face > average else going_on).mean()


approx(above_average(rolls))

# %% [markdown]
# By the argument's own policy, the two<!--= rolls - 1 --> rolls after the first are worth 4.25<!--= above_average(rolls - 1) -->. Yet the argument values going on at 3.5<!--= average -->, however many are left. There is the flaw. What you get in exchange for a roll is *the rest of the game*, with its own right to stop.<!--slide--> Only when one roll is left is that the same as one fresh roll.
#
# So the first choice depends on what the rest is worth, which depends on the choices still to come. That sounds like a circle, but it has a loose end: the last roll leaves nothing to decide.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Begin at the end
#
# <!--slide-->
# Write $w_k$ for the **worth** of having $k$ rolls still to come: your mean pay, if you play them as well as possible. You must keep the last roll, so $w_1 = \tfrac72$<!--= average -->.
#
# <!--slide-->
# With two to come, you roll and see a face. You can keep it, or swap it for $w_1$. You take whichever is larger.

# %% slideshow={"slide_type": "fragment"} jupyter={"source_hidden": true}
# Sets the two options side by side, for each face.
from oddsbook import Equation, Over, Plus, Step, Unknown


def stage(k):
    going_on, faces = dice_game(k - 1, sides).solve(), range(1, sides + 1)
    better = [max(exact(face), going_on) for face in faces]
    options = Table(
        ["stop, and get", *faces],
        [["go on, and get", *[going_on] * sides], ["the better", *better]],
    )
    mean = Equation(Unknown(f"w[{k}]"), Over(Plus(*better), sides), sum(better) / sides)
    return Step(f"With {k} rolls to come", options, "The faces are equally likely, so", mean)


stage(2)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## One step further back
# <!--section if rolls > 2-->
#
# <!--slide-->
# With three rolls to come, turning down the first leaves you the two-roll game. It is worth $w_2 = \tfrac{17}{4}$<!--= worths[2] -->.
#
# You need not think about how you will play it. That one number holds all that matters about the future.

# %%
keep_guess = guess(
    "With two more rolls in hand, what is the lowest face that you should keep?",
    is_chance=False,
    id="stopping/lowest",
)
keep_guess

# %% slideshow={"slide_type": "slide"} jupyter={"source_hidden": true}
# The same comparison, one roll earlier.
lowest_kept = min(face for face in die(sides) if face >= dice_game(2, sides).solve())
keep_guess.reveal(Text("Keep **{}** or more.", lowest_kept), stage(3), name="the comparison")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Working backwards
#
# <!--slide-->
# Every stage is the same calculation. Let $X$ be the face that you roll. Take the larger of $X$ and $w_k$, and then its mean, written $E$:
#
# <!--slide-->
# $$w_{k+1} = E\big(\max(X, w_k)\big)$$
#
# <div class="alert alert-success">
#
# **Remember.** Start at the end. Where chance moves, take the mean. Where you move, take the best. This is **backward induction**.
#
# </div>
#
# No policy can do better. None beats $w_1$ with one roll to come. And if none beats $w_k$ with $k$ to come, then after seeing $X$ none gets more than the larger of $X$ and $w_k$, so none beats $w_{k+1}$.


# %% tags=["show-code"]
def work_back(rolls, sides):
    w = {0: 0}  # with no roll to come, going on gets nothing
    for k in range(rolls):
        better = [max(face, w[k]) for face in range(1, sides + 1)]
        w[k + 1] = exact(sum(better)) / sides
    return w


worths = work_back(rolls, sides)
assert worths[rolls] == game.solve()

# %% slideshow={"slide_type": "slide"}
first_guess.beside(worths[rolls])

# %% [markdown]
# The best policy is a **threshold**: stop when the face beats the worth of going on.<!--slide--> The threshold falls as the rolls run out.<!--if rolls > 1 and sides > 1--><!--slide--> That is why you should throw away a 4 on the first roll, and keep it on the second.<!--if own_numbers-->
#
# <!--if worths[rolls] > above_average(rolls)-->
# It gains $\tfrac{1}{24}$<!--= worths[rolls] - above_average(rolls) --> of a dollar a game over keeping what is above average. A few games cannot show so small a gap reliably, since a good choice can turn out badly.<!--if own_numbers-->

# %% [markdown] slideshow={"slide_type": "slide"}
# ## A second way: try every threshold
# <!--section if rolls > 1 and sides > 1 and sides ** (2 * rolls - 1) <= 20_000-->
#
# <!--slide-->
# Forget the argument. For each roll but the last, pick the lowest face that you will keep. Play every such policy against every way that the dice can fall. Here are the best three<!--= min(3, len(policies)) -->.

# %% slideshow={"slide_type": "fragment"}
from itertools import product

falls = list(product(range(1, sides + 1), repeat=rolls))


def kept(fall, lowest):
    for face, low in zip(fall[:-1], lowest, strict=True):
        if face >= low:
            return face
    return fall[-1]  # the last roll must be kept


def earns(lowest):
    return exact(sum(kept(fall, lowest) for fall in falls)) / len(falls)


policies = sorted(product(range(1, sides + 1), repeat=rolls - 1), key=earns, reverse=True)
Table(
    ["lowest face kept, roll by roll", "mean pay"],
    [[", then ".join(map(str, lowest)), approx(earns(lowest))] for lowest in policies[:3]],
)

# %% [markdown]
# The best of these 36<!--= len(policies) --> earns $\tfrac{14}{3}$<!--= earns(policies[0]) -->, as working backwards said.
#
# <div class="alert alert-warning">
#
# **Tempting, but wrong.** Best play stops on the best roll, so the game is worth the mean of the highest roll.
#
# </div>
#
# The highest roll has a mean of about 4.96<!--= exact(sum(map(max, falls))) / len(falls) -->, and that is out of reach.<!--slide--> To be sure of stopping on it, you would have to see the later rolls first.<!--slide-->

# %% [markdown] slideshow={"slide_type": "slide"}
# ## More rolls, more sides
#
# <!--slide-->
# The line is the worth of going on. Stop on any face above it.
#
# <div class="alert alert-info">
#
# **Question.** With a ten-sided die, how many rolls must be left before you turn down a 9?
#
# </div>

# %% jupyter={"source_hidden": true} controls={"sides": [4, 6, 8, 10, 12, 20], "left": "all"}
# Plots the threshold.
from oddsbook import Curves, slider


def thresholds(sides, left):
    w = work_back(left, sides)
    lowest = int(w[left]) + 1
    yield Text(f"Going on is worth about {float(w[left]):.2f}, so stop on {lowest} or more.")
    if w[left] == lowest - 1:
        yield Text(f"On {lowest - 1} it is a tie, so either will do.")
    line = {"going on": {k: w[k] for k in range(1, left + 1)}}
    title = "The more rolls are left, the fussier you should be"
    yield Curves(title, line, x="rolls left", y="worth", levels={"the top face": sides})


explore(
    thresholds, sides=slider("sides", range(2, 21), 10), left=slider("rolls left", range(2, 13), 4)
)

# %% [markdown] slideshow={"slide_type": "slide"}
# <details><summary>When to turn down a 9</summary>
#
# With ten rolls left, going on is worth about 9.09<!--= work_back(10, 10)[10] -->. With nine it is worth about 8.98<!--= work_back(9, 10)[9] -->, and you keep the 9.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Pig: a game with no last roll
#
# <!--slide-->
# In a turn of Pig you roll an ordinary die as often as you dare, and add up the faces. Stop, and you score the total. Roll a 1, and the turn ends with nothing.
#
# Your aim is the highest mean score for this one turn.<!--slide--> A total of 100 wins the whole game, so the rule ends there.


# %% tags=["show-code"]
def add(total, face):
    return "bust" if face == 1 else total + face


def pig_rule(total):
    if total == "bust" or total >= 100:
        return None
    again = die().map(lambda face: add(total, face))
    return Choose({"stop": None, "roll": again})


def score(total):
    return 0 if total == "bust" else total


pig = Mean(Chain(0, pig_rule), score)

# %% [markdown] slideshow={"slide_type": "skip"}
# <!--cell screen-->
# Play some turns against the same rival, again on the same dice. Then say where you think the line should be drawn.

# %% slideshow={"slide_type": "skip"} jupyter={"source_hidden": true} tags=["screen"]
# Plays you against the best plan for Pig.
against(pig.plan(), 0, add, score, 6, note=lambda total: f"total: {total}")

# %% slideshow={"slide_type": "slide"}
pig_guess = guess(
    "In Pig, at what total does rolling again stop paying?", is_chance=False, id="stopping/pig"
)
pig_guess

# %% [markdown]
# There is no fixed last roll to work back from, so try something cheaper. Suppose that your total is $n$, and compare stopping now with rolling *once* more and then stopping.<!--slide--> One face loses all $n$ points. Each of the other five adds its own number.
#
# <div class="alert alert-info">
#
# **Question.** What does that one roll add, on average? For which $n$ is it more than nothing?
#
# </div>

# %% slideshow={"slide_type": "slide"}
pig_guess.reveal(pig.explain()["look ahead", "plan"], name="the comparison")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## When is one step enough?
#
# <!--slide-->
# In the first game, looking one roll ahead says to keep any face above the average. But with two rolls or more to come, a poor roll can be followed by another. That second chance has a worth, and the short look misses it.
#
# <!--slide-->
# In Pig the total only grows, until you lose it. Once a roll is a bad bet, every later roll is a worse one, and no run of bad bets has a positive mean.
#
# <div class="alert alert-success">
#
# **Remember.** Looking one step ahead is enough if, once a step has stopped paying, it can never pay again.
#
# </div>
#
# The number of rolls that you have survived plays no part, since the die has no memory. What rises is the stake. To find what the policy earns, work backwards from the totals at which it stops: the mean score is about 8.14<!--= pig.solve() -->. Here are ten thousand turns of Pig, played by the best policy.<!--slide-->

# %%
pig.simulate(10_000, seed=13)

# %% [markdown] slideshow={"slide_type": "skip"} tags=["sitting"]
# ---
# *A good place to stop. The rest takes about 35 minutes, before the exercises.*

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The best of a hundred
#
# <!--slide-->
# Applicants for a job come in one at a time, in random order. You can rank those you have seen, with no ties, but you have no idea how good the rest are. You must hire or dismiss each on the spot. Only hiring the very best counts as success.
#
# This is the **secretary problem**. Hiring blindly from a hundred succeeds one time in a hundred.

# %%
hiring_guess = guess(
    "With 100 applicants and the best policy, what is your chance of hiring the very best?",
    id="stopping/secretary",
)
hiring_guess

# %% [markdown] slideshow={"slide_type": "slide"}
# ## What is a leader worth?
#
# <!--slide-->
# Call an applicant a *leader* if she is better than all before her. There is no point in hiring anyone else. Of $n$ applicants, number $k$ is a leader with chance $1/k$<!--given-->, since each of the first $k$ is as likely as another to be the best of them.
#
# <!--slide-->
# She is the very best with chance $1/n$, and the very best is always a leader. So
#
# <!--slide-->
# $$P(\text{very best} \mid \text{leader}) = \frac{1/n}{1/k} = \frac{k}{n}$$
#
# That is the worth of hiring her. How the earlier applicants ranked among themselves changes neither chance, so you need remember only $k$.

# %% [markdown] slideshow={"slide_type": "slide"}
# <!--slide-->
# Write $w_k$ for your chance if you dismiss the first $k$ and then play your best. This time $k$ counts those who have gone, so the end is $w_n = 0$. One step earlier, either applicant $k$ is a leader and you take the better option, or she is not and you go on:
#
# <!--slide-->
# $$w_{k-1} = \frac1k \max\left(\frac kn,\, w_k\right) + \left(1 - \frac1k\right) w_k$$

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Five applicants
#
# <!--slide-->
# With five applicants, start from $w_5 = 0$ and work back. Each row compares $k/5$, for hiring a leader, with $w_k$, for going on.


# %% slideshow={"slide_type": "fragment"}
def hiring(n):
    w = {n: exact(0)}
    for k in range(n, 0, -1):
        leader = exact(1) / k
        w[k - 1] = leader * max(exact(k) / n, w[k]) + (1 - leader) * w[k]
    return w


five = hiring(5)
Table(
    ["a leader at number", "hire her", "go on", "so"],
    [[k, exact(k) / 5, five[k], "hire" if 5 * five[k] < k else "go on"] for k in range(5, 0, -1)],
)

# %% [markdown]
# For instance, $w_3 = \tfrac14 \cdot \tfrac45 + \tfrac34 \cdot \tfrac15 = \tfrac{7}{20}$<!--= five[3] -->. As $k$ grows, hiring is worth more and going on is never worth more, since fewer applicants are left. So the two cross just once. The policy is a threshold again, this time in *when*: let some go by, then hire the next leader.
#
# With five, you let two go by and succeed with chance $\tfrac{13}{30}$<!--= five[0] -->.<!--slide--> You can check that on all 120 orders.<!--reader--> Here a larger number is a better applicant.<!--reader-->

# %% slideshow={"slide_type": "skip"}
from itertools import permutations


def hired(order, let_go):
    for applicant in order[let_go:]:
        if applicant > max(order[:let_go]):
            return applicant
    return None  # the best has gone by


exact(sum(hired(order, 2) == 5 for order in permutations([1, 2, 3, 4, 5]))) / 120

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Now the hundred
#
# The same steps work back through a hundred applicants.

# %%
hiring_guess.beside(hiring(100)[0])

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Why it is not tiny
#
# <!--slide-->
# Let half of them go by. Suppose that the second best is in that half, and the best is not. Then only the best can be the next leader, and you hire her.
#
# <!--slide-->
# Among a hundred, that happens with chance $\tfrac{50}{100} \cdot \tfrac{50}{99}$<!--given-->, since the second best takes one place and leaves 99. That is more than a quarter, and so it is with a million.

# %% [markdown] slideshow={"slide_type": "slide"}
# <div class="alert alert-info">
#
# **Question.** As the field grows, what share should you let go by? What happens to your chance?
#
# </div>

# %% jupyter={"source_hidden": true}
# Plots the two options, for a leader at each place.


def field(n):
    w, places = hiring(n), range(1, n + 1)
    let_go = sum(1 for k in places if w[k] > exact(k) / n)
    yield Text("Let {} of the {} go by. Your chance is {}.", let_go, n, f"{float(w[0]):.1%}")
    lines = {"hire her": {k: k / n for k in places}, "go on": {k: w[k] for k in places}}
    yield Curves("Hire a leader once the lines have crossed", lines, x="the leader's place")


explore(field, n=slider("applicants", [3, 4, 5, 10, 20, 50, 100, 200, 500], 20))

# %% [markdown] slideshow={"slide_type": "slide"}
# <details><summary>Where they settle</summary>
#
# The share and the chance both settle near 36.8%<!--given-->. That is $1/e$, where $e$ is a constant from calculus, about 2.718<!--given-->.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Bold or timid?
#
# <!--slide-->
# You have 20 dollars, and the last train home costs 80. At roulette, a bet on red wins as much as you stake with chance $\tfrac{18}{38}$<!--given-->, and otherwise loses the stake. You play until you have the fare or nothing.
#
# <!--slide-->
# *Timid* play stakes one dollar a spin. *Bold* play stakes all that you have, or just enough to reach the fare if that is less.

# %%
casino_guess = guess(
    "Which is more likely to get you home?",
    ["timid play", "bold play", "they are about the same"],
    id="stopping/casino",
)
casino_guess

# %% [markdown]
# Each policy makes an ordinary chain. Timid play is the gambler's ruin. Bold play needs two wins in a row, from 20 to 40 to 80.

# %% slideshow={"slide_type": "slide"}
red = exact("18/38")


def timid(purse, goal):
    return 1


def bold(purse, goal):
    return min(purse, goal - purse)


def home(policy, start, goal=80, p=red):
    def rule(purse):
        stake = policy(purse, goal)
        return None if purse in (0, goal) else {purse + stake: p, purse - stake: 1 - p}

    return Chain(start, rule).solve()[goal]


rows = [[policy.__name__, f"{float(home(policy, 20)):.2%}"] for policy in (timid, bold)]
casino_guess.reveal(Table(["play", "chance of the fare"], rows), name="the two chances")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## What the casino charges
#
# <div class="alert alert-warning">
#
# **Tempting, but wrong.** The wheel is against you, so risk as little as you can on each spin.
#
# </div>
#
# <!--slide-->
# Of 38 spins you expect to lose 20 and win 18, so every dollar staked loses $\tfrac{1}{19}$<!--= 1 - 2 * red --> of a dollar on average. Means add, so your mean loss is that share of the mean *total* that you stake, over all the spins.
#
# <!--slide-->
# You leave with 80 dollars or with none, so your mean loss is also $20 - 80x$, where $x$ is your chance of the fare. To make $x$ large, you must make the total staked small.
#
# <!--slide-->
# Bold play stakes 20, and 40 more if it wins: $20 + \tfrac{18}{38} \cdot 40$<!--given-->, or about 39<!--= round(20 + red * 40) --> dollars on average. Timid play puts the same few dollars back on the table again and again, and stakes about 378<!--= round(19 * (20 - 80 * home(timid, 20))) -->.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Could anything do better?
#
# <!--slide-->
# Your purse, the money that you hold, can come back to where it was, so there is no end to work back from. Instead, find a policy's worth in every state. Then try each other move *once*, going back to the policy afterwards.
#
# <div class="alert alert-success">
#
# **Remember.** In a game that is sure to end however you play, if no single change improves a policy in any state, then no other policy beats it.
#
# </div>
#
# The reason is the one behind backward induction. If one change cannot help, nor can a second made just before it, nor a third. With enough changes you can copy any other policy, for so long that the game is almost surely over. So that policy does no better.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Test bold play
#
# <!--slide-->
# From 20 dollars, bold play has chance 0.224<!--= x[20] -->. Stake 10 just once, and you go on boldly from 30, with 0.342<!--= x[30] -->, or from 10, with 0.106<!--= x[10] -->. Weigh those by the chances of the spin, and you have only 0.218<!--= red * x[30] + (1 - red) * x[10] -->.
#
# <!--slide-->
# Here is that test at every purse and every stake in whole dollars. `red` is the chance of winning a spin, `home(bold, k)` is bold play's chance of the fare, and `True` means that no change helps.

# %% tags=["show-code"]
x = {k: home(bold, k) for k in range(81)}  # from a purse of k dollars
all(
    red * x[min(k + stake, 80)] + (1 - red) * x[k - stake] <= x[k]
    for k in range(1, 80)
    for stake in range(1, k + 1)
)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## A different wheel
#
# <div class="alert alert-info">
#
# **Question.** Let the fare be 12 dollars. For which wheels is timid play the better? What about a fair one?
#
# </div>

# %% jupyter={"source_hidden": true} controls={"p": ["1/4", "2/5", "9/20", "1/2", "11/20", "3/5", "3/4"]}
# Plots both policies, from every purse.
from oddsbook import chance_slider


def wheel(p):
    lines = {f.__name__: {k: home(f, k, 12, p) for k in range(13)} for f in (bold, timid)}
    boldly, timidly = lines["bold"][3], lines["timid"][3]
    yield Text(f"From 3 dollars, bold play has {float(boldly):.1%} and timid {float(timidly):.1%}.")
    ahead = "Bold play" if boldly > timidly else "Timid play" if timidly > boldly else "Neither"
    yield Curves(f"{ahead} is ahead", lines, x="dollars at the start", y="chance of the fare")


explore(wheel, p=chance_slider("chance of winning a spin", "2/5"))

# %% [markdown] slideshow={"slide_type": "slide"}
# <details><summary>Which wheels</summary>
#
# Timid play is better whenever the wheel favours you: each dollar staked now gains, so you want the total staked to be large. On a fair wheel a stake costs nothing, and the two are level.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The truel, seen again
#
# <!--slide-->
# In [chapter 06](06-the-truel.ipynb), Allison hits half the time, Ben four times in five, and Chase always. She shoots first, and the two men will aim at each other.
#
# <!--slide-->
# That chapter solves the duels first, because they come last. This is backward induction again. If she hits Ben, Chase shoots her. If she hits Chase, she faces Ben with Ben to shoot, which is worth $\tfrac19$<!--= Truel({"Ben": "4/5", "Allison": "1/2"}).solve()["Allison"] -->. If all three still stand after her turn, she has $\tfrac{49}{90}$<!--= openings[PASS] -->.
#
# Chance moves after she aims, so take the mean of a hit and a miss. Then take the best.

# %%
from oddsbook import PASS, Truel

openings = Truel({"Allison": "1/2", "Ben": "4/5", "Chase": 1}).options()
names = {"Ben": "aim at Ben", "Chase": "aim at Chase", PASS: "shoot into the air"}
Table(["option", "Allison's chance"], [[names[o], approx(w)] for o, w in openings.items()])

# %% [markdown]
# Shooting into the air is like throwing away a good roll. It looks perverse until you ask what the state that it leads to is worth.

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Derive it yourself
#
# Work backwards through a new dice game. A state is the pair (rolls left, face), so (1, …) is any state with one roll left. $w_k$ is again the worth of $k$ rolls to come, and "the draw" is your first roll. You may type the arithmetic, such as `(1/2 + 7)/3`.<!--screen-->

# %% slideshow={"slide_type": "skip"}
from oddsbook import derive

explore(
    lambda rolls, sides: derive(dice_game(rolls, sides), id="stopping/dice"),
    rolls=slider("rolls", range(2, 6), 3),
    sides=slider("sides", range(3, 13), 8),
)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## What to keep
#
# <div class="alert alert-success">
#
# **Remember.**
#
# - Compare what you hold with the worth of going on, played as well as possible.
# - Work backwards: the mean where chance moves, the best where you move.
# - With no end to start from, guess a policy and check that no single change improves it.
#
# </div>

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Exercises
#
# The first two are like the dice game. Before each of the others, ask which of this chapter's games it resembles.

# %% slideshow={"slide_type": "skip"}
from oddsbook import exercise

exercise("stopping/warm-up")

# %% slideshow={"slide_type": "skip"}
exercise("stopping/three-offers")

# %% slideshow={"slide_type": "skip"}
exercise("stopping/find-the-flaw")

# %% slideshow={"slide_type": "skip"}
exercise("stopping/two-bad-faces")

# %% slideshow={"slide_type": "skip"}
exercise("stopping/write-the-rule")


# %% slideshow={"slide_type": "skip"} tags=["your-code"]
def quiz(prize):
    return ...


exercise("stopping/write-the-rule").check(quiz)

# %% slideshow={"slide_type": "skip"}
exercise("stopping/four-flats")

# %% slideshow={"slide_type": "skip"}
exercise("stopping/bold-play")

# %% slideshow={"slide_type": "skip"}
exercise("stopping/pay-to-roll")

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Practice
#
# Each question has a last stage. Start there.

# %% slideshow={"slide_type": "skip"}
from oddsbook import practice

explore(lambda seed: practice("stopping", seed), seed=button("Give me another"))

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Where next
#
# Every game here came to an end. [Chapter 14](14-the-long-run.ipynb) is about those that never do. In other books, working backwards is also called *dynamic programming*, and a chain with choices is a *Markov decision process*.
#
# John Scarne described Pig in 1945. Winning a race to 100 is not the same as scoring most in a turn, and Todd Neller and Clifton Presser solve that harder game in "Optimal Play of the Dice Game Pig" (2004). The secretary problem appeared in Martin Gardner's column in February 1960, and Thomas Ferguson tells its history in "Who Solved the Secretary Problem?" (1989). Lester Dubins and Leonard Savage proved in 1965 that bold play is best at such a wheel.

# %% slideshow={"slide_type": "skip"}
from oddsbook import progress

progress()
