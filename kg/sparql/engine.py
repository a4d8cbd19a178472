"""The one door through which every query reaches Oxigraph."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from pyoxigraph import NamedNode, QueryBoolean, QuerySolutions, QueryTriples, Variable

from kg.errors import Error, InvalidInput
from kg.sparql import guard
from kg.sparql.functions import functions
from kg.vocabulary import PREFIXES

if TYPE_CHECKING:
    from kg.knowledge_base import KnowledgeBase

Results = QuerySolutions | QueryBoolean | QueryTriples


class Engine:
    def __init__(self, kb: "KnowledgeBase") -> None:
        self.store = kb.snapshot.store
        self._kb = kb

    @contextmanager
    def running(
        self,
        query: str,
        *,
        prefixes: Mapping[str, str] | None = None,
        substitutions: Mapping[Variable, Any] | None = None,
        default_graphs: Sequence[NamedNode] = (),
        named_graphs: Sequence[NamedNode] = (),
    ) -> Iterator[Results]:
        """Run a query. Consume the results in this block and thread: Oxigraph aborts the process otherwise."""
        guard.checked_tokens(query, self._kb.settings)
        failures: list[Error] = []
        options: dict[str, Any] = {
            "base_iri": self._kb.snapshot.manifest.base_iri,
            "prefixes": {**PREFIXES, **(prefixes or {})},
            "custom_functions": functions(self._kb, failures),
        }
        if default_graphs or named_graphs:
            options |= {"default_graph": list(default_graphs), "named_graphs": list(named_graphs)}
        try:
            guard.refuse_service(query, options)
            yield self.store.query(query, substitutions=dict(substitutions or {}), **options)
        except SyntaxError as error:
            raise guard.syntax_error(error) from None
        except (RuntimeError, UnicodeError) as error:
            raise InvalidInput(f"the query can't be run: {error}") from None
        if failures:
            raise failures[0]
