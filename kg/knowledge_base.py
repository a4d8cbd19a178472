"""Every operation, written once. The command line, the JSON API and the remote client are adapters over it."""

from kg.methods.corpora import CorpusMethods
from kg.methods.graph import GraphMethods
from kg.methods.search import SearchMethods
from kg.methods.similarity import SimilarityMethods
from kg.methods.tasks import TaskMethods
from kg.methods.text import TextMethods
from kg.methods.verbs import VerbMethods
from kg.methods.words import WordMethods


class KnowledgeBase(
    WordMethods, SearchMethods, SimilarityMethods, CorpusMethods, VerbMethods, TextMethods, TaskMethods, GraphMethods
):
    """One snapshot. Safe to share between threads."""
