"""From inflected forms to lemmas, by WordNet's exception lists and suffix rules."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice, product

SUFFIXES = {
    "n": (
        ("s", ""),
        ("ses", "s"),
        ("ves", "f"),
        ("xes", "x"),
        ("zes", "z"),
        ("ches", "ch"),
        ("shes", "sh"),
        ("men", "man"),
        ("ies", "y"),
        ("sful", "ful"),
        ("esful", "ful"),
    ),
    "v": (("s", ""), ("ies", "y"), ("es", "e"), ("es", ""), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")),
    "a": (("er", ""), ("est", ""), ("er", "e"), ("est", "e")),
    "r": (),
}
# Each word of a phrase multiplies its readings; no lemma needs more than a few dozen.
_MOST_READINGS = 256

Exceptions = Callable[[str, str], Sequence[str]]


def base_forms(form: str, pos: str, exceptions: Exceptions) -> Sequence[str]:
    """List what `form` may be an inflection of. The caller keeps those that are lemmas."""
    if listed := exceptions(form, pos):
        return listed
    if pos == "n" and (form.endswith("ss") or len(form) <= 2):
        return ()  # *boss* is no plural of *Bos*, nor *as* of *a*
    return [form.removesuffix(old) + new for old, new in SUFFIXES[pos] if form.endswith(old)]


def phrase_base_forms(form: str, pos: str, exceptions: Exceptions) -> Iterator[str]:
    """Yield readings of a phrase in which any word may be inflected: *ran away*, *points of view*."""
    readings = [(word, *base_forms(word, pos, exceptions)) for word in form.split(" ")]
    return map(" ".join, islice(product(*readings), _MOST_READINGS))
