"""Dekang Lin's published thesaurus, from simA.lsp, simN.lsp and simV.lsp.

An entry is `(word (desc 5728.99) (sims`, then a word and a score to a line, then `))`.
"""

import re
from functools import cache
from typing import NamedTuple

import numpy as np

from kg.arrays import Array, starts_of
from kg.errors import InvalidInput
from kg.lexicon.words import normalize
from kg.progress import progress
from kg.thesaurus.lists import headword

from .corpus.parsed import Interner
from .loader import Job, Loader
from .writing.neighbours import SCORED, write_lists

IN_GRAPH = 5
_HEAD = re.compile(r"\s*\((.+) \(desc ([\d.e+-]+)\) \(sims\n")


class _Entry(NamedTuple):
    """`size` is the information in the word's description, which grows with its frequency."""

    is_lower_case: bool
    size: float
    neighbours: Array
    scores: Array


def load(job: Job) -> None:
    words, entries = Interner(), dict[str, _Entry]()
    with progress("Reading Lin's thesaurus", len(SCORED), "files") as advance:
        for pos in SCORED:
            entries |= _read(job, pos, words)
            advance(1)
    headwords = sorted(words.ids)
    row_of = np.argsort(words(headwords)).astype(np.int32)
    empty = _Entry(False, 0.0, np.zeros(0, np.int32), np.zeros(0, np.float32))
    lists = [entries.get(word, empty) for word in headwords]
    arrays = {
        "frequencies": np.array([entry.size for entry in lists], np.int64) + 1,
        "starts": starts_of([len(entry.scores) for entry in lists]),
        "neighbours": row_of[np.concatenate([entry.neighbours for entry in lists])],
        "scores": np.concatenate([entry.scores for entry in lists]),
    }
    write_lists(job, headwords, arrays, IN_GRAPH, only_wordnets=True)


def _read(job: Job, pos: str, words: Interner) -> dict[str, _Entry]:
    """Spellings that differ in case are one word here: the entry in lower case, or else the fullest, speaks for it."""

    @cache
    def number(written: str) -> int:
        lemma = normalize(written.strip('"'))
        return words.ids[headword(lemma, pos)] if lemma and "@" not in lemma else -1  # @ stands for any digit

    folder, file, entries = job.data["lin_thesaurus"], f"sim{pos.upper()}.lsp", dict[str, _Entry]()
    text, at = folder.text(file, "latin-1").replace("\r", ""), 0
    while head := _HEAD.match(text, at):
        end = text.find("\n))", head.end() - 1)
        fields = text[head.end() : end].replace("\n", "\t").split("\t") if end >= head.end() else []
        try:
            scores = np.array(fields[1::2], np.float32)
        except ValueError:
            break
        if end < 0 or len(fields) % 2:
            break
        at, own = end + 3, number(head[1])
        if own < 0:
            job.out.counts["patterns of digits left out"] += 1
            continue
        neighbours = np.fromiter(map(number, fields[::2]), np.int32)
        first = np.sort(np.unique(neighbours, return_index=True)[1])
        first = first[(neighbours[first] >= 0) & (neighbours[first] != own)]
        entry = _Entry(head[1].islower(), float(head[2]), neighbours[first], scores[first])
        name = headword(normalize(head[1].strip('"')), pos)
        if name not in entries or entry[:2] > entries[name][:2]:
            entries[name] = entry
    if text[at:].strip():
        line = text.count("\n", 0, at) + 2 - (at == 0)
        raise InvalidInput(f"{folder.place(file)}, line {line}: this entry is malformed")
    return entries


LOADER = Loader(
    name="lin",
    kind="thesaurus",
    title="Dekang Lin's dependency-based thesaurus",
    version="1",
    licence="Distributed by NLTK with Dekang Lin's permission",
    homepage="https://www.nltk.org/nltk_data/",
    load=load,
    datasets=("lin_thesaurus",),
    needs=("wordnet-3.0",),
)
