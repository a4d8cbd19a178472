"""Lin's (1998) similarity between words, from the grammatical contexts that they share.

    I(w, r, c) = log( |w,r,c| |*,r,*| / (|w,r,*| |*,r,c|) )
    sim(a, b)  = sum of I(a,r,c) + I(b,r,c) over shared contexts / (sum of I(a,r,c) + sum of I(b,r,c))

Only contexts with positive I count.
"""

from typing import Any

import numpy as np
from scipy import sparse

from kg.arrays import Array
from kg.compiled import compiled
from kg.thesaurus.ranking import Ranking, top_of_each

_DENSE_SHARE = 0.25


def mutual_information(word: Array, collocate: Array, count: Array) -> Array:
    """Give I for each distinct triple of one relation."""
    expected = np.bincount(word, count)[word] * np.bincount(collocate, count)[collocate] / count.sum()
    information: Array = np.log(count / expected)
    return information


def rank_neighbours(weights: "sparse.csr_array[Any]", top: int, threshold: float, cores: int = 1) -> Ranking:
    """Find each row's exact `top` rows with a score above `threshold`."""
    weights = weights.astype(np.float32)
    by_context, rows = weights.tocsc(), weights.shape[0]
    totals = np.maximum(weights.sum(axis=1, dtype=np.float64), 1e-30).astype(np.float32)
    # Unsigned places spare the compiled loop a test for negative ones.
    by_word, by_context_arrays = (
        (m.indptr.astype(np.uint32), m.indices.astype(np.uint32), m.data) for m in (weights, by_context)
    )

    # A context that many words have is quicker to add as a whole row, with vector instructions.
    common = np.flatnonzero(np.diff(by_context.indptr) > rows * _DENSE_SHARE)
    row_of = np.full(weights.shape[1], -1, np.int32)
    row_of[common] = np.arange(len(common))
    dense = row_of, np.ascontiguousarray(by_context[:, common].T.toarray())

    def score(block: slice) -> Array:
        scores = np.zeros((block.stop - block.start, rows), np.float32)
        _score_block(by_word, by_context_arrays, dense, totals, block.start, scores)
        return scores

    return top_of_each(rows, score, top, threshold, cores)


Compressed = tuple[Array, Array, Array]


@compiled
def _score_block(
    by_word: Compressed, by_context: Compressed, dense: tuple[Array, Array], totals: Array, start: int, scores: Array
) -> None:
    """Score some words against all, visiting only the words that share a context with each."""
    word_starts, contexts, own_weights = by_word
    context_starts, others, other_weights = by_context
    row_of, dense_rows = dense
    for word in range(start, start + len(scores)):
        shared, total = scores[word - start], totals[word]
        for i in range(word_starts[word], word_starts[word + 1]):
            own = own_weights[i]
            if row_of[contexts[i]] >= 0:
                row = dense_rows[row_of[contexts[i]]]
                for other in range(len(shared)):
                    shared[other] += own + row[other] if row[other] > 0 else np.float32(0)
                continue
            for j in range(context_starts[contexts[i]], context_starts[contexts[i] + np.uint32(1)]):
                shared[others[j]] += own + other_weights[j]
        for other in range(len(shared)):
            shared[other] /= total + totals[other]
