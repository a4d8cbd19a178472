"""CoNLL-U as documents of tokens, with the last column, which building a corpus has no use for."""

import re
import zlib
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from kg.errors import InvalidInput
from kg.progress import say

_NEW_DOCUMENT = re.compile(r"#\s*newdoc\b(?:\s+id\s*=\s*(.*))?")
_RANGE, _EMPTY_NODE = re.compile(r"\d+-\d+"), re.compile(r"\d+\.\d+")
NOUNS = ("NOUN", "PROPN")


class Token(NamedTuple):
    """`head` is a place in the document's tokens, or -1 for a root or an empty node."""

    form: str
    lemma: str
    tag: str
    head: int
    relation: str
    misc: str
    line: int


class Document(NamedTuple):
    name: str
    file: str
    tokens: list[Token]

    @property
    def is_for_development(self) -> bool:
        """The tasks' weights are fitted on this third of GUM."""
        return self.name.startswith("GUM_") and zlib.crc32(self.name.encode()) % 3 == 0


def read_documents(texts: Mapping[str, str]) -> list[Document]:
    return [document for file, text in texts.items() for document in _documents(text, file) if document.tokens]


def held_out(documents: list[Document]) -> list[Document]:
    kept = [document for document in documents if not document.is_for_development]
    if not kept and documents:
        say("The weights were fitted on these documents, so the scores are no fair test")
        return documents
    if len(kept) < len(documents):
        say(f"Left out the {len(documents) - len(kept)} documents of GUM that the weights were fitted on")
    return kept


def _documents(text: str, file: str) -> Iterator[Document]:
    document, rows, words = Document(file, file, []), list[tuple[int, list[str]]](), 0
    for number, line in enumerate([*text.split("\n"), ""], 1):
        row = line.split("\t")
        if rows and (not line.strip() or line.startswith("#") or (row[0] == "1" and words)):
            document.tokens.extend(_sentence(rows, len(document.tokens), file))
            rows, words = [], 0
        if new := _NEW_DOCUMENT.match(line):
            yield document
            document = Document((new[1] or file).strip(), file, [])
        elif line.strip() and not line.startswith("#") and not _RANGE.fullmatch(row[0]):
            words += row[0].isdecimal()
            if len(row) != 10 or not (row[0] == str(words) or _EMPTY_NODE.fullmatch(row[0])):
                raise InvalidInput(f"{file}, line {number}: expected the next token of CoNLL-U, in 10 columns")
            rows.append((number, row))
    yield document


def _sentence(rows: list[tuple[int, list[str]]], start: int, file: str) -> Iterator[Token]:
    places = {"0": -1} | {row[0]: place for place, (_, row) in enumerate(rows, start)}
    for line, (own, form, lemma, tag, _, _, head, relation, _, misc) in rows:
        if own.isdecimal() and head not in places:
            raise InvalidInput(f"{file}, line {line}: the head {head!r} is not in its sentence")
        lemma = form if lemma == "_" else lemma
        yield Token(form, lemma.lower(), tag, places.get(head, -1), relation.partition(":")[0], misc.strip(), line)
