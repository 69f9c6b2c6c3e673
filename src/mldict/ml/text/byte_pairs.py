"""Byte-pair encoding: new tokens, each made by joining two older ones."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mldict.ml.inputs.labels import as_ids
from mldict.ml.inputs.settings import as_count
from mldict.ml.text.bags import as_words, as_words_to_count


def learn_merges(words: Iterable[str], count: int) -> NDArray[np.intp]:
    """The pairs of token IDs that byte-pair encoding merges, in order, with shape (count, 2).

    A word starts as its UTF-8 bytes, which are the IDs 0 to 255. Each round takes the commonest
    pair of neighbours within words, and replaces it, from left to right, by the next free ID. A tie
    goes to the pair that is met first. If no pair is left, there are fewer than ``count`` rows.
    For speed, handle each different word once, and weight its pairs by how often it occurs.
    """
    words, count = as_words_to_count(words, "words"), as_count(count, "count", at_least=0)
    # The character chr(i) stands for ID i, so that str.replace does a merge.
    spelled = [word.encode().decode("latin-1") for word in words]
    pairs = Counter(pair for word in spelled for pair in pairwise(word))
    repeats = Counter(spelled)
    spelled, weights, merges = list(repeats), list(repeats.values()), []
    for new in range(256, 256 + count):
        if not (most := max(pairs.values(), default=0)):
            break
        best = "".join(next(p for word in spelled for p in pairwise(word) if pairs[p] == most))
        merges.append([*map(ord, best)])
        for i, word in enumerate(spelled):
            if best in word:  # Only the words that change are counted again.
                spelled[i] = word.replace(best, chr(new))
                for pair in pairwise(word):
                    pairs[pair] -= weights[i]
                for pair in pairwise(spelled[i]):
                    pairs[pair] += weights[i]
    return np.array(merges, dtype=np.intp).reshape(-1, 2)


def apply_merges(words: Iterable[str], merges: ArrayLike) -> list[list[int]]:
    """Each word's token IDs: its UTF-8 bytes, after every merge in turn. Row i makes ID 256 + i."""
    words, merges = as_words(words, "words"), _as_merges(merges)
    spelled = {word: word.encode().decode("latin-1") for word in words}
    for new, (left, right) in enumerate(merges, start=256):
        pair, token = chr(left) + chr(right), chr(new)
        spelled = {word: ids.replace(pair, token) for word, ids in spelled.items()}
    return [[*map(ord, spelled[word])] for word in words]


def _as_merges(merges: ArrayLike) -> NDArray[np.intp]:
    pairs = as_ids(merges, 2**20, "merges")
    if pairs.size and pairs.shape[1:] != (2,):
        raise ValueError(f"merges must have shape (count, 2), not {pairs.shape}")
    pairs = pairs.reshape(-1, 2)
    if (early := pairs.max(axis=1) >= 256 + np.arange(len(pairs))).any():
        raise ValueError(f"merges[{early.argmax()}] uses a token that no earlier merge has made")
    return pairs
