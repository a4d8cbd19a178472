"""A bigram model with Good-Turing discounts and Katz's back-off to unigrams."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from kg.arrays import Array

_MOST_DISCOUNTED = 5


class Distribution(NamedTuple):
    """What follows one word: `chances` for the words that were `seen`, and for others `rest` times their unigram's."""

    seen: Array
    chances: Array
    rest: float


def good_turing_discounts(counts: Array) -> Array:
    """Give the share that a count of 0, 1, ... keeps. The last, which is 1, is for all higher counts."""
    top, r = _MOST_DISCOUNTED, np.arange(1, _MOST_DISCOUNTED + 1)
    n = np.bincount(counts, minlength=top + 2).astype(float)
    with np.errstate(divide="ignore", invalid="ignore"):
        reliable = (top + 1) * n[top + 1] / n[1]
        kept = ((r + 1) * n[r + 1] / (r * n[r]) - reliable) / (1 - reliable)
    # A small corpus has too few counts of counts for the estimate; then each count loses a half.
    return np.concatenate([[1], np.where((kept > 0) & (kept < 1), kept, 1 - 0.5 / r), [1]])


class Bigrams:
    """Words are numbered from 0, and the number `words` stands for the end of a sentence."""

    def __init__(self, sentences: Sequence[Array], words: int) -> None:
        end = np.array([words])
        text = np.concatenate([end[:0], *(part for sentence in sentences for part in (sentence, end))])
        first, second = text[:-1][text[:-1] < words], text[1:][text[:-1] < words]
        self.frequencies = np.bincount(first, minlength=words)
        self.counts = sparse.csr_array((np.ones(len(first), np.int64), (first, second)), shape=(words, words + 1))
        self.unigrams = (np.bincount(text, minlength=words + 1) + 1) / (len(text) + words + 1)
        self._discounts = good_turing_discounts(self.counts.data)
        self._followers, self._ends = second[np.argsort(first, kind="stable")], np.cumsum(self.frequencies)

    def followers(self, word: int) -> Array:
        """List the word after each instance of this one, in the order of the text."""
        return self._followers[self._ends[word] - self.frequencies[word] : self._ends[word]]

    def smoothed(self, followers: Array) -> Distribution:
        seen, counts = np.unique(followers, return_counts=True)
        kept = counts * self._discounts[np.minimum(counts, _MOST_DISCOUNTED + 1)]
        # If no count was discounted, one more instance leaves room for the unseen.
        chances = kept / (len(followers) + (kept.sum() == len(followers)))
        return Distribution(seen, chances, (1 - chances.sum()) / max(1 - self.unigrams[seen].sum(), 1e-12))

    def chances(self, distribution: Distribution, words: Array) -> Array:
        found: Array = distribution.rest * self.unigrams[words]
        is_seen = np.isin(words, distribution.seen)
        found[is_seen] = distribution.chances[distribution.seen.searchsorted(words[is_seen])]
        return found


class Divergences:
    """Kullback-Leibler divergences from any distribution to those of some words, which are smoothed to stay finite."""

    def __init__(self, model: Bigrams, words: Array) -> None:
        self._unigrams, own = model.unigrams, [model.smoothed(model.followers(word)) for word in words.tolist()]
        # log p(w) = log unigram(w) + log rest + an excess that is 0 unless w was seen.
        excess = np.concatenate([np.log(d.chances / (d.rest * model.unigrams[d.seen])) for d in own])
        places = np.repeat(np.arange(len(own)), [len(d.seen) for d in own]), np.concatenate([d.seen for d in own])
        self._excess = sparse.csc_array((excess, places), shape=(len(own), len(model.unigrams)))
        self._log_rests, self._mean_excess = np.log([d.rest for d in own]), self._excess @ model.unigrams

    def of(self, given: Distribution) -> Array:
        unigrams = self._unigrams[given.seen]
        to_unigrams = given.chances @ np.log(given.chances / unigrams) + (1 - given.chances.sum()) * np.log(given.rest)
        excess = given.rest * self._mean_excess + self._excess[:, given.seen] @ (given.chances - given.rest * unigrams)
        found: Array = to_unigrams - self._log_rests - excess
        return found
