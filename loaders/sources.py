"""The sources of a build, each after those that it needs. A new loader adds one line here."""

from collections.abc import Mapping
from dataclasses import replace
from importlib import import_module

from kg.records import ADDED

from . import groupings, information, lin, propbank, verbnet, wordnet
from .added import Added
from .corpus import english
from .loader import Loader

# What users can add, with the module that loads it and the kind of part that it makes.
KINDS = {"corpus": ("corpus.own", "corpus"), "vectors": ("vectors", "thesaurus")}


def loaders(full: bool, added: Mapping[str, Added]) -> list[Loader]:
    ours = [
        wordnet.LOADER,
        information.LOADER,
        verbnet.LOADER,
        propbank.LOADER,
        groupings.LOADER,
        lin.LOADER,
        replace(english.FULL_LOADER if full else english.LOADER, added=added.get(english.LOADER.name)),
    ]
    return ours + [_loader_of(own) for name, own in added.items() if name != english.LOADER.name]


def _loader_of(added: Added) -> Loader:
    module, kind = KINDS[added.kind]
    return Loader(
        name=added.name,
        kind=kind,
        title=f"Added {added.kind}",
        version=ADDED,
        licence="As its owner's",
        homepage="",
        load=import_module(f".{module}", __package__).load,
        needs=(wordnet.LOADER.name,),
        added=added,
    )
