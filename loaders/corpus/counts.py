"""Counts of words and of <relation, head, dependent> triples. They can be saved and added up."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kg.snapshot.tables import Array
from kg.thesaurus.lin import group_ids


class Counts(NamedTuple):
    """`words` are headwords, such as "n dog". A row of `triples` indexes `relations`, `words` and `words`."""

    tokens: int
    words: list[str]
    frequencies: Array
    relations: list[str]
    triples: Array
    counts: Array

    def save(self, path: Path) -> None:
        fields = self._asdict() | {"words": _joined(self.words), "relations": _joined(self.relations)}
        with path.open("wb") as file:
            np.savez_compressed(file, allow_pickle=False, **fields)

    @classmethod
    def load(cls, path: Path) -> "Counts":
        with np.load(path) as saved:
            words, relations = (saved[name].tobytes().decode().split("\n")[:-1] for name in ("words", "relations"))
            return cls(int(saved["tokens"]), words, saved["frequencies"], relations, saved["triples"], saved["counts"])


def _joined(strings: Sequence[str]) -> Array:
    return np.frombuffer("".join(f"{text}\n" for text in strings).encode(), dtype=np.uint8)


def tally(triples: Array, counts: Array) -> tuple[Array, Array]:
    """Add up the counts of equal rows, and sort the rows."""
    groups = group_ids(*triples.T)
    totals = np.bincount(groups, weights=counts).astype(np.int64)
    distinct = np.zeros((len(totals), 3), dtype=np.int32)
    distinct[groups] = triples
    return distinct, totals


def merge(shards: Sequence[Counts]) -> Counts:
    """Add shards up. The result is the same in whatever order they come."""
    words = sorted({word for shard in shards for word in shard.words})
    relations = sorted({relation for shard in shards for relation in shard.relations})
    word_id, relation_id = ({name: i for i, name in enumerate(names)} for names in (words, relations))
    frequencies, triples = np.zeros(len(words), dtype=np.int64), []
    for shard in shards:
        own_words = np.array([word_id[word] for word in shard.words], dtype=np.int32)
        own_relations = np.array([relation_id[relation] for relation in shard.relations], dtype=np.int32)
        np.add.at(frequencies, own_words, shard.frequencies)
        triples.append(np.column_stack([own_relations[shard.triples[:, 0]], own_words[shard.triples[:, 1:]]]))
    summed = tally(np.concatenate(triples), np.concatenate([shard.counts for shard in shards]))
    return Counts(sum(shard.tokens for shard in shards), words, frequencies, relations, *summed)
