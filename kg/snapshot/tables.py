"""Sorted strings and keyed records over memory-mapped arrays: nothing is read until it is asked for."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Generic, TypeVar

import msgspec
import numpy as np

from kg.arrays import Array, starts_of

T = TypeVar("T")
# By this many binary searches, a dictionary would have paid for itself.
_SEARCHES_BEFORE_INDEX = 5000


def _pack(name: str, blobs: Sequence[bytes]) -> dict[str, Array]:
    return {
        f"{name}.bytes": np.frombuffer(b"".join(blobs), dtype=np.uint8),
        f"{name}.starts": starts_of([len(blob) for blob in blobs]),
    }


def pack_strings(name: str, ordered: Sequence[str]) -> dict[str, Array]:
    if any("\n" in text for text in ordered):
        raise ValueError(f"a key of {name} holds a line break")
    return _pack(name, [f"{text}\n".encode() for text in ordered])


def pack_table(name: str, rows: Mapping[str, object]) -> dict[str, Array]:
    keys = sorted(rows)
    values = [msgspec.msgpack.encode(rows[key]) for key in keys]
    return pack_strings(f"{name}.keys", keys) | _pack(f"{name}.values", values)


class Strings:
    """Sorted, distinct strings. A string's position is its id."""

    def __init__(self, data: Array, starts: Array) -> None:
        self.data = data
        self.starts = starts
        self._bytes = data.data
        self._starts = starts.data
        self._searches = 0

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, position: int) -> str:
        return str(self._bytes[self._starts[position] : self._starts[position + 1] - 1], "utf-8")

    def at(self, positions: Array) -> list[str]:
        self._searches += len(positions)
        look_up = self.all.__getitem__ if self._searches > _SEARCHES_BEFORE_INDEX else self.__getitem__
        return list(map(look_up, positions.tolist()))

    def find(self, text: str) -> int | None:
        if self._searches > _SEARCHES_BEFORE_INDEX:
            return self._positions.get(text)
        self._searches += 1
        position = bisect_left(self, text)
        return position if position < len(self) and self[position] == text else None

    def starting_with(self, prefix: str) -> range:
        return range(bisect_left(self, prefix), bisect_left(self, prefix + "\U0010ffff"))

    @cached_property
    def _positions(self) -> dict[str, int]:
        return dict(zip(self.all, range(len(self)), strict=True))

    @cached_property
    def all(self) -> list[str]:
        return str(self._bytes, "utf-8").split("\n")[:-1]


class Table(Generic[T]):
    """Typed records, found by key or by their key's position."""

    def __init__(self, keys: Strings, data: Array, starts: Array, row_type: type[T]) -> None:
        self.keys = keys
        self._bytes = data.data
        self._starts = starts.data
        self._decode = msgspec.msgpack.Decoder(row_type).decode

    def __len__(self) -> int:
        return len(self.keys)

    def at(self, position: int) -> T:
        return self._decode(self._bytes[self._starts[position] : self._starts[position + 1]])

    def get(self, key: str) -> T | None:
        position = self.keys.find(key)
        return None if position is None else self.at(position)

    def items(self) -> Iterator[tuple[str, T]]:
        return zip(self.keys.all, self.values(), strict=True)

    def values(self) -> Iterator[T]:
        return map(self.at, range(len(self)))
