"""The knowledge base as a read-only rdflib Graph."""

from collections.abc import Iterator, Mapping
from typing import Any, NoReturn

import pyoxigraph as ox
import rdflib
from oxrdflib import OxigraphStore
from oxrdflib._converter import from_ox, to_ox
from rdflib.graph import DATASET_DEFAULT_GRAPH_ID
from rdflib.query import Result
from rdflib.store import Store

from kg.errors import InvalidInput
from kg.sparql.engine import Engine, Results
from kg.sparql.guard import READ_ONLY
from kg.sparql.tokens import tokenize
from kg.vocabulary import PREFIXES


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


def _with_values(query: str, bindings: dict[ox.Variable, Any]) -> tuple[str, dict[ox.Variable, Any]]:
    """Oxigraph substitutes only the variables that a SELECT returns. Bind any others at the start of its pattern."""
    tokens, depth = tokenize(query) if bindings else [], 0
    for at, token in enumerate(tokens[:-1]):
        depth += (token.text == "(") - (token.text == ")")
        if token.text == "{" and depth == 0:
            head = {own.text.upper() if own.kind == "word" else own.text.replace("$", "?") for own in tokens[:at]}
            if "SELECT" not in head or tokens[at + 1].text.upper() == "SELECT":
                break
            hidden = {name: term for name, term in bindings.items() if str(name) not in head}
            rows = "".join(f" VALUES {name} {{ {term} }}" for name, term in hidden.items())
            rest = {name: term for name, term in bindings.items() if name not in hidden}
            return query[: token.start + 1] + rows + query[token.start + 1 :], rest
    return query, bindings


class ReadOnlyStore(OxigraphStore):
    """Sends queries through the engine, so that they get the same guard as any other."""

    def __init__(self, engine: Engine, triples: int) -> None:
        super().__init__(store=engine.store)
        self._engine = engine
        self._triples = triples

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
        query, bindings = _with_values(query, bindings)
        prefixes = {prefix: str(namespace) for prefix, namespace in initNs.items()}
        with self._engine.running(query, prefixes=prefixes, substitutions=bindings) as results:
            return _as_rdflib(results)

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise InvalidInput(READ_ONLY)

    add = addN = remove = update = add_graph = remove_graph = _refuse
