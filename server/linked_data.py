"""Every IRI answers for itself, as RDF or as a page; and the dumps and descriptions of the whole."""

from flask import Blueprint, Response, make_response, request, send_file
from pyoxigraph import NamedNode, Quad

from kg.errors import NotFound
from kg.snapshot import Snapshot
from kg.vocabulary import resource_path

from . import descriptions, formats, pages
from .responses import named_formats, rdf_response, unless_cached
from .state import current_kb

blueprint = Blueprint("linked_data", __name__)


@blueprint.get("/id/<source>/<path:local_id>")
def resource(source: str, local_id: str) -> Response:
    snapshot = current_kb().snapshot
    try:
        subject = NamedNode(snapshot.manifest.base_iri + resource_path(source, local_id))
    except ValueError:
        raise NotFound(f"no source {source!r}") from None
    quads = _describe(snapshot, subject)
    if not quads:
        raise NotFound(f"nothing has the IRI {subject.value}")
    offered = {"text/turtle": None, "text/html": None, **formats.GRAPHS}
    if formats.choose(offered, list(request.accept_mimetypes), named_formats()) == "text/html":
        return make_response(pages.resource(source, local_id, quads))
    return unless_cached(lambda: rdf_response(quads))


def _describe(snapshot: Snapshot, subject: NamedNode) -> list[Quad]:
    """Collect the triples about a resource and about its pieces, whose IRIs add a fragment to its own."""
    quads: list[Quad] = []
    subjects = [subject]
    for current in subjects:
        for quad in snapshot.store.quads_for_pattern(current, None, None):
            quads.append(quad)
            value = quad.object
            if isinstance(value, NamedNode) and value.value.startswith(f"{subject.value}#") and value not in subjects:
                subjects.append(value)
    return quads


@blueprint.get("/.well-known/void")
def void() -> Response:
    return rdf_response(descriptions.void(current_kb().snapshot))


@blueprint.get("/ontology")
def ontology() -> Response:
    return rdf_response(descriptions.packaged("ontology"))


@blueprint.get("/shapes")
def shapes() -> Response:
    return rdf_response(descriptions.packaged("shapes"))


@blueprint.get("/dumps/<name>.nt.gz")
def dump(name: str) -> Response:
    return send_file(current_kb().snapshot.part(name).dump, "application/gzip", download_name=f"{name}.nt.gz")
