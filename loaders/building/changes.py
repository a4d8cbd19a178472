"""Adding and removing users' own sources. Each change is recorded only once the snapshot with it is whole."""

import glob
import re
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from kg.errors import Error, InvalidInput, NotFound, unknown_choice
from kg.lexicon.languages import ENGLISH
from kg.progress import say
from kg.records import Problem
from kg.settings import Settings
from kg.thesaurus.manual import NAME as WORDNET_THESAURUS
from kg.vocabulary import ENTRIES, SOURCES

from .. import sources
from ..corpus import english
from ..corpus.formats import Reading
from ..fetch import SPACY_MODEL, Fetcher
from ..reading.inputs import COMPRESSIONS
from ..storage.added import Added, Input, checked_name
from ..storage.copies import read_files, save_copy
from ..storage.files import discard
from ..wordnet import others
from .build import Build, building

_FILE_ENDINGS = re.compile(r"(\.[a-z][a-z0-9]{0,6})+$")
# Such a folder says less than the one above it.
_PLAIN_FOLDERS = ("frames", "dict")


def add(
    settings: Settings,
    kind: str,
    given: Sequence[str],
    name: str | None,
    reading: Reading,
    model: str | None = None,
    scheduler: str | None = None,
) -> None:
    """Add paths to the source of this name, or add sources that have a name. A path that it has is read anew."""
    if kind != "corpus" and (reading.format or reading.column or model or scheduler):
        raise InvalidInput("--format, --column, --model and --scheduler are only for a corpus")
    named = _named_sources(kind, given, name)
    paths = [] if named else list(dict.fromkeys(path for pattern in given for path in _expanded(pattern)))
    if kind == "vectors" and len(paths) != 1:
        raise InvalidInput("give one file of vectors")
    with building(settings) as build:
        try:
            if named:
                additions = [
                    Added(_free(own, sources.NAMED[own][0], build), sources.NAMED[own][0], {}) for own in named
                ]
            elif kind == "corpus":
                own = replace(settings, spacy_model=model or settings.spacy_model)
                additions = [_counted(paths, name or _name_of(paths[0]), reading, own, scheduler, build)]
            else:
                additions = _copied(kind, paths, name, reading.encoding, build)
            for added in additions:
                if not name and not (added.inputs and sources.KINDS[added.kind].grows):
                    _refuse_to_replace(build.added.get(added.name), added)
                build.added[added.name] = added
            build.run(before_publishing=lambda: list(map(build.home.added.save, additions)))
        except (Error, OSError):
            build.drop_unpublished_parts()
            raise


def _named_sources(kind: str, given: Sequence[str], name: str | None) -> list[str]:
    """Take `kg add omw-fra`, `kg add wordnet fra`, `kg add wordnet 3.1` and `kg add propbank` alike."""
    if kind not in sources.KINDS:
        found = [_named_source(text, None) for text in (kind, *given)]
        if not all(found):
            raise unknown_choice(
                "kind or name of source", [kind, *given][found.index("")], [*sources.KINDS, *sources.NAMED]
            )
    elif given:
        found = ["" if Path(text).expanduser().exists() else _named_source(text, kind) for text in given]
        found = found if all(found) else []
    elif len(found := [own for own, (own_kind, _) in sources.NAMED.items() if own_kind == kind]) != 1:
        raise InvalidInput(f"give the files to add{', or one of ' + ', '.join(found) if found else ''}")
    if found and name:
        raise InvalidInput("a source that is fetched by name keeps that name; leave out --name")
    return found


def _named_source(text: str, kind: str | None) -> str:
    wanted = re.sub(r"[^a-z0-9]", "", text.lower())
    for name, (own_kind, loader) in sources.NAMED.items():
        spellings = [name, name.partition("-")[2] if kind else name]
        if loader.language != ENGLISH:
            spellings = [name, f"omw{loader.language}", *([name.partition("-")[2], loader.language] if kind else [])]
        if kind in (None, own_kind) and wanted in (re.sub(r"[^a-z0-9]", "", own) for own in spellings):
            return name
    return ""


def _name_of(path: Path) -> str:
    path = path.parent if path.name.lower() in _PLAIN_FOLDERS else path
    return _as_name(_FILE_ENDINGS.sub("", path.name.lower()))


def _as_name(text: str) -> str:
    return re.sub(r"[^a-z0-9.]+", "-", text.lower()).strip("-.")


def _free(name: str, kind: str, build: Build) -> str:
    taken = {loader.name for loader in sources.loaders(False, {})} | {WORDNET_THESAURUS, ENTRIES, SOURCES}
    taken |= {other for other, added in build.added.items() if added.kind != kind}
    taken |= {other for other, (own_kind, _) in sources.NAMED.items() if own_kind != kind}
    return checked_name(name, taken - {english.LOADER.name} if kind == "corpus" else taken)


def _refuse_to_replace(before: Added | None, added: Added) -> None:
    if before and before.inputs and before.inputs.keys() != added.inputs.keys():
        remedy = f"choose another name with --name, or replace it with --name {added.name}"
        raise InvalidInput(
            f"{added.name} was added from {', '.join(before.inputs)}; "
            + (remedy if added.inputs else f"to fetch the publisher's in its place, first run `kg remove {added.name}`")
        )


def _counted(
    paths: Sequence[Path], name: str, reading: Reading, settings: Settings, scheduler: str | None, build: Build
) -> Added:
    from ..corpus.own import count_paths
    from ..corpus.shards import Counter

    folder, kept = build.home.added.folder / _free(name, "corpus", build), _still_wanted(build.added.get(name), paths)
    parser = Fetcher(build.home.data, build.home.scratch, settings).obtain([SPACY_MODEL])[SPACY_MODEL]
    return Added(name, "corpus", kept | count_paths(paths, reading, Counter(folder, parser, settings, scheduler)))


def _copied(kind: str, paths: Sequence[Path], name: str | None, encoding: str, build: Build) -> list[Added]:
    """Copy the files into the home. Each lexicon among a wordnet's files becomes a source of its own."""
    home, own_kind, usual = build.home, sources.KINDS[kind], name or _name_of(paths[0])
    if not name and usual in (loader.name for loader in sources.loaders(False, {})):
        usual = f"my-{usual}"
    if kind == "vectors":
        from ..vectors import store_vectors

        folder = home.added.folder / _free(usual, kind, build)
        return [Added(usual, kind, {str(paths[0]): store_vectors(paths[0], folder, encoding)})]
    pieces: dict[str | None, dict[str, tuple[dict[str, bytes], list[Problem]]]] = {}
    for path in paths:
        # A file that is named by itself is meant, whatever it is called.
        is_named = path.is_file() and path.suffix.lower() not in (".zip", ".tar", *COMPRESSIONS)
        files, unread = read_files(path, (lambda _: True) if is_named else own_kind.reads, build.settings.file_mb)
        if not files:
            raise InvalidInput(f"{path} holds no files that `kg add {kind}` reads")
        lexicons = others.lexicons_in(files, path) if kind == "wordnet" else {None: files}
        problems = [Problem("not read", file, "its name gives no known format") for file in unread if own_kind.grows]
        unused = sorted(set(files).difference(*lexicons.values()) - {f for f in files if others.is_princetons(f)})
        problems += [Problem("not read", file, "it holds no <Lexicon>") for file in unused]
        for lexicon, own in lexicons.items():
            pieces.setdefault(lexicon, {})[str(path)] = own, problems
    additions: list[Added] = []
    for lexicon, by_path in pieces.items():
        own_name = usual
        if lexicon and (len(pieces) > 1 or (not name and lexicon.startswith(others.OMW))):
            own_name = _as_name(f"{name}-{lexicon}" if name else lexicon)
        if any(other.name == own_name for other in additions):
            raise InvalidInput(f"two of these wordnets would both be named {own_name}; add each with its own --name")
        folder = home.added.folder / _free(own_name, kind, build)
        inputs = _still_wanted(build.added.get(own_name), paths) if own_kind.grows else {}
        for origin, (files, problems) in by_path.items():
            base_iri = build.base_iri if kind == "rdf" else None
            inputs[origin] = Input([save_copy(files, folder, home.scratch)], problems, encoding, lexicon, base_iri)
        additions.append(Added(own_name, kind, inputs))
    return additions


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
                raise InvalidInput(f"{path} lies in {folder}, which is part of this source; add that folder instead")
    return kept


def remove(settings: Settings, name: str) -> None:
    with building(settings) as build:
        home, was_added = build.home, build.added.pop(name, None) is not None
        folders = [folder for folder in home.added.folder.glob("*") if folder.name == name]
        stays = name in (loader.name for loader in sources.loaders(build.full, build.added))
        # A killed `remove` may have deleted the record, and left the source in the snapshot.
        is_served = not stays and (current := home.current()) is not None and name in current.parts

        def delete() -> None:
            for folder in folders:
                discard(folder, home.scratch)

        if was_added or is_served:
            build.run(before_publishing=delete)
        elif folders:  # what an unfinished `add` left
            delete()
        else:
            raise NotFound(f"you have added no source {name!r}", list(build.added))
        if stays and name in sources.NAMED:
            say(f"{name} stays, as part of the full build; `kg build --no-full` takes it out")
