"""The query half of the SPARQL 1.1 protocol, and the canned queries through it."""

import re
from collections.abc import Sequence

from flask import Blueprint, Response, abort, request

from kg.errors import InvalidInput
from kg.operations import JSON, encode
from kg.sparql import canned
from kg.sparql.guard import READ_ONLY

from . import descriptions
from .jobs import Sparql
from .responses import FORMAT_PARAMETERS, named_formats, rdf_response, unless_cached
from .state import current_kb, state

blueprint = Blueprint("endpoint", __name__)

_FORM = "application/x-www-form-urlencoded"
# rdflib names the default graph so, in a Graph and in a Dataset.
_RDFLIB_DEFAULT = "urn:x-rdflib:default"
_CHANGING = re.compile(r"RAND|NOW|UUID|BNODE", re.IGNORECASE)


@blueprint.route("/sparql", methods=["GET", "POST"], strict_slashes=False)
def sparql() -> Response:
    if "update" in request.values or request.mimetype == "application/sparql-update":
        raise InvalidInput(READ_ONLY)
    queries = request.values.getlist("query")
    if request.method == "POST":
        if request.mimetype not in (_FORM, "application/sparql-query"):
            abort(415, f"post a query as application/sparql-query or {_FORM}")
        if request.mimetype != _FORM:
            queries.append(_body_as_text())
    elif not queries:
        return rdf_response(descriptions.service(current_kb().snapshot))
    if len(queries) != 1:
        raise InvalidInput(f"a request needs exactly one query, and this has {len(queries)}")
    default_graphs = [iri for iri in request.values.getlist("default-graph-uri") if iri not in ("", _RDFLIB_DEFAULT)]
    return _answer(queries[0], default_graphs, [iri for iri in request.values.getlist("named-graph-uri") if iri])


def _body_as_text() -> str:
    if request.mimetype_params.get("charset", "utf-8").lower() not in ("utf-8", "utf8"):
        abort(415, "a query must be sent as UTF-8")
    try:
        return request.get_data().decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InvalidInput(f"the query is not UTF-8: {error}") from None


@blueprint.get("/queries/", strict_slashes=False)
def catalogue() -> Response:
    return Response(encode(list(canned.catalogue().values())), mimetype=JSON)


@blueprint.route("/queries/<name>", methods=["GET", "POST"])
def canned_query(name: str) -> Response:
    if name.endswith(".rq"):
        return Response(canned.named(name).text, mimetype="text/plain")
    arguments = {key: value for key, value in request.values.items() if key not in FORMAT_PARAMETERS}
    return _answer(canned.bind(current_kb(), name, arguments))


def _answer(query: str, default_graphs: Sequence[str] = (), named_graphs: Sequence[str] = ()) -> Response:
    def run() -> Response:
        job = Sparql(query, list(request.accept_mimetypes), named_formats(), list(default_graphs), list(named_graphs))
        answer = state().pool.run(current_kb().snapshot.folder, job)
        return Response(answer.body, mimetype=answer.media_type)

    return run() if _CHANGING.search(query) else unless_cached(run)
