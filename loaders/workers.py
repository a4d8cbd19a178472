"""Processes to share work between: on this machine, or on a Dask cluster."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager

from kg.errors import Error, Unavailable


@contextmanager
def executor(scheduler: str | None, cores: int, niceness: int = 0) -> Iterator[tuple[Executor, int]]:
    if scheduler is None:
        pool = ProcessPoolExecutor(cores, multiprocessing.get_context("spawn"), _start_worker, (niceness,))
        try:
            yield pool, cores
        except BrokenProcessPool:
            raise Error("a worker process died, perhaps for lack of memory; lower KG_WORKERS and run again") from None
        finally:
            pool.shutdown(cancel_futures=True)
        return
    try:
        from distributed import Client
    except ImportError:
        raise Unavailable("--scheduler needs Dask: install LexKG with its `cluster` extra") from None
    try:
        client = Client(scheduler, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise Unavailable(f"can't reach the Dask scheduler at {scheduler}: {error}") from None
    with client:
        yield client.get_executor(pure=False), max(cores, sum(client.nthreads().values()))


def _start_worker(niceness: int) -> None:
    os.nice(niceness)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
