"""Fit the weights in kg/tasks/ on development data alone: a third of GUM, and Choi's sets other than 3-11.

One set of weights serves every thesaurus, so that a user's own needs no fitting.
Needs gum.zip and choi-segments.zip in the folder that KG_TEST_DATA names.
"""

import os
import sys
from itertools import product
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_expit

import kg
from kg.evaluation import cohesion as segmented
from kg.evaluation import data, treebank
from kg.evaluation.bridging import cases_by_kind
from kg.evaluation.conjunction_scope import cases_in
from kg.tasks import bridging, cohesion, conjunction
from kg.tasks.likeness import Likeness

DATA = Path(os.environ.get("KG_TEST_DATA", ""))
kb = kg.open()
ALONE, *THESAURUSES = map(kb.likeness, Likeness.names(kb))


def gum() -> list[treebank.Document]:
    documents = treebank.read_documents(data.read_texts(kb, [DATA / "gum.zip"], data.TREEBANK))
    return [document for document in documents if document.is_for_development]


def fit_conjunction() -> None:
    cases, is_wide = zip(*(case for document in gum() for case in cases_in(document)), strict=True)
    signs = np.where(is_wide, 1, -1)[:, None]
    for name, likenesses in {"WEIGHTS_ALONE": [ALONE], "WEIGHTS": THESAURUSES}.items():
        signed = np.concatenate([signs * conjunction.features(cases, own) for own in likenesses])
        weights = minimize(lambda w, x: -log_expit(x @ w).sum(), np.zeros(signed.shape[1]), (signed,)).x
        print(f"conjunction.{name} = {weights.round(2)}: {(signed @ weights > 0).mean():.3f} of {len(cases)} right")
    pairs = [(noun, case.second) for case in cases for noun in (case.rival, case.first)]
    print(f"conjunction.HALFWAY = {np.mean([np.sqrt(own.of_pairs(pairs, 'n')) for own in THESAURUSES]):.2f}")


def fit_bridging() -> None:
    cases = [case for own in cases_by_kind(gum()).values() for case in own if any(case.right)]
    features = [own for likeness in THESAURUSES for own in bridging.features([c.anaphor for c in cases], likeness)]
    rights = [np.array(case.right) for case in cases] * len(THESAURUSES)

    def loss(weights: np.ndarray) -> float:
        odds = (np.exp(own @ weights) for own in features)
        return -np.mean([np.log(own[right].sum() / own.sum()) for own, right in zip(odds, rights, strict=True)])

    print(f"bridging.WEIGHTS = {minimize(loss, np.zeros(2)).x.round(2)}, from {len(cases)} cases")


def fit_cohesion() -> None:
    documents = segmented.read_documents(data.read_texts(kb, [DATA / "choi-segments.zip"], data.SEGMENTED))
    documents = [document for document in documents if document.is_for_development]
    grids = {
        "MODEL_ALONE": ([ALONE], product((200, 400, 800, 1600), [0.0], [1])),
        "MODEL": (THESAURUSES[-1:], product((100, 200, 400), (0.3, 0.6, 0.8), (1, 2, 3))),
    }
    for name, (likenesses, grid) in grids.items():
        texts = [
            (document.cuts, cohesion.prepare(document.sentences, own)) for own in likenesses for document in documents
        ]
        errors = {}
        for prior, lent, sharpness in grid:
            costs = [
                (cuts, cohesion.segment_costs(text, cohesion.Model(prior, 0, lent, sharpness))) for cuts, text in texts
            ]
            for cost in (0, 1, 2, 3, 4, 6, 8):
                own = [segmented.pk(cuts, cohesion.best_cuts(table, cost)) for cuts, table in costs]
                errors[cohesion.Model(prior, cost, lent, sharpness)] = np.mean(own)
        for model in sorted(errors, key=errors.__getitem__)[:5]:
            print(f"cohesion.{name} = {model}: Pk {100 * errors[model]:.1f}")


if __name__ == "__main__":
    for task in sys.argv[1:] or ("conjunction", "bridging", "cohesion"):
        {"conjunction": fit_conjunction, "bridging": fit_bridging, "cohesion": fit_cohesion}[task]()
