# ---
# jupyter:
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
#   oddsbook:
#     numbers:
#     - yours, theirs, p = "HH", "HT", exact("1/2")
#     - yours, theirs, p = "HH", "HT", exact("2/3")
#     - yours, theirs, p = "HHT", "HTH", exact("1/2")
#     - yours, theirs, p = "TH", "TT", exact("1/4")
#     - yours, theirs, p = "H", "T", exact("1/2")
#     - yours, theirs, p = "HH", "HT", exact("1")
# ---

# %% [markdown] slideshow={"slide_type": "slide"}
# # 07 Waiting for a pattern
#
# <!--slide-->
# You and a friend each pick up a coin that shows heads with chance $\tfrac12$<!--= p -->. You will flip yours until it shows HH<!--= yours -->, and your friend will flip until HT<!--= theirs -->. Every flip costs a penny. In the long run, does either of you pay more?
#
# In any given place the two patterns are equally likely, so it seems not.<!--if chance_of(yours, coin(p)) == chance_of(theirs, coin(p))--> Finding out leads to a fair casino, a monkey at a typewriter, and a way to settle Penney's Ante on the back of an envelope.
#
# **You will be able to** find the average wait for any pattern, by equations or at sight, and the odds in a race between two. **You need** first-step analysis, from [chapter 05](05-penneys-ante.ipynb). **It takes** about 55 minutes in three sittings, and then the exercises.

# %%
from oddsbook import Penney, Text, button, coin, draw, exact, explore, guess

yours, theirs, p = "HH", "HT", exact("1/2")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Your guess
#
# The quickest possible wait is two<!--= len(yours) --> flips<!--= "flip" if len(yours) == 1 else "flips" -->, and there is no slowest.<!--if 0 < p < 1-->

# %%
first_guess = guess(
    Text("Heads has chance {}. On average, how many flips does it take to get {}?", p, yours),
    is_chance=False,
    id="waiting/your-wait",
)
first_guess

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Watch some waits
#
# <!--section if 0 < p < 1-->
#
# Each strip is one wait, and ends as soon as its pattern appears.<!--slide-->
#
# <div class="alert alert-info">
#
# **Question.** Look at the long waits. What keeps going wrong in them?
#
# </div>

# %% jupyter={"source_hidden": true}
# Draws waits at random.
from random import Random

from oddsbook import Strip, Tiles


def one_wait(pattern, colour, rng):
    flips = ""
    while not flips.endswith(pattern):
        flips += coin(p).sample(rng)
    shown = flips[-12:]
    colours = [None] * (len(shown) - len(pattern)) + [colour] * len(pattern)
    return Strip(shown, colours, before=f"{len(flips)} flips" + ("" if shown == flips else " ..."))


def watch(presses):
    rng = Random(presses + 9)
    strips = [
        one_wait(a, colour, rng) for colour, a in enumerate([yours, theirs]) for _ in range(5)
    ]
    return Tiles(f"Five waits for {yours}, and five for {theirs}", strips, columns=2)


explore(watch, presses=button("Watch five more"))

# %% [markdown] slideshow={"slide_type": "slide"}
# ## What an average settles down to
#
# Roll a die 600 times and you get about 100 of each face.<!--slide--> In the average roll, each face ends up multiplied by its share of the rolls, and that share is its chance:
#
# <!--slide-->
# $$\frac{1 \cdot 100 + 2 \cdot 100 + \dots + 6 \cdot 100}{600} = 1 \cdot \frac16 + 2 \cdot \frac16 + \dots + 6 \cdot \frac16 = 3.5$$
# <!--= die().mean() -->
#
# <div class="alert alert-success">
#
# **Remember.** To find the **mean**, or **expected value**, of a number $N$ that depends on chance, multiply each value by its chance and add. It is written $E(N)$.
#
# </div>
#
# No roll ever shows 3.5<!--= die().mean() -->: a mean is a long-run average, and need not be what you expect to see. Two facts about averaging a long list do all the work in this chapter.
#
# <!--slide-->
# 1. **Means add**, even when the parts depend on each other. The mean of a total is the total of the means, since you may add up a list in any order.
# 2. **Means split by cases.** Find the mean in each case, weight it by the chance of that case, and add.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The wait for one head
#
# <!--slide-->
# Heads has chance $p$. Call the mean wait for a head $m$. You make one flip whatever happens, and the rest splits into two cases. After a head, no more are needed. After a tail you are where you began, so $m$ more are needed, on average:
#
# <!--slide-->
# $$m = 1 + p \cdot 0 + (1 - p)\,m = 1 + m - p\,m \quad\Rightarrow\quad p\,m = 1 \quad\Rightarrow\quad m = \frac1p$$
#
# This is the **geometric wait**.<!--slide--> A head on a fair coin takes 2<!--= Penney("H").expected_steps() --> flips on average, and a six takes 6<!--= Penney("6", faces=die()).expected_steps() --> rolls.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## One over the chance?
#
# <!--section if len(yours) > 1 and 0 < p < 1-->
#
# <div class="alert alert-warning">
#
# **Tempting, but wrong.** Each flip is a new try at finishing HH<!--= yours -->, and a try succeeds with chance $\tfrac14$<!--= chance_of(yours, coin(p)) -->. One over that is 4<!--= 1 / chance_of(yours, coin(p)) -->, so that is the mean wait. The same goes for any pattern.
#
# </div>
#
# <!--slide-->
# The geometric wait needs **independent** tries: after a failure, the next try must be exactly as good as the first. Here neighbouring tries share flips, so a failure is news about the next try. Nor is every flip a try: the very first cannot finish the pattern. The argument is unsound, even where its number comes out right.

# %% [markdown]
# <!--cell if len(yours) == len(theirs) == 2-->
# Measure it on three flips, `a`, `b` and `c`. The first try is `a` then `b`, and the second is `b` then `c`.

# %% when="len(yours) == len(theirs) == 2"
from oddsbook import Chance, Experiment, Table

three = Experiment(a=coin(p), b=coin(p), c=coin(p))


def tries(pattern):
    at_once = Chance(three, lambda a, b: a + b == pattern)
    next_time = Chance(three, lambda b, c: b + c == pattern, given=lambda a, b: a + b != pattern)
    return [pattern, at_once.solve(), next_time.solve()]


Table(["pattern", "first try", "second try, if the first fails"], [tries(yours), tries(theirs)])

# %% [markdown]
# <!--cell if (yours, theirs) == ("HH", "HT")-->
# Both second tries need the shared flip to be a head. Of the three ways to miss HH (HT, TH and TT), only one ends in a head. The last flip must be right too, which makes $\tfrac13 \cdot \tfrac12 = \tfrac16$<!--= p / (1 + p), p, tries("HH")[2] -->.<!--if own_numbers--> Of the three ways to miss HT (HH, TH and TT), two end in a head. A miss is bad news if you want HH, and good news if you want HT.<!--slide-->

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Keep track of the progress
#
# When the last flips matter, you need states. As in chapter 05, the state is the longest end of the flips that begins the pattern.<!--slide--> Here `faces` is the coin, or anything else that gives letters at random, and `faces.map` turns each face into the state that it leads to, keeping its chance.

# %% tags=["show-code"]
from oddsbook import Chain


def useful_end(flips, pattern):
    return flips if pattern.startswith(flips) else useful_end(flips[1:], pattern)


def waiting_for(pattern, faces):
    def rule(state):
        if state == pattern:
            return None  # the wait is over
        return faces.map(lambda face: useful_end(state + face, pattern))

    return Chain("", rule)


# %% [markdown] slideshow={"slide_type": "slide"}
# ## Your wait
#
# <!--section if all(coin(p)[face] for face in yours)-->
#
# `Penney` with one pattern follows that rule. Each state has its own mean wait, and its own first-step equation. These are like the equations for chances, except that each begins with a 1, for the flip being spent.

# %%
your_game = Penney(yours, p=p)
draw(your_game)

# %%
steps = your_game.explain("steps")
steps["unknowns":"answer"]  # one equation a state, then substitution

# %% slideshow={"slide_type": "fragment"}
from oddsbook import Mean

your_wait = Mean(waiting_for(yours, coin(p))).solve()
first_guess.beside(your_wait)

# %% [markdown] slideshow={"slide_type": "skip"}
# `Mean` solved the same equations from your own rule.<!--screen--> Ten thousand waits, found by flipping and counting, give a check.

# %% slideshow={"slide_type": "skip"}
Mean(your_game).simulate(10_000, seed=7)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Your friend's wait
#
# <!--section if 0 < p < 1-->
#
# <div class="alert alert-info">
#
# **Question.** Where does a wrong flip leave someone who is waiting for HT<!--= theirs -->? Use the diagram to find their mean wait. Who pays more?
#
# </div>

# %%
their_game = Penney(theirs, p=p)
draw(their_game)

# %%
from oddsbook import Folded

their_wait = Mean(their_game).solve()
Folded("Your friend's wait", their_game.explain("steps")["unknowns":"answer"])

# %% [markdown] slideshow={"slide_type": "fragment"}
# <details><summary>Who pays more</summary>
#
# On average you pay 6<!--= your_wait --> pence and your friend pays 4<!--= their_wait -->, so <span>you pay more</span><!--= "you pay more" if your_wait > their_wait else "your friend pays more" if your_wait < their_wait else "neither pays more" -->. With one head in hand, a wrong flip sends you back to the start, while your friend's wrong flip is another head and loses no ground.<!--if (yours, theirs) == ("HH", "HT") and your_wait > their_wait-->
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Any pattern, any coin
#
# <div class="alert alert-info">
#
# **Question.** On a fair coin, which patterns of three flips take longest, and which are quickest? What do the slow ones share?
#
# </div>

# %% controls={"pattern": ["HHH", "HHT", "HTH", "HTT", "THH", "THT", "TTH", "TTT"], "heads": ["1/3", "1/2", "2/3"]}
from oddsbook import chance_slider, slider, textbox


def by_states(pattern, heads):
    game = Penney(pattern, p=heads)
    return game.headline(), draw(game), game.explain("steps")


explore(by_states, pattern=textbox("pattern", "HTH"), heads=chance_slider("chance of heads", "1/2"))

# %% [markdown]
# <details><summary>Answer</summary>
#
# On a fair coin HHH and TTT take 14<!--= by_casino("HHH", coin()) --> flips, HTH and THT take 10<!--= by_casino("HTH", coin()) -->, and the other four take 8<!--= by_casino("HHT", coin()) -->. The slow ones end as they begin. The next part shows why that matters.
#
# </details>

# %% [markdown] tags=["sitting"] slideshow={"slide_type": "skip"}
# ---
# *A good place to stop. The next part, which does without equations, takes about 15 minutes.*

# %% [markdown] slideshow={"slide_type": "slide"}
# ## A monkey at a typewriter
#
# <!--slide-->
# A monkey hits the 26 capital letters at random, until it types a given word. ABRACADABRA and ABCDEFGHIJK both have eleven letters.
#
# That would be eleven equations each. Guess first, and then you will see how to do without them.

# %%
words = ["ABRACADABRA", "ABCDEFGHIJK"]
monkey_guess = guess("Which takes longer, on average?", [*words, "neither"], id="waiting/monkey")
monkey_guess

# %% [markdown] slideshow={"slide_type": "slide"}
# ## A fair casino
#
# <!--slide-->
# Start small: wait for HTH on a fair coin. A casino takes bets on each flip, at double or nothing. That is a **fair** bet: you gain your stake as often as you lose it, so your mean gain is 0.
#
# <!--slide-->
# Before every flip, a new gambler bets one chip on H. A winner bets both chips on T, and then all four on H. A loser goes home. The casino closes when HTH appears.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## One evening, waiting for HTH
#
# <div class="alert alert-info">
#
# **Question.** Who holds chips at closing time? Would that change on a longer evening?
#
# </div>

# %% jupyter={"source_hidden": true}
# Follows each gambler through one evening.
evening, backed = "HTTHTH", "HTH"
WON, LOST = 2, 4  # green and red


def gambler(number, seen):
    wins = max(k for k in range(len(backed) + 1) if seen.startswith(backed[:k]))
    chips = 2**wins if wins == len(seen) else 0
    bets = backed[: wins if chips else wins + 1]
    notes = {"before": f"gambler {number}", "after": f"holds {chips}" if chips else "has lost"}
    return Strip(bets, [WON] * wins + [LOST], indent=number - 1, **notes), chips


def casino(flips):
    strips, chips = zip(*(gambler(i + 1, evening[i:flips]) for i in range(flips)), strict=True)
    yield Text("Chips brought in: **{}**. Chips that the gamblers hold: **{}**.", flips, sum(chips))
    rows = [Strip(evening[:flips], before="the flips"), *strips]
    yield Tiles(f"The bets up to flip {flips}", rows, key={"bet won": WON, "bet lost": LOST})


explore(casino, flips=slider("flips so far", range(1, len(evening) + 1), len(evening)))

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Balance the books
#
# However the evening goes, its last three flips are HTH. The gambler who came in for those holds 8<!--= 2**3 --> chips. The next one bet on H, met the tail, and lost. The last one bet on H at the final flip, and holds 2<!--= 2**1 -->. Everyone earlier has lost, or HTH would have appeared sooner.
#
# <!--slide-->
# The gamblers bring one chip a flip, so a wait of $N$ flips brings in $N$ chips. Those who came in for the last HTH and the last H leave with $8 + 2$ chips, **every time**. Fair bets break even: on average, the chips brought in equal the chips taken home. So on a fair coin,
#
# <!--slide-->
# $$E(N) = 8 + 2 = 10$$
# <!--= Penney("HTH").expected_steps() -->
#
# The equations give the same, and here there was nothing to solve.

# %% [markdown] slideshow={"slide_type": "notes"}
# <details><summary>The casino always closes on a win. Does that tilt the books?</summary>
#
# No. Take any one flip, say the twentieth. Whether it happens, and what is staked on it, are settled by the flips before it. Whatever those were, the mean gain on it is 0. Means add, so the mean gain on the whole evening is 0.
#
# Adding endlessly many means is safe when the stakes have a ceiling and the mean wait is finite. Both hold here: nobody stakes more than four chips, and separate blocks of three flips are independent tries at HTH, which take only a geometric wait.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Slide the word along itself
#
# <!--slide-->
# A gambler is still in at closing time when the last few letters of the pattern are also its first few. That is an **overlap** of the pattern with itself. The whole pattern counts as one.
#
# To find them all, slide a copy of the pattern along itself. For ABRACADABRA, you need stop only where its first letter is under an A.

# %% jupyter={"source_hidden": true}
# Draws the word sliding along its own end.
word = words[0]
copies = [Strip(word, [0] * len(word))]
for shift in (i for i, letter in enumerate(word) if letter == word[0]):
    start = word[: len(word) - shift]
    fits = word.endswith(start)
    colours, note = ([WON] * len(start), "overlap") if fits else ([], "no match")
    copies.append(Strip(start, colours, indent=shift, after=note))
Tiles(f"{word} overlaps itself in three ways", copies)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The monkey's wait
#
# A bet on one letter of the typewriter wins one time in 26, so to be fair it must multiply your stake by 26: on average you then get your stake back.<!--slide--> In general, a win divides your stake by the letter's chance. A gambler who began with one chip and is still in therefore holds one over the chance of their whole overlap.
#
# <div class="alert alert-success">
#
# **Remember.** A pattern's mean wait is a sum over its overlaps: one over the chance of each.
#
# </div>
#
# This holds for a bent coin too. If heads has chance $\tfrac23$<!--given-->, the overlaps HTH and H have chances $\tfrac{4}{27}$<!--= chance_of("HTH", coin("2/3")) --> and $\tfrac23$<!--given-->, so HTH takes $\tfrac{27}{4} + \tfrac32 = \tfrac{33}{4}$<!--= by_casino("HTH", coin("2/3")) --> flips.

# %%
from math import prod
from string import ascii_uppercase

from oddsbook import Dist

typewriter = Dist(ascii_uppercase)


def chance_of(letters, faces):
    return prod(faces[letter] for letter in letters)


def by_casino(pattern, faces):
    starts = [pattern[:k] for k in range(1, len(pattern) + 1)]
    return sum(1 / chance_of(start, faces) for start in starts if pattern.endswith(start))


waits = {a: by_casino(a, typewriter) for a in words}
rows = [[a, int(waits[a]), int(Mean(waiting_for(a, typewriter)).solve())] for a in words]
both_ways = Table(["word", "by the casino", "by equations"], rows)
monkey_guess.beside(max(words, key=waits.get), both_ways)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Why overlaps slow a word down
#
# <!--slide-->
# ABRACADABRA takes $26^{11} + 26^4 + 26$<!--= waits["ABRACADABRA"] --> keystrokes on average, for the overlaps ABRACADABRA, ABRA and A. The other word takes only $26^{11}$<!--= waits["ABCDEFGHIJK"] -->.
#
# <!--slide-->
# In a very long text the two turn up equally often. But a word that overlaps itself can come in clumps, as HHHH holds three copies of HH. The same number of copies, bunched together, leaves longer gaps between the bunches, and your wait is like one of those gaps.
#
# Now you can see when the tempting argument gets away with it. One over the chance is what the whole pattern is worth, so it is the right number exactly when there is no shorter overlap. On a fair coin HT has none, and takes 4<!--= by_casino("HT", coin()) --> flips. HH also has the overlap H, and takes $4 + 2 = 6$<!--= by_casino("HH", coin()) -->.

# %% [markdown] tags=["sitting"] slideshow={"slide_type": "skip"}
# ---
# *A good place to stop. The last part, on races, takes about 15 minutes.*

# %% [markdown] slideshow={"slide_type": "slide"}
# ## A race on one coin
#
# <!--slide-->
# On a fair coin, THTH takes 20<!--= by_casino(slow, coin()) --> flips on average and HTHH takes 18<!--= by_casino(quick, coin()) -->. Now let both watch the *same* flips, as in Penney's Ante.
#
# Check those two waits by their overlaps before you guess.

# %%
slow, quick = "THTH", "HTHH"
race = Penney(slow, quick)
race_guess = guess(f"What is the chance that {slow} comes before {quick}?", id="waiting/race")
race_guess

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Two teams of gamblers
#
# <!--slide-->
# Send two teams into the casino, one betting on THTH and one on HTHH, each with a new gambler before every flip of the fair coin. Close when either pattern appears.
#
# The losing team need not leave empty-handed, since the end of the winning pattern may be the start of theirs. With two endings and two teams, there are four numbers to find.

# %%
casino_steps = race.explain("conway")
casino_steps["payday"]  # what each team holds, at each ending

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Both teams break even
#
# Call the mean number of flips $m$.<!--slide--> What a team leaves with now depends on who wins, so split its mean by cases. Comparing the teams will give the **odds**: the ratio of one pattern's chance to the other's.<!--slide-->

# %%
casino_steps["balance":"answer"]  # an equation for each team, solved

# %% slideshow={"slide_type": "fragment"}
race_guess.beside(race.solve()[slow])

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Slower alone, and first in the race
#
# <!--slide-->
# On a fair coin, THTH wins $\tfrac{9}{14}$<!--= race.solve()[slow] --> of the races, although it is later on average. It wins narrowly and loses badly.
#
# <!--slide-->
# Keep flipping until the loser appears too. When THTH wins, the flips end in HTH, and its rival is one head from home. When HTHH wins, the last flips are no use to THTH, which starts from nothing. A race counts who is ahead. A mean also counts by how much.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Conway's formula
#
# Nothing in the argument was special to those two patterns. Say that $A$ and $B$ win with chances $x_A$ and $x_B$, and team $B$ holds $L(A, B)$ when $A$ wins.<!--slide--> Both teams bring the same chips, so their mean takings are equal.<!--slide-->
#
# <!--slide-->
# $$x_A\,L(A, A) + x_B\,L(B, A) = x_A\,L(A, B) + x_B\,L(B, B)$$
#
# Gather $x_A$ on the left and $x_B$ on the right, and divide.
#
# <div class="alert alert-success">
#
# **Remember.** If neither pattern lies inside the other, the odds that $A$ comes before $B$ are
#
# $$\frac{x_A}{x_B} = \frac{L(B, B) - L(B, A)}{L(A, A) - L(A, B)}$$
#
# </div>
#
# The condition makes sure that there are no ties and that either can win. TH can finish on the same flip as HTH, and HT always finishes before it.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Any race
#
# By the formula, $B$ gains from a large $L(B, A)$: an ending that is its rival's beginning.<!--slide-->
#
# <div class="alert alert-info">
#
# **Question.** On a fair coin, which pattern of four flips does best against HTHT?
#
# </div>


# %% controls={"reply": ["HHHH", "HHTH", "THTH", "HTHH", "TTHT", "THHT"]}
def any_race(opening, reply, heads):
    game = Penney(opening, reply, p=heads)
    yield game.headline()
    yield game.explain("conway")["payday":"answer"]


explore(
    any_race,
    opening=textbox("first pattern", "HTHT"),
    reply=textbox("reply", "HHHH"),
    heads=slider("chance of heads", [exact(k) / 12 for k in range(1, 12)], exact("1/2")),
)

# %% [markdown]
# <details><summary>Answer</summary>
#
# HHTH, which wins $\tfrac57$<!--= Penney("HHTH", "HTHT").solve()["HHTH"] --> of the races on a fair coin. It ends with the first three flips of HTHT, and no end of HTHT begins it.
#
# </details>

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Derive it yourself
#
# Find a mean wait by first-step equations, and then check it by the pattern's overlaps. Each entry is marked when you press Enter.<!--screen-->

# %% slideshow={"slide_type": "skip"}
from oddsbook import derive, menu


def by_hand(pattern, method):
    game = Penney(pattern)
    working = game.length() if method == "states" else game.explain("conway")
    return game.question(), derive(working, id="waiting/wait")


explore(by_hand, pattern=textbox("pattern", "TTT"), method=menu("by", ["states", "the casino"]))

# %% [markdown] slideshow={"slide_type": "slide"}
# ## What to keep
#
# <div class="alert alert-success">
#
# **Remember.**
#
# - For a mean wait, count one step and add the mean wait from where you land. For independent tries, that gives one over the chance.
# - Fair bets break even, so a pattern's mean wait is what its overlaps with itself are worth.
# - A race also depends on how the patterns overlap each other, so the slower one can win.
#
# </div>

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Exercises

# %% slideshow={"slide_type": "skip"}
from oddsbook import exercise

exercise("waiting/warm-up")

# %% slideshow={"slide_type": "skip"}
exercise("waiting/double-six")

# %% slideshow={"slide_type": "skip"}
exercise("waiting/find-the-flaw")

# %% slideshow={"slide_type": "skip"}
exercise("waiting/write-the-rule")


# %% tags=["your-code"] slideshow={"slide_type": "skip"}
def six_six_five(state):
    return ...


exercise("waiting/write-the-rule").check(six_six_five)

# %% slideshow={"slide_type": "skip"}
exercise("waiting/in-symbols")

# %% slideshow={"slide_type": "skip"}
exercise("waiting/race")

# %% slideshow={"slide_type": "skip"}
exercise("waiting/head-start")

# %% slideshow={"slide_type": "skip"}
exercise("waiting/both")

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Practice
#
# Keep going until you see the overlaps without writing them down.

# %% slideshow={"slide_type": "skip"}
from oddsbook import practice, progress

explore(lambda seed: practice("waiting", seed), seed=button("Give me another"))

# %% [markdown] slideshow={"slide_type": "skip"}
# ## Where next
#
# [Chapter 08](08-penney-without-a-fair-coin.ipynb) bends the coin, adds players and deals cards. [Chapter 11](11-your-own-puzzle.ipynb) finds the mean length of a game of your own.
#
# Leading numbers are due to John Conway. The proof by fair bets follows Shuo-Yen Robert Li, "A martingale approach to the study of occurrence of sequence patterns in repeated experiments", *Annals of Probability* 8 (1980). A **martingale** is a fortune that changes only by fair bets.

# %% slideshow={"slide_type": "skip"}
progress()
