"""Keeping a copy of a user's files, so that a source outlives them."""

import hashlib
import posixpath
import zipfile
from collections.abc import Callable
from pathlib import Path, PurePosixPath

from kg.errors import InvalidInput, LimitExceeded

from ..reading.inputs import COMPRESSIONS, files_under, naming_damage, unpacked
from .files import move_into_place


def read_files(path: Path, wanted: Callable[[str], bool], most_mb: int) -> tuple[dict[str, bytes], list[str]]:
    """Read what is wanted of a file, folder or archive, by name within it, and list the names of the rest."""
    files: dict[str, bytes] = {}
    others, room = [], most_mb << 20
    for file in files_under(path):
        with naming_damage(file), file.open("rb") as raw:
            for member in unpacked(file.name, raw, file.relative_to(path if path.is_dir() else path.parent).as_posix()):
                inner = PurePosixPath(member.name)
                name = str(inner.with_suffix("") if inner.suffix.lower() in COMPRESSIONS else inner).lstrip("/")
                if not wanted(PurePosixPath(name.lower()).name):
                    others.append(name)
                    continue
                if name in files:
                    raise InvalidInput(f"{path} holds {name} twice, once compressed; keep one")
                files[name] = member.content.read(room + 1)
                if (room := room - len(files[name])) < 0:
                    raise LimitExceeded(f"{path} holds more than {most_mb} MB when unpacked (KG_FILE_MB)")
    shared = len(posixpath.commonpath([posixpath.dirname(name) for name in files or [""]]))
    return {name[shared:].lstrip("/"): data for name, data in files.items()}, others


def save_copy(files: dict[str, bytes], folder: Path, scratch: Path) -> str:
    """Put the files in one archive that is named by its content, and give that name."""
    digest, staged = hashlib.sha256(), scratch / "copy.zip"
    with zipfile.ZipFile(staged, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in sorted(files.items()):
            digest.update(name.encode(errors="replace") + hashlib.sha256(data).digest())
            archive.writestr(name.encode(errors="replace").decode(), data)
    move_into_place(staged, target := folder / f"{digest.hexdigest()[:24]}.zip")
    return target.name
