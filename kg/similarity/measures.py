"""The measures by name. A new one is a function and a line here."""

from typing import NamedTuple

from kg.errors import unknown_choice
from kg.similarity import distributional, lesk, taxonomic
from kg.similarity.words import Formula


class Measure(NamedTuple):
    """`space` says what its lines hold: ancestors by depth, ancestors by IC, glosses or contexts."""

    formula: Formula
    space: str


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
}
DEFAULT = "lin"


def canonical(name: str) -> str:
    """Accept NLTK's method names too, such as wup_similarity."""
    key = str(name).strip().lower().removesuffix("_similarity")
    if key not in MEASURES:
        raise unknown_choice("measure", name, MEASURES)
    return key
