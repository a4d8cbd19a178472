"""Words, senses and synsets of a wordnet."""

from kg.lexicon.wordnet import WordNet

__all__ = ["WordNet"]
