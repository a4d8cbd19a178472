"""Lists of lists as flat arrays: the items end to end, and `starts` for where each run of them begins."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Csr = TypeVar("Csr", bound=Any)
Key = TypeVar("Key", bound=Hashable)


def starts_of(lengths: Sequence[int] | Array) -> NDArray[np.int64]:
    """Turn the lengths of consecutive runs into their boundaries."""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def runs(starts: Array, rows: Array) -> tuple[Array, Array]:
    """For runs with these boundaries, list the places in the chosen ones, each with the number of its choice."""
    return ranges(starts[rows], starts[rows + 1])


def ranges(firsts: Array, ends: Array) -> tuple[Array, Array]:
    lengths = (ends - firsts).astype(np.int64)
    owner = np.repeat(np.arange(len(firsts)), lengths)
    return np.arange(len(owner)) + (firsts - np.cumsum(lengths) + lengths)[owner], owner


def numbered(items: Iterable[Key]) -> tuple[Array, list[Key]]:
    """Give each item's place among the distinct ones, and those in the order in which they first come."""
    places: dict[Key, int] = {}
    return np.array([places.setdefault(item, len(places)) for item in items], np.int64), list(places)


def run_sums(values: Array, starts: Array) -> Array:
    sums, filled = np.zeros(len(starts) - 1, values.dtype), starts[:-1] < starts[1:]
    sums[filled] = np.add.reduceat(values, starts[:-1][filled])
    return sums


def run_norms(values: Array, starts: Array) -> Array:
    """Give each run's Euclidean length, but never quite 0, so that it may divide."""
    return np.sqrt(run_sums(np.square(values, dtype=np.float32), starts)).clip(1e-20)


def unit_runs(values: Array, starts: Array) -> Array:
    """Scale each run to length 1."""
    scaled: Array = values / np.repeat(run_norms(values, starts), np.diff(starts))
    return scaled


def unit_sparse_rows(matrix: Csr) -> Csr:
    """Scale each row of a SciPy CSR matrix to length 1, in place."""
    matrix.data = unit_runs(matrix.data, matrix.indptr)
    return matrix
