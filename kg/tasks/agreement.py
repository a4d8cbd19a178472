"""How far thesauruses agree on a word's neighbours."""

from collections.abc import Mapping, Sequence
from itertools import combinations

from kg.tasks.records import Overlap


def overlap(name: str, other: str, lists: Mapping[str, Sequence[str]]) -> Overlap:
    theirs = set(lists[other])
    shared = tuple(word for word in lists[name] if word in theirs)
    return Overlap(name, other, shared, len(shared) / max(len(lists[name]), len(theirs), 1))


def overlaps(lists: Mapping[str, Sequence[str]]) -> list[Overlap]:
    """Compare each two of the lists that aren't empty."""
    return [overlap(*pair, lists) for pair in combinations(filter(lists.__getitem__, lists), 2)]
