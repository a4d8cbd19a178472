"""Which earlier noun does a noun refer back to? *Maria bought an apple. The fruit was red.*"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kg.arrays import Array
from kg.tasks.likeness import Likeness

# benchmarks/task_fit.py gives these: the weights of `features`.
WEIGHTS = (-1.14, 5.2)


class Anaphor(NamedTuple):
    """`candidates` are in the order of the text, so the last is the nearest."""

    noun: str
    candidates: Sequence[str]


def features(anaphors: Sequence[Anaphor], likeness: Likeness) -> list[Array]:
    """Give for each candidate the logarithm of how far back it is, and its likeness."""
    alike = np.sqrt(likeness.of_pairs([(own.noun, other) for own in anaphors for other in own.candidates], "n"))
    sizes = [len(own.candidates) for own in anaphors]
    runs = np.split(alike, np.cumsum(sizes))
    return [np.column_stack([np.log(np.arange(size, 0, -1)), run]) for size, run in zip(sizes, runs, strict=False)]


def antecedent_scores(anaphors: Sequence[Anaphor], likeness: Likeness) -> list[Array]:
    """Give each candidate's probability."""
    odds = (np.exp(own @ WEIGHTS) for own in features(anaphors, likeness))
    return [own / own.sum() for own in odds]
