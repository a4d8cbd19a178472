"""Looking up synsets and their relations."""

from kg.methods.base import Base, operation
from kg.records import (
    Synset,
    Translation,
)


class WordMethods(Base):
    @operation
    def synsets(self, word: str, pos: str | None = None, wordnet: str | None = None) -> list[Synset]:
        """List a word's synsets in WordNet's order. The word may be inflected, capitalized or a phrase.

        `wordnet`, here and elsewhere, names an added wordnet or its language.
        """
        return self.using(wordnet).wordnet.synsets_of(word, pos)

    @operation
    def synset(self, id: str | Synset, wordnet: str | None = None) -> Synset:
        """Find a synset by name, offset, sense key, word#pos#number, interlingual id or IRI."""
        own = self.using(wordnet, id).wordnet
        return own.record(own.resolve(id).synset)

    @operation
    def related(
        self, id: str | Synset, relation: str, transitive: bool = False, wordnet: str | None = None
    ) -> list[Synset]:
        """List the synsets that a relation leads to, nearest first."""
        own = self.using(wordnet, id).wordnet
        return list(map(own.record, own.related(own.resolve(id), relation, transitive)))

    @operation
    def translations(self, id: str | Synset, wordnet: str | None = None) -> list[Translation]:
        """List a synset's words in each of the other wordnets."""
        kb = self.using(wordnet, id)
        return kb.wordnets.translations(kb.wordnet, kb.wordnet.resolve(id).synset)

    @operation
    def lcs(self, a: str | Synset, b: str | Synset, pos: str | None = None, wordnet: str | None = None) -> list[Synset]:
        """List the lowest common subsumers of two synsets or words: the deepest, over all senses."""
        kb = self.using(wordnet, a, b)
        return list(map(kb.wordnet.record, kb.scoring.lowest_common(a, b, pos)))

    @operation
    def ic(self, id: str | Synset, ic: str | None = None, wordnet: str | None = None) -> float:
        """Give the information content of a synset, or of a word's first sense, in nats."""
        kb = self.using(wordnet, id)
        return float(kb.information.table(ic)[kb.wordnet.known_meanings(id)[0]])
