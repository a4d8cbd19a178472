"""The measures by name. A new one is a function and a line here."""

from typing import NamedTuple

from kg.errors import unknown_choice
from kg.similarity import combined, distributional, lesk, taxonomic
from kg.similarity.words import Formula, OverRuns, over_senses


class Measure(NamedTuple):
    """`space` says what its lines hold: ancestors by depth, ancestors by IC, glosses, contexts, or several.

    `formula` scores two senses, and `over_runs` makes a score for two words of it.
    """

    formula: Formula
    space: str
    over_runs: OverRuns = over_senses

    @property
    def summary(self) -> str:
        return (self.formula if self.over_runs is over_senses else self.over_runs).__doc__ or ""


MEASURES = {
    "path": Measure(taxonomic.path, "depth"),
    "lch": Measure(taxonomic.lch, "depth"),
    "wup": Measure(taxonomic.wup, "depth"),
    "li": Measure(taxonomic.li, "depth"),
    "res": Measure(taxonomic.res, "ic"),
    "lin": Measure(taxonomic.lin, "ic"),
    "jcn": Measure(taxonomic.jcn, "ic"),
    "wpath": Measure(taxonomic.wpath, "ic"),
    "lesk": Measure(lesk.lesk, "glosses"),
    "distributional": Measure(distributional.distributional, "contexts"),
    "combined": Measure(taxonomic.lin, "several", combined.combined),
}
DEFAULT_FOR_WORDS, DEFAULT_FOR_IDS = "combined", "lin"


def canonical(name: str) -> str:
    """Accept NLTK's method names too, such as wup_similarity."""
    key = str(name).strip().lower().removesuffix("_similarity")
    if key not in MEASURES:
        raise unknown_choice("measure", name, MEASURES)
    return key
