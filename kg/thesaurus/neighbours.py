"""Looking up a word's neighbours."""

from collections.abc import Sequence

from kg.errors import InvalidInput, NotFound
from kg.lexicon import WordNet, words
from kg.records import Neighbour
from kg.snapshot import Part

# Scores are stored as float32, which holds this many decimals.
DECIMALS = 6


def headword(lemma: str, pos: str) -> str:
    return f"{pos} {lemma}"


class Thesaurus:
    """Ranked lists of neighbours, one for each headword."""

    def __init__(self, part: Part) -> None:
        self.name: str = part.name
        self.headwords = part.strings("headwords")
        self.frequencies = part.array("frequencies")
        self.starts = part.array("starts")
        self.neighbours = part.array("neighbours")
        self.scores = part.array("scores")

    def find(self, lemmas: Sequence[tuple[str, str]]) -> int | None:
        """Give the most frequent headword among these pairs of lemma and part of speech."""
        found = [row for lemma in lemmas if (row := self.headwords.find(headword(*lemma))) is not None]
        return max(found, key=self.frequencies.__getitem__, default=None)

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

    def __init__(self, parts: Sequence[Part], wordnet: WordNet) -> None:
        self._by_name = {part.name: Thesaurus(part) for part in parts}
        self._wordnet = wordnet

    def named(self, name: str | None) -> list[Thesaurus]:
        if name is None:
            return list(self._by_name.values())
        if name not in self._by_name:
            raise NotFound(f"no thesaurus {name!r}", list(self._by_name))
        return [self._by_name[name]]

    def locate(self, thesaurus: Thesaurus, word: str, pos: str | None) -> int | None:
        """Find a word as typed, or else the lemma that it inflects."""
        form = words.normalize(word)
        row = thesaurus.find([(form, letter) for letter in words.parts_of_speech(pos)])
        if row is None:
            return thesaurus.find([(match.lemma, match.pos) for match in self._wordnet.closest_matches(word, pos)])
        return row

    def neighbours(self, word: str, pos: str | None, name: str | None, limit: int) -> list[Neighbour]:
        if limit < 0:
            raise InvalidInput(f"limit must not be negative, got {limit}")
        for thesaurus in self.named(name):
            if (row := self.locate(thesaurus, word, pos)) is not None:
                return thesaurus.ranked(row, limit)
        return []
