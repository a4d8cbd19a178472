"""The build: fetch, load each source into its part, and publish a snapshot of them."""

import re
import secrets
import shutil
import time
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

import msgspec
from pyoxigraph import NamedNode

from kg.errors import Error, InvalidInput
from kg.progress import say
from kg.settings import Settings
from kg.snapshot import Part, layout
from kg.vocabulary import DEFAULT_BASE

from . import sources
from .fetch import Fetcher
from .files import file_sizes, link_or_copy
from .home import Home
from .parts import build_part, code_checksum, digest
from .store import load_store


def build(settings: Settings, full: bool | None = None, base_iri: str | None = None) -> Path:
    """Bring the snapshot up to date, and give its folder. An option left out stays as it was last built."""
    home = Home(settings.home_path)
    base_iri = base_iri and _checked_base(base_iri)
    try:
        with home.writing():
            last = home.current_manifest()
            full = bool(last and last.full) if full is None else full
            return _build(home, settings, full, base_iri or (last.base_iri if last else DEFAULT_BASE))
    except OSError as error:
        raise Error(f"the build in {home.path} stopped, and any earlier snapshot is untouched: {error}") from error


def _checked_base(base_iri: str) -> str:
    try:
        NamedNode(base_iri)
    except ValueError as error:
        raise InvalidInput(f"the base IRI {base_iri!r} is not valid: {error}") from None
    if not re.fullmatch(r"https?://[^?#]+", base_iri):
        raise InvalidInput(f"the base IRI {base_iri!r} must be an http(s) address with no ? or #")
    return base_iri.rstrip("/") + "/"


def _build(home: Home, settings: Settings, full: bool, base_iri: str) -> Path:
    loaders = sources.loaders(full)
    data = Fetcher(home.data, home.scratch, settings).obtain(
        {name for loader in loaders for name in loader.datasets},
        worth_keeping=(name for loader in sources.loaders(full=True) for name in loader.datasets),
    )
    started = time.monotonic()
    built: dict[str, Part] = {}
    for loader in loaders:
        built[loader.name] = build_part(loader, data, built, base_iri, home, settings)
    parts = list(built.values())

    content = digest(code_checksum(load_store.__module__), *(part.folder.name for part in parts))[:16]
    current = home.current()
    if current and current.manifest.id.startswith(content):
        folder = current.folder
        say(f"The snapshot is up to date: {folder}")
    else:
        del current  # it would pin the snapshot that this one replaces
        # The suffix lets a repaired snapshot stand beside the damaged one that readers still hold.
        staged = home.scratch / f"{content}-{secrets.token_hex(3)}"
        triples = _assemble(parts, staged, full, base_iri, settings)
        folder = home.publish(staged)
        say(f"Built {triples:,} triples in {time.monotonic() - started:.0f} s: {folder}")
    home.tidy([part.folder for part in parts])
    return folder


def _assemble(parts: Sequence[Part], folder: Path, full: bool, base_iri: str, settings: Settings) -> int:
    for part in parts:
        shutil.copytree(part.folder, folder / layout.PARTS / part.name, copy_function=link_or_copy)
    triples = load_store(parts, folder, settings.worker_count)
    manifest = layout.Manifest(
        format=layout.FORMAT,
        id=folder.name,
        created=datetime.now(UTC).isoformat(timespec="seconds"),
        base_iri=base_iri,
        full=full,
        triples=triples,
        sources=tuple(part.source for part in parts),
        files=file_sizes(folder),
    )
    (folder / layout.MANIFEST).write_bytes(msgspec.json.format(msgspec.json.encode(manifest)))
    return triples
