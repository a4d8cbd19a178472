import numpy as np
import pytest

from kg.loaders.corpus.counts import Counts, merge
from kg.loaders.corpus.parser import Parsed
from kg.loaders.corpus.relations import count_relations


def counted(sentence):
    """Count a sentence of lemma/TAG/label/head tokens."""
    *columns, heads = zip(*(token.split("/") for token in sentence.split()), strict=True)
    strings = sorted({text for column in columns for text in column})
    ids = [np.array([strings.index(text) for text in column]) for column in columns]
    return count_relations(Parsed(strings, *ids, np.array(heads, dtype=int)))


def triples(counts):
    return {
        f"{counts.relations[r]} {counts.words[a][2:]} {counts.words[b][2:]}": count
        for (r, a, b), count in zip(counts.triples.tolist(), counts.counts.tolist(), strict=True)
    }


ACTIVE = "old/JJ/amod/1 cat/NN/nsubj/2 chase/VBD/ROOT/2 mouse/NNS/dobj/2"
PASSIVE = "mouse/NN/nsubjpass/2 be/VBD/auxpass/2 chase/VBN/ROOT/2 by/IN/agent/2 cat/NN/pobj/3"


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        (ACTIVE, {"modifier cat old", "subject chase cat", "object chase mouse"}),
        (PASSIVE, {"subject chase cat", "object chase mouse"}),
        ("eat/VB/ROOT/0 with/IN/prep/0 fork/NN/pobj/1", {"pp_with eat fork"}),
        ("give/VB/ROOT/0 up/RP/prt/0 hope/NN/dobj/0", {"object give up hope", "particle give up up"}),
        ("sky/NN/nsubj/1 be/VBZ/ROOT/1 blue/JJ/acomp/1", {"predicate sky blue", "complement be blue"}),
        ("dog/NN/ROOT/0 that/WDT/nsubj/2 bark/VBZ/relcl/0", {"subject bark dog"}),
        (
            "dog/NN/nsubj/1 bark/VBD/ROOT/1 and/CC/cc/1 run/VBD/conj/1",
            {"subject bark dog", "subject run dog", "and/or bark run"},
        ),
        (
            "eat/VB/ROOT/0 fig/NNS/dobj/0 pear/NNS/conj/1 plum/NNS/conj/2",
            {"object eat fig", "object eat pear", "object eat plum"}
            | {"and/or fig pear", "and/or pear plum", "and/or fig plum"},
        ),
        ("it/PRP/nsubj/1 cost/VBZ/ROOT/1 42/CD/dobj/1", set()),
        ("!/./ROOT/0", set()),
    ],
)
def test_relations(sentence, expected):
    assert triples(counted(sentence)) == dict.fromkeys(expected, 1)


def test_saved_shards_add_up(tmp_path):
    counted(PASSIVE).save(tmp_path / "shard")
    total = merge([counted(ACTIVE), counted("!/./ROOT/0"), Counts.load(tmp_path / "shard")])
    assert triples(total) == {"modifier cat old": 1, "subject chase cat": 2, "object chase mouse": 2}
    assert (total.tokens, total.frequencies[total.words.index("n cat")]) == (10, 2)
