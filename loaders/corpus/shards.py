"""Parsing on all cores. Each shard's counts are saved, so a killed build carries on where it stopped."""

import multiprocessing
import os
import signal
import threading
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from pathlib import Path

from threadpoolctl import threadpool_limits

from kg.errors import Error
from kg.progress import progress

from ..files import move_into_place
from ..folder import Folder
from ..parts import digest
from . import counts, parser, relations
from .counts import Counts

# About 30,000 tokens: a second or two of work, so that all cores finish together.
SHARD_CHARACTERS = 150_000


def cut(texts: Iterable[str]) -> Iterator[list[str]]:
    shard: list[str] = []
    size = 0
    for text in texts:
        shard.append(text)
        size += len(text)
        if size >= SHARD_CHARACTERS:
            yield shard
            shard, size = [], 0
    if shard:
        yield shard


def count_shards(shards: Sequence[list[str]], model: Folder, folder: Path, cores: int) -> Counts:
    method = model.checksum, *(Path(module.__file__ or "").read_bytes() for module in (counts, parser, relations))
    paths = [folder / f"{digest(digest(*method), *shard)[:24]}.npz" for shard in shards]
    folder.mkdir(parents=True, exist_ok=True)
    done = {path: saved for path in paths if (saved := _saved(path))}
    todo = {path: shard for path, shard in zip(paths, shards, strict=True) if path not in done}
    if todo:
        _parse_all(todo, model.path, min(cores, len(todo)))
        done |= {path: Counts.load(path) for path in todo}
    for stale in set(folder.iterdir()).difference(paths):
        stale.unlink()
    return counts.merge([done[path] for path in paths])


def _saved(path: Path) -> Counts | None:
    try:
        return Counts.load(path)
    except (FileNotFoundError, zipfile.BadZipFile, EOFError, ValueError):
        return None


def _parse_all(todo: dict[Path, list[str]], model: Path, cores: int) -> None:
    sizes = {path: sum(map(len, shard)) for path, shard in todo.items()}
    pool = ProcessPoolExecutor(cores, multiprocessing.get_context("spawn"), initializer=_start_worker)
    try:
        with progress("Parsing", sum(sizes.values()), "characters") as advance:
            futures = {pool.submit(_count_shard, shard, model, path): path for path, shard in todo.items()}
            for future in as_completed(futures):
                future.result()
                advance(sizes[futures[future]])
    except BrokenProcessPool:
        raise Error(
            "a parsing process died, perhaps for lack of memory; set KG_WORKERS lower and build again"
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@cache
def _parser(model: Path) -> parser.Parser:
    loaded = parser.Parser(model)
    threadpool_limits(1)  # the other cores have workers of their own
    return loaded


def _count_shard(texts: list[str], model: Path, path: Path) -> None:
    partial = path.with_suffix(f".{os.getpid()}")
    relations.count_relations(_parser(model).parse(texts)).save(partial)
    move_into_place(partial, path)
