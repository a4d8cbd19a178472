"""The mentions of entities in CoNLL-U, as GUM and CorefUD mark them: `Entity=(7-object`, `Entity=7)`, `Bridge=3<7`."""

import re
from collections import defaultdict
from typing import NamedTuple

from kg.errors import InvalidInput
from kg.evaluation.treebank import Document, Token

# An opening bracket, which may close at once, or else a closing one.
_BRACKET = re.compile(r"\((?P<opened>[^-()]+)[^()]*(?P<at_once>\))?|(?P<closed>[^-()]+)\)")
_LINK = re.compile(r"([^<,]+)<([^<,:]+)")


class Mention(NamedTuple):
    """`start` and `end` are the places of its first and last tokens, and `bridged` the entities it is inferred from."""

    entity: str
    start: int
    end: int
    head: Token
    bridged: frozenset[str]


def _attribute(token: Token, name: str) -> str:
    return next((own[len(name) + 1 :] for own in token.misc.split("|") if own.startswith(f"{name}=")), "")


def mentions_in(document: Document) -> list[Mention]:
    """List mentions by where they end, and of those that end together the innermost first."""
    tokens, starts, found = document.tokens, defaultdict[str, list[int]](list), []
    for place, token in enumerate(tokens):
        for bracket in _BRACKET.finditer(_attribute(token, "Entity")):
            entity = bracket["opened"] or bracket["closed"]
            if bracket["opened"]:
                starts[entity].append(place)
            if bracket["at_once"] or bracket["closed"]:
                if not starts[entity]:
                    raise InvalidInput(f"{document.file}, line {token.line}: entity {entity} ends but never began")
                found.append(_mention(entity, starts[entity].pop(), place, tokens))
    for entity, (start, *_) in (item for item in starts.items() if item[1]):
        raise InvalidInput(f"{document.file}, line {tokens[start].line}: entity {entity} never ends")
    return sorted(found, key=lambda mention: (mention.end, -mention.start))


def _mention(entity: str, start: int, end: int, tokens: list[Token]) -> Mention:
    span = tokens[start : end + 1]
    head = next((own for own in span if not start <= own.head <= end and own.tag != "PUNCT"), span[0])
    links = _LINK.findall(_attribute(span[0], "Bridge"))
    return Mention(entity, start, end, head, frozenset(earlier for earlier, own in links if own == entity))
