"""Finding synsets by the words of their definitions."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from kg.errors import InvalidInput
from kg.lexicon import words
from kg.lexicon.languages import ENGLISH
from kg.lexicon.morphology import SUFFIXES
from kg.lexicon.phrases import FUNCTION_WORDS
from kg.lexicon.wordnet import WordNet
from kg.lexicon.wordnets import Translated
from kg.snapshot import Arrays

_WORD = re.compile(r"[^\W_]+")
_ASCII = re.compile(r"[a-z0-9]+")


def forms_of(wordnet: WordNet, word: str) -> set[str]:
    """Give a word, its lemmas, and what the suffix rules of nouns and verbs would lead back to them."""
    forms = {word}
    for match in wordnet.closest_matches(word) if word not in FUNCTION_WORDS else ():
        forms.add(match.lemma)
        rules = SUFFIXES[match.pos] if wordnet.language == ENGLISH and match.pos in "nv" else ()
        forms.update(match.lemma.removesuffix(base) + ending for ending, base in rules if match.lemma.endswith(base))
    return forms


def _in_a_row(*places: set[str]) -> re.Pattern[str]:
    """Match consecutive whole words, each in any of its forms."""
    choices = (f"({'|'.join(map(re.escape, sorted(forms)))})" for forms in places)
    return re.compile(r"\b" + r"\W+".join(choices) + r"\b", re.IGNORECASE)


class Wanted:
    """The words of a search. Function words count only in the phrase, unless there are no others."""

    def __init__(self, wordnet: WordNet, text: str) -> None:
        if not (typed := _WORD.findall(words.normalize(text))):
            raise InvalidInput("give at least one word to look for")
        every = {word: forms_of(wordnet, word) for word in typed}
        self.words = [word for word in every if word not in FUNCTION_WORDS] or list(every)
        forms = [every[word] for word in sorted(self.words, key=len, reverse=True)]
        self.each = list(map(_in_a_row, forms))
        self.any = _in_a_row(set().union(*forms))
        self.phrase = _in_a_row(*(every[word] for word in typed))
        # The longest word is likely the rarest. Bytes fold only ASCII's case, so other letters are left out.
        pieces = {max(_ASCII.findall(form), key=len, default="") for form in forms[0]}
        self.needles = [own.encode() for own in pieces if not any(own.startswith(other) for other in pieces - {own})]


class _StoredText:
    """A table's rows as stored. MessagePack keeps text as it is, so only rows that hold a needle need decoding."""

    def __init__(self, part: Arrays, table: str) -> None:
        self._text = part.array(f"{table}.values.bytes").tobytes().lower()
        self._starts = part.array(f"{table}.values.starts").data

    def rows_with(self, needles: list[bytes]) -> Iterator[int]:
        for needle in needles:
            at = 0
            while 0 <= (at := self._text.find(needle, at)) < len(self._text):
                yield (row := bisect_right(self._starts, at) - 1)
                at = self._starts[row + 1]


class Definitions:
    def __init__(self, wordnet: WordNet) -> None:
        self._wordnet = wordnet
        self._stored = _StoredText(wordnet.words_part, "wordings" if isinstance(wordnet, Translated) else "synsets")

    def search(self, wanted: Wanted, pos: str | None) -> list[int]:
        """List the synsets whose definitions have every word: those with them as a phrase first, then the shortest."""
        letters, names = words.parts_of_speech(pos).replace("a", "as"), self._wordnet.synsets.keys
        ranked = [
            (not wanted.phrase.search(definition), len(definition), synset)
            for synset, definition in map(self._definition, set(self._stored.rows_with(wanted.needles)))
            if synset is not None and all(pattern.search(definition) for pattern in wanted.each)
        ]
        return [synset for _, _, synset in sorted(ranked) if names[synset].rsplit(".", 2)[1] in letters]

    def _definition(self, row: int) -> tuple[int | None, str]:
        wordnet = self._wordnet
        if isinstance(wordnet, Translated):
            return wordnet.synsets.keys.find(wordnet.wordings.keys[row]), wordnet.wordings.at(row)[2]
        return row, wordnet.synsets.at(row).definition
