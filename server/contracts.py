"""What a route takes and gives, stated beside it for the OpenAPI description."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

View = TypeVar("View", bound=Callable[..., Any])


class Contract(NamedTuple):
    """`parameters` describes the optional ones in the URL; `bodies` gives a POST's schema for each media type."""

    media_types: tuple[str, ...]
    statuses: Sequence[int]
    parameters: Mapping[str, str]
    bodies: Mapping[str, object]
    result: object


CONTRACTS: dict[object, Contract] = {}


def gives(
    media_types: Iterable[str],
    *statuses: int,
    parameters: Mapping[str, str] | None = None,
    bodies: Mapping[str, object] | None = None,
    result: object = None,
) -> Callable[[View], View]:
    """Declare a route's media types, its statuses other than 200, and the type of its JSON."""

    def declare(view: View) -> View:
        CONTRACTS[view] = Contract(tuple(dict.fromkeys(media_types)), statuses, parameters or {}, bodies or {}, result)
        return view

    return declare
