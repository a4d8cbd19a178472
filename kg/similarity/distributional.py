"""Lin's measure for one pair of a thesaurus's words; kg.thesaurus.lin gives the formula."""

from math import nan
from typing import Any, NamedTuple


class Tables(NamedTuple):
    """A line lists a word's contexts in rising order, and `weights` runs in step with `lines`.

    A thesaurus without contexts has its neighbours and their scores there instead.
    """

    lines: Any
    starts: Any
    weights: Any
    totals: Any
    pos: Any
    has_contexts: Any


def listed_score(t: Tables, line: Any, word: int) -> float:
    for i in range(len(line) - 1):
        if line[i] == word:
            return float(t.weights[t.starts[line[-1]] + i])
    return 0.0


def distributional(t: Tables, a: Any, b: Any) -> float:
    """Lin: the information in the contexts that two words share, over that in all of theirs"""
    own_a, own_b = a[-1], b[-1]
    total = t.totals[own_a] + t.totals[own_b]
    if t.pos[own_a] != t.pos[own_b] or total == 0.0:
        return nan
    if own_a == own_b:
        return 1.0
    if not t.has_contexts[0]:
        return max(listed_score(t, a, own_b), listed_score(t, b, own_a))
    start_a, start_b = t.starts[own_a], t.starts[own_b]
    shared, i, j = 0.0, 0, 0
    while i < len(a) - 1 and j < len(b) - 1:
        first, second = a[i], b[j]
        if first == second:
            shared += float(t.weights[start_a + i]) + float(t.weights[start_b + j])
        i += first <= second
        j += second <= first
    return float(shared / total)
