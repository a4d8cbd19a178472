"""Keeping the best of each word's scores."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from kg.arrays import Array


class Ranking(NamedTuple):
    """Row i holds `lengths[i]` neighbours of word i, best first."""

    neighbours: Array
    scores: Array
    lengths: Array


def best_of(scores: Array, top: int, threshold: float) -> Array:
    """Give the places of the `top` highest scores above the threshold. Ties go to the lower place."""
    least = np.partition(scores, len(scores) - top)[len(scores) - top] if 0 < top < len(scores) else threshold
    found = np.flatnonzero(scores >= least if least > threshold else scores > threshold)
    return found[np.argsort(-scores[found], kind="stable")[:top]]


def top_of_each(
    rows: int, score: Callable[[slice], Array], top: int, threshold: float, cores: int = 1, block: int = 16
) -> Ranking:
    """Rank the other words for each word. `score` gives a block of words' scores against all."""
    ranking = Ranking(np.zeros((rows, top), np.int32), np.zeros((rows, top), np.float32), np.zeros(rows, np.int64))

    def rank_block(start: int) -> None:
        for word, row in enumerate(score(slice(start, min(start + block, rows))), start):
            row[word] = threshold
            best = best_of(row, top, threshold)
            ranking.neighbours[word, : len(best)], ranking.scores[word, : len(best)] = best, row[best]
            ranking.lengths[word] = len(best)

    with ThreadPoolExecutor(cores) as pool:
        list(pool.map(rank_block, range(0, rows, block)))
    return ranking
