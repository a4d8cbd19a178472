"""Grammatical relations from a dependency parse with spaCy's English labels (Kilgarriff 2003, section 4.1)."""

import re
from collections.abc import Iterator

import numpy as np

from kg.snapshot.tables import Array
from kg.thesaurus.neighbours import headword

from .counts import Counts, tally
from .parser import Parsed

# Penn tags by class. Names (p) and particles (t) are only ever contexts.
_CLASSES = {
    "n": ("NN", "NNS"),
    "v": ("VB", "VBD", "VBG", "VBN", "VBP", "VBZ"),
    "a": ("JJ", "JJR", "JJS"),
    "r": ("RB", "RBR", "RBS"),
    "p": ("NNP", "NNPS"),
    "t": ("RP",),
}
_WORD = re.compile(r"[^\W\d_]{2,40}(?:[-'][^\W\d_]{1,40}){0,3}")
AND_OR = "and/or"

# A relation's name, and the tokens that it runs from and to.
Links = tuple[str, Array, Array]


class _Tree:
    def __init__(self, parsed: Parsed) -> None:
        self.parsed = parsed
        self.head = parsed.head
        self._ids = {text: i for i, text in enumerate(parsed.strings)}
        classes = np.full(len(parsed.strings), " ")
        for letter, tags in _CLASSES.items():
            classes[[self._ids[tag] for tag in tags if tag in self._ids]] = letter
        self.word_class = classes[parsed.tag]
        self.is_word = np.array([_WORD.fullmatch(text) is not None for text in parsed.strings], bool)[parsed.lemma]

    def among(self, column: Array, *names: str) -> Array:
        return np.isin(column, [self._ids[name] for name in names if name in self._ids])

    def labelled(self, *labels: str) -> Array:
        return np.flatnonzero(self.among(self.parsed.label, *labels))

    def child(self, *labels: str) -> Array:
        """Give each token's last dependent with one of these labels, or -1."""
        children, tokens = np.full(len(self.head), -1), self.labelled(*labels)
        children[self.head[tokens]] = tokens
        return children


def count_relations(parsed: Parsed) -> Counts:
    tree = _Tree(parsed)
    words, word_of = _words(tree)
    first_conjunct = _first_conjuncts(tree)
    relations: dict[str, int] = {}
    rows = [np.zeros((0, 3), dtype=np.int64)]
    for name, heads, dependents in _links(tree, first_conjunct):
        if name != AND_OR:
            heads, dependents = _share_with_conjuncts(heads, dependents, first_conjunct)
        pairs = np.column_stack([word_of[heads], word_of[dependents]])
        if len(pairs := pairs[(pairs >= 0).all(axis=1)]):
            rows.append(np.column_stack([np.full(len(pairs), relations.setdefault(name, len(relations))), pairs]))
    triples = np.concatenate(rows)
    frequencies = np.bincount(word_of[word_of >= 0], minlength=len(words))
    return Counts(len(word_of), words, frequencies, list(relations), *tally(triples, np.ones(len(triples))))


def _words(tree: _Tree) -> tuple[list[str], Array]:
    """Give the headwords, and each token's place among them or -1. *Give up* is a verb of its own."""
    lemma, strings = tree.parsed.lemma, tree.parsed.strings
    tokens = np.flatnonzero(tree.is_word & (tree.word_class != " ") & ~tree.among(tree.parsed.label, "aux", "auxpass"))
    particle = tree.child("prt")[tokens]
    phrasal = (particle >= 0) & tree.is_word[particle] & (tree.word_class[tokens] == "v")
    keys = np.column_stack(
        [tree.word_class[tokens].view(np.int32), lemma[tokens], np.where(phrasal, lemma[particle], -1)]
    )
    distinct, place = np.unique(keys, axis=0, return_inverse=True)
    word_of = np.full(len(lemma), -1)
    word_of[tokens] = place
    return [
        headword(strings[base] if extra < 0 else f"{strings[base]} {strings[extra]}", chr(letter))
        for letter, base, extra in distinct.tolist()
    ], word_of


def _first_conjuncts(tree: _Tree) -> Array:
    """Give each token the first of its chain of conjuncts: *apples* for all of *apples, pears and plums*."""
    first, conjuncts = np.arange(len(tree.head)), tree.labelled("conj")
    conjuncts = conjuncts[tree.word_class[conjuncts] == tree.word_class[tree.head[conjuncts]]]
    first[conjuncts] = tree.head[conjuncts]
    while not np.array_equal(further := first[first], first):
        first = further
    return first


def _share_with_conjuncts(heads: Array, dependents: Array, first_conjunct: Array) -> tuple[Array, Array]:
    """In *eat apples and pears*, the pears are eaten too."""
    later = np.flatnonzero(first_conjunct != np.arange(len(first_conjunct)))
    head_of = np.full(len(first_conjunct), -1)
    head_of[dependents] = heads
    later = later[head_of[first_conjunct[later]] >= 0]
    return np.concatenate([heads, head_of[first_conjunct[later]]]), np.concatenate([dependents, later])


def _links(tree: _Tree, first_conjunct: Array) -> Iterator[Links]:
    head = tree.head
    for name, labels in (
        ("modifier", ("amod",)),
        ("noun_modifier", ("compound", "nmod")),
        ("adverb", ("advmod",)),
        ("possessor", ("poss",)),
        ("apposition", ("appos",)),
        ("complement", ("xcomp", "ccomp", "acomp", "oprd")),
        ("indirect_object", ("dative",)),
        ("particle", ("prt",)),
    ):
        tokens = tree.labelled(*labels)
        yield name, head[tokens], tokens
    yield from _arguments(tree, first_conjunct)
    yield from _prepositions(tree)
    later = np.flatnonzero(first_conjunct != np.arange(len(head)))
    yield AND_OR, head[later], later
    later = later[first_conjunct[later] != head[later]]
    yield AND_OR, first_conjunct[later], later


def _arguments(tree: _Tree, first_conjunct: Array) -> Iterator[Links]:
    """Find logical subjects and objects, through passives, relative clauses and conjoined verbs."""
    head, parsed = tree.head, tree.parsed
    # *The dog that barked*: the pronoun stands for the noun.
    referent = np.arange(len(head))
    relative = tree.among(parsed.tag, "WDT", "WP") & tree.among(parsed.label[head], "relcl")
    referent[relative] = head[head[relative]]

    subject = tree.child("nsubj", "nsubjpass")
    inherits = (subject < 0) & (tree.word_class == "v")
    subject = np.where(inherits, subject[first_conjunct], subject)
    verbs = np.flatnonzero(subject >= 0)
    passive = (tree.child("auxpass")[verbs] >= 0) | (
        tree.among(parsed.label[subject[verbs]], "nsubjpass") & tree.among(parsed.tag[verbs], "VBN")
    )
    copula = tree.among(parsed.lemma[verbs], "be") & (tree.child("acomp", "attr")[verbs] >= 0)
    active = verbs[~passive & ~copula]
    yield "subject", active, referent[subject[active]]
    yield "object", verbs[passive], referent[subject[verbs[passive]]]
    yield "predicate", referent[subject[verbs[copula]]], tree.child("acomp", "attr")[verbs[copula]]

    objects = tree.labelled("dobj")
    yield "object", head[objects], referent[objects]
    agents = tree.labelled("pobj")
    agents = agents[tree.among(parsed.label[head[agents]], "agent")]
    yield "subject", head[head[agents]], agents
    # *The letter written in haste*; *the man standing there*.
    clauses = tree.labelled("acl")
    for name, tag in (("object", "VBN"), ("subject", "VBG")):
        participles = clauses[tree.among(parsed.tag[clauses], tag)]
        yield name, participles, head[participles]


def _prepositions(tree: _Tree) -> Iterator[Links]:
    objects = tree.labelled("pobj")
    prepositions = tree.head[objects]
    kept = tree.among(tree.parsed.label[prepositions], "prep", "dative") & tree.is_word[prepositions]
    objects, lemmas = objects[kept], tree.parsed.lemma[prepositions[kept]]
    for lemma in np.unique(lemmas).tolist():
        own = objects[lemmas == lemma]
        yield f"pp_{tree.parsed.strings[lemma]}", tree.head[tree.head[own]], own
