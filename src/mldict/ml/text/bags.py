"""Texts as rows of word counts, and weights that favour rare words."""

from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.inputs.arrays import Matrix, as_matrix
from mldict.ml.inputs.columns import column_names, match_columns


def document_term_matrix(documents: Iterable[Iterable[str]], words: Iterable[str]) -> Matrix:
    """Entry (i, j) counts ``words[j]`` in document i, a list of words. Others are left out."""
    texts = [as_words_to_count(each, "a document") for each in documents]
    words = as_words(words, "words")
    columns = {word: j for j, word in enumerate(words)}
    if len(columns) < len(words):
        raise ValueError("words must list each word once")
    counts = np.zeros((len(texts), len(words)))
    for row, text in zip(counts, texts, strict=True):
        np.add.at(row, [columns[word] for word in text if word in columns], 1)
    return counts


def tf_idf(counts: ArrayLike, collection: ArrayLike) -> Matrix:
    """Each count times log(m / n), where n of the m rows of ``collection`` hold that word.

    Both tables have a row for each document and a column for each word. The logarithm is the
    natural one, and a word that ``collection`` lacks gets the weight 0.
    """
    collection = match_columns(collection, column_names(counts), "collection")
    counts, collection = as_count_table(counts, "counts"), as_count_table(collection, "collection")
    if counts.shape[1] != collection.shape[1]:
        raise ValueError(f"counts has {counts.shape[1]} words, collection {collection.shape[1]}")
    m, n = len(collection), np.count_nonzero(collection, axis=0)
    return counts * np.log(m / np.where(n, n, m))


def as_words(words: Iterable[str], name: str) -> list[str]:
    """A list of strings. One bare string is refused, since it would be read as its letters."""
    listed = list(words)
    if isinstance(words, str) or not all(isinstance(word, str) for word in listed):
        raise ValueError(f"{name} must be a list of strings. Cut a text into words first.")
    return listed


def as_words_to_count(words: Iterable[str], name: str) -> list[str]:
    """The same, where repeats matter. A dictionary of counts would give each word just once."""
    if isinstance(words, Mapping):
        raise ValueError(f"{name} must repeat its words, as Counter(counts).elements() does")
    return as_words(words, name)


def as_count_table(values: ArrayLike, name: str) -> Matrix:
    """Numbers that are not negative, with a row for each document."""
    table = as_matrix(values, name=name)
    if np.ndim(values) != 2 or table.min() < 0:
        raise ValueError(f"{name} must be a table of counts, with a row for each document")
    return table
