"""A wordnet in memory, between its files and its part."""

from dataclasses import dataclass, field


@dataclass(eq=False, slots=True)
class Synset:
    offset: int
    pos: str
    lexfile: str
    gloss: str
    lemmas: list[str]
    senses: list["Sense"] = field(default_factory=list)
    relations: list[tuple[str, "Synset"]] = field(default_factory=list)
    name: str = ""


@dataclass(eq=False, slots=True)
class Sense:
    """`spellings` has two items where a synset lists a word in two cases, as with *A* and *a*."""

    key: str
    number: int
    tag_count: int
    synset: Synset
    spellings: list[str] = field(default_factory=list)
    position: str | None = None
    frames: list[int] = field(default_factory=list)
    relations: list[tuple[str, "Sense"]] = field(default_factory=list)


@dataclass
class Database:
    """`entries` and `exceptions` are keyed by normalized form and part of speech."""

    synsets: list[Synset]
    entries: dict[tuple[str, str], list[Sense]]
    exceptions: dict[tuple[str, str], list[str]]
    frames: dict[int, str]
