"""Running a loader, unless its part is already built from the same input."""

import gc
import hashlib
import sys
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import msgspec

from kg.errors import SnapshotError
from kg.progress import say
from kg.records import Source
from kg.settings import Settings
from kg.snapshot import Part, layout

from .files import discard, file_sizes, move_into_place
from .folder import Folder
from .home import Home
from .loader import Job, Loader
from .terms import DCT, KG, RDFS, VOID, A, english, integer, iri, string
from .writer import PartWriter

_DESCRIPTION = "part.json"


class _Description(msgspec.Struct):
    source: Source
    files: dict[str, int]


def digest(*texts: object) -> str:
    return hashlib.sha256(repr(texts).encode()).hexdigest()


def code_checksum(module_name: str) -> str:
    """Hash a loader's own code: its module, or its whole package if it has one to itself."""
    path = Path(sys.modules[module_name].__file__ or "")
    files = [path] if path.parent == Path(__file__).parent else sorted(path.parent.glob("*.py"))
    return digest(*(file.read_bytes() for file in files))


def build_part(
    loader: Loader, data: Mapping[str, Folder], built: Mapping[str, Part], base_iri: str, home: Home, settings: Settings
) -> Part:
    needed = [built[name] for name in loader.needs]
    checksum = digest(*(data[name].checksum for name in loader.datasets), *(p.source.checksum for p in needed))
    inputs = checksum, base_iri, layout.FORMAT, code_checksum(loader.load.__module__), [p.folder.name for p in needed]
    folder = home.parts / f"{loader.name}-{digest(*inputs)[:16]}"
    if folder.exists():
        try:
            description = msgspec.json.decode((folder / _DESCRIPTION).read_bytes(), type=_Description)
            layout.check_sizes(folder, description.files)
        except (OSError, msgspec.DecodeError, SnapshotError):
            say(f"{loader.name}: the stored part is damaged")
            discard(folder, home.scratch)
        else:
            say(f"{loader.name}: unchanged")
            return Part(folder, description.source, base_iri)

    say(f"{loader.name}: reading {loader.title}")
    staged = home.scratch / folder.name
    staged.mkdir()
    out = PartWriter(staged, loader.name, base_iri)
    own_data = {name: data[name] for name in loader.datasets}
    # Loaders make millions of objects that all stay alive, so collecting meanwhile only costs time.
    gc.disable()
    try:
        loader.load(Job(out, own_data, {p.source.kind: p for p in needed}, home.work / loader.name, settings))
    finally:
        gc.enable()
        gc.collect()
    source = _describe(loader, checksum, out)
    out.finish()
    (staged / _DESCRIPTION).write_bytes(msgspec.json.encode(_Description(source, file_sizes(staged))))
    move_into_place(staged, folder)
    for kind, count in source.problems.items():
        say(f"{loader.name}: {kind}: {count} (see `kg report {loader.name}`)")
    return Part(folder, source, base_iri)


def _describe(loader: Loader, checksum: str, out: PartWriter) -> Source:
    node = out.source_node()
    out.add(
        node,
        (A, VOID.Dataset),
        (KG.name, string(loader.name)),
        (DCT.title, english(loader.title)),
        (DCT.hasVersion, string(loader.version)),
        (DCT.rights, english(loader.licence)),
        (RDFS.seeAlso, iri(loader.homepage)),
        (VOID.dataDump, iri(f"{out.base_iri}dumps/{loader.name}.nt.gz")),
    )
    out.add(node, (VOID.triples, integer(out.triples + 1)))
    return Source(
        name=loader.name,
        kind=loader.kind,
        title=loader.title,
        version=loader.version,
        licence=loader.licence,
        homepage=loader.homepage,
        checksum=checksum,
        triples=out.triples,
        counts=dict(out.counts),
        problems=dict(Counter(problem.kind for problem in out.problems)),
    )
