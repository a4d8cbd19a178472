"""Spearman correlation of each measure, and of each table of IC, with human ratings.

Needs word-similarity.zip in the folder that KG_TEST_DATA names. A pair with no score counts as the lowest.
"""

import os
import sys
import zipfile
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr

import kg
from kg.similarity.measures import MEASURES

SETS = {"RG-65": "n", "MC-30": "n", "WS-353-SIM": None, "MEN-TR-3k": None, "SimVerb-3500": "v"}


def read_ratings(archive: Path) -> dict[str, list[list[str]]]:
    with zipfile.ZipFile(archive) as files:
        texts = {name: files.read(f"word-similarity/EN-{name}.txt").decode() for name in SETS}
    return {name: [line.split() for line in text.splitlines()] for name, text in texts.items()}


def main() -> None:
    archive = Path(os.environ.get("KG_TEST_DATA", "")) / "word-similarity.zip"
    if not archive.exists():
        print(f"skipped: there is no {archive}", file=sys.stderr)
        return
    kb, ratings = kg.open(), read_ratings(archive)

    def correlations(**options: str) -> list[float]:
        found = []
        for name, rows in ratings.items():
            scores = kb.similarities([row[:2] for row in rows], pos=SETS[name], **options)
            found.append(spearmanr(np.nan_to_num(scores, nan=-1), [float(row[2]) for row in rows]).statistic)
        return found

    def show(title: str, row: list[float]) -> None:
        print(f"| {title} | " + " | ".join(f"{value:.3f}" for value in [*row, np.mean(row)]) + " |")

    print(f"| Measure | {' | '.join(SETS)} | Mean |")
    for measure in MEASURES:
        show(measure, correlations(measure=measure))
    print("\nEach table of IC, averaged over res, lin, jcn and wpath:")
    with_ic = [name for name, measure in MEASURES.items() if measure.space == "ic"]
    by_table = {ic: np.mean([correlations(measure=m, ic=ic) for m in with_ic], axis=0) for ic in kb.information.names}
    for ic, row in sorted(by_table.items(), key=lambda item: -item[1].mean()):
        show(ic + ("" if np.isfinite(kb.information.table(ic)).all() else " (not finite)"), list(row))


if __name__ == "__main__":
    main()
