"""Scoring a corpus's nouns, verbs and adjectives apart, and writing their neighbours."""

from bisect import bisect_left

import numpy as np
from scipy import sparse

from kg.progress import progress
from kg.snapshot.tables import Array, pack_strings, starts_of
from kg.thesaurus import lin
from kg.thesaurus.neighbours import Thesaurus

from ..loader import Job
from ..terms import KG, A, double, integer
from .counts import Counts, tally
from .relations import AND_OR

SCORED = "anv"
LEAST_FREQUENCY = 10
THRESHOLD = 0.01
STORED = 200
IN_GRAPH = 20


def inverse_of(relation: str) -> str:
    return relation.replace("pp_", "pp_obj_", 1) if relation.startswith("pp_") else f"{relation}_of"


def contexts(counts: Counts) -> tuple[Array, Array]:
    """See each triple from both ends, as rows of word, relation and collocate. Inverses follow the relations."""
    relation, head, dependent = counts.triples.T
    symmetric = np.array([name == AND_OR for name in counts.relations], dtype=bool)[relation]
    inverse = np.where(symmetric, relation, relation + len(counts.relations))
    rows = np.concatenate([np.column_stack([head, relation, dependent]), np.column_stack([dependent, inverse, head])])
    return tally(rows, np.tile(counts.counts, 2))


def weigh(counts: Counts, chosen: Array) -> tuple["sparse.csr_array[np.float64]", Array]:
    """Give the chosen words' weights by context, and each context's relation and collocate."""
    rows, count = contexts(counts)
    word, relation, collocate = rows.T
    pos = np.array([ord(name[0]) for name in counts.words], dtype=np.int64)[word]
    # Each part of speech has its own statistics, as if it had its own relations.
    information = lin.mutual_information(word, lin.group_ids(pos, relation), collocate, count)
    kept = chosen[word] & (information > 0)
    context = lin.group_ids(relation[kept], collocate[kept])
    named = np.zeros((int(context.max(initial=-1)) + 1, 2), np.int32)
    named[context] = rows[kept, 1:]
    row = (np.cumsum(chosen) - 1)[word[kept]]
    return sparse.csr_array((information[kept], (row, context)), shape=(int(chosen.sum()), len(named))), named


def rank(headwords: list[str], weights: "sparse.csr_array[np.float64]", cores: int) -> dict[str, Array]:
    lengths, neighbours, scores = [], [], []
    with progress("Scoring neighbours", len(headwords), "words") as advance:
        for letter in SCORED:  # in the order of the headwords
            first, end = bisect_left(headwords, f"{letter} "), bisect_left(headwords, f"{letter}!")
            ranking = lin.rank_neighbours(weights[first:end], STORED, THRESHOLD, cores)
            filled = np.arange(STORED) < ranking.lengths[:, None]
            lengths.append(ranking.lengths)
            neighbours.append(ranking.neighbours[filled] + first)
            scores.append(ranking.scores[filled])
            advance(end - first)
    starts = starts_of(np.concatenate(lengths))
    return {"starts": starts, "neighbours": np.concatenate(neighbours), "scores": np.concatenate(scores)}


def write_thesaurus(counts: Counts, job: Job) -> None:
    out = job.out
    chosen = np.array([word[0] in SCORED for word in counts.words], bool) & (counts.frequencies >= LEAST_FREQUENCY)
    headwords = [counts.words[word] for word in np.flatnonzero(chosen)]
    weights, named = weigh(counts, chosen)
    out.save_arrays(rank(headwords, weights, job.settings.worker_count))
    out.save_arrays({"frequencies": counts.frequencies[chosen], "contexts": named})
    out.save_arrays(pack_strings("headwords", headwords) | pack_strings("words", counts.words))
    out.save_arrays(pack_strings("relations", [*counts.relations, *map(inverse_of, counts.relations)]))
    vectors = {
        "starts": weights.indptr,
        "contexts": weights.indices.astype(np.int32),
        "weights": weights.data.astype("f4"),
    }
    out.save_arrays(vectors, prefix="vectors.")
    write_neighbours(Thesaurus(out.saved()), job)


def write_neighbours(thesaurus: Thesaurus, job: Job) -> None:
    """Put the top of each list in the graph."""
    out, source = job.out, job.out.source_node()
    out.add(source, (A, KG.Thesaurus))
    for row, name in enumerate(thesaurus.headwords.all):
        pos, _, lemma = name.partition(" ")
        entry = job.entries.node(lemma, pos)
        out.add_frequency(entry, int(thesaurus.frequencies[row]))
        for neighbour in thesaurus.ranked(row, IN_GRAPH):
            node = out.node(f"{lemma.replace(' ', '_')}-{pos}-{neighbour.rank}")
            out.add(entry, (KG.neighbour, node))
            out.add(
                node,
                (KG.word, job.entries.node(neighbour.word, pos)),
                (KG.score, double(neighbour.score)),
                (KG.rank, integer(neighbour.rank)),
                (KG.thesaurus, source),
            )
    out.counts.update(headwords=len(thesaurus.headwords), neighbours=len(thesaurus.neighbours))
