"""Progress of long work, on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm import tqdm

_LOG_LINE = "{desc}: {n_fmt}/{total_fmt}{unit} [{elapsed}<{remaining}]\n"
Advance = Callable[[int], object]


def say(message: str) -> None:
    # One write, so that the lines of two threads don't run together.
    (tqdm.write if sys.stderr.isatty() else print)(f"{message}\n", file=sys.stderr, end="")


@contextmanager
def progress(title: str, total: int | None, unit: str) -> Iterator[Advance]:
    """Show a bar on a terminal, and in a log a line every few seconds."""
    live = sys.stderr.isatty()
    with tqdm(
        desc=title,
        total=total,
        unit=unit if unit == "B" else f" {unit}",
        unit_scale=unit == "B" or (total or 0) >= 10_000,
        mininterval=0.2 if live else 5.0,
        miniters=1,
        position=None if live else 0,
        bar_format=None if live else _LOG_LINE if total else "{desc}: {n_fmt}{unit} [{elapsed}]\n",
    ) as bar:
        yield bar.update
