"""The one door through which every query reaches Oxigraph."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from pyoxigraph import Literal, NamedNode, QueryBoolean, QuerySolutions, QueryTriples, Store, Variable

from kg.errors import InvalidInput
from kg.settings import Settings
from kg.sparql import guard
from kg.vocabulary import PREFIXES

Term = NamedNode | Literal
Functions = Mapping[NamedNode, Callable[..., Term | None]]
Results = QuerySolutions | QueryBoolean | QueryTriples


class Engine:
    def __init__(self, store: Store, base_iri: str, limits: Settings, functions: Functions) -> None:
        self.store = store
        self._base_iri = base_iri
        self._limits = limits
        self._functions = functions

    def run(
        self,
        query: str,
        *,
        prefixes: Mapping[str, str] | None = None,
        substitutions: Mapping[Variable, Any] | None = None,
        default_graphs: Sequence[NamedNode] = (),
        named_graphs: Sequence[NamedNode] = (),
    ) -> Results:
        """Start a query. Consume the results in this thread: Oxigraph aborts the process otherwise."""
        guard.checked_tokens(query, self._limits)
        options: dict[str, Any] = {
            "base_iri": self._base_iri,
            "prefixes": {**PREFIXES, **(prefixes or {})},
            "custom_functions": dict(self._functions),
        }
        if default_graphs or named_graphs:
            options |= {"default_graph": list(default_graphs), "named_graphs": list(named_graphs)}
        try:
            guard.refuse_service(query, options)
            return self.store.query(query, substitutions=dict(substitutions or {}), **options)
        except SyntaxError as error:
            raise guard.syntax_error(error) from None
        except (RuntimeError, UnicodeError) as error:
            raise cannot_run(error) from None


def cannot_run(error: Exception) -> InvalidInput:
    return InvalidInput(f"the query can't be run: {error}")
