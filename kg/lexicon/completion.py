"""What someone may be on the way to typing."""

from collections.abc import Iterable, Iterator

import numpy as np

from kg.arrays import Array
from kg.lexicon.wordnet import WordNet
from kg.records import Record
from kg.snapshot import Strings
from kg.spelling import near

WORD, BASE_FORM, SPELLING, SYNSET = "word", "base form", "spelling", "synset"
_SHORTEST_TO_RESPELL = 4


class Completion(Record, frozen=True):
    """`kind` is word, base form, spelling, synset, frameset, class, frame or group."""

    text: str
    kind: str


def shortest(names: Strings, prefix: str, limit: int) -> list[str]:
    rows = names.starting_with(prefix)
    lengths = np.diff(names.starts[rows.start : rows.stop + 1])
    return [names[rows.start + row] for row in np.argsort(lengths, kind="stable")[:limit].tolist()]


def commonest(names: Strings, frequencies: Array, prefix: str, limit: int) -> Iterator[tuple[str, float]]:
    rows = names.starting_with(prefix)
    own = frequencies[rows.start : rows.stop].astype(float)
    return ((names[rows.start + row], own[row]) for row in np.argsort(-own, kind="stable")[:limit].tolist())


def word_completions(wordnet: WordNet, form: str, common: Iterable[str], limit: int) -> Iterator[Completion]:
    """Yield the word itself and what it inflects, then `common` words, then the shortest of the rest."""
    lemmas = wordnet.entries.keys
    for match in sorted(wordnet.matches(form), key=lambda match: match.inflected):
        yield Completion(match.lemma, BASE_FORM if match.inflected else WORD)
    yield from (Completion(word, WORD) for word in common if lemmas.find(word) is not None)
    yield from (Completion(word, WORD) for word in shortest(lemmas, form, limit))


def respelt(wordnet: WordNet, form: str, limit: int) -> list[Completion]:
    """Trust the first letter, which few typos change, so as to answer between two keystrokes."""
    if len(form) < _SHORTEST_TO_RESPELL:
        return []
    rows = wordnet.entries.keys.starting_with(form[0])
    return [Completion(word, SPELLING) for word in near(form, wordnet.entries.keys.all[rows.start : rows.stop], limit)]
