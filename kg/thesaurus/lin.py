"""Lin's (1998) similarity between words, from the grammatical contexts that they share.

    I(w, r, c) = log( |w,r,c| |*,r,*| / (|w,r,*| |*,r,c|) )
    sim(a, b)  = sum of I(a,r,c) + I(b,r,c) over shared contexts / (sum of I(a,r,c) + sum of I(b,r,c))

Only contexts with positive I count.
"""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
from scipy import sparse

from kg.compiled import compiled
from kg.snapshot.tables import Array

_BLOCK = 32


class Ranking(NamedTuple):
    """Row i holds `lengths[i]` neighbours of word i, best first."""

    neighbours: Array
    scores: Array
    lengths: Array


def mutual_information(word: Array, relation: Array, collocate: Array, count: Array) -> Array:
    """Give I for each distinct triple."""

    def total(*columns: Array) -> Array:
        totals: Array = np.bincount(groups := group_ids(*columns), weights=count)[groups]
        return totals

    information: Array = np.log(count * total(relation) / (total(word, relation) * total(relation, collocate)))
    return information


def group_ids(*columns: Array) -> Array:
    """Number the distinct rows of these columns of non-negative integers."""
    packed = np.ravel_multi_index(columns, [int(column.max(initial=0)) + 1 for column in columns])
    return np.unique(packed, return_inverse=True)[1]


def rank_neighbours(weights: "sparse.csr_array[np.float64]", top: int, threshold: float, cores: int = 1) -> Ranking:
    """Find each row's exact `top` rows with a score above `threshold`. Ties go to the lower row."""
    by_context, rows = weights.tocsc(), weights.shape[0]
    totals: Array = weights.sum(axis=1)
    ranking = Ranking(np.zeros((rows, top), np.int32), np.zeros((rows, top), np.float32), np.zeros(rows, np.int64))
    index = (weights.indptr, weights.indices, weights.data), (by_context.indptr, by_context.indices, by_context.data)

    def rank_block(start: int) -> None:
        scores = np.zeros((min(_BLOCK, rows - start), rows))
        _score_block(*index, totals, start, scores)
        for word, row in enumerate(scores, start):
            least = np.partition(row, rows - top)[rows - top] if rows > top else 0.0
            found = np.flatnonzero(row >= least if least > threshold else row > threshold)
            best = found[np.argsort(-row[found], kind="stable")[:top]]
            ranking.neighbours[word, : len(best)], ranking.scores[word, : len(best)] = best, row[best]
            ranking.lengths[word] = len(best)

    with ThreadPoolExecutor(cores) as pool:
        list(pool.map(rank_block, range(0, rows, _BLOCK)))
    return ranking


Compressed = tuple[Array, Array, Array]


@compiled
def _score_block(by_word: Compressed, by_context: Compressed, totals: Array, start: int, scores: Array) -> None:
    """Score some words against all, visiting only the words that share a context with each."""
    word_starts, contexts, own_weights = by_word
    context_starts, others, other_weights = by_context
    for word in range(start, start + len(scores)):
        shared = scores[word - start]
        for i in range(word_starts[word], word_starts[word + 1]):
            own = own_weights[i]
            for j in range(context_starts[contexts[i]], context_starts[contexts[i] + 1]):
                shared[others[j]] += own + other_weights[j]
        shared[word] = 0.0
        if totals[word] > 0:
            for other in range(len(shared)):
                shared[other] /= totals[word] + totals[other]
