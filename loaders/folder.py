"""The files of a dataset, whether they lie in a directory or in a zip archive."""

import hashlib
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path

from lxml import etree

from kg.errors import InvalidInput
from kg.text import decode


def parse_xml(data: bytes, where: object, encoding: str | None = None) -> etree._Element:
    parser = etree.XMLParser(
        encoding=encoding, resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        return etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise InvalidInput(f"{where}, line {error.lineno}: {error.msg}") from None


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._archive: zipfile.ZipFile | None = None
        self._prefix = ""
        if path.is_dir():
            self.names = sorted(file.relative_to(path).as_posix() for file in path.rglob("*") if file.is_file())
            return
        try:
            self._archive = zipfile.ZipFile(path)
        except (OSError, zipfile.BadZipFile) as error:
            raise InvalidInput(f"{path}: {error}") from None
        members = [name for name in self._archive.namelist() if not name.endswith("/")]
        if all(name.startswith(f"{path.stem}/") for name in members):
            self._prefix = f"{path.stem}/"
        self.names = sorted(name.removeprefix(self._prefix) for name in members)

    def matching(self, *patterns: str) -> list[str]:
        """List the files that match, of which there must be some."""
        if found := [name for name in self.names if any(fnmatchcase(name, pattern) for pattern in patterns)]:
            return found
        raise InvalidInput(f"{self.path} has no {' or '.join(patterns)}")

    def read(self, name: str) -> bytes:
        try:
            return self._archive.read(self._prefix + name) if self._archive else (self.path / name).read_bytes()
        except (FileNotFoundError, KeyError):
            raise InvalidInput(f"{self.path} has no {name}") from None
        except (OSError, zipfile.BadZipFile, zlib.error) as error:
            raise InvalidInput(f"{self.path / name}: {error}") from None

    def text(self, name: str, encoding: str = "utf-8-sig") -> str:
        return decode(self.read(name), self.path / name, encoding)

    @contextmanager
    def lines(self, name: str) -> Iterator[Iterator[tuple[int, str]]]:
        """Give the numbered lines that aren't blank. A parsing error in the block is reported at its line."""
        at = 0

        def numbered() -> Iterator[tuple[int, str]]:
            nonlocal at
            for at, line in enumerate(text.splitlines(), 1):
                if line and not line.isspace():
                    yield at, line

        text = self.text(name)
        try:
            yield numbered()
        except (ValueError, LookupError) as error:
            cause = {"IndexError": "too few fields", "KeyError": f"unknown {error}"}.get(type(error).__name__, error)
            raise InvalidInput(f"{self.path / name}, line {at}: {cause}") from None

    def xml(self, name: str) -> etree._Element:
        return parse_xml(self.read(name), self.path / name)

    def attribute(self, name: str, element: etree._Element, attribute: str) -> str:
        """Give an attribute that an element of the file `name` must have."""
        if value := element.get(attribute, "").strip():
            return value
        raise InvalidInput(f"{self.path / name}, line {element.sourceline}: <{element.tag}> has no {attribute}")

    @cached_property
    def checksum(self) -> str:
        """Hash the names and contents, so that an archive and its unpacked copy agree."""
        digest = hashlib.sha256()
        for name in self.names:
            if "__pycache__" not in name:
                digest.update(name.encode() + hashlib.sha256(self.read(name)).digest())
        return digest.hexdigest()
