"""Word sketches, from a corpus's relations database.

logDice = 14 + log2(2 |w,r,c| / (|w,r,*| + |*,*,c|)), after Rychlý. MI is the I of kg.thesaurus.lin, in nats.
"""

import zlib
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from kg.arrays import Array, starts_of
from kg.lexicon import WordNet
from kg.records import Collocate, Contrast, Sketch, SketchDifference, SketchRelation
from kg.snapshot import Arrays
from kg.thesaurus.keys import SENTENCES_PER_BLOCK, pack, relation_name, unpack
from kg.thesaurus.lists import find_word

# Names are nouns and particles adverbs, as in WordNet.
_SHOWN_POS = {"p": "n", "t": "r"}
_DECIMALS = 4


class _Rows(NamedTuple):
    """All of one word's rows, which begin at `start` in the database."""

    start: int
    relation: Array
    collocate: Array
    seen: Array
    log_dice: Array


class Sketches:
    def __init__(self, part: Arrays) -> None:
        self.name = part.name
        self._words = part.strings("relations.words")
        self._arrays = {name.removeprefix("relations."): part.array(name) for name in part.arrays_named("relations.")}
        self.block_count = len(self._arrays["block_starts"]) - 1
        self._block = lru_cache(maxsize=4096)(self.sentences_in)

    def _rows(self, word: int) -> _Rows:
        keys = self._arrays["keys"]
        start, end = keys.searchsorted([pack(word, 0, 0), pack(word + 1, 0, 0)]).tolist()
        (_, relation, collocate), count = unpack(keys[start:end]), self._arrays["counts"][start:end].astype(np.int64)
        both = np.bincount(relation, count)[relation] + self._arrays["word_totals"][collocate]
        return _Rows(start, relation, collocate, count, 14 + np.log2(2 * count / both))

    def sentences_in(self, block: int) -> list[str]:
        start, end = self._arrays["block_starts"][block : block + 2]
        return zlib.decompress(self._arrays["text"][start:end].tobytes()).decode().split("\n")

    def _collocate(self, rows: _Rows, i: int, most_examples: int | None = None) -> Collocate:
        arrays, name = self._arrays, self._words[rows.collocate[i]]
        triple = arrays["triples"][rows.start + i]
        sentences = arrays["examples"][slice(*arrays["example_starts"][triple : triple + 2])][:most_examples].tolist()
        return Collocate(
            relation_name(int(rows.relation[i])),
            *_shown(name),
            int(rows.seen[i]),
            round(float(rows.log_dice[i]), _DECIMALS),
            round(float(arrays["information"][rows.start + i]), _DECIMALS),
            tuple(dict.fromkeys(self._block(n // SENTENCES_PER_BLOCK)[n % SENTENCES_PER_BLOCK] for n in sentences)),
            name[0] == "p",
        )

    def best(self, headword: str, limit: int, least_count: int) -> list[Collocate]:
        """List a word's best collocates in any relation, each with one example."""
        rows = self._rows(self._words.find(headword) or 0)
        frequent = np.flatnonzero(rows.seen >= least_count)
        best = frequent[np.argsort(-rows.log_dice[frequent], kind="stable")[:limit]]
        return [self._collocate(rows, i, 1) for i in best.tolist()]

    def _find(self, word: str, pos: str | None, wordnet: WordNet) -> list[int]:
        found = find_word(self._words, self._arrays["frequencies"], word, pos, wordnet)
        if not found and pos in (None, "n") and (name := self._words.find(f"p {word.strip().lower()}")) is not None:
            return [name]
        return sorted(found, key=lambda row: -self._arrays["frequencies"][row])

    def sketch(self, word: str, pos: str | None, limit: int, wordnet: WordNet) -> Sketch | None:
        """Give the commonest relations first. In each, what was seen more than once comes first, by logDice."""
        for own in self._find(word, pos, wordnet)[:1]:
            rows, relations = self._rows(own), []
            totals = np.bincount(rows.relation, rows.seen)
            for number, best in _by_relation(rows.relation, rows.seen, rows.log_dice, limit).items():
                collocates = tuple(self._collocate(rows, i) for i in best.tolist())
                relations.append(SketchRelation(relation_name(number), int(totals[number]), collocates))
            frequency = int(self._arrays["frequencies"][own])
            return Sketch(*_shown(self._words[own]), self.name, frequency, tuple(relations))
        return None

    def difference(self, a: str, b: str, pos: str | None, limit: int, wordnet: WordNet) -> SketchDifference | None:
        """For each relation, give the best collocates of either word, from the most like `a` to the most like `b`."""
        words, seconds = self._words, self._find(b, pos, wordnet)
        pairs = [(i, j) for i in self._find(a, pos, wordnet) for j in seconds if words[i][0] == words[j][0]]
        if not pairs:
            return None
        sides = [self._rows(word) for word in pairs[0]]
        keys = [pack(0, rows.relation, rows.collocate) for rows in sides]
        shared = np.union1d(*keys)
        count, log_dice = np.zeros((2, len(shared)), int), np.zeros((2, len(shared)))
        for side, (rows, own) in enumerate(zip(sides, keys, strict=True)):
            count[side, shared.searchsorted(own)], log_dice[side, shared.searchsorted(own)] = rows.seen, rows.log_dice
        (_, relation, collocate), lead = unpack(shared), log_dice[1] - log_dice[0]
        best = _by_relation(relation, count.sum(axis=0), log_dice.max(axis=0), limit).values()
        at = np.concatenate([np.zeros(0, int), *(own[np.argsort(lead[own], kind="stable")] for own in best)])
        scores = np.where(count[:, at] > 0, log_dice[:, at].round(_DECIMALS).astype(object), np.array(None))
        found = zip(
            relation[at].tolist(), words.at(collocate[at]), *count[:, at].tolist(), *scores.tolist(), strict=True
        )
        contrasts = [
            Contrast(relation_name(number), *_shown(name), count_a, count_b, dice_a, dice_b, name[0] == "p")
            for number, name, count_a, count_b, dice_a, dice_b in found
        ]
        (first, letter), (second, _) = (_shown(words[word]) for word in pairs[0])
        return SketchDifference(first, second, letter, self.name, tuple(contrasts))


def _shown(headword: str) -> tuple[str, str]:
    """Give a word and its part of speech."""
    return headword[2:], _SHOWN_POS.get(headword[0], headword[0])


def _by_relation(relation: Array, seen: Array, log_dice: Array, limit: int) -> dict[int, Array]:
    """Give the best rows of each relation, the commonest relation first. What was seen only once comes last."""
    order, totals = np.lexsort((-log_dice, seen == 1, relation)), np.bincount(relation, seen)
    starts = starts_of(np.bincount(relation)).tolist()
    numbers = np.argsort(-totals, kind="stable")[: np.count_nonzero(totals)].tolist()
    return {number: order[starts[number] : starts[number + 1]][:limit] for number in numbers}
