"""Looking up a word's neighbours."""

from collections.abc import Iterable, Sequence

import numpy as np

from kg.errors import InvalidInput, NotFound
from kg.lexicon import WordNet, words
from kg.records import Neighbour
from kg.snapshot import Arrays

# Scores are stored as float32, which holds this many decimals.
DECIMALS = 6


def headword(lemma: str, pos: str) -> str:
    return f"{pos} {lemma}"


class Thesaurus:
    """Ranked lists of neighbours, one for each headword."""

    def __init__(self, part: Arrays) -> None:
        self.part = part
        self.name: str = part.name
        self.headwords = part.strings("headwords")
        self.frequencies = part.array("frequencies")
        self.starts = part.array("starts")
        self.neighbours = part.array("neighbours")
        self.scores = part.array("scores")

    def rows(self, lemmas: Iterable[tuple[str, str]]) -> list[int]:
        """Find the headwords among these pairs of lemma and part of speech."""
        return [row for lemma in lemmas if (row := self.headwords.find(headword(*lemma))) is not None]

    def rows_of_word(self, word: str, pos: str | None, wordnet: WordNet) -> list[int]:
        """Find a word as typed, or else the lemmas that it inflects."""
        form, letters = words.form_and_pos(word, pos)
        as_typed = self.rows((form, letter) for letter in letters)
        return as_typed or self.rows((match.lemma, match.pos) for match in wordnet.closest_matches(word, pos))

    def shared_contexts(self, first: int, second: int, limit: int) -> tuple[str, ...]:
        """Name the contexts that make two words most alike, such as "object_of: consult"."""
        starts, contexts, weights = (self.part.array(f"vectors.{name}") for name in ("starts", "contexts", "weights"))
        own, other = (slice(starts[row], starts[row + 1]) for row in (first, second))
        shared, in_own, in_other = np.intersect1d(contexts[own], contexts[other], return_indices=True)
        best = shared[np.argsort(-(weights[own][in_own] + weights[other][in_other]), kind="stable")[:limit]]
        relations, collocates = self.part.strings("relations"), self.part.strings("words")
        named = self.part.array("contexts")[best].tolist()
        return tuple(f"{relations[relation]}: {collocates[word][2:]}" for relation, word in named)

    def ranked(self, row: int, limit: int) -> list[Neighbour]:
        start, end = self.starts[row : row + 2].tolist()
        top = slice(start, min(end, start + limit))
        listed = []
        pairs = zip(self.neighbours[top].tolist(), self.scores[top].tolist(), strict=True)
        for rank, (other, score) in enumerate(pairs, 1):
            pos, _, word = self.headwords[other].partition(" ")
            listed.append(Neighbour(word, round(score, DECIMALS), rank, self.name, pos))
        return listed


class Thesauruses:
    """The snapshot's thesauruses, in the order in which they are asked."""

    def __init__(self, parts: Sequence[Arrays], wordnet: WordNet) -> None:
        self._by_name = {part.name: Thesaurus(part) for part in parts}
        self._wordnet = wordnet

    def named(self, name: str | None) -> list[Thesaurus]:
        if name is None:
            return list(self._by_name.values())
        if name not in self._by_name:
            raise NotFound(f"no thesaurus {name!r}", list(self._by_name))
        return [self._by_name[name]]

    def neighbours(self, word: str, pos: str | None, name: str | None, limit: int) -> list[Neighbour]:
        if limit < 0:
            raise InvalidInput(f"limit must not be negative, got {limit}")
        for thesaurus in self.named(name):
            if rows := thesaurus.rows_of_word(word, pos, self._wordnet):
                return thesaurus.ranked(max(rows, key=thesaurus.frequencies.__getitem__), limit)
        return []
