from math import log

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import sparse

import kg
from kg.thesaurus import lin


def test_neighbours_share_a_topic(kb):
    found = kb.neighbours("Doctors", limit=2)
    assert {neighbour.word for neighbour in found} == {"nurse", "teacher"}
    assert [(n.rank, n.thesaurus, n.pos) for n in found] == [(1, "english", "n"), (2, "english", "n")]
    assert kb.neighbours("chase", "v")[0].word == "bite"
    assert kb.neighbours("wild", "a")[0].word == "furry"


def test_unknown_things(kb):
    assert kb.neighbours("xyzzy") == kb.neighbours("doctor", "v") == []
    with pytest.raises(kg.NotFound, match="english"):
        kb.neighbours("doctor", thesaurus="roget")


@pytest.mark.parametrize("word", ["doctor", "wombat", "bite"])
def test_the_graph_equals_the_arrays(kb, word):
    rows = [(row["neighbour"], row["score"], row["rank"]) for row in kb.query("neighbours", word=word)]
    assert rows == [(n.word, n.score, n.rank) for n in kb.neighbours(word)] != []


def test_mutual_information_is_per_relation():
    word, relation, collocate, count = np.array([[0, 0, 0, 4], [0, 0, 1, 1], [1, 0, 1, 5], [0, 1, 0, 7]]).T
    expected = [log(4 * 10 / (5 * 4)), log(1 * 10 / (5 * 6)), log(5 * 10 / (5 * 6)), 0]
    assert lin.mutual_information(word, relation, collocate, count) == pytest.approx(expected)


@given(
    arrays(np.float64, st.tuples(st.integers(0, 70), st.integers(1, 8)), elements=st.sampled_from([0, 0, 0.5, 1, 3])),
    st.integers(1, 6),
    st.sampled_from([0.0, 0.4]),
)
def test_ranking_equals_brute_force(weights, top, threshold):
    ranking = lin.rank_neighbours(sparse.csr_array(weights), top, threshold, cores=2)
    for word, own in enumerate(weights):
        scores = [(own + other)[own * other > 0].sum() / (own.sum() + other.sum() or 1) for other in weights]
        best = sorted((i for i, s in enumerate(scores) if i != word and s > threshold), key=lambda i: -scores[i])[:top]
        assert ranking.neighbours[word, : ranking.lengths[word]].tolist() == best
        assert ranking.scores[word, : len(best)] == pytest.approx([scores[i] for i in best])
