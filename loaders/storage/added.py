"""What users have added. It lives in KG_HOME/added, apart from their own files, and enters every build."""

import re
import zipfile
from collections.abc import Iterable
from pathlib import Path

import msgspec

from kg.errors import InvalidInput, SnapshotError
from kg.records import Problem

from ..reading.folder import Folder
from .files import move_into_place

FORMAT = 1
_RECORD = "source.json"


class Input(msgspec.Struct, frozen=True):
    """What one path became: files in the source's folder.

    `lexicon` chooses one of several in those files. `base_iri` is the one in force when RDF was added.
    """

    files: list[str]
    problems: list[Problem] = []
    encoding: str = "utf-8-sig"
    lexicon: str | None = None
    base_iri: str | None = None

    def folder(self, home: Path, origin: str) -> Folder:
        return Folder(home / self.files[0], shown=Path(origin), encoding=self.encoding)


class Added(msgspec.Struct, frozen=True):
    """`inputs` are keyed by the absolute path that they came from. A source that was added by name has none."""

    name: str
    kind: str
    inputs: dict[str, Input]
    format: int = FORMAT

    @property
    def files(self) -> list[str]:
        return [name for own in self.inputs.values() for name in own.files]


class AddedSources:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def all(self) -> dict[str, Added]:
        return {path.parent.name: self._read(path) for path in sorted(self.folder.glob(f"*/{_RECORD}"))}

    def _read(self, path: Path) -> Added:
        try:
            added = msgspec.json.decode(path.read_bytes(), type=Added)
        except msgspec.DecodeError as error:
            raise SnapshotError(f"{path} is damaged ({error}); restore it, or delete its folder") from None
        if added.format != FORMAT:
            raise SnapshotError(f"{path} has format {added.format}, and this release reads {FORMAT}; upgrade LexKG")
        return added

    def save(self, added: Added) -> None:
        """Record a source, and delete the files that it no longer uses."""
        folder = self.folder / added.name
        folder.mkdir(parents=True, exist_ok=True)
        (partial := folder / "source.partial").write_bytes(msgspec.json.format(msgspec.json.encode(added)))
        move_into_place(partial, folder / _RECORD)
        for unused in {path.name for path in folder.iterdir()}.difference(added.files, [_RECORD]):
            (folder / unused).unlink()

    def sweep(self) -> None:
        """Delete what a refused or killed addition left. A corpus's counted shards stay, for the next try."""
        recorded = {self.folder / name / file for name, added in self.all().items() for file in added.files}
        for leftover in {*self.folder.glob("*/*.zip"), *self.folder.glob("*/*.partial")} - recorded:
            leftover.unlink()
        for folder in self.folder.glob("*/"):
            if not any(folder.iterdir()):
                folder.rmdir()

    def damage(self, added: Added) -> str | None:
        """Say which stored file is missing or cut short, and what mends it. All of them are zip archives."""
        for origin, own in added.inputs.items():
            for path in (self.folder / added.name / file for file in own.files):
                if not zipfile.is_zipfile(path):
                    return (
                        f"{path}, the stored copy of {origin}, is damaged; restore it, add the original again with "
                        f"`kg add {added.kind} PATH --name {added.name}`, or run `kg remove {added.name}`"
                    )
        return None


def checked_name(name: str, taken: Iterable[str]) -> str:
    if not re.fullmatch(r"[a-z0-9][a-z0-9_.-]{0,63}", name):
        raise InvalidInput(
            f"the name {name!r} may hold only small letters, digits, and . _ - after the first, up to 64 in all; "
            "choose another with --name"
        )
    if name in taken:
        raise InvalidInput(f"the name {name!r} is taken; choose another with --name")
    return name
