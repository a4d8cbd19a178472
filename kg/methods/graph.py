"""The graph and its sources."""

from contextlib import AbstractContextManager
from functools import cached_property
from typing import TYPE_CHECKING, Any, cast

from kg.errors import InvalidInput
from kg.methods.base import Base, operation
from kg.records import Problem, Row, Source

if TYPE_CHECKING:
    import rdflib

    from kg.knowledge_base import KnowledgeBase
    from kg.sparql.engine import Engine, Results


class GraphMethods(Base):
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
            return canned.bind(cast("KnowledgeBase", self), query, parameters)
        if parameters:
            raise InvalidInput(f"only canned queries take parameters, got {', '.join(parameters)}")
        return query

    def graph(self) -> "rdflib.Graph":
        """Give the whole graph as a read-only rdflib Graph."""
        from kg.sparql.graph import ReadOnlyStore, graph_over

        return graph_over(ReadOnlyStore(self.snapshot.store, self.engine.running, self.snapshot.manifest.triples))

    @cached_property
    def engine(self) -> "Engine":
        from kg.sparql.engine import Engine

        return Engine(cast("KnowledgeBase", self))
