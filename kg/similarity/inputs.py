"""Lists of words and of pairs, in the shapes that people have them."""

from collections.abc import Iterable, Sequence
from typing import Any

from kg.errors import InvalidInput
from kg.lexicon.words import checked
from kg.records import Synset


def as_list(given: Any) -> Sequence[Any]:
    """Take a list, a generator, a NumPy array, or a pandas frame or series."""
    if isinstance(given, list | tuple):
        return given
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        raise InvalidInput(f"expected a list, got {type(given).__name__}")
    array = given.to_numpy() if hasattr(given, "to_numpy") else given
    return array.tolist() if hasattr(array, "tolist") else list(array)


def first_pair(pairs: Sequence[Any]) -> Sequence[Any]:
    """Give the pair that settles a batch's wordnet and default measure: nothing, if it is no pair."""
    return tuple(pairs[0])[:2] if pairs and isinstance(pairs[0], Iterable) else ()


def as_term(given: object, home: str) -> str:
    """A record's name is quicker to find than its IRI, but means that synset only in its own wordnet."""
    if isinstance(given, Synset):
        return given.name if given.iri.startswith(home) else given.iri
    return str(checked(given))


def as_pair(given: Any, home: str) -> tuple[str, str]:
    if isinstance(given, str | dict | set | frozenset) or not hasattr(given, "__len__") or len(given) != 2:
        raise InvalidInput(f"expected a pair of words or ids, got {given!r:.80}")
    return as_term(given[0], home), as_term(given[1], home)
