"""What the planner knows of the graph: counts by predicate, its commonest terms, and an index of its text."""

from collections.abc import Callable, Collection, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import msgspec
import numpy as np
from pyoxigraph import NamedNode, QueryResultsFormat, Store

from kg.arrays import Array
from kg.sparql.planner.terms import RDF_TYPE
from kg.sparql.planner.text_index import TextIndex, index_arrays
from kg.vocabulary import expand

# A term with fewer triples of a predicate than this is estimated by the average.
COMMON = 50
_RARE = NamedNode("urn:lexkg:any-rare-term")
_INDEXED = "rdfs:label ontolex:writtenRep wn:index kg:name kg:senseKey skos:prefLabel skos:definition skos:example"
TEXT_PREDICATES = [f"<{expand(name)}>" for name in _INDEXED.split()]


class End(msgspec.Struct, frozen=True):
    """The subjects or the objects of a predicate."""

    distinct: int
    common: dict[str, int]


class Predicate(msgspec.Struct, frozen=True):
    triples: int
    subjects: End
    objects: End


class Counts(msgspec.Struct, frozen=True):
    """Exact counts. The common objects of rdf:type are all of its objects."""

    predicates: dict[str, Predicate]
    text_predicates: list[str]


ABSENT = Predicate(0, End(0, {}), End(0, {}))


class Statistics:
    def __init__(self, array: Callable[[str], Array]) -> None:
        self._array = array
        counts = msgspec.msgpack.decode(array("counts").data, type=Counts)
        self.predicates = counts.predicates
        self.triples = sum(predicate.triples for predicate in counts.predicates.values())
        self._text_predicates = counts.text_predicates
        self._indexes: dict[str, TextIndex] = {}

    def of(self, predicate: str) -> Predicate:
        return self.predicates.get(predicate, ABSENT)

    def text_index(self, predicate: object) -> TextIndex | None:
        if not isinstance(predicate, str) or predicate not in self._text_predicates:
            return None
        if predicate not in self._indexes:
            number = self._text_predicates.index(predicate)
            self._indexes[predicate] = TextIndex(lambda name: self._array(f"text{number}.{name}"))
        return self._indexes[predicate]


def collect(
    store: Store,
    text_predicates: Iterable[str] = TEXT_PREDICATES,
    cores: int = 1,
    earlier: Statistics | None = None,
    changed: Collection[str] = (),
) -> Mapping[str, Array]:
    """Count a store's default graph, and give the arrays that `Statistics` reads.

    Given the statistics of an earlier graph, count only the predicates that have `changed` since.
    """

    def rows(query: str) -> Any:
        return store.query(query)

    def count_predicate(predicate: str) -> Predicate:
        if earlier and predicate not in changed:
            return earlier.of(predicate)

        # One pass gives a row for each common term, and one for all the rest.
        def end(variable: str, least: int) -> tuple[int, End]:
            each = f"SELECT {variable} (COUNT(*) AS ?n) {{ ?s {predicate} ?o }} GROUP BY {variable}"
            key = f"(IF(?n >= {least}, {variable}, <{_RARE.value}>) AS ?term)"
            found = list(rows(f"SELECT ?term (SUM(?n) AS ?sum) (COUNT(*) AS ?terms) {{ {each} }} GROUP BY {key}"))
            common = {str(term): int(triples.value) for term, triples, _ in found if term != _RARE}
            return sum(int(row[1].value) for row in found), End(sum(int(row[2].value) for row in found), common)

        triples, subjects = end("?s", COMMON)
        return Predicate(triples, subjects, end("?o", 1 if predicate == RDF_TYPE else COMMON)[1])

    def index(predicate: str) -> dict[str, Array]:
        if earlier and predicate not in changed and (kept := earlier.text_index(predicate)):
            return kept.arrays
        table = rows(f"SELECT DISTINCT ?o {{ ?s {predicate} ?o }}").serialize(format=QueryResultsFormat.TSV)
        return index_arrays(table.decode().split("\n")[1:-1])

    if earlier:
        predicates = sorted(name for name in {*earlier.predicates, *changed} if rows(f"ASK {{ ?s {name} ?o }}"))
    else:
        predicates = sorted(str(row[0]) for row in rows("SELECT DISTINCT ?p { ?s ?p ?o }"))
    with_text = [predicate for predicate in text_predicates if predicate in predicates]
    with ThreadPoolExecutor(cores) as pool:
        indexes, counted = pool.map(index, with_text), pool.map(count_predicate, predicates)
        arrays = {f"text{i}.{name}": array for i, own in enumerate(indexes) for name, array in own.items()}
        counts = Counts(dict(zip(predicates, counted, strict=True)), with_text)
    return arrays | {"counts": np.frombuffer(msgspec.msgpack.encode(counts), np.uint8)}
