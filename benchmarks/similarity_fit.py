"""Fit the weights of `combined`, and compare the tables of IC, on development pairs alone.

Those are MEN and a fixed 500 pairs of SimVerb, less every pair that any other set has.
Needs word-similarity.zip in the folder that KG_TEST_DATA names.
"""

from itertools import product

import numpy as np
from similarity_quality import Sets, compare, rating_sets, rho

import kg
from kg.evaluation.ratings import Rating, development_pairs, part_of_speech
from kg.similarity import combined

SHARES, LOSSES = (0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.6, 1.0), (0, 0.2, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)


def development_sets(kb: kg.KnowledgeBase) -> Sets:
    sets = rating_sets(kb)
    allowed = {name: development_pairs(name, ratings) for name, ratings in sets.items()}
    tested = {rating.key for name, ratings in sets.items() for rating in ratings if rating.key not in allowed[name]}
    return {name: [own for own in ratings if own.key not in tested] for name, ratings in sets.items() if allowed[name]}


def parts_of(kb: kg.KnowledgeBase, ratings: list[Rating]) -> list[tuple[float, ...]]:
    pos = part_of_speech(ratings, kb.wordnet)
    found = (dict(kb.explain(rating.a, rating.b, "combined", pos=pos).parts) for rating in ratings)
    return [tuple(own.get(part, np.nan) for part in combined.PARTS) for own in found]


def main() -> None:
    sets = development_sets(kb := kg.open())
    print({name: len(ratings) for name, ratings in sets.items()})
    parts = {name: parts_of(kb, ratings) for name, ratings in sets.items()}
    grid = map(combined.Weights._make, product(SHARES, SHARES, LOSSES))
    fits = {w: [rho([combined.blend(own, w) for own in parts[name]], sets[name]) for name in sets] for w in grid}
    best = max(fits, key=lambda weights: np.mean(fits[weights]))
    print(best, np.round(fits[best], 3))
    compare(kb, sets, ["lin", "combined"])


if __name__ == "__main__":
    main()
