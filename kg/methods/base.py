"""What every method works with: one snapshot, and its pieces, each opened when first used."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from kg.lexicon import WordNet
from kg.lexicon.wordnets import STANDALONE, WordNets
from kg.senses.catalogue import Catalogue
from kg.senses.inventory import SenseInventory
from kg.senses.links import Links
from kg.settings import Settings, from_environment
from kg.similarity.scoring import Scoring
from kg.snapshot import Snapshot
from kg.taxonomy.hierarchy import Hierarchy
from kg.taxonomy.information import InformationContent
from kg.thesaurus.choice import Thesauruses

Method = TypeVar("Method", bound=Callable[..., Any])
Scores = NDArray[np.float64]
OPERATION_NAMES: list[str] = []


def operation(method: Method) -> Method:
    """Offer a method at /api/<name> and through the remote client."""
    OPERATION_NAMES.append(method.__name__)
    return method


class Base:
    def __init__(self, snapshot: Snapshot, settings: Settings | None = None, wordnet: str | None = None) -> None:
        self.snapshot: Snapshot = snapshot
        self.settings = settings or from_environment()
        self._wordnet_name = wordnet
        self._shortcuts: dict[tuple[str | None, ...], Any] = {}
        self._others: dict[str, Self] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.snapshot, self.settings, self._wordnet_name)

    def using(self, wordnet: str | None, *ids: object) -> Self:
        """Give this knowledge base as seen through another wordnet: the one named, or the one that an id is from."""
        if wordnet is None and len(self.wordnets.parts) == 1:
            return self
        name = self.wordnets.home_of(ids) if wordnet is None else self.wordnets.named(wordnet)
        if name is None or name == self.wordnet.words_part.name:
            return self
        if name not in self._others:
            self._others[name] = type(self)(self.snapshot, self.settings, name)
        return self._others[name]

    @cached_property
    def wordnets(self) -> WordNets:
        return WordNets(self.snapshot)

    @cached_property
    def wordnet(self) -> WordNet:
        return self.wordnets.open(self._wordnet_name or self.wordnets.main.name)

    @cached_property
    def hierarchy(self) -> Hierarchy:
        return Hierarchy.of(self.wordnet.part)

    @cached_property
    def information(self) -> InformationContent:
        own = self.snapshot.part(self.wordnet.part.name)
        shared = [part for part in self.snapshot.parts.values() if part.source.kind != STANDALONE]
        return InformationContent([own] if own.source.kind == STANDALONE else shared)

    @cached_property
    def scoring(self) -> Scoring:
        return Scoring(self, self._shortcuts)

    @cached_property
    def thesauruses(self) -> Thesauruses:
        return Thesauruses(self.snapshot, self.wordnet)

    @cached_property
    def inventory(self) -> SenseInventory:
        return SenseInventory(self.snapshot, self.wordnet, self.catalogue)

    @cached_property
    def catalogue(self) -> Catalogue:
        return Catalogue(self.snapshot)

    @cached_property
    def linked(self) -> Links:
        return Links(self.snapshot, self.wordnet, self.catalogue)
