"""Tokens as callers give them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from kg.errors import InvalidInput

PENN_POS = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}
_GIVEN_POS = PENN_POS | {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "a", "ADV": "r", "S": "a"}
_GIVEN_POS |= {pos.upper(): pos for pos in "nvar"}
_SMALL_TAGS = ("", "n", "v", "a", "s", "r", "noun", "verb", "adj", "adv")


class Given(NamedTuple):
    """A token as a caller gives it. Its lemma and tag may be empty."""

    word: str
    lemma: str
    tag: str


def pos_of_tag(tag: str) -> str | None:
    """Take Penn's tags, the universal ones or WordNet's letters."""
    return _GIVEN_POS.get(tag.upper()) or PENN_POS.get(tag.upper()[:2])


def are_sentences(given: Any) -> bool:
    """Tell a list of whole sentences from one of tokens, few of which are phrases."""
    is_text = isinstance(given, list | tuple) and all(isinstance(own, str) for own in given)
    return is_text and 2 * sum(len(own.split()) > 2 or (" " in own and own[-1] in ".?!") for own in given) > len(given)


def given_sentences(given: Any) -> list[list[Given]]:
    """Take a list of tokens, or a list of such lists."""
    if not isinstance(given, list | tuple):
        raise InvalidInput(f"expected text, a spaCy Doc or a list of tokens, got {type(given).__name__}")
    if all(isinstance(own, list) for own in given) and 2 * sum(map(_has_a_tag, given)) <= len(given):
        return [list(map(_given, own)) for own in given]
    sentences: list[list[Given]] = [[]]
    for token in map(_given, given):
        sentences[-1].append(token)
        sentences += [[]] if token.word in (".", "?", "!") else []
    return sentences


def _has_a_tag(fields: list[Any]) -> bool:
    """Tell ["dogs", "dog", "NNS"], which is one token, from ["Big", "dogs", "bark"], which is three."""
    if len(fields) not in (2, 3) or not all(isinstance(field, str) for field in fields):
        return False
    word, tag = fields[0], fields[-1]
    return tag.isupper() or tag in _SMALL_TAGS or not any(map(str.isalpha, word + tag))


def _given(token: Any) -> Given:
    fields = [token] if isinstance(token, str) else token
    if hasattr(token, "lemma_"):  # spaCy's
        fields = [token.text, token.lemma_, token.tag_ or token.pos_]
    if isinstance(token, Mapping):
        spellings = (("word", "text", "form", "token"), ("lemma",), ("tag", "pos", "upos"))
        fields = [next((token[key] for key in keys if token.get(key)), "") for keys in spellings]
    if not isinstance(fields, list | tuple) or not 1 <= len(fields) <= 3 or not all(isinstance(f, str) for f in fields):
        raise InvalidInput(f"a token is a word, (word, tag) or (word, lemma, tag); got {token!r:.80}")
    return Given(fields[0], fields[1] if len(fields) == 3 else "", fields[-1] if len(fields) > 1 else "")
