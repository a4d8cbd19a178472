"""A user's own corpus: reading its files into shards, and loading those."""

import codecs
from collections.abc import Iterator, Sequence
from pathlib import Path

from kg.errors import InvalidInput, unknown_choice
from kg.progress import Advance, progress, say
from kg.records import Problem

from ..learning.corpora import learn_disjuncts
from ..loader import Job
from ..reading.inputs import InputFile, files_under, is_hidden, naming_damage, unpacked
from ..storage.added import Input
from .formats import FORMATS, NotText, Piece, Reading, pieces_of
from .shards import Counter, cut
from .thesaurus import load_shards


def count_paths(paths: Sequence[Path], reading: Reading, counter: Counter) -> dict[str, Input]:
    if reading.format not in (None, *FORMATS):
        raise unknown_choice("format", reading.format, FORMATS)
    try:
        codecs.lookup(reading.encoding)
    except LookupError:
        raise InvalidInput(f"unknown encoding {reading.encoding!r}") from None
    files = {path: [f for f in files_under(path) if not is_hidden(f.relative_to(path).as_posix())] for path in paths}
    inputs = {}
    size = sum(file.stat().st_size for own in files.values() for file in own if file.exists())
    with progress("Counting", size, "B") as advance, counter.working():
        for path, own in files.items():
            problems: list[Problem] = []
            shards = cut(pieces for file in own for pieces in _texts(file, reading, problems, advance))
            inputs[str(path)] = Input([counter.add(shard) for shard in shards], problems)
    shard_count = sum(len(own.files) for own in inputs.values())
    if not shard_count:
        raise InvalidInput(f"there is no text in {', '.join(map(str, paths))}")
    say(f"Counted {counter.counted} of {shard_count} shards; any others were counted before")
    return inputs


def _texts(path: Path, reading: Reading, problems: list[Problem], advance: Advance) -> Iterator[Iterator[Piece]]:
    """Yield the pieces of each file that a path is or holds."""
    with naming_damage(path):
        raw, done = path.open("rb"), 0

    def pieces(file: InputFile) -> Iterator[Piece]:
        nonlocal done
        try:
            for piece in pieces_of(file, reading):
                yield piece
                if (position := raw.tell()) > done:
                    advance(position - done)
                    done = position
        except NotText as error:
            say(f"Skipped: {error}")
            problems.append(Problem("not text", file.name.removeprefix(f"{path.parent}/"), "skipped"))

    with raw:
        yield from map(pieces, unpacked(str(path), raw))


def load(job: Job) -> None:
    load_shards(job.added_files, job)
    learn_disjuncts(job)
