"""Lexical entries. One for each lemma and part of speech is shared by all sources, and joins them."""

from collections.abc import Sequence

from kg.lexicon import WordNet
from kg.lexicon.words import POS_NAMES
from kg.vocabulary import entry_path

from .terms import ONTOLEX, RDFS, WN, A, english, iri, string, within
from .writer import PartWriter


def entry_node(out: PartWriter, lemma: str, pos: str) -> str:
    return iri(out.base_iri + entry_path(lemma, pos))


def write_entry(out: PartWriter, lemma: str, pos: str, spellings: Sequence[str]) -> str:
    """Describe an entry. `lemma` is its normalized form, and the first spelling is its label."""
    entry = entry_node(out, lemma, pos)
    form = within(entry, "form")
    out.add(
        entry,
        (A, ONTOLEX.LexicalEntry),
        (RDFS.label, english(spellings[0])),
        (WN.index, string(lemma)),
        (WN.partOfSpeech, WN[POS_NAMES[pos]]),
        (ONTOLEX.canonicalForm, form),
    )
    out.add(form, (A, ONTOLEX.Form), *((ONTOLEX.writtenRep, english(spelling)) for spelling in spellings))
    return entry


class Entries:
    """Gives a loader the node of any entry, and describes those that WordNet lacks."""

    def __init__(self, out: PartWriter, wordnet: WordNet) -> None:
        self._out = out
        self._wordnet = wordnet
        self._nodes: dict[tuple[str, str], str] = {}

    def node(self, lemma: str, pos: str) -> str:
        if (lemma, pos) not in self._nodes:
            if pos not in (self._wordnet.entries.get(lemma) or {}):
                write_entry(self._out, lemma, pos, [lemma])
                self._out.counts["entries outside WordNet"] += 1
            self._nodes[lemma, pos] = entry_node(self._out, lemma, pos)
        return self._nodes[lemma, pos]
