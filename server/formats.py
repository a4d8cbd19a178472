"""The media types of results and graphs, and the choice between them."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from pyoxigraph import QueryResultsFormat, RdfFormat

from kg.errors import Error

Format = TypeVar("Format")

HTML = "text/html"
# The first of each is the default. The order settles ties between types that a client likes equally.
RESULTS = {
    "application/sparql-results+json": QueryResultsFormat.JSON,
    "application/sparql-results+xml": QueryResultsFormat.XML,
    "text/csv": QueryResultsFormat.CSV,
    "text/tab-separated-values": QueryResultsFormat.TSV,
    "application/json": QueryResultsFormat.JSON,
    "application/xml": QueryResultsFormat.XML,
    "text/xml": QueryResultsFormat.XML,
}
GRAPHS = {
    "text/turtle": RdfFormat.TURTLE,
    "application/n-triples": RdfFormat.N_TRIPLES,
    "application/rdf+xml": RdfFormat.RDF_XML,
    "application/ld+json": RdfFormat.JSON_LD,
    "application/n-quads": RdfFormat.N_QUADS,
    "application/trig": RdfFormat.TRIG,
    "text/n3": RdfFormat.N3,
    "application/x-turtle": RdfFormat.TURTLE,
    "text/plain": RdfFormat.N_TRIPLES,
    "application/json": RdfFormat.JSON_LD,
    "application/xml": RdfFormat.RDF_XML,
}
# What has a page too. A client that accepts anything gets Turtle.
GRAPHS_OR_PAGE = {"text/turtle": None, HTML: None, **GRAPHS}
_SHORT_NAMES = {
    "json": ("application/sparql-results+json", "application/ld+json"),
    "xml": ("application/sparql-results+xml", "application/rdf+xml"),
    "csv": ("text/csv",),
    "tsv": ("text/tab-separated-values",),
    "turtle": ("text/turtle",),
    "ttl": ("text/turtle",),
    "n3": ("text/n3",),
    "nt": ("application/n-triples",),
    "rdf": ("application/rdf+xml",),
    "rdf+xml": ("application/rdf+xml",),
    "jsonld": ("application/ld+json",),
    "json-ld": ("application/ld+json",),
    "html": (HTML,),
}


class NotAcceptable(Error):
    status = 406


def choose(offered: Mapping[str, Format], accept: Sequence[tuple[str, float]], named: Sequence[str]) -> str:
    """Pick a media type: the first that a `format` parameter names, or else the best for the Accept header."""
    for name in named:
        for media_type in _SHORT_NAMES.get(name.lower(), (name,)):
            if media_type in offered:
                return media_type
    quality = {pattern.partition(";")[0].strip().lower(): q for pattern, q in reversed(accept)} or {"*/*": 1.0}

    def liking(media_type: str) -> tuple[float, int]:
        patterns = "*/*", f"{media_type.partition('/')[0]}/*", media_type
        exactness = max((i for i, pattern in enumerate(patterns) if pattern in quality), default=0)
        return quality.get(patterns[exactness], 0.0), exactness

    best = max(offered, key=liking)
    if liking(best)[0] == 0:
        raise NotAcceptable(f"this answer comes as {', '.join(offered)}")
    return best
