"""From a measure between senses to one between words (Hoberman and Rosenfeld 2002)."""

from collections.abc import Callable
from math import nan
from typing import Any, NamedTuple

import numpy as np

from kg.arrays import Array

Formula = Callable[[Any, Any, Any], float]
COMBINATIONS = ("best", "weighted")


class Runs(NamedTuple):
    """For each of many words or ids, a run of the items that it may mean, each with a weight."""

    starts: Any
    items: Any
    weights: Any


OverRuns = Callable[[Formula, Any, Runs, int, int, bool], float]


def over_senses(formula: Formula, t: Any, runs: Runs, i: int, j: int, weighted: bool) -> float:
    """Score run i against run j."""
    return between(
        formula, t, runs, (runs.starts[i], runs.starts[i + 1]), (runs.starts[j], runs.starts[j + 1]), weighted
    )


def between(formula: Formula, t: Any, runs: Runs, a: tuple[int, int], b: tuple[int, int], weighted: bool) -> float:
    """Score two stretches of items: the best pair, or the mean of the defined pairs by weight."""
    best, total, weight, items = nan, 0.0, 0.0, runs.items
    for first in range(a[0], a[1]):
        line = t.lines[t.starts[items[first]] : t.starts[items[first] + 1]]
        for second in range(b[0], b[1]):
            score = formula(t, line, t.lines[t.starts[items[second]] : t.starts[items[second] + 1]])
            if score == score:
                if not best >= score:
                    best = score
                if weighted:
                    both = float(runs.weights[first]) * float(runs.weights[second])
                    total += both * score
                    weight += both
    return total / weight if weight > 0.0 else best


def runs_of(first: dict[int, int], second: dict[int, int]) -> Runs:
    return Runs((0, len(first), len(first) + len(second)), [*first, *second], [*first.values(), *second.values()])


def runs_against(singles: Array, last: dict[int, int]) -> Runs:
    """Give a run of one to each of some items, and then one more run."""
    starts = np.append(np.arange(len(singles) + 1), len(singles) + len(last))
    return Runs(starts, np.append(singles, list(last)), np.append(np.ones_like(singles), list(last.values())))
