"""How far a score can be trusted: bootstrap intervals and paired tests. All are seeded, so a run repeats."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import ArrayLike

from kg.arrays import Array

RESAMPLES, PERMUTATIONS = 1000, 4999
_CELLS_AT_ONCE = 2_000_000


def _blocks(rounds: int, cases: int) -> Iterator[tuple[int, int]]:
    """Give the shapes of blocks of rounds that fit in memory."""
    size = max(1, _CELLS_AT_ONCE // cases)
    return ((min(size, rounds - start), cases) for start in range(0, rounds, size))


def resampled(statistic: Callable[[Array], Array], cases: int, rounds: int = RESAMPLES) -> Array:
    """Give a statistic's value in each resample. It gets a row of case numbers for each, and gives a value for each."""
    rng = np.random.default_rng(0)
    return np.concatenate([statistic(rng.integers(cases, size=shape)) for shape in _blocks(rounds, cases)])


def middle(values: Array) -> tuple[float, float]:
    """Give the bounds of the middle 95% of the values that are defined."""
    defined = values[~np.isnan(values)]
    low, high = np.percentile(defined, [2.5, 97.5]) if len(defined) else (np.nan, np.nan)
    return float(low), float(high)


def interval(per_case_scores: ArrayLike) -> tuple[float, float]:
    """Give the 95% bootstrap interval of the mean, on the scale of the scores: NaN if there are none."""
    scores = np.asarray(per_case_scores, float)
    return middle(resampled(lambda drawn: scores[drawn].mean(axis=1), len(scores)) if len(scores) else scores)


def paired_p(scores: ArrayLike, baseline_scores: ArrayLike) -> float:
    """Test, two-sided, whether two methods' means differ on the same cases, by swapping their scores at random."""
    own, baseline = np.asarray(scores, float), np.asarray(baseline_scores, float)
    if own.shape != baseline.shape:
        raise ValueError(f"{len(own)} scores can't be paired with {len(baseline)}")
    differences = (own - baseline)[own != baseline]
    if not len(differences):
        return 1.0
    rng, observed = np.random.default_rng(0), abs(differences.sum()) * (1 - 1e-9)
    signs = (rng.integers(2, size=shape, dtype=np.int8) * 2 - 1 for shape in _blocks(PERMUTATIONS, len(differences)))
    return (1 + sum(int((abs(block @ differences) >= observed).sum()) for block in signs)) / (1 + PERMUTATIONS)


def p_of_resamples(differences: Array) -> float:
    """Test, two-sided, whether a statistic differs between two methods, from its difference in each resample."""
    defined = differences[~np.isnan(differences)]
    return min(1.0, 2 * (1 + int(min((defined <= 0).sum(), (defined >= 0).sum()))) / (1 + len(defined)))
