import pyshacl
import pytest
from pyoxigraph import DefaultGraph, RdfFormat, Store
from rdflib import SH, Graph

from kg.vocabulary import PREFIXES
from tests.support.shapes import shapes, violations

pytestmark = pytest.mark.slow

OURS = "http://localhost:8000/id"
# One for each kind of constraint, with the node that then breaks it.
FAULTS = {
    f"<{OURS}/pb3/leave.11>": "DELETE WHERE {{ {} kg:name ?name }}",
    f"<{OURS}/pb3/leave.02>": "INSERT DATA {{ {} kg:name 'again' }}",
    f"<{OURS}/pb3/run.01>": "INSERT DATA {{ {} kg:inFrame <urn:nothing> }}",
    f"<{OURS}/mine/mine:pets>": "INSERT DATA {{ {} skos:definition 'of no language' }}",
    f"<{OURS}/onto/ontonotes:leave.01>": "DELETE WHERE {{ {0} kg:method ?m }} ; INSERT DATA {{ {0} kg:method 'x' }}",
}


def by_pyshacl(store):
    graph = Graph().parse(data=store.dump(format=RdfFormat.N_TRIPLES, from_graph=DefaultGraph()), format="nt")
    _, report, _ = pyshacl.validate(graph, shacl_graph=shapes())
    return {node.n3() for node in report.objects(None, SH.focusNode)}


def test_a_graph_with_every_kind_of_source_has_the_shapes(everything):
    assert by_pyshacl(everything.snapshot.store) == set()
    assert violations(everything.snapshot.store) == {}


def test_both_checks_find_the_same_faults(everything):
    store = Store()
    store.extend(everything.snapshot.store)
    store.update(f"DELETE WHERE {{ <{OURS}/mine/mine:pets> skos:definition ?text }}", prefixes=PREFIXES)
    for node, update in FAULTS.items():
        store.update(update.format(node), prefixes=PREFIXES)
    assert by_pyshacl(store) == violations(store).keys() == FAULTS.keys()
