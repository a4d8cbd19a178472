"""The stored closure of one wordnet."""

from collections.abc import Iterable, Mapping

from kg.snapshot import Part
from kg.snapshot.tables import Array

ARRAYS = ("pos", "depth", "starts", "ancestors", "steps", "spans")
# A synset's `pos` is its letter's place here. Only the first two have hypernyms.
POS_ORDER = "nvar"
NOUN, VERB = 0, 1


class Hierarchy:
    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self.pos, self.depth, self.starts, self.ancestors, self.steps, self.spans = map(arrays.__getitem__, ARRAYS)

    @classmethod
    def of(cls, part: Part) -> "Hierarchy":
        return cls({name: part.array(f"taxonomy.{name}") for name in ARRAYS})

    def __len__(self) -> int:
        return len(self.pos)

    def lineage(self, synset: int) -> list[int]:
        """List a synset and its ancestors, deepest first."""
        return self.ancestors.data[self.starts.data[synset] : self.starts.data[synset + 1]].tolist()

    def lowest_common(self, first: Iterable[int], second: Iterable[int]) -> list[int]:
        """List the deepest synsets that subsume one of `first` and one of `second`."""
        above_first = {ancestor for synset in first for ancestor in self.lineage(synset)}
        common = above_first.intersection(ancestor for synset in second for ancestor in self.lineage(synset))
        depth = self.depth.data
        deepest = max((depth[ancestor] for ancestor in common), default=0)
        return sorted(ancestor for ancestor in common if depth[ancestor] == deepest)
