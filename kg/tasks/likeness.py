"""How alike words are in a thesaurus, in one form for every kind of thesaurus.

A word's profile is its contexts in a corpus, its neighbours in a stored list, or its classes and gloss words in
WordNet. Likeness is the cosine of two profiles, so words are alike even where neither is on the other's list.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from scipy import sparse

from kg.errors import NotFound
from kg.lexicon import WordNet
from kg.similarity import combined
from kg.snapshot.tables import Array, starts_of
from kg.tasks.records import ALL, NONE
from kg.thesaurus.corpus import CorpusThesaurus
from kg.thesaurus.lists import Lists, find_word

if TYPE_CHECKING:
    from kg.methods.base import Base

    Matrix = sparse.csr_array[Any]

_PAIRS_AT_ONCE = 4096


def unit_rows(matrix: "Matrix") -> "Matrix":
    lengths = np.sqrt(matrix.multiply(matrix).sum(axis=1))
    values = matrix.data / np.repeat(np.maximum(lengths, 1e-20), np.diff(matrix.indptr))
    return _matrix(values.astype(np.float32), matrix.indices, matrix.indptr, matrix.shape[1])


def _matrix(values: Array, columns: Array, starts: Array, width: int) -> "Matrix":
    """SciPy would widen, and so copy, the stored columns if the starts were wider than they."""
    return sparse.csr_array((values, columns, starts.astype(np.int32)), shape=(len(starts) - 1, width))


def _choices(words: Sequence[str], meanings: Callable[[str], dict[int, float]], width: int) -> "Matrix":
    found = list(map(meanings, words))
    values = np.array([weight for own in found for weight in own.values()], np.float32)
    columns = np.array([item for own in found for item in own], np.int32)
    return _matrix(values, columns, starts_of([len(own) for own in found]), width)


def _stored_profiles(own: Lists, words: Sequence[str], pos: str | None, wordnet: WordNet) -> "Matrix":
    def rows(word: str) -> dict[int, float]:
        return {row: float(own.frequencies[row]) for row in find_word(own.headwords, word, pos, wordnet)}

    size = len(own.headwords)
    chosen = _choices(words, rows, size)
    if isinstance(own, CorpusThesaurus):
        return chosen @ _matrix(own.weights, own.contexts, own.vector_starts, own.context_count)
    lists = chosen @ _matrix(own.scores, own.neighbours, own.starts, size)
    # A word counts as its own best neighbour.
    return sparse.csr_array(unit_rows(lists.power(2)) + unit_rows(chosen) * 0.25)


class Likeness:
    """`name` is a thesaurus's, NONE, or ALL."""

    def __init__(self, kb: "Base", name: str) -> None:
        self._kb, self.wordnet, self.name = kb, kb.wordnet, name
        if self.name not in (names := self.names(kb)):
            raise NotFound(f"no thesaurus {name!r}", names)
        self._thesauruses = [] if name == NONE else kb.thesauruses.named(None if self.name == ALL else name)

    @staticmethod
    def names(kb: "Base") -> list[str]:
        return list(dict.fromkeys([NONE, *(own.name for own in reversed(kb.thesauruses.named(None))), ALL]))

    @cached_property
    def _by_synset(self) -> list["Matrix"]:
        """Each synset's ancestors by their information, and its gloss vector."""
        hierarchy, vectors = self._kb.hierarchy, self._kb.snapshot.first_of_kind(combined.KIND)
        lines, starts, strengths, (words,) = (
            vectors.array(f"{self.wordnet.part.name}.{name}") for name in ("lines", "starts", "strengths", "word_count")
        )
        content = self._kb.information.table(None).astype(np.float32)
        return [
            _matrix(content[hierarchy.ancestors], hierarchy.ancestors, hierarchy.starts, len(hierarchy)),
            _matrix(strengths.astype(np.float32), lines, starts, words),
        ]

    def _manual_profiles(self, words: Sequence[str], pos: str | None) -> "Matrix":
        def senses(word: str) -> dict[int, float]:
            entries = (match.entry for match in self.wordnet.matches(word, pos))
            return {s: n + 1 for entry in entries for s, n in zip(entry.synsets, entry.tag_counts, strict=True)}

        chosen = _choices(words, senses, len(self.wordnet.synsets))
        return sparse.hstack([unit_rows(chosen @ table) for table in self._by_synset], format="csr")

    def profiles(self, words: Sequence[str], pos: str | None) -> "Matrix":
        """Give a row of length 1 for each word, or an empty one if the thesaurus lacks it."""
        blocks = [
            _stored_profiles(own, words, pos, self.wordnet)
            if isinstance(own, Lists)
            else self._manual_profiles(words, pos)
            for own in self._thesauruses
        ]
        if not blocks:
            return _choices(words, lambda word: {}, 1)
        profiles = unit_rows(sparse.hstack(list(map(unit_rows, blocks)), format="csr"))
        profiles.sort_indices()
        return profiles

    def knows_all(self, groups: Sequence[Sequence[str]], pos: str | None) -> Array:
        """Tell for each of some groups of one size whether the thesaurus has all its words."""
        known = self.knows([word for group in groups for word in group], pos)
        return np.asarray(known.reshape(len(groups), -1).all(axis=1))

    def knows(self, words: Sequence[str], pos: str | None) -> Array:
        distinct, places = _distinct(words)
        known: Array = (np.diff(self.profiles(distinct, pos).indptr) > 0)[places]
        return known

    def matrix(self, rows: Sequence[str], columns: Sequence[str], pos: str | None) -> Array:
        """Give the likeness of each row to each column, from 0 to 1. An unknown word is like itself alone."""
        (own, row_places), (other, column_places) = _distinct(rows), _distinct(columns)
        profiles = self.profiles(own, pos)
        cosines = profiles @ (profiles if own == other else self.profiles(other, pos)).T
        found = cosines.toarray()
        _, *same = np.intersect1d(np.array(own, object), np.array(other, object), True, return_indices=True)
        found[tuple(same)] = 1
        return np.asarray(found[np.ix_(row_places, column_places)])

    def of_pairs(self, pairs: Sequence[tuple[str, str]], pos: str | None) -> Array:
        distinct, places = _distinct([word for pair in pairs for word in pair])
        profiles, found = self.profiles(distinct, pos), np.zeros(len(pairs))
        for start in range(0, len(pairs), _PAIRS_AT_ONCE):
            some = places[2 * start : 2 * (start + _PAIRS_AT_ONCE)]
            found[start : start + _PAIRS_AT_ONCE] = profiles[some[::2]].multiply(profiles[some[1::2]]).sum(axis=1)
        return found


def _distinct(words: Sequence[str]) -> tuple[list[str], Array]:
    numbers: dict[str, int] = {}
    places = np.array([numbers.setdefault(word, len(numbers)) for word in words], np.int64)
    return list(numbers), places
