"""Fit the weights of `combined`, and compare the tables of IC, on development pairs alone.

Those are MEN and a fixed 500 pairs of SimVerb, less every pair that any other set has.
Needs word-similarity.zip in the folder that KG_TEST_DATA names.
"""

import os
from itertools import product
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr

import kg
from kg.evaluation.data import RATINGS, read_texts
from kg.evaluation.ratings import Rating, development_pairs, part_of_speech, read_ratings
from kg.similarity import combined
from kg.similarity.measures import MEASURES

SHARES, LOSSES = (0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.6, 0.8, 1.0), (0, 0.2, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)


def development_sets(kb: kg.KnowledgeBase) -> dict[str, list[Rating]]:
    texts = read_texts(kb, [Path(os.environ.get("KG_TEST_DATA", "")) / "word-similarity.zip"], RATINGS)
    sets = {Path(name).stem: read_ratings(text, name) for name, text in texts.items()}
    allowed = {name: development_pairs(name, ratings) for name, ratings in sets.items()}
    tested = {rating.key for name, ratings in sets.items() for rating in ratings if rating.key not in allowed[name]}
    return {name: [own for own in ratings if own.key not in tested] for name, ratings in sets.items() if allowed[name]}


def rho(scores: object, ratings: list[Rating]) -> float:
    return spearmanr(np.nan_to_num(scores, nan=-1), [rating.score for rating in ratings]).statistic


def main() -> None:
    kb = kg.open()
    sets = development_sets(kb)
    pos = {name: part_of_speech(ratings, kb.wordnet) for name, ratings in sets.items()}
    print({name: len(ratings) for name, ratings in sets.items()})

    def parts_of(rating: Rating, pos: str | None) -> tuple[float, ...]:
        found = dict(kb.explain(rating.a, rating.b, "combined", pos=pos).parts)
        return tuple(found.get(part, np.nan) for part in combined.PARTS)

    parts = {name: [parts_of(rating, pos[name]) for rating in ratings] for name, ratings in sets.items()}
    grid = map(combined.Weights._make, product(SHARES, SHARES, LOSSES))
    fits = {w: [rho([combined.blend(own, w) for own in parts[name]], sets[name]) for name in sets] for w in grid}
    best = max(fits, key=lambda weights: np.mean(fits[weights]))
    print(best, np.round(fits[best], 3))

    print("Each table of IC, averaged over res, lin, jcn and wpath:")
    with_ic = [name for name, measure in MEASURES.items() if measure.space == "ic"]

    def mean_rho(ic: str, name: str) -> float:
        pairs = [rating[:2] for rating in sets[name]]
        return np.mean([rho(kb.similarities(pairs, measure, ic, pos[name]), sets[name]) for measure in with_ic])

    by_table = {ic: [mean_rho(ic, name) for name in sets] for ic in kb.information.names}
    for ic, row in sorted(by_table.items(), key=lambda item: -np.mean(item[1])):
        print(f"{ic}: {np.round(row, 3)}, mean {np.mean(row):.4f}")


if __name__ == "__main__":
    main()
