"""A thesaurus that is stored as ranked lists."""

from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from typing import Protocol

from kg.arrays import Array
from kg.errors import InvalidInput
from kg.lexicon import WordNet, words
from kg.records import Neighbour
from kg.snapshot import Arrays, Strings

# Scores are stored as float32, which holds this many decimals.
DECIMALS = 6


def headword(lemma: str, pos: str) -> str:
    return f"{pos} {lemma}"


def find_word(headwords: Strings, word: str, pos: str | None, wordnet: WordNet) -> list[int]:
    """Find a word as typed, or else the lemmas that it inflects."""
    form, letters = words.form_and_pos(word, pos)
    as_typed = find_all(headwords, ((form, letter) for letter in letters))
    return as_typed or find_all(headwords, ((match.lemma, match.pos) for match in wordnet.closest_matches(word, pos)))


def find_all(headwords: Strings, lemmas: Iterable[tuple[str, str]]) -> list[int]:
    return [row for lemma in lemmas if (row := headwords.find(headword(*lemma))) is not None]


class Thesaurus(Protocol):
    name: str

    def look_up(self, word: str, pos: str | None, limit: int, measure: str | None, wordnet: WordNet) -> list[Neighbour]:
        """List a word's neighbours: none if the thesaurus lacks it."""

    def with_its_list(self, word: str, pos: str, limit: int, wordnet: WordNet) -> Sequence[Hashable]:
        """List one of the thesaurus's own words and its neighbours, in whatever form is quickest to compare."""


def no_such_measure(thesaurus: str, measure: str) -> InvalidInput:
    return InvalidInput(f"the thesaurus {thesaurus} has no contexts, so it can't score by {measure}")


class Lists:
    def __init__(self, part: Arrays) -> None:
        self.part = part
        self.name: str = part.name
        self.headwords = part.strings("headwords")
        self.frequencies = part.array("frequencies")
        self.starts = part.array("starts")
        self.neighbours = part.array("neighbours")
        self.scores = part.array("scores")

    @cached_property
    def pos_letters(self) -> Array:
        """The code of each headword's part of speech."""
        letters: Array = self.headwords.data[self.headwords.starts[:-1]]
        return letters

    def look_up(self, word: str, pos: str | None, limit: int, measure: str | None, wordnet: WordNet) -> list[Neighbour]:
        rows = [row for row in find_word(self.headwords, word, pos, wordnet) if self.starts[row] < self.starts[row + 1]]
        if not rows:
            return []
        row = max(rows, key=self.frequencies.__getitem__)
        return self.rescored(row, limit) if measure == "wasps" else self.ranked(row, limit)

    def with_its_list(self, word: str, pos: str, limit: int, wordnet: WordNet) -> Sequence[Hashable]:
        (row,) = find_all(self.headwords, [(word, pos)])
        return [row, *self.neighbours[self.starts[row] : self.starts[row + 1]][:limit].tolist()]

    def ranked(self, row: int, limit: int) -> list[Neighbour]:
        start, end = self.starts[row : row + 2].tolist()
        top = slice(start, min(end, start + limit))
        return self.records(self.neighbours[top].tolist(), self.scores[top].tolist())

    def rescored(self, row: int, limit: int) -> list[Neighbour]:
        raise no_such_measure(self.name, "wasps")

    def records(self, rows: list[int], scores: list[float]) -> list[Neighbour]:
        named = zip(map(self.headwords.__getitem__, rows), scores, strict=True)
        return [
            Neighbour(name[2:], round(s, DECIMALS), rank, self.name, name[0]) for rank, (name, s) in enumerate(named, 1)
        ]
