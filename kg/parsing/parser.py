"""Bringing raw text, a spaCy Doc or ready tokens to one parsed form."""

import re
import threading
from collections.abc import Sequence
from itertools import accumulate
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from kg.parsing.given import Given, are_sentences, given_sentences
from kg.parsing.pipeline import STRAIGHT, Pipeline
from kg.parsing.tokens import Column, Tokens

if TYPE_CHECKING:
    from spacy.tokens import Doc

MODEL_FOLDER = "model"
_ENTITIES = {"PERSON": "person", "ORG": "group", "GPE": "location", "LOC": "location", "FAC": "location"}
# A paragraph, or as many of its sentences or words as the parser handles well.
_PIECE = re.compile(
    r"\S(?:(?:(?!\n\s*\n).){0,5000}(?=\n\s*\n|\Z)|.{0,5000}[.?!](?=\s)|.{0,5000}(?=\s)|.{0,5000})", re.DOTALL
)
_UNFIT = re.compile("[\\s\ufeff\ud800-\udfff]")
_CLITICS = ("n't", "'ll", "'ve", "'re", "'m", "'d")
_LONGEST_SENTENCE = 1000
_LIST_MARK = re.compile(r"^[ \t]*(?:[-*\u2022]|\d{1,2}[.)])(?=[ \t])", re.MULTILINE)


class Prepared(NamedTuple):
    """Where the caller gave tokens, `given` has each with the range of our tokens that it became."""

    text: str
    tokens: Tokens
    given: list[tuple[Given, int, int]] | None = None


class TextParser(Pipeline):
    def __init__(self, model: str, with_entities: bool = True) -> None:
        super().__init__(model, exclude=("senter",) if with_entities else ("senter", "ner"))
        self._skipped = [*self._by_type, *(name for name in self._nlp.pipe_names if name == "ner")]
        self._lock = threading.Lock()

    def prepare(self, text: Any) -> Prepared:
        text = " ".join(text) if are_sentences(text) else text
        with self._lock:  # spaCy's pipelines keep state between their steps
            if isinstance(text, str):
                return Prepared(text, self._from_text(text))
            if hasattr(text, "as_doc") or hasattr(text, "has_annotation"):
                doc = text.as_doc() if hasattr(text, "as_doc") else text
                is_parsed = doc.has_annotation("DEP") and doc.has_annotation("TAG") and not _needs_cleaning(doc)
                whole = _text_of(doc)
                return Prepared(whole, self._tokens([doc]) if is_parsed else self._from_text(whole))
            return self._from_given(given_sentences(text))

    def _from_text(self, text: str) -> Tokens:
        # Each item of a list is a paragraph. Every replacement keeps the offsets.
        pieces = list(_PIECE.finditer(_LIST_MARK.sub(lambda mark: "\n" * len(mark[0]), text.translate(STRAIGHT))))
        docs = (self._nlp.make_doc(_UNFIT.sub(" ", piece[0])) for piece in pieces)
        # Runs of spaces would be tokens of their own, which the parser was not trained on.
        kept = [[token for token in doc if not token.is_space] for doc in docs]
        tokens = self._tokens(self._parsed([_in_usual_case([token.text for token in own]) for own in kept], False))
        spans = [(p.start() + t.idx, len(t)) for p, own in zip(pieces, kept, strict=True) for t in own]
        start, length = np.array(spans, np.int64).reshape(-1, 2).T
        return tokens._replace(start=start, end=start + length)

    def _from_given(self, sentences: list[list[Given]]) -> Prepared:
        words = [
            [token.word.replace("_", " ").split() or [token.word.strip() or "_"] for token in own] for own in sentences
        ]
        tokens = self.from_sentences([[word for token in own for word in token] for own in words])
        ends = list(accumulate(len(token) for own in words for token in own))
        given = list(zip((token for own in sentences for token in own), [0, *ends], ends, strict=False))
        return Prepared(" ".join(word for own in words for token in own for word in token), tokens, given)

    def from_sentences(self, sentences: Sequence[Sequence[str]]) -> Tokens:
        """Parse sentences of words. Offsets are those in all the words with a space between."""
        pieces = [own[i : i + _LONGEST_SENTENCE] for own in sentences for i in range(0, len(own), _LONGEST_SENTENCE)]
        tokens = self._tokens(self._parsed(pieces, True))
        length = np.array([len(word) for own in sentences for word in own], np.int64)
        end = np.cumsum(length + 1) - 1
        return tokens._replace(start=end - length, end=end)

    def _parsed(self, pieces: Sequence[Sequence[str]], keep_whole: bool) -> list["Doc"]:
        from spacy.tokens import Doc

        def doc(words: Sequence[str]) -> "Doc":
            starts: Any = [True] + [False] * (len(words) - 1) if keep_whole else None
            return Doc(
                self._nlp.vocab, [_UNFIT.sub("?", word).translate(STRAIGHT) for word in words], sent_starts=starts
            )

        docs = list(self._nlp.pipe(map(doc, filter(None, pieces)), disable=self._skipped, batch_size=128))
        if "ner" in self._skipped:  # only names get an entity's class as a feature
            names = [self._nlp.vocab.strings.add(tag) for tag in ("NNP", "NNPS")]
            with_names = [own for own in docs if np.isin(own.to_array("TAG"), np.array(names, np.uint64)).any()]
            list(self._nlp.get_pipe("ner").pipe(with_names, batch_size=128))  # type: ignore[attr-defined]
        return docs

    def _tokens(self, docs: Sequence["Doc"]) -> Tokens:
        fields: Any = ["LOWER", "TAG", "DEP", "ENT_TYPE", "HEAD", "SENT_START", "IDX", "LENGTH", "IS_SPACE", "LEMMA"]
        tables = [doc.to_array(fields).reshape(-1, len(fields)) for doc in docs]
        for table in tables:
            table[:1, 5] = 1
        rows = np.concatenate([np.zeros((0, len(fields)), np.uint64), *tables])
        kept, places = rows[:, 8] == 0, np.arange(len(rows))
        head = rows[:, 4].astype(np.int64) + places
        head, sentence = (np.cumsum(kept) - 1)[np.where(kept[head], head, places)], np.cumsum(rows[:, 5] == 1) - 1
        rows, strings = rows[kept], (docs[0] if docs else self._nlp).vocab.strings

        def column(field: int) -> Column:
            values, ids = np.unique(rows[:, field], return_inverse=True)
            return Column(ids, [strings[value] for value in values.tolist()])

        word, tag, label, entity = map(column, range(4))
        if rows[:, 9].all():  # the caller's own pipeline has lemmatized
            lemma = column(9)
            lemma.names = [name.lower() for name in lemma.names]
        else:
            types, type_of = np.unique(word.ids * len(tag.names) + tag.ids, return_inverse=True)
            pairs = [(word.names[pair // len(tag.names)], tag.names[pair % len(tag.names)]) for pair in types.tolist()]
            lemma = Column(type_of, self.lemmatize(pairs))
        entity.names, start = [_ENTITIES.get(name, "") for name in entity.names], rows[:, 6].astype(np.int64)
        sentence = np.unique(sentence[kept], return_inverse=True)[1]
        return Tokens(word, lemma, tag, label, entity, head[kept], sentence, start, start + rows[:, 7].astype(np.int64))


def _in_usual_case(words: list[str]) -> list[str]:
    """The tagger would take every word of a headline for a name."""
    long = [word for word in words if len(word) > 3 and word.isalpha()]
    is_titled = len(long) >= 5 and "," not in words and all(word[0].isupper() for word in long)
    if is_titled or (len(long) >= 2 and not any(map(str.islower, "".join(words)))):
        return [words[0].capitalize(), *(word if word == "I" else word.lower() for word in words[1:])]
    return words


def _needs_cleaning(doc: "Doc") -> bool:
    """spaCy's own parse goes wrong at a line break within a sentence, and at a curly *n't*."""
    space, punctuation, word = doc.to_array(["IS_SPACE", "IS_PUNCT", "LOWER"]).reshape(-1, 3).T
    clitics = np.array([doc.vocab.strings[own.replace("'", "\u2019")] for own in _CLITICS], np.uint64)
    return bool((space[1:-1] > punctuation[:-2]).any() or np.isin(word, clitics).any())


def _text_of(doc: "Doc") -> str:
    """Give `doc.text`, which would make an object of each token."""
    rows: Any = doc.to_array(["ORTH", "SPACY"]).reshape(-1, 2)
    values, ids = np.unique(rows[:, 0], return_inverse=True)
    words = [doc.vocab.strings[value] for value in values.tolist()]
    return "".join(np.array([words, [f"{word} " for word in words]], object)[rows[:, 1], ids].tolist())
