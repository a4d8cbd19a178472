"""A knowledge base on a server, with the same methods as a local one."""

import weakref
from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any, NoReturn

import httpx
import msgspec

from kg import errors
from kg.knowledge_base import KnowledgeBase
from kg.operations import LISTS, MSGPACK, OPERATIONS, Operation
from kg.similarity.inputs import as_list

if TYPE_CHECKING:
    import rdflib


class _Failure(msgspec.Struct):
    type: str
    error: str
    suggestions: tuple[str, ...] = ()


def _plain(value: Any) -> Any:
    """Send NumPy's strings, numbers and rows as Python's."""
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"can't send a {type(value).__name__}")


class RemoteKnowledgeBase(KnowledgeBase):
    def __init__(self, url: str, timeout: float) -> None:
        address = url.strip() if "://" in url else f"http://{url.strip()}"
        self.url = address.rstrip("/").removesuffix("/sparql")
        self._http = httpx.Client(
            timeout=httpx.Timeout(timeout, connect=min(timeout, 5.0)),
            headers={"Accept": MSGPACK, "Content-Type": MSGPACK},
        )
        weakref.finalize(self, self._http.close)

    @property
    def snapshot(self) -> NoReturn:  # type: ignore[override]
        raise errors.InvalidInput("this needs a local snapshot: use kg.open()")

    def call(self, operation: Operation, arguments: dict[str, Any]) -> Any:
        if hasattr(arguments.get("text"), "vocab"):  # a spaCy Doc, whose offsets hold for its text
            arguments = arguments | {"text": arguments["text"].text}
        lists = {name: as_list(value) for name, value in arguments.items() if name in LISTS and value is not None}
        try:
            body = msgspec.msgpack.encode(arguments | lists, enc_hook=_plain)
        except (TypeError, OverflowError, UnicodeError) as error:
            raise errors.InvalidInput(f"bad argument to {operation.name}: {error}") from None
        try:
            response = self._http.post(f"{self.url}/api/{operation.name}", content=body)
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise errors.Unavailable(f"can't reach {self.url}: {error}") from None
        if response.headers.get("Content-Type") != MSGPACK:
            raise errors.Unavailable(f"{self.url} answered {response.status_code}, and not as a LexKG server")
        if response.is_success:
            return operation.decode(response.content)
        failure = msgspec.msgpack.decode(response.content, type=_Failure)
        raise errors.BY_NAME.get(failure.type, errors.Error)(failure.error, failure.suggestions)

    def graph(self) -> "rdflib.Graph":
        from rdflib.plugins.stores.sparqlstore import SPARQLStore

        from kg.sparql.graph import graph_over

        return graph_over(SPARQLStore(f"{self.url}/sparql", method="POST", context_aware=False))


def _over_http(operation: Operation) -> Callable[..., Any]:
    @wraps(getattr(KnowledgeBase, operation.name))
    def method(self: RemoteKnowledgeBase, *args: Any, **kwargs: Any) -> Any:
        return self.call(operation, operation.by_name(args, kwargs))

    return method


for _operation in OPERATIONS.values():
    setattr(RemoteKnowledgeBase, _operation.name, _over_http(_operation))
