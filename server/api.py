"""The JSON API: /api/<method>, with each method's own argument names."""

from typing import Any

import msgspec
from flask import Blueprint, Response, request

from kg.errors import InvalidInput, LimitExceeded, NotFound
from kg.operations import JSON, MSGPACK, OPERATIONS, encode

from .contracts import gives
from .jobs import Call
from .state import current_kb, state

blueprint = Blueprint("api", __name__)

# These can run for as long as their arguments say, so they run where they can be stopped.
UNBOUNDED = frozenset({"query", "plan", "similarities", "similarity_matrix", "most_similar"})
UNBOUNDED |= {"disambiguate", "roles", "penman", "nif"}
UNBOUNDED |= {"pp_attachment", "antecedents", "segments", "proxies", "cooccurrence"}


class Failure(msgspec.Struct):
    """An error. `type` is the name of its class, and `suggestions` holds near spellings."""

    type: str
    error: str
    suggestions: list[str]


class Health(msgspec.Struct):
    status: str
    snapshot: str
    triples: int


def media_type() -> str:
    return MSGPACK if MSGPACK in request.headers.get("Accept", "") else JSON


@blueprint.get("/api/", strict_slashes=False)
@gives([JSON], result=dict[str, list[str]])
def index() -> Response:
    """List the methods and their arguments."""
    return Response(encode({name: list(operation.parameters) for name, operation in OPERATIONS.items()}), mimetype=JSON)


@blueprint.route("/api/<name>", methods=["GET", "POST"])
def call(name: str) -> Response:
    if name not in OPERATIONS:
        raise NotFound(f"no method {name!r}", list(OPERATIONS))
    kb, arguments, wanted = current_kb(), OPERATIONS[name].checked(_arguments()), media_type()
    if name in UNBOUNDED:
        _check_batch_size(arguments)
        check_text_size(arguments.get("text", ""))
        return Response(state().pool.run(kb.snapshot.folder, Call(name, arguments, wanted)).body, mimetype=wanted)
    return Response(encode(getattr(kb, name)(**arguments), wanted), mimetype=wanted)


def _check_batch_size(arguments: dict[str, Any]) -> None:
    rows = arguments.get("rows", ())
    size = len(arguments.get("pairs", ())) + len(rows) * len(arguments.get("columns") or rows)
    if size > (limit := state().settings.batch_size):
        raise LimitExceeded(f"the batch asks for {size:,} scores; the limit is {limit:,} (KG_BATCH_SIZE)")


def check_text_size(text: object) -> None:
    """A list of tokens counts as long as its JSON, less the lemmas and tags that would triple that."""
    size = len(text) if isinstance(text, str) else len(msgspec.json.encode(text)) // 3
    if size > (limit := state().settings.text_characters):
        raise LimitExceeded(f"the text has {size:,} characters; the limit is {limit:,} (KG_TEXT_CHARACTERS)")


def _arguments() -> dict[str, Any]:
    body = request.get_data()
    # `curl -d '{...}'` labels its JSON as a form.
    if request.mimetype in (JSON, MSGPACK) or body.startswith(b"{"):
        decode = msgspec.msgpack.decode if request.mimetype == MSGPACK else msgspec.json.decode
        try:
            return request.args.to_dict() | (decode(body, type=dict[str, Any]) if body else {})
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise InvalidInput(f"the body must be one object of arguments: {error}") from None
    return request.values.to_dict()


@blueprint.get("/health")
@gives([JSON], result=Health)
def health() -> Response:
    """Give the snapshot's id and size."""
    manifest = current_kb().snapshot.manifest
    return Response(encode(Health("ok", manifest.id, manifest.triples)), mimetype=JSON)
