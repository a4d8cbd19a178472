"""A maximum-entropy model over hashed features, which chooses among each instance's own candidates.

A feature's weight for a candidate lies at the sum of their codes. A candidate has one code in each channel, such as
its sense and its lexicographer file, so that what is learned of one word helps with others.
"""

from math import exp, sqrt
from typing import NamedTuple

import numpy as np

from kg.compiled import compiled
from kg.snapshot.tables import Array

# Weights are stored as single bytes, in steps of this size.
STEP = 1 / 80


class Instances(NamedTuple):
    """Each instance has a run of features and a run of candidates. `channels` has a feature's as bits."""

    feature_starts: Array
    features: Array
    values: Array
    channels: Array
    candidate_starts: Array
    codes: Array


@compiled
def _add_scores(x: Instances, i: int, weights: Array, scale: float, scores: Array) -> None:
    mask = np.uint64(len(weights) - 1)
    for f in range(x.feature_starts[i], x.feature_starts[i + 1]):
        for channel in range(len(x.codes)):
            if x.channels[f] >> channel & 1:
                for c in range(x.candidate_starts[i], x.candidate_starts[i + 1]):
                    scores[c] += weights[x.features[f] + x.codes[channel, c] & mask] * x.values[f] * scale


@compiled
def _score_all(x: Instances, weights: Array, scores: Array) -> None:
    for i in range(len(x.candidate_starts) - 1):
        if x.candidate_starts[i + 1] - x.candidate_starts[i] > 1:
            _add_scores(x, i, weights, STEP, scores)


def scores_of(instances: Instances, weights: Array) -> Array:
    scores = np.zeros(instances.codes.shape[1])
    _score_all(instances, weights, scores)
    return scores


@compiled
def _epoch(x: Instances, order: Array, base: Array, gold: Array, rate: float, table: Array, scores: Array) -> None:
    """AdaGrad. A weight and its sum of squared gradients lie side by side, to be fetched at once."""
    weights, mask = table[:, 0], np.uint64(len(table) - 1)
    for i in order:
        first, end = x.candidate_starts[i], x.candidate_starts[i + 1]
        for c in range(first, end):
            scores[c] = base[c]
        _add_scores(x, i, weights, 1.0, scores)
        best, total = scores[first], 0.0
        for c in range(first, end):
            best = max(best, scores[c])
        for c in range(first, end):
            scores[c] = exp(scores[c] - best)
            total += scores[c]
        for c in range(first, end):
            scores[c] = gold[c] - scores[c] / total
        for f in range(x.feature_starts[i], x.feature_starts[i + 1]):
            for channel in range(len(x.codes)):
                for c in range(first, end if x.channels[f] >> channel & 1 else first):
                    if abs(scores[c]) > 0.005:
                        at, gradient = x.features[f] + x.codes[channel, c] & mask, scores[c] * x.values[f]
                        table[at, 1] += gradient * gradient
                        table[at, 0] += rate * gradient / sqrt(table[at, 1] + 0.5)


def train(instances: Instances, base: Array, gold: Array, most_bits: int, rate: float, epochs: int) -> Array:
    """`base` is each candidate's score before any feature, and `gold` its true probability."""
    bits = min(most_bits, (8 * len(instances.features) + 1000).bit_length())
    table, rng = np.zeros((1 << bits, 2), np.float32), np.random.default_rng(0)
    chosen = np.flatnonzero(np.diff(instances.candidate_starts) > 1)
    for _ in range(epochs):
        _epoch(instances, rng.permutation(chosen), base, gold, rate, table, np.zeros(len(base)))
    stored: Array = (table[:, 0] / STEP).round().clip(-127, 127).astype(np.int8)
    return stored


def normalized(scores: Array, starts: Array) -> Array:
    """Turn each run of log scores into probabilities."""
    if not len(scores):
        return scores
    sizes = np.diff(starts)
    weights = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts[:-1]), sizes))
    probabilities: Array = weights / np.repeat(np.add.reduceat(weights, starts[:-1]), sizes)
    return probabilities
