"""
Language model
==============

Ten tiny sentences show how next-token probabilities multiply, how they are learned and how they
generate. Then a model of *Alice's Adventures in Wonderland* judges sentences that it has not seen.
"""

# %%
# A language of six sentences
# ---------------------------
# A full stop ends each sentence, and the one before it marks its start. A model that counts, and
# looks back three tokens, sees the whole sentence so far.

import re
from functools import cache
from itertools import product

import numpy as np

from mldict import check, check_estimate, check_rate, control, record, rng
from mldict.datasets import split_alice
from mldict.ml import (
    Adam,
    Dense,
    Embedding,
    NGramModel,
    Recurrent,
    Sequential,
    Vocabulary,
    generate,
    softmax_cross_entropy,
    train_network,
)

times = {
    "the cat sleeps": 3,
    "the cat purrs": 2,
    "the dog barks": 1,
    "a cat sleeps": 1,
    "a dog barks": 2,
    "a dog sleeps": 1,
}
corpus = [sentence for sentence, count in times.items() for _ in range(count)]
tokens = f". {' . '.join(corpus)} .".split()
tiny = Vocabulary(tokens)
counted = NGramModel(4, len(tiny), smoothing=0).fit(tiny.encode(tokens))


def log_probability(model, words, end):
    """Of a whole sentence: each word in turn, and then the end, given a start."""
    return np.log(model.token_probabilities([end, *words, end])[1:]).sum()


# %%
# Everything adds up to one
# -------------------------
# Random models with two words, 1 and 2, and the end token 0. List every sentence of up to four
# words, and every way to begin a longer one.

generator = rng(1)
models = [NGramModel(3, 3, 2, True).fit(generator.integers(3, size=30)) for _ in range(10)]
short = [words for length in range(5) for words in product([1, 2], repeat=length)]


def total(model, ending):
    texts = [[0, *words, *ending] for words in short]
    texts += [[0, *words] for words in product([1, 2], repeat=5)]
    return sum(model.token_probabilities(text)[1:].prod() for text in texts)


check(
    "language-model-adds-up-to-one",
    [total(model, [0]) for model in models],
    close_to=1,
    tol=1e-12,
    measures="total probability",
)
control(
    "language-model-adds-up-to-one",
    [total(model, []) for model in models],
    "leaving out the end token's factor",
)

# %%
# Learning from the next token alone
# ----------------------------------
# A recurrent network reads each sentence, and its loss is the cross-entropy of the token that
# comes next. The rival is the best model that looks back one token only.

rows = np.array([tiny.encode(f". {sentence} .".split()) for sentence in corpus])
shares = np.array([times[sentence] / 10 for sentence in corpus])


def network_probabilities(generator):
    V = len(tiny)
    layers = Embedding(V, 12, generator), Recurrent(12, 12, generator), Dense(12, V, generator)
    network = Sequential(*layers)

    def loss_on(_):
        return softmax_cross_entropy(network(rows[:, :-1]), rows[:, 1:])

    optimizer = Adam(lambda t: 0.05 * (1 - t / 400))
    train_network(network.parameters(), loss_on, optimizer, range(400))
    p = network(rows[:, :-1]).softmax().value
    return np.take_along_axis(p, rows[:, 1:, None], axis=2).prod(axis=(1, 2))


generator = rng(2)
learned = np.array([network_probabilities(generator) for _ in range(3)])
_, distinct = np.unique(corpus, return_index=True)
check_rate(
    "language-model-learns-whole-sentences",
    (np.abs(learned - shares) < 0.01)[:, distinct].ravel(),
    at_least=0.9,
    measures="a sentence's probability is within 0.01 of its share of the ten",
)
forgetful = NGramModel(2, len(tiny), smoothing=0).fit(tiny.encode(tokens))
by_pairs = np.array([forgetful.token_probabilities(row)[1:].prod() for row in rows])
control(
    "language-model-learns-whole-sentences",
    (np.abs(by_pairs - shares) < 0.01)[distinct],
    "looking back one token only",
)

# %%
# Generating
# ----------


@cache
def next_scores(ids):
    with np.errstate(divide="ignore"):
        return np.log(counted.predict_proba(ids))


def writes_the_cat_sleeps(generator, temperature):
    ids = generate(lambda ids: next_scores(tuple(ids)), rows[0, :1], 4, generator, temperature)
    return tiny.decode(ids[1:], " ") == "the cat sleeps ."


generator = rng(3)
check_estimate(
    "language-model-samples-by-its-probabilities",
    [writes_the_cat_sleeps(generator, 1) for _ in range(1000)],
    close_to=6 / 10 * 5 / 6 * 3 / 5,
    measures="share of the generated sentences that are this one",
)
control(
    "language-model-samples-by-its-probabilities",
    [writes_the_cat_sleeps(generator, 0) for _ in range(50)],
    "always taking the likeliest token",
)

# %%
# A real book
# -----------
# Tokens are words, and "." for any mark that ends a sentence. The model counts triples of tokens in
# chapters 1 to 10. It judges the sentences of chapter 12 that have at least ten words.


def words_of(text):
    return re.findall(r"[a-z]+(?:'[a-z]+)?|\.", re.sub("[!?]", ".", text))


train, _, test = map(words_of, split_alice())
vocabulary = Vocabulary(train)
ids, end = vocabulary.encode(train), vocabulary.ids["."]
trigram = NGramModel(3, len(vocabulary), smoothing=100, interpolate=True).fit(ids)
sentences = [vocabulary.encode(part.split()) for part in " ".join(test).split(".")]
sentences = [words for words in sentences if len(words) >= 10]
record("sentences", len(sentences))

generator = rng(4)
jumbled = [generator.permutation(words) for words in sentences]


def scores(model, sentences):
    return np.array([log_probability(model, words, end) for words in sentences])


real = scores(trigram, sentences)
check_rate(
    "language-model-prefers-real-order",
    real - scores(trigram, jumbled) > np.log(2),
    at_least=0.85,
    measures="the sentence is over twice as probable as its shuffled words",
)
muddled = NGramModel(3, len(vocabulary), smoothing=100, interpolate=True)
muddled.fit(rng(5).permutation(ids))
control(
    "language-model-prefers-real-order",
    scores(muddled, sentences) - scores(muddled, jumbled) > np.log(2),
    "for the same model, learned from the book's words in random order",
)

# %%
# Gibberish: words drawn evenly from the vocabulary, without the unknown token and the full stop.

choices = np.setdiff1d(np.arange(len(vocabulary)), [0, end])
brief = scores(trigram, [generator.choice(choices, 3) for _ in sentences])
lengthy = scores(trigram, [generator.choice(choices, len(words)) for words in sentences])
check_rate(
    "language-model-favours-short-gibberish",
    brief > real,
    at_least=0.9,
    measures="the gibberish is more probable than the real sentence",
)
control("language-model-favours-short-gibberish", lengthy > real, "with gibberish of equal length")

# %%
# The picture
# -----------
# Every branch of the tiny language, with the counting model's probability on it.

from fractions import Fraction

from mldict.figures import BLUE, GREY, new_figure, save_csv, save_figure

figure, axes = new_figure(height=3.4)
paths = [(*sentence.split(), ".") for sentence in times]
columns = [0, 1.1, 2.2, 3.45, 4.4]


def place(prefix):
    below = [row for row, path in enumerate(paths) if path[: len(prefix)] == prefix]
    return np.array([columns[len(prefix)], -np.mean(below)])


box = {"boxstyle": "round,pad=0.3", "facecolor": "white", "edgecolor": BLUE}
axes.text(*place(()), "start", ha="center", va="center", bbox=box)
for prefix in sorted({path[:length] for path in paths for length in range(1, 5)}):
    p = counted.token_probabilities(tiny.encode([".", *prefix]))[1:]
    here, before = place(prefix), place(prefix[:-1])
    colour = BLUE if prefix == paths[0][: len(prefix)] else GREY
    axes.plot(*np.transpose([before, here]), color=colour, linewidth=3 if colour == BLUE else 1)
    axes.text(*here, prefix[-1].replace(".", "end"), ha="center", va="center", bbox=box)
    x, y = (here + before) / 2
    fraction = str(Fraction(p[-1]).limit_denominator(10))
    side = 1 if here[1] >= before[1] else -1
    axes.text(
        x - 0.05 * (here[1] != before[1]),
        y + 0.26 * side,
        fraction,
        ha="center",
        va="center",
        size=10,
    )
    if len(prefix) == 4:
        axes.text(5.1, here[1], f"{p.prod():.1f}", ha="center", va="center")
axes.text(5.1, 0.6, "product", ha="center")
axes.set(xlim=(-0.4, 5.5), ylim=(-5.5, 0.9))
axes.axis("off")
save_figure(figure, "language-model")
steps = np.array([counted.token_probabilities(tiny.encode([".", *path]))[1:] for path in paths])
save_csv("language-model", **dict(zip(["article", "noun", "verb", "end"], steps.T, strict=True)))
