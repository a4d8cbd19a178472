"""Adding and removing users' own sources. Each change is recorded only once the snapshot with it is whole."""

import glob
import re
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from kg.errors import InvalidInput, NotFound, unknown_choice
from kg.settings import Settings
from kg.thesaurus.manual import NAME as WORDNET_THESAURUS
from kg.vocabulary import ENTRIES, SOURCES

from . import sources
from .added import Added, Input, checked_name
from .build import building
from .corpus import english
from .corpus.formats import Reading
from .fetch import SPACY_MODEL, Fetcher
from .files import discard


def add(
    settings: Settings,
    kind: str,
    given: Sequence[str],
    name: str | None,
    reading: Reading,
    model: str | None = None,
    scheduler: str | None = None,
) -> None:
    """Add paths to the source of this name. A path that it already has is read anew."""
    if kind not in sources.KINDS:
        raise unknown_choice("kind of source", kind, sources.KINDS)
    paths = list(dict.fromkeys(path for pattern in given for path in _expanded(pattern)))
    if kind == "vectors" and len(paths) != 1:
        raise InvalidInput("give one file of vectors")
    name = name or re.sub(r"[^a-z0-9]+", "-", paths[0].name.lower().partition(".")[0]).strip("-")
    with building(settings) as build:
        before, folder = build.added.get(name), build.home.added.folder / name
        taken = {loader.name for loader in sources.loaders(False, {})} | {WORDNET_THESAURUS, ENTRIES, SOURCES}
        taken |= {name} if before and before.kind != kind else set()
        checked_name(name, taken - {english.LOADER.name} if kind == "corpus" else taken)
        if kind == "corpus":
            from .corpus.own import count_paths
            from .corpus.shards import Counter

            kept = _still_wanted(before, paths)
            own = replace(settings, spacy_model=model or settings.spacy_model)
            parser = Fetcher(build.home.data, build.home.scratch, own).obtain([SPACY_MODEL])[SPACY_MODEL]
            counter = Counter(folder, parser, own, scheduler)
            inputs = kept | count_paths(paths, reading, counter)
        else:
            from .vectors import store_vectors

            inputs = {str(paths[0]): store_vectors(paths[0], folder, reading.encoding)}
        added = build.added[name] = Added(name, kind, inputs)
        build.run(before_publishing=lambda: build.home.added.save(added))


def _expanded(pattern: str) -> list[Path]:
    path = Path(pattern).expanduser()
    found = [path] if path.exists() else sorted(map(Path, glob.glob(str(path), recursive=True)))  # noqa: PTH207
    if not found:
        raise InvalidInput(f"there is no {pattern}")
    # `**` matches folders as well as what is in them.
    return [match.resolve() for match in found if len(found) == 1 or "**" not in pattern or match.is_file()]


def _still_wanted(before: Added | None, paths: Sequence[Path]) -> dict[str, Input]:
    """Keep the earlier inputs that the new paths don't cover, and let no file be counted twice."""
    new = set(paths)
    kept = {
        old: own
        for old, own in (before.inputs if before else {}).items()
        if new.isdisjoint([Path(old), *Path(old).parents])
    }
    for path in paths:
        for folder in path.parents:
            if folder in new or str(folder) in kept:
                raise InvalidInput(f"{path} lies in {folder}, which is part of this corpus; add that folder instead")
    return kept


def remove(settings: Settings, name: str) -> None:
    with building(settings) as build:
        folder = build.home.added.folder / name
        if build.added.pop(name, None) is None:
            if name not in {path.name for path in build.home.added.folder.glob("*")}:
                raise NotFound(f"you have added no source {name!r}", list(build.added))
            return discard(folder, build.home.scratch)  # what an unfinished `add` left
        return build.run(before_publishing=lambda: discard(folder, build.home.scratch))
