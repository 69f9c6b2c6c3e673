"""
N-gram
======

Count runs of characters in *Alice's Adventures in Wonderland*, and predict a chapter that was not
counted. Longer runs help only if the model has a good answer for those it has never seen.
"""

# %%
# Ratios of counts are the best fit
# ---------------------------------
# Give a bigram model a free score for each pair of tokens. Its cross-entropy is convex in the
# scores, so where the gradient is zero no table fits better. The texts are random, of 300 tokens.

import re

import numpy as np

from mldict import check, check_example, check_rate, control, record, rng
from mldict.datasets import split_alice
from mldict.ml import NGramModel, Vocabulary, differentiate, softmax_cross_entropy

texts = rng(1).choice(3, size=(50, 300), p=[0.4, 0.3, 0.3])


def steepness(text, smoothing):
    model = NGramModel(2, 3, smoothing).fit(text)
    scores = np.log([model.predict_proba([before]) for before in range(3)])
    slopes = differentiate(lambda table: softmax_cross_entropy(table[text[:-1]], text[1:]))(scores)
    return np.linalg.norm(slopes)


check(
    "n-gram-ratios-maximize-likelihood",
    [steepness(text, 0) for text in texts],
    below=1e-12,
    measures="length of the gradient of the training cross-entropy",
)
control("n-gram-ratios-maximize-likelihood", [steepness(text, 3) for text in texts], "with add-one")

# %%
# Zeros
# -----
# Chapters 1 to 10 are counted, chapter 11 chooses the smoothing, and chapter 12 is the test.

book = split_alice()
vocabulary = Vocabulary(book[0])
V = len(vocabulary)
train, validation, test = map(vocabulary.encode, book)
plain = NGramModel(4, V, smoothing=0).fit(train)
record("size", V)
record("possible", V**4)
record("seen", len(np.unique(plain.grams_[3])))


def in_passages(values, length):
    return values[: len(values) // length * length].reshape(-1, length)


def impossible(model):
    return in_passages(model.token_probabilities(test), 200).min(axis=1) == 0


check_rate(
    "n-gram-zeros-are-everywhere",
    impossible(plain),
    at_least=0.9,
    measures="a passage has probability zero",
)
bigram = NGramModel(2, V, smoothing=0).fit(train)
control("n-gram-zeros-are-everywhere", impossible(bigram), "for the plain bigram model")

# %%
# Smoothing is a weighted mean
# ----------------------------
# Count again, by searching the text, at 60 random places of the test chapter.

K = 10
shorter = NGramModel(3, V, K, interpolate=True).fit(train)
spread, leaning = (NGramModel(4, V, K, interpolate).fit(train) for interpolate in (False, True))
cases = []
for place in rng(2).integers(3, len(test), 60):
    context, token = book[2][place - 3 : place], book[2][place]
    followers = re.findall(f"(?<={re.escape(context)}).", book[0]) if context in book[0] else []
    ratio = followers.count(token) / max(len(followers), 1)
    before, came = test[place - 3 : place], test[place]
    for model, prior in (spread, 1 / V), (leaning, shorter.predict_proba(before)[came]):
        cases.append([model.predict_proba(before)[came], ratio, prior, len(followers)])
estimate, ratio, prior, sightings = np.transpose(cases)


def gap_from_mean(weight):
    return np.abs(estimate - (weight * ratio + (1 - weight) * prior))


check(
    "n-gram-smoothing-is-a-weighted-mean",
    gap_from_mean(sightings / (sightings + K)),
    below=1e-12,
    measures="gap between the model's probability and that mean",
)
control("n-gram-smoothing-is-a-weighted-mean", gap_from_mean(0.9), "with a fixed weight of 0.9")

# %%
# How long a context?
# -------------------
# For each n, both kinds of smoothing get the best of three values of k on the validation chapter.
# The counts do not depend on the smoothing, so one fit serves all.

orders = np.arange(1, 7)
methods = {
    "add-one": (False, [V]),
    "even prior, k tuned": (False, [1, 3, 10]),
    "interpolated, k tuned": (True, [3, 10, 30]),
}


def bits(model, k, text):
    model.smoothing = k
    return -np.log2(model.token_probabilities(text))


losses = {name: {} for name in methods}
for n in orders:
    model = NGramModel(n, V, 0).fit(train)
    for name, (model.interpolate, ks) in methods.items():
        means = [bits(model, k, validation).mean() for k in ks] if len(ks) > 1 else [0]
        losses[name][n] = bits(model, ks[np.argmin(means)], test)
curves = {name: np.array([each[n].mean() for n in orders]) for name, each in losses.items()}
add_one, even, interpolated = curves.values()
record("even", even.min())
record("even-n", orders[even.argmin()])
record("interpolated", interpolated[-1])
check_example(
    "n-gram-interpolation-wins",
    even.min() - interpolated[-1],
    above=0.1,
    measures="saving over the best model with an even prior (bits per character)",
)


# %%
# Compare n = 6 with n = 4, passage by passage.


def longer_is_worse(name):
    return in_passages(losses[name][6] - losses[name][4], 500).mean(axis=1) > 0


record("add-one-4", add_one[3])
record("add-one-6", add_one[5])
check_rate(
    "n-gram-longer-can-be-worse",
    longer_is_worse("add-one"),
    at_least=0.9,
    measures="the 6-gram model has the higher loss on a passage",
)
control(
    "n-gram-longer-can-be-worse",
    longer_is_worse("interpolated, k tuned"),
    "with interpolation in place of add-one",
)

# %%
# The pictures
# ------------

from mldict.figures import BLUE, GREEN, ORANGE, new_figure, save_csv, save_figure, save_key

letters = " abcdefghijklmnopqrstuvwxyz"
shown = vocabulary.encode(letters)
table = np.array([bigram.predict_proba([before])[shown] for before in shown])
figure, axes = new_figure(height=4.8)
rows, columns = np.nonzero(table)
axes.scatter(columns, rows, s=130 * table[rows, columns], color=BLUE, marker="s", linewidth=0)
axes.set_xticks(range(27), ["␣", *letters[1:]])
axes.set_yticks(range(27), ["␣", *letters[1:]])
axes.tick_params(length=0, labelsize=9)
axes.grid(alpha=0.2)
axes.set(xlabel="next character", ylabel="previous character", aspect="equal", axisbelow=True)
axes.set(xlim=(-0.7, 26.7), ylim=(26.7, -0.7))
save_figure(figure, "n-gram")
save_csv("n-gram", previous=rows, next=columns, probability=table[rows, columns])
save_key("n-gram", previous=letters, next=letters)

save_csv("n-gram-loss", n=orders, add_one=add_one, even_prior=even, interpolated=interpolated)
figure, axes = new_figure()
styles = [(ORANGE, "s--"), (GREEN, "^:"), (BLUE, "o-")]
for (name, curve), (colour, style) in zip(curves.items(), styles, strict=True):
    axes.plot(orders, curve, style, color=colour, label=name)
axes.set(xlabel="n", ylabel="loss on chapter 12 (bits per character)")
axes.legend()
save_figure(figure, "n-gram-loss")
