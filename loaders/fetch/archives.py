"""Unpacking chosen folders from a wheel or a conda package, in one pass."""

import shutil
import tarfile
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from pathlib import Path, PurePosixPath
from typing import IO, BinaryIO, cast

import pyzstd

from kg.errors import InvalidInput
from kg.progress import progress


def unpack(archive: Path, folders: Mapping[str, Path]) -> None:
    """Copy the plain files at or under each of the archive's `folders` to the path given for it."""
    for name, content in _files(archive):
        member = PurePosixPath(name)
        for parent in (member, *member.parents):
            if (target := folders.get(str(parent))) is not None:
                if ".." in member.parts:
                    raise InvalidInput(f"{archive.name} has a file outside its folder: {name}")
                path = target / member.relative_to(parent)
                path.parent.mkdir(parents=True, exist_ok=True)
                with path.open("wb") as file:
                    shutil.copyfileobj(content, file)


def _files(archive: Path) -> Iterator[tuple[str, IO[bytes]]]:
    with ExitStack() as stack:
        if archive.suffix == ".whl":
            wheel = stack.enter_context(zipfile.ZipFile(archive))
            yield from ((info.filename, wheel.open(info)) for info in wheel.infolist() if not info.is_dir())
            return
        raw = stack.enter_context(archive.open("rb"))
        if archive.suffix == ".conda":
            outer = stack.enter_context(zipfile.ZipFile(raw))
            payload = next(name for name in outer.namelist() if name.startswith("pkg-"))
            stream = pyzstd.ZstdFile(cast(BinaryIO, outer.open(payload)))
            tar = stack.enter_context(tarfile.open(fileobj=stream, mode="r|"))
        else:
            tar = stack.enter_context(tarfile.open(fileobj=raw, mode="r:bz2"))
        with progress(f"Unpacking {archive.name}", archive.stat().st_size, "B") as advance:
            done = 0
            for member in tar:
                if member.isfile() and (content := tar.extractfile(member)):
                    yield member.name, content
                advance(raw.tell() - done)
                done = raw.tell()
