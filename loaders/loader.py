"""What a loader is, and what it is given to work with."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from kg.lexicon import WordNet
from kg.settings import Settings
from kg.snapshot import Part

from .added import Added
from .entries import Entries
from .folder import Folder
from .writer import PartWriter


@dataclass(frozen=True)
class Job:
    """`data` holds the loader's datasets by name, and `parts` the parts that it needs by kind.

    `cache` is a folder for work that should outlive a killed build. `added_files` are what the user added to it.
    """

    out: PartWriter
    data: Mapping[str, Folder]
    parts: Mapping[str, Part]
    cache: Path
    settings: Settings
    added_files: list[Path]

    @cached_property
    def wordnet(self) -> WordNet:
        return WordNet(self.parts["wordnet"])

    @cached_property
    def entries(self) -> Entries:
        return Entries(self.out, self.wordnet)


@dataclass(frozen=True)
class Loader:
    """One source. `datasets` are fetched for it, and the parts named in `needs` are built before it.

    One that `starts_early` runs beside the others, and waits for a part only when it asks for it.
    """

    name: str
    kind: str
    title: str
    version: str
    licence: str
    homepage: str
    load: Callable[[Job], None]
    datasets: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()
    added: Added | None = None
    starts_early: bool = False
