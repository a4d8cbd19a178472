"""Scoring a corpus's nouns, verbs and adjectives apart, and writing their neighbours."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from kg.progress import progress
from kg.snapshot.tables import Array, pack_strings, starts_of
from kg.thesaurus import lin
from kg.thesaurus.neighbours import DECIMALS

from ..loader import Job
from ..terms import KG, A, double, integer
from .counts import Counts, tally
from .relations import AND_OR

SCORED = "anv"
LEAST_FREQUENCY = 10
THRESHOLD = 0.01
STORED = 200
IN_GRAPH = 20


class Lists(NamedTuple):
    """The arrays that `Thesaurus` reads."""

    headwords: list[str]
    frequencies: Array
    starts: Array
    neighbours: Array
    scores: Array


def contexts(counts: Counts) -> tuple[Array, Array]:
    """See each triple from both ends, as rows of word, relation and collocate. Inverses follow the relations."""
    relation, head, dependent = counts.triples.T
    symmetric = np.array([name == AND_OR for name in counts.relations], dtype=bool)[relation]
    inverse = np.where(symmetric, relation, relation + len(counts.relations))
    rows = np.concatenate([np.column_stack([head, relation, dependent]), np.column_stack([dependent, inverse, head])])
    return tally(rows, np.tile(counts.counts, 2))


def score(counts: Counts, cores: int) -> Lists:
    rows, count = contexts(counts)
    pos = np.array([word[0] for word in counts.words], dtype="U1")
    chosen = np.isin(pos, list(SCORED)) & (counts.frequencies >= LEAST_FREQUENCY)
    lengths, neighbours, scores = [], [], []
    first = 0
    with progress("Scoring neighbours", int(chosen.sum()), "words") as advance:
        for letter in SCORED:  # in the order of the headwords
            members = chosen & (pos == letter)
            own = pos[rows[:, 0]] == letter
            ranking = lin.rank_neighbours(_weights(rows[own], count[own], members), STORED, THRESHOLD, cores)
            filled = np.arange(STORED) < ranking.lengths[:, None]
            lengths.append(ranking.lengths)
            neighbours.append(ranking.neighbours[filled] + first)
            scores.append(ranking.scores[filled])
            first += len(ranking.lengths)
            advance(len(ranking.lengths))
    headwords = [counts.words[word] for word in np.flatnonzero(chosen)]
    starts = starts_of(np.concatenate(lengths))
    return Lists(headwords, counts.frequencies[chosen], starts, np.concatenate(neighbours), np.concatenate(scores))


def _weights(rows: Array, count: Array, members: Array) -> "sparse.csr_array[np.float64]":
    word, relation, collocate = rows.T
    information = lin.mutual_information(word, relation, collocate, count)
    context = lin.group_ids(relation, collocate)
    kept = members[word] & (information > 0)
    shape = int(members.sum()), int(context.max(initial=0)) + 1
    return sparse.csr_array((information[kept], ((np.cumsum(members) - 1)[word[kept]], context[kept])), shape=shape)


def write(lists: Lists, job: Job) -> None:
    out = job.out
    arrays = lists._asdict()
    out.save_arrays(pack_strings("headwords", arrays.pop("headwords")) | arrays)
    thesaurus = out.source_node()
    out.add(thesaurus, (A, KG.Thesaurus))
    words = [(word[2:], word[0]) for word in lists.headwords]
    entries = [job.entries.node(*word) for word in words]
    for row, (lemma, pos) in enumerate(words):
        out.add_frequency(entries[row], int(lists.frequencies[row]))
        top = slice(lists.starts[row], min(lists.starts[row + 1], lists.starts[row] + IN_GRAPH))
        pairs = zip(lists.neighbours[top].tolist(), lists.scores[top].tolist(), strict=True)
        for rank, (other, similarity) in enumerate(pairs, 1):
            node = out.node(f"{lemma.replace(' ', '_')}-{pos}-{rank}")
            out.add(entries[row], (KG.neighbour, node))
            out.add(
                node,
                (KG.word, entries[other]),
                (KG.score, double(round(similarity, DECIMALS))),
                (KG.rank, integer(rank)),
                (KG.thesaurus, thesaurus),
            )
    out.counts.update(headwords=len(words), neighbours=len(lists.neighbours))
