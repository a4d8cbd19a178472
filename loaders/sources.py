"""The sources of a build, in the order in which they are built. A new loader adds one line here."""

from . import groupings, information, propbank, verbnet, wordnet
from .corpus import english
from .loader import Loader


def loaders(full: bool) -> list[Loader]:
    return [
        wordnet.LOADER,
        information.LOADER,
        verbnet.LOADER,
        propbank.LOADER,
        groupings.LOADER,
        english.FULL_LOADER if full else english.LOADER,
    ]
