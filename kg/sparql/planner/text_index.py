"""The values of one predicate, sorted by their text in lower case.

Only ASCII text is searched, because engines fold the case of other text differently. Every other value is
always a candidate, and the query's own filter decides.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import islice
from typing import Any, Literal

import pyoxigraph

from kg.snapshot.tables import Array, Strings, pack_strings

Match = Literal["equals", "starts", "ends", "contains"]
_BLANK = "_:"


def index_arrays(values: Iterable[Any]) -> dict[str, Array]:
    searchable, others = [], []
    for value in values:
        if isinstance(value, pyoxigraph.Literal) and (text := value.value).isascii() and text.isprintable():
            searchable.append((text.lower(), str(value)))
        else:
            others.append(str(value) if isinstance(value, pyoxigraph.Literal | pyoxigraph.NamedNode) else _BLANK)
    searchable.sort()
    keys, terms = [key for key, _ in searchable], [term for _, term in searchable]
    return pack_strings("keys", keys) | pack_strings("terms", terms) | pack_strings("others", sorted(set(others)))


class TextIndex:
    def __init__(self, array: Callable[[str], Array]) -> None:
        self._keys, self._terms, self._others = (
            Strings(array(f"{name}.bytes"), array(f"{name}.starts")) for name in ("keys", "terms", "others")
        )

    @cached_property
    def _text(self) -> bytes:
        return self._keys.data.tobytes()

    def candidates(self, match: Match, needle: str, most: int) -> list[str] | None:
        """List terms among which are all that match in any case, or give None if there are too many."""
        key = needle.lower()
        found: Sequence[int]
        if match in ("equals", "starts"):
            found = self._keys.starting_with(key)
            if match == "equals":
                found = range(found.start, bisect_right(self._keys, key))
        else:
            found = list(islice(self._containing(f"{key}\n" if match == "ends" else key), most + 1))
        if len(found) + len(self._others) > most or _BLANK in self._others.all:
            return None
        return [*map(self._terms.__getitem__, found), *self._others.all]

    def _containing(self, key: str) -> Iterable[int]:
        needle, starts, at = key.encode(), self._keys.starts.data, 0
        while (at := self._text.find(needle, at)) >= 0:
            yield (position := bisect_right(starts, at) - 1)
            at = starts[position + 1]
