"""Parsing with spaCy, into arrays."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kg.snapshot.tables import Array


class Parsed(NamedTuple):
    """One item for each token. `head` indexes tokens; the other three index `strings`."""

    strings: list[str]
    lemma: Array
    tag: Array
    label: Array
    head: Array


class Parser:
    def __init__(self, model: Path) -> None:
        import spacy
        from thinc.api import NumpyOps

        self._nlp = spacy.load(model, exclude=["ner", "senter"])
        # These two depend on little but a word and its tag, so they run once for each such pair.
        self._by_type = [name for name in ("attribute_ruler", "lemmatizer") if name in self._nlp.pipe_names]
        self._lemmas: dict[tuple[int, int], str] = {}
        # NumPy's BLAS multiplies these small matrices about twice as fast as thinc's own.
        ops = NumpyOps(use_blis=False)
        for _, component in self._nlp.pipeline:
            if hasattr(model_of := getattr(component, "model", None), "walk"):
                for layer in model_of.walk():  # type: ignore[union-attr]
                    layer.ops = ops

    def parse(self, texts: Sequence[str]) -> Parsed:
        docs = self._nlp.pipe(texts, disable=self._by_type, batch_size=128)
        rows = np.concatenate([doc.to_array(["LOWER", "TAG", "DEP", "HEAD"]).reshape(-1, 4) for doc in docs])
        types, type_of = np.unique(rows[:, :2], axis=0, return_inverse=True)
        labels, label_of = np.unique(rows[:, 2], return_inverse=True)
        name = self._nlp.vocab.strings
        ids: dict[str, int] = {}

        def numbered(strings: Sequence[str]) -> Array:
            return np.array([ids.setdefault(text, len(ids)) for text in strings], dtype=np.int32)

        lemma = numbered(self._lemmatize([(word, tag) for word, tag in types.tolist()]))[type_of]
        tag = numbered([name[tag] for tag in types[:, 1].tolist()])[type_of]
        label = numbered([name[label] for label in labels.tolist()])[label_of]
        return Parsed(list(ids), lemma, tag, label, rows[:, 3].astype(np.int64) + np.arange(len(rows)))

    def _lemmatize(self, types: list[tuple[int, int]]) -> list[str]:
        from spacy.tokens import Doc

        name = self._nlp.vocab.strings
        if new := [pair for pair in types if pair not in self._lemmas]:
            # A full stop after each word keeps rules over two tokens from firing.
            words = [text for word, _ in new for text in (name[word], ".")]
            doc = Doc(
                self._nlp.vocab,
                words=words,
                tags=[text for _, tag in new for text in (name[tag], ".")],
                heads=list(range(len(words))),
                deps=["ROOT"] * len(words),
            )
            for component in self._by_type:
                doc = self._nlp.get_pipe(component)(doc)
            self._lemmas.update((pair, (doc[2 * i].lemma_ or words[2 * i]).lower()) for i, pair in enumerate(new))
        return [self._lemmas[pair] for pair in types]
