"""Loading the parts' triples into an Oxigraph store."""

import gzip
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path

import numpy as np
from pyoxigraph import RdfFormat, Store

from kg.progress import progress, say
from kg.snapshot import Part, layout
from kg.sparql.planner import statistics

# Oxigraph holds a batch in memory while it sorts it: about 1 kB a triple, in each thread.
_BATCH = 500_000
_MOST_THREADS = 4


def load_store(parts: Sequence[Part], folder: Path, cores: int) -> int:
    """Give a snapshot its store and the planner's statistics, and count its distinct triples."""
    store = Store(folder / layout.STORE)
    batches, turn = _batches(parts), threading.Lock()

    def work(advance: Callable[[int], object]) -> None:
        while True:
            with turn:
                count, text = next(batches, (0, b""))
            if not count:
                return
            store.bulk_load(text, RdfFormat.N_TRIPLES)
            advance(count)

    threads = min(cores, _MOST_THREADS)
    total = sum(part.source.triples for part in parts)
    with progress("Loading the graph", total, "triples") as advance, ThreadPoolExecutor(threads) as pool:
        list(pool.map(work, [advance] * threads))
    say("Compacting the graph")
    store.optimize()
    store.flush()
    say("Counting the graph for the planner")
    arrays = statistics.collect(store, cores=threads)
    (folder / layout.STATISTICS).mkdir()
    for name, array in arrays.items():
        np.save(folder / layout.STATISTICS / f"{name}.npy", array)
    return statistics.Statistics(arrays.__getitem__).triples


def _batches(parts: Sequence[Part]) -> Iterator[tuple[int, bytes]]:
    for part in parts:
        with gzip.open(part.dump) as dump:
            while lines := list(islice(dump, _BATCH)):
                yield len(lines), b"".join(lines)
