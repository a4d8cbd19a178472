"""The knowledge base as a read-only rdflib Graph."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager
from typing import Any, NoReturn

import pyoxigraph as ox
import rdflib
from oxrdflib import OxigraphStore
from oxrdflib._converter import from_ox, to_ox
from rdflib.graph import DATASET_DEFAULT_GRAPH_ID
from rdflib.query import Result
from rdflib.store import Store

from kg.errors import InvalidInput
from kg.sparql.engine import Results
from kg.sparql.guard import READ_ONLY
from kg.vocabulary import PREFIXES

Running = Callable[..., AbstractContextManager[Results]]


def graph_over(store: Store) -> rdflib.Graph:
    graph = rdflib.Graph(store, identifier=DATASET_DEFAULT_GRAPH_ID, bind_namespaces="none")
    for prefix, namespace in PREFIXES.items():
        graph.bind(prefix, namespace, override=False)
    return graph


def _plain(term: Any) -> Any:
    """rdflib holds "a" and "a"^^xsd:string unequal. Its parsers give the first, and oxrdflib the second."""
    is_typed_string = isinstance(term, rdflib.Literal) and term.datatype == rdflib.XSD.string
    return rdflib.Literal(str(term)) if is_typed_string else term


def _from_ox(term: Any) -> Any:
    return _plain(from_ox(term))


def _as_rdflib(results: Results) -> Result:
    if isinstance(results, ox.QueryBoolean):
        answer = Result("ASK")
        answer.askAnswer = bool(results)
    elif isinstance(results, ox.QuerySolutions):
        answer = Result("SELECT")
        answer.vars = variables = [rdflib.Variable(variable.value) for variable in results.variables]
        rows: list[Any] = [dict(zip(variables, map(_from_ox, row), strict=True)) for row in results]
        answer.bindings = [{name: term for name, term in row.items() if term is not None} for row in rows]
    else:
        answer = Result("CONSTRUCT")
        answer.graph = rdflib.Graph()
        for triple in results:
            answer.graph.add((_from_ox(triple.subject), _from_ox(triple.predicate), _from_ox(triple.object)))
    return answer


class ReadOnlyStore(OxigraphStore):
    """`running` is the engine's, so that queries get the same guard as any other."""

    def __init__(self, store: ox.Store, running: Running, triples: int) -> None:
        super().__init__(store=store)
        self._running, self._triples = running, triples

    def __len__(self, context: rdflib.Graph | None = None) -> int:
        return self._triples

    def triples(self, triple_pattern: Any, context: rdflib.Graph | None = None) -> Iterator[Any]:
        for (subject, predicate, value), contexts in super().triples(triple_pattern, context):
            yield (subject, predicate, _plain(value)), contexts

    def query(
        self, query: Any, initNs: Mapping[str, Any], initBindings: Mapping[str, Any], queryGraph: str, **_: Any
    ) -> Result:
        if not isinstance(query, str):  # from rdflib's prepareQuery, which keeps the text
            query, initNs, _base = query._original_args
        bindings = {ox.Variable(name): to_ox(term) for name, term in initBindings.items()}
        prefixes = {prefix: str(namespace) for prefix, namespace in initNs.items()}
        with self._running(query, prefixes=prefixes, substitutions=bindings) as results:
            return _as_rdflib(results)

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise InvalidInput(READ_ONLY)

    add = addN = remove = update = add_graph = remove_graph = _refuse


class RemoteStore(ReadOnlyStore):
    """Has no store of its own, and so finds triples by queries too."""

    def __init__(self, running: Running, triples: int) -> None:
        super().__init__(ox.Store(), running, triples)

    def triples(self, triple_pattern: Any, context: rdflib.Graph | None = None) -> Iterator[Any]:
        given = {
            ox.Variable(name): to_ox(term) for name, term in zip("spo", triple_pattern, strict=True) if term is not None
        }
        with self._running("SELECT ?s ?p ?o { ?s ?p ?o }", substitutions=given) as rows:
            found = [tuple(map(_from_ox, row)) for row in rows]  # type: ignore[union-attr]
        return ((triple, iter([context])) for triple in found)
