"""From a measure between senses to one between words (Hoberman and Rosenfeld 2002)."""

from collections.abc import Callable
from math import nan
from typing import Any, NamedTuple

Formula = Callable[[Any, Any, Any], float]
COMBINATIONS = ("best", "weighted")


class Runs(NamedTuple):
    """For each of many words or ids, a run of the items that it may mean, each with a weight."""

    starts: Any
    items: Any
    weights: Any


def over_senses(formula: Formula, t: Any, a: Runs, i: int, b: Runs, j: int, weighted: bool) -> float:
    """Score run i of `a` against run j of `b`: the best pair, or the mean of the defined pairs by weight."""
    best, total, weight = nan, 0.0, 0.0
    for first in range(a.starts[i], a.starts[i + 1]):
        line = t.lines[t.starts[a.items[first]] : t.starts[a.items[first] + 1]]
        for second in range(b.starts[j], b.starts[j + 1]):
            score = formula(t, line, t.lines[t.starts[b.items[second]] : t.starts[b.items[second] + 1]])
            if score == score:
                if not best >= score:
                    best = score
                if weighted:
                    both = float(a.weights[first]) * float(b.weights[second])
                    total += both * score
                    weight += both
    return total / weight if weight > 0.0 else best
