"""Comparing a synset with NLTK's reading of the same files."""

from kg.lexicon.relations import NLTK_NAMES

SYNSET_METHODS = {f"{alias}s": name for alias, name in NLTK_NAMES.items() if name != "derivation"} | {
    f"{name}s": name
    for name in ("hypernym", "instance_hypernym", "hyponym", "instance_hyponym", "attribute", "verb_group")
}
SYNSET_METHODS["causes"] = "causes"
LEMMA_METHODS = {"antonyms": "antonym", "derivationally_related_forms": "derivation", "pertainyms": "pertainym"}


def assert_same_synset(kb, theirs):
    ours = kb.synset(theirs.name())
    assert (ours.name, ours.offset, ours.pos, ours.lexfile) == (
        theirs.name(),
        theirs.offset(),
        theirs.pos(),
        theirs.lexname(),
    )
    assert [lemma.replace(" ", "_") for lemma in ours.lemmas] == theirs.lemma_names()
    for method, relation in SYNSET_METHODS.items():
        expected = sorted(synset.name() for synset in getattr(theirs, method)())
        assert sorted(synset.name for synset in kb.related(ours.name, relation)) == expected, (ours.name, relation)
    for method, relation in LEMMA_METHODS.items():
        expected = {other.synset().name() for lemma in theirs.lemmas() for other in getattr(lemma, method)()}
        assert {synset.name for synset in kb.related(ours.name, relation)} == expected, (ours.name, relation)
