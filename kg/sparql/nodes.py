"""Oxigraph's nodes, from prefixed names."""

from pyoxigraph import NamedNode

from kg.vocabulary import expand


def named_node(name: str) -> NamedNode:
    """Take a prefixed name, such as rdf:type, or a whole IRI."""
    return NamedNode(expand(name))
