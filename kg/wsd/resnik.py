"""Resnik's method: each pair of nearby nouns votes, by the IC of its most informative subsumer, for the senses below it."""

from functools import cache

import numpy as np

from kg.snapshot.tables import Array
from kg.taxonomy.hierarchy import Hierarchy
from kg.wsd.words import Case

NEARBY_NOUNS = 12
# Votes are weighed by the prior, or a rare abstract sense would collect those of every vague noun.
_FREE_VOTES = 5.0


def by_resnik(case: Case, hierarchy: Hierarchy, ic: Array) -> Array:
    words, entries = case.words, case.targets.entry.tolist()
    nouns = np.flatnonzero(words.pos[case.targets.entry] == ord("n")).tolist()

    @cache
    def senses_below(entry: int) -> dict[int, list[int]]:
        below: dict[int, list[int]] = {}
        for rank, synset in enumerate(words.synsets[words.starts[entry] : words.starts[entry + 1]].tolist()):
            for ancestor in hierarchy.ancestors[hierarchy.starts[synset] : hierarchy.starts[synset + 1]].tolist():
                below.setdefault(ancestor, []).append(rank)
        return below

    content, votes = ic.data, [_FREE_VOTES] * len(case.slots)
    for place, target in enumerate(nouns):
        own, first = senses_below(entries[target]), int(case.starts[target])
        others = {entries[other] for other in nouns[max(0, place - NEARBY_NOUNS) : place + NEARBY_NOUNS + 1]}
        for other in others - {entries[target]}:
            if shared := own.keys() & senses_below(other).keys():
                subsumer = max(shared, key=content.__getitem__)
                for rank in own[subsumer]:
                    votes[first + rank] += content[subsumer]
    shares: Array = case.normalized(np.log(votes * case.prior))
    return shares
