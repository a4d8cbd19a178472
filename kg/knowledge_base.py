"""Every operation, written once. The command line, the JSON API and the remote client are adapters over it."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from kg.errors import InvalidInput, unknown_choice
from kg.lexicon import WordNet
from kg.records import (
    Explanation,
    Frameset,
    Neighbour,
    Problem,
    Row,
    Sense,
    SenseGroup,
    Similar,
    Sketch,
    SketchDifference,
    Source,
    Synset,
)
from kg.senses import LEVELS, SenseInventory
from kg.settings import Settings, from_environment
from kg.similarity.explanation import explain
from kg.similarity.measures import DEFAULT as DEFAULT_MEASURE
from kg.similarity.scoring import Request, Scoring
from kg.snapshot import Snapshot
from kg.taxonomy.hierarchy import Hierarchy
from kg.taxonomy.information import InformationContent
from kg.thesaurus.choice import Thesauruses

if TYPE_CHECKING:
    import rdflib

    from kg.sparql.engine import Engine, Results

Method = TypeVar("Method", bound=Callable[..., Any])
Scores = NDArray[np.float64]
OPERATION_NAMES: list[str] = []


def operation(method: Method) -> Method:
    """Offer a method at /api/<name> and through the remote client."""
    OPERATION_NAMES.append(method.__name__)
    return method


class KnowledgeBase:
    """One snapshot. Safe to share between threads; each piece is opened when first used."""

    def __init__(self, snapshot: Snapshot, settings: Settings | None = None) -> None:
        self.snapshot: Snapshot = snapshot
        self.settings = settings or from_environment()
        self._shortcuts: dict[tuple[str | None, ...], Any] = {}

    @operation
    def synsets(self, word: str, pos: str | None = None) -> list[Synset]:
        """List a word's synsets in WordNet's order. The word may be inflected, capitalized or a phrase."""
        return self.wordnet.synsets_of(word, pos)

    @operation
    def synset(self, id: str | Synset) -> Synset:
        """Find a synset by name, offset, sense key, word#pos#number or IRI."""
        return self.wordnet.record(self.wordnet.resolve(id).synset)

    @operation
    def related(self, id: str | Synset, relation: str, transitive: bool = False) -> list[Synset]:
        """List the synsets that a relation leads to, nearest first."""
        found = self.wordnet.related(self.wordnet.resolve(id), relation, transitive)
        return [self.wordnet.record(synset) for synset in found]

    @operation
    def lcs(self, a: str | Synset, b: str | Synset, pos: str | None = None) -> list[Synset]:
        """List the lowest common subsumers of two synsets or words: the deepest, over all senses."""
        return list(map(self.wordnet.record, self.scoring.lowest_common(a, b, pos)))

    @operation
    def ic(self, id: str | Synset, ic: str | None = None) -> float:
        """Give the information content of a synset, or of a word's first sense, in nats."""
        return float(self.information.table(ic)[self.wordnet.known_meanings(id)[0]])

    @operation
    def similarity(
        self,
        a: str | Synset,
        b: str | Synset,
        measure: str = DEFAULT_MEASURE,
        ic: str | None = None,
        pos: str | None = None,
        senses: str = "best",
        thesaurus: str | None = None,
    ) -> float | None:
        """Score two synsets or words, or give None where the measure is undefined.

        For words, `senses` is "best" for the best pair, or "weighted" for the mean by sense frequency.
        """
        # A score between named synsets takes about a microsecond, so one more call on the way would show.
        try:
            formula, tables, lines = self._shortcuts[measure, ic, pos, senses, thesaurus]
            first, second = lines[a], lines[b]
        except (KeyError, TypeError):
            first = None
        score = (
            formula(tables, first, second)
            if first
            else self.scoring.one(a, b, Request(measure, ic, pos, senses, thesaurus))
        )
        return score if score == score else None

    @operation
    def similarities(
        self,
        pairs: Sequence[tuple[str | Synset, str | Synset]],
        measure: str = DEFAULT_MEASURE,
        ic: str | None = None,
        pos: str | None = None,
        senses: str = "best",
        thesaurus: str | None = None,
    ) -> Scores:
        """Score many pairs. The array has NaN where the measure is undefined."""
        return self.scoring.pairs(pairs, Request(measure, ic, pos, senses, thesaurus))

    @operation
    def similarity_matrix(
        self,
        rows: Sequence[str | Synset],
        columns: Sequence[str | Synset] | None = None,
        measure: str = DEFAULT_MEASURE,
        ic: str | None = None,
        pos: str | None = None,
        senses: str = "best",
        thesaurus: str | None = None,
    ) -> Scores:
        """Score each row against each column, or against each other row."""
        return self.scoring.matrix(rows, columns, Request(measure, ic, pos, senses, thesaurus))

    @operation
    def most_similar(
        self,
        word: str | Synset,
        measure: str = DEFAULT_MEASURE,
        ic: str | None = None,
        pos: str | None = None,
        senses: str = "best",
        thesaurus: str | None = None,
        limit: int = 20,
    ) -> list[Similar]:
        """Rank all other synsets against a synset or a word."""
        return self.scoring.most_similar(word, limit, Request(measure, ic, pos, senses, thesaurus))

    @operation
    def explain(
        self,
        a: str | Synset,
        b: str | Synset,
        measure: str = DEFAULT_MEASURE,
        ic: str | None = None,
        pos: str | None = None,
        senses: str = "best",
        thesaurus: str | None = None,
    ) -> Explanation:
        """Show the senses, subsumer, paths and information content behind a score."""
        return explain(self, a, b, Request(measure, ic, pos, senses, thesaurus))

    @operation
    def neighbours(
        self,
        word: str,
        pos: str | None = None,
        thesaurus: str | None = None,
        limit: int = 20,
        measure: str | None = None,
    ) -> list[Neighbour]:
        """List the words that are used most like this one, from the first thesaurus that has it.

        With no `pos`, its most frequent is taken. A corpus's thesaurus can rank by the `measure` "lin" or "wasps".
        """
        return self.thesauruses.neighbours(word, pos, thesaurus, limit, measure)

    @operation
    def clusters(
        self, word: str, pos: str | None = None, thesaurus: str | None = None, limit: int = 50
    ) -> list[list[Neighbour]]:
        """Group a word's neighbours, so that each of its meanings shows apart."""
        return self.thesauruses.clusters(word, pos, thesaurus, limit)

    @operation
    def sketch(self, word: str, pos: str | None = None, corpus: str | None = None, limit: int = 10) -> Sketch | None:
        """Give a word's best collocates in each grammatical relation, from the first corpus that has it."""
        return self.thesauruses.sketch(word, pos, corpus, limit)

    @operation
    def sketch_difference(
        self, a: str, b: str, pos: str | None = None, corpus: str | None = None, limit: int = 10
    ) -> SketchDifference | None:
        """Set the collocates of two words of one part of speech side by side."""
        return self.thesauruses.difference(a, b, pos, corpus, limit)

    @operation
    def senses(self, word: str, pos: str | None = None, level: str = "sense") -> list[Sense | SenseGroup | Frameset]:
        """List a word's meanings at one level: sense, group or frameset. Each has `sense_keys`."""
        if level not in LEVELS:
            raise unknown_choice("level", level, LEVELS)
        listings = self.inventory.senses, self.inventory.groups, self.inventory.framesets
        return list(listings[LEVELS.index(level)](word, pos))

    @operation
    def frameset(self, id: str) -> Frameset:
        """Find a PropBank roleset by name, such as leave.01, or by IRI."""
        return self.inventory.frameset(id)

    @operation
    def sources(self) -> list[Source]:
        """List what is loaded, with versions, counts and licences."""
        return list(self.snapshot.manifest.sources)

    @operation
    def report(self, source: str) -> list[Problem]:
        """List what a source's loader skipped or mended, with file and line."""
        return self.snapshot.part(source).report()

    @operation
    def query(self, query: str, **parameters: Any) -> list[Row] | bool:
        """Run SPARQL, or a canned query by name. Gives one dict for each row, or a bool for ASK."""
        from kg.sparql.rows import rows_of

        with self.running(query, parameters) as results:
            return rows_of(results)

    def running(self, query: str, parameters: dict[str, Any]) -> AbstractContextManager["Results"]:
        """Like `query`, but give Oxigraph's own results, which must stay in this thread."""
        return self.engine.running(self._sparql(query, parameters))

    @operation
    def plan(self, query: str, **parameters: Any) -> str:
        """Show the SPARQL that `query` would hand to Oxigraph."""
        planned = self.engine.plan(self._sparql(query, parameters))
        return f"# Runs as written: {planned.reason}\n{planned.query}" if planned.reason else planned.query

    def _sparql(self, query: str, parameters: dict[str, Any]) -> str:
        from kg.sparql import canned

        if canned.is_name(query):
            return canned.bind(self, query, parameters)
        if parameters:
            raise InvalidInput(f"only canned queries take parameters, got {', '.join(parameters)}")
        return query

    def graph(self) -> "rdflib.Graph":
        """Give the whole graph as a read-only rdflib Graph."""
        from kg.sparql.graph import ReadOnlyStore, graph_over

        return graph_over(ReadOnlyStore(self.engine, self.snapshot.manifest.triples))

    @cached_property
    def wordnet(self) -> WordNet:
        return WordNet(self.snapshot.first_of_kind("wordnet"))

    @cached_property
    def hierarchy(self) -> Hierarchy:
        return Hierarchy.of(self.wordnet.part)

    @cached_property
    def information(self) -> InformationContent:
        return InformationContent(self.snapshot)

    @cached_property
    def scoring(self) -> Scoring:
        return Scoring(self, self._shortcuts)

    @cached_property
    def thesauruses(self) -> Thesauruses:
        return Thesauruses(self.snapshot, self.wordnet)

    @cached_property
    def inventory(self) -> SenseInventory:
        first = self.snapshot.first_of_kind
        return SenseInventory(self.wordnet, first("groupings"), first("propbank"))

    @cached_property
    def engine(self) -> "Engine":
        from kg.sparql.engine import Engine

        return Engine(self)
