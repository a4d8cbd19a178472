"""Parsing and lemmatizing with spaCy."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from .parsed import Interner, Parsed

_UNINFLECTED = frozenset({"NN", "NNP", "JJ", "VB", "CD", "SYM"})


class Parser:
    def __init__(self, model: str) -> None:
        import spacy
        from thinc.api import NumpyOps

        self._nlp = spacy.load(model, exclude=["ner", "senter"])
        # These two depend on little but a word and its tag, so they run once for each such pair.
        self._by_type = [name for name in ("attribute_ruler", "lemmatizer") if name in self._nlp.pipe_names]
        self._lemmas: dict[tuple[str, str], str] = {}
        lookups = getattr(dict(self._nlp.pipeline).get("lemmatizer"), "lookups", None)
        if lookups and lookups.has_table("lemma_index"):  # spaCy would search these lists from end to end
            index = lookups.get_table("lemma_index")
            index.update({pos: frozenset(words) for pos, words in index.items()})
        # NumPy's BLAS multiplies these small matrices about twice as fast as thinc's own.
        ops = NumpyOps(use_blis=False)
        for _, component in self._nlp.pipeline:
            if hasattr(model_of := getattr(component, "model", None), "walk"):
                for layer in model_of.walk():  # type: ignore[union-attr]
                    layer.ops = ops

    def parse(self, texts: Sequence[str], strings: Interner) -> Parsed:
        tables, sentences = [], []
        for text, doc in zip(texts, self._nlp.pipe(texts, disable=self._by_type, batch_size=64), strict=True):
            table = doc.to_array(["LOWER", "TAG", "DEP", "HEAD", "SENT_START", "IDX"]).reshape(-1, 6)
            table[:1, 4] = 1
            tables.append(table)
            sentences += [text[start:end] for start, end in pairwise([*table[table[:, 4] == 1, 5].tolist(), None])]
        rows, name = np.concatenate(tables), self._nlp.vocab.strings
        (words, word_of), (tags, tag_of), (labels, label_of) = (
            np.unique(rows[:, i], return_inverse=True) for i in range(3)
        )
        forms, tag_names = [name[word] for word in words.tolist()], [name[tag] for tag in tags.tolist()]
        types, type_of = np.unique(word_of * len(tags) + tag_of, return_inverse=True)
        lemmas = self.lemmatize([(forms[pair // len(tags)], tag_names[pair % len(tags)]) for pair in types.tolist()])
        return Parsed(
            strings(lemmas)[type_of],
            strings(tag_names)[tag_of],
            strings(name[label] for label in labels.tolist())[label_of],
            rows[:, 3].astype(np.int64) + np.arange(len(rows)),
            np.cumsum(rows[:, 4] == 1) - 1,
            sentences,
        )

    def lemmatize(self, types: Sequence[tuple[str, str]]) -> list[str]:
        """Give the lemma of each pair of a word in lower case and its Penn tag."""
        from spacy.tokens import Doc

        new = [
            pair
            for pair in dict.fromkeys(types)
            if pair[1] not in _UNINFLECTED and pair not in self._lemmas and all(pair)
        ]
        if new:
            # A word that no rule names, after each, keeps the rules over two tokens from firing.
            words = [text for word, _ in new for text in (word, "|")]
            doc = Doc(
                self._nlp.vocab,
                words=words,
                tags=[text for _, tag in new for text in (tag, "SYM")],
                heads=list(range(len(words))),
                deps=["ROOT"] * len(words),
            )
            for component in self._by_type:
                doc = self._nlp.get_pipe(component)(doc)
            self._lemmas.update((pair, (doc[2 * i].lemma_ or pair[0]).lower()) for i, pair in enumerate(new))
        return [self._lemmas.get(pair, pair[0]) for pair in types]
